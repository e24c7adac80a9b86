//! Tells MADS source from the lab dialect, and from the prose around it.

use super::instructions::is_mnemonic;
use super::text::{Fields, uncommented};
use crate::toolchain::assembly::shape::Shape;
use crate::toolchain::listings::Kind;
use crate::toolchain::scan::is_blank;

/// Words that only an assembler for the Atari has.
const ATARI_WORDS: [&str; 9] = [".reloc", "run", "ini", "icl", "ins", "dta", "opt", "mva", "mwa"];
/// Every MADS source has one of these.
const PLACING_WORDS: [&str; 3] = ["org", "icl", ".reloc"];
const COMMON_WORDS: [&str; 9] = ["org", "equ", "=", "end", "ift", "eli", "els", "eif", "ert"];
/// Words that no other processor of ours has.
const OWN_MNEMONICS: [&str; 14] = [
    "bne", "beq", "icl", "lda", "sta", "ldx", "ldy", "jsr", "rts", "mva", "mwa", "dta", "ins",
    "run",
];

/// How far a 6502 source looks like MADS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    None,
    /// It has `org`, as most assemblers do, so it is MADS only if it is known to be for the Atari.
    Weak,
    Strong,
}

/// Whether a word in lower case begins a statement in other assemblers, but not in the lab dialect.
pub(in crate::toolchain) fn is_foreign_word(word: &str) -> bool {
    let is_dotted = word.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_alphabetic));
    is_dotted || ATARI_WORDS.contains(&word) || COMMON_WORDS.contains(&word)
}

fn codes<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    lines.scan(false, |in_comment, line| Some(uncommented(line, in_comment)))
}

/// The first word of each statement that does not read as a sentence.
fn first_words<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let word = |code: String| Shape::of(&code).map(|_| Fields::of(&code).word);
    codes(lines).filter_map(word).collect()
}

pub(crate) fn evidence(text: &str) -> Evidence {
    let words = first_words(text.lines());
    let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
    match () {
        () if !has(&PLACING_WORDS) || has(&["dcb"]) => Evidence::None,
        () if has(&ATARI_WORDS) => Evidence::Strong,
        () => Evidence::Weak,
    }
}

/// What each line is, if they are 6502 code for another assembler than the lab's. Those for ATasm
/// and ca65 count too, so that they are kept whole to be refused by name.
pub(in crate::toolchain) fn classify(lines: &[&str]) -> Option<Vec<Kind>> {
    let words = first_words(lines.iter().copied());
    let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
    let is_dotted = |word: &&String| word.starts_with('.') && is_foreign_word(word);
    let is_foreign = has(&PLACING_WORDS) || words.iter().filter(is_dotted).count() > 1;
    if !is_foreign || !has(&OWN_MNEMONICS) || has(&["dcb"]) {
        return None;
    }
    let kind = |(line, code): (&&str, String)| {
        let Fields { label, statement, word, .. } = Fields::of(&code);
        let is_known = is_foreign_word(&word)
            || word.split(':').all(is_mnemonic)
            || word.starts_with([':', '*']) && word.len() > 1;
        match () {
            () if is_blank(line) => Kind::Blank,
            () if statement.is_empty() => Kind::Aside,
            () if is_known && (label.is_empty() || Shape::of(&code).is_some()) => Kind::Statement,
            () if is_known && code.contains(['\'', '"', ',']) => Kind::Statement,
            // It may call a macro.
            () if code.starts_with(char::is_whitespace) => Kind::Broken,
            () if !code.ends_with(['.', ':', '!', '?']) && Shape::of(&code).is_some() => {
                Kind::Broken
            }
            () => Kind::Prose,
        }
    };
    Some(lines.iter().zip(codes(lines.iter().copied())).map(kind).collect())
}
