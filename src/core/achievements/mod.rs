//! Achievements and statistics.

pub(crate) mod general;
mod records;
mod tracker;

use crate::flip::{AnySession, Face, Game, Session};
pub(crate) use general::GENERAL;
pub use records::{Records, Tally};
pub use tracker::{AchievementTracker, AnyAchievementTracker};

#[derive(Debug, PartialEq)]
pub struct Achievement {
    /// What stands for it in players' records, and so can never change.
    pub id: &'static str,
    /// The badge's art, by the path under `assets/`.
    pub badge: &'static str,
    pub title: &'static str,
    /// What the player must do to earn it.
    pub task: &'static str,
}

/// One of a game's own achievements.
pub struct AchievementRule<G: Game> {
    pub achievement: Achievement,
    /// Whether it has been earned. This is asked after each event, and in every frame that the machine leads, until it is earned.
    pub is_done: fn(&GameHistory<G>) -> bool,
}

/// A statistic's name and value.
pub type Figure = (&'static str, String);

/// What a game supplies to the Records screen.
pub trait HasAchievements: Game {
    const ACHIEVEMENTS: &'static [AchievementRule<Self>];

    /// Two statistics from its profile.
    fn figures(profile: &Self::Profile) -> [Figure; 2];
}

/// A game so far, and which face led each of its events.
pub struct GameHistory<'a, G: Game> {
    pub session: &'a Session<G>,
    /// The face that led each event. A journal does not hold these, so they are `None` from before a game was resumed.
    pub faces: &'a [Option<Face>],
}

impl<G: Game> GameHistory<'_, G> {
    pub fn game(&self) -> &G {
        self.session.game()
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = (&G::Event, Option<Face>)> {
        self.session.events().iter().map(|stamped| &stamped.event).zip(self.faces.iter().copied())
    }

    /// The latest event, if this face led it.
    pub fn latest_on(&self, face: Face) -> Option<&G::Event> {
        self.events().next_back().filter(|&(_, led)| led == Some(face)).map(|(event, _)| event)
    }

    /// Whether the machine is in front and has these words on its screen.
    pub fn machine_shows(&self, words: &str) -> bool {
        self.session.leader() == Face::Machine
            && self.session.machine().text().iter().flatten().any(|row| row.contains(words))
    }
}
