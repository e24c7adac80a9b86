//! Puts a statement of SjASMPlus's into pasmo's words, where it has them.

use super::lines::{parts_of, split_word};
use super::{IGNORED, SYNONYMS, keyword};

/// The line's first word after its label, as pasmo has it. Empty unless it is a keyword.
pub(in crate::toolchain::asmz80) fn keyword_of(line: &str) -> String {
    let word = parts_of(line).1;
    // An `@` keeps a macro of the same name from being called.
    let keyword = keyword(word.strip_prefix('@').unwrap_or(word)).unwrap_or_default();
    let synonym = SYNONYMS.iter().find(|&&(synonym, _)| synonym == keyword);
    synonym.map_or(keyword, |&(_, usual)| usual.to_owned())
}

pub(in crate::toolchain::asmz80) fn in_usual_words(line: &str) -> String {
    let (label, _, operands) = parts_of(line);
    let (name, parameters) = split_word(operands);
    let statement = match keyword_of(line).as_str() {
        "" => return line.to_owned(),
        "macro"
            if label.is_empty()
                && parameters.starts_with(char::is_whitespace)
                && !parameters.trim().starts_with(',') =>
        {
            format!(" macro {name},{parameters}")
        }
        "ifn" => format!(" if !({operands})"),
        "assert" => format!(" assert {}", without_message(operands)),
        "dg" => in_bytes(operands, 8, |c| if "-._".contains(c) { '0' } else { '1' }, '%'),
        "dh" => in_bytes(&operands.replace(['"', '\'', ','], ""), 2, |c| c, '$'),
        jump @ ("jr" | "jp" | "djnz" | "call") => format!(" {jump} {}", with_target(operands)),
        keyword if IGNORED.contains(&keyword) => format!(" {keyword}"),
        keyword => format!(" {keyword} {operands}"),
    };
    if label.is_empty() { statement } else { format!("{label}:{statement}") }
}

/// In a jump, `1b` is not binary but a numbered label, as `1_b` is anywhere.
fn with_target(operands: &str) -> String {
    let (before, target) = operands.split_at(operands.rfind(',').map_or(0, |at| at + 1));
    let (word, after) = split_word(target);
    match word.strip_suffix(['b', 'B', 'f', 'F']).filter(|digits| digits.parse::<u32>().is_ok()) {
        Some(digits) => format!("{before}{digits}_{}{after}", &word[digits.len()..]),
        None => operands.to_owned(),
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

/// DG or DH as a DB, with so many digits to a byte.
fn in_bytes(text: &str, count: usize, digit: fn(char) -> char, radix: char) -> String {
    let digits: Vec<_> = text.chars().filter(|c| !c.is_whitespace()).map(digit).collect();
    if digits.len() % count != 0 {
        return format!(" .error each byte takes {count} characters");
    }
    let bytes = digits.chunks(count).map(|byte| String::from_iter([&[radix], byte].concat()));
    format!(" db {}", bytes.collect::<Vec<_>>().join(","))
}
