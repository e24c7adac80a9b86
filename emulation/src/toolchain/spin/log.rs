//! The mistakes of one file, gathered so that compiling can go on past each.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use super::lexer::Token;
use super::{Mistake, Parsed};
use crate::toolchain::{Diagnostic, Source};

/// A text with more mistakes is not Spin, and is not worth reading on.
pub const MAX_MISTAKES: usize = 100;

pub struct Log<'a> {
    source: &'a Source,
    /// The first mistake met on each line, by the offset of that line's start.
    mistakes: RefCell<BTreeMap<usize, Mistake>>,
    /// Names whose declarations failed. A line that uses one would only echo that mistake.
    lost: RefCell<HashSet<String>>,
    warnings: RefCell<Vec<Mistake>>,
}

impl<'a> Log<'a> {
    pub fn new(source: &'a Source) -> Self {
        let (mistakes, lost, warnings) = Default::default();
        Self { source, mistakes, lost, warnings }
    }

    /// Keeps a mistake, or gives it back if there are too many to go on.
    pub fn note(&self, mistake: Mistake) -> Parsed {
        let mut mistakes = self.mistakes.borrow_mut();
        if mistakes.len() >= MAX_MISTAKES {
            return Err(mistake);
        }
        let line = self.source.text[..mistake.span.start].rfind('\n').map_or(0, |at| at + 1);
        mistakes.entry(line).or_insert(mistake);
        Ok(())
    }

    /// Keeps the mistake, if the outcome is one.
    pub fn check<T>(&self, outcome: Parsed<T>) -> Parsed<Option<T>> {
        outcome.map(Some).or_else(|mistake| self.note(mistake).map(|()| None))
    }

    pub fn warn(&self, warning: Mistake) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() < MAX_MISTAKES {
            warnings.push(warning);
        }
    }

    pub fn lose(&self, name: Token) {
        self.lost.borrow_mut().insert(name.text.to_owned());
    }

    pub fn is_lost(&self, name: &Token) -> bool {
        self.lost.borrow().contains(name.text)
    }

    /// Whether all has gone well so far, in this file and its children.
    pub fn is_clean(&self) -> bool {
        self.mistakes.borrow().is_empty() && self.lost.borrow().is_empty()
    }

    /// The mistakes and the warnings, each in the order of the source.
    pub fn finish(self) -> (Vec<Diagnostic>, Vec<Diagnostic>) {
        let place = |mistake: Mistake| mistake.in_source(self.source);
        let mistakes = self.mistakes.into_inner().into_values().map(place).collect();
        (mistakes, self.warnings.into_inner().into_iter().map(place).collect())
    }
}
