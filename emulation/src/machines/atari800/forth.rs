//! Our Forth from outside: starting it on a source, and looking words up in its dictionary.

use std::sync::{Arc, LazyLock};

use super::{Atari800, BootError};
use crate::firmware::FORTH;
use crate::machines::Machine;
use crate::toolchain::xex::Xex;
use crate::toolchain::{Source, WordKind};

pub(super) const END_OF_LINE: u8 = 155;
const LENGTH_BITS: u8 = 0x1F;
/// Set in a name's last character.
const MARK: u8 = 0x80;

pub(super) fn symbol(name: &str) -> u16 {
    FORTH.symbol(name).unwrap_or_else(|| panic!("our Forth defines {name}"))
}

/// The names of the kernel's immediate words, in lower case. They are the ones that shape a definition.
static IMMEDIATE_WORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let (immediate, mut words) = (symbol("AT_ONCE") as u8, Vec::new());
    for (_, field) in FORTH.symbols().filter(|(label, _)| label.starts_with("name_")) {
        let header = &FORTH.bytes()[usize::from(field - FORTH.origin())..];
        if header[0] & immediate != 0 {
            let name = &header[1..=usize::from(header[0] & LENGTH_BITS)];
            words.push(
                name.iter().map(|byte| char::from(byte & !MARK).to_ascii_lowercase()).collect(),
            );
        }
    }
    words
});

/// What a word in lower case is, if it defines another or acts while Forth is compiling.
pub(crate) fn word_kind(word: &str) -> Option<WordKind> {
    match word {
        ":" | "constant" | "create" | "user" | "variable" | "vocabulary" => Some(WordKind::Definer),
        ";" | "<builds" | "does>" | "immediate" => Some(WordKind::Directive),
        _ => IMMEDIATE_WORDS.iter().any(|known| known == word).then_some(WordKind::Keyword),
    }
}

/// Where a word's name field and code field are.
pub(super) struct Header {
    pub name: u16,
    pub code: u16,
}

impl Atari800 {
    /// A machine with our Forth, and the keys queued that make it compile `source`.
    ///
    /// # Errors
    /// If `rom` is not a working OS.
    pub fn with_forth(source: &Source, rom: Option<&[u8]>) -> Result<Self, BootError> {
        let mut atari = Self::new(&Xex::from(&*FORTH), rom)?;
        let atascii = |character| match character {
            ' '..='~' => character as u8,
            '\t' => b' ',
            _ => b'?',
        };
        let lines =
            source.text().lines().flat_map(|line| line.chars().map(atascii).chain([END_OF_LINE]));
        atari.forth_source = Some(Arc::new(source.clone()));
        atari.add_file("MAIN.4TH", lines.collect());
        for character in "INCLUDE\" H:MAIN.4TH\"\n".chars() {
            atari.type_key(character.into()).expect("the keyboard has these keys");
        }
        Ok(atari)
    }

    /// The code field of the newest Forth word with this name. A variable's value is the next cell.
    pub fn forth_word(&self, name: &str) -> Option<u16> {
        self.forth_words().find(|word| self.spelling(word).eq(name.bytes())).map(|word| word.code)
    }

    /// The words of the FORTH vocabulary, newest first.
    pub(super) fn forth_words(&self) -> impl Iterator<Item = Header> {
        let link = |field: u16| field.wrapping_add(1 + u16::from(self.peek(field) & LENGTH_BITS));
        let older = move |&field: &u16| {
            Some(self.peek_word(link(field))).filter(|&next| next != 0 && next < field)
        };
        let fields = std::iter::successors(Some(self.peek_word(symbol("LATEST_NAME"))), older);
        fields.map(move |name| Header { name, code: link(name).wrapping_add(2) })
    }

    pub(super) fn spelling(&self, word: &Header) -> impl Iterator<Item = u8> + use<'_> {
        (word.name.wrapping_add(1)..word.code.wrapping_sub(2)).map(|at| self.peek(at) & !MARK)
    }

    /// The address that every colon definition passes as it begins, and that of the register which
    /// then holds its code field.
    pub fn forth_colon_entry() -> (u16, u16) {
        (symbol("do_colon"), symbol("W"))
    }
}
