//! An object's bytes as they are written, within the size of the hub.

use std::ops::Range;

use super::lexer::Token;
use super::{Parsed, RAM};
use crate::toolchain::Content;

/// Bytes, and the lines that they come from.
#[derive(Clone, Default)]
pub struct Image {
    pub bytes: Vec<u8>,
    /// Runs of bytes, in order, each with its line counted from 0.
    pub lines: Vec<(Range<usize>, usize)>,
    /// The runs that are not bytecode, in order.
    pub contents: Vec<(Range<usize>, Content)>,
}

impl Image {
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn check_room(&self, more: usize, place: Token) -> Parsed {
        if self.len() + more > RAM {
            return place.mistake("the object does not fit in the hub's 32 KB");
        }
        Ok(())
    }

    pub fn extend(&mut self, bytes: &[u8], line: usize) {
        let start = self.len();
        self.bytes.extend(bytes);
        match self.lines.last_mut() {
            Some((run, last)) if *last == line => run.end += bytes.len(),
            _ if bytes.is_empty() => {}
            _ => self.lines.push((start..start + bytes.len(), line)),
        }
    }

    /// Says what the last `len` bytes are.
    pub fn note(&mut self, len: usize, content: Content) {
        if len > 0 {
            self.contents.push((self.len() - len..self.len(), content));
        }
    }

    /// Fills in a long of the table at its start.
    pub fn set_entry(&mut self, index: usize, low: usize, high: usize) {
        let long = (high << 16 | low) as u32;
        self.bytes[4 * index..][..4].copy_from_slice(&long.to_le_bytes());
    }
}
