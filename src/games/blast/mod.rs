//! Blast: steer into the enemy's lane in time, among neon stars or on the M2000 console.

mod bridge;
mod editions;
mod helm;
mod honours;
mod profile;
mod remake;
mod rules;
mod style;
#[cfg(test)]
mod tests;

use bevy::color::Color;

use super::{Entry, Honours, Playable, kit};
use crate::hardware::cabinets::m2000;

pub static ENTRY: Entry = Entry {
    title: "Blast",
    pitch: "Reach the enemy's lane before its ring runs out, and stop there.",
    accent: Color::srgb_u8(0xFF, 0x5C, 0xC0),
    poster: "blast/poster",
    middle: -200.0,
    author: "George Karras",
    credit: "George Karras's own code,\nunedited",
    year: "2017",
    whereabouts: "Open georgekarras.blogspot.com/2017/05/ and save \"A game with Functional \
                  Programming in M2000\".",
    cabinet: &m2000::CABINET,
    asks_name: false,
    menu: None,
    recognise: editions::recognise,
    sources: |original| kit::one_source("blast", "m2000", original),
    remake: remake::plugin,
    play: Playable::of::<rules::Blast>(),
    honours: Honours::of::<rules::Blast>(),
};
