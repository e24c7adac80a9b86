//! The four dividers, and the flip-flops that they clock.

use super::NEVER;
use super::polynomials::{POLY_4, POLY_5, POLY_9, POLY_17, Polynomial};

const AUDCTL: usize = 0x08;
const STIMER: usize = 0x09;
/// The cycles from a divider's running out to its pulse.
const PULSE_DELAY: u64 = 4;
/// Two-tone mode reloads the dividers this many cycles before the pulse that causes it.
const TONE_RESTART_LEAD: u64 = 2;

mod audctl {
    pub const SHORT_POLY: u8 = 0x80;
    /// Each of these has a bit for the first pair of channels and one for the second.
    pub const FAST: [u8; 2] = [0x40, 0x20];
    pub const JOINED: [u8; 2] = [0x10, 0x08];
    /// Channel 1 filtered by 3, and 2 by 4.
    pub const FILTERED: [u8; 2] = [0x04, 0x02];
    pub const SLOW: u8 = 0x01;
}

mod audc {
    pub const UNGATED: u8 = 0x80;
    pub const POLY_4: u8 = 0x40;
    pub const PURE: u8 = 0x20;
    pub const VOLUME_ONLY: u8 = 0x10;
    pub const VOLUME: u8 = 0x0F;
}

#[derive(Clone, Default)]
pub(super) struct Channels {
    /// AUDF and AUDC of each channel in turn, then AUDCTL.
    registers: [u8; 9],
    /// When each divider next runs out.
    due: [u64; 4],
    outputs: [bool; 4],
    filters: [bool; 2],
    /// When the counters left reset, unless they are being held there.
    started: Option<u64>,
    /// When they last entered reset, and RANDOM's value then.
    stopped: Option<(u64, u8)>,
    /// Whether the serial port holds channels 3 and 4 while it waits for a start bit.
    awaiting_input: bool,
}

impl Channels {
    pub fn write(&mut self, register: usize, value: u8, now: u64) {
        if register != STIMER {
            self.registers[register] = value;
        }
        for channel in 0..4 {
            // A new frequency waits for the divider to run out, but it counts at a new clock at once.
            let fresh = self.first_pulse(channel, now);
            match register {
                STIMER => (self.due[channel], self.outputs[channel]) = (fresh, false),
                AUDCTL => self.due[channel] = self.due[channel].min(fresh),
                _ => {}
            }
        }
    }

    pub fn set_mode(&mut self, running: bool, awaiting_input: bool, now: u64) {
        let was_held = [0, 1, 2, 3].map(|channel| self.is_held(channel));
        if !running && self.started.is_some() {
            self.stopped = Some((now, self.random(now + 1)));
        }
        self.started = running.then(|| self.started.unwrap_or(now));
        self.awaiting_input = awaiting_input;
        for channel in (0..4).filter(|&channel| was_held[channel]) {
            self.due[channel] = self.first_pulse(channel, now);
        }
    }

    /// The cycles between a channel's pulses.
    pub fn period(&self, channel: usize) -> u64 {
        let divisor = |channel: usize| u64::from(self.registers[2 * channel]);
        let is_high_half = channel % 2 == 1 && self.has(audctl::JOINED[channel / 2]);
        let count = if is_high_half {
            divisor(channel) << 8 | divisor(channel - 1)
        } else {
            divisor(channel)
        };
        match (self.is_fast(channel), is_high_half) {
            (true, true) => count + 7,
            (true, false) => count + 4,
            (false, _) => (count + 1) * self.slow_clock().0,
        }
    }

    pub fn next_pulse(&self, channel: usize) -> u64 {
        if self.is_held(channel) { NEVER } else { self.due[channel] }
    }

    /// When either of the first two channels next pulses, and whether the second does then.
    pub fn next_tone(&self) -> Option<(u64, bool)> {
        let [first, second] = [0, 1].map(|channel| self.next_pulse(channel));
        (!self.has(audctl::JOINED[0])).then_some((first.min(second), second <= first))
    }

    pub fn restart_tones(&mut self, now: u64) {
        for channel in 0..2 {
            self.due[channel] = self.first_pulse(channel, now.saturating_sub(TONE_RESTART_LEAD));
        }
    }

