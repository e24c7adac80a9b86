//! The inspector, over each game.

use flipside_needs::needs;
use serde_json::Value;

use crate::games::games;
use crate::player::{Player, SEEDED, brief, each, pad, shows};
use crate::screenshots::check_shots;
use crate::test_data::test_data;

fn named_player() -> Player {
    Player::new().inheriting("format-1", "profiles/player.json")
}

/// What the inspector shows at each `state`.
fn inspected(player: &Player, arguments: &str, script: &str) -> Vec<Value> {
    let states = player.play(arguments, script);
    states.into_iter().map(|mut state| state["inspector"].take()).collect()
}

#[test]
fn the_copy_takes_keys_while_the_game_waits_and_closing_returns_to_it() {
    let script =
        "type 6; state; key F12; key Digit2; wait 30; state; key Escape; state; type 2; state";
    let mut states = Player::new().play(SEEDED, script);
    assert_eq!(brief(&states[1]), "inspector remake house playing 2");
    assert_ne!(states[1]["inspector"]["text"], states[0]["text"]);
    states[0]["ranked"] = false.into();
    assert_eq!(states[2], states[0]);
    assert_eq!(states[3]["remake"]["phase"], "won");
}

#[test]
fn a_player_is_asked_before_a_look_costs_a_record_and_may_decline() {
    let player = Player::new();
    for open in ["key F12".to_owned(), pad("S^^^A")] {
        let script = format!("ask; {open}; state; key Enter; state; {open}; key Escape; state");
        let states = player.play(SEEDED, &script);
        assert_eq!(each(&states, "screen"), ["question", "play", "play"]);
        assert!(states.iter().all(|state| state["ranked"] == true && state["inspector"].is_null()));
    }
    let looked = player.finish(SEEDED, "ask; key F12; key ArrowRight; key Enter");
    assert_eq!((&looked["screen"], &looked["ranked"]), (&"inspector".into(), &false.into()));

    // With nothing left to lose, nothing is asked.
    let states = player.play(SEEDED, "ask; key F12; state; key Escape; type 2; state");
    assert_eq!(states[0]["screen"], "inspector");
    assert_eq!(
        (&states[1]["remake"]["phase"], &states[1]["ranked"]),
        (&"won".into(), &false.into())
    );
    assert_eq!(player.stored("profiles/guess.json")["won"], 0);
}

#[test]
fn a_tournaments_turn_cannot_be_inspected() {
    let script = format!(
        "go tournament; {}key F12; state; ask; key F12; state; pad Start; key F12; state",
        pad("AA")
    );
    assert_eq!(each(&Player::new().play("--seed 1", &script), "screen"), ["play", "play", "pause"]);
}

#[test]
fn screenshots_of_the_question() {
    let script = "ask; wait 30; key F12; wait 40; shot inspector-question.png";
    check_shots(&Player::returning("format-1"), "guess --size 960x540", script);
}

#[test]
fn a_keyboard_steps_breaks_counts_and_edits() {
    let script = "type 6; key F12; key F5; state; key F11; state; key ShiftLeft+F11; state;
                  key F9; key Enter; key ArrowRight; key Enter; key Enter; key ArrowRight; key ArrowRight; key Enter;
                  key F5; state; key F9;
                  key PageDown; key PageDown; key PageDown; key Enter; key ArrowRight; key Enter;
                  type 300\\n; key Backspace; key Backspace; key Backspace; type $7\\n; state";
    let seen = inspected(&Player::new(), SEEDED, script);
    assert_eq!(seen[0]["status"], "Paused");
    assert_ne!(seen[1]["line"], seen[0]["line"]);
    assert_eq!(seen[2], seen[0]);
    assert_eq!((&seen[3]["status"], &seen[3]["line"]), (&"Breakpoint".into(), &seen[0]["line"]));
    let cycles = |index: usize| seen[index]["cycles"].as_i64().unwrap();
    assert_eq!(seen[3]["counted"], cycles(3) - cycles(0));
    assert_eq!(seen[3]["variables"]["SECRET"], "$02 = 2");
    assert_eq!(seen[4]["variables"]["SECRET"], "$07 = 7");
}

#[test]
fn a_pad_opens_it_from_the_pause_menu_and_watches_a_variable_change() {
    let script = "type 6; pad Start; pad DPadUp; pad DPadUp; pad DPadUp; pad South;
                  pad RightTrigger; pad RightTrigger; pad RightTrigger; pad DPadDown; pad South; pad South;
                  pad Select; pad DPadRight; pad South; wait 30; state; pad Start; state";
    let states = Player::new().play(SEEDED, script);
    assert_eq!(states[0]["inspector"]["status"], "TRIES_LEFT changed");
    assert_eq!(brief(&states[1]), "play remake house playing 2");
}

