//! Splits one line into tokens.

use std::ops::Range;

use super::Mistake;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// `wide` says that it is spelled like an absolute address.
    Number {
        value: i64,
        wide: bool,
    },
    Text(&'a str),
    Sign(&'a str),
}

const SIGNS: [&str; 18] =
    ["<<", ">>", "#", "(", ")", ",", ":", "=", "+", "-", "*", "/", "&", "|", "^", "~", "<", ">"];

pub(super) fn tokens(line: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Mistake> {
    let mut found = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next().filter(|&first| first != ';') {
        let start = line.len() - rest.len();
        let (token, len) = match first {
            '"' | '\'' => text(rest, first, start)?,
            '$' | '%' | '@' | '_' | '0'..='9' | 'a'..='z' | 'A'..='Z' => {
                word_or_number(rest, start)?
            }
            _ => match SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
                Some(sign) => (Token::Sign(sign), sign.len()),
                None => {
                    let cause = format!("unexpected character {first:?}");
                    return Mistake::at(&(start..start + first.len_utf8()), cause);
                }
            },
        };
        found.push((token, start..start + len));
        rest = rest[len..].trim_start();
    }
    Ok(found)
}

/// There are no escapes, since the lab dialect spells a backslash `"\"`. The first character is
/// always content, which makes `"""` a quotation mark.
fn text(rest: &str, quote: char, start: usize) -> Result<(Token<'_>, usize), Mistake> {
    let Some((end, _)) = rest.char_indices().skip(2).find(|&(_, next)| next == quote) else {
        return Mistake::at(
            &(start..start + rest.len()),
            "this text is empty or has no closing quote",
        );
    };
    let content = &rest[1..end];
    match content.char_indices().find(|(_, character)| !character.is_ascii()) {
        None => Ok((Token::Text(content), end + 1)),
        Some((at, character)) => {
            let at = start + 1 + at;
            let cause =
                format!("{character:?} is not an ASCII character; give its code as a number");
            Mistake::at(&(at..at + character.len_utf8()), cause)
        }
    }
}

fn word_or_number(rest: &str, start: usize) -> Result<(Token<'_>, usize), Mistake> {
    let continues = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let spelling = &rest[..1 + rest.bytes().skip(1).take_while(continues).count()];
    let (digits, radix, narrow_digits) = match spelling.split_at(1) {
        ("$", digits) => (digits, 16, 2),
        ("%", digits) => (digits, 2, 8),
        _ if spelling.bytes().all(|byte| byte.is_ascii_digit()) => (spelling, 10, 3),
        _ => return Ok((Token::Word(spelling), spelling.len())),
    };
    match u32::from_str_radix(digits, radix) {
        Ok(value) => {
            let wide = digits.len() > narrow_digits;
            Ok((Token::Number { value: value.into(), wide }, spelling.len()))
        }
        Err(_) => Mistake::at(
            &(start..start + spelling.len()),
            format!("`{spelling}` is not a base-{radix} number of at most 32 bits"),
        ),
    }
}
