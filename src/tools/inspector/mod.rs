//! The inspector: a panel that shows a [`Debugger`] and works it, in the workbench or in a game.
//!
//! Its owner calls [`Inspector::handle_press`] and then [`Inspector::show`] in every frame.

mod buttons;
mod code;
mod commands;
mod header;
mod in_game;
mod list;
mod memory;
mod paint;
mod points;
mod prompt;
mod source;
mod variables;
mod views;

use std::sync::Arc;

use bevy_egui::egui::{Rect, Ui};
use flipside_emulation::inspect::Debugger;
use flipside_shell::controls::Control;
use flipside_shell::controls::spell;
use flipside_shell::hardware::PicturePainter;
use flipside_shell::input::ControlNames;
use flipside_shell::prelude::*;

use buttons::Buttons;
use commands::Command;
pub use header::status;
pub use in_game::{plugin, report};
use list::{Cursor, Motion};
use paint::{GAP, take_bottom, take_top};
use prompt::Prompt;

type SourceOf<'a> = &'a dyn Fn(&str) -> Option<String>;
/// A button's label, and what it does.
type RowAction = (&'static str, Command);

const BUTTON_HEIGHT: f32 = 30.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Source,
    Code,
    Memory,
    Variables,
    View,
    Points,
}

#[derive(Default)]
pub struct Inspector {
    /// Those of Run, Step, Over and Back.
    keys: [String; 4],
    tab: Tab,
    /// Each tab's place in its list.
    cursors: [Cursor; 6],
    buttons: Buttons,
    has_focus: bool,
    /// The commands given since the inspector was last shown.
    queued: Vec<Command>,
    motion: Motion,
    /// What the chosen row offers, the likeliest first.
    actions: Vec<RowAction>,
    prompt: Option<Prompt>,

    /// The cycle and core at which the source and the code last turned to the program counter.
    followed: [Option<(u64, usize)>; 2],
    file: Option<Arc<str>>,
    /// The first instruction on show.
    code_from: usize,
    /// What the wheel has turned over the code, short of a row.
    code_wheel: f32,
    /// The chosen byte.
    address: u16,
    views: views::Views,
}

impl Inspector {
    /// Takes the frame's press if it is the inspector's. Without the focus, only its F keys are.
    pub fn handle_press(&mut self, press: &Press, has_focus: bool) -> bool {
        self.has_focus = has_focus;
        let command = match press.control {
            Some(Control::Key(KeyCode::F5)) => Command::RunOrPause,
            Some(Control::Key(KeyCode::F9)) => Command::BreakHere,
            Some(Control::Key(KeyCode::F10)) => Command::Over,
            Some(Control::Key(KeyCode::F11)) if press.is_shifted => Command::Back,
            Some(Control::Key(KeyCode::F11)) => Command::Step,
            _ if !has_focus => return false,
            _ if self.prompt.is_some() && press.key.is_some() => {
                self.queued.extend(press.key.map(Command::Type));
                return true;
            }
            _ => return self.navigate(press),
        };
        self.queued.push(command);
        true
    }

    fn navigate(&mut self, press: &Press) -> bool {
        let Some(action) = press.action else { return false };
        let is_on_buttons = self.buttons.is_picking();
        match action {
            Action::Back | Action::Pause if self.prompt.is_some() => {
                self.queued.push(Command::Cancel)
            }
            Action::Back | Action::Pause if is_on_buttons => self.buttons.unpick(),
            Action::Confirm if is_on_buttons => self.queued.extend(self.buttons.picked()),
            Action::Confirm => self.buttons.pick(self.actions.first().map(|offer| &offer.1)),
            _ if let Some(way) = action.direction() => match is_on_buttons {
                true => self.buttons.navigate(way),
                false => self.motion = Motion { rows: -way.y as isize, columns: way.x as isize },
            },
            Action::Previous => self.queued.push(Command::TurnTab(-1)),
            Action::Next => self.queued.push(Command::TurnTab(1)),
            Action::Zoom => self.queued.push(Command::RunOrPause),
            // On a keyboard this is a letter, which is for the machine.
            Action::Assist if press.key.is_none() => self.queued.push(Command::Step),
            Action::Split => self.queued.push(Command::Over),
            Action::Rewind => self.queued.push(Command::Back),
            _ => return false,
        }
        true
    }

