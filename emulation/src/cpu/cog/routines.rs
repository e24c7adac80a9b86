//! The routines that run decoded instructions.
//!
//! Each ends by calling the next, which the compiler makes a jump. So the host predicts each jump
//! apart, and all that changes from one instruction to the next stays in its registers.
//!
//! Time is far from overflowing, and this is too hot to check that it does not.

use std::hint::{cold_path, select_unpredictable};
use std::marker::PhantomData;
use std::ops::ControlFlow::{Break, Continue};

use super::decoded::{Decoded, routine::*};
use super::instruction::{Flags, Instruction, opcode::*};
use super::register::OUTA;
use super::{Bus, Cog, HUB_CLOCKS, INSTRUCTION_CLOCKS, LONGS, Pending, Progress, Size, alu};

/// No compiler promises those jumps, so the calls return after this many clocks, with stack to spare.
const LONGEST_CHAIN: u64 = 2048;

/// Takes the instruction, its place, the flags and the previous instruction's result. Six is as
/// many as are passed in registers.
pub(super) type Routine<B> = fn(&mut Cog<B>, &mut B, Decoded, Place, Flags, u32) -> Exit;

/// [`Progress`] in one word. The compiler does not always make a jump of a call that gives two.
pub(super) struct Exit(u64);

impl Exit {
    const BREAKS: u64 = 1 << 63;

    #[inline(always)]
    fn new(progress: Progress) -> Self {
        match progress {
            Continue(time) => Self(time),
            Break(time) => Self(time | Self::BREAKS),
        }
    }

    #[inline(always)]
    fn progress(self) -> Progress {
        if self.0 < Self::BREAKS { Continue(self.0) } else { Break(self.0 & !Self::BREAKS) }
    }
}

/// An instruction's address, and above it the time at which it begins, counted from the cog's
/// `limit`. One addition moves both on, and its sign says whether to stop.
#[derive(Clone, Copy)]
pub(super) struct Place(i64);

impl Place {
    const TIME: u32 = u16::BITS;

    #[inline(always)]
    fn new<B>(cog: &Cog<B>, pc: usize, time: u64) -> Self {
        Self((time.wrapping_sub(cog.limit) as i64) << Self::TIME | pc as i64)
    }

    #[inline(always)]
    fn pc(self) -> usize {
        self.0 as usize % LONGS
    }

    #[inline(always)]
    fn time<B>(self, cog: &Cog<B>) -> u64 {
        cog.limit.wrapping_add_signed(self.0 >> Self::TIME)
    }

    #[inline(always)]
    fn is_past_limit(self) -> bool {
        self.0 >= 0
    }

    #[inline(always)]
    fn later(self, clocks: u64) -> Self {
        Self(self.0.wrapping_add((clocks as i64) << Self::TIME))
    }

    /// No routine runs in the last register, so this never has to wrap.
    #[inline(always)]
    fn next(self) -> Self {
        Self(self.0.wrapping_add(1)).later(INSTRUCTION_CLOCKS)
    }

    #[inline(always)]
    fn jump_to(self, target: usize) -> Self {
        Self(self.0 & !i64::from(u16::MAX) | target as i64).later(INSTRUCTION_CLOCKS)
    }
}

struct Table<B>(PhantomData<B>);

macro_rules! routines {
    ($($opcode:literal)*) => {
        [$(routines!($opcode: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)),*]
    };
    ($opcode:literal: $($form:literal)*) => {
        [$(Self::routine::<$opcode, $form>()),*]
    };
}

impl<B: Bus> Table<B> {
    const ROUTINES: &[Routine<B>] = Self::BY_OPCODE.as_flattened();

    const BY_OPCODE: &[[Routine<B>; FORMS as usize]; 64] = &routines!(
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33
        34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
    );

    const fn routine<const OPCODE: u32, const FORM: u16>() -> Routine<B> {
        match (OPCODE, FORM) {
            _ if OPCODE as u16 * FORMS + FORM == SENSES => sense,
            (RDBYTE..=RDLONG, READS | WRITES) => access::<B, OPCODE, FORM>,
            (JMPRET | DJNZ..=TJZ, ..OUTPUTS) => jump::<B, OPCODE, FORM>,
            (ROR..DJNZ, ..OUTPUTS) => compute::<B, OPCODE, FORM>,
            (ROR..DJNZ, OUTPUTS) => output::<B, OPCODE>,
            (ROR..DJNZ, DRIVES) => drive::<B, OPCODE>,
            (WAITVID, PLAIN) => await_video,
            _ => leave,
        }
    }

    #[inline(always)]
    fn get(routine: u16) -> Routine<B> {
        Self::ROUTINES[usize::from(routine)]
    }
}

impl<B: Bus> Cog<B> {
    /// Runs up to an instruction that has no routine, `limit` or a wait, or else for a good while.
    #[inline(always)]
    pub(super) fn run_routines(&mut self, bus: &mut B, time: u64, limit: u64) -> Progress {
        self.limit = limit.min(time.wrapping_add(LONGEST_CHAIN));
        let at = Place::new(self, self.pc, time);
        enter(self, bus, self.decoded[at.pc()], at, self.flags).progress()
    }
}

