//! Drives and watches the Atari by the Forth words that it enters. Each edition has a type of its own.

pub mod generator;
mod house;
mod original;

use std::collections::VecDeque;
use std::sync::Arc;

use flipside_emulation::machines::atari800::Atari800;

use super::editions::{self, ORIGINAL, type_text};
use super::rules::{Craps, Event, Move, Outcome, Phase, Position, Report};
use crate::prelude::*;
use generator::MODULUS;
use house::House;
use original::Original;

static EDITIONS: Editions<AtariBridge> =
    Editions::new(|listing| ORIGINAL.is_of(listing), AtariBridge::boot);

/// How often a running program is checked for having come to want a key.
const POLL_CYCLES: u64 = 8_000;

const STAKE_ANSWERS: &[Answer] =
    &[("$10", "10\n"), ("$25", "25\n"), ("$50", "50\n"), ("$1", "1\n"), ("End", "Q")];
const ROLL_ANSWERS: &[Answer] = &[("Roll", " ")];

/// What is particular to one edition. The methods that [`Bridge`] has too do the same jobs.
trait CrapsProgram: Send + Sync {
    fn boxed(&self) -> Box<dyn CrapsProgram>;

    fn can_restore(&self, position: &Position) -> bool;

    fn restore(&mut self, atari: &mut Atari800, position: &Position);

    fn follow(&mut self, atari: &mut Atari800, event: Event);

    /// Types a move, and steers nothing.
    fn play(&mut self, atari: &mut Atari800, player_move: Move);
    fn take_throw(&mut self) -> Throw;
    /// Both `seeds` are below the original's modulus.
    fn reseed(&mut self, atari: &mut Atari800, seeds: [i16; 2]);

    /// Takes note that the program enters the word with this code field.
    fn enter(&mut self, atari: &mut Atari800, word: u16) -> Option<Event>;

    fn position(&self, atari: &Atari800) -> Position;

    fn answers(&self, atari: &Atari800) -> &'static [Answer];

    /// Whether a player's key is an answer to the question that the program is asking. If so, the
    /// program is about to be given it.
    fn admits(&mut self, _key: Key) -> bool {
        true
    }

    fn takes_keys_after_the_game(&self) -> bool;
}

impl Clone for Box<dyn CrapsProgram> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

/// The address of a Forth variable's value. Finding a name walks the dictionary, so it is done once.
#[derive(Clone, Copy)]
struct Variable(u16);

impl Variable {
    fn find(atari: &Atari800, name: &'static str) -> Result<Self, Unplayable> {
        word(atari, name).map(|code_field| Self(code_field + 2))
    }

    fn get(self, atari: &Atari800) -> i16 {
        atari.peek_word(self.0).cast_signed()
    }

    fn set(self, atari: &mut Atari800, value: impl Into<i16>) {
        atari.poke_word(self.0, value.into().cast_unsigned());
    }
}

/// The code field of a word that the bridge watches for.
fn word(atari: &Atari800, name: &'static str) -> Result<u16, Unplayable> {
    atari.forth_word(name).ok_or(Unplayable::Lacks(name))
}

/// What a program has done with the dice since it was last asked.
#[derive(Clone, Copy, Default)]
struct Throw {
    is_made: bool,
    call: Option<Outcome>,
}

#[derive(Clone)]
pub struct AtariBridge {
    /// Boxed, since a session holds several bridges and is moved about on the stack.
    atari: Box<Atari800>,
    source: Arc<Source>,
    program: Box<dyn CrapsProgram>,
    /// The address that every definition passes as it begins, and the register that then names it.
    entry: (u16, u16),
    /// The code field of QUIT, by which an error drops to Forth's prompt.
    quit: u16,
    /// Once the program has left the game, where the game stood. Nothing that follows counts.
    left_at: Option<Position>,
    /// The player's keys, which wait here so that each can be held against the question that it meets.
    typed: VecDeque<Key>,
    is_in_round: bool,
    /// Whether it has been given a move from the remake since the last report.
    is_asked: bool,
}

impl AtariBridge {
    fn boot(original: Option<&Source>) -> Option<Self> {
        original
            .map_or_else(|| Self::like_house(&kit::house_file("craps", "4th")), Self::like_original)
            .ok()
    }

    /// Compiles a program with the house edition's words, up to its asking for the player's name.
    pub fn like_house(source: &Source) -> Result<Self, Unplayable> {
        let atari = editions::compile(source, "PLAY\n")?;
        Self::new(Box::new(House::find(&atari)?), atari, source)
    }

    /// Compiles a program with the original's words, up to its asking for the player's name.
    pub fn like_original(source: &Source) -> Result<Self, Unplayable> {
        // The N declines the instructions.
        let atari = editions::compile(source, "PLAY-GAME\nN")?;
        Self::new(Box::new(Original::find(&atari)?), atari, source)
    }

    fn new(
        program: Box<dyn CrapsProgram>,
        atari: Atari800,
        source: &Source,
    ) -> Result<Self, Unplayable> {
        let (entry, quit) = (Atari800::forth_colon_entry(), word(&atari, "QUIT")?);
        Ok(Self {
            atari: Box::new(atari),
            source: Arc::new(source.clone()),
            program,
            entry,
            quit,
            left_at: None,
            typed: VecDeque::new(),
            is_in_round: false,
            is_asked: false,
        })
    }

