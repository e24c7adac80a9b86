//! Hobby games remade, each one button away from the emulated machine it was written for.
//!
//! This crate is the command line, Bevy's set-up, scripts and the list of games. The product's
//! interface is its command line; `docs/contributing/architecture.md` maps the code.

mod app;
mod census;
mod cli;
mod ending;
mod engine;
mod fetching;
mod games;
mod lists;
mod logging;
mod script;
#[cfg(test)]
mod tests;
mod timings;
mod window;

pub use cli::main;