/// Runs an instruction that has not been reached from the one before it.
#[inline(always)]
fn enter<B: Bus>(cog: &mut Cog<B>, bus: &mut B, it: Decoded, at: Place, flags: Flags) -> Exit {
    let chained = cog.ram[it.link()];
    cog.routines[at.pc()](cog, bus, it, at, flags, chained)
}

/// Writes an instruction's result, and goes on to the next.
#[inline(always)]
fn finish<B: Bus>(
    cog: &mut Cog<B>,
    bus: &mut B,
    it: Decoded,
    at: Place,
    flags: Flags,
    result: u32,
) -> Exit {
    // A host may hold back a load until it knows the address of every store before it.
    let next = cog.decoded[at.next().pc()];
    cog.write(it.result(), result);
    run(cog, bus, next, at.next(), flags, result)
}

/// Goes on to the next instruction from one that has written nothing.
#[inline(always)]
fn pass<B: Bus>(cog: &mut Cog<B>, bus: &mut B, at: Place, flags: Flags) -> Exit {
    let next = cog.decoded[at.next().pc()];
    run(cog, bus, next, at.next(), flags, cog.ram[next.link()])
}

#[inline(always)]
fn run<B: Bus>(
    cog: &mut Cog<B>,
    bus: &mut B,
    it: Decoded,
    at: Place,
    flags: Flags,
    chained: u32,
) -> Exit {
    if at.is_past_limit() {
        cold_path();
        return leave(cog, bus, it, at, flags, chained);
    }
    cog.routines[at.pc()](cog, bus, it, at, flags, chained)
}

#[inline(always)]
fn leave<B>(cog: &mut Cog<B>, _: &mut B, _: Decoded, at: Place, flags: Flags, _: u32) -> Exit {
    (cog.pc, cog.flags) = (at.pc(), flags);
    Exit::new(Continue(at.time(cog)))
}

/// Ends the turn, to try the instruction again at `time`.
#[inline(always)]
fn wait<B>(cog: &mut Cog<B>, at: Place, flags: Flags, time: u64) -> Exit {
    (cog.pc, cog.flags) = (at.pc(), flags);
    Exit::new(Break(time))
}

pub(super) fn decode<B: Bus>(
    cog: &mut Cog<B>,
    bus: &mut B,
    _: Decoded,
    at: Place,
    flags: Flags,
    _: u32,
) -> Exit {
    let address = at.pc();
    let instruction = Instruction(cog.ram[address]);
    cog.ram[LONGS + address] =
        if instruction.is_immediate() { instruction.source() as u32 } else { cog.par };
    let it = Decoded::new(instruction, address, cog.decoded[address.wrapping_sub(1) % LONGS]);
    if cog.decoded[at.next().pc()].is_misled_by(it) {
        cog.routines[at.next().pc()] = decode;
    }
    (cog.decoded[address], cog.routines[address]) = (it, Table::get(it.routine()));
    enter(cog, bus, it, at, flags)
}

/// Whether it runs, and the flags that it then writes.
#[inline(always)]
fn effects<const FORM: u16>(it: Decoded, flags: Flags) -> (bool, u8) {
    match FORM % EFFECTS {
        PLAIN => (true, 0),
        WRITES_Z => (true, 1),
        WRITES_C => (true, 2),
        CONDITIONAL => (it.runs_with(flags), 0),
        _ => (it.runs_with(flags), it.flags_written()),
    }
}

fn compute<B: Bus, const OPCODE: u32, const FORM: u16>(
    cog: &mut Cog<B>,
    bus: &mut B,
    it: Decoded,
    at: Place,
    flags: Flags,
    chained: u32,
) -> Exit {
    let (d, s) = match FORM - FORM % EFFECTS {
        CHAINED_DESTINATION => (chained, cog.ram[it.source()]),
        CHAINED_SOURCE => (cog.ram[it.destination()], chained),
        _ => (cog.ram[it.destination()], cog.ram[it.source()]),
    };
    let (runs, written) = effects::<FORM>(it, flags);
    let (result, new) = alu::compute_as::<OPCODE>(d, s, flags, 0);
    // Conditions often depend on data, and the host would mispredict a branch.
    let flags = flags.merge(new, select_unpredictable(runs, written, 0));
    finish(cog, bus, it, at, flags, select_unpredictable(runs, result, d))
}

