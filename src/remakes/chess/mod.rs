//! A wooden board in a lamplit room. All of it is drawn from [`Table`], which follows the rules.

mod camera;
mod clock;
mod controls;
mod exchange;
mod finale;
mod lineup;
mod marks;
mod men;
mod menu;
mod report;
mod review;
mod scoresheet;
mod set;
mod sounds;
mod spectrum;
mod table;
mod view;
mod words;

use flipside_shell::cabinets;

use crate::prelude::*;
pub use report::report;
use table::Table;

pub static ENTRY: GameEntry = GameEntry {
    definition: &flipside_rules::chess::DEFINITION,
    accent: Color::srgb_u8(0x7F, 0xC8, 0xF0),
    poster: "chess/poster",
    loot: "chess/loot",
    cabinet: &cabinets::spectrum::CABINET,
    menu: Some("Resign, clock and players"),
    remake: plugin,
};

const DRAW: Draw = Draw::of::<Table>();

fn plugin(app: &mut App) {
    let spawn = (camera::spawn, set::spawn, men::spawn, marks::spawn, scoresheet::spawn);
    let spawn = (spawn, finale::spawn, review::spawn, clock::spawn, spectrum::spawn);
    let observe = (table::observe, review::analyse, clock::observe).chain();
    install::<Table, _, _>(app, sounds::ALL, spawn, observe);
    app.add_systems(Update, set::hide_upturned.in_set(DRAW));
    app.add_plugins((set::plugin, camera::plugin, men::plugin, marks::plugin));
    app.add_plugins((controls::plugin, menu::plugin, exchange::plugin));
    app.add_plugins((clock::plugin, spectrum::plugin));
}
