//! The loop that runs decoded instructions.
//!
//! Time is far from overflowing, and this is too hot to check that it does not.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{Break, Continue};

use super::decoded::{CELLS, Decoded, routine::*};
use super::instruction::{Flags, opcode::*};
use super::register::OUTA;
use super::{Bus, Cog, HUB_CLOCKS, INSTRUCTION_CLOCKS, LONGS, Pending, Progress, Size, alu};
use crate::cpu::dispatch::for_each_opcode;

/// Where the program has got to. It is apart from the RAM so that it can live in host registers.
struct Place {
    pc: usize,
    flags: Flags,
    time: u64,
}

impl Cog {
    /// Runs the next instruction by `routine`. Goes on until `limit`, a wait, or an
    /// instruction that it has no routine for.
    #[inline(always)]
    pub(super) fn run_routines(
        &mut self,
        bus: &mut impl Bus,
        mut routine: u8,
        time: u64,
        limit: u64,
    ) -> Progress {
        let mut now = Place { pc: self.pc, flags: self.flags, time };
        let mut it = self.decoded[now.pc % CELLS];
        let progress = loop {
            let done = it;
            for_each_opcode!(ROUTINE = routine => {
                let (mut d, s) = (self.ram[it.destination()], self.ram[it.source()]);
                if let GENERAL | SPECIAL = ROUTINE {
                    break Continue(now.time);
                } else if let READS..LOOPS = ROUTINE {
                    if let Some(slot) = Self::access::<ROUTINE>(bus, it, &mut now, &mut d, s) {
                        break Break(slot);
                    }
                } else if !Self::compute::<ROUTINE>(it, &mut now, &mut d, s) {
                    break Continue(now.time);
                }
                now.pc = now.pc.wrapping_add(1);
                it = self.decoded[now.pc % CELLS];
                self.write(done.result(), d);
            });
            now.time = now.time.wrapping_add(INSTRUCTION_CLOCKS);
            if done.drives() {
                std::hint::cold_path();
                if done.result() != OUTA || !bus.post_outputs(now.time, self.ram[OUTA]) {
                    self.pending = Some(Pending::Drive(done.result()));
                    break Continue(now.time);
                }
            }
            if now.time >= limit {
                std::hint::cold_path();
                break Break(now.time);
            }
            routine = it.routine();
        };
        (self.pc, self.flags) = (now.pc, now.flags);
        progress
    }

    /// Reads hub memory into `d` or writes it from there, or else gives the time to wait for.
    #[inline(always)]
    fn access<const ROUTINE: u8>(
        bus: &mut impl Bus,
        it: Decoded,
        now: &mut Place,
        d: &mut u32,
        s: u32,
    ) -> Option<u64> {
        if !it.runs_with(now.flags) {
            return None;
        }
        let slot = bus.hub_slot(now.time);
        let size = Size::from_bits(u32::from(ROUTINE.wrapping_sub(READS) % 3));
        if bus.is_due(slot) {
            match ROUTINE < WRITES {
                true => *d = bus.read(size, s as u16),
                false => bus.write(size, s as u16, *d),
            }
        } else if ROUTINE < WRITES || !bus.post_write(slot, size, s as u16, *d) {
            return Some(slot);
        }
        now.time = slot.wrapping_add(HUB_CLOCKS - INSTRUCTION_CLOCKS);
        if it.flags_written() != 0 {
            now.flags = now.flags.merge(Flags::new(*d == 0, false), it.flags_written());
        }
        None
    }

    /// Leaves the result in `d`. False for a jump that writes over its target, which it leaves undone.
    #[inline(always)]
    fn compute<const ROUTINE: u8>(it: Decoded, now: &mut Place, d: &mut u32, s: u32) -> bool {
        let (opcode, form) = match ROUTINE.checked_sub(COMPUTES) {
            Some(index) => (FIRST_COMPUTING_OPCODE + u32::from(index / FORMS), index % FORMS),
            None => (DJNZ + u32::from(ROUTINE.wrapping_sub(LOOPS)), CONDITIONAL),
        };
        let runs = form != CONDITIONAL || it.runs_with(now.flags);
        let written = if form == CONDITIONAL { it.flags_written() } else { form };
        let (result, flags) = alu::compute(opcode, *d, s, now.flags, now.pc.wrapping_add(1) as u32);
        if let JMPRET | DJNZ | TJNZ | TJZ = opcode {
            if !runs {
                return true;
            } else if opcode != JMPRET && (result == 0) != (opcode == TJZ) {
                now.time = now.time.wrapping_add(INSTRUCTION_CLOCKS);
            } else if it.result() == s as usize % LONGS {
                return false;
            } else {
                now.pc = (s as usize % LONGS).wrapping_sub(1);
            }
            *d = result;
        } else {
            // Conditions often depend on data, and the host would mispredict a branch.
            *d = select_unpredictable(runs, result, *d);
        }
        if written != 0 {
            now.flags = now.flags.merge(flags, select_unpredictable(runs, written, 0));
        }
        true
    }
}
