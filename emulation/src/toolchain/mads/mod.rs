//! The commonest forms of MADS, in which most Atari programs are now written. It gives the same
//! executable as MADS, or names the form that it lacks.
//!
//! An operand's width follows its value, and macros are text, so the whole source is walked again
//! until no label moves. `docs/machines/assembler.md` lists the forms.

mod arrays;
mod blocks;
mod buffer;
mod data;
mod directives;
mod expression;
mod flow;
mod instructions;
mod listings;
mod macros;
mod names;
mod output;
mod pass;
mod procedures;
mod shorthand;
mod text;
mod types;

use super::{Diagnostics, Include, Program, Source};
pub(crate) use listings::{Evidence, evidence};
pub(super) use listings::{classify, is_foreign_word};
use pass::{Lasting, Pass};

const MAX_PASSES: usize = 20;
const UNSUPPORTED: &str = "is not supported; build it with MADS, and run the .xex";

/// What is wrong with a statement.
type Outcome<T = ()> = Result<T, String>;

fn unsupported<T>(form: &str) -> Outcome<T> {
    Err(format!("MADS's {form} {UNSUPPORTED}"))
}

/// Assembles a source, asking `text` for each `icl` file and `bytes` for each `ins` file.
///
/// # Errors
/// Every mistake in the source, and every form that only MADS itself knows.
pub fn assemble(
    source: &Source,
    text: Include<String>,
    bytes: Include<Vec<u8>>,
) -> Result<Program, Diagnostics> {
    let lines = text::lines(source);
    let mut lasting = Lasting::new(text, bytes);
    let mut earlier = names::Table::default();
    for count in 1.. {
        let mut pass = Pass::new(&mut lasting, earlier, source);
        pass.run(&lines);
        let moved = pass.names.moved();
        if count == MAX_PASSES
            && let Some((name, line)) = &moved
        {
            pass.complain_at(line, format!("`{name}` has not settled after {MAX_PASSES} passes"));
        }
        if pass.is_abandoned() || count == MAX_PASSES || count > 1 && moved.is_none() {
            return pass.finish();
        }
        earlier = pass.names.into_table();
    }
    unreachable!("the last pass returns")
}
