//! The main page of opcodes, plain and after an index prefix.

use super::registers::{HL, MEMORY};
use super::{Bus, Cpu, Index, Previous, State, read_word};

impl Cpu {
    /// Runs an instruction whose opcode has been fetched.
    #[inline(always)]
    pub(super) fn execute(&mut self, bus: &mut impl Bus, opcode: u8, index: Option<Index>) {
        let q = self.q;
        (self.q, self.previous) = (0, Previous::Other);
        // An opcode's bits are xxyyyzzz, and the top two of y often name a pair.
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        match opcode >> 6 {
            0 => self.first_quarter(bus, y, z, index, q),
            1 => self.load(bus, y, z, index),
            2 => {
                let value = self.source(bus, z, index);
                self.accumulate(y, value);
            }
            _ => self.last_quarter(bus, y, z, index, q),
        }
    }

    #[inline(always)]
    fn first_quarter(&mut self, bus: &mut impl Bus, y: u8, z: u8, index: Option<Index>, q: u8) {
        let (pair, odd) = (y >> 1, y & 1 != 0);
        match (z, y) {
            (0, 0) => {}
            (0, 1) => {
                let af = self.af();
                self.set_af(self.alternates[0]);
                self.alternates[0] = af;
            }
            (0, 2) => {
                self.idle(bus, 1);
                self.b = self.b.wrapping_sub(1);
                self.jump_relative(bus, self.b != 0);
            }
            (0, 3) => self.jump_relative(bus, true),
            (0, _) => self.jump_relative(bus, self.condition(y & 3)),
            (1, _) if odd => {
                self.idle(bus, 7);
                let sum = self.add_words(self.pair(HL, index), self.pair(pair, index));
                self.set_pair(HL, index, sum);
            }
            (1, _) => {
                let word = self.operand_word(bus);
                self.set_pair(pair, index, word);
            }
            (2, 4) => self.store_word(bus, self.pair(HL, index)),
            (2, 5) => {
                let word = self.load_word(bus);
                self.set_pair(HL, index, word);
            }
            (2, _) => {
                let address =
                    if pair < HL { self.pair(pair, None) } else { self.operand_word(bus) };
                if odd {
                    self.wz = address.wrapping_add(1);
                    self.a = bus.read(address);
                } else {
                    self.latch_after_storing_a(address);
                    bus.write(address, self.a);
                }
            }
            (3, _) => {
                self.idle(bus, 2);
                let word = self.pair(pair, index).wrapping_add_signed(if odd { -1 } else { 1 });
                self.set_pair(pair, index, word);
            }
            (4 | 5, MEMORY) => {
                let address = self.address(bus, index);
                let value = self.count(bus.read(address), z == 5);
                bus.idle(address, 1);
                bus.write(address, value);
            }
            (4 | 5, _) => {
                let value = self.count(self.register(y, index), z == 5);
                self.set_register(y, index, value);
            }
            (6, MEMORY) => self.store_operand(bus, index),
            (6, _) => {
                let value = self.operand(bus);
                self.set_register(y, index, value);
            }
            (_, 0..=3) => self.rotate_a(y),
            (_, 4) => self.decimal_adjust(),
            (_, 5) => self.complement(),
            (_, 6) => self.set_carry(q, true),
            _ => self.set_carry(q, self.f & super::flag::C == 0),
        }
    }

    /// Beside (IX+d), H and L are themselves.
    #[inline(always)]
    fn load(&mut self, bus: &mut impl Bus, to: u8, from: u8, index: Option<Index>) {
        match (to, from) {
            (MEMORY, MEMORY) => self.state = State::Halted,
            (MEMORY, _) => {
                let address = self.address(bus, index);
                bus.write(address, self.register(from, None));
            }
            (_, MEMORY) => {
                let value = self.source(bus, MEMORY, index);
                self.set_register(to, None, value);
            }
            _ => self.set_register(to, index, self.register(from, index)),
        }
    }

