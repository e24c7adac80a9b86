//! The machines by name, and the languages that each runs.

use std::fmt;

use clap::ValueEnum;

use crate::toolchain::language::Language;

/// One of the five machines. It displays as the command line spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum MachineKind {
    /// The SPO600 6502 lab machine
    Lab6502,
    /// The Atari 800
    Atari800,
    /// The Parallax Propeller on its breadboard
    Propeller,
    /// The ZX Spectrum 48K
    Spectrum,
    /// The M2000 console
    M2000,
}

impl fmt::Display for MachineKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Language {
    /// The machines that run it, the usual one first.
    pub fn machines(self) -> &'static [MachineKind] {
        match self {
            Self::Asm6502 => &[MachineKind::Lab6502, MachineKind::Atari800],
            Self::Forth => &[MachineKind::Atari800],
            Self::Spin => &[MachineKind::Propeller],
            Self::Z80 => &[MachineKind::Spectrum],
            Self::M2000 => &[MachineKind::M2000],
        }
    }

    /// What a text is taken for when only its machine is known.
    pub(super) fn usual_for(machine: MachineKind) -> Self {
        match machine {
            MachineKind::Lab6502 => Self::Asm6502,
            MachineKind::Atari800 => Self::Forth,
            MachineKind::Propeller => Self::Spin,
            MachineKind::Spectrum => Self::Z80,
            MachineKind::M2000 => Self::M2000,
        }
    }
}
