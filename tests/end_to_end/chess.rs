//! The chess remake: its board, its menu, and games in and out.

use serde_json::{Value, json};

use crate::player::{Player, pad};
use crate::screenshots::check_shots;

const CHESS: &str = "chess --seed 1";
const ITALIAN: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d4 exd4 6. cxd4 Bb4+ 7. Nc3 Nxe4
                       8. O-O Bxc3 9. d5 Bf6 10. Re1 Ne7 11. Rxe4 d6 *";

fn moves(state: &Value) -> &Value {
    &state["remake"]["moves"]
}

#[test]
fn a_pad_alone_seats_two_players_mates_and_plays_again() {
    let two_players = format!("pad North; {}; pad East; wait 2", pad("^^^>>A"));
    let fools_mate = pad(">A^A  <^^^^AvvA  >>vvvA^^A  <<<^^^^A>>>>vvvvA");
    let states =
        Player::new().play(CHESS, &format!("{two_players}; {fools_mate}; state; pad South; state"));
    assert_eq!(moves(&states[0]), &json!(["f2f3", "e7e5", "g2g4", "d8h4"]));
    assert_eq!(
        [&states[0]["remake"]["result"], &states[0]["remake"]["ending"]],
        ["0-1", "checkmate"]
    );
    assert_eq!((moves(&states[1]), &states[1]["remake"]["computer"]), (&json!([]), &Value::Null));
}

#[test]
fn a_mouse_picks_a_rook_by_its_top_and_mates_and_takes_it_back() {
    let player = Player::new().with("mate.fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
    let script =
        "drop mate.fen; wait 2; click 240 540; click 277 172; state; click 1047 613; state";
    let states = player.play(CHESS, script);
    assert_eq!(
        (moves(&states[0]), &states[0]["remake"]["result"]),
        (&json!(["a1a8"]), &json!("1-0"))
    );
    assert_eq!((moves(&states[1]), &states[1]["remake"]["result"]), (&json!([]), &json!("*")));
}

#[test]
fn a_promotion_can_be_called_off_and_made_to_any_piece() {
    let player = Player::new().with("pawn.fen", "8/4P3/8/8/7p/8/k7/4K3 w - - 0 1");
    let (push, knight) = (pad("^^^^^A^A"), pad("A<A"));
    let script = format!("drop pawn.fen; wait 2; {push}; state; pad East; state; {knight}; state");
    let states = player.play(CHESS, &script);
    assert_eq!([&states[0]["screen"], &states[1]["screen"]], ["game menu", "play"]);
    assert_eq!((moves(&states[1]), &moves(&states[2])[0]), (&json!([]), &json!("e7e8n")));
}

#[test]
fn undo_takes_back_the_computers_reply_too_and_a_hint_moves_nothing() {
    let script =
        "key Enter; key ArrowUp; key Enter; state; key Backspace; key KeyC; wait 60; state";
    let states = Player::new().play(CHESS, script);
    assert_eq!(
        (moves(&states[0]).as_array().unwrap().len(), &moves(&states[0])[0]),
        (2, &json!("e2e3"))
    );
    assert_eq!(moves(&states[1]), &json!([]));
}

#[test]
fn a_hint_that_would_cost_a_best_win_takes_two_presses() {
    for (script, hinted) in [("key KeyC", Value::Null), ("key KeyC; key KeyC", json!(true))] {
        let player = Player::new();
        assert_eq!(player.finish(CHESS, script)["ranked"], true);
        assert_eq!(player.stored("saves/chess.json")["hinted"], hinted);
    }
}

#[test]
fn the_cursor_moves_as_the_camera_sees_the_board() {
    // From White's right, the first rank is on the left and the a-file is far away.
    let from_the_side = format!("key PageDown; key PageDown; {}", pad("^A>>A"));
    assert_eq!(moves(&Player::new().finish(CHESS, &from_the_side))[0], "d2d4");

    let as_black =
        format!("pad North; {}; pad East; settle; wait 2; {}", pad("^^^>A"), pad(">A^A"));
    assert_eq!(moves(&Player::new().finish(CHESS, &as_black))[1], "d7d6");
}

#[test]
fn a_dropped_game_opens_on_either_face_and_a_bad_one_changes_nothing() {
    let player = Player::new().with("good.PGN", ITALIAN);
    player.write("bad.pgn", "1. e4 e5 2. Ke3 *");
    player.write("bad.fen", "8/8/8/8/8/8/8/8 w - - 0 1");
    let script = "drop good.PGN; wait 2; state; drop bad.pgn; wait 2; drop bad.fen; wait 2; drop gone.pgn; wait 2; state";
    for face in ["remake", "machine"] {
        let states = player.play(&format!("{CHESS} --face {face}"), script);
        assert_eq!(
            (moves(&states[0]).as_array().unwrap().len(), &states[0]["face"]),
            (22, &json!(face))
        );
        assert_eq!(states[0], states[1]);
        std::fs::remove_dir_all(player.path("data")).unwrap();
    }
}

#[test]
fn a_pad_opens_a_file_chooses_one_of_its_games_and_exports_it() {
    let player = Player::new()
        .with("Downloads/two.pgn", "[White \"A\"]\n1. e4 e5 *\n\n[White \"B\"]\n1. d4 d5 *");
    let (open, choose, export) = (pad("^>>>A vA"), pad("vA"), pad("^A>A"));
    let script =
        format!("pad Start; {choose}; {open}; wait 4; {choose}; state; pad North; {export}");
    assert_eq!(moves(&player.play(CHESS, &script)[0]), &json!(["d2d4", "d7d5"]));
    let fen = "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 2";
    assert_eq!(player.read("data/exports/chess-1.fen"), fen);
    assert!(player.read("data/exports/chess-1.pgn").ends_with("1. d4 d5 *\n"));
}

#[test]
fn the_flat_view_is_remembered_and_is_clicked_from_either_side() {
    let player = Player::new();
    assert_eq!(player.finish(CHESS, &pad("Yv>AB"))["chess"]["flat"], true);
    let e4 = "click 525 521; click 525 399; settle";
    let turned_d4 = "key PageDown; wait 60; click 525 215; click 525 337";
    let state = player.finish(CHESS, &format!("{e4}; {turned_d4}"));
    assert_eq!([&moves(&state)[0], &moves(&state)[2]], ["e2e4", "d2d4"]);
}

#[test]
fn screenshots_of_the_flat_view_in_another_finish() {
    let player = Player::new().with("italian.pgn", ITALIAN);
    player.write("data/settings.json", r#"{"format": 1, "table_finish": "midnight"}"#);
    let script = format!(
        "{} drop italian.pgn; wait 400; {} wait 40; shot chess-flat.png",
        pad("YvA>AB"),
        pad(">^A^^")
    );
    check_shots(&player, CHESS, &script);
}

#[test]
fn screenshot_of_a_hidden_man_lifted() {
    let script = "wait 30; pad South; wait 30; shot chess-dark.png";
    check_shots(&Player::new(), "challenge chess-blindfold --seed 1 --size 960x540", script);
}

#[test]
fn screenshots_of_the_board_and_of_a_mate() {
    let player = Player::new().with("italian.pgn", ITALIAN);
    player.write(
        "mate.pgn",
        "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0",
    );
    let script = format!(
        "drop italian.pgn; wait 400; {}; wait 40; shot chess-remake.png;
         drop mate.pgn; wait 270; shot chess-mate.png",
        pad(">^A^^")
    );
    check_shots(&player, CHESS, &script);
}
