//! All that the cogs share, as the one whose turn it is sees it.

use std::ops::ControlFlow::Continue;

use super::board::Board;
use super::clock::Clock;
use super::image::HEADER_BYTES;
use super::memory::{HubMemory, RAM_BYTES};
use super::pins::Pins;
use super::posts::{Posts, REACH, Write};
use super::rom;
use super::schedule::{COGS, entry};
use super::substitutes::Substitutes;
use crate::cpu::cog::{Bus, HUB_PERIOD, HubOp, PinWait, Size};

/// The bit of COGINIT's operand that asks for any free cog.
pub(super) const ANY_COG: u32 = 8;

/// COGINIT's operand, for a cog's number or [`ANY_COG`].
pub(super) fn launch(cog: u32, code: u16, par: u16) -> u32 {
    u32::from(par & !3) << 16 | u32::from(code & !3) << 2 | cog
}

/// Something to be done to a cog, once the one that asked has ended its turn.
#[derive(Clone, Copy)]
pub(super) enum Order {
    Start { cog: usize, code: u16, par: u16 },
    Stop { cog: usize },
    Wake { cog: usize },
    Reset,
    Refuse { cog: usize, need: &'static str },
}

#[derive(Clone)]
pub(super) struct Hub {
    pub memory: HubMemory,
    pub substitutes: Substitutes,
    pub pins: Pins,
    /// Whose turn it is.
    pub cog: usize,
    /// When that turn ends.
    pub horizon: u64,
    pub orders: Vec<(u64, Order)>,
    /// CNT at time 0.
    pub first_count: u32,
    /// Whether Spin reaches its variables and registers in the same clocks as the ROM's interpreter.
    /// Hi/Lo does without, since it has no races and its saves were made so.
    pub times_variables: bool,
    /// The time and the cog of the latest store that Spin made at the end of a bytecode.
    pub late_store: Option<(u64, usize)>,
    /// A bit for each cog.
    pub running: u8,
    clock: Clock,
    locks_taken: u8,
    locks_set: u8,
    /// The pins that each cog is waiting on.
    pub awaited: [u32; COGS],
    /// Those that any is. No write is posted then, since it might wake a cog in the others' past.
    pub any_awaited: u32,
    pub posts: Posts,
    /// The time from which the cog may post no more.
    posting_ends: u64,
    /// The end of the run, which no post may pass.
    pub deadline: u64,
}

/// Sets the lowest clear bit and gives its number, or else 7 and a carry.
fn take_free(taken: &mut u8) -> (u32, bool) {
    let full = *taken == u8::MAX;
    let number = taken.trailing_ones().min(7);
    *taken |= 1 << number;
    (number, full)
}

impl Hub {
    pub fn new(memory: HubMemory, clock: Clock) -> Self {
        Self {
            memory,
            substitutes: Substitutes::NONE,
            pins: Pins::new(Board::new(clock.hz())),
            cog: 0,
            horizon: 0,
            orders: Vec::new(),
            first_count: 0,
            times_variables: false,
            late_store: None,
            running: 0,
            clock,
            locks_taken: 0,
            locks_set: 0,
            awaited: [0; _],
            any_awaited: 0,
            posts: Posts::new(),
            posting_ends: 0,
            deadline: 0,
        }
    }

    /// Stops every cog and frees every lock.
    pub fn reset(&mut self, time: u64, clock: Clock) {
        (self.running, self.locks_taken, self.locks_set) = (0, 0, 0);
        (0..COGS).for_each(|cog| self.release(time, cog));
        self.set_clock(time, clock);
    }

    /// An order ends the turn, since the cog that it concerns may now come first. It ends
    /// posting too, since the cog may have stopped itself.
    fn order(&mut self, time: u64, order: Order) {
        self.orders.push((time, order));
        (self.horizon, self.deadline, self.posting_ends) = (0, 0, 0);
    }

    /// Stops the machine for want of something. No pin wakes a cog after that.
    pub fn refuse(&mut self, time: u64, need: &'static str) {
        (self.awaited, self.any_awaited) = ([0; _], 0);
        self.order(time, Order::Refuse { cog: self.cog, need });
    }

