//! `--script`: feeds the engine's own input messages, at a fixed 60 frames a second of game time.

mod error;
mod keys;
mod parse;
mod places;
mod shot;
mod soak;

use std::collections::VecDeque;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
    RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::{WindowEvent, WindowFocused};
use flipside_core::flip::{Edit, FRAMES_PER_SECOND};
use flipside_screens::{Catalogue, Downloads, Imports, LoadingReplays, museum, report_originals};
use flipside_shell::active_game::ActiveGame;
use flipside_shell::clipboard::Clipboard;
use flipside_shell::input::{InputQueue, MICROSOFT};
use flipside_shell::states::{Refereed, Screen};
use flipside_shell::ui::measuring;
use flipside_tools::workbench::Workbench;
use serde_json::json;

use error::{LineError, ScriptError};
use parse::{Op, parse_line};
use shot::Shot;

/// Enough for the first screen to be laid out and the script's gamepad to connect.
const WARM_UP_FRAMES: u32 = 3;
/// Ten minutes of game time.
const SETTLE_LIMIT: u32 = 600 * FRAMES_PER_SECOND;

#[derive(Resource)]
pub struct Script {
    name: String,
    /// Each with the number of its line.
    ops: VecDeque<(usize, Op)>,
    /// Frames spent on the first of them.
    frames: u32,
    shot: Option<Shot>,
    /// Whether the rest of it is input at random.
    soaking: bool,
    /// Whether a poke has been refused. The script goes on, so that it can look, and fails at its end.
    was_refused: bool,
}

/// What the coming frame is for.
enum Frame {
    Play,
    /// Game time stands still while something takes real time, so that results do not depend on it.
    Frozen,
}

#[derive(Component)]
struct ScriptPad;

impl Script {
    /// Reads the whole script, so that a mistake on its last line is found before anything is played.
    pub fn read(path: &Path) -> Result<Self, ScriptError> {
        let name = path.display().to_string();
        let text = std::fs::read_to_string(path)
            .map_err(|cause| ScriptError::Unreadable { script: name.clone(), cause })?;
        let mut ops = VecDeque::from([(0, Op::Wait(WARM_UP_FRAMES))]);
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        for (line, number) in text.split(['\n', '\r']).zip(1..) {
            let parsed = parse_line(line).map_err(|cause| ScriptError::OnLine {
                script: name.clone(),
                line: number,
                cause,
            })?;
            ops.extend(parsed.into_iter().map(|op| (number, op)));
        }
        Ok(Self { name, ops, frames: 0, shot: None, soaking: false, was_refused: false })
    }

    pub fn takes_shots(&self) -> bool {
        self.ops.iter().any(|(_, op)| matches!(op, Op::Shot(_)))
    }

    pub fn install(self, app: &mut App) {
        let world = app.world_mut();
        let pad = world.spawn(ScriptPad).id();
        world.write_message(plugging(pad, MICROSOFT));
        app.insert_resource(self)
            .add_systems(First, run_script.before(TimeSystems))
            .add_plugins((soak::plugin, measuring::plugin));
    }

    /// Does everything up to the next op that needs a frame. `None` is the script's end.
    fn advance(&mut self, world: &mut World) -> Result<Option<Frame>, ScriptError> {
        while let Some((line, op)) = self.ops.pop_front() {
            let outcome = self.perform(&op, world);
            match outcome.map_err(|cause| ScriptError::OnLine {
                script: self.name.clone(),
                line,
                cause,
            }) {
                Err(refusal @ ScriptError::OnLine { cause: LineError::Refused(_), .. }) => {
                    eprintln!("error: {refusal}");
                    self.was_refused = true;
                }
                Err(failure) => return Err(failure),
                Ok(ControlFlow::Continue(())) => self.frames = 0,
                Ok(ControlFlow::Break(frame)) => {
                    self.frames += u32::from(matches!(frame, Frame::Play));
                    self.ops.push_front((line, op));
                    return Ok(Some(frame));
                }
            }
        }
        Ok(None)
    }

