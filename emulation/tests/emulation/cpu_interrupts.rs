//! When interrupts are taken, to the cycle. The vectors have none.

use std::ops::Range;

use flipside_emulation::cpu::mos6502::{Bus, Cpu};

use crate::assemble;

const NMI_HANDLER: u16 = 0x9000;
const IRQ_HANDLER: u16 = 0x8000;
const NEVER: Range<usize> = 0..0;
const I: u8 = 0x04;
const B: u8 = 0x10;

/// RAM, with each interrupt line asserted for a range of cycles, counted from 1.
struct Rig {
    ram: Vec<u8>,
    addresses: Vec<u16>,
    irq: Range<usize>,
    nmi: Range<usize>,
}

impl Bus for Rig {
    fn read(&mut self, address: u16) -> u8 {
        self.addresses.push(address);
        self.ram[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.addresses.push(address);
        self.ram[usize::from(address)] = value;
    }

    fn irq(&self) -> bool {
        self.irq.contains(&self.addresses.len())
    }

    fn nmi(&self) -> bool {
        self.nmi.contains(&self.addresses.len())
    }
}

fn from(cycle: usize) -> Range<usize> {
    cycle..usize::MAX
}

/// The program amid NOPs.
fn rig(source: &str, p: u8, irq: Range<usize>, nmi: Range<usize>) -> (Cpu, Rig) {
    let program = assemble(source);
    let mut ram = vec![0xEA; 0x1_0000];
    ram[program.origin().into()..][..program.bytes().len()].copy_from_slice(program.bytes());
    ram[0xFFFA..]
        .copy_from_slice(&[NMI_HANDLER, 0x0600, IRQ_HANDLER].map(u16::to_le_bytes).concat());
    let mut cpu = Cpu::default();
    (cpu.pc, cpu.s, cpu.p) = (program.origin(), 0xFF, p);
    (cpu, Rig { ram, addresses: Vec::new(), irq, nmi })
}

/// Runs to the first handler. Gives it, the return address and the status that was pushed.
fn entry(source: &str, p: u8, irq: Range<usize>, nmi: Range<usize>) -> Option<(u16, u16, u8)> {
    let (mut cpu, mut rig) = rig(source, p, irq, nmi);
    (0..20).find(|_| {
        step(&mut cpu, &mut rig);
        [IRQ_HANDLER, NMI_HANDLER].contains(&cpu.pc)
    })?;
    let frame = &rig.ram[0x0101 + usize::from(cpu.s)..];
    Some((cpu.pc, u16::from_le_bytes([frame[1], frame[2]]), frame[0]))
}

fn irq_returns_to(source: &str, p: u8, irq: Range<usize>) -> Option<u16> {
    entry(source, p, irq, NEVER).map(|(_, address, _)| address)
}

/// One copy of the CPU's jump table, to keep the build short.
#[inline(never)]
fn step(cpu: &mut Cpu, rig: &mut Rig) {
    cpu.step(rig);
}

#[test]
fn an_irq_takes_seven_cycles_and_pushes_b_clear() {
    let (mut cpu, mut rig) = rig("nop", B, from(1), NEVER);
    step(&mut cpu, &mut rig);
    step(&mut cpu, &mut rig);
    assert_eq!(rig.addresses[2..], [0x0601, 0x0601, 0x01FF, 0x01FE, 0x01FD, 0xFFFE, 0xFFFF]);
    assert_eq!(rig.ram[0x01FD..0x0200], [0x20, 0x01, 0x06]);
    assert_eq!((cpu.pc, cpu.p & I), (IRQ_HANDLER, I));
}

#[test]
fn the_line_counts_in_an_instructions_last_cycle_but_one() {
    assert_eq!(irq_returns_to("lda $1234", 0, from(3)), Some(0x0603));
    assert_eq!(irq_returns_to("lda $1234", 0, from(4)), Some(0x0604));
    assert_eq!(irq_returns_to("lda $1234", 0, 1..3), None);
}

#[test]
fn the_i_flag_masks_irq_but_not_nmi() {
    assert_eq!(entry("nop", I, from(1), NEVER), None);
    assert_eq!(entry("nop", I, NEVER, from(1)), Some((NMI_HANDLER, 0x0601, 0x24)));
}

#[test]
fn cli_sei_and_plp_act_one_instruction_late() {
    assert_eq!(irq_returns_to("cli", I, from(1)), Some(0x0602));
    assert_eq!(entry("sei", 0, from(1), NEVER), Some((IRQ_HANDLER, 0x0601, 0x24)));
    assert_eq!(irq_returns_to("lda #0\npha\nplp", I, from(1)), Some(0x0605));
}

#[test]
fn rti_unmasks_at_once() {
    let source = "lda #$07\npha\nlda #0\npha\npha\nrti";
    assert_eq!(irq_returns_to(source, I, from(1)), Some(0x0700));
}

#[test]
fn a_taken_branch_within_a_page_polls_only_at_its_start() {
    assert_eq!(irq_returns_to("bne $0610", 0, from(1)), Some(0x0610));
    assert_eq!(irq_returns_to("bne $0610", 0, from(2)), Some(0x0611));
    assert_eq!(irq_returns_to("bne $05f0", 0, from(3)), Some(0x05F0));
    assert_eq!(irq_returns_to("bne $05f0", 0, 1..2), Some(0x05F0));
}

#[test]
fn an_nmi_is_one_edge_however_short_or_long() {
    assert_eq!(entry("sta $1234", I, NEVER, 1..2), Some((NMI_HANDLER, 0x0603, 0x24)));
    let (mut cpu, mut rig) = rig("nop", I, NEVER, from(1));
    (0..30).for_each(|_| step(&mut cpu, &mut rig));
    assert_eq!(rig.addresses.iter().filter(|&&address| address == 0xFFFA).count(), 1);
}

#[test]
fn an_early_nmi_takes_over_a_brk() {
    assert_eq!(entry("brk", 0, NEVER, from(4)), Some((NMI_HANDLER, 0x0602, 0x30)));
    assert_eq!(entry("brk", 0, NEVER, from(5)), Some((IRQ_HANDLER, 0x0602, 0x30)));
}

#[test]
fn a_short_nmi_during_a_vector_fetch_is_lost() {
    for (pulse, taken) in [(5..7, false), (6..7, false), (6..8, true), (7..8, true)] {
        let (mut cpu, mut rig) = rig("brk", 0, NEVER, pulse.clone());
        (0..3).for_each(|_| step(&mut cpu, &mut rig));
        assert_eq!(cpu.pc == NMI_HANDLER, taken, "{pulse:?}");
    }
}

#[test]
fn only_reset_ends_a_jam_and_it_writes_nothing() {
    let (mut cpu, mut rig) = rig("dcb $02", 0, from(3), from(3));
    (0..10).for_each(|_| step(&mut cpu, &mut rig));
    assert_eq!((cpu.pc, cpu.s), (0x0601, 0xFF));
    let (before, ram) = (rig.addresses.len(), rig.ram.clone());
    cpu.reset(&mut rig);
    assert_eq!((cpu.pc, cpu.s, cpu.p & I, rig.addresses.len() - before), (0x0600, 0xFC, I, 7));
    assert!(rig.ram == ram);
}
