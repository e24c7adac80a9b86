//! Tournaments, achievements and the Records screen.

use serde_json::{Value, json};

use crate::player::{Player, SEEDED, each};
use crate::screenshots::check_shots;

const TO_TOURNAMENT: &str = "pad DPadDown; pad South";
const TO_RECORDS: &str = "pad DPadDown; pad DPadRight; pad DPadRight; pad South";
const SAVE: &str = "saves/tournament.json";
const RECORDS: &str = "profiles/records.json";

/// One with records, whose tournament of four has one turn to go.
fn veteran() -> Player {
    Player::returning("format-1").inheriting("format-1", &format!("{SAVE} {RECORDS}"))
}

#[test]
fn a_whole_tournament_by_pad_alone() {
    let (player, script) = (Player::new(), include_str!("../data/tournament.script"));
    assert!(
        !["key ", "type ", "click "].iter().any(|other| script.contains(&format!("\n{other}")))
    );
    let states = player.play("--seed 1", script);

    // The script asks at the start of each turn, after its first flip, and on the podium.
    let (podium, turns) = states.split_last().unwrap();
    let saved = player.stored(SAVE);
    let games = saved["games"].as_array().unwrap();
    assert_eq!((podium["screen"].as_str(), turns.len()), (Some("tournament"), 2 * games.len()));
    for (turn, game) in turns.chunks(2).zip(games) {
        assert_eq!([&turn[0]["game"], &turn[1]["game"]], [game; 2]);
        assert_ne!(turn[0]["face"], turn[1]["face"], "{game}");
        assert_eq!(player.stored(&format!("saves/{}.json", game.as_str().unwrap())), Value::Null);
    }
    let stated =
        script.lines().filter_map(|line| line.split_once(" points.")?.0.rsplit(' ').next());
    let points: Vec<u32> = stated.map(|points| points.parse().unwrap()).collect();
    assert_eq!((&saved["points"], points.len()), (&json!(points), games.len()));
    let records = player.stored(RECORDS);
    assert_eq!(records["best_total"], points.iter().sum::<u32>());
    assert!(records["earned"].as_array().unwrap().contains(&json!("full-card")));
}

#[test]
fn a_friends_code_gives_the_same_challenge_by_keyboard_or_pad() {
    let begin = |seed: u8, entry: &str| {
        let player = Player::new();
        let script = format!("{TO_TOURNAMENT}; {entry}; pad South; pad South");
        let state = player.finish(&format!("--seed {seed}"), &script);
        assert_eq!(state["game"], "guess");
        (player.stored(SAVE)["code"].as_str().unwrap().to_owned(), state)
    };
    let by_pad = "pad DPadUp; pad DPadRight; pad DPadRight; pad South;
                  pad DPadUp; pad DPadRight; pad DPadDown; pad South";
    let (usual, turned) = (begin(1, "wait 1"), begin(1, by_pad));
    assert!(usual.0[..1] != turned.0[..1] && usual.0[2..] == turned.0[2..], "{}", turned.0);
    assert_eq!(begin(2, &format!("type 0{}", turned.0.to_lowercase())), turned);
}

#[test]
fn a_turn_cannot_be_flipped_rewound_or_played_again_and_its_score_is_kept() {
    let player = Player::new();
    let script = format!(
        "{TO_TOURNAMENT}; pad South; pad South; state; pad Select; pad LeftTrigger2 30; state;
         pad Start; pad DPadDown; pad South; pad South; wait 80; state"
    );
    let states = player.play("--seed 1", &script);
    assert!(states.iter().all(|state| state["face"] == states[0]["face"] && state["events"] == 1));
    assert_eq!(player.stored(SAVE)["points"], json!([0]));

    let script = format!(
        "{TO_TOURNAMENT}; pad South; pad South; state; pad Start; pad DPadDown;
         pad South; wait 80; pad South; state; pad South; pad South; state"
    );
    assert_eq!(each(&player.play("", &script), "game"), ["guess", "-", "craps"]);
    assert_eq!(player.stored(SAVE)["points"], json!([0, 0]));
}

#[test]
fn an_achievement_and_the_statistics_outlast_the_run() {
    let player = Player::new();
    player.play(SEEDED, "type 5; key Tab; type 1; settle; key Tab; type 2; wait 2");
    player.play("guess", "wait 60");
    let records = player.stored(RECORDS);
    let tally = &records["games"]["guess"];
    assert_eq!(records["earned"], json!(["two-faced"]));
    assert_eq!([&tally["finished"], &tally["flips"], &tally["finished_on_machine"]], [1, 2, 0]);
    let frames = ["machine_frames", "remake_frames"].map(|face| tally[face].as_u64().unwrap());
    assert!(0 < frames[0] && frames[0] < 60 && frames[1] > 60, "{frames:?}");
}

#[test]
fn screenshots_of_setting_up() {
    let script = format!("{TO_TOURNAMENT}; wait 40; shot tournament-setup.png");
    check_shots(&Player::new(), "--seed 1", &script);
}

#[test]
fn a_turn_can_be_left_for_home_and_the_tournament_waits() {
    let player = Player::new();
    let script = format!(
        "{TO_TOURNAMENT}; pad South; pad South; pad Start; pad DPadUp; pad DPadUp; pad South"
    );
    assert_eq!(player.finish("", &script)["screen"], "home");
    assert_eq!(player.stored(SAVE)["attempts"], 1);
}

#[test]
fn screenshots_of_the_last_turn_the_podium_and_the_records() {
    let player = veteran();
    let script = format!(
        "{TO_TOURNAMENT}; wait 50; shot tournament-standings.png; pad South; wait 40;
         shot tournament-card.png; pad South; pad Start; pad DPadDown; pad South; wait 80; pad South;
         wait 70; shot tournament-podium.png; pad East; wait 240; pad DPadRight; pad DPadRight;
         pad South; wait 40; shot records.png"
    );
    check_shots(&player, "", &script);
    assert_eq!(player.stored(RECORDS)["tournaments"], 4);
    assert_eq!(player.finish("", TO_RECORDS)["screen"], "records");
}
