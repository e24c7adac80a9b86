//! What chess remembers beside the journal.

use super::clock::TimeControl;
use super::rules::{Chess, Event, Level, Players, Termination};
use crate::prelude::*;

/// The lowest level at which a win earns Giant Killer.
pub(super) const GIANT: Level = Level::Keen;

/// Only games against the computer count, and only those with no undo, set-up, or change of players or clock.
/// One that is given up after the player's first move is lost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChessProfile {
    pub players: Players,
    /// The clock that a new game is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    /// The highest level that has been beaten.
    pub best_level: Option<Level>,
}

impl ChessProfile {
    /// Whether winning this game would be a best win or fell a giant, unless a hint were taken.
    pub fn has_feat_at_stake(&self, game: &Chess) -> bool {
        let Players { computer, level } = game.players();
        computer.is_some()
            && !game.is_assisted()
            && (level >= GIANT || Some(level) > self.best_level)
    }
}

/// The Spectrum thinks so slowly that outlasting it is no feat.
pub(super) fn is_won_on_time(game: &Chess) -> bool {
    matches!(game.termination(), Some(Termination::OutOfTime(_)))
}

impl Profile<Chess> for ChessProfile {
    fn options(&self) -> Players {
        self.players
    }

    fn observe(&mut self, _: &Chess, event: &Event) {
        match *event {
            Event::Players(players) => self.players = players,
            Event::Clock(clock) => self.clock = clock,
            _ => {}
        }
    }

    fn record(&mut self, game: &Chess) {
        let Players { computer: Some(computer), level } = game.players() else { return };
        match game.winner() {
            _ if game.is_assisted() => {}
            _ if !game.is_over() => {
                self.lost = self.lost.saturating_add((game.turns_taken() > 0).into())
            }
            None => self.drawn = self.drawn.saturating_add(1),
            Some(winner) if winner == computer => self.lost = self.lost.saturating_add(1),
            Some(_) => {
                self.won = self.won.saturating_add(1);
                if !is_won_on_time(game) {
                    self.best_level = self.best_level.max(Some(level));
                }
            }
        }
    }

    /// A hint is the top level's move, so the win is no measure of the player.
    fn record_hinted(&mut self, game: &Chess) {
        let best_level = self.best_level;
        self.record(game);
        self.best_level = best_level;
    }

    fn best(&self) -> Option<String> {
        self.best_level.map(|level| format!("Beat the {level:?} level"))
    }

    fn standing(&self) -> Standing {
        let levels = &[
            "a win at Beginner",
            "a win at Casual",
            "a win at Keen",
            "a win at Strong",
            "a win at Club",
        ];
        let marks = [Level::Beginner, Level::Casual, Level::Strong].map(|level| level as i32);
        Medals::new(Measure::Rank(levels), marks).at(self.best_level.map(|level| level as i32))
    }
}

impl Merge for ChessProfile {
    fn merge(&mut self, stored: Self) {
        if self.players == Players::default() {
            self.players = stored.players;
        }
        self.clock = self.clock.or(stored.clock);
        self.won = self.won.max(stored.won);
        self.drawn = self.drawn.max(stored.drawn);
        self.lost = self.lost.max(stored.lost);
        self.best_level = self.best_level.max(stored.best_level);
    }

    fn format(&self) -> Format {
        if self.clock.is_some() { Format::Third } else { Format::First }
    }
}
