//! Writes a program out, as a file that real hardware loads.

use std::path::Path;

use super::{Built, ReadError, unfit};
use crate::machines::atari800::turnkey;
use crate::toolchain::tap::Tap;
use crate::toolchain::xex::Xex;
use crate::toolchain::{Program, spin};

/// A kind of file that real hardware loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    Bin,
    Xex,
    Tap,
    Binary,
    Eeprom,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        let all = [Self::Bin, Self::Xex, Self::Tap, Self::Binary, Self::Eeprom];
        let extension = path.extension()?;
        all.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Without its dot.
    pub fn extension(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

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
            (Self::M2000(_), ..) => Err(unfit("M2000 runs from source, and has no built form")),
            _ if self.formats().is_empty() => Err(unfit("it is already built")),
            _ if !self.formats().contains(&format) => {
                let offered: Vec<_> = self.formats().iter().map(|one| one.extension()).collect();
                let (machine, offered) = (self.machine(), offered.join(" or ."));
                Err(unfit(format!("on {machine} it can only be written as .{offered}")))
            }
            (Self::Forth(source), ..) => Ok(turnkey(source).map_err(unfit)?.to_bytes()),
            (_, Some(program), Format::Xex) => Ok(Xex::from(program).to_bytes()),
            (_, Some(program), Format::Tap) => Ok(Tap::from(program).to_bytes()),
            (_, Some(program), Format::Eeprom) => Ok(spin::eeprom(program)),
            (_, program, _) => Ok(program.map_or(&[][..], Program::bytes).to_vec()),
        }
    }
}
