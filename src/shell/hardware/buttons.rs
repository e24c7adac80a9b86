//! Sends keys to a machine that has only a few, each on a control of its own and drawn as a button.

use bevy::prelude::*;
use flipside_core::flip::Face;
use flipside_emulation::machines::Key;
use flipside_emulation::machines::Stroke;

use super::MachineRoot;
use crate::active_game::{ActiveGame, led_by};
use crate::art::Art;
use crate::audio::{PlaySound, shell};
use crate::cabinets::{Button, Buttons, Controls};
use crate::frame::FrameSet;
use crate::input::{Actions, Origin, Press};
use crate::states::{Refereed, Screen};
use crate::ui::theme::{self, Type};
use crate::ui::{Hints, ease};
use crate::wipe::StagePointer;

/// How far a cap sinks, as a fraction of its height.
const TRAVEL: f32 = 0.09;

#[derive(Component)]
struct Cap {
    button: &'static Button,
    /// Whether the machine has been told that it is down.
    held: bool,
    down: f32,
}

impl Cap {
    fn is_under(&self, point: Vec2) -> bool {
        Rect::from_center_size(self.button.centre, self.button.size).contains(point)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (control.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
                .run_if(led_by(Face::Machine)),
            release_all.in_set(FrameSet::Observe).run_if(not(led_by(Face::Machine))),
            animate.in_set(FrameSet::Present),
        )
            .run_if(in_state(Screen::Play)),
    );
}

fn panel(active: &ActiveGame) -> Option<&'static Buttons> {
    match &active.entry.cabinet.controls {
        Controls::Buttons(buttons) => Some(buttons),
        Controls::Keyboard(_) => None,
    }
}

pub(super) fn spawn(
    mut commands: Commands,
    mut art: Art,
    active: Res<ActiveGame>,
    root: Single<Entity, With<MachineRoot>>,
) {
    let Some(panel) = panel(&active) else { return };
    for button in panel.buttons {
        commands.spawn((
            Cap { button, held: false, down: 0.0 },
            Sprite { custom_size: Some(button.size), ..art.sprite(panel.art) },
            ChildOf(*root),
            children![(
                Type::Key.sprite(button.legend, panel.ink),
                Transform::from_xyz(0.0, (0.06 * button.size.y).round(), 0.2)
            )],
        ));
    }
}

fn control(
    press: Res<Press>,
    actions: Actions,
    pointer: StagePointer,
    mut active: ResMut<ActiveGame>,
    mut caps: Query<&mut Cap>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let Some(panel) = panel(&active) else { return };
    let mut taken = false;
    for mut cap in &mut caps {
        let Button { key, action, .. } = *cap.button;
        let clicked = press.click.is_some_and(|point| cap.is_under(point));
        let pressed = clicked || action.is_some_and(|action| press.is(action));
        taken |= pressed;
        let struck = if panel.by_level {
            let pointed = pointer.is_down() && cap.is_under(pointer.position());
            let kept = action.is_some_and(|action| actions.is_held(action));
            // Only a press puts it down, so a button that closed a menu does not reach the machine.
            let struck = pressed && press.origin != Origin::Repeat;
            if cap.held && (struck || !(kept || pointed)) {
                active.session.send_stroke(Stroke::Up(key));
                cap.held = false;
            }
            cap.held |= struck;
            struck.then_some(Stroke::Down(key))
        } else {
            pressed.then_some(Stroke::Type(key))
        };
        if let Some(stroke) = struck {
            active.session.send_stroke(stroke);
            sounds.write(PlaySound(&shell::KEY));
        }
        if struck.is_some() || press.key.map(lower_case) == Some(key) {
            cap.down = 1.0;
        }
    }
    if !taken && let Some(key) = press.key {
        active.session.type_key(key);
    }
}

fn lower_case(key: Key) -> Key {
    match key {
        Key::Char(character) => Key::Char(character.to_ascii_lowercase()),
        _ => key,
    }
}

/// Under a menu or behind the remake, nothing stays down.
fn release_all(mut active: ResMut<ActiveGame>, mut caps: Query<&mut Cap>) {
    for mut cap in caps.iter_mut().filter(|cap| cap.held) {
        cap.held = false;
        active.session.send_stroke(Stroke::Up(cap.button.key));
    }
}

fn offer_hints(active: Res<ActiveGame>, turn: Option<Res<Refereed>>, mut hints: ResMut<Hints>) {
    let Some(panel) = panel(&active) else { return };
    if active.session.is_over() {
        return;
    }
    let help = if turn.is_some() { &[] } else { panel.help };
    for &(actions, label) in panel.hints.iter().chain(help) {
        hints.offer(actions, label);
    }
}

/// A cap also goes down under the bridge, when the machine follows.
fn animate(
    time: Res<Time>,
    active: Res<ActiveGame>,
    mut caps: Query<(&mut Cap, &mut Transform, &mut Sprite)>,
) {
    for (mut cap, mut place, mut sprite) in &mut caps {
        if cap.held || active.session.machine().is_key_down(cap.button.key) {
            cap.down = 1.0;
        } else {
            ease(&mut cap.down, 0.0, 0.2, &time);
        }
        let Button { centre, size, .. } = *cap.button;
        place.translation = (centre - Vec2::Y * TRAVEL * size.y * cap.down).extend(3.0);
        sprite.color = Color::WHITE.mix(&theme::AMBER, 0.5 * cap.down);
    }
}
