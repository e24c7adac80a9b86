//! How a toolchain asks for the other files of a program.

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
    #[error("it is outside the program's folder")]
    Outside,
    #[error("it includes itself")]
    Circular,
    #[error("a file's name has at most {MAX_NAME_BYTES} bytes")]
    NameTooLong,
    #[error("a program has at most {MAX_INCLUDES} includes")]
    TooMany,
    #[error("a program includes at most {MAX_SOURCE_MEGABYTES} MB in all")]
    TooLarge,
}
