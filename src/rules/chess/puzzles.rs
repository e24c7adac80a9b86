//! Composes puzzles, by scattering men until exactly one first move works.

use cozy_chess::{
    Board, BoardBuilder, Color, File, GameStatus, Move, Piece, Rank, Square, get_knight_moves,
};

use rand::seq::IndexedRandom;

use super::rules::{Chess, Level, Players, Side, kings_touch, legal_moves};
use crate::prelude::*;

/// A puzzle's players. Every defence loses, so the quickest level will do.
pub const DEFENDER: Players = Players { computer: Some(Side::Black), level: Level::Casual };

/// Every puzzle has these men, each somewhere on these ranks, so that all are about as hard. No
/// pawn is near enough to promotion to get there.
const MEN: [(Color, Piece, [u8; 2]); 12] = {
    use {Color::*, Piece::*};
    [
        (White, King, [1, 1]),
        (White, Pawn, [2, 2]),
        (White, Pawn, [2, 3]),
        (White, Queen, [2, 6]),
        (White, Rook, [1, 7]),
        (White, Knight, [3, 6]),
        (Black, King, [8, 8]),
        (Black, Pawn, [7, 7]),
        (Black, Pawn, [7, 7]),
        (Black, Pawn, [5, 6]),
        (Black, Rook, [7, 8]),
        (Black, Bishop, [5, 8]),
    ]
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    MateInOne,
    /// It begins with a check.
    MateInTwo,
    FreeCapture,
    Fork,
}

impl Theme {
    pub fn task(self) -> &'static str {
        match self {
            Self::MateInOne => "White mates in one.",
            Self::MateInTwo => "White mates in two, starting with a check.",
            Self::FreeCapture => "Take a man, and lose none in return.",
            Self::Fork => "Fork king and rook with the knight.",
        }
    }

    /// Whether this is the first move that the puzzle wants.
    pub fn is_key(self, board: &Board, played: Move) -> bool {
        let next = after(board, played);
        let is_safe = || legal_moves(&next).iter().all(|reply| reply.to != played.to);
        match self {
            Self::MateInOne => next.status() == GameStatus::Won,
            Self::MateInTwo => is_doomed(&next),
            Self::FreeCapture => is_capture(board, played) && is_safe(),
            Self::Fork => {
                let prey = next.colors(Color::Black)
                    & (next.pieces(Piece::King) | next.pieces(Piece::Rook));
                let is_knight = next.piece_on(played.to) == Some(Piece::Knight);
                is_knight && (get_knight_moves(played.to) & prey).len() == 2 && is_safe()
            }
        }
    }

    fn fits(self, board: &Board) -> bool {
        let moves = legal_moves(board);
        // These are quick to test, and throw most boards out.
        let is_promising = match self {
            Self::MateInOne => can_mate(board),
            Self::MateInTwo => {
                sequels(board).any(|next| !next.checkers().is_empty() && is_doomed(&next))
            }
            Self::FreeCapture => moves.iter().filter(|&&it| is_capture(board, it)).count() > 2,
            Self::Fork => true,
        };
        is_promising
            && (self == Self::MateInOne || !can_mate(board))
            && moves.into_iter().filter(|&played| self.is_key(board, played)).count() == 1
    }
}

/// White is to move. No other theme's puzzle has a mate in one.
pub fn compose(theme: Theme, rng: &mut Pcg32) -> Board {
    // A queen would give nearly every mate in one, so she is often left out.
    let strongest = match theme {
        Theme::MateInOne => {
            *[Piece::Queen, Piece::Rook, Piece::Bishop].choose(rng).unwrap_or(&Piece::Queen)
        }
        _ => Piece::Queen,
    };
    loop {
        if let Some(board) = scatter(strongest, rng).filter(|board| theme.fits(board)) {
            return board;
        }
    }
}

pub fn has_key(theme: Theme, game: &Chess) -> bool {
    game.moves().first().is_some_and(|&first| theme.is_key(&game.boards()[0], first))
}

/// Whether it has been solved, once that is decided. A wrong first move fails at once, since a poor
/// defence might still allow mate.
pub fn verdict(theme: Theme, game: &Chess) -> Option<bool> {
    match (game.moves().len(), theme) {
        (0, _) => None,
        _ if !has_key(theme, game) => Some(false),
        (1 | 2, Theme::MateInTwo) => None,
        (_, Theme::MateInTwo) => Some(game.winner() == Some(Side::White)),
        _ => Some(true),
    }
}

/// With Black to move, whether there are replies, and all of them allow mate.
fn is_doomed(board: &Board) -> bool {
    board.status() == GameStatus::Ongoing && sequels(board).all(|reply| can_mate(&reply))
}

fn is_capture(board: &Board, played: Move) -> bool {
    board.colors(Color::Black).has(played.to)
}

/// White has `strongest` in the place of the queen.
fn scatter(strongest: Piece, rng: &mut Pcg32) -> Option<Board> {
    let mut builder = BoardBuilder::empty();
    for (color, piece, [lowest, highest]) in MEN {
        let piece = if piece == Piece::Queen { strongest } else { piece };
        let [file, rank] = [1..=8, lowest..=highest].map(|span| rng.random_range(span) - 1);
        let square = Square::new(File::index(file.into()), Rank::index(rank.into()));
        if builder.square_mut(square).replace((piece, color)).is_some() {
            return None;
        }
    }
    builder.build().ok().filter(|board| board.checkers().is_empty() && !kings_touch(board))
}

fn can_mate(board: &Board) -> bool {
    sequels(board).any(|next| !next.checkers().is_empty() && next.status() == GameStatus::Won)
}

/// The board after each legal move.
fn sequels(board: &Board) -> impl Iterator<Item = Board> {
    legal_moves(board).into_iter().map(|played| after(board, played))
}

fn after(board: &Board, played: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(played);
    next
}
