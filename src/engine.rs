//! Bevy itself, set up for a window, for screenshots or for neither.

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use bevy::app::{
    PanicHandlerPlugin, PluginGroupBuilder, ScheduleRunnerPlugin, TerminalCtrlCHandlerPlugin,
};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::{MemoryHints, PowerPreference, WgpuSettings};
use bevy::render::sync_world::SyncWorldPlugin;
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::{WinitPlugin, WinitSettings};
use flipside_shell::frame::RunMode;
use flipside_shell::viewport::{Output, STAGE};

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(
        "cannot open a window because no display answers; start Flipside from a desktop, or give \
         --headless and a --script"
    )]
    NoDisplay,
    #[error("cannot open a window: {0}")]
    Window(String),
    #[error(
        "cannot draw because there is no graphics adapter; install or update a driver for Vulkan, \
         Metal or DirectX 12 (on Debian, mesa-vulkan-drivers works even without a GPU)"
    )]
    NoAdapter,
}

pub fn start(output: Output, mode: RunMode, size: Option<UVec2>) -> Result<App, StartError> {
    let mut app = App::new();
    if output == Output::Window {
        // Bevy's own order puts this after its task pools and before its renderer, and it needs neither.
        connect_to_desktop(&mut app)?;
        app.insert_resource(WinitSettings::continuous());
    }
    if output != Output::Nothing && !has_adapter() {
        return Err(StartError::NoAdapter);
    }
    app.add_plugins(plugins(output, mode, size));
    Ok(app)
}

fn plugins(output: Output, mode: RunMode, size: Option<UVec2>) -> PluginGroupBuilder {
    let scripted = mode.is_scripted();
    let mut resolution = WindowResolution::from(size.unwrap_or(STAGE.as_uvec2()));
    if scripted || size.is_some() {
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
        // Otherwise it is shown once it has been fitted to the display.
        visible: scripted || size.is_some(),
        ..default()
    };

    // Nothing here needs a laptop's second GPU, which costs battery and is lost on unplugging.
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    // That adapter shares main memory, where large blocks are slow to be given back after a resize.
    let memory_hints = MemoryHints::MemoryUsage;
    let mut settings = WgpuSettings { power_preference, memory_hints, ..default() };
    settings.backends = settings.backends.filter(|_| output != Output::Nothing);
    let mut plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(RenderPlugin {
            render_creation: settings.into(),
            synchronous_pipeline_compilation: scripted,
            ..default()
        })
        // The log, the report of a crash, signals and the event loop are set up apart.
        .disable::<LogPlugin>()
        .disable::<PanicHandlerPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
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

/// Bevy reports a failure here by panicking, and the event loop cannot be tried beforehand, since a
/// process may make only one.
fn connect_to_desktop(app: &mut App) -> Result<(), StartError> {
    let crash_report = panic::take_hook();
    panic::set_hook(Box::new(|failure| tracing::error!("{failure}")));
    let outcome =
        panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(WinitPlugin::default())));
    panic::set_hook(crash_report);
    outcome.map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().map(|&cause| cause.to_owned());
        window_error(literal.or(payload.downcast_ref().cloned()).unwrap_or_default())
    })
}

fn window_error(cause: String) -> StartError {
    let is_unanswered = ["DISPLAY is set", "XOpenDisplayFailed", "NoCompositor"]
        .iter()
        .any(|sign| cause.contains(sign));
    if is_unanswered { StartError::NoDisplay } else { StartError::Window(cause) }
}

#[test]
fn a_missing_library_is_named_and_not_taken_for_a_missing_display() {
    let cause = "Library libxkbcommon-x11.so could not be loaded.";
    assert_eq!(
        window_error(cause.to_owned()).to_string(),
        format!("cannot open a window: {cause}")
    );
}
