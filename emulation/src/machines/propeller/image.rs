//! `.binary` and `.eeprom` files, and what the loader makes of them.

use super::clock::Clock;
use super::memory::RAM_BYTES;
use super::rom::ROM_BYTES;
use crate::toolchain::spin::BOOT_FRAME;

pub(super) const HEADER_BYTES: usize = 16;

/// Why the Propeller cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum LoadError {
    #[error("the image is truncated: it has {bytes} bytes, and needs {needed}")]
    Truncated { bytes: usize, needed: usize },
    #[error("the image has {0} bytes, but hub RAM holds {RAM_BYTES}")]
    TooLarge(usize),
    #[error("this is not a Propeller image: its first object is at ${0:04X}, not $0010")]
    NotAnImage(usize),
    #[error(
        "the image has a bad checksum: it holds ${found:02X}, but its bytes need ${needed:02X}"
    )]
    Checksum { found: u8, needed: u8 },
    #[error("the image's stack starts at ${0:04X}, which is inside its code or beyond hub RAM")]
    Stack(usize),
    #[error("the ROM has {0} bytes, but a Propeller's has {ROM_BYTES}")]
    RomSize(usize),
}

/// Hub RAM and the clock, as they are when the first cog starts.
pub(super) struct Image {
    pub ram: Vec<u8>,
    pub clock: Clock,
}

impl Image {
    pub fn read(file: &[u8]) -> Result<Self, LoadError> {
        let bytes = file.len();
        if bytes < HEADER_BYTES {
            return Err(LoadError::Truncated { bytes, needed: HEADER_BYTES });
        }
        let word = |at: usize| usize::from(u16::from_le_bytes([file[at], file[at + 1]]));
        let (mode, checksum) = (file[4], file[5]);
        let (objects, variables, stack) = (word(6), word(8), word(10));
        if objects != HEADER_BYTES {
            return Err(LoadError::NotAnImage(objects));
        } else if bytes > RAM_BYTES {
            return Err(LoadError::TooLarge(bytes));
        } else if !(variables + BOOT_FRAME.len()..=RAM_BYTES).contains(&stack) {
            return Err(LoadError::Stack(stack));
        } else if bytes < variables {
            return Err(LoadError::Truncated { bytes, needed: variables });
        }
        let mut ram = file.to_vec();
        ram.resize(RAM_BYTES, 0);
        // An EEPROM holds the frame already, so this serves for both kinds of file.
        ram[stack - BOOT_FRAME.len()..stack].copy_from_slice(&BOOT_FRAME);
        let sum = ram.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte));
        if sum != 0 {
            let needed = checksum.wrapping_sub(sum);
            return Err(LoadError::Checksum { found: checksum, needed });
        }
        Ok(Self { ram, clock: Clock::new((word(2) << 16 | word(0)) as u32, mode) })
    }
}
