//! Rewrites SjASMPlus's lines as one statement each, with a colon to each label.

use super::keyword;
use crate::toolchain::asmz80::lexer::word_length;
use crate::toolchain::asmz80::macros::Text;
use crate::toolchain::asmz80::scopes::APART;

/// What follows a backslash in a string, where pasmo differs.
#[rustfmt::skip]
const ESCAPES: [(char, u8); 10] = [
    ('0', 0), ('a', 7), ('b', 8), ('t', 9), ('n', 10), ('v', 11), ('f', 12), ('r', 13), ('e', 27),
    ('d', 127),
];

/// Stands for the `+*` after a label, as its statement.
pub(super) const OPERAND: &str = "?operand";

pub(in crate::toolchain::asmz80) fn statements(lines: &[Text]) -> Vec<Text> {
    let (mut rewritten, mut in_comment) = (Vec::new(), false);
    for line in lines {
        let (code, colons) = without_comments(&line.text, &mut in_comment);
        let (mut label, mut start) = label(&code);
        if label.contains(": ") {
            rewritten.push(line.with(std::mem::take(&mut label)));
        }
        for end in colons.into_iter().chain([code.len()]) {
            let Some(mut written) = code.get(start..end) else { continue };
            let mut statements = Vec::new();
            while let Some((count, once)) = repeated(written) {
                statements.push(format!(" rept {count}"));
                written = once;
            }
            let ends = vec![" endm".to_owned(); statements.len()];
            statements.push(format!(" {}", written.trim()));
            for statement in statements.into_iter().chain(ends) {
                rewritten.push(line.with(std::mem::take(&mut label) + &statement));
            }
            start = end + 1;
        }
    }
    rewritten
}

/// A line without its comments. `in_comment` carries a `/*` from line to line.
pub(in crate::toolchain::asmz80) fn code_of(line: &str, in_comment: &mut bool) -> String {
    without_comments(line, in_comment).0
}

/// The label, the first word and the operands of a line that has been rewritten.
pub(in crate::toolchain::asmz80) fn parts_of(line: &str) -> (&str, &str, &str) {
    let (first, rest) = split_word(line);
    let (label, statement) = rest.strip_prefix(':').map_or(("", line), |rest| (first, rest));
    let (word, operands) = split_word(statement);
    (label, word, operands.trim())
}

/// The line's code, and where it has colons outside quotes.
fn without_comments(line: &str, in_comment: &mut bool) -> (String, Vec<usize>) {
    let (mut code, mut colons, mut quote) = (String::new(), Vec::new(), None);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        let mut precedes = |next| characters.next_if_eq(&next).is_some();
        match (quote, character) {
            _ if *in_comment => {
                *in_comment = !(character == '*' && precedes('/'));
                code.push(' ');
                continue;
            }
            (Some('"'), '\\') => {
                let letter = characters.next().unwrap_or(' ');
                match ESCAPES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter)) {
                    Some((_, byte)) => code += &format!("\\x{byte:02x}"),
                    None => code.extend([character, letter]),
                }
                continue;
            }
            (Some(open), _) => quote = (character != open).then_some(open),
            (None, ';') => break,
            (None, '/') if precedes('/') => break,
            (None, '/') if precedes('*') => {
                *in_comment = true;
                continue;
            }
            (None, '\'' | '_') if parts_digits(&code, characters.clone()) => continue,
            (None, '\'') if code.ends_with(['f', 'F']) => {}
            (None, '"' | '\'') => quote = Some(character),
            (None, ':') => colons.push(code.len()),
            (None, _) => {}
        }
        code.push(character);
    }
    (code, colons)
}

/// Whether a sign between `code` and `rest` only groups a number's digits, as in `%1111'0000`.
fn parts_digits(code: &str, rest: impl Iterator<Item = char>) -> bool {
    let before = code.rsplit(|c: char| !c.is_ascii_alphanumeric() && !"_.$#".contains(c)).next();
    let before = before.unwrap_or_default();
    let after: String = rest.take_while(char::is_ascii_alphanumeric).take(2).collect();
    // `1_b` is a numbered label.
    let is_label = before.parse::<u32>().is_ok() && matches!(&*after, "b" | "B" | "f" | "F");
    before.starts_with(|first: char| first.is_ascii_digit() || "$#".contains(first))
        && before.ends_with(|last: char| last.is_ascii_hexdigit())
        && after.starts_with(|first: char| first.is_ascii_hexdigit())
        && !is_label
}

pub(in crate::toolchain::asmz80) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let length = word_length(text, "_.?@");
    text.split_at(if text.starts_with('=') { 1 } else { length })
}

/// The line's label with a colon, if it has one, and where its first statement starts. An offset
/// after the label makes it a whole line. It keeps an indent, which shows that it may be a macro.
fn label(code: &str) -> (String, usize) {
    let unmarked = code.trim_start().strip_prefix('>').map_or(code, str::trim_start);
    let (mark, text) = unmarked.strip_prefix('!').map_or(("", unmarked), |text| (APART, text));
    let (word, end) = plain_label(text);
    let end = end + code.len() - text.len();
    let colon = |at: usize| at + usize::from(code[at..].starts_with(':'));
    match code.as_bytes()[end..] {
        _ if word.is_empty() => (String::new(), 0),
        [b'+', b'*', ..] => (format!("{mark}{word}: {OPERAND}"), colon(end + 2)),
        [b'+', digit @ b'0'..=b'9', ..] => {
            (format!("{mark}{word}: equ $+{}", char::from(digit)), colon(end + 2))
        }
        _ if word.parse::<u32>().is_ok() => (format!("{word}_:"), end),
        _ if text.starts_with(char::is_whitespace) && code[..end].ends_with(':') => {
            (format!(" {word}:"), end)
        }
        _ => (format!("{mark}{word}:"), end),
    }
}

fn plain_label(code: &str) -> (&str, usize) {
    let (word, rest) = split_word(code);
    let (is_indented, end) = (code.starts_with(char::is_whitespace), code.len() - rest.len());
    let has_operand = !rest.trim().is_empty() && keyword(split_word(rest).0).is_none();
    match (keyword(word), rest.starts_with(':')) {
        (Some(_), _) if is_indented => ("", 0),
        (_, true) => (word, end + 1),
        // Some builds let a directive stand at the margin.
        (Some(_), false) if has_operand => ("", 0),
        _ if is_indented
            && !matches!(keyword(split_word(rest).0).as_deref(), Some("equ" | "=")) =>
        {
            ("", 0)
        }
        _ => (word, end),
    }
}

/// The count and the statement of `.3 ldi` or `.(size/2) ldi`.
fn repeated(written: &str) -> Option<(&str, &str)> {
    let rest = written.trim_start().strip_prefix('.')?;
    let mut depth = 0;
    let is_end = |character: char| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0 && character.is_whitespace()
    };
    rest.starts_with(|first: char| first.is_ascii_digit() || first == '(')
        .then(|| rest.split_once(is_end))?
}
