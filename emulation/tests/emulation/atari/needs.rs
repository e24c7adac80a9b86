//! A program that wants more than an 800 stops and says what, and one that only looks goes on.

use flipside_emulation::machines::Halt;

use super::*;

const OS_OFF: &str = "lda #$fe\nsta $d301\n";
/// Work that a program goes on with: it changes its memory, and has something on the screen.
const CARRY_ON: &str = "\ninc $bc50\nbusy: lda $14\nsta $0680\nlda $13\nsta $0681\njmp busy\n";

/// Gives IOCB 6 a command.
pub fn cio(command: u8, buffer: &str, len: u16) -> String {
    format!(
        "lda #{command}\nsta $03a2\nlda #<{buffer}\nsta $03a4\nlda #>{buffer}\nsta $03a5\n\
         lda #<{len}\nsta $03a8\nlda #>{len}\nsta $03a9\nldx #$60\njsr $e456\n"
    )
}

/// Its call is labelled `here`.
pub fn open(name: &str, mode: u8) -> String {
    let call = cio(3, "name", 0).replace("jsr", "here: jsr");
    format!(
        "jmp named\nname: dcb \"{name}\",155\nnamed: lda #12\nsta $03aa\nlda #{mode}\nsta $03ab\n{call}"
    )
}

fn nmi_handler(handler: &str) -> String {
    format!(
        "jmp start\nnmi: {handler}\nstart: sei\n{OS_OFF}lda #<nmi\nhere: sta $fffa\nlda #>nmi\nsta $fffb\n"
    )
}

/// The need must be for what is `named`, and at the label `here`.
fn assert_stopped(cases: &[(&str, &str)]) {
    for (code, named) in cases {
        let program = asm6502::assemble(&Source::new("test", *code), ORIGIN).unwrap();
        let mut atari = boot(code).checking_rom_reads();
        let stop = run(&mut atari, 4 * SECOND);
        let Stop::Halted(Halt::Needs { what, at }) = stop else { panic!("{code}: {stop:?}") };
        assert!(what.contains(named), "{code}: {what}");
        assert_eq!(Some(at), program.symbol("here"), "{code}");
        assert_eq!(run(&mut atari, SECOND), stop, "{code}");
    }
}

#[test]
fn code_that_is_not_there_is_named_with_the_instruction_that_wanted_it() {
    assert_stopped(&[
        ("here: jsr $c642", "OS of an XL"),
        ("here: jmp $e480", "OS of an XL"),
        ("here: jsr $ef9c", "OS of an XL"),
        ("here: jsr $f6a5", "inside Atari's own OS"),
        ("here: jsr $d805", "inside Atari's own OS"),
        ("define here $a000\njmp here", "cartridge"),
        ("define here $15a4\njsr here", "DOS"),
        ("jmp here\n*=$c000\nhere: rts", "RAM under the OS"),
        ("lda #1\nhere: sta $d640", "VBXE"),
    ]);
}

#[test]
fn a_program_is_stopped_when_it_uses_what_was_lost() {
    let fill = "ldx #0\nfill: txa\nhere: sta $c000,x\ninx\nbne fill\n";
    let bank = |portb| format!("lda #{portb}\nsta $d301\n");
    let two_banks = format!(
        "{}{}{}clear: sta $4000,x\ninx\nbne clear\n{}",
        bank(0xE3),
        fill.replace("c0", "40"),
        bank(0xE7),
        bank(0xE3)
    );
    assert_stopped(&[
        (&format!("{OS_OFF}lda #$60\nhere: sta $e456\njsr $e456{CARRY_ON}"), "RAM under the OS"),
        (
            &format!("{OS_OFF}here: sta $c000\nldx $c000\nstx $80\nlda $80\nsta $d01a{CARRY_ON}"),
            "RAM under",
        ),
        (&format!("{OS_OFF}{fill}lda $c007\nbeq busy{CARRY_ON}"), "RAM under the OS"),
        (&format!("{OS_OFF}lda #$55\nhere: sta $e000{CARRY_ON}"), "RAM under the OS"),
        (&(nmi_handler("inc $0600\nrti") + CARRY_ON), "RAM under the OS"),
        (&(nmi_handler("inc $0180\nrti") + CARRY_ON), "RAM under the OS"),
        (&format!("lda #$fe\nhere: sta $d301\nlda #$e0\nsta $bc25{CARRY_ON}"), "RAM under the OS"),
        // The OS would now undo whatever the program tells the chips.
        (&(nmi_handler("rti") + "cli" + CARRY_ON), "RAM under the OS"),
        (&format!("{two_banks}lda $4005\nbne busy{CARRY_ON}"), "130XE"),
        (&format!("{}{}{CARRY_ON}", open("D:PICTURE", 0), cio(7, "$bc80", 800)), "DOS"),
    ]);
}

