//! The dust that covers the far end of the lanes, in a wave whose enemies only the machine shows.

use super::Scene;
use super::layout::{DUSK, SNOW, depth};
use crate::prelude::*;

const CENTRE: Vec2 = Vec2::new(400.0, -23.0);
const SIZE: Vec2 = Vec2::new(1460.0, 534.0);
const WORDS_X: f32 = -230.0;

pub(super) fn spawn(mut commands: Commands, mut art: Art, scene: Res<Scene>) {
    if !scene.is_wave {
        return;
    }
    let is_dark = |scene: &Scene| scene.is_dark;
    let say = |style, ink, words: &'static str| {
        // The countdown has the middle of the stage to itself.
        let is_shown = move |scene: &Scene| is_dark(scene) && scene.countdown == 0;
        readout(style, move |scene| (if is_shown(scene) { words } else { "" }.to_owned(), ink))
    };
    commands.spawn((
        eased(0.4, is_dark, |level, dust| dust.set_opacity(level)),
        art.tinted("blast/nebula", Color::WHITE, SIZE),
        staged(CENTRE, depth::NEBULA),
        children![
            (say(Type::Display, DUSK.with_alpha(0.5), "FLYING BLIND"), at(WORDS_X, 28.0)),
            (say(Type::Heading, SNOW, "Only the machine shows the enemy"), at(WORDS_X, -28.0)),
        ],
    ));
}