fn jump<B: Bus, const OPCODE: u32, const FORM: u16>(
    cog: &mut Cog<B>,
    bus: &mut B,
    it: Decoded,
    at: Place,
    flags: Flags,
    _: u32,
) -> Exit {
    let (runs, written) = effects::<FORM>(it, flags);
    if !runs {
        return pass(cog, bus, at, flags);
    }
    let s = if FORM >= DIRECT { it.link() as u32 } else { cog.ram[it.source()] };
    let (d, after) = (cog.ram[it.destination()], at.next().pc() as u32);
    let (result, new) = alu::compute_as::<OPCODE>(d, s, flags, after);
    let new_flags = flags.merge(new, written);
    if OPCODE != JMPRET && (result == 0) != (OPCODE == TJZ) {
        return finish(cog, bus, it, at.later(INSTRUCTION_CLOCKS), new_flags, result);
    }
    let target = s as usize % LONGS;
    let next = cog.decoded[target];
    if FORM < DIRECT_WITHOUT_RESULT {
        if it.result() == target {
            // The target is fetched before it is written over, which only `Cog::step` allows for.
            cold_path();
            return leave(cog, bus, it, at, flags, 0);
        }
        cog.write(it.result(), result);
    }
    run(cog, bus, next, at.jump_to(target), new_flags, cog.ram[next.link()])
}

/// Writes OUTA and no flags.
fn output<B: Bus, const OPCODE: u32>(
    cog: &mut Cog<B>,
    bus: &mut B,
    it: Decoded,
    at: Place,
    flags: Flags,
    _: u32,
) -> Exit {
    if !it.runs_with(flags) {
        return pass(cog, bus, at, flags);
    }
    let (d, s) = (cog.ram[OUTA], cog.ram[it.source()]);
    let (result, _) = alu::compute_as::<OPCODE>(d, s, flags, 0);
    let (at, value) = (at.next(), alu::driven(OPCODE, d, s, result));
    cog.ram[OUTA] = result;
    if !bus.post_outputs(at.time(cog), value) {
        cold_path();
        cog.pending = Some(Pending::Drive { register: OUTA, value });
        return leave(cog, bus, it, at, flags, result);
    }
    // An instruction that takes OUTA as an operand is never chained.
    run(cog, bus, cog.decoded[at.pc()], at, flags, 0)
}

/// Writes any special register, and leaves the rest of the chip to be told when that is due.
fn drive<B: Bus, const OPCODE: u32>(
    cog: &mut Cog<B>,
    bus: &mut B,
    it: Decoded,
    at: Place,
    flags: Flags,
    _: u32,
) -> Exit {
    // Passing on a register that was left as it was would set a counter's phase back.
    if !it.runs_with(flags) {
        return pass(cog, bus, at, flags);
    }
    let (d, s) = (cog.ram[it.destination()], cog.ram[it.source()]);
    let (result, new) = alu::compute_as::<OPCODE>(d, s, flags, 0);
    cog.write(it.result(), result);
    let value = alu::driven(OPCODE, d, s, result);
    cog.pending = Some(Pending::Drive { register: it.result(), value });
    leave(cog, bus, it, at.next(), flags.merge(new, it.flags_written()), result)
}

/// Puts a special register's value where the instruction's own routine will look for its source.
fn sense<B: Bus>(
    cog: &mut Cog<B>,
    bus: &mut B,
    it: Decoded,
    at: Place,
    flags: Flags,
    _: u32,
) -> Exit {
    if it.runs_with(flags) {
        match cog.special(bus, at.time(cog), Instruction(cog.ram[at.pc()])) {
            Continue(value) => cog.ram[it.source()] = value,
            Break(later) => return wait(cog, at, flags, later),
        }
    }
    Table::get(it.second_routine())(cog, bus, it, at, flags, 0)
}

fn access<B: Bus, const OPCODE: u32, const FORM: u16>(
    cog: &mut Cog<B>,
    bus: &mut B,
    it: Decoded,
    at: Place,
    flags: Flags,
    _: u32,
) -> Exit {
    if !it.runs_with(flags) {
        return pass(cog, bus, at, flags);
    }
    let (mut value, address) = (cog.ram[it.destination()], cog.ram[it.source()] as u16);
    let (slot, size) = (bus.hub_slot(at.time(cog)), Size::from_bits(OPCODE));
    if bus.is_due(slot) {
        match FORM {
            READS if !bus.lets_read(slot, address) => return wait(cog, at, flags, slot),
            READS => value = bus.read(size, address),
            _ => bus.write(size, address, value),
        }
    } else if FORM == READS || !bus.post_write(slot, size, address, value) {
        return wait(cog, at, flags, slot);
    }
    let flags = match it.flags_written() {
        0 => flags,
        written => flags.merge(Flags::new(value == 0, false), written),
    };
    let at = Place::new(cog, at.pc(), slot).later(HUB_CLOCKS - INSTRUCTION_CLOCKS);
    finish(cog, bus, it, at, flags, value)
}

fn await_video<B: Bus>(
    cog: &mut Cog<B>,
    bus: &mut B,
    it: Decoded,
    at: Place,
    flags: Flags,
    _: u32,
) -> Exit {
    if !it.runs_with(flags) {
        return pass(cog, bus, at, flags);
    }
    (cog.pc, cog.flags) = (at.next().pc(), flags);
    let handover = bus.video_handover(at.time(cog));
    Exit::new(cog.hand_over(bus, handover, cog.ram[it.destination()], cog.ram[it.source()]))
}
