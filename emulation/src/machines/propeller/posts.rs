//! Writes that cogs have made ahead of their time, so as not to give up their turns for each.
//!
//! They are kept on a wheel with a bit for each clock and cog, which gives them back in order
//! without sorting.

use std::ops::ControlFlow;

use super::outputs::Change;
use super::schedule::{COGS, entry};
use crate::cpu::cog::{HUB_PERIOD, INSTRUCTION_CLOCKS, Size};

/// How far ahead of the earliest post a cog may make another.
pub(super) const REACH: u64 = 2000;
/// A little over that, so that the earliest and the latest never share a word or a slot.
const CLOCKS: u64 = 2048;
const WORD: u64 = u64::BITS as u64;
const CLOCKS_IN_A_WORD: usize = WORD as usize / COGS;
const WORDS: usize = CLOCKS as usize / CLOCKS_IN_A_WORD;
/// Each cog's bit. A shift would cost the host a register that it has no way to spare.
const BITS: [u8; COGS] = [1, 2, 4, 8, 16, 32, 64, 128];
const NONE: u64 = u64::MAX;

pub(super) type Changes = Wheel<Change, { (CLOCKS / INSTRUCTION_CLOCKS) as usize }>;

/// Nothing that a pin does depends on hub memory, so the two kinds need no order between them.
#[derive(Clone)]
pub(super) struct Posts {
    pub changes: Changes,
    pub writes: Wheel<Write, { (CLOCKS / HUB_PERIOD) as usize }>,
}

#[derive(Clone, Copy)]
pub(super) struct Write {
    pub size: Size,
    pub address: u16,
    pub value: u32,
}

/// Each cog has `SLOTS` for a turn of the wheel, and cannot post often enough to need more.
#[derive(Clone)]
pub(super) struct Wheel<T, const SLOTS: usize> {
    first: u64,
    count: u32,
    /// A byte for each clock.
    cogs: [[u8; CLOCKS_IN_A_WORD]; WORDS],
    posts: Box<[[T; COGS]; SLOTS]>,
}

impl Posts {
    pub fn new() -> Self {
        let write = Write { size: Size::Byte, address: 0, value: 0 };
        Self { changes: Wheel::new(Change::default()), writes: Wheel::new(write) }
    }

    /// The earliest as an entry of the schedule, or one later than any.
    #[inline(always)]
    pub fn first(&self) -> u64 {
        self.changes.first.min(self.writes.first)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.changes.count | self.writes.count == 0
    }
}

impl<T: Copy, const SLOTS: usize> Wheel<T, SLOTS> {
    fn new(blank: T) -> Self {
        Self { first: NONE, count: 0, cogs: [[0; _]; _], posts: Box::new([[blank; _]; _]) }
    }

    #[inline(always)]
    fn slot(time: u64) -> usize {
        (time / (CLOCKS / SLOTS as u64)) as usize % SLOTS
    }

    #[inline(always)]
    pub fn has_any_before(&self, end: u64) -> bool {
        self.first < end
    }

    #[inline(always)]
    pub fn add(&mut self, cog: usize, time: u64, post: T) {
        self.posts[Self::slot(time)][cog % COGS] = post;
        self.cogs.as_flattened_mut()[(time % CLOCKS) as usize] |= BITS[cog % COGS];
        self.count = self.count.wrapping_add(1);
        if entry(cog % COGS, time) < self.first {
            std::hint::cold_path();
            self.first = entry(cog % COGS, time);
        }
    }

    /// Gives those before an entry of the schedule with their times, until one is refused.
    #[inline(always)]
    pub fn deliver(&mut self, end: u64, mut deliver: impl FnMut(u64, T) -> ControlFlow<()>) {
        let (posts, mut start, mut count) = (&*self.posts, self.first & !(WORD - 1), self.count);
        while count != 0 {
            let word = &mut self.cogs[(start / WORD) as usize % WORDS];
            let mut bits = u64::from_le_bytes(std::mem::take(word));
            while bits != 0 {
                let entry = start | u64::from(bits.trailing_zeros());
                let (cog, time) = (entry as usize % COGS, entry / COGS as u64);
                if entry >= end || deliver(time, posts[Self::slot(time)][cog]).is_break() {
                    (*word, self.first, self.count) = (bits.to_le_bytes(), entry, count);
                    return;
                }
                (bits, count) = (bits & bits.wrapping_sub(1), count.wrapping_sub(1));
            }
            start = start.wrapping_add(WORD);
        }
        (self.first, self.count) = (NONE, 0);
    }

    /// Takes back those of a cog that was stopped before it could have made them.
    pub fn cancel(&mut self, cog: usize, mut undo: impl FnMut(T)) {
        if self.count == 0 {
            return;
        }
        for (time, cogs) in (0..).zip(self.cogs.as_flattened_mut()) {
            if *cogs >> cog & 1 != 0 {
                (*cogs, self.count) = (*cogs ^ 1 << cog, self.count - 1);
                undo(self.posts[Self::slot(time)][cog]);
            }
        }
        // This delivers none, but finds the first that is left.
        self.deliver(0, |_, _| ControlFlow::Continue(()));
    }
}
