//! A program on the workbench: its files, and the machine that it is for.

use std::cell::RefCell;
use std::path::Path;

use flipside_core::flip::Sources;
use flipside_emulation::reader::{Built, Language, Listing, MachineKind, ReadError, Reader};

use flipside_shell::games::GameEntry;

use super::form::Form;
use super::open_file::OpenFile;

#[derive(Clone)]
pub enum Body {
    Source(Language),
    /// A machine's own format. Its file is empty, and only watches the file.
    Built(Box<Built>),
}

#[derive(Clone)]
pub struct Project {
    pub machine: MachineKind,
    pub body: Body,
    /// The main file, then those that it includes.
    pub files: Vec<OpenFile>,
    /// The index of the file in the source pane.
    pub shown: usize,
    /// Where the program came from, and what was mended.
    pub notes: Vec<String>,
    /// The game that it is a copy of, if it is one.
    pub game: Option<&'static GameEntry>,
    /// What its draft is filed under, and the revisions in that, if one has been written.
    pub draft: Option<(String, Vec<u64>)>,
}

impl Project {
    pub fn new(machine: MachineKind, body: Body, main: OpenFile) -> Self {
        Self {
            machine,
            body,
            files: vec![main],
            shown: 0,
            notes: Vec::new(),
            game: None,
            draft: None,
        }
    }

    pub fn main(&self) -> &OpenFile {
        &self.files[0]
    }

    pub fn language(&self) -> Option<Language> {
        if let Body::Source(language) = self.body { Some(language) } else { None }
    }

    /// The file in the source pane, unless there is no source.
    pub fn shown_file_mut(&mut self) -> Option<&mut OpenFile> {
        self.language().map(|_| &mut self.files[self.shown])
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| file.name == name)
    }

    pub fn text_of(&self, name: &str) -> Option<String> {
        self.index_of(name).map(|index| self.files[index].numbered_text())
    }

    /// Turns to the file of a game's that holds its original, if that is not the main one. Gives its name.
    pub fn show_original(
        &mut self,
        sources: &Sources,
        listing: &str,
        folder: &Path,
    ) -> Option<String> {
        let (name, _) = sources[1..].iter().find(|(_, text)| text.contains(listing))?;
        self.files.push(OpenFile::read(name, &folder.join(name))?);
        self.shown = self.files.len() - 1;
        Some(name.clone())
    }

    pub fn is_edited(&self) -> bool {
        self.files.iter().any(OpenFile::is_edited)
    }

    pub fn revisions(&self) -> Vec<u64> {
        self.files.iter().map(|file| file.buffer.revision()).collect()
    }

    /// Tells it from other programs, those in the same page too.
    pub fn identity(&self) -> String {
        let OpenFile { path, form, first_line, .. } = self.main();
        let line = if *form == Form::Lifted { format!(":{first_line}") } else { String::new() };
        format!("{}{line}", path.display())
    }

    /// Builds the text as it stands, saved or not. Each file that it includes gains a file.
    pub fn build(&mut self) -> Result<Built, ReadError> {
        let language = match &self.body {
            Body::Source(language) => *language,
            Body::Built(built) => return Ok(Built::clone(built)),
        };
        let found = RefCell::new(Vec::<OpenFile>::new());
        let edited = |name: &str, path: &Path| {
            let known = self.index_of(name).map(|index| &self.files[index]);
            if known.is_none() && found.borrow().iter().all(|file| file.name != name) {
                found.borrow_mut().extend(OpenFile::read(name, path));
            }
            known.filter(|file| file.is_edited() || file.path != path).map(OpenFile::bytes)
        };
        let listing = Listing { language, source: self.main().source(), mended: Vec::new() };
        let reader = Reader::new(&self.main().path, Some(self.machine));
        let built = reader.build_edited(&listing, &edited);
        self.files.extend(found.into_inner());
        built
    }
}
