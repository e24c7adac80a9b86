//! The vault. Everything on it is drawn from [`Vault`], which trails the rules by an animation.

mod alarm;
mod controls;
mod darkness;
mod dial;
mod door;
mod plaques;
mod sounds;
mod treasure;
mod vault;

use flipside_shell::cabinets::lab6502;

use crate::prelude::*;
use vault::Vault;

pub static ENTRY: GameEntry = GameEntry {
    definition: &flipside_rules::guess::DEFINITION,
    accent: Color::srgb_u8(0xF2, 0xB8, 0x4B),
    poster: "guess/poster",
    loot: "guess/loot",
    cabinet: &lab6502::CABINET,
    menu: None,
    remake: plugin,
};

/// The middle of the door, on the stage.
const CENTRE: Vec2 = Vec2::new(0.0, 30.0);

/// What lies in front of what.
mod depth {
    pub const TREASURE: f32 = 1.0;
    pub const FRAME: f32 = 3.0;
    pub const SPILL: f32 = 4.0;
    pub const DOOR: f32 = 10.0;
    pub const DARKNESS: f32 = 18.0;
    pub const ALARM: f32 = 20.0;
    pub const PLAQUES: f32 = 30.0;
}

const DRAW: Draw = Draw::of::<Vault>();

fn plugin(app: &mut App) {
    let spawn = (
        vault::share_dial,
        door::spawn,
        dial::spawn,
        treasure::spawn,
        alarm::spawn,
        darkness::spawn,
        plaques::spawn,
    );
    install::<Vault, _, _>(app, sounds::ALL, spawn, vault::observe);
    app.add_plugins((controls::plugin, door::plugin, dial::plugin));
}
