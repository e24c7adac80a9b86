//! The files that a program may include. A listing from the web is a stranger's, so it may read
//! nothing outside its own folder and those that the user has named.

use std::cell::Cell;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::toolchain::include::{IncludeError, MAX_NAME_BYTES};
use crate::toolchain::listings::Found;
use crate::toolchain::page::{MAX_SOURCE_MEGABYTES, Page, read_bounded};
use crate::toolchain::{asmz80, assembly_listings, mads};

pub(super) type Edited<'a> = &'a dyn Fn(&str, &Path) -> Option<Vec<u8>>;

pub(super) struct Folders<'a> {
    /// In the order of the search, with every link followed.
    paths: Vec<PathBuf>,
    bytes_read: Cell<usize>,
    edited: Edited<'a>,
}

impl<'a> Folders<'a> {
    /// The file's own folder. Text that came through a pipe has none.
    pub fn beside(file: &Path, edited: Edited<'a>) -> Self {
        let file = dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned());
        let is_saved = file.is_file() || !file.exists();
        let none = Self { paths: Vec::new(), bytes_read: Cell::new(0), edited };
        none.and(file.parent().filter(|_| is_saved))
    }

    /// Adds folders to the end of the search.
    pub fn and(mut self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        self.paths.extend(paths.into_iter().filter_map(|path| dunce::canonicalize(path).ok()));
        self
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, IncludeError> {
        let path = self.locate(name)?;
        self.count(0)?;
        let bytes = (self.edited)(name, &path).map_or_else(|| read_bounded(&path), Ok)?;
        self.count(bytes.len())?;
        Ok(bytes)
    }

    /// The first file that the name leads to from any folder, if that lies within any.
    fn locate(&self, name: &str) -> Result<PathBuf, IncludeError> {
        if self.paths.is_empty() {
            return Err(IncludeError::NoFolder);
        }
        if Path::new(name).has_root() {
            return Err(IncludeError::FromRoot);
        }
        if name.len() > MAX_NAME_BYTES {
            return Err(IncludeError::NameTooLong);
        }
        for folder in &self.paths {
            // This follows every link, so that none leads out.
            let path = match dunce::canonicalize(name.split(['/', '\\']).fold(folder.clone(), find))
            {
                Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
                found => found?,
            };
            if self.paths.iter().any(|allowed| path.starts_with(allowed)) {
                return Ok(path);
            }
            return Err(IncludeError::Outside(path.parent().unwrap_or(&path).to_owned()));
        }
        Err(IncludeError::NotInFolders)
    }

    /// Adds to the bytes that have been read, and fails once those are too many.
    fn count(&self, bytes: usize) -> Result<(), IncludeError> {
        self.bytes_read.set(self.bytes_read.get() + bytes);
        let has_room = self.bytes_read.get() <= MAX_SOURCE_MEGABYTES << 20;
        if has_room { Ok(()) } else { Err(IncludeError::TooLarge) }
    }

    /// A file of 6502 source.
    pub fn text(&self, name: &str) -> Result<String, IncludeError> {
        let page = Page::from_bytes(name, &self.bytes(name)?)?;
        Ok(assembly_listings::MOS6502.whole(&page).source.text().to_owned())
    }

    /// A file of MADS source, whose strings may hold any bytes.
    pub fn mads_text(&self, name: &str) -> Result<String, IncludeError> {
        let file = self.bytes(name)?;
        let source = assembly_listings::MOS6502.whole(&Page::from_bytes(name, &file)?).source;
        Ok(mads::with_file_bytes(&source, source.text(), &file).text().to_owned())
    }

    /// A file of Z80 source, whose strings may be in a code page.
    pub fn z80_text(&self, name: &str) -> Result<String, IncludeError> {
        let page = Page::from_bytes(name, &self.bytes(name)?)?;
        let Found { source, mended, .. } = assembly_listings::Z80.whole(&page);
        Ok(asmz80::with_character_codes(&source, &mended).text().to_owned())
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
