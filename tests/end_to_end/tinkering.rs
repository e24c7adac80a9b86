//! Edits made in play: by the kit and by script, and how they last.

use flipside_needs::needs;
use serde_json::{Value, json};

use crate::games::games;
use crate::player::{Player, SEEDED, brief, each, files, outcome, pad, states};
use crate::screenshots::check_shots;
use crate::test_data::test_data;

#[needs(TEST_DATA)]
#[test]
fn the_original_guess_takes_a_new_secret_and_nine_tries() {
    let player = Player::new();
    player.import(&test_data("originals/guess.txt"));
    let script = "poke SECRET_NUM 3; poke GUESSES_LEFT 9; type 01245678; state; type 3; state";
    let seen = player.play(SEEDED, script);
    assert_eq!(
        [brief(&seen[0]), brief(&seen[1])],
        ["play remake original playing 1", "play remake original won 1"]
    );
}

#[test]
fn a_poke_lasts_through_a_flip_and_a_restart_and_goes_in_a_rewind() {
    let player = Player::new();
    let seen = player.play(SEEDED, "state; poke tries_left $C; key Tab; type 9; state");
    assert_eq!(
        [&seen[0]["tinkered"], &seen[1]["tinkered"], &seen[1]["ranked"]],
        [false, true, false]
    );
    assert_eq!(brief(&seen[1]), "play machine house playing 11");
    assert_eq!(player.finish("guess", ""), seen[1]);
    assert_eq!(player.stored("saves/guess.json")["format"], 2);
    let rewound = player.finish("guess", "key F3; settle; key F3");
    assert_eq!((&rewound["remake"], &rewound["tinkered"]), (&seen[0]["remake"], &json!(false)));
}