    /// Has the cogs that wait on any of these pins look at them again.
    pub fn wake(&mut self, time: u64, pins: u32) {
        if self.any_awaited & pins == 0 {
            return;
        }
        for cog in 0..COGS {
            if self.awaited[cog] & pins != 0 {
                self.order(time, Order::Wake { cog });
            }
        }
    }

    fn set_awaited(&mut self, cog: usize, pins: u32) {
        self.awaited[cog] = pins;
        self.any_awaited = self.awaited.iter().fold(0, |any, pins| any | pins);
    }

    /// Carries out the posts that come before an entry of the schedule, while no cog waits on pins.
    #[inline(never)]
    pub fn deliver(&mut self, end: u64) {
        if self.posts.changes.has_any_before(end) {
            self.pins.deliver(&mut self.posts.changes, end);
        }
        if self.posts.writes.has_any_before(end) {
            self.posts.writes.deliver(end, |_, Write { size, address, value }| {
                self.memory.write(size, address, value);
                Continue(())
            });
        }
    }

    /// Carries out the first post, and wakes the cogs that wait on pins to look at them.
    #[cold]
    pub fn deliver_first(&mut self) {
        let first = self.posts.first();
        self.deliver(first + 1);
        self.wake(first / COGS as u64, u32::MAX);
    }

    /// Lets the cog post its writes from a time that all the cogs have reached.
    #[inline(always)]
    pub fn open_posting(&mut self, time: u64) {
        let earliest = time.min(self.posts.first() / COGS as u64);
        let end = self.deadline.min(earliest.wrapping_add(REACH));
        self.posting_ends = if self.any_awaited == 0 { end } else { 0 };
    }

    fn release(&mut self, time: u64, cog: usize) {
        self.set_awaited(cog, 0);
        self.posts.writes.cancel(cog, |_| {});
        self.posts.changes.cancel(cog, |change| self.pins.take_back(cog, change));
        self.pins.release(time, cog);
        self.wake(time, u32::MAX);
    }

    fn set_clock(&mut self, time: u64, clock: Clock) {
        self.clock = clock;
        self.pins.alter_board(time, |board| board.set_clock(time, clock.hz()));
    }

    fn start_cog(&mut self, time: u64, value: u32) -> (u32, bool) {
        let all_busy = self.running == u8::MAX;
        let number = if value & ANY_COG == 0 { value & 7 } else { take_free(&mut self.running).0 };
        if !all_busy || value & ANY_COG == 0 {
            let (code, par) = ((value >> 2) as u16 & !3, (value >> 16) as u16 & !3);
            self.running |= 1 << number;
            self.release(time, number as usize);
            self.order(time, Order::Start { cog: number as usize, code, par });
        }
        (number, all_busy)
    }
}

impl Bus for Hub {
    #[inline(always)]
    fn is_due(&mut self, time: u64) -> bool {
        if time >= self.horizon {
            return false;
        }
        if !self.posts.is_empty() {
            std::hint::cold_path();
            // The cog's own write comes before whatever it does next, even in the same clock.
            self.deliver(entry(self.cog, time) + 1);
        }
        true
    }

    #[inline(always)]
    fn post_write(&mut self, time: u64, size: Size, address: u16, value: u32) -> bool {
        let is_open = time < self.posting_ends;
        if is_open {
            self.posts.writes.add(self.cog, time, Write { size, address, value });
        }
        is_open
    }

    #[inline(always)]
    fn post_outputs(&mut self, time: u64, value: u32) -> bool {
        let is_open = time < self.posting_ends;
        if is_open {
            let change = self.pins.latch(self.cog, value);
            self.posts.changes.add(self.cog, time, change);
        }
        is_open
    }

    #[inline]
    fn hub_slot(&self, time: u64) -> u64 {
        let offset = self.cog as u64 % COGS as u64 * (HUB_PERIOD / COGS as u64);
        time.wrapping_add(offset.wrapping_sub(time) % HUB_PERIOD)
    }

