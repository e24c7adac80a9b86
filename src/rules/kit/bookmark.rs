//! Tells whether the journal has changed, at a cost that does not grow with it.

use flipside_core::flip::{AnySession, Game, Session};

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
    pub fn new<G: Game>(session: &Session<G>) -> Self {
        Self { seed: session.seed(), events: session.length(), commits: session.commits() }
    }

    /// Moves to the journal's end, and says what it has passed.
    pub fn advance<G: Game>(&mut self, session: &Session<G>) -> News {
        match std::mem::replace(self, Self::new(session)) {
            before if before == *self => News::Nothing,
            before if before.seed == self.seed => News::Events,
            _ => News::AnotherGame,
        }
    }
}
