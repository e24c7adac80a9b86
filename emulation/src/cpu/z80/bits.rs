//! The CB page: shifts, BIT, RES and SET.

use super::alu::{flag_if, shift, sign_zero_parity};
use super::flag::{C, H, P, S, XY, Z};
use super::registers::MEMORY;
use super::{Bus, Cpu, Index, for_each_opcode};

impl Cpu {
    #[inline(always)]
    pub(super) fn execute_bits(&mut self, bus: &mut impl Bus) {
        for_each_opcode!(OPCODE = self.fetch(bus) => self.operate_on_register(bus, OPCODE));
    }

    /// The displacement comes before the opcode, and the result also goes to the opcode's register.
    #[inline(always)]
    pub(super) fn execute_indexed_bits(&mut self, bus: &mut impl Bus, index: Index) {
        let address = self.displace(bus, index);
        let opcode = self.operand(bus);
        self.idle_on_operand(bus, 2);
        if let Some(result) = self.operate_on_memory(bus, opcode, address) {
            self.set_register(opcode & 7, None, result);
        }
    }

    #[inline(always)]
    fn operate_on_register(&mut self, bus: &mut impl Bus, opcode: u8) {
        let number = opcode & 7;
        if number == MEMORY {
            self.operate_on_memory(bus, opcode, self.hl());
            return;
        }
        let value = self.register(number, None);
        if let Some(result) = self.operate(opcode, value, value) {
            self.set_register(number, None, result);
        }
    }

    #[inline(always)]
    fn operate_on_memory(&mut self, bus: &mut impl Bus, opcode: u8, address: u16) -> Option<u8> {
        let value = bus.read(address);
        bus.idle(address, 1);
        let result = self.operate(opcode, value, (self.wz >> 8) as u8)?;
        bus.write(address, result);
        Some(result)
    }

    /// BIT has no result, and takes its undocumented flags from `leak`.
    #[inline(always)]
    fn operate(&mut self, opcode: u8, value: u8, leak: u8) -> Option<u8> {
        let y = opcode >> 3 & 7;
        match opcode >> 6 {
            0 => {
                let (result, carry) = shift(y, value, self.f & C);
                self.set_flags(sign_zero_parity(result) | carry);
                Some(result)
            }
            1 => {
                let bit = value & 1 << y;
                self.set_flags(self.f & C | H | leak & XY | bit & S | flag_if(Z | P, bit == 0));
                None
            }
            2 => Some(value & !(1 << y)),
            _ => Some(value | 1 << y),
        }
    }
}
