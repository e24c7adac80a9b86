//! The debugger, on each machine.

mod disassembly;
mod editor;
mod forth;
mod history;
mod lab;
mod m2000;
mod propeller;
mod spectrum;

use flipside_emulation::inspect::{Debugger, Variable};
use flipside_emulation::reader::Built;
use flipside_emulation::toolchain::{self, Source, asmz80};

use crate::support::{compile_spin, type_text};

const FILE: &str = "test";

fn source(text: &str) -> Source {
    Source::new(FILE, text)
}

fn lab(text: &str) -> Built {
    Built::Lab(toolchain::asm6502::assemble(&source(text), 0x0600).unwrap())
}

fn z80(text: &str) -> Built {
    Built::SpectrumCode(asmz80::assemble(&source(text)).unwrap_or_else(|why| panic!("{why}")))
}

fn spin(text: &str) -> Built {
    Built::Propeller(compile_spin(&source(text)))
}

fn m2000(text: &str) -> Built {
    Built::M2000(toolchain::m2000::compile(&source(text)).unwrap_or_else(|why| panic!("{why}")))
}

fn forth(text: &str) -> Built {
    Built::Forth(source(text))
}

fn inspect(built: &Built) -> Debugger {
    Debugger::new(built.switch_on(None, 1, true).unwrap(), built.program().cloned())
}

fn frames(debugger: &mut Debugger, count: u32) {
    for _ in 0..count {
        debugger.run_for((debugger.machine().clock_hz() / 60).into());
    }
}

#[track_caller]
fn run_to_pause(debugger: &mut Debugger) {
    debugger.resume();
    frames(debugger, 300);
    assert!(debugger.is_paused(), "it is still running, at {:?}", debugger.line());
}

/// Runs to a line, by a breakpoint that is then cleared.
#[track_caller]
fn run_to_line(debugger: &mut Debugger, number: usize) {
    debugger.toggle_line_breakpoint(FILE, number);
    frames(debugger, 300);
    if !debugger.is_paused() || line(debugger) != Some(number) {
        run_to_pause(debugger);
    }
    assert_eq!(line(debugger), Some(number));
    debugger.toggle_line_breakpoint(FILE, number);
}

fn line(debugger: &Debugger) -> Option<usize> {
    debugger.line().map(|place| place.line)
}

fn next(debugger: &Debugger) -> String {
    debugger.disassemble(debugger.pc(), 0, 1).remove(0).text
}

#[track_caller]
fn variable(debugger: &Debugger, name: &str) -> Variable {
    let all = debugger.variables();
    all.iter().find(|one| one.name == name).unwrap_or_else(|| panic!("no {name}: {all:?}")).clone()
}

#[track_caller]
fn value(debugger: &Debugger, name: &str) -> String {
    variable(debugger, name).value.to_string()
}
