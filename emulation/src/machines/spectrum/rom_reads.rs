//! Watches for a program that reads our firmware as data, and would have found other bytes in
//! Sinclair's ROM.

use std::ops::Range;
use std::sync::LazyLock;

use super::ROM_SIZE;
use crate::firmware::SPECTRUM_ROM;
use crate::machines::Halt;
use crate::toolchain::Content;

/// Where our bytes mean what Sinclair's do: the keywords and the keys' main codes, and then the
/// $FFs and the font.
const COMPATIBLE: [Range<u16>; 2] = [0x0095..0x022C, 0x386E..0x4000];
/// Sinclair's first byte. Games put a JR at $FFFF as their interrupt's handler, and it takes this as
/// its displacement, to $FFF4.
const FIRST_BYTE: u8 = 0xF3;

/// The tables that programs are known to read, and what to call the rest.
const TABLES: [(Range<u16>, &str); 4] = [
    (0x022C..0x028E, "the shifted keys' tables in Sinclair's ROM"),
    (0x046E..0x04AA, "the table of semitones in Sinclair's ROM"),
    (0x09A1..0x09F4, "the tape's messages in Sinclair's ROM"),
    (0x1391..0x1555, "BASIC's reports in Sinclair's ROM"),
];
const OTHER: &str = "the bytes of Sinclair's ROM as data, as for a pattern or random numbers";

/// Whether each address holds one of the firmware's own tables or messages.
static IS_DATA: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut is_data = vec![false; ROM_SIZE];
    for (extent, content) in &SPECTRUM_ROM.contents {
        is_data[extent.clone()].fill(!matches!(content, Content::Instruction(_)));
    }
    is_data
});

/// The firmware's instructions that read at an address that a program gave.
static READS_FOR_PROGRAMS: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let labels = SPECTRUM_ROM.symbols().filter(|(name, _)| name.starts_with("read_for_"));
    labels.map(|(_, address)| address).collect()
});

#[derive(Clone, Default)]
pub struct RomReads {
    /// The address of the firmware's instruction that is running, if one is.
    pub running: Option<u16>,
    /// What the latest instruction read, that it would not have found in Sinclair's ROM.
    misread: Option<u16>,
}

impl RomReads {
    /// The byte for a read of the ROM, which holds `ours`. `None` if there is no right one, and then
    /// [`Self::take_need`] has to follow the instruction.
    pub fn read(&mut self, address: u16, ours: u8) -> Option<u8> {
        let is_own = self.running.is_some_and(|instruction| {
            !READS_FOR_PROGRAMS.contains(&instruction) || IS_DATA[usize::from(address)]
        });
        if is_own || COMPATIBLE.iter().any(|range| range.contains(&address)) {
            return Some(ours);
        } else if address == 0 {
            return Some(FIRST_BYTE);
        }
        self.misread = Some(address);
        None
    }

    /// A byte that goes straight back into the ROM is lost, as in an LDIR that only passes time.
    pub fn note_write(&mut self) {
        self.misread = None;
    }

    /// Why the program cannot go on, if so. Its last instruction was at `at`.
    pub fn take_need(&mut self, at: u16) -> Option<Halt> {
        let address = self.misread.take()?;
        let table = TABLES.iter().find(|(range, _)| range.contains(&address));
        Some(Halt::Needs { what: table.map_or(OTHER, |(_, what)| what), at })
    }
}
