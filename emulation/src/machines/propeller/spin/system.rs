//! Cogs, locks, the clock and WAITCNT.

use super::super::hub::{ANY_COG, launch};
use super::super::rom::{INTERPRETER, STOP_COG};
use super::{Clocks, Step, Task};
use crate::cpu::cog::{Bus, HubOp, Size};

/// Where CLKFREQ and CLKMODE are kept.
const CLKFREQ: u16 = 0;
const CLKMODE: u16 = 4;
/// Clocks into its bytecode at which WAITCNT first compares, and from a match to the next fetch.
pub(super) const WAITCNT_DELAY: Clocks = 117;
/// Clocks into its bytecode at which WAITVID begins to wait.
const WAITVID_DELAY: Clocks = 112;
const WAITCNT_TAIL: Clocks = 16;

impl Step<'_> {
    fn operate(&mut self, op: HubOp, value: u32) -> (u32, bool) {
        self.hub.operate(self.time, op, value)
    }

    pub(super) fn system(&mut self, code: u8) -> Clocks {
        match code {
            0x15 => self.prepare_cog(),
            0x20 => {
                let [mode, hz] = self.pop_many();
                self.hub.write(Size::Long, CLKFREQ, hz);
                self.hub.write(Size::Byte, CLKMODE, mode);
                self.operate(HubOp::ClkSet, mode);
                176
            }
            0x21 | 0x22 => {
                let number = self.pop();
                self.operate(if code == 0x21 { HubOp::CogStop } else { HubOp::LockRet }, number);
                144
            }
            0x23 => {
                let start = self.time + WAITCNT_DELAY;
                let wait = self.pop().wrapping_sub(self.hub.count(start));
                self.until_slot(start + u64::from(wait) + WAITCNT_TAIL)
            }
            0x27 => {
                let [colours, pixels] = self.pop_many();
                self.cog.task = Some(Task::AwaitVideo { colours, pixels });
                WAITVID_DELAY
            }
            _ => self.claim(code),
        }
    }

    /// COGINIT, LOCKNEW, LOCKSET and LOCKCLR. With bit 2 set, they leave no result.
    fn claim(&mut self, code: u8) -> Clocks {
        let number_or_none = |(number, none): (u32, bool)| if none { u32::MAX } else { number };
        let (result, [keeping, dropping]) = match code & 3 {
            0 => {
                let [cog, address, par] = self.pop_many();
                let operand = launch(cog.min(ANY_COG), address as u16, par as u16);
                (number_or_none(self.operate(HubOp::CogInit, operand)), [240, 224])
            }
            1 => (number_or_none(self.operate(HubOp::LockNew, 0)), [176, 160]),
            which => {
                let op = if which == 2 { HubOp::LockSet } else { HubOp::LockClr };
                let lock = self.pop();
                (u32::from(self.operate(op, lock).1).wrapping_neg(), [176, 144])
            }
        };
        if code & 4 != 0 {
            return dropping;
        }
        self.push(result);
        keeping
    }

    /// Lays out a new cog's stack: a frame that stops the cog, the result, the arguments, and the
    /// interpreter's pointers. Leaves the three operands for COGINIT. The ROM does this in Spin.
    fn prepare_cog(&mut self) -> Clocks {
        let [call, stack] = self.pop_many();
        let (method, arguments) = (u16::from(call as u8), u16::from((call >> 8) as u8));
        let dbase = (stack as u16).wrapping_add(8);
        self.put_words(stack as u16 & !3, [u16::MAX, u16::MAX, u16::MAX, STOP_COG, 0, 0]);
        for argument in (1..=arguments).rev() {
            let value = self.pop();
            self.hub.write(Size::Long, dbase.wrapping_add(4 * argument), value);
        }
        let par = dbase.wrapping_add(4 * (arguments + 1));
        let (start, locals) = self.table_entry(method);
        let (pbase, vbase) = (self.cog.pbase, self.cog.vbase);
        let pointers = [pbase, vbase, dbase, pbase.wrapping_add(start), par.wrapping_add(locals)];
        self.put_words((par & !3).wrapping_add(2), pointers);
        for operand in [u32::MAX, INTERPRETER.into(), par.into()] {
            self.push(operand);
        }
        16_080 + 160 * Clocks::from(arguments)
    }
}
