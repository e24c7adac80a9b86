//! The second pass: fills in the values, and gathers what the source saves.

use std::ops::Range;

use super::encode::{self, Part};
use super::layout::{self, Layout, Placed};
use super::preprocessor::Reading;
use super::recorder::Recorder;
use super::sjasm::Save;
use crate::toolchain::assembly::Line;
use crate::toolchain::assembly::image::{Image, extent};
use crate::toolchain::{Content, Diagnostics, Mistake, Program};

const MEMORY: usize = 0x1_0000;
const RAM: usize = 0x4000;

/// It runs despite the first pass's mistakes, so that one build reports them all.
pub(super) fn fill_in(reading: Reading) -> Result<Program, Diagnostics> {
    let Reading { layout, mut errors, lost, is_whole } = reading;
    let mut output = Output {
        layout: &layout,
        is_placed: errors.is_empty(),
        memory: Memory { bytes: vec![0; MEMORY], writers: vec![None; MEMORY] },
        saved: None,
        recorder: Recorder::default(),
        entry: None,
        is_snapshot: false,
    };
    for (index, line) in layout.lines.iter().enumerate().filter(|_| is_whole) {
        // A name whose own line is at fault has been reported there.
        let is_echo = |cause: &str| cause.split('`').nth(1).is_some_and(|name| lost.contains(name));
        if let Some(mistake) = output.line(line).err().filter(|it| !is_echo(&it.cause)) {
            errors.push((index, mistake.in_line(&line.place, &line.text)));
        }
        layout.warnings.settle(&line.place, &line.text);
    }
    errors.sort_by_key(|&(index, _)| index);
    match errors.is_empty() {
        true => Ok(output.finish()),
        false => Err(Diagnostics(errors.into_iter().map(|(_, error)| error).collect())),
    }
}

#[derive(Clone)]
struct Memory<'a> {
    bytes: Vec<u8>,
    /// The line that each byte last came from.
    writers: Vec<Option<&'a Line<Placed>>>,
}

struct Output<'a> {
    layout: &'a Layout,
    /// Whether the lines' addresses can be trusted.
    is_placed: bool,
    memory: Memory<'a>,
    /// Memory as it was when all of it was saved.
    saved: Option<Memory<'a>>,
    recorder: Recorder,
    entry: Option<u16>,
    is_snapshot: bool,
}

impl<'a> Output<'a> {
    fn line(&mut self, line: &'a Line<Placed>) -> Result<(), Mistake> {
        let Placed { runs_at, content, span, .. } = &line.parsed;
        let word = |value| encode::word(value, &self.layout.symbols);
        match content {
            layout::Content::Code(parts) => {
                self.write(line, &encode::bytes(parts, *runs_at, self.layout)?)?;
            }
            layout::Content::Constant(value) => _ = word(value)?,
            layout::Content::Entry(start) => self.entry = self.entry.or(Some(word(start)?)),
            layout::Content::Assertion(claim) => {
                if self.layout.symbols.evaluate(claim, 0)?.number == Some(0) {
                    return Mistake::at(span, "this does not hold");
                }
            }
            // A tape that comes first has had its loader assembled over the system variables.
            layout::Content::Save(Save::Memory { .. }) if self.recorder.has_loader() => {}
            layout::Content::Save(Save::Memory { entry, is_snapshot }) => {
                self.entry = entry.as_ref().map(word).transpose()?;
                self.is_snapshot = *is_snapshot;
                self.saved = Some(self.memory.clone());
            }
            layout::Content::Save(Save::Block { header, values }) => {
                let values = values.iter().map(word).collect::<Result<Vec<_>, _>>()?;
                let part = extent(values[0].into(), values[1].into(), span)?;
                self.recorder.save(header.as_ref(), &self.memory.bytes[part], &values);
            }
            layout::Content::Save(Save::Open(flag)) => self.recorder.open(word(flag)? as u8),
            layout::Content::Save(Save::Close) => self.recorder.close(),
        }
        Ok(())
    }

    fn write(&mut self, line: &'a Line<Placed>, bytes: &[u8]) -> Result<(), Mistake> {
        let Placed { address, is_instruction, content, span, .. } = &line.parsed;
        if !self.is_placed {
            return Ok(());
        }
        let part = extent(*address, bytes.len(), span)?;
        // Data over data is a patch. With code, it is more often something that has outgrown its room.
        let is_space = matches!(content, layout::Content::Code(parts) if matches!(parts[..], [Part::Fill(..)]));
        let is_doubtful = |earlier: &Line<Placed>| {
            *is_instruction
                || is_space
                || earlier.parsed.is_instruction
                || self.layout.warnings.is_strict
        };
        if let Some(at) = part.clone().find(|&at| self.memory.writers[at].is_some_and(is_doubtful))
        {
            let cause = format!("${at:04X} has already been filled, and this writes over it");
            self.layout.warnings.tolerate(span, cause)?;
        }
        self.memory.writers[part.clone()].fill(Some(line));
        self.memory.bytes[part].copy_from_slice(bytes);
        self.recorder.hear(bytes);
        Ok(())
    }

    fn finish(self) -> Program {
        let is_taped = !self.recorder.is_empty();
        let tape = self.saved.is_none().then(|| self.recorder.tape()).flatten();
        // A saved program has nothing where the ROM is.
        let is_saved = self.saved.is_some() && self.entry.is_some_and(|at| usize::from(at) >= RAM);
        let memory = self.saved.unwrap_or(self.memory);
        let mut image = Image::default();
        for (part, line) in memory.runs(if is_saved { RAM } else { 0 }) {
            let content = match &line.parsed.content {
                layout::Content::Code(parts) if line.parsed.is_instruction => {
                    Content::Instruction(parts.iter().find_map(Part::first_symbol))
                }
                _ => Content::Data,
            };
            let filled = image.fill(part.start, &memory.bytes[part], content, &line.place, &(0..0));
            filled.expect("runs do not overlap");
        }
        Program {
            entry: self.entry.or_else(|| memory.first_code()),
            is_snapshot: self.is_snapshot,
            warnings: self.layout.warnings.take(),
            is_taped,
            tape,
            ..image.finish(0, self.layout.export())
        }
    }
}

impl<'a> Memory<'a> {
    /// Each run of bytes that one line gave, from this address up.
    fn runs(&self, mut start: usize) -> impl Iterator<Item = (Range<usize>, &'a Line<Placed>)> {
        let identity = |writer: &Option<&Line<Placed>>| writer.map(std::ptr::from_ref);
        let runs = self.writers[start..].chunk_by(move |a, b| identity(a) == identity(b));
        runs.filter_map(move |run| {
            start += run.len();
            Some((start - run.len()..start, run[0]?))
        })
    }

    /// The start of the lowest part that has an instruction, if a picture or a table lies below it.
    fn first_code(&self) -> Option<u16> {
        let is_code = |it: &Option<&Line<Placed>>| it.is_some_and(|it| it.parsed.is_instruction);
        let instruction = self.writers.iter().position(is_code)?;
        let start = self.writers[..instruction].iter().rposition(Option::is_none)? + 1;
        self.writers[..start].iter().any(Option::is_some).then_some(start as u16)
    }
}
