//! Why a script cannot be read, or cannot go on.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum ScriptError {
    #[error("{script}: cannot read it: {cause}")]
    Unreadable { script: String, cause: io::Error },
    #[error("{script}:{line}: {cause}")]
    OnLine { script: String, line: usize, cause: LineError },
}

#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("unknown command `{command}`; the commands are {}", forms.join(", "))]
    UnknownCommand { command: String, forms: &'static [&'static str] },
    #[error("expected `{0}`")]
    WrongForm(&'static str),
    #[error("`{word}` is not {wanted}")]
    WrongWord { word: String, wanted: &'static str },
    #[error("there is no game to poke")]
    NoGame,
    #[error("a tournament's turn or a challenge cannot be poked")]
    Refereed,
    #[error("the poke was refused: {0}")]
    Refused(#[from] flipside_core::flip::EditError),
    #[error("the game did not come to rest")]
    NeverSettled,
    #[error("the window was closed")]
    WindowClosed,
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: image::ImageError },
    #[error(transparent)]
    UnusualPixels(#[from] bevy::image::IntoDynamicImageError),
    #[error("cannot print the state: {0}")]
    Unprintable(io::Error),
}

impl LineError {
    pub fn wrong_word(word: &str, wanted: &'static str) -> Self {
        Self::WrongWord { word: word.to_owned(), wanted }
    }
}
