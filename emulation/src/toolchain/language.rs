//! The languages, by name. A new one is listed here, and built in `Reader::build_edited`.

use std::fmt;

use super::listings::Dialect;
use super::{asm6502, asmz80, forth, m2000, spin};

/// What a listing is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Language {
    Asm6502,
    Forth,
    Spin,
    Z80,
    M2000,
}

impl fmt::Display for Language {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Asm6502 => "6502 assembly",
            Self::Forth => "Forth",
            Self::Spin => "Spin",
            Self::Z80 => "Z80 assembly",
            Self::M2000 => "M2000",
        })
    }
}

impl Language {
    /// Of two with an equal claim to some lines, the earlier has them.
    pub(crate) const BY_PRECEDENCE: [Self; 5] =
        [Self::Spin, Self::Asm6502, Self::Z80, Self::M2000, Self::Forth];

    /// What a file's name suggests, where its contents leave room for doubt.
    pub(crate) fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "6502" => Some(Self::Asm6502),
            "4th" | "fth" => Some(Self::Forth),
            "spin" => Some(Self::Spin),
            "m2000" | "gsb" => Some(Self::M2000),
            _ => None,
        }
    }

    pub(crate) fn dialect(self) -> Dialect {
        match self {
            Self::Asm6502 => asm6502::DIALECT,
            Self::Forth => forth::DIALECT,
            Self::Spin => spin::DIALECT,
            Self::Z80 => asmz80::DIALECT,
            Self::M2000 => m2000::DIALECT,
        }
    }
}
