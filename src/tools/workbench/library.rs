//! "My programs": those in the data folder, and those that have been saved anywhere else.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use flipside_core::storage::Slot;
use flipside_emulation::reader::Language;
use serde::{Deserialize, Serialize};

use super::menus::Dialog;
use super::{Command, Workbench, disk};

const SLOT: Slot = Slot::Profile("programs");

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    paths: BTreeSet<String>,
}

fn language_of(path: &Path) -> Option<Language> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    Language::ALL.into_iter().find(|language| language.info().extension == extension)
}

impl Workbench {
    pub(super) fn remember_program(&self, path: &Path) {
        let mut saved: Saved = self.store.load(SLOT).unwrap_or_default();
        if !path.starts_with(self.programs_folder())
            && saved.paths.insert(path.display().to_string())
        {
            self.store.save(SLOT, saved);
        }
    }

    /// The latest first. A game's folder counts as its main file.
    fn programs(&self) -> Vec<PathBuf> {
        let mains = self.games.iter().flat_map(|game| {
            [None, Some(String::new())].map(|original| (game.sources)(original).swap_remove(0).0)
        });
        let mains = Vec::from_iter(mains);
        let entries = self
            .programs_folder()
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let own = entries.filter_map(|path| match path.is_dir() {
            true => mains.iter().map(|main| path.join(main)).find(|main| main.is_file()),
            false => language_of(&path).map(|_| path),
        });
        let Saved { paths } = self.store.load(SLOT).unwrap_or_default();
        let mut all = Vec::from_iter(
            own.chain(paths.into_iter().map(PathBuf::from).filter(|path| path.is_file())),
        );
        all.sort_by_cached_key(|path| {
            (Reverse(path.metadata().and_then(|file| file.modified()).ok()), path.clone())
        });
        all
    }

    pub(super) fn programs_menu(&self) -> Dialog {
        let mut menu = Dialog::new("My programs", "The latest is first.");
        for path in self.programs() {
            let name = path
                .strip_prefix(self.programs_folder())
                .map_or_else(|_| disk::short_path(&path), |name| name.display().to_string());
            menu.offer(
                name,
                language_of(&path).map_or(String::new(), |language| language.to_string()),
                Command::Open(path),
            );
        }
        menu
    }
}
