//! How a toolchain asks for the other files of a program.

use std::path::{Path, PathBuf};

use super::page::{MAX_SOURCE_MEGABYTES, PageError};

/// The most `include` lines that a program may meet. It bounds both depth and fan-out.
pub(super) const MAX_INCLUDES: usize = 100;
/// The longest name of an included file. Each part of a name may cost a search of its folder.
pub(crate) const MAX_NAME_BYTES: usize = 1024;

/// Gives the contents of an included file, by the name that the source calls it.
pub type Include<'a, T> = &'a dyn Fn(&str) -> Result<T, IncludeError>;

/// Why a file cannot be included. It displays as a clause to follow the file's name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum IncludeError {
    #[error("no such file")]
    NoSuchFile,
    #[error(
        "it is not in the program's folder, on the library path, or among Flipside's own objects"
    )]
    NotInLibrary,
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Page(#[from] PageError),
    #[error("this program must be a single file")]
    SingleFile,
    #[error("the program is not saved in a folder")]
    NoFolder,
    #[error("no such file in the program's folder, or in one named with flipside-emu's -L")]
    NotInFolders,
    /// It is in this other folder.
    #[error(
        "it is outside the program's folder; to let the program read what is there, run \
         flipside-emu with -L {}",
        as_argument(.0)
    )]
    Outside(PathBuf),
    #[error("a path from the root may lead outside the program's folder; give it from that folder")]
    FromRoot,
    #[error("it includes itself")]
    Circular,
    #[error("a file's name has at most {MAX_NAME_BYTES} bytes")]
    NameTooLong,
    #[error("a program has at most {MAX_INCLUDES} includes")]
    TooMany,
    #[error("a program includes at most {MAX_SOURCE_MEGABYTES} MB in all")]
    TooLarge,
}

impl IncludeError {
    /// Whether it is worth looking under another name.
    pub(super) fn is_missing(&self) -> bool {
        matches!(self, Self::NoSuchFile | Self::NotInFolders | Self::Io(_))
    }
}

/// A path as it can be pasted into a shell. A stranger's archive may have chosen its characters.
fn as_argument(path: &Path) -> String {
    let text = path.display().to_string().replace(char::is_control, "?");
    let is_plain =
        |c: char| c.is_alphanumeric() || "+-./:_".contains(c) || std::path::is_separator(c);
    match () {
        () if text.chars().all(is_plain) => text,
        () if cfg!(windows) => format!("\"{text}\""),
        () => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
