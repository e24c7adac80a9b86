//! Measures the real `flipside` binary from outside, and prints a table. `scripts/bench` runs it.
//!
//! Arguments choose subjects by name; with none, all are measured.

#[cfg(target_os = "linux")]
#[path = "../../tests/end_to_end/desktop.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod desktop;
mod frames;
#[path = "../../tests/end_to_end/games.rs"]
mod games;
#[cfg(target_os = "linux")]
mod idle;
#[cfg(target_os = "linux")]
mod memory;
mod originals;
#[path = "../../tests/end_to_end/player/home.rs"]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only a window needs the rest"))]
mod player;
#[cfg(target_os = "linux")]
mod sound;
#[cfg(target_os = "linux")]
#[path = "../../tests/end_to_end/sound_server.rs"]
mod sound_server;
mod starting;
mod timings;

const SUBJECTS: &[(&str, fn())] = &[
    ("frames", frames::measure),
    ("tinkering", frames::measure_tinkering),
    ("starting", starting::measure),
    #[cfg(target_os = "linux")]
    ("idle", idle::measure),
    #[cfg(target_os = "linux")]
    ("memory", memory::measure),
    #[cfg(target_os = "linux")]
    ("sound", sound::measure),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("| what | measured | target |\n|---|---|---|");
    for (name, measure) in SUBJECTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            measure();
        }
    }
}

/// A target in words, and whether it is met.
type Target<'a> = Option<(&'a str, bool)>;

fn row(what: &str, measured: &str, target: Target) {
    let (target, is_met) = target.unwrap_or(("", true));
    println!("| {what} | {measured} | {target}{} |", if is_met { "" } else { ", missed" });
}
