//! What stands round the breadboard for other people's programs: a serial terminal, televisions
//! and monitors, and a lamp on every other pin. Each is shown once a program uses its pins.

mod canvas;
mod lamps;
mod monitor;
mod receiver;
mod recording;
mod television;
mod terminal;
mod transmitter;
mod typist;
mod view;

use super::board::button_pin;
use super::pins::ones;
use super::schedule::{COGS, NEVER};
use super::video::{Frame, Port};
use crate::machines::{Key, NoSuchKey};
use receiver::Receiver;
use recording::{LEVELS, Recording};
use transmitter::Transmitter;
use typist::Typist;
pub(super) use view::{Readings, View};

/// The chip's serial output and input.
const TX: u32 = 1 << 30;
pub(super) const RX: u32 = 1 << 31;
/// Every board pulls up the serial line and the two pins of its EEPROM.
const PULLED_UP: u32 = 0xF << 28;
/// A program may look at a pin of its own just before it begins to drive it, but not this part of a
/// second before.
const SHORTEST_MISSES_A_SECOND: u32 = 2;

#[derive(Clone, Default)]
pub(super) struct Bench {
    receiver: Receiver,
    transmitter: Transmitter,
    typist: Typist,
    recordings: Vec<Recording>,
    /// The recording that each cog's video generator feeds.
    feeds: [Option<usize>; COGS],
    /// The pins of all the recordings.
    pub video_pins: u32,
    /// The pins that are outputs, and those that ever were.
    outputs: u32,
    driven: u32,
    /// Outputs that have been made inputs again, as those of a shared line are.
    released: u32,
    /// Inputs that were read for a good while before they were driven, and when each was first read.
    missed: u32,
    first_read: [u64; 32],
    /// Inputs that the program has picked out to read, and whether it has read all at once.
    read: u32,
    has_read_all: bool,
    /// Whether the program has ever listened to the terminal, and whether since the typist looked.
    has_listened: bool,
    is_listening: bool,
    is_tx_low: bool,
}

impl Bench {
    pub fn set_outputs(&mut self, time: u64, outputs: u32, sensed: u32, clock_hz: u32) {
        let while_ago = time.saturating_sub((clock_hz / SHORTEST_MISSES_A_SECOND).into());
        for pin in ones(outputs & !self.driven & self.read) {
            self.missed |= u32::from(self.first_read[pin] < while_ago) << pin;
        }
        self.released |= self.outputs & !outputs;
        self.outputs = outputs;
        self.driven |= outputs;
        self.note_reading(time, sensed);
    }

    #[inline]
    fn note_reading(&mut self, time: u64, pins: u32) {
        for pin in ones(pins & !self.outputs & !self.read) {
            self.read |= 1 << pin;
            self.first_read[pin] = time;
        }
    }

    /// The pins that it has to [`see`](Self::see) every change of.
    pub fn heeded(&self) -> u32 {
        self.video_pins | TX
    }

    /// From `time` on, the chip drives these pins high.
    #[inline]
    pub fn see(
        &mut self,
        time: u64,
        high: u32,
        changed: u32,
        clock_hz: u32,
        seconds: impl Fn() -> f64,
    ) {
        if changed & self.video_pins != 0 {
            for recording in self.recordings.iter_mut().filter(|it| it.port.pins() & changed != 0) {
                let frame = Frame::plain(recording.port.colour(high));
                recording.push(LEVELS, time as f64, frame, clock_hz);
            }
        }
        if self.is_tx_low != (self.outputs & !high & TX != 0) {
            self.is_tx_low = !self.is_tx_low;
            self.receiver.edge(seconds());
        }
    }

    /// From the time `from` on, a cog's video generator sends this frame to a port, or sends nothing.
    /// The pins that are `high` besides matter to a display that is only now plugged in.
    #[inline]
    pub fn record(
        &mut self,
        cog: usize,
        from: f64,
        sent: Option<(Port, Frame)>,
        high: u32,
        clock_hz: u32,
    ) {
        let fed = self.feeds[cog].map(|index| self.recordings[index].port);
        if fed != sent.map(|(port, _)| port) {
            if let Some(index) = self.feeds[cog] {
                self.recordings[index].push(cog, from, Frame::plain(0), clock_hz);
            }
            self.feeds[cog] = sent.map(|(port, _)| self.plug_in(port, from, high, clock_hz));
        }
        if let Some((index, (_, frame))) = self.feeds[cog].zip(sent) {
            self.recordings[index].push(cog, from, frame, clock_hz);
        }
    }

