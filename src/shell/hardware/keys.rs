//! Sends keys to the machine: a keyboard's directly, and a pad's or a mouse's from drawn ones.
//!
//! Above a full keyboard stand the answers that the program is waiting for, so each is one press away.

use bevy::input_focus::{AutoFocus, FocusCause, InputFocus};
use bevy::prelude::*;
use flipside_core::flip::{Answer, Face};
use flipside_emulation::machines::Key;

use super::MachineRoot;
use crate::active_game::{ActiveGame, led_by};
use crate::art::Art;
use crate::audio::{PlaySound, shell};
use crate::cabinets::{Controls, Keyboard};
use crate::controls::Action;
use crate::frame::FrameSet;
use crate::input::{Device, Press};
use crate::states::{Overlay, Screen};
use crate::ui::theme::{self, Type};
use crate::ui::{Hints, ease, neighbour};
use crate::wipe::StagePointer;

/// The space that the art of one key takes up.
const ART_PITCH: Vec2 = Vec2::new(68.0, 62.0);
const ANSWER_PITCH: Vec2 = Vec2::new(104.0, 62.0);

/// The answers on show, and the key that has the focus when there are none.
#[derive(Resource)]
struct Offered {
    answers: &'static [Answer],
    first_key: Entity,
}

/// The key that a pad is on, in a game whose remake has the same choice to make. Either face may
/// change it, so a flip keeps the player's place.
#[derive(Resource)]
pub struct ChosenKey(pub char);

#[derive(Component)]
struct KeyCap {
    types: &'static str,
    place: Rect,
    lit: f32,
    down: f32,
}

impl KeyCap {
    /// Its place for navigation: with Y down, and clear of its neighbours, or all would be as near.
    fn area(&self) -> Rect {
        let centre = self.place.center() * Vec2::new(1.0, -1.0);
        Rect::from_center_size(centre, self.place.size() - 4.0)
    }
}

#[derive(Component)]
struct AnswerKey;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Screen::Play), |mut commands: Commands| {
        commands.remove_resource::<ChosenKey>();
    });
    app.add_systems(
        Update,
        (
            (control.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
                .run_if(led_by(Face::Machine)),
            // An overlay keeps the focus until it closes.
            ((offer_answers, follow_choice).chain().run_if(in_state(Overlay::None)), animate)
                .chain()
                .in_set(FrameSet::Present)
                .run_if(in_state(Screen::Play)),
        )
            .run_if(|active: Option<Res<ActiveGame>>| {
                active.is_some_and(|active| keyboard(&active).is_some())
            }),
    );
}

fn keyboard(active: &ActiveGame) -> Option<&'static Keyboard> {
    match &active.entry.cabinet.controls {
        Controls::Keyboard(keyboard) => Some(keyboard),
        Controls::Buttons(_) => None,
    }
}

pub(super) fn spawn(
    mut commands: Commands,
    mut art: Art,
    active: Res<ActiveGame>,
    root: Single<Entity, With<MachineRoot>>,
) {
    let Some(keyboard) = keyboard(&active) else { return };
    let mut all = Vec::new();
    for (keys, row) in keyboard.rows.iter().zip(0_u8..) {
        let centre = keyboard.centre - Vec2::Y * keyboard.pitch.y * f32::from(row);
        let keys: Vec<_> = keys.split_inclusive(|_| true).map(|key| (legend(key), key)).collect();
        all.extend(spawn_row(&mut commands, &mut art, *root, &keys, centre, keyboard.pitch));
    }
    commands.entity(all[0]).insert(AutoFocus);
    commands.insert_resource(Offered { answers: &[], first_key: all[0] });
}

