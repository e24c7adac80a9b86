//! Our firmware: the state that a program starts in, the entry points, and the stops.

use flipside_emulation::machines::Halt;

use super::*;

const OPEN: &str = "ld a,2| call $1601";

/// With its reads checked, which shows that the firmware's own are never taken for a program's.
fn started(text: &str) -> Spectrum {
    Spectrum::new(&assemble(text), None).unwrap().checking_rom_reads()
}

fn finished(text: &str) -> Spectrum {
    let mut spectrum = started(text);
    assert_eq!(run_frames(&mut spectrum, 200), Stop::Halted(Halt::Returned), "{text}");
    spectrum
}

fn printed(bytes: &str) -> Spectrum {
    finished(&format!("{OPEN}| ld de,words| ld bc,last-words| jp $203C| words: db {bytes}| last:"))
}

fn screen(spectrum: &Spectrum) -> String {
    spectrum.text().unwrap().join("/")
}

#[track_caller]
fn needs(text: &str, wanted: &str, address: u16) {
    let stop = run_frames(&mut started(text), 500);
    let Stop::Halted(Halt::Needs { what, at }) = stop else { panic!("{text}: {stop:?}") };
    assert!(what.contains(wanted) && at == address, "{text}: {what} at {at:04X}");
}

#[test]
fn a_program_starts_as_usr_leaves_the_machine() {
    let spectrum = started("ret");
    let cpu = spectrum.cpu();
    assert_eq!((cpu.bc(), cpu.iy, cpu.i, cpu.im, cpu.iff1), (0x8000, 0x5C3A, 0x3F, 1, true));
    assert!((0x7FF0..0x8000).contains(&cpu.sp));
    assert_eq!(dump(&spectrum, 0x5800, 768), [0x38; 768]);
    let [chars, udg, ramtop] = [0x5C36, 0x5C7B, 0x5CB2].map(|at| dump(&spectrum, at, 2));
    assert_eq!([chars, udg, ramtop].concat(), [0x00, 0x3C, 0x58, 0xFF, 0xFF, 0x7F]);
    assert_eq!(spectrum.pictures()[0].pixels[0], [0xD7, 0xD7, 0xD7, 255]);
}

