//! Which of the bench's instruments are shown, as pictures and as text.

use super::receiver::Received;
use super::recording::Recording;
use super::{Bench, RX, TX, lamps, monitor, television};
use crate::machines::propeller::board::{BUTTONS, SEGMENTS, SPEAKER};
use crate::machines::propeller::pins::ones;
use crate::machines::propeller::video::Port;
use crate::machines::{Picture, tidy_rows};

/// Each digit has segments on both sides of the chip, so a row of LEDs is not taken for one.
const LOW_SIDE: u32 = 0xFFFF;

/// What the pins are doing at the moment of looking.
pub(in crate::machines::propeller) struct Readings {
    pub time: u64,
    pub seconds: f64,
    pub clock_hz: u32,
    pub duties: [f32; 32],
    pub changes: [u64; 32],
    /// The frequency that a counter puts on each pin.
    pub hertz: [Option<f64>; 32],
    /// Pins whose edges are too fast to have been counted.
    pub blurred: u32,
    /// Pins of video generators that take frames from other instructions, and of those that get none.
    pub without_waitvid: u32,
    pub starved: u32,
    /// Pins that have both a generator's pulses and a fast counter.
    pub mixed: u32,
}

enum Raster {
    Television(television::Raster),
    Monitor(monitor::Raster),
}

pub(in crate::machines::propeller) struct View<'a> {
    bench: &'a Bench,
    readings: Readings,
    received: Received,
    rasters: Vec<(&'a Recording, Option<Raster>)>,
}

