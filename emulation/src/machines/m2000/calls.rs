//! Calls and returns, on frames of our own rather than on the host's stack.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use super::heap::Object;
use super::memory::VALUE_BYTES;
use super::value::{Items, Value};
use super::variables::{Slot, missing};
use super::{Flow, M2000, Outcome};
use crate::toolchain::m2000::code::{Address, Code, Name, Role};
use crate::toolchain::m2000::library::Function;

pub(super) const MAX_CALLS: usize = 10_000;
/// How far down the stack a parameter looks for its name.
const MAX_NAMED_ARGUMENTS: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Frame {
    pub routine: usize,
    pub returns_to: Address,
    /// Where its temporaries start among the operands.
    pub first_operand: usize,
    /// The first variable that it made; its captures come first.
    pub first_variable: usize,
    /// The first variable of its innermost block that has its own.
    pub floor: usize,
    /// The first variable that it sees. A sub sees those of its module.
    pub scope: usize,
    /// The variables that a lazy routine does not see: those of the calls since it was made.
    pub hidden: Range<usize>,
    /// The caller's stack, if this has its own.
    pub callers_stack: Option<VecDeque<Value>>,
    /// For each open Stack block, its object and the stack that it set aside.
    pub parked: Vec<(Value, VecDeque<Value>)>,
    pub result: Option<Value>,
    /// A group's Set is called by a statement, which has no use for a result.
    pub has_result: bool,
    pub role: Option<Role>,
    /// When its own profiler started, if it has one.
    pub profiler_start: Option<u64>,
    home: Home,
}

/// Where a lambda came from, and so where its captures go back to.
#[derive(Clone, Copy, Default)]
pub(super) enum Home {
    /// It called itself.
    #[default]
    Caller,
    Slot(Slot),
    /// It was a string.
    Nowhere,
}

impl Frame {
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let parked = self.parked.iter().flat_map(|(owner, stack)| stack.iter().chain([owner]));
        self.callers_stack.iter().flatten().chain(&self.result).chain(parked)
    }
}

impl M2000 {
    /// Reads an item, or calls a function, lambda, module or sub.
    pub(super) fn apply(&mut self, code: &Code, name: Name, count: usize, shared: bool) -> Outcome {
        let Some(slot) = self.callee(code, name) else {
            if count == 1 && self.inventory_named(code, name).is_some() {
                return self.look_up(code, name, true);
            }
            if count > 0
                && let Some(offset) = self.offset_named(code, name)
            {
                self.pop_many(count);
                self.operands.push(offset?);
                return Ok(());
            }
            if let Some((method, place)) = self.accessor(code, name, "group value") {
                return self.access(code, method, place, count, true);
            }
            let function = code.names[name].built_in.ok_or_else(|| missing(code, name))?;
            let first = self.operands.len() - count;
            if let (Function::Eval | Function::EvalText, Some(pointer @ Value::Pointer(_))) =
                (function, self.operands.get(first))
                && let Some(method) = self.method(code, pointer, "group value")
            {
                self.operands.remove(first);
                return self.call(code, Home::Slot(method), count - 1, false);
            }
            return self.call_built_in(function, count);
        };
        let value = match self.heap.unboxed(self.at(slot)) {
            Value::Array(_) if count > 0 => {
                let offset = self.pop_offset(slot, count)?;
                let item = &self.array(slot)?.items.values()[offset];
                if self.is_group(item)
                    && let Some(method) = self.method(code, item, "group value")
                {
                    return self.access(code, method, slot, 0, true);
                }
                item.clone()
            }
            whole @ Value::Array(_) => whole.clone(),
            _ if let Some(parent) = self.parent_for(code, name) => {
                self.call(code, Home::Slot(slot), count, shared)?;
                return self.give_parent(code, parent);
            }
            _ => return self.call(code, Home::Slot(slot), count, shared),
        };
        self.operands.push(value);
        Ok(())
    }

