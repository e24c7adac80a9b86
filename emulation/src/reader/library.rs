//! Where a Spin program's objects come from: its own folder, then the library path, then ours.

use super::folder::Folders;
use crate::toolchain::IncludeError;
use crate::toolchain::spin::library::own_object;

/// Lists folders as PATH does.
const VARIABLE: &str = "FLIPSIDE_SPIN_LIBRARY";

pub(super) struct Library<'a>(Folders<'a>);

impl<'a> Library<'a> {
    pub fn new(folders: Folders<'a>) -> Self {
        let variable = std::env::var_os(VARIABLE).unwrap_or_default();
        Self(folders.and(std::env::split_paths(&variable)))
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, IncludeError> {
        match self.0.bytes(name) {
            Err(IncludeError::NoFolder | IncludeError::NotInFolders) => {
                own_object(name).map(<[u8]>::to_vec).ok_or(IncludeError::NotInLibrary)
            }
            found => found,
        }
    }
}
