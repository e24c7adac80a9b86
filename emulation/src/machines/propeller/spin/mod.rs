//! The built-in Spin interpreter. It is native code, and keeps its stack and frames in hub RAM just
//! as the ROM's does.
//!
//! A bytecode takes effect at once, unless it leaves a task, and is then charged the clocks that it
//! takes the ROM's interpreter. Those are the figures that the methods here return, measured on the emulated cog.

pub(super) mod disassemble;
mod flow;
mod inspect;
mod maths;
mod operands;
mod system;
mod task;
mod variables;

use super::hub::Hub;
use crate::cpu::cog::{Bus, Size};
use crate::machines::Watches;
use task::Task;

type Clocks = u64;

/// One cog's interpreter.
#[derive(Clone, Default)]
pub(crate) struct Interpreter {
    /// The current object's code, its variables, and the current method's result and locals.
    pbase: u16,
    vbase: u16,
    pub dbase: u16,
    /// The next bytecode, and the first free long of the stack.
    pub pcurr: u16,
    dcurr: u16,
    /// Where the latest frame that is prepared but not yet called will keep its return address.
    dcall: u16,
    par: u16,
    /// What was last written to each register from PAR up.
    shadows: [u32; 16],
    /// A bytecode that takes many steps, and is under way.
    task: Option<Task>,
    /// It has stopped before the bytecode at `pcurr`, and will not stop there again.
    at_watch: bool,
}

impl Interpreter {
    /// One that will find its five pointers in the words after the one at `par`.
    pub fn new(par: u16) -> Self {
        Self { par, task: Some(Task::Load), ..Self::default() }
    }

    pub fn registers(&self) -> Vec<(&'static str, u32)> {
        let names = ["PBASE", "VBASE", "DBASE", "PCURR", "DCURR"];
        let values = [self.pbase, self.vbase, self.dbase, self.pcurr, self.dcurr];
        names.into_iter().zip(values.map(u32::from)).collect()
    }

    /// The watched address that the latest run stopped at.
    #[inline]
    pub fn at_watch(&self) -> Option<u16> {
        self.at_watch.then_some(self.pcurr)
    }

    /// Runs from `time`, which must be due, to the end of its turn. Gives the time to go on at.
    #[inline]
    pub(super) fn run(&mut self, hub: &mut Hub, mut time: u64, watches: &Watches) -> u64 {
        let mut passing = std::mem::take(&mut self.at_watch);
        while hub.is_due(time) {
            if self.task.is_some() {
                time = Step { cog: self, hub, time }.work();
            } else if watches.contains(self.pcurr) && !passing {
                self.at_watch = true;
                break;
            } else {
                time = time.wrapping_add(Step { cog: self, hub, time }.execute());
            }
            passing = false;
        }
        time
    }
}

/// An interpreter in the act of executing a bytecode, which began at `time`.
struct Step<'a> {
    cog: &'a mut Interpreter,
    hub: &'a mut Hub,
    time: u64,
}

impl Step<'_> {
    #[inline(always)]
    fn execute(&mut self) -> Clocks {
        let code = self.fetch();
        // Ranges are tried in turn, so the commonest come first.
        match code {
            0x40..=0x7F => self.near_variable(code),
            0x80..=0xDF => self.far_variable(code),
            0xE0..=0xFF => self.maths(code),
            0x34..=0x3B => self.constant(code),
            0x00..=0x03 => self.prepare_frame(code),
            0x04 => self.jump(),
            0x05..=0x07 => self.call(code),
            0x08..=0x0B => self.branch(code),
            0x0C..=0x0E => self.case(code),
            0x0F..=0x13 => self.apart(|step| step.look(code)),
            0x14 => self.drop_bytes(),
            0x16..=0x1F => self.apart(|step| step.begin_task(code)),
            0x15 | 0x20..=0x23 | 0x27..=0x2F => self.apart(|step| step.system(code)),
            0x30..=0x33 => self.leave(code),
            // No compiler writes this one.
            0x3C => 96,
            0x24..=0x26 | 0x3D..=0x3F => self.apart(|step| step.register(code)),
        }
    }

    /// Hands a copy of the step to code that is not inlined, so that this one needs no address
    /// and can stay in the host's registers.
    #[inline(always)]
    fn apart(&mut self, work: impl FnOnce(&mut Step) -> Clocks) -> Clocks {
        work(&mut Step { cog: self.cog, hub: self.hub, time: self.time })
    }

    /// A turn of the hub, if the ROM's interpreter `takes` one more here and the machine keeps its time
    /// exactly.
    #[inline(always)]
    fn extra_turn(&self, takes: bool) -> Clocks {
        if takes && self.hub.times_variables { 16 } else { 0 }
    }

    #[inline(always)]
    fn constant(&mut self, code: u8) -> Clocks {
        let (value, clocks) = match code {
            0x34..=0x36 => (u32::from(code).wrapping_sub(0x35), 128),
            0x37 => (operands::mask(self.fetch()), 176),
            _ => {
                let bytes = code - 0x37;
                (operands::literal(bytes, || self.fetch()), 112 + 32 * Clocks::from(bytes))
            }
        };
        self.push(value);
        clocks
    }

    #[inline(always)]
    fn fetch(&mut self) -> u8 {
        let address = self.cog.pcurr;
        self.cog.pcurr = address.wrapping_add(1);
        self.hub.read(Size::Byte, address) as u8
    }

    #[inline(always)]
    fn push(&mut self, value: u32) {
        let top = self.cog.dcurr;
        self.cog.dcurr = top.wrapping_add(4);
        self.hub.write(Size::Long, top, value);
    }

    #[inline(always)]
    fn pop(&mut self) -> u32 {
        self.cog.dcurr = self.cog.dcurr.wrapping_sub(4);
        self.hub.read(Size::Long, self.cog.dcurr)
    }

    /// The top `N` longs, in the order that they were pushed.
    #[inline(always)]
    fn pop_many<const N: usize>(&mut self) -> [u32; N] {
        let mut values = [0; N];
        values.iter_mut().rev().for_each(|value| *value = self.pop());
        values
    }

    /// Clocks from the start of the bytecode to the cog's first turn at the hub from `time` on.
    fn until_slot(&self, time: u64) -> Clocks {
        self.hub.hub_slot(time) - self.time
    }
}
