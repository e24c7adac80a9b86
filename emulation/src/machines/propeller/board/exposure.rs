//! How much of the last sixtieth of a second each pin has been high, which is what an eye sees.

use crate::machines::propeller::pins::ones;

const PINS: usize = 32;
const EXPOSURES_A_SECOND: u32 = 60;
/// An exposure starts at one of this many marks, so it is up to an eighth longer than stated.
const MARKS: usize = 8;
/// The level of a pin that is high all the time.
const FULL: u32 = 1 << 16;

/// Each pin's level summed over all time. Only differences matter, so the sums may wrap.
type Totals = [u64; PINS];

#[derive(Clone, Default)]
pub(super) struct Exposure {
    /// The pins that are high, and the levels of those that are blurred.
    high: u32,
    blurs: [u64; PINS],
    /// How often each pin has changed, but for while it was blurred.
    pub changes: [u64; PINS],
    /// A pin's total is this plus its level times the time.
    offsets: Totals,
    /// The time and the totals at the latest marks: a ring, with the earliest at `oldest`.
    marks: [(u64, Totals); MARKS + 1],
    oldest: usize,
    next_mark: u64,
    spacing: u64,
}

fn spacing(clock_hz: u32) -> u64 {
    u64::from(clock_hz.div_ceil(EXPOSURES_A_SECOND * MARKS as u32))
}

impl Exposure {
    pub fn new(clock_hz: u32) -> Self {
        Self { next_mark: spacing(clock_hz), spacing: spacing(clock_hz), ..Self::default() }
    }

    pub fn set_clock(&mut self, time: u64, clock_hz: u32) {
        self.advance(time);
        self.spacing = spacing(clock_hz);
        self.next_mark = self.next_mark.min(time + self.spacing);
    }

    fn totals(&self, time: u64) -> Totals {
        std::array::from_fn(|pin| {
            let level = self.blurs[pin] + u64::from((self.high >> pin & 1) * FULL);
            self.offsets[pin].wrapping_add(level.wrapping_mul(time))
        })
    }

    /// Must come before any level changes at `time`.
    #[inline]
    fn advance(&mut self, time: u64) {
        if self.next_mark <= time {
            self.mark(time);
        }
    }

    #[cold]
    fn mark(&mut self, time: u64) {
        let forgotten = ((time - self.next_mark) / self.spacing).saturating_sub(MARKS as u64);
        self.next_mark += forgotten * self.spacing;
        while self.next_mark <= time {
            self.marks[self.oldest] = (self.next_mark, self.totals(self.next_mark));
            self.oldest = (self.oldest + 1) % self.marks.len();
            self.next_mark += self.spacing;
        }
    }

    /// From each time on, those pins are high. Gives the last of them.
    #[inline(always)]
    pub fn set(&mut self, changes: &[(u64, u32)]) -> u32 {
        let mut changes = changes.iter().copied();
        let (mut next, mut before) = (changes.next(), self.high);
        while let Some((time, high)) = next {
            // A host may hold back a load until it knows the address of every store before it.
            next = changes.next();
            if self.next_mark <= time {
                self.high = before;
                self.mark(time);
            }
            let total = time.wrapping_mul(FULL.into());
            for pin in ones(std::mem::replace(&mut before, high) ^ high).map(|pin| pin % PINS) {
                let fall = if high >> pin & 1 == 0 { total } else { total.wrapping_neg() };
                self.offsets[pin] = self.offsets[pin].wrapping_add(fall);
                self.changes[pin] = self.changes[pin].wrapping_add(1);
            }
        }
        self.high = before;
        before
    }

    /// For a pin that changes too fast to follow, and is high for this `share` of the time.
    pub fn blur(&mut self, time: u64, pin: usize, share: f32) {
        self.advance(time);
        let level = u64::from((share * FULL as f32) as u32);
        let fall = std::mem::replace(&mut self.blurs[pin], level).wrapping_sub(level);
        self.offsets[pin] = self.offsets[pin].wrapping_add(fall.wrapping_mul(time));
    }

    /// The share of recent time that each pin was high, from 0 to 1.
    pub fn duties(&self, time: u64) -> [f32; PINS] {
        let mut current = self.clone();
        current.advance(time);
        let ((start, before), after) = (current.marks[current.oldest], current.totals(time));
        let whole = (time - start).max(1) as f32 * FULL as f32;
        std::array::from_fn(|pin| after[pin].wrapping_sub(before[pin]) as f32 / whole)
    }
}
