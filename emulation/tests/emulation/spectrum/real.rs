//! Small copies of what public programs failed by. SkoolKit's simulator gave the results.

use std::path::Path;

use flipside_emulation::reader::{Built, Contents, Reader};

use super::*;

/// Runs a file for ten seconds, with our firmware whether or not a ROM is installed.
fn run(name: &str) -> (Spectrum, Stop) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/emulation/spectrum/real");
    let reader = Reader::new(&folder.join(format!("spectrum-{name}")), None);
    let built = match reader.read().unwrap() {
        Contents::Built(built) => built,
        Contents::Listings(listings) => reader.build(&listings[0]).unwrap(),
    };
    let mut spectrum = match built {
        Built::SpectrumCode(program) => Spectrum::new(&program, None).unwrap(),
        Built::Tape(tape) => Spectrum::with_tape(&tape, None).unwrap(),
        other => panic!("{name} is for {}", other.machine()),
    };
    spectrum.play_tape();
    let stop = run_frames(&mut spectrum, 500);
    (spectrum, stop)
}

#[test]
fn each_leaves_what_the_genuine_machine_does() {
    for (name, address, bytes) in [
        ("rom-call.asm", RESULTS, &[0x01][..]),
        ("attributes.asm", 0x5800, &[0x38, 0x38]),
        ("halt.asm", RESULTS, &[0x09]),
        ("incbin.asm", RESULTS, &[0x57]),
        ("sjasmplus.asm", RESULTS, &[0x05]),
        ("code-tape.tap", 0x4800, &[0xAA, 0xAA]),
        ("tzx.tzx", RESULTS, &[0x2A]),
        ("odd-block.tap", RESULTS, &[0x17]),
    ] {
        assert_eq!(dump(&run(name).0, address, bytes.len() as u16), bytes, "{name}");
    }
}

#[test]
fn a_tape_that_tries_two_banks_finds_that_they_are_one() {
    let (spectrum, stop) = run("128k.tap");
    assert_eq!((stop, spectrum.peek(0x9000)), (Stop::Deadline, 0x10));
}
