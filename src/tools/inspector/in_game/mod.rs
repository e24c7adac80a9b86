//! The inspector over a game. It works on a copy of the machine, so the game cannot be harmed.

mod layout;
mod question;

use bevy_egui::EguiPrimaryContextPass;
use flipside_core::flip::DebugInfo;
use flipside_emulation::inspect::Debugger;
use flipside_emulation::machines::Key;
use flipside_shell::active_game::ask_to_look;
use flipside_shell::audio::Speaker;
use flipside_shell::controls::Control;
use flipside_shell::hardware::PictureTexture;
use flipside_shell::input::Origin;
use flipside_shell::prelude::*;
use serde_json::{Value, json};

use super::buttons::Buttons;
use super::{Inspector, header};

/// The copy of the machine, and its panel. It exists only while the inspector is open.
#[derive(Resource)]
struct Inspection {
    debugger: Debugger,
    inspector: Inspector,
    debug_info: DebugInfo,
    cycles_a_frame: u64,
    /// Whether arrows and Enter go to the machine. Other keys always do.
    machine_has_focus: bool,
    keys: Buttons<Key>,
    displays: Vec<PictureTexture>,
}

pub fn plugin(app: &mut App) {
    let is_open = resource_exists::<Inspection>.and_then(resource_exists::<ActiveGame>);
    let is_playing = in_state(Screen::Play).and_then(in_state(Overlay::None));
    app.add_plugins(question::plugin)
        .add_systems(OnEnter(Overlay::Inspector), open.run_if(resource_exists::<ActiveGame>))
        .add_systems(OnExit(Overlay::Inspector), close)
        .add_systems(FixedUpdate, run.run_if(resource_exists::<Inspection>))
        .add_systems(EguiPrimaryContextPass, layout::draw.run_if(is_open))
        .add_systems(
            Update,
            (
                open_on_f12.in_set(FrameSet::Control).run_if(is_playing),
                (control.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
                    .run_if(resource_exists::<Inspection>),
            ),
        );
}

fn is_f12(press: &Press) -> bool {
    press.control == Some(Control::Key(KeyCode::F12))
}

/// A player may have bound the key to something else.
fn open_on_f12(press: Res<Press>, mut commands: Commands, mut sounds: MessageWriter<PlaySound>) {
    if is_f12(&press) && press.action.is_none() {
        commands.run_system_cached_with(ask_to_look, Overlay::Inspector);
        sounds.write(PlaySound(&shell::CONFIRM));
    }
}

fn open(mut commands: Commands, mut active: ResMut<ActiveGame>) {
    active.session.inspect();
    active.session.save();
    let (mut machine, mut debug_info) =
        (active.session.machine().boxed(), active.session.debug_info());
    for (_, key) in active.entry.cabinet.keys().concat() {
        machine.hold_key(key, false);
    }
    machine.take_sound();
    commands.insert_resource(Inspection {
        debugger: Debugger::new(machine, debug_info.program.take()),
        inspector: Inspector::default(),
        debug_info,
        cycles_a_frame: active.session.cycles_a_frame(),
        machine_has_focus: false,
        keys: Buttons::default(),
        displays: Vec::new(),
    });
}

fn close(mut commands: Commands, active: Option<ResMut<ActiveGame>>) {
    commands.remove_resource::<Inspection>();
    if let Some(mut active) = active {
        active.session.return_to_rest();
    }
}

fn run(mut open: ResMut<Inspection>, speaker: Option<Res<Speaker>>) {
    let Inspection { debugger, cycles_a_frame, .. } = &mut *open;
    debugger.run_for(*cycles_a_frame);
    let sound = debugger.machine_mut().take_sound();
    // Slow motion gives too few samples to play.
    if debugger.slowdown() == 1
        && !debugger.is_paused()
        && let Some(speaker) = speaker
    {
        speaker.play(sound);
    }
}

fn control(
    press: Res<Press>,
    mut open: ResMut<Inspection>,
    mut commands: Commands,
    mut sounds: MessageWriter<PlaySound>,
) {
    let open = &mut *open;
    let is_arrow_repeating = press.origin == Origin::Repeat && open.machine_has_focus;
    let sound = match (press.key, press.action) {
        _ if open.inspector.handle_press(&press, !open.machine_has_focus) => &shell::MOVE,
        (Some(key), _) => open.type_key(key),
        (_, Some(Action::Flip)) => {
            open.machine_has_focus = !open.machine_has_focus;
            &shell::MOVE
        }
        _ if press.backs_out() || is_f12(&press) => {
            commands.set_state(Overlay::None);
            &shell::BACK
        }
        (_, Some(Action::Confirm)) if let Some(key) = open.keys.picked() => open.type_key(key),
        (_, Some(action)) if !is_arrow_repeating && let Some(way) = action.direction() => {
            open.keys.navigate(way);
            &shell::MOVE
        }
        _ => return,
    };
    sounds.write(PlaySound(sound));
}

impl Inspection {
    fn type_key(&mut self, key: Key) -> &'static Sound {
        self.debugger.machine_mut().type_key(key).map_or(&shell::BACK, |()| &shell::KEY)
    }
}

fn offer_hints(open: Res<Inspection>, device: Res<Device>, mut hints: ResMut<Hints>) {
    if !open.machine_has_focus {
        open.inspector.offer_hints(*device, &mut hints);
    } else if *device == Device::Pad {
        hints.offer(&Action::DIRECTIONS, "Pick a key");
        hints.offer(&[Action::Confirm], "Press it");
    } else {
        hints.offer_keys("Keys", "Go to the machine");
    }
    hints.offer(&[Action::Flip], if open.machine_has_focus { "Inspector" } else { "Machine" });
    hints.offer(&[Action::Pause], "Close");
}

/// What a script's `state` prints of it, if it is open.
pub fn report(world: &World) -> Option<Value> {
    let Inspection { debugger, debug_info, .. } = world.get_resource()?;
    let line = debugger.line();
    let source = line.as_ref().and_then(|line| {
        Some(debug_info.source(&line.file)?.lines().nth(line.line - 1)?.trim().to_owned())
    });
    let variables =
        debugger.variables().into_iter().map(|one| (one.name, one.value.to_string().into()));
    Some(json!({
        "status": header::status(debugger).0,
        "cycles": debugger.cycles_since_mark(),
        "line": line.map(|line| format!("{}:{}", line.file, line.line)),
        "source": source,
        "variables": Value::Object(variables.collect()),
        "counted": debugger.stopwatch().laps.map(|laps| laps.last),
        "text": debugger.machine().text(),
    }))
}
