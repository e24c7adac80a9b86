//! Lines without their comments, and the fields of a line.

use std::rc::Rc;

use super::instructions::is_mnemonic;
use crate::toolchain::scan::{extent, unindented};
use crate::toolchain::{Diagnostic, Mistake, Source, SourceLine};

/// One statement. A line that is spliced with `\` gives several.
#[derive(Clone)]
pub(super) struct Line {
    pub place: SourceLine,
    pub written: Rc<str>,
    pub code: Rc<str>,
}

impl Line {
    /// The carets go under whatever the cause quotes.
    pub fn blame(&self, cause: String) -> Diagnostic {
        let quoted = cause.split('`').nth(1).unwrap_or_default();
        let found = self.written.find(quoted).filter(|_| !quoted.is_empty());
        let span = found.map_or(unindented(&self.written), |start| start..start + quoted.len());
        Mistake { span, cause }.in_line(&self.place, &self.written)
    }
}

pub(super) fn lines(source: &Source) -> Rc<[Line]> {
    let (mut lines, mut in_comment, mut begun) = (Vec::new(), false, None);
    for (place, text) in source.lines() {
        let (place, written, mut code) =
            begun.take().unwrap_or_else(|| (place, Rc::<str>::from(text), String::new()));
        code += &uncommented(text, &mut in_comment);
        // A backslash parts statements, but at the end of a line it joins the next one on.
        if code.trim_end().ends_with('\\') {
            code.truncate(code.trim_end().len() - 1);
            begun = Some((place, written, code));
        } else {
            lines.extend(statements(&place, &written, &code));
        }
    }
    if let Some((place, written, code)) = begun {
        lines.extend(statements(&place, &written, &code));
    }
    lines.into()
}

fn statements(place: &SourceLine, written: &Rc<str>, code: &str) -> impl Iterator<Item = Line> {
    let parts = split(code, |c| c == '\\').into_iter().filter(|part| !part.trim().is_empty());
    parts.map(|it| Line {
        place: place.clone(),
        written: written.clone(),
        code: it.trim_end().into(),
    })
}

/// `in_comment` carries a `/*` from line to line.
pub(super) fn uncommented(mut rest: &str, in_comment: &mut bool) -> String {
    let mut code = String::new();
    while let Some(first) = rest.chars().next() {
        let mut len = first.len_utf8();
        if *in_comment {
            let Some(end) = rest.find("*/") else { break };
            (*in_comment, len) = (false, end + 2);
            code.push(' ');
        } else if rest.starts_with("/*") {
            (*in_comment, len) = (true, 2);
        } else if first == ';'
            || rest.starts_with("//")
            || first == '|' && code.is_empty()
            || first == '*' && code.trim_end().is_empty() && !is_origin(rest)
        {
            break;
        } else {
            if matches!(first, '\'' | '"') {
                len = rest[1..].find(first).map_or(1, |end| end + 2);
            }
            code += &rest[..len];
        }
        rest = &rest[len..];
    }
    code
}

/// Other assemblers' `*= address`, which must not pass for a comment.
fn is_origin(text: &str) -> bool {
    let address = text[1..].trim_start().strip_prefix('=').map(str::trim_start);
    address.is_some_and(|address| address.starts_with(|c: char| c == '$' || c.is_alphanumeric()))
}

/// Splits at separators that are outside quotes and brackets.
pub(super) fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut quote, mut depth) = (None, 0_usize);
    let parts = text.split(|character| {
        match (quote, character) {
            (Some(open), _) => quote = Some(open).filter(|_| open != character),
            (None, '\'' | '"') => quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            (None, _) => return depth == 0 && is_separator(character),
        }
        false
    });
    parts.collect()
}

/// Items between commas or spaces.
pub(super) fn words(text: &str) -> Vec<&str> {
    let parts = split(text, |c| c == ',' || c.is_whitespace());
    parts.into_iter().filter(|part| !part.is_empty()).collect()
}

/// What is inside the parentheses that `text` starts with, and the rest.
pub(super) fn bracketed(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('(')?;
    let (mut quote, mut depth) = (None, 1);
    let end = inside.find(|character| {
        match (quote, character) {
            (Some(open), _) => quote = Some(open).filter(|_| open != character),
            (None, '\'' | '"') => quote = Some(character),
            (None, _) => depth += i32::from(character == '(') - i32::from(character == ')'),
        }
        depth == 0
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

/// The arguments of a call, without any parentheses around them all.
pub(super) fn arguments(operand: &str) -> &str {
    bracketed(operand).filter(|(_, rest)| rest.is_empty()).map_or(operand, |(inside, _)| inside)
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_?@.".contains(character)
}

pub(super) fn starts_name(character: char) -> bool {
    character.is_ascii_alphabetic() || "_?@".contains(character)
}

/// The name that a text starts with, which may be empty, and the rest.
pub(super) fn leading_name(text: &str) -> (&str, &str) {
    text.split_at(if text.starts_with(starts_name) { extent(text, is_in_name) } else { 0 })
}

/// The text in quotes that `text` starts with, and the rest. A doubled quote stands for one.
pub(super) fn quoted(text: &str) -> Option<(String, &str)> {
    let quote = text.chars().next().filter(|first| matches!(first, '\'' | '"'))?;
    let (mut inside, mut rest) = (String::new(), &text[1..]);
    loop {
        let (part, after) = rest.split_once(quote)?;
        inside += part;
        let Some(more) = after.strip_prefix(quote) else { return Some((inside, after)) };
        inside.push(quote);
        rest = more;
    }
}

pub(super) struct Fields<'a> {
    pub label: &'a str,
    /// What follows the label.
    pub statement: &'a str,
    /// The statement's first word, in lower case.
    pub word: String,
    pub operand: &'a str,
}

impl<'a> Fields<'a> {
    /// A label stands at the margin, before a colon, or before what gives it a value.
    pub fn of(code: &'a str) -> Self {
        let (name, after) = leading_name(code.trim_start());
        let is_counted =
            after.strip_prefix(':').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        let colon = after.strip_prefix(':').filter(|rest| !rest.starts_with(starts_name));
        let next = after.trim_start();
        let is_assigned = ["=", "+=", "-=", "++", "--"].iter().any(|sign| next.starts_with(sign))
            || leading_name(next).0.eq_ignore_ascii_case("equ")
            || leading_name(next).0.eq_ignore_ascii_case("set")
                && leading_name(next).1.starts_with([' ', '\t'])
                && !is_mnemonic(&name.to_ascii_lowercase());
        let (label, statement) = match colon {
            // A colon alone at the margin is a label with no name.
            _ if code.trim_end() == ":" => ("", ""),
            _ if name.is_empty() => ("", code),
            _ if is_counted => (name, after),
            Some(rest) => (name, rest),
            None if code.starts_with(name) => (name, after.strip_prefix(':').unwrap_or(after)),
            None if is_assigned => (name, after),
            None => ("", code),
        };
        Self { label, ..Self::of_statement(statement) }
    }

    pub fn of_statement(statement: &'a str) -> Self {
        let statement = statement.trim();
        let len = match statement.as_bytes() {
            [b'=', ..] => 1,
            [b'+' | b'-' | b'*', b'=' | b'+' | b'-', ..] => 2,
            [b':', ..] => split(statement, char::is_whitespace)[0].len(),
            [b'#', ..] => 1 + extent(&statement[1..], is_in_name),
            _ => extent(statement, |c| is_in_name(c) || c == ':'),
        };
        let (word, operand) = statement.split_at(len);
        Self { label: "", statement, word: word.to_ascii_lowercase(), operand: operand.trim() }
    }
}
