//! Rewrites SjASMPlus's lines as one statement each, with pasmo's keywords and a colon to each label.

use std::collections::HashMap;

use super::{IGNORED, SYNONYMS, keyword};
use crate::toolchain::asmz80::lexer::word_length;
use crate::toolchain::asmz80::macros::Text;

/// What follows a backslash in a string, where pasmo differs.
#[rustfmt::skip]
const ESCAPES: [(char, u8); 10] = [
    ('0', 0), ('a', 7), ('b', 8), ('t', 9), ('n', 10), ('v', 11), ('f', 12), ('r', 13), ('e', 27),
    ('d', 127),
];

pub(in crate::toolchain::asmz80) fn statements(lines: &[Text]) -> Vec<Text> {
    let (mut rewritten, mut in_comment) = (Vec::new(), false);
    // How often each numbered label has been defined so far.
    let mut numbered = HashMap::new();
    for Text { place, text } in lines {
        let file = || place.file.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let (code, colons) = without_comments(text, &mut in_comment);
        let (label, mut start) = label(&code);
        let mut label = match label.parse::<u16>() {
            Ok(number) => {
                let count = numbered.entry(number).and_modify(|count| *count += 1).or_insert(1);
                format!("?_{number}_{count}_{}:", file())
            }
            Err(_) if label.is_empty() => String::new(),
            Err(_) => format!("{label}:"),
        };
        for end in colons.into_iter().chain([code.len()]) {
            let Some(written) = code.get(start..end) else { continue };
            let mut statement = statement(written);
            if let Some((before, number, ahead)) = numbered_target(&statement, &numbered) {
                let count = numbered.get(&number).unwrap_or(&0) + usize::from(ahead);
                statement = format!("{before}?_{number}_{count}_{}", file());
            }
            let statements = match repeated(written) {
                Some((count, once)) => {
                    vec![format!(" rept {count}"), self::statement(once), " endm".to_owned()]
                }
                None => vec![statement],
            };
            for statement in statements {
                let text = std::mem::take(&mut label) + &statement;
                rewritten.push(Text { place: place.clone(), text: text.into() });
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
    let is_label = before.parse::<u16>().is_ok() && matches!(&*after, "b" | "B" | "f" | "F");
    before.starts_with(|first: char| first.is_ascii_digit() || "$#".contains(first))
        && before.ends_with(|last: char| last.is_ascii_hexdigit())
        && after.starts_with(|first: char| first.is_ascii_hexdigit())
        && !is_label
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let length = word_length(text, "_.?@");
    text.split_at(if text.starts_with('=') { 1 } else { length })
}

/// The line's label, if it has one, and where its first statement starts.
fn label(code: &str) -> (&str, usize) {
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

fn statement(written: &str) -> String {
    let (word, operands) = split_word(written);
    let Some(keyword) = keyword(word) else { return format!(" {}", written.trim_end()) };
    let (name, parameters) = split_word(operands);
    if keyword == "macro"
        && !parameters.trim_start().starts_with(',')
        && !parameters.trim().is_empty()
    {
        return format!(" macro {name},{parameters}");
    }
    let synonym = SYNONYMS.iter().find(|&&(synonym, _)| synonym == keyword);
    let operands = operands.trim();
    match synonym.map_or(&keyword[..], |&(_, usual)| usual) {
        "ifn" => format!(" if !({operands})"),
        "assert" => format!(" assert {}", without_message(operands)),
        "define" => format!(" define {}", operands.trim_start_matches('+').trim_start()),
        "dg" => in_bytes(operands, 8, |c| if "-._".contains(c) { '0' } else { '1' }, '%'),
        "dh" => in_bytes(&operands.replace(['"', '\'', ','], ""), 2, |c| c, '$'),
        keyword if IGNORED.contains(&keyword) => format!(" {keyword}"),
        keyword => format!(" {keyword} {operands}"),
    }
}

/// An ASSERT's claim. Any words may follow it, after a comma that is not a character's value.
fn without_message(operands: &str) -> &str {
    let mut commas = operands.match_indices(',').map(|(at, _)| operands.split_at(at));
    let is_quoted = |before: &str, after: &str| {
        ['\'', '"'].iter().any(|&quote| before.ends_with(quote) && after[1..].starts_with(quote))
    };
    commas.find(|(before, after)| !is_quoted(before, after)).map_or(operands, |(claim, _)| claim)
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

/// DG or DH as a DB, with so many digits to a byte.
fn in_bytes(text: &str, count: usize, digit: fn(char) -> char, radix: char) -> String {
    let digits: Vec<_> = text.chars().filter(|c| !c.is_whitespace()).map(digit).collect();
    if digits.len() % count != 0 {
        return format!(" .error each byte takes {count} characters");
    }
    let bytes = digits.chunks(count).map(|byte| String::from_iter([&[radix], byte].concat()));
    format!(" db {}", bytes.collect::<Vec<_>>().join(","))
}

/// For a statement that ends in `1B` or `1F`: what comes before that, the number, and whether it lies ahead.
fn numbered_target<'a>(
    statement: &'a str,
    defined: &HashMap<u16, usize>,
) -> Option<(&'a str, u16, bool)> {
    let word = split_word(statement).0;
    let (before, target) = statement.split_at(statement.rfind([' ', '\t', ','])? + 1);
    let (digits, ahead) =
        (target.strip_suffix(['b', 'B', 'f', 'F'])?, target.ends_with(['f', 'F']));
    let number = digits.trim_end_matches('_').parse().ok()?;
    // `1b` is binary, except in a jump, or in a macro's argument once there is such a label.
    let is_jump = matches!(word, "jr" | "jp" | "djnz" | "call");
    let is_argument = keyword(word).is_none() && defined.contains_key(&number);
    (is_jump || is_argument || ahead || digits.ends_with('_')).then_some((before, number, ahead))
}