    /// In reset, the register fills with ones a bit at a time.
    pub fn random(&self, now: u64) -> u8 {
        let steps = |since: u64| (now - since).saturating_sub(1);
        match (self.started, self.stopped) {
            (Some(started), _) => self.noise().byte(steps(started)),
            (None, Some((at, byte))) if steps(at) < 8 => !(!byte >> steps(at)),
            (None, _) => 0xFF,
        }
    }

    /// Runs the channels that can be heard, giving each level of their sum and the cycle it lasts to.
    pub fn play_to(&mut self, now: u64, mut hold: impl FnMut(u64, u8)) {
        let heard = |channel: usize| {
            self.control(channel) & audc::VOLUME != 0
                || channel >= 2 && self.has(audctl::FILTERED[channel - 2])
        };
        let mut due: [u64; 4] =
            std::array::from_fn(
                |channel| {
                    if heard(channel) { self.next_pulse(channel) } else { NEVER }
                },
            );
        loop {
            let channel = (1..4).fold(0, |first, n| if due[n] < due[first] { n } else { first });
            if due[channel] > now {
                break;
            }
            hold(due[channel], self.level());
            self.pulse(channel, due[channel]);
            due[channel] = self.due[channel];
        }
        hold(now, self.level());
    }

    /// Moves every divider past `now` without sounding it.
    pub fn skip_to(&mut self, now: u64) {
        for channel in 0..4 {
            if let Some(late) = now.checked_sub(self.due[channel]) {
                self.due[channel] += (late / self.period(channel) + 1) * self.period(channel);
            }
        }
    }

    fn pulse(&mut self, channel: usize, at: u64) {
        self.due[channel] += self.period(channel);
        // The counters' bits reach each channel one cycle after the one before.
        let step = self.started.map_or(0, |started| (at - started).saturating_sub(channel as u64));
        let control = self.control(channel);
        if control & audc::UNGATED != 0 || POLY_5.bit(step) {
            self.outputs[channel] = match control {
                _ if control & audc::PURE != 0 => !self.outputs[channel],
                _ if control & audc::POLY_4 != 0 => POLY_4.bit(step),
                _ => self.noise().bit(step),
            };
        }
        if let Some(filtered) = channel.checked_sub(2) {
            self.filters[filtered] = self.outputs[filtered];
        }
    }

    fn level(&self) -> u8 {
        let is_on = |&channel: &usize| {
            let inverted =
                channel < 2 && self.has(audctl::FILTERED[channel]) && self.filters[channel];
            self.control(channel) & audc::VOLUME_ONLY != 0 || self.outputs[channel] != inverted
        };
        (0..4).filter(is_on).map(|channel| self.control(channel) & audc::VOLUME).sum()
    }

    /// The cycles between its ticks, and from the end of reset to the first pulse it can give.
    fn slow_clock(&self) -> (u64, u64) {
        if self.has(audctl::SLOW) { (114, 84) } else { (28, 25) }
    }

    /// When a divider that is reloaded now will pulse. Reloading does not restart a slow clock.
    fn first_pulse(&self, channel: usize, now: u64) -> u64 {
        let earliest = now + PULSE_DELAY;
        if self.is_fast(channel) {
            return earliest + self.period(channel);
        }
        let (tick, phase) = self.slow_clock();
        let first = self.started.unwrap_or(now) + phase;
        first + earliest.saturating_sub(first).next_multiple_of(tick) + self.period(channel) - tick
    }

    /// Reset stops the two slow clocks, but not the machine's.
    fn is_held(&self, channel: usize) -> bool {
        self.started.is_none() && !self.is_fast(channel) || self.awaiting_input && channel >= 2
    }

    fn is_fast(&self, channel: usize) -> bool {
        let pair = channel / 2;
        self.has(audctl::FAST[pair])
            && (channel.is_multiple_of(2) || self.has(audctl::JOINED[pair]))
    }

    fn noise(&self) -> &'static Polynomial {
        if self.has(audctl::SHORT_POLY) { &POLY_9 } else { &POLY_17 }
    }

    fn control(&self, channel: usize) -> u8 {
        self.registers[2 * channel + 1]
    }

    fn has(&self, bit: u8) -> bool {
        self.registers[AUDCTL] & bit != 0
    }
}
