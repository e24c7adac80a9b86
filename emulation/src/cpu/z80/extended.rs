//! The ED page.

use super::alu::{flag_if, sign_zero, sign_zero_parity, subtract};
use super::flag::{C, P};
use super::registers::MEMORY;
use super::{Bus, Cpu, Previous, for_each_opcode};

impl Cpu {
    #[inline(always)]
    pub(super) fn execute_extended(&mut self, bus: &mut impl Bus) {
        for_each_opcode!(OPCODE = self.fetch(bus) => self.extended(bus, OPCODE));
    }

    #[inline(always)]
    fn extended(&mut self, bus: &mut impl Bus, opcode: u8) {
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        let (pair, odd) = (y >> 1, y & 1 != 0);
        match (opcode >> 6, z, y) {
            (1, 0, _) => {
                self.wz = self.bc().wrapping_add(1);
                let value = bus.input(self.bc());
                self.set_flags(self.f & C | sign_zero_parity(value));
                self.set_register(y, None, value);
            }
            (1, 1, _) => {
                self.wz = self.bc().wrapping_add(1);
                bus.output(self.bc(), if y == MEMORY { 0 } else { self.register(y, None) });
            }
            (1, 2, _) => {
                self.idle(bus, 7);
                self.carry_into_hl(self.pair(pair, None), !odd);
            }
            (1, 3, _) if odd => {
                let word = self.load_word(bus);
                self.set_pair(pair, None, word);
            }
            (1, 3, _) => self.store_word(bus, self.pair(pair, None)),
            (1, 4, _) => {
                let (negative, flags) = subtract(0, self.a, 0);
                self.a = negative;
                self.set_flags(flags);
            }
            (1, 5, _) => {
                if self.iff2 && !self.iff1 {
                    self.previous = Previous::Retn;
                }
                self.iff1 = self.iff2;
                self.ret(bus);
            }
            (1, 6, _) => self.im = (y & 3).saturating_sub(1),
            (1, 7, 0..=3) => {
                self.idle(bus, 1);
                match y {
                    0 => self.i = self.a,
                    1 => self.set_r(self.a),
                    2 => self.load_air(self.i),
                    _ => self.load_air(self.r()),
                }
            }
            (1, 7, 4 | 5) => self.rotate_digits(bus, odd),
            (2, 0..=3, 4..) => self.block(bus, z, if odd { -1 } else { 1 }, y >= 6),
            _ => {}
        }
    }

    #[inline(always)]
    fn load_air(&mut self, value: u8) {
        (self.a, self.previous) = (value, Previous::LoadAir);
        self.set_flags(self.f & C | sign_zero(value) | flag_if(P, self.iff2));
    }

    /// RLD or RRD.
    #[inline(always)]
    fn rotate_digits(&mut self, bus: &mut impl Bus, left: bool) {
        let (address, a) = (self.hl(), self.a);
        let value = bus.read(address);
        bus.idle(address, 4);
        let (digit, rest) = match left {
            true => (value >> 4, value << 4 | a & 0x0F),
            false => (value & 0x0F, a << 4 | value >> 4),
        };
        bus.write(address, rest);
        (self.a, self.wz) = (a & 0xF0 | digit, address.wrapping_add(1));
        self.set_flags(self.f & C | sign_zero_parity(self.a));
    }
}
