//! Drives and watches the Spectrum program, through its mailbox and the labels that it passes.

use std::ops::Range;

use flipside_emulation::machines::spectrum::Spectrum;
use flipside_emulation::toolchain::asmz80;

use super::editions::{self, ORIGINAL, PROGRAM};
use super::memory::{self, at};
use super::rules::{Chess, Event, Level, Players, Position, Report, Side};
use crate::prelude::*;

static EDITIONS: Editions<SpectrumBridge> =
    Editions::new(|listing| ORIGINAL.is_of(listing), SpectrumBridge::boot);

/// The computer's side, as the program numbers them.
const COMPUTER: [Option<Side>; 3] = [None, Some(Side::White), Some(Side::Black)];
/// A letter that the program does not know, and answers by drawing its screen afresh.
const MAIL_NOTHING: u8 = u8::MAX;

/// The addresses that move when the program is edited.
#[derive(Clone)]
struct Labels {
    /// `idle`, `moved`, `undone`, `began` and `seated`.
    landmarks: [u16; 5],
    mail: u16,
    mail_data: u16,
    may_think: u16,
    computer: u16,
    grade: u16,
    /// The engine's code and tables.
    engine: Range<u16>,
}

impl Labels {
    fn of(program: &Program) -> Result<Self, Unplayable> {
        if memory::LAYOUT.into_iter().any(|name| program.symbol(name) != Some(at(name))) {
            return Err(Unplayable::Lacks("engine's memory map"));
        }
        let label = |name| kit::landmark(program, name);
        Ok(Self {
            landmarks: [
                label("idle")?,
                label("moved")?,
                label("undone")?,
                label("began")?,
                label("seated")?,
            ],
            mail: label("mail")?,
            mail_data: label("mail_data")?,
            may_think: label("may_think")?,
            computer: label("computer")?,
            grade: label("grade")?,
            engine: label("mb_load")?..label("read_mail")?,
        })
    }
}

#[derive(Clone)]
pub struct SpectrumBridge {
    spectrum: Spectrum,
    labels: Labels,
    /// In a tinkered game, the moves as they were last reported.
    reported: Option<Vec<String>>,
    /// Whether the game has been ended off the board. The program knows nothing of that, so it is
    /// not let think, and is given only the keys that turn the board and begin another game.
    is_held: bool,
}

impl SpectrumBridge {
    fn boot(original: Option<&Source>) -> Option<Self> {
        let mut spectrum = Spectrum::new(&PROGRAM, None).ok()?;
        if let Some(listing) = original {
            memory::write(&mut spectrum, at("piece_line"), asmz80::assemble(listing).ok()?.bytes());
        }
        Self::start(spectrum, &PROGRAM).ok()
    }

    fn start(mut spectrum: Spectrum, program: &Program) -> Result<Self, Unplayable> {
        let labels = Labels::of(program)?;
        spectrum.poke(labels.may_think, 0);
        let mut bridge = Self { spectrum, labels, reported: None, is_held: false };
        let has_started = matches!(bridge.run_until_idle(), Stop::Watched(_));
        bridge.spectrum.listen();
        has_started.then_some(bridge).ok_or(Unplayable::DoesNotStart)
    }

    fn run_until_idle(&mut self) -> Stop {
        let patience = Self::PATIENCE_SECONDS * u64::from(self.spectrum.clock_hz());
        self.spectrum.run(self.spectrum.cycles() + patience, &self.labels.landmarks[..1])
    }

    fn post(&mut self, mail: &str, data: &[u8]) {
        self.post_letter(at(mail) as u8, data);
    }

    fn post_letter(&mut self, letter: u8, data: &[u8]) {
        if self.reported.is_none() {
            self.spectrum.poke(self.labels.may_think, 0);
        }
        self.spectrum.poke(self.labels.mail, letter);
        memory::write(&mut self.spectrum, self.labels.mail_data, data);
    }

