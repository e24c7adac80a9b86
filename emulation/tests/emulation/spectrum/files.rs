//! Tapes and snapshots, sound and damaged.

use flipside_emulation::machines::spectrum::{Snapshot, SnapshotError};
use flipside_emulation::toolchain::tap::{Tap, TapError};
use proptest::prelude::*;

use super::*;

fn tape() -> Vec<u8> {
    Tap::from(&Program::raw(0x8000, vec![0xAF, 0xC9])).to_bytes()
}

#[test]
fn a_tape_has_a_loader_and_then_the_code() {
    let tape = tape();
    assert_eq!(tape[..20], *b"\x13\0\0\0loader    \x24\0\x0A\0\x24\0");
    let line = b"\xFD32767\x0E\0\0\xFF\x7F\0:\xEF\"\"\xAF:\xF9\xC032768\x0E\0\0\0\x80\0\r";
    assert_eq!(tape[24..60], [b"\0\x0A\x20\0", &line[..]].concat());
    assert!(tape.ends_with(&[4, 0, 0xFF, 0xAF, 0xC9, 0x99]));
    assert_eq!(Tap::parse(&tape).unwrap().to_bytes(), tape);
}

#[test]
fn a_damaged_tape_names_its_block() {
    let mut tape = tape();
    let offset = tape.len() - 6;
    assert_eq!(Tap::parse(&tape[..offset + 5]), Err(TapError::Truncated { block: 4, offset }));
    tape[30] ^= 1;
    let error = Tap::parse(&tape).unwrap_err();
    assert_eq!(error.to_string(), "the tape's block 2, at byte 21, has a bad checksum");
    assert_eq!(Tap::parse(&[]), Err(TapError::Empty));
    assert_eq!(Tap::parse(b"ZXTape!\x1A\x01\x14"), Err(TapError::Empty));
}

/// Each page begins with two EDs, which have to be packed, and its own address; PC is on the stack.
fn page(high: u8) -> Vec<u8> {
    let mut page = vec![0xED, 0xED, high, 0x34, 0x92];
    page.resize(0x4000, 0);
    page
}

fn packed_page(high: u8) -> Vec<u8> {
    let zeros = [[0xED, 0xED, 255, 0]; 64];
    [&[0xED, 0xED, 2, 0xED, high, 0x34, 0x92], zeros.as_flattened(), &[0xED, 0xED, 59, 0]].concat()
}

fn sna() -> Vec<u8> {
    let words = [0x8182, 0x7172, 0x6162, 0x5152, 0x4142, 0x3132, 0x2122, 0xB1B2, 0xA1A2];
    let words = words.map(u16::to_le_bytes);
    let rest = [4, 0x85, 0x12, 0x11, 0x03, 0x80, 2, 5];
    [&[0x3F], words.as_flattened(), &rest, &page(0x40), &page(0x80), &page(0xC0)].concat()
}

fn z80_header(pc: u16, packed: bool) -> Vec<u8> {
    let ([low, high], bits) = (pc.to_le_bytes(), u8::from(packed) << 5 | 5 << 1 | 1);
    let main = [0x11, 0x12, 0x22, 0x21, 0x42, 0x41, low, high, 0x05, 0x80, 0x3F, 0x05, bits];
    let rest = [0x32, 0x31, 0x62, 0x61, 0x72, 0x71, 0x82, 0x81, 0x51, 0x52, 0xB2, 0xB1, 0xA2, 0xA1];
    [&main[..], &rest, &[1, 1, 2]].concat()
}

fn paged_z80(extra_length: u8, hardware: u8) -> Vec<u8> {
    let mut file = z80_header(0, false);
    file.extend([extra_length, 0, 0x34, 0x92, hardware]);
    file.resize(32 + usize::from(extra_length), 0);
    for (number, high) in [(4, 0x80), (8, 0x40)] {
        file.extend((packed_page(high).len() as u16).to_le_bytes());
        file.push(number);
        file.extend(packed_page(high));
    }
    [file, vec![0xFF, 0xFF, 5], page(0xC0)].concat()
}

fn packed_z80() -> Vec<u8> {
    let memory = [0x40, 0x80, 0xC0].map(packed_page).concat();
    [z80_header(0x9234, true), memory, vec![0, 0xED, 0xED, 0]].concat()
}