impl<'a> View<'a> {
    pub fn new(bench: &'a Bench, readings: Readings) -> Self {
        let Readings { time, seconds, clock_hz, .. } = readings;
        let lock = |recording: &'a Recording| {
            let raster = match recording.port {
                Port::Vga { .. } => {
                    monitor::Raster::find(recording, time, clock_hz).map(Raster::Monitor)
                }
                Port::Composite { .. } | Port::OnePin { .. } => {
                    television::Raster::find(recording, time, clock_hz).map(Raster::Television)
                }
            };
            (recording, raster)
        };
        let rasters = bench.recordings.iter().map(lock).collect();
        Self { bench, readings, received: bench.receiver.received(seconds), rasters }
    }

    /// Whether all that the program has done suits the breadboard, whose digits are then the display.
    pub fn is_breadboard(&self) -> bool {
        let Bench { driven, read, video_pins, has_listened, .. } = *self.bench;
        let digits = driven & SEGMENTS;
        let has_digits = digits & LOW_SIDE != 0 && digits & !LOW_SIDE != 0;
        (driven == 0 || has_digits && driven & !(SEGMENTS | SPEAKER) == 0)
            && read & !BUTTONS == 0
            && video_pins == 0
            && !has_listened
    }

    /// Whether the program has yet to drive any pin.
    pub fn is_untouched(&self) -> bool {
        self.is_breadboard() && self.bench.driven == 0
    }

    fn has_terminal(&self) -> bool {
        self.received.rate.is_some() || self.bench.has_listened
    }

    /// The pins that are driven, with nothing on them but a lamp.
    fn lamps(&self) -> u32 {
        let serial = if self.has_terminal() && !self.received.has_met_noise { TX } else { 0 };
        self.bench.driven & !self.bench.video_pins & !serial
    }

    /// What the program wants of the world and does not get.
    fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        let mut remark = |pins: u32, words: &str| {
            remarks.extend((pins != 0).then(|| format!("{}: {words}", names(pins))));
        };
        for (recording, _) in self.rasters.iter().filter(|(_, raster)| raster.is_none()) {
            let words = match recording.port {
                Port::Vga { .. } => "video that a VGA monitor cannot lock to",
                Port::Composite { .. } | Port::OnePin { .. } => {
                    "video that a television cannot lock to"
                }
            };
            remark(recording.port.pins(), words);
        }
        remark(
            self.readings.starved,
            "video that does not come by WAITVID in time, which is not modelled",
        );
        remark(
            self.readings.mixed,
            "video and a counter on one pin, which the television cannot decode",
        );
        let noise = if self.received.has_met_noise { TX } else { 0 };
        remark(noise, "pulses that are not serial data at any usual rate");
        let read =
            self.bench.read & !RX & (!self.bench.driven | self.bench.released | self.bench.missed);
        remark(read & !BUTTONS, "read, but no device is attached");
        remark(read & BUTTONS, "read, but only the breadboard's buttons are attached");
        if self.bench.has_read_all {
            remarks
                .push("all of INA is read, but only the buttons and the terminal drive it".into());
        }
        remarks
    }

    pub fn pictures(&self) -> Vec<Picture> {
        let screens = self.rasters.iter().filter_map(|(recording, raster)| {
            raster.as_ref().map(|raster| match raster {
                Raster::Television(raster) => raster.draw(recording),
                Raster::Monitor(raster) => raster.draw(recording),
            })
        });
        let mut pictures: Vec<_> = screens.collect();
        pictures.extend(self.has_terminal().then(|| self.received.terminal.picture()));
        let (lamps, remarks) = (self.lamps(), self.remarks());
        if lamps != 0 || !remarks.is_empty() || pictures.is_empty() {
            let duty = |pin: usize| (lamps >> pin & 1 != 0).then_some(self.readings.duties[pin]);
            pictures.push(lamps::draw(&std::array::from_fn(duty), &remarks));
        }
        pictures
    }

    /// The terminal's rows, and then in brackets whatever else there is.
    pub fn text(&self) -> Vec<String> {
        let mut rows = tidy_rows(self.received.terminal.text());
        let mut notes =
            Vec::from_iter(self.is_untouched().then(|| "no pin has been driven".to_owned()));
        if self.has_terminal() && rows.is_empty() {
            notes.push("the terminal is blank, and takes keys".to_owned());
        }
        notes.extend(self.rasters.iter().filter_map(|(recording, raster)| {
            let pins = names(recording.port.pins() & self.bench.driven);
            let is_late = recording.port.pins() & self.readings.without_waitvid != 0;
            let how = if is_late { ", partly without WAITVID" } else { "" };
            raster.as_ref().map(|raster| match raster {
                Raster::Television(raster) => {
                    format!("{pins}: a television picture, {}{how}", raster.describe())
                }
                Raster::Monitor(raster) => {
                    format!("{pins}: a VGA picture, {}{how}", raster.describe())
                }
            })
        }));
        let mut states: Vec<(u32, String)> = Vec::new();
        for (pin, state) in ones(self.lamps()).map(|pin| (1 << pin, self.state(pin))) {
            match states.iter_mut().find(|(_, other)| *other == state) {
                Some((pins, _)) => *pins |= pin,
                None => states.push((pin, state)),
            }
        }
        notes.extend(states.iter().map(|(pins, state)| format!("{}: {state}", names(*pins))));
        rows.extend(notes.into_iter().chain(self.remarks()).map(|note| format!("[{note}]")));
        rows
    }

    fn state(&self, pin: usize) -> String {
        let Readings { duties, changes, hertz, blurred, .. } = &self.readings;
        let level = match (100.0 * duties[pin]).round() {
            _ if self.bench.outputs >> pin & 1 == 0 => "no longer driven".to_owned(),
            0.0 => "low".to_owned(),
            100.0 => "high".to_owned(),
            percent => format!("high {percent}% of the time"),
        };
        match (hertz[pin], changes[pin]) {
            (Some(hertz), _) => format!("a square wave of {hertz:.1} Hz"),
            (_, 0) => level,
            _ if blurred >> pin & 1 != 0 => level,
            (_, 1) => format!("{level}, after 1 change"),
            (_, changes) => format!("{level}, after {changes} changes"),
        }
    }
}

/// Such as "P0, P4-P7".
fn names(pins: u32) -> String {
    let runs = ones(pins & !(pins << 1)).zip(ones(pins & !(pins >> 1)));
    let name = |(first, last)| {
        if first == last { format!("P{first}") } else { format!("P{first}-P{last}") }
    };
    runs.map(name).collect::<Vec<_>>().join(", ")
}
