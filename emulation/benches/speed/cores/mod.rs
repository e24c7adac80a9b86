//! Our 6502 and Z80 beside other crates' on flat RAM. Each pair runs the same bytes from start to
//! end: a sieve, a CRC, a sort and multiplication. Every run's results and cycles are checked.

mod mos6502;
mod z80;

use std::ops::Range;
use std::time::Duration;

use flipside_emulation::toolchain::Program;

use crate::harness::{race, row_with_target, time};

const RUNS: usize = 300;

/// Where both programs keep their work.
const FLAGS: Range<usize> = 0x2000..0x3000;
const WORK: Range<usize> = FLAGS.start..0x3104;

/// Plain memory. Each core's own bus trait is implemented for it.
#[derive(Clone)]
struct Ram([u8; 0x1_0000]);

impl Ram {
    fn with(program: &Program) -> Self {
        let mut ram = Self([0; _]);
        ram.0[program.origin().into()..][..program.bytes().len()].copy_from_slice(program.bytes());
        ram
    }
}

/// Our cores leave it to the bus to keep the time.
struct Clocked {
    cycles: u64,
    ram: Ram,
}

impl Clocked {
    fn new(ram: Ram) -> Self {
        Self { cycles: 0, ram }
    }

    #[inline(always)]
    fn cycle(&mut self, address: u16, cycles: u8) -> &mut u8 {
        self.cycles += u64::from(cycles);
        &mut self.ram.0[usize::from(address)]
    }
}

/// What the programs should leave in [`WORK`].
fn expected() -> Vec<u8> {
    let (mut flags, mut primes) = (vec![0; FLAGS.len()], 0_u16);
    for number in 2..flags.len() {
        if flags[number] == 0 {
            primes += 1;
            flags.iter_mut().step_by(number).skip(2).for_each(|flag| *flag = number as u8 | 1);
        }
    }
    let shift = |crc: u16, _| (crc << 1) ^ ((crc >> 15) * 0x1021);
    let add = |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, shift);
    let checksums = flags.chunks(8).take(256).scan(0, |crc, bytes| {
        *crc = bytes.iter().fold(*crc, add);
        Some(*crc as u8)
    });
    let mut list: Vec<_> = checksums.collect();
    list.sort_unstable();
    let entry = |at: usize| u16::from(list[at % list.len()]);
    let products = (0..list.len()).flat_map(|at| (1..=8).map(move |gap| (at, at + gap)));
    let total = products.fold(0_u16, |sum, (a, b)| sum.wrapping_add(entry(a) * entry(b)));
    [&flags[..], &list, &primes.to_le_bytes(), &total.to_le_bytes()].concat()
}

/// One core's run of a program.
struct Run {
    time: Duration,
    cycles: u64,
    ram: Ram,
}

impl Run {
    /// Times `run` on a core and its bus, then lets `finish` take the cycles and memory from them.
    fn of<C>(mut core: C, run: fn(&mut C), finish: impl FnOnce(C) -> (u64, Ram)) -> Self {
        // Through a pointer, each core's loop is a function of its own, as it is in a machine.
        let time = time(|| std::hint::black_box(run)(&mut core));
        let (cycles, ram) = finish(core);
        Self { time, cycles, ram }
    }
}

/// A core's name, and a way to run the program on it.
type Core<'a> = (&'static str, &'a dyn Fn() -> Run);

/// Reports how many times as fast as each other core the first is. It should be over `least`.
fn compare<const N: usize>(cores: [Core; N], least: f64) {
    let (expected, cycles) = (&expected(), cores[0].1().cycles);
    let jobs = cores.map(|(name, core)| {
        move || {
            let run = core();
            assert!(run.ram.0[WORK] == *expected, "{name} gives wrong results");
            assert_eq!(run.cycles, cycles, "{name} counts other cycles");
            run.time
        }
    });
    let times = race(RUNS, jobs.each_ref().map(|job| job as _));
    let speeds = times.map(|time| cycles as f64 / time.as_secs_f64() / 1e6);
    let (name, ours) = (cores[0].0, speeds[0]);
    for ((peer, _), theirs) in cores.iter().zip(speeds).skip(1) {
        let measured = format!("{:.2} times: {ours:.0} MHz against {theirs:.0}", ours / theirs);
        let what = format!("{name} on flat RAM, beside `{peer}`");
        row_with_target(&what, &measured, &least.to_string(), ours / theirs > least);
    }
}

pub fn measure() {
    mos6502::measure();
    z80::measure();
}
