//! With OpenSE BASIC as the ROM.

use flipside_emulation::toolchain::tap::Tap;

use super::*;

const GREETING: &str = r#"words: db "Hello",13,0
    go: ld a,2| call $1601| ld hl,words
    next: ld a,(hl)| or a| ret z| push hl| rst 16| pop hl| inc hl| jr next
    end go"#;

fn screen(spectrum: &Spectrum) -> String {
    spectrum.text().unwrap().join("\n")
}

fn enter(spectrum: &mut Spectrum, lines: &str) {
    type_text(spectrum, lines);
    assert!((0..200).any(|_| {
        run_frames(spectrum, 25);
        spectrum.keys_waiting() == 0
    }));
    run_frames(spectrum, 50);
}

#[test]
fn every_character_can_be_typed_and_read_back() {
    let mut spectrum = Spectrum::basic(&opense()).unwrap();
    let text: String = (' '..='~').filter(|c| !"\"`".contains(*c)).chain("£aaa".chars()).collect();
    enter(&mut spectrum, &format!("print \"{text}x\x08\"\n"));
    assert!(screen(&spectrum).replace('\n', "").starts_with(&text), "{}", screen(&spectrum));
}

#[test]
fn a_typed_program_runs() {
    let mut spectrum = Spectrum::basic(&opense()).unwrap();
    enter(&mut spectrum, "10 for n=1 to 3\n20 print inverse 1;n*n\n30 next n\nrun\n");
    assert!(screen(&spectrum).starts_with("1\n4\n9\n"), "{}", screen(&spectrum));
}

#[test]
fn code_is_called_as_usr_and_returns_to_basic() {
    let rom = opense();
    let program = assemble(GREETING);
    let mut spectrum = Spectrum::new(&program, Some(&rom)).unwrap();
    assert_eq!((spectrum.cpu().pc, spectrum.cpu().bc()), (program.entry(), program.entry()));
    assert!((0x7F00..0x8000).contains(&spectrum.cpu().sp));
    run_frames(&mut spectrum, 10);
    enter(&mut spectrum, "print 6*7\n");
    assert!(screen(&spectrum).starts_with("Hello\n42\n"), "{}", screen(&spectrum));
}

#[test]
fn a_tape_loads_through_the_roms_own_loader() {
    let rom = opense();
    let tape = Tap::parse(&Tap::from(&assemble(GREETING)).to_bytes()).unwrap();
    let mut spectrum = Spectrum::with_tape(&tape, Some(&rom)).unwrap();
    // Typing ahead must not break into the loader, which watches the space key.
    type_text(&mut spectrum, "print 1 + 1\n");
    let start = spectrum.cycles();
    assert!(spectrum.play_tape());
    let seconds = (spectrum.cycles() - start) / u64::from(spectrum.clock_hz());
    assert!((17..20).contains(&seconds), "four pilot tones and three pauses took {seconds} s");
    enter(&mut spectrum, "");
    assert!(screen(&spectrum).contains("Hello\n2\n"), "{}", screen(&spectrum));
}

#[test]
fn a_picture_and_its_code_load_on_either_side_of_basic() {
    let rom = opense();
    let program = assemble("go: jr go| org $5AFF| db $47| end go");
    let mut from_tape = Spectrum::with_tape(&Tap::from(&program), Some(&rom)).unwrap();
    assert!(from_tape.play_tape());
    for mut spectrum in [from_tape, Spectrum::new(&program, Some(&rom)).unwrap()] {
        run_frames(&mut spectrum, 20);
        assert_eq!((spectrum.cpu().pc, spectrum.peek(0x5AFF)), (0x8000, 0x47));
        assert!(spectrum.text().is_some(), "the system variables are still there");
    }
}

#[test]
fn the_rest_of_a_tape_waits_until_it_is_wanted() {
    let rom = opense();
    let sides = ["ret", GREETING].map(|text| Tap::from(&assemble(text)).to_bytes());
    let mut spectrum =
        Spectrum::with_tape(&Tap::parse(&sides.concat()).unwrap(), Some(&rom)).unwrap();
    assert!(!spectrum.play_tape());
    type_text(&mut spectrum, "load \"\"\n");
    assert!(spectrum.play_tape());
    run_frames(&mut spectrum, 20);
    assert!(screen(&spectrum).contains("Hello"), "{}", screen(&spectrum));
}

#[test]
fn the_enter_that_starts_a_tape_is_up_by_the_time_it_has_loaded() {
    let program = assemble("ld a,$BF| in a,($FE)| and 1| inc a| ld (results),a| di| halt");
    let tape = flipside_emulation::toolchain::tap::Tap::from(&program);
    let mut spectrum = Spectrum::with_tape(&tape, Some(&opense())).unwrap();
    spectrum.play_tape();
    run_frames(&mut spectrum, 50);
    assert_eq!(spectrum.peek(RESULTS), 2);
}
