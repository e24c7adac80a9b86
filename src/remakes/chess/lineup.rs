//! Where every piece belongs, on the board or beside it, and which piece should go where.

use std::f32::consts::TAU;

use bevy::prelude::{Vec2, Vec3, Vec3Swizzles, vec3};
use cozy_chess::{Board, Color, Move, Piece, Square};

use flipside_rules::chess::rules::Diagram;

use super::set::TABLE_TOP;
use super::view::centre;

const TAKEN_TO_A_ROW: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    On(Square),
    /// Beside the board, in the order of capture.
    Taken(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    pub color: Color,
    pub piece: Piece,
    pub spot: Spot,
}

impl Post {
    /// A player's captures stand at their right hand.
    pub fn place(self) -> Vec3 {
        match self.spot {
            Spot::On(square) => centre(square),
            Spot::Taken(order) => {
                let (row, along) =
                    ((order / TAKEN_TO_A_ROW) as f32, (order % TAKEN_TO_A_ROW) as f32);
                let hand = if self.color == Color::Black { 1.0 } else { -1.0 };
                vec3(hand * (5.4 + 0.72 * row), TABLE_TOP, hand * (2.2 - 0.76 * along - 0.38 * row))
            }
        }
    }
}

/// The piece that the move between two boards took. One that an edit has erased was not taken.
pub fn capture(before: &Diagram, after: &Diagram) -> Option<Piece> {
    let (mover, loser) = (before.turn, !before.turn);
    let arrived = after.colors(mover) - before.colors(mover);
    let is_taken = |&lost: &Square| {
        let passed = lost.try_offset(0, if mover == Color::White { 1 } else { -1 });
        arrived.has(lost) || passed.is_some_and(|square| arrived.has(square))
    };
    before.piece_on((before.colors(loser) - after.colors(loser)).into_iter().find(is_taken)?)
}

/// What one side has lost in the course of these boards, in order.
pub fn losses(boards: &[Diagram], color: Color) -> impl Iterator<Item = Piece> {
    let against = boards.windows(2).filter(move |pair| pair[0].turn != color);
    against.filter_map(|pair| capture(&pair[0], &pair[1]))
}

/// The square where the piece lands. cozy-chess has castling as the king taking its own rook.
pub fn landing(board: &Board, played: Move) -> Square {
    cozy_chess::util::display_uci_move(board, played).to_string()[2..4].parse().unwrap_or(played.to)
}

/// All of one side's pieces after the last of these boards.
pub fn posts(boards: &[Diagram], color: Color) -> Vec<Post> {
    let board = &boards[boards.len() - 1];
    let squares = board.colors(color).into_iter();
    let standing = squares.filter_map(|square| Some((board.piece_on(square)?, Spot::On(square))));
    let taken = losses(boards, color).zip((0..).map(Spot::Taken));
    standing.chain(taken).map(|(piece, spot)| Post { color, piece, spot }).collect()
}

/// Shares out new posts among pieces that hold the old ones, or none, so that the least happens:
/// a piece stays if it can, else goes to the nearest post of its kind, and only else changes kind.
pub fn assign(held: &[Option<Post>], wanted: &[Post]) -> Vec<Option<Post>> {
    let cost = |from: Option<Post>, to: Post| match from {
        Some(from) => (1 + u8::from(from.piece != to.piece), from.place().distance(to.place())),
        None => (3, 0.0),
    };
    let mut pairs = Vec::new();
    for (man, &from) in held.iter().enumerate() {
        pairs.extend(wanted.iter().enumerate().map(|(post, &to)| (cost(from, to), man, post)));
    }
    pairs.sort_by(|(a, ..), (b, ..)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let (mut given, mut open) = (vec![None; held.len()], Vec::from_iter(wanted.iter().map(Some)));
    for (_, man, post) in pairs {
        if given[man].is_none() {
            given[man] = open[post].take().copied();
        }
    }
    given
}

/// The way for a king to fall that keeps it clearest of the other pieces, and on the board.
pub fn room_to_fall(board: &Diagram, king: Square) -> Vec3 {
    let others = board.occupied() ^ king.bitboard();
    let merit = |way: Vec2| {
        let clearance = |length: f32| {
            let point = centre(king).xz() + way * length;
            let gaps = others.into_iter().map(|other| centre(other).xz().distance(point));
            gaps.fold(0.7, f32::min) - 0.4 * (point.abs().max_element() - 4.6).max(0.0)
        };
        // Of two ways that are as clear, the one across the players' view shows better.
        [0.7, 1.1, 1.5, 1.9].map(clearance).into_iter().fold(f32::MAX, f32::min)
            + 0.05 * way.x.abs()
    };
    let ways = (0..32).map(|step| Vec2::from_angle(TAU * step as f32 / 32.0));
    let best = ways.max_by(|&a, &b| merit(a).total_cmp(&merit(b))).unwrap_or(Vec2::X);
    vec3(best.x, 0.0, best.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What each piece that does anything does, as the move is made.
    fn journeys(fen: &str, uci: &str) -> Vec<String> {
        let before: Board = fen.parse().unwrap();
        let mut after = before.clone();
        after.play(cozy_chess::util::parse_uci_move(&before, uci).unwrap());
        let boards = [&before, &after].map(Diagram::from);
        let mut journeys = Vec::new();
        for color in Color::ALL {
            let old = posts(&boards[..1], color);
            let held: Vec<_> = old.iter().copied().map(Some).collect();
            let given = assign(&held, &posts(&boards, color));
            assert_eq!(assign(&given, &old), held, "undoing it puts each piece back");
            let moved = old.iter().zip(given.into_iter().flatten()).filter(|(a, b)| *a != b);
            journeys.extend(moved.map(|(a, b)| format!("{:?} {} {:?}", a.spot, b.piece, b.spot)));
        }
        journeys
    }

    #[test]
    fn special_moves_move_just_the_right_pieces() {
        let castling = journeys("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1c1");
        assert_eq!(castling, ["On(A1) r On(D1)", "On(E1) k On(C1)"]);
        let en_passant = journeys("4k3/8/8/2PpP3/8/8/8/4K3 w - d6 0 2", "e5d6");
        assert_eq!(en_passant, ["On(E5) p On(D6)", "On(D5) p Taken(0)"]);
        let promotion = journeys("1r2k3/P7/8/8/8/8/8/3QK3 w - - 0 1", "a7b8q");
        assert_eq!(promotion, ["On(A7) q On(B8)", "On(B8) r Taken(0)"]);
    }

    #[test]
    fn a_piece_that_is_erased_is_no_capture() {
        let [before, after] =
            ["3qk3/8/8/8/8/8/8/R3K3 w", "4k3/8/8/8/8/8/R7/4K3 b"].map(Diagram::from_fen);
        assert_eq!(capture(&before, &after), None);
    }

    #[test]
    fn a_king_falls_away_from_its_neighbours() {
        let board = Diagram::from_fen("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1");
        assert!(room_to_fall(&board, Square::G8).x < -0.9);
    }
}
