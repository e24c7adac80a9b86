//! A program that is ready for its machine, and switching that on.

use std::path::PathBuf;

use super::{MachineKind, ReadError, read_bounded};
use crate::machines::Machine;
use crate::machines::atari800::{Atari800, TurnkeyError};
use crate::machines::lab6502::Lab6502;
use crate::machines::m2000::M2000;
use crate::machines::propeller::Propeller;
use crate::machines::spectrum::{Snapshot, Spectrum};
use crate::toolchain::m2000::Script;
use crate::toolchain::tap::Tap;
use crate::toolchain::xex::Xex;
use crate::toolchain::{Diagnostics, Program, Source};

/// Names a Spectrum ROM, for the window as well as the command line.
const SPECTRUM_ROM_VARIABLE: &str = "FLIPSIDE_SPECTRUM_ROM";

/// A program, and by its kind the machine that it is for.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Built {
    Lab(Program),
    AtariCode(Program),
    Executable(Xex),
    /// The Atari compiles it as it loads.
    Forth(Source),
    Propeller(Program),
    SpectrumCode(Program),
    Tape(Tap),
    Snapshot(Snapshot),
    M2000(Script),
}

impl Built {
    /// Machine code for a machine, which `make` is told the usual origin of.
    pub(super) fn code(
        machine: MachineKind,
        make: impl FnOnce(u16) -> Result<Program, Diagnostics>,
    ) -> Result<Self, ReadError> {
        let variant = match machine {
            MachineKind::Lab6502 => Self::Lab,
            MachineKind::Atari800 => Self::AtariCode,
            MachineKind::Propeller => Self::Propeller,
            MachineKind::Spectrum => Self::SpectrumCode,
            MachineKind::M2000 => return Err(ReadError::RunsOnlySource(machine)),
        };
        let program = make(machine.info().origin)?;
        match program.bytes().len() {
            0 => Err(ReadError::NoCode),
            len if usize::from(program.origin()) + len > 0x1_0000 => {
                Err(ReadError::LargerThanMemory)
            }
            _ => Ok(variant(program)),
        }
    }

    /// The machine that it is for.
    pub fn machine(&self) -> MachineKind {
        match self {
            Self::Lab(_) => MachineKind::Lab6502,
            Self::AtariCode(_) | Self::Executable(_) | Self::Forth(_) => MachineKind::Atari800,
            Self::Propeller(_) => MachineKind::Propeller,
            Self::SpectrumCode(_) | Self::Tape(_) | Self::Snapshot(_) => MachineKind::Spectrum,
            Self::M2000(_) => MachineKind::M2000,
        }
    }

    /// Its bytes, symbols and source map, where a toolchain of ours made them.
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Lab(program)
            | Self::AtariCode(program)
            | Self::Propeller(program)
            | Self::SpectrumCode(program) => Some(program),
            _ => None,
        }
    }

    /// A machine with the program loaded: for Forth, compiled; for a tape, played to its end.
    /// With `listen`, it keeps its sound from the start. A Spectrum with no `rom` takes the one that
    /// `FLIPSIDE_SPECTRUM_ROM` names, if any.
    ///
    /// # Errors
    /// If the program or the ROM is unfit, or Forth finds a mistake as it loads.
    pub fn switch_on(
        &self,
        rom: Option<&[u8]>,
        seed: u64,
        listen: bool,
    ) -> Result<Box<dyn Machine>, ReadError> {
        if rom.is_some() && !self.machine().info().takes_rom {
            return Err(ReadError::TakesNoRom(self.machine()));
        }
        let asks = rom.is_none() && self.machine() == MachineKind::Spectrum;
        let named = if asks { named_spectrum_rom()? } else { None };
        let rom = rom.or(named.as_deref());
        let mut machine: Box<dyn Machine> = match self {
            Self::Lab(program) => Box::new(Lab6502::new(program, seed)?),
            Self::AtariCode(program) => {
                Box::new(Atari800::new(&Xex::from(program), rom)?.checking_rom_reads())
            }
            Self::Executable(program) => {
                Box::new(Atari800::new(program, rom)?.checking_rom_reads())
            }
            Self::Forth(source) => {
                let mut atari = Atari800::with_forth(source, rom)?;
                // What a source does as it loads is the program's own doing, and is to be heard.
                if listen {
                    atari.listen();
                }
                return match atari.load_forth(source) {
                    Err(TurnkeyError::Compile(mistake)) => Err(mistake.into()),
                    // A program may run from its last line, and never ask for a key.
                    _ => Ok(Box::new(atari)),
                };
            }
            Self::Propeller(image) => Box::new(
                Propeller::new(image.bytes(), rom)?
                    .with_count(seed as u32)
                    .on_bench()
                    .checking_reads(image),
            ),
            Self::Tape(tape) | Self::SpectrumCode(Program { tape: Some(tape), .. }) => {
                let mut spectrum = Spectrum::with_tape(tape, rom)?.checking_rom_reads();
                spectrum.play_tape();
                Box::new(spectrum)
            }
            Self::SpectrumCode(program) => {
                Box::new(Spectrum::new(program, rom)?.checking_rom_reads())
            }
            Self::Snapshot(snapshot) => {
                Box::new(Spectrum::with_snapshot(snapshot, rom)?.checking_rom_reads())
            }
            Self::M2000(script) => Box::new(M2000::new(script, seed)),
        };
        if listen {
            machine.listen();
        }
        Ok(machine)
    }

    /// As [`switch_on`](Self::switch_on), for someone who is watching and listening: the lines of
    /// Forth after its last definition have yet to run.
    ///
    /// # Errors
    /// If the program is unfit, or Forth finds a mistake in its definitions.
    pub fn switch_on_to_watch(&self, seed: u64) -> Result<Box<dyn Machine>, ReadError> {
        let Self::Forth(source) = self else { return self.switch_on(None, seed, true) };
        let mut atari = Atari800::with_forth(source, None)?;
        if let Err(TurnkeyError::Compile(mistake)) = atari.load_forth_definitions(source) {
            return Err(mistake.into());
        }
        atari.listen();
        Ok(Box::new(atari))
    }
}

fn named_spectrum_rom() -> Result<Option<Vec<u8>>, ReadError> {
    let named = std::env::var_os(SPECTRUM_ROM_VARIABLE).filter(|path| !path.is_empty());
    let Some(path) = named.map(PathBuf::from) else { return Ok(None) };
    let unfit = |cause: String| ReadError::NamedRom {
        variable: SPECTRUM_ROM_VARIABLE,
        path: path.clone(),
        cause,
    };
    let rom = read_bounded(&path).map_err(|why| unfit(why.to_string()))?;
    Spectrum::check_rom(&rom).map_err(|why| unfit(why.to_string()))?;
    Ok(Some(rom))
}
