//! The NMOS 6502.
//!
//! Modelled: all 256 opcodes with every bus cycle in order (dummy reads and writes too), decimal
//! mode with its flags, reset, and IRQ and NMI sampled cycle by cycle.
//!
//! Not modelled: the SO pin. RDY is the bus's business: it may let cycles pass inside `read`.

mod addressing;
mod alu;
mod execute;
mod interrupts;
pub(crate) mod opcodes;

use super::dispatch::for_each_opcode;
use interrupts::Interrupts;

/// What a 6502 is wired to. Each `read` or `write` is one clock cycle.
pub trait Bus {
    /// A read cycle.
    fn read(&mut self, address: u16) -> u8;

    /// A write cycle.
    fn write(&mut self, address: u16, value: u8);

    /// Has the last word on a byte that an instruction has read from memory in order to use it. It
    /// is no cycle, and is not asked about fetches or reads in passing.
    #[inline(always)]
    fn review_operand(&mut self, _address: u16, value: u8) -> u8 {
        value
    }

    /// Whether IRQ was asserted during the latest cycle.
    fn irq(&self) -> bool {
        false
    }

    /// Whether NMI was asserted during the latest cycle. The CPU finds the edge.
    fn nmi(&self) -> bool {
        false
    }
}

/// The bits of the status register.
mod flag {
    pub const C: u8 = 0x01;
    pub const Z: u8 = 0x02;
    pub const I: u8 = 0x04;
    pub const D: u8 = 0x08;
    pub const B: u8 = 0x10;
    pub const UNUSED: u8 = 0x20;
    pub const V: u8 = 0x40;
    pub const N: u8 = 0x80;
}

const STACK_PAGE: u16 = 0x0100;

/// An NMOS 6502. The default has every register at zero.
#[derive(Clone, Debug, Default)]
pub struct Cpu {
    /// Program counter.
    pub pc: u16,
    /// Accumulator.
    pub a: u8,
    /// Index register X.
    pub x: u8,
    /// Index register Y.
    pub y: u8,
    /// Stack pointer.
    pub s: u8,
    /// Status. Bits 4 and 5 do not exist on the chip, so no instruction reads or changes them here.
    pub p: u8,
    interrupts: Interrupts,
    jammed: bool,
}

impl Cpu {
    /// Runs one instruction, or the entry to one interrupt, or one cycle of a jammed CPU.
    // It is large, so a machine calls it from one place.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut impl Bus) {
        if self.jammed {
            bus.read(0xFFFF);
        } else if self.interrupts.due {
            self.take_interrupt(bus);
        } else {
            for_each_opcode!(OPCODE = self.fetch(bus) => self.execute::<OPCODE>(bus));
        }
    }

    /// Whether it has met one of the opcodes that lock it up until reset.
    pub(crate) fn is_jammed(&self) -> bool {
        self.jammed
    }

    pub(crate) fn registers(&self) -> Vec<(&'static str, u32)> {
        let bytes = [("a", self.a), ("x", self.x), ("y", self.y), ("s", self.s), ("p", self.p)];
        let bytes = bytes.map(|(name, value)| (name, value.into()));
        [("pc", self.pc.into())].into_iter().chain(bytes).collect()
    }

    #[inline(always)]
    fn read(&mut self, bus: &mut impl Bus, address: u16) -> u8 {
        self.poll_interrupts(bus);
        bus.read(address)
    }

    #[inline(always)]
    fn write(&mut self, bus: &mut impl Bus, address: u16, value: u8) {
        self.poll_interrupts(bus);
        bus.write(address, value);
    }

    #[inline(always)]
    fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let byte = self.read(bus, self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    /// A cycle with nothing to fetch still reads, at the program counter.
    #[inline(always)]
    fn idle(&mut self, bus: &mut impl Bus) {
        self.read(bus, self.pc);
    }

    #[inline(always)]
    fn read_stack(&mut self, bus: &mut impl Bus) -> u8 {
        self.read(bus, STACK_PAGE | u16::from(self.s))
    }

    #[inline(always)]
    fn push(&mut self, bus: &mut impl Bus, value: u8) {
        self.write(bus, STACK_PAGE | u16::from(self.s), value);
        self.s = self.s.wrapping_sub(1);
    }

    #[inline(always)]
    fn pull(&mut self, bus: &mut impl Bus) -> u8 {
        self.s = self.s.wrapping_add(1);
        self.read_stack(bus)
    }

    #[inline(always)]
    fn push_pc(&mut self, bus: &mut impl Bus) {
        let [low, high] = self.pc.to_le_bytes();
        self.push(bus, high);
        self.push(bus, low);
    }

    #[inline(always)]
    fn flag(&self, mask: u8) -> bool {
        self.p & mask != 0
    }

    #[inline(always)]
    fn set_flag(&mut self, mask: u8, on: bool) {
        self.p = self.p & !mask | if on { mask } else { 0 };
    }
}
