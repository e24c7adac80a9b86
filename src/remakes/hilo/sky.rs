//! The evening sky and the land under it, in layers that slide apart as the balloon climbs.

use super::{Flight, depth, scenes};
use crate::prelude::*;

/// The width of the backdrops, round which whatever drifts comes back.
const WIDTH: f32 = 1760.0;
const MOONLIGHT: Color = Color::srgb_u8(0x4A, 0x4E, 0x94);
const STARS: usize = 28;
const WISP: &str = "hilo/wisp";
pub(super) const HORIZON: Vec2 = Vec2::new(0.0, -260.0);

pub(super) fn spawn(mut commands: Commands, mut art: Art, flight: Res<Flight>) {
    commands.spawn(glows(Face::Remake));
    commands.spawn((art.sprite("hilo/sky"), staged(Vec2::ZERO, depth::SKY)));
    let mut layer = |name, home: Vec2, z: f32, scale: f32, sink, drift| {
        let mut sprite = art.sprite(name);
        sprite.custom_size = sprite.custom_size.map(|size| size * scale);
        let float = animated(move |flight: &Flight, layer| slide(home, sink, drift, flight, layer));
        commands
            .spawn((float, sprite, staged(home, z)))
            .insert_if(scenes::cloud_light(name), || name == WISP);
    };
    for (x, y, scale) in [(250.0, 10.0, 0.9), (-420.0, 90.0, 0.7), (700.0, 150.0, 0.6)] {
        layer(WISP, Vec2::new(x, y), depth::SKY + 1.0 + scale, scale, 24.0, 5.0 * scale);
    }
    for (x, y, scale) in [(300.0, 120.0, 0.5), (420.0, -10.0, 0.3), (-720.0, 40.0, 0.42)] {
        let z = depth::SKY + 2.0 + scale;
        layer("hilo/far-balloon", Vec2::new(x, y), z, scale, 70.0 * scale, 4.0 * scale);
    }
    for (name, home, z, sink) in [
        ("hilo/mountains", HORIZON, depth::LAND, 14.0),
        ("hilo/meadow", Vec2::new(0.0, -320.0), depth::LAND + 1.0, 34.0),
    ] {
        let land = land(home, sink, scenes::presence(0, &flight));
        commands.spawn((land, art.sprite(name), staged(home, z)));
    }

    let darken = animated(|flight: &Flight, sky| sky.set_opacity(flight.night));
    commands.spawn((darken, art.sprite("hilo/night"), staged(Vec2::ZERO, depth::SKY + 0.2)));
    for index in 0..STARS {
        let place = Vec2::new(WIDTH * (scatter(index, 0) - 0.5), 130.0 + 300.0 * scatter(index, 1));
        commands.spawn((twinkle(index), art.sprite("hilo/star"), staged(place, depth::SKY + 0.5)));
    }
}

/// A layer has dropped by `sink` when the balloon is at the top. `drift` is in stage units a second.
fn slide(home: Vec2, sink: f32, drift: f32, flight: &Flight, layer: &mut AnimatedSprite) {
    let (lap, climbed) = (WIDTH + 500.0, layer.settings.motion() * flight.fraction());
    let x = (home.x + drift * flight.wind + lap / 2.0).rem_euclid(lap) - lap / 2.0;
    layer.move_to(Vec2::new(x, home.y - sink * climbed));
    layer.sprite.color = Color::WHITE.mix(&MOONLIGHT, flight.night);
}

pub(super) fn land<Presence>(home: Vec2, sink: f32, mut presence: Presence) -> impl Bundle
where
    Presence: FnMut(&Flight, &Time) -> f32 + Send + Sync + 'static,
{
    animated(move |flight: &Flight, layer| {
        slide(home, sink, 0.0, flight, layer);
        layer.set_opacity(presence(flight, layer.time));
    })
}

fn twinkle(index: usize) -> impl Bundle {
    animated(move |flight: &Flight, star| {
        let seconds = if star.settings.is_calm() { 0.0 } else { flight.wind };
        let pulse = (seconds * (0.8 + scatter(index, 2)) + index as f32).sin();
        let size = (0.25 + 0.4 * scatter(index, 1)) * (0.8 + 0.2 * pulse + 0.4 * flight.night);
        star.sprite.color = star.settings.lit(Color::WHITE, 1.0 + 2.0 * flight.night);
        star.show_if(flight.night > 0.5 || scenes::of(flight).is_none_or(|scene| scene.has_stars));
        star.place.scale = Vec3::new(size, size, 1.0);
    })
}
