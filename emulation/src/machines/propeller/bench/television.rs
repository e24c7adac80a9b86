//! A television for NTSC and PAL. It finds its lines and fields from the sync pulses, and takes each
//! hue from its phase against that line's burst.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::LazyLock;

use super::recording::{Recording, gaps};
use crate::machines::Picture;
use crate::machines::propeller::video::{CHROMA, LUMA};

// Times are in microseconds, and those in a line count from the start of its sync pulse.
const LINE_PULSE: Range<f64> = 3.0..10.0;
const SHORTEST_FIELD_PULSE: f64 = 15.0;
/// A pulse that comes sooner is picture which has dipped to the level of sync.
const SHORTEST_LINE: f64 = 58.0;
const LONGEST_LINE: f64 = 70.0;
const FIELD: Range<f64> = 15_000.0..22_000.0;
const BURST: Range<f64> = 5.4..8.2;
const BURST_SAMPLES: usize = 4;

const BLACK: f32 = 2.0;
const WHITE: f32 = 7.0;

struct Standard {
    name: &'static str,
    visible: Range<f64>,
    /// Lines from the start of the field's pulses to the picture.
    blank_lines: usize,
    width: usize,
    /// Of both fields together.
    height: usize,
}

const NTSC: Standard =
    Standard { name: "NTSC", visible: 9.4..62.0, blank_lines: 17, width: 640, height: 480 };
const PAL: Standard =
    Standard { name: "PAL", visible: 10.4..62.4, blank_lines: 22, width: 768, height: 572 };
const SHORTEST_PAL_FIELD: f64 = 18_300.0;

struct Field {
    start: f64,
    /// When each line's pulse starts.
    lines: Vec<f64>,
}

/// The latest whole fields that the television has locked to.
pub(super) struct Raster {
    standard: &'static Standard,
    /// Two if they are interlaced.
    fields: Vec<Field>,
    /// In clocks, as are the fields' times.
    line: f64,
    microsecond: f64,
}

impl Raster {
    pub fn find(recording: &Recording, now: u64, clock_hz: u32) -> Option<Self> {
        let microsecond = f64::from(clock_hz) / 1e6;
        let above_sync =
            recording.spans(&Recording::window(now, clock_hz), LUMA | CHROMA, clock_hz);
        let mut fields: Vec<Field> = Vec::new();
        for pulse in gaps(&above_sync) {
            let since = |time: f64| (pulse.start - time) / microsecond;
            let width = -since(pulse.end);
            if width >= SHORTEST_FIELD_PULSE {
                if fields.last().is_none_or(|field| !field.lines.is_empty()) {
                    fields.push(Field { start: pulse.start, lines: Vec::new() });
                }
            } else if let Some(Field { lines, .. }) = fields.last_mut()
                && LINE_PULSE.contains(&width)
                && lines.last().is_none_or(|&last| since(last) >= SHORTEST_LINE)
            {
                lines.push(pulse.start);
            }
        }
        let end = fields.pop()?.start;
        let latest = fields.pop()?;
        let length = (end - latest.start) / microsecond;
        let &[before, after, ..] = &latest.lines[latest.lines.len() / 2..] else { return None };
        let line = after - before;
        if !FIELD.contains(&length) || line > LONGEST_LINE * microsecond {
            return None;
        }
        // Interlaced fields are an odd number of half lines long. The oldest may be cut short.
        let is_interlaced = (2.0 * (end - latest.start) / line).round() % 2.0 == 1.0;
        let is_whole =
            |field: &Field| (latest.start - field.start - (end - latest.start)).abs() < line / 4.0;
        let other = fields.pop().filter(|field| is_interlaced && is_whole(field));
        let standard = if length < SHORTEST_PAL_FIELD { &NTSC } else { &PAL };
        Some(Self {
            standard,
            fields: other.into_iter().chain([latest]).collect(),
            line,
            microsecond,
        })
    }

    pub fn describe(&self) -> String {
        let interlace = if self.fields.len() == 2 { ", interlaced" } else { "" };
        format!("{}{interlace}", self.standard.name)
    }

