//! Where the unprefixed instructions, and their forms for IX and IY, take unknown bytes.

use super::{A, ALL, ALTERNATES, B, CARRY, D, F, H, MINOR, PARITY, SIGN, ZERO};
use super::{Flow, Mark, Outcome, fields, mixed, require};

pub(super) const HALT: u8 = 0x76;

/// The length of an instruction that has not led to the next.
pub(super) fn jump_length(opcode: u8) -> u16 {
    match (opcode, fields(opcode)) {
        (0xC3 | 0xCD, _) | (_, (3, _, 2 | 4)) => 3,
        (0xED, _) | (_, (0, _, 0)) => 2,
        _ => 1,
    }
}

impl Flow<'_> {
    pub(super) fn instruction(&mut self) -> Outcome {
        match fields(self.code[0]) {
            _ if self.code[0] == HALT => Ok(()),
            (0, y, z) => self.first_quarter(y, z),
            // Beside `(ix+d)`, H and L are themselves.
            (1, F, from) => self.set(F, self.unknown.registers[from]),
            (1, to, F) => self.get(F).map(|mark| *self.register(to) = mark),
            (1, to, from) => self.get(from).and_then(|mark| self.set(to, mark)),
            (2, operation, from) => {
                let operand = self.get(from)?;
                self.arithmetic(operation, operand, from == A);
                Ok(())
            }
            (_, y, z) => self.last_quarter(y, z),
        }
    }

    fn arithmetic(&mut self, operation: usize, operand: Mark, is_with_itself: bool) {
        const ADC: usize = 1;
        const SUB: usize = 2;
        const SBC: usize = 3;
        const XOR: usize = 5;
        const CP: usize = 7;
        let carry = self.flags(CARRY).filter(|_| matches!(operation, ADC | SBC));
        let cancels = is_with_itself && matches!(operation, SUB | SBC | XOR);
        let mark = mixed([mixed([*self.register(A), operand]).filter(|_| !cancels), carry]);
        self.set_flags(ALL, mark);
        if operation != CP {
            *self.register(A) = mark;
        }
    }

    fn test(&self, condition: usize) -> Outcome {
        require(self.flags([ZERO, CARRY, PARITY, SIGN][condition / 2]))
    }

    fn exchange(&mut self, first: usize, second: usize, count: usize) {
        (0..count).for_each(|at| self.unknown.registers.swap(first + at, second + at));
    }

    fn first_quarter(&mut self, y: usize, z: usize) -> Outcome {
        let (pair, a) = (self.pair_at(y / 2), *self.register(A));
        match (z, y) {
            (0, 1) => self.exchange(F, F + ALTERNATES, 2),
            (0, 2) => require(*self.register(B))?,
            (0, 4..) => self.test(y - 4)?,
            (0, _) => {}
            (1, 0 | 2 | 4 | 6) => self.set_pair(pair, [None; 2])?,
            (1, _) => {
                let sum = mixed([self.pair(self.index), mixed(self.halves(pair))]);
                self.set_flags(MINOR | CARRY, sum);
                self.set_pair(Some(self.index), [sum; 2])?;
            }
            (2, _) => self.through_address(y)?,
            (3, _) => self.set_pair(pair, [mixed(self.halves(pair)), self.halves(pair)[1]])?,
            (4 | 5, _) => {
                let mark = mixed([self.get(y)?]);
                self.set_flags(!CARRY, mark);
                self.set(y, mark)?;
            }
            (6, _) => self.set(y, None)?,
            // The rotations of A, and then DAA, CPL, SCF and CCF.
            (_, ..4) => {
                *self.register(A) = mixed([a, self.flags(CARRY).filter(|_| y >= 2)]);
                self.set_flags(MINOR | CARRY, self.unknown.registers[A]);
            }
            (_, 4) => self.arithmetic(0, self.flags(MINOR | CARRY), false),
            _ => {
                self.set_flags(MINOR, mixed([a, self.flags(MINOR | CARRY)]));
                self.set_flags(if y == 6 { CARRY } else { 0 }, None);
            }
        }
        Ok(())
    }

    /// The loads and stores of A and HL, at BC, at DE, or at the address that follows.
    fn through_address(&mut self, y: usize) -> Outcome {
        let address = match y / 2 {
            0 => require(self.pair(B)).map(|()| self.step.after.bc())?,
            1 => require(self.pair(D)).map(|()| self.step.after.de())?,
            _ => u16::from_le_bytes([self.code[1], self.code[2]]),
        };
        match y {
            4 => self.store_word(address, self.halves(Some(self.index))),
            5 => {
                let halves = self.load_word(address);
                self.set_pair(Some(self.index), halves)
            }
            0 | 2 | 6 => self.store(address, self.unknown.registers[A]),
            _ => {
                *self.register(A) = self.load(address);
                Ok(())
            }
        }
    }

    fn last_quarter(&mut self, y: usize, z: usize) -> Outcome {
        let (old_top, top) = (self.step.before.sp, self.step.after.sp);
        let is_taken = old_top != top || self.misread.is_some();
        if matches!(z, 0 | 2 | 4) {
            self.test(y)?;
        }
        match (z, y) {
            (0, _) | (1, 1) if is_taken => require(mixed(self.load_word(old_top)))?,
            (1, 3) => self.exchange(B, B + ALTERNATES, 6),
            (1, 5 | 7) => require(self.pair(self.index))?,
            (1, 6) => {
                [self.unknown.registers[A], self.unknown.registers[F]] = self.load_word(old_top)
            }
            (1, 0 | 2 | 4) => {
                let halves = self.load_word(old_top);
                self.set_pair(self.pair_at(y / 2), halves)?;
            }
            (3, 1) => self.bits()?,
            (3, 2 | 3) => require(*self.register(A))?,
            (3, 4) => {
                let halves = self.load_word(top);
                self.store_word(top, self.halves(Some(self.index)))?;
                self.set_pair(Some(self.index), halves)?;
            }
            (3, 5) => self.exchange(D, H, 2),
            (4 | 7, _) | (5, 1) if is_taken => self.store_word(top, [None; 2])?,
            (5, 5) => self.extended()?,
            (5, 6) => self.store_word(top, [A, F].map(|at| self.unknown.registers[at]))?,
            (5, 0 | 2 | 4) => self.store_word(top, self.halves(self.pair_at(y / 2)))?,
            (6, _) => self.arithmetic(y, None, false),
            _ => {}
        }
        Ok(())
    }
}
