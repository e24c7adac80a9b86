//! Reads and writes single files, without ever overwriting what it has not understood.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use atomic_write_file::AtomicWriteFile;

use super::lock::Lock;
use super::{NEWEST_FORMAT, Warnings, WriteError, format_of, replays};

/// The random letters that end a temporary file's name, `.NAME.XXXXXX`.
const TEMPORARY_LETTERS: usize = 6;

#[derive(Default)]
pub(super) struct Disk {
    pub folder: PathBuf,
    pub warnings: Warnings,
    lock: Mutex<Lock>,
    /// The files that play has gone on without, and that have not been written since.
    missed: Mutex<HashSet<PathBuf>>,
    /// What each of those held when it could be read after all.
    found_late: Mutex<HashMap<PathBuf, Vec<u8>>>,
    swept: Mutex<HashSet<PathBuf>>,
}

impl Disk {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, ..Self::default() }
    }

    /// Takes the folder's lock, and gives `false` if another copy has it. A folder that cannot be
    /// locked at all must not stop play.
    pub fn may_save(&self) -> bool {
        self.lock.lock().unwrap().take(&self.folder);
        if self.is_refused() {
            self.warnings.raise(
                "another Flipside is open, so this one is not saving games, records, settings or drafts"
                    .to_owned(),
            );
        }
        !self.is_refused()
    }

    pub fn is_refused(&self) -> bool {
        matches!(*self.lock.lock().unwrap(), Lock::Refused)
    }

    /// An error from `understand` marks the file as damaged.
    pub fn read<U>(
        &self,
        path: &Path,
        understand: impl FnOnce(&[u8]) -> Result<U, Box<dyn Error>>,
    ) -> Option<U> {
        let read = self.read_json(path).and_then(|json| {
            let Some(json) = json else { return Ok(None) };
            understand(&json).map(Some).or_else(|cause| self.set_aside(path, cause).map(|()| None))
        });
        read.unwrap_or_else(|_| {
            self.missed.lock().unwrap().insert(path.to_owned());
            None
        })
    }

    pub fn has_missed(&self, path: &Path) -> bool {
        self.missed.lock().unwrap().contains(path)
    }

    pub fn take_found_late(&self, path: &Path) -> Option<Vec<u8>> {
        self.found_late.lock().unwrap().remove(path)
    }

    /// Replaces a file that this version understands. With `keep_old`, a copy of that stays beside it.
    /// `json` is given what the file held, if play has gone on without that.
    pub fn write_json(
        &self,
        path: &Path,
        keep_old: bool,
        json: impl FnOnce(Option<&[u8]>) -> Result<Vec<u8>, WriteError>,
    ) -> Result<(), WriteError> {
        let old = self.read_json(path)?;
        self.keep_if_missed(path, old.as_deref())?;
        let found_late = self.found_late.lock().unwrap().get(path).cloned();
        let json = json(found_late.as_deref())?;
        match old {
            Some(old) if old == json => return Ok(()),
            Some(old) if keep_old => self.write(&unused_name(path, "replaced"), &old)?,
            _ => {}
        }
        self.write(path, &json)
    }

    fn keep_if_missed(&self, path: &Path, old: Option<&[u8]>) -> Result<(), WriteError> {
        if let Some(old) = old.filter(|_| self.has_missed(path)) {
            let copy = unused_name(path, "unread");
            self.write(&copy, old)?;
            self.found_late.lock().unwrap().insert(path.to_owned(), old.to_vec());
            self.warnings.raise(format!(
                "{} can be read again, and is being saved to. What it held is kept as {}",
                path.display(),
                file_name(&copy)
            ));
        }
        self.missed.lock().unwrap().remove(path);
        Ok(())
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
        self.replace(path, bytes).map_err(|cause| WriteError::Failed(path.to_owned(), cause))
    }

    /// Renames a damaged file, and says so. A second copy does not, lest it move a file that the
    /// first has just written.
    pub fn set_aside(&self, path: &Path, cause: impl Display) -> Result<(), WriteError> {
        if self.is_refused() {
            return Err(self.leave_alone(path, &format!("is damaged ({cause})")));
        }
        let aside = unused_name(path, "damaged");
        match fs::rename(path, &aside) {
            Ok(()) => self.warnings.raise(format!(
                "{} is damaged ({cause}); it is kept as {}",
                path.display(),
                file_name(&aside)
            )),
            // Another copy has just done the same.
            Err(failure) if failure.kind() == ErrorKind::NotFound => {}
            Err(_) => return Err(self.leave_alone(path, &format!("is damaged ({cause})"))),
        }
        Ok(())
    }

    /// The file, if there is one and it is JSON of a format that this version knows. An error means
    /// that something else is there, which must not be replaced.
    fn read_json(&self, path: &Path) -> Result<Option<Vec<u8>>, WriteError> {
        use ErrorKind::{NotADirectory, NotFound};
        match fs::read(path).map(|json| (format_of(&json), json)) {
            Ok((Ok(..=NEWEST_FORMAT), json)) => Ok(Some(json)),
            Ok((Ok(_), _)) => Err(self.leave_alone(path, "comes from a newer Flipside")),
            Ok((Err(cause), _)) => self.set_aside(path, cause).map(|()| None),
            Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => Ok(None),
            Err(cause) => {
                self.warnings.raise(format!(
                    "{} cannot be read ({cause}). It is left as it is, and tried again",
                    path.display()
                ));
                Err(WriteError::Unread(path.to_owned(), cause))
            }
        }
    }

    fn leave_alone(&self, path: &Path, reason: &str) -> WriteError {
        self.warnings.raise(format!("{} {reason}, so nothing will be saved to it", path.display()));
        WriteError::InTheWay(path.to_owned())
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let has_lock = matches!(*self.lock.lock().unwrap(), Lock::Held { .. });
        // Other threads wait out the sweep, or it would take their temporary files for strays.
        let mut swept = self.swept.lock().unwrap();
        if has_lock && swept.insert(folder.to_owned()) {
            sweep(folder);
        }
        drop(swept);
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    }
}

/// Removes the temporary files of copies that were killed while writing. If an import or a second
/// copy loses its own to this, that write fails and says so.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = file_name(&entry.path());
        let parts: Vec<_> = name.split('.').collect();
        if let ["", .., "json" | replays::EXTENSION, letters] = parts[..]
            && letters.len() == TEMPORARY_LETTERS
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The first free name of the form `NAME.why-N.EXTENSION`.
fn unused_name(path: &Path, why: &str) -> PathBuf {
    let extension = path.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number| path.with_extension(format!("{why}-{number}.{extension}")));
    names.find(|name| !name.exists()).expect("a folder holds fewer files than there are numbers")
}
