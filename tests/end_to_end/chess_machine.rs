//! Chess on the Spectrum, and across flips.

use flipside_needs::needs;

use crate::player::{Player, pad};
use crate::screenshots::check_shots;
use crate::test_data::test_data;

#[test]
fn two_players_reach_fools_mate_by_pad_with_a_flip_that_drops_a_lifted_piece() {
    let script = format!(
        "pad West; pad West; settle; {}settle; pad Select; pad Select; {}state; {}state",
        pad("A"),
        pad(">A^A"),
        pad("<^^^^AvvA>>vvvA^^A<<<^^^^A>>>>vvvvA"),
    );
    let states = Player::new().play("chess --face machine --seed 1", &script);
    assert_eq!(states[0]["machine"]["moves"][0], "f2f3");
    assert_eq!(states[1]["machine"]["result"], "0-1", "{}", states[1]);
}

#[test]
fn clicks_on_the_picture_move_the_cursor_and_the_men_zoomed_or_plain() {
    let machine = "chess --face machine --seed 1";
    let state = Player::new().finish(machine, "click 482 420; click 474 366");
    assert_eq!(state["machine"]["moves"][0], "g1f3");
    let zoomed = Player::new().finish(machine, "key F2; wait 60; click 482 420; click 474 366");
    assert_eq!(zoomed["machine"]["moves"][0], "g1f3");

    let player = Player::new();
    player.write("data/settings.json", r#"{"format": 1, "plain_pixels": true}"#);
    let plain = player.finish(machine, "click 5 5; click 390 396; click 418 336");
    assert_eq!(plain["machine"]["moves"][0], "e2e4");
}

#[test]
fn after_a_flip_the_hint_button_still_hints_and_shift_changes_sides() {
    let player = Player::new();
    let script = format!("{} wait 60; state; key ShiftLeft+KeyC; state", pad("FXX"));
    let states = player.play("chess --seed 1", &script);
    assert_eq!(states[0]["events"], 0);
    assert_eq!(player.stored("saves/chess.json")["hinted"], true);
    assert_eq!(states[1]["machine"]["computer"], "white");
}

#[needs(TEST_DATA)]
#[test]
fn the_imported_original_plays_on_and_resumes() {
    let thread = test_data("originals/chess.txt");
    let player = Player::new();
    let said = player.run(&format!("import {}", thread.display())).unwrap();
    assert!(said.contains("imported the original 3D Chess"), "{said}");
    let state = player.finish("chess --face machine --seed 1", &format!("{}wait 1", pad("A^^A")));
    assert_eq!((&state["edition"], &state["events"]), (&"original".into(), &2.into()));
    assert_eq!(player.finish("chess", "key Tab")["machine"], state["machine"]);
}

#[test]
fn screenshots_of_the_spectrum() {
    let script =
        format!("{}settle; {}settle; wait 40; shot chess-machine.png", pad("A^^A"), pad("vvv>>A"));
    check_shots(&Player::new(), "chess --face machine --seed 1", &script);
}
