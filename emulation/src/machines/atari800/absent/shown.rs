//! Notices ANTIC showing wrong bytes: lost ones, or ours where the program expects Atari's ROM.

use std::ops::Range;

use super::Absent;
use super::lack::{Lack, Need};
use super::lost::Reader;
use crate::machines::Memory;
use crate::machines::atari800::antic::Antic;

const XL_FONT: Range<u16> = 0xCC00..0xD000;
/// Most programs show rubbish for a moment as they set up. This is half a second of frames that
/// were meant, or four seconds of a display list that has been unpacked over.
const PATIENCE: u16 = 240;
const MEANT_FRAME: u16 = 8;

#[derive(Clone, Default)]
pub struct Shown {
    in_this_frame: Option<Need>,
    weight: u16,
}

impl Absent {
    /// Call as each line ends. A need that no instruction caused has the address that ANTIC read.
    #[inline]
    pub fn watch_line(&mut self, antic: &Antic, shows_objects: bool, memory: &Memory) {
        if (self.is_following() || antic.may_read_above_ram()) && self.shown.in_this_frame.is_none()
        {
            self.shown.in_this_frame = antic.find_source(shows_objects, |address, is_glyph| {
                self.stored_mark(address, Reader::Antic, memory).or(match address {
                    _ if !is_glyph && let Some(need) = self.lost.taken_for_ram(address) => {
                        Some(need)
                    }
                    _ if self.is_ataris(address) => Some(Lack::RomBytes.at(address)),
                    _ if is_glyph && XL_FONT.contains(&address) => {
                        Some(Lack::XlFont.at(XL_FONT.start))
                    }
                    _ => None,
                })
            });
        }
    }

    /// # Errors
    /// If wrong bytes have been on the screen for long enough to be part of the program.
    pub(super) fn end_frame(&mut self, antic: &Antic) -> Result<(), Need> {
        let Shown { in_this_frame, weight } = &mut self.shown;
        let Some(need) = in_this_frame.take() else {
            *weight = weight.saturating_sub(1);
            return Ok(());
        };
        *weight +=
            if need.is_for_memory() || antic.has_closed_its_list() { MEANT_FRAME } else { 1 };
        if *weight < PATIENCE { Ok(()) } else { Err(need) }
    }
}
