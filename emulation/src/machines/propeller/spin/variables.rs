//! Reading, writing and modifying hub memory and the cog's registers.

use super::flow::is_within;
use super::task::{FETCH_CLOCKS, STORE_CLOCKS, Task};
use super::{Clocks, Step, maths, operands};
use crate::cpu::cog::register::{CNT, INA, OUTA, PAR, PHSA, PHSB};
use crate::cpu::cog::{Bus, Size};
use crate::machines::propeller::substitutes::ROM;

/// What a bytecode does with its variable. The fourth choice is to push its address.
const READ: u8 = 0;
const WRITE: u8 = 1;
const MODIFY: u8 = 2;

/// The interpreter's own registers, which Spin can name: the cog's number, then six pointers.
const COG_ID: usize = 0x1E9;
const POINTERS: usize = 0x1EA;
/// Clocks into its bytecode at which CNT is read.
const CNT_DELAY: Clocks = 152;

/// Some adjacent bits of a register, which are reversed if the lowest is named first.
#[derive(Clone, Copy)]
struct Field {
    lowest: u32,
    /// The bits of a long that the field leaves out: 32 less its width.
    spare: u32,
    reversed: bool,
}

impl Field {
    const WHOLE: Self = Self { lowest: 0, spare: 0, reversed: false };

    fn new([first, last]: [u32; 2]) -> Self {
        let (first, last) = (first & 31, last & 31);
        Self { lowest: first.min(last), spare: 31 - first.abs_diff(last), reversed: first < last }
    }

    fn mask(self) -> u32 {
        u32::MAX >> self.spare << self.lowest
    }

    fn order(self, bits: u32) -> u32 {
        if self.reversed { bits.reverse_bits() >> self.spare } else { bits }
    }

    fn extract(self, register: u32) -> u32 {
        self.order((register & self.mask()) >> self.lowest)
    }

    fn insert(self, register: u32, value: u32) -> u32 {
        register & !self.mask() | self.order(value) << self.lowest & self.mask()
    }
}

