//! The files that a program may include. A listing from the web is a stranger's, so it may read
//! nothing outside its own folder.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use crate::toolchain::asm6502;
use crate::toolchain::listings::MAX_SOURCE_MEGABYTES;
use crate::toolchain::page::{Page, read_bounded};

const OUTSIDE: &str = "it is outside the program's folder";
/// Each part of a name may cost a search of its folder.
const MAX_NAME_BYTES: usize = 1024;

type Edited<'a> = &'a dyn Fn(&str, &Path) -> Option<Vec<u8>>;

pub(super) struct Folder<'a> {
    /// `None` for text that has never been saved in one, or that came through a pipe.
    path: Option<PathBuf>,
    bytes_read: Cell<usize>,
    edited: Edited<'a>,
}

impl<'a> Folder<'a> {
    pub fn beside(file: &Path, edited: Edited<'a>) -> Self {
        let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        let is_saved = file.is_file() || !file.exists();
        let path = file.parent().filter(|_| is_saved).and_then(|folder| folder.canonicalize().ok());
        Self { path, bytes_read: Cell::new(0), edited }
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, String> {
        let folder = self.path.as_ref().ok_or("the program is not saved in a folder")?;
        if Path::new(name).has_root() {
            return Err(OUTSIDE.to_owned());
        }
        if name.len() > MAX_NAME_BYTES {
            return Err(format!("a file's name has at most {MAX_NAME_BYTES} bytes"));
        }
        let path = name.split(['/', '\\']).fold(folder.clone(), find);
        // This follows every link, so that none leads out.
        let path = path.canonicalize().map_err(|cause| cause.to_string())?;
        if !path.starts_with(folder) {
            return Err(OUTSIDE.to_owned());
        }
        let too_much = || format!("a program includes at most {MAX_SOURCE_MEGABYTES} MB in all");
        let has_room = || self.bytes_read.get() <= MAX_SOURCE_MEGABYTES << 20;
        let read = || (self.edited)(name, &path).map_or_else(|| read_bounded(&path), Ok);
        let bytes = has_room().then(read).ok_or_else(too_much)?;
        let bytes = bytes.map_err(|cause| cause.to_string())?;
        self.bytes_read.set(self.bytes_read.get() + bytes.len());
        has_room().then_some(bytes).ok_or_else(too_much)
    }

    /// A file of assembly language. The two languages mend alike.
    pub fn text(&self, name: &str) -> Result<String, String> {
        let page = Page::from_bytes(name, &self.bytes(name)?).map_err(|cause| cause.to_string())?;
        Ok(asm6502::DIALECT.whole(&page).source.text().to_owned())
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
