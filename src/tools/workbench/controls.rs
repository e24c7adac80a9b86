//! What each press does. Typing itself is in `keyboard`.

use flipside_emulation::machines::Key;
use flipside_shell::controls::Control;
use flipside_shell::input::{Actions, Origin};
use flipside_shell::prelude::*;

use super::drawn_keys::CONSOLE_ACTIONS;
use super::editor::Motion;
use super::keyboard::PAGE;
use super::machine_keys::KeySource;
use super::{Command, Focus, Workbench};

pub(super) fn control(
    press: Res<Press>,
    actions: Actions,
    device: Res<Device>,
    overlay: Res<State<Overlay>>,
    mut workbench: ResMut<Workbench>,
    mut sounds: MessageWriter<PlaySound>,
) {
    if let Some(running) = &mut workbench.running {
        running
            .machine_keys
            .release(|by| matches!(by, KeySource::Pad(action) if !actions.is_held(action)));
    }
    if workbench.focus != Focus::Source {
        workbench.query = None;
    }
    let has_inspector = workbench.inspecting && workbench.running.is_some();
    if workbench.focus == Focus::Inspector && !has_inspector && !workbench.is_busy() {
        workbench.focus = Focus::Machine;
    }
    if has_inspector && !workbench.zoomed && *overlay == Overlay::None && workbench.dialog.is_none()
    {
        let has_focus = workbench.focus == Focus::Inspector;
        if workbench.inspector.handle_press(&press, has_focus) {
            sounds.write(PlaySound(&shell::MOVE));
            return;
        }
    }
    if let Some(sound) = workbench.edit_name(&press) {
        sounds.write(PlaySound(sound));
        return;
    }
    let (Some(action), Overlay::None) = (press.action, **overlay) else { return };
    let is_typing =
        press.key.is_some() || (press.origin == Origin::Repeat && *device != Device::Pad);
    let is_editing_key = matches!(
        press.control,
        Some(Control::Key(KeyCode::Tab | KeyCode::PageUp | KeyCode::PageDown))
    );
    let sound = match workbench.focus {
        _ if workbench.dialog.is_some() => workbench.navigate_dialog(action),
        Focus::Keys(picked) => Some(workbench.navigate_keys(action, picked)),
        _ if is_typing => None,
        Focus::Source if is_editing_key => None,
        _ => workbench.navigate_panes(action, press.origin),
    };
    sounds.write_batch(sound.map(PlaySound));
}

impl Workbench {
    fn navigate_dialog(&mut self, action: Action) -> Option<&'static Sound> {
        let dialog = self.dialog.as_mut()?;
        let (selected, count) = (dialog.selected, dialog.items.len());
        dialog.selected = match action {
            Action::Up => (selected + count - 1) % count,
            Action::Down => (selected + 1) % count,
            Action::Previous => selected.saturating_sub(10),
            Action::Next => (selected + 10).min(count - 1),
            Action::Confirm => {
                self.queued.push(dialog.items[selected].command.clone());
                return None;
            }
            Action::Back | Action::Pause => {
                self.queued.extend(self.dialog.take()?.escape.map(|command| *command));
                return Some(&shell::BACK);
            }
            _ => return None,
        };
        Some(&shell::MOVE)
    }

    fn navigate_panes(&mut self, action: Action, origin: Origin) -> Option<&'static Sound> {
        match (action, self.focus) {
            (Action::Pause, _) if self.query.is_some() => {
                self.query = None;
                return Some(&shell::BACK);
            }
            (Action::Pause, _) => self.queued.push(Command::Menu(Self::main_menu)),
            (Action::Flip, _) => {
                (self.focus, self.zoomed) = (self.next_pane().0, false);
                return Some(&shell::MOVE);
            }
            (_, Focus::Inspector) => {}
            (Action::Zoom, _) => {
                (self.focus, self.zoomed) = (Focus::Machine, !self.zoomed);
                return Some(if self.zoomed { &shell::CONFIRM } else { &shell::BACK });
            }
            (_, Focus::Source) => self.navigate_source(action),
            _ if let Some(index) = CONSOLE_ACTIONS.iter().position(|&by| by == action) => {
                let &(_, key) = self.console_keys().get(index)?;
                self.running.as_mut()?.machine_keys.hold(Some(KeySource::Pad(action)), key);
                return Some(&shell::KEY);
            }
            (Action::Assist, _) if self.running.is_some() => {
                self.focus = Focus::Keys(0);
                return Some(&shell::CONFIRM);
            }
            _ => {
                let key = match action {
                    Action::Up => Key::Up,
                    Action::Down => Key::Down,
                    Action::Left => Key::Left,
                    Action::Right => Key::Right,
                    Action::Confirm => Key::Enter,
                    Action::Back => Key::Char(' '),
                    _ => return None,
                };
                let running = self.running.as_mut()?;
                match origin {
                    Origin::Repeat => running.repeat(key),
                    _ => running.press(Some(KeySource::Pad(action)), key),
                }
            }
        }
        None
    }

    fn navigate_source(&mut self, action: Action) {
        let Some(file) = self.project.as_mut().and_then(|open| open.shown_file_mut()) else {
            return;
        };
        let row = file.buffer.caret().row;
        let motion = match action {
            Action::Up => Motion::Rows(-1),
            Action::Down => Motion::Rows(1),
            Action::Left => Motion::WordLeft,
            Action::Right => Motion::WordRight,
            Action::Previous => Motion::Rows(-PAGE),
            Action::Next => Motion::Rows(PAGE),
            Action::Confirm => return self.toggle_breakpoint(row),
            _ => return,
        };
        file.buffer.go(motion, false);
    }

    /// The pane that the focus goes to next, and the hint that says so.
    pub(super) fn next_pane(&self) -> (Focus, &'static str) {
        let has_source = self.project.as_ref().is_some_and(|open| open.language().is_some());
        match self.focus {
            Focus::Machine if has_source => (Focus::Source, "To the source"),
            Focus::Machine | Focus::Source if self.inspecting && self.running.is_some() => {
                (Focus::Inspector, "To the inspector")
            }
            _ => (Focus::Machine, "To the machine"),
        }
    }
}
