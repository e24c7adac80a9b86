//! The tape that a source lays out for itself, block by block.

use crate::toolchain::tap::{self, Tap};

const BASIC: u8 = 0;
const NUMBERS: u8 = 1;
const CHARACTERS: u8 = 2;
const DATA_FLAG: u16 = 0xFF;
/// In a header: no line to run, or no use for the field.
const NONE: u16 = 0x8000;
const HEADER_SIZE: usize = 18;
const MAX_BYTES: usize = 1 << 20;

/// Each block is its flag and its bytes.
#[derive(Default)]
pub(super) struct Recorder {
    blocks: Vec<Vec<u8>>,
    open: Option<Vec<u8>>,
    size: usize,
}

impl Recorder {
    /// `values` are SAVETAP's, from the start of the data on.
    pub fn save(&mut self, header: Option<&(u8, Vec<u8>)>, data: &[u8], values: &[u16]) {
        let or = |at: usize, default: u16| values.get(at).copied().unwrap_or(default);
        let Some((kind, name)) = header else {
            return self.add([&[or(2, DATA_FLAG) as u8], data].concat());
        };
        let array = |kind: u16| [(kind | or(2, 1) & 0x1F) << 8, NONE];
        let [first, second] = match *kind {
            BASIC => [or(2, NONE), or(3, values[1])],
            NUMBERS => array(0x80),
            CHARACTERS => array(0xC0),
            _ => [or(2, values[0]), or(3, NONE)],
        };
        let name: [u8; 10] = std::array::from_fn(|at| name.get(at).copied().unwrap_or(b' '));
        let fields = [values[1], first, second].map(u16::to_le_bytes);
        self.add([&[0, *kind], &name[..], fields.as_flattened()].concat());
        self.add([&[DATA_FLAG as u8], data].concat());
    }

    pub fn open(&mut self, flag: u8) {
        self.close();
        self.open = Some(vec![flag]);
    }

    pub fn hear(&mut self, bytes: &[u8]) {
        self.open.iter_mut().for_each(|block| block.extend(bytes));
    }

    pub fn close(&mut self) {
        if let Some(block) = self.open.take() {
            self.add(block);
        }
    }

    fn add(&mut self, block: Vec<u8>) {
        self.size += block.len();
        self.blocks.extend((self.size <= MAX_BYTES).then_some(block));
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn has_loader(&self) -> bool {
        self.loader().is_some()
    }

    fn loader(&self) -> Option<usize> {
        self.blocks.iter().position(|it| it.len() == HEADER_SIZE && it.starts_with(&[0, BASIC]))
    }

    /// `None` unless it has BASIC to start it. Blocks that were saved before that were for another
    /// file, and follow it.
    pub fn tape(mut self) -> Option<Tap> {
        self.close();
        let loader = self.loader()?;
        self.blocks.rotate_left(loader);
        Some(tap::of_blocks(&self.blocks))
    }
}
