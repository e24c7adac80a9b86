//! The Spectrum, driven by small programs.

mod basic;
mod calculator;
mod chosen_rom;
mod files;
mod firmware;
mod input;
mod paging;
mod picture;
mod real;
mod resuming;
mod rom_reads;
mod running;
mod sound;
mod tapes;
mod timing;

use flipside_emulation::machines::spectrum::{FRAME_CYCLES, Spectrum};
use flipside_emulation::machines::{Machine, Stop};
use flipside_emulation::toolchain::{Program, Source, asmz80};

use crate::support::type_text;

/// Where the programs leave what they find.
const RESULTS: u16 = 0xC000;

/// Assembles at $8000, with `|` for a new line.
fn assemble(text: &str) -> Program {
    let text = format!("results equ {RESULTS}\n org $8000\n {}\n", text.replace('|', "\n"));
    asmz80::assemble(&Source::new("test.asm", text)).unwrap_or_else(|why| panic!("{why}"))
}

/// With interrupts disabled and a black screen, so that only the program's doings show.
fn bare(program: &Program) -> Spectrum {
    let mut spectrum = Spectrum::new(program, None).unwrap();
    (spectrum.cpu_mut().iff1, spectrum.cpu_mut().iff2) = (false, false);
    (0x5800..0x5B00).for_each(|address| spectrum.poke(address, 0));
    spectrum
}

fn start(text: &str) -> Spectrum {
    bare(&assemble(text))
}

fn run_frames(spectrum: &mut Spectrum, frames: u64) -> Stop {
    spectrum.run(spectrum.cycles() + frames * FRAME_CYCLES, &[])
}

/// A machine about to run the code at exactly this T-state of its second frame.
fn start_at(time: u64, text: &str) -> Spectrum {
    let program = assemble(&format!("here: {text}| org $F000| nop| ld b,0| xor a| out ($fe),a"));
    let mut spectrum = bare(&program);
    // A black border, and a stack that the ULA does not hold up.
    (spectrum.cpu_mut().pc, spectrum.cpu_mut().sp) = (0xF003, 0xFF00);
    spectrum.run(FRAME_CYCLES, &[0xF006]);
    // Steps of 4 and 7 T-states can make up any time.
    while spectrum.cycles() < FRAME_CYCLES + time {
        let whole_nops = (FRAME_CYCLES + time - spectrum.cycles()).is_multiple_of(4);
        spectrum.cpu_mut().pc = if whole_nops { 0xF000 } else { 0xF001 };
        spectrum.run(spectrum.cycles() + 1, &[]);
    }
    spectrum.cpu_mut().pc = program.symbol("here").unwrap();
    spectrum
}

fn dump(spectrum: &Spectrum, start: u16, length: u16) -> Vec<u8> {
    (0..length).map(|offset| spectrum.peek(start + offset)).collect()
}

fn word(spectrum: &Spectrum, address: u16) -> u16 {
    u16::from_le_bytes([spectrum.peek(address), spectrum.peek(address + 1)])
}

fn set_word(spectrum: &mut Spectrum, address: u16, value: u16) {
    (address..).zip(value.to_le_bytes()).for_each(|(at, byte)| spectrum.poke(at, byte));
}

/// A free ROM, for the tests of one that the user has chosen.
fn opense() -> Vec<u8> {
    let folders = ["/usr/share/spectrum-roms", "/usr/local/share/spectrum-roms", "/usr/share/fuse"];
    let rom = folders.iter().find_map(|folder| std::fs::read(format!("{folder}/opense.rom")).ok());
    rom.expect("OpenSE BASIC, from the opense-basic package, is installed")
}
