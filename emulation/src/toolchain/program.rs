//! What a toolchain produces.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tap::{self, SYSTEM_VARIABLES, Tap};
use super::xex::{Segment, Xex};
use super::{Diagnostic, SourceLine};

/// A memory image, with its symbol table and source map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    pub(super) origin: u16,
    pub(super) entry: Option<u16>,
    /// Whether its source saves it as a snapshot, which starts otherwise than a tape does.
    pub(crate) is_snapshot: bool,
    /// Whether it saves a part of itself to tape as well, and so has to bear interrupts.
    pub(crate) is_taped: bool,
    pub(super) bytes: Vec<u8>,
    pub(super) symbols: BTreeMap<String, u16>,
    /// The line that each run of bytes comes from, sorted by address, with no overlaps.
    pub(crate) source_map: Vec<(Range<usize>, SourceLine)>,
    /// What each run was written as, by address. What is not here is Spin bytecode, or padding.
    pub(crate) contents: Vec<(Range<usize>, Content)>,
    /// Spin's variables and `DAT` labels.
    pub(crate) slots: Vec<Slot>,
    /// The Spin objects that are ours in place of Parallax's.
    pub(crate) stand_ins: Vec<Range<usize>>,
    pub(super) warnings: Vec<Diagnostic>,
    /// The file that MADS source describes, whose blocks load in their own order.
    pub(super) executable: Option<Xex>,
    /// The tape that Z80 source lays out for itself, with a loader of its own.
    pub(crate) tape: Option<Tap>,
}

/// What some bytes of a program were written as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Data,
    /// A 6502 or Z80 instruction, with the first symbol that its operands name.
    Instruction(Option<String>),
    /// A PASM instruction, with its address in a cog.
    Assembly(u16),
}

/// A name with a size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub name: String,
    pub address: u16,
    pub width: u16,
    /// A `DAT` label's address in a cog.
    pub register: Option<u16>,
}

/// The source's own tape, or else a BASIC loader that calls the program's entry, and then the code.
impl From<&Program> for Tap {
    fn from(program: &Program) -> Self {
        let code = Vec::from_iter(program.tape_parts());
        program
            .tape
            .clone()
            .unwrap_or_else(|| tap::of_code(&code, program.ramtop(), program.entry()))
    }
}

/// One block for each run of assembled bytes, unless the source lays out the file itself.
impl From<&Program> for Xex {
    fn from(program: &Program) -> Self {
        let blocks = program.runs().map(|(start, bytes)| Segment { start, bytes: bytes.into() });
        program
            .executable
            .clone()
            .unwrap_or_else(|| Self::of_blocks(program.origin(), blocks.collect()))
    }
}

impl Program {
    /// Raw bytes that belong at `origin`.
    pub fn raw(origin: u16, bytes: Vec<u8>) -> Self {
        Self { origin, bytes, ..Self::default() }
    }

    /// The address of the first byte.
    pub fn origin(&self) -> u16 {
        self.origin
    }

    /// Where it starts to run: the address that its `END` names, or else the origin.
    pub fn entry(&self) -> u16 {
        self.entry.unwrap_or(self.origin)
    }

    /// Everything from the lowest address assembled to the highest, with zeros in the gaps.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What its source asks to have said as it is built.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// What to tell the user if it has our Spin objects in place of Parallax's. No check can tell
    /// whether a program shows an address or a time that they have changed.
    pub fn library_note(&self) -> Option<&'static str> {
        (!self.stand_ins.is_empty()).then_some(
            "Our own library objects stand in for Parallax's, so addresses and timings differ.",
        )
    }

    /// A Spectrum program in at most two parts, below BASIC's memory and above, so that the gap
    /// between a picture and the code does not wipe out the system variables.
    pub(crate) fn tape_parts(&self) -> impl Iterator<Item = (u16, &[u8])> {
        [0..SYSTEM_VARIABLES, SYSTEM_VARIABLES..0x1_0000].into_iter().filter_map(|part| {
            let runs = self.runs().map(|(start, bytes)| (usize::from(start), bytes.len()));
            let (start, end) = runs
                .map(|(start, length)| (start.max(part.start), (start + length).min(part.end)))
                .filter(|(start, end)| start < end)
                .reduce(|(start, _), (_, end)| (start, end))?;
            let origin = usize::from(self.origin());
            Some((start as u16, &self.bytes()[start - origin..end - origin]))
        })
    }

    /// What a Spectrum is to CLEAR, if BASIC has room below the code.
    pub(crate) fn ramtop(&self) -> Option<u16> {
        tap::below(self.tape_parts().last()?.0)
    }

    /// Each run of assembled bytes, with its address.
    pub(super) fn runs(&self) -> impl Iterator<Item = (u16, &[u8])> {
        let origin = usize::from(self.origin);
        let runs = self.source_map.chunk_by(|(before, _), (after, _)| before.end == after.start);
        let extents = runs.map(|run| run[0].0.start..run[run.len() - 1].0.end);
        let whole = (self.source_map.is_empty() && !self.bytes.is_empty())
            .then(|| origin..origin + self.bytes.len());
        extents
            .chain(whole)
            .map(move |run| (run.start as u16, &self.bytes[run.start - origin..run.end - origin]))
    }

    /// The value of a label or a constant. A local label goes by `owner@name`.
    pub fn symbol(&self, name: &str) -> Option<u16> {
        self.symbols.get(name).copied()
    }

    /// Every label and constant, in order of name.
    pub fn symbols(&self) -> impl Iterator<Item = (&str, u16)> {
        self.symbols.iter().map(|(name, &value)| (name.as_str(), value))
    }

    /// The line that produced the byte at `address`.
    pub fn source_line(&self, address: u16) -> Option<&SourceLine> {
        Self::covering(&self.source_map, address.into()).map(|(_, line)| line)
    }

    /// The entry for `address` among sorted ranges that do not overlap.
    pub(crate) fn covering<T>(
        map: &[(Range<usize>, T)],
        address: usize,
    ) -> Option<&(Range<usize>, T)> {
        let index = map.partition_point(|(range, _)| range.end <= address);
        map.get(index).filter(|(range, _)| range.contains(&address))
    }
}
