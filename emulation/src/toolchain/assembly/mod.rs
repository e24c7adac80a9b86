//! The front end that both assemblers share: tokens, expressions, symbols, includes and the memory
//! image. Each assembler adds its spellings and its instructions.

pub mod expression;
pub mod grammar;
pub mod image;
pub mod includes;
pub mod shape;
pub mod symbols;
pub mod tokens;

use std::ops::Range;

use super::{Mistake, SourceLine};

/// A name where it is defined.
#[derive(Debug)]
pub struct Name {
    pub text: String,
    pub span: Range<usize>,
}

/// A line of source, and what was made of it.
pub struct Line<T> {
    pub place: SourceLine,
    pub text: String,
    pub parsed: T,
}
