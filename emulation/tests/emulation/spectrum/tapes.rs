//! Tapes of every kind, loaded by our firmware and by OpenSE.

use flipside_emulation::machines::Halt;
use flipside_emulation::machines::spectrum::LoadError;
use flipside_emulation::toolchain::tap::{Tap, TapError};
use proptest::prelude::*;

use super::*;

const TZX: &[u8] = b"ZXTape!\x1A\x01\x14";
const STORES: &str = "ld a,42| ld (results),a| ret";

/// The blocks of a program's tape, each without its length.
fn blocks(text: &str) -> Vec<Vec<u8>> {
    let file = Tap::from(&assemble(text)).to_bytes();
    let mut rest = &file[..];
    let next = || {
        let length = u16::from_le_bytes(rest.split_off(..2)?.try_into().unwrap());
        rest.split_off(..length.into()).map(<[u8]>::to_vec)
    };
    std::iter::from_fn(next).collect()
}

fn tap(blocks: &[Vec<u8>]) -> Vec<u8> {
    blocks.iter().flat_map(|block| [&words(&[block.len() as u16])[..], block].concat()).collect()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Each of the four blocks is told in another way.
fn varied_tzx() -> Vec<u8> {
    let blocks = blocks(STORES);
    let standard = |at: usize| [vec![0x10], words(&[500]), tap(&blocks[at..=at])].concat();
    let data = |at: usize| {
        [vec![8], words(&[500, blocks[at].len() as u16]), vec![0], blocks[at].clone()].concat()
    };
    let turbo = [vec![0x11], words(&[2100, 650, 720, 830, 1660, 4000]), data(1)].concat();
    let tone = [vec![0x24], words(&[4]), vec![0x12], words(&[2168, 1000]), vec![0x25]].concat();
    let sync = [vec![0x13, 2], words(&[667, 735])].concat();
    let pure = [vec![0x14], words(&[855, 1710]), data(3)].concat();
    let notes = b"\x30\x02hi\x21\x01g\x22\x32\x01\x00\x00\x33\x01\x00\x00\x00".to_vec();
    [TZX.to_vec(), notes, standard(0), turbo, standard(2), tone, sync, pure].concat()
}

fn played(file: &[u8], rom: Option<&[u8]>) -> (Spectrum, Stop) {
    let mut spectrum =
        Spectrum::with_tape(&Tap::parse(file).unwrap(), rom).unwrap().checking_rom_reads();
    spectrum.play_tape();
    let stop = run_frames(&mut spectrum, 25);
    (spectrum, stop)
}

#[track_caller]
fn stores_42(file: &[u8]) {
    for rom in [None, Some(&opense()[..])] {
        assert_eq!(played(file, rom).0.peek(RESULTS), 42, "with a ROM: {}", rom.is_some());
    }
}

fn resealed(mut block: Vec<u8>) -> Vec<u8> {
    block.pop();
    block.push(block.iter().fold(0, |sum, byte| sum ^ byte));
    block
}

#[test]
fn a_tzx_plays_its_tones_pulses_loops_and_data() {
    stores_42(&varied_tzx());
}

#[test]
fn bare_code_is_loaded_and_called() {
    stores_42(&tap(&blocks(STORES)[2..]));
}

#[test]
fn basic_that_names_no_line_is_run_and_odd_blocks_are_passed_over() {
    let mut blocks = blocks(STORES);
    blocks[0][15] = 0x80;
    blocks[0] = resealed(blocks[0].clone());
    blocks.splice(2..2, [vec![], vec![0xFF], vec![0x99, 1, 2]]);
    stores_42(&[tap(&blocks), vec![0; 5]].concat());
}

#[test]
fn a_long_pause_is_not_the_end_of_the_tape() {
    let standard =
        |block: &Vec<u8>| [vec![0x10], words(&[15_000]), tap(std::slice::from_ref(block))].concat();
    stores_42(&[TZX.to_vec(), blocks(STORES).iter().flat_map(standard).collect()].concat());
}

#[test]
fn a_programs_own_loader_may_time_edges_with_the_firmwares() {
    // Two of the pilot tone's pulses, for which Sinclair's ROM counts from 55 to 59.
    let loader = "di| ld c,2| ld e,200| again: ld b,0| call $05E3| jr nc,again| dec e| jr nz,again
        ld a,b| ld (results),a| ei| ret";
    let file = tap(&[blocks(loader), vec![vec![0xFF, 0xFF]]].concat());
    let turns = played(&file, None).0.peek(RESULTS);
    assert!((55..=59).contains(&turns), "{turns}");
}

#[test]
fn a_direct_recording_loads_and_so_does_a_header_with_bytes_to_spare() {
    const SAMPLE: u16 = 79;
    let mut blocks = blocks(STORES);
    let data = blocks.pop().unwrap();
    let bits = data.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
    let data_pulses = bits.flat_map(|bit| [[11; 2], [22; 2]][usize::from(bit)]);
    let pulses = [27; 3000].into_iter().chain([8, 9]).chain(data_pulses).chain([40]);
    let levels: Vec<u8> = (0..).zip(pulses).flat_map(|(at, it)| vec![(at % 2) as u8; it]).collect();
    let packed = levels.chunks_exact(8).map(|byte| byte.iter().fold(0, |sum, bit| sum << 1 | bit));
    blocks[0].push(0x55);
    let mut file = TZX.to_vec();
    for block in blocks {
        file.extend([vec![0x10], words(&[500]), tap(&[block])].concat());
    }
    file.extend([vec![0x15], words(&[SAMPLE, 500]), vec![8]].concat());
    file.extend([words(&[packed.len() as u16]), vec![0], packed.collect()].concat());
    assert_eq!(played(&file, None).0.peek(RESULTS), 42);
}

#[test]
fn a_128ks_statement_is_named() {
    let mut blocks = blocks(STORES);
    const PLAY: u8 = 0xA4;
    blocks[1][5] = PLAY;
    blocks[1] = resealed(blocks[1].clone());
    let (_, stop) = played(&tap(&blocks), None);
    assert!(matches!(stop, Stop::Halted(Halt::Needs { what, .. }) if what.contains("128K")));
}

#[test]
fn what_cannot_be_played_says_why() {
    let error = |blocks: &[u8]| Tap::parse(&[TZX, blocks].concat()).unwrap_err();
    let message = "the tape's block 2 is a CSW recording, which cannot be played";
    assert_eq!(error(b"\x22\x18").to_string(), message);
    assert_eq!(error(b"\x10\0\0\x05\0ab"), TapError::Truncated { block: 1, offset: 10 });
    assert_eq!(error(b"\x24\xFF\xFF\x20\x01\0\x20\x01\0\x25"), TapError::TooLong);
    assert_eq!(Tap::parse(&[1, 0, 0].repeat(100_001)), Err(TapError::TooLong));
    let headerless = Tap::parse(&tap(&blocks(STORES)[3..])).unwrap();
    assert_eq!(Spectrum::with_tape(&headerless, None).err(), Some(LoadError::NothingToLoad));
}

proptest! {
    #[test]
    fn a_garbled_tzx_is_refused_or_plays(
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..6),
    ) {
        let mut file = varied_tzx();
        edits.into_iter().for_each(|(at, byte)| *at.get_mut(&mut file[TZX.len()..]) = byte);
        match Tap::parse(&file).map(|tape| Spectrum::with_tape(&tape, None)) {
            Ok(Ok(mut spectrum)) => prop_assert_eq!(run_frames(&mut spectrum, 2), Stop::Deadline),
            Ok(Err(error)) => prop_assert_eq!(error, LoadError::NothingToLoad),
            Err(error) => prop_assert!(error.to_string().contains("tape")),
        }
    }

    #[test]
    fn a_tap_that_is_read_is_written_back_the_same(
        blocks in prop::collection::vec(prop::collection::vec(any::<u8>(), 1..18), 0..6),
    ) {
        let file = tap(&[vec![vec![0]], blocks].concat());
        prop_assert_eq!(Tap::parse(&file).unwrap().to_bytes(), file);
    }
}
