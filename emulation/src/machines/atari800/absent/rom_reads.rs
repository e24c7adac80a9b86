//! The bytes of our OS that a program may read, because they are what it would find in Atari's.

use std::ops::RangeInclusive;

/// The font and the vectors after it, the table of keys, and the processor's vectors.
const COMPATIBLE: [RangeInclusive<u16>; 3] = [0xE000..=0xE47F, 0xFEFE..=0xFFBD, 0xFFFA..=0xFFFF];
/// The bytes by which programs tell one OS from another, as OS-B for NTSC has them.
const IDENTITY: [(u16, u8); 4] = [(0xFCD8, 0xA2), (0xFFF7, 0xFF), (0xFFF8, 0xF3), (0xFFF9, 0xE6)];

/// Where an XL's OS has three tables of the 16 graphics modes, which Mad Pascal's library reads
/// whatever the machine.
const MODE_TABLES: u16 = 0xEE6D;
/// Each mode's bytes in a row, columns and rows.
#[rustfmt::skip]
const MODES: [(u8, u16, u8); 16] = [
    (40, 40, 24), (20, 20, 24), (20, 20, 12), (10, 40, 24), (10, 80, 48), (20, 80, 48),
    (20, 160, 96), (40, 160, 96), (40, 320, 192), (40, 80, 192), (40, 80, 192), (40, 80, 192),
    (40, 40, 24), (40, 40, 12), (20, 160, 192), (40, 160, 192),
];

/// How often five bytes are doubled to make a row; the low byte of the columns; and the rows.
fn of_mode(address: u16) -> Option<u8> {
    let index = usize::from(address.checked_sub(MODE_TABLES)?);
    let (bytes, columns, rows) = MODES[index % MODES.len()];
    [(bytes / 5).ilog2() as u8, columns as u8, rows].get(index / MODES.len()).copied()
}

/// The byte for a read of the ROM, which holds `ours`. `None` if there is no right one.
pub(super) fn read(address: u16, ours: u8) -> Option<u8> {
    let known = IDENTITY.iter().find(|known| known.0 == address).map(|known| known.1);
    known
        .or(of_mode(address))
        .or(COMPATIBLE.iter().any(|range| range.contains(&address)).then_some(ours))
}
