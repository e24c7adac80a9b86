//! The cloud that closes over the heights ruled out, from below and from above.

use flipside_rules::hilo::rules::Number;

use super::{Flight, depth, scenes};
use crate::prelude::*;

/// How far from the middle of the stage a bank waits, out of sight.
const AWAY: f32 = 520.0;
/// The art's billows stand about this far short of its edge.
const MARGIN: f32 = 14.0;

#[derive(Clone, Copy)]
enum Side {
    Below,
    Above,
}

pub(super) fn spawn(mut commands: Commands, mut art: Art) {
    for (side, name, nearness) in [
        (Side::Above, "hilo/roof-far", 0.0),
        (Side::Above, "hilo/roof-near", 1.0),
        (Side::Below, "hilo/floor-far", 0.0),
        (Side::Below, "hilo/floor-near", 1.0),
    ] {
        let (anchor, y, z) = match side {
            Side::Below => (Anchor::TOP_CENTER, -AWAY, 2.0),
            Side::Above => (Anchor::BOTTOM_CENTER, AWAY, 0.0),
        };
        let place = staged(Vec2::new(0.0, y), depth::CLOUDS + z + nearness);
        let light = scenes::cloud_light(name);
        commands.spawn((close_in(side, nearness), light, art.sprite(name), anchor, place));
    }
}

/// One layer of a bank. The nearer ones stand further back from the gap, and come later.
fn close_in(side: Side, nearness: f32) -> impl Bundle {
    animated(move |flight: &Flight, bank| {
        let open = flight.candidates();
        let (outwards, edge, ruled_out) = match side {
            Side::Below => (-1.0, flight.open[0], *open.start() > Number::default()),
            Side::Above => (1.0, flight.open[1], *open.end() < Number::HIGHEST),
        };
        let goal = if ruled_out && !flight.game.is_over() {
            edge + outwards * (70.0 * nearness - MARGIN)
        } else {
            outwards * AWAY
        };
        ease(&mut bank.place.translation.y, goal, 0.55 + 0.2 * nearness, bank.time);
        bank.place.translation.x = outwards * (20.0 + 30.0 * nearness) * (0.11 * flight.wind).sin();
        bank.show_if(bank.place.translation.y.abs() < AWAY - 1.0);
    })
}
