//! Loads an executable as a DOS would, but from outside, so that it takes no memory and suits any OS.

use std::collections::VecDeque;

use super::board::{Board, RAM_END};
use crate::cpu::mos6502::Cpu;
use crate::firmware;
use crate::machines::Halt;
use crate::toolchain::xex::{INITAD, RUNAD, Segment, Xex};

/// An OS ends its start-up by jumping through this, and so does a program that has finished.
const DOSVEC: u16 = 0x000A;

#[derive(Clone)]
pub(super) struct Loader {
    /// Where DOSVEC points. Whenever the CPU arrives here, it is the loader's turn.
    pub home: u16,
    segments: VecDeque<Segment>,
    /// Where to start if the program never sets RUNAD; `None` once it has been started.
    start: Option<u16>,
    /// The stack pointer that the latest routine was entered with.
    entered_with: Option<u8>,
}

impl Loader {
    pub fn is_due(cpu: &Cpu, board: &Board) -> bool {
        cpu.pc >= RAM_END && cpu.pc == board.word(DOSVEC)
    }

    pub fn new(cpu: &Cpu, program: &Xex) -> Self {
        let install_host = Segment::vector(INITAD, firmware::HOST_DRIVER.origin());
        let segments =
            [install_host].into_iter().chain(program.segments().iter().cloned()).collect();
        let start = program.segments().first().map(|first| first.start);
        Self { home: cpu.pc, segments, start, entered_with: None }
    }

    pub fn is_finished(&self) -> bool {
        self.segments.is_empty() && self.start.is_none()
    }

    /// Loads these bytes after the program's own.
    pub fn append(&mut self, start: u16, bytes: &[u8]) {
        self.segments.push_back(Segment { start, bytes: bytes.into() });
    }

    /// Loads up to the next routine that must run, and calls it.
    pub fn resume(&mut self, cpu: &mut Cpu, board: &mut Board) -> Result<(), Halt> {
        if self.has_left_for_dos(cpu, board) {
            self.segments.clear();
            self.start = None;
        }
        board.is_in_rom = false;
        let routine = self.next_routine(board).inspect_err(|_| board.is_in_rom = true)?;
        for byte in self.home.wrapping_sub(1).to_be_bytes() {
            board.memory[0x0100 + usize::from(cpu.s)] = byte;
            board.absent.load(0x0100 + u16::from(cpu.s), byte, &board.memory);
            cpu.s = cpu.s.wrapping_sub(1);
        }
        (cpu.pc, board.is_in_rom) = (routine, routine >= RAM_END);
        self.entered_with = Some(cpu.s);
        Ok(())
    }

    /// Whether the routine jumped through DOSVEC with its return address still on the stack, as one
    /// does that has checked the machine and wants no more to be loaded.
    fn has_left_for_dos(&self, cpu: &Cpu, board: &Board) -> bool {
        let popped =
            [cpu.s.wrapping_sub(1), cpu.s].map(|at| board.memory[0x0100 + usize::from(at)]);
        self.entered_with.is_some_and(|entered| cpu.s <= entered)
            && u16::from_le_bytes(popped) != self.home.wrapping_sub(1)
    }

    fn next_routine(&mut self, board: &mut Board) -> Result<u16, Halt> {
        while let Some(segment) = self.segments.pop_front() {
            for (address, &byte) in (segment.start..=u16::MAX).zip(segment.bytes.iter()) {
                board.store(address, byte);
                board.absent.load(address, byte, &board.memory);
            }
            if segment.covers(RUNAD + 1) {
                self.start = Some(board.word(RUNAD));
            }
            if segment.covers(INITAD + 1) {
                return Ok(board.word(INITAD));
            }
        }
        self.start.take().ok_or(Halt::Returned)
    }
}
