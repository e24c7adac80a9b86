//! Hands a session's game, profile and finished replays to the store.

use super::{Session, Tinker};
use crate::flip::journal::Journal;
use crate::flip::saves::Save;
use crate::flip::{Game, replay};
use crate::storage::{Format, Merge, Slot};

impl<G: Game> Session<G> {
    pub(super) fn save_changes(&mut self) {
        for journal in self.finished.drain(..) {
            replay::keep(&self.store, &journal, None);
        }
        if self.is_exhibition {
            return self.save_challenge();
        }
        let (game_slot, profile_slot) = (Slot::Save(G::ID), Slot::Profile(G::ID));
        if let Some(stored) = self.store.take_found_late::<G::Profile>(profile_slot) {
            if let Some(way_back) = &mut self.way_back {
                way_back.profile.merge(stored.clone());
            }
            self.profile_mut().merge(stored);
        }
        if !std::mem::take(&mut self.unsaved) {
            return;
        }
        // A game that nobody has played does not take the place of one that could not be read.
        if self.game().turns_taken() > 0 || self.is_tinkered() || !self.store.has_missed(game_slot)
        {
            // Going back to a profile that lacks the stored one would lose that.
            let way_back = self.way_back.clone().filter(|_| !self.store.has_missed(profile_slot));
            let (journal, face) = (self.remake.journal().clone(), self.leader);
            let journals = [&journal].into_iter().chain(way_back.as_ref().map(|it| &it.journal));
            let least = way_back.as_ref().map_or(Format::First, |it| it.profile.format());
            let format = journals.map(Journal::format).fold(least, Format::max);
            let frame = self.game().is_timed().then_some(self.frame);
            self.store.save_in(
                format,
                game_slot,
                Save { journal, face, edition: self.chosen_edition, way_back, frame },
            );
        }
        self.store.save_merged(profile_slot, self.profile.clone());
    }
}
