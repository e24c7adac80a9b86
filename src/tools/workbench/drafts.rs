//! Unsaved edits, kept in the data folder until they are saved or thrown away.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use bevy::time::common_conditions::on_real_timer;
use flipside_core::storage::Slot;
use flipside_emulation::reader::{Language, MachineKind};
use flipside_shell::prelude::*;
use serde::{Deserialize, Serialize};

use super::disk::Stamp;
use super::form::Form;
use super::menus::Dialog;
use super::open_file::OpenFile;
use super::project::{Body, Project};
use super::{Command, Focus, Workbench};

const SLOT: Slot = Slot::Profile("workbench");
/// The most typing that a crash can lose.
const BEHIND: Duration = Duration::from_secs(1);

/// Every draft, by its program's [identity](Project::identity).
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Drafts {
    drafts: BTreeMap<String, Draft>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Draft {
    machine: String,
    /// The language, by its extension.
    language: String,
    /// The main file, then any others that were edited.
    files: Vec<DraftFile>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct DraftFile {
    name: String,
    path: String,
    form: Form,
    stamp: Option<Stamp>,
    lines_above: u32,
    edited: bool,
    text: String,
}

impl Drafts {
    pub fn has_file(&self, path: &Path) -> bool {
        self.drafts.contains_key(&path.display().to_string())
    }

    pub fn projects(&self) -> impl Iterator<Item = Project> {
        self.drafts.iter().filter_map(|(identity, draft)| draft.project(identity))
    }
}

impl Draft {
    fn of(project: &Project) -> Self {
        let others = project.files[1..].iter().filter(|file| file.is_edited());
        let files = std::iter::once(project.main()).chain(others).map(|file| DraftFile {
            name: file.name.clone(),
            path: file.path.display().to_string(),
            form: file.form,
            stamp: file.stamp,
            lines_above: file.first_line as u32 - 1,
            edited: file.is_edited(),
            text: file.buffer.text(),
        });
        let language = project.language().map_or("", |it| it.info().extension).to_owned();
        Self { machine: project.machine.to_string(), language, files: files.collect() }
    }

    fn project(&self, identity: &str) -> Option<Project> {
        let machine = MachineKind::ALL.into_iter().find(|kind| kind.to_string() == self.machine)?;
        let language =
            Language::ALL.into_iter().find(|known| known.info().extension == self.language)?;
        let mut files = self.files.iter().map(|file| OpenFile {
            name: file.name.clone(),
            form: file.form,
            stamp: file.stamp,
            first_line: file.lines_above as usize + 1,
            saved: (!file.edited).then_some(0),
            ..OpenFile::new(Path::new(&file.path), &file.text)
        });
        let mut project = Project::new(machine, Body::Source(language), files.next()?);
        project.files.extend(files);
        project.draft = Some((identity.to_owned(), project.revisions()));
        Some(project)
    }
}

pub(super) fn plugin(app: &mut App) {
    let keep = |mut workbench: ResMut<Workbench>| workbench.keep_draft();
    app.add_systems(Last, keep.run_if(in_state(Screen::Workbench)).run_if(on_real_timer(BEHIND)));
}

/// This is the last save, however the app ends. After a crash the text may be half changed.
impl Drop for Workbench {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.keep_draft();
        }
    }
}

impl Workbench {
    pub(super) fn drafts(&self) -> Drafts {
        self.store.load(SLOT).unwrap_or_default()
    }

    /// Brings the program's draft up to date. One with no edits has none.
    pub(super) fn keep_draft(&mut self) {
        let Some(project) = &mut self.project else { return };
        let wanted = project.is_edited().then(|| (project.identity(), project.revisions()));
        let old = std::mem::replace(&mut project.draft, wanted.clone());
        if old != wanted {
            let new = wanted.map(|(identity, _)| (identity, Draft::of(project)));
            let mut all = self.drafts();
            if let Some((identity, _)) = old {
                all.drafts.remove(&identity);
            }
            all.drafts.extend(new);
            self.store.save(SLOT, all);
        }
    }

    pub(super) fn discard_draft(&mut self, identity: &str) {
        let mut all = self.drafts();
        all.drafts.remove(identity);
        self.store.save(SLOT, all);
        self.project.take_if(|project| project.identity() == identity);
        if self.project.is_none() {
            self.running = None;
        }
    }

    /// Puts a program on the workbench, first asking about any edits that it was left with.
    pub(super) fn load(&mut self, project: Project) {
        self.keep_draft();
        let identity = project.identity();
        let draft = self.drafts().drafts.get(&identity).and_then(|draft| draft.project(&identity));
        let Some(draft) = draft else { return self.install(project) };
        let draft = Project { game: project.game, ..draft };
        let detail = format!("{} was left with edits that are not saved.", project.main().name);
        let mut dialog = Dialog::new("Carry on where you left off?", detail);
        dialog.offer("Carry on with my edits", "", Command::Resume(Box::new(draft)));
        dialog.offer("Throw the edits away", "", Command::DiscardAndLoad(Box::new(project)));
        self.dialog = Some(dialog);
    }

    pub(super) fn install(&mut self, project: Project) {
        self.keep_draft();
        self.project = Some(Project { game: self.find_game(&project), ..project });
        (self.running, self.focus, self.pace) = (None, Focus::Machine, default());
        (self.watched, self.query) = default();
        self.run();
    }
}
