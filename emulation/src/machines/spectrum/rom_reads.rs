//! Watches for a program that reads our firmware as data, and would have found other bytes in
//! Sinclair's ROM.

use std::ops::Range;
use std::sync::LazyLock;

use super::firmware::{self, with_advice};
use super::unknown::{Step, Unknown};
use crate::cpu::z80::Cpu;
use crate::machines::{Halt, Memory};

/// Where our bytes mean what Sinclair's do: the keywords and the keys' codes, the tape's
/// messages, the reports, and the $FFs.
const COMPATIBLE: [Range<u16>; 4] = [0x0095..0x028E, 0x09A1..0x09F4, 0x1391..0x1539, 0x386E..FONT];
/// Any ROM has one here, up to its end.
const FONT: u16 = 0x3D00;
/// Sinclair's first byte. Games put a JR at $FFFF as their interrupt's handler, and it takes this as
/// its displacement, to $FFF4.
const FIRST_BYTE: (u16, u8) = (0x0000, 0xF3);
/// Bytes that are otherwise in a 128K's ROM, by which programs tell the two models apart.
const MODEL_BYTES: [(u16, u8); 3] = [(0x004B, 0xBF), (0x004C, 0x02), (0x0B53, 0xA5)];

const SEMITONES: Range<u16> = 0x046E..0x04AA;
const SEMITONES_NEED: &str = with_advice!("the semitones in Sinclair's ROM");
const OTHER: &str = with_advice!("Sinclair's ROM as data");

/// The firmware's instructions that read at an address that a program gave.
static READS_FOR_PROGRAMS: LazyLock<Vec<u16>> = LazyLock::new(|| firmware::labelled("read_for_"));

#[derive(Clone, Default)]
pub struct RomReads {
    /// The address of the ROM's instruction that is running, if one is.
    pub running: Option<u16>,
    /// What the latest instruction read, that it would not have found in Sinclair's ROM.
    misread: Option<u16>,
    unknown: Unknown,
    is_following: bool,
}

impl RomReads {
    /// The byte for a read of the ROM, which holds `ours`. `None` if there is no right one, and then
    /// [`Self::follow`] has to follow the instruction.
    pub fn read(&mut self, address: u16, ours: u8) -> Option<u8> {
        let is_own = self.running.is_some_and(|at| !READS_FOR_PROGRAMS.contains(&at));
        if is_own || address >= FONT || COMPATIBLE.iter().any(|range| range.contains(&address)) {
            return Some(ours);
        } else if let Some(known) =
            MODEL_BYTES.iter().chain(&[FIRST_BYTE]).find(|it| it.0 == address)
        {
            return Some(known.1);
        }
        self.misread = Some(address);
        None
    }

    /// Whether the CPU has to be followed an instruction at a time.
    #[inline]
    pub fn is_following(&self) -> bool {
        self.is_following
    }

    /// Follows the instruction at `from`, which the program's one at `at` is or led to. `before`
    /// is its bytes and the CPU before it, if [`Self::is_following`] asked for that. Says why the
    /// program cannot go on, if so.
    #[inline]
    pub fn follow(
        &mut self,
        (from, at): (u16, u16),
        before: Option<&([u8; 4], Cpu)>,
        after: &Cpu,
        memory: &Memory,
    ) -> Option<Halt> {
        let misread = self.take_misread(at);
        if misread.is_none() && before.is_none() {
            return None;
        }
        let (code, before) = before.map_or((code_at(from, memory), after), |it| (it.0, &it.1));
        let outcome = self.unknown.follow(from, Step { code, before, after, misread });
        self.is_following = !self.unknown.is_empty();
        outcome.err()
    }

    /// The same for an interrupt, whose vector may have been read from the ROM.
    pub fn interrupt(&mut self, at: u16, cpu: &Cpu) -> Option<Halt> {
        self.take_misread(at).or(self.unknown.interrupt(cpu).err())
    }

    /// Why the results of a program that has ended cannot be trusted, if so.
    pub fn left_behind(&self) -> Option<Halt> {
        self.unknown.left_behind()
    }

    #[inline]
    fn take_misread(&mut self, at: u16) -> Option<Halt> {
        let what = if SEMITONES.contains(&self.misread.take()?) { SEMITONES_NEED } else { OTHER };
        Some(Halt::Needs { what, at })
    }
}

pub fn code_at(address: u16, memory: &Memory) -> [u8; 4] {
    [0, 1, 2, 3].map(|offset| memory[usize::from(address.wrapping_add(offset))])
}
