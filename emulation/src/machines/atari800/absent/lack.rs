//! The things that programs want, and that an 800 with our OS and nothing plugged in does not have.

use crate::machines::Halt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    RomBytes,
    RomRoutine,
    XlRam,
    XeBanks,
    XlOs,
    XlFont,
    Disk,
    DiskFile,
    Cassette,
    Printer,
    SerialDevice,
    Vbxe,
    PalLine,
    PalBlank,
    Dos,
    Cartridge,
    Code,
}

impl Lack {
    pub fn at(self, at: u16) -> Need {
        Need { lack: self, at }
    }

    fn name(self) -> &'static str {
        match self {
            Self::RomBytes => {
                "the bytes of Atari's own OS ROM as data, as for a table or a pattern"
            }
            Self::RomRoutine => {
                "a routine inside Atari's own OS ROM, which ours has only by its vector"
            }
            Self::XlRam => "the RAM under the OS of an XL or XE",
            Self::XeBanks => "the banked memory of a 130XE or an expanded XL",
            Self::XlOs => "the OS of an XL or XE",
            Self::XlFont => "the international character set of an XL or XE",
            Self::Disk => "a disk drive",
            Self::DiskFile => "a disk drive and a DOS, for a file on D:",
            Self::Cassette => "a cassette recorder",
            Self::Printer => "a printer",
            Self::SerialDevice => "a device on the serial bus",
            Self::Vbxe => "a VBXE video board",
            Self::PalBlank => "a PAL machine, whose vertical blank is long enough for its routine",
            Self::PalLine => "a PAL machine, whose frame has the scan line that it waits for",
            Self::Dos => "a DOS, or other code that was never loaded",
            Self::Cartridge => "BASIC or another cartridge",
            Self::Code => "code that was never loaded",
        }
    }
}

/// Something that a program asked for, and the address of the instruction that asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    pub lack: Lack,
    pub at: u16,
}

impl Need {
    pub fn is_for_memory(self) -> bool {
        matches!(self.lack, Lack::XlRam | Lack::XeBanks)
    }
}

impl From<Need> for Halt {
    fn from(Need { lack, at }: Need) -> Self {
        Self::Needs { what: lack.name(), at }
    }
}
