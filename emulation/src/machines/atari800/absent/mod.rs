//! Notices a program depending on what an 800 with our OS and nothing plugged in does not have.
//!
//! A program may try anything, and gets what a real 800 would give it. It is stopped, with the name
//! of what it wanted, only when it acts on a value that is wrong for lack of that, or gives up.
//! While any such value is about, the machine runs one instruction at a time and follows it.

mod attempts;
mod calls;
mod follow;
mod handlers;
mod lack;
mod lost;
mod marks;
mod rom_reads;
mod shown;
mod stuck;

use super::Atari800;
use super::board::{CHIPS, RAM_END};
use crate::machines::{Halt, Memory};
use attempts::Attempts;
use calls::Files;
pub(super) use calls::entry_points;
use follow::After;
pub(super) use follow::Step;
use handlers::Interrupt;
use lack::{Lack, Need};
use lost::{Lost, Reader};
use marks::{Mark, Marks};
use shown::Shown;

const NMI_VECTOR: u16 = 0xFFFA;
const IRQ_VECTOR: u16 = 0xFFFE;
const NMIST: u16 = 0x0F;
const IRQST: u16 = 0x0E;
/// A program that is looking for a VBXE writes to fewer of its registers than one that is using it.
const MOST_VBXE_WRITES: u8 = 8;
/// The low byte of the register whose lowest bit turns its display on.
const VBXE_VIDEO_CONTROL: u8 = 0x40;

/// What the latest instruction did that may matter here.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// It read or wrote this address above the RAM.
    Touched(u16),
    Portb(u8),
    Vbxe {
        register: u8,
        value: u8,
    },
}

#[derive(Clone, Default)]
pub(super) struct Absent {
    /// Whether the ROM is ours, and the program may have expected Atari's bytes.
    pub checks_rom_reads: bool,
    pub event: Option<Event>,
    pub is_frame_over: bool,
    lost: Lost,
    /// `None` while every value is right.
    marks: Option<Box<Marks>>,
    attempts: Attempts,
    files: Files,
    shown: Shown,
    last_rom_store: Option<u16>,
    vbxe_writes: u8,
    /// Goes up by three when the OS starts the display list again in mid-picture, and down each frame.
    late_lists: u8,
    /// The cycle at which the RAM was last hashed, and the hash.
    ram_hash: Option<(u64, u64)>,
}

impl Absent {
    #[inline]
    pub fn is_following(&self) -> bool {
        self.marks.is_some()
    }

    fn is_ataris(&self, address: u16) -> bool {
        self.checks_rom_reads && address >= CHIPS.end && rom_reads::read(address, 0).is_none()
    }

    fn stored_mark(&self, address: u16, reader: Reader, memory: &Memory) -> Mark {
        self.lost.behind(address, reader, memory).or_else(|| self.marks.as_ref()?.get(address))
    }

    /// The byte that the program gets from an address where our ROM has `ours`.
    pub fn read_rom(&mut self, address: u16, ours: u8) -> u8 {
        if !self.checks_rom_reads {
            return ours;
        }
        rom_reads::read(address, ours).unwrap_or_else(|| {
            self.event = Some(Event::Touched(address));
            ours
        })
    }

    pub fn write_rom(&mut self, address: u16) {
        self.last_rom_store = Some(address);
        if self.lost.is_os_off() {
            self.event = Some(Event::Touched(address));
        }
    }

    /// The program's routine has kept the OS's own work of the vertical blank waiting until now.
    pub fn note_late_list(&mut self) {
        self.late_lists = self.late_lists.saturating_add(3);
    }

    /// Notes a byte that was put in memory from outside.
    pub fn load(&mut self, address: u16, value: u8, memory: &Memory) {
        if let Some(Event::Portb(portb)) = self.event.take() {
            self.lost.select(portb, memory, address);
        }
        self.lost.load(address, value);
        if self.is_following() || !self.lost.is_empty() {
            self.marks.get_or_insert_default().set(address, None);
        }
    }
}

