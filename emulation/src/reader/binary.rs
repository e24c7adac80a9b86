//! The machines' own file formats, and how each is known.

use super::{Built, ReadError};
use crate::machines::propeller::Propeller;
use crate::machines::spectrum::Snapshot;
use crate::toolchain::Program;
use crate::toolchain::tap::Tap;
use crate::toolchain::xex::{self, Xex};

/// A `.sna` has no mark, only its size: that of a 48K machine, or one of a 128K's two.
const SNA_SIZES: [usize; 3] = [49_179, 131_103, 147_487];
/// Where a `.z80` of version 2 or 3 gives the length of its extra header.
const Z80_EXTRA_HEADER: usize = 30;
const Z80_VERSION_1_END: [u8; 4] = [0x00, 0xED, 0xED, 0x00];

#[derive(Clone, Copy)]
pub(super) enum Binary {
    Xex,
    Tap,
    Sna,
    Z80,
    Propeller,
}

impl Binary {
    /// What the bytes look like, whether or not they are whole.
    pub fn by_signature(bytes: &[u8], is_text: bool) -> Option<Self> {
        let extra_header = bytes.get(Z80_EXTRA_HEADER..Z80_EXTRA_HEADER + 2);
        Some(match bytes {
            _ if SNA_SIZES.contains(&bytes.len()) && !is_text => Self::Sna,
            // PC is zero.
            [_, _, _, _, _, _, 0, 0, ..] if matches!(extra_header, Some([23 | 54 | 55, 0])) => {
                Self::Z80
            }
            _ if bytes.ends_with(&Z80_VERSION_1_END) => Self::Z80,
            [0xFF, 0xFF, ..] => Self::Xex,
            _ if !is_text && xex::other_format(bytes).is_some() => Self::Xex,
            // A header block: 19 bytes, with a flag of zero.
            [19, 0, 0, ..] => Self::Tap,
            _ if bytes.starts_with(b"ZXTape!") => Self::Tap,
            // The first object is at $0010.
            [_, _, _, _, _, _, 0x10, 0, ..] => Self::Propeller,
            _ => return None,
        })
    }

    pub fn by_extension(extension: &str, is_text: bool) -> Option<Self> {
        Some(match extension {
            "xex" => Self::Xex,
            "tap" | "tzx" => Self::Tap,
            "sna" => Self::Sna,
            // Z80 source goes by this extension too.
            "z80" if !is_text => Self::Z80,
            "binary" | "eeprom" => Self::Propeller,
            _ => return None,
        })
    }

    pub fn parse(self, bytes: &[u8]) -> Result<Built, ReadError> {
        Ok(match self {
            Self::Xex => Built::Executable(Xex::parse(bytes)?),
            Self::Tap => Built::Tape(Tap::parse(bytes)?),
            Self::Sna => Built::Snapshot(Snapshot::parse_sna(bytes)?),
            Self::Z80 => Built::Snapshot(Snapshot::parse_z80(bytes)?),
            Self::Propeller => {
                Propeller::new(bytes, None)?;
                Built::Propeller(Program::raw(0, bytes.to_vec()))
            }
        })
    }
}
