//! The upper half of hub memory: ours, generated, or the user's copy of Parallax's.

use std::f64::consts::PI;
use std::sync::LazyLock;

use super::font;

pub(super) const ROM_BYTES: usize = 0x8000;
/// Where the Spin interpreter is loaded from.
pub(super) const INTERPRETER: u16 = 0xF004;
/// The interpreter, the booter and the runner, up to the bytecode that stops a cog.
pub(super) const ROM_CODE: std::ops::Range<usize> = INTERPRETER as usize..STOP_COG as usize;
/// The bytecode that a cog's first method returns to.
pub(super) const STOP_COG: u16 = 0xFFF9;

const FONT: u16 = 0x8000;
const LOG_TABLE: u16 = 0xC000;
const ANTILOG_TABLE: u16 = 0xD000;
const SINE_TABLE: u16 = 0xE000;
const VERSION: u16 = 0xFFFF;
const STEPS: u16 = 2048;
/// `cogstop(cogid)`.
const STOP_COG_BYTECODE: [u8; 3] = [0x3F, 0x89, 0x21];

/// Our font, the three tables, the stopping bytecode and the version. There is no code.
pub(super) static BUILT_IN: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut rom = vec![0; ROM_BYTES];
    let mut put = |address: u16, bytes: &[u8]| {
        rom[usize::from(address) % ROM_BYTES..][..bytes.len()].copy_from_slice(bytes);
    };
    put(FONT, &interleaved(&font::basic_font()));
    let mut table = |start: u16, entries: u16, curve: fn(f64) -> f64| {
        for entry in 0..entries {
            let value = curve(f64::from(entry) / f64::from(STEPS)).round() as u16;
            put(start + 2 * entry, &value.to_le_bytes());
        }
    };
    table(LOG_TABLE, STEPS, |x| 65536.0 * (1.0 + x).log2());
    table(ANTILOG_TABLE, STEPS, |x| 65536.0 * (x.exp2() - 1.0));
    table(SINE_TABLE, STEPS + 1, |x| 65535.0 * (x * PI / 2.0).sin());
    put(STOP_COG, &STOP_COG_BYTECODE);
    put(VERSION, &[1]);
    rom
});

/// What the bench puts at the start of our ROM.
pub(super) static COMPLETE_FONT: LazyLock<Vec<u8>> =
    LazyLock::new(|| interleaved(font::complete_font()));

/// Two characters share each long: the even one has the even bits.
fn interleaved(font: &[font::Large; 256]) -> Vec<u8> {
    let spread =
        |row: u16| (0..font::ROM_WIDTH).map(|x| u32::from(row >> x & 1) << (2 * x)).sum::<u32>();
    let rows = font.as_chunks().0.iter().flat_map(|[even, odd]| even.iter().zip(odd));
    rows.flat_map(|(&even, &odd)| (spread(even) | spread(odd) << 1).to_le_bytes()).collect()
}

/// The ROM keeps its code with the bits permuted, and a loading cog puts them back.
pub(super) fn unscramble(long: u32) -> u32 {
    /// Where each bit is kept, from bit 31 down.
    const PLACES: [u32; 32] = [
        3, 7, 21, 12, 6, 19, 4, 17, 20, 15, 8, 11, 0, 14, 30, 1, 23, 31, 16, 5, 9, 18, 25, 2, 28,
        22, 13, 27, 29, 24, 26, 10,
    ];
    PLACES.iter().fold(0, |bits, place| bits << 1 | long >> place & 1)
}
