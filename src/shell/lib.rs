//! What the remakes, screens and tools all stand on. Each module uses only those above it here.

pub mod asset_counts;
pub mod controls;
pub mod finishes;
pub mod frame;
pub mod notice;
pub mod palette;
pub mod states;
pub mod storage;
pub mod syntax;

pub mod cabinets;
pub mod clipboard;
pub mod settings;

pub mod viewport;

pub mod art;
pub mod audio;
pub mod games;
pub mod input;

pub mod refinish;
pub mod ui;

pub mod active_game;

pub mod documents;
mod game_sound;
pub mod wipe;

pub mod hardware;

pub mod prelude;

use bevy::prelude::*;

/// The app must already have its [`storage::Storage`], [`games::Games`], [`frame::RunMode`] and
/// [`viewport::Output`].
pub fn plugin(app: &mut App) {
    app.add_plugins((
        frame::plugin,
        settings::plugin,
        viewport::plugin,
        art::plugin,
        refinish::plugin,
    ))
    .add_plugins((input::plugin, audio::plugin, ui::plugin))
    .add_plugins((active_game::plugin, documents::plugin, game_sound::plugin, wipe::plugin))
    .add_plugins((clipboard::plugin, hardware::EmulationPlugin));
}
