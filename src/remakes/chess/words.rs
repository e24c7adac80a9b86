//! What the remake says.

use cozy_chess::util::display_san_move;
use cozy_chess::{Color as Army, Piece};
use flipside_rules::chess::rules::{Ending, Level};
use flipside_shell::ui::readout::Wording;
use flipside_shell::ui::theme;

use super::table::Hint;
use super::{ENTRY, Table, marks};

pub fn piece(piece: Piece) -> &'static str {
    ["Pawn", "Knight", "Bishop", "Rook", "Queen", "King"][piece as usize]
}

pub fn level(level: Level) -> &'static str {
    ["Beginner", "Casual", "Keen", "Strong", "Club"][level as usize]
}

fn army(army: Army) -> &'static str {
    if army == Army::White { "White" } else { "Black" }
}

pub fn player(table: &Table, side: Army) -> Wording {
    let players = table.game.players();
    let name = match players.computer {
        None => army(side).to_owned(),
        Some(computer) if computer == side.into() => format!("Computer · {}", level(players.level)),
        Some(_) => format!("You · {}", army(side)),
    };
    (name, theme::INK)
}

/// One side's lead in material, by the usual count.
pub fn lead(table: &Table, side: Army) -> Wording {
    let material = |side| -> u32 {
        let count = |piece| table.board().colored_pieces(side, piece).len();
        Piece::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(|(piece, worth)| count(piece) * worth).sum()
    };
    let lead = material(side).saturating_sub(material(!side));
    (if lead > 0 { format!("+{lead}") } else { String::new() }, theme::AMBER)
}

pub fn headline(table: &Table) -> Wording {
    let turn = match table.game.players().computer {
        _ if table.ending.is_some() => return Wording::default(),
        _ if table.game.is_computers_turn() => "The computer is thinking…".to_owned(),
        Some(_) => "Your move".to_owned(),
        None => format!("{} to move", army(table.board().turn)),
    };
    match table.checked_king() {
        Some(_) => (format!("Check! {turn}"), theme::BAD),
        None => (turn, theme::INK),
    }
}

pub fn prompt(table: &Table) -> Wording {
    let lifted = table.lifted.and_then(|square| Some((table.board().piece_on(square)?, square)));
    let plain = match (table.refusal, &table.hint, lifted, table.last_move) {
        _ if table.ending.is_some() => String::new(),
        (Some(refusal), ..) => return (refusal.to_owned(), theme::AMBER),
        (_, &Hint::Given(advice), ..) => {
            return (
                format!("Try {}.", display_san_move(table.game.board(), advice)),
                marks::ADVICE,
            );
        }
        (_, Hint::Sought(_), ..) => "Looking for a good move…".to_owned(),
        (_, _, Some((kind, square)), _) => {
            format!("{} on {square}: choose a square that glows.", piece(kind))
        }
        (.., Some([from, to])) if table.san.len() > 1 => {
            format!("{} moved from {from} to {to}.", army(!table.board().turn))
        }
        _ if table.is_heist => "Lift a piece, then choose a square that glows.".to_owned(),
        _ => {
            "Lift a piece, then choose a square that glows. Trap the other king to win.".to_owned()
        }
    };
    (plain, theme::FAINT)
}

pub fn result(table: &Table) -> Wording {
    let words = match (table.game.winner(), table.game.players().computer) {
        (None, _) => "A draw".to_owned(),
        (Some(_), None) => format!("{} wins", army(!table.board().turn)),
        (winner, computer) if winner == computer => "The computer wins".to_owned(),
        _ => "You win".to_owned(),
    };
    (words, ENTRY.accent)
}

pub fn reason(table: &Table) -> Wording {
    let reason = match table.ending {
        None => "",
        Some(Ending::Checkmate) => "Checkmate",
        Some(Ending::Stalemate) => "Stalemate: no legal move, and no check",
        Some(Ending::InsufficientMaterial) => "Neither side has enough to mate",
        Some(Ending::FiftyMoves) => "Fifty moves with no capture or pawn move",
        Some(Ending::Repetition) => "The same position three times",
        Some(Ending::TooLong) => "The game has reached its longest",
    };
    let score = table.game.result().replace("1/2", "½").replace('-', "–");
    (format!("{reason}  ·  {score}"), theme::INK)
}

pub fn record(table: &Table) -> Wording {
    let book = &table.scorebook;
    let best = book
        .best_level
        .map_or("No win on record yet".to_owned(), |best| format!("Best win: {}", level(best)));
    (format!("Won {} · Drawn {} · Lost {}\n{best}", book.won, book.drawn, book.lost), theme::FAINT)
}

/// The moves as a scoresheet has them. A game that Black began has a gap in its first line.
pub struct Score<'a>(pub &'a Table);

impl Score<'_> {
    fn gap(&self) -> usize {
        usize::from(self.0.diagrams[0].turn == Army::Black)
    }

    pub fn lines(&self) -> usize {
        (self.0.san.len() + self.gap()).div_ceil(2)
    }

    /// Column 0 has the move's number, 1 White's move and 2 Black's.
    pub fn cell(&self, line: usize, column: usize) -> Wording {
        let Self(Table { diagrams, san, .. }) = self;
        if line >= self.lines() {
            return Wording::default();
        }
        if column == 0 {
            let number = usize::from(diagrams[0].move_number) + line;
            return (format!("{number}."), theme::FAINT);
        }
        match (2 * line + column - 1).checked_sub(self.gap()) {
            None => ("…".to_owned(), theme::FAINT),
            Some(ply) if ply + 1 == san.len() => (san[ply].clone(), theme::AMBER),
            Some(ply) => (san.get(ply).cloned().unwrap_or_default(), theme::INK),
        }
    }
}