#[test]
fn a_program_that_tries_something_and_gives_up_is_told_what() {
    let probe = format!("{OS_OFF}here: inc $c000\nlda #0\ncmp $c000\nbne none\nnone:\n");
    assert_stopped(&[
        (&format!("{probe}rts"), "RAM under the OS"),
        (&format!("{probe}inc $bc50\nstay: jmp stay"), "RAM under the OS"),
        (&format!("{probe}wait: lda $02fc\njmp wait"), "RAM under the OS"),
        (&format!("{OS_OFF}here: sta $c000\nlda #1\nbrk"), "RAM under the OS"),
        (&format!("{OS_OFF}here: sta $c000\nwait: lda $02fc\njmp wait"), "RAM under the OS"),
        ("here: jsr $e453\nrts", "disk drive"),
        ("inc $bc50\nlda #$31\nsta $0300\nhere: jsr $e459\nbmi here", "disk drive"),
        ("lda #$70\nsta $0300\nhere: jsr $e459\nrts", "serial bus"),
        (&(open("D1:SCORES.DAT", 0) + "jmp ($000a)"), "DOS"),
        (&(open("P:", 0) + "rts"), "printer"),
    ]);
}

#[test]
fn a_program_that_manages_without_gets_an_800s_answer() {
    let count_banks = "ldx #$e3\nstx $d301\nstx $4000\nldx #$e7\nstx $d301\nstx $4000\n\
        ldx #$e3\nstx $d301\nldy $4000\nsta $0700,y\n";
    // Each leaves its answer in Y.
    for (code, answer, tried) in [
        (
            &*format!(
                "{OS_OFF}ldy #0\nlda $f123\neor #$ff\nsta $f123\ncmp $f123\nbeq ram\niny\nram:"
            ),
            1,
            Some("RAM under"),
        ),
        (count_banks, 0xE7, Some("130XE")),
        ("lda #$31\nsta $0300\njsr $e459", 138, Some("disk drive")),
        (
            &format!(
                "{}sty $80\n{}lda $0640\nsta $d01a\nldy $80",
                open("D:SCORES", 0),
                cio(7, "$0640", 20)
            ),
            130,
            Some("DOS"),
        ),
        // The OS is copied under itself, and nothing is changed.
        (
            &format!("{OS_OFF}ldy #0\ncopy: lda $e500,y\nsta $e500,y\niny\nbne copy\njsr $e46e"),
            0,
            None,
        ),
        (&(nmi_handler("sta $80\ninc $14\nsta $d40f\nlda $80\nrti") + "ldy #5"), 5, None),
        ("ldy #3\nlda #$4c\ncmp ($0a),y\nbne plain\niny\nplain:", 3, None),
    ] {
        let mut atari = boot(&format!("{code}\nsty $0600{CARRY_ON}")).checking_rom_reads();
        assert_eq!(run(&mut atari, 3 * SECOND), Stop::Deadline, "{code}");
        assert_eq!(atari.peek(0x600), answer, "{code}");
        let note = atari.gone_without().map(|halt| halt.to_string());
        assert_eq!(note.is_some(), tried.is_some(), "{code}: {note:?}");
        assert!(note.unwrap_or_default().contains(tried.unwrap_or_default()), "{code}");
    }
}

#[test]
fn a_lost_vector_that_only_passes_a_display_list_interrupt_on_is_not_missed() {
    let enable =
        "lda #<dli\nsta $0200\nlda #>dli\nsta $0201\nlda #$f0\nsta $bc20\nlda #$80\nsta $d40e";
    let code = format!("{}{enable}{CARRY_ON}dli: inc $0600\nrti", nmi_handler("jmp ($0200)"));
    let mut atari = boot(&code);
    assert_eq!(run(&mut atari, 20 * FRAME), Stop::Deadline);
    assert!((19..=20).contains(&atari.peek(0x600)));
}

