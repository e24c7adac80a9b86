//! What a session does when the machine parts from the rules. The journal is the game, so it is the
//! machine that gives way.

use super::{AnySession, Session, Tinker};
use crate::flip::replay::{self, Note};
use crate::flip::{Difference, Disagreement, Face, Game};

impl<G: Game> Session<G> {
    /// Replaces a machine that has stopped at a difference. If its replacement stops too before the
    /// game has moved on, the program is at fault: it is left standing.
    pub(super) fn recover(&mut self) {
        if self.is_tinkered() {
            return;
        }
        let Some((difference, events)) = self.machine.take_difference() else { return };
        let length = self.length();
        let earlier = self.differed_at.replace(length);
        if earlier.is_none() {
            self.log_disagreement(difference, events);
        } else {
            tracing::debug!("the faces of {} differ again, at event {events}: {difference}", G::ID);
        }
        if earlier != Some(length) {
            self.reboot();
        }
    }

    /// A machine that was left standing cannot lead, even if it stopped in a replay or a rewind.
    pub(super) fn pass_lead_from_stopped_machine(&mut self) {
        if self.has_machine_stopped() && self.leader == Face::Machine && self.takes_input() {
            self.leader = Face::Remake;
            self.rng = self.remake.journal().rng_for_leader();
        }
    }

    /// Whether the machine has been left standing, and so cannot lead.
    pub(crate) fn has_machine_stopped(&self) -> bool {
        self.machine.has_stopped() && !self.is_tinkered()
    }

    /// Gives a program that was left standing another try, at the next event or flip.
    pub(super) fn restart_stopped_machine(&mut self) {
        self.recover();
        if self.has_machine_stopped() {
            self.reboot();
        }
    }

    /// A tinkered game's machine has run a step again, with another result. It stays the authority.
    pub(super) fn note_difference(&mut self, difference: Difference) {
        if self.differed_at.replace(self.length()).is_none() {
            self.log_disagreement(difference, self.length() - self.lag());
        }
    }

    fn log_disagreement(&mut self, difference: Difference, events: usize) {
        let (edition, leader) = (self.edition, self.leader);
        let description = format!("at event {events}, with the {leader:?} in front: {difference}");
        let note = Note { edition, description };
        let replay = replay::keep(&self.store, self.remake.journal(), Some(note));
        let disagreement = Disagreement { game: G::ID, edition, events, difference, replay };
        tracing::error!("{disagreement}");
        self.untold_disagreement = Some(disagreement);
    }
}
