//! Opening, editing, saving and exporting programs that are no game of ours.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use flipside_needs::needs;
use serde_json::{Value, json};

use crate::player::{Player, SEEDED, brief, outcome, pad, shows};
use crate::screenshots::check_shots;
use crate::test_data::test_data;

/// Prints an A, and then each key that is typed.
const ECHO: &str = "; Echo\n  lda #\"A\"\nsay: jsr $ffd2\nwait: jsr $ffcf\n  beq wait\n  jmp say\n";
/// From the machine's pane, changes that A to a B.
const EDIT: &str = "key F1; key ArrowDown; key End; key ArrowLeft; key Backspace; type B";
const RUN: &str = "key ControlLeft+KeyR";
const SAVE_AS: &str = "key ControlLeft+ShiftLeft+KeyS";
const SAVE: &str = "key ControlLeft+KeyS";

fn with_echo() -> Player {
    Player::new().with("echo.6502", ECHO)
}

fn says(state: &Value, field: &str, words: &str) -> bool {
    state["workbench"][field].as_str().is_some_and(|said| said.contains(words))
}

fn times(count: usize, command: &str) -> String {
    vec![command; count].join(";")
}

/// What a script that must fail prints to standard error.
fn failure(player: &Player, arguments: &str, script: &str) -> String {
    outcome(player.scripted(arguments, script).output().unwrap()).unwrap_err()
}

fn page() -> String {
    let code = ECHO.replace('"', "&quot;").replace("  ", "&nbsp;&nbsp;");
    let forth = ": HI .\" HELLO\" ;\nHI";
    format!("<html><p>Here it is.</p><pre>{code}</pre><p>Or else:</p><pre>{forth}</pre></html>")
}

#[test]
fn a_program_runs_at_once_and_takes_keys_from_keyboard_and_pad() {
    let script = "state; type hi; pad West; pad DPadRight; pad South; pad East; state";
    let states = with_echo().play("open echo.6502", script);
    assert_eq!(states[0]["screen"], "workbench");
    assert_eq!(states[0]["workbench"]["machine"], "lab6502");
    assert_eq!([&states[0]["text"][0], &states[1]["text"][0]], ["A", "Ahi2"]);
}

#[test]
fn an_atari_program_that_runs_on_without_a_disk_is_said_to() {
    let source = " org $2000\nstart mva #$31 $300\n mva #$53 $302\n jsr $E453\nspin inc $600\n jmp spin\n run start\n";
    let state = Player::new().with("scores.asm", source).finish("open scores.asm", "wait 120");
    assert!(says(&state, "news", "At $200A the program tried a disk drive"), "{state}");
}

#[test]
fn our_spin_library_is_noted_once_and_raises_no_alarm() {
    let player =
        Player::new().with("top.spin", "OBJ\n  text : \"FloatString\"\nPUB main\n  repeat\n");
    let state = &player.finish("open top.spin", &format!("wait 5; {RUN}; wait 5"))["workbench"];
    assert_eq!(state["notes"].as_str().unwrap().matches("library objects").count(), 1);
    assert_eq!(state["news"], Value::Null);
}

#[test]
fn a_page_says_what_was_mended_offers_its_listings_and_is_never_saved_over() {
    let player = Player::new().with("post.html", page());
    let script = format!("drop post.html; state; key ArrowDown; key Enter; state; {SAVE}; state");
    let states = player.play("", &script);
    assert!(says(&states[0], "menu", "Which listing") && says(&states[0], "notes", "HTML"));
    assert!(shows(&states[0], "A") && shows(&states[1], "HELLO"), "{}", states[1]);
    assert!(says(&states[2], "news", "post.4th"), "{}", states[2]);
    assert_eq!(player.read("post.html"), page());
    assert_eq!(player.read("post.4th"), ": HI .\" HELLO\" ;\nHI\n");
}