    /// Whether the program is to move by itself. A follower's will, once it leads.
    fn is_to_think(&self) -> bool {
        let read = |address| self.spectrum.peek(address);
        let may = self.reported.is_none() || read(self.labels.may_think) != 0;
        may && !self.is_held
            && read(at("result")) == 0
            && read(self.labels.computer) == read(at("side_to_move")).wrapping_add(1)
    }

    fn seat(&mut self, Players { computer, level }: Players) {
        let computer = COMPUTER.iter().position(|&seat| seat == computer).unwrap_or(0);
        self.post("MAIL_PLAYERS", &[computer as u8, level as u8]);
    }

    fn set_up(&mut self, fen: &str, moves: &[String]) {
        memory::write_game(&mut self.spectrum, fen, moves);
        self.post("MAIL_SET_UP", &(moves.len() as u16).to_le_bytes());
    }

    fn players(&self) -> Players {
        let [computer, grade] = [self.labels.computer, self.labels.grade]
            .map(|label| usize::from(self.spectrum.peek(label)));
        Players {
            computer: COMPUTER.get(computer).copied().flatten(),
            level: Level::ALL[grade.min(Level::ALL.len() - 1)],
        }
    }
}

impl Bridge<Chess> for SpectrumBridge {
    const EDITIONS: &'static Editions<Self> = &EDITIONS;
    /// The screen shows only the present board and the last move, which a position holds.
    const SCREENFUL: usize = 1;
    /// Setting up the longest game takes the program about a minute.
    const PATIENCE_SECONDS: u64 = 180;
    const HAS_LONG_MOVES: bool = true;

    fn debug_info(original: Option<&Source>) -> DebugInfo {
        DebugInfo::of(original.map_or_else(|| Some(PROGRAM.clone()), editions::program_with))
    }

    fn sources(original: Option<String>) -> Sources {
        editions::sources(original)
    }

    fn build(sources: &Sources, _: Edition) -> Result<(Self, Option<Program>), Unplayable> {
        let program = editions::assemble(sources)?;
        let spectrum = Spectrum::new(&program, None).or(Err(Unplayable::DoesNotStart))?;
        Ok((Self::start(spectrum, &program)?, Some(program)))
    }

    fn machine(&self) -> &dyn Machine {
        &self.spectrum
    }

    fn machine_mut(&mut self) -> &mut dyn Machine {
        &mut self.spectrum
    }

    fn prepare(&mut self, players: &Players) {
        self.seat(*players);
        self.run_until_idle();
    }

    fn restore(&mut self, position: &Position) {
        self.prepare(&Players { computer: position.computer, level: position.level });
        self.set_up(&position.start, &position.moves);
    }

    fn follow(&mut self, event: &Event) {
        self.is_held = matches!(event, Event::End(_));
        match event {
            Event::Move(uci) => self.post("MAIL_MOVE", &memory::encode_move(uci)),
            Event::Undo(plies) => self.post("MAIL_UNDO", &[*plies]),
            Event::SetUp { fen, moves } => self.set_up(fen, moves),
            Event::Players(players) => self.seat(*players),
            Event::Clock(_) | Event::End(_) => self.post_letter(MAIL_NOTHING, &[]),
        }
    }

    fn reseed(&mut self, seed: u64) {
        memory::write(&mut self.spectrum, at("seed"), &(seed as u16).to_le_bytes());
        self.spectrum.poke(self.labels.may_think, (!self.is_held).into());
    }

    fn type_key(&mut self, key: Key) -> bool {
        let is_let_through = !self.is_held || matches!(key, Key::Char('n' | 'N' | 'v' | 'V'));
        is_let_through && self.spectrum.type_key(key).is_ok()
    }

    fn idle(&mut self, deadline: u64) {
        self.spectrum.poke(self.labels.may_think, 0);
        self.spectrum.run(deadline, &[]);
    }

    fn run(&mut self, deadline: u64, _: bool) -> Stop {
        self.spectrum.run(deadline, &self.labels.landmarks)
    }

