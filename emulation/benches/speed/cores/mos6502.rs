//! Our 6502 and the `mos6502` crate.

use flipside_emulation::cpu::mos6502::{Bus, Cpu};
use flipside_emulation::toolchain::{Source, asm6502};
use mos6502::instruction::Nmos6502;

use super::{Clocked, Ram, Run, compare};

const START: u16 = 0x0600;

impl Bus for Clocked {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        *self.cycle(address, 1)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        *self.cycle(address, 1) = value;
    }
}

impl mos6502::memory::Bus for Ram {
    #[inline(always)]
    fn get_byte(&mut self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    #[inline(always)]
    fn set_byte(&mut self, address: u16, value: u8) {
        self.0[usize::from(address)] = value;
    }
}

#[inline(never)]
fn run_to(cpu: &mut Cpu, bus: &mut Clocked, end: u16) {
    while cpu.pc != end {
        cpu.step(bus);
    }
}

fn ours(ram: Ram, end: u16) -> Run {
    let mut cpu = Cpu::default();
    cpu.pc = START;
    let core = (cpu, Clocked::new(ram), end);
    Run::of(core, |(cpu, bus, end)| run_to(cpu, bus, *end), |(_, bus, _)| (bus.cycles, bus.ram))
}

/// `run` is its fastest way, since it never looks for an interrupt. It ends at the JAM.
fn peer(ram: Ram) -> Run {
    const JAM_CYCLES: u64 = 2;
    let mut cpu = mos6502::cpu::CPU::new(ram, Nmos6502);
    cpu.registers.program_counter = START;
    Run::of(cpu, |cpu| cpu.run(), |cpu| (cpu.cycles - JAM_CYCLES, cpu.memory))
}

pub fn measure() {
    let source = Source::new("work.6502", include_str!("work.6502"));
    let program = asm6502::assemble(&source, START).unwrap_or_else(|why| panic!("{why}"));
    let (ram, end) = (Ram::with(&program), program.symbol("done").expect("it has an end"));
    compare([("6502", &|| ours(ram.clone(), end)), ("mos6502", &|| peer(ram.clone()))], 2.0);
}
