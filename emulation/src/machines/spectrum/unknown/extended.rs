//! Where the instructions after $CB and $ED take unknown bytes.

use super::{A, ALL, B, CARRY, D, F, H, MINOR, PARITY, SIGN, ZERO};
use super::{Flow, Outcome, fields, mixed, require};

impl Flow<'_> {
    pub(super) fn bits(&mut self) -> Outcome {
        let is_indexed = self.index != H;
        let (kind, y, z) = fields(self.code[1 + usize::from(is_indexed)]);
        let target = if is_indexed { F } else { z };
        let takes_carry = kind == 0 && matches!(y, 2 | 3);
        let mark = mixed([self.get(target)?, self.flags(CARRY).filter(|_| takes_carry)]);
        self.set_flags([ALL, !CARRY, 0, 0][usize::from(kind)], mark.filter(|_| kind < 2));
        if kind != 1 {
            self.set(target, mark)?;
        }
        if kind != 1 && z != F {
            *self.register(z) = mark;
        }
        Ok(())
    }

    pub(super) fn extended(&mut self) -> Outcome {
        self.index = H;
        let (kind, y, z) = fields(self.code[1]);
        let (pair, a) = (self.pair_at(y / 2), *self.register(A));
        let address = u16::from_le_bytes([self.step.code[2], self.step.code[3]]);
        match (kind, z, y) {
            (2, ..4, 4..) => self.block(y, z)?,
            (1, 0, _) => {
                require(self.pair(B))?;
                self.set_flags(!CARRY, None);
                self.unknown.registers[y].take_if(|_| y != F);
            }
            (1, 1, _) => require(mixed([self.pair(B), self.register(y).filter(|_| y != F)]))?,
            (1, 2, _) => {
                let sum = mixed([self.pair(H), mixed(self.halves(pair)), self.flags(CARRY)]);
                self.set_flags(ALL, sum);
                self.set_pair(Some(H), [sum; 2])?;
            }
            (1, 3, 0 | 2 | 4 | 6) => self.store_word(address, self.halves(pair))?,
            (1, 3, _) => {
                let halves = self.load_word(address);
                self.set_pair(pair, halves)?;
            }
            (1, 4, _) => {
                self.set_flags(ALL, a);
                *self.register(A) = mixed([a]);
            }
            (1, 5, _) => require(mixed(self.load_word(self.step.before.sp)))?,
            (1, 7, 0 | 1) => require(a)?,
            // Loads of A from I or R, and then RRD and RLD.
            (1, 7, 2..6) => {
                let mark = if y < 4 { None } else { mixed([self.get(F)?, a]) };
                self.set_flags(!CARRY, mark);
                *self.register(A) = mark;
                if y >= 4 {
                    self.set(F, mark)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// LDI, CPI, INI or OUTI, or one of their kin.
    fn block(&mut self, y: usize, z: usize) -> Outcome {
        let (goes_down, repeats) = (y % 2 == 1, y >= 6);
        let last = |pointer: u16| pointer.wrapping_add_signed(if goes_down { 1 } else { -1 });
        require(self.pair(B))?;
        let byte = self.get(F)?;
        let with_a = mixed([byte, *self.register(A)]);
        match z {
            0 => {
                require(self.pair(D))?;
                self.set_flags(PARITY, None);
                self.set_flags(MINOR, with_a);
                self.store(last(self.step.after.de()), byte)
            }
            1 => {
                self.set_flags(PARITY, None);
                self.set_flags(MINOR | ZERO | SIGN, with_a);
                require(with_a.filter(|_| repeats))
            }
            2 => {
                self.set_flags(ALL, None);
                self.store(last(self.step.after.hl()), None)
            }
            _ => {
                self.set_flags(ALL, None);
                require(byte)
            }
        }
    }
}
