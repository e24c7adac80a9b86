//! The Spectrum's tapes. A `.tap` file is the blocks that its ROM saves, each after its length.

mod block;
mod tzx;

use std::sync::Arc;

pub(crate) use block::Block;

/// With each loop of a `.tzx` counted as often as it plays.
const MAX_BLOCKS: usize = 100_000;

/// A block's first byte.
const HEADER: u8 = 0x00;
const DATA: u8 = 0xFF;
/// A header's first byte.
const BASIC: u8 = 0;
const CODE: u8 = 3;

const LOADER_LINE: u16 = 10;
/// A program whose header names this line or a later one does not run by itself.
const NO_LINE: u16 = 0x4000;
/// How many files of a tape of bare code are loaded, which keeps their loader below any RAMTOP.
const MAX_CODE_FILES: usize = 8;
const SCREEN_END: u16 = 0x5B00;
/// What the ROM puts in the spare field of a CODE header.
const UNUSED: u16 = 0x8000;
/// BASIC needs the memory from its system variables up to about here, for a loader and its stack.
pub(super) const SYSTEM_VARIABLES: usize = 0x5C00;
const LOWEST_RAMTOP: u16 = 23_999;

/// BASIC's keywords and marks.
pub(crate) mod token {
    /// Comes between a number's digits and its value.
    pub const NUMBER: u8 = 0x0E;
    pub const ENTER: u8 = 0x0D;
    pub const CODE: u8 = 0xAF;
    pub const USR: u8 = 0xC0;
    pub const LOAD: u8 = 0xEF;
    pub const PAUSE: u8 = 0xF2;
    pub const RANDOMIZE: u8 = 0xF9;
    pub const CLEAR: u8 = 0xFD;
}

/// Why some bytes are not a tape. Blocks count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum TapError {
    #[error("the tape is empty")]
    Empty,
    #[error("a tape has at most {MAX_BLOCKS} blocks")]
    TooLong,
    #[error("the tape's block {block} is {kind}, which cannot be played")]
    Unplayable { block: usize, kind: &'static str },
    #[error("the tape's block {block}, at byte {offset}, is cut short")]
    Truncated { block: usize, offset: usize },
    #[error("the tape's block {block}, at byte {offset}, has a bad checksum")]
    BadChecksum { block: usize, offset: usize },
}

/// A tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tap(Arc<[Arc<Block>]>);

/// What the block before a file's data says of it.
struct Header {
    kind: u8,
    name: [u8; 10],
    length: u16,
    /// For code, its address; for BASIC, the line to run and the length without variables.
    parameters: [u16; 2],
}

impl Header {
    fn of(block: &Block) -> Option<Self> {
        // A loader stops listening after these, whatever follows.
        let bytes: &[u8; 19] = block.bytes.first_chunk()?;
        let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        (bytes[0] == HEADER && checksum(bytes) == 0).then(|| Self {
            kind: bytes[1],
            name: std::array::from_fn(|at| bytes[2 + at]),
            length: word(12),
            parameters: [word(14), word(16)],
        })
    }

    fn block(&self) -> Arc<Block> {
        let fields = [self.length, self.parameters[0], self.parameters[1]].map(u16::to_le_bytes);
        block(HEADER, &[&[self.kind], &self.name[..], fields.as_flattened()].concat())
    }
}

impl Tap {
    /// Reads a `.tap` or a `.tzx` file.
    ///
    /// # Errors
    /// If it is something else, or damaged.
    pub fn parse(file: &[u8]) -> Result<Self, TapError> {
        let read = if file.starts_with(tzx::SIGNATURE) { tzx::blocks } else { plain_blocks };
        let blocks = read(file)?;
        if blocks.is_empty() { Err(TapError::Empty) } else { Ok(Self(blocks.into())) }
    }

    /// The `.tap` file, which has no place for a `.tzx`'s timings, or for a block of over 64K.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Vec::new();
        for Block { bytes, .. } in self.0.iter().map(Arc::as_ref) {
            if let Ok(length @ 1..) = u16::try_from(bytes.len()) {
                file.extend(length.to_le_bytes());
                file.extend(bytes);
            }
        }
        file
    }

    pub(crate) fn blocks(&self) -> &[Arc<Block>] {
        &self.0
    }

    /// The tape, with what its owner would type after `LOAD ""`: RUN for BASIC that does not run by
    /// itself, or a loader for bare code. `None` if it has neither.
    pub(crate) fn self_starting(&self) -> Option<Self> {
        let mut blocks = self.0.to_vec();
        let headers =
            || (0..).zip(self.blocks()).filter_map(|(at, it)| Some((at, Header::of(it)?)));
        if let Some((at, mut basic)) = headers().find(|(_, header)| header.kind == BASIC) {
            if basic.parameters[0] >= NO_LINE {
                basic.parameters[0] = 0;
                blocks[at] = basic.block();
            }
            return Some(Self(blocks.into()));
        }
        let code = headers().filter(|(_, header)| header.kind == CODE).take(MAX_CODE_FILES);
        let starts: Vec<u16> = code.map(|(_, header)| header.parameters[0]).collect();
        let programs = || starts.iter().copied().filter(|&start| start >= SCREEN_END);
        blocks
            .splice(..0, loader(programs().min().and_then(below), starts.len(), programs().next()));
        (!starts.is_empty()).then(|| Self(blocks.into()))
    }
}

