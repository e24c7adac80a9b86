//! A machine that plays by itself, over and over, and slows down in the lines of a tour's stop.

use std::collections::BTreeSet;
use std::sync::Arc;

use flipside_emulation::inspect::Tracer;
use flipside_emulation::machines::{Machine, Stroke};
use flipside_emulation::reader::Language;
use flipside_emulation::toolchain::{Source, SourceLine};

use super::{Guide, Keys, Stop};
use crate::flip::{Bridge, DebugInfo, Edition, FRAMES_PER_SECOND, Game};
use crate::passage::Passage;

/// Every demonstration has the same luck, so that its keys fit what happens.
const SEED: u64 = 1;
/// Long enough for any program to have drawn its screen.
const OPENING_FRAMES: u32 = 100;
const FRAMES_A_LINE: u32 = 20;
/// How long it runs freely before it slows down again in the same lines.
const FREE_FRAMES: u32 = 200;
const HURRY: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// Faster than life, on its way to a stop that has just been chosen.
    Hurrying,
    /// It stands at a line, for so many more frames.
    Held(u32),
    /// It has run at its own speed for so many frames.
    Free(u32),
}

pub struct Demonstration {
    start: Tracer,
    now: Tracer,
    keys: Keys,
    frame: u32,
    language: Language,
    /// A copy of an original may have renamed a symbol, and then lacks that stop's passage.
    passages: Vec<Option<Passage>>,
    stop: Option<usize>,
    /// The stop's lines that it has yet to stand at, by address.
    ahead: Vec<usize>,
    pace: Pace,
    /// The address being run, and whether it was reached in the middle of a frame.
    running: (usize, bool),
}

impl Demonstration {
    /// Of the original with this listing, or of the house edition. It is slow, since it boots it.
    pub(crate) fn new<G: Game>(original: Option<&Source>) -> Option<Self> {
        let (edition, mut bridge) = match original {
            Some(listing) => (Edition::Original, G::Bridge::original(listing)?),
            None => (Edition::House, G::Bridge::EDITIONS.house()),
        };
        bridge.greet("VISITOR");
        bridge.prepare(&G::Options::default());
        bridge.reseed(SEED);
        let debug_info = DebugInfo::for_edition::<G>(original);
        let start = Tracer::new(bridge.machine().boxed(), debug_info.program.as_ref());
        let language = Language::run_by(start.processor()?);
        let names: BTreeSet<_> = start.line_starts().map(|(_, line)| line.file.clone()).collect();
        let read = |name: Arc<str>| Some((Arc::from(debug_info.source(&name)?), name));
        let files: Vec<_> = names.into_iter().filter_map(read).collect();
        let find = |stop: &Stop| {
            files.iter().find_map(|(text, name)| {
                Passage::find(stop.symbol, stop.until, language, name, text)
            })
        };
        let tour = Guide::of(G::ID).tour(edition).clone();
        let mut demonstration = Self {
            now: start.clone(),
            start,
            keys: tour.keys,
            frame: 0,
            language,
            passages: tour.stops.iter().map(find).collect(),
            stop: None,
            ahead: Vec::new(),
            pace: Pace::Free(0),
            running: (0, false),
        };
        (0..OPENING_FRAMES).for_each(|_| demonstration.step());
        Some(demonstration)
    }

    pub fn machine(&self) -> &dyn Machine {
        self.now.machine()
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn passage(&self, stop: usize) -> Option<&Passage> {
        self.passages.get(stop)?.as_ref()
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// The line that is running, unless that is the machine's own system.
    pub fn line(&self) -> Option<&SourceLine> {
        self.now.line_at(self.running.0)
    }

    /// Chooses the stop to slow down in, or none.
    pub fn attend(&mut self, stop: Option<usize>) {
        if std::mem::replace(&mut self.stop, stop) != stop {
            self.look_ahead();
            self.pace = if self.ahead.is_empty() { Pace::Free(0) } else { Pace::Hurrying };
        }
    }

    /// One sixtieth of a second.
    pub fn step(&mut self) {
        let frames = if self.pace == Pace::Hurrying { HURRY } else { 1 };
        self.pace = match self.pace {
            Pace::Held(left @ 1..) => return self.pace = Pace::Held(left - 1),
            Pace::Held(0) => Pace::Free(0),
            Pace::Free(FREE_FRAMES) => {
                self.look_ahead();
                Pace::Free(0)
            }
            Pace::Free(frames) => Pace::Free(frames + 1),
            Pace::Hurrying => Pace::Hurrying,
        };
        if let Some(address) = (0..frames).find_map(|_| self.run_frame()) {
            self.ahead.retain(|&other| other != address);
            self.pace = Pace::Held(FRAMES_A_LINE);
        }
    }

    fn look_ahead(&mut self) {
        let passage = self.stop.and_then(|stop| self.passage(stop));
        let is_within = |line: &SourceLine| passage.is_some_and(|it| it.contains(line));
        let starts = self.now.line_starts().filter(|(_, line)| is_within(line));
        self.ahead = starts.map(|(address, _)| address).collect();
    }

    /// Runs to the end of the frame, or to a line ahead, whose address it gives.
    fn run_frame(&mut self) -> Option<usize> {
        if !self.running.1 {
            self.begin_frame();
        }
        let start = self.start.machine();
        let elapsed = u64::from(self.frame) * u64::from(start.clock_hz());
        let deadline = start.cycles() + elapsed / u64::from(FRAMES_PER_SECOND);
        let reached = self.now.run(deadline, &self.ahead);
        self.running = (reached.unwrap_or(self.now.pc()), reached.is_some());
        reached
    }

    fn begin_frame(&mut self) {
        if self.frame > self.keys.frames {
            (self.now, self.frame) = (self.start.clone(), 0);
        }
        let machine = self.now.machine_mut();
        // Nobody listens, and it would pile up.
        machine.take_sound();
        for stroke in self.keys.at(self.frame) {
            match stroke {
                Stroke::Type(key) => _ = machine.type_key(key),
                Stroke::Down(key) => machine.hold_key(key, true),
                Stroke::Up(key) => machine.hold_key(key, false),
            }
        }
        self.frame += 1;
    }
}
