//! Writes a program out, as a file that real hardware loads.

use super::{Built, Format, ReadError};
use crate::machines::atari800::{TurnkeyError, turnkey};
use crate::toolchain::tap::Tap;
use crate::toolchain::xex::Xex;
use crate::toolchain::{Program, spin};

impl Built {
    /// The formats that it can be written in.
    pub fn formats(&self) -> &'static [Format] {
        match self {
            Self::Lab(_) => &[Format::Bin],
            Self::AtariCode(_) => &[Format::Xex, Format::Bin],
            Self::Forth(_) => &[Format::Xex],
            Self::Propeller(_) => &[Format::Binary, Format::Eeprom, Format::Bin],
            Self::SpectrumCode(_) => &[Format::Tap, Format::Bin],
            Self::Executable(_) | Self::Tape(_) | Self::Snapshot(_) | Self::M2000(_) => &[],
        }
    }

    /// The program as a file.
    ///
    /// # Errors
    /// If the format is not one of its [`formats`](Self::formats), or Forth fails to compile it.
    pub fn export(&self, format: Format) -> Result<Vec<u8>, ReadError> {
        match (self, self.program(), format) {
            (Self::M2000(_), ..) => Err(ReadError::NoBuiltForm),
            _ if self.formats().is_empty() => Err(ReadError::AlreadyBuilt),
            _ if !self.formats().contains(&format) => {
                Err(ReadError::OtherFormat { machine: self.machine(), offered: self.formats() })
            }
            (Self::Forth(source), ..) => match turnkey(source) {
                Err(TurnkeyError::Compile(mistake)) => Err(mistake.into()),
                built => Ok(built?.to_bytes()),
            },
            (_, Some(program), Format::Xex) => Ok(Xex::from(program).to_bytes()),
            (_, Some(program), Format::Tap) => Ok(Tap::from(program).to_bytes()),
            (_, Some(program), Format::Eeprom) => Ok(spin::eeprom(program)),
            (_, program, _) => Ok(program.map_or(&[][..], Program::bytes).to_vec()),
        }
    }
}
