//! Tells 6502 listings from the prose around them.
//!
//! The danger is a damaged line taken for prose: the listing would lose it in silence. So a line
//! that does not parse stays in, to be reported, whenever it looks like code or is hemmed in by code.

use super::parser::{is_keyword, parse};
use crate::toolchain::Source;
use crate::toolchain::page::Page;

/// In an article, fewer statements than this are a quotation or a coincidence ("and more").
const MIN_STATEMENTS: usize = 3;
/// Other assembly languages share a few mnemonics with this one, but nowhere near this share.
const MIN_PERCENT_VALID: usize = 70;
const SENTENCE_WORDS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    /// A comment or a lone label.
    Aside,
    Statement,
    Broken,
    Prose,
}

/// The 6502 listings in a page, the longest first. A bare source file is one listing.
pub fn find_listings(page: &Page) -> Vec<Source> {
    let lines: Vec<&str> = page.text().lines().collect();
    let mut kinds: Vec<Kind> = lines.iter().map(|line| classify(line)).collect();
    claim_strays(&lines, &mut kinds);

    let count = |run: &[Kind], kind| run.iter().filter(|&&other| other == kind).count();
    let bare = count(&kinds, Kind::Prose) == 0;
    let mut listings = Vec::new();
    let mut start = 0;
    for run in kinds.split(|&kind| kind == Kind::Prose) {
        let (valid, broken) = (count(run, Kind::Statement), count(run, Kind::Broken));
        let is_listing = if bare {
            valid + broken > 0
        } else {
            valid >= MIN_STATEMENTS && 100 * valid >= MIN_PERCENT_VALID * (valid + broken)
        };
        if is_listing {
            listings.push((valid, Source::excerpt(page.name(), &lines, start..start + run.len())));
        }
        start += run.len() + 1;
    }
    listings.sort_by_key(|&(statements, _)| std::cmp::Reverse(statements));
    listings.into_iter().map(|(_, source)| source).collect()
}

fn classify(line: &str) -> Kind {
    if line.trim().is_empty() {
        return Kind::Blank;
    }
    match parse(line, "").map(|parsed| parsed.statement) {
        Ok(None) => Kind::Aside,
        Ok(Some(_)) => Kind::Statement,
        Err(_) if looks_like_code(line) => Kind::Broken,
        Err(_) => Kind::Prose,
    }
}

fn looks_like_code(line: &str) -> bool {
    let code = line.split(';').next().unwrap_or(line);
    let mut words = code.split_whitespace().skip_while(|word| word.ends_with(':'));
    let Some(first) = words.next() else { return false };
    let operand: Vec<&str> = words.collect();
    let plain = |word: &&&str| word.trim_end_matches([',', '.']).chars().all(char::is_alphabetic);
    let is_sentence = 1 + operand.iter().filter(plain).count() >= SENTENCE_WORDS;
    let names_a_number = operand
        .first()
        .is_some_and(|word| word.len() > 1 && word.trim_start_matches('(').starts_with(['#', '$']));
    let could_be_mnemonic = first.len() <= 4 && first.chars().all(|c| c.is_ascii_alphabetic());
    !is_sentence && (is_keyword(first) || could_be_mnemonic && names_a_number)
}

/// Takes back single lines of "prose" that are really damaged code: one that stands between code
/// and touches it, or an indented word or two at a listing's edge.
fn claim_strays(lines: &[&str], kinds: &mut [Kind]) {
    let is_code = |kind: Option<&Kind>| !matches!(kind, None | Some(Kind::Blank | Kind::Prose));
    let filled = |kind: &&Kind| **kind != Kind::Blank;
    let strays: Vec<usize> = (0..kinds.len())
        .filter(|&index| kinds[index] == Kind::Prose && !is_fence(lines[index]))
        .filter(|&index| {
            let (before, after) = (&kinds[..index], &kinds[index + 1..]);
            let touches = [is_code(before.last()), is_code(after.first())];
            let between =
                is_code(before.iter().rfind(filled)) && is_code(after.iter().find(filled));
            let code = lines[index].split(';').next().unwrap_or_default();
            let terse = code.split_whitespace().count() <= 2;
            let indented = code.starts_with(char::is_whitespace);
            let touching = touches.contains(&true);
            touches == [true, true]
                || terse && (between && touching || indented && (between || touching))
        })
        .collect();
    for index in strays {
        kinds[index] = Kind::Broken;
    }
}

/// The line that opens or closes a block of code in Markdown.
fn is_fence(line: &str) -> bool {
    ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence))
}