    /// Offers the hints for while it has the focus. The keys that run and step are named on the buttons.
    pub fn offer_hints(&self, device: Device, hints: &mut Hints) {
        if self.prompt.is_some() && device != Device::Pad {
            hints.offer(&[Action::Confirm], "Done");
            return hints.offer_keys("0–9 $", "Type a number");
        }
        hints.offer(&Action::DIRECTIONS, "Move");
        hints
            .offer(&[Action::Confirm], if self.buttons.is_picking() { "Press" } else { "Buttons" });
        hints.offer(&[Action::Previous, Action::Next], "Tabs");
    }

    /// Has the buttons that run and step name their keys on the device in hand.
    pub fn name_keys(&mut self, device: Device, names: &ControlNames) {
        self.keys = match device {
            Device::Pad => [Action::Zoom, Action::Assist, Action::Split, Action::Rewind]
                .map(|it| names.of(it).name),
            // The sign is what a Mac's key shows, and the word would not fit.
            _ => ["F5", "F11", "F10", "⇧F11"].map(|key| spell(key).replace("Cmd+", "⌘")),
        };
    }

    /// Fills `room`. `source_of` gives a file's text by its name.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut room: Rect,
        debugger: &mut Debugger,
        source_of: SourceOf,
        pictures: &mut PicturePainter,
    ) {
        for command in std::mem::take(&mut self.queued) {
            self.perform(command, debugger);
        }
        self.buttons.begin(self.has_focus);
        self.header(ui, &mut room, debugger, source_of);
        let tabs = take_top(&mut room, BUTTON_HEIGHT);
        self.tab_row(ui, tabs, debugger);
        if let Some(prompt) = &self.prompt {
            prompt.show(ui, room, &mut self.buttons);
        } else {
            let footer = take_bottom(&mut room, BUTTON_HEIGHT);
            paint::well(ui.painter(), room);
            let page = room.shrink(GAP);
            self.actions = match self.tab {
                Tab::Source => self.source(ui, page, debugger, source_of),
                Tab::Code => self.code(ui, page, debugger),
                Tab::Memory => self.memory(ui, page, debugger),
                Tab::Variables => self.variables(ui, page, debugger),
                Tab::View => self.view(ui, page, debugger, pictures),
                Tab::Points => self.points(ui, page, debugger),
            };
            self.buttons.row(ui, footer, &self.actions, |_| false);
        }
        self.motion = Motion::default();
        self.queued.extend(self.buttons.take_clicked());
    }

    fn tabs(debugger: &Debugger) -> Vec<(&'static str, Tab)> {
        let mut tabs = vec![
            ("Source", Tab::Source),
            ("Code", Tab::Code),
            ("Memory", Tab::Memory),
            ("Variables", Tab::Variables),
            (views::name(debugger), Tab::View),
            ("Points", Tab::Points),
        ];
        tabs.retain(|&(_, tab)| match tab {
            Tab::Source => debugger.first_line().is_some(),
            Tab::Memory => debugger.has_memory(),
            _ => true,
        });
        tabs
    }

    fn tab_row(&mut self, ui: &mut Ui, room: Rect, debugger: &Debugger) {
        let tabs = Self::tabs(debugger);
        if !tabs.iter().any(|&(_, tab)| tab == self.tab) {
            self.tab = Tab::Code;
        }
        let actions: Vec<_> =
            tabs.into_iter().map(|(name, tab)| (name, Command::Tab(tab))).collect();
        self.buttons.tabs(ui, room, &actions, &Command::Tab(self.tab));
    }
}
