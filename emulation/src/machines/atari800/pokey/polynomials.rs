//! The shift registers that make noise. They step once a cycle, so each is a table over time.

use std::sync::LazyLock;

pub(super) static POLY_4: LazyLock<Polynomial> = LazyLock::new(|| Polynomial::new(4, 1));
pub(super) static POLY_5: LazyLock<Polynomial> = LazyLock::new(|| Polynomial::new(5, 2));
pub(super) static POLY_9: LazyLock<Polynomial> = LazyLock::new(|| Polynomial::new(9, 5));
pub(super) static POLY_17: LazyLock<Polynomial> = LazyLock::new(|| Polynomial::new(17, 5));

/// A register's newest eight bits at each step of its period.
pub(super) struct Polynomial(Vec<u8>);

impl Polynomial {
    /// It starts as all ones and shifts right, taking in bit 0 XOR bit `tap`.
    fn new(width: u32, tap: u32) -> Self {
        let ones = (1_u32 << width) - 1;
        let step = |&bits: &u32| Some(bits >> 1 | ((bits ^ bits >> tap) & 1) << (width - 1));
        let states = std::iter::successors(Some(ones), step).take(ones as usize);
        Self(states.map(|bits| (bits << 8 >> width) as u8).collect())
    }

    pub fn byte(&self, step: u64) -> u8 {
        self.0[(step % self.0.len() as u64) as usize]
    }

    pub fn bit(&self, step: u64) -> bool {
        self.byte(step) & 0x80 != 0
    }
}
