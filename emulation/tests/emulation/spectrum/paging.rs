//! Programs that write to a 128K's paging port.

use flipside_emulation::machines::Halt;

use super::*;

/// Runs it with `bank n` to choose a bank, and `fill n` to write that to the first 100 bytes there.
fn ending(text: &str) -> (Spectrum, Stop) {
    let macros = "bank macro n| ld bc,$7FFD| ld a,$10+(n)| out (c),a| endm
                  fill macro n| ld hl,$C000| ld de,$C001| ld bc,99| ld (hl),n| ldir| endm";
    let mut spectrum = Spectrum::new(&assemble(&format!("{macros}| {text}")), None).unwrap();
    let stop = run_frames(&mut spectrum, 5);
    (spectrum, stop)
}

#[test]
fn a_test_for_a_128k_finds_a_48k() {
    let probe = "ld hl,results| ld (hl),1| bank 1| ld (hl),2| bank 0| ret";
    let (spectrum, stop) = ending(probe);
    assert_eq!((stop, spectrum.peek(RESULTS)), (Stop::Halted(Halt::Returned), 2));
}

#[test]
fn banks_that_are_never_wanted_again_may_be_lost() {
    for text in [
        "bank 1| fill 1| bank 3| fill 3| bank 0| fill 9",
        "bank 4| fill 4| bank 0| bank 4",
        "bank 8| bank 0",
        "bank $20| fill 1| bank 1| fill 2| bank 0",
    ] {
        assert_eq!(ending(&format!("{text}| ret")).1, Stop::Halted(Halt::Returned), "{text}");
    }
}

#[test]
fn one_that_depends_on_them_is_stopped_where_it_chose() {
    for (text, address) in [
        ("fill 9| bank 1| fill 1| bank 0| ret", 0x8026),
        ("bank 7| fill 1| bank 8| ret", 0x8019),
        ("bank 5| fill 1| jr $", 0x8005),
        ("bank 1| bank 0| rst 0", 0x800C),
        ("bank 7-$10| call $0106", 0x8005),
    ] {
        let need = Halt::Needs { what: "a 128K Spectrum's paging", at: address };
        assert_eq!(ending(text).1, Stop::Halted(need), "{text}");
    }
}
