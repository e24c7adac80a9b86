//! The lab machine's memory map, keyboard, displays and ROM.

use flipside_emulation::machines::lab6502::Lab6502;
use flipside_emulation::machines::{Halt, Key, Machine, NoSuchKey, Stop};

use crate::assemble;

const ROM: &str =
    "define SCINIT $ff81\ndefine CHRIN $ffcf\ndefine CHROUT $ffd2\ndefine PLOT $fff0\n";
const ECHO: &str = "wait: jsr CHRIN\nbeq wait\njsr CHROUT\njmp wait";

fn boot(source: &str) -> Lab6502 {
    Lab6502::new(&assemble(&format!("{ROM}{source}")), 1).unwrap()
}

fn run(source: &str, keys: impl IntoIterator<Item = Key>) -> Lab6502 {
    let mut machine = boot(source);
    keys.into_iter().for_each(|key| machine.type_key(key).unwrap());
    machine.run(2_000_000, &[]);
    machine
}

/// Arrows stand for the cursor keys.
fn echo(text: &str) -> Vec<String> {
    let keys = text.chars().map(|character| match character {
        '↑' => Key::Up,
        '→' => Key::Right,
        '↓' => Key::Down,
        '←' => Key::Left,
        _ => character.into(),
    });
    run(ECHO, keys).text().unwrap()
}

#[test]
fn programs_halt_in_four_ways() {
    for (source, halt, pc) in [
        ("nop\nbrk", Halt::Break, 0x0601),
        ("dcb $a7", Halt::UnknownOpcode(0xA7), 0x0600),
        ("jmp $0000", Halt::AddressZero, 0x0000),
        ("rts", Halt::Break, 0x0001),
    ] {
        let mut machine = boot(source);
        assert_eq!((machine.run(100, &[]), machine.cpu().pc), (Stop::Halted(halt), pc));
        let cycles = machine.cycles();
        assert_eq!((machine.run(200, &[]), machine.cycles()), (Stop::Halted(halt), cycles));
    }
}

#[test]
fn a_run_stops_at_watched_addresses_and_deadlines() {
    let mut machine = boot("loop: inx\njmp loop");
    assert_eq!((machine.run(100, &[0x0601]), machine.cycles()), (Stop::Watched(0x0601), 2));
    assert_eq!((machine.run(100, &[0x0601]), machine.cycles()), (Stop::Watched(0x0601), 7));
    assert_eq!((machine.run(100, &[]), machine.cycles()), (Stop::Deadline, 100));
}

#[test]
fn the_random_byte_is_fresh_seeded_and_steerable() {
    let booted = boot("loop: lda $fe\nsta $0200,x\ninx\nbne loop");
    let bytes = |prepare: fn(&mut Lab6502)| {
        let mut machine = booted.clone();
        prepare(&mut machine);
        machine.run(10_000, &[]);
        (0x0200..0x0300).map(|address| machine.peek(address)).collect::<Vec<_>>()
    };
    let plain = bytes(|_| ());
    assert!(plain.iter().collect::<std::collections::HashSet<_>>().len() > 128);
    assert_eq!(bytes(|_| ()), plain);
    assert_ne!(bytes(|machine| machine.reseed(2)), plain);
    assert_eq!(bytes(|machine| machine.steer_random(77)), [&[77], &plain[..255]].concat());
}

#[test]
fn no_key_is_lost_by_a_program_that_never_clears_the_latch() {
    let source = "wait: lda $ff\ncmp $10\nbeq wait\nlda $ff\nsta $10\njsr CHROUT\njmp wait";
    assert_eq!(run(source, "wasd".chars().map(Key::from)).text().unwrap(), ["wasd"]);
}

#[test]
fn a_key_outside_ascii_is_refused() {
    assert_eq!(boot(ECHO).type_key(Key::Char('é')), Err(NoSuchKey));
}

#[test]
fn the_rom_cannot_be_overwritten() {
    let machine = run("lda #0\nsta CHROUT\nlda #\"k\"\njsr CHROUT", []);
    assert_eq!(machine.text().unwrap(), ["k"]);
    assert!(Lab6502::new(&assemble("*=$fdff\ndcw 0"), 0).is_err());
}

