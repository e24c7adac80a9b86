//! The strip that shows the buttons that work now. For a mouse, its entries are the buttons.

use bevy::prelude::*;

use super::layer;
use super::theme::{self, Type};
use crate::app::Step;
use crate::input::{Action, BINDINGS, Device, Press, ReadInput};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Controls {
    Typing(&'static str),
    Actions(&'static [Action]),
}

/// This frame's hints. Whoever handles a control offers it, in [`Step::Observe`].
#[derive(Resource, Default)]
pub struct Hints(Vec<(Controls, &'static str)>);

impl Hints {
    pub fn offer(&mut self, actions: &'static [Action], label: &'static str) {
        self.0.push((Controls::Actions(actions), label));
    }

    /// Keys to type, which a pad has no way to press.
    pub fn offer_keys(&mut self, keys: &'static str, label: &'static str) {
        self.0.push((Controls::Typing(keys), label));
    }
}

#[derive(Component)]
struct Strip;

/// A click here is this action.
#[derive(Component)]
struct Shortcut(Action);

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((
        Strip,
        layer::HINTS,
        Node {
            position_type: PositionType::Absolute,
            bottom: px(0),
            width: percent(100),
            height: px(theme::STRIP),
            justify_content: JustifyContent::Center,
            border: UiRect::top(px(1)),
            ..theme::row(14.0)
        },
        BackgroundColor(theme::NIGHT.with_alpha(0.93)),
        BorderColor::all(theme::PANEL_TOP),
    ));
    app.init_resource::<Hints>()
        .add_systems(PreUpdate, click.after(ReadInput))
        .add_systems(Update, show.in_set(Step::Present));
}

fn click(
    mut press: ResMut<Press>,
    shortcuts: Query<(&Shortcut, &ComputedNode, &UiGlobalTransform)>,
) {
    let Some(point) = press.click else { return };
    let hits = shortcuts.iter().filter(|(_, node, place)| node.contains_point(**place, point));
    // A cap lies inside its entry, and is the more exact of the two.
    if let Some((&Shortcut(action), ..)) = hits.min_by_key(|(_, node, _)| node.size.x as u32) {
        *press = Press::of(action);
    }
}

fn show(
    mut hints: ResMut<Hints>,
    device: Res<Device>,
    strip: Single<Entity, With<Strip>>,
    mut shown: Local<Vec<(Controls, &'static str)>>,
    mut commands: Commands,
) {
    let mut offered = std::mem::take(&mut hints.0);
    offered
        .retain(|(controls, _)| *device != Device::Pad || matches!(controls, Controls::Actions(_)));
    offered.sort();
    if *shown == offered && !device.is_changed() {
        return;
    }
    *shown = offered;
    commands.entity(*strip).despawn_children().with_children(|strip| {
        for &(controls, label) in shown.iter() {
            let layout = Node {
                height: percent(100),
                padding: UiRect::horizontal(px(10)),
                ..theme::row(5.0)
            };
            let mut entry = strip.spawn(layout);
            match controls {
                Controls::Typing(keys) => _ = entry.with_child(cap(keys, None)),
                Controls::Actions(actions) => {
                    for binding in
                        BINDINGS.iter().filter(|binding| actions.contains(&binding.action))
                    {
                        let cap = match *device {
                            Device::Pad => {
                                cap(binding.button_name, face_button_color(binding.button_name))
                            }
                            Device::Keyboard | Device::Mouse => cap(binding.key_name, None),
                        };
                        entry
                            .insert(Shortcut(binding.action))
                            .with_child((cap, Shortcut(binding.action)));
                    }
                }
            }
            entry.with_child((
                Node { margin: UiRect::left(px(4)), ..default() },
                Type::Body.node(label, theme::INK),
            ));
        }
    });
}

/// A key cap, or with a colour, a pad's round button.
fn cap(name: &'static str, round: Option<Color>) -> impl Bundle {
    let layout = Node {
        min_width: px(32),
        height: px(32),
        padding: UiRect::horizontal(px(if name.chars().count() > 1 { 9 } else { 0 })),
        justify_content: JustifyContent::Center,
        border_radius: BorderRadius::all(px(if round.is_some() { 16 } else { 7 })),
        ..theme::row(0.0)
    };
    let color = round.unwrap_or(theme::INK);
    let shading = theme::shading(color, color.mix(&theme::PANEL_TOP, 0.3));
    (layout, shading, children![Type::Key.node(name, theme::PANEL_BOTTOM)])
}

fn face_button_color(name: &str) -> Option<Color> {
    match name {
        "A" => Some(theme::GOOD),
        "B" => Some(theme::BAD),
        "X" => Some(Color::srgb_u8(0x7F, 0xC0, 0xFF)),
        "Y" => Some(Color::srgb_u8(0xFF, 0xDC, 0x5E)),
        _ => None,
    }
}
