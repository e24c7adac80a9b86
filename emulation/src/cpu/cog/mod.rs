//! One of the Propeller P8X32A's eight processors.
//!
//! Modelled: every instruction with its flags and clocks, loading from the hub a long at a time,
//! the fetch that comes before the previous result is written, the special registers' shadows, and
//! the operands that the video generator takes when there is no WAITVID.
//!
//! `Cog::step` can run any instruction from its bits. The common ones are decoded once instead,
//! and run by a routine of their own until they are written over.

mod alu;
mod bus;
mod decoded;
mod inspect;
pub mod instruction;
mod routines;

use std::ops::ControlFlow::{self, Break, Continue};

pub use bus::{Bus, HubOp, PinWait, Size, register};
use decoded::{CELLS, Decoded};
use instruction::{Flags, Instruction, opcode::*};
use register::{CNT, INA, OUTA, PAR, PHSA, PHSB};
use routines::Routine;

/// Clocks from one of a cog's turns at the hub to its next.
pub const HUB_PERIOD: u64 = 16;
/// Clocks from COGINIT to the first instruction. All 512 longs take a turn, though 496 are kept.
pub const LOAD_CLOCKS: u64 = LONGS as u64 * HUB_PERIOD;

const LONGS: usize = 512;
pub const INSTRUCTION_CLOCKS: u64 = 4;
pub const HUB_CLOCKS: u64 = 8;
pub const WAIT_CLOCKS: u64 = 6;
pub const WAITVID_CLOCKS: u64 = 4;
/// Clocks into an instruction at which it has its operands. So a PHS that was written just before
/// has had FRQ added twice.
pub const OPERAND_CLOCKS: u64 = 2;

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
    Drive {
        register: usize,
        value: u32,
    },
    Pins(PinWait),
    Video {
        colours: u32,
        pixels: u32,
    },
}

/// A running cog. It keeps no time of its own: its owner says when it goes on.
#[derive(Clone)]
pub struct Cog<B> {
    ram: [u32; CELLS],
    /// What was last decoded at each address, and what runs it or decodes it afresh.
    decoded: [Decoded; LONGS],
    routines: [Routine<B>; CELLS],
    pc: usize,
    flags: Flags,
    /// The next instruction as it was fetched, if it has since been written over.
    stale: Option<Instruction>,
    /// What a hub instruction found in a special register, as it began to wait for its turn.
    held_source: Option<u32>,
    par: u32,
    /// The time at which the routines stop calling each other.
    limit: u64,
    pending: Option<Pending>,
    /// Whether its video generator takes frames from instructions other than WAITVID.
    shows_operands: bool,
}

impl<B: Bus> Cog<B> {
    /// A cog about to load its program from the hub address `code`.
    pub fn new(code: u16, par: u16) -> Self {
        Self {
            ram: [0; _],
            decoded: [Decoded::NOTHING; _],
            routines: [routines::decode; _],
            pc: 0,
            flags: Flags::default(),
            stale: None,
            held_source: None,
            par: par.into(),
            limit: 0,
            pending: Some(Pending::Load { from: code, long: 0 }),
            shows_operands: false,
        }
    }

    /// The address of the next instruction, the flags and PAR.
    pub fn registers(&self) -> Vec<(&'static str, u32)> {
        let (pc, flags) = (self.pc().into(), self.flags);
        vec![("PC", pc), ("Z", flags.zero().into()), ("C", flags.carry().into()), ("PAR", self.par)]
    }

    /// Runs from `time` until `limit`, or until it has to wait. Gives the time at which to go on.
    #[inline(always)]
    pub fn run(&mut self, bus: &mut B, time: u64, limit: u64) -> u64 {
        let (Continue(later) | Break(later)) = self.run_on(bus, time, limit);
        later
    }

    #[inline(always)]
    fn run_on(&mut self, bus: &mut B, mut time: u64, limit: u64) -> Progress {
        loop {
            if let Some(pending) = self.pending {
                time = self.resume(bus, time, pending)?;
            }
            if time >= limit {
                return Break(time);
            }
            if self.shows_operands {
                self.show_operands(bus, time)?;
            } else if self.stale.is_none() {
                let began = time;
                time = self.run_routines(bus, began, limit)?;
                if time != began {
                    continue;
                }
            }
            time = self.step(bus, time)?;
        }
    }

    /// Writes a cell, which may have been an instruction.
    #[inline(always)]
    fn write(&mut self, cell: usize, value: u32) {
        self.ram[cell] = value;
        self.routines[cell] = routines::decode;
    }

    fn fetched(&self) -> Instruction {
        self.stale.unwrap_or(Instruction(self.ram[self.pc]))
    }

    #[inline(always)]
    fn resume(&mut self, bus: &mut B, time: u64, pending: Pending) -> Progress {
        match pending {
            Pending::Drive { register, value } => self.drive(bus, time, register, value),
            Pending::Load { from, long } => self.load(bus, time, from, long),
            Pending::Pins(wait) => self.await_pins(bus, time, wait),
            Pending::Video { colours, pixels } => self.hand_over(bus, time, colours, pixels),
        }
    }

    #[inline(never)]
    fn show_operands(&mut self, bus: &mut B, time: u64) -> ControlFlow<u64> {
        let instruction = self.fetched();
        // Looking at the pins would count as the program's reading them.
        let source = match instruction.source() {
            INA if !instruction.is_immediate() => 0,
            _ => self.source(bus, time, instruction)?,
        };
        let destination = self.ram[instruction.destination()];
        let Some(goes_on) = bus.show_operands(time, destination, source) else {
            return Break(time);
        };
        self.shows_operands = goes_on;
        Continue(())
    }

