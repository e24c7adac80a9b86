//! The house editions' source files.

use crate::art::ASSETS;
use crate::games::Sources;

/// A house edition's source file, by its path under `assets/`.
pub fn embedded_text(path: &str) -> Result<String, String> {
    let text = ASSETS.get_file(path).and_then(|file| file.contents_utf8());
    text.map(str::to_owned).ok_or_else(|| "it is not embedded".to_owned())
}

/// A main file in a folder of `assets/`, and all others there with its extension.
pub fn embedded_sources(folder: &str, main: &str) -> Sources {
    let mut entries = Vec::from_iter(ASSETS.get_entry(folder));
    let mut sources = Sources::new();
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        let text = entry.as_file().and_then(|file| file.contents_utf8());
        let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        if name.extension() == std::path::Path::new(main).extension() {
            sources.extend(text.map(|text| (name.display().to_string(), text.to_owned())));
        }
    }
    sources.sort_by_key(|(name, _)| name != main);
    sources
}

/// For a game whose editions are one file each.
pub fn one_source(game: &str, extension: &str, original: Option<String>) -> Sources {
    let house = || embedded_text(&format!("{game}/house.{extension}")).expect("it is embedded");
    vec![(format!("{game}.{extension}"), original.unwrap_or_else(house))]
}
