//! The pieces as a diagram has them.

use cozy_chess::{Color as Army, Piece};

pub fn flat_art(army: Army, piece: Piece) -> &'static str {
    let white = [
        "chess/flat/white-pawn",
        "chess/flat/white-knight",
        "chess/flat/white-bishop",
        "chess/flat/white-rook",
        "chess/flat/white-queen",
        "chess/flat/white-king",
    ];
    let black = [
        "chess/flat/black-pawn",
        "chess/flat/black-knight",
        "chess/flat/black-bishop",
        "chess/flat/black-rook",
        "chess/flat/black-queen",
        "chess/flat/black-king",
    ];
    [white, black][army as usize][piece as usize]
}
