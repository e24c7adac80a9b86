//! The balloon. Everything is drawn from [`Flight`], which trails the rules by an animation.

mod balloon;
mod clouds;
mod controls;
mod fireworks;
mod flight;
mod gauge;
mod panels;
mod sky;
mod sounds;
mod words;

use bevy::prelude::*;

use super::rules::HiLo;
use crate::flip::Current;
use crate::games::kit;
use crate::screens::Overlay;
use flight::Flight;

/// What lies in front of what.
mod depth {
    pub const SKY: f32 = 0.0;
    pub const LAND: f32 = 4.0;
    pub const CLOUDS: f32 = 10.0;
    pub const FIREWORKS: f32 = 15.0;
    pub const GAUGE: f32 = 20.0;
    pub const BALLOON: f32 = 25.0;
    pub const PANELS: f32 = 30.0;
}

const DRAW: kit::Draw = kit::Draw::of::<Flight>();

pub fn plugin(app: &mut App) {
    let spawn =
        (sky::spawn, clouds::spawn, fireworks::spawn, gauge::spawn, balloon::spawn, panels::spawn);
    kit::install::<Flight, _, _>(app, sounds::ALL, spawn, flight::observe);
    let uncovered = resource_exists::<Flight>.and_then(in_state(Overlay::None));
    app.add_systems(FixedPostUpdate, time_run.run_if(uncovered)).add_plugins((
        controls::plugin,
        sky::plugin,
        clouds::plugin,
        fireworks::plugin,
        gauge::plugin,
        balloon::plugin,
        panels::plugin,
    ));
}

/// The run's clock goes on whichever face is in front, and stops under a menu.
fn time_run(mut current: ResMut<Current>) {
    if let Some(play) = current.of_mut::<HiLo>()
        && play.profile().is_timing(play.game())
    {
        play.profile_mut().tick();
    }
}
