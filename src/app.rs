//! Puts the Bevy app together, with a window or without.

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::time::Duration;

use bevy::app::{PluginGroupBuilder, ScheduleRunnerPlugin};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::render::sync_world::SyncWorldPlugin;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::{WinitPlugin, WinitSettings};

use crate::flip::Opening;
use crate::games::Entry;
use crate::script::Script;
use crate::storage::Store;
use crate::timings::Timings;
use crate::viewport::{Output, STAGE};
use crate::workbench::{self, Reading};
use crate::{
    art, audio, flip, games, hardware, idle, input, inspector, screens, settings, ui, viewport,
};

const NO_DISPLAY: &str = "cannot open a window because no display answers; start Flipside from a \
                          desktop, or give --headless and a --script";
const NO_ADAPTER: &str = "cannot draw because there is no graphics adapter; install a Vulkan driver \
                          (on Debian, mesa-vulkan-drivers works even without a GPU)";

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
    keep_to_one_thread(app.world_mut());
    // In play the renderer has a thread of its own, and hands some of its systems to the main one.
    if let Some(renderer) = app.get_sub_app_mut(RenderApp).filter(|_| is_scripted) {
        keep_to_one_thread(renderer.world_mut());
    }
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
    let mut app = App::new();
    if output == Output::Window {
        // Bevy's own order puts this after its task pools and before its renderer, and it needs neither.
        quietly(|| _ = app.add_plugins(WinitPlugin::default())).ok_or(NO_DISPLAY)?;
        app.insert_resource(WinitSettings::continuous());
    }
    if output != Output::Nothing && !has_adapter() {
        return Err(NO_ADAPTER.to_owned());
    }
    app.add_plugins(engine(&launch, output))
        .insert_resource(output)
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

/// Nearly every system takes less time to run than to hand to another thread.
fn keep_to_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

fn engine(launch: &Launch, output: Output) -> PluginGroupBuilder {
    let scripted = launch.script.is_some();
    let mut resolution = WindowResolution::from(launch.size.unwrap_or(STAGE.as_uvec2()));
    if scripted || launch.size.is_some() {
        resolution.set_scale_factor_override(Some(1.0));
    }
    let present_mode = if scripted { PresentMode::AutoNoVsync } else { PresentMode::AutoVsync };
    // Headless, this window is never opened, but it still gives input and layout their size.
    let window = Window {
        title: "Flipside".to_owned(),
        // Desktops match this with the desktop entry, for the icon.
        name: Some("flipside".to_owned()),
        resolution,
        present_mode,
        ..default()
    };

    let mut settings = WgpuSettings::default();
    settings.backends = settings.backends.filter(|_| output != Output::Nothing);
    // With no renderer, Bevy logs as an error that it has nothing to send resources to.
    let filter = "bevy_render::extract_resource=off".to_owned();
    let mut plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, filter, ..default() })
        .set(RenderPlugin {
            render_creation: settings.into(),
            synchronous_pipeline_compilation: scripted,
            ..default()
        })
        .disable::<WinitPlugin>();
    if scripted {
        // A script's result must not depend on a pad that happens to be plugged in.
        plugins = plugins.disable::<GilrsPlugin>().disable::<PipelinedRenderingPlugin>();
    }
    if output == Output::Nothing {
        // Despawning anything drawable calls on this, and Bevy adds it only with a renderer.
        plugins = plugins.add(SyncWorldPlugin);
    }
    if output != Output::Window {
        plugins = plugins.add(ScheduleRunnerPlugin::run_loop(Duration::ZERO));
    }
    plugins
}

/// Bevy panics where it finds no adapter, so ask first, in the way that it will.
fn has_adapter() -> bool {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    bevy::tasks::block_on(instance.request_adapter(&default())).is_ok()
}

/// Bevy reports a missing display by panicking, and the event loop cannot be tried beforehand,
/// since a process may make only one.
fn quietly(attempt: impl FnOnce()) -> Option<()> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(attempt));
    panic::set_hook(hook);
    outcome.ok()
}
