//! The bus cycles of each addressing mode.

use super::opcodes::Mode;
use super::{Bus, Cpu};

/// A read skips the cycle that carries into the address's high byte when there is no carry.
/// A write cannot be taken back, so it always waits.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    Write,
}

/// The address that the bus sees before a carry from `target`'s low byte has reached its high byte.
#[inline(always)]
fn uncarried(base: u16, target: u16) -> u16 {
    base & 0xFF00 | target & 0x00FF
}

impl Cpu {
    #[inline(always)]
    pub(super) fn load(&mut self, bus: &mut impl Bus, mode: Mode, is_used: bool) -> u8 {
        let address = match mode {
            Mode::Imm => return self.fetch(bus),
            Mode::Imp => self.pc,
            _ => self.address(bus, mode, Access::Read),
        };
        let value = self.read(bus, address);
        if is_used { bus.review_operand(address, value) } else { value }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, bus: &mut impl Bus, mode: Mode, value: u8) {
        let address = self.address(bus, mode, Access::Write);
        self.write(bus, address, value);
    }

    /// Read, modify, write. The old value is written back while the new one is worked out.
    #[inline(always)]
    pub(super) fn modify(
        &mut self,
        bus: &mut impl Bus,
        mode: Mode,
        change: impl FnOnce(&mut Self, u8) -> u8,
    ) -> u8 {
        if mode == Mode::Acc {
            self.idle(bus);
            self.a = change(self, self.a);
            return self.a;
        }
        let address = self.address(bus, mode, Access::Write);
        let old = self.read(bus, address);
        self.write(bus, address, old);
        let new = change(self, old);
        self.write(bus, address, new);
        new
    }

    /// SHA, SHX, SHY and TAS: the value collides on an internal bus with the address's high byte
    /// plus one, and when the index crosses a page the result becomes the high byte too.
    #[inline(always)]
    pub(super) fn store_masked(&mut self, bus: &mut impl Bus, mode: Mode, value: u8) {
        let (base, index) = self.base_and_index(bus, mode);
        let target = self.add_index(bus, base, index, Access::Write);
        let value = value & ((base >> 8) as u8).wrapping_add(1);
        let crossed = uncarried(base, target) != target;
        let address = if crossed { u16::from_le_bytes([target as u8, value]) } else { target };
        self.write(bus, address, value);
    }

    #[inline(always)]
    pub(super) fn branch(&mut self, bus: &mut impl Bus, taken: bool) {
        let offset = self.fetch(bus) as i8;
        if !taken {
            return;
        }
        // The cycle that adds the offset does not poll for interrupts.
        let due = self.interrupts.due;
        self.idle(bus);
        self.interrupts.due = due;
        let target = self.pc.wrapping_add_signed(offset.into());
        if uncarried(self.pc, target) != target {
            self.read(bus, uncarried(self.pc, target));
            self.interrupts.due |= due;
        }
        self.pc = target;
    }

    #[inline(always)]
    pub(super) fn fetch_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.fetch(bus), self.fetch(bus)])
    }

    /// A pointer's second byte comes from the same page as its first, even at $xxFF.
    #[inline(always)]
    pub(super) fn read_pointer(&mut self, bus: &mut impl Bus, address: u16) -> u16 {
        let next = uncarried(address, address.wrapping_add(1));
        u16::from_le_bytes([self.read(bus, address), self.read(bus, next)])
    }

    #[inline(always)]
    fn address(&mut self, bus: &mut impl Bus, mode: Mode, access: Access) -> u16 {
        match mode {
            Mode::Zpg => self.fetch(bus).into(),
            Mode::Zpx => self.zero_page_indexed(bus, self.x),
            Mode::Zpy => self.zero_page_indexed(bus, self.y),
            Mode::Abs => self.fetch_word(bus),
            Mode::Izx => {
                let pointer = self.zero_page_indexed(bus, self.x);
                self.read_pointer(bus, pointer)
            }
            _ => {
                let (base, index) = self.base_and_index(bus, mode);
                self.add_index(bus, base, index, access)
            }
        }
    }

    #[inline(always)]
    fn zero_page_indexed(&mut self, bus: &mut impl Bus, index: u8) -> u16 {
        let base = self.fetch(bus);
        self.read(bus, base.into());
        base.wrapping_add(index).into()
    }

    #[inline(always)]
    fn base_and_index(&mut self, bus: &mut impl Bus, mode: Mode) -> (u16, u8) {
        match mode {
            Mode::Abx => (self.fetch_word(bus), self.x),
            Mode::Aby => (self.fetch_word(bus), self.y),
            Mode::Izy => {
                let pointer = self.fetch(bus);
                (self.read_pointer(bus, pointer.into()), self.y)
            }
            _ => unreachable!("the opcode matrix gives {mode:?} to no memory operation"),
        }
    }

    #[inline(always)]
    fn add_index(&mut self, bus: &mut impl Bus, base: u16, index: u8, access: Access) -> u16 {
        let target = base.wrapping_add(index.into());
        let early = uncarried(base, target);
        if early != target || access == Access::Write {
            self.read(bus, early);
        }
        target
    }
}
