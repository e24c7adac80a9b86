//! The craps table. Everything on it is drawn from [`Table`], which trails the rules by a throw.

mod board;
mod chart;
mod chips;
mod controls;
mod dice;
mod felt;
mod layout;
mod sounds;
mod table;
mod words;

use bevy::prelude::*;

use crate::games::kit;
use table::Table;

/// What lies in front of what.
mod depth {
    pub const PRINT: f32 = 1.0;
    pub const CHIPS: f32 = 4.0;
    pub const PUCK: f32 = 7.0;
    pub const SLIDING: f32 = 9.0;
    pub const DICE: f32 = 14.0;
    pub const BOARD: f32 = 30.0;
}

const DRAW: kit::Draw = kit::Draw::of::<Table>();

pub fn plugin(app: &mut App) {
    let spawn = (felt::spawn, chips::spawn, dice::spawn, board::spawn, chart::spawn);
    kit::install::<Table, _, _>(app, sounds::ALL, spawn, table::observe);
    app.add_plugins((
        controls::plugin,
        felt::plugin,
        chips::plugin,
        dice::plugin,
        board::plugin,
        chart::plugin,
    ));
}
