//! Tells whether the journal has changed, at a cost that does not grow with it.

use crate::flip::{Game, Play};

/// How far a remake has read the journal.
#[derive(Clone, Copy, PartialEq)]
pub struct Bookmark {
    seed: u64,
    events: usize,
    /// An event can be taken back and another made between two looks, which leaves the length as it was.
    commits: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    Nothing,
    /// Events have been added or taken back.
    Events,
    AnotherGame,
}

impl Bookmark {
    pub fn new<G: Game>(play: &Play<G>) -> Self {
        Self { seed: play.seed(), events: play.events().len(), commits: play.commits() }
    }

    /// Moves to the journal's end, and says what it has passed.
    pub fn advance<G: Game>(&mut self, play: &Play<G>) -> News {
        match std::mem::replace(self, Self::new(play)) {
            before if before == *self => News::Nothing,
            before if before.seed == self.seed => News::Events,
            _ => News::AnotherGame,
        }
    }
}
