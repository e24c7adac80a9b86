//! The commonest forms of MADS, in which most Atari programs are now written. It gives the same
//! executable as MADS, or names the form that it lacks.
//!
//! An operand's width follows its value, and macros are text, so the whole source is walked again
//! until no label moves. `docs/machines/assembler.md` lists the forms.

mod arrays;
mod blocks;
mod buffer;
mod data;
mod defines;
mod directives;
mod expression;
mod file_bytes;
mod flow;
mod instructions;
mod linking;
mod listings;
mod macros;
mod names;
mod output;
mod pass;
mod procedures;
mod shorthand;
mod statements;
mod text;
mod types;
mod unused;

use super::{Diagnostics, Include, Program, Source};
pub(crate) use file_bytes::with_file_bytes;
pub(crate) use listings::{Evidence, evidence};
pub(super) use listings::{classify, is_foreign_word};
use pass::{Lasting, Pass};

const MAX_PASSES: usize = 30;
const UNSUPPORTED: &str = "is not supported; build it with MADS, and run the .xex";

/// What is wrong with a statement.
type Outcome<T = ()> = Result<T, String>;

fn unsupported<T>(form: &str) -> Outcome<T> {
    Err(format!("MADS's {form} {UNSUPPORTED}"))
}

/// Assembles a source, asking `text` for each `icl` file and `bytes` for each `ins` file. Mad
/// Pascal's output, if it fails, is tried again without the procedures that it never calls.
///
/// # Errors
/// Every mistake in the source, and every form that only MADS itself knows.
pub fn assemble(
    source: &Source,
    text: Include<String>,
    bytes: Include<Vec<u8>>,
) -> Result<Program, Diagnostics> {
    let mut whole = Lasting::new(text, bytes);
    match settle(source, &mut whole) {
        Err(_) if unused::is_from_mad_pascal(source) => {
            settle(source, &mut whole.without_unused_procedures())
        }
        outcome => outcome,
    }
}

fn settle(source: &Source, lasting: &mut Lasting) -> Result<Program, Diagnostics> {
    let lines = text::lines(source);
    let mut earlier = names::Table::default();
    for count in 1.. {
        let mut pass = Pass::new(lasting, earlier, source);
        pass.run(&lines);
        let moved = pass.names.moved();
        let wanted = pass.lasting.wanted.as_ref().map(|_| pass.uses.reached());
        let is_settled = moved.is_none() && wanted == pass.lasting.wanted;
        if count == MAX_PASSES
            && let Some((name, line)) = &moved
        {
            pass.complain_at(line, format!("`{name}` has not settled after {MAX_PASSES} passes"));
        }
        if pass.is_abandoned() || count == MAX_PASSES || count > 1 && is_settled {
            return pass.finish();
        }
        earlier = pass.names.into_table();
        lasting.wanted = wanted;
    }
    unreachable!("the last pass returns")
}
