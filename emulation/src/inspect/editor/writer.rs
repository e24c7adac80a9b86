//! Runs a copy of a machine to the line that next changes a variable.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Editor;
use crate::machines::probe::{Place, Reached, Stepping, Until};
use crate::machines::{Machine, Stop};
use crate::toolchain::{Program, SourceLine};

/// The machine runs freely for such a share of a second, and only the one with the change is stepped.
const STRIDES_A_SECOND: u32 = 200;

impl Editor {
    /// The line that first changes a place within so many seconds, unless the search is called off.
    /// `machine` must have any keys that it needs already typed.
    pub fn next_writer(
        &self,
        mut machine: Box<dyn Machine>,
        place: &Place,
        seconds: u32,
        called_off: &AtomicBool,
    ) -> Option<SourceLine> {
        let was = place.read(machine.probe())?;
        // M2000's stack is short of items for much of a pass, which is no change.
        let has_changed =
            |machine: &dyn Machine| place.read(machine.probe()).is_some_and(|now| now != was);
        let stride = u64::from(machine.clock_hz() / STRIDES_A_SECOND);
        for _ in 0..seconds * STRIDES_A_SECOND {
            let (before, deadline) = (machine.boxed(), machine.cycles() + stride);
            let stop = machine.run(deadline, &[]);
            if has_changed(&*machine) {
                return self.step_to(before, machine.cycles() + stride, has_changed);
            } else if matches!(stop, Stop::Halted(_)) || called_off.load(Ordering::Relaxed) {
                break;
            }
        }
        None
    }

    /// The last of the program's own lines to begin before something holds.
    fn step_to(
        &self,
        mut machine: Box<dyn Machine>,
        deadline: u64,
        holds: impl Fn(&dyn Machine) -> bool,
    ) -> Option<SourceLine> {
        let mut line = None;
        loop {
            let running = Program::covering(&self.runs, machine.probe().pc(self.core));
            line = running.map(|(_, line)| line).or(line);
            let (after, stepping) = ((machine.cycles(), self.core), Stepping::Core(self.core));
            let reached = machine.probe_mut().run_until(&Until {
                after,
                deadline,
                breakpoints: &[],
                stepping,
            });
            if holds(&*machine) {
                return line.cloned();
            } else if !matches!(reached, Reached::Instruction(_)) {
                return None;
            }
        }
    }
}
