//! The Atari 800, through small programs that drive its chips.

mod antic;
mod forth;
mod gtia;
mod input;
mod loading;
mod math;
mod needs;
mod os;
mod pokey;
mod real_cases;
mod timing;

use flipside_emulation::machines::atari800::{Atari800, ORIGIN};
use flipside_emulation::machines::{Machine, Stop};
use flipside_emulation::toolchain::xex::Xex;
use flipside_emulation::toolchain::{Source, asm6502};

use crate::support::register;

const SECOND: u64 = 1_789_773;
const FRAME: u64 = 114 * 262;

const COLBK: u16 = 0xD01A;
const DMACTL: u16 = 0xD400;
const NMIEN: u16 = 0xD40E;
const LIST: u16 = 0x3000;
const SCREEN: u16 = 0x4000;
const FONT: u16 = 0x5000;
/// Where a test's interrupt handler goes.
const HANDLER: u16 = 0x2800;
/// The colour clock at which a playfield of normal width begins.
const LEFT: usize = 48;

/// Bytes to store, from an address up.
type Poke<'a> = (u16, &'a [u8]);

fn executable(code: &str) -> Xex {
    let program = asm6502::assemble(&Source::new("test.6502", code), ORIGIN);
    Xex::from(&program.unwrap_or_else(|why| panic!("{why}")))
}

fn boot(code: &str) -> Atari800 {
    Atari800::new(&executable(code), None).unwrap()
}

/// Stops the OS's interrupts and display, makes the stores, and runs `code` for three frames.
/// The background is grey 0, and the playfields are greys 2, 4, 6 and 8.
fn bare(pokes: &[Poke], code: &str) -> Atari800 {
    let defaults: [Poke; 5] = [
        (NMIEN, &[0]),
        (DMACTL, &[0, 0, 0, (LIST >> 8) as u8]),
        (0xD409, &[(FONT >> 8) as u8]),
        (0xD016, &[2, 4, 6, 8, 0]),
        (0xD20E, &[0]),
    ];
    let stores = defaults.iter().chain(pokes).flat_map(|&(start, bytes)| (start..).zip(bytes));
    let stores: String =
        stores.map(|(address, byte)| format!("lda #{byte}\nsta ${address:04x}\n")).collect();
    let mut atari =
        boot(&format!("sei\n{stores}jmp code\nidle: jmp idle\ncode:\n{code}\njmp idle"));
    run(&mut atari, 3 * FRAME);
    atari
}

/// A bare machine whose display list has these instructions. The first reads from `SCREEN`.
fn display(instructions: &[u8], pokes: &[Poke], code: &str) -> Atari800 {
    let list = [&[instructions[0] | 0x40][..], &SCREEN.to_le_bytes(), &instructions[1..]].concat();
    let list = [&list[..], &[0x41], &LIST.to_le_bytes()].concat();
    bare(&[&[(LIST, &list[..]), (DMACTL, &[0x22])], pokes].concat(), code)
}

fn run(atari: &mut Atari800, cycles: u64) -> Stop {
    atari.run(atari.cycles() + cycles, &[])
}

/// The times at which the CPU arrives at `address` in the next `cycles`.
fn visits(atari: &mut Atari800, address: u16, cycles: u64) -> Vec<u64> {
    let end = atari.cycles() + cycles;
    std::iter::from_fn(|| (atari.run(end, &[address]) != Stop::Deadline).then(|| atari.cycles()))
        .collect()
}

/// A loop that keeps copying a chip's register to $80.
fn reader(address: u16) -> String {
    format!("read: lda ${address:04x}\nsta $80\njmp read")
}

/// Each row of the picture from a colour clock on: a hex digit for a grey, and `*` for a colour.
fn greys(atari: &Atari800, clock: usize, dots: usize) -> Vec<String> {
    let picture = atari.pictures().remove(0);
    let digit = |&[red, green, blue, _]: &[u8; 4]| {
        let grey = char::from_digit(u32::from(red) / 17, 16);
        grey.filter(|_| red == green && green == blue).unwrap_or('*')
    };
    let rows = picture.pixels.chunks(picture.width as usize);
    rows.map(|row| row[2 * (clock - 44)..][..dots].iter().map(digit).collect()).collect()
}

fn stretched(pixels: &str, dots: usize) -> String {
    pixels.chars().flat_map(|pixel| std::iter::repeat_n(pixel, dots)).collect()
}
