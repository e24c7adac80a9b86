//! Tokens, and the parts of splitting a line that no dialect changes.

use std::ops::Range;

use super::Mistake;

/// Every use of a local name holds a copy of its owner's.
const MAX_NAME: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    /// `wide` says that it is spelled like an absolute address.
    Number {
        value: i64,
        wide: bool,
    },
    Text(&'a str),
    Sign(&'a str),
}

pub type Spanned<'a> = (Token<'a>, Range<usize>);
pub type Tokens<'a> = Vec<Spanned<'a>>;
/// A token and its length.
pub type Lexed<'a> = Result<(Token<'a>, usize), Mistake>;

/// Splits a line as far as its comment. `next` is given the rest of the line, its first character
/// and its offset, and returns a token and its length.
pub fn split<'a>(
    line: &'a str,
    next: impl Fn(&'a str, char, usize) -> Lexed<'a>,
) -> Result<Tokens<'a>, Mistake> {
    let mut found = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next().filter(|&first| first != ';') {
        let start = line.len() - rest.len();
        let (token, len) = next(rest, first, start)?;
        if len > MAX_NAME && matches!(token, Token::Word(_)) {
            let cause = format!("a name has at most {MAX_NAME} characters");
            return Mistake::at(&(start..start + len), cause);
        }
        found.push((token, start..start + len));
        rest = rest[len..].trim_start();
    }
    Ok(found)
}

/// The first of `signs` that `rest` starts with.
pub fn sign<'a>(signs: &[&'a str], rest: &str, start: usize) -> Lexed<'a> {
    if let Some(sign) = signs.iter().find(|sign| rest.starts_with(**sign)) {
        return Ok((Token::Sign(sign), sign.len()));
    }
    let first = rest.chars().next().unwrap_or_default();
    Mistake::at(&(start..start + first.len_utf8()), format!("unexpected character {first:?}"))
}

pub fn require_ascii(text: &str, start: usize) -> Result<(), Mistake> {
    let Some((at, character)) = text.char_indices().find(|(_, next)| !next.is_ascii()) else {
        return Ok(());
    };
    let cause = format!("{character:?} is not an ASCII character; give its code as a number");
    Mistake::at(&(start + at..start + at + character.len_utf8()), cause)
}
