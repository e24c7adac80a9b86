//! The font in our ROM.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use super::*;

/// A row in each word, with the leftmost pixel in bit 0.
fn character(propeller: &Propeller, code: u8) -> [u16; 32] {
    let bit = |row: usize, x: u16| {
        let bit = 2 * x + u16::from(code % 2);
        let byte = propeller.peek(0x8000 + u16::from(code / 2) * 128 + 4 * row as u16 + bit / 8);
        u16::from(byte >> (bit % 8) & 1) << x
    };
    std::array::from_fn(|row| (0..16).map(|x| bit(row, x)).sum())
}

#[test]
fn on_the_bench_every_code_has_a_character_of_its_own() {
    let propeller = on_bench("PUB main");
    let mut seen = HashSet::new();
    for code in 0..=u8::MAX {
        let rows = character(&propeller, code);
        assert!(seen.insert(rows), "${code:02X} is drawn as another is");
        assert_eq!(rows == [0; 32], code == b' ', "${code:02X}");
    }
}

#[test]
fn waveforms_and_parts_join_up_across_cells() {
    let propeller = on_bench("PUB main");
    let edge = |code, x: u32| character(&propeller, code).map(|row| row >> x & 1 != 0);
    let (clock, bus, resistor) = ([0x81, 0x82, 0x86, 0x85, 0x81], [0x8F, 0x80, 0x8C], [0x90, 0xBD]);
    for pair in [&clock[..], &bus, &resistor].iter().flat_map(|codes| codes.windows(2)) {
        assert_eq!(edge(pair[0], 15), edge(pair[1], 0), "{pair:02X?}");
    }
}

#[test]
fn the_bare_boards_font_is_the_one_that_stored_games_were_played_with() {
    let propeller = boot("PUB main");
    let font: Vec<_> = (0x8000..0xC000).map(|address| propeller.peek(address)).collect();
    assert_eq!(crate::hex(&Sha256::digest(font)[..8]), "c76a202268bc5494");
}
