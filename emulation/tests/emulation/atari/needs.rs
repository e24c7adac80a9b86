//! A program that wants more than an 800 stops and says what, and one that only looks goes on.

use flipside_emulation::machines::Halt;

use super::*;

fn open(name: &str, mode: u8) -> String {
    format!(
        "ldx #$60\nlda #3\nsta $03a2\nlda #<name\nsta $03a4\nlda #>name\nsta $03a5\nlda #12\n\
         sta $03aa\nlda #{mode}\nsta $03ab\nhere: jsr $e456\nrts\nname: dcb \"{name}\",155"
    )
}

#[test]
fn what_is_missing_is_named_with_the_instruction_that_wanted_it() {
    for (code, named) in [
        ("lda $d301\nand #$fe\nsta $d301\nhere: sta $fffa", "RAM under the OS of an XL"),
        ("lda #$e3\nsta $d301\nsta $4000\nlda #$ff\nhere: sta $d301", "130XE"),
        ("lda #$cc\nhere: sta $d409", "international character set"),
        ("lda #1\nhere: sta $d640", "VBXE"),
        ("here: jsr $c642", "OS of an XL"),
        ("here: jmp $e480", "OS of an XL"),
        ("here: jsr $f6a4", "inside Atari's own OS"),
        ("here: jsr $d805", "inside Atari's own OS"),
        ("here: jsr $e453", "disk drive"),
        ("lda #$31\nsta $0300\nhere: jsr $e459", "disk drive"),
        ("lda #$70\nsta $0300\nhere: jsr $e459", "serial bus"),
        (&open("D1:SCORES.DAT", 0), "DOS"),
        (&open("P:", 0), "printer"),
        (&open("S:", 15), "modes 12 to 15"),
        ("define here $a000\njmp here", "cartridge"),
        ("define here $15a4\njsr here", "DOS"),
        ("rts\n*=$e000\nhere: rts", "RAM under the OS of an XL"),
    ] {
        let program = asm6502::assemble(&Source::new("test", code), ORIGIN).unwrap();
        let mut atari = boot(code);
        let stop = run(&mut atari, SECOND);
        let Stop::Halted(Halt::Needs { what, at }) = stop else { panic!("{code}: {stop:?}") };
        assert!(what.contains(named), "{code}: {what}");
        assert_eq!(Some(at), program.symbol("here"), "{code}");
        assert_eq!(run(&mut atari, SECOND), stop, "{code}");
    }
}

#[test]
fn what_an_800_takes_in_its_stride_is_let_be() {
    for code in [
        // Switching BASIC off, clearing the chips, and driving the joystick ports.
        "lda #$ff\nsta $d301\nsta $e000\nsta $4000\nsta $d301\nrts",
        "lda #0\nsta $d301\nsta $d640\ninc $4000\nlda #$ff\nsta $d301\nrts",
        "lda #$38\nsta $d303\nldx #$ff\nstx $d301\nlda #$3c\nsta $d303\ndex\nstx $d301\nstx $e000\nrts",
        // Calling a routine whose address came from a handler's table.
        "clc\nlda $e406\nadc #1\nsta put+1\nlda $e407\nadc #0\nsta put+2\nlda #65\nput: jmp $0000",
        "lda #<own\nsta $0206\nlda #>own\nsta $0207\nbrk\nbrk\nrts\nown: pla\nrti",
        &open("S:", 8),
        &open("Q:", 0),
    ] {
        assert_eq!(run(&mut boot(code), SECOND), Stop::Halted(Halt::Returned), "{code}");
    }
}

#[test]
fn a_crash_is_a_halt() {
    assert_eq!(run(&mut boot("dcb $12"), FRAME), Stop::Halted(Halt::UnknownOpcode(0x12)));
    assert_eq!(run(&mut boot("lda #1\nbrk"), FRAME), Stop::Halted(Halt::Break));
}

#[test]
fn a_program_that_uses_the_bytes_of_ataris_os_is_stopped_unless_it_is_a_game() {
    let needs = |code: &str| match run(&mut boot(code).checking_rom_reads(), SECOND) {
        Stop::Halted(Halt::Needs { what, at }) => Some((what.contains("as data"), at)),
        _ => None,
    };
    assert_eq!(needs("nop\nlda $f123\nrts"), Some((true, ORIGIN + 1)));
    assert_eq!(needs("ldy #1\neor $e47f,y\nrts"), Some((true, ORIGIN + 2)));
    // The first of these reads $DF00 in passing.
    for code in ["ldx #1\nlda $dfff,x\nrts", "lda $e406\nrts", "bit $f0a9\nsta $f000,x\nrts"] {
        assert_eq!(needs(code), None, "{code}");
    }
    assert_eq!(run(&mut boot("lda $f123\nrts"), SECOND), Stop::Halted(Halt::Returned));
}

#[test]
fn a_program_may_ask_which_os_it_has_and_how_large_a_mode_is() {
    let code = "lda $fcd8\nsta $0600\nldx #7\nlda $ee7d,x\nsta $0601\nlda $ee8d,x\nsta $0602\nrts";
    let mut atari = boot(code).checking_rom_reads();
    assert_eq!(run(&mut atari, SECOND), Stop::Halted(Halt::Returned));
    assert_eq!([0x600, 0x601, 0x602].map(|at| atari.peek(at)), [0xA2, 160, 96]);
}