    fn observe(&mut self, landmark: Option<u16>) -> Option<Observation<Event>> {
        let (address, [_, moved, undone, began, seated]) = (landmark?, self.labels.landmarks);
        Some(Observation::Decided(if address == moved {
            Event::Move(memory::moves(&self.spectrum).pop()?)
        } else if address == undone {
            Event::Undo(self.spectrum.cpu().a)
        } else if address == began {
            if std::mem::take(&mut self.is_held) {
                self.spectrum.poke(self.labels.may_think, 1);
            }
            let Position { start, moves, .. } = self.position();
            Event::SetUp { fen: start, moves }
        } else if address == seated {
            Event::Players(self.players())
        } else if self.spectrum.peek(self.labels.mail) != 0 {
            return None;
        } else if self.is_to_think() {
            return Some(Observation::Pauses);
        } else {
            return Some(Observation::Waits);
        }))
    }

    fn position(&self) -> Position {
        memory::position(&self.spectrum, self.players())
    }

    fn take_authority(&mut self) {
        self.reported = Some(memory::moves(&self.spectrum));
    }

    fn play(&mut self, event: &Event) {
        if !matches!(event, Event::End(_)) {
            self.follow(event);
        }
    }

    /// `board` is the engine's copy for others to read, and its tables are built only as a game is set
    /// up. So the program is asked to set up whatever has been edited.
    fn after_edit(&mut self, poked: Option<&Place>) {
        let address =
            if let Some(&Place::Memory { address, .. }) = poked { Some(address) } else { None };
        let state = at("position_state")..at("position_state") + memory::STATE_LEN;
        match address {
            Some(address) if address >= at("board") || state.contains(&address) => {
                let board: [u8; 64] = memory::read(&self.spectrum, at("board"));
                let state: [u8; memory::STATE_LEN as usize] =
                    memory::read(&self.spectrum, state.start);
                memory::write(
                    &mut self.spectrum,
                    at("start_position"),
                    &[&board[..], &state].concat(),
                );
                self.post("MAIL_SET_UP", &[0, 0]);
            }
            Some(address) if address == self.labels.mail => {}
            Some(address) if !self.labels.engine.contains(&address) => {
                self.spectrum.poke(self.labels.mail, MAIL_NOTHING)
            }
            _ => self.post("MAIL_SET_UP", &memory::read::<2>(&self.spectrum, at("ply_count"))),
        }
    }

    fn report(&mut self, _: &[Event]) -> Report {
        let mut position = self.position();
        let before = self.reported.replace(position.moves.clone()).unwrap_or_default();
        let kept = before.iter().zip(&position.moves).take_while(|(old, new)| old == new).count();
        position.moves.drain(..kept);
        let legal =
            Vec::from_iter(memory::legal_moves(&self.spectrum).iter().map(ToString::to_string))
                .join(" ");
        let is_in_check = self.spectrum.peek(at("in_check")) != 0;
        Report { position, kept, legal, is_in_check, is_thinking: self.is_to_think() }
    }

    fn figures(&self) -> Vec<String> {
        let squares = memory::read::<64>(&self.spectrum, at("board"))
            .into_iter()
            .zip(cozy_chess::Square::ALL);
        let strange =
            squares.filter(|&(piece, _)| piece == 1 || usize::from(piece) >= memory::LETTERS.len());
        let choices = [
            ("computer", self.labels.computer, COMPUTER.len()),
            ("grade", self.labels.grade, Level::ALL.len()),
            ("result", at("result"), memory::ENDINGS.len() + 1),
        ];
        let beyond = choices
            .into_iter()
            .map(|(name, label, count)| (name, self.spectrum.peek(label), count));
        let beyond = beyond
            .filter(|&(_, value, count)| usize::from(value) >= count)
            .map(|(name, value, _)| format!("{name} {value}"));
        strange
            .map(|(piece, square)| format!("piece {piece} on {}", square.flip_rank()))
            .chain(beyond)
            .collect()
    }
}
