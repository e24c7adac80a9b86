//! The 6502 lab machine of Seneca's SPO600 course, which exists as Chris Tyler's web emulator.
//!
//! Modelled: 64K of memory, the 32x32 bitmap, the 80x25 text screen, the key and random bytes, and
//! the ways in which a program halts. The ROM and the font are ours.
//!
//! The web emulator has no clock; this machine runs at 1 MHz.

mod board;
mod display;
mod inspect;
mod pace;

use std::collections::VecDeque;

use super::{Halt, Key, Machine, NoSuchKey, Picture, Stop, Watches};
use crate::cpu::mos6502::{Cpu, opcodes};
use crate::firmware;
use crate::toolchain::Program;
use board::{Board, ROM_START, key_code};
pub use pace::Pace;

/// Where programs are loaded and started.
pub const START: u16 = 0x0600;

const CLOCK_HZ: u32 = 1_000_000;
const BRK: u8 = 0x00;
/// The web emulator's own opcode. With an operand of 0 it adds A to the page's message box.
const WDM: u8 = 0x42;
/// Only the newest messages are kept.
const MESSAGE_BYTES: usize = 2000;

/// A program that reaches into the ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the program reaches ${end:04X}, but the lab machine's ROM starts at ${ROM_START:04X}")]
pub struct TooLarge {
    end: usize,
}

/// The lab machine.
#[derive(Clone)]
pub struct Lab6502 {
    cpu: Cpu,
    board: Board,
    messages: VecDeque<u8>,
}

impl Lab6502 {
    /// A machine just reset, about to run `program`. The seed decides what $FE gives.
    ///
    /// # Errors
    /// If the program does not fit below the ROM.
    pub fn new(program: &Program, seed: u64) -> Result<Self, TooLarge> {
        let end = usize::from(program.origin()) + program.bytes().len();
        if end > usize::from(ROM_START) {
            return Err(TooLarge { end: end - 1 });
        }
        let mut board = Board::new(seed);
        board.load(&firmware::LAB_ROM);
        board.load(program);
        let mut cpu = Cpu::default();
        (cpu.pc, cpu.s, cpu.p) = (START, 0xFF, 0x30);
        Ok(Self { cpu, board, messages: VecDeque::new() })
    }

    /// The processor.
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    /// Restarts the random bytes from a new seed.
    pub fn reseed(&mut self, seed: u64) {
        self.board.reseed(seed);
    }

    /// Makes the next read of $FE give `byte`.
    pub fn steer_random(&mut self, byte: u8) {
        self.board.steered = Some(byte);
    }

    #[cold]
    fn wdm(&mut self) {
        if self.peek(self.cpu.pc.wrapping_add(1)) == 0 {
            self.messages.push_back(self.cpu.a);
            self.messages.drain(..self.messages.len().saturating_sub(MESSAGE_BYTES));
        }
        self.cpu.pc = self.cpu.pc.wrapping_add(2);
        self.board.cycles += 2;
    }

    /// A halted machine stays at the instruction that halted it, so this needs no state of its own.
    fn halt(&self) -> Option<Halt> {
        match self.peek(self.cpu.pc) {
            _ if self.cpu.pc == 0 => Some(Halt::AddressZero),
            BRK => Some(Halt::Break),
            opcode if !opcodes::is_documented(opcode) => Some(Halt::UnknownOpcode(opcode)),
            _ => None,
        }
    }
}

impl Machine for Lab6502 {
    fn clock_hz(&self) -> u32 {
        CLOCK_HZ
    }

    fn cycles(&self) -> u64 {
        self.board.cycles
    }

    fn run(&mut self, deadline: u64, watched: &[u16]) -> Stop {
        let watches = Watches::new(watched);
        loop {
            match self.halt() {
                None | Some(Halt::UnknownOpcode(WDM)) if self.board.cycles >= deadline => {
                    return Stop::Deadline;
                }
                None => self.cpu.step(&mut self.board),
                Some(Halt::UnknownOpcode(WDM)) => self.wdm(),
                Some(halt) => return Stop::Halted(halt),
            }
            if watches.contains(self.cpu.pc) {
                return Stop::Watched(self.cpu.pc);
            }
        }
    }

    fn type_key(&mut self, key: Key) -> Result<(), NoSuchKey> {
        key_code(key).map(|code| self.board.keys.push(code))
    }

    fn keys_waiting(&self) -> usize {
        self.board.keys.waiting().len()
    }

    fn peek(&self, address: u16) -> u8 {
        self.board.memory[usize::from(address)]
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.board.store(address, value);
    }

    fn registers(&self) -> Vec<(&'static str, u32)> {
        self.cpu.registers()
    }

    fn text(&self) -> Option<Vec<String>> {
        Some(display::text(&display::screen(&self.board.memory, &self.messages)))
    }

    fn pictures(&self) -> Vec<Picture> {
        let memory = &self.board.memory;
        let screen = display::screen(memory, &self.messages);
        vec![display::text_picture(&screen), display::bitmap_picture(memory)]
    }
}
