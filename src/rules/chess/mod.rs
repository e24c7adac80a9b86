//! 3D Chess: on a wooden board, or on the ZX Spectrum around the original's piece renderer.

mod achievements;
mod bridge;
mod challenges;
pub mod clock;
mod dailies;
mod editions;
pub mod engine;
pub mod layers;
mod memory;
pub mod notation;
pub mod pointing;
pub mod profile;
mod puzzles;
pub mod review;
pub mod rules;
#[cfg(test)]
mod solver;
#[cfg(test)]
mod tests;
pub mod viewing;
#[cfg(test)]
mod z80_tests;

use crate::prelude::*;

pub static DEFINITION: GameDefinition = GameDefinition {
    id: rules::Chess::ID,
    title: "3D Chess",
    pitch: "Checkmate the king, against a friend or the computer.",
    author: "arkannoyed",
    year: Some(2019),
    credit: "Our program; only its 147-byte\npiece-line routine is arkannoyed's",
    publication: Publication {
        addresses: &[
            "https://spectrumcomputing.co.uk/forums/viewtopic.php?f=6&t=836&start=190",
            "https://spectrumcomputing.co.uk/forums/viewtopic.php?f=6&t=836&start=200",
        ],
        site: "Spectrum Computing",
        terms: "No terms stated",
    },
    whereabouts: "Save the page with Parts 4 to 7 of the thread at \
                  spectrumcomputing.co.uk/forums/viewtopic.php?f=6&t=836&start=190.",
    asks_name: false,
    recognise: editions::recognise,
    sources: editions::sources,
    rules: erase::<rules::Chess>(),
};
