//! The `.tzx` format, which adds to a tape's bytes the timing of their pulses.

use std::sync::Arc;

use super::{Block, MAX_BLOCKS, TapError};

pub(super) const SIGNATURE: &[u8] = b"ZXTape!";
/// The signature, an end-of-file mark, and the version.
const HEADER_SIZE: usize = 10;

/// What one of the file's blocks asks of a player.
enum Entry {
    Play(Block),
    LoopStart(u16),
    LoopEnd,
    /// A title, a group's name or the like.
    Note,
    Unplayable(&'static str),
}

struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// A number of so many bytes, the lowest first.
    fn number(&mut self, size: usize) -> Option<usize> {
        Some(self.take(size)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn word(&mut self) -> Option<u16> {
        self.number(2).map(|word| word as u16)
    }

    /// Bytes that follow their count.
    fn counted(&mut self, size: usize) -> Option<&'a [u8]> {
        let count = self.number(size)?;
        self.take(count)
    }

    /// What ends both a turbo block and one of pure data.
    fn data(&mut self, block: Block) -> Option<Block> {
        let spare_bits = 8_usize.saturating_sub(self.number(1)?) as u8;
        let pause_milliseconds = self.word()?;
        Some(Block { spare_bits, pause_milliseconds, bytes: self.counted(3)?.into(), ..block })
    }

    /// Samples of one bit each, whose runs become pulses.
    fn recording(&mut self) -> Option<Block> {
        let (sample, pause_milliseconds) = (self.word()?, self.word()?);
        let spare_bits = 8_usize.saturating_sub(self.number(1)?);
        let bytes = self.counted(3)?;
        let count = (8 * bytes.len()).saturating_sub(spare_bits);
        let (mut sync, mut last) = (Vec::<u16>::new(), None);
        for level in (0..count).map(|bit| bytes[bit / 8] >> (7 - bit % 8) & 1) {
            match sync.last_mut().filter(|_| last == Some(level)) {
                Some(pulse) => *pulse = pulse.saturating_add(sample),
                None => sync.push(sample),
            }
            last = Some(level);
        }
        Some(Block { sync, pause_milliseconds, ..Block::default() })
    }

    /// `None` if the file ends within it.
    fn entry(&mut self) -> Option<Entry> {
        let empty = Block::default();
        Some(Entry::Play(match self.number(1)? {
            0x10 => {
                let pause_milliseconds = self.word()?;
                Block { pause_milliseconds, ..Block::standard(self.counted(2)?.into()) }
            }
            0x11 => {
                let (pilot, sync) = (self.word()?, vec![self.word()?, self.word()?]);
                let (bits, pilot_pulses) = ([self.word()?, self.word()?], self.word()?);
                self.data(Block { pilot, sync, bits, pilot_pulses, ..empty })?
            }
            0x12 => Block { pilot: self.word()?, pilot_pulses: self.word()?, ..empty },
            0x13 => {
                let sync = (0..self.number(1)?).map(|_| self.word()).collect::<Option<_>>()?;
                Block { sync, ..empty }
            }
            0x14 => {
                let bits = [self.word()?, self.word()?];
                self.data(Block { bits, ..empty })?
            }
            // A pause of zero stops the tape, as the player does after any pause.
            0x20 => Block { pause_milliseconds: self.word()?.max(1), ..empty },
            0x2A => self.counted(4).map(|_| Block { pause_milliseconds: 1, ..empty })?,
            0x24 => return self.word().map(Entry::LoopStart),
            0x25 => return Some(Entry::LoopEnd),
            0x15 => self.recording()?,
            0x18 => return Some(Entry::Unplayable("a CSW recording")),
            0x19 => return Some(Entry::Unplayable("generalized data")),
            0x16 | 0x17 => return Some(Entry::Unplayable("Commodore 64 data")),
            0x23 | 0x26 | 0x27 => return Some(Entry::Unplayable("a jump or a call")),
            id => return self.skip(id).map(|_| Entry::Note),
        }))
    }

    fn skip(&mut self, id: usize) -> Option<&'a [u8]> {
        match id {
            0x22 => self.take(0),
            0x21 | 0x30 => self.counted(1),
            0x31 => self.take(1).and_then(|_| self.counted(1)),
            0x28 | 0x32 => self.counted(2),
            0x33 => self.number(1).and_then(|machines| self.take(3 * machines)),
            0x34 => self.take(8),
            0x35 => self.take(16).and_then(|_| self.counted(4)),
            0x40 => self.take(1).and_then(|_| self.counted(3)),
            // The header of a second file that has been joined on.
            0x5A => self.take(HEADER_SIZE - 1),
            // The format promises that any later kind starts with its length.
            _ => self.counted(4),
        }
    }
}

pub(super) fn blocks(file: &[u8]) -> Result<Vec<Arc<Block>>, TapError> {
    let mut fields = Fields(file.get(HEADER_SIZE..).unwrap_or_default());
    let (mut blocks, mut open_loop) = (Vec::new(), None);
    for block in 1.. {
        let offset = file.len() - fields.0.len();
        if fields.0.is_empty() {
            break;
        }
        match fields.entry().ok_or(TapError::Truncated { block, offset })? {
            Entry::Play(played) => blocks.push(Arc::new(played)),
            Entry::LoopStart(times) => open_loop = Some((blocks.len(), usize::from(times))),
            Entry::LoopEnd => {
                let (start, times) = open_loop.take().unwrap_or_default();
                let added = (blocks.len() - start) * times.saturating_sub(1);
                if blocks.len() + added > MAX_BLOCKS {
                    return Err(TapError::TooLong);
                }
                (start..start + added).for_each(|index| blocks.push(blocks[index].clone()));
            }
            Entry::Note => {}
            Entry::Unplayable(kind) => return Err(TapError::Unplayable { block, kind }),
        }
        if blocks.len() > MAX_BLOCKS {
            return Err(TapError::TooLong);
        }
    }
    Ok(blocks)
}
