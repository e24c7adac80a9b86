//! The words that statements are made of, besides the library's functions.

use super::library::Command;
use crate::toolchain::WordKind;

const ROUTINES: [&str; 5] = ["class", "group", "function", "module", "sub"];
const DECLARATIONS: [&str; 6] = ["const", "def", "dim", "global", "let", "local"];
#[rustfmt::skip]
const STATEMENTS: [&str; 22] = [
    "always", "call", "case", "continue", "do", "else", "else.if", "end", "every", "exit", "for",
    "gosub", "if", "input", "loop", "next", "read", "repeat", "select", "swap", "until", "while",
];
#[rustfmt::skip]
const JOINING_WORDS: [&str; 17] = [
    "and", "as", "base", "div", "is", "lambda", "lambda$", "mod", "new", "not", "or", "part",
    "queue", "step", "then", "to", "xor",
];

/// What a word in lower case is, if it begins a statement or joins the parts of one.
pub(crate) fn word_kind(word: &str) -> Option<WordKind> {
    if ROUTINES.contains(&word) {
        Some(WordKind::Definer)
    } else if DECLARATIONS.contains(&word) {
        Some(WordKind::Directive)
    } else {
        let is_listed = STATEMENTS.contains(&word) || JOINING_WORDS.contains(&word);
        (is_listed || Command::named(word).is_some()).then_some(WordKind::Keyword)
    }
}

/// Whether a word in lower case begins a statement.
pub(super) fn is_statement(word: &str) -> bool {
    word_kind(word).is_some() && !JOINING_WORDS.contains(&word)
}
