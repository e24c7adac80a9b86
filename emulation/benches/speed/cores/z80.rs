//! Our Z80, and the `z80emu` and `z80` crates.

use flipside_emulation::cpu::z80::{Bus, Cpu, State};
use flipside_emulation::toolchain::{Source, asmz80};
use z80emu::Cpu as _;
use z80emu::host::TsCounter;

use super::{Clocked, Ram, Run, compare};

impl Bus for Clocked {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        *self.cycle(address, 4)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        *self.cycle(address, 3)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        *self.cycle(address, 3) = value;
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        self.cycle(address, t_states);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.idle(port, 4);
        0xFF
    }

    fn output(&mut self, port: u16, _value: u8) {
        self.idle(port, 4);
    }

    fn acknowledge(&mut self) -> u8 {
        unreachable!("nothing interrupts")
    }
}

impl z80emu::Memory for Ram {
    type Timestamp = u64;

    #[inline(always)]
    fn read_debug(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    #[inline(always)]
    fn write_mem(&mut self, address: u16, value: u8, _time: u64) {
        self.0[usize::from(address)] = value;
    }
}

impl z80emu::Io for Ram {
    type Timestamp = u64;
    type WrIoBreak = ();
    type RetiBreak = ();
}

impl z80::Z80_io for Ram {
    #[inline(always)]
    fn read_byte(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    #[inline(always)]
    fn write_byte(&mut self, address: u16, value: u8) {
        self.0[usize::from(address)] = value;
    }
}

#[inline(never)]
fn run_to_halt(cpu: &mut Cpu, bus: &mut Clocked) {
    while cpu.state != State::Halted {
        cpu.step(bus);
    }
}

fn ours(ram: Ram) -> Run {
    let core = (Cpu::default(), Clocked::new(ram));
    Run::of(core, |(cpu, bus)| run_to_halt(cpu, bus), |(_, bus)| (bus.cycles, bus.ram))
}

/// Its fastest way is its own loop, which a HALT ends.
fn z80emu(ram: Ram) -> Run {
    let core = (z80emu::Z80NMOS::default(), ram, TsCounter::<u64>::default());
    Run::of(
        core,
        |(cpu, ram, clock)| _ = cpu.execute_with_limit(ram, clock, u64::MAX),
        |(_, ram, clock)| (clock.0.0, ram),
    )
}

#[inline(never)]
fn step_to_halt(cpu: &mut z80::Z80, ram: &mut Ram) -> u64 {
    let mut cycles = 0;
    while !cpu.halted {
        cycles += u64::from(cpu.step(ram));
    }
    cycles
}

fn z80(ram: Ram) -> Run {
    Run::of(
        (z80::Z80::new(), ram, 0),
        |(cpu, ram, cycles)| *cycles = step_to_halt(cpu, ram),
        |(_, ram, cycles)| (cycles, ram),
    )
}

pub fn measure() {
    let source = Source::new("work.asm", include_str!("work.asm"));
    let ram = Ram::with(&asmz80::assemble(&source).unwrap_or_else(|why| panic!("{why}")));
    let [ours, z80emu, z80] = [ours, z80emu, z80].map(|core| {
        let ram = &ram;
        move || core(ram.clone())
    });
    compare([("Z80", &ours), ("z80emu", &z80emu), ("z80", &z80)], 1.0);
}
