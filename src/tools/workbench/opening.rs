//! From a file, a paste or an address to the programs that it may be.

use std::path::Path;

use flipside_core::registry::ImportMatch;
use flipside_core::web::{Address, DownloadError, NotAnAddress, download};
use flipside_emulation::machines::lab6502;
use flipside_emulation::reader::{
    Built, Contents, Language, Listing, MachineKind, ReadError, Reader,
};
use flipside_emulation::toolchain::Source;
use flipside_emulation::toolchain::page::{Mend, Page, read_bounded};
use flipside_shell::games::{GameEntry, Games};

use super::disk::{self, Stamp};
use super::form::Form;
use super::menus::Dialog;
use super::open_file::OpenFile;
use super::project::{Body, Project};

use super::{Command, Workbench, mods};

/// What a file or a paste holds: at least one program, the likeliest first.
pub struct FoundPrograms {
    pub(super) projects: Vec<Project>,
    /// Whether the projects are the same bytes, taken for different machines.
    is_ambiguous: bool,
    /// The game whose original it is, and the listing.
    pub(super) original: Option<(&'static GameEntry, Source)>,
    /// If it is in no file, the stem of a name for one.
    unsaved_stem: Option<String>,
}

/// Why a file, a paste or an address gave no program.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct OpenError {
    name: String,
    cause: OpenCause,
}

#[derive(Debug, thiserror::Error)]
enum OpenCause {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Address(#[from] NotAnAddress),
    #[error(transparent)]
    Download(#[from] DownloadError),
    /// An original's article, and where its code is.
    #[error("{0}")]
    Elsewhere(String),
}

/// Some bytes to be read, and what is known of them.
#[derive(Clone, Copy)]
struct Input<'a> {
    path: &'a Path,
    bytes: &'a [u8],
    /// The encoding that their sender declared.
    charset: Option<&'a str>,
}

impl FoundPrograms {
    pub fn of_file(
        given: &Path,
        machine: Option<MachineKind>,
        games: Games,
    ) -> Result<Self, OpenError> {
        let named = |cause| OpenError { name: disk::short_path(given), cause };
        let path = dunce::canonicalize(given).unwrap_or_else(|_| given.to_owned());
        // Taken first, so that a change made during the read is still noticed.
        let stamp = Stamp::of(&path);
        let bytes = read_bounded(&path).map_err(|cause| named(ReadError::from(cause).into()))?;
        let input = Input { path: &path, bytes: &bytes, charset: None };
        let mut found = Self::of(input, machine, games).map_err(named)?;
        for project in &mut found.projects {
            project.files[0].stamp = stamp;
        }
        Ok(found)
    }

    /// Downloads a page, and waits for it.
    pub fn of_address(
        text: &str,
        machine: Option<MachineKind>,
        games: Games,
    ) -> Result<Self, OpenError> {
        let open = || {
            let address: Address = text.parse()?;
            let page = download(&address)?;
            let is_plain = |it: &char| it.is_ascii_alphanumeric() || "-_.".contains(*it);
            let name = String::from_iter(address.file_name().chars().filter(is_plain).take(60));
            let path = Path::new(name.trim_start_matches('.'));
            let stem = path.file_stem().map_or("page".into(), |stem| stem.display().to_string());
            let input = Input { path, bytes: &page.bytes, charset: page.charset.as_deref() };
            Ok(Self { unsaved_stem: Some(stem), ..Self::of(input, machine, games)? })
        };
        open().map_err(|cause| OpenError { name: text.trim().to_owned(), cause })
    }

    pub(super) fn of_paste(text: &str, games: Games) -> Result<Self, OpenError> {
        let input =
            Input { path: Path::new("pasted"), bytes: text.as_bytes(), charset: Some("utf-8") };
        let found = Self::of(input, None, games);
        let found = found.map_err(|cause| OpenError { name: "The clipboard".to_owned(), cause })?;
        Ok(Self { unsaved_stem: Some("pasted".to_owned()), ..found })
    }

    fn of(input: Input, machine: Option<MachineKind>, games: Games) -> Result<Self, OpenCause> {
        let (mut original, mut note) = (None, None);
        match recognise(input, games) {
            Some((game, ImportMatch::Original(listing))) => original = Some((game, listing)),
            Some((game, ImportMatch::Modified(how))) => {
                note = Some((game, format!("A modified {} ({how}). {}", game.title, mods::NOTE)));
            }
            Some((_, ImportMatch::Elsewhere(directions))) => {
                return Err(OpenCause::Elsewhere(directions));
            }
            _ => {}
        }
        original.take_if(|(game, _)| machine.is_some_and(|named| named != game.cabinet.machine));

        let read = |machine| projects(input, machine);
        let plain = read(machine);
        let is_ambiguous =
            machine.is_none() && plain.as_ref().map_or(true, |all| suits_several_machines(&all[0]));
        let taken_for = |kind| read(Some(kind)).ok()?.into_iter().next();
        let kinds = if is_ambiguous && original.is_none() { &MachineKind::ALL[..] } else { &[] };
        let each: Vec<_> = kinds.iter().copied().filter_map(taken_for).collect();
        let is_ambiguous = each.len() > 1;
        let mut projects = if is_ambiguous { each } else { plain? };
        for project in &mut projects {
            project.notes.extend(note.clone().map(|(_, note)| note));
            let game =
                original.as_ref().map(|(game, _)| *game).or(note.as_ref().map(|(game, _)| *game));
            project.game = game.filter(|game| game.cabinet.machine == project.machine);
        }
        Ok(Self { projects, is_ambiguous, original, unsaved_stem: None })
    }