fn plain_blocks(file: &[u8]) -> Result<Vec<Arc<Block>>, TapError> {
    let (mut blocks, mut rest) = (Vec::<Arc<Block>>::new(), file);
    // Zeros that pad the file are empty blocks, or half of one.
    while rest != [0] && !rest.is_empty() {
        let (block, offset) = (blocks.len() + 1, file.len() - rest.len());
        let bytes;
        (bytes, rest) = rest
            .split_first_chunk()
            .and_then(|(&length, body)| body.split_at_checked(u16::from_le_bytes(length).into()))
            .ok_or(TapError::Truncated { block, offset })?;
        // A block with no header is for the program's own loader, which may check it otherwise.
        let header = blocks.last().and_then(|last| Header::of(last));
        let is_file = header.is_some_and(|header| usize::from(header.length) + 2 == bytes.len());
        if (is_file || block == 1) && checksum(bytes) != 0 {
            return Err(TapError::BadChecksum { block, offset });
        } else if block > MAX_BLOCKS {
            return Err(TapError::TooLong);
        } else if !bytes.is_empty() {
            blocks.push(Arc::new(Block::standard(bytes.to_vec())));
        }
    }
    Ok(blocks)
}

/// A tape of standard blocks, each given as its flag and its bytes.
pub(super) fn of_blocks(blocks: &[Vec<u8>]) -> Tap {
    Tap(blocks.iter().map(|bytes| block(bytes[0], &bytes[1..])).collect())
}

/// A BASIC loader that calls `entry`, and then the code.
pub(super) fn of_code(code: &[(u16, &[u8])], ramtop: Option<u16>, entry: u16) -> Tap {
    let mut blocks = loader(ramtop, code.len(), Some(entry)).to_vec();
    for &(start, bytes) in code {
        blocks.extend(file(CODE, b"code      ", bytes, [start, UNUSED]));
    }
    Tap(blocks.into())
}

/// What to CLEAR for code that starts here, if BASIC has room below it.
pub(super) fn below(start: u16) -> Option<u16> {
    start.checked_sub(1).filter(|&below| below >= LOWEST_RAMTOP)
}

/// `10 CLEAR ramtop: LOAD "" CODE: RANDOMIZE USR entry`. With no entry, PAUSE keeps a picture whole.
fn loader(ramtop: Option<u16>, files: usize, entry: Option<u16>) -> [Arc<Block>; 2] {
    let mut line = Vec::new();
    if let Some(ramtop) = ramtop {
        line.extend([&[token::CLEAR], &number(ramtop)[..], b":"].concat());
    }
    line.extend([token::LOAD, b'"', b'"', token::CODE, b':'].repeat(files));
    line.extend(if entry.is_some() {
        &[token::RANDOMIZE, token::USR][..]
    } else {
        &[token::PAUSE]
    });
    line.extend(number(entry.unwrap_or(0)));
    line.push(token::ENTER);
    let basic =
        [&LOADER_LINE.to_be_bytes(), &(line.len() as u16).to_le_bytes(), &line[..]].concat();
    file(BASIC, b"loader    ", &basic, [LOADER_LINE, basic.len() as u16])
}

fn number(value: u16) -> Vec<u8> {
    let [low, high] = value.to_le_bytes();
    [value.to_string().as_bytes(), &[token::NUMBER, 0, 0, low, high, 0]].concat()
}

/// A header and its data.
fn file(kind: u8, name: &[u8; 10], data: &[u8], parameters: [u16; 2]) -> [Arc<Block>; 2] {
    [Header { kind, name: *name, length: data.len() as u16, parameters }.block(), block(DATA, data)]
}

fn block(flag: u8, bytes: &[u8]) -> Arc<Block> {
    Arc::new(Block::standard([&[flag], bytes, &[flag ^ checksum(bytes)]].concat()))
}

fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}
