//! Nothing is lost to a kill, a failing disk, or a second copy of the game.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;

use crate::player::{Player, Running, SEEDED, brief, outcome, root, states};
use crate::replays::unpacked;

/// Flipside at play, and each state that it prints, with the moment of its arrival.
struct Playing {
    game: Running,
    states: Receiver<(Instant, Value)>,
}

impl Playing {
    fn start(player: &Player, arguments: &str, script: &str) -> Self {
        player.write("running.txt", script.replace(';', "\n"));
        let mut command = player.command(&format!("{arguments} --headless --script running.txt"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (lines, (sender, states)) =
            (BufReader::new(child.stdout.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || {
            for state in lines.map_while(|line| serde_json::from_str(&line.ok()?).ok()) {
                _ = sender.send((Instant::now(), state));
            }
        });
        Self { game: Running(child), states }
    }
}

/// Opens every file in a folder of the data, and counts the temporary ones.
fn open_all(player: &Player, folder: &str) -> usize {
    let mut temporary = 0;
    for entry in fs::read_dir(player.path(&format!("data/{folder}"))).into_iter().flatten() {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        match name.split('.').collect::<Vec<_>>()[..] {
            ["", ..] => temporary += 1,
            [_, "json"] => assert!(player.stored(&format!("{folder}/{name}"))["format"].is_u64()),
            [_, "flipside"] => assert_eq!(unpacked(&entry.path())["format"], 1),
            _ => panic!("{name} has been set aside"),
        }
    }
    temporary
}

/// A script runs as fast as it can, so the game is saving nearly all the time. Craps shows that the
/// journal keeps up, and Guess, with a game to each state, that the records and replays do.
#[test]
fn killed_at_random_moments_it_loses_less_than_a_second() {
    let kills = if std::env::var_os("FLIPSIDE_GAMES").is_some() { 200 } else { 10 };
    let (player, mut whim) = (Player::new(), Pcg32::seed_from_u64(1));
    let (mut longest_loss, mut mid_write) = (Duration::ZERO, 0);
    for game in ["craps", "guess"].into_iter().cycle().take(kills) {
        let stored = || match game {
            "craps" => player.stored("saves/craps.json")["events"].as_array().map_or(0, Vec::len),
            _ => player.stored("profiles/guess.json")["played"].as_u64().unwrap_or(0) as usize,
        };
        let step =
            if game == "craps" { "key Enter; state;" } else { "type 000; state; key Enter;" };
        let before = stored();
        let mut running = Playing::start(&player, &format!("{game} --seed 1"), &step.repeat(2000));
        let first = running.states.recv().unwrap();
        assert!(game != "craps" || first.1["events"] == before + 1, "it did not resume");
        std::thread::sleep(Duration::from_millis(whim.random_range(0..2000)));
        assert!(running.game.0.try_wait().unwrap().is_none());
        let killed = Instant::now();
        running.game.0.kill().unwrap();
        running.game.0.wait().unwrap();

        let temporary = ["saves", "profiles", "replays/recent"].map(|kind| open_all(&player, kind));
        assert!(temporary.iter().all(|&count| count <= 1), "{temporary:?}");
        mid_write += usize::from(temporary != [0; 3]);
        let survived = stored().checked_sub(before).expect("what was saved is still there");
        let mut printed = std::iter::once(first).chain(&running.states);
        let loss = printed.nth(survived).map_or(Duration::ZERO, |(moment, _)| killed - moment);
        assert!(loss < Duration::from_secs(1), "{game} lost {loss:?}");
        longest_loss = longest_loss.max(loss);
    }
    assert!(player.stored("profiles/guess.json")["played"].as_u64() > Some(0));
    println!("{kills} kills, {mid_write} with a temporary file; lost {longest_loss:?} at most");
}

/// A copy that has made a guess, saved it, and stays open; and the state that it printed.
fn first_copy(player: &Player) -> (Playing, Value) {
    let first = Playing::start(player, SEEDED, "key Digit6; wait 60; state; wait 100000000");
    let (_, playing) = first.states.recv().unwrap();
    while player.stored("saves/guess.json")["events"][1].is_null() {
        std::thread::sleep(Duration::from_millis(20));
    }
    (first, playing)
}

#[test]
fn a_second_copy_plays_from_memory_and_says_that_it_is_not_saving() {
    let player = Player::new();
    let (first, playing) = first_copy(&player);
    let script = "key Digit2; go craps; key Enter; go guess; go craps; state";
    let second = player.scripted("guess", script).output().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("this one is not saving"));
    assert_eq!(serde_json::from_str::<Value>(&outcome(second).unwrap()).unwrap()["events"], 1);
    drop(first);

    assert_eq!(player.finish("guess", "")["remake"], playing["remake"]);
    assert!(!player.path("data/saves/craps.json").exists());
    assert_eq!(fs::read_dir(player.path("data/replays/recent")).unwrap().count(), 1);
}

#[test]
fn an_import_works_while_the_game_is_open() {
    let player = Player::new();
    let _first = first_copy(&player);
    let name = "replays/kept/guess-1790000000000-0003.flipside";
    let stored = root().join("tests/data/format-1").join(name);
    player.write("friend.flipside", fs::read(stored).unwrap());
    let import = player.command("import friend.flipside").output().unwrap();
    assert!(import.stderr.is_empty() && outcome(import).unwrap().contains("imported a replay"));
    assert!(player.path(&format!("data/{name}")).exists());
}

#[test]
fn with_nowhere_to_save_it_warns_once_plays_on_and_fails_at_the_end() {
    let player = Player::new().with("data", "a file, in which not even root can make a folder");
    let script = "key Digit6; go guess; state; key Digit2; go replays; key Enter; state";
    let output = player.scripted(SEEDED, script).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    let (warning, at_the_end) = said.split_once('\n').unwrap();
    assert!(warning.starts_with("warning: cannot write"), "{said}");
    assert!(at_the_end.starts_with("error: not everything could be saved"), "{said}");
    assert!(at_the_end.contains("guess.json") && output.status.code() == Some(1), "{said}");
    let states = states(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(brief(&states[0]), "play remake house playing 2");
    assert_eq!(states[1]["replay"], 3);
}

/// With a limit of nothing on a file's size, files can be made but not filled, as on a full disk.
#[test]
#[cfg(unix)]
fn a_full_disk_leaves_every_file_as_it_was() {
    let player = Player::returning("format-1");
    let stored = || ["saves", "profiles"].map(|kind| player.stored(&format!("{kind}/guess.json")));
    let before = stored();
    player.write("script.txt", "key Digit2\nstate");
    let limited = "trap '' XFSZ; ulimit -f 0; exec \"$0\" guess --headless --script script.txt --data-dir data";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", limited, env!("CARGO_BIN_EXE_flipside")]).current_dir(player.path(""));
    let output = shell.env("HOME", player.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("Play goes on"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("\"won\""));
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(stored(), before);
    assert_eq!(["saves", "profiles", "replays/recent"].map(|kind| open_all(&player, kind)), [0; 3]);
}
