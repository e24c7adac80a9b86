//! Imports from inside the game, in the background: files dropped on the window, or chosen.

use std::path::{Path, PathBuf};

use flipside_core::background::Background;
use flipside_core::import::{ImportError, ImportReport, import};
use flipside_core::storage::Store;
use flipside_core::storage::replays::is_replay;
use flipside_emulation::reader;
use flipside_emulation::toolchain::page::Page;
use flipside_shell::documents::{DocumentType, DocumentTypes, OpenDocument, OpenProgram};
use flipside_shell::prelude::*;
use flipside_shell::states::Refereed;

/// The cause and its first mistake. The command line has room for the rest.
const LINES_SHOWN: usize = 2;
const NOTICES_SHOWN: usize = 3;
const NOT_IN_A_GAME: &str = "a program, but not one of the originals as published. To run it on the workbench, pause, go Home and drop it again";

struct ImportedFile {
    report: ImportReport,
    /// Whether it was dropped, and holds something that the workbench can run.
    is_program: bool,
}

#[derive(Resource, Default)]
pub struct Imports {
    /// Files yet to be imported, each with whether it was dropped.
    waiting: Vec<(PathBuf, bool)>,
    importing: Background<Vec<ImportedFile>>,
    document: Background<OpenDocument>,
}

impl Imports {
    pub fn request(&mut self, path: PathBuf) {
        self.waiting.push((path, false));
    }

    /// Reads a document and opens it. Of several at once, only the last opens.
    pub(super) fn open(&mut self, reader: &'static DocumentType, path: PathBuf) {
        self.document.start(move || reader.load(&path));
    }

    pub fn is_busy(&self) -> bool {
        self.importing.is_busy() || self.document.is_busy() || !self.waiting.is_empty()
    }
}

/// What a batch of imports found, failures first.
#[derive(Message)]
pub(super) struct ImportsDone(pub Vec<Notice>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Imports>().add_message::<ImportsDone>().add_systems(
        Update,
        (
            (accept_drops, work, open_document).chain().in_set(FrameSet::Control),
            announce.in_set(FrameSet::Observe),
        ),
    );
}

fn accept_drops(
    mut drops: MessageReader<FileDragAndDrop>,
    readers: Res<DocumentTypes>,
    mut imports: ResMut<Imports>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            match readers.for_file(path_buf) {
                Some(reader) => imports.open(reader, path_buf.clone()),
                None => imports.waiting.push((path_buf.clone(), true)),
            }
        }
    }
}

fn work(
    mut imports: ResMut<Imports>,
    store: Res<Storage>,
    screen: Res<State<Screen>>,
    games: Res<Games>,
    mut programs: MessageWriter<OpenProgram>,
    mut done: MessageWriter<ImportsDone>,
    mut commands: Commands,
) {
    if let Some(files) = imports.importing.poll() {
        let mut reports = Vec::new();
        for ImportedFile { mut report, is_program } in files {
            let is_wanted = report.result.is_err() || *screen == Screen::Workbench;
            match (is_program && is_wanted, **screen) {
                (false, _) => {}
                (true, Screen::Play) => {
                    report.result = Err(ImportError::Other(NOT_IN_A_GAME.into()))
                }
                (true, screen) => {
                    programs.write(OpenProgram(report.path.clone()));
                    if screen != Screen::Workbench {
                        commands.set_state(Screen::Workbench);
                    }
                    commands.set_state(Overlay::None);
                    if report.result.is_err() {
                        continue;
                    }
                }
            }
            reports.push(report);
        }
        if let Some(name) = reports.iter().find_map(|report| report.replay().map(str::to_owned)) {
            commands.queue(|world: &mut World| super::replays::show_imported(world, name));
        }
        done.write(ImportsDone(news_of(&reports)));
    } else if !imports.importing.is_busy() && !imports.waiting.is_empty() {
        let (store, games, paths) = (store.clone(), *games, std::mem::take(&mut imports.waiting));
        imports.importing.start(move || {
            paths
                .iter()
                .flat_map(|(path, dropped)| take_in(&store, games, path, *dropped))
                .collect()
        });
    }
}

