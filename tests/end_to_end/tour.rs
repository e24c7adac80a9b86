//! One script, by pad alone, that visits every screen and finishes every game on both faces.

use std::collections::BTreeSet;

use crate::player::{Player, pad};

const SCREENS: &str = "browser, challenges, daily, game menu, heists, home, inspector, kit, museum, name, offer, originals, pause, play, \
                       records, replays, settings, tournament, workbench";
/// Through the pause menu, and on to the next card.
const NEXT_GAME: &str = "S^^A >A";

#[test]
fn a_pad_alone_visits_every_screen_and_finishes_every_game_on_both_faces() {
    let doors = pad("^A?B >A?B <<A?B vvA?B >A?B >A?B >A?B >A?A?B^A?BB >A?B >A?B <<<<<<^?");
    // Only the first game opened has the seed, so the others are played in ways that must end.
    let guess = pad(&format!("A A?>A?>A? F{} R?B S?^^^A?S", "A?".repeat(5)));
    let craps = pad("?A XX? AF?>>>>A?");
    let climb = "pad DPadRight; settle; pad South; state; ".repeat(103);
    let hilo = format!("{climb}{}{climb}", pad("F"));
    let fools_mate = ">A^A <^^^^AvvA >>vvvA^^A <<<^^^^A>>>>vvvvA?";
    let chess = pad(&format!("Y?^^^>>AB {fools_mate} AF? {fools_mate}"));
    let blast = format!("{}wait 1100; {}wait 1100; state", pad(">>A"), pad("?AF?"));
    let script = doors + &[guess, craps, hilo, chess, blast].join(&pad(NEXT_GAME));
    let states = Player::new().play("--seed 3", &script);

    let screens: BTreeSet<_> = states.iter().filter_map(|state| state["screen"].as_str()).collect();
    assert_eq!(Vec::from_iter(screens).join(", "), SCREENS);
    let visited: BTreeSet<_> = states.iter().filter_map(|state| state["game"].as_str()).collect();
    assert_eq!(visited.len(), 5);
    for game in visited {
        for face in ["remake", "machine"] {
            let mut played = states.iter().filter(|state| state["game"] == game);
            // The face must have led the move that ended the game, not merely shown its end.
            let mut was_over = false;
            let ended = played.any(|state| {
                let over =
                    ["won", "lost", "over"].iter().any(|end| state["remake"]["phase"] == *end);
                !std::mem::replace(&mut was_over, over) && over && state["face"] == face
            });
            assert!(ended, "{game} on the {face}");
        }
    }
}
