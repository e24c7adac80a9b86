//! Reads PGN as sites export it. Only each game's main line is kept.

use cozy_chess::Board;
use cozy_chess::util::{display_uci_move, parse_san_move, parse_uci_move};

use super::tokens::{Token, tokens};
use super::{NotatedGame, NotationError, excerpt, fen, numbered};
use crate::chess::rules::{self, Event, LONGEST_GAME};

/// A game as it is written.
#[derive(Default)]
struct Written<'a> {
    tags: Vec<(&'a str, String)>,
    /// The main line's tokens that are not asides, each with its text and its line.
    main_line: Vec<(Token<'a>, &'a str, usize)>,
    /// The line of each variation that is open.
    variations: Vec<usize>,
}

pub fn read(text: &str) -> Vec<NotatedGame> {
    let (mut games, mut game) = (Vec::new(), Written::default());
    let mut finish = |game: &mut Written| {
        let game = std::mem::take(game);
        if !game.tags.is_empty() || !game.main_line.is_empty() || !game.variations.is_empty() {
            games.push(NotatedGame { title: game.title(), set_up: game.set_up() });
        }
    };
    for (token, written, line) in tokens(text) {
        match token {
            Token::Aside => {}
            Token::Tag(name, value) => {
                if game.is_followed_by(name) {
                    finish(&mut game);
                }
                game.tags.push((name, value));
            }
            Token::OpenVariation => game.variations.push(line),
            Token::CloseVariation if !game.variations.is_empty() => _ = game.variations.pop(),
            _ if !game.variations.is_empty() => {}
            Token::Result => finish(&mut game),
            _ => game.main_line.push((token, written, line)),
        }
    }
    finish(&mut game);
    games
}

impl Written<'_> {
    /// Whether this tag belongs to the next game, though this one has had no result.
    fn is_followed_by(&self, tag: &str) -> bool {
        let is_repeat =
            ["Event", "FEN"].contains(&tag) && self.tags.iter().any(|(name, _)| *name == tag);
        let is_bad_tag = |(_, written, _): &(Token, &str, usize)| written.starts_with('[');
        is_repeat || !self.variations.is_empty() || !self.main_line.iter().all(is_bad_tag)
    }

    fn tag(&self, wanted: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        found
            .map(|(_, value)| value.as_str())
            .filter(|value| !value.trim().is_empty() && !value.starts_with('?'))
    }

    fn title(&self) -> String {
        let [white, black] = ["White", "Black"].map(|side| self.tag(side).unwrap_or(side));
        let details = ["Date", "Result"].into_iter().filter_map(|name| self.tag(name));
        excerpt(
            &details.fold(format!("{white} v {black}"), |title, more| format!("{title}, {more}")),
        )
    }

    fn set_up(&self) -> Result<Event, NotationError> {
        let is_chess = |variant: &&str| {
            ["standard", "chess", "normal", "from position"].contains(&&*variant.to_lowercase())
        };
        if let Some(variant) = self.tag("Variant").filter(|variant| !is_chess(variant)) {
            return Err(NotationError::Variant(excerpt(variant)));
        }
        let mut board = match (self.tag("FEN"), self.tag("SetUp")) {
            (Some(stated), _) => fen::read(stated)?,
            (None, Some("1")) => return Err(NotationError::NoFen),
            (None, _) => Board::default(),
        };
        let (fen, mut moves) = (rules::fen(&board), Vec::new());
        // The first move number, and the board's own then. A game from a FEN may begin again from 1.
        let mut first_numbers = None;
        for &(ref token, written, line) in &self.main_line {
            match *token {
                Token::Move(_) if moves.len() == LONGEST_GAME => {
                    return Err(NotationError::TooLong);
                }
                Token::Move(ref san) => {
                    let played = parse_san_move(&board, san).ok().or_else(|| {
                        parse_uci_move(&board, san).ok().filter(|&uci| board.is_legal(uci))
                    });
                    let played = played.ok_or_else(|| NotationError::Move {
                        named: numbered((&board).into(), &excerpt(written)),
                        line,
                    })?;
                    moves.push(display_uci_move(&board, played).to_string());
                    board.play_unchecked(played);
                }
                // Otherwise a gap, or a second game with nothing before it, could pass for this one.
                Token::Number(written) => {
                    let own = u32::from(board.fullmove_number());
                    let (first, own_first) = *first_numbers.get_or_insert((written, own));
                    let expected = first.saturating_add(own - own_first);
                    if written != expected {
                        return Err(NotationError::Numbering { written, expected, line });
                    }
                }
                Token::NullMove => return Err(NotationError::NullMove(line)),
                Token::OpenComment => return Err(NotationError::OpenComment(line)),
                _ => return Err(NotationError::Unknown { token: excerpt(written.trim()), line }),
            }
        }
        match self.variations.first() {
            Some(&line) => Err(NotationError::OpenVariation(line)),
            None => Ok(Event::SetUp { fen, moves }),
        }
    }
}