    #[inline(always)]
    fn source(&self, bus: &mut B, time: u64, instruction: Instruction) -> ControlFlow<u64, u32> {
        match instruction.source() {
            literal if instruction.is_immediate() => Continue(literal as u32),
            address @ ..PAR => Continue(self.ram[address]),
            PAR => Continue(self.par),
            _ => self.held_source.map_or_else(|| self.special(bus, time, instruction), Continue),
        }
    }

    /// Runs any instruction. One that is not yet due is left as it is, to be tried again.
    #[inline(never)]
    fn step(&mut self, bus: &mut B, time: u64) -> Progress {
        let instruction = self.fetched();
        let opcode = instruction.opcode();
        let (mut next, mut end) = (self.pc + 1, time + INSTRUCTION_CLOCKS);
        if !instruction.runs_with(self.flags) {
            (self.pc, self.stale) = (next % LONGS, None);
            return Continue(end);
        }
        let register = instruction.destination();
        let d = self.ram[register];
        let s = self.source(bus, time, instruction)?;
        let (mut result, mut flags) = alu::compute(opcode, d, s, self.flags, next as u32);
        let mut has_fetched = true;
        match opcode {
            RDBYTE | RDWORD | RDLONG | HUBOP => {
                let slot = bus.hub_slot(time);
                let reads = opcode != HUBOP && instruction.writes_result();
                if !bus.is_due(slot) || reads && !bus.lets_read(slot, s as u16) {
                    self.held_source = instruction.senses().then_some(s);
                    return Break(slot);
                }
                self.held_source = None;
                end = slot.wrapping_add(HUB_CLOCKS);
                let (value, carry) = Self::use_hub(bus, slot, instruction, d, s);
                (result, flags) = (value, Flags::new(value == 0, carry));
            }
            JMPRET => next = s as usize,
            DJNZ | TJNZ | TJZ if (result == 0) == (opcode == TJZ) => next = s as usize,
            // The target was fetched in vain, so the next fetch sees this result.
            DJNZ | TJNZ | TJZ => (end, has_fetched) = (end + INSTRUCTION_CLOCKS, false),
            WAITCNT => end = time + WAIT_CLOCKS + u64::from(d.wrapping_sub(bus.count(time + 1))),
            _ => {}
        }
        (self.pc, self.stale) = (next % LONGS, None);
        instruction.update(&mut self.flags, flags);
        if instruction.writes_result() {
            if register == self.pc && has_fetched {
                self.stale = Some(Instruction(d));
            }
            self.write(register, result);
        }
        match opcode {
            WAITPEQ | WAITPNE => {
                let wait = PinWait { mask: s, state: d, equal: opcode == WAITPEQ };
                self.pending = Some(Pending::Pins(wait));
                Break(time + 1)
            }
            WAITVID => {
                let handover = bus.video_handover(time);
                self.hand_over(bus, handover, d, s)
            }
            _ if register >= OUTA && instruction.writes_result() => {
                self.drive(bus, end, register, alu::driven(opcode, d, s, result))
            }
            _ => Continue(end),
        }
    }

    /// Passes a special register's new value on, or leaves that pending until it is due.
    #[inline(always)]
    fn drive(&mut self, bus: &mut B, time: u64, register: usize, value: u32) -> Progress {
        if !bus.is_due(time) {
            self.pending = Some(Pending::Drive { register, value });
            return Break(time);
        }
        self.pending = None;
        bus.drive(time, register, value);
        Continue(time)
    }

    #[inline(always)]
    fn use_hub(bus: &mut B, time: u64, what: Instruction, d: u32, s: u32) -> (u32, bool) {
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
    #[inline(always)]
    fn special(&self, bus: &mut B, time: u64, what: Instruction) -> ControlFlow<u64, u32> {
        let address = what.source();
        let mask = if what.opcode() == AND { self.ram[what.destination()] } else { u32::MAX };
        Continue(match address {
            CNT => bus.count(time),
            INA | PHSA | PHSB if !bus.is_due(time) => return Break(time),
            INA => bus.pins(time, mask),
            PHSA | PHSB => bus.phase(time, OPERAND_CLOCKS, address - PHSA),
            _ => self.ram[address],
        })
    }

    /// Goes on loading, a long at each turn at the hub.
    #[inline(never)]
    fn load(&mut self, bus: &mut B, time: u64, mut from: u16, mut long: usize) -> Progress {
        let mut time = bus.hub_slot(time);
        while bus.is_due(time) {
            if long == PAR {
                self.pending = None;
                let rest = (LONGS - PAR - 1) as u64 * HUB_PERIOD;
                return Continue(time + rest + HUB_CLOCKS + INSTRUCTION_CLOCKS);
            }
            self.ram[long] = bus.read_code(from);
            (time, from, long) = (time + HUB_PERIOD, from.wrapping_add(4), long + 1);
        }
        self.pending = Some(Pending::Load { from, long });
        Break(time)
    }

    #[inline(always)]
    fn hand_over(&mut self, bus: &mut B, time: u64, colours: u32, pixels: u32) -> Progress {
        if !bus.is_due(time) {
            self.pending = Some(Pending::Video { colours, pixels });
            return Break(time);
        }
        self.pending = None;
        self.shows_operands = bus.hand_over_video(time, colours, pixels);
        Continue(time + WAITVID_CLOCKS)
    }

    #[inline(never)]
    fn await_pins(&mut self, bus: &mut B, time: u64, wait: PinWait) -> Progress {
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
