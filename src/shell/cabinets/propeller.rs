//! The Propeller's breadboards: a button at each corner of the display, and Enter to its right.

use bevy::prelude::*;
use flipside_emulation::machines::Key;
use flipside_emulation::reader::MachineKind;

use super::{Button, Buttons, Cabinet, Controls, Glass};
use crate::controls::Action;

const DISPLAY: Vec2 = Vec2::new(260.0, 28.0);
const DISPLAY_SIZE: Vec2 = Vec2::new(256.0, 176.0);
/// Between the breadboard's holes.
const PITCH: f32 = 21.0;

/// A button so many holes from the middle of the display.
const fn button(key: Key, action: Action, legend: &'static str, holes: Vec2, size: f32) -> Button {
    let centre = Vec2::new(DISPLAY.x + PITCH * holes.x, DISPLAY.y + PITCH * holes.y);
    Button { key, action: Some(action), legend, centre, size: Vec2::splat(size) }
}

pub static CABINET: Cabinet = Cabinet {
    machine: MachineKind::Propeller,
    art: "propeller/cabinet",
    glasses: &[Glass {
        centre: DISPLAY,
        size: DISPLAY_SIZE,
        picture: DISPLAY_SIZE,
        border: Color::BLACK,
        is_tube: false,
    }],
    plate: Vec2::new(-448.0, 266.0),
    controls: Controls::Buttons(Buttons {
        buttons: &[
            button(Key::Up, Action::Up, "+10", Vec2::new(-9.0, 3.5), 52.0),
            button(Key::Down, Action::Down, "−10", Vec2::new(-9.0, -3.5), 52.0),
            button(Key::Right, Action::Right, "+1", Vec2::new(9.0, 3.5), 52.0),
            button(Key::Left, Action::Left, "−1", Vec2::new(9.0, -3.5), 52.0),
            button(Key::Enter, Action::Confirm, "Enter", Vec2::new(14.0, 0.0), 66.0),
        ],
        by_level: true,
        art: "propeller/cap",
        ink: Color::WHITE,
        hints: &[
            (&[Action::Up, Action::Down], "Tens"),
            (&[Action::Left, Action::Right], "Ones"),
            (&[Action::Confirm], "Try"),
        ],
        help: &[],
    }),
};
