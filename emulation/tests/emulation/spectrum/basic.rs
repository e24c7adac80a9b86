//! Our BASIC: programs, the editor, and loading.

use flipside_emulation::machines::Halt;
use flipside_emulation::toolchain::tap::Tap;
use sha2::{Digest, Sha256};

use super::*;

const KEYWORDS: u16 = 0x0096;
const FIRST_KEYWORD: u8 = 165;
const K_CUR: u16 = 0x5C5B;
const E_LINE: u16 = 0x5C59;
/// WORKSP, STKBOT and STKEND.
const AFTER_COMMAND: [u16; 3] = [0x5C61, 0x5C63, 0x5C65];

/// A header and its data, as a `.tap` has them.
pub fn file(kind: u8, name: &str, parameters: [u16; 2], data: &[u8]) -> Vec<u8> {
    let block = |flag: u8, bytes: &[u8]| {
        let sum = bytes.iter().fold(flag, |sum, byte| sum ^ byte);
        [&(bytes.len() as u16 + 2).to_le_bytes()[..], &[flag], bytes, &[sum]].concat()
    };
    let words = [data.len() as u16, parameters[0], parameters[1]].map(u16::to_le_bytes);
    let header = [&[kind], format!("{name:10}").as_bytes(), words.as_flattened()].concat();
    [block(0, &header), block(0xFF, data)].concat()
}

/// At the prompt, with no program, and with these files still to come on its tape.
pub fn at_prompt(files: &[Vec<u8>]) -> Spectrum {
    let tape = [file(0, "empty", [0, 0], &[]), files.concat()].concat();
    let mut spectrum = Spectrum::with_tape(&Tap::parse(&tape).unwrap(), None).unwrap();
    spectrum.play_tape();
    run_frames(&mut spectrum, 10);
    spectrum.checking_rom_reads()
}

/// Keywords are in capitals, and have the codes that the machine's own table gives them.
fn tokenise(spectrum: &Spectrum, mut text: &str) -> Vec<u8> {
    let table = dump(spectrum, KEYWORDS, 0x0205 - KEYWORDS);
    let spell = |word: &[u8]| word.iter().map(|byte| char::from(byte & 0x7F)).collect::<String>();
    let words = table.split_inclusive(|byte| *byte >= 0x80).map(spell);
    let keywords: Vec<_> = words.zip(FIRST_KEYWORD..=u8::MAX).collect();
    let (mut bytes, mut is_quoted) = (Vec::new(), false);
    while let Some(next) = text.bytes().next() {
        let found = keywords.iter().filter(|(word, _)| !is_quoted && text.starts_with(word));
        let keyword = found.max_by_key(|(word, _)| word.len());
        is_quoted ^= next == b'"';
        if is_quoted || next != b' ' {
            bytes.push(keyword.map_or(next, |(_, code)| *code));
        }
        text = &text[keyword.map_or(1, |(word, _)| word.len())..];
    }
    bytes
}

/// Puts a line in the editor, as if it had been typed, and presses Enter.
pub fn submit(spectrum: &mut Spectrum, line: &str) {
    let bytes = [tokenise(spectrum, line), vec![b'\r', 0x80]].concat();
    let start = word(spectrum, E_LINE);
    let end = start + bytes.len() as u16;
    (start..).zip(bytes).for_each(|(address, byte)| spectrum.poke(address, byte));
    set_word(spectrum, K_CUR, end - 2);
    AFTER_COMMAND.into_iter().for_each(|pointer| set_word(spectrum, pointer, end));
    type_text(spectrum, "\n");
}

pub fn enter(spectrum: &mut Spectrum, lines: &str) -> Stop {
    let mut stop = Stop::Deadline;
    for line in lines.lines() {
        submit(spectrum, line);
        stop = run_frames(spectrum, 100);
    }
    stop
}

/// The rows that have text, each after its number.
pub fn rows(spectrum: &Spectrum) -> Vec<String> {
    let numbered = spectrum.text().unwrap().into_iter().enumerate();
    numbered.filter(|(_, row)| !row.is_empty()).map(|(at, row)| format!("{at:2}|{row}")).collect()
}

