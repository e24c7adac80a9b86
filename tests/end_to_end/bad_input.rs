//! Mistakes get a message that names the cause, and change nothing.

use crate::player::{Player, brief};

#[track_caller]
fn assert_only_logged(player: &Player) {
    let entries = std::fs::read_dir(player.path("data")).unwrap();
    assert_eq!(Vec::from_iter(entries.map(|entry| entry.unwrap().file_name())), ["logs"]);
}

#[test]
fn files_that_hold_no_original() {
    let player = Player::new();
    player.write("letter.txt", "Dear all,\nthere is no program here.");
    player.write("typo.txt", "lda #1\nsta $10\njmp nowhere");
    player.write("other.txt", "lda #1\nsta $10");
    player.write("photo.png", b"\x89PNG\0\0\0\rIHDR\0\0\x01\0");
    player.write("empty/.keep", "");
    for (file, cause) in [
        ("letter.txt", "letter.txt: there is no listing in it"),
        (
            "typo.txt",
            "typo.txt:3: unknown label or constant `nowhere`\n    3 | jmp nowhere\n      |     ^^^",
        ),
        ("other.txt", "a 6502 program of 4 bytes, but not one of the originals"),
        ("photo.png", "photo.png: it is not text"),
        ("missing.txt", "missing.txt: cannot read it"),
        ("empty", "no file directly in this folder is an original"),
    ] {
        let message = player.run(&format!("import {file}")).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    assert_only_logged(&player);
    let state = player.finish("guess --seed 3", "key Digit6; drop typo.txt; drop missing.txt");
    assert_eq!(brief(&state), "play remake house playing 2");
}

#[test]
fn a_scripts_mistake_is_found_before_anything_is_played() {
    let player = Player::new();
    for (line, cause) in [
        ("jump 3", "unknown command `jump`"),
        ("key Sesame", "`Sesame` is not a key"),
        ("key Unidentified", "`Unidentified` is not a key"),
        ("pad A", "`A` is not a gamepad button"),
        ("wait soon", "`soon` is not a number of frames"),
        ("stick 2 0", "`2` is not a tilt from -1 to 1"),
        ("click 10", "expected `click X Y`"),
    ] {
        player.write("script.txt", format!("# A comment\rkey Digit1\r\n\n{line}\r\n"));
        let message = player.run("guess --headless --script script.txt").unwrap_err();
        assert!(message.starts_with(&format!("error: script.txt:4: {cause}")), "{message}");
    }
    assert_only_logged(&player);
}

#[test]
fn wrong_arguments() {
    for (arguments, cause) in [
        ("poker", "possible values: guess"),
        ("guess --edition original", "has not been imported"),
        ("--size 12", "a size such as 1280x720"),
        ("--headless", "--script"),
        ("--headless --script gone.txt", "gone.txt: cannot read it"),
    ] {
        let message = Player::new().run(arguments).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_or_no_adapter_is_one_sentence() {
    let player = Player::new();
    let message = player.run("guess").unwrap_err();
    assert!(message.contains("no display") && message.lines().count() == 1, "{message}");

    // The backends that Flipside is built with all go through the Vulkan loader here.
    let without_drivers = |script: &str| {
        let mut command = player.scripted("guess", script);
        command.env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none");
        crate::player::outcome(command.output().unwrap())
    };
    let message = without_drivers("shot shot.png").unwrap_err();
    assert!(message.contains("no graphics adapter") && message.lines().count() == 1, "{message}");
    assert!(without_drivers("state").unwrap().contains("playing"));
}
