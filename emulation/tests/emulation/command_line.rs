//! `flipside-emu`, against results recorded from the genuine tools.

use std::fs;
use std::path::Path;
use std::process::Command;

use flipside_needs::needs;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::{TempDir, tempdir};

use crate::hex;
use crate::support::cases;
use crate::test_data::test_data;

/// The path is looked up at run time, since a shell around rustc may drop a name with a hyphen.
pub fn emu_command() -> Command {
    let path = std::env::var_os("CARGO_BIN_EXE_flipside-emu").expect("Cargo runs the tests");
    let mut command = Command::new(path);
    command.env_remove("FLIPSIDE_SPECTRUM_ROM");
    command
}

/// Standard output if it succeeds, standard error if it fails.
pub fn emu(verb: &str, file: &Path, options: &[&str]) -> Result<String, String> {
    let output = emu_command().arg(verb).arg(file).args(options).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn build(file: &Path) -> Result<Vec<u8>, String> {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out.bin");
    let outcome = emu("build", file, &["-o", out.to_str().unwrap()]);
    assert_eq!(out.exists(), outcome.is_ok());
    outcome.map(|_| fs::read(out).unwrap())
}

pub fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

#[test]
fn the_lab_cases_build_and_run_as_on_the_web_emulator() {
    for (source, recorded) in cases("cases", "6502", 7) {
        let screen = emu("run", &source, &[]).unwrap();
        let dump = emu("run", &source, &["--dump", "0x0200:1024"]).unwrap();
        let byte = |at: usize| u8::from_str_radix(&dump[2 * at..][..2], 16).unwrap();
        let ours = json!({
            "bytes": hex(&build(&source).unwrap()),
            "text": screen.lines().collect::<Vec<_>>(),
            "bitmap_sha256": hex(&Sha256::digest((0..1024).map(byte).collect::<Vec<_>>())),
        });
        assert_eq!(ours, recorded, "{source:?}");
    }
}

#[needs(TEST_DATA)]
#[test]
fn the_saved_article_builds_and_plays() {
    let article = test_data("originals/guess.txt");
    let bytes = build(&article).unwrap();
    let digest = "c674b4efa23bf1f16566b06e39cbb66649462c1d5ad8dbc7f87dc7940d0b605c";
    assert_eq!((bytes.len(), hex(&Sha256::digest(&bytes)).as_str()), (290, digest));

    let run = |seed: &str, options: &[&str]| {
        emu("run", &article, &[&["--seed", seed, "--seconds", "1"], options].concat()).unwrap()
    };
    for (secret, keys, replies, last) in [
        ("07\n", "3x9\\n7", ["Too low!", "Too high!", "Correct! You won!"], None),
        ("00\n", "555", ["Too high!"; 3], Some("Game Over. The number was 0")),
    ] {
        let mut seeds = (0..200).map(|seed| seed.to_string());
        let seed = seeds.find(|seed| run(seed, &["--dump", "0x80:1"]) == secret).unwrap();
        let screen = run(&seed, &["--type", keys]);
        let rows: Vec<_> = screen.lines().collect();
        assert_eq!((rows[0], rows.get(14).copied()), ("Number Guesser Game", last));
        for (turn, reply) in replies.into_iter().enumerate() {
            let count = format!("Attempts remaining: {}", 3 - turn);
            assert_eq!(rows[1 + 4 * turn..][..4], ["", &count, "Enter a number (0-9):", reply]);
        }
    }
}

#[needs(TEST_DATA)]
#[test]
fn the_spin_and_z80_cases_build_and_run_as_with_the_genuine_tools() {
    for (folder, extension, field, format, dump) in [
        ("cases/spin", "spin", "binary_hex", "binary", "0x7000:64"),
        ("cases/z80", "asm", "bytes", "bin", "0xC000:64"),
    ] {
        let folder = test_data(folder);
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let cases: Vec<_> = paths.filter(|path| path.extension().unwrap() == "json").collect();
        assert!(cases.len() >= 4);
        for case in cases {
            let recorded: Value = serde_json::from_slice(&fs::read(&case).unwrap()).unwrap();
            let (source, scratch) = (case.with_extension(extension), tempdir().unwrap());
            let out = scratch.path().join("out").with_extension(format);
            emu("build", &source, &["-o", out.to_str().unwrap()]).unwrap();
            assert_eq!(hex(&fs::read(out).unwrap()), recorded[field], "{source:?}");
            let dumped = emu("run", &source, &["--dump", dump, "--seconds", "1"]).unwrap();
            assert_eq!(dumped.trim(), recorded["dump"], "{source:?}");
        }
    }
}

#[test]
fn propeller_images_run_as_their_source_does_and_a_damaged_one_is_named() {
    let top = b"OBJ\n  part : \"PART\"\nPUB main\n  long[$7000] := part.answer";
    let folder = folder_with(&[("top.txt", top), ("Part.spin", b"PUB answer\n  return 42")]);
    for name in ["out.binary", "out.eeprom"] {
        let out = folder.path().join(name);
        emu("build", &folder.path().join("top.txt"), &["-o", out.to_str().unwrap()]).unwrap();
        assert_eq!(emu("run", &out, &["--dump", "0x7000:1"]).unwrap(), "2a\n");
        let mut image = fs::read(&out).unwrap();
        image[30] ^= 1;
        fs::write(&out, image).unwrap();
        assert!(emu("run", &out, &[]).unwrap_err().contains("checksum"));
    }
}

#[test]
fn an_m2000_program_prints_and_its_failure_names_the_line() {
    let folder =
        folder_with(&[("good.gsb", b"Print \"A\"+\"B\""), ("bad.gsb", b"Print 1\nPrint Number")]);
    assert_eq!(emu("run", &folder.path().join("good.gsb"), &[]).unwrap(), "AB\n");
    assert!(emu("run", &folder.path().join("bad.gsb"), &[]).unwrap_err().contains("bad.gsb:2: "));
}

#[test]
fn json_gives_registers_cycles_and_the_reason() {
    let folder = folder_with(&[("raw.bin", &[0xA9, 0x80, 0xAA, 0x00]), ("spin", b"jmp $0600")]);
    let report = |file: &str, options: &[&str]| -> Value {
        serde_json::from_str(&emu("run", &folder.path().join(file), options).unwrap()).unwrap()
    };
    let registers = json!({ "pc": 0x0603, "a": 128, "x": 128, "y": 0, "s": 255, "p": 0xB0 });
    assert_eq!(
        report("raw.bin", &["--json", "--machine", "lab6502"]),
        json!({ "registers": registers, "cycles": 4, "stop": "brk", "text": [] })
    );
    let endless = report("spin", &["--json", "--seconds", "0.003"]);
    assert_eq!((&endless["cycles"], &endless["stop"]), (&json!(3000), &json!("time")));
}

#[test]
fn png_shows_the_text_screen_beside_the_bitmap() {
    let folder = folder_with(&[("dot", b"lda #2\nsta $0200")]);
    let out = folder.path().join("dot.png");
    emu("run", &folder.path().join("dot"), &["--png", out.to_str().unwrap()]).unwrap();
    let file = std::io::BufReader::new(fs::File::open(out).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    assert_eq!(reader.info().size(), (480 + 288, 300));
    let row = reader.next_row().unwrap().unwrap();
    assert_eq!(row.data()[479 * 4..481 * 4], [255, 255, 255, 255, 0x88, 0, 0, 255]);
}

#[test]
fn includes_stay_inside_the_programs_folder() {
    let folder = folder_with(&[
        ("outside", b"nop"),
        ("game/parts/inside", b"rts"),
        ("game/good", b"include \"parts/inside\""),
        ("game/bad", b"include \"../outside\""),
    ]);
    assert_eq!(build(&folder.path().join("game/good")), Ok(vec![0x60]));
    assert!(build(&folder.path().join("game/bad")).unwrap_err().contains("outside the program's"));
}

#[test]
fn bad_input_is_named_with_its_cause() {
    let folder =
        folder_with(&[("typo", b"nop\nlda #1000"), ("letter", b"Dear all,"), ("ok", b"nop")]);
    let path = |file: &str| folder.path().join(file);
    for (failure, message) in [
        (build(&path("typo")).unwrap_err(), "typo:2: 1000 does not fit in a byte"),
        (
            build(&path("letter")).unwrap_err(),
            "letter: there is no 6502, Forth, Spin, Z80 or M2000 listing in it",
        ),
        (build(&path("gone")).unwrap_err(), "gone: cannot read it"),
        (emu("build", &path("ok"), &["-o", "ok.tap"]).unwrap_err(), "only be written as .bin"),
        (emu("run", &path("ok"), &["--dump", "0xffff:2"]).unwrap_err(), "past the end"),
        (emu("run", &path("ok"), &["--type", "é"]).unwrap_err(), "cannot type 'é'"),
        (
            emu("run", &path("ok"), &["--png", path("ok").to_str().unwrap()]).unwrap_err(),
            "overwrite",
        ),
    ] {
        assert!(failure.contains(message), "{failure}");
    }
}
