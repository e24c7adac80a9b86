//! A guard on the ways into our firmware.
//!
//! It agrees with Sinclair's ROM only at the entry points. A program that comes in elsewhere would
//! run other code than it meant to, so it is stopped.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::ROM_SIZE;
use super::board::Board;
use super::deck::Deck;
use super::firmware::{address, labelled, with_advice};
use crate::cpu::z80::{Cpu, State};
use crate::firmware::SPECTRUM_ROM;
use crate::machines::{Halt, Memory};
use crate::toolchain::Content;

macro_rules! from_rom {
    ($part:literal) => {
        with_advice!($part, " in Sinclair's ROM")
    };
}

/// The system variable that holds BASIC's place in its text.
const CH_ADD: u16 = 0x5C5D;

/// How many words an interrupt's handler is taken to have pushed, at most.
const HANDLER_DEPTH: u16 = 16;
/// The end of Sinclair's interrupt and beeper, which may return to any other part of that ROM.
const AFTER_BEEPER: u16 = 0x03F8;
/// Places in Sinclair's ROM where snapshots are often taken, and the firmware's way on from each.
/// From anywhere else, it is for `resume` to see whether BASIC can go on.
const RESUMPTIONS: [(RangeInclusive<u16>, &str); 18] = [
    (0x0038..=0x0038, "ROM_MASK_INT"),
    (0x0039..=0x0039, "resume_interrupt"),
    (0x004D..=0x004D, "ROM_KEY_DONE"),
    (0x028E..=0x02BE, "ROM_KEY_SCAN"),
    (0x02C2..=0x02C2, "ROM_KEYBOARD"),
    (0x03D1..=0x03F7, "resume_after_note"),
    (0x056B..=0x056C, "ROM_LD_START"),
    (0x10A8..=0x10B4, "resume_in_channel"),
    (0x15D4..=0x15E5, "resume_waiting"),
    (0x15E6..=0x15E6, "resume_called"),
    (0x15E7..=0x15E7, "resume_swapped"),
    (0x15E8..=0x15EE, "resume_saved"),
    (0x15F7..=0x15FE, "resume_saved"),
    (0x15FF..=0x15FF, "resume_swapped"),
    (0x1600..=0x1600, "resume_called"),
    (0x162C..=0x162C, "resume_in_channel"),
    (0x1F3D..=0x1F53, "ROM_PAUSE_1"),
    (0x33B1..=0x33B1, "ROM_ROOM_FOUND"),
];

const BASIC: &str = from_rom!("the inside of BASIC's interpreter");
const CALCULATOR: &str = from_rom!("the inside of the calculator");
const SNAPSHOTS_OWN: &str = with_advice!("its snapshot's own ROM");
const MISSING_BLOCK: &str = "a block that is not on the tape";
const DISK: &str = "a disk interface or an Interface 1";
const PRINTER: &str = "a ZX Printer";

/// What Sinclair's ROM has from each of these addresses on.
const PARTS: [(u16, &str); 18] = [
    (0x0000, BASIC),
    (0x0005, "CP/M, whose system call is at address 5"),
    (0x0006, BASIC),
    (0x0038, from_rom!("the inside of the keyboard's routines")),
    (0x03B5, from_rom!("the inside of the beeper's routines")),
    (0x04C2, from_rom!("the inside of the tape's routines")),
    (0x09F4, from_rom!("the inside of the screen's routines")),
    (0x0EAC, PRINTER),
    (0x0F2C, from_rom!("the inside of BASIC's editor")),
    (0x11B7, from_rom!("the inside of NEW")),
    (0x12A2, BASIC),
    (0x22AA, from_rom!("the inside of the drawing routines")),
    (0x24FB, BASIC),
    (0x2D4F, CALCULATOR),
    (0x386E, "code in the unused part of the ROM"),
    (0x3D00, DISK),
    (0x3E00, "code in the ROM's font"),
    (0x3FF8, "a Spectranet"),
];

