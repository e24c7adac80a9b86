//! Tests of what only the list of games or the whole app can show.

mod achievements;
mod darkness;
mod disagreement;
mod drops;
mod ending;
mod frame_rates;
mod mouse;
mod museum;
mod strip;

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use flipside_core::flip::SessionOptions;
use flipside_core::storage::Store;
use flipside_screens::Start;
use flipside_shell::games::GameEntry;
use flipside_shell::viewport::Output;
use tempfile::TempDir;

use crate::app::{self, Launch};

/// The whole app with no renderer and no script, for a test to step.
#[derive(Deref, DerefMut)]
struct HeadlessApp {
    #[deref]
    app: App,
    window: Entity,
    data_folder: TempDir,
}

impl HeadlessApp {
    fn new(game: Option<&'static GameEntry>, seed: u64) -> Self {
        Self::with_output(game, seed, Output::Nothing)
    }

    /// Plays so many sixtieths of a second.
    fn play(&mut self, frames: u32) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
        (0..frames).for_each(|_| self.update());
    }

    fn with_output(game: Option<&'static GameEntry>, seed: u64, output: Output) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let launch = Launch {
            store: Store::new(folder.path().to_owned()),
            fetcher: None,
            start: game.map_or(Start::Home, Start::Game),
            programs: None,
            session_options: SessionOptions { seed: Some(seed), repeatable: true, ..default() },
            script: None,
            output,
            size: None,
        };
        let mut app = app::assemble(launch).unwrap();
        app.finish();
        app.cleanup();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
        Self { app, window, data_folder: folder }
    }
}
