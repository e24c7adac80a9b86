//! Craps: a pass line, on a casino table or in Forth on an Atari 800.

mod bridge;
mod editions;
mod generator;
mod honours;
mod profile;
mod remake;
mod rules;
mod side_bets;
#[cfg(test)]
mod tests;
mod vocabulary;

use bevy::color::Color;

use super::{Entry, Honours, Playable, kit};
use crate::hardware::cabinets::atari800;

pub static ENTRY: Entry = Entry {
    title: "Craps",
    pitch: "7 or 11 wins; 2 or 3 loses. Or roll your point before a 7.",
    accent: Color::srgb_u8(0x5F, 0xDC, 0x96),
    poster: "craps/poster",
    middle: -170.0,
    author: "Earl Evans",
    year: "2014",
    credit: "Earl Evans's own code,\nunedited",
    whereabouts: "Open retrobits.com/2014/07/ and save the page as text or HTML.",
    cabinet: &atari800::CABINET,
    asks_name: true,
    menu: None,
    recognise: editions::recognise,
    sources: |original| kit::one_source("craps", "4th", original),
    remake: remake::plugin,
    play: Playable::of::<rules::Craps>(),
    honours: Honours::of::<rules::Craps>(),
};