    pub fn draw(&self, recording: &Recording) -> Picture {
        let Standard { visible, blank_lines, width, height, .. } = self.standard;
        let mut pixels = vec![[0, 0, 0, 0xFF]; width * height];
        for Field { start, lines } in &self.fields {
            let sample = |part: &Range<f64>, count: usize| {
                let starts: Vec<_> =
                    lines.iter().map(|at| at + part.start * self.microsecond).collect();
                let step = (part.end - part.start) * self.microsecond / count as f64;
                recording.sample(&starts, step, count)
            };
            let burst =
                |samples: &[u8]| samples.iter().find(|&c| c & CHROMA != 0).map(|c| c & 0xF0);
            let bursts: Vec<_> =
                sample(&BURST, BURST_SAMPLES).chunks(BURST_SAMPLES).map(burst).collect();
            // Two samples to a pixel keep the strokes of 40-column text.
            for (n, colours) in sample(visible, 2 * width).chunks(2 * width).enumerate() {
                let row = (2.0 * (lines[n] - start) / self.line).round() as usize;
                let Some(row) = row.checked_sub(2 * blank_lines).filter(|row| row < height) else {
                    continue;
                };
                let (palette, burst) =
                    (palette(bursts[n], bursts[n.saturating_sub(1)]), bursts[n].unwrap_or(0));
                let half = |colour: u8| palette[usize::from(colour.wrapping_sub(burst))];
                for (pixel, &[a, b]) in pixels[row * width..].iter_mut().zip(colours.as_chunks().0)
                {
                    *pixel = (half(a) + half(b) + 0xFF00_0000).to_le_bytes();
                }
                if self.fields.len() == 1 && row + 1 < *height {
                    pixels.copy_within(row * width..(row + 1) * width, (row + 1) * width);
                }
            }
        }
        Picture { width: *width as u32, height: *height as u32, pixels }
    }
}

/// Half of each channel, with red in the low byte, for a colour whose phase counts from the burst's.
type Palette = [u32; 256];

/// With no burst there is no colour. A burst that swings from line to line is PAL's, and says
/// which lines have their V turned over.
fn palette(burst: Option<u8>, before: Option<u8>) -> &'static Palette {
    static PALETTES: LazyLock<[Palette; 4]> = LazyLock::new(|| {
        let decoders = [(0.0, 0.0, 0.0), (180.0, 1.0, 1.0), (135.0, 1.0, 1.0), (225.0, 1.0, -1.0)];
        decoders.map(|(degrees, u, v)| {
            std::array::from_fn(|colour| decode(colour as u8, degrees, u, v))
        })
    });
    let swing = burst.map(|burst| burst.wrapping_sub(before.unwrap_or(burst)) as i8);
    &PALETTES[match swing {
        None => 0,
        Some(0) => 1,
        Some(..0) => 2,
        Some(1..) => 3,
    }]
}

fn decode(colour: u8, burst_degrees: f32, u_gain: f32, v_gain: f32) -> u32 {
    /// The fundamental of a square wave, for each unit of its height.
    const FUNDAMENTAL: f32 = 4.0 / std::f32::consts::PI;
    // The subcarrier adds one to the level and takes one away, and the three bits wrap round.
    let swing = u8::from(colour & CHROMA != 0);
    let [high, low] = [colour.wrapping_add(swing), colour.wrapping_sub(swing)]
        .map(|level| f32::from(level & LUMA));
    let y = ((high + low) / 2.0 - BLACK) / (WHITE - BLACK);
    let saturation = FUNDAMENTAL * (high - low) / 2.0 / (WHITE - BLACK);
    let (sine, cosine) =
        (burst_degrees.to_radians() + TAU * f32::from(colour >> 4) / 16.0).sin_cos();
    let (u, v) = (saturation * cosine * u_gain, saturation * sine * v_gain);
    let channels = [y + 1.140 * v, y - 0.395 * u - 0.581 * v, y + 2.032 * u, 0.0];
    u32::from_le_bytes(channels.map(|level| (level.clamp(0.0, 1.0) * 127.0).round() as u8))
}
