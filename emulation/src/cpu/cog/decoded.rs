//! Instructions that have been decoded, so that a loop is taken apart only once.

use super::LONGS;
use super::instruction::{Flags, Instruction, opcode::*};
use super::register::{OUTA, PAR};

/// After the registers comes a cell for each instruction's literal, so that every source is a cell.
pub(super) const CELLS: usize = 2 * LONGS;
const CELL_BITS: u32 = CELLS.ilog2();
/// Takes the results that are not wanted. It is the literal of a register that is never decoded.
const NOWHERE: usize = CELLS - 1;

/// The routines that run instructions, which fill a byte exactly. Each opcode that only computes
/// has five: one for each choice of the flags to write, and one for when it has a condition.
pub(super) mod routine {
    /// It has yet to be decoded, or has no routine of its own.
    pub const GENERAL: u8 = 0;
    /// It takes a special register as its source, or is a plain WAITVID.
    pub const SPECIAL: u8 = 1;
    /// One for each size, and for each of DJNZ, TJNZ and TJZ.
    pub const READS: u8 = 2;
    pub const WRITES: u8 = READS + 3;
    pub const LOOPS: u8 = WRITES + 3;
    pub const COMPUTES: u8 = LOOPS + 3;

    pub const FIRST_COMPUTING_OPCODE: u32 = 8;
    pub const FORMS: u8 = 5;
    pub const CONDITIONAL: u8 = 4;
}

// Where each field starts. All are in one word, so that the next instruction is one load.
const SECOND_ROUTINE: u32 = 8;
const CONDITION: u32 = 16;
const FLAGS_WRITTEN: u32 = 20;
const DESTINATION: u32 = 32 - CELL_BITS;
const RESULT: u32 = 32;
const IS_DECODED: u32 = 42;
const DRIVES: u32 = 43;
const SOURCE: u32 = 64 - CELL_BITS;

/// The default is an instruction that has yet to be decoded.
#[derive(Clone, Copy, Default)]
pub(super) struct Decoded(u64);

impl Decoded {
    #[inline]
    pub fn new(instruction: Instruction, address: usize) -> Self {
        use routine::*;
        let (opcode, destination) = (instruction.opcode(), instruction.destination());
        let (source, is_literal) = (instruction.source(), instruction.is_immediate());
        let result = if instruction.writes_result() { destination } else { NOWHERE };
        let flags = u8::from(instruction.writes_zero()) | u8::from(instruction.writes_carry()) << 1;
        let own = match opcode {
            // The next instruction has been fetched by the time that this would write over it.
            _ if address >= PAR || result == address + 1 => GENERAL,
            RDBYTE | RDWORD | RDLONG => {
                opcode as u8 + if result == NOWHERE { WRITES } else { READS }
            }
            DJNZ | TJNZ | TJZ => LOOPS + (opcode - DJNZ) as u8,
            FIRST_COMPUTING_OPCODE..DJNZ => {
                let form = if instruction.condition() == 15 { flags } else { CONDITIONAL };
                COMPUTES + FORMS * (opcode - FIRST_COMPUTING_OPCODE) as u8 + form
            }
            WAITVID if result == NOWHERE && flags == 0 => SPECIAL,
            _ => GENERAL,
        };
        let (senses, drives) = (source > PAR && !is_literal, (OUTA..LONGS).contains(&result));
        let first = match own {
            _ if (senses || drives) && own < COMPUTES => GENERAL,
            // Passing on a register that was left as it was would set a counter's phase back.
            _ if drives && instruction.condition() != 15 => GENERAL,
            _ if senses => SPECIAL,
            _ => own,
        };
        let source = if is_literal || source >= PAR { LONGS + address } else { source };
        let fields = [
            (first.into(), 0),
            (own.into(), SECOND_ROUTINE),
            (instruction.condition(), CONDITION),
            (flags.into(), FLAGS_WRITTEN),
            (destination, DESTINATION),
            (result, RESULT),
            (1, IS_DECODED),
            (drives.into(), DRIVES),
            (source, SOURCE),
        ];
        Self(fields.iter().fold(0, |word, &(value, start)| word | (value as u64) << start))
    }

    #[inline(always)]
    pub fn routine(self) -> u8 {
        self.0 as u8
    }

    /// What to run once a special register's value is in the source's cell. A WAITVID has none.
    #[inline(always)]
    pub fn second_routine(self) -> Option<u8> {
        Some((self.0 >> SECOND_ROUTINE) as u8).filter(|&second| second != routine::SPECIAL)
    }

    #[inline(always)]
    pub fn is_decoded(self) -> bool {
        self.0 >> IS_DECODED & 1 != 0
    }

    /// Whether its result goes on from a special register to the rest of the chip.
    #[inline(always)]
    pub fn drives(self) -> bool {
        self.0 >> DRIVES & 1 != 0
    }

    #[inline(always)]
    pub fn destination(self) -> usize {
        (self.0 as u32 >> DESTINATION) as usize
    }

    #[inline(always)]
    pub fn result(self) -> usize {
        (self.0 >> RESULT) as usize % CELLS
    }

    #[inline(always)]
    pub fn source(self) -> usize {
        (self.0 >> SOURCE) as usize
    }

    #[inline(always)]
    pub fn runs_with(self, flags: Flags) -> bool {
        (self.0 as u32 >> CONDITION).wrapping_shr(flags.index()) & 1 != 0
    }

    /// Bit 0 for Z, and bit 1 for C.
    #[inline(always)]
    pub fn flags_written(self) -> u8 {
        (self.0 >> FLAGS_WRITTEN) as u8 & 3
    }
}