fn legend(key: &'static str) -> &'static str {
    match key {
        "\n" => "Return",
        "\x08" => "Delete",
        " " => "Space",
        _ => key,
    }
}

fn spawn_row(
    commands: &mut Commands,
    art: &mut Art,
    root: Entity,
    keys: &[Answer],
    centre: Vec2,
    pitch: Vec2,
) -> Vec<Entity> {
    let width = |legend: &str| if legend.len() > 4 { 2.0 * pitch.x } else { pitch.x };
    let mut left = centre.x - keys.iter().map(|(legend, _)| width(legend)).sum::<f32>() / 2.0;
    let style = if pitch.y < ART_PITCH.y { Type::Key } else { Type::Heading };
    let spawn = |&(legend, types): &Answer| {
        let size = Vec2::new(width(legend), pitch.y);
        let place = Rect::from_center_size(Vec2::new(left + size.x / 2.0, centre.y), size);
        left += size.x;
        let [cap, ring] = ["shell/key", "shell/key-ring"].map(|name| {
            let sprite = art.sprite(name);
            Sprite { custom_size: sprite.custom_size.map(|art| art * size / ART_PITCH), ..sprite }
        });
        let lettering = (
            style.sprite(legend, theme::PANEL_TOP),
            Transform::from_xyz(0.0, (0.08 * pitch.y).round(), 0.2),
        );
        let parts = children![(ring, Transform::from_xyz(0.0, 0.0, 0.5)), lettering];
        commands
            .spawn((KeyCap { types, place, lit: 0.0, down: 0.0 }, cap, ChildOf(root), parts))
            .id()
    };
    keys.iter().map(spawn).collect()
}

fn offer_answers(
    mut commands: Commands,
    mut art: Art,
    active: Res<ActiveGame>,
    root: Single<Entity, With<MachineRoot>>,
    old: Query<Entity, With<AnswerKey>>,
    mut offered: ResMut<Offered>,
    mut focus: ResMut<InputFocus>,
) {
    let answers = active.session.answers();
    if std::mem::replace(&mut offered.answers, answers) == answers {
        return;
    }
    for key in &old {
        commands.entity(key).despawn();
        if focus.get() == Some(key) {
            focus.set(offered.first_key, FocusCause::Navigated);
        }
    }
    let Some(keyboard) = keyboard(&active) else { return };
    let keys = spawn_row(
        &mut commands,
        &mut art,
        *root,
        answers,
        keyboard.centre + Vec2::Y * 96.0,
        ANSWER_PITCH,
    );
    for &key in &keys {
        commands.entity(key).insert(AnswerKey).insert_if(AutoFocus, || key == keys[0]);
    }
}

fn follow_choice(
    chosen: Option<Res<ChosenKey>>,
    caps: Query<(Entity, &KeyCap)>,
    mut focus: ResMut<InputFocus>,
) {
    let Some(chosen) = chosen else { return };
    let key = caps.iter().find(|(_, cap)| cap.types.chars().eq([chosen.0])).map(|(key, _)| key);
    if let Some(key) = key.filter(|&key| focus.get() != Some(key)) {
        focus.set(key, FocusCause::Navigated);
    }
}

fn control(
    chosen: Option<ResMut<ChosenKey>>,
    press: Res<Press>,
    pointer: StagePointer,
    mut active: ResMut<ActiveGame>,
    mut focus: ResMut<InputFocus>,
    mut caps: Query<(Entity, &mut KeyCap)>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let under = |point| caps.iter().find(|(_, cap)| cap.place.contains(point)).map(|(key, _)| key);
    let clicked = press.click.and_then(under);
    // A keyboard's arrows and Enter are the machine's own keys, so they do not work the drawn ones.
    let action = if press.key.is_none() { press.action } else { None };
    let steered = action.and_then(Action::direction).and_then(|way| {
        let areas: Vec<_> = caps.iter().map(|(key, cap)| (key, cap.area())).collect();
        neighbour(&areas, focus.get()?, way)
    });
    if steered.is_some() {
        sounds.write(PlaySound(&shell::MOVE));
    }
    if let Some(key) = clicked.or(steered).or(pointer.moved_to().and_then(under)) {
        focus.set(key, FocusCause::Navigated);
        let character = caps.get(key).ok().and_then(|(_, cap)| cap.types.chars().next());
        if let (Some(mut chosen), Some(character)) = (chosen, character) {
            chosen.0 = character;
        }
    }

    let picked = if action == Some(Action::Confirm) { focus.get() } else { clicked };
    if let Some(key) = press.key {
        active.session.type_key(key);
    }
    for (entity, mut cap) in &mut caps {
        let keys = cap.types.chars().map(Key::from);
        if picked == Some(entity) || keys.clone().eq(press.key) {
            cap.down = 1.0;
        }
        if picked == Some(entity) {
            for key in keys {
                active.session.type_key(key);
            }
        }
    }
    if picked.is_some() || press.key.is_some() {
        sounds.write(PlaySound(&shell::KEY));
    }
}

fn offer_hints(active: Res<ActiveGame>, device: Res<Device>, mut hints: ResMut<Hints>) {
    if active.session.is_over() {
        return;
    }
    let Some(keyboard) = keyboard(&active) else { return };
    if *device == Device::Pad {
        let ways: &[Action] = if keyboard.rows.len() > 1 {
            &Action::DIRECTIONS
        } else {
            &[Action::Left, Action::Right]
        };
        hints.offer(ways, "Pick a key");
        hints.offer(&[Action::Confirm], "Press it");
    }
    hints.offer_keys(keyboard.name, "Type");
}

fn animate(
    focus: Res<InputFocus>,
    device: Res<Device>,
    time: Res<Time>,
    mut caps: Query<(Entity, &mut KeyCap, &mut Transform, &mut Sprite, &Children)>,
    mut rings: Query<&mut Sprite, Without<KeyCap>>,
) -> Result {
    for (key, mut cap, mut place, mut sprite, parts) in &mut caps {
        let chosen = focus.get() == Some(key) && *device != Device::Keyboard;
        ease(&mut cap.lit, f32::from(chosen), 0.12, &time);
        ease(&mut cap.down, 0.0, 0.3, &time);
        place.translation = (cap.place.center() - Vec2::Y * 6.0 * cap.down).extend(3.0 + cap.lit);
        sprite.color = Color::WHITE.mix(&theme::AMBER, 0.3 * cap.lit + 0.5 * cap.down);
        rings.get_mut(parts[0])?.color.set_alpha(cap.lit);
    }
    Ok(())
}
