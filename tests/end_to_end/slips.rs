//! A game that one press has given up or unranked comes back from the pause menu.

use crate::player::{Player, pad};
use crate::screenshots::check_shots;

const UNDO: &str = "pad Start; pad DPadLeft; pad South";

#[test]
fn every_press_that_gives_a_game_up_is_counted_and_can_be_undone() {
    let (opening, menu) = (pad("A^^A"), pad("Y<A"));
    for (game, play, give_up, count) in [
        ("guess", "type 6", pad("SvvA"), "played"),
        ("hilo", "pad South", pad("XX"), "lost"),
        ("chess", &opening, menu, "lost"),
        ("chess", &opening, "drop game.pgn; wait 2".to_owned(), "lost"),
        ("chess --face machine", &opening, "type n".to_owned(), "lost"),
        ("blast --face machine", "wait 60", "key Space; wait 4".to_owned(), "given_up"),
    ] {
        let player = Player::new().with("game.pgn", "1. d4 d5");
        let id = game.split(' ').next().unwrap();
        let counted = || player.stored(&format!("profiles/{id}.json"))[count].clone();
        let states = player
            .play(&format!("{game} --seed 3"), &format!("settle; {play}; state; {give_up}; state"));
        assert!(states[0]["remake"] != states[1]["remake"] && counted() == 1, "{game}: {give_up}");
        let back = player.finish(id, UNDO);
        assert!(back["ranked"] == true && counted() == 0, "{game}: {back}");
        assert_eq!(back["remake"]["phase"], "playing");
        // Blast ticks on between a state and the press that follows it.
        let ticks = back["events"].as_u64().unwrap() - states[0]["events"].as_u64().unwrap();
        assert!(
            back["remake"] == states[0]["remake"] || id == "blast" && ticks < 3,
            "{game}: {back}"
        );
    }
}

#[test]
fn a_stray_tap_of_rewind_is_undone_with_the_streak_on_either_face() {
    for face in ["remake", "machine"] {
        let player = Player::returning("format-1");
        let streak = player.stored("profiles/guess.json")["streak"].clone();
        let script = format!("state; key F3; state; {UNDO}; state");
        let states = player.play(&format!("guess --face {face}"), &script);
        assert_eq!((&states[1]["ranked"], &states[2]), (&false.into(), &states[0]));
        assert!(streak != 0 && player.stored("profiles/guess.json")["streak"] == streak);
    }
}

#[test]
fn the_pause_menus_items_keep_their_places() {
    let script = pad("S^^^^^A?B B Svvvvvvvvvvvvv A?");
    let screens = |opening: &str| {
        let states = Player::returning("format-1").play("guess", &format!("{opening}; {script}"));
        Vec::from_iter(states.iter().map(|state| state["screen"].clone()))
    };
    assert_eq!(screens("key F3"), screens(""));
}

#[test]
fn screenshots_of_the_offer_to_undo() {
    let script = "key F3; pad Start; pad DPadLeft; wait 40; shot pause-undo.png";
    check_shots(&Player::returning("format-1"), "guess --size 960x540", script);
}
