//! Splits one line into tokens. Text keeps its quotes, which decide how `unquote` reads it.

use super::parser::Parser;
use super::sjasm;
use super::statement::Head;
use super::warnings::Warnings;
use crate::toolchain::Mistake;
use crate::toolchain::assembly::expression::Binary;
use crate::toolchain::assembly::grammar::Grammar;
use crate::toolchain::assembly::tokens::{Lexed, Spanned, Token, Tokens, sign, split, value};
use crate::toolchain::scan::extent;

const SIGNS: [&str; 34] = [
    ">>>", "<?", ">?", "##", "<<", ">>", "<=", ">=", "<>", "!=", "==", "&&", "||", "(", ")", "[",
    "]", ",", ":", "=", "+", "-", "*", "/", "%", "&", "|", "^", "~", "!", "<", ">", "?", "$",
];

pub(super) fn tokens(line: &str) -> Result<Tokens<'_>, Mistake> {
    let mut tokens = split(line, |rest, first| {
        let second = rest[first.len_utf8()..].chars().next().unwrap_or(' ');
        let before = &line[..line.len() - rest.len()];
        let after_value =
            before.ends_with(|last: char| last.is_alphanumeric() || ")'\"".contains(last));
        match (first, second.to_ascii_lowercase()) {
            ('"' | '\'', _) => text(rest),
            ('&' | '%', _) if after_value => sign(&SIGNS, rest),
            ('0'..='9', _) if numbered_label(rest).is_some() => Ok(word(rest)),
            ('0'..='9', _) | ('%', '0' | '1') => number(rest),
            ('$' | '#' | '&', '0'..='9' | 'a'..='f') | ('&', 'h' | 'o' | 'x') => {
                // `mask &bits` is an AND, though it starts like `&B0`.
                number(rest).or_else(|why| match first {
                    '&' => sign(&SIGNS, rest),
                    _ => Err(why),
                })
            }
            ('a'..='z' | 'A'..='Z' | '_' | '@' | '.', _) | ('?', 'a'..='z' | '_') => Ok(word(rest)),
            _ => sign(&SIGNS, rest),
        }
    })?;
    // Sources from the machine's own editors number their lines.
    if matches!(tokens.first(), Some((Token::Number { .. }, span)) if span.start == 0)
        && line.starts_with(|first: char| first.is_ascii_digit())
    {
        tokens.remove(0);
    }
    Ok(tokens)
}

/// pasmo keeps the low 16 bits of a wider number that starts with a digit. SjASMPlus keeps it whole,
/// and a source need not say which it is for, so it is doubtful unless the two must agree.
pub(super) fn cut_to_16_bits(
    tokens: &mut Tokens,
    line: &str,
    warnings: &Warnings,
) -> Result<(), Mistake> {
    let is_wide = |token: &Token| matches!(token, Token::Number { value: 0x1_0000.., .. });
    if !tokens.iter().any(|(token, _)| is_wide(token)) {
        return Ok(());
    }
    let ignores_high_bits = |&(token, _): &Spanned| match Parser::infix(token) {
        Some((operator, _)) => {
            matches!(operator, Binary::Add | Binary::Subtract | Binary::Multiply)
        }
        None => !matches!(token, Token::Sign("!" | "?")),
    };
    let agrees = matches!(&*Head::of(tokens, |_| false).keyword, "dw" | "defw" | "ld")
        && tokens.iter().all(ignores_high_bits);
    for (token, span) in tokens.iter_mut().filter(|(token, _)| is_wide(token)) {
        if !line[span.start..].starts_with(|first: char| first.is_ascii_digit()) {
            return Mistake::at(span, "expected a number of at most 16 bits");
        }
        if !agrees {
            let cause = "this number has over 16 bits: pasmo cuts it short, and SjASMPlus does \
                         not; a line `DEVICE NONE` chooses SjASMPlus";
            warnings.tolerate(span, cause)?;
        }
        if let Token::Number { value, .. } = token {
            *value &= 0xFFFF;
        }
    }
    Ok(())
}

/// The tokens before any that is not valid, for lines whose ends are free text.
pub(super) fn leading_tokens(line: &str) -> Tokens<'_> {
    tokens(line).unwrap_or_else(|why| {
        let end = line.find(['"', '\'']).map_or(why.span.start, |quote| quote.min(why.span.start));
        tokens(&line[..end]).unwrap_or_default()
    })
}

/// The number of SjASMPlus's `1_b` or `1_f`, or of `1_`, which defines it, and whether it lies ahead.
pub(super) fn numbered_label(text: &str) -> Option<(u32, bool)> {
    let (number, way) = text[..word_length(text, "_")].split_once('_')?;
    let number = number.parse().ok()?;
    matches!(way, "" | "b" | "B" | "f" | "F").then_some((number, matches!(way, "f" | "F")))
}

