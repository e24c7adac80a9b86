//! Games as text, in and out: FEN, EPD, SAN and PGN.

mod error;
mod fen;
mod pgn;
#[cfg(test)]
mod tests;
mod tokens;

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, Color};

use super::rules::{self, Chess, Diagram, Event, Side, Termination};
use crate::prelude::Game;
pub use error::{FieldError, NotationError};

/// The longest line that the PGN standard allows in exported games.
const LINE_LENGTH: usize = 79;

/// One game or position in a text.
pub struct NotatedGame {
    pub title: String,
    /// The event that sets it up, or what is wrong with it.
    pub set_up: Result<Event, NotationError>,
}

/// Reads every position of a FEN or EPD file, or every game of a PGN, from a [`Page`]'s text. A bad
/// one among good ones spoils only itself.
///
/// [`Page`]: flipside_emulation::toolchain::page::Page
pub fn read(text: &str) -> Result<Vec<NotatedGame>, NotationError> {
    let loaded = fen::read_all(text).unwrap_or_else(|| pgn::read(text));
    match &loaded[..] {
        [] => Err(NotationError::Empty),
        [NotatedGame { set_up: Err(cause), .. }] => Err(cause.clone()),
        _ => Ok(loaded),
    }
}

pub fn san_moves(game: &Chess) -> Vec<String> {
    if let Some(written) = game.written_by_machine() {
        return written.to_vec();
    }
    let played = game.boards().iter().zip(game.moves());
    played.map(|(board, &played)| display_san_move(board, played).to_string()).collect()
}

pub fn pgn(game: &Chess) -> String {
    let players = game.players();
    let [white, black] = [Side::White, Side::Black].map(|side| match players.computer {
        Some(computer) if computer == side => format!("Flipside, {:?}", players.level),
        _ => "?".to_owned(),
    });
    let start = game.position().start;
    let mut tags = vec![
        ("Event", "Casual game"),
        ("Site", "Flipside"),
        ("Date", "????.??.??"),
        ("Round", "-"),
        ("White", &white),
        ("Black", &black),
        ("Result", game.result()),
    ];
    if start != rules::fen(&Board::default()) {
        tags.extend([("SetUp", "1"), ("FEN", &start)]);
    }
    let control = game.time_control();
    let control =
        control.map(|it| format!("{}+{}", 60 * u32::from(it.minutes), it.increment_seconds));
    tags.extend(control.as_deref().map(|control| ("TimeControl", control)));
    if let Some(Termination::OutOfTime(_)) = game.termination() {
        tags.push(("Termination", "time forfeit"));
    }
    let mut text: String =
        tags.into_iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();

    let moves =
        game.diagrams().into_iter().zip(san_moves(game)).enumerate().map(|(ply, (board, san))| {
            if ply == 0 || board.turn == Color::White { numbered(board, &san) } else { san }
        });
    let mut column = LINE_LENGTH;
    let comment = game.termination().map(|_| format!("{{{}}}", game.headline()));
    for word in moves.chain(comment).chain([game.result().to_owned()]) {
        let fits = column + 1 + word.len() <= LINE_LENGTH;
        column = word.len() + if fits { column + 1 } else { 0 };
        text.extend([if fits { " " } else { "\n" }, &word]);
    }
    text + "\n"
}

/// A move with its number, such as `12. Nf3` or `12... Nf6`.
fn numbered(before: Diagram, san: &str) -> String {
    let dots = if before.turn == Color::White { "." } else { "..." };
    format!("{}{dots} {san}", before.move_number)
}

/// A text cut short enough to be quoted in a message.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 72;
    let more = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    text.chars().take(LONGEST).chain(more.chars()).collect()
}
