//! SjASMPlus's dialect: what shows a source to be in it, and which of its words are covered.
//!
//! Its operators bind otherwise than pasmo's, so a source is read wholly as the one or the other.

mod definitions;
mod fakes;
mod lines;
mod lists;
mod paging;
mod parser;
mod saving;
mod wording;

use super::statement::is_keyword;
pub(super) use definitions::Definitions;
pub(super) use fakes::fake;
pub(super) use lines::{code_of, parts_of, split_word, statements};
pub(super) use lists::{arguments, items, open_braces};
pub(super) use paging::Paging;
pub(super) use parser::Expressions;
pub(super) use saving::Save;
pub(super) use wording::{in_usual_words, keyword_of};

/// What OPT may change.
#[derive(Clone, Copy)]
pub(super) struct Syntax {
    /// Whether `sub a,b` is two instructions.
    pub lists_operands: bool,
    pub reverses_pop: bool,
}

impl Default for Syntax {
    fn default() -> Self {
        Self { lists_operands: true, reverses_pop: false }
    }
}

/// Its other names for what pasmo has.
#[rustfmt::skip]
const SYNONYMS: [(&str, &str); 25] = [
    ("byte", "db"), ("dm", "db"), ("word", "dw"), ("block", "ds"), ("dup", "rept"),
    ("edup", "endm"), ("endr", "endm"), ("=", "defl"), ("insert", "incbin"), ("binary", "incbin"),
    ("sli", "sll"), ("exa", "ex af,af'"), ("exd", "ex de,hl"), ("dword", "dd"), ("defd", "dd"),
    ("phase", "disp"), ("textarea", "disp"), ("dephase", "ent"), ("unphase", "ent"), ("endt", "ent"),
    ("defg", "dg"), ("defh", "dh"), ("endmod", "endmodule"), ("endw", "endm"), ("defp", "dp"),
];
/// The halves of IX and IY.
#[rustfmt::skip]
const HALVES: [(&str, &str); 8] = [
    ("xh", "ixh"), ("xl", "ixl"), ("yh", "iyh"), ("yl", "iyl"),
    ("hx", "ixh"), ("lx", "ixl"), ("hy", "iyh"), ("ly", "iyl"),
];
#[rustfmt::skip]
const COVERED: [&str; 36] = [
    "device", "savesna", "savetap", "align", "assert", "dz", "dc", "define", "undefine", "module",
    "endmodule", "struct", "ends", "disp", "ent", "opt", "dd", "dg", "dh", "abyte", "abytez", "ifn",
    "elseif", "page", "slot", "mmu", "tapout", "tapend", "abytec", "defarray", "ifused", "ifnused",
    "while", "inchob", "d24", "dp",
];
/// These write other files or messages, or run other tools, and change no byte of the program.
#[rustfmt::skip]
const IGNORED: [&str; 23] = [
    "output", "outend", "savebin", "savedev", "savehob", "savetrd", "emptytap", "emptytrd",
    "sldopt", "cspectmap", "labelslist", "bplist", "setbp", "export", "display", "encoding",
    "save3dos", "savehex", "hexout", "hexend", "setbreakpoint", "shellexec", "size",
];
const REFUSED: [&str; 6] = ["lua", "endlua", "includelua", "savenex", "inctrd", "nextreg"];

/// The usual name of a half of IX or IY.
pub(super) fn half(word: &str) -> Option<&'static str> {
    let is_one_case = word == word.to_ascii_lowercase() || word == word.to_ascii_uppercase();
    HALVES.iter().find(|(half, _)| is_one_case && half.eq_ignore_ascii_case(word)).map(|it| it.1)
}

/// The usual name of a condition.
pub(super) fn condition(word: &str) -> &str {
    match word {
        "s" | "S" => "m",
        "ns" | "NS" => "p",
        usual => usual,
    }
}

/// Whether a word in lower case is a directive that pasmo lacks.
fn is_own(word: &str) -> bool {
    SYNONYMS.iter().any(|&(synonym, _)| synonym == word)
        || [&COVERED[..], &IGNORED, &REFUSED].iter().any(|set| set.contains(&word))
}

/// A word as a keyword: in lower case, and without the dot that a directive may have.
pub(super) fn keyword(word: &str) -> Option<String> {
    let word = word.strip_prefix('.').unwrap_or(word).to_ascii_lowercase();
    (is_keyword(&word) || is_own(&word)).then_some(word)
}

/// Whether a line that pasmo refuses, for this cause, is of a kind that SjASMPlus takes.
pub(super) fn is_telltale(line: &str, cause: &str) -> bool {
    let code = line.split(';').next().unwrap_or_default();
    let is_directive =
        |word: &str| keyword(word).is_some_and(|keyword| is_own(&keyword) || word.starts_with('.'));
    let is_numbered_label = code.split_once(':').is_some_and(|(label, _)| {
        label.starts_with(|first: char| first.is_ascii_digit()) && label.parse::<u16>().is_ok()
    });
    code.split_whitespace().take(2).any(is_directive)
        || is_numbered_label
        || names_macro_without_comma(code)
        || code.trim_start().starts_with("//")
        || code.trim_start().starts_with("/*")
        || cause.starts_with("`.") && cause.contains("already defined")
}

/// `MACRO name a,b`, where pasmo has `MACRO name,a,b`.
fn names_macro_without_comma(code: &str) -> bool {
    let words: Vec<_> = code.split(',').next().unwrap_or_default().split_whitespace().collect();
    matches!(words[..], [first, _, _] if first.eq_ignore_ascii_case("macro"))
}

/// Whether a line ends a repeat with a word that pasmo would take for a label.
pub(super) fn ends_repeat(line: &str) -> bool {
    let mut words = line.split(';').next().unwrap_or_default().split_whitespace();
    matches!(words.next().and_then(keyword).as_deref(), Some("endr" | "edup"))
}

/// Whether a line is surely one of its directives, and not prose that starts with such a word.
pub(super) fn is_directive(line: &str) -> bool {
    let mut words = line.split(';').next().unwrap_or_default().split_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    match keyword(first).as_deref() {
        Some("device") => second.to_ascii_lowercase().starts_with("zxspectrum"),
        Some("savesna" | "savetap" | "savebin" | "savenex" | "sldopt" | "cspectmap" | "edup") => {
            true
        }
        _ => false,
    }
}
