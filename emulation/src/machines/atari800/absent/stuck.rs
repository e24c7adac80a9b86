//! Looks at a program between frames, to see whether it will ever get on.

use std::hash::{DefaultHasher, Hasher};
use std::ops::{Range, RangeInclusive};

use super::lack::{Lack, Need};
use crate::cpu::mos6502::opcodes::Operation::*;
use crate::cpu::mos6502::opcodes::{Mode, decode};
use crate::machines::atari800::board::RAM_END;
use crate::machines::atari800::{Atari800, CLOCK_HZ};

const VCOUNT: u16 = 0xD40B;
/// The counts that only a PAL frame reaches.
const PAL_COUNTS: RangeInclusive<u8> = 132..=155;
/// A load, a comparison and a branch.
const LONGEST_WAIT: u16 = 7;
/// All the RAM above the stack and the OS's variables.
const PROGRAM_RAM: Range<usize> = 0x0400..RAM_END as usize;
/// A picture that has been broken in half a second's worth of frames is not a passing glitch.
const MOST_LATE_LISTS: u8 = 30;
const VVBLKI: u16 = 0x0222;
const VVBLKD: u16 = 0x0224;
const SDLSTL: u16 = 0x0230;
const MEMTOP: u16 = 0x02E5;

impl Atari800 {
    pub(super) fn check_progress(&mut self) -> Result<(), Need> {
        let late = &mut self.board.absent.late_lists;
        if *late > 2 * MOST_LATE_LISTS {
            return Err(Lack::PalBlank.at(self.board.word(VVBLKI)));
        }
        *late = late.saturating_sub(1);
        let starts = (0..LONGEST_WAIT).map(|back| self.cpu.pc.wrapping_sub(back));
        if let Some(at) = starts.into_iter().find(|&start| self.waits_for_pal_line(start)) {
            return Err(Lack::PalLine.at(at));
        }
        let now = self.board.cycles();
        let refused = self.board.absent.attempts.recent(now);
        let Some(need) = refused.or(self.board.absent.lost.first) else { return Ok(()) };
        let earlier = self.board.absent.ram_hash;
        if earlier.is_some_and(|(then, _)| now < then + u64::from(CLOCK_HZ)) {
            return Ok(());
        }
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.board.memory[PROGRAM_RAM]);
        self.board.absent.ram_hash = Some((now, hasher.finish()));
        let is_idle = earlier.is_some_and(|(_, hash)| hash == hasher.finish());
        let has_given_up = refused.is_some() && self.jumps_to_itself();
        if is_idle && (has_given_up || self.shows_nothing()) { Err(need) } else { Ok(()) }
    }

    /// Whether the CPU is in a loop, from `start`, that only a count which never comes would end.
    fn waits_for_pal_line(&self, start: u16) -> bool {
        let byte = |offset: u16| self.board.memory[usize::from(start.wrapping_add(offset))];
        let (first, second) = (decode(byte(0)), decode(byte(3)));
        // The branch must be taken when the count is below the one that is wanted.
        let (count, branch, when_below) = match (first, second) {
            ((Lda, Mode::Abs), (Cmp, Mode::Imm))
            | ((Ldx, Mode::Abs), (Cpx, Mode::Imm))
            | ((Ldy, Mode::Abs), (Cpy, Mode::Imm)) => (byte(4), 5, Bcc),
            ((Cmp, Mode::Abs), _) => (self.cpu.a, 3, Bcs),
            ((Cpx, Mode::Abs), _) => (self.cpu.x, 3, Bcs),
            ((Cpy, Mode::Abs), _) => (self.cpu.y, 3, Bcs),
            _ => return false,
        };
        self.board.word(start.wrapping_add(1)) == VCOUNT
            && PAL_COUNTS.contains(&count)
            && self.cpu.pc.wrapping_sub(start) <= branch
            && [Bne, when_below].contains(&decode(byte(branch)).0)
            && byte(branch + 1) == (branch as u8 + 2).wrapping_neg()
    }

    /// With no routine of its own in the vertical blank, which could be where its work is done.
    fn jumps_to_itself(&self) -> bool {
        if [VVBLKI, VVBLKD].iter().any(|&vector| self.board.word(vector) < RAM_END) {
            return false;
        }
        let pc = self.cpu.pc;
        let operand = self.board.word(pc.wrapping_add(1));
        match decode(self.board.memory[usize::from(pc)]) {
            (Jmp, Mode::Abs) => operand == pc,
            (_, Mode::Rel) => operand as u8 == 0xFE,
            _ => false,
        }
    }

    /// Whether the picture is of one colour, or is the OS's text screen with nothing on it.
    fn shows_nothing(&self) -> bool {
        let board = &self.board;
        let (pixels, text) = (board.gtia.picture().pixels, board.antic.text(&board.memory));
        let is_the_oss = board.word(SDLSTL) == board.word(MEMTOP).wrapping_add(1);
        pixels.iter().all(|pixel| *pixel == pixels[0])
            || is_the_oss && text.len() == 24 && text.iter().all(|row| row.trim().is_empty())
    }
}
