//! The shoe at a table of the night: a dozen rolls that lie open, and are thrown in an order that is
//! hidden. Some are never thrown, so counting them gives odds and seldom certainty.

use super::night::{Charm, HouseRule};
use super::rules::{Die, total};
use super::side_bets::{Refusal, SideBet, SideBets};

pub const SIZE: usize = 12;
const THROWS: usize = 8;
const BETS: usize = 2;
/// The most on a spot. A Hard number pays so well that it would otherwise be the only bet.
const LIMIT: u32 = 50;
const HARD_LIMIT: u32 = 20;
const FACE_DOWN: usize = 3;
/// The dealer's wink comes before every so many throws.
const WINK: usize = 3;

#[derive(Clone)]
pub struct Shoe {
    /// In the order of throwing.
    pub(super) rolls: [[Die; 2]; SIZE],
    /// Where each lies in the rack, by its place in `rolls`.
    rack: [usize; SIZE],
    pub target: i32,
    pub rule: Option<HouseRule>,
    pub charms: Vec<Charm>,
}

/// A roll in the rack, as the player may see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tile {
    Waiting([Die; 2]),
    FaceDown,
    /// The dealer has shown that it is the next.
    Next([Die; 2]),
    Thrown([Die; 2]),
}

impl Shoe {
    /// `order` gives the rolls' places in the order of throwing. Any that lie face down are the last.
    pub(super) fn new(
        mut racked: [[Die; 2]; SIZE],
        order: [usize; SIZE],
        target: i32,
        rule: Option<HouseRule>,
        charms: Vec<Charm>,
    ) -> Self {
        let open = if rule == Some(HouseRule::FaceDown) { SIZE - FACE_DOWN } else { SIZE };
        racked[..open].sort_by_key(|&dice| (total(dice), dice[0] == dice[1]));
        Self { rolls: order.map(|place| racked[place]), rack: order, target, rule, charms }
    }

    fn has(&self, charm: Charm) -> bool {
        self.charms.contains(&charm)
    }

    fn adjusted(&self, usual: usize, by: usize, charm: Charm, rule: HouseRule) -> usize {
        usual + by * usize::from(self.has(charm)) - by * usize::from(self.rule == Some(rule))
    }

    pub fn throws(&self) -> usize {
        self.adjusted(THROWS, 2, Charm::NightOwl, HouseRule::ClosingTime)
    }

    /// How many side bets may be down together.
    pub fn most_bets(&self) -> usize {
        self.adjusted(BETS, 1, Charm::ThirdHand, HouseRule::Crowded)
    }

    /// The most that a spot takes, which is nothing if it is closed.
    pub fn limit(&self, bet: SideBet) -> u32 {
        let (usual, charm, closed_by) = match bet {
            SideBet::Odds => (LIMIT, Charm::Cufflinks, None),
            SideBet::Field => (LIMIT, Charm::Horseshoe, Some(HouseRule::NoField)),
            SideBet::Hard(_) => (HARD_LIMIT, Charm::Twins, Some(HouseRule::NoHard)),
            SideBet::Place(_) => (LIMIT, Charm::Cufflinks, Some(HouseRule::NoPlace)),
        };
        let is_closed = closed_by.is_some() && closed_by == self.rule;
        if is_closed { 0 } else { usual << u32::from(self.has(charm)) }
    }

    /// How much more a spot takes, or why it takes none.
    pub fn room(&self, bet: SideBet, bets: &SideBets) -> Result<u32, Refusal> {
        match (self.limit(bet), bets.stake(bet)) {
            (0, _) => Err(Refusal::Closed),
            (_, 0) if bets.count() >= self.most_bets() => Err(Refusal::TooMany),
            (limit, stake) if stake >= limit => Err(Refusal::AtLimit),
            (limit, stake) => Ok(limit - stake),
        }
    }

    pub(super) fn takes(&self, bets: &SideBets) -> bool {
        bets.count() <= self.most_bets()
            && SideBet::ALL.into_iter().all(|bet| bets.stake(bet) <= self.limit(bet))
    }

    /// The rack after so many throws.
    pub fn tiles(&self, thrown: usize) -> [Tile; SIZE] {
        let is_winking = self.has(Charm::Wink) && thrown % WINK == WINK - 1;
        let mut tiles = [Tile::FaceDown; SIZE];
        for (turn, (&dice, &place)) in self.rolls.iter().zip(&self.rack).enumerate() {
            let is_hidden = self.rule == Some(HouseRule::FaceDown) && place >= SIZE - FACE_DOWN;
            tiles[place] = match turn {
                _ if turn < thrown => Tile::Thrown(dice),
                _ if turn == thrown && is_winking && turn < self.throws() => Tile::Next(dice),
                _ if is_hidden => Tile::FaceDown,
                _ => Tile::Waiting(dice),
            };
        }
        tiles
    }

    /// The rolls that the player can see may come next.
    pub fn prospects(&self, thrown: usize) -> Vec<[Die; 2]> {
        let mut waiting = Vec::new();
        for tile in self.tiles(thrown) {
            match tile {
                Tile::Next(dice) => return vec![dice],
                Tile::Waiting(dice) => waiting.push(dice),
                Tile::FaceDown | Tile::Thrown(_) => {}
            }
        }
        waiting
    }
}
