//! Challenges and runs as a player meets them. `src/rules/challenge_tests` plays every one.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::legibility::check_text;
use crate::player::{Player, each, outcome, pad, states};
use crate::screenshots::check_shots;

/// Long enough for the pause after a round.
pub const REST: &str = "wait 170;";

/// Opens so many vaults, with the secrets that earlier runs of the same script have shown.
pub fn open_vaults(
    player: impl Fn() -> Player,
    arguments: &str,
    start: &str,
    count: usize,
    between: &str,
) -> String {
    let mut script = start.to_owned();
    for _ in 0..count {
        let secret = player().finish(arguments, &script)["remake"]["secret"].as_u64().unwrap();
        script += &format!("key Digit{secret}; {REST} {between}");
    }
    script
}

#[test]
fn the_ladder_lists_eight_a_game_and_a_third_need_both_faces() {
    let listed = states(&Player::new().run("challenge --list").unwrap());
    assert_eq!(HashSet::<_>::from_iter(each(&listed, "id")).len(), 40);
    assert_eq!(HashSet::<_>::from_iter(each(&listed, "game")).len(), 5);
    assert!(3 * listed.iter().filter(|it| it["both_faces"] == true).count() >= listed.len());
    let message = Player::new().run("challenge moon").unwrap_err();
    assert!(message.contains("no challenge `moon`"), "{message}");
}

#[test]
fn every_challenge_and_run_starts_flips_and_is_not_won_by_idling() {
    let player = Player::new();
    let listed = states(&player.run("challenge --list").unwrap());
    let rungs = each(&listed, "id").into_iter().map(|id| format!("challenge {id}"));
    let runs = HashSet::<_>::from_iter(each(&listed, "game"))
        .into_iter()
        .map(|game| format!("run {game}"));
    for arguments in rungs.chain(runs) {
        let seen = player.play(&arguments, &pad("?F?F?"));
        assert_eq!(each(&seen, "face"), ["remake", "machine", "remake"], "{arguments}");
        assert_eq!(
            (&seen[2]["challenge"]["stars"], &seen[2]["ranked"]),
            (&json!(0), &json!(false))
        );
    }
}

#[test]
fn home_leads_to_the_first_rung_and_its_stars_open_the_third() {
    let player = Player::new();
    let script = open_vaults(Player::new, "", &pad("^>A?>>A?<<A?"), 5, "");
    let seen = player.play("", &format!("{script} state; {}", pad("A?")));
    assert_eq!(each(&seen, "screen").join(" "), "challenges challenges play outcome challenges");
    assert_eq!(seen[3]["challenge"]["stars"], 3);
    assert_eq!(
        player.stored("profiles/challenges.json")["stars"],
        json!({ "guess-down-the-middle": 3 })
    );
    assert!(
        player.stored("profiles/guess.json").is_null() && !player.path("data/replays").exists()
    );
    let third = player.finish("", &format!("go challenges; {}", pad(">>A")));
    assert_eq!(third["challenge"]["id"], "craps-in-the-dark");
}

#[test]
fn a_turn_on_the_wrong_face_is_refused_and_nothing_can_be_poked_or_rewound() {
    let script = "key Tab; type 4; state; key Tab; type 4; pad LeftTrigger2 40; key Tab; pad RightTrigger; state";
    let seen = Player::new().play("challenge guess-lights-out", script);
    assert_eq!([&seen[0]["events"], &seen[1]["events"]], [1, 2]);
    assert_eq!(seen[1]["screen"], "play");
    let poked =
        Player::new().scripted("challenge guess-lights-out", "poke SECRET 3").output().unwrap();
    assert!(outcome(poked).unwrap_err().contains("cannot be poked"));
}

