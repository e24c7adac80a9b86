//! What a line of 6502 source looks like among prose.

use super::parser::{is_keyword, parse};
use crate::toolchain::assembly::listings::{self, Shape, Tie};
use crate::toolchain::listings::{Dialect, Kind};
use crate::toolchain::page::Page;
use crate::toolchain::scan::is_blank;
use crate::toolchain::{Source, asmz80};

pub(crate) const DIALECT: Dialect = listings::dialect(|lines| {
    listings::against(classify(lines), &asmz80::classify(lines), Tie::Won)
});

/// The 6502 listings in a page, the longest first. A bare source file is one listing.
pub fn find_listings(page: &Page) -> Vec<Source> {
    DIALECT.sources(page)
}

pub(in crate::toolchain) fn classify(lines: &[&str]) -> Vec<Kind> {
    let kind = |line: &&str| match parse(line, "").map(|parsed| parsed.statement) {
        Ok(None) if is_blank(line) => Kind::Blank,
        Ok(None) => Kind::Aside,
        Ok(Some(_)) => Kind::Statement,
        Err(_) if Shape::of(line).is_some_and(looks_like_code) => Kind::Broken,
        Err(_) => Kind::Prose,
    };
    lines.iter().map(kind).collect()
}

fn looks_like_code(Shape { first, operand }: Shape) -> bool {
    let names_a_number =
        operand.len() > 1 && operand.trim_start_matches('(').starts_with(['#', '$']);
    let could_be_mnemonic = first.len() <= 4 && first.chars().all(|c| c.is_ascii_alphabetic());
    is_keyword(first) || could_be_mnemonic && names_a_number
}