impl Step<'_> {
    /// One of the first eight longs of the object's variables or of the method's frame.
    #[inline(always)]
    pub(super) fn near_variable(&mut self, code: u8) -> Clocks {
        let base = if code & 0x20 == 0 { self.cog.vbase } else { self.cog.dbase };
        self.access(code, Size::Long, u32::from(base) + u32::from(code & 0x1C), 160)
    }

    /// Bits 6 and 5 give the size, bit 4 calls for an index, and bits 3 and 2 give the base.
    #[inline(always)]
    pub(super) fn far_variable(&mut self, code: u8) -> Clocks {
        let size = Size::from_bits(u32::from(code >> 5));
        let (index, indexing) = if code & 0x10 == 0 { (0, 0) } else { (self.pop(), 16) };
        let (start, clocks) = match code >> 2 & 3 {
            0 => (self.pop(), 224),
            base => {
                let base = [self.cog.pbase, self.cog.vbase, self.cog.dbase][usize::from(base - 1)];
                let (offset, is_long) = operands::offset(|| self.fetch());
                (u32::from(base) + u32::from(offset), if is_long { 288 } else { 272 })
            }
        };
        let address = start.wrapping_add(index << size as u32);
        // AND works out both its sides, so loops look at negative indices and make no use of the value.
        if self.hub.times_variables && index as i32 >= 0 && matches!(code & 3, READ | MODIFY) {
            self.hub.check_read(self.time, address as u16);
        }
        self.access(code, size, address, clocks + indexing)
    }

    #[inline(always)]
    fn access(&mut self, code: u8, size: Size, address: u32, clocks: Clocks) -> Clocks {
        // A cog's own frame lies between these, and other cogs seldom race it for that.
        if self.hub.times_variables && !(self.cog.dbase..self.cog.dcurr).contains(&(address as u16))
        {
            return self.apart(|step| step.access_on_time(code, size, address, clocks));
        }
        match code & 3 {
            READ => self.push(self.hub.read(size, address as u16)),
            WRITE => {
                let value = self.pop();
                self.hub.write(size, address as u16, value);
            }
            MODIFY => {
                return self.apart(|step| step.modify_memory(size, address as u16, clocks, false));
            }
            _ => self.push(address),
        }
        clocks
    }

    /// Leaves the access to a task, so that it falls in the same clock as the ROM's.
    fn access_on_time(&mut self, code: u8, size: Size, pointer: u32, clocks: Clocks) -> Clocks {
        let address = pointer as u16;
        let (task, rest) = match code & 3 {
            READ => (Task::Fetch { size, address }, FETCH_CLOCKS),
            WRITE => (Task::Store { size, address, value: self.pop() }, STORE_CLOCKS),
            MODIFY => return self.modify_memory(size, address, clocks, true),
            _ => {
                self.push(pointer);
                return clocks;
            }
        };
        self.cog.task = Some(task);
        clocks - rest
    }

    /// One that is part of an expression always stores as late as the ROM's does. Drivers write
    /// `queue[head++] := byte`, and count on the byte following the head closely.
    fn modify_memory(&mut self, size: Size, address: u16, before: Clocks, on_time: bool) -> Clocks {
        let has_result = self.hub.read(Size::Byte, self.cog.pcurr) & 0x80 != 0;
        let (value, clocks) = self.modify(self.hub.read(size, address), 0);
        if has_result || on_time {
            self.cog.task = Some(Task::Store { size, address, value });
            return before + clocks - STORE_CLOCKS;
        }
        self.hub.write(size, address, value);
        before + clocks
    }

    /// Carries out the assignment operator in the next byte, whose top bit asks for a result.
    /// Gives the variable's new value. A register's field is `spare` bits short of a long.
    #[inline(always)]
    fn modify(&mut self, old: u32, spare: u32) -> (u32, Clocks) {
        let code = self.fetch();
        if code & 0x7F > 0x01 {
            self.leave_on_stack(old);
        }
        let both = |(value, clocks)| (value, value, clocks);
        let (new, result, clocks) = match code & 0x7F {
            0x00..=0x01 => both((self.pop(), 64)),
            0x02..=0x07 => both(self.repeat_from(old, code & 4 != 0)),
            0x08..=0x0F => both((maths::random(old, code & 4 == 0), 704)),
            0x10..=0x13 => both((old as i8 as u32, 192)),
            0x14..=0x17 => both((old as i16 as u32, 192)),
            0x18..=0x1B => (0, old, 176),
            0x1C..=0x1F => (u32::MAX, old, 176),
            0x20..=0x3F => {
                let mask = u32::MAX >> [spare, 24, 16, 0][usize::from(code >> 1 & 3)];
                let new = old.wrapping_add_signed(if code & 0x10 == 0 { 1 } else { -1 }) & mask;
                (new, if code & 8 == 0 { new } else { old }, 176)
            }
            _ => {
                let operand = if maths::is_unary(code) { old } else { self.pop() };
                let (x, y) = if code & 0x20 == 0 { (old, operand) } else { (operand, old) };
                let (value, clocks) = self.apply(code, x, y);
                both((value, clocks + 80))
            }
        };
        if code & 0x80 != 0 {
            self.push(result);
        } else if code > 0x07 {
            self.leave_on_stack(result);
        }
        (new, clocks)
    }

    /// The ROM's interpreter passes this through the stack. It stays there, for a local that is read
    /// before it is set, or in whatever follows a stack that is too small.
    #[inline(always)]
    fn leave_on_stack(&mut self, value: u32) {
        if self.hub.times_variables {
            self.hub.write(Size::Long, self.cog.dcurr, value);
        }
    }

    /// The end of a pass of REPEAT FROM, whose bounds decide its direction afresh each time.
    #[inline(always)]
    fn repeat_from(&mut self, old: u32, has_step: bool) -> (u32, Clocks) {
        let [from, to] = self.pop_many();
        let step = if has_step { self.pop() } else { 1 };
        let new =
            old.wrapping_add(if from as i32 > to as i32 { step.wrapping_neg() } else { step });
        (new, 320 + self.jump_if(is_within(new, [from, to])))
    }

    /// SPR, and then a named register: one bit, a range, or the whole.
    pub(super) fn register(&mut self, code: u8) -> Clocks {
        let (action, address) = match code {
            0x24..=0x26 => (code & 3, PAR | self.pop() as usize & 15),
            _ => {
                let operand = self.fetch();
                (operand >> 5 & 3, 0x1E0 | usize::from(operand & 31))
            }
        };
        let (field, [reading, writing, modifying]) = match code {
            0x3D => (Field::new([self.pop(); 2]), [288, 304, 320]),
            0x3E => (Field::new(self.pop_many()), [304, 336, 352]),
            0x3F => (Field::WHOLE, [208, 240, 256]),
            _ => (Field::WHOLE, [224, 256, 256]),
        };
        if address < COG_ID && self.hub.substitutes.are_checked() {
            self.hub.refuse(self.time, ROM);
        }
        let old = match (action, address) {
            // Writing its shadow is no reading of the pins.
            (WRITE, INA) => 0,
            _ => self.read_register(address, field.mask(), CNT_DELAY + reading - 208),
        };
        let (value, clocks) = match action {
            WRITE => (self.pop(), writing),
            MODIFY => {
                // Assignment and the operators of expressions reach a register a turn of the hub later.
                let is_late =
                    !(0x02..0x40).contains(&(self.hub.read(Size::Byte, self.cog.pcurr) & 0x7F));
                let modifying = match (code, is_late) {
                    _ if !self.hub.times_variables => modifying,
                    (0x24..=0x26, true) => modifying + 16,
                    (0x3D..=0x3F, false) => modifying - 16,
                    _ => modifying,
                };
                let (value, clocks) = self.modify(field.extract(old), field.spare);
                (value, modifying + clocks)
            }
            _ => {
                self.push(field.extract(old));
                return reading;
            }
        };
        self.write_register(address, field.insert(old, value));
        clocks
    }

    fn pointer(&mut self, address: usize) -> Option<&mut u16> {
        let cog = &mut *self.cog;
        Some(match address.checked_sub(POINTERS)? {
            0 => &mut cog.dcall,
            1 => &mut cog.pbase,
            2 => &mut cog.vbase,
            3 => &mut cog.dbase,
            4 => &mut cog.pcurr,
            5 => &mut cog.dcurr,
            _ => return None,
        })
    }

    fn read_register(&mut self, address: usize, mask: u32, delay: Clocks) -> u32 {
        match address {
            COG_ID => self.hub.cog as u32,
            ..PAR => self.pointer(address).map_or(0, |pointer| (*pointer).into()),
            PAR => self.cog.par.into(),
            CNT => self.hub.count(self.time + delay),
            INA => self.hub.pins(self.time, mask),
            PHSA | PHSB => self.hub.phase(self.time, 0, address - PHSA),
            _ => self.cog.shadows[address - PAR],
        }
    }

    fn write_register(&mut self, address: usize, value: u32) {
        if let Some(pointer) = self.pointer(address) {
            *pointer = value as u16;
        } else if address >= PAR {
            self.cog.shadows[address - PAR] = value;
        }
        if address >= OUTA {
            self.hub.drive(self.time, address, value);
        }
    }
}
