//! The ship with its trail and its lit lane, the ghost of the best run, and the mark of an aim.

use flipside_rules::blast::rules::{LANES, Phase};
use flipside_rules::blast::style::TOP_MULTIPLIER;

use super::layout::{self, CYAN, GOLD, PINK, SHIP_X, depth};
use super::pilot::Pilot;
use super::sky::Field;
use super::{DRAW, Scene};
use crate::prelude::*;

const LINKS: usize = 56;
const LINK_LENGTH: f32 = 7.0;
const TAIL_X: f32 = SHIP_X - 38.0;
/// How long a swerve takes to pass down one link.
const LINK_SECONDS: f32 = 0.008;

#[derive(Component)]
struct Ship {
    /// The height of each joint of the trail, from the ship back.
    wake: [f32; LINKS + 1],
    /// Seconds that the wake has yet to be moved on by.
    owed: f32,
}

#[derive(Component)]
struct Link(usize);

#[derive(Component)]
enum Marker {
    Lane,
    Ghost,
    Aim,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (fly, trail, mark).chain().in_set(DRAW));
}

fn height(scene: &Scene) -> f32 {
    lane(scene).map_or(0.0, layout::lane_y)
}

fn lane(scene: &Scene) -> Option<i32> {
    let now = scene.game.position();
    (now.phase != Phase::Ready).then_some(now.player)
}

pub(super) fn spawn(
    mut commands: Commands,
    mut art: Art,
    scene: Res<Scene>,
    field: Single<Entity, With<Field>>,
) {
    let y = height(&scene);
    let placed = |x, depth| (Transform::from_xyz(x, y, depth), ChildOf(*field));
    let halo = art.glow(CYAN.with_alpha(0.4), Vec2::new(260.0, 150.0));
    let flame = art.glow(Color::WHITE, Vec2::new(110.0, 44.0));
    commands.spawn((
        Ship { wake: [y; LINKS + 1], owed: 0.0 },
        art.sprite("blast/ship"),
        placed(SHIP_X, depth::SHIP),
        children![
            (halo, at_depth(-0.2)),
            (
                shining::<Scene>(CYAN.mix(&Color::WHITE, 0.4), 4.0),
                flame,
                Transform::from_xyz(-44.0, 0.0, -0.1)
            ),
            (
                readout(Type::Label, |scene| layout::off_the_field(lane(scene))),
                Anchor::CENTER_LEFT,
                at(56.0, 0.0)
            )
        ],
    ));
    for index in 0..LINKS {
        commands.spawn((Link(index), art.sprite("blast/spark"), placed(TAIL_X, depth::TRAIL)));
    }
    let band = (shining::<Scene>(CYAN.with_alpha(0.26), 3.0), art.sprite("blast/band"));
    commands.spawn((Marker::Lane, band, placed(0.0, depth::BANDS)));
    commands.spawn((Marker::Aim, art.sprite("blast/aim"), placed(SHIP_X + 92.0, depth::GHOST)));
    commands.spawn((
        Marker::Ghost,
        Sprite { color: GOLD.with_alpha(0.2), ..art.sprite("blast/ship") },
        placed(SHIP_X - 104.0, depth::GHOST),
        children![(Type::Key.sprite("BEST", GOLD.with_alpha(0.6)), at(-68.0, 0.0))],
    ));
}

fn fly(
    scene: Res<Scene>,
    settings: Res<Settings>,
    time: Res<Time>,
    ship: Single<(&mut Ship, &mut Transform)>,
) {
    let (mut ship, mut place) = ship.into_inner();
    let (goal, was) = (height(&scene), place.translation.y);
    ease(&mut place.translation.y, goal, 0.1, &time);
    place.translation.x = SHIP_X - 14.0 * settings.motion() * scene.hit.fade(0.2).powi(2);
    place.rotation = Quat::from_rotation_z(((goal - place.translation.y) / 130.0).clamp(-0.3, 0.3));

    ship.owed += time.delta_secs();
    let links = (ship.owed / LINK_SECONDS) as usize;
    ship.owed %= LINK_SECONDS;
    for link in 1..=links {
        ship.wake.rotate_right(1);
        ship.wake[0] = was.lerp(place.translation.y, link as f32 / links as f32);
    }
}

/// Draws the ship's trail, which turns from cyan to gold as a chain grows.
fn trail(
    scene: Res<Scene>,
    settings: Res<Settings>,
    ship: Single<&Ship>,
    mut links: Query<(&Link, &mut Transform, &mut Sprite)>,
) {
    let heat = scene.game.style.multiplier() as f32 / TOP_MULTIPLIER as f32;
    let joint = |index: usize| Vec2::new(TAIL_X - LINK_LENGTH * index as f32, ship.wake[index]);
    for (&Link(index), mut place, mut sprite) in &mut links {
        let (front, back) = (joint(index), joint(index + 1));
        let age = index as f32 / LINKS as f32;
        place.translation = front.midpoint(back).extend(depth::TRAIL + 1.0 - age);
        place.rotation = Quat::from_rotation_z((front - back).to_angle());
        sprite.custom_size = Some(Vec2::new(2.0 * front.distance(back) + 22.0, 20.0 - 15.0 * age));
        let tint = CYAN.mix(&GOLD, heat).mix(&PINK, (2.2 * age).min(1.0));
        sprite.color = settings.lit(tint.with_alpha(0.6 * (1.0 - age).powi(2)), 2.0 + heat);
    }
}

fn mark(
    scene: Res<Scene>,
    pilot: Res<Pilot>,
    time: Res<Time>,
    mut markers: Query<(&Marker, &mut Transform, &mut Visibility)>,
) {
    let now = scene.game.position();
    for (marker, mut place, mut visibility) in &mut markers {
        let lane = match marker {
            Marker::Lane => Some(now.player),
            Marker::Ghost => scene.ghost().and_then(|ghost| ghost.lane_at(now.frame)),
            Marker::Aim => pilot.steering.aim,
        };
        let lane = lane.filter(|lane| LANES.contains(lane) && !scene.game.is_over());
        visibility.set_if_neq(shown_if(lane.is_some()));
        if let Some(lane) = lane {
            ease(&mut place.translation.y, layout::lane_y(lane), 0.12, &time);
        }
    }
}
