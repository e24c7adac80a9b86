//! Finds a tour's stop in a listing, by the symbol that it hangs on.

use std::ops::Range;
use std::sync::Arc;

use flipside_emulation::reader::{Language, Syntax};
use flipside_emulation::toolchain::WordKind;

use super::Stop;

/// The lines of a stop, and the file that they are in.
#[derive(Clone)]
pub struct Passage {
    pub file: Arc<str>,
    pub text: Arc<str>,
    /// Counted from 1.
    pub lines: Range<usize>,
}

impl Passage {
    pub(super) fn find(
        stop: &Stop,
        language: Language,
        file: &Arc<str>,
        text: &Arc<str>,
    ) -> Option<Self> {
        let lines: Vec<_> = text.lines().collect();
        let definition = |from: usize, wanted: Option<&str>| {
            let is_wanted = |name: &str| wanted.is_none_or(|it| it.eq_ignore_ascii_case(name));
            (from..lines.len()).find(|&at| defined(language, lines[at]).is_some_and(is_wanted))
        };
        let first = definition(0, Some(stop.symbol))?;
        let next = definition(first + 1, stop.until);
        // What stands at the margin before the next definition introduces that one.
        let is_code = |line: &&str| line.starts_with([' ', '\t']) && !line.trim().is_empty();
        let closes = |line: &&str| matches!(line.trim_end(), "}" | "End Sub" | "End Function");
        let own = &lines[first..next.or(stop.until.is_none().then_some(lines.len()))?];
        let length = own.iter().position(closes).or(own.iter().rposition(is_code)).unwrap_or(0) + 1;
        Some(Self { file: file.clone(), text: text.clone(), lines: first + 1..first + 1 + length })
    }
}

/// The symbol that a line defines. Local labels do not count.
fn defined(language: Language, line: &str) -> Option<&str> {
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
