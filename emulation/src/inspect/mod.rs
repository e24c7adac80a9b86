//! Looks inside a running machine, and steps it either way.
//!
//! All of this works from outside, through [`Machine::run`](crate::machines::Machine::run) and
//! clones, so a machine that is not being inspected pays nothing for it.

mod debugger;
mod editor;
mod listing;
mod stopwatch;
mod timeline;
mod tracer;

pub use crate::disassembly::{Cycles, Instruction};
pub use crate::machines::probe::{
    Beam, CogView, ForthView, ForthWord, Place, Processor, StackView, Value, Variable, View,
};
pub use debugger::{Debugger, Pause, Register, Watchpoint};
pub use editor::{Change, Editor, NoSuchPatch, Offer, Patch, PokeError, Site};
pub use listing::listing;
pub use stopwatch::{Laps, Stopwatch};
pub use tracer::Tracer;