    fn perform(&mut self, op: &Op, world: &mut World) -> Result<ControlFlow<Frame>, LineError> {
        if world.resource::<Imports>().is_busy()
            || world.resource::<Downloads>().is_awaited()
            || world.resource::<Workbench>().is_busy()
            || world.resource::<Catalogue>().is_reading()
            || world.contains_resource::<LoadingReplays>()
            || museum::is_busy(world)
            || flipside_tools::kit::is_busy(world)
        {
            return Ok(ControlFlow::Break(Frame::Frozen));
        }
        let window = only::<Window>(world)?;
        let pad = only::<ScriptPad>(world)?;
        let state = |down: bool| if down { ButtonState::Pressed } else { ButtonState::Released };
        match *op {
            Op::Wait(frames) if self.frames < frames => return Ok(ControlFlow::Break(Frame::Play)),
            Op::Wait(_) => {}
            Op::Settle if is_settled(world) => {}
            Op::Settle if self.frames < SETTLE_LIMIT => return Ok(ControlFlow::Break(Frame::Play)),
            Op::Settle => return Err(LineError::NeverSettled),
            Op::Key(stroke, down) => send(world, stroke.message(state(down), window)),
            Op::Pad(button, down) => {
                let change = RawGamepadButtonChangedEvent::new(pad, button, f32::from(down));
                world.write_message(RawGamepadEvent::Button(change));
            }
            Op::Stick(tilt) => {
                for (axis, value) in
                    [(GamepadAxis::LeftStickX, tilt.x), (GamepadAxis::LeftStickY, tilt.y)]
                {
                    let change = RawGamepadAxisChangedEvent::new(pad, axis, value);
                    world.write_message(RawGamepadEvent::Axis(change));
                }
            }
            Op::Plug(vendor) => _ = world.write_message(plugging(pad, vendor)),
            Op::Unplug => {
                let connection = GamepadConnection::Disconnected;
                world.write_message(GamepadConnectionEvent::new(pad, connection));
            }
            Op::Focus(focused) => send(world, WindowFocused { window, focused }),
            Op::PointAt(position) => send(world, CursorMoved { window, position, delta: None }),
            Op::MouseButton(down) => {
                let button = MouseButton::Left;
                send(world, MouseButtonInput { button, state: state(down), window });
            }
            Op::Drop(ref path) => {
                world
                    .write_message(FileDragAndDrop::DroppedFile { window, path_buf: path.clone() });
            }
            Op::Copy(ref path) => {
                let text = std::fs::read_to_string(path)
                    .map_err(|cause| LineError::Unreadable { path: path.clone(), cause })?;
                world.insert_resource(Clipboard(text));
            }
            Op::Shot(ref path) => {
                if !self.shot.get_or_insert_default().advance(world, path)? {
                    return Ok(ControlFlow::Break(Frame::Frozen));
                }
                self.shot = None;
            }
            Op::Poke { ref name, value } => poke(world, name, value)?,
            Op::Go(place) => place.go(world),
            Op::Measure => writeln!(std::io::stdout(), "{}", json!(measuring::measure(world)))
                .map_err(LineError::Unprintable)?,
            Op::Ask => world.insert_resource(flipside_shell::frame::ScriptIsAsked),
            Op::Soak => {
                self.soaking = true;
                world.resource_mut::<Downloads>().fetcher = None;
            }
            Op::PrintState => writeln!(std::io::stdout(), "{}", report(world, self.soaking))
                .map_err(LineError::Unprintable)?,
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn run_script(world: &mut World) {
    let next = world.resource_scope(|world, mut script: Mut<Script>| script.advance(world));
    let timestep = world.resource::<Time<Fixed>>().timestep();
    let playing = matches!(next, Ok(Some(Frame::Play)));
    world.insert_resource(TimeUpdateStrategy::ManualDuration(if playing {
        timestep
    } else {
        Duration::ZERO
    }));
    match next {
        Ok(Some(Frame::Play)) => {}
        // Leaves the processor to whatever is being waited for.
        Ok(Some(Frame::Frozen)) => std::thread::sleep(Duration::from_millis(2)),
        Ok(None) if world.resource::<Script>().was_refused => {
            _ = world.write_message(AppExit::error())
        }
        Ok(None) => _ = world.write_message(AppExit::Success),
        Err(failure) => {
            eprintln!("error: {failure}");
            world.resource_mut::<Script>().ops.clear();
            world.write_message(AppExit::error());
        }
    }
}

fn poke(world: &mut World, name: &str, value: i64) -> Result<(), LineError> {
    if world.contains_resource::<Refereed>() {
        return Err(LineError::Refereed);
    }
    let mut active = world.get_resource_mut::<ActiveGame>().ok_or(LineError::NoGame)?;
    Ok(active.session.edit(Edit::Poke { name: name.to_owned(), value })?)
}

/// Sends an event as a real window does: as a message of its own type, and in the ordered stream.
fn send(world: &mut World, event: impl Message + Clone + Into<WindowEvent>) {
    world.write_message(event.clone());
    world.write_message::<WindowEvent>(event.into());
}

fn plugging(pad: Entity, vendor: u16) -> GamepadConnectionEvent {
    let (name, vendor_id) = ("The script's pad".to_owned(), Some(vendor));
    let connection = GamepadConnection::Connected { name, vendor_id, product_id: None };
    GamepadConnectionEvent::new(pad, connection)
}

fn only<C: Component>(world: &mut World) -> Result<Entity, LineError> {
    world.query_filtered::<Entity, With<C>>().single(world).or(Err(LineError::WindowClosed))
}

/// The workbench, while it is the screen.
fn workbench(world: &World) -> Option<&Workbench> {
    (*world.resource::<State<Screen>>() == Screen::Workbench).then(|| world.resource())
}

fn is_settled(world: &World) -> bool {
    world.resource::<InputQueue>().is_empty()
        && world.get_resource().is_none_or(museum::Trial::is_set_up)
        && workbench(world).is_none_or(Workbench::is_settled)
        && world.get_resource::<ActiveGame>().is_none_or(|active| active.session.is_settled())
}

fn report(world: &mut World, with_census: bool) -> serde_json::Value {
    let mut report = world.get_resource::<ActiveGame>().map_or_else(
        || json!({ "game": null, "face": null, "edition": null, "events": 0, "tinkered": false, "remake": null, "machine": null, "text": null }),
        |active| active.session.report(),
    );
    report["screen"] = places::name_of_current(world).into();
    workbench(world).inspect(|bench| bench.report(&mut report));
    if let Some(inspection) = flipside_tools::inspector::report(world) {
        report["inspector"] = inspection;
    }
    if let Some(kit) = flipside_tools::kit::report(world) {
        report["kit"] = kit;
    }
    if let Some(daily) = flipside_screens::report_daily(world) {
        report["daily"] = daily;
    }
    if let Some(layers) = flipside_remakes::chess::report(world) {
        report["chess"] = json!(layers);
    }
    report_originals(world, &mut report);
    if let Some(visit) = museum::report(world) {
        report["museum"] = json!(visit);
    }
    if with_census {
        report["census"] = crate::census::take(world);
    }
    report
}
