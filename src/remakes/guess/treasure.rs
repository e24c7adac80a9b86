//! What is behind the door: gold, the light off it, and coins that spill out.

use std::f32::consts::{PI, TAU};

use flipside_rules::guess::rules::Phase;

use super::door::{OPEN_SECONDS, SWING_START, openness};
use super::{CENTRE, Vault, depth};
use crate::prelude::*;

const GOLD_LIGHT: Color = Color::srgb_u8(0xFF, 0xD2, 0x70);
const SPARKS: usize = 16;
const COINS: usize = 44;
const GRAVITY: f32 = 1100.0;

pub(super) fn spawn(mut commands: Commands, mut art: Art) {
    commands.spawn((
        animated(gleam),
        art.sprite("guess/treasure"),
        staged(CENTRE, depth::TREASURE),
    ));
    commands.spawn((animated(leak), art.sprite("guess/seam"), staged(CENTRE, depth::DOOR + 5.0)));
    let rays = art.tinted("guess/rays", GOLD_LIGHT, Vec2::splat(1300.0));
    commands.spawn((animated(shine), rays, staged(CENTRE, depth::SPILL)));
    let floor = Vec2::new(30.0, -285.0);
    commands.spawn((
        animated(|vault, pool| pool.set_opacity(0.5 * openness(vault))),
        art.glow(GOLD_LIGHT, Vec2::new(1100.0, 150.0)),
        staged(floor, depth::SPILL + 0.1),
    ));
    for index in 0..SPARKS {
        let at = CENTRE
            + Vec2::new(330.0 * scatter(index, 0) - 140.0, 230.0 * scatter(index, 1) - 170.0);
        commands.spawn((twinkle(index), art.sprite("guess/spark"), staged(at, depth::SPILL + 1.0)));
    }
    for index in 0..COINS {
        commands.spawn((throw_coin(index), art.sprite("guess/coin"), staged(CENTRE, 0.0)));
    }
}

/// The gold dazzles as the door lets its light out, and then settles.
fn gleam(vault: &Vault, gold: &mut AnimatedSprite) {
    let dazzle = (PI * progress(vault.opening, SWING_START, OPEN_SECONDS)).sin().max(0.0);
    let flare = if gold.settings.no_flashing { 0.0 } else { 1.3 * dazzle };
    gold.sprite.color = gold.settings.lit(Color::WHITE, 1.0 + 0.45 * openness(vault) + flare);
}

/// Light round the door's edge, which grows as the bolts draw back.
fn leak(vault: &Vault, seam: &mut AnimatedSprite) {
    let fading = 1.0 - progress(vault.opening, SWING_START, SWING_START + 0.3);
    let is_won = f32::from(vault.game.phase() == Phase::Won);
    seam.sprite.color = seam.settings.flaring(GOLD_LIGHT, 4.0);
    seam.set_opacity(is_won * progress(vault.opening, 0.1, SWING_START).powi(2) * fading);
}

fn shine(vault: &Vault, rays: &mut AnimatedSprite) {
    rays.set_opacity(0.2 * openness(vault));
    rays.place.rotation = Quat::from_rotation_z(rays.settings.motion() * vault.since_guess * 0.08);
}

fn twinkle(index: usize) -> impl Bundle {
    animated(move |vault: &Vault, AnimatedSprite { place, sprite, settings, .. }| {
        sprite.color = settings.lit(Color::WHITE, 4.0);
        let seconds = if settings.is_calm() { 0.0 } else { vault.since_guess };
        let cycle = (seconds * 0.45 + scatter(index, 2)).fract();
        let flare = (PI * progress(cycle, 0.0, 0.45)).sin().max(0.0);
        place.scale = Vec3::splat(openness(vault) * flare * (0.45 + 0.55 * scatter(index, 3)));
        place.rotation = Quat::from_rotation_z(cycle * 1.5);
    })
}

fn throw_coin(index: usize) -> impl Bundle {
    animated(move |vault: &Vault, coin| {
        let thrown = if coin.settings.reduced_motion { 0 } else { coin.settings.particles(COINS) };
        let flight = vault.since_guess - SWING_START - 0.55 - 0.9 * scatter(index, 0);
        let flying =
            index < thrown && vault.game.phase() == Phase::Won && (0.0..2.0).contains(&flight);
        coin.show_if(flying);
        if flying {
            let launch =
                Vec2::new(760.0 * scatter(index, 1) - 330.0, 380.0 + 420.0 * scatter(index, 2));
            let at = CENTRE + Vec2::new(40.0, -70.0) + launch * flight
                - Vec2::Y * GRAVITY * flight * flight / 2.0;
            let size = progress(flight, 0.0, 0.1) * (0.55 + 0.45 * flight);
            let spin = (flight * (7.0 + 8.0 * scatter(index, 3))).cos().abs().max(0.15);
            // It glints as it turns its face to the light.
            coin.sprite.color = coin.settings.flaring(Color::WHITE, 1.0 + 1.2 * spin.powi(8));
            *coin.place = Transform::from_translation(at.extend(depth::ALARM + flight))
                .with_rotation(Quat::from_rotation_z(TAU * scatter(index, 3) + flight))
                .with_scale(Vec3::new(size * spin, size, 1.0));
        }
    })
}
