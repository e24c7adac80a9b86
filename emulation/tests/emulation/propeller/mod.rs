//! The Propeller and its breadboard, running programs that our compiler builds.

mod bench;
mod board;
mod cogs;
mod counters;
mod font;
mod instructions;
mod interpreter;
mod keys;
mod library;
mod loading;
mod ordering;
mod serial;
mod video;

use std::path::Path;

use flipside_emulation::machines::propeller::Propeller;
use flipside_emulation::machines::{Halt, Machine, Stop};
use flipside_emulation::reader::{Language, Listing, Reader};
use flipside_emulation::toolchain::{Program, Source};

use crate::support::{compile_spin, register};

const SECOND: u64 = 80_000_000;
const MILLISECOND: u64 = SECOND / 1000;
/// Where the programs leave their results.
const OUT: u16 = 0x7000;

const PRELUDE: &str = "CON\n  _clkmode = xtal1 + pll16x\n  _xinfreq = 5_000_000\n  OUT = $7000\n";
/// Lets a Spin program `put` its results one after another.
const PUT: &str = "\nVAR long results\nPRI put(value)\n  long[OUT][results++] := value\n";

fn compile(text: &str) -> Program {
    compile_spin(&Source::new("test.spin", format!("{PRELUDE}{text}{PUT}")))
}

fn boot(text: &str) -> Propeller {
    Propeller::new(compile(text).bytes(), None).unwrap()
}

/// A program that may use our library, with the bench's instruments.
fn on_bench(text: &str) -> Propeller {
    let source = Source::new("test.spin", format!("{PRELUDE}{text}{PUT}"));
    let listing = Listing { language: Language::Spin, source, mended: Vec::new() };
    let built = Reader::new(Path::new("unsaved/test.spin"), None).build(&listing);
    let built = built.unwrap_or_else(|why| panic!("{why}"));
    Propeller::new(built.program().unwrap().bytes(), None).unwrap().on_bench()
}

/// A program of one method, with these statements and the locals `x`, `y`, `z` and `i`.
fn main_of(statements: &str) -> String {
    format!("PUB main | x, y, z, i\n  {}\n", statements.replace('\n', "\n  "))
}

/// A program whose second cog runs these instructions and stops. `call #emit` puts out `x`.
fn cog_of(instructions: &str) -> String {
    let tail = " cogid x\n cogstop x\nemit wrlong x, next_out\n add next_out, #4\nemit_ret ret";
    let data = "next_out long OUT\nx long 0\ny long 0\nz long 0";
    format!("PUB main\n  cognew(@entry, $1237)\nDAT\n org\nentry\n{instructions}\n{tail}\n{data}\n")
}

fn run(propeller: &mut Propeller, clocks: u64) {
    assert_eq!(propeller.run(propeller.cycles() + clocks, &[]), Stop::Deadline);
}

fn longs<const N: usize>(propeller: &Propeller) -> [i32; N] {
    let byte = |long: usize, byte: usize| propeller.peek(OUT + (4 * long + byte) as u16);
    std::array::from_fn(|long| i32::from_le_bytes(std::array::from_fn(|at| byte(long, at))))
}

/// What a program has put out by the time that it ends.
fn results<const N: usize>(text: &str) -> [i32; N] {
    let mut propeller = boot(text);
    assert_eq!(propeller.run(200 * SECOND, &[]), Stop::Halted(Halt::Stopped));
    longs(&propeller)
}
