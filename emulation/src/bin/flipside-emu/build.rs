//! `flipside-emu build`.

use std::path::{Path, PathBuf};

use clap::Args;
use flipside_emulation::machines::atari800::turnkey;
use flipside_emulation::machines::lab6502::START;
use flipside_emulation::toolchain::xex::Xex;

use crate::Failure;
use crate::load::{Input, Loaded, MachineName, has_extension};

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    input: Input,
    /// Where to write it: .bin for the raw bytes, or .xex for an Atari executable
    #[arg(short, long = "output", value_name = "OUT")]
    output: PathBuf,
    /// Also print every label and constant with its value
    #[arg(long)]
    symbols: bool,
}

impl Build {
    pub fn execute(self) -> Result<(), Failure> {
        let name = self.output.display();
        let executable = has_extension(&self.output, "xex");
        if !executable && !has_extension(&self.output, "bin") {
            return Err(format!("{name}: a program can only be written as .bin or .xex").into());
        }
        self.input.guard(&self.output)?;
        let likely = if executable { MachineName::Atari800 } else { MachineName::Lab6502 };
        let program = match self.input.load(likely)? {
            Loaded::Lab(_) if executable => {
                return Err(format!("{name}: lab6502 has no .xex format").into());
            }
            Loaded::Lab(program) | Loaded::AtariCode(program) => program,
            Loaded::Executable(_) => return Err(self.input.blame("it is already built")),
            Loaded::Forth(_) if !executable => {
                return Err(self.input.blame("Forth can only be built as .xex"));
            }
            Loaded::Forth(_) if self.symbols => {
                return Err(self.input.blame("--symbols is for 6502 source, not Forth"));
            }
            Loaded::Forth(source) => {
                let built = turnkey(&source).map_err(|cause| self.input.blame(cause))?;
                return write(&self.output, &built.to_bytes());
            }
        };
        if executable {
            write(&self.output, &Xex::from(&program).to_bytes())?;
        } else {
            write(&self.output, program.bytes())?;
            if program.origin() != START {
                eprintln!("note: {name} belongs at ${:04X}, not ${START:04X}", program.origin());
            }
        }
        if self.symbols {
            program.symbols().for_each(|(name, value)| println!("${value:04X} {name}"));
        }
        Ok(())
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    std::fs::write(path, bytes)
        .map_err(|cause| format!("{}: cannot write it: {cause}", path.display()).into())
}
