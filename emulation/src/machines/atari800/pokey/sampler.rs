//! Turns levels that change on exact cycles into samples.

use crate::machines::SAMPLE_RATE;
use crate::machines::atari800::CLOCK_HZ;

/// The speaker's weight, in steps of a channel's volume.
const SPEAKER: u8 = 12;
const FULL_SCALE: f32 = (4 * 15 + SPEAKER) as f32;
/// Takes out the standing voltage, as the output capacitor does, below about 20 Hz.
const LEAK: f32 = 0.003;

/// Time is counted in units that divide both a cycle and a sample, so the two never drift.
#[derive(Clone)]
pub(super) struct Sampler {
    cycle: u64,
    /// How much of the next sample has gone by, and the level summed over that.
    filled: u64,
    sum: u64,
    standing: Option<f32>,
    samples: Vec<f32>,
}

impl Sampler {
    pub fn new(cycle: u64) -> Self {
        Self { cycle, filled: 0, sum: 0, standing: None, samples: Vec::new() }
    }

    /// Each sample is the mean level over its span, which tames what lies above half the rate.
    pub fn hold(&mut self, level: u8, speaker: bool, until: u64) {
        let level = u64::from(level + SPEAKER * u8::from(speaker));
        let mut left = until.saturating_sub(self.cycle) * u64::from(SAMPLE_RATE);
        self.cycle = self.cycle.max(until);
        while left > 0 {
            let taken = left.min(u64::from(CLOCK_HZ) - self.filled);
            (left, self.filled, self.sum) =
                (left - taken, self.filled + taken, self.sum + level * taken);
            if self.filled == u64::from(CLOCK_HZ) {
                let mean = self.sum as f32 / CLOCK_HZ as f32 / FULL_SCALE;
                let standing = self.standing.get_or_insert(mean);
                *standing += (mean - *standing) * LEAK;
                self.samples.push(mean - *standing);
                (self.filled, self.sum) = (0, 0);
            }
        }
    }

    pub fn take(&mut self) -> Vec<f32> {
        std::mem::take(&mut self.samples)
    }
}
