//! The strip above the lanes: hits, chain, style, the ghost's lead and the time left; or in a wave,
//! how clean its hits have been.

use flipside_rules::blast::rules::FIRST_FRAME;
use flipside_rules::blast::style::TOP_MULTIPLIER;

use super::Scene;
use super::layout::{CYAN, DUSK, GOLD, PINK, SNOW, depth};
use crate::prelude::*;

const CENTRE: Vec2 = Vec2::new(0.0, 308.0);
const BAR: Vec2 = Vec2::new(1200.0, 4.0);

/// Its place along the strip, its label, and what it reads.
type Gauge = (f32, &'static str, fn(&Scene) -> Wording);

const OF_A_GAME: [Gauge; 5] = [
    (-520.0, "HITS", |scene| (scene.game.position().score.to_string(), CYAN)),
    (-310.0, "CHAIN", |scene| count(scene.game.style.chain, GOLD)),
    (0.0, "STYLE", |scene| (scene.game.style.run.points().to_string(), SNOW)),
    (310.0, "AGAINST BEST", lead),
    (520.0, "SECONDS", |scene| {
        let seconds = ticks_left(scene).div_ceil(scene.game.pace.ticks_a_second());
        (seconds.to_string(), if seconds <= 5 { PINK } else { SNOW })
    }),
];

/// The challenge's own tab hangs over the right.
const OF_A_WAVE: [Gauge; 3] = [
    (-520.0, "GRAZES", |scene| count(scene.game.style.grazes, SNOW)),
    (-310.0, "ESCAPED", |scene| match scene.is_dark {
        true => ("?".to_owned(), DUSK),
        false => count(scene.game.style.escapes, PINK),
    }),
    (0.0, "CLEAN HITS", |scene| count(scene.game.style.clean_hits, GOLD)),
];

pub(super) fn spawn(mut commands: Commands, mut art: Art, scene: Res<Scene>) {
    let mut strip = commands.spawn((art.sprite("blast/gauges"), staged(CENTRE, depth::GAUGES)));
    let gauges: &[Gauge] = if scene.is_wave { &OF_A_WAVE } else { &OF_A_GAME };
    for &(x, label, read) in gauges {
        strip.with_child((Type::Key.sprite(label, DUSK), at(x, 25.0)));
        strip.with_child((readout(Type::Title, read), at(x, -8.0)));
    }
    for number in 1..=TOP_MULTIPLIER {
        let x = 26.0 * (number as f32 - (TOP_MULTIPLIER + 1) as f32 / 2.0);
        strip.with_child((light_lamp(number), art.sprite("blast/lamp"), at(x, -37.0)));
    }
    if !scene.is_wave {
        strip.with_child((animated(run_down), Sprite::from_color(CYAN, BAR), at(0.0, -52.0)));
    }
}

fn count(number: u32, tint: Color) -> Wording {
    (number.to_string(), if number == 0 { DUSK } else { tint })
}

fn ticks_left(scene: &Scene) -> u32 {
    let frame = scene.game.position().frame.max(FIRST_FRAME);
    scene.game.bounds.last_frame.saturating_sub(frame).max(0).unsigned_abs()
}

fn lead(scene: &Scene) -> Wording {
    let Some(ghost) = scene.ghost() else { return ("–".to_owned(), DUSK) };
    let (ours, best) =
        (scene.game.style.run.points(), ghost.points_at(scene.game.position().frame));
    let (sign, tint) = if ours >= best { ('+', GOLD) } else { ('−', PINK) };
    (format!("{sign}{}", ours.abs_diff(best)), tint)
}

fn run_down(scene: &Scene, bar: &mut AnimatedSprite) {
    let length = scene.game.bounds.last_frame.saturating_sub(FIRST_FRAME).max(1);
    let left = ticks_left(scene) as f32 / length as f32;
    ease(&mut bar.place.scale.x, left, 0.2, bar.time);
}

fn light_lamp(number: u32) -> impl Bundle {
    let is_lit = move |scene: &Scene| number <= scene.game.style.multiplier();
    eased(0.2, is_lit, |lit, lamp| {
        lamp.sprite.color =
            lamp.settings.lit(DUSK.with_alpha(0.1).mix(&GOLD, lit), 1.0 + 2.0 * lit);
    })
}
