//! From whatever file a user has to a running machine: works out what the file is, builds it, and
//! switches on the machine that it is for.

mod binary;
mod built;
mod error;
mod export;
mod folder;
mod format;
mod language;
mod library;
mod machine_kind;
mod page;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use crate::toolchain::listings::Found;
use crate::toolchain::mads::{self, Evidence};
use crate::toolchain::page::{
    MAX_SOURCE_MEGABYTES, Mend, Page, PageError, check_size, read_bounded,
};
use crate::toolchain::{Program, Source, asm6502, asmz80, m2000, spin};
use binary::Binary;
pub use built::Built;
pub use error::ReadError;
use folder::Folders;
pub use format::Format;
pub use language::{Language, LanguageInfo, Syntax};
use library::Library;
pub use machine_kind::{MachineInfo, MachineKind};

/// One program in a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The language that the listing is written in.
    pub language: Language,
    /// The listing's text, and where it stands in the page.
    pub source: Source,
    /// What was undone to get that text.
    pub mended: Vec<Mend>,
}

impl Listing {
    fn new(language: Language, Found { source, mended, .. }: Found) -> Self {
        Self { language, source, mended }
    }

    /// The machine that it is most likely for.
    pub fn usual_machine(&self) -> MachineKind {
        match self.language {
            Language::Asm6502 if mads::evidence(self.source.text()) != Evidence::None => {
                MachineKind::Atari800
            }
            language => language.machines()[0],
        }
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
    charset: Option<String>,
    library: Vec<PathBuf>,
}

impl Reader {
    /// A reader of the file at `path`. With no `machine`, the file decides which it is for.
    pub fn new(path: &Path, machine: Option<MachineKind>) -> Self {
        let likely = machine.unwrap_or(MachineKind::Lab6502);
        Self { path: path.to_owned(), machine, likely, charset: None, library: Vec::new() }
    }

    /// Names the encoding that the file's sender declared, if it did.
    #[must_use]
    pub fn declaring(self, charset: Option<&str>) -> Self {
        Self { charset: charset.map(str::to_owned), ..self }
    }

    /// Names the machine for code that suits several, unless the user has named one.
    #[must_use]
    pub fn preferring(self, likely: MachineKind) -> Self {
        Self { likely: self.machine.unwrap_or(likely), ..self }
    }

    /// Names folders from which the program may include, searched after its own.
    #[must_use]
    pub fn with_library(self, folders: &[PathBuf]) -> Self {
        Self { library: folders.to_vec(), ..self }
    }

    /// What the file holds.
    ///
    /// # Errors
    /// If it cannot be read, is damaged, is for another machine or holds no program.
    pub fn read(&self) -> Result<Contents, ReadError> {
        self.read_bytes(&read_bounded(&self.path)?)
    }

    /// What pasted or edited text holds, as if it were the file. The file need not exist.
    ///
    /// # Errors
    /// If it is damaged, is for another machine or holds no program.
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Contents, ReadError> {
        check_size(bytes)?;
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        let extension = extension.to_str().unwrap_or_default();
        let name = self.path.display().to_string();
        let page = Page::from_declared(&name, bytes, self.charset.as_deref());
        if let Err(PageError::Document(kind)) = page {
            return Err(PageError::Document(kind).into());
        }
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
            Built::code(self.likely, |origin| Ok(Program::raw(origin, bytes.to_vec())))?
        } else if let Some(format) = Binary::by_extension(extension, is_text).or(signed) {
            format.parse(bytes)?
        } else {
            let page = page.map_err(|cause| match cause {
                PageError::NotText => ReadError::UnknownBinary,
                _ => cause.into(),
            })?;
            page.check_searchable()?;
            if page.text().trim().is_empty() {
                return Err(ReadError::Empty);
            }
            let usual = self.machine.map(|machine| match machine {
                MachineKind::Atari800 if mads::evidence(page.text()) != Evidence::None => {
                    Language::Asm6502
                }
                _ => Language::usual_for(machine),
            });
            let language = hint.or(usual);
            let language = language.ok_or(ReadError::NoListing)?;
            self.admit(language.machines())?;
            let whole = Listing::new(language, language.info().dialect.whole(&page));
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

    /// Builds a listing for an editor. `edited` is told each included file's name and path, and may
    /// give its unsaved contents.
    ///
    /// # Errors
    /// Its mistakes, or that it holds no code.
    pub fn build_edited(
        &self,
        Listing { language, source, mended, .. }: &Listing,
        edited: &dyn Fn(&str, &Path) -> Option<Vec<u8>>,
    ) -> Result<Built, ReadError> {
        if source.text().len() > MAX_SOURCE_MEGABYTES << 20 {
            return Err(PageError::TooWordy.into());
        }
        let folders = Folders::beside(&self.path, edited).and(&self.library);
        let include = |name: &str| folders.text(name);
        let machines = language.machines();
        let machine = if machines.contains(&self.likely) { self.likely } else { machines[0] };
        match language {
            Language::Asm6502 if self.is_mads(source) => Built::code(MachineKind::Atari800, |_| {
                let source = self.with_file_bytes(source).unwrap_or_else(|| source.clone());
                mads::assemble(&source, &|name| folders.mads_text(name), &|name| {
                    folders.bytes(name)
                })
            }),
            Language::Asm6502 => {
                Built::code(machine, |origin| asm6502::assemble_with(source, origin, &include))
            }
            Language::Forth => Ok(Built::Forth(source.clone())),
            Language::Spin => {
                let library = Library::new(folders);
                Built::code(machine, |_| spin::compile(source, &|name| library.bytes(name)))
            }
            Language::Z80 => Built::code(machine, |_| {
                asmz80::assemble_with_binaries(
                    &asmz80::with_character_codes(source, mended),
                    &|name| folders.z80_text(name),
                    &|name| folders.bytes(name),
                )
            }),
            Language::M2000 => Ok(Built::M2000(m2000::compile(source)?)),
        }
    }

    fn is_mads(&self, source: &Source) -> bool {
        match mads::evidence(source.text()) {
            Evidence::None => false,
            Evidence::Weak => self.likely == MachineKind::Atari800,
            Evidence::Strong => self.machine != Some(MachineKind::Lab6502),
        }
    }

    /// A MADS source whose strings are the bytes that its file has, if it is in one.
    fn with_file_bytes(&self, source: &Source) -> Option<Source> {
        let file = self.path.is_file().then(|| read_bounded(&self.path))?.ok()?;
        let page = Page::from_bytes("", &file).ok()?;
        let whole = Language::Asm6502.info().dialect.whole(&page).source;
        Some(mads::with_file_bytes(source, whole.text(), &file))
    }

    /// `None` if there are none; an error if there are only another machine's.
    fn listings(
        &self,
        page: &Page,
        hint: Option<Language>,
    ) -> Option<Result<Vec<Listing>, ReadError>> {
        let claims = |language: Language| {
            language.info().dialect.find(page).into_iter().map(move |found| (language, found))
        };
        let mut claims: Vec<_> = Language::BY_PRECEDENCE.into_iter().flat_map(claims).collect();
        claims
            .sort_by_key(|(language, found)| (hint != Some(*language), Reverse(found.good_lines)));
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
                Err(ReadError::OtherMachine { found: machines[0], named })
            }
            _ => Ok(()),
        }
    }
}
