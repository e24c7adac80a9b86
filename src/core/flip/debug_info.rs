//! What the inspector is told of the program that a game's machine runs.

use flipside_emulation::toolchain::{Program, Source};

use super::{Bridge, Game};
use crate::flip::Sources;

#[derive(Clone, Default)]
pub struct DebugInfo {
    /// The program's symbols and lines. Forth and M2000 keep their own.
    pub program: Option<Program>,
    /// The files that are not in the game's folder of assets, by name.
    pub files: Vec<(String, String)>,
    /// The game's id, which names its folder of assets.
    game: &'static str,
}

impl DebugInfo {
    pub fn of(program: Option<Program>) -> Self {
        Self { program, ..Self::default() }
    }

    /// Of the original with this listing, or of the house edition.
    pub(crate) fn for_edition<G: Game>(original: Option<&Source>) -> Self {
        let mut debug_info = Self { game: G::ID, ..G::Bridge::debug_info(original) };
        debug_info.files.extend(original.map(|it| (G::ID.to_owned(), it.text().to_owned())));
        debug_info
    }

    /// Of a program that was built from these files.
    pub(crate) fn for_sources<G: Game>(program: Option<Program>, files: Sources) -> Self {
        Self { program, files, game: G::ID }
    }

    pub fn source(&self, name: &str) -> Option<String> {
        let own = self.files.iter().find(|(file, _)| *file == name).map(|(_, text)| text.clone());
        own.or_else(|| flipside_assets::find(&format!("{}/{name}", self.game)).map(str::to_owned))
    }
}
