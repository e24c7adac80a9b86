//! The terminal's transmitter, and the keys that wait for it.

use std::collections::VecDeque;

use crate::machines::Key;
use crate::machines::propeller::schedule::NEVER;

/// The rates that a program's receiver is tried against. They are far enough apart to tell by one bit.
const PLAIN_RATES: [u32; 11] =
    [300, 600, 1200, 2400, 4800, 9600, 19_200, 38_400, 57_600, 115_200, 230_400];
const USUAL_RATE: u32 = 115_200;
const CHARACTER_BITS: u64 = 10;

/// The byte that a key sends. The arrows are the Parallax Serial Terminal's cursor movements.
pub(super) fn code(key: Key) -> Option<u8> {
    match key {
        Key::Char(character) => character.try_into().ok(),
        Key::Enter => Some(13),
        Key::Backspace => Some(8),
        Key::Left => Some(3),
        Key::Right => Some(4),
        Key::Up => Some(5),
        Key::Down => Some(6),
    }
}

#[derive(Clone, Copy, Default)]
enum Line {
    #[default]
    Idle,
    /// The program has sent nothing, so its rate is unknown. The start bit is held until it has
    /// been `seen`; the next look is for the middle of the first data bit, a bit and a half later.
    Starting {
        byte: u8,
        seen: Option<u64>,
    },
    Sending {
        byte: u8,
        start: u64,
        bit: u64,
    },
}

#[derive(Clone, Default)]
pub(super) struct Transmitter {
    pub keys: VecDeque<Key>,
    line: Line,
}

impl Transmitter {
    pub fn is_idle(&self, time: u64) -> bool {
        match self.line {
            Line::Idle => true,
            Line::Starting { .. } => false,
            Line::Sending { start, bit, .. } => time >= start + CHARACTER_BITS * bit,
        }
    }

    pub fn send_next(&mut self, time: u64, rate: Option<u32>, clock_hz: u32) {
        let Some(byte) = self.keys.pop_front().and_then(code) else { return };
        self.line = match rate {
            Some(rate) => Line::Sending { byte, start: time, bit: bit_clocks(rate, clock_hz) },
            None => Line::Starting { byte, seen: None },
        };
    }

    /// Notes that the program looks at the line. True if that changes what is on it.
    #[inline]
    pub fn sample(&mut self, time: u64, clock_hz: u32) -> bool {
        let Line::Starting { byte, seen } = self.line else { return false };
        let Some(seen) = seen else {
            self.line = Line::Starting { byte, seen: Some(time) };
            return false;
        };
        let error = |rate: u32| {
            let ratio = 1.5 * bit_clocks(rate, clock_hz) as f64 / (time - seen).max(1) as f64;
            ratio.max(1.0 / ratio)
        };
        // A receiver that looks all the time gives nothing away.
        let rates = PLAIN_RATES.into_iter().filter(|&rate| error(rate) < 1.5);
        let rate = rates.min_by(|&a, &b| error(a).total_cmp(&error(b)));
        let bit = bit_clocks(rate.unwrap_or(USUAL_RATE), clock_hz);
        let start = if rate.is_some() { time.saturating_sub(3 * bit / 2) } else { seen };
        self.line = Line::Sending { byte, start, bit };
        true
    }

    pub fn is_high(&self, time: u64) -> bool {
        match self.line {
            Line::Idle => true,
            Line::Starting { .. } => false,
            Line::Sending { byte, start, bit } => {
                let index = (time.saturating_sub(start) / bit).min(CHARACTER_BITS - 1);
                (0x200 | u16::from(byte) << 1) >> index & 1 != 0
            }
        }
    }

    /// When the next bit starts.
    pub fn next_edge(&self, time: u64) -> u64 {
        match self.line {
            Line::Sending { start, bit, .. } if !self.is_idle(time) => {
                start + (time.saturating_sub(start) / bit + 1) * bit
            }
            _ => NEVER,
        }
    }
}

fn bit_clocks(rate: u32, clock_hz: u32) -> u64 {
    ((clock_hz + rate / 2) / rate).max(1).into()
}
