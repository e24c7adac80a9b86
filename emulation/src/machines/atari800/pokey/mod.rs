//! POKEY: sound, timers, the keyboard and random numbers.
//!
//! Modelled: four channels with their three clocks, pairing, distortions, filters and volume-only
//! mode; two-tone mode; serial output; timer, keyboard and serial-output interrupts; RANDOM from the
//! 17-bit or 9-bit counter.
//!
//! Not modelled: serial input, paddles (which read as absent), and the low half of a pair as a timer
//! of its own.

mod channels;
mod polynomials;
mod sampler;
mod serial;

use channels::Channels;
use sampler::Sampler;
use serial::Serial;

const NEVER: u64 = u64::MAX;
const NO_PADDLE: u8 = 228;
/// The cycles from the pulse that starts a byte to IRQST's showing that one is being sent.
const SENDING_DELAY: u64 = 2;

mod skctl {
    pub const RUNNING: u8 = 0x03;
    pub const TWO_TONE: u8 = 0x08;
    pub const AWAIT_INPUT: u8 = 0x10;
    pub const OUTPUT_CLOCK: u8 = 0x60;
    pub const FORCE_SPACE: u8 = 0x80;
}

mod irq {
    pub const KEY: u8 = 0x40;
    pub const SERIAL_READY: u8 = 0x10;
    pub const SERIAL_DONE: u8 = 0x08;
    /// The bit of each channel. The third has none.
    pub const TIMERS: [u8; 4] = [0x01, 0x02, 0x00, 0x04];
}

#[derive(Clone, Default)]
pub(super) struct Pokey {
    channels: Channels,
    sampler: Option<Sampler>,
    speaker: bool,
    irqen: u8,
    /// The interrupts that have happened, as set bits.
    pending: u8,
    /// The cycle from which IRQ is held, unless a register is touched first.
    pub irq_from: u64,
    skctl: u8,
    kbcode: u8,
    key_down: bool,
    serial: Serial,
    /// When IRQST shows that the output is no longer idle.
    sending_from: u64,
    /// The PIA shares the IRQ line.
    is_irq_shared: bool,
}

impl Pokey {
    pub fn new() -> Self {
        Self { irq_from: NEVER, kbcode: 0xFF, ..Self::default() }
    }

    pub fn read(&mut self, register: u16, now: u64) -> u8 {
        match register {
            0x00..=0x07 => NO_PADDLE,
            0x08 => 0,
            0x09 => self.kbcode,
            0x0A => self.channels.random(now),
            0x0E => {
                self.catch_up(now);
                !self.status(now)
            }
            0x0F if self.key_down => !(0x04 | (self.kbcode & 0x40) >> 3),
            _ => 0xFF,
        }
    }

    pub fn write(&mut self, register: u16, value: u8, now: u64) {
        self.catch_up(now);
        match register {
            0x00..=0x09 => self.channels.write(register.into(), value, now),
            0x0D => self.serial.waiting = Some(value),
            0x0E => (self.irqen, self.pending) = (value, self.pending & value),
            0x0F => {
                self.skctl = value;
                let is_running = value & skctl::RUNNING != 0;
                self.channels.set_mode(is_running, value & skctl::AWAIT_INPUT != 0, now);
                if !is_running {
                    self.serial = Serial::default();
                }
            }
            _ => {}
        }
        self.catch_up(now);
    }

    /// Call once a line. Serial output and two-tone mode can withdraw an interrupt that was foreseen.
    pub fn poll(&mut self, now: u64) {
        if self.serial.waiting.or(self.serial.sending).is_some()
            || self.skctl & skctl::TWO_TONE != 0
        {
            self.catch_up(now);
        }
    }

    pub fn share_irq(&mut self, is_held: bool, now: u64) {
        if std::mem::replace(&mut self.is_irq_shared, is_held) != is_held {
            self.catch_up(now);
        }
    }

