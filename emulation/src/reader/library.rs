//! Where a Spin program's objects come from: its own folder, then the library path, then ours.

use std::io::ErrorKind;
use std::path::PathBuf;

use super::folder::{Edited, Folder};
use crate::firmware;
use crate::toolchain::IncludeError;

/// Lists folders as PATH does.
const VARIABLE: &str = "FLIPSIDE_SPIN_LIBRARY";

pub(super) struct Library<'a>(Vec<Folder<'a>>);

impl<'a> Library<'a> {
    pub fn new(own: Folder<'a>, named: &[PathBuf], edited: Edited<'a>) -> Self {
        let variable = std::env::var_os(VARIABLE).unwrap_or_default();
        let paths = named.iter().cloned().chain(std::env::split_paths(&variable));
        Self([own].into_iter().chain(paths.map(|path| Folder::at(&path, edited))).collect())
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, IncludeError> {
        for folder in &self.0 {
            match folder.bytes(name) {
                Err(IncludeError::NoFolder) => {}
                Err(IncludeError::Io(cause)) if cause.kind() == ErrorKind::NotFound => {}
                found => return found,
            }
        }
        firmware::spin_object(name).map(<[u8]>::to_vec).ok_or(IncludeError::NotInLibrary)
    }
}
