//! The originals, which are measured where the test data has them.

use std::env::var_os;
use std::path::Path;
use std::process::Stdio;

use crate::player::Player;

/// A player who has imported this game's.
pub fn with_original(game: &str) -> Option<Player> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let file = match game {
        "hilo" => root.join(var_os("FLIPSIDE_HILO_SPIN")?),
        _ => root.join(var_os("FLIPSIDE_TEST_DATA")?).join(format!("originals/{game}.txt")),
    };
    let player = Player::new();
    assert!(player.command("import").arg(file).stdout(Stdio::null()).status().unwrap().success());
    Some(player)
}
