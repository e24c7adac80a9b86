//! The SingleStepTests vectors: registers, memory and every bus cycle of one instruction each.

use std::collections::{BTreeMap, BTreeSet};

use flipside_emulation::cpu::mos6502::{Bus, Cpu};
use flipside_needs::needs;
use serde::Deserialize;

use crate::support::unzip;

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: State,
    r#final: State,
    cycles: Vec<(u16, u8, Direction)>,
}

#[derive(Deserialize)]
struct State {
    pc: u16,
    s: u8,
    a: u8,
    x: u8,
    y: u8,
    p: u8,
    ram: Vec<(u16, u8)>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Read,
    Write,
}

struct Recorder {
    ram: BTreeMap<u16, u8>,
    cycles: Vec<(u16, u8, Direction)>,
}

impl Bus for Recorder {
    fn read(&mut self, address: u16) -> u8 {
        let value = self.ram.get(&address).copied().unwrap_or(0);
        self.cycles.push((address, value, Direction::Read));
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.ram.insert(address, value);
        self.cycles.push((address, value, Direction::Write));
    }
}

/// Runs a case, and gives its opcode.
fn check(Case { name, initial, r#final: end, cycles }: Case) -> u8 {
    let mut bus = Recorder { ram: initial.ram.into_iter().collect(), cycles: Vec::new() };
    let mut cpu = Cpu::default();
    (cpu.pc, cpu.s, cpu.a) = (initial.pc, initial.s, initial.a);
    (cpu.x, cpu.y, cpu.p) = (initial.x, initial.y, initial.p);
    // A jam never ends, and the vectors record its first eleven cycles. Nothing else takes over eight.
    while bus.cycles.is_empty() || cycles.len() > 8 && bus.cycles.len() < cycles.len() {
        cpu.step(&mut bus);
    }
    assert_eq!(bus.cycles, cycles, "bus cycles of {name}");
    assert_eq!(
        (cpu.pc, cpu.s, cpu.a, cpu.x, cpu.y, cpu.p),
        (end.pc, end.s, end.a, end.x, end.y, end.p),
        "pc, s, a, x, y and p after {name}"
    );
    assert_eq!(bus.ram, end.ram.into_iter().collect(), "memory after {name}");
    cycles[0].1
}

fn check_file(file: &str, case_count: usize, opcode_count: usize) {
    let cases: Vec<Case> = serde_json::from_str(&unzip(&format!("6502/{file}"))).unwrap();
    assert_eq!(cases.len(), case_count);
    assert_eq!(cases.into_iter().map(check).collect::<BTreeSet<_>>().len(), opcode_count);
}

#[needs(TEST_DATA)]
#[test]
fn documented_opcodes() {
    check_file("nmos6502_documented_x100.json.gz", 15_100, 151);
}

#[needs(TEST_DATA)]
#[test]
fn all_256_opcodes() {
    check_file("nmos6502_all256_x40.json.gz", 10_240, 256);
}
