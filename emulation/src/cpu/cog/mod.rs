//! One of the Propeller P8X32A's eight processors.
//!
//! Modelled: every instruction with its flags and clocks, loading from the hub a long at a time,
//! the fetch that comes before the previous result is written, and the special registers' shadows.

mod alu;
mod bus;
mod inspect;
pub mod instruction;

use std::ops::ControlFlow::{self, Break, Continue};

use super::dispatch::for_each_opcode;
pub use bus::{Bus, HubOp, PinWait, Size, register};
use instruction::{Flags, Instruction, opcode::*};
use register::{CNT, INA, OUTA, PAR, PHSA, PHSB};

/// Clocks from one of a cog's turns at the hub to its next.
pub const HUB_PERIOD: u64 = 16;
/// Clocks from COGINIT to the first instruction. All 512 longs take a turn, though 496 are kept.
pub const LOAD_CLOCKS: u64 = LONGS as u64 * HUB_PERIOD;

const LONGS: usize = 512;
pub const INSTRUCTION_CLOCKS: u64 = 4;
pub const HUB_CLOCKS: u64 = 8;
pub const WAIT_CLOCKS: u64 = 6;
pub const WAITVID_CLOCKS: u64 = 4;

/// The time at which a cog goes on: within this turn, or, as a `Break`, in a later one.
type Progress = ControlFlow<u64, u64>;

/// Work that has to wait for the other cogs before the next instruction.
#[derive(Clone, Copy)]
enum Pending {
    Load {
        from: u16,
        long: usize,
    },
    /// A result reaches the pins or a counter at the end of its instruction.
    Drive(usize),
    Pins(PinWait),
    Video {
        colours: u32,
        pixels: u32,
    },
}

/// Where the program has got to. It is apart from the RAM so that it can live in host registers.
#[derive(Clone, Copy, Default)]
struct Pipeline {
    fetched: Instruction,
    /// The address after that of `fetched`.
    next: usize,
    flags: Flags,
}

/// A running cog. It keeps no time of its own: its owner says when it goes on.
#[derive(Clone)]
pub struct Cog {
    ram: [u32; LONGS],
    pipeline: Pipeline,
    par: u32,
    pending: Option<Pending>,
}

impl Cog {
    /// A cog about to load its program from the hub address `code`.
    pub fn new(code: u16, par: u16) -> Self {
        let pending = Some(Pending::Load { from: code, long: 0 });
        Self { ram: [0; LONGS], pipeline: Pipeline::default(), par: par.into(), pending }
    }

    /// The address of the next instruction, the flags and PAR.
    pub fn registers(&self) -> Vec<(&'static str, u32)> {
        let (pc, flags) = (self.pc().into(), self.pipeline.flags);
        vec![("PC", pc), ("Z", flags.zero().into()), ("C", flags.carry().into()), ("PAR", self.par)]
    }

    /// Runs from `time` until `limit`, or until it has to wait. Gives the time at which to go on.
    #[inline(always)]
    pub fn run(&mut self, bus: &mut impl Bus, mut time: u64, limit: u64) -> u64 {
        let resumed = match self.pending {
            None => Continue(time),
            Some(Pending::Drive(register)) => self.drive(bus, time, register),
            Some(Pending::Load { from, long }) => self.load(bus, time, from, long),
            Some(Pending::Pins(wait)) => self.await_pins(bus, time, wait),
            Some(Pending::Video { colours, pixels }) => self.hand_over(bus, time, colours, pixels),
        };
        match resumed {
            Continue(later) => time = later,
            Break(later) => return later,
        }
        let mut pipeline = self.pipeline;
        while time < limit {
            match self.step(&mut pipeline, bus, time) {
                Continue(later) => time = later,
                Break(later) => {
                    time = later;
                    break;
                }
            }
        }
        self.pipeline = pipeline;
        time
    }

    /// An instruction that is not yet due is left as it is, to be tried again.
    #[inline(always)]
    fn step(&mut self, now: &mut Pipeline, bus: &mut impl Bus, time: u64) -> Progress {
        let instruction = now.fetched;
        if !instruction.runs_with(now.flags) {
            self.fetch(now, now.next);
            // Time is far from overflowing, and this loop is too hot to check.
            return Continue(time.wrapping_add(INSTRUCTION_CLOCKS));
        }
        let d = self.ram[instruction.destination()];
        let s = match instruction.source() {
            literal if instruction.is_immediate() => literal as u32,
            address @ ..PAR => self.ram[address],
            PAR => self.par,
            special => self.special(
                bus,
                time,
                special,
                if instruction.opcode() == AND { d } else { u32::MAX },
            )?,
        };
        let end = for_each_opcode!(HEAD = instruction.head() => {
            self.execute::<HEAD>(now, bus, time, d, s)
        })?;
        let register = instruction.destination();
        if register >= OUTA {
            std::hint::cold_path();
            if instruction.writes_result() {
                return self.drive(bus, end, register);
            }
        }
        Continue(end)
    }

