//! Runs a game backwards, and a replay forwards. Both faces follow, and neither leads.

use super::{AnySession, Session, Slip};
use crate::flip::journal::{Entry, Journal};
use crate::flip::machine_face::MachineFace;
use crate::flip::remake_face::RemakeFace;
use crate::flip::{Bridge, Face, Game, Profile};

/// Frames of the game that one frame of rewinding undoes.
const REWIND_SPEED: u64 = 2;
/// Frames for which the button must be held before it goes on past the first event.
const LONGEST_TAP: u32 = 12;
/// However long the player thought between two events, rewinding takes this for the gap.
const LONGEST_GAP_BACK: u64 = 40;
/// The longest gap between two events in a replay, which has to leave time for dice to land.
const LONGEST_GAP_FORWARD: u64 = 110;
/// How many events a machine replays at each step back. With a whole screenful, a slow one would
/// not be ready to show before the next step.
const GLIMPSE: usize = 4;
/// A replay waits for a machine that is this many events behind.
const LONGEST_LAG: usize = 8;
/// Frames for the beam to draw what the program wrote last.
const DRAWING_FRAMES: u32 = 2;

#[derive(Default)]
pub(super) struct Rewinding {
    held: u32,
    /// The frames that it may yet go back by.
    credit: u64,
}

impl<G: Game> Session<G> {
    /// An event that opens the game by itself, such as drawing a secret, is not for taking back.
    /// Nor is what a game was set up with.
    pub(super) fn opening_length(&self) -> usize {
        let journal = self.remake.journal();
        if let Some(set_up) = &self.set_up {
            return journal.events.len() + set_up.steps;
        }
        usize::from(G::new(&journal.options).decide(None, &mut journal.rng_for_leader()).is_some())
    }

    /// A tap takes back one event.
    pub(super) fn begin_rewinding(&mut self) {
        if self.can_rewind() {
            self.search = None;
            self.rewinding = Some(Rewinding::default());
            self.go_back_to(self.length() - 1);
        }
    }

    pub(super) fn end_rewinding(&mut self) {
        self.rewinding = None;
        if G::Bridge::SCREENFUL > GLIMPSE && self.tinkered.is_none() {
            self.replace_machine(G::Bridge::SCREENFUL);
        }
    }

    pub(super) fn run_backwards(&mut self) {
        let journal = self.remake.journal();
        let Some(Rewinding { held, credit }) = self.rewinding else { return };
        let earned = if held < LONGEST_TAP { 0 } else { REWIND_SPEED };
        let mut credit = (credit + earned).min(LONGEST_GAP_BACK);
        let (mut length, shortest) = (journal.length(), self.opening_length());
        while length > shortest {
            let gap = journal.frame_after(length).saturating_sub(journal.frame_after(length - 1));
            let gap = gap.clamp(1, LONGEST_GAP_BACK);
            let Some(left) = credit.checked_sub(gap) else { break };
            (credit, length) = (left, length - 1);
        }
        self.rewinding = Some(Rewinding { held: held.saturating_add(1), credit });
        if length < self.length() {
            self.go_back_to(length);
        }
        self.follow(false);
    }

    fn go_back_to(&mut self, length: usize) {
        if self.is_ranked() && !self.is_over() {
            self.keep_way_back(Slip::Rewound);
            self.profile.disqualify(self.remake.game());
        }
        let undone = self.remake.take_back_to(length);
        self.remake.mark_rewound();
        if let Some(future) = &mut self.future {
            for event in undone.into_iter().rev() {
                future.push_front(event);
            }
        }
        self.arrive(GLIMPSE);
    }

    pub(super) fn jump_to(&mut self, played: usize) {
        let Some(future) = self.future.take() else { return };
        let Journal { events, steps, options, .. } = self.remake.journal().clone();
        let tinkered_in = Some(self.future_edition);
        let mut journal =
            Journal { events, steps, tinkered_in, ..Journal::new(self.seed(), options) };
        for entry in future {
            match entry {
                Entry::Event(event) => journal.events.push(event),
                Entry::Step(step) => journal.steps.push(step),
            }
        }
        let played = played.max(self.opening_length()).min(journal.length());
        self.future = Some(journal.split_off(played).into());
        self.remake = RemakeFace::replay(journal).expect("a replay is checked when it is opened");
        self.arrive(G::Bridge::SCREENFUL);
    }

    /// Brings the rest into line with a journal that has jumped.
    fn arrive(&mut self, replayed: usize) {
        self.frame = self.remake.journal().last_frame();
        self.rng = self.remake.journal().rng_for_leader();
        self.profile.forfeit();
        self.unsaved = true;
        self.replace_machine(replayed);
    }

    pub(super) fn replace_machine(&mut self, replayed: usize) {
        self.recover();
        self.amendable = None;
        let steps = self.remake.journal().steps.len();
        if let Some(machine) = self.tinkered.as_mut().filter(|_| steps > 0) {
            return machine.go_back_to(steps);
        }
        (self.stand_in, self.tinkered) = (Some(self.bridge().clone()), None);
        self.machine = MachineFace::new(self.booted(), &mut self.remake, replayed);
        self.follow_steps();
    }

    /// Once the machine has caught up, it needs only to finish drawing before it is shown.
    pub(super) fn retire_stand_in(&mut self) {
        let journal = self.remake.journal();
        let is_ready = self.machine.has_caught_up(journal) || self.machine.is_leading();
        if is_ready && self.stand_in.take().is_some() && !self.machine.is_leading() {
            for _ in 0..DRAWING_FRAMES {
                self.machine.follow(journal, false);
            }
        }
    }

    pub(super) fn run_replay(&mut self) {
        // After a jump the replay waits for the machine, which otherwise might never be shown.
        let is_due = |session: &Self| session.stand_in.is_none() && session.lag() < LONGEST_LAG;
        self.frame = self.frame.saturating_add(is_due(self).into());
        while is_due(self)
            && let Some(future) = &mut self.future
            && let Some(next) = future.front()
        {
            self.frame = self.frame.max(next.frame().saturating_sub(LONGEST_GAP_FORWARD));
            let Some(due) = future.pop_front_if(|next| next.frame() <= self.frame) else { break };
            match due {
                Entry::Event(due) => self.commit(due.event),
                Entry::Step(due) => self.commit_step(due, self.future_edition),
            }
        }
        let heard =
            (self.is_machine_audible || self.leader == Face::Machine) && self.stand_in.is_none();
        self.follow(heard);
    }
}
