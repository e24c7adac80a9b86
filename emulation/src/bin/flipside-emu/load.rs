//! Gets a program out of the file that the user named.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use flipside_emulation::machines::{atari800, lab6502};
use flipside_emulation::toolchain::page::{self, Page};
use flipside_emulation::toolchain::xex::Xex;
use flipside_emulation::toolchain::{Program, Source, asm6502, forth};

use crate::Failure;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum MachineName {
    /// The SPO600 6502 lab machine
    Lab6502,
    /// The Atari 800
    Atari800,
}

/// What a file turned out to hold.
pub enum Loaded {
    Lab(Program),
    AtariCode(Program),
    Executable(Xex),
    Forth(Source),
}

#[derive(Args)]
pub struct Input {
    /// 6502 or Forth source, a saved article (text or HTML), a .xex, or a raw .bin
    pub file: PathBuf,
    /// The machine that it is for [default: worked out from the files]
    #[arg(long, value_enum)]
    machine: Option<MachineName>,
}

impl Input {
    /// 6502 code suits either machine; unless the user has said which, it is for `likely`.
    pub fn load(&self, likely: MachineName) -> Result<Loaded, Failure> {
        let machine = self.machine.unwrap_or(likely);
        let origin =
            if machine == MachineName::Lab6502 { lab6502::START } else { atari800::ORIGIN };
        let bytes = page::read_bounded(&self.file).map_err(|cause| self.blame(cause))?;
        let program = if has_extension(&self.file, "bin") {
            Program::raw(origin, bytes)
        } else if has_extension(&self.file, "xex") || bytes.starts_with(&[0xFF, 0xFF]) {
            return self.for_atari(Loaded::Executable(
                Xex::parse(&bytes).map_err(|cause| self.blame(cause))?,
            ));
        } else {
            let page = Page::from_bytes(&self.file.display().to_string(), &bytes);
            let page = page.map_err(|cause| self.blame(cause))?;
            if has_extension(&self.file, "4th") {
                return self.for_atari(Loaded::Forth(Source::new(page.name(), page.text())));
            }
            let (assembly, forth) = (asm6502::find_listings(&page), forth::find_listings(&page));
            let length = |listings: &[Source]| listings.first().map(|listing| listing.text().len());
            if !forth.is_empty() && length(&forth) >= length(&assembly) {
                return self.for_atari(Loaded::Forth(self.longest(&page, forth)?));
            }
            asm6502::assemble_with(&self.longest(&page, assembly)?, origin, &|name| {
                self.include(name)
            })?
        };
        match (program.bytes().len(), machine) {
            (0, _) => Err(self.blame("it holds no code")),
            (len, _) if usize::from(program.origin()) + len > 0x1_0000 => {
                Err(self.blame("it is larger than memory"))
            }
            (_, MachineName::Lab6502) => Ok(Loaded::Lab(program)),
            (_, MachineName::Atari800) => Ok(Loaded::AtariCode(program)),
        }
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

    fn for_atari(&self, loaded: Loaded) -> Result<Loaded, Failure> {
        match self.machine {
            Some(MachineName::Lab6502) => Err(self.blame("it is for atari800, not lab6502")),
            _ => Ok(loaded),
        }
    }

    fn longest(&self, page: &Page, listings: Vec<Source>) -> Result<Source, Failure> {
        let (name, count) = (page.name(), listings.len());
        let longest = listings.into_iter().next();
        let longest =
            longest.ok_or_else(|| self.blame("there is no 6502 or Forth listing in it"))?;
        if count > 1 {
            let (first, last) = longest.line_numbers().into_inner();
            eprintln!(
                "note: {name} holds {count} listings; taking the longest, lines {first}-{last}"
            );
        }
        Ok(longest)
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

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
