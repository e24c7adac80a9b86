//! The menus and questions, as lists of commands.

use flipside_emulation::machines::lab6502::Pace;
use flipside_emulation::reader::Language;

use super::name_prompt::NamePrompt;
use super::search::Sought;
use super::{Command, Workbench, disk, templates};

#[derive(Clone)]
pub struct Item {
    pub label: String,
    pub aside: String,
    pub command: Command,
}

#[derive(Clone)]
pub struct Dialog {
    pub title: String,
    pub detail: String,
    pub items: Vec<Item>,
    pub selected: usize,
    /// The name of a file, typed above the rows.
    pub prompt: Option<NamePrompt>,
    /// What backing out does, besides closing it.
    pub escape: Option<Box<Command>>,
}

impl Dialog {
    pub fn new(title: &str, detail: impl Into<String>) -> Self {
        let (title, detail) = (title.to_owned(), detail.into());
        Self { title, detail, items: Vec::new(), selected: 0, prompt: None, escape: None }
    }

    pub fn offer(&mut self, label: impl Into<String>, aside: impl Into<String>, command: Command) {
        self.items.push(Item { label: label.into(), aside: aside.into(), command });
    }
}

/// A menu, by what makes it.
pub type Menu = fn(&Workbench) -> Dialog;

impl Workbench {
    pub(super) fn main_menu(&self) -> Dialog {
        let pitch = match self.takes_drops {
            true => "Drop a page on the window, and see its program run.",
            false => "Open a saved page, and see its program run.",
        };
        let mut menu = Dialog::new("Workbench", if self.project.is_none() { pitch } else { "" });
        let Some(project) = &self.project else {
            self.offer_programs(&mut menu);
            menu.escape = Some(Box::new(Command::Leave));
            return menu;
        };
        menu.offer("Run", "Ctrl+R", Command::Run);
        if self.game().is_some() {
            menu.offer("Play it with its remake", "Ctrl+Shift+R", Command::Play);
        }
        if project.language().is_some() {
            menu.offer("Save", "Ctrl+S", Command::Save);
            menu.offer("Save as…", "Ctrl+Shift+S", Command::SaveAs);
        }
        if self.running.is_some() {
            menu.offer("Export…", "", Command::Menu(Self::export_menu));
            let verb = if self.inspecting { "Close the inspector" } else { "Inspect" };
            menu.offer(verb, "Ctrl+I", Command::Inspect);
        }
        if project.files.len() > 1 {
            menu.offer("Its files…", "Ctrl+P", Command::Menu(Self::files_menu));
        }
        if !project.machine.info().has_true_clock {
            menu.offer("Pace…", self.pace.name(), Command::Menu(Self::pace_menu));
        }
        let machines = project.language().map_or(&[][..], Language::machines);
        for &other in machines.iter().filter(|&&other| other != project.machine) {
            menu.offer(format!("Move it to the {}", other.info().name), "", Command::Move(other));
        }
        if let Some(choice) = &self.alternatives {
            menu.offer(&choice.title, "", Command::Ask(choice.clone()));
        }
        if project.language().is_some() {
            menu.offer("Find…", "Ctrl+F", Command::Seek(Sought::Text));
            menu.offer("Go to line…", "Ctrl+G", Command::Seek(Sought::Line));
        }
        self.offer_programs(&mut menu);
        menu
    }

    fn offer_programs(&self, menu: &mut Dialog) {
        menu.offer("New program…", "Ctrl+N", Command::Menu(Self::new_menu));
        menu.offer("Copy a game to edit…", "", Command::Menu(Self::games_menu));
        menu.offer("Open a file…", "Ctrl+O", Command::Browse);
        menu.offer("Paste a listing", "or its address", Command::OpenPasted);
        let count = self.programs_menu().items.len();
        if count > 0 {
            menu.offer("My programs…", count.to_string(), Command::Menu(Self::programs_menu));
        }
        let count = self.drafts_menu().items.len();
        if count > 0 {
            menu.offer("Unsaved drafts…", count.to_string(), Command::Menu(Self::drafts_menu));
        }
        menu.offer("Home", "", Command::Leave);
    }

    pub(super) fn new_menu(&self) -> Dialog {
        let mut menu =
            Dialog::new("New program", "Start from something small that runs, or from nothing.");
        for language in Language::ALL {
            let (file, about) = templates::template(language);
            menu.offer(
                language.machines()[0].info().name,
                format!("{language}: {about}"),
                Command::New(language, file.to_owned()),
            );
        }
        for language in Language::ALL {
            let file = format!("blank.{}", language.info().extension);
            menu.offer(
                format!("Blank, for the {}", language.machines()[0].info().name),
                language.to_string(),
                Command::New(language, file),
            );
        }
        menu
    }

    fn games_menu(&self) -> Dialog {
        let mut menu = Dialog::new("Copy a game", "The game itself stays as it is.");
        for &game in self.games.0 {
            menu.offer(game.title, "house edition", Command::Copy(game, None));
            if let Some(listing) = game.rules.original_listing(&self.store) {
                let credit = format!("the original, by {}", game.author);
                menu.offer(game.title, credit, Command::Copy(game, Some(listing)));
            }
        }
        menu
    }

    /// Lists the drafts of programs other than the open one.
    fn drafts_menu(&self) -> Dialog {
        let mut menu = Dialog::new("Unsaved drafts", "Each is kept until you save it.");
        let open = self.project.as_ref().map(|project| project.identity());
        for draft in self.drafts().projects().filter(|draft| Some(draft.identity()) != open) {
            let (name, machine) = (disk::name_of(&draft.main().path), draft.machine.info().name);
            let mut choice = Dialog::new(&name, disk::short_path(&draft.main().path));
            let discard = Command::Discard(draft.identity());
            choice.offer("Carry on with it", "", Command::Resume(Box::new(draft)));
            choice.offer("Throw it away", "", discard);
            menu.offer(name, machine, Command::Ask(choice));
        }
        menu
    }

    pub(super) fn export_menu(&self) -> Dialog {
        let mut menu = Dialog::new("Export", "It goes beside the program, and replaces nothing.");
        for &export in self.running.iter().flat_map(|running| &running.exports) {
            let ending = format!(".{}", export.extension());
            menu.offer(export.purpose(), ending, Command::Export(export));
        }
        menu
    }

    pub(super) fn files_menu(&self) -> Dialog {
        let mut menu = Dialog::new("Its files", "");
        for (index, file) in self.project.iter().flat_map(|open| &open.files).enumerate() {
            let aside = if file.is_edited() { "edited" } else { "" };
            menu.offer(&file.name, aside, Command::Show(index));
        }
        menu.selected = self.project.as_ref().map_or(0, |project| project.shown);
        menu
    }

    pub(super) fn pace_menu(&self) -> Dialog {
        let detail = "Programs for the web emulator count on its instructions a frame.";
        let mut menu = Dialog::new("Pace", detail);
        for pace in Pace::ALL {
            menu.offer(pace.name(), pace.remark(), Command::Pace(pace));
        }
        menu.selected = Pace::ALL.iter().position(|&pace| pace == self.pace).unwrap_or(0);
        menu
    }
}