    /// Each [head](Instruction::head) has its own copy, which works out only the flags it writes.
    #[inline(always)]
    fn execute<const HEAD: u8>(
        &mut self,
        now: &mut Pipeline,
        bus: &mut impl Bus,
        time: u64,
        d: u32,
        s: u32,
    ) -> Progress {
        let instruction = now.fetched.with_head(HEAD);
        let opcode = u32::from(HEAD >> 2);
        let (mut result, mut flags) = alu::compute(opcode, d, s, now.flags, now.next as u32);
        let (mut next, mut end) = (now.next, time.wrapping_add(INSTRUCTION_CLOCKS));
        match opcode {
            RDBYTE | RDWORD | RDLONG | HUBOP => {
                let slot = bus.hub_slot(time);
                if !bus.is_due(slot) {
                    return Break(slot);
                }
                end = slot.wrapping_add(HUB_CLOCKS);
                let (value, carry) = Self::use_hub(bus, slot, instruction, d, s);
                (result, flags) = (value, Flags::new(value == 0, carry));
            }
            JMPRET => next = s as usize,
            DJNZ | TJNZ | TJZ if (result == 0) == (opcode == TJZ) => next = s as usize,
            DJNZ | TJNZ | TJZ => {
                // The target was fetched in vain, so the next fetch sees this result.
                end += INSTRUCTION_CLOCKS;
                self.store(instruction, result);
            }
            WAITCNT => end = time + WAIT_CLOCKS + u64::from(d.wrapping_sub(bus.count(time + 1))),
            _ => {}
        }
        self.fetch(now, next);
        instruction.update(&mut now.flags, flags);
        self.store(instruction, result);
        if let WAITPEQ | WAITPNE = opcode {
            let wait = PinWait { mask: s, state: d, equal: opcode == WAITPEQ };
            self.pending = Some(Pending::Pins(wait));
            return Break(time + 1);
        }
        if opcode == WAITVID {
            let handover = bus.video_handover(time);
            return self.hand_over(bus, handover, d, s);
        }
        Continue(end)
    }

    /// Passes a special register's new value on, or leaves that pending until it is due.
    #[inline(always)]
    fn drive(&mut self, bus: &mut impl Bus, time: u64, register: usize) -> Progress {
        if !bus.is_due(time) {
            self.pending = Some(Pending::Drive(register));
            return Break(time);
        }
        self.pending = None;
        bus.drive(time, register, self.ram[register]);
        Continue(time)
    }

    #[inline(always)]
    fn fetch(&self, now: &mut Pipeline, address: usize) {
        now.fetched = Instruction(self.ram[address % LONGS]);
        now.next = address % LONGS + 1;
    }

    #[inline(always)]
    fn store(&mut self, instruction: Instruction, result: u32) {
        if instruction.writes_result() {
            self.ram[instruction.destination()] = result;
        }
    }

    #[inline(always)]
    fn use_hub(bus: &mut impl Bus, time: u64, what: Instruction, d: u32, s: u32) -> (u32, bool) {
        let size = Size::from_bits(what.opcode());
        if what.opcode() == HUBOP {
            bus.operate(time, HubOp::from_bits(s), d)
        } else if what.writes_result() {
            (bus.read(size, s as u16), false)
        } else {
            bus.write(size, s as u16, d);
            (d, false)
        }
    }

    /// A special register after PAR, as a source. As a destination, each reads as the RAM behind it.
    /// Only the bits in `mask` will be used.
    fn special(
        &self,
        bus: &mut impl Bus,
        time: u64,
        address: usize,
        mask: u32,
    ) -> ControlFlow<u64, u32> {
        Continue(match address {
            CNT => bus.count(time),
            INA | PHSA | PHSB if !bus.is_due(time) => return Break(time),
            INA => bus.pins(time, mask),
            PHSA | PHSB => bus.phase(time, address - PHSA),
            _ => self.ram[address],
        })
    }

    /// Goes on loading, a long at each turn at the hub.
    #[inline(never)]
    fn load(&mut self, bus: &impl Bus, time: u64, mut from: u16, mut long: usize) -> Progress {
        let mut time = bus.hub_slot(time);
        while bus.is_due(time) {
            if long == PAR {
                self.pending = None;
                (self.pipeline.fetched, self.pipeline.next) = (Instruction(self.ram[0]), 1);
                let rest = (LONGS - PAR - 1) as u64 * HUB_PERIOD;
                return Continue(time + rest + HUB_CLOCKS + INSTRUCTION_CLOCKS);
            }
            self.ram[long] = bus.read_code(from);
            (time, from, long) = (time + HUB_PERIOD, from.wrapping_add(4), long + 1);
        }
        self.pending = Some(Pending::Load { from, long });
        Break(time)
    }

    #[inline(never)]
    fn hand_over(&mut self, bus: &mut impl Bus, time: u64, colours: u32, pixels: u32) -> Progress {
        if !bus.is_due(time) {
            self.pending = Some(Pending::Video { colours, pixels });
            return Break(time);
        }
        self.pending = None;
        bus.hand_over_video(time, colours, pixels);
        Continue(time + WAITVID_CLOCKS)
    }

    #[inline(never)]
    fn await_pins(&mut self, bus: &mut impl Bus, time: u64, wait: PinWait) -> Progress {
        if !bus.is_due(time) {
            return Break(time);
        }
        if let Some(again) = bus.await_pins(time, wait) {
            return Break(again);
        }
        self.pending = None;
        Continue(time + WAIT_CLOCKS - 1)
    }
}