    /// Like `apply`, but yields an array itself, or a reference to its item.
    pub(super) fn locate(&mut self, code: &Code, name: Name, count: usize) -> Outcome {
        let array = self.callee(code, name).and_then(|slot| match *self.at(slot) {
            Value::Object(handle) if matches!(self.heap.at(handle), Some(Object::Array(_))) => {
                Some((slot, handle))
            }
            _ => None,
        });
        let value = match array {
            None => return self.apply(code, name, count, false),
            Some((_, handle)) if count == 0 => {
                self.shared_arrays.insert(handle);
                Value::Object(handle)
            }
            Some((slot, handle)) => {
                let offset = self.pop_offset(slot, count)?;
                self.reference(Slot::Item(handle, offset), name)
            }
        };
        self.operands.push(value);
        Ok(())
    }

    pub(super) fn apply_as(&mut self, code: &Code, name: Name, role: Role) -> Outcome {
        let callee = self.callee(code, name).ok_or_else(|| missing(code, name))?;
        let (scope, floor, hidden) =
            (self.frame.scope, self.frame.floor, self.frame.hidden.clone());
        self.call(code, Home::Slot(callee), 0, role == Role::Inline)?;
        self.frame.role = Some(role);
        if role == Role::Inline {
            (self.frame.scope, self.frame.floor, self.frame.hidden) = (scope, floor, hidden);
        }
        Ok(())
    }

    pub(super) fn callee(&self, code: &Code, name: Name) -> Option<Slot> {
        let is_routine = |slot: &Slot| matches!(self.at(*slot), Value::Routine(..));
        let is_array =
            |slot: &Slot| code.names[name].built_in.is_none() && self.array(*slot).is_ok();
        let is_running = |slot: &Slot| {
            code.names[name].built_in.is_none()
                && matches!(self.at(*slot), Value::Routine(routine, _) if *routine == self.frame.routine)
        };
        // Of what its callers defined, a routine can call only subs, and itself.
        let is_reached = |slot: &Slot| {
            let &Value::Routine(routine, _) = self.at(*slot) else { return false };
            let mut frames = [&self.frame].into_iter().chain(self.callers.iter().rev());
            code.routines[routine].is_sub
                || frames
                    .find(|it| !code.routines[it.routine].is_sub)
                    .is_some_and(|it| it.routine == routine)
        };
        let (variable, stem) = (code.names[name].variable, code.names[name].stem);
        (self.find_own(name))
            .or_else(|| self.find_own(variable?).filter(is_routine))
            .or_else(|| self.find(name))
            .or_else(|| self.find(variable?).filter(is_routine))
            .or_else(|| self.variables.newest(name, false).map(Slot::Variable).filter(is_reached))
            .or_else(|| self.find(stem?).filter(is_array))
            // A lambda may call itself by the name of its variable.
            .or_else(|| {
                self.variables.newest(variable?, false).map(Slot::Variable).filter(is_running)
            })
    }

    /// The routine that is running, as a value, with its captures as they now are.
    fn running_routine(&self, code: &Code) -> Outcome<Value> {
        let Frame { routine, first_variable, .. } = self.frame;
        let slots = first_variable..first_variable + code.routines[routine].captures.len();
        let captures =
            Items::new(slots.map(|slot| self.at(Slot::Variable(slot)).clone()).collect())?;
        Ok(Value::Routine(routine, Arc::new(captures)))
    }

    pub(super) fn call(&mut self, code: &Code, home: Home, count: usize, shared: bool) -> Outcome {
        let callee = match home {
            Home::Slot(slot) => self.at(slot).clone(),
            _ => self.running_routine(code)?,
        };
        self.enter(code, callee, home, count, shared)
    }

