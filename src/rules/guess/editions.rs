//! The two programs that the machine can run, and where the bridge finds things in each.

use flipside_emulation::machines::lab6502::START;
use flipside_emulation::toolchain::asm6502;

use crate::prelude::*;

pub static ORIGINAL: Fingerprint = Fingerprint {
    language: Language::Asm6502,
    text_hash: "48b8b79bf0de3703eed1d9e326121cd31b79fcc68b0f9b19730789debdbd1547",
    form_hash: "c674b4efa23bf1f16566b06e39cbb66649462c1d5ad8dbc7f87dc7940d0b605c",
    form: Form::Bytes {
        assemble: |listing| asm6502::assemble(listing, START),
        len: 290,
        origin: Some(START),
    },
    names: &["SECRET_NUM", "GUESSES_LEFT", "READ_GUESS", "GUESS_LOW", "GUESS_HIGH"],
    describe: |_, bytes| format!("a 6502 program of {bytes} bytes"),
};

/// Addresses in a program: its two variables, and the places that it passes.
#[derive(Clone, Copy)]
pub struct Landmarks {
    pub secret: u16,
    pub tries_left: u16,
    /// Both variables are set, and the next prompt has not been printed.
    pub turn: u16,
    /// The loop that waits for a digit.
    pub wait: u16,
    /// A holds the value of the digit just accepted.
    pub guessed: u16,
    /// The program has judged a guess too low, or too high.
    pub low: u16,
    pub high: u16,
    pub won: u16,
    pub lost: u16,
    /// The loop that waits after a game, in a program that does not simply end.
    pub encore: Option<u16>,
}

/// The original's landmarks are fixed by its hash, whatever a copy calls its labels.
pub const ORIGINAL_LANDMARKS: Landmarks = Landmarks {
    secret: 0x0080,
    tries_left: 0x0081,
    turn: 0x0628,
    wait: 0x0665,
    guessed: 0x0673,
    low: 0x0680,
    high: 0x0696,
    won: 0x06AD,
    lost: 0x06C7,
    encore: None,
};

pub fn house_landmarks(program: &Program) -> Result<Landmarks, Unplayable> {
    let at = |name| kit::landmark(program, name);
    Ok(Landmarks {
        secret: at("SECRET")?,
        tries_left: at("TRIES_LEFT")?,
        turn: at("turn")?,
        wait: at("wait_for_digit")?,
        guessed: at("judge")?,
        low: at("judge@low")?,
        high: at("judge@over")?,
        won: at("opened")?,
        lost: at("locked")?,
        encore: program.symbol("wait_for_encore"),
    })
}

/// The landmarks of an edited original, by the author's labels.
pub fn labelled_landmarks(program: &Program) -> Result<Landmarks, Unplayable> {
    const STA_ZERO_PAGE: u8 = 0x85;
    let at = |name| kit::landmark(program, name);
    // No label stands where the digit is put away.
    let (wait, store) = (at("READ_GUESS")?, [STA_ZERO_PAGE, at("USER_INPUT")? as u8]);
    let mut pairs = (program.origin()..=u16::MAX).zip(program.bytes().windows(2));
    let guessed = pairs.find(|&(address, pair)| address >= wait && pair == store);
    Ok(Landmarks {
        secret: at("SECRET_NUM")?,
        tries_left: at("GUESSES_LEFT")?,
        turn: at("GAME_LOOP")?,
        wait,
        guessed: guessed.ok_or(Unplayable::Lacks("store to USER_INPUT"))?.0,
        low: at("GUESS_LOW")?,
        high: at("GUESS_HIGH")?,
        won: at("WIN_GAME")?,
        lost: at("LOSE_GAME")?,
        encore: None,
    })
}

/// Assembles the original's listing, or else the house edition.
pub fn program(original: Option<&Source>) -> Option<Program> {
    asm6502::assemble(original.unwrap_or(&kit::house_file("guess", "6502")), START).ok()
}
