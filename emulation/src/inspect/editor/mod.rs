//! Changes a running program: pokes its variables by name, and patches its code line by line.

mod assembly;
mod forth;
mod m2000;
mod pokes;
mod site;
mod spin;
mod writer;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::debugger::named_places;
use crate::disassembly::{Instruction, Names};
use crate::machines::Machine;
use crate::machines::probe::{CodeMap, Place, Probe, Processor};
use crate::toolchain::{Content, Program, SourceLine};
pub use pokes::PokeError;
use site::Rewrite;
pub use site::{Change, Offer, Site};

/// A change to a program's code, in a form that can be stored. It holds nothing of the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    /// The instruction, counted from the program's first, so that it is the same wherever that lies.
    pub at: usize,
    /// What becomes of it.
    pub change: Change,
}

/// A patch that the code does not offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the code there cannot be changed in that way")]
pub struct NoSuchPatch;

/// What is known of one program. It works on any machine that runs that program.
pub struct Editor {
    program: Option<Program>,
    processor: Processor,
    core: usize,
    names: Names,
    named_places: Vec<(Place, String)>,
    /// Each run of code that comes from one line.
    runs: CodeMap,
}

/// One run of a line's code, as it is now.
struct Run<'a> {
    probe: &'a dyn Probe,
    names: &'a Names,
    instructions: Vec<Instruction>,
    addresses: Range<usize>,
}

impl Editor {
    /// `program` gives symbols and lines. Forth and M2000 need none, once `machine` has compiled
    /// their source.
    pub fn new(machine: &dyn Machine, program: Option<Program>) -> Self {
        let probe = machine.probe();
        let core = probe.main_core();
        // A Propeller's first cog runs Spin once it has loaded.
        let processor = probe.processor(core).filter(|&it| it != Processor::Pasm);
        let processor = processor.unwrap_or(Processor::Spin);
        let map = match &program {
            Some(program) => program.source_map.clone(),
            None if processor == Processor::M2000 => m2000::lines(probe),
            None => probe.code_map(),
        };
        let runs = map.chunk_by(|a, b| a.1 == b.1 && a.0.end == b.0.start);
        Self {
            runs: runs
                .map(|run| (run[0].0.start..run[run.len() - 1].0.end, run[0].1.clone()))
                .collect(),
            names: Names::of(probe.firmware().into_iter().chain(&program)),
            named_places: program.iter().flat_map(|it| named_places(it, processor)).collect(),
            program,
            processor,
            core,
        }
    }

    /// What runs the program.
    pub fn processor(&self) -> Processor {
        self.processor
    }

    /// Every line that made code or data, in order of address. A line may come more than once.
    pub fn lines(&self) -> impl Iterator<Item = &SourceLine> {
        self.runs.iter().map(|(_, line)| line)
    }

    /// The line that a patch changes.
    pub fn line_of(&self, patch: &Patch) -> Option<&SourceLine> {
        Program::covering(&self.runs, self.origin().checked_add(patch.at)?).map(|(_, line)| line)
    }

    /// The line whose code or data lies at a place.
    pub fn line_at(&self, place: &Place) -> Option<&SourceLine> {
        let &Place::Memory { address, .. } = place else { return None };
        Program::covering(&self.runs, address.into()).map(|(_, line)| line)
    }

    /// What can be changed on a line, in the order of its code.
    pub fn sites(&self, machine: &dyn Machine, line: &SourceLine) -> Vec<Site> {
        let runs = self.runs.iter().filter(|(_, own)| own == line);
        runs.flat_map(|(addresses, _)| self.sites_in(machine.probe(), addresses)).collect()
    }

    /// Makes a patch that one of the [`sites`](Self::sites) offers.
    ///
    /// # Errors
    /// If none does. The machine is then unchanged.
    pub fn patch(&self, machine: &mut dyn Machine, patch: &Patch) -> Result<(), NoSuchPatch> {
        let sites = self.sites(machine, self.line_of(patch).ok_or(NoSuchPatch)?);
        let mut here = sites.iter().filter(|site| site.at == patch.at);
        match here.find_map(|site| site.rewrite(&patch.change)).ok_or(NoSuchPatch)? {
            Rewrite::Bytes(start, bytes) => {
                for (offset, byte) in bytes.into_iter().enumerate() {
                    machine.poke((start + offset) as u16, byte);
                }
            }
            Rewrite::Operation(address, op) => machine.probe_mut().replace_operation(address, op),
        }
        Ok(())
    }

    fn origin(&self) -> usize {
        self.runs.first().map_or(0, |(addresses, _)| addresses.start)
    }

    fn sites_in(&self, probe: &dyn Probe, addresses: &Range<usize>) -> Vec<Site> {
        let contents = self.program.as_ref().map_or(&[][..], |program| &program.contents);
        let content = Program::covering(contents, addresses.start).map(|(_, content)| content);
        let at = |address: usize| {
            let instruction = || probe.disassemble(self.core, address, &self.names);
            addresses.contains(&address).then(instruction)?
        };
        let instructions =
            std::iter::successors(at(addresses.start), |last| at(last.end())).collect();
        let run = Run { probe, names: &self.names, instructions, addresses: addresses.clone() };
        // Once a poke or a longer instruction has cut across a line, its bytes mean nothing by themselves.
        let is_whole = run.instructions.last().is_some_and(|last| last.end() == addresses.end);
        let mut sites = match (self.processor, content) {
            (Processor::Mos6502 | Processor::Z80, Some(Content::Data)) => assembly::data(&run),
            (Processor::Forth, _) => forth::sites(&run),
            _ if !is_whole => Vec::new(),
            (Processor::Mos6502, _) => assembly::mos6502(&run, self.program.as_ref()),
            (Processor::Z80, _) => assembly::z80(&run),
            (Processor::Spin, None) => spin::sites(&run),
            (Processor::M2000, _) => m2000::sites(&run),
            (Processor::Spin | Processor::Pasm, _) => Vec::new(),
        };
        sites.iter_mut().for_each(|site| site.at -= self.origin());
        sites
    }
}
