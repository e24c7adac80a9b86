//! What Craps remembers beside the journal.

use super::rules::{Craps, Event, Phase};
use super::side_bets::SideBets;
use crate::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CrapsProfile {
    /// The most in the wallet between rounds, in any finished game that kept to the table's limits.
    pub best_bankroll: Option<i32>,
    /// The side bets of the game in progress. The machine knows nothing of them, so the journal cannot.
    pub side_bets: SideBets,
    /// Those of the game that has just ended, for as long as it is on show.
    #[serde(skip)]
    closed: Option<SideBets>,
}

impl CrapsProfile {
    fn account(&self, game: &Craps) -> &SideBets {
        self.closed.as_ref().filter(|_| game.is_over()).unwrap_or(&self.side_bets)
    }

    /// What the side bets have added to the machine's bankroll.
    pub fn side_winnings(&self, game: &Craps) -> i32 {
        self.account(game).won()
    }

    /// All the player's money, with whatever is on the table.
    pub fn wallet(&self, game: &Craps) -> i32 {
        self.side_winnings(game).saturating_add(game.position().bankroll.into())
    }

    /// The wallet at the start and after each round.
    pub fn wallets(&self, game: &Craps) -> Vec<i32> {
        let wallet = |(round, &bankroll)| {
            self.account(game).won_by(round).saturating_add(i32::from(bankroll))
        };
        (0..).zip(game.history()).map(wallet).collect()
    }

    /// The money that is not on the table.
    pub fn to_spare(&self, game: &Craps) -> i32 {
        let position = game.position();
        let line = if position.phase == Phase::Betting { 0 } else { position.bet.max(0) };
        self.wallet(game)
            .saturating_sub_unsigned(self.side_bets.all_stakes())
            .saturating_sub(line.into())
    }
}

impl Profile<Craps> for CrapsProfile {
    fn observe(&mut self, before: &Craps, event: &Event) {
        self.closed = None;
        if let Event::Roll(dice) = *event {
            self.side_bets.settle(before.round(), before.position().marked_point(), dice);
        }
    }

    fn record(&mut self, game: &Craps) {
        if game.is_within_limits() && game.history().len() > 1 {
            self.best_bankroll = self.best_bankroll.max(self.wallets(game).into_iter().max());
        }
        self.forfeit();
    }

    fn forfeit(&mut self) {
        let side_bets = std::mem::take(&mut self.side_bets);
        self.closed.get_or_insert(side_bets);
    }

    fn best(&self) -> Option<String> {
        self.best_bankroll.map(|bankroll| format!("Best wallet {}", dollars(bankroll)))
    }

    fn standing(&self) -> Standing {
        Medals::new(Measure::Dollars, [1200, 1750, 3000]).at(self.best_bankroll)
    }
}

impl Merge for CrapsProfile {
    fn merge(&mut self, stored: Self) {
        self.best_bankroll = self.best_bankroll.max(stored.best_bankroll);
        if self.side_bets == SideBets::default() {
            self.side_bets = stored.side_bets;
        }
    }

    fn format(&self) -> Format {
        Format::Third
    }
}

#[cfg(test)]
mod tests {
    use super::super::side_bets::SideBet;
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
    fn side_bets_share_the_wallet_and_its_record_until_the_game_ends() {
        let mut profile = CrapsProfile::default();
        profile.side_bets.raise(SideBet::Field, 25, 1000, 0).unwrap();
        let mut game = win(&mut profile, 50);
        assert_eq!((profile.wallet(&game), profile.wallets(&game)), (1075, vec![1000, 1075]));
        game.apply(&Event::CashOut).unwrap();
        profile.record(&game);
        assert_eq!((profile.best_bankroll, profile.wallet(&game)), (Some(1075), 1075));
        assert_eq!(profile.wallet(&Craps::new(&Default::default())), 1000);
    }

    #[test]
    fn a_bet_outside_the_limits_sets_no_record() {
        let mut profile = CrapsProfile::default();
        let game = win(&mut profile, 5000);
        profile.record(&game);
        assert_eq!(profile.best(), None);
    }
}
