//! The wall, the door, its bolts and its lamps.

use std::f32::consts::TAU;

use flipside_rules::guess::rules::{Phase, TRIES};

use super::{CENTRE, DRAW, Vault, depth};
use crate::prelude::*;

pub(super) const OPEN_SECONDS: f32 = 1.7;
/// When the bolts are home and the door starts to move.
pub(super) const SWING_START: f32 = 0.62;

const HINGE_TO_CENTRE: f32 = 292.0;
const OPEN_ANGLE: f32 = 1.36;
const THICKNESS: f32 = 64.0;
const SLICES: usize = 20;
const BOLT_SHOT: f32 = 236.0;
const BOLT_DRAWN: f32 = 203.0;
const LAMP_LIT: Color = Color::srgb_u8(0x5C, 0xF0, 0x7A);
const LAMP_WON: Color = Color::srgb_u8(0xFF, 0xEE, 0xB0);
const LAMP_SPENT: Color = Color::srgb_u8(0x6A, 0x17, 0x12);

/// As many as go round the dial. The plaque gives the count in figures too.
const MOST_LAMPS: u8 = 17;

/// The door's face. What is mounted on it is its child.
#[derive(Component)]
pub(super) struct Leaf;

#[derive(Component)]
struct Lamp {
    index: u8,
    /// How far it has been fitted, from 0 to 1.
    fitted: f32,
    lit: f32,
    won: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, light_lamps.in_set(DRAW));
}

/// How far the door has swung, from 0 to 1.
pub(super) fn openness(vault: &Vault) -> f32 {
    EaseFunction::SmoothStep.sample_clamped(progress(vault.opening, SWING_START, OPEN_SECONDS))
}

pub(super) fn spawn(mut commands: Commands, mut art: Art, vault: Res<Vault>) {
    commands.spawn(glows(Face::Remake));
    let finished = |name| (Refinished::table(name), art.sprite(name));
    let [wall, frame, door] = ["guess/wall", "guess/frame", "guess/door"].map(finished);
    commands.spawn((wall, staged(Vec2::ZERO, 0.0)));
    commands.spawn((frame, staged(CENTRE, depth::FRAME)));
    for index in 0..SLICES {
        let through = index as f32 / SLICES as f32;
        commands.spawn((swing_slice(through), art.sprite("guess/edge"), staged(CENTRE, 0.0)));
    }
    let face = (Leaf, animated(swing), door, staged(CENTRE, depth::DOOR));
    let mut leaf = commands.spawn(face);
    // Twelve places round the rim, less the two that the hinge's arms take.
    for place in (0..12).filter(|place| !matches!(place, 5 | 6)) {
        let angle = (place as f32 + 0.5) / 12.0 * TAU;
        leaf.with_child((slide_bolt(angle), art.sprite("guess/bolt")));
    }
    leaf.with_child((art.sprite("guess/fittings"), at_depth(2.0)));
    for index in 0..MOST_LAMPS {
        // The door is made with three, and any more are fitted on clockwise.
        let place = Rot2::degrees(19.0 * (1.0 - f32::from(index))) * Vec2::new(0.0, 166.0);
        let (fitted, lit) =
            (f32::from(index < vault.lamps), f32::from(index < vault.game.tries_left()));
        let socket = (art.sprite("guess/socket"), at_depth(-0.1), shown_if(index >= TRIES));
        leaf.with_child((
            Lamp { index, fitted, lit, won: 0.0 },
            art.sprite("guess/bulb"),
            Transform::from_translation(place.extend(3.0)),
            children![
                (art.glow(LAMP_LIT, Vec2::splat(120.0)), at_depth(0.2)),
                (Type::Heading.sprite("×", theme::BAD), Transform::from_xyz(0.0, 1.5, 0.1)),
                (art.glow(Color::WHITE, Vec2::splat(38.0)), at_depth(0.3)),
                socket,
            ],
        ));
    }
}

