//! What a player is told of a program's variables, from `assets/GAME/variables.txt`.

use std::str::FromStr;

use flipside_emulation::machines::Key;

use crate::entries::{Entry, EntryError, section};
use crate::flip::Edition;

/// What a variable's number stands for.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Kind {
    /// A byte has no sign, and anything longer has one.
    #[default]
    Number,
    Letter,
    /// A square of a chess board, counted from a8.
    Square,
    /// A chess board's 64 bytes, each of which is one of these, from 0.
    Board(Vec<String>),
    /// One of these, from 0.
    Named(Vec<String>),
}

impl FromStr for Kind {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let names = |list: &str| list.split(", ").map(str::to_owned).collect();
        Ok(match (text, text.split_once(" of ")) {
            ("letter", _) => Self::Letter,
            ("square", _) => Self::Square,
            (_, Some(("board", list))) => Self::Board(names(list)),
            (_, Some(("one", list))) => Self::Named(names(list)),
            _ => return Err(()),
        })
    }
}

pub fn square_name(square: usize) -> String {
    format!("{}{}", char::from(b'a' + (square % 8) as u8), 8 - square / 8)
}

impl Kind {
    /// A value in words, if it is one that has any.
    pub fn words(&self, value: i64) -> Option<String> {
        let index = usize::try_from(value).ok()?;
        match self {
            Self::Number => None,
            Self::Letter => u8::try_from(value)
                .ok()
                .filter(u8::is_ascii_graphic)
                .map(|it| format!("“{}”", char::from(it))),
            Self::Square => (index < 64).then(|| square_name(index)),
            Self::Board(names) | Self::Named(names) => {
                names.get(index).filter(|name| *name != "-").cloned()
            }
        }
    }
}

pub(super) struct Caption {
    pub name: &'static str,
    pub words: String,
    pub kind: Kind,
    /// The routine in which the variable matters most.
    pub look: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct Captions {
    /// The variables that matter, foremost first. One that a program lacks is passed over.
    pub all: Vec<Caption>,
    /// Keys that make the program play on for a while, for seeing what changes.
    pub keys: Vec<Key>,
}

impl Captions {
    /// They are embedded, so a mistake in them panics.
    pub fn of(game: &str, edition: Edition) -> Self {
        let path = format!("{game}/variables.txt");
        let Some(text) = flipside_assets::find(&path) else { return Self::default() };
        let own = section(text, if edition == Edition::House { "House" } else { "Original" });
        own.or_else(|_| section(text, "Both"))
            .and_then(Self::parse)
            .unwrap_or_else(|cause| panic!("{path}: {cause}"))
    }

    fn parse((head, entries): (Entry, Vec<Entry>)) -> Result<Self, EntryError> {
        let caption = |entry: &Entry| {
            let (kind, look) =
                (entry.optional("type")?.unwrap_or_default(), entry.text("look").ok());
            Ok(Caption { name: entry.title, words: entry.prose.clone(), kind, look })
        };
        let key =
            |word: &str| crate::museum::named_key(word).or(word.chars().next().map(Key::from));
        let keys = head.all("keys").flat_map(str::split_whitespace).filter_map(key).collect();
        Ok(Self { all: entries.iter().map(caption).collect::<Result<_, _>>()?, keys })
    }
}
