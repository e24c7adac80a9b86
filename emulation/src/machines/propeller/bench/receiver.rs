//! The terminal's receiver: eight data bits, no parity, at whichever usual rate fits the edges.

use super::terminal::Terminal;

const RATES: [u32; 22] = [
    110, 300, 600, 1200, 2400, 4800, 9600, 14_400, 19_200, 28_800, 31_250, 38_400, 57_600, 76_800,
    115_200, 230_400, 250_000, 460_800, 500_000, 921_600, 1_000_000, 2_000_000,
];
/// How far an edge may be from its place, in bits. Drivers that share a cog with a receiver jitter.
const JITTER: f64 = 0.35;
/// Edges are decoded for good once there are this many,
const BATCH: usize = 512;
/// or this many and then a pause, after which the rate may be another.
const LEAST_BATCH: usize = 24;
const PAUSE_SECONDS: f64 = 0.1;

#[derive(Clone, Default)]
pub(super) struct Receiver {
    /// In seconds. The first is a fall, and they alternate.
    edges: Vec<f64>,
    rate: Option<u32>,
    terminal: Terminal,
    has_met_noise: bool,
}

/// What some edges mean at one rate.
#[derive(Default)]
struct Reading {
    bytes: Vec<u8>,
    /// How many edges belong to characters that are over.
    used: usize,
    /// How many are out of place.
    misfits: usize,
}

/// All that has come in.
pub(super) struct Received {
    pub terminal: Terminal,
    pub rate: Option<u32>,
    /// Whether some of it was serial data at no rate.
    pub has_met_noise: bool,
}

impl Receiver {
    pub fn edge(&mut self, seconds: f64) {
        let has_paused = seconds - self.last_edge() > PAUSE_SECONDS;
        if self.edges.len() >= if has_paused { LEAST_BATCH } else { BATCH } {
            self.decode(seconds);
        }
        self.edges.push(seconds);
    }

    pub fn last_edge(&self) -> f64 {
        self.edges.last().copied().unwrap_or(f64::MIN)
    }

    /// The first few characters are read afresh each time, since the next may show another rate.
    pub fn received(&self, seconds: f64) -> Received {
        let mut all = self.clone();
        all.decode(seconds);
        Received { terminal: all.terminal, rate: all.rate, has_met_noise: all.has_met_noise }
    }

    fn decode(&mut self, now: f64) {
        let at = |rate: u32| (rate, read(&self.edges, rate, now));
        // Faster rates fit by chance more easily, and a wrong one makes bytes that are not text.
        let doubt = |(_, reading): &(u32, Reading)| {
            (reading.misfits, reading.bytes.iter().filter(|byte| !byte.is_ascii()).count())
        };
        let known = self.rate.map(at).filter(|(_, reading)| reading.misfits == 0);
        let best = known.or_else(|| self.rate.into_iter().chain(RATES).map(at).min_by_key(doubt));
        let (rate, reading) = best.expect("there are rates");
        // A pin that is made an output before it is made high gives one stray pulse.
        let misfits = reading.misfits.saturating_sub(2);
        if 4 * misfits > self.edges.len() {
            self.has_met_noise = true;
            self.edges.drain(..self.edges.len() & !1);
            return;
        }
        self.rate = if reading.bytes.is_empty() { self.rate } else { Some(rate) };
        reading.bytes.iter().for_each(|&byte| self.terminal.put(byte));
        self.edges.drain(..reading.used);
    }
}

fn read(edges: &[f64], rate: u32, now: f64) -> Reading {
    const STOP_SAMPLE: f64 = 9.5;
    let mut reading = Reading::default();
    while let Some(&start) = edges.get(reading.used) {
        let bits = |time: &f64| (time - start) * f64::from(rate);
        let rest = &edges[reading.used..];
        let character = &rest[..rest.partition_point(|edge| bits(edge) < STOP_SAMPLE)];
        let is_high = |at: f64| character.partition_point(|edge| bits(edge) <= at) % 2 == 0;
        if is_high(0.5) {
            // A receiver looks again in the middle of the start bit, and so ignores a glitch.
            (reading.used, reading.misfits) = (reading.used + 2, reading.misfits + 2);
            continue;
        }
        let is_in_place = |edge: &f64| (bits(edge) - bits(edge).round()).abs() <= JITTER;
        let is_over = bits(&now) >= STOP_SAMPLE;
        let is_framed = is_high(STOP_SAMPLE) || !is_over;
        let count = character.len().next_multiple_of(2);
        if !is_framed || !character.iter().all(is_in_place) {
            reading.misfits += count;
        }
        if !is_over || count > rest.len() {
            break;
        }
        if is_framed {
            let levels = (0..8).map(|bit| u8::from(is_high(1.5 + f64::from(bit))) << bit);
            reading.bytes.push(levels.sum());
        }
        reading.used += count;
    }
    reading
}
