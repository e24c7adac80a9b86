//! The hint strip, for whichever pane or dialog has the keys.

use flipside_shell::prelude::*;

use super::drawn_keys::CONSOLE_ACTIONS;
use super::search::Sought;
use super::{Focus, Workbench};

pub(super) fn offer(
    workbench: Res<Workbench>,
    device: Res<Device>,
    overlay: Res<State<Overlay>>,
    mut hints: ResMut<Hints>,
) {
    let (has_pad, (next, way)) = (*device == Device::Pad, workbench.next_pane());
    let prompt = workbench.dialog.as_ref().and_then(|dialog| dialog.prompt.as_ref());
    match workbench.focus {
        _ if *overlay != Overlay::None => return,
        _ if prompt.is_some_and(|prompt| prompt.picked.is_some()) => {
            return offer_key_hints(&mut hints);
        }
        _ if workbench.dialog.is_some() => {
            hints.offer(&[Action::Up, Action::Down], "Move");
            hints.offer(&[Action::Confirm], "Choose");
            if prompt.is_some() && !has_pad {
                hints.offer_keys("A–Z", "Type the name");
                return hints.offer(&[Action::Pause], "Cancel");
            }
            return hints.offer(&[Action::Back], "Back");
        }
        Focus::Keys(_) => return offer_key_hints(&mut hints),
        Focus::Machine => {
            if has_pad {
                hints.offer(&[Action::Confirm], "Enter");
                hints.offer(&[Action::Assist], "Keys");
            }
            hints.offer_keys("A–Z", "Type at the machine");
            hints.offer_keys("Ctrl+R", "Run again");
            // The strip has room for one more.
            match (workbench.zoomed, workbench.console_keys().is_empty()) {
                (true, _) => hints.offer(&[Action::Zoom], "Zoom out"),
                (_, true) => hints.offer(&[Action::Zoom], "Zoom in"),
                (_, false) => hints.offer(&CONSOLE_ACTIONS, "Start, Select, Option"),
            }
        }
        Focus::Source if let Some(query) = &workbench.query => {
            match query.sought {
                Sought::Text => {
                    hints.offer_keys("Enter", "Next");
                    hints.offer_keys("Shift+Enter", "Previous");
                }
                Sought::Line => hints.offer_keys("Enter", "Done"),
            }
            return hints.offer(&[Action::Pause], "Back to the source");
        }
        Focus::Source if has_pad => {
            hints.offer(&[Action::Up, Action::Down], "Move");
            hints.offer(&[Action::Previous, Action::Next], "Page");
            hints.offer(&[Action::Confirm], "Breakpoint");
        }
        Focus::Source => {
            hints.offer_keys("Ctrl+B", "Breakpoint");
            hints.offer_keys("Ctrl+R", "Run");
            hints.offer_keys("Ctrl+S", "Save");
            hints.offer_keys("F1", way);
            return hints.offer(&[Action::Pause], "Menu");
        }
        Focus::Inspector => workbench.inspector.offer_hints(*device, &mut hints),
    }
    if next != workbench.focus {
        hints.offer(&[Action::Flip], way);
    }
    hints.offer(&[Action::Pause], "Menu");
}

fn offer_key_hints(hints: &mut Hints) {
    hints.offer(&Action::DIRECTIONS, "Pick a key");
    hints.offer(&[Action::Confirm], "Press it");
    hints.offer(&[Action::Back], "Put the keys away");
}
