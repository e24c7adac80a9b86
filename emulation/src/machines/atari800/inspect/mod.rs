//! The Atari, to a debugger. Under our Forth it has a second core, whose instructions are words.

mod forth;
mod lines;

use super::Atari800;
use crate::disassembly::mos6502::{depth, disassemble, next_flow};
use crate::disassembly::{Flow, Instruction, Names};
use crate::firmware::{ATARI_OS, FORTH};
use crate::machines::probe::{CodeMap, Probe, Processor, Reached, Until, Variable, View};
use crate::machines::{Machine, Stop};
use crate::toolchain::Program;
use forth::KERNEL;
pub(crate) use forth::no_operation;

const CPU: usize = 0;
const FORTH_CORE: usize = 1;

impl Probe for Atari800 {
    fn processor(&self, core: usize) -> Option<Processor> {
        match core {
            CPU => Some(Processor::Mos6502),
            FORTH_CORE if self.runs_forth() => Some(Processor::Forth),
            _ => None,
        }
    }

    fn main_core(&self) -> usize {
        if self.runs_forth() { FORTH_CORE } else { CPU }
    }

    fn pc(&self, core: usize) -> usize {
        if core == CPU { self.cpu.pc } else { self.running_cell() }.into()
    }

    fn is_ready(&self, core: usize) -> bool {
        core == CPU || self.cpu.pc == KERNEL.next
    }

    fn depth(&self, _core: usize) -> usize {
        depth(&self.cpu)
    }

    fn flow(&self, core: usize) -> Flow {
        let pc = self.pc(core) as u16;
        if core == CPU { next_flow(&self.cpu, self.peek(pc)) } else { self.word_flow(pc) }
    }

    fn run_until(&mut self, until: &Until) -> Reached {
        let steps_cpu = until.stepping.includes(CPU);
        let steps_words = until.stepping.includes(FORTH_CORE);
        let follows_words = (steps_words || !until.breakpoints.is_empty()) && self.runs_forth();
        let mut watched = until.watched();
        watched.extend(follows_words.then_some(KERNEL.next));
        // The loader sets the program counter itself, which no watched address would notice.
        watched.extend((!until.breakpoints.is_empty()).then_some(self.loader.home));
        loop {
            let start = self.cycles();
            let deadline = match () {
                () if self.cpu.pc == self.loader.home => 0,
                () if start >= until.deadline => return Reached::Deadline,
                () if steps_cpu => start + 1,
                () => until.deadline,
            };
            let stop = self.run(deadline, &watched);
            let has_breakpoint = |core| until.breakpoints.contains(&self.pc(core));
            let is_at_word = follows_words && self.is_ready(FORTH_CORE);
            match stop {
                Stop::Halted(halt) => return Reached::End(halt),
                _ if self.cpu.pc == self.loader.home => {}
                _ if has_breakpoint(CPU) => return Reached::Instruction(CPU),
                _ if is_at_word && (steps_words || has_breakpoint(FORTH_CORE)) => {
                    return Reached::Instruction(FORTH_CORE);
                }
                _ if steps_cpu => return Reached::Instruction(CPU),
                _ => {}
            }
        }
    }

    fn disassemble(&self, core: usize, address: usize, names: &Names) -> Option<Instruction> {
        let address = address.try_into().ok()?;
        Some(match core {
            CPU => disassemble(&|at| self.peek(at), address, names),
            _ => self.decompile(address, names),
        })
    }

    fn code_map(&self) -> CodeMap {
        self.forth_source.as_ref().map_or_else(Vec::new, |source| self.forth_lines(source))
    }

    fn firmware(&self) -> Vec<&'static Program> {
        let has_our_os = self.board.memory.ends_with(ATARI_OS.bytes());
        let programs = [has_our_os.then(|| &*ATARI_OS), self.runs_forth().then(|| &*FORTH)];
        programs.into_iter().flatten().collect()
    }

    fn core_registers(&self, core: usize) -> Vec<(&'static str, u32)> {
        if core == CPU { self.registers() } else { self.forth_registers() }
    }

    fn variables(&self, _core: usize, _names: &Names) -> Vec<Variable> {
        if self.runs_forth() { self.forth_variables() } else { Vec::new() }
    }

    fn view(&self, _names: &Names) -> View {
        match self.runs_forth() {
            true => View::Forth(self.forth_view()),
            false => View::Screen(self.board.gtia.picture()),
        }
    }
}
