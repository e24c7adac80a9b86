//! IRQ, NMI, BRK and reset, which share one seven-cycle sequence.

use super::{Bus, Cpu, flag};

const NMI_VECTOR: u16 = 0xFFFA;
const RESET_VECTOR: u16 = 0xFFFC;
const IRQ_VECTOR: u16 = 0xFFFE;

#[derive(Clone, Debug, Default)]
pub(super) struct Interrupts {
    nmi_line: bool,
    nmi_latched: bool,
    /// Whether an interrupt follows if the cycle under way is the instruction's last.
    pub due: bool,
}

impl Cpu {
    /// Whether the next step takes an interrupt in place of the instruction at PC.
    pub(crate) fn is_interrupt_due(&self) -> bool {
        self.interrupts.due
    }

    /// The reset sequence: an interrupt whose three pushes are reads.
    pub fn reset(&mut self, bus: &mut impl Bus) {
        self.jammed = false;
        self.idle(bus);
        self.idle(bus);
        for _ in 0..3 {
            self.read_stack(bus);
            self.s = self.s.wrapping_sub(1);
        }
        self.interrupts.nmi_latched = false;
        self.jump_through(bus, RESET_VECTOR);
    }

    /// Runs before every cycle, so an instruction ends knowing the lines as they stood in its last
    /// cycle but one. That is why CLI, SEI and PLP act one instruction late and RTI does not.
    #[inline(always)]
    pub(crate) fn poll_interrupts(&mut self, bus: &impl Bus) {
        let nmi = bus.nmi();
        if !nmi && !bus.irq() {
            // Nearly every cycle is like this, and the sums below are most of a cycle's cost.
            (self.interrupts.nmi_line, self.interrupts.due) = (false, self.interrupts.nmi_latched);
            return;
        }
        std::hint::cold_path();
        self.interrupts.nmi_latched |= nmi && !self.interrupts.nmi_line;
        self.interrupts.nmi_line = nmi;
        self.interrupts.due = self.interrupts.nmi_latched || (bus.irq() && !self.flag(flag::I));
    }

    pub(super) fn take_interrupt(&mut self, bus: &mut impl Bus) {
        self.idle(bus);
        self.idle(bus);
        self.enter_handler(bus, self.p & !flag::B);
    }

    pub(super) fn brk(&mut self, bus: &mut impl Bus) {
        self.fetch(bus);
        self.enter_handler(bus, self.p | flag::B);
    }

    fn enter_handler(&mut self, bus: &mut impl Bus, status: u8) {
        self.push_pc(bus);
        self.push(bus, status | flag::UNUSED);
        // The vector is chosen only now, so an NMI in the first four cycles takes over a BRK or IRQ.
        let nmi = std::mem::take(&mut self.interrupts.nmi_latched);
        self.jump_through(bus, if nmi { NMI_VECTOR } else { IRQ_VECTOR });
    }

    fn jump_through(&mut self, bus: &mut impl Bus, vector: u16) {
        self.set_flag(flag::I, true);
        self.pc = self.read_pointer(bus, vector);
        // An NMI too late to take over is lost, unless its line is still held in the last cycle.
        self.interrupts.nmi_latched &= bus.nmi();
        // The sequence does not poll, so a handler's first instruction always runs.
        self.interrupts.due = false;
    }
}
