//! Opens included files, within a limit and never inside themselves.

use std::ops::Range;

use crate::toolchain::include::{Include, IncludeError, MAX_INCLUDES};
use crate::toolchain::{Mistake, Source};

/// The [`Include`] of a program that may include nothing.
pub fn refuse(_name: &str) -> Result<String, IncludeError> {
    Err(IncludeError::SingleFile)
}

pub struct Includes<'a> {
    read: Include<'a, String>,
    count: usize,
    open: Vec<String>,
}

impl<'a> Includes<'a> {
    pub fn new(main: &Source, read: Include<'a, String>) -> Self {
        Self { read, count: 0, open: vec![main.name.clone()] }
    }

    /// Reads a file, which stays open until `leave`.
    pub fn enter(&mut self, name: &str, span: &Range<usize>) -> Result<Source, Mistake> {
        self.open(name).or_else(|why| Mistake::at(span, format!("cannot include {name}: {why}")))
    }

    /// As `enter`, for a caller that has other places to look.
    pub fn open(&mut self, name: &str) -> Result<Source, IncludeError> {
        self.count += 1;
        let text = if self.open.iter().any(|open| open == name) {
            Err(IncludeError::Circular)
        } else if self.count > MAX_INCLUDES {
            Err(IncludeError::TooMany)
        } else {
            (self.read)(name)
        }?;
        self.open.push(name.to_owned());
        Ok(Source::new(name, text))
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }
}
