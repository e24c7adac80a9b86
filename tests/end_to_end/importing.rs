//! The original comes in by command, by a drop and through the file browser.

use std::fs;

use flipside_needs::needs;

use crate::player::{Player, SEEDED, brief, briefs, outcome, shows};
use crate::test_data::test_data;

const ORIGINAL: &str = "originals/guess.json";

/// A player with the article in their Downloads folder, and its text.
fn with_article() -> (Player, String) {
    let article = fs::read_to_string(test_data("originals/guess.txt")).unwrap();
    (Player::new().with("Downloads/post.txt", &article), article)
}

#[needs(TEST_DATA)]
#[test]
fn after_an_import_the_machine_runs_the_authors_code() {
    let (player, _) = with_article();
    player.play(SEEDED, "key Digit6");
    assert!(
        player.run("import Downloads/post.txt").unwrap().contains("imported the original Guess")
    );
    fs::remove_file(player.path("Downloads/post.txt")).unwrap();

    let states = player.play("guess", "key Tab; state; type 0; key Tab; state; type 2; state");
    let expected =
        ["machine original playing 2", "remake original playing 1", "remake original won 1"];
    assert_eq!(briefs(&states), expected.map(|state| format!("play {state}")));
    let rows = [0, 4, 8, 12].map(|row| states[2]["text"][row].clone());
    assert_eq!(rows, ["Number Guesser Game", "Too high!", "Too low!", "Correct! You won!"]);

    // The original has ended, and it is the shell that offers another game.
    let again = player.finish("guess --face machine", "type 555; key Enter");
    assert_eq!(brief(&again), "play machine original playing 3");
}

#[needs(TEST_DATA)]
#[test]
fn an_import_says_what_it_mended() {
    let (player, article) = with_article();
    player.write("windows.txt", article.replace('\n', "\r\n"));
    let said = player.run("import windows.txt").unwrap();
    assert!(said.contains("imported the original") && said.contains("mended CRLF"), "{said}");
}

#[needs(TEST_DATA)]
#[test]
fn the_edition_can_be_switched_in_mid_game_and_the_choice_is_kept() {
    let (player, _) = with_article();
    player.run("import Downloads").unwrap();
    assert_eq!(player.finish("guess --seed 3 --edition house", "")["edition"], "house");
    let states = player.play("guess", "type 6; state; pad Start; pad DPadDown; pad South; state");
    assert!(shows(&states[0], "Too high!") && shows(&states[1], "6 is too high"));
    assert_eq!(brief(&player.finish("guess", "")), "play remake house playing 2");
}

#[needs(TEST_DATA)]
#[test]
fn a_folder_is_reported_file_by_file() {
    let player = Player::new();
    let output = player.command("import").arg(test_data("originals")).output().unwrap();
    let report = outcome(output).unwrap();
    for file in ["blast.txt", "chess.txt", "craps.txt", "guess.txt", "hilo.txt"] {
        assert_eq!(report.matches(&format!("{file}: ")).count(), 1, "{report}");
    }
    assert!(report.contains("craps.txt: imported the original Craps"), "{report}");
    assert!(report.contains("guess.txt: imported the original Guess"), "{report}");
}

#[needs(TEST_DATA)]
#[test]
fn a_saved_web_page_dropped_in_mid_game_takes_over() {
    let (player, article) = with_article();
    let escape =
        |line: &str| line.replace('&', "&amp;").replace('<', "&lt;").replace('\u{A0}', "&nbsp;");
    let body: String = article
        .lines()
        .map(|line| format!("<div><span>{}</span><br></div>", escape(line)))
        .collect();
    player.write("a page.HTM", format!("<!doctype html><title>Lab</title><body>{body}</body>"));
    let state = player.finish(SEEDED, "key Digit6; drop a page.HTM");
    assert_eq!(brief(&state), "play remake original playing 2");
    assert!(shows(&state, "Too high!"));
}

#[needs(TEST_DATA)]
#[test]
fn a_pad_or_a_mouse_alone_can_browse_to_the_article() {
    let by_pad = "pad DPadDown; pad DPadLeft; pad DPadLeft; pad DPadLeft; pad DPadLeft; pad South;
         pad South; state; pad South; pad South; pad DPadUp; pad South";
    let by_mouse =
        "click 760 614; click 160 523; wait 20; state; click 400 219; click 400 351; click 400 307";
    for script in [by_pad, by_mouse] {
        let (player, _) = with_article();
        let states = player.play("", &format!("{script}; state"));
        assert_eq!(briefs(&states), ["browser", "originals"], "{script}");
        assert!(player.stored(ORIGINAL)["listing"].as_str().unwrap().contains("READ_GUESS"));
    }
}

#[needs(TEST_DATA)]
#[test]
fn the_original_is_known_by_its_bytes_and_a_changed_copy_replaces_nothing() {
    let (player, article) = with_article();
    player.write("changed.txt", article.replacen("#10", "#9", 1));
    player.write("renamed.txt", article.replace("GUESS", "TRY").replace("SECRET", "HIDDEN"));
    let refusal = player.run("import changed.txt").unwrap_err();
    assert!(refusal.contains("changed.txt: a modified copy of Guess"), "{refusal}");
    assert!(player.stored(ORIGINAL).is_null());

    player.run("import renamed.txt").unwrap();
    let kept = player.stored(ORIGINAL);
    player.run("import changed.txt").unwrap_err();
    assert_eq!(player.stored(ORIGINAL), kept);
    assert_eq!(brief(&player.finish(SEEDED, "type 62")), "play remake original won 2");
}
