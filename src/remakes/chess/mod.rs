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

use flipside_shell::cabinets::spectrum;

use crate::prelude::*;
use table::Table;

pub static ENTRY: GameEntry = GameEntry {
    definition: &flipside_rules::chess::DEFINITION,
    accent: Color::srgb_u8(0x7F, 0xC8, 0xF0),
    poster: "chess/poster",
    loot: "chess/loot",
    cabinet: &spectrum::CABINET,
    menu: Some("Players, level and files"),
    remake: plugin,
};

const DRAW: Draw = Draw::of::<Table>();

fn plugin(app: &mut App) {
    let spawn = (camera::spawn, set::spawn, men::spawn, marks::spawn, scoresheet::spawn);
    install::<Table, _, _>(app, sounds::ALL, spawn, table::observe);
    app.add_plugins((set::plugin, camera::plugin, men::plugin, marks::plugin));
    app.add_plugins((controls::plugin, menu::plugin, exchange::plugin));
}
