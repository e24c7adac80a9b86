//! The central test, for chess: whatever is done on either face, at any moment, the two agree.

use std::collections::BTreeMap;

use cozy_chess::util::display_uci_move;
use cozy_chess::{Board, Move, Piece};
use rand::seq::IndexedRandom;

use super::{DEFINITION, set_up};
use crate::chess::rules::{Chess, Event, Level, Players, Side, legal_moves};
use crate::chess::solver::keys_for;
use crate::testing::agreement::games_asked;
use crate::testing::*;

/// Each is a move or two from castling, en passant, a promotion or the end.
const FENS: [&str; 4] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/1P4P1/8/2pPp3/1p3p2/8/P1p1P1Pp/R3K2R w KQkq c6 0 20",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 b - - 0 40",
    "6k1/8/6K1/8/8/8/8/Q7 w - - 92 90",
];
const SAMPLE: u64 = 30;
const TURNS: u32 = 30;

struct Trial {
    session: TestSession<Chess>,
    rng: Pcg32,
    tally: BTreeMap<String, u32>,
}

#[test]
fn house_edition_agreement() {
    let tally = check(None, SAMPLE);
    for face in ["Remake", "Machine"] {
        for what in ["castling", "en passant", "promotion", "undo", "flip in thought", "resume"] {
            assert!(tally.contains_key(&format!("{face} {what}")), "{face} {what}");
        }
    }
}

#[needs(TEST_DATA)]
#[test]
fn original_edition_agreement() {
    // The editions differ only in how they draw a piece.
    assert!(check(Some(&original(&DEFINITION)), 3).contains_key("Machine move"));
}

/// Plays games, and gives how often each kind of thing happened on each face.
fn check(original: Option<&Source>, sample: u64) -> BTreeMap<String, u32> {
    let games = games_asked().map_or(sample, |count| count.div_ceil(5).max(sample));
    let session = begin(Face::Remake, original);
    let mut trial = Trial { session, rng: Pcg32::seed_from_u64(0), tally: BTreeMap::new() };
    for seed in 0..games {
        trial.play_game(seed);
    }
    println!("chess: {games} games, {:?}", trial.tally);
    trial.tally
}

fn kind(board: &Board, played: Move) -> &'static str {
    let is_pawn = board.piece_on(played.from) == Some(Piece::Pawn);
    let sideways = played.from.file() != played.to.file();
    match board.color_on(played.to) {
        Some(side) if side == board.side_to_move() => "castling",
        None if is_pawn && sideways => "en passant",
        _ if played.promotion.is_some() => "promotion",
        _ => "move",
    }
}

impl Trial {
    fn play_game(&mut self, seed: u64) {
        self.rng = Pcg32::seed_from_u64(seed);
        if self.session.leader() == Face::Machine {
            self.session.flip();
        }
        self.session.restart();
        let computer = [None, Some(Side::White), Some(Side::Black)][seed as usize % 3];
        self.session.make_move(Event::Players(Players { computer, level: Level::Beginner }));
        if let Some(fen) = FENS.get(seed as usize % 5) {
            self.session.make_move(set_up(fen, ""));
        }
        for _ in 0..TURNS {
            if self.rng.random_bool(0.4) {
                self.session.flip();
                self.note("flip");
            }
            self.compare();
            match self.rng.random_range(0..8) {
                0 => self.undo(),
                _ if self.session.is_over() => break,
                _ => self.make_move(),
            }
            wait(&mut self.session, self.rng.random_range(0..90));
            self.disturb();
        }
        self.compare();
    }

    fn make_move(&mut self) {
        let board = self.session.game().board().clone();
        let legal = legal_moves(&board);
        let appeal = |played: &Move| match kind(&board, *played) {
            "move" => 1,
            "promotion" => 5,
            _ => 60,
        };
        let played = *legal.choose_weighted(&mut self.rng, appeal).unwrap();
        let (plies, uci) = (self.session.game().moves().len(), display_uci_move(&board, played));
        if self.session.leader() == Face::Remake {
            self.session.make_move(Event::Move(uci.to_string()));
        } else {
            for key in keys_for(&self.session, &uci.to_string()) {
                self.session.type_key(key);
            }
            if self.rng.random_bool(0.2) {
                // A flip may now find the piece in the air.
                return;
            }
            let taken = (0..2000).any(|_| {
                self.session.step();
                self.session.game().moves().len() > plies
            });
            assert!(taken, "{uci} in {board}");
        }
        assert_eq!(self.session.game().moves()[plies], played, "{board}");
        self.note(kind(&board, played));
    }

    fn undo(&mut self) {
        let Some(event) = self.session.game().take_back() else { return };
        let mut expected = self.session.game().clone();
        expected.apply(&event).unwrap();
        self.session.make_move(event);
        self.session.type_key(Key::Char('u'));
        self.compare();
        assert_eq!(self.session.game().position(), expected.position());
        self.note("undo");
    }

    fn disturb(&mut self) {
        let before = self.session.game().position();
        match self.rng.random_range(0..6) {
            0..=2 if self.session.game().is_computers_turn() => {
                self.note("flip in thought");
                self.session.flip();
            }
            0 => self.session.flip(),
            3 if !self.session.is_over() => {
                self.note("resume");
                self.session.resume();
            }
            4 => self.session.switch_edition(),
            _ => {}
        }
        assert_eq!(self.session.game().position(), before);
    }

    fn compare(&mut self) {
        agreed_events(&mut self.session);
        self.note("comparison");
    }

    fn note(&mut self, what: &str) {
        *self.tally.entry(format!("{:?} {what}", self.session.leader())).or_default() += 1;
    }
}
