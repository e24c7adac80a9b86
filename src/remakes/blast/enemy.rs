//! The enemy, in a ring that runs out with its time, and its flight when it escapes.

use std::f32::consts::TAU;

use super::Scene;
use super::layout::{self, FLAME, PINK, SNOW, depth};
use super::sky::Field;
use crate::prelude::*;

const PIPS: usize = 32;
const RING_RADIUS: f32 = 35.0;
const ARRIVAL_SECONDS: f32 = 0.14;
const ESCAPE_SECONDS: f32 = 0.35;
/// Below this share of its time, the ring burns.
const HURRY: f32 = 0.35;

pub(super) fn spawn(mut commands: Commands, mut art: Art, field: Single<Entity, With<Field>>) {
    let placed = |depth| (at_depth(depth), ChildOf(*field));
    commands.spawn((animated(light_lane), art.sprite("blast/band"), placed(depth::BANDS + 0.5)));
    commands.spawn((animated(flee), art.sprite("blast/enemy"), placed(depth::ENEMY - 0.5)));
    let halo = art.glow(PINK.with_alpha(0.55), Vec2::splat(260.0));
    let mut body =
        commands.spawn((animated(arrive), art.sprite("blast/enemy"), placed(depth::ENEMY)));
    body.with_child((halo, at_depth(-0.1)));
    let whither =
        readout(Type::Label, |scene: &Scene| layout::off_the_field(scene.game.position().target()));
    body.with_child((whither, Anchor::CENTER_LEFT, at(48.0, 0.0)));
    for index in 0..PIPS {
        let turn = Quat::from_rotation_z(TAU * (index as f32 + 0.5) / PIPS as f32);
        let place = Transform::from_translation(turn * Vec3::new(0.0, RING_RADIUS, 0.1));
        body.with_child((count(index), art.sprite("blast/pip"), place.with_rotation(turn)));
    }
}

/// Where the enemy is, and whether there is one.
fn whereabouts(scene: &Scene) -> (Vec2, bool) {
    let target =
        if scene.game.is_over() || scene.is_dark { None } else { scene.game.position().target() };
    (scene.enemy_place(target.unwrap_or_default()), target.is_some())
}

fn arrive(scene: &Scene, enemy: &mut AnimatedSprite) {
    let (at, is_there) = whereabouts(scene);
    let warp = enemy.settings.motion() * scene.arrival.fade(ARRIVAL_SECONDS).powi(2);
    enemy.move_to(at + Vec2::X * 160.0 * warp);
    enemy.place.scale = Vec3::new(1.0 + warp, 1.0 - 0.6 * warp, 1.0);
    enemy.sprite.color = enemy.settings.lit(Color::WHITE, 1.5);
    enemy.show_if(is_there);
}

fn light_lane(scene: &Scene, band: &mut AnimatedSprite) {
    let (at, is_there) = whereabouts(scene);
    band.sprite.color = band.settings.lit(PINK.with_alpha(0.3), 3.0);
    band.move_to(at.with_x(0.0));
    band.place.scale = Vec3::new(-1.0, 1.0 - scene.arrival.fade(ARRIVAL_SECONDS), 1.0);
    band.show_if(is_there);
}

fn flee(scene: &Scene, fugitive: &mut AnimatedSprite) {
    let fleeing = scene.escape.fade(ESCAPE_SECONDS);
    let gone = fugitive.settings.motion() * (1.0 - fleeing).powi(2);
    fugitive.move_to(scene.escape.at + Vec2::X * 700.0 * gone);
    fugitive.place.scale = Vec3::new(1.0 + 5.0 * gone, 1.0 - 0.8 * gone, 1.0);
    fugitive.set_opacity(fleeing);
}

fn count(index: usize) -> impl Bundle {
    animated(move |scene: &Scene, pip| {
        let left = scene.game.time_left();
        let tint = if left < HURRY { FLAME } else { SNOW };
        let lit = (left * PIPS as f32 - index as f32).clamp(0.0, 1.0);
        pip.sprite.color = pip.settings.lit(PINK.with_alpha(0.14).mix(&tint, lit), 1.0 + 1.5 * lit);
    })
}
