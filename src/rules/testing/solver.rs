//! A player of a game's challenges, who is told no more than a person is.

use flipside_core::flip::{Edit, Tinker};
use flipside_emulation::inspect::Value;

use super::*;

pub trait Solver: HasChallenges {
    /// The frames that a practised person takes over a move.
    const THOUGHT: u32;

    /// With none, it is the computer's turn.
    fn best_move(session: &mut Session<Self>) -> Option<Self::Move>;

    fn any_move(session: &mut Session<Self>, rng: &mut Pcg32) -> Option<Self::Move>;

    /// What the remake does for a player who touches nothing.
    fn idle_move(_session: &Session<Self>) -> Option<Self::Move> {
        None
    }

    /// The keys that make a move on the machine.
    fn keys(session: &Session<Self>, player_move: &Self::Move) -> Vec<Key>;

    /// Looks inside the machine in a daily's heist, makes its edit, and gives the moves that collect.
    fn crack(session: &mut Session<Self>, id: &str) -> Vec<Self::Move>;
}

pub fn tip<G: Game>(session: &Session<G>) -> &str {
    session.scorecard().unwrap().tip()
}

pub fn numbers_in(text: &str) -> Vec<i32> {
    text.split(|it: char| !it.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

pub fn peek<G: Game>(session: &mut Session<G>, name: &str) -> i64 {
    let editor = &session.workpiece().editor;
    let place = editor.place(session.machine(), name).unwrap();
    match editor.read(session.machine(), &place) {
        Some(Value::Integer { bits, .. }) => bits.into(),
        Some(Value::Written(number)) => number.parse().unwrap(),
        _ => panic!("{name} is no number"),
    }
}

#[track_caller]
pub fn poke<G: Game>(session: &mut Session<G>, name: &str, value: i64) {
    session.edit(Edit::Poke { name: name.to_owned(), value }).unwrap();
    settle(session);
}