/// The firmware's labels that end a run, and what each says is needed.
const NEEDS: [(&str, &str); 7] = [
    ("stop_for_merge", from_rom!("MERGE of a variable with a long name")),
    ("stop_for_calculator", from_rom!("the code past the calculator's last literal")),
    ("stop_for_disk", DISK),
    ("stop_for_printer", PRINTER),
    ("stop_for_recorder", "a tape recorder, for SAVE or VERIFY"),
    ("stop_for_snapshot", SNAPSHOTS_OWN),
    ("stop_for_128k", "a 128K Spectrum's BASIC, for PLAY or SPECTRUM"),
];

#[derive(Clone, Copy)]
enum Place {
    Entry,
    /// An instruction that only the firmware itself may go to.
    Inner,
    Gap,
    /// Where a program has ended, and BASIC's prompt is next.
    End,
    Reset,
    /// Where BASIC begins a statement, which is then what asks.
    Statement,
    /// Where the loader has heard nothing for a while.
    Silence,
    Needs(&'static str),
}

static PLACES: LazyLock<Vec<Place>> = LazyLock::new(|| {
    let mut places = vec![Place::Gap; ROM_SIZE];
    for (extent, content) in &SPECTRUM_ROM.contents {
        if matches!(content, Content::Instruction(_)) {
            places[extent.start] = Place::Inner;
        }
    }
    let entries = SPECTRUM_ROM.symbols().filter(|(name, _)| name.starts_with("ROM_"));
    entries.for_each(|(_, entry)| places[usize::from(entry)] = Place::Entry);
    let ends = [
        ("program_ended", Place::End),
        ("stop_for_reset", Place::Reset),
        ("start_statement", Place::Statement),
        ("stop_for_tape", Place::Silence),
    ];
    for (label, place) in NEEDS.map(|(label, what)| (label, Place::Needs(what))).iter().chain(&ends)
    {
        places[usize::from(address(label))] = *place;
    }
    places
});

/// The firmware's instructions that go to an address that a program gave.
static JUMPS_FOR_PROGRAMS: LazyLock<Vec<u16>> = LazyLock::new(|| labelled("jump_for_"));

/// From `pc`, the CPU may run unchecked for as long as it stays at or above this address.
#[inline]
pub fn floor(pc: u16) -> u16 {
    // A tape takes five times as long to load if its innermost loop is followed step by step.
    static EAR_LOOP: LazyLock<u16> = LazyLock::new(|| address("sample_ear"));
    if pc == *EAR_LOOP { pc } else { ROM_SIZE as u16 }
}

#[derive(Clone, Default)]
pub struct Guard {
    /// Whether BASIC's prompt follows the program. Otherwise the run ends with it.
    has_prompt: bool,
    /// Whether a snapshot has yet to get out of the ROM that it was taken in.
    is_resuming: bool,
    /// Where a snapshot's own interrupt handler is to return to that ROM: the stack pointer
    /// afterwards, and the address.
    owed_returns: Vec<(u16, u16)>,
    /// The program's last instruction, or BASIC statement, to lead into the firmware.
    caller: u16,
    /// Where the firmware was last interrupted, and so where a program's handler may return to.
    interrupted: Option<u16>,
    /// What the firmware last pushed at each place on the stack. Any other address there is a
    /// program's or a snapshot's, and means a place in Sinclair's ROM.
    pushed: BTreeMap<u16, u16>,
}

impl Guard {
    pub fn with_prompt() -> Self {
        Self { has_prompt: true, ..Self::default() }
    }

    /// For a snapshot, which may have been taken anywhere in Sinclair's ROM.
    pub fn resuming(cpu: &mut Cpu, memory: &Memory) -> Self {
        let mut guard = Self { caller: cpu.pc, ..Self::with_prompt() };
        if usize::from(cpu.pc) < ROM_SIZE {
            guard.resume(cpu, memory);
        } else if cpu.im == 2 && !cpu.iff1 {
            let places = (0..HANDLER_DEPTH).map(|words| cpu.sp.wrapping_add(2 * words));
            guard.owed_returns =
                places.map(|at| (at.wrapping_add(2), word_at(at, memory))).collect();
        }
        guard
    }

