//! Arithmetic and its flags. Nothing here touches the bus.

use super::{Cpu, flag};

impl Cpu {
    /// Sets N and Z from a result, and passes it on.
    #[inline(always)]
    pub(super) fn result(&mut self, value: u8) -> u8 {
        self.set_flag(flag::Z, value == 0);
        self.set_flag(flag::N, value & 0x80 != 0);
        value
    }

    #[inline(always)]
    pub(super) fn ora(&mut self, value: u8) {
        self.a = self.result(self.a | value);
    }

    #[inline(always)]
    pub(super) fn and(&mut self, value: u8) {
        self.a = self.result(self.a & value);
    }

    #[inline(always)]
    pub(super) fn eor(&mut self, value: u8) {
        self.a = self.result(self.a ^ value);
    }

    #[inline(always)]
    pub(super) fn bit(&mut self, value: u8) {
        self.set_flag(flag::Z, self.a & value == 0);
        self.set_flag(flag::N, value & flag::N != 0);
        self.set_flag(flag::V, value & flag::V != 0);
    }

    /// Returns the difference, which SBX keeps.
    #[inline(always)]
    pub(super) fn compare(&mut self, register: u8, value: u8) -> u8 {
        self.set_flag(flag::C, register >= value);
        self.result(register.wrapping_sub(value))
    }

    #[inline(always)]
    pub(super) fn asl(&mut self, value: u8) -> u8 {
        self.set_flag(flag::C, value & 0x80 != 0);
        self.result(value << 1)
    }

    #[inline(always)]
    pub(super) fn lsr(&mut self, value: u8) -> u8 {
        self.set_flag(flag::C, value & 0x01 != 0);
        self.result(value >> 1)
    }

    #[inline(always)]
    pub(super) fn rol(&mut self, value: u8) -> u8 {
        let rotated = value << 1 | self.carry();
        self.set_flag(flag::C, value & 0x80 != 0);
        self.result(rotated)
    }

    #[inline(always)]
    pub(super) fn ror(&mut self, value: u8) -> u8 {
        let rotated = value >> 1 | self.carry() << 7;
        self.set_flag(flag::C, value & 0x01 != 0);
        self.result(rotated)
    }

    #[inline(always)]
    pub(super) fn increment(&mut self, value: u8) -> u8 {
        self.result(value.wrapping_add(1))
    }

    #[inline(always)]
    pub(super) fn decrement(&mut self, value: u8) -> u8 {
        self.result(value.wrapping_sub(1))
    }

    /// In decimal mode Z follows the binary sum, and N and V the sum with only its low digit adjusted.
    #[inline(always)]
    pub(super) fn adc(&mut self, value: u8) {
        let (a, carry) = (self.a, self.carry());
        self.add_binary(value);
        if !self.flag(flag::D) {
            return;
        }
        let mut low = (a & 0x0F) + (value & 0x0F) + carry;
        if low > 9 {
            low = 0x10 | (low + 6) & 0x0F;
        }
        let sum = u16::from(a & 0xF0) + u16::from(value & 0xF0) + u16::from(low);
        self.set_flag(flag::N, sum & 0x80 != 0);
        self.set_flag(flag::V, overflows(a, value, sum as u8));
        self.set_flag(flag::C, sum > 0x9F);
        self.a = if sum > 0x9F { sum + 0x60 } else { sum } as u8;
    }

    /// In decimal mode every flag follows the binary difference.
    #[inline(always)]
    pub(super) fn sbc(&mut self, value: u8) {
        let half_borrow = (self.a & 0x0F) + self.carry() <= value & 0x0F;
        self.add_binary(!value);
        if !self.flag(flag::D) {
            return;
        }
        if half_borrow {
            self.a = self.a & 0xF0 | self.a.wrapping_sub(6) & 0x0F;
        }
        if !self.flag(flag::C) {
            self.a = self.a.wrapping_sub(0x60);
        }
    }

    /// AND, then ROR, with the adder's carry, overflow and decimal adjustment leaking in.
    pub(super) fn arr(&mut self, value: u8) {
        let masked = self.a & value;
        self.a = self.ror(masked);
        self.set_flag(flag::V, (self.a ^ masked) & 0x40 != 0);
        if !self.flag(flag::D) {
            self.set_flag(flag::C, masked & 0x80 != 0);
            return;
        }
        let needs_adjusting = |digit: u8| digit + (digit & 1) > 5;
        if needs_adjusting(masked & 0x0F) {
            self.a = self.a & 0xF0 | self.a.wrapping_add(6) & 0x0F;
        }
        self.set_flag(flag::C, needs_adjusting(masked >> 4));
        if self.flag(flag::C) {
            self.a = self.a.wrapping_add(0x60);
        }
    }

    #[inline(always)]
    fn add_binary(&mut self, value: u8) {
        let sum = u16::from(self.a) + u16::from(value) + u16::from(self.carry());
        self.set_flag(flag::C, sum > 0xFF);
        self.set_flag(flag::V, overflows(self.a, value, sum as u8));
        self.a = self.result(sum as u8);
    }

    #[inline(always)]
    fn carry(&self) -> u8 {
        self.p & flag::C
    }
}

/// Whether a sum's sign differs from that of both its terms.
#[inline(always)]
fn overflows(left: u8, right: u8, sum: u8) -> bool {
    (left ^ sum) & (right ^ sum) & 0x80 != 0
}
