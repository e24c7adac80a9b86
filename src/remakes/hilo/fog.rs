//! The fog of a round in which the balloon is told nothing.

use super::{Flight, depth};
use crate::prelude::*;

/// Wide enough to drift in a window of any shape. The art is stretched to it.
const SIZE: Vec2 = Vec2::new(2200.0, 1000.0);

pub(super) fn spawn(mut commands: Commands, mut art: Art, flight: Res<Flight>) {
    if !flight.is_challenge {
        return;
    }
    // The thin bank passes in front of the balloon.
    for (z, opacity, way) in [(depth::FOG, 1.0, 1.0), (depth::BALLOON + 0.8, 0.1, -1.6)] {
        let mut level = f32::from(flight.is_dark);
        let drift = animated(move |flight: &Flight, bank| {
            ease(&mut level, f32::from(flight.is_dark), 0.7, bank.time);
            bank.move_to(Vec2::X * 110.0 * way * (0.09 * flight.wind).sin());
            bank.set_opacity(opacity * level);
        });
        let bank = Sprite { flip_y: way < 0.0, ..art.tinted("hilo/fog", Color::WHITE, SIZE) };
        commands.spawn((drift, bank, staged(Vec2::ZERO, z)));
    }
}
