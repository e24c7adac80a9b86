//! How many times faster than the real machine the Atari 800 runs a Forth program that prints.

use std::hint::black_box;
use std::time::Instant;

use flipside_emulation::machines::Machine;
use flipside_emulation::machines::atari800::Atari800;
use flipside_emulation::toolchain::Source;

const PROGRAM: &str = ": SQUARES BEGIN 180 0 DO I . .\" squared is \" I I * . LOOP AGAIN ; SQUARES";
const FRAME_CYCLES: u64 = 114 * 262;
/// Runs are short and many, so that on a busy machine some have a core to themselves.
const FRAMES: u32 = 20;
const RUNS: u32 = 300;

fn speed(mut atari: Atari800, pictures: bool) -> f64 {
    let (first, start) = (atari.cycles(), Instant::now());
    for _ in 0..FRAMES {
        atari.run(atari.cycles() + FRAME_CYCLES, &[]);
        if pictures {
            black_box(atari.pictures());
        }
    }
    let emulated = (atari.cycles() - first) as f64 / f64::from(atari.clock_hz());
    emulated / start.elapsed().as_secs_f64()
}

fn main() {
    let source = Source::new("squares", PROGRAM);
    let mut atari = Atari800::with_forth(&source, None).expect("our OS starts");
    atari.run(atari.cycles() + 600 * FRAME_CYCLES, &[]);
    assert!(atari.text().unwrap_or_default().concat().contains("squared is 1"));
    for (name, pictures) in [("a picture every frame", true), ("no pictures", false)] {
        let mut speeds: Vec<_> = (0..RUNS).map(|_| speed(atari.clone(), pictures)).collect();
        speeds.sort_by(f64::total_cmp);
        let (best, median) = (speeds[speeds.len() - 1], speeds[speeds.len() / 2]);
        println!("{name}: {best:.0} times real time at best, {median:.0} in the median run");
    }
}
