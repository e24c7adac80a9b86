//! Pictures of controls: a key's cap, a pad's round button, and its D-pad.

use bevy::ecs::spawn::SpawnWith;
use bevy::prelude::*;

use super::NodeLayout;
use super::theme::{self, Type};
use crate::input::Legend;

const SIZE: f32 = 32.0;
/// The side of each of the five squares that a D-pad is made of.
const ARM: f32 = 12.0;

pub fn cap(legend: Legend) -> impl Bundle {
    let draw = move |holder: &mut ChildSpawner| match legend.arms.is_empty() {
        true => _ = holder.spawn(key(legend)),
        false => d_pad(holder, &legend.arms),
    };
    (Node::default().rigid(), Children::spawn(SpawnWith(draw)))
}

fn key(Legend { name, round, .. }: Legend) -> impl Bundle {
    let layout = theme::row(0.0)
        .min_width(SIZE)
        .height(SIZE)
        .padded(if name.chars().count() > 1 { 9 } else { 0 }, 0)
        .justify_centre()
        .rounded(if round.is_some() { 16 } else { 7 });
    let color = round.unwrap_or(theme::INK);
    let shading = theme::shading(color, color.mix(&theme::PANEL_TOP, 0.3));
    // The font's cross is half the size of its circle, square and triangle.
    let style = if name == "×" { Type::Heading } else { Type::Key };
    (layout, shading, children![style.node(name, theme::PANEL_BOTTOM)])
}

/// A cross, in which the arms to press are lit.
fn d_pad(holder: &mut ChildSpawner, lit: &[Vec2]) {
    let mut cross = holder.spawn(theme::fixed(Vec2::splat(3.0 * ARM)));
    for way in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let outer = |x: f32, y: f32| px(if way.dot(Vec2::new(x, y)) > 0.0 { 4 } else { 0 });
        let layout = Node {
            left: px(ARM * (1.0 + way.x)),
            border_radius: BorderRadius::new(
                outer(-1.0, 1.0),
                outer(1.0, 1.0),
                outer(1.0, -1.0),
                outer(-1.0, -1.0),
            ),
            ..theme::fixed(Vec2::splat(ARM)).absolute().top(ARM * (1.0 - way.y))
        };
        let color = if lit.contains(&way) { theme::INK } else { theme::RIM.lighter(0.05) };
        cross.with_child((layout, BackgroundColor(color)));
    }
}
