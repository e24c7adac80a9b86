//! Tells Forth listings from the prose around them.
//!
//! Forth has no syntax to check, but this dialect's words are in capitals. A line is code if it is
//! inside a definition, or has no small letters outside its comments and strings.

use super::Source;
use super::listings::{Dialect, Kind};
use super::page::Strings;
use super::scan::is_blank;

pub(crate) const DIALECT: Dialect = Dialect {
    classify,
    accepts: |run| run.count(Kind::Telltale) > 0,
    code: |text| text.lines().flat_map(words).collect(),
    strings: Strings::Ascii,
    minds_margin: false,
};

fn classify(lines: &[&str]) -> Vec<Kind> {
    let mut defining = false;
    let kind = |line: &&str| {
        let words = words(line);
        let starts_definition = match words[..] {
            [":", _, ..] => true,
            // Other languages put a colon between statements.
            _ => words.contains(&":") && words.last() == Some(&";"),
        };
        let has_small_letters = words.iter().any(|word| word.contains(char::is_lowercase));
        let is_code = defining || words.first() == Some(&":") || !has_small_letters;
        if is_code && (defining || starts_definition) {
            let last_mark = words.iter().rfind(|word| matches!(**word, ":" | ";"));
            defining = last_mark.map_or(defining, |mark| *mark == ":");
        }
        match words[..] {
            [] if is_blank(line) => Kind::Blank,
            [] => Kind::Aside,
            _ if !is_code => Kind::Prose,
            _ if starts_definition => Kind::Telltale,
            [value, "CONSTANT" | "VARIABLE", _, ..] if value.parse::<i32>().is_ok() => {
                Kind::Telltale
            }
            _ if has_small_letters => Kind::Broken,
            _ => Kind::Statement,
        }
    };
    lines.iter().map(kind).collect()
}

/// What a listing means to Forth: its words, with each string as one, and without its comments.
pub fn tokens(listing: &Source) -> Vec<&str> {
    listing.text().lines().flat_map(line_tokens).collect()
}

/// A line's words, less its comments and strings.
fn words(line: &str) -> Vec<&str> {
    line_tokens(line).into_iter().filter_map(|token| token.split_whitespace().next()).collect()
}

fn line_tokens(line: &str) -> Vec<&str> {
    split(line, |word, _| matches!(word, ".\"" | "FILE\"" | "INCLUDE\""))
}

/// A line's tokens, given that a program's own word which ends in a quote takes text, as `."` does.
pub(crate) fn quoting_tokens(line: &str) -> Vec<&str> {
    split(line, |word, before| {
        word.ends_with('"') && !matches!(before, Some(":" | "[COMPILE]" | "'"))
    })
}

/// Comments and strings end with the line if they are not closed. `opens_string` is given a word and
/// the one before it.
fn split(mut line: &str, opens_string: fn(&str, Option<&str>) -> bool) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(word) = line.split_whitespace().next() {
        line = line.trim_start();
        let closed_by =
            |mark| line[word.len()..].find(mark).map_or(line.len(), |at| word.len() + at + 1);
        let end = match word {
            "(" => closed_by(')'),
            _ if opens_string(word, tokens.last().copied()) => closed_by('"'),
            _ => word.len(),
        };
        tokens.extend((word != "(").then(|| &line[..end]));
        line = &line[end..];
    }
    tokens
}
