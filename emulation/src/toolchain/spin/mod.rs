//! A compiler for Spin 1 and its assembly language, PASM.
//!
//! There is no syntax tree. An object's declarations are read first, so that each method can be
//! turned into bytecode as it is parsed. `docs/machines/spin.md` describes the language as it is read here.

mod builtins;
mod clock;
mod code;
mod conditions;
mod constant;
mod cursor;
mod data;
mod declarations;
mod expression;
mod image;
mod lexer;
pub(crate) mod library;
mod link;
mod listings;
mod loader;
mod log;
mod method;
mod object;
mod opcodes;
mod operators;
mod outline;
pub(crate) mod pasm;
mod scope;
mod statement;
mod text;
mod variable;

use super::{Diagnostics, Include, Mistake, Program, Source};
pub use link::eeprom;
pub(crate) use link::{BOOT_FRAME, variables_end};
pub(crate) use listings::DIALECT;
pub use outline::tokens;
pub(crate) use scope::word_kind;
pub use text::source;

/// The bytes of hub RAM.
const RAM: usize = 0x8000;

/// Gives the contents of the file that an `OBJ` or a `FILE` names, or the reason why not.
type Read<'a> = Include<'a, Vec<u8>>;

/// Compiles a top object and all below it into a `.binary` image. `read` is asked for the file of
/// each `OBJ`, with `.spin` added, and of each `FILE`.
///
/// The symbols are in lower case, and give the hub address of each method's first bytecode, each
/// variable and each `DAT` label. Those of children go by `child.name` or `child[1].name`.
///
/// # Errors
/// The first mistake of each line, a child's before its parent's. One may be a reason that `read`
/// gives for refusing a file.
pub fn compile(top: &Source, read: Include<Vec<u8>>) -> Result<Program, Diagnostics> {
    let (object, warnings) = loader::load(top, read)?;
    let program = link::link(&object).map_err(|mistake| mistake.report(top))?;
    Ok(Program { warnings, ..program })
}

type Parsed<T = ()> = Result<T, Mistake>;
