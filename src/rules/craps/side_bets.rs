//! The remake's extra bets. They ride on the journal's dice, and their account is kept apart, so the
//! bankroll stays the one that the machine keeps. The player's wallet is the two together.

use super::rules::{Die, total};
use crate::prelude::*;

/// The most on any one bet.
pub const MOST_STAKE: u32 = 100;
pub(super) const POINTS: [u8; 6] = [4, 5, 6, 8, 9, 10];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SideBet {
    /// The point before a 7.
    Odds,
    /// One roll of 2, 3, 4, 9, 10, 11 or 12.
    Field,
    /// This total as a pair, before a 7 or the same total any other way.
    Hard(Even),
    /// This total before a 7. It rests while there is no point.
    Place(Number),
}

/// A total that can be a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(u8);

/// A point that a pair can make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Even(u8);

/// The odds of a bet: a win pays the first number for each stake of the second.
pub type Payout = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Won(Payout),
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    NoPoint,
    AtLimit,
    /// The table has closed the spot, or takes no more side bets at once.
    Closed,
    TooMany,
    WalletShort,
    NothingThere,
}

impl SideBet {
    pub const ALL: [Self; 12] = [
        Self::Odds,
        Self::Field,
        Self::Hard(Even(4)),
        Self::Hard(Even(6)),
        Self::Hard(Even(8)),
        Self::Hard(Even(10)),
        Self::Place(Number(4)),
        Self::Place(Number(5)),
        Self::Place(Number(6)),
        Self::Place(Number(8)),
        Self::Place(Number(9)),
        Self::Place(Number(10)),
    ];

    pub(super) fn hard(number: u8) -> Self {
        Self::Hard(Even(number))
    }

    pub(super) fn place(number: u8) -> Self {
        Self::Place(Number(number))
    }

    /// Where it comes in [`Self::ALL`].
    pub fn index(self) -> usize {
        Self::ALL.iter().position(|&bet| bet == self).expect("numbers are made only for ALL")
    }

    /// The total that it names, if it names one.
    pub fn number(self) -> Option<u8> {
        match self {
            Self::Hard(Even(number)) | Self::Place(Number(number)) => Some(number),
            Self::Odds | Self::Field => None,
        }
    }

    /// A stake that every payout divides. On any other, winnings are rounded down to the dollar.
    pub fn unit(self) -> u32 {
        match self {
            Self::Odds => 10,
            Self::Place(Number(6 | 8)) => 6,
            _ => 5,
        }
    }

    /// What an ordinary win pays. `point` is 0 when off.
    pub fn payout(self, point: u8) -> Payout {
        match (self, point) {
            (Self::Odds, 4 | 10) => (2, 1),
            (Self::Odds, 5 | 9) => (3, 2),
            (Self::Odds, _) => (6, 5),
            (Self::Field, _) => (1, 1),
            (Self::Hard(Even(4 | 10)), _) => (7, 1),
            (Self::Hard(_), _) => (9, 1),
            (Self::Place(Number(4 | 10)), _) => (9, 5),
            (Self::Place(Number(5 | 9)), _) => (7, 5),
            (Self::Place(_), _) => (7, 6),
        }
    }

    /// What a roll decides, if anything, given the point before it.
    pub fn verdict(self, point: u8, dice: [Die; 2]) -> Option<Verdict> {
        let won = Some(Verdict::Won(self.payout(point)));
        match (self, total(dice)) {
            (Self::Odds | Self::Place(_), _) if point == 0 => None,
            (_, 7) | (Self::Field, 5 | 6 | 8) => Some(Verdict::Lost),
            (Self::Field, 2) => Some(Verdict::Won((2, 1))),
            (Self::Field, 12) => Some(Verdict::Won((3, 1))),
            (Self::Field, _) => won,
            (Self::Odds, total) if total == point => won,
            (_, total) if Some(total) != self.number() => None,
            (Self::Hard(_), _) if dice[0] != dice[1] => Some(Verdict::Lost),
            _ => won,
        }
    }

    /// Whether the stake stays on the table after a win.
    pub(crate) fn stays_up(self) -> bool {
        self.number().is_some()
    }

