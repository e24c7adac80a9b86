//! The order of a frame's work, who is driving it, and the pace of a flip.

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

/// How long a flip takes to sweep across, and its sound to cross-fade.
pub const WIPE_SECONDS: f32 = 0.32;

/// The order of a frame's work in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum FrameSet {
    /// Acts on this frame's input.
    Control,
    /// Works out what is to be shown.
    Observe,
    /// Moves sprites, text and sound to match.
    Present,
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub enum RunMode {
    Played,
    /// What happens must not depend on the clock, the desktop or its devices.
    Scripted,
}

impl RunMode {
    pub fn is_scripted(self) -> bool {
        self == Self::Scripted
    }
}

/// Exists once a script wants the questions that a player is asked. Until then it is taken to say yes.
#[derive(Resource)]
pub struct ScriptIsAsked;

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(Update, (FrameSet::Control, FrameSet::Observe, FrameSet::Present).chain());
}

/// Runs the game's systems on one thread; the renderer and background work keep their own. Nearly
/// every system takes less time to run than to hand to another thread, so frames are shorter, as
/// `docs/contributing/performance.md` measures. It also fixes their order, which scripts rely on.
/// Call it last.
pub fn run_systems_in_turn(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

/// A menu that nobody is touching is no longer drawn. Run this while something in it still moves.
pub fn keep_drawing(mut requests: MessageWriter<RequestRedraw>) {
    requests.write(RequestRedraw);
}

/// The same for decoration, which may stand still while the window is in the background.
pub fn keep_decorating(window: Single<&Window>, requests: MessageWriter<RequestRedraw>) {
    if window.focused {
        keep_drawing(requests);
    }
}
