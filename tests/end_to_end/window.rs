//! A real window on a private X server, with real key events, no sound device and no gamepad.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::player::{Player, SEEDED};

/// A guard against hanging, not a measure of speed.
const PATIENCE: Duration = Duration::from_secs(120);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn real_keys_play_flip_and_quit() {
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset"]);
    let mut server = Running(server.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let display = format!(":{number}");
    let xdotool = |arguments: &str| {
        let mut command = Command::new("xdotool");
        let output = command.args(arguments.split(' ')).env("DISPLAY", &display).output();
        output.expect("xdotool is installed").status.success().then_some(())
    };

    let player = Player::new();
    player.write("no-sound.conf", "");
    let mut game = player.command(&format!("{SEEDED} --size 640x360"));
    game.env("DISPLAY", &display).env("ALSA_CONFIG_PATH", player.path("no-sound.conf"));
    let mut game = Running(game.stderr(Stdio::null()).spawn().unwrap());
    let saved = |events: usize, face: &str| {
        let save = player.stored("saves/guess.json");
        (save["events"].as_array()?.len() == events && save["face"] == face).then_some(save)
    };
    eventually("the game to start", || saved(1, "remake"));
    eventually("the window", || xdotool("search --onlyvisible --name Flipside windowfocus --sync"));

    // Sent in a burst, so that several land in one slow frame.
    xdotool("key 6 Tab 1").unwrap();
    let save = eventually("two guesses and a flip", || saved(3, "machine"));
    assert_eq!([1, 2].map(|index| save["events"][index]["event"]["guess"].clone()), [6, 1]);

    xdotool("key Tab 2 Escape Up Return").unwrap();
    assert!(eventually("the game to quit", || game.0.try_wait().unwrap()).success());
    assert!(saved(4, "remake").is_some());
    assert_eq!(player.stored("profiles/guess.json")["won"], 1);
}
