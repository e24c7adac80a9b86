//! Everything that the user can ask for, whatever they ask with.

use std::path::PathBuf;

use flipside_emulation::machines::lab6502::Pace;
use flipside_emulation::reader::{Language, MachineKind};
use flipside_shell::clipboard::Clipboards;
use flipside_shell::prelude::*;

use super::export::Export;
use super::menus::{Dialog, Menu};
use super::name_prompt::NamePrompt;
use super::project::Project;
use super::search::Sought;
use super::{Focus, Workbench};

#[derive(Clone)]
pub enum Command {
    Menu(Menu),
    Ask(Dialog),
    Run,
    /// Plays a game's edited source with its remake.
    Play,
    Seek(Sought),
    Save,
    SaveAs,
    /// Goes to another folder in the Save As dialog.
    Folder(PathBuf),
    ShowKeys,
    SaveNamed,
    Replace(NamePrompt),
    Export(Export),
    Inspect,
    Pace(Pace),
    /// Runs the same source on another machine.
    Move(MachineKind),
    /// Shows one of the program's files, by its index.
    Show(usize),
    /// Takes what one of the files now holds on disk.
    Reload(usize),
    /// Keeps the edits to one of the files, though it has changed on disk.
    KeepEdits(usize),
    /// Begins with a file of `assets/workbench`.
    New(Language, String),
    Open(PathBuf),
    /// Copies a game to edit: its house edition or, given its listing, the original.
    Copy(&'static GameEntry, Option<String>),
    Browse,
    OpenPasted,
    /// Gives up a download, as any other command does too.
    Cancel,
    Load(Box<Project>),
    /// Takes up a draft.
    Resume(Box<Project>),
    /// Loads a program and throws its draft away.
    DiscardAndLoad(Box<Project>),
    Discard(String),
    Leave,
}

pub(super) fn run_queued(
    mut workbench: ResMut<Workbench>,
    mut clipboard: Clipboards,
    mut commands: Commands,
    mut sounds: MessageWriter<PlaySound>,
) {
    let workbench = &mut *workbench;
    for command in std::mem::take(&mut workbench.queued) {
        sounds.write(PlaySound(&shell::CONFIRM));
        workbench.downloading = default();
        let prompt = workbench.dialog.take().and_then(|dialog| dialog.prompt);
        if matches!(command, Command::New(..) | Command::Copy(..) | Command::Resume(_)) {
            workbench.alternatives = None;
        }
        match command {
            Command::Menu(menu) => {
                let dialog = menu(workbench);
                match dialog.items.is_empty() {
                    true => workbench
                        .notify(false, format!("{}: there is nothing here yet.", dialog.title)),
                    false => workbench.dialog = Some(dialog),
                }
            }
            Command::Ask(dialog) => workbench.dialog = Some(dialog),
            Command::Run => {
                workbench.run();
                if workbench.focus == Focus::Source {
                    workbench.focus = Focus::Machine;
                }
            }
            Command::Play => workbench.play(),
            Command::Seek(sought) => workbench.ask_for(sought),
            Command::Open(path) => workbench.open(path),
            Command::Save => workbench.save(),
            Command::SaveAs => {
                workbench.dialog =
                    workbench.suggest_name().map(|prompt| workbench.save_as_dialog(prompt));
            }
            Command::Folder(folder) => {
                workbench.dialog =
                    prompt.map(|prompt| workbench.save_as_dialog(NamePrompt { folder, ..prompt }));
            }
            Command::ShowKeys => {
                workbench.dialog = prompt.map(|prompt| {
                    workbench.save_as_dialog(NamePrompt { picked: Some(0), ..prompt })
                });
            }
            Command::SaveNamed => {
                if let Some(prompt) = prompt {
                    workbench.save_as(prompt, false);
                }
            }
            Command::Replace(prompt) => workbench.save_as(prompt, true),
            Command::Export(export) => workbench.export(export),
            Command::Inspect => {
                workbench.inspecting = !workbench.inspecting && workbench.running.is_some();
                workbench.focus =
                    if workbench.inspecting { Focus::Inspector } else { Focus::Machine };
                workbench.zoomed = false;
            }
            Command::Pace(pace) => workbench.pace = pace,
            Command::Move(machine) => {
                if let Some(project) = &mut workbench.project {
                    (project.machine, project.game) = (machine, None);
                }
                workbench.running = None;
                workbench.run();
            }
            Command::Show(index) => {
                if let Some(project) =
                    workbench.project.as_mut().filter(|it| it.language().is_some())
                {
                    (project.shown, workbench.focus, workbench.zoomed) =
                        (index, Focus::Source, false);
                }
            }
            Command::Reload(index) => workbench.reload(index),
            Command::KeepEdits(index) => workbench.keep_edits(index),
            Command::New(language, name) => workbench.start_template(language, &name),
            Command::Copy(game, original) => workbench.start_copy(game, original),
            Command::Browse => commands.set_state(Overlay::Browser),
            Command::OpenPasted => match clipboard.text() {
                Some(text) => workbench.open_pasted(text),
                None => workbench.notify(false, "There is no text on the clipboard.".to_owned()),
            },
            Command::Cancel => {}
            Command::Load(project) => {
                let is_it = |open: &Project| {
                    (open.identity(), open.machine) == (project.identity(), project.machine)
                };
                if !workbench.project.as_ref().is_some_and(is_it) {
                    workbench.load(*project);
                }
            }
            Command::Resume(project) => workbench.install(*project),
            Command::DiscardAndLoad(project) => {
                workbench.discard_draft(&project.identity());
                workbench.install(*project);
            }
            Command::Discard(identity) => workbench.discard_draft(&identity),
            Command::Leave => commands.set_state(Screen::Home),
        }
    }
}
