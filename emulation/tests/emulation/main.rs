//! The emulation package's tests, in one binary so that they link once.

mod assembler;
mod atari;
mod command_line;
mod cpu_interrupts;
mod cpu_vectors;
mod inspector;
mod lab_machine;
mod m2000;
mod mads;
mod pages;
mod propeller;
mod reading;
mod sjasmplus;
mod spectrum;
mod spin;
mod support;
mod taps;
mod test_data;
mod turnkey;
mod z80_assembler;
mod z80_vectors;

use flipside_emulation::machines::lab6502::START;
use flipside_emulation::toolchain::{Program, Source, asm6502};

fn assemble(text: &str) -> Program {
    asm6502::assemble(&Source::new("test.6502", text), START).unwrap_or_else(|why| panic!("{why}"))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
