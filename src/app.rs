//! Puts the Bevy app together, with a window or without.

use std::process::ExitCode;

use bevy::prelude::*;

use crate::flip::Opening;
use crate::games::Entry;
use crate::script::Script;
use crate::storage::Store;
use crate::timings::Timings;
use crate::viewport::Output;
use crate::workbench::{self, Reading};
use crate::{
    art, audio, engine, flip, games, hardware, idle, input, inspector, screens, settings, ui,
    viewport,
};

pub struct Launch {
    pub store: Store,
    pub game: Option<&'static Entry>,
    /// A program to open on the workbench, in place of the home screen.
    pub reading: Option<Reading>,
    pub opening: Opening,
    pub script: Option<Script>,
    pub headless: bool,
    pub size: Option<UVec2>,
}

/// The order of a frame's work in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Acts on this frame's input.
    Control,
    /// Works out what is to be shown.
    Observe,
    /// Moves sprites, text and sound to match.
    Present,
}

pub fn run(launch: Launch, timings: Option<Timings>) -> Result<ExitCode, String> {
    let (store, is_scripted) = (launch.store.clone(), launch.script.is_some());
    let mut app = assemble(launch)?;
    if let Some(timings) = timings {
        timings.install(&mut app);
    }
    engine::keep_to_one_thread(&mut app, is_scripted);
    let exit = app.run();
    store.flush();
    Ok(if exit.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn assemble(launch: Launch) -> Result<App, String> {
    let output = match (launch.headless, launch.script.as_ref().is_some_and(Script::takes_shots)) {
        (false, _) => Output::Window,
        (true, true) => Output::Shots,
        (true, false) => Output::Nothing,
    };
    let mut app = engine::start(&launch, output)?;
    app.insert_resource(output)
        .insert_resource(launch.store.clone())
        .configure_sets(Update, (Step::Control, Step::Observe, Step::Present).chain())
        .add_plugins(settings::plugin)
        .add_plugins((viewport::plugin, art::plugin, input::plugin, audio::plugin, ui::plugin))
        .add_plugins(screens::ScreensPlugin {
            game: launch.game,
            at_workbench: launch.reading.is_some(),
            opening: launch.opening,
        })
        .add_plugins((flip::plugin, hardware::EmulationPlugin, games::plugin, inspector::plugin));
    let seed = launch.opening.seed.or(launch.opening.repeatable.then_some(0));
    workbench::install(&mut app, launch.reading, seed);
    if let Some(script) = launch.script {
        script.install(&mut app);
    } else if output == Output::Window {
        app.add_plugins((idle::plugin, viewport::full_screen));
    }
    Ok(app)
}