    fn dialog(&self) -> Dialog {
        let name = &self.projects[0].main().name;
        let mut dialog = match self.is_ambiguous {
            true => Dialog::new("Which machine is it for?", format!("{name} does not say.")),
            false => Dialog::new(
                "Which listing?",
                format!("{name} holds {}. The longest is first.", self.projects.len()),
            ),
        };
        for project in &self.projects {
            let (label, aside) = match self.is_ambiguous {
                true => (project.machine.info().name.to_owned(), String::new()),
                false => describe(project.main()),
            };
            let language = project.language().map(|language| language.to_string());
            let aside = language.unwrap_or_else(|| "machine code".to_owned()) + &aside;
            dialog.offer(label, aside, Command::Load(Box::new(project.clone())));
        }
        dialog
    }
}

fn projects(
    Input { path, bytes, charset }: Input,
    machine: Option<MachineKind>,
) -> Result<Vec<Project>, ReadError> {
    let listings = match Reader::new(path, machine).declaring(charset).read_bytes(bytes)? {
        Contents::Listings(listings) => listings,
        Contents::Built(built) => {
            let (machine, file) = (built.machine(), OpenFile::new(path, ""));
            return Ok(vec![Project::new(machine, Body::Built(Box::new(built)), file)]);
        }
    };
    let whole = Form::whole(bytes);
    let project = |listing: Listing| {
        let machine = machine.unwrap_or(listing.usual_machine());
        let Listing { language, source, mended } = listing;
        let is_all = |(_, text): &&(Form, String)| text.trim() == source.text().trim();
        let (first_line, last_line) = source.line_numbers().into_inner();
        let file = match whole.as_ref().filter(is_all) {
            Some((form, text)) => OpenFile { form: *form, ..OpenFile::new(path, text) },
            None => {
                let text = format!("{}\n", source.text());
                OpenFile { form: Form::Lifted, first_line, ..OpenFile::new(path, &text) }
            }
        };
        let found = (file.form == Form::Lifted)
            .then(|| format!("Found {language} at lines {first_line}–{last_line}."));
        let mended = Mend::list(&mended).map(|mends| format!("Mended {mends}."));
        let notes = found.into_iter().chain(mended).collect();
        Project { notes, ..Project::new(machine, Body::Source(language), file) }
    };
    Ok(listings.into_iter().map(project).collect())
}

/// Raw bytes name no machine, and the lab machine would not reach code that starts above its own start.
fn suits_several_machines(project: &Project) -> bool {
    match &project.body {
        Body::Built(built) => matches!(**built, Built::Lab(_)),
        Body::Source(Language::Asm6502) => {
            matches!(project.clone().build(), Ok(Built::Lab(code)) if code.origin() > lab6502::START)
        }
        Body::Source(_) => false,
    }
}

fn recognise(input: Input, games: Games) -> Option<(&'static GameEntry, ImportMatch)> {
    let page = Page::from_declared("", input.bytes, input.charset).ok()?;
    let matches = games.iter().map(|&game| (game, (game.recognise)(&page)));
    matches.min_by_key(|(_, found)| found.rank())
}

/// A listing's first words, and its place in the page.
fn describe(OpenFile { buffer, first_line, .. }: &OpenFile) -> (String, String) {
    let lines = buffer.lines();
    let opening = lines.iter().find(|line| line.contains(char::is_alphanumeric));
    let words = opening.into_iter().flat_map(|line| line.split_whitespace().take(12));
    let last_line = first_line + lines.len().saturating_sub(2);
    (words.collect::<Vec<_>>().join(" "), format!(", lines {first_line}–{last_line}"))
}

impl Workbench {
    pub(super) fn read(
        &mut self,
        read: impl FnOnce() -> Result<FoundPrograms, OpenError> + Send + 'static,
    ) {
        (self.dialog, self.downloading) = Default::default();
        self.loading.start(move || match read() {
            Ok(found) => Box::new(|workbench| workbench.open_found(found)),
            Err(cause) => Box::new(move |workbench| workbench.notify(false, cause.to_string())),
        });
    }

    /// An original opens at once. Of several other listings, the longest runs behind the question.
    pub(super) fn open_found(&mut self, mut found: FoundPrograms) {
        if let Some(stem) = found.unsaved_stem.take() {
            self.name_unsaved(&mut found.projects, &stem);
        }
        self.alternatives = (found.projects.len() > 1).then(|| found.dialog());
        let Some((game, listing)) = found.original else {
            self.dialog = self.alternatives.clone();
            if !found.is_ambiguous {
                self.load(found.projects.swap_remove(0));
            }
            return;
        };
        self.dialog = None;
        let sources = (game.sources)(Some(listing.text().to_owned()));
        if sources.len() > 1 {
            return self.start_among_ours(game, &sources, listing.text());
        }
        let is_it =
            |project: &Project| project.main().buffer.text().trim() == listing.text().trim();
        let index = found.projects.iter().position(is_it).unwrap_or(0);
        self.load(found.projects.swap_remove(index));
    }

    /// What is in no file is unsaved, under a name that nothing else has.
    fn name_unsaved(&self, projects: &mut [Project], stem: &str) {
        let (folder, drafts) = (self.programs_folder(), self.drafts());
        for (index, project) in projects.iter_mut().enumerate() {
            let part = if index == 0 { String::new() } else { format!("-part-{}", index + 1) };
            let extension = project.language().map_or("bin", |it| it.info().extension);
            let path = folder.join(format!("{stem}{part}.{extension}"));
            let path = disk::unused(&path, |path| drafts.has_file(path));
            let file = OpenFile::new(&path, &project.main().buffer.text());
            // A machine's own format has no text to lose.
            project.files[0] =
                OpenFile { saved: project.language().is_none().then_some(0), ..file };
        }
    }
}