    #[inline(always)]
    fn last_quarter(&mut self, bus: &mut impl Bus, y: u8, z: u8, index: Option<Index>, q: u8) {
        match (z, y) {
            (0, _) => {
                self.idle(bus, 1);
                if self.condition(y) {
                    self.ret(bus);
                }
            }
            (1, 1) => self.ret(bus),
            (1, 3) => self.exchange_pairs(),
            (1, 5) => self.pc = self.pair(HL, index),
            (1, 7) => {
                self.idle(bus, 2);
                self.sp = self.pair(HL, index);
            }
            (1, _) => {
                let word = self.pop(bus);
                if y == 6 { self.set_af(word) } else { self.set_pair(y >> 1, index, word) }
            }
            (2, _) | (3, 0) => {
                self.wz = self.operand_word(bus);
                if z == 3 || self.condition(y) {
                    self.pc = self.wz;
                }
            }
            (3, 1) => match index {
                None => self.execute_bits(bus),
                Some(index) => self.execute_indexed_bits(bus, index),
            },
            (3, 2) => {
                let port = u16::from_be_bytes([self.a, self.operand(bus)]);
                self.latch_after_storing_a(port);
                bus.output(port, self.a);
            }
            (3, 3) => {
                let port = u16::from_be_bytes([self.a, self.operand(bus)]);
                self.wz = port.wrapping_add(1);
                self.a = bus.input(port);
            }
            (3, 4) => self.exchange_with_stack(bus, index),
            (3, 5) => (self.d, self.e, self.h, self.l) = (self.h, self.l, self.d, self.e),
            (3, 6) => (self.iff1, self.iff2) = (false, false),
            (3, _) => (self.iff1, self.iff2, self.previous) = (true, true, Previous::Ei),
            (4, _) => self.call(bus, self.condition(y)),
            (5, 1) => self.call(bus, true),
            (5, 3) => self.prefix(Index::Ix, q),
            (5, 5) => self.execute_extended(bus),
            (5, 7) => self.prefix(Index::Iy, q),
            (5, _) => {
                self.idle(bus, 1);
                self.push(bus, if y == 6 { self.af() } else { self.pair(y >> 1, index) });
            }
            (6, _) => {
                let value = self.operand(bus);
                self.accumulate(y, value);
            }
            _ => self.restart(bus, u16::from(y << 3)),
        }
    }

    #[inline(always)]
    fn prefix(&mut self, index: Index, q: u8) {
        // Q outlives a prefix, according to SingleStepTests.
        (self.state, self.q) = (State::Prefixed(index), q);
    }

    #[inline(always)]
    fn latch_after_storing_a(&mut self, address: u16) {
        self.wz = u16::from(self.a) << 8 | address.wrapping_add(1) & 0xFF;
    }

    /// LD (HL),n. With an index, the addition overlaps the read of n.
    #[inline(always)]
    fn store_operand(&mut self, bus: &mut impl Bus, index: Option<Index>) {
        let address = match index {
            None => self.hl(),
            Some(index) => self.displace(bus, index),
        };
        let value = self.operand(bus);
        if index.is_some() {
            self.idle_on_operand(bus, 2);
        }
        bus.write(address, value);
    }

    #[inline(always)]
    fn exchange_with_stack(&mut self, bus: &mut impl Bus, index: Option<Index>) {
        let (word, above) = (self.pair(HL, index), self.sp.wrapping_add(1));
        self.wz = read_word(bus, self.sp);
        bus.idle(above, 1);
        bus.write(above, (word >> 8) as u8);
        bus.write(self.sp, word as u8);
        bus.idle(self.sp, 2);
        self.set_pair(HL, index, self.wz);
    }

    #[inline(always)]
    fn jump_relative(&mut self, bus: &mut impl Bus, taken: bool) {
        let displacement = self.operand(bus) as i8;
        if taken {
            self.idle_on_operand(bus, 5);
            self.jump(self.pc.wrapping_add_signed(displacement.into()));
        }
    }

    #[inline(always)]
    fn call(&mut self, bus: &mut impl Bus, taken: bool) {
        self.wz = self.operand_word(bus);
        if taken {
            self.idle_on_operand(bus, 1);
            self.push(bus, self.pc);
            self.pc = self.wz;
        }
    }

    #[inline(always)]
    pub(super) fn ret(&mut self, bus: &mut impl Bus) {
        let target = self.pop(bus);
        self.jump(target);
    }
}
