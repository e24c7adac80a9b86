//! The terminal's screen. It obeys the Parallax Serial Terminal's control codes, and the ANSI
//! sequences that move the cursor and erase. The other sequences, colours among them, do nothing.

use std::collections::VecDeque;

use super::canvas::{CELL_HEIGHT, CELL_WIDTH, Canvas};
use crate::machines::Picture;

/// A position is one byte, so this holds any.
const LONGEST_ROW: usize = 256;
const MOST_ROWS: usize = 1000;
const SHOWN_COLUMNS: usize = 80;
const SHOWN_ROWS: usize = 30;
const TAB_STOP: usize = 8;
const INK: u32 = 0xE8E8E8;
const PAPER: u32 = 0x101830;

const LINE_FEED: u8 = 10;
const RETURN: u8 = 13;
const ESCAPE: u8 = 27;

/// What the next byte is.
#[derive(Clone, Copy, Default)]
enum Expecting {
    #[default]
    Anything,
    /// This, if it comes, is the other half of a line end.
    Partner(u8),
    Column {
        then_row: bool,
    },
    Row,
    Escape,
    /// The first two numbers of an ANSI sequence, and which is being read.
    Numbers([u8; 2], usize),
}

#[derive(Clone, Default)]
pub(super) struct Terminal {
    rows: VecDeque<Vec<u8>>,
    x: usize,
    y: usize,
    expecting: Expecting,
}

impl Terminal {
    pub fn put(&mut self, byte: u8) {
        match std::mem::take(&mut self.expecting) {
            Expecting::Partner(partner) if byte == partner => {}
            Expecting::Anything | Expecting::Partner(_) => self.obey(byte),
            Expecting::Column { then_row } => {
                self.x = byte.into();
                self.expecting = if then_row { Expecting::Row } else { Expecting::Anything };
            }
            Expecting::Row => self.y = byte.into(),
            Expecting::Escape if byte == b'[' => self.expecting = Expecting::Numbers([0; 2], 0),
            Expecting::Escape => {}
            Expecting::Numbers(numbers, index) => self.sequence(byte, numbers, index),
        }
        self.x = self.x.min(LONGEST_ROW);
        while self.y >= MOST_ROWS {
            self.rows.pop_front();
            self.y -= 1;
        }
    }

    fn obey(&mut self, byte: u8) {
        match byte {
            0 | 16 => *self = Self::default(),
            1 => (self.x, self.y) = (0, 0),
            2 | 14 => self.expecting = Expecting::Column { then_row: byte == 2 },
            3 => self.x = self.x.saturating_sub(1),
            4 => self.x += 1,
            5 => self.y = self.y.saturating_sub(1),
            6 => self.y += 1,
            8 if self.x > 0 => {
                self.x -= 1;
                *self.cell() = b' ';
            }
            9 => self.x = (self.x + 1).next_multiple_of(TAB_STOP),
            LINE_FEED | RETURN => {
                (self.x, self.y) = (0, self.y + 1);
                self.expecting = Expecting::Partner(byte ^ LINE_FEED ^ RETURN);
            }
            11 => self.erase_to_end_of_row(),
            12 => self.erase_below(),
            15 => self.expecting = Expecting::Row,
            ESCAPE => self.expecting = Expecting::Escape,
            ..b' ' | 0x7F => {}
            _ => {
                if self.x == LONGEST_ROW {
                    (self.x, self.y) = (0, self.y + 1);
                }
                *self.cell() = byte;
                self.x += 1;
            }
        }
    }

    fn sequence(&mut self, byte: u8, mut numbers: [u8; 2], index: usize) {
        let [first, second] = numbers.map(|number| usize::from(number.max(1)));
        match byte {
            b'0'..=b'9' => {
                if let Some(number) = numbers.get_mut(index) {
                    *number = number.saturating_mul(10).saturating_add(byte - b'0');
                }
                self.expecting = Expecting::Numbers(numbers, index);
            }
            b' '..=b'?' => self.expecting = Expecting::Numbers(numbers, index + 1),
            b'A' => self.y = self.y.saturating_sub(first),
            b'B' => self.y += first,
            b'C' => self.x += first,
            b'D' => self.x = self.x.saturating_sub(first),
            b'H' | b'f' => (self.y, self.x) = (first - 1, second - 1),
            b'J' if numbers[0] == 0 => self.erase_below(),
            b'J' => *self = Self::default(),
            b'K' if numbers[0] == 0 => self.erase_to_end_of_row(),
            b'K' => {
                let (row, end) =
                    (self.rows.get_mut(self.y), if first == 1 { self.x + 1 } else { usize::MAX });
                row.into_iter().flatten().take(end).for_each(|cell| *cell = b' ');
            }
            _ => {}
        }
    }

    fn cell(&mut self) -> &mut u8 {
        self.rows.resize(self.rows.len().max(self.y + 1), Vec::new());
        let row = &mut self.rows[self.y];
        row.resize(row.len().max(self.x + 1), b' ');
        &mut row[self.x]
    }

    fn erase_to_end_of_row(&mut self) {
        if let Some(row) = self.rows.get_mut(self.y) {
            row.truncate(self.x);
        }
    }

    fn erase_below(&mut self) {
        self.erase_to_end_of_row();
        self.rows.truncate(self.y + 1);
    }

    /// Every row that is kept, read as Latin-1.
    pub fn text(&self) -> impl Iterator<Item = String> {
        let glyph = |&byte: &u8| if char::from(byte).is_control() { '?' } else { byte.into() };
        self.rows.iter().map(move |row| row.iter().map(glyph).collect())
    }

    /// The last rows, folded to its width.
    pub fn picture(&self) -> Picture {
        let rows = (0..self.rows.len().max(self.y + 1)).map(|y| self.rows.get(y));
        let folded = rows.flat_map(|row| {
            let row = row.map_or(&[][..], |row| row.trim_ascii_end());
            row.chunks(SHOWN_COLUMNS).chain(row.is_empty().then_some(row))
        });
        let folded: Vec<_> = folded.collect();
        let mut canvas = Canvas::new(SHOWN_COLUMNS * CELL_WIDTH, SHOWN_ROWS * CELL_HEIGHT, PAPER);
        for (y, row) in folded[folded.len().saturating_sub(SHOWN_ROWS)..].iter().enumerate() {
            canvas.write(0, y * CELL_HEIGHT, row, INK);
        }
        canvas.0
    }
}