#[test]
fn a_mouse_pauses_slows_and_types() {
    let script = "type 6; key F12; click 815 40; state; click 1215 40; click 815 40; wait 58; click 815 40; state";
    let seen = inspected(&Player::new(), SEEDED, script);
    let ran = seen[1]["cycles"].as_i64().unwrap() - seen[0]["cycles"].as_i64().unwrap();
    assert!((90_000..120_000).contains(&ran), "a tenth of a second is not {ran} cycles");
    let seen = inspected(&Player::new(), SEEDED, "type 6; key F12; click 166 617; wait 30; state");
    assert!(shows(&seen[0], "1 is too low"), "{}", seen[0]);
}

#[test]
fn a_click_in_the_margin_of_a_row_sets_its_breakpoint() {
    let player = Player::new().with("loop.6502", "again: INX\n  INY\n  NOP\n  JMP again\n");
    let script = "key ControlLeft+KeyI; wait 5; click 795 305; wait 5";
    let state = player.finish("open loop.6502", script);
    assert_eq!(state["workbench"]["status"], "Breakpoint");
    assert_eq!(state["workbench"]["line"], 3);
}

#[test]
fn in_the_workbench_it_steps_the_open_program() {
    let player = Player::new();
    player.write("sum.6502", "start: LDA #1\n  CLC\n  ADC #2\n  STA $10\n  BRK\n");
    let script = "settle; key ControlLeft+KeyI; state; key ShiftLeft+F11; pad LeftTrigger2; state;
                  key F11; state";
    let states = player.play("open sum.6502", script);
    let cycles: Vec<_> = states.iter().map(|state| &state["workbench"]["cycles"]).collect();
    assert_eq!(cycles, [9, 4, 6]);
}

#[test]
fn a_step_over_comes_back_past_data_that_follows_the_call() {
    let player = Player::new();
    let source = "start: JSR skip\n  DCB 7\n  LDA #1\n  BRK\nskip: TSX\n  INC $0101,X\n  RTS\n";
    player.write("skip.6502", source);
    let script = "key F1; key ControlLeft+KeyB; key ControlLeft+KeyR; state; key F10; state";
    let states = player.play("open skip.6502", script);
    assert_eq!(states[0]["workbench"]["status"], "Breakpoint");
    assert_eq!(states[1]["workbench"]["status"], "Paused");
    assert_eq!([0, 1].map(|at| &states[at]["workbench"]["line"]), [1, 3]);
}

/// Steps until the program's own source comes up, and gives the file that it is in.
fn first_file(player: &Player, game: &str) -> String {
    let steps = "key F11; state;".repeat(12);
    let opening = format!(
        "settle; key F12; key Digit1; key F5; key F9; key F5; key Tab; key Enter; wait 20; {steps}"
    );
    let seen = inspected(player, &format!("{game} --seed 3"), &opening);
    let found =
        seen.iter().find(|seen| seen["source"].as_str().is_some_and(|line| !line.is_empty()));
    let found = found.unwrap_or_else(|| panic!("{game}: {}", seen[0]));
    assert!(!found["variables"].as_object().unwrap().is_empty(), "{found}");
    found["line"].as_str().unwrap().split(':').next().unwrap().to_owned()
}

fn is_ours(game: &str, file: &str) -> bool {
    flipside_assets::find(&format!("{game}/{file}")).is_some()
}

#[test]
fn every_house_edition_has_its_source_and_symbols() {
    for game in games() {
        assert!(is_ours(&game.id, &first_file(&named_player(), &game.id)), "{}", game.id);
    }
}

#[needs(TEST_DATA)]
#[test]
fn every_original_has_its_source_and_symbols() {
    let player = named_player();
    player.import(&test_data("originals"));
    let files: Vec<_> = games().iter().map(|game| first_file(&player, &game.id)).collect();
    // The article on Hi/Lo has no code, and the original of chess is one routine in our program.
    assert_eq!([0, 1, 2, 4].map(|at| &files[at]), ["guess", "craps", "buttons.spin", "blast"]);
    assert!(files[3].ends_with(".asm"));
}

#[test]
fn screenshots_of_each_machines_view() {
    for (game, opening) in [
        ("guess", "type 6"),
        ("craps", "settle"),
        ("hilo", "wait 40"),
        ("blast", "settle"),
        ("chess", "settle"),
    ] {
        let script = format!(
            "{opening}; key F12; wait 5; key F5; key PageUp; key PageUp; wait 30; shot inspector-{game}.png"
        );
        check_shots(&named_player(), &format!("{game} --seed 3"), &script);
    }
}
