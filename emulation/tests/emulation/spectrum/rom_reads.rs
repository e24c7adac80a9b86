//! Programs that read the ROM as data.

use flipside_emulation::machines::Halt;

use super::*;
use crate::command_line::{emu, emu_command, folder_with};

fn run(text: &str) -> (Spectrum, Stop) {
    let mut spectrum = Spectrum::new(&assemble(text), None).unwrap().checking_rom_reads();
    let stop = run_frames(&mut spectrum, 50);
    (spectrum, stop)
}

#[test]
fn bytes_that_only_sinclairs_rom_has_are_named_with_their_reader() {
    for (text, wanted, address) in [
        ("ld hl,0| ld de,$4000| ld bc,6912| ldir", "as data", 0x8009),
        ("nop| ld a,($1234)| out ($FE),a", "as data", 0x8001),
        ("ld a,($0610)| ld (results),a", "as data", 0x8000),
        ("ld hl,($046E)| ld (hl),0", "semitones", 0x8000),
        ("ld a,2| call $1601| ld de,$1600| xor a| call $0C0A", "as data", 0x8009),
    ] {
        let (_, stop) = run(&format!("{text}| ret"));
        let Stop::Halted(Halt::Needs { what, at }) = stop else { panic!("{text}: {stop:?}") };
        assert!(what.contains(wanted) && at == address, "{text}: {what} at {at:04X}");
    }
}

