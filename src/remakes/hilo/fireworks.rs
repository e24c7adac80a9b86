//! Fireworks round the right height, for as long as the win stands.

use std::f32::consts::TAU;

use super::{Flight, depth, gauge};
use crate::prelude::*;

pub(super) const SHELLS: usize = 6;
const SPARKS: usize = 96;
/// In seconds: a rocket's climb, the wait between two, and the life of a burst.
const CLIMB: f32 = 0.35;
const GAP: f32 = 0.36;
const BURN: f32 = 1.75;
/// With reduced motion a burst hangs as it is at this age. With that or no flashing, it fades in.
const FULL_BLOOM: f32 = 0.6;
const LAUNCH_Y: f32 = -330.0;

/// Where each shell bursts, from the middle of the stage at the secret's height, and how widely.
const BURSTS: [(Vec2, f32); SHELLS] = [
    (Vec2::new(-28.0, 0.0), 250.0),
    (Vec2::new(230.0, 130.0), 150.0),
    (Vec2::new(30.0, 220.0), 130.0),
    (Vec2::new(170.0, -130.0), 135.0),
    (Vec2::new(-270.0, 120.0), 140.0),
    (Vec2::new(470.0, -40.0), 170.0),
];
const COLORS: [Color; 5] = [
    Color::srgb_u8(0xFF, 0xD3, 0x6B),
    Color::srgb_u8(0xFF, 0x6F, 0xA8),
    Color::srgb_u8(0x6F, 0xE3, 0xFF),
    Color::srgb_u8(0x9C, 0xFF, 0x9A),
    Color::srgb_u8(0xC7, 0x9B, 0xFF),
];

#[derive(Clone, Copy)]
enum Part {
    Rocket,
    Flash,
    Spark(usize),
}

/// Seconds from the winning try to a shell's first burst.
pub(super) fn burst_time(shell: usize) -> f32 {
    CLIMB + GAP * shell as f32
}

pub(super) fn spawn(mut commands: Commands, mut art: Art) {
    for (shell, (_, radius)) in BURSTS.into_iter().enumerate() {
        for part in [Part::Rocket, Part::Flash].into_iter().chain((0..SPARKS).map(Part::Spark)) {
            let sprite = match part {
                Part::Flash => art.glow(Color::WHITE, Vec2::splat(3.0 * radius)),
                Part::Rocket | Part::Spark(_) => art.sprite("hilo/spark"),
            };
            commands.spawn((burst(shell, part), sprite, staged(Vec2::ZERO, depth::FIREWORKS)));
        }
    }
}

fn burst(shell: usize, part: Part) -> impl Bundle {
    let period = GAP * SHELLS as f32;
    animated(move |flight: &Flight, piece| {
        let settings = piece.settings;
        let since_launch = flight.since_try - GAP * shell as f32;
        let age = since_launch % period - CLIMB;
        let alight = match part {
            Part::Rocket => age < 0.0 && !settings.reduced_motion,
            Part::Flash => age >= 0.0 && !settings.no_flashing,
            Part::Spark(index) => age >= 0.0 && (index % 2 == 0 || !settings.low_graphics),
        };
        let shown = flight.game.is_over() && since_launch >= 0.0 && alight;
        piece.show_if(shown);
        if shown {
            let (offset, radius) = BURSTS[shell];
            let y = (gauge::level(flight.game.dial()) + offset.y).clamp(-190.0, 290.0);
            let posed = |age| pose(part, Vec2::new(offset.x, y), radius, age);
            let (pose, mut alpha) = posed(age);
            *piece.place = if settings.reduced_motion { posed(FULL_BLOOM).0 } else { pose };
            if settings.is_calm() && age >= 0.0 {
                alpha *= progress(age, 0.0, FULL_BLOOM);
            }
            let volley = (since_launch / period) as usize;
            let color = COLORS[(shell + 2 * volley) % COLORS.len()];
            let tint = Color::WHITE.mix(&color, 0.6 + 0.4 * progress(age, 0.0, 0.5));
            // A spark cools as it falls.
            let heat = match part {
                Part::Flash => 1.0,
                Part::Rocket | Part::Spark(_) => 1.5 + 3.5 * (1.0 - progress(age, 0.0, BURN)),
            };
            piece.sprite.color = settings.flaring(tint.with_alpha(alpha), heat);
        }
    })
}

/// A part's place and opacity, `age` seconds after its shell bursts at `centre`.
fn pose(part: Part, centre: Vec2, radius: f32, age: f32) -> (Transform, f32) {
    let life = progress(age, 0.0, BURN);
    let (at, heading, scale, alpha) = match part {
        Part::Rocket => {
            let below = (centre.y - LAUNCH_Y) * (age / CLIMB).powi(2);
            (centre - Vec2::Y * below, Vec2::Y, Vec2::new(1.4, 0.8), 1.0)
        }
        Part::Flash => (centre, Vec2::X, Vec2::ONE, 0.35 * (1.0 - life).powi(3)),
        Part::Spark(index) => {
            // Points spread evenly over a ball, seen from the side.
            let reach = radius * (1.0 - (index as f32 / SPARKS as f32).powi(2)).sqrt();
            let way = Vec2::from_angle(TAU * scatter(index, 0));
            let path = |life: f32| {
                centre + way * reach * (1.0 - (1.0 - life).powi(4)) - Vec2::Y * 46.0 * life * life
            };
            let trail = path(life) - path(0.3 * life);
            let scale = Vec2::new((trail.length() / 64.0).clamp(0.35, 1.2), 1.1 - 0.4 * life);
            (path(life), trail.normalize_or(way), scale, 1.0 - life.powi(5))
        }
    };
    let place = Transform::from_translation(at.extend(depth::FIREWORKS))
        .with_rotation(Quat::from_rotation_z(heading.to_angle()))
        .with_scale(scale.extend(1.0));
    (place, alpha)
}