impl Atari800 {
    /// After the instruction at `from`, whose `step` is known if values were being followed.
    pub(super) fn check_needs(&mut self, from: u16, step: Option<&Step>) -> Result<(), Halt> {
        let (now, data) = (self.board.cycles(), self.board.data);
        if step.is_some_and(Step::enters_interrupt) {
            self.check_vector()?;
        }
        let (absent, memory) = (&mut self.board.absent, &*self.board.memory);
        let after = After { data, now };
        if let Some(step) = step {
            absent.follow(step, &after)?;
        }
        match absent.event.take() {
            Some(Event::Touched(address)) if step.is_none() => {
                absent.follow(&absent.first_step(from, address, memory), &after)?;
            }
            Some(Event::Portb(portb)) => {
                absent.lost.select(portb, memory, from);
                if !absent.lost.is_empty() {
                    absent.marks.get_or_insert_default();
                }
            }
            Some(Event::Vbxe { register, value }) => {
                absent.vbxe_writes = absent.vbxe_writes.saturating_add(1);
                let shows = register == VBXE_VIDEO_CONTROL && value & 1 != 0;
                if shows || absent.vbxe_writes > MOST_VBXE_WRITES {
                    return Err(Lack::Vbxe.at(from).into());
                }
                absent.attempts.note(Lack::Vbxe.at(from), now)?;
            }
            Some(Event::Touched(_)) | None => {}
        }
        if std::mem::take(&mut absent.is_frame_over) {
            absent.marks.take_if(|marks| marks.is_empty() && absent.lost.is_empty());
            absent.end_frame(&self.board.antic)?;
            self.check_progress()?;
        }
        if self.cpu.pc >= RAM_END && from < RAM_END {
            self.check_os_call(from).map_err(|halt| self.explain(halt))?;
        }
        Ok(())
    }

    /// As an interrupt begins, if the program has stored a handler of its own in the vector.
    fn check_vector(&self) -> Result<(), Need> {
        let (board, now) = (&self.board, self.board.cycles());
        let is_nmi = self.cpu.pc == board.word(NMI_VECTOR);
        let vector = if is_nmi { NMI_VECTOR } else { IRQ_VECTOR };
        let (lost, memory) = (&board.absent.lost, &*board.memory);
        let mut bytes = (vector..=vector + 1).map(|at| lost.behind(at, Reader::Cpu, memory));
        let Some(need) = bytes.find_map(|need| need) else { return Ok(()) };
        let handler = u16::from_le_bytes([vector, vector + 1].map(|at| lost.value(at, memory)));
        let interrupt = match is_nmi {
            true => Interrupt::Nmi { nmist: board.antic.read(NMIST, 0) },
            false => Interrupt::Irq { irqst: board.pokey.clone().read(IRQST, now) },
        };
        handlers::is_like_the_oss(handler, &self.cpu, interrupt, memory).then_some(()).ok_or(need)
    }

    /// What the program was after, if that is why it has come to this end.
    pub(super) fn explain(&self, halt: Halt) -> Halt {
        let Absent { attempts, lost, marks, .. } = &self.board.absent;
        let recent = attempts.recent(self.board.cycles());
        let cause = match halt {
            // What it has left in memory is its result.
            Halt::Returned => recent.or_else(|| marks.as_ref()?.first_stored()),
            Halt::Break | Halt::UnknownOpcode(_) => attempts.latest().or(lost.first),
            _ => recent,
        };
        cause.map_or(halt, Halt::from)
    }

    /// What the program has tried, and gone on without.
    pub(super) fn latest_attempt(&self) -> Option<Halt> {
        let Absent { attempts, marks, .. } = &self.board.absent;
        attempts.latest().or_else(|| marks.as_ref()?.first_stored()).map(Halt::from)
    }
}
