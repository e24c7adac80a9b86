//! The geometry of the fourteen modes and three widths.

use super::{dmactl, instruction};

/// The colour clock at the middle of the screen.
pub(super) const CENTRE: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub number: u8,
    /// Scan lines to a mode line.
    pub rows: u8,
    /// Colour clocks to a byte.
    pub clocks: usize,
}

impl Mode {
    /// `None` for blank lines and jumps.
    pub fn of(instruction: u8) -> Option<Self> {
        const ROWS: [u8; 14] = [8, 10, 8, 16, 8, 16, 8, 4, 4, 2, 1, 2, 1, 1];
        const CLOCKS: [usize; 14] = [4, 4, 4, 4, 8, 8, 16, 16, 8, 8, 8, 4, 4, 4];
        let number = instruction & instruction::MODE;
        let index = usize::from(number.checked_sub(2)?);
        Some(Self { number, rows: ROWS[index], clocks: CLOCKS[index] })
    }

    pub fn is_text(self) -> bool {
        self.number < 8
    }

    pub fn is_high_resolution(self) -> bool {
        matches!(self.number, 0x2 | 0x3 | 0xF)
    }

    /// The cycles from a character's fetch to its glyph's, or to a map's byte in its place.
    pub fn shape_lag(self) -> usize {
        if self.is_text() { 3 } else { 2 }
    }
}

/// What one mode line reads, and where it goes.
#[derive(Clone, Copy)]
pub(super) struct Fetch {
    pub mode: Mode,
    pub bytes: usize,
    /// The colour clock of the first byte, which scrolling may put out of sight.
    pub start: usize,
    /// Half the width that shows, in colour clocks.
    pub reach: usize,
}

impl Fetch {
    /// When the first character is read.
    pub fn first_cycle(&self) -> usize {
        self.start / 2 - 6
    }

    pub fn end_cycle(&self) -> usize {
        self.first_cycle() + self.bytes * self.mode.clocks / 2
    }

    pub fn new(instruction: u8, dmactl: u8, hscrol: u8) -> Option<Self> {
        let width = usize::from(dmactl & dmactl::WIDTH);
        if width == 0 {
            return None;
        }
        let mode = Mode::of(instruction)?;
        let reach = |width: usize| 48 + 16 * width.min(3);
        // A line that scrolls is read at the next width up.
        let scrolls = instruction & instruction::HSCROLL != 0;
        let read = reach(width + usize::from(scrolls));
        let start = CENTRE - read + if scrolls { hscrol.into() } else { 0 };
        Some(Self { mode, bytes: 2 * read / mode.clocks, start, reach: reach(width) })
    }
}
