//! Ten neon lanes. `pilot` plays the game in fixed steps; all else is drawn from [`Scene`].

mod blasts;
mod cards;
mod enemy;
mod gauges;
mod layout;
mod nebula;
mod pilot;
mod scene;
mod ship;
mod sky;
mod sounds;

use flipside_shell::cabinets::m2000;

use crate::prelude::*;
use scene::Scene;

pub static ENTRY: GameEntry = GameEntry {
    definition: &flipside_rules::blast::DEFINITION,
    accent: Color::srgb_u8(0xFF, 0x5C, 0xC0),
    poster: "blast/poster",
    loot: "blast/loot",
    cabinet: &m2000::CABINET,
    menu: None,
    remake: plugin,
};

const DRAW: Draw = Draw::of::<Scene>();

fn plugin(app: &mut App) {
    let spawn = (
        pilot::enter,
        sky::spawn,
        nebula::spawn,
        ship::spawn,
        enemy::spawn,
        blasts::spawn,
        gauges::spawn,
        cards::spawn,
    );
    install::<Scene, _, _>(app, &sounds::all(), spawn, scene::observe);
    app.add_plugins((pilot::plugin, sky::plugin, ship::plugin, blasts::plugin, cards::plugin));
}
