//! A Z80 assembler in pasmo's syntax or SjASMPlus's, with the undocumented instructions.
//!
//! No instruction's size depends on a value, so one pass expands the macros and places every line,
//! and a second fills in the values. Only SjASMPlus's first pass may need to be repeated.
//! `docs/machines/assembler.md` describes the language.

mod code_page;
mod dialects;
mod encode;
mod layout;
mod lexer;
mod listings;
mod macros;
pub(crate) mod opcodes;
mod operand;
mod output;
mod parser;
mod preprocessor;
mod recorder;
mod scopes;
mod sjasm;
mod statement;
mod warnings;

use super::assembly::includes::refuse;
use super::{Diagnostics, Include, Program, Source};
pub(crate) use code_page::with_character_codes;
use dialects::{Dialect, Job};
pub(super) use listings::classify;
pub(crate) use statement::word_kind;

/// Assembles a source that includes nothing. Code starts at 0 until an `ORG` moves it.
///
/// # Errors
/// Every mistake in the source.
pub fn assemble(source: &Source) -> Result<Program, Diagnostics> {
    assemble_with(source, &refuse)
}

/// Assembles a source, asking `include` for the text of each file that it includes.
///
/// # Errors
/// Every mistake in the source, among them any reason that `include` gives for refusing a file.
pub fn assemble_with(source: &Source, include: Include<String>) -> Result<Program, Diagnostics> {
    let binary = &|name: &str| include(name).map(String::into_bytes);
    Job { source, include, binary, is_strict: true }.assemble()
}

/// Assembles a source that was written for another assembler, asking `binary` for the bytes of each
/// file that `INCBIN` names. What pasmo or SjASMPlus lets pass is a warning, where
/// [`assemble_with`] refuses it.
///
/// # Errors
/// Every mistake in the source, among them any reason for refusing a file.
pub fn assemble_with_binaries(
    source: &Source,
    include: Include<String>,
    binary: Include<Vec<u8>>,
) -> Result<Program, Diagnostics> {
    Job { source, include, binary, is_strict: false }.assemble()
}
