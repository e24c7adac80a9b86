//! A wooden board in a lamplit room. All of it is drawn from [`Table`], which follows the rules.

mod camera;
mod controls;
mod exchange;
mod lineup;
mod marks;
mod men;
mod menu;
mod scoresheet;
mod set;
mod sounds;
mod table;
mod view;
mod words;

use bevy::prelude::*;

use crate::games::kit;
use table::Table;

const DRAW: kit::Draw = kit::Draw::of::<Table>();

pub fn plugin(app: &mut App) {
    let spawn = (camera::spawn, set::spawn, men::spawn, marks::spawn, scoresheet::spawn);
    kit::install::<Table, _, _>(app, sounds::ALL, spawn, table::observe);
    app.add_plugins((set::plugin, camera::plugin, men::plugin, marks::plugin)).add_plugins((
        controls::plugin,
        scoresheet::plugin,
        menu::plugin,
        exchange::plugin,
    ));
}
