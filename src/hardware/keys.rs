//! Sends keys to the machine: a keyboard's directly, and a pad's or a mouse's from a drawn row.

use bevy::prelude::*;
use flipside_emulation::machines::Key;

use super::Bench;
use crate::app::Step;
use crate::art::Art;
use crate::audio::{PlaySound, shell};
use crate::flip::{Current, Face, led_by};
use crate::input::{Action, Device, Pointer, Press};
use crate::screens::Screen;
use crate::ui::theme::{self, Type};
use crate::ui::{Hints, ease};
use crate::viewport::Viewport;

const PITCH: Vec2 = Vec2::new(68.0, 62.0);

/// The index of the key that the pad or the mouse is on.
#[derive(Resource, Default)]
struct Selected(usize);

#[derive(Component)]
struct KeyCap {
    index: usize,
    character: char,
    centre: Vec2,
    lit: f32,
    down: f32,
}

#[derive(Component)]
struct Marker;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selected>().add_systems(
        Update,
        (
            (control.in_set(Step::Control), offer_hints.in_set(Step::Observe))
                .run_if(led_by(Face::Machine)),
            animate.in_set(Step::Present).run_if(in_state(Screen::Play)),
        ),
    );
}

pub(super) fn spawn(
    mut commands: Commands,
    mut art: Art,
    current: Res<Current>,
    bench: Single<Entity, With<Bench>>,
) {
    commands.insert_resource(Selected::default());
    let middle = (current.entry.keys.len() - 1) as f32 / 2.0;
    for (index, character) in current.entry.keys.chars().enumerate() {
        let centre = current.entry.cabinet.keys + Vec2::X * PITCH.x * (index as f32 - middle);
        commands.spawn((
            KeyCap { index, character, centre, lit: 0.0, down: 0.0 },
            art.sprite("shell/key"),
            ChildOf(*bench),
            children![
                (
                    Type::Heading.sprite(character, theme::PANEL_TOP),
                    Transform::from_xyz(0.0, 5.0, 0.2)
                ),
                (Marker, art.sprite("shell/key-ring"), Transform::from_xyz(0.0, 0.0, 0.5)),
            ],
        ));
    }
}

fn control(
    press: Res<Press>,
    pointer: Res<Pointer>,
    viewport: Res<Viewport>,
    mut current: ResMut<Current>,
    mut selected: ResMut<Selected>,
    mut caps: Query<&mut KeyCap>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let under = |pixel| {
        let point = viewport.to_stage(pixel);
        caps.iter()
            .find(|cap| Rect::from_center_size(cap.centre, PITCH).contains(point))
            .map(|cap| cap.index)
    };
    let clicked = press.click.and_then(under);
    let hovered = pointer.moved.then_some(pointer.position).and_then(under);
    // A keyboard's arrows and Enter are the machine's own keys, so they do not work the row.
    let action = press.action.filter(|_| press.key.is_none());
    let count = current.entry.keys.len();
    let steered = match action {
        Some(Action::Left) => Some((selected.0 + count - 1) % count),
        Some(Action::Right) => Some((selected.0 + 1) % count),
        _ => None,
    };
    sounds.write_batch(steered.map(|_| PlaySound(&shell::MOVE)));
    selected.0 = clicked.or(steered).or(hovered).unwrap_or(selected.0);

    let from_row = clicked.is_some() || action == Some(Action::Confirm);
    let picked = current.entry.keys.chars().nth(selected.0).filter(|_| from_row).map(Key::Char);
    if let Some(key) = press.key.or(picked) {
        current.play.type_key(key);
        sounds.write(PlaySound(&shell::KEY));
        for mut cap in caps.iter_mut().filter(|cap| Key::Char(cap.character) == key) {
            cap.down = 1.0;
        }
    }
}

fn offer_hints(current: Res<Current>, device: Res<Device>, mut hints: ResMut<Hints>) {
    if current.play.is_over() {
        return;
    }
    if *device == Device::Pad {
        hints.offer(&[Action::Left, Action::Right], "Pick a key");
        hints.offer(&[Action::Confirm], "Press it");
    }
    hints.offer_keys(current.entry.keys_name, "Type");
}

fn animate(
    selected: Res<Selected>,
    device: Res<Device>,
    time: Res<Time>,
    mut caps: Query<(&mut KeyCap, &mut Transform, &mut Sprite, &Children)>,
    mut markers: Query<&mut Sprite, (With<Marker>, Without<KeyCap>)>,
) {
    for (mut cap, mut place, mut sprite, children) in &mut caps {
        let chosen = cap.index == selected.0 && *device != Device::Keyboard;
        ease(&mut cap.lit, f32::from(chosen), 0.12, &time);
        ease(&mut cap.down, 0.0, 0.3, &time);
        place.translation = (cap.centre - Vec2::Y * 6.0 * cap.down).extend(3.0 + cap.lit);
        sprite.color = Color::WHITE.mix(&theme::AMBER, 0.3 * cap.lit + 0.5 * cap.down);
        let mut rings = markers.iter_many_mut(children);
        while let Some(mut ring) = rings.fetch_next() {
            ring.color.set_alpha(cap.lit);
        }
    }
}