#[test]
fn a_run_of_vaults_is_banked_or_risked_and_goes_on_from_home() {
    let player = Player::new();
    let risked = open_vaults(Player::new, "run guess", "", 1, &pad("?>A"));
    let script = open_vaults(Player::new, "run guess", &risked, 1, &pad("?"));
    let seen = player.play("run guess", &script);
    assert_eq!(each(&seen, "screen"), ["choice", "choice"]);
    // The second vault's $150 is doubled.
    let seen = player.play("", &format!("{} wait 40; {}", pad("^A"), pad("?A?SvA?")));
    assert_eq!(each(&seen, "screen"), ["choice", "play", "outcome"]);
    let scores = Vec::from_iter(seen.iter().map(|state| &state["challenge"]["score"]));
    assert_eq!(scores, [0, 400, 400]);
    assert_eq!(player.stored("profiles/challenges.json")["best"]["guess-run"], 400);
}

#[test]
fn a_pad_wins_hands_with_the_chip_that_it_has_chosen() {
    // The first hand picks $1 for the line and $50 for the Field, and they stay picked.
    let hands = ["<<<<<<<<< ^^RRRR AA>>AA", "AAA>>AA", "AA>>AA>>AA"];
    let script = hands.map(|presses| pad(presses) + "wait 70;" + REST);
    let end = Player::new().finish("challenge craps-play-the-field", &script.concat());
    assert_eq!(end["challenge"]["stars"], 3, "{end}");
}

#[test]
fn a_chip_that_is_clicked_once_the_line_is_down_leaves_its_next_stake_alone() {
    let bet = format!("{} click 348 584; {} wait 70; {REST}", pad("<<<<<<<<<A"), pad("AAA"));
    let end = Player::new()
        .finish("challenge craps-play-the-field", &format!("{bet} pad South; wait 60; pad South"));
    assert_eq!((&end["challenge"]["round"], &end["remake"]["bet"]), (&json!(2), &json!(1)));
}

/// Presses Confirm twice a second until a choice comes up.
fn first_table() -> String {
    let mash = "pad South; wait 30; state;";
    let seen = Player::new().play("run craps", &mash.repeat(40));
    let presses = each(&seen, "screen").iter().position(|&screen| screen == "choice").unwrap() + 1;
    "pad South; wait 30;".repeat(presses)
}

fn first_leg() -> String {
    let secret = &Player::new().finish("run hilo", "")["remake"]["secret"];
    format!("type {:02}; key Enter; {REST}", secret.as_u64().unwrap())
}

#[test]
fn mashing_confirm_takes_no_charm_but_a_press_that_is_meant_does() {
    let mashed = first_table() + &"pad South; wait 30;".repeat(3) + "state;";
    for meant in [pad(">A?"), format!("wait 90; {}", pad("A?"))] {
        let seen = Player::new().play("run craps", &(mashed.clone() + &meant));
        assert_eq!(each(&seen, "screen"), ["choice", "play"]);
    }
}

