//! Bytecodes of no fixed length. They go a step at a time, so that other cogs see them happen.

use super::{Clocks, Step};
use crate::cpu::cog::{Bus, LOAD_CLOCKS, PinWait, Size, WAITVID_CLOCKS};

/// From the store that ends a bytecode to the next one.
pub(super) const STORE_CLOCKS: Clocks = 16;
/// The same from the read of a variable.
pub(super) const FETCH_CLOCKS: Clocks = 48;
/// What DCALL is seen to start as on the ROM. Each frame holds a copy of it until its call.
const FIRST_DCALL: u16 = 0x09EE;

#[derive(Clone, Copy)]
pub(super) enum Task {
    /// The time that the ROM's interpreter takes to load, after which it reads its pointers.
    Load,
    Start,
    Abort(u32),
    Fetch {
        size: Size,
        address: u16,
    },
    Store {
        size: Size,
        address: u16,
        value: u32,
    },
    Measure {
        start: u16,
        length: u32,
    },
    Compare {
        first: u16,
        second: u16,
    },
    Fill {
        size: Size,
        to: u16,
        value: u32,
        left: u32,
    },
    Move {
        size: Size,
        to: u16,
        from: u16,
        stride: i16,
        left: u32,
    },
    Wait(PinWait),
    AwaitVideo {
        colours: u32,
        pixels: u32,
    },
    HandOverVideo {
        colours: u32,
        pixels: u32,
    },
}

impl Step<'_> {
    /// STRSIZE, STRCOMP, the fills, WAITPEQ, the moves and WAITPNE.
    pub(super) fn begin_task(&mut self, code: u8) -> Clocks {
        let (task, clocks) = match code {
            0x16 => (Task::Measure { start: self.pop() as u16, length: 0 }, 144),
            0x17 => {
                let [first, second] = self.pop_many().map(|address| address as u16);
                (Task::Compare { first, second }, 192)
            }
            0x1B | 0x1F => {
                let [state, mask, _port] = self.pop_many();
                // Other bytecodes touch the pins as they start, so this one looks at once too.
                (Task::Wait(PinWait { mask, state, equal: code == 0x1B }), 0)
            }
            _ => {
                let size = Size::from_bits(code.into());
                match self.pop_many() {
                    [_, _, 0] => return 144,
                    [to, value, left] if code < 0x1C => {
                        (Task::Fill { size, to: to as u16, value, left }, 208)
                    }
                    [to, from, left] => {
                        // Moving upwards starts from the top, in case the two overlap.
                        let (skip, step) = if from < to { (left - 1, -1) } else { (0, 1) };
                        let [to, from] =
                            [to, from].map(|at| at.wrapping_add(skip << size as u32) as u16);
                        (Task::Move { size, to, from, stride: step << size as u32, left }, 224)
                    }
                }
            }
        };
        self.cog.task = Some(task);
        clocks
    }

    fn data(&mut self, size: Size, address: u16) -> u32 {
        self.hub.check_read(self.time, address);
        self.hub.read(size, address)
    }

    /// Does a step of the task, and gives the time at which to go on.
    pub(super) fn work(&mut self) -> u64 {
        let Some(task) = self.cog.task.take() else { return self.time };
        let (next, clocks) = match task {
            Task::Load => (Some(Task::Start), self.until_slot(self.time + LOAD_CLOCKS)),
            Task::Start => {
                let pointers = [1, 2, 3, 4, 5].map(|index| self.word(self.cog.par, index));
                let cog = &mut *self.cog;
                [cog.pbase, cog.vbase, cog.dbase, cog.pcurr, cog.dcurr] = pointers;
                if self.hub.times_variables {
                    cog.dcall = FIRST_DCALL;
                }
                (None, 192)
            }
            Task::Abort(value) => {
                let has_pushed = self.unwind(value, true);
                (self.cog.task, 96 - self.extra_turn(!has_pushed))
            }
            Task::Fetch { size, address } => {
                self.push(self.hub.read(size, address));
                (None, FETCH_CLOCKS)
            }
            Task::Store { size, address, value } => {
                self.hub.write(size, address, value);
                self.hub.late_store = Some((self.time, self.hub.cog));
                (None, STORE_CLOCKS)
            }
            Task::Measure { start, length } => {
                let ended = self.data(Size::Byte, start.wrapping_add(length as u16)) == 0;
                if ended {
                    self.push(length);
                }
                ((!ended).then(|| Task::Measure { start, length: length.wrapping_add(1) }), 48)
            }
            Task::Compare { first, second } => {
                let [a, b] = [first, second].map(|address| self.data(Size::Byte, address));
                let ended = a != b || a == 0;
                if ended {
                    self.push(u32::from(a == b).wrapping_neg());
                }
                let (first, second) = (first.wrapping_add(1), second.wrapping_add(1));
                ((!ended).then_some(Task::Compare { first, second }), if a == b { 64 } else { 48 })
            }
            Task::Fill { size, to, value, left } => {
                self.hub.write(size, to, value);
                let (to, left) = (to.wrapping_add(1 << size as u32), left - 1);
                ((left > 0).then_some(Task::Fill { size, to, value, left }), 32)
            }
            Task::Move { size, to, from, stride, left } => {
                let value = self.data(size, from);
                self.hub.write(size, to, value);
                let [to, from] = [to, from].map(|address| address.wrapping_add_signed(stride));
                let left = left - 1;
                ((left > 0).then_some(Task::Move { size, to, from, stride, left }), 32)
            }
            Task::AwaitVideo { colours, pixels } => {
                let handover = self.hub.video_handover(self.time);
                (Some(Task::HandOverVideo { colours, pixels }), handover - self.time)
            }
            Task::HandOverVideo { colours, pixels } => {
                self.hub.hand_over_video(self.time, colours, pixels);
                (None, self.until_slot(self.time + WAITVID_CLOCKS))
            }
            Task::Wait(wait) => match self.hub.await_pins(self.time, wait) {
                Some(again) => (Some(task), again - self.time),
                None => (None, self.until_slot(self.time + 160)),
            },
        };
        self.cog.task = next;
        self.time + clocks
    }
}
