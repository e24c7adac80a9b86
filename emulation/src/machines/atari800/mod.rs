//! The Atari 800: NTSC, 48K, no cartridge and nothing on the serial bus.
//!
//! Each chip's module says what it models. The OS ROM is ours unless the user gives one.

mod absent;
mod antic;
mod board;
mod forth;
mod forth_error;
mod gtia;
mod host;
mod inspect;
mod keyboard;
mod loader;
mod pia;
mod pokey;
mod turnkey;

use std::sync::Arc;

use super::{Halt, Joystick, Key, Machine, NoSuchKey, Picture, Stop, Watches};
use crate::cpu::mos6502::Cpu;
use crate::firmware;
use crate::toolchain::xex::Xex;
use crate::toolchain::{Diagnostic, Source};
use absent::{Absent, Step};
use board::{Board, RAM_END, ROM_LEN};
pub(crate) use forth::word_kind as forth_word_kind;
pub(crate) use inspect::no_operation as forth_no_operation;
use loader::Loader;
pub use turnkey::{TurnkeyError, turnkey};

/// Where programs are assembled unless they say otherwise: above any DOS.
pub const ORIGIN: u16 = 0x2000;

/// Start, Select and Option, for [`Machine::hold_key`]. They type nothing, so these stand for them.
pub const CONSOLE_KEYS: [Key; 3] =
    [Key::Char('\u{E010}'), Key::Char('\u{E011}'), Key::Char('\u{E012}')];

const CLOCK_HZ: u32 = 1_789_773;
const LINE_CYCLES: usize = 114;
const FRAME_LINES: usize = 262;
const FRAME_CYCLES: u64 = (LINE_CYCLES * FRAME_LINES) as u64;
/// Long enough for any OS to give up on the disk drive.
const BOOT_CYCLES: u64 = 30 * CLOCK_HZ as u64;

/// Why a program could not be started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BootError {
    /// The ROM image is not one for a 400 or 800.
    #[error("an Atari 800 OS ROM has {ROM_LEN} bytes, but this has {0}")]
    RomSize(usize),
    /// The OS never handed over to a program.
    #[error("the OS ROM did not finish starting up")]
    NoStart,
}

/// The Atari 800.
#[derive(Clone)]
pub struct Atari800 {
    cpu: Cpu,
    board: Board,
    loader: Loader,
    /// What Forth was given to compile, for the inspector to find its lines.
    forth_source: Option<Arc<Source>>,
    /// The address that Forth's errors pass, if they are to be reported.
    error_trap: Option<u16>,
    failure: Option<Diagnostic>,
    /// Why it was stopped, though the processor could go on.
    halt: Option<Halt>,
    entry_points: Option<Arc<[u16]>>,
}

impl Atari800 {
    /// A machine that has started up, with our OS or with `rom`, and is about to load `program`.
    ///
    /// # Errors
    /// If `rom` is not a working OS.
    pub fn new(program: &Xex, rom: Option<&[u8]>) -> Result<Self, BootError> {
        let rom = rom.unwrap_or_else(|| firmware::ATARI_OS.bytes());
        let mut board = Board::new(rom.try_into().or(Err(BootError::RomSize(rom.len())))?);
        let mut cpu = Cpu::default();
        cpu.reset(&mut board);
        let nothing = Watches::new(&[]);
        while !Loader::is_due(&cpu, &board) {
            if board.cycles() > BOOT_CYCLES {
                return Err(BootError::NoStart);
            }
            execute(&mut cpu, &mut board, 0, 0, &nothing);
        }
        // An OS clears every chip as it starts, which is no request for anything.
        board.absent = Absent::default();
        Ok(Self {
            loader: Loader::new(&cpu, program),
            entry_points: absent::entry_points(&board),
            cpu,
            board,
            forth_source: None,
            error_trap: None,
            failure: None,
            halt: None,
        })
    }

    /// The same machine, but one that stops a program for using our OS as data, wherever Atari's
    /// has other bytes. A game does not ask for this: its stored edits have to replay alike.
    #[must_use]
    pub fn checking_rom_reads(mut self) -> Self {
        self.board.absent.checks_rom_reads = self.entry_points.is_some();
        self
    }

    /// After the instruction at `from`, if it may have done something that ends the run.
    #[cold]
    fn look_closer(&mut self, from: u16, step: Option<&Step>, watched: &[u16]) -> Option<Stop> {
        let pc = self.cpu.pc;
        self.board.is_in_rom = pc >= RAM_END;
        if std::mem::take(&mut self.board.alert) && self.board.is_nmi_overdue() {
            self.cpu.poll_interrupts(&self.board);
        }
        if let Err(halt) = self.check_needs(from, step) {
            self.halt = Some(halt);
        } else if self.error_trap == Some(pc) {
            self.failure = self.forth_error();
            self.halt = self.failure.as_ref().map(|_| Halt::Failed);
        }
        self.halt.map(Stop::Halted).or(watched.contains(&pc).then_some(Stop::Watched(pc)))
    }

    /// If the program has returned, a copy on which the beam has gone on to draw what it left.
    fn settled(&self) -> Option<Self> {
        const JMP: u8 = 0x4C;
        let home = self.loader.home;
        let mut idle = (self.cpu.pc == home && self.loader.is_finished()).then(|| self.clone())?;
        for (at, byte) in (home..=u16::MAX).zip([JMP, home as u8, (home >> 8) as u8]) {
            idle.board.memory[usize::from(at)] = byte;
        }
        let (deadline, nothing) = (self.cycles() + 3 * FRAME_CYCLES, Watches::new(&[]));
        while idle.cycles() < deadline {
            execute(&mut idle.cpu, &mut idle.board, deadline, 0, &nothing);
        }
        Some(idle)
    }