#[test]
fn printing_obeys_the_control_codes() {
    assert_eq!(screen(&printed(r#""ab",13,"c",6,"d",22,3,2,"e",23,5,0,"f",8,"g""#)), {
        format!("ab/c{}d//  e  g", " ".repeat(15))
    });
    assert_eq!(screen(&printed(r#""x",245,"y""#)), "x PRINT y");
    let coloured = printed(r#"16,2,17,6,19,1,"a",20,1," ",143,144"#);
    assert_eq!(dump(&coloured, 0x5800, 5), [0x72, 0x72, 0x72, 0x72, 0x38]);
    assert_eq!(dump(&coloured, 0x4001, 2), [0xFF, 0x00]);
}

#[test]
fn a_full_screen_asks_before_it_scrolls() {
    let program = format!(
        "{OPEN}| ld bc,0| row: push bc| call $1A1B| ld a,13| rst 16| pop bc
        inc c| ld a,c| cp 25| jr nz,row| ret"
    );
    let mut spectrum = started(&program);
    assert_eq!(run_frames(&mut spectrum, 50), Stop::Deadline);
    assert!(screen(&spectrum).ends_with("20/21//scroll?"), "{}", screen(&spectrum));
    type_text(&mut spectrum, "y");
    assert_eq!(run_frames(&mut spectrum, 50), Stop::Halted(Halt::Returned));
    assert!(screen(&spectrum).starts_with("3/4/") && screen(&spectrum).ends_with("/24"));
}

#[test]
fn numbers_clearing_borders_and_drawing_work() {
    assert_eq!(screen(&finished(&format!("{OPEN}| ld bc,54321| call $2D2B| jp $2DE3"))), "54321");
    let cleared = finished("ld a,71| ld (23693),a| ld (16384),a| call 3503| ld a,2| jp 8859");
    assert_eq!((cleared.peek(0x4000), cleared.peek(0x5AFF), cleared.peek(23624)), (0, 71, 0x17));
    let drawn = finished("ld bc,175*256| call $22E5| ld bc,11| ld de,$0101| jp $24BA");
    assert_eq!(dump(&drawn, 0x4000, 2), [0xFF, 0xF0]);
}

#[test]
fn the_interrupt_puts_keys_in_last_k_once_the_program_looks_there() {
    let program = "ld b,60| busy: halt| djnz busy
        ld de,results| wait: ld hl,23560| ld (hl),0| poll: ld a,(hl)| or a| jr z,poll
        ld (de),a| inc de| cp 13| jr nz,wait| ret";
    let mut spectrum = started(program);
    type_text(&mut spectrum, "aaZ7+ \n");
    assert_eq!(run_frames(&mut spectrum, 300), Stop::Halted(Halt::Returned));
    assert_eq!(dump(&spectrum, RESULTS, 7), b"aaZ7+ \r");
}

#[test]
fn a_beep_lasts_as_the_manual_says() {
    // A second of 440 Hz: HL is 437500/440 - 30.125.
    let seconds = finished("ld hl,964| ld de,440| jp 949").cycles() as f64 / 3_500_000.0;
    assert!((0.995..1.005).contains(&seconds), "{seconds}");
}

#[test]
fn an_error_is_reported_as_basic_would() {
    assert!(screen(&printed("22,30,0")).ends_with("B Integer out of range, 0:1"));
}

#[test]
fn a_programs_own_interrupt_may_return_into_the_firmware() {
    let spectrum = finished(&format!(
        "ld hl,tick| ld ($9FFF),hl| ld a,$9F| ld i,a| im 2| call $0D6B| {OPEN}| ld a,'k'| rst 16
         ret| tick: jp $38"
    ));
    assert!(screen(&spectrum) == "k" && spectrum.peek(0x5C78) > 1);
}

#[test]
fn what_the_firmware_lacks_is_named_with_its_caller() {
    needs("nop| rst $28| db $3F", "calculator", 0x8001);
    needs("ld c,9| call 5", "CP/M", 0x8002);
    needs("call $03D6", "beeper", 0x8000);
    needs("nop| nop| jp $04C2", "SAVE", 0x8002);
    needs("call 15616", "disk", 0x8000);
    needs("rst 8| db $31", "Interface 1", 0x8000);
    needs("ld a,3| call $1601", "Printer", 0x8002);
    // Our own code lies here, but it is not what Sinclair's ROM has.
    needs("call $0610", "tape's routines", 0x8000);
    needs("scf| call $0556", "not on the tape", 0x8001);
}

#[test]
fn other_models_hardware_is_named() {
    needs("ld bc,$243B| out (c),a| jr $", "Next", 0x8003);
    let tune = "ld bc,$FFFD| ld a,8| out (c),a| ld b,$BF| out (c),a";
    needs(&format!("{tune}| jr $"), "AY", 0x8009);
    // A 48K game may select the 48K's own memory, and play to a chip that is not there.
    finished("ld bc,$7FFD| ld a,$30| out (c),a| ret");
    finished(&format!("{tune}| ld ($4000),a| ld b,150| wait: halt| djnz wait| ret"));
}

#[test]
fn a_source_that_saves_a_snapshot_starts_with_the_lower_screen_open() {
    let row_of_text = |saving: &str| {
        let program = assemble(&format!("ld a,'X'| rst $10| jr $| {saving} \"x\",$8000"));
        let mut spectrum = Spectrum::new(&program, None).unwrap();
        run_frames(&mut spectrum, 2);
        spectrum.text().unwrap().iter().position(|row| row == "X")
    };
    assert_eq!([row_of_text("savetap"), row_of_text("savesna")], [Some(0), Some(23)]);
}

#[test]
fn a_source_that_saves_a_snapshot_starts_with_no_interrupts_and_a_low_stack() {
    let spectrum = Spectrum::new(&assemble("jr $| savesna \"x\",$8000"), None).unwrap();
    assert!(!spectrum.cpu().iff1 && (0x5D50..0x5D5B).contains(&spectrum.cpu().sp));
    let taped = assemble("jr $| savesna \"x\",$8000| savetap \"y\",CODE,\"y\",$8000,2");
    assert!(Spectrum::new(&taped, None).unwrap().cpu().iff1);
}

#[test]
fn the_inner_printing_routines_place_and_spell_and_pad() {
    let five_digits = "five: push de| push hl| ld bc,-10000| call $192A| jp $1A30";
    let spectrum = finished(&format!(
        "ld bc,$0102| call $0A9B| ld a,$F5-$A5| call $0C10| ld e,'0'| ld hl,507| call five
         call $0B03| call $0A23| ld e,$FF| ld hl,60| call five| call $0A5F
         ld a,'!'| jp $0C3B| {five_digits}"
    ));
    assert_eq!(spectrum.text().unwrap(), ["", "   PRINT 005060 !"]);
}

#[test]
fn a_loader_may_end_in_the_roms_copy() {
    let spectrum = finished("ld hl,$8000| ld de,results| ld bc,3| call $1792| jp $33C3");
    assert_eq!(dump(&spectrum, RESULTS, 4), [0x21, 0x00, 0x80, 0]);
}

#[test]
fn a_number_is_taken_from_basics_text_and_checked_against_a_limit() {
    for (limit, errors) in [(6, 0xFF), (7, 0)] {
        let spectrum = finished(&format!(
            "ld hl,text| call $0091| ld hl,{limit}| call $2ACC| ld (results),bc| ld (results+2),a| ret
             text: db '5',14,0,0,5,0,0,'+2',14,0,0,2,0,0,13"
        ));
        assert_eq!(dump(&spectrum, RESULTS, 3), [7, 0, errors]);
    }
}

#[test]
fn compilers_libraries_find_a_point_on_all_the_screen_and_make_a_block_graphic() {
    let spectrum = finished(
        "ld bc,$0A4D| ld a,191| call $22AC| ld (results),hl| ld (results+2),a| ld b,$86| jp $0B38",
    );
    assert_eq!(dump(&spectrum, RESULTS, 3), [0xC9, 0x55, 5]);
    assert_eq!(dump(&spectrum, 0x5C95, 2), [0xF0, 0x0F]);
}

#[test]
fn a_loader_finds_where_it_is_and_a_note_may_start_past_the_di() {
    let spectrum = finished("or 1| call $1FC6| ld (results),hl| ld hl,9| ld de,1| jp $03B6");
    assert_eq!(word(&spectrum, RESULTS), 0x8005);
}