#[test]
fn programs_show_what_they_do_in_sinclairs_basic() {
    let mut fresh = at_prompt(&[]);
    enter(&mut fresh, "NEW");
    let cases: Vec<_> = include_str!("programs.txt").split("\n\n").skip(1).collect();
    assert!(cases.len() > 60);
    for case in cases {
        let marked = |mark| case.lines().filter_map(move |line| line.strip_prefix(mark));
        let mut spectrum = fresh.clone();
        marked("> ").chain(["RUN"]).for_each(|line| _ = enter(&mut spectrum, line));
        marked("< ").for_each(|keys| type_text(&mut spectrum, &keys.replace("\\n", "\n")));
        assert_eq!(run_frames(&mut spectrum, 1500), Stop::Deadline, "{case}");
        let mut shown = rows(&spectrum);
        if let Some(hash) = marked("= ").next() {
            let drawing = [dump(&spectrum, 0x4000, 0x1000), dump(&spectrum, 0x5800, 0x200)];
            let digest = Sha256::digest(drawing.concat());
            let found: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
            assert_eq!(found, hash, "{case}");
            shown.retain(|row| row.starts_with("23|"));
        }
        let expected: Vec<_> = case.lines().filter(|line| line.get(2..3) == Some("|")).collect();
        assert_eq!(shown, expected, "{case}");
    }
}

