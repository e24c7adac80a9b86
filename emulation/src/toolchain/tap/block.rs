//! A stretch of tape, as the pulses that it holds.

/// The ROM's pulses, in T-states.
const PILOT: u16 = 2168;
const SYNC: [u16; 2] = [667, 735];
const BITS: [u16; 2] = [855, 1710];
/// Pulses of pilot tone.
const HEADER_PILOT: u16 = 8063;
const DATA_PILOT: u16 = 3223;
const PAUSE_MILLISECONDS: u16 = 1000;

/// A tone, some single pulses, two pulses for each bit, and a pause. Any part may be absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Block {
    pub(super) pilot: u16,
    pub(super) pilot_pulses: u16,
    pub(super) sync: Vec<u16>,
    /// The pulse of a zero, and that of a one.
    pub(super) bits: [u16; 2],
    pub(super) bytes: Vec<u8>,
    /// How many low bits of the last byte are not played.
    pub(super) spare_bits: u8,
    /// With none, the next block follows at once.
    pub pause_milliseconds: u16,
}

impl Block {
    /// As the ROM saves it. The bytes begin with a flag and end with a checksum.
    pub(super) fn standard(bytes: Vec<u8>) -> Self {
        let is_header = bytes.first().is_some_and(|&flag| flag < 0x80);
        Self {
            pilot: PILOT,
            pilot_pulses: if is_header { HEADER_PILOT } else { DATA_PILOT },
            sync: SYNC.into(),
            bits: BITS,
            bytes,
            spare_bits: 0,
            pause_milliseconds: PAUSE_MILLISECONDS,
        }
    }

    /// A pulse's length in T-states, if there are so many. A byte's highest bit comes first.
    pub fn pulse(&self, index: usize) -> Option<u64> {
        let length = match index.checked_sub(self.pilot_pulses.into()) {
            None => self.pilot,
            Some(sync) if sync < self.sync.len() => self.sync[sync],
            Some(later) => {
                let bit = (later - self.sync.len()) / 2;
                if bit + usize::from(self.spare_bits) >= 8 * self.bytes.len() {
                    return None;
                }
                self.bits[usize::from(self.bytes[bit / 8] >> (7 - bit % 8) & 1)]
            }
        };
        // Each takes some time, so that playing a tape takes work in proportion to the time.
        Some(length.max(1).into())
    }
}
