//! A 6502 assembler for the lab dialect, with expressions, strings, local labels and includes.
//!
//! An operand's width follows its spelling, never a label's value, so the first pass knows every
//! size and two passes are always enough. `docs/assembler.md` describes the language.

mod encode;
mod expression;
mod image;
mod lexer;
mod lines;
mod listings;
mod parser;
mod symbols;

use std::ops::Range;

use super::{Diagnostics, Program, Source};
pub use listings::find_listings;

/// A mistake within one line.
#[derive(Debug)]
struct Mistake {
    span: Range<usize>,
    cause: String,
}

impl Mistake {
    fn at<T>(span: &Range<usize>, cause: impl Into<String>) -> Result<T, Self> {
        Err(Self { span: span.clone(), cause: cause.into() })
    }
}

/// Assembles a source that includes nothing. Code starts at `origin` until a `*=` moves it.
///
/// # Errors
/// Every mistake in the source.
pub fn assemble(source: &Source, origin: u16) -> Result<Program, Diagnostics> {
    assemble_with(source, origin, &|_| Err("this program must be a single file".to_owned()))
}

/// Assembles a source, asking `include` for the text of each file that it includes.
///
/// # Errors
/// Every mistake in the source, among them any reason that `include` gives for refusing a file.
pub fn assemble_with(
    source: &Source,
    origin: u16,
    include: &dyn Fn(&str) -> Result<String, String>,
) -> Result<Program, Diagnostics> {
    image::build(&lines::read(source, include)?, origin)
}
