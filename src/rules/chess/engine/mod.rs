//! The remake's opponent. It counts nodes, never time, so its choice is the same on any computer.

mod evaluation;
mod search;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicBool;

use cozy_chess::{Board, Move};

use super::rules::{Chess, Level};
use crate::prelude::*;
pub use search::Appraisal;
use search::{Effort, Search};

/// An offer of a draw is answered within a frame or two.
const DRAW_NODES: u32 = 12_000;
/// From this move on, the computer will draw a level game.
const DRAWING_MOVE: u16 = 25;
/// A lead of no more than this is level, and one of the second is clear. Both are hundredths of a pawn.
const LEVEL: i32 = 40;
const CLEAR: i32 = 150;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DrawAnswer {
    Accepts,
    StandsBetter,
    TooEarly,
}

fn effort(level: Level) -> Effort {
    let (depth, nodes, blur) = match level {
        Level::Beginner => (1, 1_000, 260),
        Level::Casual => (2, 5_000, 110),
        Level::Keen => (3, 20_000, 45),
        Level::Strong => (5, 50_000, 16),
        Level::Club => (40, 300_000, 3),
    };
    Effort { depth, nodes, blur, sees_recaptures: level != Level::Beginner }
}

/// The search for a move, in a game that is not over.
pub(crate) fn choose(game: &Chess, level: Level, seed: u64) -> Job<Move> {
    let boards = game.boards().to_vec();
    Box::new(move |called_off| Search::new(&boards, effort(level), seed, called_off).best_move())
}

/// The search for a hint.
pub fn advise(game: &Chess) -> Job<Move> {
    choose(game, Level::Club, 0)
}

/// The last of these boards, as well as so many nodes can judge it.
pub(crate) fn appraise(boards: &[Board], nodes: u32, called_off: &AtomicBool) -> Appraisal {
    Search::new(boards, Effort { nodes, blur: 0, ..effort(Level::Club) }, 0, called_off).appraise()
}

/// What the computer, if it plays, says to a draw.
pub fn answer_draw(game: &Chess) -> Option<DrawAnswer> {
    let is_to_move = game.players().computer? == game.board().side_to_move().into();
    let score = appraise(game.boards(), DRAW_NODES, &false.into()).score;
    let lead = if is_to_move { score } else { -score };
    let is_late = game.board().fullmove_number() >= DRAWING_MOVE;
    Some(if lead <= -CLEAR || is_late && lead <= LEVEL {
        DrawAnswer::Accepts
    } else if is_late || lead >= CLEAR {
        DrawAnswer::StandsBetter
    } else {
        DrawAnswer::TooEarly
    })
}
