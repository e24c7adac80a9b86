//! The Wichmann-Hill generator behind Random and Rnd.

use std::collections::VecDeque;

use super::Outcome;

/// Each part's multiplier and modulus.
const PARTS: [(u64, u64); 3] = [(171, 30_269), (172, 30_307), (170, 30_323)];

#[derive(Clone)]
pub(super) struct Generator {
    state: [u64; 3],
    /// The state before the last `Random(!seed)`.
    saved: [u64; 3],
    pub steered: VecDeque<f64>,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        // A part at zero would stay there.
        let start = |(multiplier, modulus)| match seed % modulus {
            0 => multiplier,
            start => start,
        };
        Self { state: PARTS.map(start), saved: PARTS.map(start), steered: VecDeque::new() }
    }

    /// Starts the sequence of a seed, or with none goes back to the one before.
    pub fn divert(&mut self, seed: Option<i64>) -> Outcome {
        match seed {
            // Published sequences show what becomes of any other seed.
            Some(seed)
                if seed < 0 || PARTS.iter().any(|part| (seed as u64).is_multiple_of(part.1)) =>
            {
                return Err(format!("not supported: the seed {seed}"));
            }
            Some(seed) => (self.saved, self.state) = (self.state, Self::new(seed as u64).state),
            None => self.state = self.saved,
        }
        Ok(())
    }

    /// At least 0, and less than 1.
    pub fn fraction(&mut self) -> f64 {
        let mut sum = 0.0;
        for (part, (multiplier, modulus)) in self.state.iter_mut().zip(PARTS) {
            *part = *part * multiplier % modulus;
            sum += *part as f64 / modulus as f64;
        }
        sum.fract()
    }

    /// Includes both ends.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        let steered = self.steered.pop_front();
        steered.unwrap_or_else(|| ((high - low + 1.0) * self.fraction() + low).floor())
    }
}
