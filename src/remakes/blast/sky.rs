//! The backdrop: stars at many depths, and the lanes, which shake with all that is in them.

use flipside_rules::blast::rules::LANES;

use super::layout::{self, depth};
use super::{DRAW, Scene};
use crate::prelude::*;

const STARS: usize = 180;
const SKY: Vec2 = Vec2::new(1840.0, 960.0);
const SHAKE_SECONDS: f32 = 0.18;
const SHAKE: Vec2 = Vec2::new(7.0, 4.0);

/// The parent of everything that shakes.
#[derive(Component)]
pub(super) struct Field;

#[derive(Component)]
struct Star(usize);

#[derive(Component, Default)]
struct Scroll {
    distance: f32,
    speed: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (drift, shake).in_set(DRAW));
}

pub(super) fn spawn(mut commands: Commands, mut art: Art) {
    commands.spawn((Scroll::default(), art.sprite("blast/sky"), staged(Vec2::ZERO, 0.0)));
    for index in 0..STARS {
        commands.spawn((Star(index), art.sprite("blast/spark"), staged(Vec2::ZERO, depth::STARS)));
    }
    commands.spawn(glows(Face::Remake));
    let neon = (animated(charge), art.sprite("blast/neon"), at_depth(depth::LANES));
    let numbers = (art.sprite("blast/lanes"), at_depth(depth::LANES + 0.1));
    let mut field = commands.spawn((Field, staged(Vec2::ZERO, 0.0), children![neon, numbers]));
    for lane in LANES {
        let shutter = Sprite::from_color(Color::BLACK, Vec2::new(SKY.x, layout::LANE_HEIGHT));
        let is_shut = move |scene: &Scene| lane > scene.game.bounds.lanes;
        let shut = eased(0.3, is_shut, |shut, shutter| shutter.set_opacity(0.8 * shut));
        field.with_child((
            shut,
            shutter,
            Transform::from_xyz(0.0, layout::lane_y(lane), depth::LANES + 0.5),
        ));
    }
}

/// The neon surges with each hit.
fn charge(scene: &Scene, neon: &mut AnimatedSprite) {
    let surge = if neon.settings.is_calm() { 0.0 } else { scene.hit.fade(0.3) };
    neon.sprite.color = neon.settings.lit(Color::WHITE, 4.0 + 2.0 * surge);
}

/// The stars fly faster as a chain grows.
fn drift(
    scene: Res<Scene>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut scroll: Single<&mut Scroll>,
    mut stars: Query<(&Star, &mut Transform, &mut Sprite, &mut Visibility)>,
) {
    let game = &scene.game;
    let cruise = if settings.reduced_motion {
        0.0
    } else if game.has_ticked() && !game.is_over() {
        320.0 + 70.0 * game.style.multiplier() as f32
    } else {
        60.0
    };
    ease(&mut scroll.speed, cruise, 0.8, &time);
    scroll.distance += scroll.speed * time.delta_secs();
    for (&Star(index), mut place, mut sprite, mut visibility) in &mut stars {
        let nearness = 0.06 + scatter(index, 2).powi(4);
        // Squaring breaks up the lattice that `scatter` would make of so many.
        let start = Vec2::new(scatter(index * index, 0), scatter(index, 1)) * SKY;
        let x = (start.x - scroll.distance * nearness).rem_euclid(SKY.x);
        place.translation = (Vec2::new(x, start.y) - SKY / 2.0).extend(depth::STARS);
        let size = 3.0 + 3.0 * nearness;
        sprite.custom_size = Some(Vec2::new(size + 0.2 * scroll.speed * nearness.powi(2), 4.0));
        let tint = [layout::SNOW, layout::CYAN, layout::DUSK, layout::PINK][index % 4];
        sprite.color = tint.mix(&layout::SNOW, 0.4).with_alpha(0.3 + 0.4 * nearness);
        visibility.set_if_neq(shown_if(index < settings.particles(STARS)));
    }
}

fn shake(
    scene: Res<Scene>,
    settings: Res<Settings>,
    mut field: Single<&mut Transform, With<Field>>,
) {
    let strength = settings.motion() * scene.hit.fade(SHAKE_SECONDS);
    let swing = Vec2::new((scene.hit.age * 95.0).cos(), (scene.hit.age * 70.0).sin());
    field.translation = (SHAKE * swing * strength).extend(0.0);
}
