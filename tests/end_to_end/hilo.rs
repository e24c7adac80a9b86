//! Hi/Lo, on both faces and by every device.

use flipside_needs::needs;
use serde_json::Value;

use crate::player::{Player, shows};
use crate::screenshots::check_shots;
use crate::test_data::{path_named_by, test_data};

fn with_original() -> Player {
    let player = Player::new();
    player.import(&path_named_by("FLIPSIDE_HILO_SPIN"));
    player
}

#[test]
fn the_house_edition_is_played_by_pad_and_flipped() {
    a_pad_alone_wins_on_each_face_and_every_press_acts_once(Player::new);
    a_flip_keeps_the_secret_the_dial_and_the_hint(Player::new);
}

#[needs(HILO_SPIN)]
#[test]
fn the_original_is_played_by_pad_and_flipped() {
    a_pad_alone_wins_on_each_face_and_every_press_acts_once(with_original);
    a_flip_keeps_the_secret_the_dial_and_the_hint(with_original);
}

fn secret(state: &Value) -> usize {
    state["remake"]["secret"].as_u64().unwrap() as usize
}

fn a_pad_alone_wins_on_each_face_and_every_press_acts_once(new_player: fn() -> Player) {
    for (face, start) in [("remake", ""), ("machine", "settle; pad South")] {
        let player = new_player();
        let secret = secret(&player.finish(&format!("hilo --seed 1 --face {face}"), start));
        let (tens, ones) = (secret / 10, secret % 10);
        let script = format!(
            "settle; pad DPadDown; settle; pad DPadUp; settle; {}{}pad South",
            "pad DPadUp; settle; ".repeat(tens),
            "pad DPadRight; settle; ".repeat(ones)
        );
        let won = player.finish("hilo", &script);
        assert_eq!((&won["face"], &won["remake"]["phase"]), (&face.into(), &"won".into()));
        assert_eq!(won["events"], 4 + tens + ones);
        assert_eq!(player.stored("profiles/hilo.json")["within_par"], 1);
    }
}

fn a_flip_keeps_the_secret_the_dial_and_the_hint(new_player: fn() -> Player) {
    let player = new_player();
    let script =
        "type 99\\n; state; key Tab; state; key ArrowRight; settle; key Enter; key Tab; state";
    let states = player.play("hilo --seed 1", script);
    assert_eq!(states[0]["remake"], states[1]["remake"]);
    assert!(shows(&states[1], "99") && states[1]["machine"]["hint"] == "lower");
    assert!(shows(&states[2], "00") && states[2]["remake"]["hint"] == "higher");
    assert_eq!(secret(&states[2]), secret(&states[0]));
}

#[test]
fn a_mouse_alone_plays_on_both_faces() {
    // The scale at 40, the balloon twice, and then the breadboard's +1 and Enter.
    let script = "click 440 340; wait 40; click 612 340; click 612 340; state; key Tab; wait 30;
                  click 1089 258; settle; click 1194 332; state";
    let player = Player::new();
    let states = player.play("hilo --seed 1", script);
    assert_eq!((&states[0]["remake"]["dial"], &states[0]["events"]), (&40.into(), &6.into()));
    assert_eq!((&states[1]["remake"]["dial"], &states[1]["events"]), (&41.into(), &8.into()));
}

#[test]
fn a_timed_run_goes_on_across_flips_and_saves_but_not_under_the_pause_menu() {
    let player = Player::new();
    let time = || player.stored("profiles/hilo.json")["run"]["time"].as_u64().unwrap();
    let mut state = player.finish("hilo --seed 1", "pad West; key Tab; wait 120; key Tab");
    let before = time();
    player.play("hilo", "key Escape; wait 300");
    assert!(before > 120 && time() < before + 60, "{before}, {}", time());

    for _ in 0..4 {
        state = player.finish("hilo", &format!("type {}\\n; key Enter", secret(&state)));
    }
    assert!(player.stored("profiles/hilo.json")["best_run"].is_null());
    player.play("hilo", &format!("type {}\\n; wait 60", secret(&state)));
    assert_eq!(player.stored("profiles/hilo.json")["best_run"], time());
}

#[needs(TEST_DATA)]
#[test]
fn the_article_says_where_the_code_is() {
    let article = test_data("originals/hilo.txt");
    let output = Player::new().command("import").arg(article).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!output.status.success());
    assert!(said.contains("no code") && said.contains("topherCantrell/PropellerGames"), "{said}");
}

#[test]
fn screenshots_of_both_faces() {
    let script = "type 5\\n; type 62\\n; wait 45; shot hilo-remake.png; key Tab; settle; wait 40;
                  shot hilo-machine.png; key Tab; type 20\\n; wait 95; shot hilo-won.png";
    check_shots(&Player::new(), "hilo --seed 1", script);
}

#[test]
fn play_again_on_the_breadboard_starts_a_game() {
    let player = Player::new();
    let secret = secret(&player.finish("hilo --seed 1", "wait 1"));
    let states =
        player.play("hilo", &format!("type {secret}\\n; key Tab; state; pad South; state"));
    assert_eq!(
        [&states[0]["machine"]["phase"], &states[1]["machine"]["phase"]],
        ["won", "playing"]
    );
    assert_eq!((&states[1]["face"], &states[1]["events"]), (&"machine".into(), &1.into()));
}