    pub(super) fn enter(
        &mut self,
        code: &Code,
        callee: Value,
        home: Home,
        count: usize,
        shared: bool,
    ) -> Outcome {
        let this = code.this.map(|[this, _]| this);
        let group = match home {
            Home::Slot(Slot::Member(group, _)) => Some(group),
            Home::Slot(_) | Home::Nowhere => None,
            Home::Caller => this.and_then(|this| self.at(self.find(this)?).handle()),
        };
        let Value::Routine(index, ref captures) = callee else {
            return Err(callee.is_not("a function"));
        };
        if self.callers.len() == MAX_CALLS {
            return Err(format!("calls nest at most {MAX_CALLS} deep"));
        }
        let arguments = self.pop_many(count);
        let arguments = self.spread(arguments)?;
        let (routine, first_operand) = (&code.routines[index], self.operands.len());
        let (scope, hidden) = match routine {
            _ if routine.is_lazy => self.scope_of(captures.values())?,
            _ if routine.is_sub => (self.frame.scope, self.frame.hidden.clone()),
            _ => (self.variables.len(), 0..0),
        };
        let frame = Frame {
            routine: index,
            returns_to: mem::replace(&mut self.next, routine.entry),
            first_operand,
            first_variable: self.variables.len(),
            floor: if routine.is_inline { self.frame.floor } else { self.variables.len() },
            has_result: true,
            scope,
            hidden,
            callers_stack: (!shared).then(|| mem::take(&mut self.stack)),
            parked: Vec::new(),
            result: None,
            role: None,
            profiler_start: if routine.is_sub { self.frame.profiler_start } else { None },
            home,
        };
        self.callers.push(mem::replace(&mut self.frame, frame));
        self.make_room(arguments.len())?;
        for argument in arguments.into_iter().rev() {
            self.stack.push_front(argument);
        }
        for (&name, value) in routine.captures.iter().zip(captures.values()) {
            self.variables.add(name, false, value.clone())?;
        }
        if let Some((this, group)) = this.zip(group).filter(|_| !routine.is_lazy) {
            self.variables.add(this, false, Value::Object(group))?;
        }
        self.open_routine(code)
    }

    /// Gives the new frame its temporaries and its subs.
    pub(super) fn open_routine(&mut self, code: &Code) -> Outcome {
        let routine = &code.routines[self.frame.routine];
        self.operands.resize(self.operands.len() + routine.temporaries, Value::Number(0.0));
        for &(name, sub) in &routine.subs {
            self.variables.add(name, false, Value::Routine(sub, Arc::default()))?;
        }
        let values = routine.temporaries + routine.subs.len() + routine.captures.len();
        self.charge(VALUE_BYTES * values);
        Ok(())
    }

    pub(super) fn leave(&mut self, code: &Code) -> Outcome<Flow> {
        let routine = &code.routines[self.frame.routine];
        let changed = (!routine.captures.is_empty()).then(|| self.running_routine(code));
        self.unpark(0);
        let Some(caller) = self.callers.pop() else { return Ok(Flow::End) };
        while self.gosubs.pop_if(|(depth, _)| *depth > self.callers.len()).is_some() {}
        let frame = mem::replace(&mut self.frame, caller);
        if !routine.is_inline && frame.role != Some(Role::Inline) {
            self.variables.release_from(frame.first_variable);
        }
        self.operands.truncate(frame.first_operand);
        if frame.has_result {
            self.operands.push(frame.result.unwrap_or_else(|| Value::blank(routine.returns_text)));
        }
        if let Some(stack) = frame.callers_stack {
            self.stack = stack;
        }
        self.next = frame.returns_to;
        if let Some(lambda) = changed {
            self.write_back(frame.home, frame.routine, lambda?)?;
        }
        Ok(Flow::Go)
    }

    /// Does nothing if the call has put something else in the lambda's home.
    fn write_back(&mut self, home: Home, routine: usize, lambda: Value) -> Outcome {
        let is_same = |value: &Value| matches!(value, Value::Routine(old, _) if *old == routine);
        match home {
            Home::Slot(slot) if is_same(self.at(slot)) => self.put(slot, lambda)?,
            Home::Slot(_) | Home::Nowhere => {}
            Home::Caller => {
                let captures = lambda.items().map_or(&[][..], Items::values);
                for (slot, value) in (self.frame.first_variable..).zip(captures) {
                    self.put(Slot::Variable(slot), value.clone())?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn pick(&mut self, name: Name) -> Outcome {
        let is_wanted = |item: &Value| matches!(item, Value::Named(label, _) if *label == name);
        let found = self.stack.iter().take(MAX_NAMED_ARGUMENTS).position(is_wanted);
        let top = match found.and_then(|index| self.stack.remove(index)) {
            Some(Value::Named(_, argument)) => argument.values()[0].clone(),
            _ if matches!(self.stack.front(), Some(Value::Named(..))) => Value::Omitted,
            _ => return Ok(()),
        };
        self.make_room(1)?;
        self.stack.push_front(top);
        Ok(())
    }
}
