//! One press can give a game up, or cost it its record. Until the player takes another turn they have
//! learnt nothing by it, so it can be undone at no cost.

use serde::{Deserialize, Serialize};

use super::{AnySession, Session, Tinker};
use crate::flip::Game;
use crate::flip::journal::Journal;
use crate::flip::remake_face::RemakeFace;

/// Something that the player may have done by mistake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slip {
    GaveUp,
    Rewound,
}

/// A slip, and everything as it was before.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub(in crate::flip) struct WayBack<G: Game> {
    pub(super) slip: Slip,
    pub(super) journal: Journal<G>,
    pub(super) profile: G::Profile,
}

impl<G: Game> Session<G> {
    /// Gives up a layer of the profile, such as a timed run, in a way that can be undone.
    pub fn give_up_layer(&mut self, give_up: impl FnOnce(&mut G::Profile)) {
        self.keep_way_back(Slip::GaveUp);
        give_up(self.profile_mut());
    }

    pub(super) fn is_under_way(&self) -> bool {
        !self.is_over() && (self.game().turns_taken() > 0 || self.is_tinkered())
    }

    /// Slips in a row are undone together, unless the latest is in another game that is under way.
    pub(super) fn keep_way_back(&mut self, slip: Slip) {
        if self.is_exhibition {
            return;
        }
        let is_earlier_game = self.way_back.as_ref().map(|kept| kept.journal.seed != self.seed());
        if is_earlier_game.is_none_or(|is_earlier| is_earlier && self.is_under_way()) {
            let (journal, profile) = (self.remake.journal().clone(), self.profile.clone());
            self.way_back = Some(WayBack { slip, journal, profile });
        }
        self.has_untold_giving_up |= slip == Slip::GaveUp;
    }

    pub(super) fn take_way_back(&mut self) {
        let Some(WayBack { journal, profile, .. }) = self.way_back.take() else { return };
        // It may have come from a file that has been edited.
        let Ok(remake) = RemakeFace::replay(journal) else { return };
        (self.remake, self.profile) = (remake, profile);
        (self.search, self.differed_at, self.rewinding, self.stand_in) = (None, None, None, None);
        self.frame = self.remake.journal().last_frame();
        self.rng = self.remake.journal().rng_for_leader();
        self.commits += 1;
        self.unsaved = true;
        self.reboot();
        self.hurry();
    }
}