    /// Leads a snapshot from a place in Sinclair's ROM to one in ours that does the same.
    fn resume(&mut self, cpu: &mut Cpu, memory: &Memory) {
        let way_on = RESUMPTIONS.iter().find(|(places, _)| places.contains(&cpu.pc));
        let is_called_by_program = matches!(PLACES[usize::from(cpu.pc)], Place::Entry)
            && usize::from(word_at(cpu.sp, memory)) >= ROM_SIZE;
        (self.is_resuming, self.caller) = (way_on.is_some() && cpu.pc < AFTER_BEEPER, cpu.pc);
        cpu.state = State::Running;
        cpu.pc = match way_on {
            Some((_, label)) => address(label),
            None if is_called_by_program => cpu.pc,
            None => address("resume"),
        };
    }

    pub fn note_interrupt(&mut self, at: u16) {
        if usize::from(at) < ROM_SIZE {
            self.interrupted = Some(at);
        }
    }

    /// Why the run ends, if it does, now that the instruction at `from` has been run.
    #[inline]
    pub fn check(&mut self, from: u16, cpu: &mut Cpu, board: &Board) -> Option<Halt> {
        let place = *PLACES.get(usize::from(cpu.pc))?;
        let is_own = if usize::from(from) < ROM_SIZE {
            self.follow(from, cpu, &board.memory)
        } else {
            (self.caller, self.is_resuming) = (from, false);
            false
        };
        let is_own = is_own || self.interrupted == Some(cpu.pc);
        match place {
            _ if !is_own && (self.is_resuming || self.take_owed_return(cpu)) => {
                self.resume(cpu, &board.memory);
                None
            }
            Place::Entry => None,
            Place::Inner if is_own => None,
            Place::End if is_own => {
                let has_ended = !self.has_prompt || !cpu.iff1;
                board.absent.misled().or(has_ended.then_some(Halt::Returned))
            }
            Place::Statement if is_own => {
                self.caller = word_at(CH_ADD, &board.memory);
                None
            }
            Place::Reset if is_own => Some(Halt::AddressZero),
            Place::Silence if is_own => {
                let is_spent = board.deck.as_ref().is_none_or(Deck::has_ended);
                is_spent.then_some(Halt::Needs { what: MISSING_BLOCK, at: self.caller })
            }
            Place::Needs(what) if is_own => Some(Halt::Needs { what, at: self.caller }),
            _ => {
                let part = PARTS.partition_point(|&(start, _)| start <= cpu.pc) - 1;
                Some(Halt::Needs { what: PARTS[part].1, at: self.caller })
            }
        }
    }

    fn take_owed_return(&mut self, cpu: &Cpu) -> bool {
        let is_owed = self.owed_returns.contains(&(cpu.sp, cpu.pc));
        self.owed_returns.retain(|_| !is_owed);
        is_owed
    }

    /// Whether it was the firmware that chose where its instruction at `from` has led.
    fn follow(&mut self, from: u16, cpu: &Cpu, memory: &Memory) -> bool {
        let is_own = match stack_use(memory[usize::from(from)], cpu.pc.wrapping_sub(from)) {
            StackUse::Push => {
                self.pushed.insert(cpu.sp, word_at(cpu.sp, memory));
                true
            }
            StackUse::Return => self.pushed.get(&cpu.sp.wrapping_sub(2)) == Some(&cpu.pc),
            StackUse::None => true,
        };
        is_own && !JUMPS_FOR_PROGRAMS.contains(&from)
    }

    /// The program's instruction that is, or led to, the one at this address.
    pub fn responsible_for(&self, address: u16) -> u16 {
        if usize::from(address) < ROM_SIZE { self.caller } else { address }
    }
}

fn word_at(address: u16, memory: &Memory) -> u16 {
    u16::from_le_bytes([address, address.wrapping_add(1)].map(|at| memory[usize::from(at)]))
}

enum StackUse {
    None,
    /// A CALL, an RST or a PUSH.
    Push,
    Return,
}

/// What an instruction has done, given how far on the next one is.
fn stack_use(opcode: u8, step: u16) -> StackUse {
    const CALL: u8 = 0xCD;
    const RET: u8 = 0xC9;
    match (opcode, opcode & 0b1100_0111) {
        (CALL, _) | (0xC5 | 0xD5 | 0xE5, _) | (_, 0xC7) => StackUse::Push,
        (_, 0xC4) if step != 3 => StackUse::Push,
        (RET, _) => StackUse::Return,
        (_, 0xC0) if step != 1 => StackUse::Return,
        _ => StackUse::None,
    }
}
