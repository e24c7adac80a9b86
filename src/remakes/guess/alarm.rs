//! A lost game: bars drop over the door, and two beacons sweep the room with red.

use super::{CENTRE, Vault, depth};
use crate::prelude::*;

const RED: Color = Color::srgb_u8(0xFF, 0x25, 0x18);
const DARK_GLASS: Color = Color::srgb_u8(0x70, 0x68, 0x68);
/// Above the top of the wall, in a window of any shape.
const BARS_RAISED: f32 = 1000.0;
const BARS_LOWERED: f32 = 100.0;
/// About one sweep a second, well under the rate at which flashing does harm.
const RADIANS_A_SECOND: f32 = 2.6;
/// Where the beams point when they do not turn.
const ON_THE_DOOR: f32 = 0.5;

pub(super) fn spawn(mut commands: Commands, mut art: Art) {
    commands.spawn((animated(drop_bars), art.sprite("guess/bars"), staged(CENTRE, depth::ALARM)));
    let wash = Sprite::from_color(Color::srgb_u8(0x34, 0x01, 0x00), Vec2::splat(4000.0));
    commands.spawn((red_light(0.5), wash, staged(CENTRE, depth::DOOR - 2.0)));
    for side in [-1.0, 1.0] {
        let at = Vec2::new(side * 476.0, 296.0);
        let beam = art.tinted("guess/beam", RED, Vec2::new(1700.0, 520.0));
        commands.spawn((sweep(side), beam, staged(at, depth::ALARM + 3.0 + side * 0.1)));
        let (beacon, halo) = (art.sprite("guess/beacon"), art.glow(RED, Vec2::splat(300.0)));
        commands.spawn((animated(light_beacon), beacon, staged(at, depth::ALARM + 4.0)));
        commands.spawn((red_light(0.85), halo, staged(at, depth::ALARM + 5.0)));
    }
}

fn drop_bars(vault: &Vault, bars: &mut AnimatedSprite) {
    let fall = EaseFunction::QuadraticIn.sample_clamped(progress(vault.since_guess, 0.1, 0.5));
    let rebound = 14.0 * (std::f32::consts::PI * progress(vault.since_guess, 0.5, 0.68)).sin();
    // With reduced motion they fade in where they would have landed.
    let (y, alpha) = if bars.settings.reduced_motion {
        (BARS_LOWERED, vault.alarm)
    } else {
        (BARS_RAISED.lerp(BARS_LOWERED, fall * vault.alarm) + rebound, 1.0)
    };
    bars.place.translation.y = y;
    bars.sprite.color.set_alpha(alpha);
}

/// Light that comes with the alarm, up to this opacity.
fn red_light(opacity: f32) -> impl Bundle {
    animated(move |vault: &Vault, light| light.set_opacity(opacity * vault.alarm))
}

fn light_beacon(vault: &Vault, beacon: &mut AnimatedSprite) {
    beacon.sprite.color = beacon
        .settings
        .flaring(DARK_GLASS.mix(&Color::WHITE, vault.alarm), 1.0 + 3.0 * vault.alarm);
}

/// A beacon's beam, which turns this way.
fn sweep(way: f32) -> impl Bundle {
    animated(move |vault: &Vault, beam| {
        let turned = beam.time.elapsed_secs_wrapped() * RADIANS_A_SECOND;
        let angle = if beam.settings.is_calm() { ON_THE_DOOR } else { turned };
        beam.place.rotation = Quat::from_rotation_z(way * angle);
        beam.set_opacity(0.24 * vault.alarm);
    })
}
