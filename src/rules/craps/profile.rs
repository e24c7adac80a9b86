//! What Craps remembers beside the journal.

use super::rules::{Craps, Event};
use super::side_bets::SideBets;
use crate::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CrapsProfile {
    /// The most held between rounds, in any finished game that kept to the table's limits.
    pub best_bankroll: Option<i16>,
    /// The side bets of the game in progress. The machine knows nothing of them, so the journal cannot.
    pub side_bets: SideBets,
}

impl Profile<Craps> for CrapsProfile {
    fn observe(&mut self, before: &Craps, event: &Event) {
        if let Event::Roll(dice) = *event {
            self.side_bets.settle(before.position().marked_point(), dice);
        }
    }

    fn record(&mut self, game: &Craps) {
        self.side_bets = SideBets::default();
        if game.is_within_limits() && game.history().len() > 1 {
            self.best_bankroll = self.best_bankroll.max(game.history().iter().copied().max());
        }
    }

    fn forfeit(&mut self) {
        self.side_bets = SideBets::default();
    }

    fn best(&self) -> Option<String> {
        self.best_bankroll
            .map(|bankroll| format!("Best bankroll {}", super::rules::dollars(bankroll)))
    }
}

impl Merge for CrapsProfile {
    fn merge(&mut self, stored: Self) {
        self.best_bankroll = self.best_bankroll.max(stored.best_bankroll);
        if self.side_bets == SideBets::default() {
            self.side_bets = stored.side_bets;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::side_bets::{OPENING_PURSE, SideBet};
    use super::*;

    fn win(profile: &mut CrapsProfile, stake: i16) -> Craps {
        let mut game = Craps::new(&Default::default());
        for event in [Event::Bet(stake), Event::Roll([5, 6].map(|die| die.try_into().unwrap()))] {
            profile.observe(&game, &event);
            game.apply(&event).unwrap();
        }
        game
    }

    #[test]
    fn rolls_settle_side_bets_and_the_end_of_a_game_resets_them() {
        let mut profile = CrapsProfile::default();
        profile.side_bets.raise(SideBet::Field, 0).unwrap();
        let game = win(&mut profile, 50);
        assert_eq!(profile.side_bets.purse(), OPENING_PURSE + 5);
        profile.record(&game);
        assert_eq!(
            profile,
            CrapsProfile { best_bankroll: Some(1050), side_bets: SideBets::default() }
        );
    }

    #[test]
    fn a_bet_outside_the_limits_sets_no_record() {
        let mut profile = CrapsProfile::default();
        let game = win(&mut profile, 5000);
        profile.record(&game);
        assert_eq!(profile.best(), None);
    }
}
