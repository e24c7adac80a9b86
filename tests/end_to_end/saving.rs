//! The game is saved as it goes, and resumed at the next start.

use std::fs;

use crate::player::{Player, SEEDED, brief, shows};

#[test]
fn a_game_resumes_on_its_face_with_its_history() {
    let player = Player::new();
    let before = player.finish(SEEDED, "key Digit6; key Tab; key Digit0");
    assert_eq!(brief(&before), "play machine house playing 1");
    assert_eq!(player.finish("guess --seed 99", ""), before);
    assert_eq!(player.finish("", "pad South"), before);
    assert_eq!(brief(&player.finish("guess --face remake", "")), "play remake house playing 1");
}

#[test]
fn a_finished_game_is_counted_once_and_gives_way_to_a_new_one() {
    let player = Player::new();
    player.play(SEEDED, "key KeyC; key Digit2; key Tab; key Tab");
    assert_eq!(player.finish("guess", "")["events"], 1);
    let profile = player.stored("profiles/guess.json");
    assert_eq!([&profile["played"], &profile["streak"]], [1, 1]);
    assert_eq!(profile["coach"], true);
}

#[test]
fn format_1_opens_whole() {
    let player = Player::returning("format-1");
    let state = player.finish("guess", "");
    assert_eq!(brief(&state), "play machine house playing 2");
    assert!(shows(&state, "6 is too high"));
    player.play("guess", "key Digit2");
    let profile = player.stored("profiles/guess.json");
    assert_eq!(
        ["played", "won", "streak", "best_streak"].map(|field| profile[field].clone()),
        [10, 7, 3, 4]
    );
}

#[test]
fn an_impossible_journal_is_set_aside_and_the_records_survive() {
    let player = Player::returning("format-1");
    let save = fs::read_to_string(player.path("data/saves/guess.json")).unwrap();
    let damaged = save.replace("guess", "start");
    player.write("data/saves/guess.json", &damaged);
    assert_eq!(brief(&player.finish("guess", "")), "play remake house playing 3");
    assert_eq!(
        fs::read_to_string(player.path("data/saves/guess.damaged-1.json")).unwrap(),
        damaged
    );
    assert_eq!(player.stored("profiles/guess.json")["best_streak"], 4);
}
