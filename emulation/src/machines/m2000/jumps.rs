//! Gosub, Try, and the stacks that Stack blocks set aside.

use std::collections::VecDeque;
use std::{iter, mem};

use super::calls::MAX_CALLS;
use super::containers::LENT;
use super::heap::Object;
use super::value::Value;
use super::{Flow, M2000, Outcome};
use crate::toolchain::m2000::code::{Address, Code, Op};
use crate::toolchain::m2000::library::Command;
use crate::toolchain::m2000::need;

/// A failed instruction may have done a string's worth of work, and has paid for none of it.
const CATCH_CYCLES: u64 = 10_000;

/// Through how many calls a stack object's open block is looked for, at each use of an item.
const MAX_LENT_DEPTH: usize = 100;

/// The last error that Try caught. Reading either part clears it.
#[derive(Clone, Default)]
pub(super) struct Caught {
    pub message: String,
    /// Whether the real interpreter would, or might, have worded the message otherwise.
    pub is_in_our_words: bool,
    /// What `Error 100` gave. For other errors it is -1 if the Try has a variable, or else 0.
    pub number: f64,
    /// Whether it came out of a module or a Set that the block called, which leaves Try's variable true.
    pub is_deep: bool,
}

impl M2000 {
    pub(super) fn gosub(&mut self, to: Address) -> Outcome {
        if self.gosubs.len() == MAX_CALLS {
            return Err(format!("calls nest at most {MAX_CALLS} deep"));
        }
        self.gosubs.push((self.callers.len(), mem::replace(&mut self.next, to)));
        Ok(())
    }

    pub(super) fn come_back(&mut self) -> Outcome {
        let own = self.gosubs.pop_if(|(depth, _)| *depth == self.callers.len());
        self.next = own.ok_or("there is no Gosub to return from")?.1;
        Ok(())
    }

    pub(super) fn park(&mut self) -> Outcome {
        let owner = self.pop();
        let is_lent = matches!(self.heap.get(&owner), Some(Object::Lent));
        if is_lent && self.lent(&owner).is_ok_and(|items| std::ptr::eq(items, &self.stack)) {
            // It is the current stack already.
            self.frame.parked.push((Value::Omitted, VecDeque::new()));
            return Ok(());
        }
        let object = self.heap.get_mut(&owner).ok_or_else(|| owner.is_not("a stack"))?;
        let items = match object {
            Object::Stack(items) => mem::take(items),
            Object::Lent => return Err(LENT.into()),
            _ => return Err(owner.is_not("a stack")),
        };
        *object = Object::Lent;
        self.frame.parked.push((owner, mem::replace(&mut self.stack, items)));
        Ok(())
    }

    /// The items of a stack object whose block is open, which are the current stack or one that has
    /// been set aside since.
    pub(super) fn lent(&self, object: &Value) -> Outcome<&VecDeque<Value>> {
        let frames = iter::once(&self.frame).chain(self.callers.iter().rev());
        let mut current = &self.stack;
        for frame in frames.take(MAX_LENT_DEPTH) {
            for (owner, outer) in frame.parked.iter().rev().filter(|it| it.0.handle().is_some()) {
                if owner.handle() == object.handle() {
                    return Ok(current);
                }
                current = outer;
            }
            current = frame.callers_stack.as_ref().unwrap_or(current);
        }
        Err(LENT.into())
    }

    /// Ends the running routine's Stack blocks until `open` are left.
    pub(super) fn unpark(&mut self, open: usize) {
        while self.frame.parked.len() > open
            && let Some((owner, outer)) = self.frame.parked.pop()
        {
            if owner.handle().is_none() {
                continue;
            }
            let items = mem::replace(&mut self.stack, outer);
            if let Some(object) = self.heap.get_mut(&owner) {
                *object = Object::Stack(items);
            }
        }
    }

    /// Goes to the innermost Try around the instruction that failed, or around a call of it.
    #[cold]
    pub(super) fn catch(&mut self, code: &Code, address: Address, cause: String) -> Outcome<Flow> {
        let frames = iter::once(&self.frame).chain(self.callers.iter().rev());
        let calls = frames.take(self.callers.len()).map(|frame| frame.returns_to - 1);
        let mut sites = iter::once(address).chain(calls).enumerate();
        let found = sites.find_map(|(calls, site)| Some((calls, code.places[site].guard?)));
        // A limit that is met halfway into or out of a call leaves no frame fit to go on.
        // What we lack is no error in the real language, and its limits are not ours, so going on
        // would give a wrong result.
        let is_raised = matches!(code.ops[address], Op::Command(Command::Error, 1));
        let is_lack = cause.starts_with("not supported") || !is_raised && is_lack(&cause);
        let Some((calls, guard)) = found.filter(|_| self.next == address + 1 && !is_lack) else {
            return Err(cause);
        };
        if !is_raised && is_doubtful(&cause) {
            return Err(format!(
                "not supported: catching an error that the real interpreter may not have: {cause}"
            ));
        }
        let module = code.routines[self.frame.routine].module.as_ref().filter(|_| calls > 0);
        let place = module.map(|name| format!(" in module {name}")).unwrap_or_default();
        let mut is_deep = false;
        for _ in 0..calls {
            is_deep = code.routines[self.frame.routine].module.is_some() || !self.frame.has_result;
            self.leave(code)?;
        }
        let handler = code.handlers[guard];
        let depth = match handler.depth {
            Some(depth) => self.temporary(depth).count()?,
            None => {
                let number = cause.parse().ok().filter(|number: &f64| number.is_finite());
                let is_in_our_words = number.is_some() || !is_raised && cause != "division by zero";
                let message =
                    format!(" {}{cause}{place}", if number.is_some() { "error " } else { "" });
                let number = number.unwrap_or(if handler.has_flag { -1.0 } else { 0.0 });
                self.caught = Caught { message, is_in_our_words, number, is_deep };
                self.frame.first_operand + code.routines[self.frame.routine].temporaries
            }
        };
        self.operands.truncate(depth);
        self.next = handler.address;
        self.spend(CATCH_CYCLES);
        Ok(Flow::Go)
    }
}

/// Whether an error is of something that we do not model, or one of our limits.
fn is_lack(cause: &str) -> bool {
    ["not supported", "at most", "too long"].iter().any(|words| cause.contains(words))
}

/// The real interpreter converts between more kinds of value than we do, keeps some variables for
/// longer, and has names that a program with Inline may use unchecked.
fn is_doubtful(cause: &str) -> bool {
    let kinds = cause.strip_prefix("expected ").and_then(|rest| rest.split_once(", found "));
    if let Some(kinds) = kinds {
        return !matches!(kinds, ("a number", "a string") | ("a string", "a number"));
    }
    if let Some(name) = cause.strip_suffix(" does not exist here") {
        return need(name.trim_matches('`')).is_some();
    }
    cause.starts_with("Form takes")
        || ["has gone", "cannot be compared"].iter().any(|words| cause.ends_with(words))
}
