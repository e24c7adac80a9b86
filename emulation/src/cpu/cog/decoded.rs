//! Instructions that have been decoded, so that a loop is taken apart only once.

use super::LONGS;
use super::instruction::{Flags, Instruction, WRITE_C, WRITE_RESULT, WRITE_Z, opcode::*};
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

/// The bits from here up are an instruction's opcode and effects.
const FORM_START: u32 = WRITE_RESULT.ilog2();

/// For each value of those bits, the routine with a condition and without. Code that indexes a
/// table rewrites an instruction in every pass, so decoding has to be quick.
static ROUTINES: [[u8; 2]; 1 << (32 - FORM_START)] = {
    let mut routines = [[0; 2]; _];
    let mut form = 0;
    while form < routines.len() {
        let bits = (form as u32) << FORM_START;
        routines[form] = [routine_for(bits, true), routine_for(bits, false)];
        form += 1;
    }
    routines
};

const fn routine_for(bits: u32, is_conditional: bool) -> u8 {
    use routine::*;
    let (opcode, has_result) = (bits >> 26, bits & WRITE_RESULT != 0);
    let flags = (bits & WRITE_Z != 0) as u8 | ((bits & WRITE_C != 0) as u8) << 1;
    match opcode {
        RDBYTE | RDWORD | RDLONG => opcode as u8 + if has_result { READS } else { WRITES },
        DJNZ | TJNZ | TJZ => LOOPS + (opcode - DJNZ) as u8,
        FIRST_COMPUTING_OPCODE..DJNZ => {
            let form = if is_conditional { CONDITIONAL } else { flags };
            COMPUTES + FORMS * (opcode - FIRST_COMPUTING_OPCODE) as u8 + form
        }
        WAITVID if !has_result && flags == 0 => SPECIAL,
        _ => GENERAL,
    }
}

#[inline(always)]
fn result(instruction: Instruction) -> usize {
    if instruction.writes_result() { instruction.destination() } else { NOWHERE }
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
    #[inline(always)]
    pub fn new(instruction: Instruction, address: usize) -> Self {
        let (source, destination) = (instruction.source(), instruction.destination());
        let form = (instruction.0 >> FORM_START) as usize;
        let own = ROUTINES[form][usize::from(instruction.condition() == 15)];
        if address >= PAR || source >= PAR || destination >= PAR || destination == address + 1 {
            return Self::unusual(instruction, address, own);
        }
        let source = if instruction.is_immediate() { LONGS + address } else { source };
        Self::from_parts(instruction, [own; 2], source)
    }

    /// One that has to do with a special register, or with the instruction after it.
    #[cold]
    #[inline(never)]
    fn unusual(instruction: Instruction, address: usize, own: u8) -> Self {
        use routine::*;
        let (source, is_literal) = (instruction.source(), instruction.is_immediate());
        let result = result(instruction);
        // The next instruction has been fetched by the time that this would write over it.
        let own = if address >= PAR || result == address + 1 { GENERAL } else { own };
        let (senses, drives) = (source > PAR && !is_literal, (OUTA..LONGS).contains(&result));
        let first = match own {
            _ if (senses || drives) && own < COMPUTES => GENERAL,
            // Passing on a register that was left as it was would set a counter's phase back.
            _ if drives && instruction.condition() != 15 => GENERAL,
            _ if senses => SPECIAL,
            _ => own,
        };
        let source = if is_literal || source >= PAR { LONGS + address } else { source };
        Self(Self::from_parts(instruction, [first, own], source).0 | u64::from(drives) << DRIVES)
    }

    #[inline(always)]
    fn from_parts(instruction: Instruction, routines: [u8; 2], source: usize) -> Self {
        let flags = u8::from(instruction.writes_zero()) | u8::from(instruction.writes_carry()) << 1;
        let fields = [
            (routines[0].into(), 0),
            (routines[1].into(), SECOND_ROUTINE),
            (instruction.condition(), CONDITION),
            (flags.into(), FLAGS_WRITTEN),
            (instruction.destination(), DESTINATION),
            (result(instruction), RESULT),
            (1, IS_DECODED),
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
