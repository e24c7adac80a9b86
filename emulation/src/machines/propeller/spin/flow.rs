//! Calls, jumps, CASE, LOOKUP and LOOKDOWN.
//!
//! A frame is four words below a method's result: the caller's PBASE with two flags, its VBASE and
//! DBASE, and the return address.

use super::{Clocks, Step, operands};
use crate::cpu::cog::{Bus, Size};

/// Flags of a frame: the caller wants no result; it catches an ABORT.
const NO_RESULT: u16 = 1;
const CATCHES: u16 = 2;
const FRAME_BYTES: u16 = 8;

/// Whether `value` lies between two bounds, which may come in either order.
pub(super) fn is_within(value: u32, [first, last]: [u32; 2]) -> bool {
    let (first, last) = (first as i32, last as i32);
    (first.min(last)..=first.max(last)).contains(&(value as i32))
}

impl Step<'_> {
    #[inline(always)]
    pub(super) fn word(&self, base: u16, index: u16) -> u16 {
        self.hub.read(Size::Word, base.wrapping_add(2 * index)) as u16
    }

    #[inline(always)]
    pub(super) fn put_words<const N: usize>(&mut self, base: u16, words: [u16; N]) {
        for (index, word) in words.into_iter().enumerate() {
            self.hub.write(Size::Word, base.wrapping_add(2 * index as u16), word.into());
        }
    }

    /// Until the call, the return address's word links to the frame prepared before this one.
    #[inline(always)]
    pub(super) fn prepare_frame(&mut self, code: u8) -> Clocks {
        let (cog, frame) = (&*self.cog, self.cog.dcurr);
        self.put_words(frame, [cog.pbase | u16::from(code & 3), cog.vbase, cog.dbase, cog.dcall]);
        self.cog.dcall = frame.wrapping_add(FRAME_BYTES - 2);
        self.cog.dcurr = frame.wrapping_add(FRAME_BYTES);
        self.push(0);
        192
    }

    /// The two words of an entry in the current object's table of methods and children.
    #[inline(always)]
    pub(super) fn table_entry(&self, index: u16) -> (u16, u16) {
        let entry = self.hub.read(Size::Long, self.cog.pbase.wrapping_add(index << 2));
        (entry as u16, (entry >> 16) as u16)
    }

    #[inline(always)]
    pub(super) fn call(&mut self, code: u8) -> Clocks {
        let mut clocks = 192;
        if code != 0x05 {
            let element = if code == 0x07 { self.pop() as u16 } else { 0 };
            let child = element.wrapping_add(self.fetch().into());
            let (program, variables) = self.table_entry(child);
            self.cog.pbase = self.cog.pbase.wrapping_add(program);
            self.cog.vbase = self.cog.vbase.wrapping_add(variables);
            clocks = if code == 0x07 { 304 } else { 272 };
        }
        let method = self.fetch();
        let (start, locals) = self.table_entry(method.into());
        let link = self.cog.dcall;
        self.cog.dcall = self.word(link, 0);
        self.put_words(link, [self.cog.pcurr]);
        self.cog.dbase = link.wrapping_add(2);
        self.cog.pcurr = self.cog.pbase.wrapping_add(start);
        self.cog.dcurr = self.cog.dcurr.wrapping_add(locals);
        clocks
    }

    /// ABORT and RETURN, each with the method's result or with a value.
    #[inline(always)]
    pub(super) fn leave(&mut self, code: u8) -> Clocks {
        let (value, clocks) = match code & 1 {
            0 => (self.hub.read(Size::Long, self.cog.dbase), 208),
            _ => (self.pop(), 240),
        };
        let has_pushed = self.unwind(value, code & 2 == 0);
        match code & 1 {
            0 => clocks + self.extra_turn(has_pushed),
            _ => clocks - self.extra_turn(!has_pushed),
        }
    }

    /// Leaves one frame, and says whether the caller has taken the value. An ABORT goes on as a task,
    /// since a damaged stack may have no end.
    #[inline(always)]
    pub(super) fn unwind(&mut self, value: u32, aborting: bool) -> bool {
        let frame = self.cog.dbase.wrapping_sub(FRAME_BYTES);
        let flagged = self.word(frame, 0);
        self.cog.pbase = flagged & !(NO_RESULT | CATCHES);
        self.cog.vbase = self.word(frame, 1);
        self.cog.dbase = self.word(frame, 2);
        self.cog.pcurr = self.word(frame, 3);
        self.cog.dcurr = frame;
        if aborting && flagged & CATCHES == 0 {
            self.cog.task = Some(super::Task::Abort(value));
        } else if flagged & NO_RESULT == 0 {
            self.push(value);
            return true;
        }
        false
    }

    /// Reads how far to jump, and goes there if told to. Gives what a long distance adds to the time.
    #[inline(always)]
    pub(super) fn jump_if(&mut self, taken: bool) -> Clocks {
        let start = self.cog.pcurr;
        let offset = operands::distance(|| self.fetch());
        let is_long = self.cog.pcurr.wrapping_sub(start) > 1;
        if taken {
            self.cog.pcurr = self.cog.pcurr.wrapping_add_signed(offset);
        }
        self.extra_turn(is_long)
    }

    #[inline(always)]
    pub(super) fn jump(&mut self) -> Clocks {
        176 + self.jump_if(true)
    }

    /// The start and the end of a counted REPEAT, which keep their count; then IF and IFNOT.
    #[inline(always)]
    pub(super) fn branch(&mut self, code: u8) -> Clocks {
        let value = self.pop().wrapping_sub(u32::from(code == 0x09));
        let extra = self.jump_if((value == 0) == (code & 1 == 0));
        if code < 0x0A && value != 0 {
            self.push(value);
            return 224 + extra;
        }
        192 + extra
    }

    #[inline(always)]
    pub(super) fn drop_bytes(&mut self) -> Clocks {
        let bytes = self.pop() as u16;
        self.cog.dcurr = self.cog.dcurr.wrapping_sub(bytes);
        112
    }

    /// The stack holds the address of the statement's end, and the value being matched.
    #[inline(always)]
    pub(super) fn case(&mut self, code: u8) -> Clocks {
        let (bounds, clocks) = match code {
            0x0C => {
                let [end, _] = self.pop_many();
                self.cog.pcurr = self.cog.pbase.wrapping_add(end as u16);
                return 144;
            }
            0x0D => ([self.pop(); 2], 336),
            _ => (self.pop_many(), 352),
        };
        let value = self.pop();
        self.push(value);
        let extra = self.jump_if(is_within(value, bounds));
        // A range has clocks to spare before its next turn.
        if code == 0x0D { clocks + extra } else { clocks }
    }

    /// The stack holds the next item's index, the address of the list's end, and what is sought.
    pub(super) fn look(&mut self, code: u8) -> Clocks {
        let (bounds, clocks) = match code {
            0x0F => {
                self.pop_many::<3>();
                self.push(0);
                return 128;
            }
            0x10 | 0x11 => ([self.pop(); 2], 272),
            _ => (self.pop_many(), 288),
        };
        let [index, end, sought] = self.pop_many();
        let (first, last) = (bounds[0] as i32, bounds[1] as i32);
        let span = first.abs_diff(last);
        let found = if code & 1 == 0 {
            let along = sought.wrapping_sub(index);
            let item = if first <= last { along } else { along.wrapping_neg() };
            is_within(sought, [index, index.wrapping_add(span)])
                .then(|| bounds[0].wrapping_add(item))
        } else {
            is_within(sought, bounds).then(|| index.wrapping_add(first.abs_diff(sought as i32)))
        };
        if let Some(result) = found {
            self.push(result);
            self.cog.pcurr = self.cog.pbase.wrapping_add(end as u16);
            return clocks + 32;
        }
        for value in [index.wrapping_add(span).wrapping_add(1), end, sought] {
            self.push(value);
        }
        clocks
    }
}