    pub fn press(&mut self, code: u8, now: u64) {
        if self.skctl & 0x02 != 0 {
            (self.kbcode, self.key_down) = (code, true);
            self.pending |= self.irqen & irq::KEY;
            self.catch_up(now);
        }
    }

    pub fn interrupts_on_key(&self) -> bool {
        self.irqen & irq::KEY != 0
    }

    pub fn release(&mut self) {
        self.key_down = false;
    }

    /// GTIA's speaker is not POKEY's, but this is where the sound is mixed.
    pub fn set_speaker(&mut self, pushed: bool, now: u64) {
        self.catch_up(now);
        self.speaker = pushed;
    }

    pub fn listen(&mut self, now: u64) {
        self.catch_up(now);
        self.sampler.get_or_insert_with(|| Sampler::new(now));
    }

    pub fn take_sound(&mut self, now: u64) -> Vec<f32> {
        self.catch_up(now);
        self.sampler.as_mut().map(Sampler::take).unwrap_or_default()
    }

    /// The channel that clocks the serial output. With none, it waits for a clock from the bus.
    fn output_clock(&self) -> Option<usize> {
        match self.skctl & skctl::OUTPUT_CLOCK {
            0 => None,
            _ if self.skctl & skctl::RUNNING == 0 => None,
            skctl::OUTPUT_CLOCK => Some(1),
            _ => Some(3),
        }
    }

    /// "Done" is a level, not an event: it shows whenever nothing is being sent.
    fn status(&self, now: u64) -> u8 {
        let is_done = self.serial.sending.is_none() || now < self.sending_from;
        self.pending | if is_done { irq::SERIAL_DONE } else { 0 }
    }

    /// Nothing here runs cycle by cycle. It catches up when asked, and says when IRQ will next fall.
    fn catch_up(&mut self, now: u64) {
        // In two-tone mode the timer for the line's level restarts both, and so does the second.
        while self.skctl & skctl::TWO_TONE != 0
            && let Some((at, is_second)) = self.channels.next_tone().filter(|&(at, _)| at <= now)
        {
            self.advance(at);
            if is_second || self.serial.is_mark() && self.skctl & skctl::FORCE_SPACE == 0 {
                self.channels.restart_tones(at);
            }
        }
        self.advance(now);
        let is_held = self.is_irq_shared || self.status(now) & self.irqen != 0;
        self.irq_from = if is_held { 0 } else { self.next_irq() };
    }

    fn advance(&mut self, now: u64) {
        for (channel, bit) in irq::TIMERS.into_iter().enumerate() {
            if self.channels.next_pulse(channel) <= now {
                self.pending |= self.irqen & bit;
            }
        }
        if let Some(channel) = self.output_clock()
            && let Some(late) = now.checked_sub(self.channels.next_pulse(channel))
        {
            let (period, was_idle) = (self.channels.period(channel), self.serial.sending.is_none());
            if let Some(before) = self.serial.clock(late / period + 1) {
                self.pending |= self.irqen & irq::SERIAL_READY;
                if was_idle {
                    self.sending_from = now - late + before * period + SENDING_DELAY;
                }
            }
        }
        if let Some(sampler) = &mut self.sampler {
            self.channels.play_to(now, |until, level| sampler.hold(level, self.speaker, until));
        }
        self.channels.skip_to(now);
    }

    fn next_irq(&self) -> u64 {
        let enabled = (0..4).filter(|&channel| self.irqen & irq::TIMERS[channel] != 0);
        let timers = enabled.map(|channel| self.channels.next_pulse(channel));
        let event = match self.serial {
            Serial { waiting: Some(_), .. } => irq::SERIAL_READY,
            Serial { sending: Some(_), .. } => irq::SERIAL_DONE,
            _ => 0,
        };
        let serial = self.output_clock().filter(|_| self.irqen & event != 0).map(|channel| {
            let rest = (self.serial.pulses_left - 1) * self.channels.period(channel);
            self.channels.next_pulse(channel).saturating_add(rest)
        });
        timers.chain(serial).min().unwrap_or(NEVER)
    }
}
