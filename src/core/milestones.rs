//! The achievements that heists, challenges and dailies earn.

use crate::achievements::Records;
use crate::achievements::general::{CROWNED, INSIDE_JOB, INSIDE_JOB_HEISTS, SILVERWARE, TOP_RUNG};
use crate::daily::Calendar;
use crate::flip::challenge::{Kind, Progress};
use crate::flip::heist::Haul;
use crate::medals::MOST_MEDALS;
use crate::registry::GameDefinition;
use crate::storage::Store;

impl Records {
    /// Takes note of all that has been won in them, whenever that was.
    pub fn record_progress(&mut self, games: &[impl AsRef<GameDefinition>], store: &Store) {
        self.award_if(Haul::load(store).solved() >= INSIDE_JOB_HEISTS, &INSIDE_JOB);
        self.award_if(Calendar::load(store).crowns() > 0, &CROWNED);
        let progress = Progress::load(store);
        for challenges in games.iter().map(|game| game.as_ref().rules.challenges()) {
            let of_kind = |kind| challenges.iter().filter(move |it| it.kind == kind);
            let has_cup = of_kind(Kind::Run).any(|run| progress.standing(run).earned() > 0);
            self.award_if(has_cup, &SILVERWARE);
            let least = of_kind(Kind::Rung).map(|rung| progress.stars(rung)).min();
            self.award_if(least == Some(MOST_MEDALS), &TOP_RUNG);
        }
    }
}
