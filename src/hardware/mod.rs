//! The machine face: the emulated displays in their monitors, the plate, and keys for pad and mouse.

mod displays;
mod keys;
mod plate;
mod sound;

use bevy::app::Propagate;
use bevy::prelude::*;

use crate::art::Art;
use crate::flip::{Current, MACHINE_LAYER};
use crate::screens::Screen;

/// How a machine stands on the workbench. Places are in stage units.
pub struct Cabinet {
    pub name: &'static str,
    /// The cases, drawn over the displays with holes for their glass.
    art: &'static str,
    /// One for each of the machine's pictures.
    glasses: &'static [Glass],
    plate: Vec2,
    /// The middle of the first row of drawn keys.
    keys: Vec2,
    key_rows: &'static [&'static str],
    key_pitch: Vec2,
    /// Those keys, as the hint strip names them.
    keys_name: &'static str,
}

struct Glass {
    centre: Vec2,
    /// The glass shows the border around the picture, whose size gives its pixels their true shape.
    size: Vec2,
    picture: Vec2,
    border: Color,
}

pub static LAB_6502: Cabinet = Cabinet {
    name: "6502 lab machine",
    art: "lab6502/cabinet",
    glasses: &[
        Glass {
            centre: Vec2::new(-188.0, 74.0),
            size: Vec2::new(752.0, 476.0),
            picture: Vec2::new(720.0, 450.0),
            border: Color::WHITE,
        },
        Glass {
            centre: Vec2::new(430.0, -12.0),
            size: Vec2::splat(272.0),
            picture: Vec2::splat(256.0),
            border: Color::BLACK,
        },
    ],
    plate: Vec2::new(430.0, 262.0),
    keys: Vec2::new(-188.0, -260.0),
    key_rows: &["0123456789"],
    key_pitch: Vec2::new(68.0, 62.0),
    keys_name: "0–9",
};

pub static ATARI_800: Cabinet = Cabinet {
    name: "Atari 800",
    art: "atari800/cabinet",
    glasses: &[Glass {
        centre: Vec2::new(-306.0, 64.0),
        size: Vec2::new(584.0, 480.0),
        // On an NTSC set, a dot is six wide to seven high.
        picture: Vec2::new(576.0, 480.0),
        border: Color::BLACK,
    }],
    plate: Vec2::new(338.0, 262.0),
    keys: Vec2::new(338.0, -6.0),
    key_rows: &[
        "!\"#$'@()<>+*",
        "1234567890\x08",
        "QWERTYUIOP-=",
        "ASDFGHJKL;\n",
        "ZXCVBNM,./:?",
        "[] _|",
    ],
    key_pitch: Vec2::new(44.0, 42.0),
    keys_name: "A–Z",
};

/// The root of everything on the machine face.
#[derive(Component)]
struct Bench;

/// Shows the current game's machine, and gives it the player's keys while it leads.
pub struct EmulationPlugin;

impl Plugin for EmulationPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((displays::plugin, keys::plugin, plate::plugin, sound::plugin))
            .add_systems(
                OnEnter(Screen::Play),
                (spawn_bench, (displays::spawn, keys::spawn, plate::spawn)).chain(),
            );
    }
}

fn spawn_bench(mut commands: Commands, mut art: Art, current: Res<Current>) {
    commands.spawn((
        Bench,
        art.sprite("shell/bench"),
        Propagate(MACHINE_LAYER),
        DespawnOnExit(Screen::Play),
        children![(art.sprite(current.entry.cabinet.art), Transform::from_xyz(0.0, 0.0, 2.0))],
    ));
}
