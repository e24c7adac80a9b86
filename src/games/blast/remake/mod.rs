//! Ten neon lanes. `pilot` plays the game in fixed steps; all else is drawn from [`Scene`].

mod blasts;
mod cards;
mod enemy;
mod gauges;
mod layout;
mod pilot;
mod scene;
mod ship;
mod sky;
mod sounds;

use bevy::prelude::*;

use crate::games::kit;
use scene::Scene;

const DRAW: kit::Draw = kit::Draw::of::<Scene>();

pub fn plugin(app: &mut App) {
    let spawn = (
        pilot::enter,
        sky::spawn,
        ship::spawn,
        enemy::spawn,
        blasts::spawn,
        gauges::spawn,
        cards::spawn,
    );
    kit::install::<Scene, _, _>(app, &sounds::all(), spawn, scene::observe);
    app.add_plugins((
        pilot::plugin,
        sky::plugin,
        ship::plugin,
        enemy::plugin,
        blasts::plugin,
        gauges::plugin,
        cards::plugin,
    ));
}