#[test]
fn every_format_gives_the_same_machine() {
    let memory = [0x40, 0x80, 0xC0].map(page).concat();
    let plain = [z80_header(0x9234, false), memory.clone()].concat();
    let z80s = [plain, packed_z80(), paged_z80(23, 0), paged_z80(54, 3), paged_z80(55, 1)];
    let snapshots = z80s.iter().map(|file| Snapshot::parse_z80(file));
    for snapshot in snapshots.chain([Snapshot::parse_sna(&sna())]) {
        let spectrum = Spectrum::with_snapshot(&snapshot.unwrap(), Some(&[0; 0x4000])).unwrap();
        let registers = spectrum.registers().into_iter();
        assert_eq!(
            registers.map(|(name, value)| format!("{name}={value:X} ")).collect::<String>(),
            "pc=9234 sp=8005 ix=A1A2 iy=B1B2 af=1112 bc=2122 de=3132 hl=4142 \
             af'=5152 bc'=6162 de'=7172 hl'=8182 i=3F r=85 im=2 iff1=1 iff2=1 "
        );
        assert!(dump(&spectrum, 0x4000, 0xC000) == memory);
        assert_eq!(spectrum.pictures()[0].pixels[0], [0, 0xD7, 0xD7, 255]);
    }
}

#[test]
fn version_3_keeps_its_place_in_the_frame() {
    let mut file = paged_z80(54, 0);
    file[55..58].copy_from_slice(&[0x3F, 0x44, 0]);
    let spectrum =
        Spectrum::with_snapshot(&Snapshot::parse_z80(&file).unwrap(), Some(&[0; 0x4000]));
    assert_eq!(spectrum.unwrap().cycles(), 69_888 / 4);
}

#[test]
fn a_16k_snapshot_has_one_page() {
    let mut file = paged_z80(54, 0)[..86].to_vec();
    file.extend([vec![0xFF, 0xFF, 8], page(0x40)].concat());
    assert_eq!(Snapshot::parse_z80(&file), Err(SnapshotError::MissingPage(0x8000)));
    file[37] = 0x80;
    let spectrum = Spectrum::with_snapshot(&Snapshot::parse_z80(&file).unwrap(), None).unwrap();
    assert_eq!([spectrum.peek(0x4002), spectrum.peek(0x8002)], [0x40, 0xFF]);
}

#[test]
fn a_snapshot_that_cannot_run_says_why() {
    let z80 = |file: &[u8]| Snapshot::parse_z80(file).unwrap_err();
    assert_eq!(z80(&paged_z80(23, 3)), SnapshotError::Needs128K);
    assert_eq!(z80(&paged_z80(54, 4)), SnapshotError::Needs128K);
    assert_eq!(z80(&paged_z80(54, 2)), SnapshotError::OtherHardware(2));
    assert_eq!(z80(&paged_z80(40, 0)), SnapshotError::UnknownVersion(40));
    let file = paged_z80(54, 0);
    assert_eq!(z80(&file[..50]), SnapshotError::Truncated("header"));
    assert_eq!(z80(&file[..file.len() - 1]), SnapshotError::Truncated("memory"));
    assert_eq!(z80(&file[..file.len() - 0x4003]), SnapshotError::MissingPage(0xC000));
    let mut overlong = packed_z80();
    overlong[32] = 3;
    assert_eq!(z80(&overlong), SnapshotError::Overflow);

    assert_eq!(Snapshot::parse_sna(&vec![0; 131_103]), Err(SnapshotError::Needs128K));
    assert_eq!(Snapshot::parse_sna(&sna()[1..]), Err(SnapshotError::SnaSize(49_178)));
    assert_eq!(Snapshot::parse_sna(&vec![0; 49_179]), Err(SnapshotError::StackInRom(0)));
}

proptest! {
    #[test]
    fn a_garbled_snapshot_is_refused_or_runs(edits in prop::collection::vec((0..120usize, any::<u8>()), 1..8)) {
        let mut file = paged_z80(54, 0);
        edits.into_iter().for_each(|(at, byte)| file[at] = byte);
        if let Ok(snapshot) = Snapshot::parse_z80(&file) {
            let mut spectrum = Spectrum::with_snapshot(&snapshot, Some(&[0; 0x4000])).unwrap();
            run_frames(&mut spectrum, 2);
            prop_assert_eq!(spectrum.pictures()[0].pixels.len(), 320 * 240);
        }
    }
}
