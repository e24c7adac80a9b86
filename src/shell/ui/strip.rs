//! Draws the strip at the bottom of the window. For a mouse, its hints are the buttons.
//!
//! During play the hints keep to the right, so that a message can come and go without moving them.

use bevy::picking::events;
use bevy::prelude::*;

use super::hints::{Hint, Hints, MOST_HINTS, MoreHints, StripMessage};
use super::notices::HoldsNews;
use super::theme::{self, Type};
use super::{NodeLayout, cap, layer};
use crate::controls::Action;
use crate::frame::FrameSet;
use crate::input::{ControlNames, Device, Mouse, Press};
use crate::settings::Settings;
use crate::states::{Overlay, Screen};
use crate::viewport::{STAGE, Viewport};

/// The share of the window's width that the strip's contents may fill.
const WIDEST: f32 = 0.99;
/// The width that they spread over during play.
const SPREAD: f32 = STAGE.x - 32.0;
/// A longer message takes two lines of smaller type.
const LONGEST_LINE: usize = 48;
/// The most that two such lines hold.
pub(super) const LONGEST_MESSAGE: usize = 140;

/// All that is in the strip.
#[derive(Component)]
struct Row;

#[derive(Component, Default)]
#[require(HoldsNews)]
struct MessageSlot(Option<StripMessage>);

#[derive(Component, Default, PartialEq)]
struct HintSlots(Vec<Hint>, Option<(Hint, Color)>);

/// A part of a hint. A click on it presses this action.
#[derive(Component)]
#[require(Pickable)]
struct Shortcut(Action);

pub(super) fn plugin(app: &mut App) {
    let slots = children![
        (MessageSlot::default(), theme::row(10.0).rigid()),
        (HintSlots::default(), theme::row(8.0).full_height().rigid()),
    ];
    app.world_mut().spawn((
        layer::HINTS,
        theme::middle()
            .absolute()
            .bottom(0)
            .full_width()
            .height(theme::STRIP)
            .border(UiRect::top(px(1))),
        BackgroundColor(theme::NIGHT.with_alpha(0.985)),
        BorderColor::all(theme::PANEL_TOP),
        children![(Row, theme::spread().full_height().rigid(), slots)],
    ));
    let clear = |mut hints: ResMut<Hints>| *hints = Hints::default();
    app.init_resource::<Hints>().init_resource::<MoreHints>().add_observer(click).add_systems(
        Update,
        (show_message, show_hints, fit, clear).chain().after(FrameSet::Present),
    );
}

fn is_in_play(screen: &State<Screen>, overlay: &State<Overlay>) -> bool {
    (**screen, **overlay) == (Screen::Play, Overlay::None)
}

fn click(
    mut click: On<Pointer<events::Press>>,
    shortcuts: Query<&Shortcut>,
    mut press: ResMut<Press>,
    mut mouse: ResMut<Mouse>,
) {
    if let Ok(&Shortcut(action)) = shortcuts.get(click.entity) {
        // A cap lies inside its entry, and is the more exact of the two.
        click.propagate(false);
        (*press, mouse.holds) = (Press::of(action), Some(action));
    }
}

/// The words on one line, or broken at the space nearest their middle.
fn in_lines(words: &str) -> String {
    let spaces = words.match_indices(' ').map(|(at, _)| at);
    match spaces.min_by_key(|at| at.abs_diff(words.len() / 2)) {
        Some(at) if words.chars().count() > LONGEST_LINE && !words.contains('\n') => {
            format!("{}\n{}", &words[..at], &words[at + 1..])
        }
        _ => words.to_owned(),
    }
}

