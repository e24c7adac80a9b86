//! The M2000 language: from source to the bytecode that [`crate::machines::m2000`] runs.

pub(crate) mod code;
mod compiler;
mod containers;
mod control;
mod definitions;
mod expressions;
mod jumps;
mod lexer;
pub(crate) mod library;
mod listings;
mod printing;
mod statements;

use std::ops::Range;
use std::sync::Arc;

use super::{Diagnostic, Diagnostics, Source, SourceLine};
use code::Code;
use lexer::Kind;
pub(crate) use lexer::decimal_length;
pub(crate) use listings::DIALECT;
pub use listings::find_listings;

/// A compiled program. Clones share it.
#[derive(Clone, Debug)]
pub struct Script {
    pub(crate) code: Arc<Code>,
    pub(crate) source: Arc<Source>,
}

impl Script {
    /// A run-time error in the instruction at `address`.
    pub(crate) fn diagnose(&self, address: usize, cause: String) -> Diagnostic {
        Mistake { span: self.code.places[address].span.clone(), cause }.diagnose(&self.source)
    }
}

/// Compiles a listing.
///
/// # Errors
/// The first mistake, or the first use of something that is not supported.
pub fn compile(source: &Source) -> Result<Script, Diagnostics> {
    let code = compiler::compile(lexer::lex(source))
        .map_err(|mistake| Diagnostics(vec![mistake.diagnose(source)]))?;
    Ok(Script { code: Arc::new(code), source: Arc::new(source.clone()) })
}

/// What a listing means: its tokens, without comments, letter case or layout. A line break that
/// parts two statements is the token `"\n"`.
pub fn tokens(listing: &Source) -> Vec<String> {
    // Spaces that a page leaves at the ends of lines would otherwise count inside a brace string.
    let lines: Vec<_> = listing.text.lines().map(str::trim_end).collect();
    let listing = Source::new("", lines.join("\n"));
    let tokens = lexer::lex(&listing);
    let is_edge = |kind: &Kind| matches!(kind, Kind::Symbol("{" | "}") | Kind::End);
    let spell = |(index, token): (usize, &lexer::Token)| match &token.kind {
        Kind::Word(word) => Some(word.clone()),
        Kind::Number(number) => Some(number.to_string()),
        Kind::Text(text) => Some(format!("\"{text}\"")),
        Kind::Symbol(symbol) => Some((*symbol).to_owned()),
        Kind::Invalid(_) => Some(listing.text[token.span.clone()].to_owned()),
        // The lexer never puts a line break first or last.
        Kind::Newline => (!is_edge(&tokens[index - 1].kind) && !is_edge(&tokens[index + 1].kind))
            .then(|| "\n".to_owned()),
        Kind::End => None,
    };
    tokens.iter().enumerate().filter_map(spell).collect()
}

struct Mistake {
    /// Bytes of the whole source.
    span: Range<usize>,
    cause: String,
}

impl Mistake {
    fn diagnose(self, source: &Source) -> Diagnostic {
        let before = &source.text[..self.span.start];
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let text = source.text[start..].split('\n').next().unwrap_or_default();
        let line = source.first_line + before.matches('\n').count();
        Diagnostic {
            place: SourceLine { file: source.name.as_str().into(), line },
            cause: self.cause,
            line_text: text.to_owned(),
            span: self.span.start - start..text.len().min(self.span.end - start),
        }
    }
}
