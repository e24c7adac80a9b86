//! The brass dial: a knob that turns, inside ten digits that go dark as they are ruled out.

use std::f32::consts::{PI, TAU};

use flipside_rules::guess::rules::{Digit, Phase};

use super::door::Leaf;
use super::{CENTRE, DRAW, Vault};
use crate::prelude::*;

const DIGIT_RADIUS: f32 = 104.0;
const BAND: std::ops::Range<f32> = 70.0..145.0;
const RULED_OUT: Color = Color::srgb_u8(0x47, 0x43, 0x40);

#[derive(Component)]
struct Numeral {
    digit: Digit,
    possible: f32,
    chosen: f32,
    suggested: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, light_numerals.in_set(DRAW));
}

fn angle_of(digit: Digit) -> f32 {
    f32::from(digit.value()) / f32::from(Digit::COUNT) * TAU
}

fn place_of(digit: Digit) -> Vec2 {
    Rot2::radians(-angle_of(digit)) * Vec2::Y * DIGIT_RADIUS
}

/// The digit at a point on the stage.
pub(super) fn digit_at(point: Vec2) -> Option<Digit> {
    let point = point - CENTRE;
    let nearest = Digit::all().min_by_key(|&digit| place_of(digit).distance_squared(point) as u32);
    if BAND.contains(&point.length()) { nearest } else { None }
}

pub(super) fn spawn(
    mut commands: Commands,
    mut art: Art,
    vault: Res<Vault>,
    leaf: Single<Entity, With<Leaf>>,
) {
    let mut dial = commands.spawn((art.sprite("guess/dial"), at_depth(4.0), ChildOf(*leaf)));
    for digit in Digit::all() {
        let possible = f32::from(vault.is_open(digit));
        dial.with_child((
            Numeral { digit, possible, chosen: 0.0, suggested: 0.0 },
            Type::Title.sprite(digit.to_char(), theme::INK),
            Transform::from_translation(place_of(digit).extend(0.5)),
            children![
                (art.glow(theme::AMBER, Vec2::splat(104.0)), at_depth(-0.3)),
                (art.sprite("guess/ring"), at_depth(-0.2)),
                (art.sprite("guess/strike"), at_depth(0.1)),
            ],
        ));
    }
    dial.with_child((turn_knob(vault.selected), art.sprite("guess/knob"), at_depth(1.0)));
    // The shine is its own sprite, since light does not turn with the knob.
    dial.with_child((art.sprite("guess/knob-cap"), at_depth(1.1)));
}

fn turn_knob(from: Digit) -> impl Bundle {
    // Clockwise from the top.
    let mut angle = angle_of(from);
    animated(move |vault: &Vault, AnimatedSprite { place, settings, time, .. }| {
        ease_angle(&mut angle, angle_of(vault.selected), 0.16, time);
        let jiggle = 0.09
            * (1.0 - progress(vault.since_refusal, 0.0, 0.3))
            * (vault.since_refusal * 55.0).sin();
        place.rotation = Quat::from_rotation_z(settings.motion() * jiggle - angle);
        place.scale = Vec3::splat(1.0 - 0.06 * (PI * progress(vault.since_guess, 0.0, 0.2)).sin());
    })
}

fn light_numerals(
    vault: Res<Vault>,
    time: Res<Time>,
    mut numerals: Query<(&mut Numeral, &mut TextColor, &Children)>,
    mut marks: Query<&mut Sprite>,
) -> Result {
    let game = &vault.game;
    for (mut numeral, mut color, children) in &mut numerals {
        let digit = numeral.digit;
        let possible = match game.revealed() {
            Some(secret) if game.phase() == Phase::Lost => secret == digit.value(),
            _ => vault.is_open(digit),
        };
        let chosen = if game.is_over() { possible } else { digit == vault.selected };
        ease(&mut numeral.possible, f32::from(possible), 0.35, &time);
        ease(&mut numeral.chosen, f32::from(chosen), 0.14, &time);
        ease(&mut numeral.suggested, f32::from(vault.suggestion() == Some(digit)), 0.25, &time);

        let Numeral { possible, chosen, suggested, .. } = *numeral;
        color.0 = RULED_OUT.mix(&theme::INK, possible.max(0.25 * chosen));
        let [halo, ring, strike] = marks.get_many_mut([children[0], children[1], children[2]])?;
        for (mut mark, alpha) in
            [(halo, chosen * (0.1 + 0.5 * possible)), (ring, suggested), (strike, 1.0 - possible)]
        {
            mark.color.set_alpha(alpha);
        }
    }
    Ok(())
}