fn show_message(
    hints: Res<Hints>,
    names: ControlNames,
    slot: Single<(Entity, &mut MessageSlot)>,
    mut commands: Commands,
) {
    let ((entity, mut shown), message) = (slot.into_inner(), hints.message());
    if shown.0 == message && !names.is_changed() {
        return;
    }
    shown.0.clone_from(&message);
    let mut slot = commands.entity(entity);
    slot.despawn_children();
    let Some(StripMessage { words, ink, control, picture, .. }) = message else { return };
    match picture {
        Some(picture) => {
            slot.with_child((ImageNode::new(picture), theme::fixed(Vec2::splat(48.0))))
        }
        None => {
            slot.with_child((theme::fixed(Vec2::new(4.0, 36.0)).rounded(2), BackgroundColor(ink)))
        }
    };
    if let Some(action) = control {
        slot.with_child(cap(names.of(action)));
    }
    let words = in_lines(&words);
    let style = if words.contains('\n') { Type::Caption } else { Type::Label };
    let layout = Node::default().margin(UiRect::right(px(16)));
    slot.with_child((style.node(words, ink), TextLayout::no_wrap(), layout));
}

fn show_hints(
    hints: Res<Hints>,
    (screen, overlay): (Res<State<Screen>>, Res<State<Overlay>>),
    device: Res<Device>,
    names: ControlNames,
    slots: Single<(Entity, &mut HintSlots)>,
    mut more: ResMut<MoreHints>,
    mut commands: Commands,
) {
    // Only a game has a pause menu to keep the rest in.
    let is_in_play = is_in_play(&screen, &overlay);
    let room = if is_in_play { MOST_HINTS } else { usize::MAX };
    let (shown, rest) = hints.divide(room, *device != Device::Pad);
    if is_in_play {
        more.set_if_neq(MoreHints(rest));
    }
    let (entity, mut slots) = slots.into_inner();
    if !slots.set_if_neq(HintSlots(shown, hints.urged())) && !names.is_changed() {
        return;
    }
    commands.entity(entity).despawn_children().with_children(|row| {
        for &hint in &slots.0 {
            let urged = slots.1.filter(|&(urged, _)| urged == hint).map(|(_, color)| color);
            spawn_hint(row, hint, urged, &names);
        }
    });
}

fn spawn_hint(
    row: &mut ChildSpawnerCommands,
    hint: Hint,
    urged: Option<Color>,
    names: &ControlNames,
) {
    let mut entry = row.spawn(theme::row(5.0).full_height().padded(10, 0));
    if let Some(color) = urged {
        entry.insert((
            theme::row(5.0).height(44).padded(10, 0).rounded(12),
            BackgroundColor(theme::NIGHT.mix(&color, 0.14)),
            Outline::new(px(2), px(0), color),
        ));
    }
    for (legend, action) in hint.caps(names) {
        match action {
            Some(action) => {
                entry.insert(Shortcut(action)).with_child((cap(legend), Shortcut(action)))
            }
            None => entry.with_child(cap(legend)),
        };
    }
    entry.with_child((
        Node::default().margin(UiRect::left(px(4))),
        urged.map_or(Type::Body, |_| Type::Label).node(hint.label, theme::INK),
        TextLayout::no_wrap(),
    ));
}

/// Draws the strip's contents at the interface's scale, or smaller if there is too much for that.
fn fit(
    settings: Res<Settings>,
    viewport: Res<Viewport>,
    screen: Res<State<Screen>>,
    overlay: Res<State<Overlay>>,
    row: Single<(&ComputedNode, &mut Node, &mut UiTransform), With<Row>>,
) {
    let (node, layout, place) = row.into_inner();
    let spread = if is_in_play(&screen, &overlay) { SPREAD } else { 0.0 };
    let least = px(spread / settings.interface_scale);
    layout.map_unchanged(|layout| &mut layout.min_width).set_if_neq(least);
    let scale = settings.interface_scale.min(WIDEST * viewport.size.x as f32 / node.size.x);
    place.map_unchanged(|place| &mut place.scale).set_if_neq(Vec2::splat(scale));
}

#[test]
fn a_long_message_breaks_near_its_middle() {
    assert_eq!(in_lines("Open five vaults."), "Open five vaults.");
    let long = in_lines("Your turn. This game sets no record, and leaves your own as it is.");
    assert_eq!(long, "Your turn. This game sets no record,\nand leaves your own as it is.");
}
