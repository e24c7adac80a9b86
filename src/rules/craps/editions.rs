//! The two Forth programs, and their compiling on the emulated Atari.

use flipside_emulation::machines::atari800::Atari800;
use flipside_emulation::toolchain::forth;

use crate::prelude::*;

pub static ORIGINAL: Fingerprint = Fingerprint {
    language: Language::Forth,
    text_hash: "e66131164bb2d33c8cce1b0ef0dbfd0a100eb563507bdc351368bbe627ba9177",
    form_hash: "638e154ca80253a2aab911939946411b353e0b51da10ed7810309bf107c8092b",
    form: Form::Tokens {
        tokenise: |listing| forth::tokens(listing).into_iter().map(str::to_owned).collect(),
        mistakes: |_| None,
        difference: "its words are not all the author's",
    },
    names: &["PLAY-ROUND", "CHECK-WIN", "ASK-BET", "RANDOMKICK", "GET-RN"],
    describe: |_, words| format!("a Forth program of {words} words"),
};
const LONGEST_LOAD_SECONDS: u64 = 60;

/// A machine that has yet to load the source.
pub fn switch_on(source: &Source) -> Atari800 {
    Atari800::with_forth(source, None).expect("our OS starts")
}

/// A machine that has compiled the source, taken these keys, and asks for another.
pub fn compile(source: &Source, keys: &str) -> Result<Atari800, Unplayable> {
    let mut atari = switch_on(source);
    type_text(&mut atari, keys);
    let has_started =
        atari.run_until_key_wanted(LONGEST_LOAD_SECONDS * u64::from(atari.clock_hz()));
    atari.listen();
    has_started.then_some(atari).ok_or(Unplayable::DoesNotStart)
}

/// Queues the keys that the keyboard has.
pub fn type_text(atari: &mut Atari800, text: &str) {
    for key in text.chars() {
        _ = atari.type_key(key.into());
    }
}
