//! A folder for each game, with all of it that needs no Bevy: its rules, its bridge to the machine,
//! its two editions, its profile and its achievements.

pub mod blast;
pub mod chess;
pub mod craps;
pub mod guess;
pub mod hilo;

#[cfg(test)]
mod challenge_tests;
pub mod kit;
#[cfg(test)]
mod originals_tests;
mod prelude;
#[cfg(test)]
#[path = "../../emulation/tests/emulation/test_data.rs"]
mod test_data;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tinkering_tests;
