//! The M2000 interpreter and its console.

mod arguments;
mod bits;
mod blast;
mod buffers;
mod classes;
mod console;
mod containers;
mod dates;
mod encodings;
mod enumerations;
mod events;
mod fragments;
mod greek;
mod groups;
mod jumps;
mod language;
mod library;
mod limits;
mod listings;
mod needs;
mod numbers;
mod removal;
mod scopes;
mod types;
mod unknowns;

use flipside_emulation::machines::m2000::{M2000, Pass};
use flipside_emulation::machines::{Halt, Key, Machine, Stop};
use flipside_emulation::toolchain::{Source, m2000};

use crate::support::type_text;

const SECOND: u64 = 6_000_000;

fn start(text: &str) -> M2000 {
    let script = m2000::compile(&Source::new("test", text)).unwrap_or_else(|why| panic!("{why}"));
    M2000::new(&script, 1)
}

fn finish(machine: &mut M2000) -> Vec<String> {
    let stop = machine.run(machine.cycles() + 60 * SECOND, &[]);
    assert_eq!(stop, Stop::Halted(Halt::Returned), "{:?}", machine.failure());
    machine.text().unwrap()
}

/// The words on the screen, with single spaces between them.
fn words(rows: &[String]) -> String {
    rows.iter().flat_map(|row| row.split_whitespace()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn prints(text: &str, expected: &str) {
    assert_eq!(words(&finish(&mut start(text))), expected, "{text}");
}
