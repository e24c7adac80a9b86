//! Puts the Bevy app together, with a window or without.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;

use bevy::prelude::*;
use flipside_core::fetch::Fetcher;
use flipside_core::flip::SessionOptions;
use flipside_core::storage::{Store, Unsaved};
use flipside_screens::{Downloads, ScreensPlugin, Start};
use flipside_shell::frame::{RunMode, run_systems_in_turn};
use flipside_shell::games::Games;
use flipside_shell::storage::Storage;
use flipside_shell::viewport::Output;
use flipside_tools::workbench::{self, FoundPrograms};
use flipside_tools::{inspector, kit};

use crate::ending::{self, GraphicsFailure, GraphicsReport};
use crate::engine::StartError;
use crate::games::GAMES;
use crate::script::Script;
use crate::timings::Timings;
use crate::{engine, logging, window};

pub struct Launch {
    pub store: Store,
    /// With none, the player cannot get originals from the web.
    pub fetcher: Option<Fetcher>,
    pub start: Start,
    /// A program to open on the workbench.
    pub programs: Option<FoundPrograms>,
    pub session_options: SessionOptions,
    pub script: Option<Script>,
    pub output: Output,
    pub size: Option<UVec2>,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Graphics(GraphicsFailure),
    #[error(transparent)]
    Unsaved(#[from] Unsaved),
    #[error("Flipside has crashed. What it had saved is safe, and {} says why.", .0.display())]
    Crashed(PathBuf),
}

pub fn run(launch: Launch, timings: Option<Timings>) -> Result<ExitCode, RunError> {
    let store = launch.store.clone();
    let mut app = assemble(launch)?;
    ending::on_signals(&mut app);
    if let Some(timings) = timings {
        timings.install(&mut app);
    }
    run_systems_in_turn(&mut app);
    let graphics = app.world().resource::<GraphicsReport>().clone();
    let exit = panic::catch_unwind(AssertUnwindSafe(|| app.run()));
    store.flush()?;
    match (exit, graphics.get()) {
        (_, Some(failure)) => Err(RunError::Graphics(failure.clone())),
        (Err(_), _) => Err(RunError::Crashed(logging::path(store.folder()))),
        (Ok(AppExit::Success), _) => Ok(ExitCode::SUCCESS),
        (Ok(AppExit::Error(code)), _) => Ok(code.get().into()),
    }
}

pub fn assemble(launch: Launch) -> Result<App, StartError> {
    let output = launch.output;
    let mode = if launch.script.is_some() { RunMode::Scripted } else { RunMode::Played };
    let mut app = engine::start(output, mode, launch.size)?;
    app.insert_resource(output)
        .insert_resource(mode)
        .insert_resource(Storage(launch.store))
        .insert_resource(Games(GAMES))
        .add_plugins(flipside_shell::plugin)
        .add_plugins(ScreensPlugin { start: launch.start, session_options: launch.session_options })
        .add_plugins((inspector::plugin, kit::plugin, ending::plugin));
    app.world_mut().resource_mut::<Downloads>().fetcher = launch.fetcher;
    for game in GAMES {
        (game.remake)(&mut app);
    }
    let seed = launch.session_options.seed.or(launch.session_options.repeatable.then_some(0));
    workbench::install(&mut app, launch.programs, seed);
    if let Some(script) = launch.script {
        script.install(&mut app);
    }
    if output == Output::Window {
        app.add_plugins(window::plugin);
    }
    Ok(app)
}