fn take_in(store: &Store, games: Games, path: &Path, was_dropped: bool) -> Vec<ImportedFile> {
    let arrive = |mut report: ImportReport| {
        let may_be = was_dropped && report.path == path && path.is_file() && !is_replay(path);
        let read = may_be.then(|| reader::Reader::new(path, None).read());
        // The reader knows the machines' own formats, and so what is wrong with a damaged one.
        if let Some(Err(cause)) = &read
            && Page::read(path).is_err()
        {
            report.result = Err(ImportError::Other(cause.to_string().into()));
        }
        ImportedFile { report, is_program: matches!(read, Some(Ok(_))) }
    };
    import(store, &games.definitions(), path).into_iter().map(arrive).collect()
}

fn open_document(mut imports: ResMut<Imports>, mut commands: Commands) {
    if let Some(opener) = imports.document.poll() {
        commands.queue(opener);
    }
}

fn news_of(reports: &[ImportReport]) -> Vec<Notice> {
    let told = reports.iter().filter(|report| report.is_worth_telling());
    let mut news: Vec<_> = told.map(describe).collect();
    news.sort_by_key(|notice| notice.good);
    news
}

/// Sums up the news that there is no room for, if there is any.
pub(super) fn the_rest(untold: &[Notice]) -> Option<Notice> {
    let failures = untold.iter().filter(|notice| !notice.good);
    let names = Vec::from_iter(failures.filter_map(|notice| notice.text.split(": ").next()));
    let imported = untold.len() - names.len();
    if names.is_empty() {
        return (imported > 0).then(|| Notice::good(format!("And {imported} more imported.")));
    }
    let (named, unnamed) = names.split_at(names.len().min(NOTICES_SHOWN));
    let mut text = format!("Also not imported: {}", named.join(", "));
    if !unnamed.is_empty() {
        text += &format!(" and {} more", unnamed.len());
    }
    if imported > 0 {
        text += &format!(". {imported} imported");
    }
    Some(Notice::bad(text + "."))
}

fn describe(report: &ImportReport) -> Notice {
    let path = &report.path;
    let name = path.file_name().unwrap_or(path.as_os_str()).display().to_string();
    let text = report.to_string().replace(&path.display().to_string(), &name);
    let lines: Vec<_> = text.lines().take(LINES_SHOWN).collect();
    Notice { good: report.result.is_ok(), text: format!("{name}: {}", lines.join("\n")) }
}

fn announce(
    mut done: MessageReader<ImportsDone>,
    screen: Res<State<Screen>>,
    mut active: Option<ResMut<ActiveGame>>,
    turn: Option<Res<Refereed>>,
    mut notices: MessageWriter<Notice>,
) {
    for ImportsDone(news) in done.read() {
        // A turn keeps to the house edition.
        if let (Some(active), None) = (&mut active, &turn) {
            active.session.reload_original();
        }
        // That screen has a place of its own for them.
        if *screen != Screen::Originals {
            let (told, untold) = news.split_at(news.len().min(NOTICES_SHOWN));
            notices.write_batch(told.iter().cloned().chain(the_rest(untold)));
        }
    }
}

#[test]
fn failures_come_first_and_those_left_out_are_summed_up() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path().to_owned());
    let report = |name: &str, is_good: bool| {
        let mut report = import(&store, &[], &folder.path().join(name)).remove(0);
        report.was_named = false;
        if is_good {
            report.has_listing = true;
            report.result = Ok(flipside_core::import::Imported::SameOriginal { title: "Guess" });
        }
        report
    };
    let news =
        news_of(&[report("a", true), report("b", false), report("c", true), report("d", false)]);
    assert_eq!(Vec::from_iter(news.iter().map(|notice| &notice.text[..1])), ["b", "d", "a", "c"]);
    let rest =
        [1, 2, 4].map(|told| the_rest(&news[told..]).map(|notice| notice.text).unwrap_or_default());
    assert_eq!(rest, ["Also not imported: d. 2 imported.", "And 2 more imported.", ""]);
}
