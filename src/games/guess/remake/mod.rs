//! The vault. Everything on it is drawn from [`Vault`], which trails the rules by an animation.

mod alarm;
mod controls;
mod dial;
mod door;
mod plaques;
mod sounds;
mod treasure;
mod vault;

use bevy::prelude::*;

use crate::games::kit;
use crate::ui::{scatter, staged};
use vault::Vault;

/// The middle of the door, on the stage.
const CENTRE: Vec2 = Vec2::new(0.0, 30.0);

/// What lies in front of what.
mod depth {
    pub const TREASURE: f32 = 1.0;
    pub const FRAME: f32 = 3.0;
    pub const SPILL: f32 = 4.0;
    pub const DOOR: f32 = 10.0;
    pub const ALARM: f32 = 20.0;
    pub const PLAQUES: f32 = 30.0;
}

const DRAW: kit::Draw = kit::Draw::of::<Vault>();

pub fn plugin(app: &mut App) {
    let spawn = (door::spawn, dial::spawn, treasure::spawn, alarm::spawn, plaques::spawn);
    kit::install::<Vault, _, _>(app, sounds::ALL, spawn, vault::observe);
    app.add_plugins((
        controls::plugin,
        door::plugin,
        dial::plugin,
        treasure::plugin,
        alarm::plugin,
        plaques::plugin,
    ));
}
