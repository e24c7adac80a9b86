//! One game as a list of events, which both faces play.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::tinkering::Step;
use super::{Edition, Game};
use crate::storage::Format;

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Journal<G: Game> {
    pub seed: u64,
    pub options: G::Options,
    pub events: Vec<Stamped<G::Event>>,
    /// Whether events have been taken off its end, which forfeits any record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rewound: bool,
    /// Whether the player has looked inside its machine before its end, which forfeits any record too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inspected: bool,
    /// Whether the player has been given a hint.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hinted: bool,
    /// What followed the events, from the first edit on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step<G>>,
    /// The edition that the steps were made in. Without steps it means nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tinkered_in: Option<Edition>,
}

/// An event or a step.
pub enum Entry<G: Game> {
    Event(Stamped<G::Event>),
    Step(Step<G>),
}

impl<G: Game> Entry<G> {
    pub fn frame(&self) -> u64 {
        match self {
            Self::Event(Stamped { frame, .. }) | Self::Step(Step { frame, .. }) => *frame,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stamped<Event> {
    /// Sixtieths of a second of play since the game began.
    pub frame: u64,
    pub event: Event,
}

impl<G: Game> Journal<G> {
    pub fn new(seed: u64, options: G::Options) -> Self {
        let (events, steps) = (Vec::new(), Vec::new());
        Self {
            seed,
            options,
            events,
            rewound: false,
            inspected: false,
            hinted: false,
            steps,
            tinkered_in: None,
        }
    }

    /// How many events and steps it holds.
    pub fn length(&self) -> usize {
        self.events.len() + self.steps.len()
    }

    /// The frame of the last of so many entries.
    pub fn frame_after(&self, length: usize) -> u64 {
        match length.checked_sub(self.events.len() + 1) {
            Some(step) => self.steps[step].frame,
            None => self.events[..length].last().map_or(0, |last| last.frame),
        }
    }

    /// The edition that its steps need, if it has any.
    pub fn edition_of_steps(&self) -> Option<Edition> {
        self.tinkered_in.filter(|_| !self.steps.is_empty())
    }

    pub fn last_frame(&self) -> u64 {
        self.frame_after(self.length())
    }

    /// Keeps so many entries, and gives the rest.
    pub fn split_off(&mut self, length: usize) -> Vec<Entry<G>> {
        let steps = self.steps.split_off(length.saturating_sub(self.events.len()));
        let events = self.events.split_off(length.min(self.events.len()));
        events.into_iter().map(Entry::Event).chain(steps.into_iter().map(Entry::Step)).collect()
    }

    /// The oldest format that holds all of it, so that an earlier release refuses only what it must.
    pub fn format(&self) -> Format {
        let least = if self.steps.is_empty() { Format::First } else { Format::Tinkered };
        self.events.iter().map(|stamped| G::format_of(&stamped.event)).fold(least, Format::max)
    }

    pub fn counts(&self) -> bool {
        !self.rewound && !self.inspected && self.steps.is_empty()
    }

    /// The seed of the game after this one, so that one seed decides a whole run of games.
    pub fn next_seed(&self) -> u64 {
        self.stream(u64::MAX).random()
    }

    /// The seed of the game after an exhibition. A replay has the seed of a game that the player may have
    /// followed with another, which playing on from the replay must not give away.
    pub fn next_exhibition_seed(&self) -> u64 {
        self.stream(u64::MAX - 1).random()
    }

    /// Chance for whichever face takes the lead now. It depends on the journal's length, so that
    /// flipping or resuming never replays numbers that have already been used.
    pub fn rng_for_leader(&self) -> Pcg32 {
        self.stream(self.events.len() as u64)
    }

    fn stream(&self, index: u64) -> Pcg32 {
        // An odd constant with well-mixed bits keeps neighbouring seeds from sharing streams.
        Pcg32::seed_from_u64(self.seed ^ index.wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }
}
