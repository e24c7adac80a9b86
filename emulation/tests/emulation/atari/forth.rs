//! Our Forth on our OS, against results recorded from X-Forth.

use std::fs;

use flipside_emulation::reader::{Built, Language, ReadError};
use flipside_needs::needs;

use super::*;
use crate::command_line::{emu, folder_with};
use crate::support::{cases, find, find_in_article};
use crate::test_data::test_data;

fn load(source: &Source) -> Atari800 {
    let mut atari = Atari800::with_forth(source, None).unwrap();
    assert!(atari.run_until_key_wanted(120 * SECOND), "{:#?}", atari.text());
    atari
}

/// The screen as one line, in which each row takes the 38 columns between the margins.
fn unwrapped(atari: &Atari800) -> String {
    atari.text().unwrap().iter().map(|row| format!("{:38}", row.get(2..).unwrap_or(""))).collect()
}

#[test]
fn the_cases_print_what_x_forth_prints() {
    for (path, recorded) in cases("forth_cases", "4th", 10) {
        let screen = unwrapped(&load(&Source::new("case", fs::read_to_string(&path).unwrap())));
        assert!(screen.contains(recorded["line"].as_str().unwrap()), "{path:?}: {screen}");
    }
}

#[needs(TEST_DATA)]
#[test]
fn every_word_of_x_forth_is_found() {
    let path = test_data("cases/forth/words.txt");
    let words = fs::read_to_string(path).unwrap();
    let checks: String =
        words.split_whitespace().chain(["ABSENT"]).map(|word| format!("HAS {word}\n")).collect();
    let text = format!(
        "0 VARIABLE FOUND\n: HAS -FIND IF DROP DROP 1 FOUND +! ELSE HERE COUNT TYPE SPACE THEN ;\n\
         CR .\" <<\"\n{checks}FOUND ? .\" >>\""
    );
    let screen = unwrapped(&load(&Source::new("words", text)));
    assert!(screen.contains("<<ABSENT 221 >>"), "{screen}");
}

#[needs(TEST_DATA)]
#[test]
fn craps_plays_as_on_x_forth() {
    let transcript = test_data("cases/forth/craps-transcript.txt");
    let transcript = fs::read_to_string(transcript).unwrap();
    let lines: Vec<_> = transcript.lines().map(str::trim_end).collect();
    let (keys, expected) = (lines[0].replace("\\n", "\n"), &lines[1..]);
    let commands = format!("{}\n{}\n", expected[0].trim_end_matches(" OK"), expected[1]);

    let mut atari = load(&find_in_article(Language::Forth, "craps")[0]);
    // The transcript is taller than the screen, so it is compared a screenful at a time.
    let mut screens = Vec::new();
    for key in (commands + &keys).chars() {
        atari.type_key(key.into()).unwrap();
        assert!(atari.run_until_key_wanted(10 * SECOND));
        screens.push(atari.text().unwrap().iter().map(|row| row.trim().to_owned()).collect());
    }
    for part in expected.windows(16) {
        let shows = |screen: &Vec<String>| screen.windows(16).any(|rows| rows == part);
        assert!(screens.iter().any(shows), "{part:#?} is not in {:#?}", screens.last());
    }
}

const LISTING: &str = "( Counts down to lift-off )\n3 CONSTANT FROM\n\n: LAUNCH ( -- )\n  \
                       FROM 0 DO FROM I - . LOOP\n  .\" We have lift-off\" ;";

fn article() -> String {
    format!(
        "A rocket in Forth\n\nNote: a word starts with a colon; this one doubles.\n\n\
         : TWICE DUP + ;\n\nHere is the whole program.\n\n{LISTING}\n\nType LAUNCH to try it.\n"
    )
}

#[test]
fn listings_are_told_from_the_prose_around_them() {
    let web = format!("<html><body><p>Here it is.</p><pre>{LISTING}</pre><p>Try it.</p></body>");
    for (text, listings) in [
        (article(), vec![LISTING, ": TWICE DUP + ;"]),
        (article().replace(' ', "\u{A0}").replace('\n', "\r\n"), vec![LISTING, ": TWICE DUP + ;"]),
        (format!("Here it is.\n```\n{LISTING}\n```\nTry it."), vec![LISTING]),
        (web, vec![LISTING]),
        ("NOTICE\nNo code here: only prose ; honestly.".to_owned(), vec![]),
    ] {
        let found = find(Language::Forth, &text);
        assert_eq!(found.iter().map(Source::text).collect::<Vec<_>>(), listings, "{text}");
    }
}

