//! Guess: find one digit in three tries, on a vault or on the 6502 lab machine.

mod bridge;
mod editions;
mod honours;
mod profile;
mod remake;
mod rules;
#[cfg(test)]
mod tests;

use bevy::color::Color;

use super::{Entry, Honours, Playable, kit};
use crate::hardware::cabinets::lab6502;

pub static ENTRY: Entry = Entry {
    title: "Guess",
    pitch: "One digit opens the vault. You have three tries.",
    accent: Color::srgb_u8(0xF2, 0xB8, 0x4B),
    poster: "guess/poster",
    middle: 0.0,
    author: "an SPO600 student",
    year: "undated",
    credit: "The code of an SPO600 student,\nunedited",
    whereabouts: "Search for the blog post \u{201C}Lab-3 Creating a Number Guessing Game in \
                  6502 Assembly\u{201D}, and save the page as text or HTML.",
    cabinet: &lab6502::CABINET,
    asks_name: false,
    menu: None,
    recognise: editions::recognise,
    sources: |original| kit::one_source("guess", "6502", original),
    remake: remake::plugin,
    play: Playable::of::<rules::Guess>(),
    honours: Honours::of::<rules::Guess>(),
};