#[test]
fn what_is_shown_from_a_missing_rom_is_named_by_its_address() {
    assert_stopped(&[
        (
            &format!("define here $cc00\nlda #$cc\nsta $02f4{CARRY_ON}"),
            "international character set",
        ),
        (&format!("define here $f000\nlda #$f0\nsta $02f4{CARRY_ON}"), "Atari's own OS ROM"),
        (&format!("define here $f140\nlda #$f1\nsta $bc25{CARRY_ON}"), "Atari's own OS ROM"),
        (&format!("here: lda $f123\nsta $bc60{CARRY_ON}"), "Atari's own OS ROM"),
    ]);
    let glimpse = "lda #$f0\nsta $02f4\nwait: lda $14\ncmp #30\nbne wait\nlda #$e0\nsta $02f4";
    assert_eq!(
        run(&mut boot(&format!("{glimpse}{CARRY_ON}")).checking_rom_reads(), SECOND),
        Stop::Deadline
    );
}

#[test]
fn code_that_only_a_pal_frame_has_room_for_is_stopped() {
    let slow_blank = "ldy #<here\nldx #>here\nlda #6\njsr $e45c\nstay: jmp stay\n\
        here: lda $d40b\ncmp #20\nbne here\njmp $e45f";
    assert_stopped(&[
        ("here: lda $d40b\ncmp #140\nbcc here", "PAL"),
        ("ldx #150\nhere: cpx $d40b\nbne here", "PAL"),
        (slow_blank, "PAL"),
    ]);
    assert_eq!(
        run(&mut boot("wait: lda $d40b\ncmp #130\nbcc wait\njmp wait"), SECOND),
        Stop::Deadline
    );
}

#[test]
fn what_an_800_takes_in_its_stride_is_let_be() {
    for code in [
        // Switching BASIC off, clearing the chips, and driving the joystick ports.
        "lda #$ff\nsta $d301\nsta $e000\nsta $4000\nsta $d301\nrts",
        "lda #0\nsta $d301\nsta $d640\ninc $4000\nlda #$ff\nsta $d301\nrts",
        "lda #$38\nsta $d303\nldx #$ff\nstx $d301\nlda #$3c\nsta $d303\ndex\nstx $d301\nstx $e000\nrts",
        // Stores that are never read back.
        "lda #$fe\nsta $d301\nsta $c000\nlda #$e3\nsta $d301\nsta $4000\nlda #$ff\nsta $d301\nrts",
        // Calling a routine whose address came from a handler's table.
        "clc\nlda $e406\nadc #1\nsta put+1\nlda $e407\nadc #0\nsta put+2\nlda #65\nput: jmp $0000",
        "lda #<own\nsta $0206\nlda #>own\nsta $0207\nbrk\nbrk\nrts\nown: pla\nrti",
        &(open("S:", 8) + "rts"),
        &(open("Q:", 0) + "rts"),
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
    assert_stopped(&[
        ("nop\nhere: lda $f123\nsta $0600\nrts", "as data"),
        ("ldy #1\nhere: eor $e47f,y\nbeq done\ndone: rts", "as data"),
        ("here: lda $f123\npha\nlda #0\npla\ntax\nsta $0700,x\nrts", "as data"),
        ("here: lda $f123\nlsr\nlda #0\nrol\nsta $d200\nrts", "as data"),
        ("here: lda $f123\nsta call+1\ncall: jsr $2000", "as data"),
    ]);
    for code in [
        // This reads $DF00 in passing.
        "ldx #1\nlda $dfff,x\nsta $80\nrts",
        "lda $e406\nsta $80\nrts",
        "bit $f0a9\nsta $f000,x\nrts",
        "lda $f123\nsta $d40a\nora #1\nsta $f123\nsta $80\nlda #0\nsta $80\nbeq done\ndone: rts",
        // Only the carry is wrong, however many interrupts come.
        "lda $f123\nlsr\nwait: inx\nbne wait\niny\nbne wait\nrts",
    ] {
        let stop = run(&mut boot(code).checking_rom_reads(), SECOND);
        assert_eq!(stop, Stop::Halted(Halt::Returned), "{code}");
    }
    assert_eq!(run(&mut boot("lda $f123\nsta $80\nrts"), SECOND), Stop::Halted(Halt::Returned));
}

#[test]
fn a_program_may_ask_which_os_it_has_and_how_large_a_mode_is() {
    let code = "lda $fcd8\nsta $0600\nldx #7\nlda $ee7d,x\nsta $0601\nlda $ee8d,x\nsta $0602\nrts";
    let mut atari = boot(code).checking_rom_reads();
    assert_eq!(run(&mut atari, SECOND), Stop::Halted(Halt::Returned));
    assert_eq!([0x600, 0x601, 0x602].map(|at| atari.peek(at)), [0xA2, 160, 96]);
}
