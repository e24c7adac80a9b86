//! What a debugger asks of the interpreter.

use super::super::clock::Clock;
use super::super::hub::Hub;
use super::super::memory::{HubMemory, RAM_BYTES};
use super::super::rom;
use super::task::{STORE_CLOCKS, Task};
use super::{Interpreter, Step};
use crate::cpu::cog::Size;
use crate::disassembly::Cycles;

/// Where a bytecode is tried out: its code, and the middle of its stack.
const TRIAL_CODE: u16 = 0x10;
const TRIAL_STACK: u16 = 0x100;
/// The stack for each trial, top first. Between them they take each branch both ways.
const TRIAL_OPERANDS: [[u32; 5]; 4] = [[0; 5], [1; 5], [u32::MAX; 5], [1, 2, 3, 4, 5]];

impl Interpreter {
    /// Whether it is loading, or in the midst of a long bytecode.
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }
}

/// Times a bytecode by running it on a spare hub, so that the figures stand in one place only.
pub(super) fn clocks(bytecode: &[u8]) -> Cycles {
    const RUN: u8 = 0x15;
    const WAITCNT: u8 = 0x23;
    let mut hub = Hub::new(HubMemory::new(&[0; RAM_BYTES], &rom::BUILT_IN), Clock::new(0, 0));
    let mut is_open = matches!(bytecode[0], RUN | WAITCNT);
    let trials = TRIAL_OPERANDS.map(|operands| {
        for (address, &byte) in (TRIAL_CODE..).zip(bytecode) {
            hub.memory.write(Size::Byte, address, byte.into());
        }
        let operands = if bytecode[0] == RUN { TRIAL_OPERANDS[0] } else { operands };
        for (depth, operand) in (1..).zip(operands) {
            hub.memory.write(Size::Long, TRIAL_STACK - 4 * depth, operand);
        }
        // WAITCNT is timed with a count that has just come.
        hub.first_count = operands[0].wrapping_sub(super::system::WAITCNT_DELAY as u32);
        let mut cog =
            Interpreter { pcurr: TRIAL_CODE, dcurr: TRIAL_STACK, ..Interpreter::default() };
        let clocks = Step { cog: &mut cog, hub: &mut hub, time: 0 }.execute();
        let stores = cog.task.take_if(|task| matches!(task, Task::Store { .. })).is_some();
        is_open |= cog.task.is_some();
        (clocks + u64::from(stores) * STORE_CLOCKS) as u32
    });
    let [least, most] = [u32::min, u32::max].map(|pick| trials.into_iter().fold(trials[0], pick));
    if is_open { Cycles::at_least(least) } else { Cycles::between(least, most) }
}
