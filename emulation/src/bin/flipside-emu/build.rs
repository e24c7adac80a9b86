//! `flipside-emu build`.

use std::path::{Path, PathBuf};

use clap::Args;
use flipside_emulation::machines::lab6502::START;

use crate::Failure;
use crate::load::{Input, is_raw};

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    input: Input,
    /// Where to write it; the lab machine's format is .bin, the raw bytes
    #[arg(short, long = "output", value_name = "OUT")]
    output: PathBuf,
    /// Also print every label and constant with its value
    #[arg(long)]
    symbols: bool,
}

impl Build {
    pub fn execute(self) -> Result<(), Failure> {
        let name = self.output.display();
        if !is_raw(&self.output) {
            return Err(format!("{name}: a lab6502 program can only be written as .bin").into());
        }
        self.input.guard(&self.output)?;
        let program = self.input.program()?;
        write(&self.output, program.bytes())?;
        if program.origin() != START {
            eprintln!("note: {name} belongs at ${:04X}, not ${START:04X}", program.origin());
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
