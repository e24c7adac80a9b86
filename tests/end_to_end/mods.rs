//! A game's source, edited on the workbench and played with its remake.

use flipside_needs::needs;
use serde_json::Value;

use crate::player::{Player, SEEDED, brief, each, files, pad};
use crate::replays::unpacked;
use crate::test_data::test_data;

const EDIT_THIS_GAME: &str = "S^^^^^^A";
const PLAY: &str = "key ControlLeft+ShiftLeft+KeyR; wait 5";

/// From the source pane, changes the next such text.
fn replace(old: &str, new: &str) -> String {
    format!("key ControlLeft+KeyF; type {old}; key Escape; type {new}")
}

#[test]
fn the_pause_menu_leads_to_the_source_and_play_back_to_the_remake() {
    let (player, edit) = (Player::new(), pad(EDIT_THIS_GAME));
    let script = format!(
        "type 6; {edit} state; {}; {PLAY}; state; {edit} state; key ControlLeft+KeyS; go guess; state",
        replace("lda #TRIES", "lda #8")
    );
    let seen = player.play(SEEDED, &script);
    assert_eq!(each(&seen, "screen"), ["workbench", "play", "workbench", "play"]);
    assert_eq!(
        (brief(&seen[1]), &seen[1]["tinkered"]),
        ("play remake house playing 8".to_owned(), &true.into())
    );
    assert_eq!(seen[2]["workbench"]["edited"], true);
    assert_eq!(
        (brief(&seen[3]), &seen[3]["tinkered"]),
        ("play remake house playing 2".to_owned(), &false.into())
    );
    // The copy is the player's own from then on.
    assert_eq!(
        player.finish("guess", &format!("{edit} settle; {PLAY}"))["remake"]["tries_left"],
        8
    );
}

#[test]
fn every_game_is_played_from_its_source_by_pad() {
    for game in crate::games::games() {
        let moves = game.demo.replace('\n', "; state;");
        let script = format!("{} settle; {} wait 5; {moves}", pad(EDIT_THIS_GAME), pad("SvA"));
        let seen = Player::new().play(&format!("{} --seed 3", game.id), &script);
        let is_running = |state: &Value| {
            state["game"] == game.id && state["tinkered"] == true && state["stopped"].is_null()
        };
        assert!(seen.iter().all(is_running), "{seen:?}");
        assert!(seen.iter().any(|state| state["remake"] != seen[0]["remake"]), "{}", game.id);
    }
}

#[test]
fn a_program_that_the_remake_cannot_follow_says_what_it_lacks() {
    let player = Player::new().with("guess.6502", "again: jmp again\n");
    let state = player.finish("open guess.6502", &format!("settle; {PLAY}"));
    assert!(state["workbench"]["news"].as_str().unwrap().contains("no longer there"), "{state}");
}

#[needs(TEST_DATA)]
#[test]
fn the_replay_of_an_edited_original_holds_none_of_its_listing() {
    let player = Player::new();
    player.import(&test_data("originals/guess.txt"));
    let script = format!(
        "{} settle; {}; {PLAY}; state; type 0123456789",
        pad(EDIT_THIS_GAME),
        replace("DEC GUESSES_LEFT", "INC GUESSES_LEFT")
    );
    assert_eq!(player.play(SEEDED, &script)[0]["edition"], "original");
    let replay = unpacked(&files(&player.path("data/replays"))[0]).to_string();
    let listing = player.stored("originals/guess.json")["listing"].as_str().unwrap().to_owned();
    let words = listing.split_whitespace().filter(|word| word.len() > 8);
    assert!(words.inspect(|word| assert!(!replay.contains(word), "{word}")).count() > 20);
}
