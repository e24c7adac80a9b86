//! Programs to begin from: a template for each machine, and a copy of any game.

use std::fs;
use std::path::Path;

use flipside_core::flip::Sources;
use flipside_emulation::reader::Language;
use flipside_shell::games::GameEntry;

use super::open_file::OpenFile;
use super::project::{Body, Project};
use super::{Workbench, disk, mods};

/// A file in `assets/workbench`, and what it does.
pub fn template(language: Language) -> (&'static str, &'static str) {
    match language {
        Language::Asm6502 => ("ripples.6502", "ripples of colour"),
        Language::Forth => ("tree.4th", "a chiming tree"),
        Language::Spin => ("chase.spin", "a chasing light"),
        Language::Z80 => ("weave.asm", "a weave of hearts"),
        Language::M2000 => ("wave.m2000", "words on a wave"),
    }
}

impl Workbench {
    /// Opens a file of `assets/workbench`, which reaches the disk only when it is saved.
    pub(super) fn start_template(&mut self, language: Language, name: &str) {
        self.keep_draft();
        let drafts = self.drafts();
        let text = flipside_assets::text(&format!("workbench/{name}"));
        let path = disk::unused(&self.programs_folder().join(name), |path| drafts.has_file(path));
        let file = OpenFile::new(&path, text);
        self.install(Project::new(language.machines()[0], Body::Source(language), file));
    }

    /// Opens a copy of a game. It gets a new folder at once, since its files include one another.
    pub(super) fn start_copy(&mut self, game: &'static GameEntry, original: Option<String>) {
        let sources = (game.sources)(original);
        let folder = disk::unused(&self.programs_folder().join(game.id), |_| false);
        if let Some(project) = self.write_copy(game, &sources, &folder) {
            let notes = vec![format!("A copy of {}. {}", game.title, mods::NOTE)];
            self.install(Project { notes, ..project });
            self.notify(true, format!("Copied {} to {}.", game.title, disk::short_path(&folder)));
        }
    }

    /// Opens an original that is only a part of a program, with our files around it as in the game.
    /// A folder that it was opened in before serves again, unless something in it has been changed.
    pub(super) fn start_among_ours(
        &mut self,
        game: &'static GameEntry,
        sources: &Sources,
        listing: &str,
    ) {
        let is_as_written = |folder: &Path| {
            let holds = |(name, text): &(String, String)| {
                fs::read(folder.join(name)).is_ok_and(|bytes| bytes == text.as_bytes())
            };
            sources.iter().all(holds)
        };
        let first = self.programs_folder().join(format!("{}-original", game.id));
        let folder = disk::numbered(&first)
            .find(|folder| folder.symlink_metadata().is_err() || is_as_written(folder))
            .unwrap_or_default();
        let Some(mut project) = self.write_copy(game, sources, &folder) else { return };
        if let Some(name) = project.show_original(sources, listing, &folder) {
            project.notes.push(format!(
                "The original {} is {name}, by {}. It cannot run alone, so our {} runs it.",
                game.title, game.author, sources[0].0
            ));
        }
        self.load(project);
    }

    /// Writes those of a game's files that the folder lacks, or says why it cannot.
    pub(super) fn write_copy(
        &mut self,
        game: &GameEntry,
        sources: &Sources,
        folder: &Path,
    ) -> Option<Project> {
        let mut lacking = sources.iter().filter(|(name, _)| !folder.join(name).exists());
        let written =
            lacking.try_for_each(|(name, text)| disk::replace(&folder.join(name), text.as_bytes()));
        let (main, machine) = (&sources[0].0, game.cabinet.machine);
        match (written, OpenFile::read(main, &folder.join(main))) {
            (Ok(()), Some(file)) => {
                Some(Project::new(machine, Body::Source(Language::usual_for(machine)), file))
            }
            (written, _) => {
                let cause = written.err().map(|cause| format!(": {cause}")).unwrap_or_default();
                self.notify(
                    false,
                    format!("Cannot copy it to {}{cause}.", disk::short_path(folder)),
                );
                None
            }
        }
    }
}
