//! The ZX Spectrum 48K, issue 3.
//!
//! Modelled: the ULA's picture as the beam draws it, the border, flash, contention of memory and
//! ports, the floating bus, the keyboard, the beeper, a Kempston joystick, and a tape player.
//!
//! Not modelled: snow, the ghost keys of three held at once, and saving to tape.

mod absent;
mod attention;
mod board;
mod buses;
mod deck;
mod display;
mod firmware;
mod guard;
mod inspect;
mod keyboard;
mod keys;
mod loading;
mod paging;
mod rom_reads;
mod snapshot;
mod text;
mod ula;
mod unknown;

pub use loading::LoadError;
pub use snapshot::{Snapshot, SnapshotError};

use super::{Halt, Key, Machine, NoSuchKey, Picture, Stop, Watches};
use crate::cpu::z80::{Cpu, State};
use board::Board;
use buses::Buses;
use guard::Guard;
use rom_reads::{RomReads, code_at};

/// T-states in a frame, of which there are 50.08 to a second.
pub const FRAME_CYCLES: u64 = ula::FRAME as u64;

const CLOCK_HZ: u32 = 3_500_000;
const ROM_SIZE: usize = 0x4000;
/// T-states in each fetch of a halted CPU.
const FETCH_TIME: u32 = 4;

/// A Spectrum.
#[derive(Clone)]
pub struct Spectrum {
    cpu: Cpu,
    board: Box<Board>,
    /// Present unless the ROM is the user's.
    guard: Option<Guard>,
    /// Why it has been stopped, if not by its own HALT.
    ended: Option<Halt>,
}

impl Spectrum {
    /// The processor.
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    /// The processor, to change.
    pub fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }

    /// The same machine, but one that stops a program for reading our firmware as data, wherever
    /// Sinclair's ROM has other bytes. A game does not ask for this: its stored edits have to replay
    /// alike, whatever they made it read.
    #[must_use]
    pub fn checking_rom_reads(mut self) -> Self {
        self.board.rom_reads = self.guard.is_some().then(RomReads::default);
        self
    }

    fn halt(&self) -> Option<Halt> {
        let is_stuck = self.cpu.state == State::Halted && !self.cpu.iff1;
        self.ended.or(is_stuck.then_some(Halt::Stopped))
    }

    fn interrupt_is_due(&self) -> bool {
        self.board.time < ula::INTERRUPT_LENGTH && self.cpu.accepts_interrupt()
    }

    /// Runs at least one step, and stops at the latest when the frame's time reaches `limit`.
    fn advance(&mut self, limit: u32, watches: &Watches) {
        // An interrupt's vector is read for the program, whatever is interrupted.
        let is_interrupted = self.interrupt_is_due();
        let Self { cpu, board, guard, ended } = self;
        let is_in_rom = usize::from(cpu.pc) < ROM_SIZE;
        let (mut from, floor) = (cpu.pc, guard.as_ref().map_or(0, |_| guard::floor(cpu.pc)));
        board.attention.follow(cpu, is_in_rom && guard.is_some());
        let mut before = None;
        if let Some(reads) = &mut board.rom_reads {
            reads.running = (is_in_rom && !is_interrupted).then_some(cpu.pc);
            before = reads.is_following().then(|| (code_at(from, &board.memory), cpu.clone()));
        }
        if board.time < ula::INTERRUPT_LENGTH {
            if !Buses::of(board, |buses| cpu.interrupt(buses)) {
                board.limit = 0;
                execute(cpu, board, floor, watches);
            } else if let Some(guard) = guard {
                guard.note_interrupt(from);
            }
        } else if cpu.state == State::Halted && !ula::is_contended(cpu.pc) {
            let fetches = (limit - board.time).div_ceil(FETCH_TIME);
            cpu.refresh(fetches);
            board.time += fetches * FETCH_TIME;
            return;
        } else {
            board.limit = if cpu.pc < floor || before.is_some() { 0 } else { limit };
            from = execute(cpu, board, floor, watches);
        }
        *ended = guard.as_mut().and_then(|guard| guard.check(from, cpu, board));
        let at = guard.as_ref().map_or(from, |guard| guard.responsible_for(from));
        *ended = board.absent.take_need(at).or(*ended);
        if let Some(reads) = &mut board.rom_reads {
            let need = match is_interrupted {
                true => reads.interrupt(at, cpu),
                false => reads.follow((from, at), before.as_ref(), cpu, &board.memory),
            };
            let is_stuck = cpu.state == State::Halted && !cpu.iff1;
            let has_finished =
                is_stuck || matches!(ended, Some(Halt::Returned | Halt::AddressZero));
            *ended = need.or(has_finished.then(|| reads.left_behind()).flatten()).or(*ended);
        }
        *ended = ended.map(|ending| board.absent.cause_of(ending));
    }
}

/// The inner loop, and the one copy of the CPU's jump table. It stops short of any instruction
/// below `floor`, and gives the address of the last that it ran.
#[inline(never)]
fn execute(cpu: &mut Cpu, board: &mut Board, floor: u16, watches: &Watches) -> u16 {
    // A local can live in the host's registers.
    let mut local = cpu.clone();
    let last = Buses::of(
        board,
        #[inline(always)]
        |buses| loop {
            let from = local.pc;
            local.step(buses);
            if buses.is_at_limit()
                || watches.may_contain(local.pc)
                || local.state != State::Running
                || local.pc < floor
            {
                break from;
            }
        },
    );
    *cpu = local;
    last
}

impl Machine for Spectrum {
    fn clock_hz(&self) -> u32 {
        CLOCK_HZ
    }

    fn cycles(&self) -> u64 {
        self.board.cycles()
    }

    fn run(&mut self, deadline: u64, watched: &[u16]) -> Stop {
        let watches = Watches::new(watched);
        loop {
            if let Some(halt) = self.halt() {
                return Stop::Halted(halt);
            } else if self.cycles() >= deadline {
                return Stop::Deadline;
            }
            self.advance((deadline - self.board.frame_start).min(FRAME_CYCLES) as u32, &watches);
            if self.board.time >= ula::FRAME {
                self.board.end_frame();
            }
            // If an interrupt comes first, the address is reported when the handler returns to it.
            let is_next = self.cpu.state == State::Running && !self.interrupt_is_due();
            if is_next && watches.contains(self.cpu.pc) {
                return Stop::Watched(self.cpu.pc);
            }
        }
    }

    fn type_key(&mut self, key: Key) -> Result<(), NoSuchKey> {
        self.board.keyboard.push(key)
    }

    /// The arrows and Enter are the joystick too.
    fn hold_key(&mut self, key: Key, down: bool) {
        self.board.keyboard.hold(key, down);
        self.board.joystick.hold(key, down);
    }

    fn keys_waiting(&self) -> usize {
        self.board.keyboard.waiting()
    }

    fn peek(&self, address: u16) -> u8 {
        self.board.memory[usize::from(address)]
    }

    fn poke(&mut self, address: u16, value: u8) {
        if usize::from(address) >= ROM_SIZE {
            self.board.memory[usize::from(address)] = value;
        }
    }

    fn registers(&self) -> Vec<(&'static str, u32)> {
        self.cpu.registers()
    }

    fn text(&self) -> Option<Vec<String>> {
        text::text(&self.board.memory)
    }

    fn pictures(&self) -> Vec<Picture> {
        vec![self.board.display.picture(&self.board.memory, self.halt().is_some())]
    }

    fn listen(&mut self) {
        self.board.listen();
    }

    fn take_sound(&mut self) -> Vec<f32> {
        self.board.take_sound()
    }
}
