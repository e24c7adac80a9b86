//! Remove, which the real language calls when a group loses its last pointer.
//!
//! It counts references and we trace, so a program that has a Remove is traced after each statement.

use std::ops::Range;

use super::calls::Home;
use super::heap::{Handle, Object};
use super::memory::VALUE_BYTES;
use super::value::Value;
use super::variables::Slot;
use super::{M2000, Outcome};
use crate::toolchain::m2000::REMOVE;
use crate::toolchain::m2000::code::{Code, Temporary};

impl M2000 {
    fn has_remove(&self, value: &Value) -> bool {
        self.is_group(value) && self.method(&self.script.code, value, REMOVE).is_some()
    }

    /// Notes a group that a pointer is about to own.
    pub(super) fn await_removal(&mut self, group: &Value) {
        if self.has_remove(group) {
            self.removable.extend(group.handle());
        }
    }

    /// The groups that must not be freed before their Remove has had its turn.
    pub(super) fn awaited(&self) -> Vec<Value> {
        self.removable.iter().copied().map(Value::Object).collect()
    }

    /// Ends a statement, whose temporaries would otherwise keep what they last held.
    pub(super) fn release(&mut self, code: &Code, temporaries: Range<Temporary>) -> Outcome {
        self.empty(temporaries);
        self.remove_lost(code)
    }

    fn empty(&mut self, temporaries: Range<Temporary>) {
        self.charge(temporaries.len());
        temporaries.for_each(|temporary| *self.temporary(temporary) = Value::Unset);
    }

    /// Like `unwind`, for a routine that is about to end. A lambda's captures outlast it.
    pub(super) fn unwind_routine(&mut self, code: &Code) -> Outcome<bool> {
        let routine = &code.routines[self.frame.routine];
        if routine.is_inline || self.frame.role.is_some() {
            return Ok(false);
        }
        self.empty(0..routine.temporaries);
        self.unwind(code, self.frame.first_variable + routine.captures.len())
    }

    /// Drops variables, the newest first, as far as one that may hold a group, and says whether there was one
    /// above the first `kept`. The running instruction is then due again.
    pub(super) fn unwind(&mut self, code: &Code, kept: usize) -> Outcome<bool> {
        while let Some(last) = self.variables.len().checked_sub(1).filter(|&last| last >= kept) {
            let value = self.at(Slot::Variable(last));
            let may_hold =
                value.handle().is_some() || value.items().is_some_and(|it| !it.values().is_empty());
            self.variables.release_from(last);
            if may_hold {
                // One trace to an instruction, so that a run can stop between them.
                self.next -= 1;
                return self.remove_lost(code).map(|()| true);
            }
        }
        Ok(false)
    }

    /// Calls the Remove of a group that has lost its last pointer.
    pub(super) fn remove_lost(&mut self, code: &Code) -> Outcome {
        let reached = self.heap.trace(self.roots());
        self.charge(VALUE_BYTES * self.roots().chain(self.heap.values()).count() + reached.len());
        let contained = (0..reached.len())
            .filter(|&handle| reached[handle])
            .filter_map(|handle| self.heap.at(handle));
        let contained = contained.flat_map(|object| match object {
            Object::Array(array) => {
                array.items().map_or(Vec::new(), |it| it.values().iter().collect())
            }
            Object::Stack(_) | Object::Inventory(_) => object.values().collect(),
            _ => Vec::new(),
        });
        if contained.chain(&self.stack).any(|item| self.has_remove(item)) {
            return Err(
                "not supported: a group with a Remove in a container, but by a pointer".into()
            );
        }
        match self.lost(&reached)[..] {
            [] => { self.free_all_but(&reached); Ok(()) }
            [group] => {
                self.removable.remove(&group);
                let remove = self.method(code, &Value::Object(group), REMOVE);
                self.call_remove(remove.ok_or("the group's Remove has gone")?)
            }
            _ => Err("not supported: the order of Remove, for groups that lose their last pointers at once".into()),
        }
    }

    /// The groups whose counts would have reached zero. Those in a ring never do, and those that such a
    /// group holds have to wait for it.
    fn lost(&self, reached: &[bool]) -> Vec<Handle> {
        if self.removable.iter().all(|&group| reached[group]) {
            return Vec::new();
        }
        let dead = (0..reached.len()).filter(|&handle| !reached[handle]);
        let mut counts = vec![0_usize; reached.len()];
        dead.clone()
            .flat_map(|handle| self.heap.held_by(handle))
            .for_each(|held| counts[held] += 1);
        let (mut lost, mut waiting) =
            (Vec::new(), dead.filter(|&handle| counts[handle] == 0).collect::<Vec<_>>());
        while let Some(handle) = waiting.pop() {
            if self.removable.contains(&handle) {
                lost.push(handle);
                continue;
            }
            for held in self.heap.held_by(handle) {
                counts[held] -= 1;
                waiting.extend((counts[held] == 0 && !reached[held]).then_some(held));
            }
        }
        lost
    }

    pub(super) fn call_remove(&mut self, remove: Slot) -> Outcome {
        self.call(&self.script.code.clone(), Home::Slot(remove), 0, false)?;
        self.frame.has_result = false;
        Ok(())
    }
}
