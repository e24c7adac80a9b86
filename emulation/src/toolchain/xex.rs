//! The Atari's executable format: blocks of memory, some of which set where to run.

use std::sync::Arc;

const MARK: [u8; 2] = [0xFF, 0xFF];
/// Where to start once everything is loaded.
pub(crate) const RUNAD: u16 = 0x02E0;
/// A routine to call as soon as this is set.
pub(crate) const INITAD: u16 = 0x02E2;
const MAX_BLOCKS: usize = 65_536;

/// Why some bytes are not an executable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum XexError {
    /// They lack the format's mark.
    #[error("it is not an Atari executable, which begins with $FF $FF and a block")]
    NotXex,
    /// A block is impossible.
    #[error("the block at byte {0} is cut short, or ends before it starts")]
    BadBlock(usize),
    /// They are another of the Atari's formats.
    #[error("it is {0}; only executables (.xex) are loaded")]
    Other(&'static str),
    /// Each block costs time to load.
    #[error("an executable has at most {MAX_BLOCKS} blocks")]
    TooManyBlocks,
}

/// What a file is, if it is one of the Atari's that needs more than an 800 to load it.
pub(crate) fn other_format(file: &[u8]) -> Option<&'static str> {
    Some(match file {
        [0x96, 0x02, _, _, 0x80, 0, ..] | [0x96, 0x02, _, _, 0, 1 | 2, ..] => {
            "a disk image, which needs a disk drive"
        }
        [b'C', b'A', b'R', b'T', 0, 0, ..] => "a cartridge image",
        [b'F', b'U', b'J', b'I', _, 0, ..] => "a tape image, which needs a cassette recorder",
        [0xFF, 0xFF, 0, 0, _, _, b'M', b'R', 0, 0 | 1, ..] => "an object file for MADS's `.link`",
        [0xFA | 0xFE, 0xFF, _, _, _, 0..=0x3F, ..] => "a program that needs SpartaDOS X",
        [0, 0, 0, 1, _, 1..=9, _, 1..=9, ..] => "a saved BASIC program, which needs Atari BASIC",
        _ => return None,
    })
}

/// XMODEM and some disk tools fill a file's last sector with one byte, or with Control-Z then zeros.
fn is_padding(rest: &[u8]) -> bool {
    let is_all = |fill: &[u8]| rest.iter().all(|byte| fill.contains(byte));
    is_all(&[0x1A, 0x00]) || is_all(&[0xFF])
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Segment {
    pub start: u16,
    pub bytes: Arc<[u8]>,
}

impl Segment {
    pub fn vector(start: u16, target: u16) -> Self {
        Self { start, bytes: target.to_le_bytes().into() }
    }

    pub fn covers(&self, address: u16) -> bool {
        address.checked_sub(self.start).is_some_and(|offset| usize::from(offset) < self.bytes.len())
    }
}

/// An executable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xex(Vec<Segment>);

impl Xex {
    /// Reads a `.xex` file.
    ///
    /// # Errors
    /// If it is something else, or damaged.
    pub fn parse(file: &[u8]) -> Result<Self, XexError> {
        if let Some(format) = other_format(file) {
            return Err(XexError::Other(format));
        }
        let mut rest =
            file.strip_prefix(&MARK).filter(|rest| !rest.is_empty()).ok_or(XexError::NotXex)?;
        let mut segments = Vec::new();
        while segments.is_empty() || !is_padding(rest) {
            if segments.len() == MAX_BLOCKS {
                return Err(XexError::TooManyBlocks);
            }
            let bad = XexError::BadBlock(file.len() - rest.len());
            let (&[a, b, c, d], body) =
                rest.strip_prefix(&MARK).unwrap_or(rest).split_first_chunk().ok_or(bad)?;
            let start = u16::from_le_bytes([a, b]);
            let len = usize::from(u16::from_le_bytes([c, d]).checked_sub(start).ok_or(bad)?) + 1;
            let (bytes, after) = body.split_at_checked(len).ok_or(bad)?;
            segments.push(Segment { start, bytes: bytes.into() });
            rest = after;
        }
        Ok(Self(segments))
    }

    /// The `.xex` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = MARK.to_vec();
        for Segment { start, bytes } in &self.0 {
            file.extend(start.to_le_bytes());
            file.extend((start + (bytes.len() - 1) as u16).to_le_bytes());
            file.extend(bytes.iter());
        }
        file
    }

    pub(crate) fn starting_at(start: u16, blocks: impl IntoIterator<Item = Segment>) -> Self {
        Self(blocks.into_iter().chain([Segment::vector(RUNAD, start)]).collect())
    }

    /// Where it runs from once it is loaded, unless its own code changes RUNAD.
    pub(crate) fn start(&self) -> u16 {
        let runad = self.0.iter().rev().find_map(|Segment { start, bytes }| {
            bytes.get(RUNAD.checked_sub(*start)?.into()..)?.first_chunk().copied()
        });
        runad.map_or(self.0.first().map_or(0, |first| first.start), u16::from_le_bytes)
    }

    /// It starts at `origin`, unless its blocks set RUNAD themselves.
    pub(super) fn of_blocks(origin: u16, mut segments: Vec<Segment>) -> Self {
        // INITAD is called as soon as it is loaded, so what it names must be there first.
        segments.sort_by_key(|segment| segment.covers(INITAD));
        if !segments.iter().any(|segment| segment.covers(RUNAD)) {
            segments.push(Segment::vector(RUNAD, origin));
        }
        Self(segments)
    }

    pub(crate) fn segments(&self) -> &[Segment] {
        &self.0
    }
}
