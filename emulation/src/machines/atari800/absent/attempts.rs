//! Remembers that a program has tried something and been told that it is not there, so that it can be
//! named if the program then gives up.

use super::lack::Need;
use crate::machines::atari800::CLOCK_HZ;

/// Whatever a program does for this long after an attempt is taken for its answer to it.
const ANSWER_CYCLES: u64 = 10 * CLOCK_HZ as u64;
/// More than a search of every drive or every bank makes, with no pause as long as that.
const MOST_TRIES: usize = 2000;

#[derive(Clone, Default)]
pub struct Attempts {
    /// The latest, and its cycle.
    latest: Option<(Need, u64)>,
    tries: usize,
}

impl Attempts {
    /// # Errors
    /// If the program will not take no for an answer.
    pub fn note(&mut self, need: Need, now: u64) -> Result<(), Need> {
        self.tries = if self.recent(now).is_some() { self.tries + 1 } else { 1 };
        self.latest = Some((need, now));
        if self.tries > MOST_TRIES { Err(need) } else { Ok(()) }
    }

    pub fn latest(&self) -> Option<Need> {
        self.latest.map(|(need, _)| need)
    }

    pub fn recent(&self, now: u64) -> Option<Need> {
        self.latest.filter(|&(_, then)| now < then + ANSWER_CYCLES).map(|(need, _)| need)
    }
}
