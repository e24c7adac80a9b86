//! The OR over the cogs of OUTA masked by DIRA, kept up by counting the cogs that hold each pin high.
//!
//! A change then needs only itself and four words, where the OR would need all eight cogs.

use super::schedule::COGS;

/// What one cog does to its own side of the pins.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pub flipped: u32,
    /// The new levels of those pins. The other bits mean nothing.
    pub levels: u32,
}

/// The first word has the lowest bit of every pin's count, and so on.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts([u32; COGS.ilog2() as usize + 1]);

impl Counts {
    #[inline(always)]
    pub fn apply(&mut self, Change { flipped, levels }: Change) {
        let mut carry = flipped;
        for bits in &mut self.0 {
            *bits ^= carry;
            // Counting up carries from a bit that became 0, and counting down from one that became 1.
            carry &= *bits ^ levels;
        }
    }

    /// Applies a change, and gives the pins that it flips among those that were `high`. It is
    /// quicker if, as is usual, no cog `shares` a pin with another.
    #[inline(always)]
    pub fn apply_to(&mut self, high: u32, change: Change, shares: bool) -> u32 {
        if !shares {
            self.0[0] ^= change.flipped;
            return change.flipped;
        }
        self.apply(change);
        self.high() ^ high
    }

    /// The pins that some cog holds high.
    #[inline(always)]
    pub fn high(self) -> u32 {
        self.0.iter().fold(0, |high, bits| high | bits)
    }
}
