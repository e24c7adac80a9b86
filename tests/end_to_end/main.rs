//! Runs the real `flipside` binary as a player would. One test binary, so that it links once.

mod bad_input;
mod blast;
mod challenges;
mod checkout;
mod chess;
mod chess_endings;
mod chess_machine;
mod controls;
mod craps;
mod daily;
#[cfg(target_os = "linux")]
mod desktop;
mod durability;
mod fetching;
mod games;
mod heists;
mod hilo;
mod importing;
mod inspector;
mod layers;
mod legibility;
mod logging;
mod manual;
mod mods;
mod museum;
mod originals;
mod player;
mod replays;
mod saving;
mod screenshots;
#[cfg(target_os = "linux")]
mod session;
mod settings;
mod slips;
mod soak;
#[cfg(target_os = "linux")]
mod sound;
#[cfg(target_os = "linux")]
mod sound_server;
#[path = "../../emulation/tests/emulation/test_data.rs"]
mod test_data;
mod timings;
mod tinkering;
mod tour;
mod tournament;
mod web;
#[cfg(target_os = "linux")]
mod window;
mod workbench;
