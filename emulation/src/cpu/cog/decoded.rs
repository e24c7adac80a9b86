//! Instructions that have been decoded, so that a loop is taken apart only once.

use super::LONGS;
use super::instruction::{
    Flags, IMMEDIATE, Instruction, WRITE_C, WRITE_RESULT, WRITE_Z, opcode::*,
};
use super::register::{OUTA, PAR};

/// After the registers comes a cell for each instruction's literal, so that every source is a cell.
pub(super) const CELLS: usize = 2 * LONGS;
const CELL_BITS: u32 = CELLS.ilog2();
/// Takes the results that are not wanted. It is the literal of a register that is never decoded.
const NOWHERE: usize = CELLS - 1;

/// The number of a routine is its opcode times [`FORMS`], plus its form.
pub(super) mod routine {
    pub const FORMS: u16 = DRIVES + 1;
    pub const COUNT: u16 = 64 * FORMS;

    /// The forms of an opcode that computes or jumps, by what it has to look at and write.
    pub const PLAIN: u16 = 0;
    pub const WRITES_Z: u16 = 1;
    pub const WRITES_C: u16 = 2;
    pub const CONDITIONAL: u16 = 3;
    pub const ANY_EFFECTS: u16 = 4;
    pub const EFFECTS: u16 = 5;
    /// One of these is added if that operand is the result of the instruction before.
    pub const CHAINED_DESTINATION: u16 = EFFECTS;
    pub const CHAINED_SOURCE: u16 = 2 * EFFECTS;
    /// A jump adds one of these instead, if its target is a literal.
    pub const DIRECT: u16 = EFFECTS;
    pub const DIRECT_WITHOUT_RESULT: u16 = 2 * EFFECTS;
    /// Its result goes on to the rest of the chip: from OUTA with no flags, or else any other way.
    pub const OUTPUTS: u16 = 3 * EFFECTS;
    pub const DRIVES: u16 = OUTPUTS + 1;

    /// The forms of an opcode that reaches hub memory.
    pub const READS: u16 = 0;
    pub const WRITES: u16 = 1;

    // WAITVID has one form, so these two take the numbers of its others.
    /// It is left to `Cog::step`.
    pub const GENERAL: u16 = COUNT - 1;
    /// It takes a special register as its source.
    pub const SENSES: u16 = COUNT - 2;
}

// Where each field starts. All are in one word, so that the next instruction is one load, and the
// three cells lie where one shift or mask gets at them.
const SOURCE: u32 = 0;
const CONDITION: u32 = CELL_BITS;
const FLAGS_WRITTEN: u32 = CONDITION + 4;
const IS_CHAINED: u64 = 1 << (FLAGS_WRITTEN + 2);
const DESTINATION: u32 = 32 - CELL_BITS;
/// The operand that it expects to be handed, or a direct jump's target, or what follows SENSES.
const LINK: u32 = 32;
const LINK_BITS: u32 = ROUTINE_MASK.count_ones();
const ROUTINE: u32 = LINK + LINK_BITS;
const RESULT: u32 = 64 - CELL_BITS;
const ROUTINE_MASK: u16 = routine::COUNT.next_power_of_two() - 1;

/// The bits from here up are an instruction's opcode, its effects and whether it has a literal.
const FORM_START: u32 = IMMEDIATE.ilog2();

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
    let flags = (bits & WRITE_Z != 0) as u64 | ((bits & WRITE_C != 0) as u64) << 1;
    // That cell's number is all ones, so it hides the destination that is merged in later.
    let result = if bits & WRITE_RESULT != 0 { 0 } else { NOWHERE as u64 };
    (routine_for(bits, is_conditional) as u64) << ROUTINE
        | flags << FLAGS_WRITTEN
        | result << RESULT
}

const fn routine_for(bits: u32, is_conditional: bool) -> u16 {
    use routine::*;
    let (opcode, has_result) = (bits >> 26, bits & WRITE_RESULT != 0);
    let form = match (opcode, is_conditional, bits & (WRITE_Z | WRITE_C)) {
        (RDBYTE..=RDLONG, ..) if has_result => READS,
        (RDBYTE..=RDLONG, ..) => WRITES,
        (ROR..=TJZ, false, 0) => PLAIN,
        (ROR..=TJZ, false, WRITE_Z) => WRITES_Z,
        (ROR..=TJZ, false, WRITE_C) => WRITES_C,
        (ROR..=TJZ, true, 0) => CONDITIONAL,
        (ROR..=TJZ, ..) => ANY_EFFECTS,
        (WAITVID, _, 0) if !has_result => PLAIN,
        _ => return GENERAL,
    };
    let target = match opcode {
        JMPRET | DJNZ..=TJZ if bits & IMMEDIATE != 0 && has_result => DIRECT,
        JMPRET | DJNZ..=TJZ if bits & IMMEDIATE != 0 => DIRECT_WITHOUT_RESULT,
        _ => 0,
    };
    opcode as u16 * FORMS + form + target
}

