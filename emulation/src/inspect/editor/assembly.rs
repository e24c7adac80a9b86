//! The patches of 6502 and Z80 assembly language.

use super::Run;
use super::site::{Choice, Context, Rewrite, Site};
use crate::cpu::mos6502::opcodes::{Mode, Operation, decode};
use crate::disassembly::{Instruction, Names, mos6502, z80};
use crate::toolchain::Program;

/// A longer line of data is text or a picture, not a table of numbers.
const LONGEST_TABLE: usize = 14;
const SKIP: &str = "skip this line";
const MOS_NOP: u8 = 0xEA;
const MOS_JMP: u8 = 0x4C;
const Z80_NOP: u8 = 0x00;

type Disassembler = fn(&dyn Fn(u16) -> u8, u16, &Names) -> Instruction;

/// Gathers one instruction's sites. Each change is a site of its own, so that all show at once.
struct Gatherer<'a> {
    instruction: &'a Instruction,
    names: &'a Names,
    disassemble: Disassembler,
    sites: Vec<Site>,
}

impl Gatherer<'_> {
    fn offer(&mut self, name: &str, words: &str, bytes: Vec<u8>) {
        let Instruction { address, text, .. } = self.instruction;
        let start = *address as u16;
        let peek = |at: u16| bytes.get(usize::from(at.wrapping_sub(start))).copied().unwrap_or(0);
        let code = (self.disassemble)(&peek, start, self.names).text;
        let choice = Choice::new(name, words, code, Rewrite::Bytes(*address, bytes));
        let mnemonic = text.split(' ').next().unwrap_or_default().to_lowercase();
        self.sites.extend(Site::choices(*address, &mnemonic, text, vec![choice]));
    }

    /// Offers the instruction with another byte at this offset.
    fn offer_opcode(&mut self, name: &str, words: &str, offset: usize, opcode: u8) {
        let mut bytes = self.instruction.bytes.clone();
        bytes[offset] = opcode;
        self.offer(name, words, bytes);
    }

    /// Offers the number in the instruction's last one or two bytes.
    fn offer_number(&mut self, len: usize) {
        let Instruction { address, bytes, text, .. } = self.instruction;
        let start = bytes.len() - len;
        let value =
            bytes[start..].iter().rev().fold(0, |value, &byte| value << 8 | i64::from(byte));
        let before = text.rfind(['#', ',']).or(text.find(' ')).map_or("", |at| &text[..=at]);
        let (context, start) = (Context(before.to_owned(), String::new()), address + start);
        let encode = move |value: i64| Rewrite::Bytes(start, value.to_le_bytes()[..len].to_vec());
        self.sites.push(Site::number(*address, value, 0..=(1 << (8 * len)) - 1, context, encode));
    }

    fn offer_nothing(&mut self, name: &str, words: &str, nop: u8) {
        if self.instruction.bytes.iter().any(|&byte| byte != nop) {
            self.offer(name, words, vec![nop; self.instruction.bytes.len()]);
        }
    }
}

fn gather(run: &Run, disassemble: Disassembler, offer: impl Fn(&mut Gatherer)) -> Vec<Site> {
    let sites = |instruction| {
        let mut gatherer =
            Gatherer { instruction, names: run.names, disassemble, sites: Vec::new() };
        offer(&mut gatherer);
        gatherer.sites
    };
    run.instructions.iter().flat_map(sites).collect()
}

pub(super) fn data(run: &Run) -> Vec<Site> {
    let number = |(index, address): (usize, usize)| {
        let value = i64::from(run.probe.peek(address as u16) as i8);
        let context = Context(format!("byte {}: ", index + 1), String::new());
        Site::number(address, value, -128..=255, context, move |value| {
            Rewrite::Bytes(address, vec![value as u8])
        })
    };
    let is_table = run.addresses.len() <= LONGEST_TABLE;
    run.addresses.clone().enumerate().filter(|_| is_table).map(number).collect()
}

