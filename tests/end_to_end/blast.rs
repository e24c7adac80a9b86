//! Blast, as it is played.

use flipside_needs::needs;
use serde_json::Value;

use crate::player::{Player, shows};
use crate::screenshots::check_shots;
use crate::test_data::test_data;

const SEEDED: &str = "blast --seed 1";

fn all(states: &[Value], field: &str) -> Vec<i64> {
    states.iter().map(|state| state["remake"][field].as_i64().unwrap()).collect()
}

#[test]
fn the_remake_counts_down_and_the_machine_does_not() {
    let states = Player::new().play(SEEDED, "wait 170; state; wait 70; state; wait 60; state");
    let frames = all(&states, "frame");
    assert!(frames[0] == 1 && frames[1] > 1 && frames[2] == frames[1] + 20, "{frames:?}");
    let states = Player::new().play("blast --face machine", "wait 60; state");
    assert!(all(&states, "frame")[0] > 20);
}

#[test]
fn a_newcomer_is_told_how_to_fly_before_the_countdown_and_only_once() {
    let player = Player::new();
    let script = "ask; wait 400; key ArrowRight; wait 300; state; key Enter; wait 160; state; wait 60; state";
    let frames = all(&player.play(SEEDED, script), "frame");
    assert!(frames[..2] == [1, 1] && frames[2] > 1, "{frames:?}");
    player.play("blast", "wait 2200");
    assert!((2..100).contains(&all(&player.play("blast", "ask; wait 220; state"), "frame")[0]));
}

#[test]
fn screenshot_of_the_explanation() {
    check_shots(&Player::new(), SEEDED, "ask; wait 60; shot blast-briefing.png");
}

#[test]
fn taps_holds_the_stick_and_the_mouse_steer() {
    let script = "key Enter; click 640 626; wait 40; state;
                  key ArrowUp 1; wait 9; state; key ArrowUp 11; wait 9; state;
                  key ArrowUp 1; key ArrowUp 1; key ArrowDown 1; key ArrowUp 1; wait 9; state;
                  key ArrowUp 22; wait 9; state;
                  stick 0 -1 40; state; stick 0.7 0.7 40; state; click 900 410; wait 40; state";
    assert_eq!(all(&Player::new().play(SEEDED, script), "player"), [1, 2, 3, 5, 8, 1, 8, 5]);
}

#[test]
fn a_pause_and_a_save_each_resume_after_a_moment() {
    for face in ["remake", "machine"] {
        let (player, game) = (Player::new(), format!("blast --face {face}"));
        let script =
            "wait 240; key Escape; wait 30; state; key Escape; wait 40; state; wait 40; state";
        let paused = all(&player.play(&game, script), "frame");
        assert!(paused[0] == paused[1] && paused[2] > paused[1], "{face} {paused:?}");
        let saved = all(&player.play(&game, "wait 40; state; wait 40; state"), "frame");
        assert!(saved[0] - paused[2] <= 1 && saved[1] > saved[0], "{face} {saved:?}");
    }
}

#[test]
fn flips_at_full_speed_lose_no_tick() {
    let script = format!(
        "key ArrowRight; key ArrowRight; key Enter; state{}; state",
        "; key Tab".repeat(25)
    );
    let frames = all(&Player::new().play(SEEDED, &script), "frame");
    assert_eq!(frames[1] - frames[0], 25 * 4);
}

#[test]
fn a_pad_alone_plays_a_whole_game_on_each_face() {
    for (face, leave) in [("remake", "pad South"), ("machine", "pad Select")] {
        let player = Player::new();
        let sweeps = "pad DPadUp 50; pad DPadDown 50;".repeat(10);
        let script =
            format!("pad DPadRight; pad DPadRight; {leave}; {sweeps} state; pad South; state");
        let states = player.play(SEEDED, &script);
        let end = &states[0]["remake"];
        assert!(
            states[0]["face"] == face && end["phase"] == "over" && end["frame"] == 1000,
            "{end}"
        );
        assert!(end["score"].as_i64().unwrap() > 5 && shows(&states[0], "T I M E"));
        let records = &player.stored("profiles/blast.json")["records"];
        assert_eq!(records["original"]["most_hits"], end["score"]);
        assert_eq!(states[1]["remake"]["phase"], "playing");
    }
}

#[needs(TEST_DATA)]
#[test]
fn spaces_at_the_ends_of_lines_leave_it_the_original() {
    let article = test_data("originals/blast.txt");
    let player = Player::new();
    player.write("padded.txt", std::fs::read_to_string(article).unwrap().replace('\n', "  \n"));
    assert!(player.run("import padded.txt").unwrap().contains("imported the original Blast"));
}

#[needs(TEST_DATA)]
#[test]
fn the_imported_original_runs_unedited_until_space() {
    let player = Player::new();
    player.import(&test_data("originals/blast.txt"));
    let states = player.play(SEEDED, "wait 300; key Tab; wait 60; state; key Space; state");
    let status = format!("frame id {}", states[0]["remake"]["frame"]);
    assert!(states[0]["edition"] == "original" && shows(&states[0], &status));
    assert!(states[1]["remake"]["phase"] == "over" && shows(&states[1], "Done"));
}

#[test]
fn screenshots_of_both_faces() {
    let script = "key Enter; wait 40; key ArrowDown 16; shot blast-hit.png;
                  wait 80; key Tab; wait 30; shot blast-machine.png";
    check_shots(&Player::new(), SEEDED, script);
}

#[test]
fn screenshots_of_the_results_and_the_ghost() {
    let player = Player::new();
    let sweeps = "key ArrowUp 50; key ArrowDown 50;".repeat(10);
    let script =
        format!("key ArrowRight; key ArrowRight; {sweeps} wait 40; shot blast-results.png");
    check_shots(&player, "blast --seed 1 --size 960x540", &script);
    let script = "key Enter; wait 60; click 1280 300; wait 3; shot blast-ghost.png";
    check_shots(&player, "blast --seed 2 --size 2560x1080", script);
}
