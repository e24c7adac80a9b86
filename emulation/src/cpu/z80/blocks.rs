//! The block instructions. Each pass is an instruction, and a repeating one steps PC back.

use super::alu::{flag_if, sign_zero, sign_zero_parity, subtract};
use super::flag::{C, H, N, P, S, X, XY, Y, Z};
use super::{Bus, Cpu};

/// Copies and searches show bits 1 and 3 of a value that they work with.
#[inline(always)]
fn leak(value: u8) -> u8 {
    value << 4 & Y | value & X
}

impl Cpu {
    /// LDI, CPI, INI or OUTI, and their forms that go down or repeat.
    #[inline(always)]
    pub(super) fn block(&mut self, bus: &mut impl Bus, operation: u8, step: i16, repeats: bool) {
        let address = self.hl();
        self.set_hl(address.wrapping_add_signed(step));
        let (unfinished, last_address) = match operation {
            0 => self.copy(bus, address, step),
            1 => self.search(bus, address, step),
            2 => self.block_in(bus, address, step),
            _ => self.block_out(bus, address, step),
        };
        if repeats && unfinished {
            bus.idle(last_address, 5);
            self.pc = self.pc.wrapping_sub(2);
            self.wz = self.pc.wrapping_add(1);
            let flags = if operation < 2 { self.f } else { self.repeating_transfer_flags() };
            self.set_flags(flags & !XY | (self.pc >> 8) as u8 & XY);
        }
    }

    /// Gives P if there is more to do.
    #[inline(always)]
    fn count_bc(&mut self) -> u8 {
        let left = self.bc().wrapping_sub(1);
        self.set_bc(left);
        flag_if(P, left != 0)
    }

    #[inline(always)]
    fn copy(&mut self, bus: &mut impl Bus, from: u16, step: i16) -> (bool, u16) {
        let (value, to) = (bus.read(from), self.de());
        bus.write(to, value);
        bus.idle(to, 2);
        self.set_de(to.wrapping_add_signed(step));
        let more = self.count_bc();
        self.set_flags(self.f & (S | Z | C) | more | leak(value.wrapping_add(self.a)));
        (more != 0, to)
    }

    #[inline(always)]
    fn search(&mut self, bus: &mut impl Bus, address: u16, step: i16) -> (bool, u16) {
        let (difference, flags) = subtract(self.a, bus.read(address), 0);
        bus.idle(address, 5);
        self.wz = self.wz.wrapping_add_signed(step);
        let (more, leak) = (self.count_bc(), leak(difference.wrapping_sub(flags >> 4 & 1)));
        self.set_flags(self.f & C | flags & (S | Z | H | N) | more | leak);
        (more != 0 && difference != 0, address)
    }

    #[inline(always)]
    fn block_in(&mut self, bus: &mut impl Bus, address: u16, step: i16) -> (bool, u16) {
        self.idle(bus, 1);
        let value = bus.input(self.bc());
        bus.write(address, value);
        self.wz = self.bc().wrapping_add_signed(step);
        self.b = self.b.wrapping_sub(1);
        self.set_transfer_flags(value, self.wz as u8);
        (self.b != 0, address)
    }

    #[inline(always)]
    fn block_out(&mut self, bus: &mut impl Bus, address: u16, step: i16) -> (bool, u16) {
        self.idle(bus, 1);
        let value = bus.read(address);
        self.b = self.b.wrapping_sub(1);
        bus.output(self.bc(), value);
        self.wz = self.bc().wrapping_add_signed(step);
        self.set_transfer_flags(value, self.l);
        (self.b != 0, self.bc())
    }

    #[inline(always)]
    fn set_transfer_flags(&mut self, value: u8, addend: u8) {
        let (sum, carry) = value.overflowing_add(addend);
        let parity = sign_zero_parity(sum & 7 ^ self.b) & P;
        self.set_flags(sign_zero(self.b) | value >> 6 & N | flag_if(H | C, carry) | parity);
    }

    /// While PC steps back, B passes through the adder again, which changes H and P.
    #[inline(always)]
    fn repeating_transfer_flags(&self) -> u8 {
        let b = match (self.f & C != 0, self.f & N != 0) {
            (false, _) => self.b,
            (true, false) => self.b.wrapping_add(1),
            (true, true) => self.b.wrapping_sub(1),
        };
        (self.f & !H | (b ^ self.b) & H) ^ !sign_zero_parity(b & 7) & P
    }
}
