//! A tournament: one short turn at each game for each player, all from one code.

mod code;
mod contest;
mod referee;
#[cfg(test)]
pub(crate) mod tests;

use serde::{Deserialize, Serialize};

use crate::medals::{Measure, Medals};
use crate::storage::{Slot, Store};
pub use code::Code;
pub use contest::{Briefing, Contest, Flips, MOST_POINTS, Score};
pub use referee::{AnyReferee, Call, Draw, Referee, Stage};

pub const MOST_PLAYERS: usize = 4;
const SLOT: Slot = Slot::Save("tournament");

/// For a player's total over so many rounds.
pub fn medals(rounds: usize) -> Medals {
    Medals::new(Measure::Most("point", "points"), [40, 55, 70].map(|points| points * rounds as i32))
}

/// A game as the caller lists it.
pub trait Round: Copy {
    fn game_id(&self) -> &'static str;
}

/// A tournament and its scores so far. On disk, `G` is a game's id.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tournament<G> {
    pub code: Code,
    pub players: usize,
    /// Each round's game, so that a release with one more can finish this tournament.
    games: Vec<G>,
    /// The points for each turn played: all of the first round's, then the second's.
    #[serde(default)]
    points: Vec<u8>,
    /// How often the next turn has been begun and left. Each attempt has a draw of its own.
    #[serde(default)]
    attempts: u8,
}

#[derive(Debug, thiserror::Error)]
enum ImpossibleTournament {
    #[error("a tournament is for 1 to {MOST_PLAYERS} players")]
    Players,
    #[error("it has a round of a game that is not here")]
    UnknownGame,
    #[error("a turn is worth {MOST_POINTS} points at most")]
    Points,
}

/// Whose turn it is, and at what. Both count from 0.
#[derive(Clone, Copy)]
pub struct Turn<G> {
    pub round: usize,
    pub seat: usize,
    pub game: G,
}

/// A line of the standings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub seat: usize,
    pub total: u32,
    /// The seat's place, from 1. Equal totals share a place.
    pub place: usize,
}

impl<G> Tournament<G> {
    fn with_games<Other>(&self, games: Vec<Other>) -> Tournament<Other> {
        let Self { code, players, attempts, .. } = *self;
        Tournament { code, players, games, points: self.points.clone(), attempts }
    }
}

impl<G: Round> Tournament<G> {
    /// A tournament with a round of each of these games.
    pub fn new(code: Code, players: usize, games: &[G]) -> Self {
        Self { code, players, games: games.to_vec(), points: Vec::new(), attempts: 0 }
    }

    /// The saved tournament, if it has turns to go.
    pub fn under_way(store: &Store, games: &[G]) -> Option<Self> {
        let saved = store.load_checked(SLOT, |stored| Self::checked(stored, games));
        saved.filter(|tournament| tournament.turn().is_some())
    }

    fn checked(stored: Tournament<String>, games: &[G]) -> Result<Self, ImpossibleTournament> {
        let find = |id: &String| games.iter().copied().find(|game| game.game_id() == id);
        let rounds: Vec<_> = stored.games.iter().filter_map(find).collect();
        if !(1..=MOST_PLAYERS).contains(&stored.players) {
            Err(ImpossibleTournament::Players)
        } else if stored.games.len() > games.len() || rounds.len() < stored.games.len() {
            Err(ImpossibleTournament::UnknownGame)
        } else if stored.points.iter().any(|&points| points > MOST_POINTS) {
            Err(ImpossibleTournament::Points)
        } else {
            Ok(stored.with_games(rounds))
        }
    }

    pub fn save(&self, store: &Store) {
        store.save(SLOT, self.with_games(self.games.iter().map(G::game_id).collect()));
    }

    /// Each round's game.
    pub fn games(&self) -> impl Iterator<Item = G> {
        self.games.iter().copied()
    }

    /// The next turn to be played.
    pub fn turn(&self) -> Option<Turn<G>> {
        let (round, seat) = (self.points.len() / self.players, self.points.len() % self.players);
        Some(Turn { round, seat, game: self.games().nth(round)? })
    }

    /// Begins an attempt at the next turn.
    pub fn draw(&mut self) -> Option<Draw> {
        let Turn { round, seat, .. } = self.turn()?;
        let (round, seat) = (round as u8 + 1, seat as u8 + 1);
        let player = self.code.seed([round, seat, self.attempts]);
        self.attempts = self.attempts.wrapping_add(1);
        Some(Draw { round: self.code.seed([round, 0, 0]), player })
    }

    pub fn finish_turn(&mut self, score: &Score) {
        self.points.push(score.points);
        self.attempts = 0;
    }

    pub fn points(&self, round: usize, seat: usize) -> Option<u8> {
        self.points.get(round * self.players + seat).copied()
    }

    pub fn total(&self, seat: usize) -> u32 {
        self.points.iter().skip(seat).step_by(self.players).copied().map(u32::from).sum()
    }

    /// Every seat's standing, the leader's first.
    pub fn standings(&self) -> Vec<Standing> {
        let standing = |seat| {
            let total = self.total(seat);
            let ahead = (0..self.players).filter(|&other| self.total(other) > total).count();
            Standing { seat, total, place: ahead + 1 }
        };
        let mut standings: Vec<_> = (0..self.players).map(standing).collect();
        standings.sort_by_key(|standing| standing.place);
        standings
    }
}
