//! What key strokes do: shortcuts, editing, and typing at the machine.

use bevy::input::keyboard::Key;
use flipside_emulation::reader::Syntax;
use flipside_shell::clipboard::Clipboards;
use flipside_shell::input::{KeyPhase, KeyStroke, Modifiers};
use flipside_shell::prelude::*;

use super::clipboard::paste;
use super::editor::{Buffer, Motion};
use super::machine_keys::KeySource;
use super::search::Sought;
use super::{Command, Focus, Workbench};

/// The rows that Page Up and Page Down move by.
pub const PAGE: isize = 20;

pub(super) fn read(
    mut strokes: MessageReader<KeyStroke>,
    mut workbench: ResMut<Workbench>,
    screen: Res<State<Screen>>,
    overlay: Res<State<Overlay>>,
    mut clipboard: Clipboards,
    mut commands: Commands,
) {
    for stroke in strokes.read() {
        match (stroke.phase, **screen) {
            (KeyPhase::Up, _) => {
                if let Some(running) = &mut workbench.running {
                    running.machine_keys.release(|by| by == KeySource::Keyboard(stroke.code));
                }
            }
            _ if *overlay != Overlay::None => {}
            (_, Screen::Workbench) => workbench.take_key(stroke, &mut clipboard),
            // A game has its own uses for a paste.
            (KeyPhase::Down, Screen::Home | Screen::Originals)
                if stroke.shortcut() == Some('v') =>
            {
                workbench.queued.push(Command::OpenPasted);
                commands.set_state(Screen::Workbench);
            }
            _ => {}
        }
    }
}

impl Workbench {
    fn take_key(&mut self, stroke: &KeyStroke, clipboard: &mut Clipboards) {
        let (shortcut, is_free) = (stroke.shortcut(), self.dialog.is_none());
        let (shift, is_repeat) = (stroke.modifiers.shift, stroke.phase == KeyPhase::Repeat);
        let is_editing = is_free && self.focus == Focus::Source;
        let is_asking_name = self.dialog.as_ref().is_some_and(|dialog| dialog.prompt.is_some());
        let command = match shortcut {
            Some('r') if shift && self.game().is_some() => Some(Command::Play),
            Some('r') => Some(Command::Run),
            Some('f') => Some(Command::Seek(Sought::Text)),
            Some('g') => Some(Command::Seek(Sought::Line)),
            Some('s') if is_asking_name => Some(Command::SaveNamed),
            Some('s') if shift => Some(Command::SaveAs),
            Some('s') => Some(Command::Save),
            Some('i') => Some(Command::Inspect),
            Some('o') => Some(Command::Browse),
            Some('n') => Some(Command::Menu(Self::new_menu)),
            Some('p') => Some(Command::Menu(Self::files_menu)),
            Some('v') if !is_editing && !is_asking_name => Some(Command::OpenPasted),
            _ => None,
        };
        if let Some(command) = command {
            if !is_repeat {
                self.queued.push(command);
            }
            return;
        }
        if is_editing && self.query.is_some() {
            match shortcut {
                Some('v') => self.type_query(stroke, clipboard.text()),
                None => self.type_query(stroke, None),
                Some(_) => {}
            }
        } else if is_editing && let Some(project) = &mut self.project {
            let is_assembly =
                project.language().is_some_and(|it| it.info().syntax == Syntax::Assembly);
            let Some(buffer) = project.shown_file_mut().map(|file| &mut file.buffer) else {
                return;
            };
            let row = buffer.caret().row;
            match shortcut {
                Some('b') => self.toggle_breakpoint(row),
                Some('v') => {
                    if let Some(notice) = clipboard.text().and_then(|text| paste(&text, buffer)) {
                        self.notify(notice.good, notice.text);
                    }
                }
                Some(letter) => edit_by_shortcut(buffer, letter, shift, clipboard),
                None => edit(buffer, stroke, if is_assembly { 8 } else { 2 }),
            }
        } else if let Some(running) = &mut self.running
            && matches!(self.focus, Focus::Machine)
            && is_free
            && shortcut.is_none()
        {
            for key in stroke.machine_keys() {
                match is_repeat {
                    true => running.repeat(key),
                    false => running.press(Some(KeySource::Keyboard(stroke.code)), key),
                }
            }
        }
    }
}

fn edit_by_shortcut(buffer: &mut Buffer, letter: char, shift: bool, clipboard: &mut Clipboards) {
    match letter {
        'a' => buffer.select_all(),
        'c' | 'x' if !buffer.selection().is_empty() => {
            clipboard.set(buffer.selected_text());
            if letter == 'x' {
                buffer.insert("");
            }
        }
        'z' if !shift => buffer.undo(),
        'y' | 'z' => buffer.redo(),
        _ => {}
    }
}

fn edit(buffer: &mut Buffer, stroke: &KeyStroke, indent: usize) {
    let Modifiers { shift, alt, command } = stroke.modifiers;
    let or_far = |near, far| if command { far } else { near };
    let [left, right] = match (alt, command) {
        (false, false) => [Motion::Left, Motion::Right],
        // On a Mac, Option goes by words and Cmd by lines.
        (_, true) if cfg!(target_os = "macos") => [Motion::LineStart, Motion::LineEnd],
        _ => [Motion::WordLeft, Motion::WordRight],
    };
    let motion = match stroke.key {
        Key::ArrowLeft => left,
        Key::ArrowRight => right,
        Key::ArrowUp => Motion::Rows(-1),
        Key::ArrowDown => Motion::Rows(1),
        Key::PageUp => Motion::Rows(-PAGE),
        Key::PageDown => Motion::Rows(PAGE),
        Key::Home => or_far(Motion::LineStart, Motion::Top),
        Key::End => or_far(Motion::LineEnd, Motion::Bottom),
        Key::Backspace => return buffer.delete(left),
        Key::Delete => return buffer.delete(right),
        Key::Enter => return buffer.break_line(),
        // Alt+Tab is for the desktop.
        Key::Tab if alt => return,
        Key::Tab if shift => return buffer.unindent(indent),
        Key::Tab => return buffer.indent(indent),
        _ if stroke.text.is_empty() => return,
        _ => return buffer.insert(&stroke.text),
    };
    buffer.go(motion, shift);
}