fn word(rest: &str) -> (Token<'_>, usize) {
    let mut len = word_length(rest, "_?@.$");
    if rest[..len].eq_ignore_ascii_case("af") && rest[len..].starts_with('\'') {
        len += 1;
    }
    (Token::Word(&rest[..len]), len)
}

/// The length of a word of letters, digits and `signs`. SjASMPlus's names may also hold a `!`, but
/// not the one in `size!=0` or `if!ready`.
pub(super) fn word_length(text: &str, signs: &str) -> usize {
    let plain = |text| extent(text, |c| c.is_ascii_alphanumeric() || signs.contains(c));
    let mut len = plain(text);
    let goes_on = |len: usize| text[len..].starts_with('!') && !text[len..].starts_with("!=");
    if len > 0 && goes_on(len) && !is_reserved(&text[..len].to_ascii_lowercase()) {
        while goes_on(len) {
            len += 1 + plain(&text[len + 1..]);
        }
    }
    len
}

/// Whether a value may follow this word, in lower case.
fn is_reserved(word: &str) -> bool {
    sjasm::keyword(word).is_some()
        || Parser::infix(Token::Word(word)).is_some()
        || Parser::prefix(Token::Word(word)).is_some()
}

fn number(rest: &str) -> Lexed<'_> {
    let spelling = &rest[..1 + extent(&rest[1..], |c| c.is_ascii_alphanumeric() || c == '$')];
    // A dollar inside a number only groups its digits.
    let plain = format!("{}{}", &spelling[..1], spelling[1..].replace('$', "")).to_lowercase();
    let prefixes = [
        ("0x", 16),
        ("0q", 8),
        ("&h", 16),
        ("&o", 8),
        ("&x", 2),
        ("&", 16),
        ("$", 16),
        ("#", 16),
        ("%", 2),
    ];
    let suffixes = [('h', 16), ('b', 2), ('o', 8), ('q', 8), ('d', 10)];
    let (digits, radix) = prefixes
        .iter()
        .find_map(|&(prefix, radix)| Some((plain.strip_prefix(prefix)?, radix)))
        .filter(|_| plain != "0q")
        .or_else(|| Some((plain.strip_prefix("0b").filter(|bits| bits.ends_with(['0', '1']))?, 2)))
        .or_else(|| {
            suffixes.iter().find_map(|&(end, radix)| Some((plain.strip_suffix(end)?, radix)))
        })
        .unwrap_or((&plain, 10));
    let value = value::<u32>(spelling, digits, radix)?.into();
    Ok((Token::Number { value, wide: false }, spelling.len()))
}

fn text(rest: &str) -> Lexed<'_> {
    let Some(len) = text_length(rest) else {
        return Mistake::at(&(0..rest.len()), "this text has no closing quote");
    };
    Ok((Token::Text(&rest[..len]), len))
}

/// The length, with its quotes, of the text that `rest` starts with, if that is closed.
pub(super) fn text_length(rest: &str) -> Option<usize> {
    let bytes = rest.as_bytes();
    let mut end = 1;
    loop {
        end += match (bytes[0], bytes.get(end..).unwrap_or_default()) {
            (_, []) => return None,
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => 2,
            (quote, [next, ..]) if *next == quote => return Some(end + 1),
            _ => 1,
        };
    }
}

/// Between single quotes, `''` is a quote. Between double quotes, a backslash escapes as in C.
pub(super) fn unquote(text: &str) -> Vec<u8> {
    let mut rest = &text[1..text.len() - 1];
    if text.starts_with('\'') {
        return rest.replace("''", "'").into_bytes();
    }
    let mut bytes = Vec::new();
    while let Some((plain, escaped)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let (byte, len) = escape(escaped);
        bytes.push(byte);
        rest = &escaped[len..];
    }
    bytes.extend(rest.bytes());
    bytes
}

/// The byte that follows a backslash, and the length of its spelling.
fn escape(rest: &str) -> (u8, usize) {
    let code = |skip: usize, radix: u32, most: usize| {
        let digits = rest.chars().skip(skip).take(most).map_while(|digit| digit.to_digit(radix));
        let (value, len) =
            digits.fold((0, skip), |(sum, len), digit| (sum * radix + digit, len + 1));
        (value as u8, len)
    };
    match rest.as_bytes()[0] {
        b'n' => (b'\n', 1),
        b'r' => (b'\r', 1),
        b't' => (b'\t', 1),
        b'a' => (7, 1),
        b'x' => code(1, 16, 2),
        b'0'..=b'7' => code(0, 8, 3),
        other => (other, 1),
    }
}