#[test]
fn raw_bytes_ask_for_their_machine_and_bad_files_are_refused() {
    let player = with_echo();
    player.write("code.bin", [0xA9, b'Z', 0x20, 0xD2, 0xFF, 0x00]);
    let states = player.play("open code.bin", "state; pad South; state");
    assert!(says(&states[0], "menu", "Which machine") && shows(&states[1], "Z"));
    assert!(says(&states[1], "status", "Ended"));
    for (arguments, cause) in [
        ("open gone.asm", "gone.asm: cannot read it"),
        ("open echo.6502 --machine spectrum", "echo.6502: it is for lab6502, not spectrum"),
    ] {
        let message = player.run(arguments).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_drop_does_not_interrupt_a_game_and_a_paste_or_the_browser_opens_a_program() {
    let player = with_echo();
    assert_eq!(brief(&player.finish(SEEDED, "drop echo.6502")), "play remake house playing 3");
    player.write("Downloads/echo.txt", ECHO);
    let browse = "go workbench; pad DPadDown; pad DPadDown; pad South; pad DPadUp; pad South";
    assert!(shows(&player.finish("", browse), "A"));
    let pasted = player.finish("", "paste echo.6502; type x");
    assert_eq!(pasted["text"][0], "Ax");
    assert!(!player.path("data/programs").exists());
}

#[test]
fn edits_run_unsaved_and_the_file_is_written_only_by_saving_with_its_own_line_ends() {
    let (player, windows) = (Player::new(), ECHO.replace('\n', "\r\n"));
    player.write("echo.6502", &windows);
    assert_eq!(player.finish("open echo.6502", &format!("{EDIT}; {RUN}"))["text"][0], "B");
    assert_eq!(player.read("echo.6502"), windows);

    // The edit was kept as a draft.
    let states = player.play("open echo.6502", &format!("state; key Enter; state; {SAVE}; state"));
    assert!(says(&states[0], "menu", "Carry on") && shows(&states[1], "B"));
    assert_eq!(player.read("echo.6502"), windows.replace("\"A", "\"B"));
    assert_eq!(player.stored("profiles/workbench.json")["drafts"], json!({}));
}

#[test]
fn a_utf16_file_is_saved_back_as_it_came() {
    let wide = |text: &str| -> Vec<u8> {
        let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let player = Player::new().with("echo.6502", wide(ECHO));
    assert_eq!(player.finish("open echo.6502", &format!("{EDIT}; {SAVE}; {RUN}"))["text"][0], "B");
    assert_eq!(fs::read(player.path("echo.6502")).unwrap(), wide(&ECHO.replace("\"A", "\"B")));
}

#[test]
fn save_as_takes_a_name_and_replaces_a_file_only_when_told_to() {
    let (player, edited) = (with_echo(), ECHO.replace("\"A", "\"B"));
    player.write("taken.6502", "mine");
    let script = format!(
        "{EDIT}; {SAVE_AS}; type taken\\n; state; key Enter; {}; type new/copy\\n; state",
        times(5, "key Backspace")
    );
    let states = player.play("open echo.6502", &script);
    assert!(says(&states[0], "menu", "Replace"), "{}", states[0]);
    assert_eq!(states[1]["workbench"]["file"], "copy.6502");
    assert_eq!(states[1]["workbench"]["edited"], false);
    assert_eq!([player.read("echo.6502"), player.read("taken.6502")], [ECHO, "mine"]);
    assert_eq!(player.read("new/copy.6502"), edited);
    assert_eq!(player.stored("profiles/workbench.json")["drafts"], json!({}));

    player.finish("open echo.6502", &format!("{SAVE_AS}; type taken\\n; key ArrowDown; key Enter"));
    assert_eq!(player.read("taken.6502"), ECHO);
    let refused = player.finish("open echo.6502", &format!("{SAVE_AS}; type taken.6502/x\\n"));
    assert!(says(&refused, "news", "Not saved") && says(&refused, "menu", "Save as"), "{refused}");
}

#[test]
fn a_pad_spells_a_name_and_picks_a_folder_and_included_files_go_along() {
    let player = Player::new();
    player.write("work/main.6502", "  lda #65\n  include \"say.6502\"\n  brk\n");
    player.write("work/say.6502", "  jsr $ffd2\n");
    player.write("work/other/note.txt", "");
    // Save as; the one folder, which is the last row; Spell; Q; put the keys away; save.
    let state = player.finish("open work/main.6502", &(pad("SvvA ^A vA vA B A") + "wait 2"));
    assert_eq!(player.read("work/other/q.6502"), player.read("work/main.6502"));
    assert_eq!(player.read("work/other/say.6502"), "  jsr $ffd2\n");
    assert!(says(&state, "file", "q.6502") && shows(&state, "A"), "{state}");
}

#[test]
fn a_paste_into_the_source_is_mended_or_refused_if_too_long() {
    let player = with_echo();
    player.write("line.txt", "\u{A0}lda\u{A0}#6\u{200B}7\r\n jsr $ffd2\r\n");
    player.write("huge.txt", " nop\n".repeat(1 << 20));
    let script = format!("key F1; paste huge.txt; state; paste line.txt; {RUN}; state");
    let states = player.play("open echo.6502", &script);
    assert!(says(&states[0], "news", "at most 4 MB") && states[0]["workbench"]["edited"] == false);
    assert!(says(&states[1], "news", "Mended") && shows(&states[1], "CA"), "{}", states[1]);
}

#[test]
fn a_script_fails_if_it_ends_on_a_mistake_but_not_if_it_mends_it() {
    let player = Player::new().with("echo.6502", ECHO.replace("jmp say\n", "jmp saz"));
    let errors = failure(&player, "open echo.6502", "wait 2");
    assert!(errors.contains("error: echo.6502:6: ") && errors.contains("saz"), "{errors}");
    let mend = format!("key F1; key End; key Backspace; type y; {RUN}");
    assert!(shows(&player.finish("open echo.6502", &mend), "A"));
}

#[test]
fn forth_that_only_defines_words_is_started_unless_its_last_needs_numbers() {
    let player = Player::new();
    player.write("show.4th", ": TWICE ( n -- n ) 2 * ;\n: SHOW ( -- ) 617 TWICE . ;\nDECIMAL\n");
    assert!(shows(&player.finish("open show.4th", "wait 30"), "1234"));
    player.write("twice.4th", ": DOUBLED ( n -- n ) 2 * ;\n");
    assert!(!shows(&player.finish("open twice.4th", "wait 30"), "DOUBLED"));
}

#[test]
fn a_program_that_never_stops_leaves_the_window_answering() {
    let player = Player::new();
    player.write("spin.6502", "again: inc $10\n  jmp again\n");
    player.write("spin.asm", " org $8000\n di\nagain: inc a\n jr again\n");
    for file in ["spin.6502", "spin.asm"] {
        let state = player.finish(&format!("open {file}"), "wait 30; pad Start");
        assert!(says(&state, "status", "Running") && says(&state, "menu", "Workbench"), "{state}");
    }
}

#[test]
fn edits_outlive_a_visit_to_the_home_screen() {
    let script =
        format!("{EDIT}; pad Start; pad DPadUp; pad South; state; go workbench; wait 5; state");
    let player = with_echo();
    let states = player.play("open echo.6502", &script);
    assert_eq!([&states[0]["screen"], &states[1]["text"][0]], ["home", "B"]);
    assert_eq!(player.read("echo.6502"), ECHO);
}

#[test]
fn a_draft_of_the_first_format_is_taken_up() {
    let player = Player::new().inheriting("format-1", "profiles");
    let script = "go workbench; pad DPadUp; pad DPadUp; pad South; pad South; pad South";
    assert!(shows(&player.finish("", script), "Kept"));
}

#[test]
fn a_mistake_is_shown_at_its_line_in_the_file_and_can_be_undone() {
    let player = with_echo();
    player.write("post.txt", format!("This is the program that I wrote for the lab.\n\n{ECHO}"));
    let script = format!(
        "key F1; key ControlLeft+End; key Tab; type jmp nowhere; key ControlLeft+Home; {RUN}; state;
         {}; {RUN}; state",
        times(4, "key ControlLeft+KeyZ")
    );
    let states = player.play("open post.txt", &script);
    assert_eq!(states[0]["workbench"]["error"], "post.txt:9: unknown label or constant `nowhere`");
    assert_eq!(states[0]["workbench"]["line"], 9);
    assert!(shows(&states[1], "A") && states[1]["workbench"]["edited"] == false);
}

/// Rewrites the file while the script runs, and gives the last state. Flipside cannot finish
/// first, since it prints more than a pipe holds.
fn change_meanwhile(player: &Player, before: &str, after: &str) -> Value {
    let script = format!("{before}; {}; wait 60; {after}; state", times(1000, "state"));
    let mut command = player.scripted("open echo.6502", &script);
    let mut flipside = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut states = BufReader::new(flipside.stdout.take().unwrap()).lines();
    states.next();
    player.write("echo.6502", ECHO.replace("\"A\"", "\"Z\" "));
    let last = states.last().unwrap().unwrap();
    assert!(flipside.wait().unwrap().success());
    serde_json::from_str(&last).unwrap()
}

#[test]
fn a_change_on_disk_is_run_but_never_replaces_edits_or_is_saved_over() {
    assert_eq!(change_meanwhile(&with_echo(), "", "")["text"][0], "Z");
    assert!(says(&change_meanwhile(&with_echo(), EDIT, ""), "menu", "Which version"));
    let player = with_echo();
    change_meanwhile(&player, EDIT, &format!("key Escape; {SAVE}"));
    assert!(player.read("echo.6502").contains('Z') && player.read("echo-2.6502").contains('B'));
}

#[test]
fn every_template_runs_and_exports_what_its_machine_loads() {
    let player = with_echo();
    for (index, (machine, stem, formats)) in [
        ("lab6502", "ripples", "bin lst png"),
        ("atari800", "tree", "xex png"),
        ("propeller", "chase", "binary eeprom bin lst png"),
        ("spectrum", "weave", "tap bin lst png"),
        ("m2000", "wave", "png"),
    ]
    .into_iter()
    .enumerate()
    {
        let export = |row| {
            let (to_export, pick) = (times(3, "pad DPadDown"), times(row, "pad DPadDown"));
            format!("pad Start; {to_export}; pad South; {pick}; pad South")
        };
        let exports: Vec<_> = (0..formats.split(' ').count()).chain([0]).map(export).collect();
        let (pick, exports) = (times(index, "pad DPadDown"), exports.join(";"));
        let script = format!("key ControlLeft+KeyN; {pick}; pad South; wait 20; {exports}");
        let state = player.finish("open echo.6502", &script);
        assert!(says(&state, "machine", machine) && says(&state, "status", "Running"), "{state}");
        assert!(says(&state, "news", &format!("programs/{stem}-2.")), "{state}");
        for format in formats.split(' ') {
            assert!(player.path(&format!("data/programs/{stem}.{format}")).exists(), "{format}");
        }
        let shot = image::open(player.path(&format!("data/programs/{stem}.png"))).unwrap();
        let shot = shot.into_rgb8();
        assert!(shot.pixels().any(|pixel| pixel != shot.get_pixel(0, 0)), "{stem} is blank");
    }
    assert!(shows(&player.finish("open data/programs/tree.xex", "wait 120"), "HELLO FROM FORTH"));
    let listing = player.read("data/programs/ripples.lst");
    let first = listing.lines().find(|line| line.starts_with("0600")).unwrap();
    assert_eq!(first.split_whitespace().take(4).collect::<Vec<_>>(), ["0600", "A9", "00", "2"]);
}

fn check_copies(player: &Player, rows: impl Iterator<Item = usize>) {
    // The first copy adds "My programs" to the menu, so there is one already.
    player.write("data/programs/mine.6502", ECHO);
    let copy = |row| {
        let (to_copy, to_game) = (times(5, "pad DPadUp"), times(row, "pad DPadDown"));
        format!("pad Start; {to_copy}; pad South; {to_game}; pad South; state")
    };
    player.write("echo.6502", ECHO);
    for state in player.play("open echo.6502", &rows.map(copy).collect::<Vec<_>>().join(";")) {
        assert!(says(&state, "status", "Running"), "{state}");
        assert!(says(&state, "notes", "with its remake"), "{state}");
    }
}

#[test]
fn every_game_can_be_copied_and_an_included_file_edited() {
    let player = Player::new();
    check_copies(&player, 0..5);
    let script = format!("key ControlLeft+KeyP; key ArrowDown; key Enter; type )\\n; {RUN}");
    let errors =
        failure(&player, "open data/programs/hilo/hilo.spin", &format!("wait 2; {script}"));
    assert!(errors.contains("buttons.spin:1:"), "{errors}");
}

#[needs(TEST_DATA)]
#[test]
fn originals_can_be_copied_and_a_modified_one_opens_here() {
    let originals = test_data("originals");
    let player = Player::new();
    player.import(&originals);
    let menu = player.finish("", "go workbench; pad DPadDown; pad South");
    let titles = menu["workbench"]["choices"].as_array().unwrap();
    check_copies(&player, (1..titles.len()).filter(|&row| titles[row] == titles[row - 1]));

    let article = fs::read_to_string(originals.join("guess.txt")).unwrap();
    player.write("changed.txt", article.replacen("#10", "#9", 1));
    let state = player.finish("", "drop changed.txt");
    assert!(says(&state, "notes", "A modified Guess") && shows(&state, "Number Guesser"));
}

#[test]
fn a_breakpoint_is_set_by_mouse_or_pad_and_outlives_a_run() {
    let by_pad = "pad Select; pad DPadDown; pad DPadDown; pad South; pad Start; pad South";
    for script in [&format!("wait 5; click 34 152; {RUN}"), by_pad] {
        let state = with_echo().finish("open echo.6502", script);
        assert!(says(&state, "status", "Breakpoint"), "{state}");
        assert_eq!((&state["workbench"]["line"], &state["text"]), (&json!(3), &json!([])));
    }
}

#[test]
fn a_mouse_goes_to_a_mistake_and_through_a_menu_but_not_behind_it() {
    let player = Player::new();
    let mistakes: String = (1..=9).map(|number| format!("  lda nowhere{number}\n")).collect();
    player.write("bad.6502", format!("  lda #1\n{mistakes}"));
    let script = "wait 5; click 909 415; state; click 1230 28; wait 5; click 200 110; state;
                  click 640 409; wait 5; state; key Enter";
    let states = player.play("open bad.6502", script);
    assert_eq!([0, 1].map(|at| &states[at]["workbench"]["line"]), [4, 4]);
    assert!(says(&states[1], "menu", "Workbench") && says(&states[2], "menu", "New program"));
}

#[test]
fn a_long_list_scrolls_to_the_row_that_a_pad_selects() {
    let player = with_echo();
    for number in 10..40 {
        player.write(&format!("z{number}/note.txt"), "");
    }
    let script = format!("{SAVE_AS}; pad DPadUp; wait 40; click 640 504; pad South");
    player.finish("open echo.6502", &script);
    assert_eq!(player.read("z38/echo.6502"), ECHO);
}

#[test]
fn a_pad_is_the_joystick_of_an_atari_and_a_spectrum() {
    let player = Player::new();
    player.write("up.6502", "wait: lda $d300\n and #1\n bne wait\n rts");
    player.write("up.asm", " org $8000\nwait: in a,($1f)\n and 8\n jr z,wait\n ret");
    for arguments in ["open up.6502 --machine atari800", "open up.asm"] {
        let states = player.play(arguments, "pad DPadDown 9; state; pad DPadUp 9; state");
        assert!(says(&states[0], "status", "Running") && says(&states[1], "status", "Ended"));
    }
}

#[test]
fn the_ataris_console_keys_are_pressed_by_keyboard_or_pad() {
    let player = Player::new();
    for (bit, other, own) in [
        (1, "key PageUp", "pad RightTrigger"),
        (2, "pad RightTrigger2", "key PageUp"),
        (4, "key PageDown", "key F4"),
    ] {
        player.write("key.6502", format!("wait: lda $d01f\n and #{bit}\n bne wait\n rts"));
        let script = format!("{other}; state; {own}; state");
        let states = player.play("open key.6502 --machine atari800", &script);
        assert!(
            says(&states[0], "status", "Running") && says(&states[1], "status", "Ended"),
            "{own}"
        );
    }
}

#[test]
fn the_last_line_of_forth_runs_in_sight_and_its_mistake_is_still_found() {
    let (player, greet) = (Player::new(), ": GREET\n  .\" HELLO\" ;\n");
    player.write("hi.4th", format!("{greet}GREET\n"));
    let script =
        format!("key F1; key ArrowDown; key ControlLeft+KeyB; {RUN}; state; key F5; state");
    let states = player.play("open hi.4th", &script);
    assert!(
        says(&states[0], "status", "Breakpoint") && !shows(&states[0], "HELLO"),
        "{}",
        states[0]
    );
    assert!(shows(&states[1], "HELLO"), "{}", states[1]);
    player.write("hi.4th", format!("{greet}GRET\n"));
    let errors = failure(&player, "open hi.4th", "wait 2");
    assert!(errors.contains("hi.4th:3: ") && errors.contains("GRET"), "{errors}");
}

#[test]
fn the_web_emulators_pace_is_slower() {
    let pace = format!(
        "pad Start; {}; pad South; {}; pad South",
        times(5, "pad DPadDown"),
        times(3, "pad DPadDown")
    );
    let states = with_echo().play("open echo.6502", &format!("{pace}; state; wait 60; state"));
    let [before, after] = [0, 1].map(|at| states[at]["workbench"]["cycles"].as_u64().unwrap());
    assert!((17_000..18_000).contains(&(after - before)), "{}", after - before);
}

#[test]
fn find_goes_round_the_matches_and_go_to_line_to_a_line() {
    let script = "key ControlLeft+KeyF; type JSR; state; key Enter; state; key Enter; state; key ShiftLeft+Enter; state; key Escape; key ControlLeft+KeyG; type 6\\n; state; key ControlLeft+KeyG; type 0\\n; key Escape; state";
    let states = with_echo().play("open echo.6502", script);
    assert_eq!(
        Vec::from_iter(states.iter().map(|state| &state["workbench"]["line"])),
        [3, 4, 3, 4, 6, 6]
    );
    assert!(
        states
            .iter()
            .all(|state| state["workbench"]["edited"] == false
                && state["workbench"]["menu"].is_null())
    );
}

#[test]
fn keys_go_to_the_machine_after_a_run_and_stay_with_a_mistake() {
    let script = format!(
        "{EDIT}; {RUN}; type x; state; key F1; type B; {RUN}; settle; key Backspace; {RUN}; state"
    );
    let states = with_echo().play("open echo.6502", &script);
    assert_eq!([&states[0]["text"][0], &states[1]["text"][0]], ["Bx", "B"]);
}

#[test]
fn a_watchpoint_follows_its_variable_into_the_next_run() {
    let player = Player::new()
        .with("key.6502", "wait: jsr $ffcf\n  beq wait\n  sta last\n  jmp wait\nlast: dcb 0\n");
    let watch = format!("key ControlLeft+KeyI; {}; key Enter; key Enter", times(3, "key PageDown"));
    let script = format!("settle; {watch}; key F1; key F1; type  nop\\n; {RUN}; type x");
    assert_eq!(player.finish("open key.6502", &script)["workbench"]["status"], "last changed");
}

#[test]
fn a_program_saved_outside_the_data_folder_is_listed_in_a_later_release() {
    let player = with_echo().inheriting("format-2", "profiles/programs.json");
    assert!(shows(&player.finish("", &format!("go workbench; {}", pad("^^AA"))), "A"));
}

#[test]
fn each_machine_has_a_blank_program_and_saved_ones_are_listed() {
    let player = with_echo();
    let blank = |row| {
        format!("key ControlLeft+KeyN; {}; pad South; state; {SAVE}", times(row, "pad DPadUp"))
    };
    let script = (1..=5).map(blank).collect::<Vec<_>>().join(";");
    for state in player.play("open echo.6502", &format!("{EDIT}; {SAVE}; {script}")) {
        assert!(
            says(&state, "file", "blank.") && state["workbench"]["errors"] == json!([]),
            "{state}"
        );
    }
    let states = player.play("", &format!("go workbench; {}", pad("^^A?^A?")));
    assert_eq!(states[0]["workbench"]["choices"].as_array().unwrap().len(), 6);
    assert!(shows(&states[1], "B"), "{}", states[1]);
}

#[test]
fn screenshots_of_a_new_program_and_a_mistake() {
    let script = format!(
        "go workbench; key Enter; key ArrowDown; key ArrowDown; key ArrowDown; key Enter; wait 60; shot workbench.png;
         key F1; {}; type  ld q,1; {RUN}; wait 30; shot workbench-mistake.png",
        times(6, "key ArrowDown")
    );
    check_shots(&Player::new(), "--seed 1", &script);
}
