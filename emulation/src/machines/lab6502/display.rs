//! The text screen and the bitmap, as they follow from memory.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::machines::{Memory, Picture, tidy_rows};

pub(super) const BITMAP_START: usize = 0x0200;
const BITMAP_SIDE: usize = 32;
const PALETTE: [u32; 16] = [
    0x000000, 0xFFFFFF, 0x880000, 0xAAFFEE, 0xCC44CC, 0x00CC55, 0x0000AA, 0xEEEE77, //
    0xDD8855, 0x664400, 0xFF7777, 0x333333, 0x777777, 0xAAFF66, 0x0088FF, 0xBBBBBB,
];

const TEXT_START: usize = 0xF000;
const COLUMNS: usize = 80;
const ROWS: usize = 25;
const REVERSE: u8 = 0x80;
const INK: [u8; 4] = [0x00, 0x00, 0x00, 0xFF];
const PAPER: [u8; 4] = [0xFF; 4];

const CELL_WIDTH: usize = 6;
const CELL_HEIGHT: usize = 12;
const SHEET_COLUMNS: usize = 16;
const GLYPH_HEIGHT: usize = 9;
/// Blank lines at the top of a cell, so that reversed capitals sit in the middle of their bar.
const GLYPH_TOP: usize = 2;

/// One line of a cell's pixels.
type Strip = [[u8; 4]; CELL_WIDTH];

/// For each line of a cell, the strip of every code. The sheet's first lines describe its layout.
static FONT: LazyLock<Vec<[Strip; 256]>> = LazyLock::new(|| {
    let sheet = include_str!("../../../firmware/lab6502/font.txt");
    let art: Vec<&str> = sheet.lines().filter(|line| line.starts_with(['.', '#'])).collect();
    let marks = |code: u8, y: usize| {
        let glyph = usize::from(code.checked_sub(b' ')?);
        let y = y.checked_sub(GLYPH_TOP).filter(|&y| y < GLYPH_HEIGHT)?;
        art.get(glyph / SHEET_COLUMNS * GLYPH_HEIGHT + y)?.split(' ').nth(glyph % SHEET_COLUMNS)
    };
    let strip = |code: u8, y: usize| {
        let marks = marks(code & !REVERSE, y).unwrap_or_default().as_bytes();
        let is_ink = |x| (marks.get(x) == Some(&b'#')) == (code & REVERSE == 0);
        std::array::from_fn(|x| if is_ink(x) { INK } else { PAPER })
    };
    (0..CELL_HEIGHT).map(|y| std::array::from_fn(|code| strip(code as u8, y))).collect()
});

/// The text screen's codes, then the message box's in the rows that the screen leaves blank, and in
/// as many more as it needs.
pub(super) fn screen(memory: &Memory, messages: &VecDeque<u8>) -> Vec<u8> {
    let mut codes = memory[TEXT_START..][..COLUMNS * ROWS].to_vec();
    if !messages.is_empty() {
        codes.truncate(
            codes.iter().rposition(|code| !b"\0 ".contains(code)).map_or(0, |last| last + 1),
        );
        let mut is_line_open = false;
        for &code in messages {
            if !is_line_open {
                codes.resize(codes.len().next_multiple_of(COLUMNS), b' ');
            }
            is_line_open = code != b'\n';
            codes.push(if is_line_open { code } else { b' ' });
        }
        codes.resize(codes.len().next_multiple_of(COLUMNS).max(COLUMNS * ROWS), b' ');
    }
    codes
}

pub(super) fn text(screen: &[u8]) -> Vec<String> {
    let glyph = |&code: &u8| match code & !REVERSE {
        code @ b'!'..=b'~' => char::from(code),
        _ => ' ',
    };
    tidy_rows(screen.chunks(COLUMNS).map(|row| row.iter().map(glyph).collect()))
}

pub(super) fn text_picture(screen: &[u8]) -> Picture {
    let (width, height) = (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT);
    let mut strips = Vec::with_capacity(COLUMNS * height);
    for row in screen[screen.len() - COLUMNS * ROWS..].chunks(COLUMNS) {
        for line in FONT.iter() {
            strips.extend(row.iter().map(|&code| line[usize::from(code)]));
        }
    }
    Picture { width: width as u32, height: height as u32, pixels: strips.into_flattened() }
}

pub(super) fn bitmap_picture(memory: &Memory) -> Picture {
    Picture::from_fn(BITMAP_SIDE as u32, BITMAP_SIDE as u32, |x, y| {
        PALETTE[usize::from(memory[BITMAP_START + y * BITMAP_SIDE + x] & 0x0F)]
    })
}
