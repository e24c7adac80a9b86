//! Splits one line into tokens.

use crate::toolchain::Mistake;
use crate::toolchain::assembly::tokens::{Lexed, Token, Tokens, require_ascii, sign, split};
use crate::toolchain::scan::extent;

const SIGNS: [&str; 18] =
    ["<<", ">>", "#", "(", ")", ",", ":", "=", "+", "-", "*", "/", "&", "|", "^", "~", "<", ">"];

pub(super) fn tokens(line: &str) -> Result<Tokens<'_>, Mistake> {
    split(line, |rest, first, start| match first {
        '"' | '\'' => text(rest, first, start),
        '$' | '%' | '@' | '_' | '0'..='9' | 'a'..='z' | 'A'..='Z' => word_or_number(rest, start),
        _ => sign(&SIGNS, rest, start),
    })
}

/// There are no escapes, since the lab dialect spells a backslash `"\"`. The first character is
/// always content, which makes `"""` a quotation mark.
fn text(rest: &str, quote: char, start: usize) -> Lexed<'_> {
    let Some((end, _)) = rest.char_indices().skip(2).find(|&(_, next)| next == quote) else {
        return Mistake::at(
            &(start..start + rest.len()),
            "this text is empty or has no closing quote",
        );
    };
    let content = &rest[1..end];
    require_ascii(content, start + 1)?;
    Ok((Token::Text(content), end + 1))
}

fn word_or_number(rest: &str, start: usize) -> Lexed<'_> {
    let spelling = &rest[..1 + extent(&rest[1..], |c| c.is_ascii_alphanumeric() || c == '_')];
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
