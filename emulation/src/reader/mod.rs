//! From whatever file a user has to a running machine: works out what the file is, builds it, and
//! switches on the machine that it is for.

mod binary;
mod built;
mod export;
mod folder;
mod kinds;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

pub use built::Built;
pub use export::Format;
pub use kinds::MachineKind;

pub use crate::toolchain::language::Language;

use crate::machines::{atari800, lab6502};
use crate::toolchain::listings::{Found, MAX_SOURCE_MEGABYTES};
use crate::toolchain::page::{self, Mend, Page, PageError};
use crate::toolchain::{Diagnostics, Program, Source, asm6502, asmz80, m2000, spin};
use binary::Binary;
use folder::Folder;

/// Where raw Z80 code goes: the lowest address that the ULA never holds up.
const RAW_Z80_ORIGIN: u16 = 0x8000;
const NO_LISTING: &str = "there is no 6502, Forth, Spin, Z80 or M2000 listing in it; if all of it \
    is a program, say which machine it is for";

/// Why a file gave no running machine.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Mistakes in source, each with its own file and line.
    #[error(transparent)]
    Mistakes(#[from] Diagnostics),
    /// Anything else, as a clause to follow the file's name.
    #[error("{0}")]
    Unfit(String),
}

fn unfit(cause: impl ToString) -> ReadError {
    ReadError::Unfit(cause.to_string())
}

/// One program in a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// What it is written in.
    pub language: Language,
    /// Its text, and where it stands in the page.
    pub source: Source,
    /// What was undone to get that text.
    pub mended: Vec<Mend>,
}

impl Listing {
    fn new(language: Language, Found { source, mended, .. }: Found) -> Self {
        Self { language, source, mended }
    }
}

/// What a file holds.
#[derive(Clone, Debug)]
pub enum Contents {
    /// Source, the longest first; at least one.
    Listings(Vec<Listing>),
    /// A machine's own format.
    Built(Built),
}

/// Reads one file, and those that it includes.
#[derive(Clone, Debug)]
pub struct Reader {
    path: PathBuf,
    machine: Option<MachineKind>,
    likely: MachineKind,
}

impl Reader {
    /// With no `machine`, the file decides.
    pub fn new(path: &Path, machine: Option<MachineKind>) -> Self {
        Self { path: path.to_owned(), machine, likely: machine.unwrap_or(MachineKind::Lab6502) }
    }

    /// Names the machine for code that suits several, unless the user has named one.
    #[must_use]
    pub fn preferring(self, likely: MachineKind) -> Self {
        Self { likely: self.machine.unwrap_or(likely), ..self }
    }

    /// What the file holds.
    ///
    /// # Errors
    /// If it cannot be read, is damaged, is for another machine or holds no program.
    pub fn read(&self) -> Result<Contents, ReadError> {
        self.read_bytes(&page::read_bounded(&self.path).map_err(unfit)?)
    }

    /// The same for pasted or edited text, as if the file held it. The file need not exist.
    ///
    /// # Errors
    /// If it is damaged, is for another machine or holds no program.
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Contents, ReadError> {
        page::check_size(bytes).map_err(unfit)?;
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        let extension = extension.to_str().unwrap_or_default();
        let page = Page::from_bytes(&self.path.display().to_string(), bytes);
        // Memory that is nearly all zeros would pass for padded text.
        let is_padding = |mend: &Mend| matches!(mend, Mend::Nuls(_));
        let is_text = page.as_ref().is_ok_and(|page| !page.mended().iter().any(is_padding));
        let signed = Binary::by_signature(bytes, is_text);
        let hint = Language::of_extension(extension);
        // The contents come first. The name only settles what they leave open.
        let built = if let Some(Ok(built)) = signed.map(|format| format.parse(bytes)) {
            built
        } else if let Some(listings) = page.as_ref().ok().and_then(|page| self.listings(page, hint))
        {
            return listings.map(Contents::Listings);
        } else if extension == "bin" {
            self.raw(bytes.to_vec())?
        } else if let Some(format) = Binary::by_extension(extension, is_text).or(signed) {
            format.parse(bytes)?
        } else {
            let page = page.map_err(|cause| match cause {
                PageError::NotText => unfit(format!("{cause}, or name raw machine code .bin")),
                _ => unfit(cause),
            })?;
            page.check_searchable().map_err(unfit)?;
            if page.text().trim().is_empty() {
                return Err(unfit("it is empty"));
            }
            let language = hint.or(self.machine.map(Language::usual_for));
            let language = language.ok_or_else(|| unfit(NO_LISTING))?;
            self.admit(language.machines())?;
            let whole = Listing::new(language, language.dialect().whole(&page));
            return Ok(Contents::Listings(vec![whole]));
        };
        self.admit(&[built.machine()])?;
        Ok(Contents::Built(built))
    }