#[test]
fn the_nights_first_table_takes_two_side_bets_each_up_to_its_limit() {
    let player = Player::new();
    player.finish("run craps", &pad("^^>>^>>^>"));
    let stakes = &player.stored("saves/craps-run.json")["profile"]["side_bets"]["stakes"];
    assert_eq!(*stakes, json!([0, 50, 20, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
}

#[test]
fn the_nights_bumpers_put_a_bet_back_and_clear_the_table() {
    let field = |presses: &str| {
        let player = Player::new();
        player.finish("run craps", &format!("{} wait 80; {presses}", pad("^^>AA")));
        player.stored("saves/craps-run.json")["profile"]["side_bets"]["stakes"][1].clone()
    };
    let presses = ["", "pad RightTrigger", "pad RightTrigger; pad LeftTrigger"];
    assert_eq!(presses.map(field), [0, 50, 0]);
}

/// It cannot know what its last roll paid, so it must not say.
#[test]
fn screenshots_of_a_resumed_night() {
    let player = Player::new();
    player.finish("run craps", &format!("{} wait 120; pad South; wait 120", pad("^^>AA")));
    check_shots(&player, "run craps", "wait 60; shot craps-night-resumed.png");
}

#[test]
fn the_voyages_slower_way_puts_its_time_on_the_clock() {
    let detours = ["A", ">A"].map(|way| {
        let player = Player::new();
        let script = format!(
            "{} {} wait 40; key Digit0; key Enter; wait 5; {} wait 5",
            first_leg(),
            pad(way),
            pad("SvA")
        );
        player.finish("run hilo", &script);
        player.stored("saves/hilo-run.json")["tally"]["seconds"].as_i64().unwrap()
    });
    assert!(detours[0] >= 10 && detours[1] <= 0, "{detours:?}");
}

#[test]
fn the_runs_of_format_3_go_on() {
    let player = Player::new().inheriting("format-3", "");
    for game in ["guess", "craps", "hilo", "chess", "blast"] {
        let saved = player.stored(&format!("saves/{game}-run.json"));
        let state = player.finish(&format!("run {game}"), "");
        let events = saved["journal"]["events"].as_array().unwrap().len();
        assert!(state["events"] == events, "{state}");
        assert_eq!(state["challenge"]["round"], saved["tally"]["round"].as_u64().unwrap() + 1);
    }
    let stars = |it: &Value| it["stars"].as_u64().unwrap();
    assert_eq!(states(&player.run("challenge --list").unwrap()).iter().map(stars).sum::<u64>(), 3);
}

#[test]
fn a_run_of_format_3_keeps_the_way_or_the_charm_that_was_taken() {
    let player = Player::new().inheriting("format-3-forks", "");
    let [night, voyage] = ["run craps", "run hilo"].map(|run| player.finish(run, "wait 5"));
    assert_eq!(night["challenge"]["tip"], "Win $65 more in 5 throws.");
    assert_eq!((&voyage["challenge"]["fuel"], &voyage["screen"]), (&json!(23), &json!("play")));
}

#[test]
fn every_run_that_home_continues_is_paused_with_resume_under_the_pad() {
    for game in ["craps", "hilo", "chess"] {
        let player = Player::new().inheriting("format-3", &format!("saves/{game}-run.json"));
        let seen = player.play("", &format!("{} wait 5; {}", pad("^A"), pad("?A?")));
        assert_eq!(each(&seen, "screen"), ["pause", "play"], "{game}");
    }
}

#[test]
fn text_grows_and_fits_in_every_dossier() {
    let row = "pad DPadRight?".repeat(9) + "pad DPadDown;";
    check_text(Player::new, &format!("go challenges? {}", row.repeat(5)));
}

#[test]
fn screenshots_of_the_ladder_the_dark_the_stakes_and_a_result() {
    let player = || Player::new().inheriting("format-3", "profiles/challenges.json");
    let script = format!(
        "go challenges; pad DPadUp; pad DPadRight; wait 40; shot challenges.png; pad South; wait 20; key Digit4; wait 60; shot challenge-dark.png; {} wait 10; shot challenge-pause.png",
        pad("S")
    );
    check_shots(&player(), "", &script);
    let script = open_vaults(Player::new, "run guess", "", 1, "wait 20; shot stakes.png;");
    let ending = format!("{} wait 60; shot run-ended.png", pad("ASvA"));
    check_shots(&Player::new(), "run guess", &(script + &ending));
}

#[test]
fn screenshots_of_the_night_the_voyage_and_their_forks() {
    let counting = format!("{} wait 80; {} wait 20;", pad("^^>AA"), pad("^^^^^>"));
    check_shots(&Player::new(), "run craps", &format!("{counting} shot craps-night.png"));
    let script = format!("{} wait 20; shot craps-charms.png", first_table());
    check_shots(&Player::new(), "run craps", &script);
    let script =
        format!("wait 30; shot hilo-voyage.png; {} wait 20; shot hilo-fork.png", first_leg());
    check_shots(&Player::new(), "run hilo", &script);
    check_shots(&Player::new(), "challenge hilo-sprint", "wait 40; shot hilo-lagoon.png");
}
