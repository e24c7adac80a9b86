//! The files that a program may include. A listing from the web is a stranger's, so it may read
//! nothing outside its own folder.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use crate::toolchain::assembly_listings;
use crate::toolchain::include::{IncludeError, MAX_NAME_BYTES};
use crate::toolchain::page::{MAX_SOURCE_MEGABYTES, Page, read_bounded};

pub(super) type Edited<'a> = &'a dyn Fn(&str, &Path) -> Option<Vec<u8>>;

pub(super) struct Folder<'a> {
    /// `None` for text that has never been saved in one, or that came through a pipe.
    path: Option<PathBuf>,
    bytes_read: Cell<usize>,
    edited: Edited<'a>,
}

impl<'a> Folder<'a> {
    pub fn beside(file: &Path, edited: Edited<'a>) -> Self {
        let file = dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned());
        let is_saved = file.is_file() || !file.exists();
        let path =
            if is_saved { file.parent().and_then(|up| dunce::canonicalize(up).ok()) } else { None };
        Self { path, bytes_read: Cell::new(0), edited }
    }

    pub fn at(path: &Path, edited: Edited<'a>) -> Self {
        Self { path: dunce::canonicalize(path).ok(), bytes_read: Cell::new(0), edited }
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, IncludeError> {
        let folder = self.path.as_ref().ok_or(IncludeError::NoFolder)?;
        if Path::new(name).has_root() {
            return Err(IncludeError::Outside);
        }
        if name.len() > MAX_NAME_BYTES {
            return Err(IncludeError::NameTooLong);
        }
        // This follows every link, so that none leads out.
        let path = dunce::canonicalize(name.split(['/', '\\']).fold(folder.clone(), find))?;
        if !path.starts_with(folder) {
            return Err(IncludeError::Outside);
        }
        self.count(0)?;
        let bytes = (self.edited)(name, &path).map_or_else(|| read_bounded(&path), Ok)?;
        self.count(bytes.len())?;
        Ok(bytes)
    }

    /// Adds to the bytes that have been read, and fails once those are too many.
    fn count(&self, bytes: usize) -> Result<(), IncludeError> {
        self.bytes_read.set(self.bytes_read.get() + bytes);
        let has_room = self.bytes_read.get() <= MAX_SOURCE_MEGABYTES << 20;
        if has_room { Ok(()) } else { Err(IncludeError::TooLarge) }
    }

    /// A file of assembly language. The two languages mend alike.
    pub fn text(&self, name: &str) -> Result<String, IncludeError> {
        let page = Page::from_bytes(name, &self.bytes(name)?)?;
        Ok(assembly_listings::MOS6502.whole(&page).source.text().to_owned())
    }
}

/// Most of these programs were written on Windows, where a name's letter case does not count.
fn find(mut folder: PathBuf, name: &str) -> PathBuf {
    let other = || {
        let mut entries = fs::read_dir(&folder).ok()?.flatten().map(|entry| entry.file_name());
        entries.find(|entry| entry.eq_ignore_ascii_case(name))
    };
    let found = if folder.join(name).exists() { None } else { other() };
    folder.push(found.as_deref().unwrap_or(name.as_ref()));
    folder
}
