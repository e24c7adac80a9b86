//! Keyboard, gamepad and mouse each suffice alone, on both faces.

use crate::player::{Player, SEEDED, brief, briefs, pad, shows};
use crate::screenshots::check_shots;

/// From the home screen: 6 on the vault, 1 on the machine, 2 on the vault, again, then home.
fn check_tour(steps: [&str; 7]) {
    let states =
        Player::new().play("--seed 3", &steps.map(|step| format!("{step}; state")).join(";"));
    let expected = [
        "play remake house playing 3",
        "play machine house playing 2",
        "play remake house playing 1",
        "play remake house won 1",
        "play remake house playing 3",
        "pause remake house playing 3",
        "home",
    ];
    assert_eq!(briefs(&states), expected);
    assert!(shows(&states[1], "6 is too high"));
    assert!(shows(&states[2], "1 is too low"));
    assert!(shows(&states[3], "2 fits"));
    assert_eq!((&states[3]["events"], &states[4]["events"]), (&4.into(), &1.into()));
}

#[test]
fn keyboard_alone() {
    check_tour([
        "key Enter",
        "key Digit6; key Tab",
        "type x1\\n; key F1",
        "key ArrowRight; key Enter",
        "key Enter",
        "key Escape",
        "key ArrowUp; key ArrowUp; key Enter",
    ]);
}

#[test]
fn gamepad_alone_from_home_to_a_win() {
    check_tour([
        "pad South",
        "pad DPadLeft; pad DPadLeft; stick -1 0; stick -0.8 0.3; pad South; pad Select",
        "pad DPadLeft; pad DPadLeft; pad DPadLeft; stick -1 0; stick -1 0; pad South; pad Select",
        "stick 1 0; pad South",
        "pad South",
        "pad Start",
        "stick 0 1; pad DPadUp; pad South",
    ]);
}

#[test]
fn mouse_alone() {
    check_tour([
        "click 300 300",
        "click 579 414; click 1070 692",
        "click 214 618; click 1070 692",
        "click 739 298",
        "click 640 692",
        "click 1200 692",
        "wait 20; click 850 518",
    ]);
}

fn first_guess(script: &str) -> serde_json::Value {
    let player = Player::new();
    player.play(SEEDED, script);
    player.stored("saves/guess.json")["events"][1]["event"]["guess"].take()
}

#[test]
fn a_held_direction_repeats_and_a_light_tilt_does_nothing() {
    let guessed = |turn: &str| first_guess(&format!("{turn}; pad South"));
    assert_eq!(guessed("stick 0.3 0 60"), 0);
    assert_eq!(guessed("pad DPadRight 20"), 1);
    assert_eq!(guessed("stick 1 0 41"), 4);
}

#[test]
fn enter_after_a_typed_digit_does_not_spend_a_second_try() {
    assert_eq!(brief(&Player::new().finish(SEEDED, "type 6\\n")), "play remake house playing 2");
    assert_eq!(brief(&Player::new().finish(SEEDED, "type 666")), "play remake house lost 0");
}

#[test]
fn presses_within_one_frame_keep_their_order() {
    // A hold of no frames puts the press and the release in the same one.
    let state = Player::new().finish(SEEDED, "key Digit6 0; key Tab 0; key Digit1 0");
    assert_eq!(brief(&state), "play machine house playing 1");
}

#[test]
fn a_paused_game_takes_no_guesses() {
    let state = Player::new().finish(SEEDED, "key Escape; key Digit6; key Tab; pad East");
    assert_eq!(brief(&state), "play remake house playing 3");
}

#[test]
fn a_script_gives_the_same_result_every_time() {
    let script = "type 45; state; key Tab; type 0; key Enter; state; key Tab; type 77; state";
    let run = || Player::new().play("guess --face machine --seed 11", script);
    assert_eq!(run(), run());
}

#[test]
fn in_the_split_view_the_leader_plays_on_and_a_flip_ends_it() {
    let script =
        "key F4; key Digit6; state; key Tab; type 1; state; pad RightTrigger2; type 2; state";
    let states = Player::new().play(SEEDED, script);
    let expected = ["remake house playing 2", "machine house playing 1", "machine house won 1"];
    assert_eq!(briefs(&states), expected.map(|state| format!("play {state}")));
}

#[test]
fn in_the_split_view_the_mouse_finds_things_where_they_are_drawn() {
    let guessed = |script: &str| first_guess(&format!("{script}; settle"));
    // The dial's 6 shrinks into the left half, and comes back.
    assert_eq!(guessed("key F4; wait 60; click 285 371"), 6);
    assert_eq!(guessed("key F4; wait 60; key F4; wait 60; click 579 414"), 6);
    assert_eq!(guessed("key Tab; key F4; wait 60; click 799 581"), 1);
}

#[test]
fn a_flip_carries_the_dials_digit_to_the_machines_keys_and_back() {
    assert_eq!(first_guess(&pad(">>>>F>A?")), 5);
    assert_eq!(first_guess(&pad("F<<F<A?")), 7);
}

#[test]
fn what_the_strip_has_no_room_for_is_a_click_away_beside_the_pause_menu() {
    let player = Player::new();
    let click = |y: u32| format!("key Escape; wait 20; click 1188 {y}; wait 4; state");
    let states = player.play(SEEDED, &format!("key Digit6; {}; {}", click(270), click(350)));
    assert_eq!(player.stored("profiles/guess.json")["coach"], true);
    assert_eq!(briefs(&states), ["play remake house playing 2", "play remake house playing 3"]);
}

#[test]
fn screenshot_of_the_pause_menus_controls_for_a_pad() {
    check_shots(
        &Player::new(),
        "craps --seed 1",
        "pad DPadUp; pad Start; wait 40; shot pause-controls.png",
    );
}
