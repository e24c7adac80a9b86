//! The M2000 language: from source to the bytecode that [`crate::machines::m2000`] runs.

mod applications;
mod assignments;
mod cells;
mod classes;
pub(crate) mod code;
mod commands;
mod compiler;
mod containers;
mod control;
mod cursor;
pub(crate) mod decimal;
mod definitions;
mod enumerations;
mod events;
mod expressions;
mod fragments;
mod greek;
mod groups;
mod jumps;
mod keywords;
mod lacks;
mod lexer;
pub(crate) mod library;
mod listings;
mod literals;
pub(crate) mod number;
mod paths;
mod printing;
mod recovery;
mod statements;
mod stock;
mod structures;
mod types;

use std::sync::Arc;

use super::{Diagnostic, Diagnostics, Mistake, Source};
pub(crate) use classes::{SUPERCLASS, TYPE_MARK};
use code::Code;
pub(crate) use events::HANDLERS;
pub(crate) use greek::kind_letter;
pub(crate) use groups::REMOVE;
pub(crate) use keywords::word_kind;
pub(crate) use lacks::need;
use lexer::Kind;
pub(crate) use listings::DIALECT;
pub(crate) use literals::{decimal_length, leading_literal};

/// A compiled program. Clones share it.
#[derive(Clone, Debug)]
pub struct Script {
    pub(crate) code: Arc<Code>,
    pub(crate) source: Arc<Source>,
}

impl Script {
    /// A run-time error in the instruction at `address`.
    pub(crate) fn diagnose(&self, address: usize, cause: String) -> Diagnostic {
        Mistake { span: self.code.places[address].span.clone(), cause }.in_source(&self.source)
    }
}

/// Compiles a listing.
///
/// # Errors
/// Every mistake, and every use of something that is not supported.
pub fn compile(source: &Source) -> Result<Script, Diagnostics> {
    let code = compiler::compile(source).map_err(|mistakes| {
        Diagnostics(mistakes.into_iter().map(|mistake| mistake.in_source(source)).collect())
    })?;
    Ok(Script { code: Arc::new(code), source: Arc::new(source.clone()) })
}

/// What a listing means: its tokens, without comments, letter case or layout. A line break that
/// parts two statements is the token `"\n"`.
pub fn tokens(listing: &Source) -> Vec<String> {
    // The blank lines and trailing spaces that a page leaves would otherwise count inside a brace string.
    let lines = listing.text.lines().map(str::trim_end);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    let listing = Source::new("", lines.join("\n"));
    let tokens = lexer::lex(&listing);
    let is_edge = |kind: &Kind| matches!(kind, Kind::Symbol("{" | "}") | Kind::End);
    let spell = |(index, token): (usize, &lexer::Token)| match &token.kind {
        Kind::Word(word) => Some(word.clone()),
        Kind::Number(number) => Some(number.to_string()),
        Kind::Text(text) => Some(format!("\"{text}\"")),
        Kind::Symbol(symbol) => Some((*symbol).to_owned()),
        Kind::Typed(_) | Kind::Big(_) | Kind::Invalid(_) => {
            Some(listing.text[token.span.clone()].to_owned())
        }
        // The lexer never puts a line break first or last.
        Kind::Newline => (!is_edge(&tokens[index - 1].kind) && !is_edge(&tokens[index + 1].kind))
            .then(|| "\n".to_owned()),
        Kind::End => None,
    };
    tokens.iter().enumerate().filter_map(spell).collect()
}
