//! What stands where, whether or not a game of chess could have put it there.

use cozy_chess::{BitBoard, Board, Color, Piece, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Diagram {
    colors: [BitBoard; Color::NUM],
    pieces: [BitBoard; Piece::NUM],
    pub turn: Color,
    pub move_number: u16,
}

impl From<&Board> for Diagram {
    fn from(board: &Board) -> Self {
        Self {
            colors: Color::ALL.map(|color| board.colors(color)),
            pieces: Piece::ALL.map(|piece| board.pieces(piece)),
            turn: board.side_to_move(),
            move_number: board.fullmove_number(),
        }
    }
}

impl Diagram {
    /// A letter that is no piece's leaves its square empty.
    pub fn from_fen(fen: &str) -> Self {
        let fields: Vec<_> = fen.split(' ').collect();
        let mut diagram = Self {
            colors: [BitBoard::EMPTY; _],
            pieces: [BitBoard::EMPTY; _],
            turn: if fields.get(1) == Some(&"b") { Color::Black } else { Color::White },
            move_number: fields.last().and_then(|number| number.parse().ok()).unwrap_or(1),
        };
        let spread =
            |letter: char| std::iter::repeat_n(letter, letter.to_digit(10).unwrap_or(1) as usize);
        let letters = fields[0].chars().filter(|&letter| letter != '/').flat_map(spread);
        for (letter, square) in letters.zip(Square::ALL.map(Square::flip_rank)) {
            if let Ok(piece) = Piece::try_from(letter.to_ascii_lowercase()) {
                diagram.pieces[piece as usize] |= square.bitboard();
                diagram.colors[usize::from(letter.is_ascii_lowercase())] |= square.bitboard();
            }
        }
        diagram
    }

    pub fn colors(&self, color: Color) -> BitBoard {
        self.colors[color as usize]
    }

    pub fn colored_pieces(&self, color: Color, piece: Piece) -> BitBoard {
        self.colors(color) & self.pieces[piece as usize]
    }

    pub fn occupied(&self) -> BitBoard {
        self.colors[0] | self.colors[1]
    }

    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        Piece::ALL.into_iter().find(|&piece| self.pieces[piece as usize].has(square))
    }
}
