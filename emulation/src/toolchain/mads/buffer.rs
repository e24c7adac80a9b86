//! `.get`, `.put` and `.sav`: 64K of the assembler's own, in which a source works on a file.

use super::pass::Pass;
use super::text::{quoted, split};
use super::{Outcome, unsupported};
use crate::toolchain::Content;

pub(super) const BUFFER_SIZE: usize = 0x1_0000;
const PAST_THE_END: &str = "this runs past the end of the buffer, at 65535";

impl Pass<'_, '_> {
    /// `.get [index] 'file'`, with all that `ins` takes after the file.
    pub fn get_file(&mut self, mut operand: &str) -> Outcome {
        let start = self.index(&mut operand)?;
        let bytes = self.part_of_file(operand)?;
        self.fill_buffer(start, &bytes)
    }

    /// `.put [index] = values`
    pub fn put_values(&mut self, mut operand: &str) -> Outcome {
        let start = self.index(&mut operand)?;
        let mut bytes = Vec::new();
        for text in split(operand.trim_start_matches('='), |c| c == ',') {
            bytes.extend(self.item(text.trim(), 1)?);
        }
        self.fill_buffer(start, &bytes)
    }

    /// `.sav [index] length`
    pub fn save_buffer(&mut self, mut operand: &str) -> Outcome {
        let start = self.index(&mut operand)?.unwrap_or(0);
        if quoted(operand).is_some() {
            return unsupported("`.sav` to a file");
        }
        let end = start + usize::from(self.unsigned(operand)?);
        let bytes = self.lasting.buffer.get(start..end).ok_or(PAST_THE_END)?.to_vec();
        self.write(&bytes, Content::Data)
    }

    /// The value of `.get[index]`, or of its kin that take more bytes.
    pub fn buffered(&mut self, index: i64, width: usize) -> i64 {
        let rest = usize::try_from(index).ok().and_then(|at| self.lasting.buffer.get(at..));
        let Some(bytes) = rest.and_then(|rest| rest.get(..width)) else {
            self.complain(format!("{index} is outside the buffer"));
            return 0;
        };
        bytes.iter().rev().fold(0, |value, &byte| value << 8 | i64::from(byte))
    }

    fn fill_buffer(&mut self, start: Option<usize>, bytes: &[u8]) -> Outcome {
        self.spend(bytes.len());
        let room = self.lasting.buffer[start.unwrap_or(0)..].get_mut(..bytes.len());
        room.ok_or(PAST_THE_END)?.copy_from_slice(bytes);
        Ok(())
    }
}
