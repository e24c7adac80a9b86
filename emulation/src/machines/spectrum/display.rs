//! The picture.
//!
//! Nothing is drawn while the machine runs. It only notes what each change to the screen or the
//! border replaced, and when. A picture is worked out on demand, by undoing the changes that came
//! too late for the beam in the last whole frame.

use super::ula::{self, ATTRIBUTES, BITMAP, COLUMN_TIME, COLUMNS, LINES, SCREEN_END};
use crate::machines::{Memory, Picture};

const BORDER_COLUMNS: usize = 4;
const BORDER_LINES: usize = 24;
const WIDTH: usize = (COLUMNS + 2 * BORDER_COLUMNS) * 8;
const HEIGHT: usize = LINES + 2 * BORDER_LINES;
const TOP_LEFT_TIME: u32 =
    ula::FIRST_PIXEL - BORDER_LINES as u32 * ula::LINE - BORDER_COLUMNS as u32 * COLUMN_TIME;

const BRIGHT: u8 = 0x40;
const FLASH: u8 = 0x80;
/// Frames between swaps of a flashing cell's ink and paper.
const FLASH_FRAMES: u64 = 16;
const NORMAL_LEVEL: u8 = 0xD7;
/// How many times dimmer the inspector shows what the beam has yet to replace.
const FADE: u8 = 3;

/// Eight colours, whose bits are green, red and blue, then the same bright; as RGBA in memory.
static PALETTE: [u32; 16] = {
    let mut palette = [0; 16];
    let mut colour = 0;
    while colour < 16 {
        let level = if colour < 8 { NORMAL_LEVEL } else { 0xFF };
        let (green, red, blue) = (colour >> 2 & 1, colour >> 1 & 1, colour & 1);
        palette[colour as usize] =
            u32::from_ne_bytes([red * level, green * level, blue * level, 0xFF]);
        colour += 1;
    }
    palette
};

/// For each byte, all ones in the pixels that are ink.
static INK_MASKS: [[u32; 8]; 256] = {
    let mut masks = [[0; 8]; 256];
    let mut pixel = 0;
    while pixel < 256 * 8 {
        if (pixel / 8) & 0x80 >> (pixel % 8) != 0 {
            masks[pixel / 8][pixel % 8] = u32::MAX;
        }
        pixel += 1;
    }
    masks
};

/// Eight pixels.
type Column = [[u8; 4]; 8];

#[derive(Clone, Copy)]
struct Write {
    time: u32,
    address: u16,
    replaced: u8,
}

#[derive(Clone, Copy)]
struct Stripe {
    end: u32,
    colour: u8,
}

/// One frame's changes, in order.
#[derive(Clone, Default)]
struct Changes {
    writes: Vec<Write>,
    stripes: Vec<Stripe>,
}

#[derive(Clone, Default)]
pub struct Display {
    pub border: u8,
    /// How many frames are complete.
    frames: u64,
    last: Changes,
    current: Changes,
}

impl Display {
    #[inline(always)]
    pub fn note_write(&mut self, time: u32, address: u16, replaced: u8) {
        self.current.writes.push(Write { time, address, replaced });
    }

    pub fn set_border(&mut self, time: u32, colour: u8) {
        if colour != self.border {
            self.current.stripes.push(Stripe { end: time, colour: self.border });
            self.border = colour;
        }
    }

    pub fn end_frame(&mut self) {
        std::mem::swap(&mut self.last, &mut self.current);
        self.current.writes.clear();
        self.current.stripes.clear();
        self.frames += 1;
    }

    /// The last whole frame. If there is none, or nothing will change again, the screen as it is.
    pub fn picture(&self, memory: &Memory, stopped: bool) -> Picture {
        let none = Changes::default();
        let (last, current) =
            if stopped || self.frames == 0 { (&none, &none) } else { (&self.last, &self.current) };
        let fetched = Fetched::new(memory, &last.writes, &current.writes);
        let final_colour = current.stripes.first().map_or(self.border, |stripe| stripe.colour);
        self.draw(&fetched, Border { stripes: &last.stripes, final_colour })
    }

    /// The frame under way at `time`, with the last one dimmed where the beam has yet to come, and
    /// the beam's place if it is within the picture.
    pub fn so_far(&self, memory: &Memory, time: u32) -> (Picture, Option<(u32, u32)>) {
        let border = Border { stripes: &self.current.stripes, final_colour: self.border };
        let mut picture = self.draw(&Fetched::new(memory, &self.current.writes, &[]), border);
        let beam = time.checked_sub(TOP_LEFT_TIME).map(|since| {
            ((since % ula::LINE * 8 / COLUMN_TIME).min(picture.width), since / ula::LINE)
        });
        let drawn = beam.map_or(0, |(x, y)| (y * picture.width + x) as usize);
        let last = self.picture(memory, false).pixels;
        for (pixel, [red, green, blue, alpha]) in picture.pixels.iter_mut().zip(last).skip(drawn) {
            *pixel = [red / FADE, green / FADE, blue / FADE, alpha];
        }
        let beam = beam.filter(|&(_, y)| y < picture.height);
        (picture, beam)
    }

