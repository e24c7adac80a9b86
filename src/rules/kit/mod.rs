//! What the games' rules have in common.

mod bookmark;
mod editions;
mod fingerprint;

use flipside_core::flip::Unplayable;
use flipside_emulation::toolchain::Program;
use serde::{Deserialize, Serialize};

pub use bookmark::{Bookmark, News};
pub(crate) use editions::{house_file, included, main_file, one_source};
#[cfg(test)]
pub(crate) use fingerprint::text_hash;
pub(crate) use fingerprint::{Fingerprint, Form};

/// The options of a game that has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NoOptions {}

/// A symbol that a bridge needs, in a program that the player may have edited.
pub(crate) fn landmark(program: &Program, name: &'static str) -> Result<u16, Unplayable> {
    program.symbol(name).ok_or(Unplayable::Lacks(name))
}

/// A figure on the records page, or a dash while there is none.
pub(crate) fn or_dash(figure: Option<impl ToString>) -> String {
    figure.map_or("–".to_owned(), |figure| figure.to_string())
}