    #[inline]
    fn count(&self, time: u64) -> u32 {
        self.first_count.wrapping_add(time as u32)
    }

    #[inline(always)]
    fn read(&self, size: Size, address: u16) -> u32 {
        self.memory.read(size, address)
    }

    #[inline(always)]
    fn lets_read(&mut self, time: u64, address: u16) -> bool {
        // Drivers fetch a block of arguments even from a null pointer, so assembly may read the header.
        !self.substitutes.may_be_at(address)
            || usize::from(address) < HEADER_BYTES
            || self.is_genuine(time, address)
    }

    fn read_code(&self, address: u16) -> u32 {
        let long = self.read(Size::Long, address);
        if usize::from(address) < RAM_BYTES { long } else { rom::unscramble(long) }
    }

    #[inline(always)]
    fn write(&mut self, size: Size, address: u16, value: u32) {
        self.memory.write(size, address, value);
    }

    fn operate(&mut self, time: u64, op: HubOp, value: u32) -> (u32, bool) {
        let number = value & 7;
        let (cog, bit) = (number as usize, 1 << number);
        let carry = match op {
            HubOp::LockSet | HubOp::LockClr => self.locks_set & bit != 0,
            HubOp::LockRet => self.locks_taken == u8::MAX,
            _ => self.running == u8::MAX,
        };
        match op {
            HubOp::ClkSet if value as u8 & Clock::RESET != 0 => self.order(time, Order::Reset),
            HubOp::ClkSet => self.set_clock(time, self.clock.with_mode(value as u8)),
            HubOp::CogId => return (self.cog as u32, carry),
            HubOp::CogInit => return self.start_cog(time, value),
            HubOp::CogStop => {
                self.running &= !bit;
                self.release(time, cog);
                self.order(time, Order::Stop { cog });
            }
            HubOp::LockNew => return take_free(&mut self.locks_taken),
            HubOp::LockRet => self.locks_taken &= !bit,
            HubOp::LockSet => self.locks_set |= bit,
            HubOp::LockClr => self.locks_set &= !bit,
        }
        (number, carry)
    }

    #[inline]
    fn pins(&mut self, time: u64, mask: u32) -> u32 {
        if self.pins.sample(time, mask) {
            self.wake(time, u32::MAX);
        }
        self.pins.levels_of(time, mask)
    }

    fn phase(&mut self, time: u64, delay: u64, counter: usize) -> u32 {
        self.pins.phase(time, delay, self.cog, counter)
    }

    fn drive(&mut self, time: u64, register: usize, value: u32) {
        let changed = self.pins.write(time, self.cog, register, value);
        self.wake(time, changed);
        self.open_posting(time);
    }

    fn await_pins(&mut self, time: u64, wait: PinWait) -> Option<u64> {
        self.set_awaited(self.cog, 0);
        if (self.pins(time, wait.mask) & wait.mask == wait.state) == wait.equal {
            return None;
        }
        self.set_awaited(self.cog, wait.mask);
        // Posts are now to be delivered one at a time, which is done between turns.
        self.horizon = 0;
        Some(self.pins.next_change(time, wait.mask))
    }

    #[inline]
    fn video_handover(&mut self, time: u64) -> u64 {
        self.pins.video_handover(time, self.cog)
    }

    #[inline]
    fn hand_over_video(&mut self, time: u64, colours: u32, pixels: u32) -> bool {
        let changed = self.pins.hand_over_video(time, self.cog, colours, pixels);
        self.wake(time, changed);
        self.pins.wants_operands(time, self.cog)
    }

    fn show_operands(&mut self, time: u64, destination: u32, source: u32) -> Option<bool> {
        if self.pins.missed_frame(time, self.cog).is_some() {
            if !self.is_due(time) {
                return None;
            }
            let changed = self.pins.take_operands(time, self.cog);
            self.wake(time, changed);
        }
        self.pins.supplies[self.cog].show(time, (destination, source));
        Some(self.pins.wants_operands(time, self.cog))
    }
}
