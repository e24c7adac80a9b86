//! Plays Hi/Lo's challenges from their tips and hints alone, for the tests.

use rand::seq::IndexedRandom;

use super::buttons::button_for;
use super::rules::{HiLo, Move, Number, Step};
use crate::testing::*;

impl Solver for HiLo {
    /// Most moves are one step of the dial.
    const THOUGHT: u32 = 20;

    fn best_move(session: &mut Session<Self>) -> Option<Move> {
        let tipped = match numbers_in(tip(session))[..] {
            [lowest, highest] => (lowest..=highest).step_by(1),
            [step] => (0..=99).step_by(step as usize),
            _ => panic!("no range in {}", tip(session)),
        };
        let (game, dial) = (session.game(), session.game().dial());
        let open = tipped.map(Number::wrapping).filter(|it| game.candidates().contains(it));
        let open = Vec::from_iter(open);
        let goal = open[open.len() / 2];
        let step = match (i32::from(goal) - i32::from(dial)).rem_euclid(100) {
            _ if session.scorecard()?.challenge.id != "hilo-no-way-down" => {
                dial.steps_to(goal).next()
            }
            0 => None,
            1..10 => Some(Step::OneUp),
            _ => Some(Step::TenUp),
        };
        Some(step.map_or(Move::Enter, Move::Dial))
    }

    fn any_move(_: &mut Session<Self>, rng: &mut Pcg32) -> Option<Move> {
        Some(if rng.random_bool(0.3) { Move::Enter } else { Move::Dial(*Step::ALL.choose(rng)?) })
    }

    fn keys(_: &Session<Self>, &player_move: &Move) -> Vec<Key> {
        vec![button_for(player_move)]
    }

    fn crack(session: &mut Session<Self>, _: &str) -> Vec<Move> {
        let secret = peek(session, "secret");
        if secret > 99 {
            poke(session, "dial", secret);
            return vec![Move::Enter];
        }
        let steps = session.game().dial().steps_to(Number::wrapping(secret as i32));
        steps.map(Move::Dial).chain([Move::Enter]).collect()
    }
}
