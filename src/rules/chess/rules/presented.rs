//! A tinkered game, as the Spectrum has reported it.

use cozy_chess::util::{display_san_move, parse_uci_move};
use cozy_chess::{Board, Move, Piece};

use super::{Chess, Diagram, LONGEST_GAME, Position};
use crate::chess::notation::san_moves;
use crate::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Its `moves` are only those that follow the first `kept` of the report before.
    pub position: Position,
    pub kept: usize,
    /// The moves that the program would take, with spaces between.
    pub legal: String,
    pub is_in_check: bool,
    pub is_thinking: bool,
}

#[derive(Clone, PartialEq)]
pub(super) struct Presented {
    pub position: Position,
    /// The start, and the board after each move.
    pub diagrams: Vec<Diagram>,
    pub written: Vec<String>,
    pub legal: Vec<Move>,
    pub is_in_check: bool,
    pub is_thinking: bool,
}

impl Presented {
    pub fn new(game: &Chess) -> Self {
        let (position, diagrams, written) = (game.position(), game.diagrams(), san_moves(game));
        Self {
            position,
            diagrams,
            written,
            legal: Vec::new(),
            is_in_check: false,
            is_thinking: false,
        }
    }

    pub fn take(&mut self, Report { position, kept, legal, is_in_check, is_thinking }: &Report) {
        let before = std::mem::replace(&mut self.position, position.clone());
        let (kept, now) = (before.moves.len().min(*kept), Diagram::from_fen(&position.fen));
        let added = &position.moves[..position.moves.len().min(LONGEST_GAME.saturating_sub(kept))];
        self.position.moves = [&before.moves[..kept], added].concat();
        self.written.truncate(kept);
        self.diagrams.truncate(kept + 1);
        match added {
            [] => self.diagrams[kept] = now,
            [uci] if kept == before.moves.len() => {
                self.written.push(written(&before.fen, uci));
                self.diagrams.push(now);
            }
            // The boards between are not known.
            _ => {
                self.written.extend_from_slice(added);
                self.diagrams.extend(added.iter().map(|_| now));
            }
        }
        self.legal = legal.split(' ').filter_map(|uci| uci.parse().ok()).collect();
        (self.is_in_check, self.is_thinking) = (*is_in_check, *is_thinking);
    }
}

/// A move in the usual notation or, if chess has no such move, with both of its squares.
fn written(fen: &str, uci: &str) -> String {
    let Ok(Move { from, to, .. }) = uci.parse() else { return "?".to_owned() };
    let board = Board::from_fen(fen, false).ok();
    let legal = board.and_then(|board| {
        Some((parse_uci_move(&board, uci).ok().filter(|&it| board.is_legal(it))?, board))
    });
    legal.map_or_else(
        || {
            let piece = Diagram::from_fen(fen).piece_on(from).filter(|&piece| piece != Piece::Pawn);
            format!(
                "{}{from}{to}",
                piece.map_or(String::new(), |piece| piece.to_string().to_uppercase())
            )
        },
        |(played, board)| display_san_move(&board, played).to_string(),
    )
}
