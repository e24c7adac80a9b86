//! What Guess remembers between games.

use super::rules::{Guess, Phase};
use crate::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GuessProfile {
    pub played: u32,
    pub won: u32,
    pub streak: u32,
    pub best_streak: u32,
    /// Whether the coach is switched on.
    pub coach: bool,
}

impl Profile<Guess> for GuessProfile {
    /// Giving up after a guess is a loss; otherwise a streak could be saved by starting again.
    fn record(&mut self, game: &Guess) {
        if game.tries().is_empty() {
            return;
        }
        let won = game.phase() == Phase::Won;
        self.played = self.played.saturating_add(1);
        self.won = self.won.saturating_add(won.into());
        self.streak = if won { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }

    /// Nor can it be saved by rewinding, or by looking.
    fn disqualify(&mut self, game: &Guess) {
        if !game.tries().is_empty() {
            self.streak = 0;
        }
    }

    fn at_stake(&self, game: &Guess) -> Option<String> {
        (self.streak > 0 && !game.tries().is_empty())
            .then(|| format!("your streak of {}", self.streak))
    }

    fn best(&self) -> Option<String> {
        (self.best_streak > 0).then(|| format!("Best streak {}", self.best_streak))
    }

    fn standing(&self) -> Standing {
        let medals = Medals::new(Measure::Most("in a row", "in a row"), [2, 4, 7]);
        medals.at(self.best_streak.try_into().ok())
    }
}

impl Merge for GuessProfile {
    fn merge(&mut self, stored: Self) {
        if self.played == 0 {
            (self.streak, self.coach) = (stored.streak, self.coach || stored.coach);
        }
        self.played = self.played.max(stored.played);
        self.won = self.won.max(stored.won);
        self.best_streak = self.best_streak.max(stored.best_streak);
    }
}
