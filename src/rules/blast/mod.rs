//! Blast: steer into the enemy's lane in time, among neon stars or on the M2000 console.

mod achievements;
mod aim;
mod bridge;
mod challenges;
mod dailies;
mod editions;
pub mod profile;
pub mod rules;
#[cfg(test)]
mod solver;
pub mod steering;
pub mod style;
#[cfg(test)]
mod tests;
mod waves;

use crate::prelude::*;

pub static DEFINITION: GameDefinition = GameDefinition {
    id: rules::Blast::ID,
    title: "Blast",
    pitch: "Reach the enemy's lane before its ring runs out, and stop there.",
    author: "George Karras",
    credit: "George Karras's own code,\nunedited",
    year: Some(2017),
    publication: Publication {
        addresses: &[
            "https://georgekarras.blogspot.com/2017/05/a-game-with-functional-programming-in.html",
        ],
        site: "His blog, on Blogger",
        terms: "No terms stated",
    },
    whereabouts: "Open georgekarras.blogspot.com/2017/05/ and save \"A game with Functional \
                  Programming in M2000\".",
    asks_name: false,
    recognise: |page| editions::ORIGINAL.recognise(page),
    sources: bridge::M2000Bridge::sources,
    rules: erase::<rules::Blast>(),
};
