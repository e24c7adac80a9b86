//! The breadboard. It knows the chip only by the levels of its pins.

mod buttons;
mod digits;
mod exposure;
mod picture;

use super::bench::{Bench, RX};
use super::pins::ones;
use super::schedule::NEVER;
use crate::machines::speaker::Speaker;
use crate::machines::{Key, NoSuchKey, Picture};
use buttons::Buttons;
use exposure::Exposure;

/// The pins of segments a to g and the dot, for the left digit and the right.
const SEGMENT_PINS: [[usize; 8]; 2] = [[23, 24, 6, 7, 8, 21, 22, 5], [26, 27, 1, 3, 4, 25, 2, 0]];
/// The masks of the segments' pins, the buttons' and the speaker's.
pub(super) const SEGMENTS: u32 = 0x0FE0_01FF;
pub(super) const BUTTONS: u32 = 0x1F << 11;
pub(super) const SPEAKER: u32 = 1 << 16;
const LOUDNESS: f32 = 0.4;
/// The speaker counts time at this rate, whatever CLKSET does to the chip's.
const SPEAKER_HZ: u32 = 80_000_000;

/// The share of the time for which each segment has lately been lit, as in [`SEGMENT_PINS`].
type Duties = [[f32; 8]; 2];

/// The mask of the pin whose button a key presses.
pub(super) fn button_pin(key: Key) -> Option<u32> {
    let pin = match key {
        Key::Up | Key::Char('w' | 'W') => 14,
        Key::Down | Key::Char('s' | 'S') => 13,
        Key::Right | Key::Char('d' | 'D') => 15,
        Key::Left | Key::Char('a' | 'A') => 12,
        Key::Enter | Key::Char('e' | 'E' | ' ') => 11,
        _ => return None,
    };
    Some(1 << pin)
}

#[derive(Clone, Default)]
pub(super) struct Board {
    pub buttons: Buttons,
    pub bench: Option<Box<Bench>>,
    /// The pins that the bench holds high.
    pulled_up: u32,
    exposure: Exposure,
    speaker: Option<Speaker>,
    pub clock_hz: u32,
    /// When the clock last changed, by the chip's time and by the speaker's.
    clock_set: (u64, u64),
    pub high: u32,
    blurred: u32,
    speaker_level: f32,
}

impl Board {
    pub fn new(clock_hz: u32) -> Self {
        Self { exposure: Exposure::new(clock_hz), clock_hz, ..Self::default() }
    }

    pub fn set_clock(&mut self, time: u64, clock_hz: u32) {
        self.clock_set = (time, self.speaker_time(time));
        self.clock_hz = clock_hz;
        self.exposure.set_clock(time, clock_hz);
    }

    /// The seconds since it was switched on, through every change of the clock.
    pub fn seconds(&self, time: u64) -> f64 {
        self.speaker_time(time.max(self.clock_set.0)) as f64 / f64::from(SPEAKER_HZ)
    }

    fn speaker_time(&self, time: u64) -> u64 {
        let since = u128::from(time - self.clock_set.0) * u128::from(SPEAKER_HZ);
        self.clock_set.1.saturating_add((since / u128::from(self.clock_hz)) as u64)
    }

    /// The pins that something outside the chip holds high.
    #[inline]
    pub fn inputs(&self) -> u32 {
        self.buttons.down() | self.pulled_up
    }

    /// Brings the inputs to what they are at `time`, and gives the next time at which one changes.
    pub fn update_inputs(&mut self, time: u64) -> u64 {
        self.buttons.taps.release(time);
        self.pulled_up = self.bench.as_ref().map_or(0, |bench| bench.inputs(time));
        self.buttons.end_of_tap().min(self.next_serial_edge(time))
    }

    fn next_serial_edge(&self, time: u64) -> u64 {
        self.bench.as_ref().map_or(NEVER, |bench| bench.next_edge(time))
    }

    /// When a cog that waits on the pins in `mask` should look at them again.
    pub fn next_change(&self, time: u64, mask: u32) -> u64 {
        let serial = if mask & RX == 0 { NEVER } else { self.next_serial_edge(time) };
        serial.min(self.buttons.next_change(time, mask, self.clock_hz))
    }

    /// Notes that the program reads the pins in `mask`. True if an input changes for it.
    #[inline]
    pub fn sample(&mut self, time: u64, mask: u32) -> bool {
        let Some(bench) = &mut self.bench else {
            return self.buttons.sample(time, mask, self.clock_hz);
        };
        let changes = bench.sample(time, mask, self.clock_hz);
        if bench.has_keyboard() {
            self.buttons.taps.clear_waiting();
        } else if self.buttons.sample(time, mask, self.clock_hz) {
            bench.spend_key();
            return true;
        }
        changes
    }