#[inline(always)]
fn only_computes(opcode: u32) -> bool {
    (ROR..DJNZ).contains(&opcode) && opcode != JMPRET
}

#[derive(Clone, Copy)]
pub(super) struct Decoded(u64);

impl Decoded {
    pub const NOTHING: Self = Self((NOWHERE as u64) << RESULT);

    /// `before` is the instruction at the address before.
    #[inline(always)]
    pub fn new(instruction: Instruction, address: usize, before: Self) -> Self {
        let (source, destination) = (instruction.source(), instruction.destination());
        let (form, condition) = (instruction.0 >> FORM_START, instruction.condition());
        let cell =
            if instruction.is_immediate() || source >= PAR { LONGS + address } else { source };
        let plain = Self(TEMPLATES[form as usize][usize::from(condition == 15)])
            .with(CONDITION, condition)
            .with(DESTINATION, destination)
            .with(RESULT, destination)
            .with(SOURCE, cell);
        if address >= PAR || source >= PAR || destination >= PAR || destination == address + 1 {
            std::hint::cold_path();
            return plain.with_hazards(instruction, address);
        }
        // Reading back a cell that has just been written takes the host longer than a routine does.
        match before.result() {
            _ if !only_computes(instruction.opcode()) => plain.with(LINK, source),
            given if given == destination => plain.chained(routine::CHAINED_DESTINATION, given),
            given if given == cell => plain.chained(routine::CHAINED_SOURCE, given),
            _ => plain,
        }
    }

    #[inline(always)]
    fn with(self, field: u32, value: usize) -> Self {
        Self(self.0 | (value as u64) << field)
    }

    #[inline(always)]
    fn chained(self, form: u16, cell: usize) -> Self {
        Self(self.0.wrapping_add(u64::from(form) << ROUTINE) | IS_CHAINED).with(LINK, cell)
    }

    #[inline(always)]
    fn with_routine(self, routine: u16) -> Self {
        Self(self.0 & !(u64::from(ROUTINE_MASK) << ROUTINE)).with(ROUTINE, routine.into())
    }

    /// Allows for the special registers, and for a result that lands on the next instruction.
    #[inline(always)]
    fn with_hazards(self, instruction: Instruction, address: usize) -> Self {
        use routine::*;
        let opcode = instruction.opcode();
        let senses = instruction.senses();
        let drives = (OUTA..LONGS).contains(&self.result());
        // The next instruction has been fetched by the time that this would write over it.
        if address >= PAR
            || self.result() == address + 1
            || (senses || drives) && !only_computes(opcode)
        {
            return self.with_routine(GENERAL);
        }
        let form =
            if self.result() == OUTA && self.flags_written() == 0 { OUTPUTS } else { DRIVES };
        let own = if drives { opcode as u16 * FORMS + form } else { self.routine() };
        match senses {
            true => self.with_routine(SENSES).with(LINK, own.into()),
            false => self.with_routine(own).with(LINK, instruction.source()),
        }
    }

    /// Whether it expects to be handed an operand that the instruction `before` it no longer gives.
    #[inline(always)]
    pub fn is_misled_by(self, before: Self) -> bool {
        self.0 & IS_CHAINED != 0 && self.link() != before.result()
    }

    #[inline(always)]
    pub fn routine(self) -> u16 {
        (self.0 >> ROUTINE) as u16 & ROUTINE_MASK
    }

    /// What to run once a special register's value is in the source's cell.
    #[inline(always)]
    pub fn second_routine(self) -> u16 {
        (self.0 >> LINK) as u16 & ROUTINE_MASK
    }

    #[inline(always)]
    pub fn link(self) -> usize {
        (self.0 >> LINK) as usize % CELLS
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
        (self.0 >> SOURCE) as usize % CELLS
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
