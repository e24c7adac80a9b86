//! Plays Hi/Lo's challenges from their tips and hints alone, for the tests.

use flipside_core::flip::challenge::Refusal;
use rand::seq::IndexedRandom;

use super::buttons::button_for;
use super::heights::RIDDLES;
use super::rules::{HiLo, Move, Number, Step};
use crate::testing::*;

impl Solver for HiLo {
    /// Most moves are one step of the dial.
    const THOUGHT: u32 = 20;

    fn best_move(session: &mut Session<Self>) -> Option<Move> {
        let tip = &session.scorecard()?.brief.tip;
        let riddle = RIDDLES.iter().find(|riddle| riddle.0 == tip);
        let fits = |&height: &i32| match numbers_in(tip)[..] {
            [lowest, highest] => (lowest..=highest).contains(&height),
            [step] => height % step == 0,
            _ => riddle.unwrap().1(height),
        };
        let (game, dial) = (session.game(), session.game().dial());
        let open = (0..=99).filter(fits).map(Number::wrapping);
        let open = open.filter(|it| game.candidates().contains(it));
        let may_sink =
            !matches!(session.refusal_of(Move::Dial(Step::TenDown)), Some(Refusal::Barred(_)));
        let open = Vec::from_iter(open);
        let goal = open[open.len() / 2];
        let step = match (i32::from(goal) - i32::from(dial)).rem_euclid(100) {
            _ if may_sink => dial.steps_to(goal).next(),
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

    fn crack(session: &mut Session<Self>, id: &str) -> Vec<Move> {
        let mut secret = peek(session, "secret");
        match id {
            "hilo-daily-thin-air" => {
                poke(session, "dial", secret);
                return vec![Move::Enter];
            }
            "hilo-daily-crosswind" => secret -= peek(session, "wind"),
            "hilo-daily-upside-down" => secret = 99 - secret,
            "hilo-daily-ballast" => patch(session, "turn", "20", "99"),
            "hilo-daily-dodger" => patch(session, "dodge", "3", "0"),
            _ => {}
        }
        let steps = session.game().dial().steps_to(Number::wrapping(secret as i32));
        steps.map(Move::Dial).chain([Move::Enter]).collect()
    }
}
