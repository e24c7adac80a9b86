//! Keeps the pane and the disk in step, in both directions, and asks wherever that would lose text.

use std::path::PathBuf;

use flipside_shell::prelude::*;

use super::disk::{self, Stamp};
use super::form::Form;
use super::menus::Dialog;
use super::open_file::OpenFile;
use super::project::Project;
use super::{Command, FoundPrograms, Workbench};

const SECONDS_BETWEEN_LOOKS: f32 = 0.3;

pub(super) fn watch(mut workbench: ResMut<Workbench>, time: Res<Time>, mut waited: Local<f32>) {
    *waited += time.delta_secs();
    if *waited < SECONDS_BETWEEN_LOOKS || workbench.is_busy() || workbench.dialog.is_some() {
        return;
    }
    *waited = 0.0;
    let Some(project) = &workbench.project else { return };
    let Some(index) = project.files.iter().position(OpenFile::has_changed_on_disk) else { return };
    if project.files[index].is_edited() {
        workbench.ask_which_version(index);
    } else {
        workbench.reload(index);
    }
}

/// A page may have gained or lost lines, so its listing is the nearest in the same language.
fn read_again(project: &Project, index: usize, games: Games) -> Option<Project> {
    let (old, language) = (&project.files[index], project.language());
    if index > 0 || (language.is_some() && old.form != Form::Lifted) {
        let fresh = OpenFile::read(&old.name, &old.path)?;
        return Some(Project { files: vec![fresh], ..project.clone() });
    }
    let all =
        FoundPrograms::of_file(&old.path, Some(project.machine), games).ok()?.projects.into_iter();
    all.filter(|fresh| fresh.language() == language)
        .min_by_key(|fresh| fresh.main().first_line.abs_diff(old.first_line))
}

impl Workbench {
    /// Where new programs, pastes and copies of games go.
    pub(super) fn programs_folder(&self) -> PathBuf {
        let folder = self.store.folder().join("programs");
        std::path::absolute(&folder).unwrap_or(folder)
    }

    pub(super) fn reload(&mut self, index: usize) {
        let Some(project) = self.project.clone() else { return };
        let games = self.games;
        self.loading.start(move || {
            let OpenFile { name, path, buffer, .. } = &project.files[index];
            let (name, revision, stamp) = (name.clone(), buffer.revision(), Stamp::of(path));
            let fresh = read_again(&project, index, games);
            Box::new(move |workbench| {
                let Some(project) = &mut workbench.project else { return };
                let file = project.files.get_mut(index);
                // After typing meanwhile, the next look at the disk asks.
                let Some(file) = file.filter(|file| file.buffer.revision() == revision) else {
                    return;
                };
                let Some(fresh) = fresh else {
                    (file.stamp, file.form) = (stamp, Form::Lifted);
                    return workbench
                        .notify(false, format!("{name} changed, and holds no such program."));
                };
                file.refresh(fresh.main());
                (project.body, project.notes) = (fresh.body, fresh.notes);
                workbench.notify(true, format!("{name} changed on disk, and was reloaded."));
                workbench.run();
            })
        });
    }

    fn ask_which_version(&mut self, index: usize) {
        let Some(file) = self.project.as_ref().map(|project| &project.files[index]) else {
            return;
        };
        let detail = format!("{} has changed on disk, and you have unsaved edits.", file.name);
        let mut dialog = Dialog::new("Which version?", detail);
        dialog.offer("Keep my edits", "saved under a new name", Command::KeepEdits(index));
        dialog.offer("Take the file on disk", "Ctrl+Z brings mine back", Command::Reload(index));
        dialog.escape = Some(Box::new(Command::KeepEdits(index)));
        self.dialog = Some(dialog);
    }

    /// The file is someone else's version now, and so is never written over.
    pub(super) fn keep_edits(&mut self, index: usize) {
        if let Some(file) = self.project.as_mut().and_then(|open| open.files.get_mut(index)) {
            (file.stamp, file.form) = (Stamp::of(&file.path), Form::Lifted);
        }
    }

    pub(super) fn save(&mut self) {
        let fallback = self.programs_folder();
        let Some(project) = &mut self.project else { return };
        let Some(language) = project.language() else { return };
        let clashes = |file: &OpenFile| file.is_edited() && file.has_changed_on_disk();
        if let Some(index) = project.files.iter().position(clashes) {
            return self.ask_which_version(index);
        }
        let (identity, mut said, mut good) = (project.identity(), Vec::new(), true);
        for (index, file) in project.files.iter_mut().enumerate() {
            let has_own_file = file.has_own_file();
            if !file.is_edited() && (index > 0 || (has_own_file && file.path.exists())) {
                continue;
            }
            let (bytes, old_name) = (file.bytes(), disk::name_of(&file.path));
            let refusal = has_own_file.then(|| disk::replace(&file.path, &bytes).err());
            let written = match refusal {
                Some(None) => Ok(file.path.clone()),
                _ => disk::create(
                    &file.path.with_extension(language.info().extension),
                    &fallback,
                    &bytes,
                ),
            };
            match written {
                Ok(path) => {
                    said.push(format!("Saved {}.", disk::short_path(&path)));
                    said.extend(match refusal.flatten() {
                        Some(cause) => Some(format!("{old_name} cannot be written: {cause}.")),
                        None if path == file.path => None,
                        None => Some(format!("{old_name} is left as it was.")),
                    });
                    file.note_saved(path, index == 0);
                }
                Err(cause) => {
                    said.push(format!("Not saved: {cause}."));
                    good = false;
                }
            }
        }
        self.after_saving(&identity);
        let text = if said.is_empty() { "Already saved.".to_owned() } else { said.join(" ") };
        self.notify(good, text);
    }

    /// `identity` is the program's from before. The running program's lines go by that name and
    /// those numbers, so under another it starts again.
    pub(super) fn after_saving(&mut self, identity: &str) {
        if let Some(file) =
            self.project.as_ref().map(Project::main).filter(|file| file.has_own_file())
        {
            self.remember_program(&file.path);
        }
        if let Some(project) = self.project.as_mut().filter(|open| open.identity() != identity) {
            project.notes.clear();
            self.run();
        }
        self.keep_draft();
    }
}
