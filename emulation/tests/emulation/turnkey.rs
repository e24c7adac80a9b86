//! Forth built into executables that start by themselves.

use flipside_emulation::machines::Machine;
use flipside_emulation::machines::atari800::{Atari800, TurnkeyError, turnkey};
use flipside_emulation::toolchain::Source;
use flipside_emulation::toolchain::xex::Xex;

use crate::support::type_text;

const HOUSE_EDITION: &str = include_str!("../../../assets/craps/house.4th");

fn build(text: &str) -> Result<Xex, TurnkeyError> {
    turnkey(&Source::new("test.4th", text))
}

fn start(text: &str) -> Atari800 {
    let file = build(text).unwrap().to_bytes();
    Atari800::new(&Xex::parse(&file).unwrap(), None).unwrap()
}

/// The screen once the program has used `keys`, with single spaces between its words.
fn after(atari: &mut Atari800, keys: &str) -> String {
    type_text(atari, keys);
    assert!(atari.run_until_key_wanted(20 * u64::from(atari.clock_hz())));
    atari.text().unwrap().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_last_word_runs_and_then_the_prompt_knows_the_others() {
    let mut atari = start("6 VARIABLE SIX\n: TIMES SIX @ * . ;\n: MAIN CR 7 TIMES ;\n");
    assert!(after(&mut atari, "").ends_with("42"));
    assert!(after(&mut atari, ": MORE 9 TIMES ; MORE\n").ends_with("54 OK"));
}

#[test]
fn the_last_word_may_be_in_another_vocabulary_or_have_a_shortened_name() {
    let text = ": EARLY 1 . ; VOCABULARY OTHER OTHER DEFINITIONS 3 WIDTH !
        : LATEST-OF-ALL CR 2 . ; FORTH DEFINITIONS";
    assert!(after(&mut start(text), "").ends_with(" 2"));
}

#[test]
fn a_compile_error_gives_its_line_and_its_word() {
    let failure = build(".\" Loading the program\"\n\n: MAIN NO-SUCH-WORD ;\n: MORE ;");
    let message = failure.unwrap_err().to_string();
    assert!(message.starts_with("test.4th:3: `NO-SUCH-WORD` is not a word or a"), "{message}");
}

#[test]
fn a_source_that_does_not_load_to_its_end_is_refused() {
    for stop in ["KEY", "QUIT", "MON"] {
        assert_eq!(build(&format!(": MAIN ;\n{stop}")), Err(TurnkeyError::Stopped(2)), "{stop}");
    }
    assert_eq!(build(": MAIN 1"), Err(TurnkeyError::Unfinished));
    assert_eq!(build("( nothing )"), Err(TurnkeyError::NoWords));
}

#[test]
fn the_house_edition_starts_by_itself_and_keeps_to_the_limits() {
    let mut atari = start(HOUSE_EDITION);
    assert!(after(&mut atari, "").contains("Your name?"));
    assert!(after(&mut atari, "\x08ADA LOVELACE KING\n").contains("ADA LOVELACE, your bet?"));
    for bet in ["", "0", "51", "65537", "999999999", "-", "ABC"] {
        let screen = after(&mut atari, &format!("{bet}\n"));
        assert!(screen.contains("$1 TO $50") && screen.contains("BET $0"), "{bet}: {screen}");
    }
    let screen = after(&mut atari, "Q");
    assert!(screen.contains("CASHED OUT") && screen.contains("leave with $1000"), "{screen}");
    assert!(after(&mut atari, " 59\x080\n").contains("BET $50"));
}

/// The House Edition, starting each game with `setup` and throwing each die from the digits typed.
fn loaded_dice(setup: &str) -> Atari800 {
    let text = HOUSE_EDITION
        .replace(": RESUME-POINT ;", &format!(": RESUME-POINT {setup} ;"))
        .replace(": DICE-THROWN ;", ": DICE-THROWN KEY 48 - DIE1 ! KEY 48 - DIE2 ! ;");
    let mut atari = start(&text);
    after(&mut atari, "\n");
    atari
}

#[test]
fn the_house_edition_pays_by_the_rules() {
    let mut atari = loaded_dice("");
    for (keys, bankroll, point) in [
        ("10\n 34", 1010, "OFF"),
        ("10\n 56", 1020, "OFF"),
        ("10\n 11", 1010, "OFF"),
        ("10\n 12", 1000, "OFF"),
        ("10\n 66", 1000, "OFF"),
        ("50\n 46 11 56 66", 1000, "10"),
        (" 55", 1050, "OFF"),
        ("1\n 22 61", 1049, "OFF"),
    ] {
        let screen = after(&mut atari, keys);
        assert!(screen.contains(&format!("BANKROLL ${bankroll} ")), "{keys}: {screen}");
        assert!(screen.contains(&format!("POINT {point} ")), "{keys}: {screen}");
    }
}

#[test]
fn the_house_edition_ends_at_either_limit_unless_limits_are_off() {
    let mut poor = loaded_dice("5 BANKROLL !");
    assert!(after(&mut poor, "6\n").contains("$1 TO $5 "));
    assert!(after(&mut poor, "5\n 11").contains("YOU ARE BROKE"));

    let mut rich = loaded_dice("31999 BANKROLL ! 1 STAKE ! 4 POINT ! 1 ROLLING !");
    assert!(after(&mut rich, " 13").contains("YOU BROKE THE BANK"));

    let mut free = loaded_dice("0 LIMITS !");
    let screen = after(&mut free, "0\n 34-32768\n 34");
    assert!(screen.contains("BANKROLL -$31768 BET -$32768"), "{screen}");
    assert!(screen.contains("your bet?"), "{screen}");
}