    /// Gives the program the next of the player's keys that answers it, if it wants one.
    fn pass_key(&mut self) {
        while self.atari.wants_key()
            && let Some(key) = self.typed.pop_front()
        {
            let is_answer = match self.left_at {
                Some(left) => left.phase != Phase::Over || self.program.takes_keys_after_the_game(),
                None => self.program.admits(key),
            };
            if is_answer {
                _ = self.atari.type_key(key);
            }
        }
    }

    /// Whatever was typed before a round's result was meant for its dice.
    fn drop_keys_of_settled_round(&mut self) {
        let is_in_round = matches!(self.position().phase, Phase::ComeOut | Phase::Point);
        if std::mem::replace(&mut self.is_in_round, is_in_round) && !is_in_round {
            self.typed.clear();
        }
    }
}

impl Bridge<Craps> for AtariBridge {
    const EDITIONS: &'static Editions<Self> = &EDITIONS;
    /// Each event prints at least two of the 24 rows.
    const SCREENFUL: usize = 12;
    const CATCH_UP_SPEED: u64 = 10;
    const TRAILING_SPEED: u64 = 4;
    const HAS_LONG_MOVES: bool = true;
    const LOADS: bool = true;

    fn sources(original: Option<String>) -> Sources {
        kit::one_source("craps", "4th", original)
    }

    fn build(sources: &Sources, edition: Edition) -> Result<(Self, Option<Program>), Unplayable> {
        let build = if edition == Edition::House { Self::like_house } else { Self::like_original };
        Ok((build(&kit::main_file(sources))?, None))
    }

    fn machine(&self) -> &dyn Machine {
        &*self.atari
    }

    fn machine_mut(&mut self) -> &mut dyn Machine {
        &mut *self.atari
    }

    fn greet(&mut self, name: &str) {
        type_text(&mut self.atari, &format!("{name}\n"));
    }

    fn can_restore(&self, position: &Position) -> bool {
        self.program.can_restore(position)
    }

    fn restore(&mut self, position: &Position) {
        self.program.restore(&mut self.atari, position);
    }

    fn follow(&mut self, event: &Event) {
        self.program.follow(&mut self.atari, *event);
    }

    fn reseed(&mut self, seed: u64) {
        if self.left_at.is_none() {
            let seeds = [seed, seed >> 32].map(|bits| (bits % MODULUS as u64) as i16);
            self.program.reseed(&mut self.atari, seeds);
        }
    }

    fn run(&mut self, deadline: u64, _: bool) -> Stop {
        self.atari.run(deadline.min(self.atari.cycles() + POLL_CYCLES), &[self.entry.0])
    }

    fn observe(&mut self, landmark: Option<u16>) -> Option<Observation<Event>> {
        self.drop_keys_of_settled_round();
        if landmark.is_none() {
            self.pass_key();
            return self.atari.wants_key().then_some(Observation::Waits);
        } else if self.left_at.is_some() {
            return None;
        }
        let word = self.atari.peek_word(self.entry.1);
        let event = self.program.enter(&mut self.atari, word);
        if event == Some(Event::CashOut) {
            self.left_at = Some(Position { phase: Phase::Over, ..self.position() });
        } else if word == self.quit {
            self.left_at = Some(self.position());
        }
        event.map(Observation::Decided)
    }

    fn position(&self) -> Position {
        self.left_at.unwrap_or_else(|| self.program.position(&self.atari))
    }

    fn has_left_the_game(&self) -> bool {
        self.left_at.is_some()
    }

    fn idle(&mut self, deadline: u64) {
        self.atari.run(deadline, &[]);
    }

    fn watch_load(&mut self) {
        self.left_at = Some(self.position());
        *self.atari = editions::switch_on(&self.source);
        self.atari.listen();
    }

    fn answers(&self) -> &'static [Answer] {
        if self.left_at.is_some() { &[] } else { self.program.answers(&self.atari) }
    }

    fn type_key(&mut self, key: Key) -> bool {
        self.typed.push_back(key);
        self.pass_key();
        true
    }

    fn keys_waiting(&self) -> usize {
        self.typed.len() + self.atari.keys_waiting()
    }

    fn take_authority(&mut self) {
        self.program.take_throw();
    }

    fn play(&mut self, player_move: &Move) {
        self.is_asked = true;
        self.program.play(&mut self.atari, *player_move);
    }

    fn report(&mut self, events: &[Event]) -> Report {
        let Throw { is_made, call } = self.program.take_throw();
        let has_refused = std::mem::take(&mut self.is_asked) && events.is_empty() && !is_made;
        Report { position: self.position(), has_thrown: is_made, call, has_refused }
    }

    fn stoppage(&self, halt: Option<Halt>) -> Option<Stoppage> {
        let has_left = self.left_at.is_some_and(|left| left.phase != Phase::Over);
        has_left.then_some(Stoppage::Left).or(halt.map(|halt| Stoppage::Ended(halt.to_string())))
    }
}
