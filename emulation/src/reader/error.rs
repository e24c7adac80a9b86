//! Why a file gave no running machine.

use super::format::Format;
use super::machine_kind::MachineKind;
use crate::machines::atari800::{BootError, TurnkeyError};
use crate::machines::spectrum::SnapshotError;
use crate::machines::{lab6502, propeller, spectrum};
use crate::toolchain::Diagnostics;
use crate::toolchain::page::PageError;
use crate::toolchain::tap::TapError;
use crate::toolchain::xex::XexError;

/// Why a file gave no running machine. All but `Mistakes` display as a clause to follow its name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum ReadError {
    /// Mistakes in source, each with its own file and line.
    #[error(transparent)]
    Mistakes(#[from] Diagnostics),
    #[error(transparent)]
    Page(#[from] PageError),
    #[error(transparent)]
    Xex(#[from] XexError),
    #[error(transparent)]
    Tap(#[from] TapError),
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    #[error(transparent)]
    Lab(#[from] lab6502::TooLarge),
    #[error(transparent)]
    Atari(#[from] BootError),
    #[error(transparent)]
    Turnkey(#[from] TurnkeyError),
    #[error(transparent)]
    Propeller(#[from] propeller::LoadError),
    #[error(transparent)]
    Spectrum(#[from] spectrum::LoadError),
    #[error("{}, or name raw machine code .bin", PageError::NotText)]
    UnknownBinary,
    #[error("it is empty")]
    Empty,
    #[error(
        "there is no 6502, Forth, Spin, Z80 or M2000 listing in it; if all of it is a program, \
         say which machine it is for"
    )]
    NoListing,
    #[error("it is for {found}, not {named}")]
    OtherMachine { found: MachineKind, named: MachineKind },
    #[error("it holds no code")]
    NoCode,
    #[error("it is larger than memory")]
    LargerThanMemory,
    #[error("{0} runs only source")]
    RunsOnlySource(MachineKind),
    #[error("{0} takes no ROM")]
    TakesNoRom(MachineKind),
    #[error("{variable} names {}: {cause}", path.display())]
    NamedRom { variable: &'static str, path: std::path::PathBuf, cause: String },
    #[error("M2000 runs from source, and has no built form")]
    NoBuiltForm,
    #[error("it is already built")]
    AlreadyBuilt,
    #[error("on {machine} it can only be written as {}", Format::list(offered))]
    OtherFormat { machine: MachineKind, offered: &'static [Format] },
}