    /// Assembles or compiles a listing.
    ///
    /// # Errors
    /// Its mistakes, or that it holds no code.
    pub fn build(&self, listing: &Listing) -> Result<Built, ReadError> {
        self.build_edited(listing, &|_, _| None)
    }

    /// The same for an editor. `edited` is told the name and path of each included file, and may
    /// give its unsaved contents.
    ///
    /// # Errors
    /// Its mistakes, or that it holds no code.
    pub fn build_edited(
        &self,
        Listing { language, source, .. }: &Listing,
        edited: &dyn Fn(&str, &Path) -> Option<Vec<u8>>,
    ) -> Result<Built, ReadError> {
        if source.text().len() > MAX_SOURCE_MEGABYTES << 20 {
            return Err(unfit(PageError::TooWordy));
        }
        let folder = Folder::beside(&self.path, edited);
        let include = |name: &str| folder.text(name);
        Ok(match language {
            Language::Asm6502 if self.likely == MachineKind::Atari800 => Built::AtariCode(fitting(
                asm6502::assemble_with(source, atari800::ORIGIN, &include)?,
            )?),
            Language::Asm6502 => {
                Built::Lab(fitting(asm6502::assemble_with(source, lab6502::START, &include)?)?)
            }
            Language::Forth => Built::Forth(source.clone()),
            Language::Spin => Built::Propeller(spin::compile(source, &|name| folder.bytes(name))?),
            Language::Z80 => {
                Built::SpectrumCode(fitting(asmz80::assemble_with(source, &include)?)?)
            }
            Language::M2000 => Built::M2000(m2000::compile(source)?),
        })
    }

    fn raw(&self, bytes: Vec<u8>) -> Result<Built, ReadError> {
        let at = |origin| fitting(Program::raw(origin, bytes));
        Ok(match self.likely {
            MachineKind::Lab6502 => Built::Lab(at(lab6502::START)?),
            MachineKind::Atari800 => Built::AtariCode(at(atari800::ORIGIN)?),
            MachineKind::Propeller => Built::Propeller(at(0)?),
            MachineKind::Spectrum => Built::SpectrumCode(at(RAW_Z80_ORIGIN)?),
            MachineKind::M2000 => return Err(unfit("m2000 runs only source")),
        })
    }

    /// `None` if there are none; an error if there are only another machine's.
    fn listings(
        &self,
        page: &Page,
        hint: Option<Language>,
    ) -> Option<Result<Vec<Listing>, ReadError>> {
        let claims = |language: Language| {
            language.dialect().find(page).into_iter().map(move |found| (language, found))
        };
        let mut claims: Vec<_> = Language::BY_PRECEDENCE.into_iter().flat_map(claims).collect();
        claims.sort_by_key(|(language, found)| (hint != Some(*language), Reverse(found.sense)));
        let strongest = claims.first()?.0;
        claims.retain(|(language, _)| self.admit(language.machines()).is_ok());
        // Lines that two languages lay claim to belong to the one that makes more sense of them.
        let mut taken = vec![false; page.text().matches('\n').count() + 2];
        let mut kept = Vec::new();
        for (language, found) in claims {
            let lines = &mut taken[found.source.line_numbers()];
            if !lines.contains(&true) {
                lines.fill(true);
                kept.push(Listing::new(language, found));
            }
        }
        kept.sort_by_key(|listing| Reverse(listing.source.text().len()));
        Some(if kept.is_empty() {
            self.admit(strongest.machines()).map(|()| kept)
        } else {
            Ok(kept)
        })
    }

    fn admit(&self, machines: &[MachineKind]) -> Result<(), ReadError> {
        match self.machine {
            Some(named) if !machines.contains(&named) => {
                Err(unfit(format!("it is for {}, not {named}", machines[0])))
            }
            _ => Ok(()),
        }
    }
}

fn fitting(program: Program) -> Result<Program, ReadError> {
    match program.bytes().len() {
        0 => Err(unfit("it holds no code")),
        len if usize::from(program.origin()) + len > 0x1_0000 => {
            Err(unfit("it is larger than memory"))
        }
        _ => Ok(program),
    }
}
