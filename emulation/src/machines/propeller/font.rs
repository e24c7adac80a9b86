//! Our own font: small for the terminal, and drawn large for the ROM.
//!
//! The bench has every character. The bare breadboard's ROM keeps to a basic set, and must not change:
//! stored edits to a game replay on it, and may make the game read any byte.

use std::sync::LazyLock;

use super::symbols::symbol;

const COLUMNS: usize = 5;
const ROWS: usize = 9;
pub(super) const ROM_WIDTH: usize = 16;
pub(super) const ROM_HEIGHT: usize = 32;

/// A row of dots in each byte, with the leftmost in bit 0.
pub(super) type Glyph = [u8; ROWS];

/// A character of the ROM: a row in each word, with the leftmost pixel in bit 0.
pub(super) type Large = [u16; ROM_HEIGHT];

/// Stands for a character that has not been drawn.
const HOLLOW: Glyph = [31, 17, 17, 17, 17, 17, 31, 0, 0];
const FIRST_JUNCTION: u8 = 0x90;
/// The arms of each piece of line: left, right, up and down. `o` is a dot where they meet.
const JUNCTIONS: [&str; 16] = [
    "lr", "ud", "lrud", "lrudo", "lud", "rud", "lru", "lrd", "ludo", "rudo", "lruo", "lrdo", "lu",
    "ru", "ld", "rd",
];

/// From $C0 on, the letter and the accent that make up each character of Latin-1 that has them.
const LATIN_LETTERS: &str = "AAAAAA CEEEEIIII NOOOOO  UUUUY  aaaaaa ceeeeiiii nooooo  uuuuy  ";
const LATIN_ACCENTS: &str = "`/^~:o ,`/^:`/^: ~`/^~:  `/^:/  `/^~:o ,`/^:`/^: ~`/^~:  `/^:/  ";

const ASCII: &str = include_str!("../../../firmware/lab6502/font.txt");
const SIGNS: &str = include_str!("../../../firmware/propeller/font.txt");
const LETTERS: &str = include_str!("../../../firmware/propeller/letters.txt");

/// The terminal's characters.
pub(super) static GLYPHS: LazyLock<[Glyph; 256]> = LazyLock::new(|| {
    let glyphs = from_sheets(&[ASCII, SIGNS, LETTERS]);
    std::array::from_fn(|code| match glyphs[code] {
        HOLLOW => reduced(&complete_font()[code]),
        glyph => glyph,
    })
});

pub(super) fn basic_font() -> [Large; 256] {
    let glyphs = from_sheets(&[ASCII, SIGNS]);
    std::array::from_fn(|code| enlarged(code as u8, &glyphs[code]))
}

pub(super) fn complete_font() -> &'static [Large; 256] {
    static FONT: LazyLock<[Large; 256]> = LazyLock::new(|| {
        let glyphs = from_sheets(&[ASCII, SIGNS, LETTERS]);
        std::array::from_fn(|code| {
            let drawn = symbol(code as u8).or_else(|| tall_capital(code, &glyphs));
            drawn.unwrap_or_else(|| enlarged(code as u8, &glyphs[code]))
        })
    });
    &FONT
}

/// A large capital has room for its accent above it, and need not shrink to look like a small letter.
fn tall_capital(code: usize, glyphs: &[Glyph; 256]) -> Option<Large> {
    const RISE: usize = 4;
    let index = code.checked_sub(0xC0)?;
    let (letter, accent) = (LATIN_LETTERS.as_bytes()[index], LATIN_ACCENTS.as_bytes()[index]);
    (letter.is_ascii_uppercase() && accent != b',').then(|| {
        let mut rows = enlarged(letter, &glyphs[usize::from(letter)]);
        let short = enlarged(letter, &glyphs[code]);
        rows[..RISE].copy_from_slice(&short[RISE..2 * RISE]);
        rows
    })
}

fn from_sheets(sheets: &[&str]) -> [Glyph; 256] {
    let mut glyphs = std::array::from_fn(|code| if code < 0x0E { [0; _] } else { HOLLOW });
    for band in sheets.iter().flat_map(|sheet| sheet.split("\n$").skip(1)) {
        let first = usize::from_str_radix(&band[..2], 16).expect("a band starts with its code");
        for (y, row) in band.lines().filter(|row| row.starts_with(['.', '#'])).enumerate() {
            for (glyph, dots) in glyphs[first..].iter_mut().zip(row.split(' ')) {
                glyph[y..].fill(0);
                glyph[y] = dots.bytes().rfold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'));
            }
        }
    }
    for (code, (letter, accent)) in (0xC0..).zip(LATIN_LETTERS.bytes().zip(LATIN_ACCENTS.bytes())) {
        if letter != b' ' {
            glyphs[code] =
                accented(glyphs[usize::from(letter)], letter.is_ascii_uppercase(), accent);
        }
    }
    glyphs
}

