//! Craps, from the home screen and on both faces.

use flipside_needs::needs;
use serde_json::json;

use crate::player::{Player, shows};
use crate::test_data::test_data;

#[test]
fn a_pad_alone_gives_a_name_once_and_plays_on_both_faces() {
    let player = Player::new();
    let script =
        "pad DPadRight; pad South; state; pad DPadUp; pad DPadUp; pad DPadRight; pad DPadDown;
                  pad DPadDown; pad DPadDown; pad South; pad Select; state; wait 2;
                  pad DPadRight; pad South; state; wait 2; pad South; state";
    let states = player.play("--seed 3", script);
    assert_eq!(states[0]["screen"], "name");
    assert_eq!(player.stored("profiles/player.json")["name"], "B9");
    assert!(shows(&states[1], "B9"));
    assert_eq!((&states[2]["remake"]["bet"], &states[3]["events"]), (&25.into(), &2.into()));

    let resumed = player.finish("", "pad DPadRight; pad South; pad Select; pad South");
    assert_eq!((&resumed["face"], &resumed["events"]), (&"remake".into(), &3.into()));
}

#[test]
fn the_drawn_keyboard_types_a_bet_by_mouse() {
    let state = Player::new()
        .finish("craps --face machine", "settle; click 824 408; click 1000 408; click 1198 492");
    assert_eq!(state["remake"]["bet"], 37);
}

#[needs(TEST_DATA)]
#[test]
fn the_original_shows_the_remakes_history_and_comes_back_from_the_prompt() {
    let player = Player::new();
    player.import(&test_data("originals/craps.txt"));
    let script = "key Tab; type ABC\\n; type 6 7 * .\\n; state; key Escape; key Enter; state;
                  key Tab; type 25\\n; key Enter; key Tab; state";
    let states = player.play("craps --seed 3", script);
    assert!(shows(&states[0], "ABC? MSG # 0") && shows(&states[0], "42 OK"));
    assert!(!shows(&states[1], "MSG"));
    let dice = &states[2]["remake"]["dice"];
    assert!(shows(&states[2], "Enter bet: 25"));
    assert!(shows(&states[2], &format!("You rolled {} + {} =", dice[0], dice[1])));
}

#[test]
fn a_roll_on_the_machine_settles_a_side_bet_made_at_the_table() {
    let player = Player::new();
    let stored = || player.stored("profiles/craps.json")["side_bets"].clone();
    // The chip of $25, the Field and the line.
    player.play("craps --seed 3", "click 288 584; click 270 380; click 270 492");
    assert_eq!(stored()["stakes"][1], 25);
    // A chip on the 4, and its cross.
    for (script, stake) in [("click 200 270", 25), ("click 142 206", 0)] {
        player.play("craps", script);
        assert_eq!(stored()["stakes"][6], stake);
    }
    let state = player.finish("craps", "key Tab; settle; key Space");
    let total: u64 = [0, 1].map(|die| state["remake"]["dice"][die].as_u64().unwrap()).iter().sum();
    let won = match total {
        2 => 50,
        12 => 75,
        3 | 4 | 9..=11 => 25,
        _ => -25,
    };
    assert_eq!((&state["events"], &stored()["winnings"]), (&2.into(), &json!([[1, won]])));
}

#[test]
fn a_mouse_or_a_pad_alone_plays_a_round_and_cashes_out() {
    for script in [
        "click 270 492; click 270 492; click 1130 611; click 1130 611",
        "pad South; pad South; pad West; pad West",
    ] {
        let state = Player::new().finish("craps --seed 3", script);
        assert_eq!(
            (&state["remake"]["phase"], &state["remake"]["bankroll"]),
            (&"over".into(), &990.into())
        );
    }
}

#[test]
fn format_1_opens_whole() {
    let player = Player::returning("format-1");
    let state = player.finish("craps", "");
    assert!(shows(&state, "ADA") && state["remake"]["bankroll"] == 5);
    let profile = player.stored("profiles/craps.json");
    // Its side purse has gone into the wallet.
    assert_eq!([&profile["best_bankroll"], &profile["side_bets"]["winnings"][0][1]], [1240, 180]);
}

#[test]
fn format_3_keeps_the_stakes_and_the_winnings_of_side_bets() {
    let player = Player::new().inheriting("format-3", "saves/craps.json profiles/craps.json");
    let before = player.stored("profiles/craps.json");
    assert_eq!(player.finish("craps", "key Tab")["events"], 2);
    assert_eq!(player.stored("profiles/craps.json"), before);
}

#[test]
fn going_broke_ends_the_game_on_either_face() {
    for (face, roll) in [("machine", "key Space"), ("remake", "click 480 120")] {
        // The last $5 is lost about half the time, so a few seeds are enough to see it.
        let went_broke = (1..12).any(|seed| {
            let player = Player::returning("format-1");
            let mut save = player.stored("saves/craps.json");
            save["seed"] = seed.into();
            player.write("data/saves/craps.json", save.to_string());
            let script = format!("type 5\\n{}", format!("; {roll}; state").repeat(8));
            let states = player.play(&format!("craps --face {face}"), &script);
            let broke = states.iter().find(|state| state["remake"]["bankroll"] == 0);
            broke.inspect(|state| assert_eq!(state["remake"]["phase"], "over")).is_some()
        });
        assert!(went_broke, "{face}");
    }
}
