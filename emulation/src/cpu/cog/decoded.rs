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

/// For each value of those bits, what they decode to with a condition and without. Code that indexes
/// a table rewrites an instruction in every pass, so decoding has to be quick.
static TEMPLATES: [[u64; 2]; 1 << (32 - FORM_START)] = {
    let mut templates = [[0; 2]; _];
    let mut form = 0;
    while form < templates.len() {
        let bits = (form as u32) << FORM_START;
        templates[form] = [decode_form(bits, true), decode_form(bits, false)];
        form += 1;
    }
    templates
};

const fn decode_form(bits: u32, is_conditional: bool) -> u64 {
    use routine::*;
    let (opcode, has_result) = (bits >> 26, bits & WRITE_RESULT != 0);
    let flags = (bits & WRITE_Z != 0) as u8 | ((bits & WRITE_C != 0) as u8) << 1;
    let own = match opcode {
        RDBYTE | RDWORD | RDLONG => opcode as u8 + if has_result { READS } else { WRITES },
        DJNZ | TJNZ | TJZ => LOOPS + (opcode - DJNZ) as u8,
        FIRST_COMPUTING_OPCODE..DJNZ => {
            let form = if is_conditional { CONDITIONAL } else { flags };
            COMPUTES + FORMS * (opcode - FIRST_COMPUTING_OPCODE) as u8 + form
        }
        WAITVID if !has_result && flags == 0 => SPECIAL,
        _ => GENERAL,
    };
    // That cell's number is all ones, so it hides the destination that is merged in later.
    let result = if has_result { 0 } else { NOWHERE as u64 };
    let routines = own as u64 | (own as u64) << SECOND_ROUTINE;
    routines | (flags as u64) << FLAGS_WRITTEN | result << RESULT | 1 << IS_DECODED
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
        let (form, condition) = (instruction.0 >> FORM_START, instruction.condition());
        let cell =
            if instruction.is_immediate() || source >= PAR { LONGS + address } else { source };
        let fields = [
            (condition, CONDITION),
            (destination, DESTINATION),
            (destination, RESULT),
            (cell, SOURCE),
        ];
        let template = TEMPLATES[form as usize][usize::from(condition == 15)];
        let plain = Self(
            fields.iter().fold(template, |word, &(value, start)| word | (value as u64) << start),
        );
        if address >= PAR || source >= PAR || destination >= PAR || destination == address + 1 {
            return plain.with_hazards(instruction, address);
        }
        plain
    }

    /// Allows for the special registers, and for a result that lands on the next instruction.
    #[cold]
    #[inline(never)]
    fn with_hazards(self, instruction: Instruction, address: usize) -> Self {
        use routine::*;
        // The next instruction has been fetched by the time that this would write over it.
        let own =
            if address >= PAR || self.result() == address + 1 { GENERAL } else { self.routine() };
        let senses = instruction.source() > PAR && !instruction.is_immediate();
        let drives = (OUTA..LONGS).contains(&self.result());
        let first = match own {
            _ if (senses || drives) && own < COMPUTES => GENERAL,
            // Passing on a register that was left as it was would set a counter's phase back.
            _ if drives && instruction.condition() != 15 => GENERAL,
            _ if senses => SPECIAL,
            _ => own,
        };
        let routines = u64::from(first) | u64::from(own) << SECOND_ROUTINE;
        Self(self.0 >> CONDITION << CONDITION | routines | u64::from(drives) << DRIVES)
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