    /// The bench, if its terminal has taken the keyboard from the buttons.
    fn terminal(&self) -> Option<&Bench> {
        self.bench.as_deref().filter(|bench| bench.has_keyboard())
    }

    /// Until the program listens to the terminal, a key waits for both that and its button.
    pub fn type_key(&mut self, time: u64, key: Key) -> Result<(), NoSuchKey> {
        let (seconds, pin) = (self.seconds(time), button_pin(key));
        match &mut self.bench {
            Some(bench) => bench.type_key(time, seconds, key)?,
            None => _ = pin.ok_or(NoSuchKey)?,
        }
        if let Some(pin) = pin.filter(|_| self.terminal().is_none()) {
            self.buttons.taps.push(pin);
        }
        Ok(())
    }

    /// A terminal has no levels, and sends a key as it goes down.
    pub fn hold_key(&mut self, time: u64, key: Key, down: bool) {
        if down && self.terminal().is_some() {
            _ = self.type_key(time, key);
        }
        if let Some(pin) = button_pin(key) {
            self.buttons.hold(pin, down);
        }
    }

    pub fn keys_waiting(&self, time: u64) -> usize {
        self.terminal().map_or(self.buttons.waiting(), |bench| bench.keys_waiting(time))
    }

    /// The pins whose changes it has to be told of by [`drive`](Self::drive).
    pub fn heeded(&self) -> u32 {
        SPEAKER | self.bench.as_ref().map_or(0, |bench| bench.heeded())
    }

    /// From each time on, those pins are high. None that is heeded changes, and none is blurred.
    #[inline(always)]
    pub fn light(&mut self, changes: &[(u64, u32)]) {
        self.high = self.exposure.set(changes);
    }

    /// From `time` on, these pins are high, and those `blurred` are high for a `mean` share.
    #[inline(always)]
    pub fn drive(&mut self, time: u64, high: u32, blurred: u32, mean: impl Fn(u32) -> f32) {
        let (flipped, was_blurred) =
            (high ^ self.high, std::mem::replace(&mut self.blurred, blurred));
        let changed = flipped | blurred | was_blurred;
        if flipped != 0 {
            self.light(&[(time, high)]);
        }
        for pin in ones(blurred | was_blurred) {
            self.exposure.blur(
                time,
                pin,
                if blurred >> pin & 1 != 0 { mean(1 << pin) } else { 0.0 },
            );
        }
        let heard = if self.bench.is_some() { self.show_bench(time, flipped) } else { SPEAKER };
        if changed & heard != 0 {
            let level =
                if blurred & SPEAKER == 0 { f32::from(high & SPEAKER != 0) } else { mean(SPEAKER) };
            self.sound(time, level * LOUDNESS);
        }
    }

    /// Gives the speaker's pin, unless a VGA socket has it for its vertical sync, as is usual.
    #[inline(never)]
    fn show_bench(&mut self, time: u64, flipped: u32) -> u32 {
        let Some(mut bench) = self.bench.take() else { return SPEAKER };
        bench.see(time, self.high, flipped, self.clock_hz, || self.seconds(time));
        SPEAKER & !self.bench.insert(bench).video_pins
    }

    fn sound(&mut self, time: u64, level: f32) {
        self.speaker_level = level;
        let time = self.speaker.is_some().then(|| self.speaker_time(time));
        if let Some((speaker, time)) = self.speaker.as_mut().zip(time) {
            speaker.set(time, level);
        }
    }

    pub fn pin_duties(&self, time: u64) -> [f32; 32] {
        self.exposure.duties(time)
    }

    pub fn pin_changes(&self) -> [u64; 32] {
        self.exposure.changes
    }

    fn duties(&self, time: u64) -> Duties {
        let duties = self.pin_duties(time);
        SEGMENT_PINS.map(|pins| pins.map(|pin| duties[pin]))
    }

    pub fn text(&self, time: u64) -> String {
        self.duties(time).iter().map(digits::read).collect()
    }

    pub fn picture(&self, time: u64) -> Picture {
        picture::draw(&self.duties(time))
    }

    pub fn listen(&mut self, time: u64) {
        let (time, level) = (self.speaker_time(time), self.speaker_level);
        self.speaker.get_or_insert_with(|| Speaker::new(SPEAKER_HZ, time, level));
    }

    pub fn take_sound(&mut self, time: u64) -> Vec<f32> {
        let time = self.speaker_time(time);
        self.speaker.as_mut().map(|speaker| speaker.take(time)).unwrap_or_default()
    }
}
