//! The user's data folder: versioned files, written atomically and off the main thread.
//!
//! A file that cannot be understood is never overwritten. A damaged one is renamed; one that is
//! unreadable or comes from a newer Flipside is left alone. Whatever cannot be written stays in
//! memory, where loading finds it, so play goes on. Once a file that could not be read can be, saving
//! resumes: a copy of it is kept first, and if it holds records, they are merged in.
//!
//! Saves, profiles and settings belong to the copy of Flipside that holds the folder's lock, which
//! is taken when one of them is first needed. Originals, replays and exports are only ever added,
//! so any copy writes those, as does `flipside import`.

mod disk;
mod lock;
pub mod replays;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::HashSet;
use std::convert::Infallible;
use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use disk::Disk;
use writer::{Contents, Pending, Writer};

/// The formats that this version writes. Each file has the oldest that can hold it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    First = 1,
    /// A save or a replay whose journal has steps.
    Tinkered = 2,
    /// Whatever else format 1 has no room for, such as a challenge that is under way.
    Third = 3,
}

const NEWEST_FORMAT: u64 = Format::Third as u64;

/// A file in the data folder, by its game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    Save(&'static str),
    Profile(&'static str),
    Original(&'static str),
    Settings,
}

/// Why a file could not be written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("cannot write {}: {}", .0.display(), .1)]
    Failed(PathBuf, io::Error),
    #[error("cannot move {}: {}", .0.display(), .1)]
    NotMoved(PathBuf, io::Error),
    #[error("cannot read {}, so it is not replaced: {}", .0.display(), .1)]
    Unread(PathBuf, io::Error),
    /// The file that is there comes from a newer Flipside, or is damaged and cannot be moved.
    #[error("{} is in the way", .0.display())]
    InTheWay(PathBuf),
}

/// The files that are still only in memory.
#[derive(Debug, thiserror::Error)]
#[error("not everything could be saved:{}", .0.iter().map(|it| format!("\n  {it}")).collect::<String>())]
pub struct Unsaved(pub Vec<WriteError>);

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    body: T,
}

/// Records that grow over many runs, and so must not be replaced by those of one.
pub trait Merge {
    /// Takes in what was stored while this began from nothing. Merging it again changes nothing.
    fn merge(&mut self, stored: Self);

    /// The oldest format that holds them.
    fn format(&self) -> Format {
        Format::First
    }
}

fn to_json(format: Format, body: impl Serialize) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&Versioned { format: format as u64, body })
}

fn from_json<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice::<Versioned<T>>(json).map(|file| file.body)
}

/// The format that a file says it has. An error means that it is damaged.
fn format_of(json: &[u8]) -> serde_json::Result<u64> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    serde_json::from_slice(json).map(|Header { format }| format)
}

/// What went wrong, for the player. Each is said once.
#[derive(Default)]
struct Warnings(Mutex<(HashSet<String>, Vec<String>)>);

impl Warnings {
    fn raise(&self, warning: String) {
        let (said, unread) = &mut *self.0.lock().unwrap();
        if said.insert(warning.clone()) {
            eprintln!("warning: {warning}");
            tracing::warn!("{warning}");
            unread.push(warning);
        }
    }

    /// The trouble is over, and will be news if it comes back.
    fn withdraw(&self, warning: &str) {
        self.0.lock().unwrap().0.remove(warning);
    }
}

