//! What a debugger asks of a cog.

use super::instruction::opcode::HUBOP;
use super::register::PAR;
use super::{Bus, Cog, LONGS, Pending};

impl<B: Bus> Cog<B> {
    /// The address of the next instruction, which is 0 while it loads.
    pub(crate) fn pc(&self) -> u16 {
        self.pc as u16
    }

    /// Whether it is loading, or waits on pins or video, rather than about to run that instruction.
    pub(crate) fn is_busy(&self) -> bool {
        matches!(
            self.pending,
            Some(Pending::Load { .. } | Pending::Pins(_) | Pending::Video { .. })
        )
    }

    /// Whether the next instruction needs a turn at the hub.
    pub(crate) fn needs_hub(&self) -> bool {
        let next = self.fetched();
        next.opcode() <= HUBOP && next.runs_with(self.flags)
    }

    pub(crate) fn long(&self, register: u16) -> Option<u32> {
        self.ram[..LONGS].get(usize::from(register)).copied()
    }

    pub(crate) fn set_long(&mut self, register: u16, value: u32) {
        if usize::from(register) < PAR {
            self.write(register.into(), value);
        }
    }
}
