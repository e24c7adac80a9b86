//! The lab machine, printing through its ROM.

use flipside_emulation::machines::Machine;
use flipside_emulation::machines::lab6502::{Lab6502, START};
use flipside_emulation::toolchain::{Source, asm6502};

use crate::harness::{Output, speed, speed_row};

const PROGRAM: &str = "
define RANDOM $fe
define CHROUT $ffd2
again:  lda RANDOM
        sta $0200,x
        inx
        and #$3f
        ora #$40
        jsr CHROUT
        jmp again";

pub fn measure() {
    let program = asm6502::assemble(&Source::new("noise", PROGRAM), START).expect("it assembles");
    let mut lab = Lab6502::new(&program, 1).expect("it fits");
    lab.run_for(1.0);
    assert!(lab.text().is_some_and(|rows| rows.len() > 20));
    speed_row("lab machine, with its pictures", speed(&lab, 0.25, Output::PictureAndSound), None);
}