    fn draw(&self, fetched: &Fetched, mut border: Border) -> Picture {
        let colours = colours(self.frames.saturating_sub(1) / FLASH_FRAMES % 2 == 1);
        let mut columns = Vec::with_capacity(WIDTH / 8 * HEIGHT);
        for y in 0..HEIGHT {
            let time = |column| TOP_LEFT_TIME + y as u32 * ula::LINE + column as u32 * COLUMN_TIME;
            if let Some(line) = y.checked_sub(BORDER_LINES).filter(|&line| line < LINES) {
                border.draw(&mut columns, time(0), BORDER_COLUMNS);
                fetched.draw(&mut columns, line, &colours);
                border.draw(&mut columns, time(BORDER_COLUMNS + COLUMNS), BORDER_COLUMNS);
            } else {
                border.draw(&mut columns, time(0), WIDTH / 8);
            }
        }
        Picture { width: WIDTH as u32, height: HEIGHT as u32, pixels: columns.into_flattened() }
    }
}

/// For each attribute, its paper, and the bits in which its ink differs.
fn colours(flashed: bool) -> [(u32, u32); 256] {
    std::array::from_fn(|attribute| {
        let attribute = attribute as u8;
        let colour = |bits: u8| PALETTE[usize::from(bits & 7 | (attribute & BRIGHT) >> 3)];
        let (ink, paper) = (colour(attribute), colour(attribute >> 3));
        (if flashed && attribute & FLASH != 0 { ink } else { paper }, ink ^ paper)
    })
}

/// The bytes that the ULA fetched for each line.
struct Fetched {
    bitmap: [[u8; COLUMNS]; LINES],
    attributes: [[u8; COLUMNS]; LINES],
}

impl Fetched {
    fn new(memory: &Memory, during: &[Write], since: &[Write]) -> Self {
        let mut screen = memory[BITMAP..SCREEN_END].to_vec();
        for write in since.iter().rev() {
            screen[usize::from(write.address) - BITMAP] = write.replaced;
        }
        let (rows, _) = screen.as_chunks::<COLUMNS>();
        let row = |address: usize| rows[(address - BITMAP) / COLUMNS];
        let mut fetched = Self {
            bitmap: std::array::from_fn(|line| row(ula::bitmap_line(line))),
            attributes: std::array::from_fn(|line| row(ula::attribute_line(line))),
        };
        during.iter().rev().for_each(|write| fetched.undo_where_late(write));
        fetched
    }

    fn draw(&self, columns: &mut Vec<Column>, line: usize, colours: &[(u32, u32); 256]) {
        let cells = self.bitmap[line].iter().zip(&self.attributes[line]);
        columns.extend(cells.map(|(&bits, &attribute)| {
            let (paper, contrast) = colours[usize::from(attribute)];
            let masks = &INK_MASKS[usize::from(bits)];
            std::array::from_fn(|pixel| (paper ^ contrast & masks[pixel]).to_ne_bytes())
        }));
    }

    fn undo_where_late(&mut self, write: &Write) {
        let address = usize::from(write.address);
        let (plane, top, height) = match address.checked_sub(ATTRIBUTES) {
            None => (&mut self.bitmap, ula::line_of(address), 1),
            Some(cell) => (&mut self.attributes, cell / COLUMNS * 8, 8),
        };
        let column = address % COLUMNS;
        let missed = (top..top + height).take_while(|&y| ula::fetch_time(y, column) <= write.time);
        missed.for_each(|line| plane[line][column] = write.replaced);
    }
}

/// The border's colours, from where the beam is to the end of the frame.
struct Border<'a> {
    stripes: &'a [Stripe],
    final_colour: u8,
}

impl Border<'_> {
    /// The ULA takes a new colour once a column.
    fn draw(&mut self, columns: &mut Vec<Column>, start: u32, count: usize) {
        let mut drawn = 0;
        while drawn < count {
            let (colour, end) = match self.stripes.first() {
                Some(stripe) => (stripe.colour, stripe.end.saturating_sub(start) / COLUMN_TIME),
                None => (self.final_colour, u32::MAX),
            };
            let end = (end as usize).clamp(drawn, count);
            let column = [PALETTE[usize::from(colour)].to_ne_bytes(); 8];
            columns.extend((drawn..end).map(|_| column));
            drawn = end;
            if drawn < count {
                self.stripes = &self.stripes[1..];
            }
        }
    }
}