#[test]
fn the_keywords_the_keys_and_the_font_may_be_read() {
    let (spectrum, stop) =
        run("ld de,results| ld hl,$0095| ldi| ldi| ld hl,$0204| ldi| ldi| ld hl,$022B| ldi
         ld hl,$3D00+8*33| ld de,$4000| ld b,8| row: ld a,(hl)| ld (de),a| inc hl| inc d| djnz row
         ret");
    assert_eq!(stop, Stop::Halted(Halt::Returned));
    assert_eq!(dump(&spectrum, RESULTS, 5), [b'?' + 128, b'R', b'Y' + 128, b'B', b'A']);
    assert_eq!(spectrum.text().unwrap(), ["A"]);
}

#[test]
fn the_reports_and_the_tapes_messages_may_be_printed() {
    let (spectrum, _) = run("ld a,4| ld de,$1391| call $0C0A| xor a| ld de,$1536| call $0C0A
         xor a| ld de,$09A1| call $0C0A| ret");
    assert_eq!(spectrum.text().unwrap(), ["Out of memory, Start tape, then", "press any key."]);
}

#[test]
fn an_unknown_byte_is_followed_until_it_matters() {
    for after in [
        "ld b,a| exx| xor a| exx| djnz $",
        "add a,a| ld a,0| inc a| ret c",
        "push af| xor a| pop de| ld e,0| ex de,hl| jp (hl)",
        "ld ix,$9000| ld (ix+5),a| xor a| ld a,($9005)| ld ($5800),a",
        "ld ($9000),a| ld hl,$9000| ld de,$4000| ldi",
        "ld ($9000),a| ld hl,$9000| bit 3,(hl)| ret z",
        "ld ixl,a| ld ($9000),ix| ld sp,($9000)",
        "ld e,a| ld hl,0| sbc hl,de| ret m",
        "ld (patched+1),a| patched: ld a,0",
        "ex af,af'| ei| halt| ex af,af'| rst $10",
        "ld ($90FF),a| ld a,$90| ld i,a| im 2| halt",
    ] {
        let (_, stop) = run(&format!("ld a,($1234)| {after}| jr $"));
        assert!(matches!(stop, Stop::Halted(Halt::Needs { at: 0x8000, .. })), "{after}: {stop:?}");
    }
}

#[test]
fn one_that_is_never_used_does_not_matter() {
    for after in [
        "ld b,4| djnz $| xor a| ld ($4000),a",
        "or a| ei| halt| halt| ld a,1| and a| jr z,$",
        "ld ($9000),a| ld hl,$9000| ld (hl),7| ld a,(hl)| out ($FE),a",
        "cp 5| ld a,1| dec a| jr nz,$",
        "ld hl,$1000| ld bc,300| again: cpi| inc de| jp pe,again| sub a",
    ] {
        let stop = run(&format!("ld a,($1234)| {after}| di| halt")).1;
        assert_eq!(stop, Stop::Halted(Halt::Stopped), "{after}");
    }
}

#[test]
fn a_copy_that_only_passes_time_goes_on() {
    let (_, stop) = run("ld hl,0| ld de,1| ld bc,9000| ldir| ret");
    assert_eq!(stop, Stop::Halted(Halt::Returned));
}

#[test]
fn a_relative_jump_in_the_last_byte_reaches_a_games_interrupt_handler() {
    let (spectrum, stop) =
        run("ld a,$18| ld ($FFFF),a| ld a,$C3| ld ($FFF4),a| ld hl,tick| ld ($FFF5),hl
         ld a,$76| ld ($FFC4),a| ld a,$39| ld i,a| im 2| halt| halt| im 1| ret
         tick: ld hl,results| inc (hl)| ei| ret");
    assert_eq!(stop, Stop::Halted(Halt::Returned));
    assert!(spectrum.peek(RESULTS) >= 2);
}

#[test]
fn a_users_program_is_stopped_but_not_a_game_or_one_with_a_rom() {
    let text = " org $8000\n ld a,($1234)\n ld ($C000),a\n ret";
    let folder = folder_with(&[("peek.asm", text.as_bytes())]);
    let failure = emu("run", &folder.path().join("peek.asm"), &[]).unwrap_err();
    assert!(failure.contains("Sinclair's ROM") && failure.contains("$8000"), "{failure}");

    let program = assemble("ld a,($1234)| di| halt");
    let with_rom = Spectrum::new(&program, Some(&opense())).unwrap().checking_rom_reads();
    for mut spectrum in [Spectrum::new(&program, None).unwrap(), with_rom] {
        assert_eq!(run_frames(&mut spectrum, 5), Stop::Halted(Halt::Stopped));
    }
}

#[test]
fn a_compare_that_only_counts_goes_on_but_a_search_does_not() {
    let start = "ld hl,$1000| ld bc,300| again: cpi";
    assert_eq!(run(&format!("{start}| jp pe,again| ret")).1, Stop::Halted(Halt::Returned));
    for search in ["ret z| jp pe,again| ret", "jp po,again| jr nz,again| ret"] {
        let (_, stop) = run(&format!("{start}| {search}"));
        assert!(matches!(stop, Stop::Halted(Halt::Needs { at: 0x8006, .. })), "{search}: {stop:?}");
    }
}

#[test]
fn a_test_of_the_model_finds_a_48k() {
    let (spectrum, stop) = run("ld a,($004C)| ld (results),a| ret");
    assert_eq!((stop, spectrum.peek(RESULTS)), (Stop::Halted(Halt::Returned), 2));
}

#[test]
fn a_tape_runs_on_our_firmware_though_opense_is_installed() {
    let run_tape = |code: &str| {
        let source = format!(" org $8000\n {code}\n ld ($C000),a\n di\n halt");
        let folder = folder_with(&[("peek.asm", source.as_bytes())]);
        let tape = folder.path().join("peek.tap");
        emu("build", &folder.path().join("peek.asm"), &["-o", tape.to_str().unwrap()]).unwrap();
        emu("run", &tape, &["--dump", "0xC000:1"])
    };
    let failure = run_tape("ld a,($1234)").unwrap_err();
    assert!(failure.contains("Sinclair's ROM") && failure.contains("--rom"), "{failure}");
    // OpenSE has code here, where Sinclair's ROM has $FFs.
    assert_ne!(opense()[0x3980], 0xFF);
    assert_eq!(run_tape("ld a,($3980)").as_deref(), Ok("ff\n"));
}

#[test]
fn the_variable_that_the_stop_names_supplies_a_rom() {
    let source = b" org $8000\n ld a,($1234)\n ld ($C000),a\n di\n halt";
    let folder = folder_with(&[("peek.asm", source), ("whole", &opense()), ("short", &[0; 9])]);
    let run_with = |rom: &str| {
        let mut command = emu_command();
        command.current_dir(folder.path()).env("FLIPSIDE_SPECTRUM_ROM", rom);
        let output = command.args(["run", "peek.asm", "--dump", "0xC000:1"]).output().unwrap();
        let text = if output.status.success() { output.stdout } else { output.stderr };
        String::from_utf8(text).unwrap()
    };
    assert_eq!(run_with("whole"), format!("{:02x}\n", opense()[0x1234]));
    for (rom, wanted) in [
        ("", "(set FLIPSIDE_SPECTRUM_ROM to a ROM file), at $8000"),
        ("short", "FLIPSIDE_SPECTRUM_ROM names short: the ROM has 9 bytes"),
        ("absent", "FLIPSIDE_SPECTRUM_ROM names absent: "),
    ] {
        let message = run_with(rom);
        assert!(message.contains(wanted), "{message}");
    }
}
