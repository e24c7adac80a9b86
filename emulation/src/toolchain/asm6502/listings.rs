//! What a line of 6502 source looks like among prose.

use super::parser::{parse, word_kind};
use crate::toolchain::assembly::shape::Shape;
use crate::toolchain::listings::Kind;
use crate::toolchain::mads;
use crate::toolchain::scan::is_blank;

pub(in crate::toolchain) fn classify(lines: &[&str]) -> Vec<Kind> {
    if let Some(kinds) = mads::classify(lines) {
        return kinds;
    }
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
    word_kind(&first.to_ascii_lowercase()).is_some() || could_be_mnemonic && names_a_number
}