#[test]
fn chrout_erases_and_moves() {
    assert_eq!(echo("abc\x08\x08X"), ["aX"]);
    assert_eq!(echo("a↓b→c↑d←←←e"), ["a e d", " b c"]);
    assert_eq!(echo("←↑\x08a"), ["a"]);
    assert_eq!(echo(&format!("{}\x08", "x".repeat(80))), ["x".repeat(79)]);
}

#[test]
fn chrout_scrolls_at_the_bottom() {
    let typed: String = (1..=30).map(|line| format!("line {line}\n")).collect();
    let expected: Vec<_> = (7..=30).map(|line| format!("line {line}")).collect();
    assert_eq!(echo(&typed), expected);
}

#[test]
fn rom_routines_keep_their_registers_in_decimal_mode_too() {
    let registers = |source: &str| {
        let machine = run(&format!("sed\nlda #65\nldx #79\nldy #24\n{source}"), []);
        (machine.cpu().a, machine.cpu().x, machine.cpu().y)
    };
    assert_eq!(registers("jsr CHROUT"), (65, 79, 24));
    assert!(matches!(registers("jsr SCINIT"), (65, 79, _)));
    assert_eq!(registers("clc\njsr PLOT"), (0xCF, 79, 0xF7));
}

#[test]
fn plot_finds_every_row() {
    for row in 0..25 {
        let machine = run(&format!("ldx #7\nldy #{row}\nclc\njsr PLOT"), []);
        assert_eq!(u16::from_le_bytes([machine.cpu().a, machine.cpu().y]), 0xF007 + 80 * row);
    }
}

#[test]
fn the_displays_follow_memory() {
    let mut machine = boot("brk");
    machine.poke(0x0200 + 32 + 1, 0xF8);
    (0..=255).for_each(|code| machine.poke(0xF000 + u16::from(code), code));
    let [text, bitmap] = &machine.pictures()[..] else { panic!("two displays") };
    assert_eq!(bitmap.pixels[32..34], [[0, 0, 0, 255], [0xDD, 0x88, 0x55, 255]]);

    let ink = |code: usize| -> Vec<bool> {
        let corner = code / 80 * 12 * 480 + code % 80 * 6;
        (0..72).map(|dot| text.pixels[corner + dot / 6 * 480 + dot % 6][0] == 0).collect()
    };
    let glyphs: std::collections::HashSet<_> = (0x21..=0x7E).map(ink).collect();
    assert_eq!(glyphs.len(), 94, "every glyph differs");
    for code in 0..128 {
        assert_eq!(ink(code).contains(&true), (0x21..=0x7E).contains(&code));
        assert!(ink(code).iter().zip(ink(code + 128)).all(|(plain, reversed)| *plain != reversed));
    }
}

#[test]
fn wdm_writes_below_the_text_and_the_program_goes_on() {
    let code = "lda #65\njsr $ffd2\nlda #72\nwdm 0\nwdm 1\nlda #105\nwdm 0\nlda #10\nwdm 0\nlda #33\nwdm 0";
    let mut lab = Lab6502::new(&crate::assemble(code), 0).unwrap();
    assert_eq!(lab.run_for(1.0), Stop::Halted(Halt::Break));
    assert_eq!(lab.text().unwrap(), ["A", "Hi", "!"]);

    let mut endless = Lab6502::new(&crate::assemble("top: lda #10\nwdm 0\njmp top"), 0).unwrap();
    assert_eq!(endless.run_for(0.1), Stop::Deadline);
    assert_eq!(endless.pictures()[0].height, lab.pictures()[0].height);
}

#[test]
fn pace_slows_the_clock_of_the_lab_machine_alone() {
    let folder = crate::command_line::folder_with(&[("loop.6502", b"top: jmp top")]);
    let run = |options: &str| {
        let options: Vec<_> = options.split(' ').chain(["--json", "--seconds", "2"]).collect();
        crate::command_line::emu("run", &folder.path().join("loop.6502"), &options)
    };
    // A jump takes three cycles, so this is 97 of them in each of 120 frames.
    assert!(run("--pace 97").unwrap().contains("\"cycles\":34920,"));
    assert!(run("--pace 0").unwrap_err().contains("from 1 to 10000"));
    assert!(run("--pace 97 --machine atari800").unwrap_err().contains("has its own clock"));
}
