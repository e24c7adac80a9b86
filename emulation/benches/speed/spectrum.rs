//! The Spectrum, under a program that never halts.

use flipside_emulation::machines::spectrum::Spectrum;
use flipside_emulation::toolchain::{Source, asmz80};

use crate::harness::{Output, assert_sounds, speed, speed_row};

/// Fills the screen with noise, and sends each byte to the border and the speaker too.
const PROGRAM: &str = "
        org $8000
        ld ix,$C000
        ei
screen: ld hl,$4000
byte:   call random
        xor (hl)
        ld (hl),a
        and $17
        out ($FE),a
        inc hl
        ld a,l
        or a
        jr nz,byte
        ld a,h
        cp $5B
        jr nz,byte
        jr screen

random: push hl
        ld hl,($C002)
        ld b,3
shift:  add hl,hl
        sbc a,a
        and $2D
        xor l
        ld l,a
        djnz shift
        set 0,l
        ld ($C002),hl
        add a,(ix+0)
        ld (ix+0),a
        pop hl
        ret";
const SECONDS: f64 = 0.25;

pub fn measure() {
    let program = asmz80::assemble(&Source::new("noise.asm", PROGRAM)).expect("it assembles");
    let spectrum = Spectrum::new(&program, None).expect("it is in RAM");
    assert_sounds(&spectrum, SECONDS);
    let presented = speed(&spectrum, SECONDS, Output::PictureAndSound);
    speed_row("Spectrum, with picture and sound", presented, Some(100.0));
    speed_row("Spectrum, following", speed(&spectrum, SECONDS, Output::Nothing), None);
}
