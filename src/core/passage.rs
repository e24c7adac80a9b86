//! Finds a passage in a listing by the symbol that it defines, so that none of its text need be known.

use std::ops::Range;
use std::sync::Arc;

use flipside_emulation::reader::{Language, Syntax};
use flipside_emulation::toolchain::{SourceLine, WordKind};

/// Some lines, and the file that they are in.
#[derive(Clone)]
pub struct Passage {
    pub file: Arc<str>,
    pub text: Arc<str>,
    /// Counted from 1.
    pub lines: Range<usize>,
}

impl Passage {
    /// From a symbol's definition to that of `until`, or else to the next.
    pub(crate) fn find(
        symbol: &str,
        until: Option<&str>,
        language: Language,
        file: &Arc<str>,
        text: &Arc<str>,
    ) -> Option<Self> {
        let lines: Vec<_> = text.lines().collect();
        let definition = |from: usize, wanted: Option<&str>| {
            let is_wanted = |name: &str| wanted.is_none_or(|it| it.eq_ignore_ascii_case(name));
            (from..lines.len()).find(|&at| defined(language, lines[at]).is_some_and(is_wanted))
        };
        let first = definition(0, Some(symbol))?;
        let next = definition(first + 1, until);
        // What stands at the margin before the next definition introduces that one.
        let is_code = |line: &&str| line.starts_with([' ', '\t']) && !line.trim().is_empty();
        let closes = |line: &&str| matches!(line.trim_end(), "}" | "End Sub" | "End Function");
        let own = &lines[first..next.or(until.is_none().then_some(lines.len()))?];
        let length = own.iter().position(closes).or(own.iter().rposition(is_code)).unwrap_or(0) + 1;
        Some(Self { file: file.clone(), text: text.clone(), lines: first + 1..first + 1 + length })
    }

    pub fn contains(&self, line: &SourceLine) -> bool {
        self.file == line.file && self.lines.contains(&line.line)
    }
}

/// The symbol that a line defines. Local labels do not count.
pub(crate) fn defined(language: Language, line: &str) -> Option<&str> {
    let syntax = language.info().syntax;
    let is_in_name = |next: char| match syntax {
        Syntax::Forth => !next.is_whitespace(),
        _ => next.is_alphanumeric() || matches!(next, '_' | '$'),
    };
    let (first, rest) = line.split_at(line.find(|next| !is_in_name(next)).unwrap_or(line.len()));
    let second = rest.trim_start().split(|next| !is_in_name(next)).next();
    let kind = language.word_kind(first);
    match syntax {
        _ if first.is_empty() => None,
        Syntax::Assembly => rest.starts_with(':').then_some(first),
        Syntax::Basic if rest.to_lowercase().replace(' ', "").starts_with("=lambda") => Some(first),
        Syntax::Basic => second.filter(|_| matches!(&*first.to_lowercase(), "sub" | "function")),
        _ if kind == Some(WordKind::Definer) => second,
        Syntax::Spin => Some(first),
        Syntax::Forth => None,
    }
}
