//! Tries out the handler that a program stored in a vector under the OS, where an 800 never finds it.
//!
//! Many do no more than the OS's own: pass a display-list interrupt on, count the frame, take a key.

use super::marks::on_stack;
use crate::cpu::mos6502::{Bus, Cpu};
use crate::machines::Memory;
use crate::machines::atari800::board::{CHIPS, RAM_END};

const RTCLOK: [u16; 3] = [0x12, 0x13, 0x14];
const CRITIC: usize = 0x42;
const ATRACT: u16 = 0x4D;
const VDSLST: usize = 0x0200;
const CH: u16 = 0x02FC;
const IRQST: u16 = 0xD20E;
const NMIST: u16 = 0xD40F;
const NMIST_DLI: u8 = 0x80;
const FLAG_I: u8 = 0x04;
/// No handler that does so little is longer.
const MOST_STEPS: usize = 64;
const MOST_PUSHED: u8 = 8;

/// Which interrupt has come, with the register that tells of its source.
#[derive(Clone, Copy)]
pub enum Interrupt {
    Nmi { nmist: u8 },
    Irq { irqst: u8 },
}

struct Write {
    address: u16,
    value: u8,
    /// Whether the handler read it back, as it does a register that it has put aside.
    is_scratch: bool,
}

/// The machine's memory, with the handler's writes kept apart from it.
struct Trial<'m> {
    memory: &'m Memory,
    interrupt: Interrupt,
    writes: Vec<Write>,
    reads: Vec<u16>,
}

impl Bus for Trial<'_> {
    fn read(&mut self, address: u16) -> u8 {
        let written = self.writes.iter_mut().rfind(|write| write.address == address);
        match (address, self.interrupt, written) {
            (NMIST, Interrupt::Nmi { nmist }, _) => nmist,
            (IRQST, Interrupt::Irq { irqst }, _) => irqst,
            (_, _, Some(write)) => {
                write.is_scratch = !CHIPS.contains(&address) && !self.reads.contains(&address);
                write.value
            }
            _ => {
                self.reads.push(address);
                self.memory[usize::from(address)]
            }
        }
    }

    fn write(&mut self, address: u16, value: u8) {
        self.writes.push(Write { address, value, is_scratch: false });
    }
}

/// Whether the OS's handler, which `entered` has just reached, will do for the one at `handler`.
pub fn is_like_the_oss(handler: u16, entered: &Cpu, interrupt: Interrupt, memory: &Memory) -> bool {
    let was_masked = memory[usize::from(on_stack(entered.s.wrapping_add(1)))] & FLAG_I != 0;
    let passed_to = match interrupt {
        Interrupt::Nmi { nmist } if nmist & NMIST_DLI != 0 => {
            Some(u16::from_le_bytes([memory[VDSLST], memory[VDSLST + 1]]))
        }
        // The OS would overwrite the chips from shadows that such a program has not kept.
        Interrupt::Nmi { .. } if !was_masked && memory[CRITIC] == 0 => return false,
        _ => None,
    };
    let mut cpu = Cpu::default();
    (cpu.pc, cpu.a, cpu.x, cpu.y) = (handler, entered.a, entered.x, entered.y);
    (cpu.s, cpu.p) = (entered.s, entered.p);
    let mut trial = Trial { memory, interrupt, writes: Vec::new(), reads: Vec::new() };
    for _ in 0..MOST_STEPS {
        if cpu.s == entered.s.wrapping_add(3) || cpu.s == entered.s && Some(cpu.pc) == passed_to {
            return trial.writes.iter().all(|write| is_also_the_oss(write, entered.s));
        } else if cpu.pc >= RAM_END {
            break;
        }
        cpu.step(&mut trial);
    }
    false
}

fn is_also_the_oss(&Write { address, is_scratch, .. }: &Write, s: u8) -> bool {
    is_scratch
        || (on_stack(s.saturating_sub(MOST_PUSHED))..=on_stack(s)).contains(&address)
        || RTCLOK.contains(&address)
        || [ATRACT, CH, IRQST, NMIST].contains(&address)
}
