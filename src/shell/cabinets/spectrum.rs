//! The ZX Spectrum, beside a portable colour television.

use bevy::prelude::*;
use flipside_emulation::machines::Key;
use flipside_emulation::reader::MachineKind;

use super::{Button, Buttons, Cabinet, Controls, Glass};
use crate::controls::Action;

/// One of the rubber keys, by its place along a row and its row from the top.
const fn key(
    key: Key,
    action: Option<Action>,
    legend: &'static str,
    along: f32,
    row: f32,
) -> Button {
    let centre = Vec2::new(196.0 + 43.0 * along, -74.0 - 50.0 * row);
    Button { key, action, legend, centre, size: Vec2::new(40.0, 34.0) }
}

pub static CABINET: Cabinet = Cabinet {
    machine: MachineKind::Spectrum,
    art: "spectrum/cabinet",
    glasses: &[Glass {
        centre: Vec2::new(-238.0, 56.0),
        // A television hides the outer part of the border.
        size: Vec2::new(720.0, 540.0),
        picture: Vec2::new(800.0, 600.0),
        border: Color::BLACK,
        is_tube: true,
    }],
    plate: Vec2::new(400.0, 262.0),
    controls: Controls::Buttons(Buttons {
        buttons: &[
            key(Key::Left, Some(Action::Left), "←", 4.0, 0.0),
            key(Key::Down, Some(Action::Down), "↓", 5.0, 0.0),
            key(Key::Up, Some(Action::Up), "↑", 6.0, 0.0),
            key(Key::Right, Some(Action::Right), "→", 7.0, 0.0),
            key(Key::Char('u'), Some(Action::Back), "U", 6.3, 1.0),
            key(Key::Char('l'), None, "L", 8.5, 2.0),
            key(Key::Enter, Some(Action::Confirm), "⏎", 9.5, 2.0),
            key(Key::Char('c'), Some(Action::Assist), "C", 3.2, 3.0),
            key(Key::Char('v'), Some(Action::Previous), "V", 4.2, 3.0),
            key(Key::Char('n'), None, "N", 6.2, 3.0),
        ],
        by_level: false,
        art: "spectrum/key",
        ink: Color::WHITE,
        hints: &[(&Action::DIRECTIONS, "Move"), (&[Action::Confirm], "Lift, drop")],
        help: &[(&[Action::Back], "Undo")],
    }),
};