    #[cold]
    fn plug_in(&mut self, port: Port, from: f64, high: u32, clock_hz: u32) -> usize {
        self.recordings.iter().position(|recording| recording.port == port).unwrap_or_else(|| {
            let mut recording = Recording::new(port);
            recording.push(LEVELS, from, Frame::plain(port.colour(high)), clock_hz);
            self.recordings.push(recording);
            self.video_pins |= port.pins();
            self.recordings.len() - 1
        })
    }

    pub fn recorded_bytes(&self) -> usize {
        self.recordings.iter().map(Recording::bytes).sum()
    }

    /// The inputs that it holds high.
    pub fn inputs(&self, time: u64) -> u32 {
        if self.transmitter.is_high(time) { PULLED_UP } else { PULLED_UP & !RX }
    }

    pub fn next_edge(&self, time: u64) -> u64 {
        self.transmitter.next_edge(time)
    }

    /// Notes that the program reads the pins in `mask`. True if that changes an input.
    #[inline]
    pub fn sample(&mut self, time: u64, mask: u32, clock_hz: u32) -> bool {
        let reads_all = mask == u32::MAX;
        self.has_read_all |= reads_all;
        self.note_reading(time, if reads_all { 0 } else { mask });
        // One that reads every pin may be after the buttons, unless it also prints.
        let listens = mask & RX & !self.outputs != 0 && (!reads_all || self.driven & TX != 0);
        self.is_listening |= listens;
        self.has_listened |= listens;
        listens && self.transmitter.sample(time, clock_hz)
    }

    /// Whether keys go to the terminal alone, rather than to whichever wants them first.
    #[inline]
    pub fn has_keyboard(&self) -> bool {
        self.has_listened
    }

    pub fn type_key(&mut self, time: u64, seconds: f64, key: Key) -> Result<(), NoSuchKey> {
        transmitter::code(key).ok_or(NoSuchKey)?;
        if self.transmitter.keys.is_empty() {
            self.typist.begin(time, seconds, self.has_listened);
        }
        self.transmitter.keys.push_back(key);
        Ok(())
    }

    /// A button has been pressed for a key, so that and those before it are spent.
    pub fn spend_key(&mut self) {
        let keys = &mut self.transmitter.keys;
        while keys.pop_front().is_some_and(|key| button_pin(key).is_none()) {}
    }

    pub fn keys_waiting(&self, time: u64) -> usize {
        self.transmitter.keys.len() + usize::from(!self.transmitter.is_idle(time))
    }

    /// When [`offer_key`](Self::offer_key) is next to be called.
    pub fn next_offer(&self) -> u64 {
        if self.transmitter.keys.is_empty() { NEVER } else { self.typist.next_look }
    }

    /// Starts to send a key if the program is ready for one, and says whether it did.
    pub fn offer_key(
        &mut self,
        time: u64,
        seconds: f64,
        clock_hz: u32,
        program: Attention,
    ) -> bool {
        self.typist.look_later(time, clock_hz);
        let listens = std::mem::take(&mut self.is_listening) || program.awaited & RX != 0;
        let busy_at = if program.is_asleep { seconds } else { self.receiver.last_edge() };
        let sends =
            listens && self.transmitter.is_idle(time) && self.typist.sends(seconds, busy_at);
        if sends {
            self.transmitter.send_next(time, self.receiver.received(seconds).rate, clock_hz);
        }
        sends
    }
}

/// What a program is doing, as far as it bears on whether it wants a key.
#[derive(Clone, Copy)]
pub(super) struct Attention {
    /// The pins that its cogs wait on.
    pub awaited: u32,
    /// Whether its first cog is in a long WAITCNT.
    pub is_asleep: bool,
}
