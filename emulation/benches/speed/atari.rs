//! The Atari 800, under a Forth program that sounds four voices and prints and scrolls text.

use flipside_emulation::machines::Machine;
use flipside_emulation::machines::atari800::Atari800;
use flipside_emulation::toolchain::Source;

use crate::harness::{Output, assert_sounds, speed, speed_row};

const PROGRAM: &str = "
HEX D200 CONSTANT AUDF1  A4 CONSTANT TONE DECIMAL
: CHORD 4 0 DO DUP I 16 * + AUDF1 I 2 * + C! TONE AUDF1 I 2 * + 1+ C! LOOP DROP ;
: SQUARE DUP . .\" squared is \" DUP * . ;
: SQUARES BEGIN 180 20 DO I CHORD I SQUARE LOOP AGAIN ;
SQUARES";
const SECONDS: f64 = 0.25;

pub fn measure() {
    let source = Source::new("squares", PROGRAM);
    let mut atari = Atari800::with_forth(&source, None).expect("our OS starts");
    atari.run_for(10.0);
    assert!(atari.text().unwrap_or_default().concat().contains("squared is "));
    assert_sounds(&atari, SECONDS);
    let presented = speed(&atari, SECONDS, Output::PictureAndSound);
    speed_row("Atari 800, with picture and sound", presented, Some(50.0));
    speed_row("Atari 800, following", speed(&atari, SECONDS, Output::Nothing), None);
}
