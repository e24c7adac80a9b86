//! From what a user saved to bytes that a machine runs.

pub mod asm6502;
pub mod asmz80;
mod assembly;
pub(crate) mod assembly_listings;
mod diagnostic;
pub mod forth;
pub(crate) mod include;
pub(crate) mod listings;
pub mod m2000;
pub mod mads;
mod mistake;
pub mod page;
mod program;
mod scan;
pub mod spin;
pub mod tap;
pub mod xex;

pub use diagnostic::{Diagnostic, Diagnostics};
pub use include::{Include, IncludeError};
use mistake::Mistake;
pub use program::Program;
pub(crate) use program::{Content, Slot};

/// What a language makes of one of its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    /// An instruction, a statement, or another word that a program runs.
    Keyword,
    /// A word for the toolchain, or one that opens a section.
    Directive,
    /// A directive that gives a meaning to the name after it.
    Definer,
}

/// Source text, and what to call it in messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
    first_line: usize,
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine {
    /// The file's name.
    pub file: std::sync::Arc<str>,
    /// The line's number, counting from 1.
    pub line: usize,
}

impl Source {
    /// A whole file.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), first_line: 1 }
    }

    /// One of its lines, by its number in the file.
    pub(crate) fn place(&self, line: usize) -> SourceLine {
        SourceLine { file: self.name.as_str().into(), line }
    }

    /// Each of its lines, with its place.
    fn lines(&self) -> impl Iterator<Item = (SourceLine, &str)> {
        let SourceLine { file, line } = self.place(self.first_line);
        (line..).map(move |line| SourceLine { file: file.clone(), line }).zip(self.text.lines())
    }

    /// The source text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The numbers of the lines that it takes up in its file, counting from 1.
    pub fn line_numbers(&self) -> std::ops::RangeInclusive<usize> {
        self.first_line..=self.first_line + self.text.lines().count().saturating_sub(1)
    }
}
