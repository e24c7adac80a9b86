//! Rewinding, and finished games: kept, watched, taken over and shared.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use flate2::read::GzDecoder;
use flate2::{Compression, GzBuilder};
use serde_json::{Value, json};

use crate::player::{Player, SEEDED, brief, files, root, shows};
use crate::screenshots::check_shots;

pub fn unpacked(file: &Path) -> Value {
    let mut json = Vec::new();
    GzDecoder::new(fs::File::open(file).unwrap()).read_to_end(&mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}

fn packed(json: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = GzBuilder::new().write(Vec::new(), Compression::fast());
    packer.write_all(json.as_ref()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn every_game_rewinds_on_both_faces_and_plays_on() {
    // Between them, these make a move in any game.
    let moves = "pad South; state; pad DPadUp; pad DPadUp; pad South; wait 90; state";
    // There is a replay of each game.
    for fixture in files(&root().join("tests/data/format-1/replays/kept")) {
        let mut replay = unpacked(&fixture);
        let mut save = replay["journal"].take();
        let events = save["events"].as_array_mut().unwrap();
        events.pop();
        let (game, length) = (replay["game"].as_str().unwrap(), events.len() as u64);
        for face in ["remake", "machine"] {
            (save["format"], save["face"]) = (json!(1), json!(face));
            let player = Player::new().with(&format!("data/saves/{game}.json"), save.to_string());
            let hold = if game == "chess" { 260 } else { 45 };
            let script = format!("pad LeftTrigger2 {hold}; state; {moves}");
            let states = player.play(game, &script);
            let [back, first, second] =
                [0, 1, 2].map(|index| states[index]["events"].as_u64().unwrap());
            assert!(back < length && first.max(second) > back, "{game}, {face}: {states:?}");
            assert_eq!(states[0]["ranked"], false);
        }
    }
}

#[test]
fn a_rewound_game_sets_no_record_even_after_a_restart_and_the_next_one_counts() {
    let player = Player::new();
    let tapped = player.finish(SEEDED, "key Digit6; wait 30; key Digit0; key F3");
    assert_eq!(brief(&tapped), "play remake house playing 2");
    assert!(shows(&tapped, "6 is too high") && !shows(&tapped, "0 is too low"));
    let won = player.finish("guess", "key Digit2");
    assert_eq!((&won["remake"]["phase"], &won["ranked"]), (&json!("won"), &json!(false)));
    assert_eq!(player.stored("profiles/guess.json")["played"], 0);
    assert_eq!(player.finish("guess", "key F3 30")["ranked"], true);
}

#[test]
fn a_mouse_skips_on_a_replays_bar() {
    let player = Player::new().inheriting("format-1", "replays");
    let craps =
        "go replays; key ArrowRight; key ArrowRight; key Enter; wait 10; click 650 655; state";
    let states = player.play("", craps);
    assert_eq!([&states[0]["events"], &states[0]["replay"]], [9, 18]);
}

#[test]
fn a_replay_steps_a_move_at_a_time_and_changes_speed() {
    let played = |presses: &str| {
        let player = Player::new().inheriting("format-1", "replays");
        let open = "go replays; key ArrowLeft; key Enter; wait 2; key PageUp; key ArrowLeft";
        let state = player.finish("", &format!("{open}; {presses}; wait 240"));
        state["events"].as_u64().unwrap()
    };
    let start = played("wait 1");
    assert_eq!(played("key PageDown; key PageDown; key PageDown; key PageUp"), start + 2);
    let [half, full, double] = [1, 2, 3].map(|presses| played(&"key ArrowUp; ".repeat(presses)));
    assert!(start < half && half * 3 < full * 2 && full * 3 < double * 2, "{half} {full} {double}");
}

#[test]
fn rewinding_does_not_save_a_streak() {
    let player = Player::returning("format-1");
    player.play("guess", "key F3");
    let profile = player.stored("profiles/guess.json");
    assert_eq!([&profile["streak"], &profile["best_streak"]], [0, 4]);
}

#[test]
fn a_finished_game_is_shared_and_a_friend_watches_it_and_takes_over() {
    let (player, friend) = (Player::new(), Player::new());
    let script = "key Digit6; wait 100; key Digit2; state; go replays; pad RightTrigger";
    let end = player.play(SEEDED, script).remove(0);
    let [shared] = &files(&player.path("data/exports"))[..] else { panic!("not one file") };
    assert!(fs::metadata(shared).unwrap().len() < 250);

    friend.play("guess --seed 8", "key Digit5");
    let own = ["saves", "profiles"].map(|kind| friend.stored(&format!("{kind}/guess.json")));
    friend.write("renamed", fs::read(shared).unwrap());
    let script = "drop renamed; state; pad South; pad Select; wait 200; state;
                  pad DPadLeft; pad South; state; type 0; state";
    let states = friend.play("", script);
    assert_eq!(states[0]["screen"], "replays");
    assert_eq!((&states[1]["machine"], &states[1]["replay"]), (&end["machine"], &json!(3)));
    assert_eq!(brief(&states[2]), "play machine house playing 2");
    assert_eq!(brief(&states[3]), "play machine house playing 1");
    assert_eq!(["saves", "profiles"].map(|kind| friend.stored(&format!("{kind}/guess.json"))), own);
    assert_eq!(files(&friend.path("data/replays/kept")).len(), 1);
}

#[test]
fn playing_on_from_a_replay_does_not_show_the_players_next_game() {
    let player = Player::new();
    let script = "wait 60; key Digit2; key Enter; state; go replays; key Enter; key Enter;
                  key Digit2; key Enter; state";
    let states = player.play(SEEDED, script);
    assert_eq!([&states[0]["events"], &states[1]["events"]], [1, 1]);
    assert_ne!(states[0]["remake"]["secret"], states[1]["remake"]["secret"]);
}

#[test]
fn a_kept_replay_outlasts_the_recent_ones() {
    let player = Player::new();
    let more = "; type 000; key Enter".repeat(22);
    player.play(SEEDED, &format!("key Digit2; go replays; pad West; go guess{more}"));
    assert_eq!(files(&player.path("data/replays/recent")).len(), 20);
    assert_eq!(unpacked(&files(&player.path("data/replays/kept"))[0])["journal"]["seed"], 3);
}

#[test]
fn a_bad_replay_is_refused_with_its_cause() {
    let player = Player::new();
    let replay = |format: u8, game: &str, events: &[Value]| {
        let events: Vec<_> =
            events.iter().map(|event| json!({"frame": u64::MAX, "event": event})).collect();
        let journal = json!({"seed": 1, "options": {}, "events": events});
        packed(
            json!({"format": format, "game": game, "played": u64::MAX, "journal": journal})
                .to_string(),
        )
    };
    let events = [json!({"start": 1}), json!({"guess": 1}), json!({"guess": 1})];
    let whole = replay(1, "guess", &events[..2]);
    for (contents, cause) in [
        (whole[..whole.len() - 9].to_vec(), "damaged replay"),
        (b"a letter".to_vec(), "damaged replay"),
        (packed(" ".repeat(9 << 20)), "more than 8 MiB"),
        (packed("[".repeat(100_000)), "damaged replay"),
        (replay(99, "guess", &[]), "from a newer Flipside"),
        (replay(1, "../poker", &[]), "from a newer Flipside"),
        (replay(1, "guess", &events), "move 3 is impossible: the game is over"),
        (replay(1, "guess", &events[..1]), "its game has no end"),
        (replay(1, "guess", &[json!({"start": 12})]), "a digit is 0 to 9"),
    ] {
        player.write("bad.flipside", contents);
        let message = player.run("import bad.flipside").unwrap_err();
        assert!(message.contains("bad.flipside: ") && message.contains(cause), "{message}");
    }
    assert!(!player.path("data/replays").exists());

    // Stamps at the end of time are odd, but no reason not to play it.
    player.write("odd.flipside", whole);
    assert!(player.run("import odd.flipside").unwrap().contains("Opened at the first try"));
    let state =
        player.finish("", "drop bad.flipside; go replays; key Enter; wait 130; key F3; wait 130");
    assert_eq!(state["remake"]["phase"], "won");
}

#[test]
fn screenshots_of_the_list_a_replay_and_rewinding() {
    let player = Player::returning("format-1").inheriting("format-1", "replays");
    let script = "go replays; key ArrowDown; key KeyC; wait 40; shot replays.png;
                  key ArrowRight; key ArrowRight; key Enter; wait 520; shot replay.png;
                  key ArrowRight; key Enter; wait 400; key F3; wait 2; key F3 40; shot rewinding.png";
    check_shots(&player, "", script);
}
