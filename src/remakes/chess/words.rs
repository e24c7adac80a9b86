//! What the remake says.

use cozy_chess::util::display_san_move;
use cozy_chess::{Color as Army, Piece};
use flipside_rules::chess::rules::{Ending, Level, Termination};
use flipside_shell::ui::readout::Wording;
use flipside_shell::ui::theme;

use super::table::Hint;
use super::{ENTRY, Table, marks, review};

pub fn piece(piece: Piece) -> &'static str {
    ["Pawn", "Knight", "Bishop", "Rook", "Queen", "King"][piece as usize]
}

pub fn level(level: Level) -> &'static str {
    ["Beginner", "Casual", "Keen", "Strong", "Club"][level as usize]
}

pub fn army(army: Army) -> &'static str {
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
        _ if let Some(review) = &table.review => return review::headline(table, review),
        _ if table.is_over || table.is_refereed => return Wording::default(),
        _ if table.is_watched => format!("{} to move", army(table.board().turn)),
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
        _ if let Some(review) = &table.review => return review::remark(table, review),
        _ if table.is_over => String::new(),
        _ if table.is_challenge
            && !table.is_dark
            && lifted.is_none()
            && table.refusal.is_none() =>
        {
            return (table.tip.clone(), theme::AMBER);
        }
        (Some(refusal), ..) => return (refusal.to_owned(), theme::AMBER),
        (_, _, Some((_, square)), _) if table.is_dark => {
            format!("Lifted from {square}. Choose where it goes.")
        }
        _ if table.is_dark => "Flip to see the men, and move them here.".to_owned(),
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
        _ if table.is_watched => String::new(),
        _ if table.bar.is_some() => "Lift a piece, then choose a square that glows.".to_owned(),
        _ => {
            "Lift a piece, then choose a square that glows. Trap the other king to win.".to_owned()
        }
    };
    (plain, theme::FAINT)
}

pub fn result(table: &Table) -> Wording {
    let words = match (table.game.winner(), table.game.players().computer) {
        (None, _) => "A draw".to_owned(),
        (Some(winner), None) => format!("{} wins", army(winner.into())),
        (winner, computer) if winner == computer => "Computer wins".to_owned(),
        _ => "You win".to_owned(),
    };
    (words, ENTRY.accent)
}

pub fn reason(table: &Table) -> Wording {
    let reason = match table.game.ending() {
        None => &table.game.termination().map(|it| termination(table, it)).unwrap_or_default(),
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

fn termination(table: &Table, termination: Termination) -> String {
    match termination {
        Termination::Resigned(side) => format!("{} resigns", army(side.into())),
        Termination::DrawAgreed if table.game.players().computer.is_some() => {
            "The computer accepts your offer".to_owned()
        }
        Termination::DrawAgreed => "Agreed by both players".to_owned(),
        Termination::OutOfTime(_) if table.game.winner().is_none() => {
            "Out of time against a bare king".to_owned()
        }
        Termination::OutOfTime(side) => format!("{} is out of time", army(side.into())),
    }
}

pub fn record(table: &Table) -> Wording {
    if table.is_challenge || table.review.is_some() {
        return Wording::default();
    }
    if table.game.is_assisted() && table.game.players().computer.is_some() && table.bar.is_none() {
        return (
            "After an undo or a change of\nterms, a game does not count".to_owned(),
            theme::FAINT,
        );
    }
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

    /// The first of so many lines that hold the latest move, or the one under review.
    pub fn first_line(&self, shown: usize) -> usize {
        let last = self.lines().saturating_sub(shown);
        let around = |ply: usize| ((ply + self.gap()) / 2).saturating_sub(shown / 2).min(last);
        self.0.review.as_ref().map_or(last, |review| around(review.ply))
    }

    /// The line and the column of the move that follows so many plies.
    pub fn place(&self, ply: usize) -> (usize, usize) {
        ((ply + self.gap()) / 2, 1 + (ply + self.gap()) % 2)
    }

    /// The plies before the move in a column but the first, if there is such a move.
    pub fn ply(&self, line: usize, column: usize) -> Option<usize> {
        (2 * line + column - 1).checked_sub(self.gap()).filter(|&ply| ply < self.0.san.len())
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
        match self.ply(line, column) {
            None if (line, column) == (0, 1) => ("…".to_owned(), theme::FAINT),
            None => Wording::default(),
            Some(ply) if let Some(review) = &self.0.review => review::marked(self.0, review, ply),
            Some(ply) if ply + 1 == san.len() => (san[ply].clone(), theme::AMBER),
            Some(ply) => (san[ply].clone(), theme::INK),
        }
    }
}
