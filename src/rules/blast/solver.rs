//! Plays Blast's challenges, for the tests.

use super::rules::{Blast, Move, Phase, Way};
use crate::testing::*;

fn flying(session: &Session<Blast>, way: Option<Way>) -> Move {
    if session.game().position().phase == Phase::Ready { Move::Start } else { Move::Tick(way) }
}

impl Solver for Blast {
    const THOUGHT: u32 = 0;

    fn best_move(session: &mut Session<Self>) -> Option<Move> {
        let now = session.game().position();
        Some(flying(session, now.target().and_then(|lane| Way::between(now.player, lane))))
    }

    fn any_move(session: &mut Session<Self>, rng: &mut Pcg32) -> Option<Move> {
        Some(flying(session, [None, Some(Way::Up), Some(Way::Down)][rng.random_range(0..3)]))
    }

    fn idle_move(session: &Session<Self>) -> Option<Move> {
        Some(flying(session, None))
    }

    fn keys(_: &Session<Self>, player_move: &Move) -> Vec<Key> {
        match player_move {
            Move::Tick(Some(Way::Up)) => vec![Key::Up],
            Move::Tick(Some(Way::Down)) => vec![Key::Down],
            _ => Vec::new(),
        }
    }

    fn crack(session: &mut Session<Self>, id: &str) -> Vec<Move> {
        let lane = peek(session, if id == "blast-ambush" { "ambush" } else { "enemy" });
        match id {
            "blast-daily-adrift" => {
                poke(session, "player", lane);
                return vec![Move::Tick(None)];
            }
            "blast-daily-low-ceiling" => patch(session, "MoveShip", "3", "10"),
            "blast-daily-cooked-books" => patch(session, "Collide", "*", "+"),
            "blast-daily-bent-sights" => patch(session, "Collide", "20", "0"),
            "blast-daily-recoil" => patch(session, "Recoil", "2", "1"),
            _ => {}
        }
        let climb = vec![Move::Tick(Some(Way::Up)); lane as usize - 1];
        climb.into_iter().chain([Move::Tick(None); 80]).collect()
    }
}
