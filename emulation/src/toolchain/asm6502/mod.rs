//! A 6502 assembler for the lab dialect, with expressions, strings, local labels and includes.
//!
//! An operand's width follows its spelling, never a label's value, so the first pass knows every
//! size and two passes are always enough. `docs/machines/assembler.md` describes the language.

mod encode;
mod image;
mod lexer;
mod lines;
mod listings;
mod parser;

use super::assembly::includes::refuse;
use super::{Diagnostics, Include, Program, Source};
pub(super) use listings::classify;
pub(crate) use parser::word_kind;

/// Assembles a source that includes nothing. Code starts at `origin` until a `*=` moves it.
///
/// # Errors
/// Every mistake in the source.
pub fn assemble(source: &Source, origin: u16) -> Result<Program, Diagnostics> {
    assemble_with(source, origin, &refuse)
}

/// Assembles a source, asking `include` for the text of each file that it includes.
///
/// # Errors
/// Every mistake in the source, among them any reason that `include` gives for refusing a file.
pub fn assemble_with(
    source: &Source,
    origin: u16,
    include: Include<String>,
) -> Result<Program, Diagnostics> {
    image::build(lines::Lines::read(source, include)?, origin)
}
