//! Draws the terminal's and the lamps' pictures. Colours are 0xRRGGBB.

use crate::machines::Picture;
use crate::machines::propeller::font::GLYPHS;
use crate::machines::propeller::pins::ones;

pub(super) const CELL_WIDTH: usize = 6;
pub(super) const CELL_HEIGHT: usize = 12;
const GLYPH_TOP: usize = 2;

pub(super) struct Canvas(pub Picture);

fn opaque(colour: u32) -> [u8; 4] {
    (colour << 8 | 0xFF).to_be_bytes()
}

impl Canvas {
    pub fn new(width: usize, height: usize, colour: u32) -> Self {
        let pixels = vec![opaque(colour); width * height];
        Self(Picture { width: width as u32, height: height as u32, pixels })
    }

    pub fn plot(&mut self, x: usize, y: usize, colour: u32) {
        let width = self.0.width as usize;
        if let Some(pixel) = self.0.pixels.get_mut(y * width + x).filter(|_| x < width) {
            *pixel = opaque(colour);
        }
    }

    pub fn write(&mut self, left: usize, top: usize, text: &[u8], colour: u32) {
        for (column, &code) in text.iter().enumerate() {
            for (y, &dots) in GLYPHS[usize::from(code)].iter().enumerate() {
                let (left, y) = (left + column * CELL_WIDTH, top + GLYPH_TOP + y);
                ones(dots.into()).for_each(|x| self.plot(left + x, y, colour));
            }
        }
    }
}
