//! The altitude scale: where each height lies, which are still open, and a pin at every try.

use std::ops::RangeInclusive;

use flipside_rules::hilo::rules::{Hint, Number};

use super::{DRAW, Flight, depth, words};
use crate::prelude::*;

const X: f32 = -212.0;
/// Where 0 and 99 are. The art has its ticks to match.
pub(super) const BOTTOM: f32 = -150.0;
pub(super) const TOP: f32 = BOTTOM + 99.0 * UNIT;
const UNIT: f32 = 4.25;
/// The glass tube, from the middle of the scale.
const TUBE_X: f32 = 27.0;
const TUBE_WIDTH: f32 = 10.0;
const REACH: Rect =
    Rect { min: Vec2::new(X - 70.0, BOTTOM - 30.0), max: Vec2::new(X + 90.0, TOP + 30.0) };

/// Marks the nearest try that gave this hint.
#[derive(Component)]
struct Bound(Hint);

/// Names the height under the mouse.
#[derive(Component)]
struct Ghost;

pub(super) fn level(height: Number) -> f32 {
    BOTTOM + UNIT * f32::from(height.value())
}

/// The lower and upper edges of a range of heights.
pub(super) fn span(heights: RangeInclusive<Number>) -> [f32; 2] {
    [level(*heights.start()) - UNIT / 2.0, level(*heights.end()) + UNIT / 2.0]
}

pub(super) fn under(point: Vec2) -> Option<Number> {
    let height = (point.y.clamp(BOTTOM, TOP) - BOTTOM) / UNIT;
    REACH.contains(point).then(|| Number::wrapping(height.round() as i32))
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (mark_bounds, name_pointed).in_set(DRAW));
}

pub(super) fn spawn(mut commands: Commands, mut art: Art) {
    let beside = |x: f32, lift: f32| staged(Vec2::new(X + x, BOTTOM), depth::GAUGE + lift);
    commands.spawn((art.sprite("hilo/gauge"), staged(Vec2::new(X, 0.0), depth::GAUGE)));
    commands.spawn((art.sprite("hilo/mast"), staged(Vec2::new(X, -250.0), depth::LAND + 2.0)));
    commands.spawn((animated(fill), art.sprite("hilo/column"), beside(TUBE_X, 0.5)));
    commands.spawn((animated(aim), art.sprite("hilo/needle"), beside(TUBE_X + 62.0, 2.0)));
    let mut flag = |color| Sprite { color, ..art.sprite("hilo/flag") };
    let label = || children![(Type::Key.sprite("", theme::NIGHT), at(-5.0, 0.0))];
    for hint in [Hint::Higher, Hint::Lower] {
        commands.spawn((Bound(hint), flag(words::tint(Some(hint))), beside(-80.0, 1.0), label()));
    }
    commands.spawn((Ghost, flag(theme::INK), beside(-80.0, 3.0), label()));
}

/// The light in the tube, over the open heights.
fn fill(flight: &Flight, AnimatedSprite { place, sprite, .. }: &mut AnimatedSprite) {
    let [low, high] = flight.open;
    sprite.custom_size = Some(Vec2::new(TUBE_WIDTH, high - low));
    place.translation.y = low.midpoint(high);
}

fn aim(flight: &Flight, needle: &mut AnimatedSprite) {
    needle.place.translation.y = flight.altitude;
}

fn mark_bounds(
    flight: Res<Flight>,
    time: Res<Time>,
    mut bounds: Query<(&Bound, &mut Transform, &Children)>,
    mut texts: Query<&mut Text2d>,
) {
    /// Half a flag, so that the two never cover each other.
    const CLEARANCE: f32 = 13.0;
    let middle = flight.open[0].midpoint(flight.open[1]);
    let (low, high) = flight.candidates().into_inner();
    for (&Bound(hint), mut place, children) in &mut bounds {
        let (guess, arrow, y) = match hint {
            Hint::Higher => (
                low.value().checked_sub(1),
                '▲',
                (flight.open[0] - UNIT / 2.0).min(middle - CLEARANCE),
            ),
            Hint::Lower => (
                (high < Number::HIGHEST).then(|| high.value() + 1),
                '▼',
                (flight.open[1] + UNIT / 2.0).max(middle + CLEARANCE),
            ),
        };
        let guess = if flight.game.is_over() { None } else { guess };
        place.translation.y = y;
        ease(&mut place.scale.y, f32::from(guess.is_some()), 0.2, &time);
        if let (Some(guess), Ok(mut text)) = (guess, texts.get_mut(children[0])) {
            theme::rewrite(&mut text, &format!("{arrow} {guess}"));
        }
    }
}

fn name_pointed(
    flight: Res<Flight>,
    ghost: Single<(&mut Transform, &mut Visibility, &Children), With<Ghost>>,
    mut texts: Query<&mut Text2d>,
) {
    let (mut place, mut visibility, children) = ghost.into_inner();
    let pointed = if flight.game.is_over() { None } else { flight.pointed };
    visibility.set_if_neq(shown_if(pointed.is_some()));
    if let (Some(height), Ok(mut text)) = (pointed, texts.get_mut(children[0])) {
        place.translation.y = level(height);
        theme::rewrite(&mut text, &height.to_string());
    }
}
