//! Edits, in every game: what they do, that they last, and that none can wreck a session.

mod examples;
mod heists;
mod mods;
mod random_edits;

use flipside_core::flip::{Edit, EditError, Tinker};
use flipside_core::storage::replays::unpack;
use flipside_emulation::inspect::Change;
use rand::seq::IndexedRandom;

use crate::blast::rules::{self as blast, Blast};
use crate::chess::rules::Chess;
use crate::craps::rules::{self as craps, Craps};
use crate::guess::rules::{Digit, Guess};
use crate::hilo::rules::{self as hilo, HiLo};
use crate::test_data::path_named_by;
use crate::testing::*;

/// A game that can be played without thought, from any position that a machine may report.
trait Subject: Game {
    const DEFINITION: &'static GameDefinition;
    /// Keys that its machine takes.
    const KEYS: &'static [Key];

    fn any_move(&self, rng: &mut Pcg32) -> Option<Self::Move>;

    fn original() -> Source {
        original(Self::DEFINITION)
    }
}

impl Subject for Guess {
    const DEFINITION: &'static GameDefinition = &crate::guess::DEFINITION;
    const KEYS: &'static [Key] = &[Key::Char('4'), Key::Char('7'), Key::Char('x'), Key::Enter];

    fn any_move(&self, rng: &mut Pcg32) -> Option<Digit> {
        rng.random_range(0..Digit::COUNT).try_into().ok()
    }
}

impl Subject for Craps {
    const DEFINITION: &'static GameDefinition = &crate::craps::DEFINITION;
    const KEYS: &'static [Key] = &[Key::Char('5'), Key::Char(' '), Key::Char('Y'), Key::Enter];

    fn any_move(&self, rng: &mut Pcg32) -> Option<craps::Move> {
        let is_betting = self.position().phase == craps::Phase::Betting;
        Some(if is_betting {
            craps::Move::Bet(rng.random_range(craps::STAKES))
        } else {
            craps::Move::Roll
        })
    }
}

impl Subject for HiLo {
    const DEFINITION: &'static GameDefinition = &crate::hilo::DEFINITION;
    const KEYS: &'static [Key] = &[Key::Up, Key::Left, Key::Enter];

    fn any_move(&self, rng: &mut Pcg32) -> Option<hilo::Move> {
        Some(if rng.random_bool(0.3) {
            hilo::Move::Enter
        } else {
            hilo::Move::Dial(*hilo::Step::ALL.choose(rng)?)
        })
    }

    fn original() -> Source {
        original_in(&path_named_by("FLIPSIDE_HILO_SPIN"), Self::DEFINITION)
    }
}

impl Subject for Blast {
    const DEFINITION: &'static GameDefinition = &crate::blast::DEFINITION;
    const KEYS: &'static [Key] = &[Key::Up, Key::Down];

    /// It makes for the enemy, which is the best that fair play can do.
    fn any_move(&self, rng: &mut Pcg32) -> Option<blast::Move> {
        let now = self.position();
        let goal = now.target().unwrap_or_else(|| rng.random_range(blast::LANES));
        Some(match now.phase {
            blast::Phase::Ready => blast::Move::Start,
            _ => blast::Move::Tick(blast::Way::between(now.player, goal)),
        })
    }
}

impl Subject for Chess {
    const DEFINITION: &'static GameDefinition = &crate::chess::DEFINITION;
    const KEYS: &'static [Key] = &[Key::Up, Key::Left, Key::Enter, Key::Enter, Key::Char('u')];

    fn any_move(&self, rng: &mut Pcg32) -> Option<Self::Move> {
        self.open_moves().choose(rng).map(|open| Self::Move::Move(open.to_string()))
    }
}

#[track_caller]
fn play<G: Game>(session: &mut Session<G>, player_move: G::Move) {
    session.make_move(player_move);
    agreed_events(session);
}

/// Watches a replay to its end, where the machine must agree with it.
#[track_caller]
fn watch_to_the_end<G: Game>(store: &flipside_core::storage::Store, json: &[u8]) -> Session<G> {
    let mut watched = Session::<G>::watch(store, REPEATABLE, json).unwrap();
    while watched.replay_progress().is_some_and(|(played, length)| played < length) {
        watched.step();
    }
    settle(&mut watched);
    watched
}

/// The JSON of the one replay that a session has left.
fn replay_of<G: Game>(session: &mut Session<G>, store: &flipside_core::storage::Store) -> Vec<u8> {
    session.save();
    let mut replays = store.replays(unpack);
    assert_eq!(replays.len(), 1);
    replays.remove(0).1
}
