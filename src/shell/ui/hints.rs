//! The strip that shows the buttons that work now. For a mouse, its entries are the buttons.

use bevy::picking::events;
use bevy::prelude::*;

use super::theme::{self, Type};
use super::{NodeLayout, layer};
use crate::controls::{Action, spell};
use crate::frame::FrameSet;
use crate::input::{ControlNames, Device, Legend, Mouse, Press};
use crate::settings::Settings;
use crate::viewport::Viewport;

/// The share of the window's width that the hints may fill.
const WIDEST: f32 = 0.99;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Controls {
    Typing(&'static str),
    Actions(&'static [Action]),
}

/// This frame's hints. Whoever handles a control offers it, in [`FrameSet::Observe`].
#[derive(Resource, Default, PartialEq)]
pub struct Hints {
    offered: Vec<(Controls, &'static str)>,
    /// What the player is to do, which stands before the hints.
    task: Option<(String, Color)>,
    /// The control to press next, and the colour that it stands out in.
    urged: Option<(&'static [Action], Color)>,
}

impl Hints {
    pub fn offer(&mut self, actions: &'static [Action], label: &'static str) {
        self.offered.push((Controls::Actions(actions), label));
    }

    /// Takes back what has been offered for actions that will not get through.
    pub fn withdraw(&mut self, barred: &[Action]) {
        self.offered.retain(|(controls, _)| {
            !matches!(controls, Controls::Actions([action]) if barred.contains(action))
        });
    }

    pub fn set_task(&mut self, task: impl Into<String>, ink: Color) {
        self.task = Some((task.into(), ink));
    }

    /// Makes a hint stand out, in place of what has been offered for its actions.
    pub fn urge(&mut self, actions: &'static [Action], label: &'static str, color: Color) {
        self.withdraw(actions);
        self.offer(actions, label);
        self.urged = Some((actions, color));
    }

    /// Keys to type, which a pad has no way to press.
    pub fn offer_keys(&mut self, keys: &'static str, label: &'static str) {
        self.offered.push((Controls::Typing(keys), label));
    }
}

/// The row of hints within the strip.
#[derive(Component)]
struct Row;

/// A part of a hint. A click on it presses this action.
#[derive(Component)]
#[require(Pickable)]
struct Shortcut(Action);

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((
        layer::HINTS,
        theme::middle()
            .absolute()
            .bottom(0)
            .full_width()
            .height(theme::STRIP)
            .border(UiRect::top(px(1))),
        BackgroundColor(theme::NIGHT.with_alpha(0.93)),
        BorderColor::all(theme::PANEL_TOP),
        children![(Row, theme::row(14.0).full_height().rigid())],
    ));
    app.init_resource::<Hints>()
        .add_observer(click)
        .add_systems(Update, (show, fit).in_set(FrameSet::Present));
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

fn show(
    mut hints: ResMut<Hints>,
    device: Res<Device>,
    names: ControlNames,
    row: Single<Entity, With<Row>>,
    mut shown: Local<Hints>,
    mut commands: Commands,
) {
    let mut hints = std::mem::take(&mut *hints);
    hints
        .offered
        .retain(|(controls, _)| *device != Device::Pad || matches!(controls, Controls::Actions(_)));
    hints.offered.sort();
    if *shown == hints && !names.is_changed() {
        return;
    }
    *shown = hints;
    commands.entity(*row).despawn_children().with_children(|row| {
        if let Some((task, ink)) = shown.task.clone() {
            let layout = Node {
                padding: UiRect::right(px(22)),
                ..theme::row(0.0).border(UiRect::right(px(2)))
            };
            row.spawn((
                layout,
                BorderColor::all(theme::RIM),
                children![Type::Label.node(task, ink)],
            ));
        }
        for &(controls, label) in &shown.offered {
            let layout = theme::row(5.0).full_height().padded(10, 0);
            let mut entry = row.spawn(layout);
            let urged = shown
                .urged
                .filter(|&(actions, _)| controls == Controls::Actions(actions))
                .map(|(_, color)| color);
            if let Some(color) = urged {
                let layout = theme::row(5.0).height(44).padded(10, 0).rounded(12);
                entry.insert((
                    layout,
                    BackgroundColor(theme::NIGHT.mix(&color, 0.14)),
                    Outline::new(px(2), px(0), color),
                ));
            }
            match controls {
                Controls::Typing(keys) => _ = entry.with_child(cap(Legend::plain(spell(keys)))),
                Controls::Actions(actions) => {
                    for &action in actions {
                        let cap = cap(names.of(action));
                        entry.insert(Shortcut(action)).with_child((cap, Shortcut(action)));
                    }
                }
            }
            entry.with_child((
                Node::default().margin(UiRect::left(px(4))),
                urged.map_or(Type::Body, |_| Type::Label).node(label, theme::INK),
            ));
        }
    });
}

/// Draws the hints at the interface's scale, or smaller if there are too many for that.
fn fit(
    settings: Res<Settings>,
    viewport: Res<Viewport>,
    row: Single<(&ComputedNode, &mut UiTransform), With<Row>>,
) {
    let (node, place) = row.into_inner();
    let scale = settings.interface_scale.min(WIDEST * viewport.size.x as f32 / node.size.x);
    place.map_unchanged(|place| &mut place.scale).set_if_neq(Vec2::splat(scale));
}

/// A key cap, or a pad's round button.
pub fn cap(Legend { name, round }: Legend) -> impl Bundle {
    let layout = theme::row(0.0)
        .min_width(32)
        .height(32)
        .padded(if name.chars().count() > 1 { 9 } else { 0 }, 0)
        .justify_centre()
        .rounded(if round.is_some() { 16 } else { 7 });
    let color = round.unwrap_or(theme::INK);
    let shading = theme::shading(color, color.mix(&theme::PANEL_TOP, 0.3));
    // The font's cross is half the size of its circle, square and triangle.
    let style = if name == "×" { Type::Heading } else { Type::Key };
    (layout, shading, children![style.node(name, theme::PANEL_BOTTOM)])
}
