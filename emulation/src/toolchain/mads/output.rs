//! The executable as it is written, block by block.

use std::collections::BTreeMap;

use super::Outcome;
use super::text::Line;
use crate::toolchain::assembly::image::Image;
use crate::toolchain::xex::{INITAD, RUNAD, Xex};
use crate::toolchain::{Content, Program};

const MEMORY: i64 = 0x1_0000;
const FILLER: u8 = 0xFF;
/// Blocks may load over each other, so an executable can be larger than memory.
const MAX_MEGABYTES: usize = 1;

/// Bytes from one statement.
struct Piece {
    address: usize,
    in_file: std::ops::Range<usize>,
    content: Content,
    line: Line,
}

#[derive(Default)]
pub(super) struct Output {
    file: Vec<u8>,
    pieces: Vec<Piece>,
    /// Where the next byte loads, once an `org` has said.
    address: Option<i64>,
    /// How far from there it is to run.
    pub displacement: i64,
    /// Where the open block's header has its last address, and the address after that.
    block: Option<(usize, i64)>,
    /// `opt h-`: the source writes its own headers.
    pub is_headless: bool,
    /// The first statement to write under it, which stands for all the blocks that the source heads.
    headless_line: Option<Line>,
    /// `opt o-`: addresses are counted, but nothing is written.
    pub is_muted: bool,
    /// In a procedure that nothing calls, nothing is written and no address is counted.
    pub is_left_out: bool,
    /// `opt f+`: a gap is filled, and starts no new block.
    pub is_filled: bool,
    /// The address after the latest byte, unless that was a vector's.
    written_to: Option<i64>,
    /// Whether the address has been moved on from there under `opt f+`.
    has_gap: bool,
}

impl Output {
    pub fn loads_at(&self) -> i64 {
        self.address.unwrap_or(0)
    }

    pub fn here(&self) -> i64 {
        self.loads_at() + self.displacement
    }

    pub fn move_to(&mut self, runs_at: u16, loads_at: u16) {
        if self.is_left_out {
            return;
        }
        self.address = Some(loads_at.into());
        self.displacement = i64::from(runs_at) - i64::from(loads_at);
        self.has_gap = self.is_filled;
    }

    pub fn skip(&mut self, count: u16) {
        let count = if self.is_left_out { 0 } else { count };
        self.address = Some(self.loads_at() + i64::from(count));
        self.has_gap = self.is_filled;
    }

    /// RUNAD or INITAD, in a block of its own even under `opt f+`. What follows goes on from where
    /// the code had got to, but forgets any second address.
    pub fn write_vector(&mut self, address: u16, target: u16, line: &Line) -> Outcome {
        let resumed = self.address.map(|_| self.here());
        (self.address, self.displacement, self.written_to) = (Some(address.into()), 0, None);
        let outcome = self.write(&target.to_le_bytes(), Content::Data, line);
        (self.address, self.written_to) = (resumed, None);
        outcome
    }

    pub fn end_block(&mut self) {
        self.block = None;
    }

    pub fn len(&self) -> usize {
        self.file.len()
    }

    /// Changes the byte that ended the file when it had this length.
    pub fn patch(&mut self, len: usize, byte: u8) {
        if let Some(written) =
            self.file.get_mut(len.wrapping_sub(1)).filter(|_| !self.is_muted && !self.is_left_out)
        {
            *written = byte;
        }
    }

    pub fn write(&mut self, bytes: &[u8], content: Content, line: &Line) -> Outcome {
        if bytes.is_empty() || self.is_left_out {
            return Ok(());
        }
        if !self.is_muted
            && std::mem::take(&mut self.has_gap)
            && let Some(from) = self.written_to
        {
            let gap = u16::try_from(self.loads_at() - from)
                .or(Err("under `opt f+`, an address cannot go back or pass $FFFF"))?;
            self.address = Some(from);
            self.write(&vec![FILLER; gap.into()], Content::Data, line)?;
        }
        let (start, has_origin) = (self.loads_at(), self.address.is_some());
        let end = start + bytes.len() as i64;
        self.address = Some(end);
        if self.is_muted {
            return Ok(());
        }
        if self.file.len() + bytes.len() > MAX_MEGABYTES << 20 {
            return Err(format!("an executable has at most {MAX_MEGABYTES} MB"));
        }
        if self.is_headless {
            self.end_block();
            self.headless_line.get_or_insert_with(|| line.clone());
        } else if !has_origin {
            return Err("there is no `org` before this".to_owned());
        } else if end > MEMORY {
            return Err("this runs past the end of memory, $FFFF".to_owned());
        } else {
            self.extend_block(start, end);
            let in_file = self.file.len()..self.file.len() + bytes.len();
            self.pieces.push(Piece {
                address: start as usize,
                in_file,
                content,
                line: line.clone(),
            });
        }
        self.file.extend(bytes);
        self.written_to = Some(end);
        Ok(())
    }

    fn extend_block(&mut self, start: i64, end: i64) {
        let last_at = match self.block {
            Some((last_at, next)) if next == start => last_at,
            _ => {
                if self.file.is_empty() {
                    self.file.extend([0xFF; 2]);
                }
                self.file.extend([(start as u16).to_le_bytes(); 2].as_flattened());
                self.file.len() - 2
            }
        };
        self.file[last_at..][..2].copy_from_slice(&((end - 1) as u16).to_le_bytes());
        self.block = Some((last_at, end));
    }

    /// The executable, with the memory that it leaves for a debugger to look at.
    pub fn finish(self, symbols: BTreeMap<String, u16>) -> Outcome<Program> {
        if self.file.is_empty() {
            return Ok(Program::default());
        }
        let executable = Xex::parse(&self.file)
            .map_err(|why| format!("MADS's `opt h-` gives a file that cannot be loaded: {why}"))?;
        let mut taken = vec![false; MEMORY as usize];
        taken[RUNAD.into()..=usize::from(INITAD) + 1].fill(true);
        let mut image = Image::default();
        let written =
            self.pieces.iter().rev().map(|it| {
                (it.address, &self.file[it.in_file.clone()], it.content.clone(), &it.line)
            });
        let self_headed = self.headless_line.iter().flat_map(|line| {
            executable
                .segments()
                .iter()
                .rev()
                .map(move |it| (it.start.into(), &it.bytes[..], Content::Data, line))
        });
        for (address, bytes, content, line) in written.chain(self_headed) {
            let taken = &mut taken[address..][..bytes.len()];
            if !taken.contains(&true) {
                taken.fill(true);
                let filled = image.fill(address, bytes, content, &line.place, &(0..0));
                filled.expect("it is in memory, and nothing else is there");
            }
        }
        let entry = Some(executable.start());
        Ok(Program { entry, executable: Some(executable), ..image.finish(0, symbols) })
    }
}
