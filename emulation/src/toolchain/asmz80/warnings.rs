//! What pasmo and SjASMPlus let pass, though it is often a mistake.

use std::cell::RefCell;
use std::ops::Range;

use crate::toolchain::{Diagnostic, Mistake, SourceLine};

const MAX_WARNINGS: usize = 10;

#[derive(Default)]
pub(super) struct Warnings {
    /// Whether each is an error.
    pub is_strict: bool,
    /// Those of the line at hand.
    pending: RefCell<Vec<Mistake>>,
    settled: RefCell<Vec<Diagnostic>>,
}

impl Warnings {
    pub fn new(is_strict: bool) -> Self {
        Self { is_strict, ..Self::default() }
    }

    pub fn tolerate(&self, span: &Range<usize>, cause: impl Into<String>) -> Result<(), Mistake> {
        if self.is_strict {
            return Mistake::at(span, cause.into());
        }
        self.add(span, cause);
        Ok(())
    }

    pub fn add(&self, span: &Range<usize>, cause: impl Into<String>) {
        self.pending.borrow_mut().push(Mistake { span: span.clone(), cause: cause.into() });
    }

    /// Says which line the latest were in.
    pub fn settle(&self, place: &SourceLine, text: &str) {
        let mut settled = self.settled.borrow_mut();
        for mistake in self.pending.take() {
            if settled.len() < MAX_WARNINGS && settled.iter().all(|it| it.place != *place) {
                settled.push(mistake.in_line(place, text));
            }
        }
    }

    pub fn take(&self) -> Vec<Diagnostic> {
        self.settled.take()
    }
}
