//! Guess: find one digit in three tries, on a vault or on the 6502 lab machine.

mod achievements;
mod bridge;
mod challenges;
mod clues;
mod dailies;
mod editions;
pub mod profile;
pub mod rules;
#[cfg(test)]
mod solver;
#[cfg(test)]
mod tests;
mod vaults;

use crate::prelude::*;

pub static DEFINITION: GameDefinition = GameDefinition {
    id: rules::Guess::ID,
    title: "Guess",
    pitch: "One digit opens the vault. You have three tries.",
    author: "an SPO600 student",
    year: None,
    credit: "The code of an SPO600 student,\nunedited",
    publication: Publication {
        addresses: &[],
        site: "Address not known",
        terms: "No terms stated",
    },
    whereabouts: "Find the blog post \u{201C}Lab-3 Creating a Number Guessing Game in \
                  6502 Assembly\u{201D}, and copy its address or save the page.",
    asks_name: false,
    recognise: |page| editions::ORIGINAL.recognise(page),
    sources: bridge::LabBridge::sources,
    rules: erase::<rules::Guess>(),
};
