//! The sources of a game's two programs.

use flipside_core::flip::Sources;
use flipside_emulation::toolchain::{IncludeError, Source};

/// The house edition of a game whose editions are one file each: `assets/GAME/house.EXTENSION`.
pub fn house_file(game: &str, extension: &str) -> Source {
    main_file(&flipside_assets::sources(game, &format!("house.{extension}")))
}

/// What the workbench opens, for a game whose editions are one file each.
pub fn one_source(game: &str, extension: &str, original: Option<String>) -> Sources {
    let text = original.unwrap_or_else(|| house_file(game, extension).text().to_owned());
    vec![(format!("{game}.{extension}"), text)]
}

/// The file at which a build of these sources begins.
pub fn main_file(sources: &Sources) -> Source {
    let (name, text) = &sources[0];
    Source::new(name, text)
}

/// The text of a file that a build of these sources asks for.
pub fn included(sources: &Sources, name: &str) -> Result<String, IncludeError> {
    let file = sources.iter().find(|(file, _)| file == name);
    file.map(|(_, text)| text.clone()).ok_or(IncludeError::NoSuchFile)
}
