//! Decides when a typed key is sent. A serial driver listens from the moment that it starts, long
//! before its program wants a key, and many programs throw away what came early.

use crate::machines::propeller::schedule::NEVER;

const LOOKS_A_SECOND: u32 = 200;
/// A program is ready for a key once it has neither printed nor slept for this long.
const CALM_SECONDS: f64 = 0.02;
/// A program that is never calm gets its first key after this long, and each later one after less.
const FIRST_PATIENCE_SECONDS: f64 = 3.0;
const PATIENCE_SECONDS: f64 = 0.5;

#[derive(Clone)]
pub(super) struct Typist {
    /// When to look at the program again, in clocks.
    pub next_look: u64,
    /// In seconds, the latest time at which the program was busy, and when to stop waiting for it.
    busy_at: f64,
    deadline: f64,
}

impl Default for Typist {
    fn default() -> Self {
        Self { next_look: NEVER, busy_at: 0.0, deadline: 0.0 }
    }
}

impl Typist {
    /// The first of some keys is typed. If the program is listening, a player has seen it ask.
    pub fn begin(&mut self, time: u64, seconds: f64, is_listening: bool) {
        self.deadline = seconds + if is_listening { 0.0 } else { FIRST_PATIENCE_SECONDS };
        (self.next_look, self.busy_at) = (time, seconds);
    }

    pub fn look_later(&mut self, time: u64, clock_hz: u32) {
        self.next_look = time + u64::from(clock_hz / LOOKS_A_SECOND);
    }

    /// Whether to send a key now, to a program that was last seen to be busy at `busy_at`.
    pub fn sends(&mut self, seconds: f64, busy_at: f64) -> bool {
        self.busy_at = self.busy_at.max(busy_at);
        let sends = seconds >= self.deadline.min(self.busy_at + CALM_SECONDS);
        if sends {
            (self.busy_at, self.deadline) = (seconds, seconds + PATIENCE_SECONDS);
        }
        sends
    }
}
