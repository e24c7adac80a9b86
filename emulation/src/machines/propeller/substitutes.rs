//! The bytes of hub memory that are not what a real chip would hold. A program that reads one as data
//! is stopped, since it would go on with a wrong value.

use std::ops::Range;
use std::sync::Arc;

use super::hub::Hub;
use super::image::Image;
use super::rom::ROM_CODE;
use super::{Processor, Propeller};
use crate::cpu::cog::{Bus, Size};
use crate::machines::Halt;
use crate::machines::probe::Probe;
use crate::toolchain::{Content, Program};

const LIBRARY: &str = "Parallax's own library objects, since it reads what depends on their code";
pub(super) const ROM: &str = "Parallax's ROM, since it reaches into its code";
/// The header's checksum, and its pointers past the objects.
const HEADER: [Range<usize>; 2] = [5..6, 8..16];
const PAGE_BYTES: usize = 256;
/// Loops often read past an array and make no use of the value. These are left alone: the start of an
/// object, which follows another's data, and what comes just before the variables.
const OVERRUN_BYTES: usize = 16;
const UNDERRUN_BYTES: usize = 256;

#[derive(Clone)]
pub(super) struct Substitutes {
    /// Whether each page has any, which is all that most reads have to ask.
    pages: [bool; 0x1_0000 / PAGE_BYTES],
    found: Option<Arc<Runs>>,
}

struct Runs {
    runs: Vec<(Range<usize>, &'static str)>,
    image: Arc<Image>,
}

impl Substitutes {
    pub const NONE: Self = Self { pages: [false; _], found: None };

    #[inline(always)]
    pub fn may_be_at(&self, address: u16) -> bool {
        self.pages[usize::from(address) / PAGE_BYTES]
    }

    pub fn are_checked(&self) -> bool {
        self.found.is_some()
    }
}

impl Hub {
    /// Stops the machine if Spin may not read this.
    #[inline(always)]
    pub(super) fn check_read(&mut self, time: u64, address: u16) {
        if self.substitutes.may_be_at(address) {
            self.is_genuine(time, address);
        }
    }

    /// Whether the byte is genuine, or has since been written over. If not, the machine stops.
    #[cold]
    pub(super) fn is_genuine(&mut self, time: u64, address: u16) -> bool {
        let Some(found) = &self.substitutes.found else { return true };
        let at = usize::from(address);
        let is_as_loaded = found
            .image
            .ram
            .get(at)
            .is_none_or(|&byte| self.read(Size::Byte, address) == u32::from(byte));
        let Some(&(_, need)) = found.runs.iter().find(|(run, _)| is_as_loaded && run.contains(&at))
        else {
            return true;
        };
        self.refuse(time, need);
        false
    }
}

impl Propeller {
    /// The same machine, but one that stops if `program`, which it has loaded, reads the code of our
    /// library objects or the ROM's.
    #[must_use]
    pub fn checking_reads(mut self, program: &Program) -> Self {
        let mut runs = Vec::new();
        for object in &program.stand_ins {
            // An object may give out the address of its strings and tables.
            let mut start = object.start + OVERRUN_BYTES;
            for (data, _) in program
                .contents
                .iter()
                .filter(|(run, content)| *content == Content::Data && object.contains(&run.start))
            {
                runs.push((start..data.start, LIBRARY));
                start = start.max(data.end);
            }
            runs.push((start..object.end, LIBRARY));
        }
        let end = program.bytes().len().saturating_sub(UNDERRUN_BYTES);
        runs.retain_mut(|(run, _)| {
            run.end = run.end.min(end);
            run.start < run.end
        });
        if !program.stand_ins.is_empty() {
            runs.extend(HEADER.map(|run| (run, LIBRARY)));
        }
        runs.extend((!self.has_real_rom).then_some((ROM_CODE, ROM)));
        let substitutes = &mut self.hub.substitutes;
        for (run, _) in &runs {
            substitutes.pages[run.start / PAGE_BYTES..run.end.div_ceil(PAGE_BYTES)].fill(true);
        }
        substitutes.found = Some(Arc::new(Runs { runs, image: self.image.clone() }));
        self
    }

    /// Stops the machine, for what `cog` has just asked for.
    pub(super) fn refuse(&mut self, cog: usize, what: &'static str) {
        // Spin is past the bytecode that asked, and an instruction has yet to finish.
        let past = u16::from(matches!(self.cogs[cog], Processor::Spin(_)));
        self.refusal = Some(Halt::Needs { what, at: (self.pc(cog) as u16).wrapping_sub(past) });
        self.schedule = super::Schedule::idle();
    }
}
