//! The program's lines, and ways to get about among them.

use std::sync::Arc;

use flipside_emulation::reader::Syntax;
use flipside_emulation::toolchain::SourceLine;

use crate::flip::Workpiece;
use crate::passage::defined;

/// A line that made code or data.
pub(super) struct CodeLine {
    pub place: SourceLine,
    text: String,
    /// Whether it is the first such line of a routine.
    opens: bool,
    pub is_sealed: bool,
}

pub(super) struct Code {
    /// File by file, in order. A program has at least one.
    pub lines: Vec<CodeLine>,
    syntax: Syntax,
}

impl Code {
    pub fn new(workpiece: &Arc<Workpiece>, is_sealed: impl Fn(&SourceLine) -> bool) -> Self {
        let with_code = std::collections::BTreeSet::from_iter(workpiece.editor.lines());
        let mut lines = Vec::new();
        for (file, text) in &workpiece.files {
            let mut opens = true;
            for (line, text) in (1..).zip(text.lines()) {
                let place = SourceLine { file: file.clone(), line };
                opens |= defined(workpiece.language, text).is_some();
                if with_code.contains(&place) {
                    let (opens, is_sealed) = (std::mem::take(&mut opens), is_sealed(&place));
                    lines.push(CodeLine { place, text: text.to_owned(), opens, is_sealed });
                }
            }
        }
        if lines.is_empty() {
            let place = SourceLine { file: "".into(), line: 1 };
            lines.push(CodeLine { place, text: String::new(), opens: true, is_sealed: false });
        }
        Self { lines, syntax: workpiece.language.info().syntax }
    }

    /// Every other line's index, going round from this one forwards or backwards, and lastly its own.
    fn round_from(&self, index: usize, way: i64) -> impl Iterator<Item = usize> + use<> {
        let count = self.lines.len() as i64;
        (1..=count).map(move |step| (index as i64 + step * way).rem_euclid(count) as usize)
    }

    pub fn beside(&self, index: usize, way: i64) -> usize {
        self.round_from(index, way).next().unwrap_or(index)
    }

    /// The start of the next routine, or of the next stretch of one, that is not sealed.
    pub fn next_routine(&self, index: usize, way: i64) -> usize {
        let is_start =
            |&at: &usize| self.lines[at].opens || self.lines[self.beside(at, -1)].is_sealed;
        let starts = || self.round_from(index, way).filter(is_start);
        let routines = || self.round_from(index, way).find(|&at| self.lines[at].opens);
        starts().find(|&at| !self.lines[at].is_sealed).or_else(routines).unwrap_or(index)
    }

    pub fn mentions(&self, index: usize, symbol: &str) -> bool {
        let parts = |next: char| match self.syntax {
            Syntax::Forth => next.is_whitespace(),
            _ => !next.is_alphanumeric() && next != '_',
        };
        self.lines[index].text.split(parts).any(|word| word.eq_ignore_ascii_case(symbol))
    }

    pub fn next_mention(&self, index: usize, symbol: &str) -> Option<usize> {
        self.round_from(index, 1).find(|&at| self.mentions(at, symbol))
    }

    pub fn find(&self, holds: impl Fn(&SourceLine) -> bool) -> impl Iterator<Item = usize> {
        (0..self.lines.len()).filter(move |&at| holds(&self.lines[at].place))
    }
}