/// A cross-section of the door, from 0 at its back to 1 at its face. It turns about the hinge, and
/// looks a little larger as it comes nearer.
fn section(vault: &Vault, through: f32, radius: f32) -> Transform {
    let (sin, cos) = (openness(vault) * OPEN_ANGLE).sin_cos();
    let x = HINGE_TO_CENTRE * (cos - 1.0) + THICKNESS * sin * (1.0 - through);
    let size = radius * (1.0 + 0.1 * sin);
    let place = Transform::from_xyz(CENTRE.x + x, CENTRE.y, depth::DOOR - 1.0 + through);
    place.with_scale(Vec3::new(size * cos, size, 1.0))
}

fn swing(vault: &Vault, leaf: &mut AnimatedSprite) {
    *leaf.place = section(vault, 1.0, 1.0);
    let shade = 0.35 * (openness(vault) * OPEN_ANGLE).sin();
    leaf.sprite.color = Color::WHITE.mix(&Color::BLACK, shade);
    if vault.game.phase() != Phase::Won && !leaf.settings.reduced_motion {
        // A wrong digit throws the bolts against their sockets, and the door shudders.
        let fading = 1.0 - progress(vault.since_guess, 0.0, 0.35);
        leaf.place.translation.x += 4.0 * fading * (vault.since_guess * 70.0).sin();
    }
}

/// Stacked, the slices are the door's edge.
fn swing_slice(through: f32) -> impl Bundle {
    // The door is a stepped plug, narrower towards the back, with a groove before each step.
    let (step, along) = ((through * 4.0).floor(), (through * 4.0).fract());
    let shade = if along > 0.7 { 0.6 } else { 0.3 * along };
    animated(move |vault: &Vault, slice| {
        slice.show_if(openness(vault) > 0.0);
        *slice.place = section(vault, through, 0.865 + 0.045 * step);
        slice.sprite.color = Color::WHITE.mix(&Color::BLACK, shade);
    })
}

fn slide_bolt(angle: f32) -> impl Bundle {
    let start = 0.1 + 0.28 * (1.0 - angle / TAU);
    animated(move |vault: &Vault, bolt| {
        let drawn =
            EaseFunction::BackIn.sample_clamped(progress(vault.opening, start, start + 0.2));
        let at = Vec2::from_angle(angle) * BOLT_SHOT.lerp(BOLT_DRAWN, drawn);
        bolt.place.translation = at.extend(1.0);
        bolt.place.rotation = Quat::from_rotation_z(angle);
    })
}

fn light_lamps(
    vault: Res<Vault>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut lamps: Query<(&mut Lamp, &mut Sprite, &mut Transform, &Children)>,
    mut halos: Query<&mut Sprite, Without<Lamp>>,
    mut crosses: Query<&mut TextColor>,
) -> Result {
    for (mut lamp, mut bulb, mut place, children) in &mut lamps {
        let is_fitted = lamp.index < vault.lamps;
        ease(&mut lamp.fitted, f32::from(is_fitted), 0.3, &time);
        place.scale = Vec2::splat(lamp.fitted).extend(1.0);
        let lit = lamp.index < vault.game.tries_left();
        ease(&mut lamp.lit, f32::from(lit), 0.3, &time);
        ease(&mut lamp.won, f32::from(vault.game.phase() == Phase::Won), 0.2, &time);
        let color = LAMP_LIT.mix(&LAMP_WON, lamp.won);
        bulb.color = settings.lit(LAMP_SPENT.mix(&color, lamp.lit), 1.0 + 2.4 * lamp.lit);
        halos.get_mut(children[0])?.color = color.with_alpha(0.3 * lamp.lit);
        halos.get_mut(children[2])?.color.set_alpha(lamp.lit);
        crosses.get_mut(children[1])?.0.set_alpha(1.0 - lamp.lit);
    }
    Ok(())
}