#[test]
fn variables_have_the_manuals_formats() {
    let mut spectrum = at_prompt(&[]);
    enter(&mut spectrum, r#"LET a=-1: LET Bc=.5: LET d$="x": DIM e(1): DIM f$(2): FOR g=1 TO 2"#);
    let expected = [
        &b"\x61\0\xFF\xFF\xFF\0"[..],
        b"\xA2\xE3\x7F\x7F\xFF\xFF\xFF",
        b"\x44\x01\0x",
        b"\x85\x08\0\x01\x01\0\0\0\0\0\0",
        b"\xC6\x05\0\x01\x02\0  ",
        b"\xE7\0\0\x01\0\0\0\0\x02\0\0\0\0\x01\0\0\xFE\xFF\x07\x80",
    ]
    .concat();
    assert_eq!(dump(&spectrum, word(&spectrum, 0x5C4B), expected.len() as u16), expected);
}

#[test]
fn the_editor_has_a_key_for_each_keyword_and_marks_mistakes() {
    let mut spectrum = at_prompt(&[]);
    let mut typed = |keys: &str| {
        type_text(&mut spectrum, keys);
        run_frames(&mut spectrum, 400);
        rows(&spectrum)
    };
    assert_eq!(typed("20p\"[b]\"\n10p1+\n"), [" 0|  20>PRINT \"[b]\"", "23|10 PRINT 1+?L"]);
    assert_eq!(typed("23\x08\n"), [" 0|  10>PRINT 1+2", " 1|  20 PRINT \"[b]\"", "23|K"]);
    assert_eq!(typed("r\n"), [" 0|3", " 1|[b]", "23|0 OK, 20:1"]);
    assert_eq!(typed("10\n"), [" 0|  20 PRINT \"[b]\"", "23|K"]);
}

#[test]
fn keys_that_are_typed_early_wait_for_the_program_to_ask() {
    let mut spectrum = at_prompt(&[]);
    let program = r#"10 CLS: FOR i=1 TO 600: NEXT i: INPUT a$: PAUSE 0: PRINT a$;INKEY$"#;
    enter(&mut spectrum, &format!("{program}\nRUN"));
    type_text(&mut spectrum, "m n\nb");
    run_frames(&mut spectrum, 300);
    assert_eq!(rows(&spectrum), [" 0|m nb", "23|0 OK, 10:6"]);
}

#[test]
fn break_stops_a_program_and_continue_goes_on() {
    let mut spectrum = at_prompt(&[]);
    enter(&mut spectrum, "10 IF NOT PEEK 40000 THEN GO TO 10\n20 PRINT 7\nRUN");
    // The capital is for the Caps Shift that it holds down.
    for (key, down) in [(' ', true), ('A', true), ('A', false), (' ', false)] {
        spectrum.hold_key(key.into(), down);
        run_frames(&mut spectrum, if down { 2 } else { 0 });
    }
    run_frames(&mut spectrum, 10);
    assert!(
        rows(&spectrum)[0].starts_with("23|L BREAK into program, 10:"),
        "{:?}",
        rows(&spectrum)
    );
    spectrum.poke(40000, 1);
    enter(&mut spectrum, "CONTINUE");
    assert_eq!(rows(&spectrum), [" 0|7", "23|0 OK, 20:1"]);
}

#[test]
fn a_delay_loop_takes_about_as_long_as_in_sinclairs_basic() {
    // Frames that Sinclair's ROM takes, on this machine.
    for (body, frames) in [("", 50.0), ("LET a=INT (RND*9): PRINT AT a,a;i:", 388.0)] {
        let mut spectrum = at_prompt(&[]);
        let timed = format!("POKE 23672,0: POKE 23673,0: FOR i=1 TO 200: {body} NEXT i");
        enter(&mut spectrum, &format!("10 {timed}: RANDOMIZE\nRUN"));
        run_frames(&mut spectrum, 1000);
        let ratio = f64::from(word(&spectrum, 0x5C76)) / frames;
        assert!((0.85..1.15).contains(&ratio), "{body}: {ratio}");
    }
}

#[test]
fn code_arrays_and_other_programs_are_loaded_by_name() {
    let lines = b"\0\x14\x03\0\xF5b\r\0\x1E\x02\0\xE2\r";
    let mut spectrum = at_prompt(&[
        file(3, "other", [50000, 0], &[9]),
        file(3, "bytes", [50000, 0], &[1, 2]),
        file(1, "array", [0x8100, 0], &[1, 1, 0, 0, 0, 5, 0, 0]),
        file(0, "more", [0x8000, lines.len() as u16], &[&lines[..], b"\x62\0\0\x06\0\0"].concat()),
    ]);
    let loads = r#"LOAD "bytes" CODE 40000: LOAD "" DATA z(): MERGE """#;
    let shows = "CLS: PRINT PEEK 50000;PEEK 40001;z(1): GO TO 20";
    enter(&mut spectrum, &format!("10 LET b=1: {loads}: {shows}\n20 PRINT 0\nRUN"));
    assert!(spectrum.play_tape());
    run_frames(&mut spectrum, 50);
    assert_eq!(rows(&spectrum), [" 0|025", " 1|6", "23|9 STOP statement, 30:1"]);
}

#[test]
fn a_loader_may_hide_the_names_of_its_files() {
    let mut spectrum = at_prompt(&[file(3, "hidden", [40000, 0], &[7])]);
    enter(&mut spectrum, r#"CLS: POKE 23739,111: LOAD "" CODE: POKE 23739,244: PRINT PEEK 4e4"#);
    assert!(spectrum.play_tape());
    run_frames(&mut spectrum, 20);
    assert_eq!(rows(&spectrum), [" 0|7", "23|0 OK, 0:5"]);
}

#[test]
fn what_basic_cannot_do_here_is_named() {
    let prompt = at_prompt(&[]);
    for (line, wanted) in [
        ("LPRINT 1", "ZX Printer"),
        ("COPY", "ZX Printer"),
        (r#"SAVE "x" LINE 1"#, "SAVE"),
        ("CAT 1", "Interface 1"),
        (r#"LOAD """#, "not on the tape"),
        ("PRINT PEEK 1234", "as data"),
        ("PRINT PEEK 6010", "as data"),
        ("POKE 23607,9: PRINT 1", "as data"),
        ("RANDOMIZE USR 15616", "disk"),
    ] {
        let stop = enter(&mut prompt.clone(), line);
        let is_named =
            matches!(stop, Stop::Halted(Halt::Needs { what, .. }) if what.contains(wanted));
        assert!(is_named, "{line}: {stop:?}");
    }
}

#[test]
fn a_need_is_placed_at_the_statement_that_has_it() {
    let mut spectrum = at_prompt(&[]);
    let stop = enter(&mut spectrum, "10 POKE 4e4,201: RANDOMIZE USR 4e4: LPRINT a\nRUN");
    let Stop::Halted(Halt::Needs { at, .. }) = stop else { panic!("{stop:?}") };
    assert_eq!(dump(&spectrum, at, 2), b"a\r");
}

#[test]
fn usr_goes_into_the_firmware_only_at_its_entry_points() {
    let prompt = at_prompt(&[]);
    for address in (0x2600..0x2A00).step_by(97) {
        let stop = enter(&mut prompt.clone(), &format!("PRINT USR {address}"));
        assert!(matches!(stop, Stop::Halted(Halt::Needs { .. })), "{address}: {stop:?}");
    }
}