#[test]
fn an_article_runs_from_the_command_line() {
    let folder = folder_with(&[("rocket.txt", article().as_bytes())]);
    let screen = emu("run", &folder.path().join("rocket.txt"), &["--type", "launch\\n"]).unwrap();
    assert!(screen.contains("LAUNCH 3 2 1 We have lift-off"), "{screen}");
}

fn run_source(text: &str, options: &[&str]) -> Result<String, String> {
    let folder = folder_with(&[("main.4th", text.as_bytes())]);
    emu("run", &folder.path().join("main.4th"), options)
}

#[test]
fn an_error_names_its_word_its_cause_and_its_line() {
    let long = format!(": A ;\n: B {} ;", "1 DROP ".repeat(40));
    for (text, message) in [
        (": PAIR 1 2 ;\n: TIDY PAIR 2DROP ;", ":2: `2DROP` is not a word or a number (MSG # 0)"),
        (
            ": A ;\n: B dup ;",
            ":2: `dup` is not a word or a number (MSG # 0); Forth spells it `DUP`",
        ),
        (": A DROP ;\n\nA", ":3: `A` found the stack empty"),
        (": A BEGIN + AGAIN ;\nA", ":2: `A` found the stack empty"),
        (": A BEGIN 1 AGAIN ;\nA", ":2: `A` filled the stack"),
        (": A\n  1 IF\n;", ":3: `;` leaves an IF, DO or BEGIN open"),
        (": A BEGIN THEN ;", ":1: `THEN` has no partner"),
        (": A ;\nIF", ":2: `IF` works only in a definition"),
        (": A ;\n5 CONSTANT", ":2: `CONSTANT` needs a name after it"),
        (": A ;\n30000 ALLOT 30000 ALLOT", ":2: `ALLOT` filled the dictionary"),
        (": A 1 99 ?ERROR ;\nA", ":2: `A` raised an error (MSG # 99)"),
        (": A KEY DROP ;\nA\nOOPS", ":3: `OOPS` is not a word"),
        (&long, ":2: a line of Forth has at most 255 characters"),
    ] {
        let failure = run_source(text, &["--type", "k"]).unwrap_err();
        assert!(failure.contains(&format!("main.4th{message}")), "{text}: {failure}");
    }
}

#[test]
fn the_workbench_is_given_the_word_and_the_line() {
    let built = Built::Forth(Source::new("main.4th", ": A ;\n: B A A2 A ;"));
    let Err(ReadError::Mistakes(mistakes)) = built.switch_on_to_watch(0) else { panic!("it ran") };
    let [mistake] = mistakes.all() else { panic!("{mistakes}") };
    assert_eq!(mistake.to_string(), "main.4th:2: `A2` is not a word or a number (MSG # 0)");
    assert!(mistake.excerpt().ends_with("|       ^^"), "{}", mistake.excerpt());
}

#[test]
fn an_error_at_the_prompt_is_explained_and_forth_goes_on() {
    let screen = run_source(": A DROP ;", &["--type", r"a\n6 7 * .\n"]).unwrap();
    assert!(screen.contains("A? MSG # 1\n  A found the stack empty\n"), "{screen}");
    assert!(screen.contains("42 OK"), "{screen}");
}

#[test]
fn machine_code_finds_the_exits_and_registers_of_x_forth() {
    let text = "HEX : JMP, 4C C, , SMUDGE ;
        CREATE BUMP F6 C, 0 C, ' LIT 18 + JMP,
        CREATE FIVE A9 C, 5 C, 48 C, 98 C, ' LIT 11 + JMP,
        CREATE SIX! A9 C, 6 C, 48 C, 98 C, ' LIT 13 + JMP,
        CREATE POP1 ' (DO) 0E + JMP,
        CREATE POP2 ' (DO) 0C + JMP,
        CREATE LOWER A9 C, 2 C, 20 C, ' EXECUTE NFA 11 - ,
          86 C, FF C, A2 C, 0 C, A6 C, FF C, A5 C, F2 C, 48 C, 98 C, ' LIT 11 + JMP,
        DECIMAL CR 41 BUMP . FIVE . 0 SIX! . 7 0 POP1 . 8 0 0 POP2 . 9 1 LOWER .
        253 @ 6 + S0 = .";
    let screen = run_source(text, &[]).unwrap();
    assert!(screen.contains("42 5 6 7 8 9 1 OK"), "{screen}");
}
