//! Plays Guess's challenges from their tips and verdicts alone, for the tests.

use super::clues;
use super::rules::{Digit, Guess};
use super::vaults::{EIGHTS, NINES, NO_TIP, RIDDLES, SEVENS, THREES};
use crate::testing::*;

impl Solver for Guess {
    const THOUGHT: u32 = 80;

    fn best_move(session: &mut Session<Self>) -> Option<Digit> {
        let tips = [NINES, EIGHTS, SEVENS, RIDDLES, THREES].concat();
        let (_, tipped) = tips.into_iter().find(|it| it.0 == tip(session)).unwrap_or(NO_TIP[0]);
        let tipped = clues::solve(tip(session)).unwrap_or_else(|| tipped.to_vec());
        let is_open = |digit: &Digit| {
            tipped.contains(&digit.value()) && session.game().candidates().contains(digit)
        };
        let open = Vec::from_iter(Digit::all().filter(is_open));
        Some(open[open.len() / 2])
    }

    fn any_move(_: &mut Session<Self>, rng: &mut Pcg32) -> Option<Digit> {
        rng.random_range(0..Digit::COUNT).try_into().ok()
    }

    fn keys(_: &Session<Self>, digit: &Digit) -> Vec<Key> {
        vec![digit.to_char().into()]
    }

    fn crack(session: &mut Session<Self>, id: &str) -> Vec<Digit> {
        let mut guess = peek(session, "SECRET") as u8;
        match id {
            "guess-daily-lamps" => poke(session, "TRIES_LEFT", 7),
            "guess-daily-decoy" => guess -= 3,
            "guess-daily-moving-target" => guess += 2,
            "guess-daily-tripwire" => patch(session, "judge", "jmp", "skip"),
            "guess-daily-wet-paint" => patch(session, "judge", "eor", "skip"),
            _ => {}
        }
        vec![guess.try_into().unwrap()]
    }
}
