//! Whose turn it is. Cogs act on what they share in order of time, and then of their numbers.

pub(super) const COGS: usize = 8;
/// A time that is never reached, yet leaves room for a cog's number and for sums.
pub(super) const NEVER: u64 = 1 << 60;

const PLACES: u64 = COGS as u64;

/// For each cog, the time at which it goes on times eight plus its number; sorted.
#[derive(Clone)]
pub(super) struct Schedule([u64; COGS]);

#[inline]
pub(super) fn entry(cog: usize, time: u64) -> u64 {
    time << COGS.ilog2() | cog as u64
}

impl Schedule {
    pub fn idle() -> Self {
        Self(std::array::from_fn(|cog| entry(cog, NEVER)))
    }

    /// The cog that is next, and when.
    #[inline]
    pub fn first(&self) -> (usize, u64) {
        ((self.0[0] % PLACES) as usize, self.0[0] / PLACES)
    }

    /// The same as one number, which compares with others in the order of their turns.
    #[inline]
    pub fn first_entry(&self) -> u64 {
        self.0[0]
    }

    /// When a cog goes on.
    pub fn due(&self, cog: usize) -> u64 {
        self.0.iter().find(|&entry| entry % PLACES == cog as u64).map_or(NEVER, |due| due / PLACES)
    }

    /// The time from which the first cog would have to let the second go before it.
    #[inline]
    pub fn horizon(&self) -> u64 {
        self.horizon_for(self.0[1])
    }

    /// The same, for some other entry than the second cog's.
    #[inline]
    pub fn horizon_for(&self, other: u64) -> u64 {
        other.wrapping_add(PLACES - 1 - self.0[0] % PLACES) / PLACES
    }

    /// Puts off the first cog until `time`. It has no branches, which would be mispredicted.
    #[inline]
    pub fn defer_first(&mut self, time: u64) {
        let (old, moved) = (self.0, entry(self.first().0, time));
        self.0[0] = old[1].min(moved);
        for place in 1..COGS - 1 {
            self.0[place] = old[place + 1].min(old[place].max(moved));
        }
        self.0[COGS - 1] = old[COGS - 1].max(moved);
    }

    /// Gives a cog the time that `change` makes of its present one.
    pub fn change(&mut self, cog: usize, change: impl Fn(u64) -> u64) {
        for old in self.0.iter_mut().filter(|old| **old % PLACES == cog as u64) {
            *old = entry(cog, change(*old / PLACES));
        }
        self.0.sort_unstable();
    }
}