pub(super) fn mos6502(run: &Run, program: Option<&Program>) -> Vec<Site> {
    use Operation::*;
    const SWAPS: [(Operation, Operation, &str, &str); 6] = [
        (Dec, Inc, "count up, not down", "count down, not up"),
        (Dex, Inx, "count up, not down", "count down, not up"),
        (Dey, Iny, "count up, not down", "count down, not up"),
        (Sbc, Adc, "add, not subtract", "subtract, not add"),
        (Lsr, Asl, "double, not halve", "halve, not double"),
        (Clc, Sec, "set the carry", "clear the carry"),
    ];
    /// What each branch tests, by its opcode's top three bits. Its opposite is its neighbour.
    const TESTS: [&str; 8] =
        ["plus", "minus", "no overflow", "overflow", "less", "at least", "not equal", "equal"];

    // The 6502 has no branch that is always taken. A jump takes one byte more, from a next line
    // that nothing can then reach.
    let is_overlaid =
        program.zip(run.addresses.start.checked_sub(2)).is_some_and(|(program, at)| {
            let built = program.bytes().get(at.wrapping_sub(program.origin().into()));
            built.is_some_and(|&opcode| opcode != MOS_JMP && decode(opcode).1 == Mode::Rel)
                && run.probe.peek(at as u16) == MOS_JMP
        });
    if is_overlaid {
        return Vec::new();
    }
    gather(run, mos6502::disassemble, |gatherer| {
        let (instruction, opcode) = (gatherer.instruction, gatherer.instruction.bytes[0]);
        let (operation, mode) = decode(opcode);
        for (first, second, forth, back) in SWAPS {
            for (from, to, words) in [(first, second, forth), (second, first, back)] {
                if let Some(opcode) = to.opcode(mode).filter(|_| operation == from) {
                    gatherer.offer_opcode(&format!("{to:?}").to_lowercase(), words, 0, opcode);
                }
            }
        }
        if mode == Mode::Imm {
            gatherer.offer_number(1);
        }
        if mode != Mode::Rel {
            return gatherer.offer_nothing("skip", SKIP, MOS_NOP);
        }
        let (test, next) = (usize::from(opcode >> 5), instruction.end() as u16);
        let words = format!("jump if {}, not if {}", TESTS[test ^ 1], TESTS[test]);
        gatherer.offer_opcode("opposite", &words, 0, opcode ^ 0x20);
        if run.names.label(next).is_none() {
            let [low, high] =
                next.wrapping_add_signed((instruction.bytes[1] as i8).into()).to_le_bytes();
            gatherer.offer("always", "always jump", vec![MOS_JMP, low, high]);
        }
        gatherer.offer_nothing("never", "never jump", MOS_NOP);
    })
}

pub(super) fn z80(run: &Run) -> Vec<Site> {
    /// By a condition's three bits. Its opposite is its neighbour.
    const TESTS: [&str; 8] =
        ["not equal", "equal", "no carry", "carry", "odd", "even", "plus", "minus"];

    gather(run, z80::disassemble, |gatherer| {
        let bytes = &gatherer.instruction.bytes;
        let prefix = usize::from(matches!(bytes[0], 0xDD | 0xFD) && bytes.len() > 1);
        let opcode = bytes[prefix];
        let (group, middle, low) = (opcode >> 6, opcode >> 3 & 7, opcode & 7);
        let swap = match (group, middle, low) {
            (0, _, 4) => Some(("dec", "count down, not up", 1)),
            (0, _, 5) => Some(("inc", "count up, not down", 1)),
            (0, 0 | 2 | 4 | 6, 3) => Some(("dec", "count down, not up", 8)),
            (0, _, 3) => Some(("inc", "count up, not down", 8)),
            (2, 0, _) | (3, 0, 6) => Some(("sub", "subtract, not add", 0x10)),
            (2, 2, _) | (3, 2, 6) => Some(("add", "add, not subtract", 0x10)),
            _ => None,
        };
        if let Some((name, words, bits)) = swap {
            gatherer.offer_opcode(name, words, prefix, opcode ^ bits);
        }
        match (group, middle, low) {
            (0 | 3, _, 6) => gatherer.offer_number(1),
            (0, 0 | 2 | 4 | 6, 1) => gatherer.offer_number(2),
            _ => {}
        }
        let (verb, test, always) = match (group, middle, low) {
            (0, 4.., 0) => ("jump", middle - 4, 0x18),
            (3, _, 0) => ("return", middle, 0xC9),
            (3, _, 2) => ("jump", middle, 0xC3),
            (3, _, 4) => ("call", middle, 0xCD),
            _ => return gatherer.offer_nothing("skip", SKIP, Z80_NOP),
        };
        let [own, opposite] = [test, test ^ 1].map(|test| TESTS[usize::from(test)]);
        gatherer.offer_opcode(
            "opposite",
            &format!("{verb} if {opposite}, not if {own}"),
            prefix,
            opcode ^ 8,
        );
        gatherer.offer_opcode("always", &format!("always {verb}"), prefix, always);
        gatherer.offer_nothing("never", &format!("never {verb}"), Z80_NOP);
    })
}
