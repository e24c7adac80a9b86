//! Rewrites SjASMPlus's lines as one statement each, with pasmo's keywords and a colon to each label.

use std::collections::HashMap;

use super::{SYNONYMS, keyword};
use crate::toolchain::asmz80::macros::Text;
use crate::toolchain::scan::extent;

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
            if let Some((before, number, ahead)) = numbered_target(&statement) {
                let count = numbered.get(&number).unwrap_or(&0) + usize::from(ahead);
                statement = format!("{before}?_{number}_{count}_{}", file());
            }
            let text = std::mem::take(&mut label) + &statement;
            rewritten.push(Text { place: place.clone(), text: text.into() });
            start = end + 1;
        }
    }
    rewritten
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
                code.extend([character].into_iter().chain(characters.next()));
                continue;
            }
            (Some(open), _) => quote = (character != open).then_some(open),
            (None, ';') => break,
            (None, '/') if precedes('/') => break,
            (None, '/') if precedes('*') => {
                *in_comment = true;
                continue;
            }
            (None, '\'') if code.ends_with(['f', 'F']) => {}
            (None, '"' | '\'') => quote = Some(character),
            (None, ':') => colons.push(code.len()),
            (None, _) => {}
        }
        code.push(character);
    }
    (code, colons)
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let length = extent(text, |c| c.is_ascii_alphanumeric() || "_.?@".contains(c));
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
    let Some(keyword) = keyword(word) else { return format!(" {written}") };
    let (name, parameters) = split_word(operands);
    if keyword == "macro"
        && !parameters.trim_start().starts_with(',')
        && !parameters.trim().is_empty()
    {
        return format!(" macro {name},{parameters}");
    }
    let synonym = SYNONYMS.iter().find(|&&(synonym, _)| synonym == keyword);
    format!(" {} {}", synonym.map_or(&keyword[..], |&(_, usual)| usual), operands.trim())
}

/// For a jump to `1B` or `1F`: what comes before that, the number, and whether it lies ahead.
fn numbered_target(statement: &str) -> Option<(&str, u16, bool)> {
    matches!(split_word(statement).0, "jr" | "jp" | "djnz" | "call").then_some(())?;
    let (before, target) = statement.split_at(statement.rfind([' ', '\t', ','])? + 1);
    let number = target.strip_suffix(['b', 'B', 'f', 'F'])?.trim_end_matches('_').parse().ok()?;
    Some((before, number, target.ends_with(['f', 'F'])))
}
