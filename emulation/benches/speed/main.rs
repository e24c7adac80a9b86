//! Every figure for the emulation package, as one Markdown table.
//!
//!     cargo bench -p flipside-emulation [-- SUBJECT...]

mod atari;
mod cores;
mod harness;
mod lab;
mod m2000;
mod propeller;
mod reading;
mod spectrum;

use std::process::ExitCode;

type Subject = (&'static str, fn());

const SUBJECTS: [Subject; 7] = [
    ("cores", cores::measure),
    ("lab", lab::measure),
    ("atari", atari::measure),
    ("spectrum", spectrum::measure),
    ("propeller", propeller::measure),
    ("m2000", m2000::measure),
    ("reading", reading::measure),
];

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = SUBJECTS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("there is no subject `{unknown}`; there are {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    harness::print_heading();
    for (name, measure) in SUBJECTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            measure();
        }
    }
    ExitCode::SUCCESS
}
