//! Writes that cogs have made ahead of their time, so as not to give up their turns for each.
//!
//! They are kept on a wheel with a bit for each clock and cog, which gives them back in order
//! without sorting.

use super::schedule::{COGS, entry};
use crate::cpu::cog::{INSTRUCTION_CLOCKS, Size};

/// How far ahead of the others a cog may post.
pub(super) const REACH: u64 = 2000;
/// A little over that, so that the earliest and the latest never share a word.
const CLOCKS: usize = 2048;
const WORD: u64 = u64::BITS as u64;
const WORDS: usize = CLOCKS * COGS / WORD as usize;
const SLOTS: usize = CLOCKS / INSTRUCTION_CLOCKS as usize;

#[derive(Clone, Copy)]
pub(super) enum Post {
    Outputs(u32),
    Memory(Size, u16, u32),
}

#[derive(Clone)]
pub(super) struct Posts {
    /// The earliest and the latest, as entries of the schedule. With none, `first` is beyond any.
    first: u64,
    last: u64,
    /// For each cog, the time from which a post would have a slot to itself.
    free_from: [u64; COGS],
    wheel: Box<Wheel>,
}

#[derive(Clone)]
struct Wheel {
    bits: [u64; WORDS],
    posts: [[Post; SLOTS]; COGS],
}

const NONE: u64 = u64::MAX;

fn slot(time: u64) -> usize {
    (time / INSTRUCTION_CLOCKS) as usize % SLOTS
}

impl Posts {
    pub fn new() -> Self {
        let wheel = Box::new(Wheel { bits: [0; _], posts: [[Post::Outputs(0); _]; _] });
        Self { first: NONE, last: 0, free_from: [0; _], wheel }
    }

    /// The entry of the earliest, or one later than any.
    #[inline(always)]
    pub fn first(&self) -> u64 {
        self.first
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first == NONE
    }

    /// False if there is no room: one instruction ends within a few clocks of the next one's write.
    #[inline(always)]
    pub fn add(&mut self, cog: usize, time: u64, post: Post) -> bool {
        if time < self.free_from[cog % COGS] {
            return false;
        }
        self.free_from[cog % COGS] = time.wrapping_add(INSTRUCTION_CLOCKS);
        let entry = entry(cog, time);
        self.wheel.bits[(entry / WORD) as usize % WORDS] |= 1 << (entry % WORD);
        self.wheel.posts[cog % COGS][slot(time)] = post;
        (self.first, self.last) = (self.first.min(entry), self.last.max(entry));
        true
    }

    /// Takes out those before an entry of the schedule, giving each with its cog and time.
    #[inline(always)]
    pub fn deliver(&mut self, end: u64, mut deliver: impl FnMut(usize, u64, Post)) {
        let wheel = &mut *self.wheel;
        for word in self.first / WORD..(self.last / WORD).wrapping_add(1) {
            let mut bits = std::mem::take(&mut wheel.bits[word as usize % WORDS]);
            while bits != 0 {
                let entry = word.wrapping_mul(WORD) | u64::from(bits.trailing_zeros());
                if entry >= end {
                    (wheel.bits[word as usize % WORDS], self.first) = (bits, entry);
                    return;
                }
                let (cog, time) = (entry as usize % COGS, entry / COGS as u64);
                deliver(cog, time, wheel.posts[cog][slot(time)]);
                bits &= bits.wrapping_sub(1);
            }
        }
        self.first = NONE;
    }

    /// Forgets those of a cog that was stopped before it could have made them.
    pub fn cancel(&mut self, cog: usize) {
        if !self.is_empty() {
            let own = u64::from_ne_bytes([1 << cog; _]);
            self.wheel.bits.iter_mut().for_each(|bits| *bits &= !own);
            self.deliver(0, |_, _, _| {});
        }
    }
}
