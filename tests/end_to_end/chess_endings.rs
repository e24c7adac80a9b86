//! How a game of chess ends off the board, and what follows any end: the result and the review.

use serde_json::{Value, json};

use crate::player::{Player, pad};
use crate::screenshots::check_shots;

const CHESS: &str = "chess --seed 1";
const LEGAL: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";
/// The game's menu, from either face, and the ways from there to its buttons.
const MENU: &str = "SvA";
const TWO_PLAYERS: &str = "^^^>>A";
const CLOCK: &str = "vA";
const OFFER: &str = "v>>A";
const RESIGN: &str = "v<A";

fn plies(state: &Value) -> usize {
    state["remake"]["moves"].as_array().unwrap().len()
}

#[test]
fn a_resignation_asks_first_counts_as_a_loss_and_stops_either_face() {
    for face in ["remake", "machine"] {
        let player = Player::new();
        let script = format!(
            "{}; settle; {}",
            pad("A^^A"),
            pad(&format!("{MENU}{RESIGN}A? {MENU}{RESIGN}>A? B? F B? {MENU}^A>AB"))
        );
        let states = player.play(&format!("{CHESS} --face {face}"), &script);
        assert_eq!(states[0]["chess"]["result"], "*");
        for state in &states[1..] {
            let expected = (&json!({"resigned": "white"}), 2);
            assert_eq!((&state["chess"]["termination"], plies(state)), expected);
        }
        assert_eq!(player.stored("profiles/chess.json")["lost"], 1);
        assert_eq!(player.stored("saves/chess.json")["format"], 3);
        assert!(player.read("data/exports/chess-1.pgn").contains("[Result \"0-1\"]"));
    }
}

#[test]
fn the_computer_declines_a_draw_until_it_is_losing_and_a_friend_may_accept() {
    let player = Player::new().with("won.fen", "r5k1/5ppp/8/8/8/8/5PPP/1R1Q2K1 w - - 0 9");
    let offer = pad(&format!("Y{OFFER}?"));
    let states = player.play(CHESS, &format!("{offer} pad South; drop won.fen; wait 2; {offer}"));
    let outcome = |state: &Value| [state["screen"].clone(), state["chess"]["result"].clone()];
    assert_eq!(outcome(&states[0]), ["game menu", "*"]);
    assert_eq!(outcome(&states[1]), ["play", "1/2-1/2"]);

    let script = pad(&format!("Y{TWO_PLAYERS}B Y{OFFER}A? Y{OFFER}>A?"));
    let states = Player::new().play(CHESS, &script);
    assert_eq!([&states[0]["chess"]["result"], &states[1]["chess"]["result"]], ["*", "1/2-1/2"]);
}

#[test]
fn the_clock_stops_under_a_menu_is_saved_and_ends_the_game_on_the_spectrum() {
    let player = Player::new();
    let script = format!(
        "{} settle; wait 600; pad Start; state; wait 600; state",
        pad(&format!("Y{CLOCK}B A^^A"))
    );
    let states = player.play(CHESS, &script);
    let white = |state: &Value| state["chess"]["clock"][0].as_u64().unwrap();
    assert_eq!((white(&states[0]), white(&states[1])), (170, 170));
    let states = player.play(
        "chess --face machine",
        "state; wait 10260; pad South; state; wait 90; pad South; state",
    );
    assert!((170..=171).contains(&white(&states[0])), "{}", states[0]);
    assert_eq!(states[1]["chess"]["termination"], json!({"out-of-time": "white"}));
    assert_eq!((white(&states[2]), plies(&states[2])), (180, 0));
    assert_eq!(player.stored("profiles/chess.json")["lost"], 1);
}

#[test]
fn a_timed_game_of_format_3_is_resumed() {
    let player = Player::new().inheriting("format-3", "saves/chess.json profiles/chess.json");
    let state = player.finish("chess", "");
    assert_eq!((plies(&state), &state["chess"]["clock"]), (2, &json!([171, 182])));
}

#[test]
fn a_review_opens_on_the_first_mistake_and_steps_by_pad_through_a_flip() {
    let player = Player::new().with("legal.pgn", LEGAL);
    let script = format!(
        "{} drop legal.pgn; wait 4; pad West; wait 120; {}",
        pad(&format!("Y{TWO_PLAYERS}B")),
        pad("?vvvv?>?FF<<?B?")
    );
    let states = player.play(CHESS, &script);
    let reviews: Vec<_> = states.iter().map(|state| &state["chess"]["review"]).collect();
    let faults = reviews[0]["faults"].as_array().unwrap();
    assert_eq!((&reviews[0]["ply"], faults.last()), (&faults[0][0], Some(&json!([9, "blunder"]))));
    assert_eq!([1, 2, 3].map(|index| &reviews[index]["ply"]), [9, 10, 8]);
    assert_eq!((reviews[4], plies(&states[4])), (&Value::Null, 13));
}

#[test]
fn a_mouse_reviews_from_the_card_and_plays_again() {
    let player = Player::new().with("legal.pgn", LEGAL);
    let end = "drop legal.pgn; wait 150";
    let script = format!(
        "{end}; click 469 610; click 1090 328; state; click 1217 613; state; click 1132 613; state;
         pad South; {end}; click 685 610; state"
    );
    let states = player.play(CHESS, &script);
    let ply = |index: usize| &states[index]["chess"]["review"]["ply"];
    assert_eq!([ply(0), ply(1), ply(2)], [&json!(4), &json!(5), &Value::Null]);
    assert_eq!(plies(&states[3]), 0);
}

#[test]
fn screenshots_of_a_review_and_of_the_clock_beside_the_spectrum() {
    let player = Player::new().with("legal.pgn", LEGAL);
    let script = format!(
        "{} drop legal.pgn; wait 300; pad West; wait 120; {} wait 60; shot chess-review.png;
         {} settle; wait 400; {} wait 60; shot chess-resigned.png",
        pad(&format!("Y{TWO_PLAYERS}B")),
        pad("vvvv"),
        pad(&format!("A Y{CLOCK}B A^^A F")),
        pad(&format!("{MENU}{RESIGN}>A")),
    );
    check_shots(&player, CHESS, &script);
}
