//! Drives and watches the lab machine, in either edition.

use flipside_emulation::machines::lab6502::{Lab6502, START};
use flipside_emulation::toolchain::asm6502;

use super::editions::{self, Landmarks, ORIGINAL, ORIGINAL_LANDMARKS, house_landmarks};
use super::rules::{Digit, Event, Guess, Phase, Position, Report, TRIES, Verdict};
use crate::prelude::*;

static EDITIONS: Editions<LabBridge> =
    Editions::new(|listing| ORIGINAL.is_of(listing), LabBridge::boot);

#[derive(Clone)]
pub struct LabBridge {
    lab: Lab6502,
    at: Landmarks,
    /// Neither program keeps this in a variable, so it is noted as they pass their landmarks.
    phase: Phase,
    /// A count to put in place of the full three, before the first prompt shows it.
    restored_tries: Option<u8>,
    /// The latest guess that the program has taken, and what it has said of it.
    tried: Option<(u8, Option<Verdict>)>,
    is_reported: bool,
}

impl LabBridge {
    pub fn new(program: &Program, at: Landmarks) -> Option<Self> {
        let lab = Lab6502::new(program, 0).ok()?;
        Some(Self {
            lab,
            at,
            phase: Phase::Ready,
            restored_tries: None,
            tried: None,
            is_reported: true,
        })
    }

    fn boot(original: Option<&Source>) -> Option<Self> {
        let program = editions::program(original)?;
        let at =
            original.map_or_else(|| house_landmarks(&program).ok(), |_| Some(ORIGINAL_LANDMARKS));
        Self::new(&program, at?)
    }
}

impl Bridge<Guess> for LabBridge {
    const EDITIONS: &'static Editions<Self> = &EDITIONS;
    /// A whole game fits on the screen.
    const SCREENFUL: usize = 1 + TRIES as usize;

    fn debug_info(original: Option<&Source>) -> DebugInfo {
        DebugInfo::of(editions::program(original))
    }

    fn sources(original: Option<String>) -> Sources {
        kit::one_source("guess", "6502", original)
    }

    fn build(sources: &Sources, edition: Edition) -> Result<(Self, Option<Program>), Unplayable> {
        let program = asm6502::assemble(&kit::main_file(sources), START)?;
        let landmarks =
            if edition == Edition::House { house_landmarks } else { editions::labelled_landmarks };
        Ok((
            Self::new(&program, landmarks(&program)?).ok_or(Unplayable::DoesNotStart)?,
            Some(program),
        ))
    }

    fn machine(&self) -> &dyn Machine {
        &self.lab
    }

    fn machine_mut(&mut self) -> &mut dyn Machine {
        &mut self.lab
    }

    fn restore(&mut self, position: &Position) {
        self.lab.steer_random(position.secret);
        self.restored_tries = Some(position.tries_left);
    }

    fn follow(&mut self, event: &Event) {
        match *event {
            // Both programs take a random byte below ten as it is.
            Event::Start(secret) => self.lab.steer_random(secret.value()),
            Event::Guess(digit) => _ = self.type_key(Key::Char(digit.to_char())),
        }
    }

    fn reseed(&mut self, seed: u64) {
        self.lab.reseed(seed);
    }

    fn run(&mut self, deadline: u64, _: bool) -> Stop {
        let Landmarks { turn, wait, guessed, low, high, won, lost, encore, .. } = self.at;
        self.lab.run(deadline, &[turn, wait, guessed, low, high, won, lost, encore.unwrap_or(wait)])
    }

    fn observe(&mut self, landmark: Option<u16>) -> Option<Observation<Event>> {
        let (address, at) = (landmark?, self.at);
        let verdicts =
            [(at.low, Verdict::TooLow), (at.high, Verdict::TooHigh), (at.won, Verdict::Fits)];
        if let Some((_, verdict)) = verdicts.into_iter().find(|&(own, _)| own == address) {
            self.tried = self.tried.map(|(guess, _)| (guess, Some(verdict)));
        }
        if address == at.turn && self.phase != Phase::Playing {
            self.phase = Phase::Playing;
            if let Some(tries_left) = self.restored_tries.take() {
                self.lab.poke(at.tries_left, tries_left);
            }
            let secret = self.lab.peek(at.secret).try_into().ok()?;
            return Some(Observation::Decided(Event::Start(secret)));
        } else if address == at.guessed {
            (self.tried, self.is_reported) = (Some((self.lab.cpu().a, None)), false);
            return Some(Observation::Decided(Event::Guess(self.lab.cpu().a.try_into().ok()?)));
        } else if address == at.won {
            self.phase = Phase::Won;
        } else if address == at.lost {
            self.phase = Phase::Lost;
        } else if address == at.wait || Some(address) == at.encore {
            return Some(Observation::Waits);
        }
        None
    }

    /// Enter after a digit, out of habit, would wait in the queue and answer the offer of another game.
    fn type_key(&mut self, key: Key) -> bool {
        (key != Key::Enter || self.phase != Phase::Playing) && self.lab.type_key(key).is_ok()
    }

    fn position(&self) -> Position {
        let [secret, tries_left] = [self.at.secret, self.at.tries_left].map(|at| self.lab.peek(at));
        Position { phase: self.phase, secret, tries_left }
    }

    fn take_authority(&mut self) {
        self.is_reported = true;
    }

    fn play(&mut self, digit: &Digit) {
        self.follow(&Event::Guess(*digit));
    }

    fn report(&mut self, _: &[Event]) -> Report {
        let tried = self.tried.filter(|_| !std::mem::replace(&mut self.is_reported, true));
        let tried = tried.and_then(|(guess, verdict)| Some((guess.try_into().ok()?, verdict?)));
        Report { position: self.position(), tried }
    }

    fn figures(&self) -> Vec<String> {
        match self.tried {
            Some((guess @ Digit::COUNT.., _)) => vec![format!("a guess of {guess}")],
            Some((guess, None)) => vec![format!("no verdict on {guess}")],
            _ => Vec::new(),
        }
    }

    fn stoppage(&self, halt: Option<Halt>) -> Option<Stoppage> {
        let halt = halt.filter(|_| !matches!(self.phase, Phase::Won | Phase::Lost))?;
        Some(Stoppage::Ended(halt.to_string()))
    }
}