#[test]
fn a_bad_poke_is_refused_with_the_reason_and_changes_nothing() {
    for (poke, cause) in [("NOTHING 1", "NOTHING"), ("SECRET 256", "256"), ("$10000 1", "$10000")] {
        let output =
            Player::new().scripted(SEEDED, &format!("state;poke {poke};state")).output().unwrap();
        let seen = states(&String::from_utf8_lossy(&output.stdout));
        assert_eq!(seen[0], seen[1]);
        let message = outcome(output).unwrap_err();
        assert!(
            message.contains("script.txt:2: the poke was refused") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn six_presses_poke_a_variable_in_any_game_with_the_question_asked() {
    for game in games() {
        let turn = if game.id == "chess" { ">^" } else { "^" };
        let seen = Player::new().play(
            &format!("{} --seed 3", game.id),
            &format!("ask; wait 10; {}", pad(&format!("FR?R?{turn}?"))),
        );
        assert_eq!(each(&seen, "screen"), ["question", "kit", "kit"]);
        assert_eq!([&seen[1]["tinkered"], &seen[2]["tinkered"]], [false, true], "{}", seen[2]);
    }
}

#[test]
fn the_kit_finds_the_line_that_spends_a_try_and_makes_it_give_one() {
    let seen = Player::new().play(SEEDED, &pad("FR>X?A?AF?A?FRY?"));
    assert!(seen[0]["kit"]["source"].as_str().unwrap().ends_with("dec TRIES_LEFT"), "{}", seen[0]);
    assert!(seen[1]["kit"]["patches"][0].as_str().unwrap().contains("count up"), "{}", seen[1]);
    assert_eq!(
        [brief(&seen[2]), brief(&seen[3])],
        ["play remake house playing 3", "play remake house playing 4"]
    );
    assert_eq!(seen[4]["screen"], "inspector");
}

#[test]
fn a_keyboard_types_a_number_and_a_mouse_turns_one_and_takes_it_back() {
    let script = "key Tab; key PageDown; type 200; state; click 795 130; wait 20; click 795 110; state; click 380 578; state";
    let seen = Player::new().play(SEEDED, script);
    let positions: Vec<_> = seen
        .iter()
        .map(|state| [&state["remake"]["secret"], &state["remake"]["tries_left"]])
        .collect();
    assert_eq!(positions, [[200, 3], [200, 4], [200, 3]]);
}

#[test]
fn one_press_takes_back_the_edit_that_stopped_the_machine() {
    let seen =
        Player::new().play(SEEDED, "poke judge 0; type 5; state; pad South; state; type 2; state");
    assert!(seen[0]["stopped"].as_str().unwrap().contains("ended"), "{}", seen[0]);
    assert_eq!((&seen[1]["stopped"], &seen[1]["tinkered"]), (&Value::Null, &json!(false)));
    assert_eq!(seen[2]["remake"]["phase"], "won");
}

/// Whether a poke fits is the machine's affair, so a refusal is the one failure allowed.
#[test]
fn the_remakes_and_the_kit_draw_the_ends_of_every_variables_range() {
    for game in games() {
        let captions = flipside_assets::text(&format!("{}/variables.txt", game.id));
        let house = captions.split("\n# ").next().unwrap();
        let names = Vec::from_iter(house.lines().filter_map(|line| line.strip_prefix("## ")));
        let mut tinkered = 0;
        for name in &names {
            for ends in [[0, -32768, i32::MIN], [255, 32767, i32::MAX]] {
                let pokes = ends.map(|value| format!("poke {name} {value};")).concat();
                let script =
                    format!("wait 10; {pokes} state; {}; settle; {} wait 5", game.demo, pad("FR"));
                let output = Player::new()
                    .scripted(&format!("{} --seed 3", game.id), &script)
                    .output()
                    .unwrap();
                tinkered += usize::from(
                    states(&String::from_utf8_lossy(&output.stdout))[0]["tinkered"] == true,
                );
                let errors = outcome(output).err().unwrap_or_default();
                assert!(
                    errors.lines().all(|line| line.contains("the poke was refused")),
                    "{name}: {errors}"
                );
            }
        }
        assert!(tinkered > 0, "{}", game.id);
    }
}

#[test]
fn a_friend_watches_a_tinkered_game_to_the_same_end() {
    let (player, friend) = (Player::new(), Player::new());
    let end = player
        .play(SEEDED, "poke TRIES_LEFT 5; type 98762; state; go replays; pad RightTrigger")
        .remove(0);
    friend.import(&files(&player.path("data/exports"))[0]);
    let watched = friend.finish("", "go replays; pad South; wait 600");
    assert_eq!(
        (brief(&watched), &watched["text"]),
        ("play remake house won 1".to_owned(), &end["text"])
    );
}

#[test]
fn every_file_of_format_2_is_understood() {
    let player = Player::new().inheriting("format-2", "");
    for (game, field, value) in [
        ("guess", "tries_left", json!(10)),
        ("craps", "bankroll", json!(-300)),
        ("hilo", "dial", json!(120)),
        ("blast", "player", json!(14)),
        ("chess", "fen", json!("rnb1kbnr/pppppppp/8/8/QQQ5/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")),
    ] {
        let state = player.finish(game, "");
        assert_eq!(
            (&state["tinkered"], &state["remake"][field]),
            (&json!(true), &value),
            "{state}"
        );
    }
    // The one is edited source, and the other a poke and a patch.
    for (row, tries_left) in [("", 8), ("pad DPadDown;", 4)] {
        let end = player.finish("", &format!("go replays; {row} pad South; wait 600"));
        assert_eq!(brief(&end), format!("play remake house won {tries_left}"));
    }
    assert_eq!(states(&player.run("heist --list").unwrap())[0]["stars"], 3);
}

#[test]
fn screenshot_of_a_machine_that_has_stopped() {
    check_shots(
        &Player::new(),
        &format!("{SEEDED} --size 960x540"),
        "wait 400; poke judge 0; type 5; settle; wait 30; shot stopped.png",
    );
}

#[test]
fn screenshots_of_the_kit() {
    let script = format!(
        "type 6; {} wait 30; shot kit.png; {} wait 30; shot kit-patches.png; go chess; {} settle; wait 30; shot kit-board.png",
        pad("FR^>"),
        pad("X?A"),
        pad("FRAA^^")
    );
    check_shots(&Player::new(), SEEDED, &script);
}

#[test]
fn screenshots_of_what_no_fair_game_holds() {
    let script = ["guess", "craps", "hilo", "chess", "blast"]
        .map(|game| format!("go {game}; settle; wait 330; shot tinkered-{game}.png"));
    check_shots(
        &Player::new()
            .inheriting("format-2", "saves")
            .inheriting("format-1", "profiles/first-run.json profiles/player.json"),
        "--size 960x540",
        &script.join(";"),
    );
}
