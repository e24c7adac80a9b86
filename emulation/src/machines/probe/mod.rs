//! What each machine tells the debugger.
//!
//! A **core** is anything with a program counter of its own: the CPU, a cog, or Forth's inner
//! interpreter. Code addresses are those of memory, but for M2000 they number the instructions.

mod variable;
mod view;

use std::fmt;
use std::ops::Range;

use super::{Halt, Machine, Stop};
use crate::disassembly::{Flow, Instruction, Names};
use crate::toolchain::m2000::code::Op;
use crate::toolchain::{Program, SourceLine};
pub use variable::{Place, Value, Variable};
pub use view::{Beam, CogView, ForthView, ForthWord, StackView, View};

/// No machine has more cores than the Propeller.
pub const CORES: usize = 8;
/// Room for memory, a frame's pixels and the chips, on any machine of fixed size.
pub(super) const USUAL_BYTES: usize = 192 << 10;

/// The line that each range of code addresses comes from, in order of address.
pub type CodeMap = Vec<(Range<usize>, SourceLine)>;

/// What a core runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Processor {
    Mos6502,
    Z80,
    Forth,
    Spin,
    Pasm,
    M2000,
}

impl fmt::Display for Processor {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Mos6502 => out.write_str("6502"),
            Self::Pasm => out.write_str("PASM"),
            _ => write!(out, "{self:?}"),
        }
    }
}

/// Whose every instruction is to be stopped at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stepping {
    Nobody,
    Core(usize),
    Everybody,
}

impl Stepping {
    pub fn includes(self, core: usize) -> bool {
        self == Self::Everybody || self == Self::Core(core)
    }
}

/// Where a run is to stop.
pub struct Until<'a> {
    /// The cycle and core of the last stop. Only what comes after it counts.
    pub after: (u64, usize),
    pub deadline: u64,
    pub breakpoints: &'a [usize],
    pub stepping: Stepping,
}

impl Until<'_> {
    /// The breakpoints, as [`Machine::run`] takes them.
    pub fn watched(&self) -> Vec<u16> {
        self.breakpoints.iter().filter_map(|&address| address.try_into().ok()).collect()
    }

    /// Runs a machine whose core 0 is between instructions whenever it stops.
    pub fn run(&self, machine: &mut dyn Machine) -> Reached {
        let is_step = self.stepping.includes(0) && machine.cycles() < self.deadline;
        let stop = match is_step {
            true => machine.run(machine.cycles() + 1, &[]),
            false => machine.run(self.deadline, &self.watched()),
        };
        match stop {
            Stop::Halted(halt) => Reached::End(halt),
            Stop::Deadline if !is_step => Reached::Deadline,
            _ => Reached::Instruction(0),
        }
    }
}

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reached {
    Deadline,
    /// This core is about to begin an instruction.
    Instruction(usize),
    End(Halt),
}

/// A machine's insides. The defaults suit one with a single CPU and 64K of memory.
pub trait Probe: Machine {
    /// What a core runs, if there is such a core and it is running.
    fn processor(&self, core: usize) -> Option<Processor>;

    /// The core that runs the user's program.
    fn main_core(&self) -> usize {
        0
    }

    /// The address of a core's next instruction.
    fn pc(&self, core: usize) -> usize;

    /// Whether that instruction is to begin on this very cycle.
    fn is_ready(&self, _core: usize) -> bool {
        true
    }

    /// The core that has written memory from this cycle on, late in an instruction begun before it.
    fn late_writer(&self, _since: u64) -> Option<usize> {
        None
    }

    /// A number that a call makes larger and a return smaller.
    fn depth(&self, core: usize) -> usize;

    /// What a core's next step does to the flow of control.
    fn flow(&self, core: usize) -> Flow;

    /// Runs to the first thing that `until` names.
    fn run_until(&mut self, until: &Until) -> Reached;

    /// The instruction at an address, if a core could have one there.
    fn disassemble(&self, core: usize, address: usize, names: &Names) -> Option<Instruction>;

    /// Where a breakpoint set on an instruction takes effect.
    fn stopping_place(&self, address: usize) -> usize {
        address
    }

    /// The lines of code that the machine compiled for itself.
    fn code_map(&self) -> CodeMap {
        Vec::new()
    }

    /// Those of our own programs that are in its memory, for their symbols.
    fn firmware(&self) -> Vec<&'static Program> {
        Vec::new()
    }

    /// A core's registers.
    fn core_registers(&self, _core: usize) -> Vec<(&'static str, u32)> {
        self.registers()
    }

    /// The variables that the machine knows and the program's symbols do not give.
    fn variables(&self, _core: usize, _names: &Names) -> Vec<Variable> {
        Vec::new()
    }

    /// What is at a place that is not in memory.
    fn read(&self, _place: &Place) -> Option<Value> {
        None
    }

    /// Writes a number to a place that is not in memory, if there is such a place.
    fn write(&mut self, _place: &Place, _number: f64) {}

    /// An interpreter's operation and its line, on a machine whose code is not in memory.
    fn operation(&self, _address: usize) -> Option<(Op, usize)> {
        None
    }

    /// Puts another in the place of such an operation.
    fn replace_operation(&mut self, _address: usize, _op: Op) {}

    /// The levels of the pins, on a machine that has some to show.
    fn pins(&self) -> u32 {
        0
    }

    /// What is special to this machine.
    fn view(&self, names: &Names) -> View;

    /// About how much a clone may keep alive.
    fn bytes(&self) -> usize {
        USUAL_BYTES
    }
}