/// A handle on the data folder. Its clones share one lock and one writing thread.
#[derive(Clone)]
pub struct Store {
    disk: Arc<Disk>,
    writer: Writer,
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        let disk = Arc::new(Disk::new(folder));
        Self { writer: Writer::spawn(Arc::downgrade(&disk)), disk }
    }

    pub fn folder(&self) -> &Path {
        &self.disk.folder
    }

    /// Whether saves go to the disk. They stay in memory if another copy has the folder.
    pub(crate) fn is_saving(&self) -> bool {
        !self.disk.is_refused()
    }

    /// Reads a file. It never waits for a write.
    pub fn load<T: DeserializeOwned>(&self, slot: Slot) -> Option<T> {
        self.load_checked(slot, Ok::<T, Infallible>)
    }

    /// Reads a file and passes it through `check`, whose error marks it as damaged.
    pub(crate) fn load_checked<T: DeserializeOwned, U, E: Error + 'static>(
        &self,
        slot: Slot,
        check: impl FnOnce(T) -> Result<U, E>,
    ) -> Option<U> {
        // The lock comes first, or another copy could save between this reading and the next write.
        if !matches!(slot, Slot::Original(_)) {
            self.disk.may_save();
        }
        let path = self.path(slot);
        let understand = |json: &[u8]| Ok(check(from_json(json)?)?);
        match self.writer.unwritten().into_iter().find(|pending| pending.path == path) {
            Some(pending) => understand(&pending.bytes(None).ok()?).ok(),
            None => self.disk.read(&path, understand),
        }
    }

    /// Writes a file in the background. A failure becomes a warning, and it is tried again.
    pub fn save(&self, slot: Slot, body: impl Serialize + Send + Sync + 'static) {
        self.save_in(Format::First, slot, body);
    }

    pub(crate) fn save_in(
        &self,
        format: Format,
        slot: Slot,
        body: impl Serialize + Send + Sync + 'static,
    ) {
        let contents = Contents::Json(Box::new(move |_| to_json(format, &body)));
        self.writer.queue(Pending { path: self.path(slot), contents });
    }

    /// Saves records. If they began without their file, it is merged in as soon as it can be read.
    pub(crate) fn save_merged<T>(&self, slot: Slot, records: T)
    where
        T: Merge + Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        let contents = Contents::Json(Box::new(move |found_late| {
            let mut all = records.clone();
            if let Some(stored) = found_late.and_then(|json| from_json(json).ok()) {
                all.merge(stored);
            }
            to_json(all.format(), all)
        }));
        self.writer.queue(Pending { path: self.path(slot), contents });
    }

    /// Whether a file could not be loaded, and nothing has taken its place yet.
    pub(crate) fn has_missed(&self, slot: Slot) -> bool {
        self.disk.has_missed(&self.path(slot))
    }

    /// Gives, once, what such a file turned out to hold. Whoever takes it must merge it and save.
    pub(crate) fn take_found_late<T: DeserializeOwned>(&self, slot: Slot) -> Option<T> {
        from_json(&self.disk.take_found_late(&self.path(slot))?).ok()
    }

    /// Writes a file at once, with no need of the lock. A different one that is there is kept too.
    pub(crate) fn save_now(&self, slot: Slot, body: impl Serialize) -> Result<(), WriteError> {
        let path = self.path(slot);
        let json = to_json(Format::First, body)
            .map_err(|cause| WriteError::Failed(path.clone(), cause.into()));
        self.disk.write_json(&path, true, |_| json)
    }

    /// Writes text for the player to take elsewhere, under a name that is not yet in use.
    pub fn export(&self, game: &str, extension: &str, text: &str) -> Result<PathBuf, WriteError> {
        let folder = self.folder().join("exports");
        let mut names = (1..).map(|number| folder.join(format!("{game}-{number}.{extension}")));
        let path = names.find(|name| !name.exists()).unwrap_or_default();
        self.disk.write(&path, text.as_bytes())?;
        Ok(path)
    }

    /// Waits until everything saved so far is on disk, or has failed to get there. What a second
    /// copy keeps in memory is no failure, since it has said from the start that it is not saving.
    pub fn flush(&self) -> Result<(), Unsaved> {
        let failures = self.writer.flush();
        if failures.is_empty() { Ok(()) } else { Err(Unsaved(failures)) }
    }

    /// The warnings that the player has yet to be shown.
    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.disk.warnings.0.lock().unwrap().1)
    }

    pub(crate) fn warn(&self, warning: String) {
        self.disk.warnings.raise(warning);
    }

    pub fn path(&self, slot: Slot) -> PathBuf {
        let (kind, game) = match slot {
            Slot::Save(game) => ("saves", game),
            Slot::Profile(game) => ("profiles", game),
            Slot::Original(game) => ("originals", game),
            Slot::Settings => ("", "settings"),
        };
        self.folder().join(kind).join(game).with_extension("json")
    }
}
