//! Timing, and the table's rows.
//!
//! Every run of a job does the same work, so whatever it takes beyond the fastest run is the host's
//! doing. Runs are short and many, so that on a busy computer some have a core to themselves.

use std::hint::black_box;
use std::time::{Duration, Instant};

use flipside_emulation::machines::{Machine, Stop};

/// The game takes a machine's pictures and sound this often.
const FRAMES_A_SECOND: u32 = 60;
const MACHINE_RUNS: usize = 200;

pub fn print_heading() {
    println!("| what | measured | target |\n|---|---|---|");
}

pub fn row(what: &str, measured: &str) {
    println!("| {what} | {measured} | |");
}

pub fn row_with_target(what: &str, measured: &str, target: &str, is_met: bool) {
    println!("| {what} | {measured} | {target}{} |", if is_met { "" } else { ", missed" });
}

/// A row for a multiple of real time.
pub fn speed_row(what: &str, speed: f64, target: Option<f64>) {
    let measured = format!("{speed:.*} times real time", if speed < 10.0 { 2 } else { 0 });
    match target {
        Some(least) => row_with_target(what, &measured, &least.to_string(), speed >= least),
        None => row(what, &measured),
    }
}

pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// The fastest run of each job. They take turns, so that a slow spell on the host hits all alike.
pub fn race<const N: usize>(runs: usize, jobs: [&dyn Fn() -> Duration; N]) -> [Duration; N] {
    (0..runs).fold([Duration::MAX; N], |best, _| std::array::from_fn(|n| best[n].min(jobs[n]())))
}

pub fn fastest<T>(runs: usize, work: impl Fn() -> T) -> Duration {
    race(runs, [&|| time(&work)])[0]
}

/// What is taken from a machine as it runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// As while it follows.
    Nothing,
    /// Every frame, as while it leads.
    PictureAndSound,
}

/// How many times faster than the real one a machine runs through its next `seconds`.
pub fn speed(machine: &(impl Machine + Clone), seconds: f64, output: Output) -> f64 {
    let cycles = (seconds * f64::from(machine.clock_hz())) as u64;
    let (end, frame) = (machine.cycles() + cycles, machine.clock_hz() / FRAMES_A_SECOND);
    let run = || {
        let mut machine = machine.clone();
        if output == Output::PictureAndSound {
            machine.listen();
        }
        time(|| {
            while machine.cycles() < end {
                let stop = machine.run(end.min(machine.cycles() + u64::from(frame)), &[]);
                assert_eq!(stop, Stop::Deadline);
                if output == Output::PictureAndSound {
                    black_box((machine.pictures(), machine.take_sound()));
                }
            }
        })
    };
    seconds / race(MACHINE_RUNS, [&run])[0].as_secs_f64()
}

/// Checks that a figure "with sound" is not one for silence.
pub fn assert_sounds(machine: &(impl Machine + Clone), seconds: f64) {
    let mut machine = machine.clone();
    machine.listen();
    machine.run_for(seconds);
    assert!(machine.take_sound().iter().any(|sample| sample.abs() > 0.05), "it makes no sound");
}
