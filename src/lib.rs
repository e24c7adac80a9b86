//! Hobby games remade, each one button away from the emulated machine it was written for.
//!
//! The product's interface is its command line; `docs/architecture.md` maps the code.

// Bevy systems declare what they use as parameters, so long and nested ones are the norm.
#![allow(clippy::type_complexity, clippy::too_many_arguments)]

mod achievements;
mod app;
mod art;
mod audio;
mod census;
mod cli;
mod engine;
mod flip;
mod games;
mod hardware;
mod idle;
mod import;
mod input;
mod inspector;
mod screens;
mod script;
mod settings;
mod storage;
#[cfg(test)]
#[path = "../emulation/tests/emulation/test_data.rs"]
mod test_data;
mod timings;
mod tournament;
mod ui;
mod viewport;
mod workbench;

pub use cli::main;
