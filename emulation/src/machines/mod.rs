//! Whole computers, behind one trait.

pub mod atari800;
mod input;
pub mod lab6502;
pub mod m2000;
mod picture;
pub(crate) mod probe;
pub mod propeller;
mod speaker;
pub mod spectrum;
mod taps;
mod watches;

use std::fmt;

use crate::toolchain::Diagnostic;
pub use input::{Joystick, Key, NoSuchKey};
pub use picture::Picture;
use probe::Probe;
pub use taps::{Stroke, TapQueue};
use watches::Watches;

/// Samples of sound to a second.
pub const SAMPLE_RATE: u32 = 44_100;

type Memory = [u8; 0x1_0000];

/// What a debugger needs of a machine. Any that is a [`Clone`] and a `Probe` has it.
pub trait Inspectable {
    /// A copy, which runs on just as this one would.
    fn boxed(&self) -> Box<dyn Machine>;

    /// What a debugger sees the machine's insides through.
    fn probe(&self) -> &dyn Probe;

    /// What a debugger steps and edits the machine through.
    fn probe_mut(&mut self) -> &mut dyn Probe;
}

impl<M: Probe + Clone + 'static> Inspectable for M {
    fn boxed(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn probe(&self) -> &dyn Probe {
        self
    }

    fn probe_mut(&mut self) -> &mut dyn Probe {
        self
    }
}

/// A computer with a program loaded.
pub trait Machine: Inspectable + Send + Sync {
    /// Clock cycles in one emulated second.
    fn clock_hz(&self) -> u32;

    /// Clock cycles since it was switched on.
    fn cycles(&self) -> u64;

    /// Runs whole instructions until [`cycles`](Self::cycles) reaches `deadline`, the program halts,
    /// or an instruction leaves the program counter at one of the `watched` addresses.
    fn run(&mut self, deadline: u64, watched: &[u16]) -> Stop;

    /// Runs for an emulated time, or until the program halts.
    fn run_for(&mut self, seconds: f64) -> Stop {
        let cycles = (seconds * f64::from(self.clock_hz())) as u64;
        self.run(self.cycles().saturating_add(cycles), &[])
    }

    /// Queues a key, which is pressed when the program is ready for one.
    ///
    /// # Errors
    /// If the machine's keyboard has no such key.
    fn type_key(&mut self, key: Key) -> Result<(), NoSuchKey>;

    /// Puts a key down or lets it up, at once, on a machine whose programs read keys by level.
    /// Other machines, and keys that a machine lacks, ignore it.
    fn hold_key(&mut self, _key: Key, _down: bool) {}

    /// Whether a key is down, typed or held, on a machine whose keys are drawn.
    fn is_key_down(&self, _key: Key) -> bool {
        false
    }

    /// How many typed keys the program has yet to read.
    fn keys_waiting(&self) -> usize;

    /// Reads memory without the side effects of a bus cycle.
    fn peek(&self, address: u16) -> u8;

    /// Writes to RAM, taking no time.
    fn poke(&mut self, address: u16, value: u8);

    /// The processor's registers, by their names in its manual.
    fn registers(&self) -> Vec<(&'static str, u32)>;

    /// The text screen's rows, without trailing spaces or trailing empty rows, if there is one.
    fn text(&self) -> Option<Vec<String>>;

    /// What each of the machine's displays shows, the main one first.
    fn pictures(&self) -> Vec<Picture>;

    /// After [`Halt::Failed`], what went wrong and where.
    fn failure(&self) -> Option<&Diagnostic> {
        None
    }

    /// The latest thing that the program looked for, did not find, and ran on without, as the
    /// [`Halt::Needs`] that would have stopped it.
    fn gone_without(&self) -> Option<Halt> {
        None
    }

    /// Starts keeping the machine's sound, which costs time and memory until it is taken. A second
    /// call changes nothing.
    fn listen(&mut self) {}

    /// The sound since it was last taken, at [`SAMPLE_RATE`], from -1 to 1. A mute machine has none.
    fn take_sound(&mut self) -> Vec<f32> {
        Vec::new()
    }
}

fn tidy_rows(rows: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut rows: Vec<_> = rows.into_iter().map(|row| row.trim_end().to_owned()).collect();
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    rows
}

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time is used up.
    Deadline,
    /// The next instruction is at this watched address.
    Watched(u16),
    /// The program has ended, and running on changes nothing.
    Halted(Halt),
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It reached a BRK.
    Break,
    /// It reached an opcode that the machine refuses.
    UnknownOpcode(u8),
    /// It jumped to address zero.
    AddressZero,
    /// It gave control back to the system.
    Returned,
    /// Every processor has stopped, or waits for something that cannot happen.
    Stopped,
    /// An interpreter met an error; see [`Machine::failure`].
    Failed,
    /// It asked for something that this machine lacks, and would go wrong if it ran on.
    Needs {
        /// What it asked for, as a phrase that follows "needs": "a 128K Spectrum's paging".
        what: &'static str,
        /// The address of the instruction that asked.
        at: u16,
    },
}

impl fmt::Display for Halt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Break => write!(out, "brk"),
            Self::UnknownOpcode(opcode) => write!(out, "unknown opcode ${opcode:02X}"),
            Self::AddressZero => write!(out, "jump to $0000"),
            Self::Returned => write!(out, "returned"),
            Self::Stopped => write!(out, "stopped"),
            Self::Failed => write!(out, "failed"),
            Self::Needs { what, at } => write!(out, "needs {what}, at ${at:04X}"),
        }
    }
}
