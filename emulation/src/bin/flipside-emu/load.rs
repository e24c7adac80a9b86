//! Gets a program out of the file that the user named.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use flipside_emulation::machines::lab6502::START;
use flipside_emulation::toolchain::page::{self, Page};
use flipside_emulation::toolchain::{Program, asm6502};

use crate::Failure;

#[derive(Clone, Copy, ValueEnum)]
enum MachineName {
    /// The SPO600 6502 lab machine
    Lab6502,
}

#[derive(Args)]
pub struct Input {
    /// Source, a saved article (text or HTML), or a raw .bin for $0600
    pub file: PathBuf,
    /// The machine that it is for
    #[arg(long, value_enum, default_value = "lab6502")]
    machine: MachineName,
}

impl Input {
    pub fn program(&self) -> Result<Program, Failure> {
        let MachineName::Lab6502 = self.machine;
        let program = if is_raw(&self.file) {
            Program::raw(START, page::read_bounded(&self.file).map_err(|cause| self.blame(cause))?)
        } else {
            self.assemble()?
        };
        if program.bytes().is_empty() {
            return Err(self.blame("it holds no code"));
        }
        Ok(program)
    }

    pub fn blame(&self, cause: impl std::fmt::Display) -> Failure {
        format!("{}: {cause}", self.file.display()).into()
    }

    /// Refuses an output path that would destroy the input.
    pub fn guard(&self, output: &Path) -> Result<(), Failure> {
        match (output.canonicalize(), self.file.canonicalize()) {
            (Ok(output), Ok(input)) if output == input => {
                Err(self.blame("the output would overwrite it"))
            }
            _ => Ok(()),
        }
    }

    fn assemble(&self) -> Result<Program, Failure> {
        let page = Page::read(&self.file).map_err(|cause| self.blame(cause))?;
        let listings = asm6502::find_listings(&page);
        let longest =
            listings.first().ok_or_else(|| self.blame("there is no 6502 listing in it"))?;
        if listings.len() > 1 {
            let (first, last) = longest.line_numbers().into_inner();
            let (name, count) = (page.name(), listings.len());
            eprintln!(
                "note: {name} holds {count} listings; taking the longest, lines {first}-{last}"
            );
        }
        Ok(asm6502::assemble_with(longest, START, &|name| self.include(name))?)
    }

    /// A listing from the web is a stranger's, so it may read nothing outside its own folder.
    fn include(&self, name: &str) -> Result<String, String> {
        let real = |path: &Path| path.canonicalize().map_err(|cause| cause.to_string());
        let folder = real(&self.file)?.with_file_name("");
        let path = real(&folder.join(name))?;
        if !path.starts_with(&folder) {
            return Err("it is outside the program's folder".to_owned());
        }
        Page::read(&path).map(|page| page.text().to_owned()).map_err(|cause| cause.to_string())
    }
}

pub fn is_raw(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bin"))
}
