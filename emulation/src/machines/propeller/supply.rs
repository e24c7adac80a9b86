//! How a video generator comes by its frames, if not by WAITVID.
//!
//! A frame that ends with no WAITVID waiting takes whatever operands the cog is working on. Some
//! drivers count on that, and put a CMP in just the right clock to save time. Following it means
//! running the cog an instruction at a time, so it is done only for one that makes a habit of it.

use crate::cpu::cog::OPERAND_CLOCKS;

/// A driver misses a few frames as it starts. One that misses this many in a row means to.
const HABITUALLY_LATE: u32 = 100;

/// A destination and a source, which are a frame's colours and pixels.
type Operands = (u32, u32);

#[derive(Clone, Copy, Default)]
pub(super) struct Supply {
    /// How many frames have ended with no WAITVID, each soon after the one before, and when the last did.
    late: u32,
    last_late: u64,
    /// When a frame was last left without operands, in spite of the habit.
    last_lost: Option<u64>,
    /// Those of the cog's latest instruction, from when, and those before them.
    operands: Operands,
    since: u64,
    earlier: Operands,
}

impl Supply {
    /// A twentieth of a second, in which any picture has had a field.
    #[inline]
    fn is_recent(then: u64, time: u64, clock_hz: u32) -> bool {
        time.saturating_sub(then) < (clock_hz / 20).into()
    }

    #[inline]
    pub fn is_habitually_late(&self, time: u64, clock_hz: u32) -> bool {
        self.late >= HABITUALLY_LATE && Self::is_recent(self.last_late, time, clock_hz)
    }

    /// Whether its picture is wrong, for want of operands.
    pub fn is_starved(&self, time: u64, clock_hz: u32) -> bool {
        self.last_lost.is_some_and(|lost| Self::is_recent(lost, time, clock_hz))
    }

    /// Notes that frames have gone by which were given nothing.
    pub fn lose_frames(&mut self, time: u64, clock_hz: u32) {
        if self.is_habitually_late(time, clock_hz) {
            self.last_lost = Some(time);
        }
        let is_soon = Self::is_recent(self.last_late, time, clock_hz);
        (self.late, self.last_late) = (if is_soon { self.late.saturating_add(1) } else { 0 }, time);
    }

    /// Notes the operands of an instruction that begins at `time`.
    #[inline]
    pub fn show(&mut self, time: u64, operands: Operands) {
        self.earlier = std::mem::replace(&mut self.operands, operands);
        self.since = time + OPERAND_CLOCKS;
    }

    /// What a frame that starts at `time` takes.
    #[inline]
    pub fn take(&mut self, time: u64) -> Operands {
        self.last_late = time;
        if time < self.since { self.earlier } else { self.operands }
    }
}