    fn jam(&self) -> Option<Halt> {
        let opcode = self.peek(self.cpu.pc.wrapping_sub(1));
        self.cpu.is_jammed().then(|| self.explain(Halt::UnknownOpcode(opcode)))
    }

    /// Reads two bytes, the low one first.
    pub fn peek_word(&self, address: u16) -> u16 {
        self.board.word(address)
    }

    /// Writes two bytes to RAM, taking no time.
    pub fn poke_word(&mut self, address: u16, value: u16) {
        for (at, byte) in (address..RAM_END).zip(value.to_le_bytes()) {
            self.poke(at, byte);
        }
    }

    /// Makes a file readable as `H:NAME`.
    pub fn add_file(&mut self, name: &str, contents: Arc<[u8]>) {
        self.board.host.add_file(name, contents);
    }

    /// Whether the program has used every queued key and is asking for another.
    pub fn wants_key(&self) -> bool {
        self.board.keyboard.wanted
    }

    /// Runs until the program has used every queued key and asks for another, and says whether it
    /// did so within `cycles`.
    pub fn run_until_key_wanted(&mut self, cycles: u64) -> bool {
        let limit = self.cycles().saturating_add(cycles);
        while !self.wants_key() {
            if self.cycles() >= limit
                || self.run(self.cycles() + FRAME_CYCLES, &[]) != Stop::Deadline
            {
                return false;
            }
        }
        true
    }

    /// Sets the joystick in one of the four jacks, counted from 0.
    pub fn set_joystick(&mut self, jack: usize, joystick: Joystick) {
        self.board.pia.joysticks[jack] = joystick;
    }
}

/// Whether the instruction that has left the CPU at `pc` may have ended the run.
#[inline(always)]
fn is_of_note(pc: u16, board: &Board, watches: &Watches) -> bool {
    (pc >= RAM_END) != board.is_in_rom || board.alert || watches.may_contain(pc)
}

/// The inner loop, and the one copy of the CPU's jump table. It runs at least one instruction,
/// stops short of `home`, and gives the address of the last that it ran.
#[inline(never)]
fn execute(cpu: &mut Cpu, board: &mut Board, deadline: u64, home: u16, watches: &Watches) -> u16 {
    // A local can live in the host's registers.
    let mut local = cpu.clone();
    loop {
        let from = local.pc;
        local.step(board);
        if board.cycles() >= deadline || local.pc == home || is_of_note(local.pc, board, watches) {
            *cpu = local;
            return from;
        }
    }
}

impl Machine for Atari800 {
    fn clock_hz(&self) -> u32 {
        CLOCK_HZ
    }

    fn cycles(&self) -> u64 {
        self.board.cycles()
    }

    fn run(&mut self, deadline: u64, watched: &[u16]) -> Stop {
        if let Some(halt) = self.halt {
            return Stop::Halted(halt);
        }
        let stops = [watched, self.error_trap.as_slice()].concat();
        let watches = Watches::new(&stops);
        loop {
            if self.cpu.pc == self.loader.home
                && let Err(halt) = self.loader.resume(&mut self.cpu, &mut self.board)
            {
                return Stop::Halted(self.explain(halt));
            }
            if self.board.cycles() >= deadline {
                return self.jam().map_or(Stop::Deadline, Stop::Halted);
            }
            let step = self.board.absent.next_step(&self.cpu, &self.board.memory);
            let until = if step.is_some() { 0 } else { deadline };
            let from = execute(&mut self.cpu, &mut self.board, until, self.loader.home, &watches);
            if (step.is_some() || is_of_note(self.cpu.pc, &self.board, &watches))
                && let Some(stop) = self.look_closer(from, step.as_ref(), watched)
            {
                return stop;
            }
        }
    }

    fn type_key(&mut self, key: Key) -> Result<(), NoSuchKey> {
        self.board.keyboard.push(key)
    }

    /// The arrows and Enter are the first joystick, and [`CONSOLE_KEYS`] are themselves.
    fn hold_key(&mut self, key: Key, down: bool) {
        if let Some(bit) = CONSOLE_KEYS.iter().position(|&console| console == key) {
            let held = &mut self.board.gtia.console_keys;
            *held = *held & !(1 << bit) | u8::from(down) << bit;
        }
        self.board.pia.joysticks[0].hold(key, down);
    }

    fn keys_waiting(&self) -> usize {
        self.board.keyboard.waiting()
    }

    fn peek(&self, address: u16) -> u8 {
        self.board.memory[usize::from(address)]
    }

    fn poke(&mut self, address: u16, value: u8) {
        if address < RAM_END {
            self.board.memory[usize::from(address)] = value;
            self.board.absent.load(address, value, &self.board.memory);
        }
    }

    fn registers(&self) -> Vec<(&'static str, u32)> {
        self.cpu.registers()
    }

    fn text(&self) -> Option<Vec<String>> {
        let settled = self.settled();
        let board = &settled.as_ref().unwrap_or(self).board;
        Some(super::tidy_rows(board.antic.text(&board.memory)))
    }

    fn pictures(&self) -> Vec<Picture> {
        vec![self.settled().as_ref().unwrap_or(self).board.gtia.picture()]
    }

    fn failure(&self) -> Option<&Diagnostic> {
        self.failure.as_ref()
    }

    fn gone_without(&self) -> Option<Halt> {
        self.latest_attempt()
    }

    fn listen(&mut self) {
        self.board.pokey.listen(self.board.cycles());
    }

    fn take_sound(&mut self) -> Vec<f32> {
        self.board.pokey.take_sound(self.board.cycles())
    }
}
