//! Makes Forth source into an executable: compiles it on the machine, then saves the dictionary.

use std::iter::successors;
use std::ops::Range;

use super::forth::symbol;
use super::{Atari800, BootError, CLOCK_HZ, FRAME_CYCLES};
use crate::machines::{Machine, Stop};
use crate::toolchain::xex::{Segment, Xex};
use crate::toolchain::{Diagnostics, Source, forth};

/// Far longer than a source that fills memory takes to compile.
const LONGEST_COMPILE_SECONDS: u64 = 300;

/// How long the lines after the last definition are tried for, to find their mistakes.
const TRIAL_SECONDS: u64 = 5;

/// Why Forth source could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TurnkeyError {
    /// The machine did not start.
    #[error(transparent)]
    Boot(#[from] BootError),
    /// Forth reported an error.
    #[error(transparent)]
    Compile(Diagnostics),
    /// This line hangs, waits for a key or leaves the compiler.
    #[error("line {0}: loading stops here; a program to be built should only define words")]
    Stopped(usize),
    /// The last definition has no `;`.
    #[error("it ends in the middle of a definition")]
    Unfinished,
    /// There is nothing to start.
    #[error("it defines no word to run")]
    NoWords,
}

/// An executable that holds our Forth with `source` compiled, and runs the last word defined.
///
/// # Errors
/// If the source does not compile to its end, or defines nothing.
pub fn turnkey(source: &Source) -> Result<Xex, TurnkeyError> {
    let mut atari = compile(source)?;
    let new_words = symbol("FREE_SPACE")..atari.peek_word(symbol("user_dp"));
    let name = atari.newest_name(&new_words).ok_or(TurnkeyError::NoWords)?;
    let code_field = atari.code_field(name);
    atari.poke_word(symbol("abort_action"), code_field);

    // The line buffers between these two hold nothing worth keeping.
    let blocks = [symbol("origin")..symbol("image_end"), new_words].map(|block| Segment {
        start: block.start,
        bytes: block.map(|address| atari.peek(address)).collect(),
    });
    Ok(Xex::starting_at(symbol("warm_start"), blocks))
}

/// A machine back at Forth's prompt, having read every line without an error.
fn compile(source: &Source) -> Result<Atari800, TurnkeyError> {
    let mut atari = Atari800::with_forth(source, None)?;
    let reads = atari.load_forth(source)?;
    // One more read than there are lines finds the end of the file.
    if reads <= source.text().lines().count() {
        Err(TurnkeyError::Stopped(line(source, reads)))
    } else if atari.peek_word(symbol("user_state")) != 0 {
        Err(TurnkeyError::Unfinished)
    } else {
        Ok(atari)
    }
}

fn line(source: &Source, reads: usize) -> usize {
    source.line_numbers().start() + reads.saturating_sub(1)
}

impl Atari800 {
    /// Runs a machine made [`with_forth`](Self::with_forth) until it asks for a key, and says how
    /// many lines it tried to read.
    pub(crate) fn load_forth(&mut self, source: &Source) -> Result<usize, TurnkeyError> {
        self.report_forth_errors();
        self.read_forth(source, 0..usize::MAX, LONGEST_COMPILE_SECONDS)
    }

    /// Loads a source as far as its last definition. What follows is only tried, on a copy.
    pub(crate) fn load_forth_definitions(
        &mut self,
        source: &Source,
    ) -> Result<usize, TurnkeyError> {
        let defines = |line: &&str| forth::tokens(&Source::new("", *line)).contains(&";");
        let lines: Vec<_> = source.text().lines().collect();
        let defining = lines.iter().rposition(defines).map_or(0, |last| last + 1);
        self.report_forth_errors();
        let reads = self.read_forth(source, 0..defining + 1, LONGEST_COMPILE_SECONDS)?;
        self.clone().read_forth(source, reads..usize::MAX, TRIAL_SECONDS)
    }

    /// `span` runs from the reads made so far to the one that it is to stop at.
    fn read_forth(
        &mut self,
        source: &Source,
        span: Range<usize>,
        seconds: u64,
    ) -> Result<usize, TurnkeyError> {
        let (do_colon, running) = Atari800::forth_colon_entry();
        let refill = symbol("REFILL");
        let limit = self.cycles() + seconds * u64::from(CLOCK_HZ);
        let mut reads = span.start;
        while !self.wants_key() && reads < span.end {
            match self.run(self.cycles() + FRAME_CYCLES, &[do_colon]) {
                Stop::Watched(_) if self.peek_word(running) == refill => reads += 1,
                _ if let Some(failure) = self.failure() => {
                    return Err(TurnkeyError::Compile(failure.clone().into()));
                }
                Stop::Watched(_) | Stop::Deadline if self.cycles() < limit => {}
                _ => return Err(TurnkeyError::Stopped(line(source, reads))),
            }
        }
        Ok(reads)
    }

    /// The highest name field in `new_words` that heads a vocabulary.
    fn newest_name(&self, new_words: &Range<u16>) -> Option<u16> {
        let older =
            |&link: &u16| Some(self.peek_word(link)).filter(|next| (1..link).contains(next));
        successors(Some(self.peek_word(symbol("user_voc_link"))), older)
            .map(|link| self.peek_word(link.wrapping_sub(2)))
            .filter(|name| new_words.contains(name))
            .max()
    }

    /// A name's last character has its top bit set. A link follows it, and then the code field.
    fn code_field(&self, name: u16) -> u16 {
        let is_last = |&address: &u16| self.peek(address) & 0x80 != 0;
        (name + 1..=u16::MAX).find(is_last).unwrap_or(name).wrapping_add(3)
    }
}