fn accented(mut glyph: Glyph, is_capital: bool, accent: u8) -> Glyph {
    let above = match accent {
        b',' => {
            return std::array::from_fn(|y| {
                glyph[y] | [0b00100, 0b00110].get(y.wrapping_sub(7)).unwrap_or(&0)
            });
        }
        b'`' => 0b00110,
        b'/' => 0b01100,
        b'^' => 0b01110,
        b'~' => 0b11111,
        b':' => 0b10001,
        _ => 0b00100,
    };
    if is_capital {
        // It shrinks to the height of a small letter.
        glyph = [0, 0, glyph[0], glyph[2], glyph[3], glyph[4], glyph[6], 0, 0];
    }
    (glyph[0], glyph[1]) = (above, 0);
    glyph
}

pub(super) type Point = (f32, f32);

/// A dot for each part of the large character that has any ink.
fn reduced(large: &Large) -> Glyph {
    std::array::from_fn(|y| {
        let rows = &large[y * ROM_HEIGHT / ROWS..(y + 1) * ROM_HEIGHT / ROWS];
        let ink = rows.iter().fold(0, |ink, row| ink | row);
        (0..ROM_WIDTH).fold(0, |dots, x| dots | ((ink >> x & 1) as u8) << (x * COLUMNS / ROM_WIDTH))
    })
}

fn enlarged(code: u8, glyph: &Glyph) -> Large {
    let mut rows = [0; _];
    let junction = code.checked_sub(FIRST_JUNCTION).and_then(|at| JUNCTIONS.get(usize::from(at)));
    match junction {
        Some(arms) => draw_junction(&mut rows, arms),
        None => draw_glyph(&mut rows, glyph),
    }
    rows
}

fn draw_junction(rows: &mut Large, arms: &str) {
    let (x, y) = (ROM_WIDTH as f32 / 2.0, ROM_HEIGHT as f32 / 2.0);
    for arm in arms.chars() {
        let (end, radius) = match arm {
            'l' => ((0.0, y), 1.0),
            'r' => ((2.0 * x, y), 1.0),
            'u' => ((x, 0.0), 1.0),
            'd' => ((x, 2.0 * y), 1.0),
            _ => ((x, y), 3.5),
        };
        stroke(rows, (x, y), end, radius);
    }
}

/// Joins neighbouring dots with a round pen, which makes slopes of the steps.
fn draw_glyph(rows: &mut Large, glyph: &Glyph) {
    const PEN: f32 = 1.5;
    let is_set = |x: i32, y: i32| {
        (0..COLUMNS as i32).contains(&x)
            && glyph.get(y as usize).is_some_and(|row| row >> x & 1 != 0)
    };
    let place = |x: i32, y: i32| (2.5 + 2.5 * x as f32, 5.5 + 3.0 * y as f32);
    for (x, y) in (0..ROWS as i32).flat_map(|y| (0..COLUMNS as i32).map(move |x| (x, y))) {
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1), (-1, 1)] {
            let cuts_corner = right * down != 0 && is_set(x + right, y) != is_set(x, y + down);
            if is_set(x, y) && is_set(x + right, y + down) && !cuts_corner {
                stroke(rows, place(x, y), place(x + right, y + down), PEN);
            }
        }
    }
}

pub(super) fn stroke(rows: &mut Large, from: Point, to: Point, radius: f32) {
    let reach = |a: f32, b: f32, size: usize| {
        (a.min(b) - radius) as usize..size.min((a.max(b) + radius) as usize + 1)
    };
    let way = (to.0 - from.0, to.1 - from.1);
    let length = (way.0 * way.0 + way.1 * way.1).max(1.0);
    for y in reach(from.1, to.1, ROM_HEIGHT) {
        for x in reach(from.0, to.0, ROM_WIDTH) {
            let here = (x as f32 + 0.5 - from.0, y as f32 + 0.5 - from.1);
            let along = ((here.0 * way.0 + here.1 * way.1) / length).clamp(0.0, 1.0);
            let off = (here.0 - along * way.0, here.1 - along * way.1);
            rows[y] |= u16::from(off.0 * off.0 + off.1 * off.1 < radius * radius) << x;
        }
    }
}
