//! The Spectrum, to a debugger.

use super::{Spectrum, ula};
use crate::cpu::z80::State;
use crate::disassembly::{Flow, Instruction, Names, z80};
use crate::firmware;
use crate::machines::Machine;
use crate::machines::probe::{Beam, Probe, Processor, Reached, Until, View};
use crate::toolchain::Program;

impl Probe for Spectrum {
    fn processor(&self, core: usize) -> Option<Processor> {
        (core == 0).then_some(Processor::Z80)
    }

    /// A halted Z80 is past its HALT, but that is the instruction being run.
    fn pc(&self, _core: usize) -> usize {
        self.cpu.pc.wrapping_sub((self.cpu.state == State::Halted).into()).into()
    }

    fn is_ready(&self, _core: usize) -> bool {
        self.cpu.state == State::Running
    }

    fn depth(&self, _core: usize) -> usize {
        self.cpu.sp.wrapping_neg().into()
    }

    fn flow(&self, core: usize) -> Flow {
        match self.interrupt_is_due() {
            true => Flow::Call,
            false => z80::flow(&|at| self.peek(at), self.pc(core) as u16),
        }
    }

    fn run_until(&mut self, until: &Until) -> Reached {
        loop {
            let reached = until.run(self);
            if reached != Reached::Instruction(0) || self.is_ready(0) {
                return reached;
            }
        }
    }

    fn disassemble(&self, _core: usize, address: usize, names: &Names) -> Option<Instruction> {
        Some(z80::disassemble(&|at| self.peek(at), address.try_into().ok()?, names))
    }

    fn firmware(&self) -> Vec<&'static Program> {
        self.guard.iter().map(|_| &*firmware::SPECTRUM_ROM).collect()
    }

    fn view(&self, _names: &Names) -> View {
        let time = self.board.time;
        let (picture, place) = self.board.display.so_far(&self.board.memory, time);
        View::Beam(Beam { picture, place, time, line: time / ula::LINE })
    }
}
