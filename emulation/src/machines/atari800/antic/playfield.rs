//! Turns a mode line's bytes into the dots that ANTIC sends to GTIA.

use super::Antic;
use super::dma::PLAYFIELD_END;
use super::modes::{CENTRE, Mode};
use crate::machines::Memory;

const CHACTL_BLANK: u8 = 0x01;
const CHACTL_INVERT: u8 = 0x02;
const CHACTL_REFLECT: u8 = 0x04;

/// Half a colour clock of playfield.
#[derive(Clone, Copy, PartialEq)]
pub enum Dot {
    Background,
    Field0,
    Field1,
    Field2,
    Field3,
    /// A set bit in a high-resolution mode, where a clear one is `Field2`.
    Lit,
}

/// One scan line, two dots to a colour clock.
#[derive(Clone)]
pub struct Playfield {
    pub dots: [Dot; 512],
    pub high_resolution: bool,
}

impl Playfield {
    pub(super) const BLANK: Self = Self { dots: [Dot::Background; 512], high_resolution: false };
}

/// The eight dots of each byte in a high-resolution mode, which is most of what is ever drawn.
static HIGH_RESOLUTION: [[Dot; 8]; 256] = {
    let mut table = [[Dot::Field2; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        if (index / 8) & (0x80 >> (index % 8)) != 0 {
            table[index / 8][index % 8] = Dot::Lit;
        }
        index += 1;
    }
    table
};

impl Antic {
    /// This line's dots. They are worked out when the beam first needs them, so that an interrupt
    /// may change the character set during the horizontal blank.
    pub fn playfield(&mut self, memory: &Memory) -> &Playfield {
        if !std::mem::replace(&mut self.decoded, true) {
            self.decode(memory);
        }
        &self.playfield
    }

    fn decode(&mut self, memory: &Memory) {
        self.playfield = Playfield::BLANK;
        let Some(fetch) = self.fetch else { return };
        let (mode, span) = (fetch.mode, 2 * fetch.mode.clocks);
        self.playfield.high_resolution = mode.is_high_resolution();
        let names = &self.buffer[..fetch.bytes];
        let mut shapes =
            if mode.is_text() { self.glyph_rows(mode, names, memory) } else { self.buffer };
        if self.stray_glyphs != [None; 2] {
            let in_time = PLAYFIELD_END - fetch.first_cycle() - mode.shape_lag();
            let late = shapes.iter_mut().skip(in_time.div_ceil(mode.clocks / 2));
            late.zip(self.stray_glyphs).for_each(|(shape, stray)| *shape = stray.unwrap_or(*shape));
        }
        let dots = &mut self.playfield.dots[2 * fetch.start..][..fetch.bytes * span];
        if self.playfield.high_resolution {
            for (dots, bits) in dots.as_chunks_mut().0.iter_mut().zip(shapes) {
                *dots = HIGH_RESOLUTION[usize::from(bits)];
            }
        } else {
            // With the sizes known to the compiler, a byte's dots are a few stores.
            let paint = match mode.number {
                0x6 | 0x7 | 0xB | 0xC => paint::<16, 1>,
                0x8 => paint::<32, 2>,
                0x9 => paint::<32, 1>,
                0xA => paint::<16, 2>,
                _ => paint::<8, 2>,
            };
            paint(dots, mode, names, &shapes);
        }
        self.playfield.dots[..2 * (CENTRE - fetch.reach)].fill(Dot::Background);
        self.playfield.dots[2 * (CENTRE + fetch.reach)..].fill(Dot::Background);
    }

    /// The address of this scan line of the first character, and the bits of a name that choose one.
    pub(super) fn first_glyph_row(&self, mode: Mode) -> (u16, u8) {
        let (base, codes) = match mode.number {
            6 | 7 => (self.chbase & 0xFE, 0x3F),
            _ => (self.chbase & 0xFC, 0x7F),
        };
        let row = if mode.rows == 16 { self.row / 2 } else { self.row & 7 };
        let row = if self.chactl & CHACTL_REFLECT == 0 { row } else { 7 - row };
        (u16::from_le_bytes([row, base]), codes)
    }

    /// This scan line of each character.
    fn glyph_rows(&self, mode: Mode, names: &[u8], memory: &Memory) -> [u8; 48] {
        let (first, codes) = self.first_glyph_row(mode);
        let mut shapes = [0; 48];
        for (bits, &name) in shapes.iter_mut().zip(names) {
            *bits = memory[usize::from(first | u16::from(name & codes) << 3)];
        }
        if mode.number > 3 {
            return shapes;
        }
        // In mode 3 the last 32 characters drop their top two rows below the line.
        let (high_empty, low_empty) = (mode.number == 3 && self.row < 2, self.row & !1 == 8);
        for (bits, &name) in shapes.iter_mut().zip(names) {
            let empty = if name & codes >= 0x60 { high_empty } else { low_empty };
            let marked = |control| (name & 0x80 != 0) & (self.chactl & control != 0);
            let shown = if empty | marked(CHACTL_BLANK) { 0 } else { *bits };
            *bits = if marked(CHACTL_INVERT) { !shown } else { shown };
        }
        shapes
    }
}

/// Spreads each byte of `shapes` over `SPAN` dots in a coloured mode, `DEPTH` bits to a pixel. In
/// text, `names` are the characters that they belong to.
fn paint<const SPAN: usize, const DEPTH: usize>(
    dots: &mut [Dot],
    mode: Mode,
    names: &[u8],
    shapes: &[u8],
) {
    use Dot::*;
    debug_assert_eq!(SPAN, 2 * mode.clocks);
    for ((dots, &name), &bits) in dots.as_chunks_mut::<SPAN>().0.iter_mut().zip(names).zip(shapes) {
        let colors = match mode.number {
            0x4 | 0x5 if name & 0x80 != 0 => [Background, Field0, Field1, Field3],
            0x6 | 0x7 => {
                let ink = [Field0, Field1, Field2, Field3][usize::from(name >> 6)];
                [Background, ink, ink, ink]
            }
            _ => [Background, Field0, Field1, Field2],
        };
        for (index, pixel) in dots.chunks_exact_mut(SPAN * DEPTH / 8).enumerate() {
            pixel.fill(colors[usize::from(bits << (index * DEPTH) >> (8 - DEPTH))]);
        }
    }
}