    /// The share of the stake that the house keeps on average, each time the bet is decided.
    pub fn house_edge(self) -> f64 {
        let (mut kept, mut staked) = (0, 0);
        for point in POINTS {
            for verdict in rolls().filter_map(|dice| self.verdict(point, dice)) {
                kept -= verdict.gain(self.unit());
                staked += self.unit();
            }
        }
        f64::from(kept) / f64::from(staked)
    }
}

impl Verdict {
    /// What the player is up, or down.
    pub fn gain(self, stake: u32) -> i32 {
        match self {
            Self::Won((pays, per)) => (stake * pays / per).cast_signed(),
            Self::Lost => -stake.cast_signed(),
        }
    }
}

/// The house's edge on the pass line. It is negative: a casino takes the stake on a first roll of
/// 12, and this table does not.
pub fn line_edge() -> f64 {
    let ways = |wanted| rolls().filter(|&dice| total(dice) == wanted).count() as f64;
    let on_point = |point| ways(point) * (ways(7) - ways(point)) / (ways(7) + ways(point));
    (ways(2) + ways(3) - ways(7) - ways(11) + POINTS.map(on_point).iter().sum::<f64>()) / 36.0
}

/// All 36 rolls of two dice.
fn rolls() -> impl Iterator<Item = [Die; 2]> {
    let faces = || (1..=6).filter_map(|value: u8| Die::try_from(value).ok());
    faces().flat_map(move |first| faces().map(move |second| [first, second]))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct SideBets {
    /// The dollars on each of [`SideBet::ALL`]. They stay in the wallet until they are lost.
    stakes: [u32; SideBet::ALL.len()],
    /// Each round in which a bet was decided, and what all so far had then won.
    winnings: Vec<(u32, i32)>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Stored {
    Wallet {
        stakes: [u32; SideBet::ALL.len()],
        winnings: Vec<(u32, i32)>,
    },
    /// Format 1 has a purse that opens at $200, and counts each stake in its [`SideBet::unit`].
    Purse {
        purse: u32,
        chips: [u8; SideBet::ALL.len()],
    },
}

impl From<Stored> for SideBets {
    fn from(stored: Stored) -> Self {
        let (purse, chips) = match stored {
            Stored::Wallet { stakes, winnings } => {
                return Self { stakes: stakes.map(|stake| stake.min(MOST_STAKE)), winnings };
            }
            Stored::Purse { purse, chips } => (purse, chips),
        };
        let stakes = SideBet::ALL.map(|bet| bet.unit() * u32::from(chips[bet.index()]));
        // The player keeps every dollar of a purse that they have used.
        let is_used = (purse, chips) != (200, Default::default());
        let won = 0_i32.saturating_add_unsigned(purse.saturating_add(stakes.iter().sum()))
            * i32::from(is_used);
        // In which round it was won is not known, so it is part of none.
        Self { stakes, winnings: Vec::from_iter((won != 0).then_some((u32::MAX, won))) }
    }
}

impl SideBets {
    /// What the player is up, or down, on all the bets that have been decided.
    pub fn won(&self) -> i32 {
        self.won_by(u32::MAX)
    }

    /// The same at the end of a round, counted from 1.
    pub fn won_by(&self, round: u32) -> i32 {
        self.winnings.iter().rfind(|entry| entry.0 <= round).map_or(0, |entry| entry.1)
    }

    pub fn stake(&self, bet: SideBet) -> u32 {
        self.stakes[bet.index()]
    }

    /// How many spots have chips on them.
    pub fn count(&self) -> usize {
        self.stakes.iter().filter(|&&stake| stake > 0).count()
    }

    pub fn all_stakes(&self) -> u32 {
        self.stakes.iter().sum()
    }

    /// Puts a chip down, or as much of it as the spot takes and the player has `to_spare`.
    pub fn raise(
        &mut self,
        bet: SideBet,
        chip: u32,
        to_spare: i32,
        point: u8,
    ) -> Result<(), Refusal> {
        let room = MOST_STAKE.saturating_sub(self.stake(bet));
        match (room, to_spare) {
            _ if bet == SideBet::Odds && point == 0 => return Err(Refusal::NoPoint),
            (0, _) => return Err(Refusal::AtLimit),
            (_, ..=0) => return Err(Refusal::WalletShort),
            _ => self.stakes[bet.index()] += chip.min(room).min(to_spare.unsigned_abs()),
        }
        Ok(())
    }

    /// Takes a chip back, or what there is.
    pub fn lower(&mut self, bet: SideBet, chip: u32) -> Result<(), Refusal> {
        match self.stake(bet) {
            0 => return Err(Refusal::NothingThere),
            stake => self.stakes[bet.index()] = stake.saturating_sub(chip),
        }
        Ok(())
    }

    /// Pays and takes for a roll in this round, given the point before it. Returns the gain on each
    /// bet decided.
    pub fn settle(&mut self, round: u32, point: u8, dice: [Die; 2]) -> Vec<(SideBet, i32)> {
        let decide = |bet: SideBet| {
            let stake = self.stake(bet);
            let verdict = bet.verdict(point, dice).filter(|_| stake > 0)?;
            if verdict == Verdict::Lost || !bet.stays_up() {
                self.stakes[bet.index()] = 0;
            }
            Some((bet, verdict.gain(stake)))
        };
        let gains = Vec::from_iter(SideBet::ALL.into_iter().filter_map(decide));
        if !gains.is_empty() {
            let won = self.won().saturating_add(gains.iter().map(|(_, gain)| gain).sum());
            self.winnings.pop_if(|entry| entry.0 == round);
            self.winnings.push((round, won));
        }
        gains
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The casinos' edges, as exact fractions, in the order of [`SideBet::ALL`].
    const EDGES: [(i64, i64); 12] = [
        (0, 1),
        (1, 36),
        (1, 9),
        (1, 11),
        (1, 11),
        (1, 9),
        (1, 15),
        (1, 25),
        (1, 66),
        (1, 66),
        (1, 25),
        (1, 15),
    ];

    fn holding(bet: SideBet, units: u32) -> SideBets {
        let mut bets = SideBets::default();
        bets.raise(bet, units * bet.unit(), 1000, 4).unwrap();
        bets
    }

    #[test]
    fn over_every_roll_the_wallet_loses_exactly_the_edge_that_is_shown() {
        for (bet, (share, of)) in SideBet::ALL.into_iter().zip(EDGES) {
            assert!((bet.house_edge() - share as f64 / of as f64).abs() < 1e-12, "{bet:?}");
            for (point, chips) in POINTS.into_iter().zip([1, 2, 3, 7, 9, 10]) {
                let (mut lost, mut staked) = (0, 0);
                for dice in rolls() {
                    let mut bets = holding(bet, chips);
                    let stake = i64::from(bets.stake(bet));
                    staked += stake * bets.settle(1, point, dice).len() as i64;
                    lost -= i64::from(bets.won());
                }
                assert!(staked > 0 && lost * of == staked * share, "{bet:?} on {point}");
            }
        }
    }

    #[test]
    fn the_line_is_a_casinos_with_the_twelve_given_back() {
        assert!((line_edge() - (7.0 / 495.0 - 1.0 / 36.0)).abs() < 1e-12);
    }

    #[test]
    fn place_bets_rest_without_a_point() {
        let mut bets = holding(SideBet::Place(Number(6)), 1);
        assert!(rolls().all(|dice| bets.settle(1, 0, dice).is_empty()));
    }

    #[test]
    fn a_refusal_changes_nothing() {
        let mut bets = holding(SideBet::Field, 20);
        let before = bets.clone();
        assert_eq!(bets.raise(SideBet::Odds, 5, 9, 0), Err(Refusal::NoPoint));
        assert_eq!(bets.raise(SideBet::Odds, 5, 0, 4), Err(Refusal::WalletShort));
        assert_eq!(bets.raise(SideBet::Field, 5, 9, 4), Err(Refusal::AtLimit));
        assert_eq!(bets.lower(SideBet::Odds, 5), Err(Refusal::NothingThere));
        assert_eq!(bets, before);
    }

    #[test]
    fn a_purse_of_format_1_keeps_its_stakes_and_its_money() {
        let stored = r#"{"purse":240,"chips":[2,0,0,0,0,0,0,0,3,0,0,0]}"#;
        let bets: SideBets = serde_json::from_str(stored).unwrap();
        assert_eq!([bets.stake(SideBet::Odds), bets.stake(SideBet::place(6))], [20, 18]);
        assert_eq!((bets.won(), bets.won_by(5)), (278, 0));
        assert_eq!(serde_json::from_value::<SideBets>(serde_json::json!(bets)).unwrap(), bets);
    }
}
