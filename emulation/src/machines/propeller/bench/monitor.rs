//! A multisync VGA monitor. From the top pin down, it takes two bits each of red, green and blue,
//! then the horizontal sync and the vertical, of either polarity.

use std::ops::RangeInclusive;

use super::recording::{Recording, Span, gaps};
use crate::machines::Picture;

const HORIZONTAL: u8 = 2;
const VERTICAL: u8 = 1;
const LINES: RangeInclusive<usize> = 200..=1400;
const WIDEST: f64 = 2048.0;

/// The latest whole picture that the monitor has locked to.
pub(super) struct Raster {
    /// Where each line starts, after its sync pulse.
    starts: Vec<f64>,
    /// From there to the next pulse.
    length: f64,
    total_lines: usize,
    hertz: f64,
}

impl Raster {
    pub fn find(recording: &Recording, now: u64, clock_hz: u32) -> Option<Self> {
        let window = Recording::window(now, clock_hz);
        let [.., top, bottom] = &pulses(recording, &window, VERTICAL, clock_hz)[..] else {
            return None;
        };
        let lines = pulses(recording, &(top.start..bottom.start), HORIZONTAL, clock_hz);
        let mut lines = gaps(&lines);
        let middle = lines.get(lines.len() / 2).filter(|_| LINES.contains(&lines.len()))?;
        let (length, period) =
            (middle.end - middle.start, lines[lines.len() / 2 + 1].end - middle.end);
        lines.retain(|line| line.start >= top.end);
        (!lines.is_empty()).then(|| Self {
            starts: lines.iter().map(|line| line.start).collect(),
            length,
            total_lines: ((bottom.start - top.start) / period).round() as usize,
            hertz: f64::from(clock_hz) / (bottom.start - top.start),
        })
    }

    pub fn describe(&self) -> String {
        format!("{} lines at {:.0} Hz", self.total_lines, self.hertz)
    }

    /// All that lies between the sync pulses, so the porches make a black border. Each of the
    /// program's pixels takes a whole number of the picture's, as near to 4:3 as that allows.
    pub fn draw(&self, recording: &Recording) -> Picture {
        let height = self.starts.len();
        let ideal = self.length / (height as f64 * 4.0 / 3.0);
        let during = self.starts[0]..self.starts[height - 1] + self.length;
        let pixel = recording.pixel_time(&during).unwrap_or(ideal);
        let step = (pixel / (pixel / ideal).round().max(1.0)).max(self.length / WIDEST);
        let width = ((self.length / step).round() as usize).max(1);
        let palette: [[u8; 4]; 256] = std::array::from_fn(|colour| {
            let level = |shift: u32| (colour as u8 >> shift & 3) * 0x55;
            [level(6), level(4), level(2), 0xFF]
        });
        let colours = recording.sample(&self.starts, step, width);
        let pixels = colours.iter().map(|&colour| palette[usize::from(colour)]).collect();
        Picture { width: width as u32, height: height as u32, pixels }
    }
}

/// A sync pulse is whichever level the pin has for less of the time.
fn pulses(recording: &Recording, during: &Span, pin: u8, clock_hz: u32) -> Vec<Span> {
    let mut high = recording.spans(during, pin, clock_hz);
    let total: f64 = high.iter().map(|span| span.end - span.start).sum();
    if 2.0 * total > during.end - during.start {
        return gaps(&high);
    }
    high.retain(|span| span.start > during.start && span.end < during.end);
    high
}
