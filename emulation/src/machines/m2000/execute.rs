//! What each instruction does.

use std::sync::Arc;

use super::arithmetic::negate;
use super::calls::Home;
use super::heap::Object;
use super::memory::size;
use super::value::{Array, Items, Value};
use super::variables::missing;
use super::{CYCLES_PER_MILLISECOND, Flow, M2000, Outcome, Pass, big, keyboard};
use crate::toolchain::m2000::code::{
    Access, Code, Fragment, Holds, ItemType, Name, Op, Operator, Temporary,
};
use crate::toolchain::m2000::library::Function;
use crate::toolchain::m2000::number::{DOUBLE_DIGITS, Type};

/// So that a step such as 0.1, which is not exact, still reaches its limit.
const STEP_SLACK: f64 = 1e-9;

impl M2000 {
    #[inline(always)]
    pub(super) fn execute(&mut self, code: &Code, op: Op) -> Outcome<Flow> {
        match op {
            Op::Statement(_) => {}
            Op::Number(number) => self.operands.push(Value::Number(number)),
            Op::Typed(number) => self.operands.push(number.into()),
            Op::Text(index) => self.operands.push(Value::Text(code.texts[index].clone())),
            Op::Tuple(count) => {
                let values = self.pop_kept(count)?;
                let tuple = Array::tuple(self.spread(values)?)?;
                self.push_new(Value::Array(Arc::new(tuple)));
            }
            Op::Close(routine) if code.routines[routine].is_lazy => {
                let maker = Items::new(self.running_frame())?;
                self.push_new(Value::Routine(routine, Arc::new(maker)));
            }
            Op::Close(routine) => {
                let captures = Items::new(self.pop_kept(code.routines[routine].captures.len())?)?;
                self.push_new(Value::Routine(routine, Arc::new(captures)));
            }
            Op::Capture(name) | Op::Share(name) if self.require(code, name).is_err() => {
                self.operands.push(Value::blank(code.names[name].holds == Holds::Text));
            }
            Op::Share(name) => self.operands.push(self.at(self.require(code, name)?).clone()),
            Op::Exists(name) => self.operands.push(self.find(name).is_some().into()),
            Op::Load(name) | Op::Capture(name) => return self.load(code, name),
            Op::Store(name, target) => {
                let value = self.pop();
                self.store(code, name, target, value)?;
            }
            Op::Reference(name) => {
                let slot = self.find(name).or_else(|| self.callee(code, name));
                self.operands.push(self.reference(slot.ok_or_else(|| missing(code, name))?, name));
            }
            Op::Alias(name) => {
                let reference = self.pop();
                self.alias(name, reference)?;
            }
            Op::Get(temporary) => {
                let value = self.temporary(temporary).clone();
                self.operands.push(value);
            }
            Op::Set(temporary) => *self.temporary(temporary) = self.pop(),
            Op::Duplicate(count) => self.operands.extend_from_within(self.operands.len() - count..),
            Op::Discard => _ = self.pop(),
            Op::DiscardBlank => {
                let result = self.pop();
                if result.number() != Ok(0.0) && result.text() != Ok("") {
                    return Err(
                        "not supported: `call` without Void of a function that has a result".into(),
                    );
                }
            }
            Op::TakeFor(name)
                if matches!(self.stack.front(), None | Some(Value::Omitted))
                    && self.find_own(name).is_some() =>
            {
                self.stack.pop_front();
                return self.load(code, name);
            }
            Op::Label(name) => {
                let argument = Items::new(self.pop_kept(1)?)?;
                self.push_new(Value::Named(name, Arc::new(argument)));
            }
            Op::Pick(name) => self.pick(name)?,
            Op::Mapped(iterator) => self.keep_mapped(iterator)?,
            Op::TakeAs(kind) => {
                let top = self.take()?.fitted(ItemType::Number(kind))?;
                self.operands.push(top);
            }
            Op::Take | Op::TakeFor(_) => {
                let top = self.take()?;
                self.operands.push(top);
            }
            Op::Step(operator) if let [.., Value::Enumerated(of, at), _] = &self.operands[..] => {
                let neighbour = of.neighbour(*at, operator == Operator::Add);
                self.pop_many(2);
                self.operands.push(neighbour);
            }
            Op::Depth => self.operands.push(self.operands.len().into()),
            Op::Run(kind, count) => return self.run_fragment(code, kind, count),
            Op::Binary(operator) | Op::Step(operator) => self.binary(code, operator)?,
            Op::DivideInPlace => self.binary(code, self.division_in_place()?)?,
            Op::Negate => match self.pop() {
                group if self.is_group(&group) => {
                    self.operate(code, &group, "operator unary", None)?
                }
                Value::Big(big) => self.push_new(big.negated().into()),
                number => self.operands.push(negate(number.numeric()?)?),
            },
            Op::Not => {
                let number = self.pop().number()?;
                self.operands.push(Value::boolean(number == 0.0));
            }
            Op::Convert(kind) => {
                let number = self.pop().fitted(ItemType::Number(kind))?;
                self.operands.push(number);
            }
            Op::StoreText(name, target) => {
                let text = self.pop().fitted(ItemType::Text)?;
                self.store(code, name, target, text)?;
            }
            Op::Jump(to) => self.next = to,
            Op::JumpUnless(to) => {
                if self.pop().number()? == 0.0 {
                    self.next = to;
                }
            }
            Op::JumpIfStacked(to) => {
                let omitted = self.stack.pop_front_if(|top| matches!(top, Value::Omitted));
                if omitted.is_none() && !self.stack.is_empty() {
                    self.next = to;
                }
            }
            Op::Gosub(to) => self.gosub(to)?,
            Op::ComeBack => self.come_back()?,
            Op::Park => self.park()?,
            Op::Unpark(open) => self.unpark(open),
            Op::ForStart(state) => self.start_for(state)?,
            Op::ForRuns(state) => {
                let [counter, limit, step] = self.numbers(state)?;
                self.operands.push((step == 0.0 || (counter - limit) / step <= STEP_SLACK).into());
            }
            Op::ForStep(state) => {
                let [counter, limit, step] = self.numbers(state)?;
                let next = Value::finite(counter + step)?;
                *self.temporary(state) = next.clone();
                let is_done = step == 0.0 || (counter + step - limit) / step > STEP_SLACK;
                self.operands.extend([is_done.into(), next]);
            }
            Op::Dim { name, dimensions, filled, kind, target } => {
                let fill = filled.then(|| self.pop());
                self.dim(code, (name, target), (dimensions, kind), fill)?;
            }
            Op::Cells(kind, dimensions) => self.make_cells(kind, dimensions)?,
            Op::Variant(name) => self.make_variant(code, name)?,
            Op::StoreItem { name, indices, values }
                if code.this.is_some()
                    && let Some((set, place)) = self.accessor(code, name, "group set") =>
            {
                self.access(code, set, place, indices + values, false)?;
            }
            Op::StoreItem { name, indices: 1, values: 1 }
                if self.find(name).is_none()
                    && let Some(inventory) = self.inventory_named(code, name) =>
            {
                let (value, key) = (self.pop().stored_as(code.names[name].holds)?, self.pop());
                self.set_entry(&inventory, &key, value)?;
            }
            Op::StoreItem { name, indices, values } => {
                let (slot, values) = (self.require_array(code, name)?, self.pop_many(values));
                for (offset, value) in (self.pop_offset(slot, indices)?..).zip(values) {
                    self.set_item(slot, offset, value.stored_as(code.names[name].holds)?)?;
                }
            }
            Op::HasItem(name, offset) => {
                let length = self.array(self.require(code, name)?)?.items.values().len();
                let has_item = self.temporary(offset).count()? < length;
                self.operands.push(has_item.into());
            }
            Op::FillItem(name, next) => {
                let value = self.pop().stored_as(code.names[name].holds)?;
                let offset = self.temporary(next).count()?;
                self.set_item(self.require(code, name)?, offset, value)?;
                *self.temporary(next) = (offset + 1).into();
            }
            Op::Static(name) => {
                let first = self.pop();
                self.make_static(code, name, first)?;
            }
            Op::OpenScope(outer) => {
                let floor = std::mem::replace(&mut self.frame.floor, self.variables.len());
                *self.temporary(outer) = floor.into();
            }
            Op::CloseScope(_)
                if !self.removable.is_empty() && self.unwind(code, self.frame.floor)? => {}
            Op::CloseScope(outer) => {
                self.variables.release_from(self.frame.floor);
                self.frame.floor = self.temporary(outer).count()?.max(self.frame.first_variable);
            }
            Op::Seal(access) => {
                let members = self.variables.since(self.frame.floor).iter_mut().rev();
                for member in members.take_while(|member| member.access.is_none()) {
                    let is_hidden = code.names[member.name].spelling.starts_with('[');
                    member.access = Some(if is_hidden { Access::Private } else { access });
                }
            }
            Op::ClearAll if !self.removable.is_empty() => {
                return Err(
                    "not supported: `clear` of everything, with groups that await their Remove"
                        .into(),
                );
            }
            Op::ClearAll => {
                let is_this = |name| code.this.is_some_and(|names| names.contains(&name));
                self.charge(self.variables.len() - self.frame.first_variable);
                self.clear_statics(code);
                self.variables.forget_from(self.frame.first_variable, |it| {
                    let is_named = code.names[it.name].spelling.contains([' ', '(']);
                    is_this(it.name) || is_named && matches!(it.value, Value::Routine(..))
                });
            }
            Op::Gather => {
                let members = self.variables.since(self.frame.floor).to_vec();
                self.charge(size_of_val(&members[..]));
                let group = self.create(Object::Group(members));
                self.operands.push(group);
            }
            Op::Document(name) => self.make_document(code, name)?,
            Op::BuiltIn(function, count) => self.call_built_in(function, count)?,
            Op::ItemAt(name) => self.look_up(code, name, false)?,
            Op::Apply { name, arguments: 1, .. } if self.is_evaluation(code, name) => {
                return self.run_fragment(code, Fragment::Expression, 0);
            }
            Op::Apply { name, arguments, shared } => self.apply(code, name, arguments, shared)?,
            Op::Locate(name, count) => self.locate(code, name, count)?,
            Op::CallItem(name, _) if self.inventory_named(code, name).is_some() => {
                return Err("not supported: `#eval()` of an inventory".into());
            }
            Op::CallItem(name, count) => self.apply(code, name, count, false)?,
            Op::ApplyLocal(name, count) => {
                let (scope, callee) = (self.frame.scope, self.callee(code, name));
                let hidden = self.frame.hidden.clone();
                self.call(
                    code,
                    Home::Slot(callee.ok_or_else(|| missing(code, name))?),
                    count,
                    true,
                )?;
                (self.frame.scope, self.frame.hidden) = (scope, hidden);
            }
            Op::ApplyAs(name, role) => self.apply_as(code, name, role)?,
            Op::Recurse(count) => self.call(code, Home::Caller, count, false)?,
            Op::SetResult => {
                let result = self.pop();
                self.frame.result = Some(self.unshared(result)?);
            }
            Op::Return | Op::LeaveModule | Op::End
                if !self.removable.is_empty() && self.unwind_routine(code)? => {}
            Op::Return => {
                let flow = self.leave(code)?;
                if !self.removable.is_empty() && matches!(flow, Flow::Go) {
                    self.remove_lost(code)?;
                }
                return Ok(flow);
            }
            Op::Release(first, count) => self.release(code, first..first + count)?,
            Op::LeaveModule => {
                while code.routines[self.frame.routine].is_sub {
                    self.leave(code)?;
                }
                return self.leave(code);
            }
            Op::End => return Ok(Flow::End),
            Op::Command(command, count) => return self.command(command, count),
            Op::Input { text, into, ending } => {
                let old = into.and_then(|name| self.find(name)).map(|slot| self.at(slot));
                return Ok(self.input(text || matches!(old, Some(Value::Text(_))), ending));
            }
            Op::EveryStart(clock) => {
                let period =
                    (self.pop().number()? * CYCLES_PER_MILLISECOND).clamp(1.0, u64::MAX as f64);
                *self.temporary(clock) = Value::Number(period);
                *self.temporary(clock + 1) = Value::Number(self.cycles as f64);
            }
            Op::AwaitPass(clock) => {
                let due = self.temporary(clock + 1).number()?.round() as u64;
                let is_due = self.cycles >= due;
                return Ok(if is_due { Flow::Pass(Pass::Begins) } else { Flow::Sleep(due) });
            }
            Op::BeginPass => self.keyboard.begin_pass(code.reads_key_levels),
            Op::EndPass(clock) => {
                // A pass that overran misses its turns, and the rhythm stays.
                let [period, due] = self.numbers(clock)?;
                let periods = ((self.cycles as f64 - due) / period).ceil().max(1.0);
                *self.temporary(clock + 1) = Value::Number(due + periods * period);
                self.keyboard.end_pass();
                return Ok(Flow::Pass(Pass::Ended));
            }
        }
        Ok(Flow::Go)
    }

    pub(super) fn pop(&mut self) -> Value {
        self.operands.pop().expect("the compiler balances the operands")
    }

    pub(super) fn pop_many(&mut self, count: usize) -> Vec<Value> {
        self.operands.split_off(self.operands.len() - count)
    }

    fn pop_kept(&mut self, count: usize) -> Outcome<Vec<Value>> {
        self.pop_many(count).into_iter().map(|value| self.kept(value)).collect()
    }

    /// Pushes a value that has just been made, and pays for it.
    pub(super) fn push_new(&mut self, value: Value) {
        self.charge(size(&value));
        self.operands.push(value);
    }

    pub(super) fn temporary(&mut self, temporary: Temporary) -> &mut Value {
        &mut self.operands[self.frame.first_operand + temporary]
    }

    fn numbers<const N: usize>(&mut self, first: Temporary) -> Outcome<[f64; N]> {
        let mut numbers = [0.0; N];
        for (temporary, number) in (first..).zip(&mut numbers) {
            *number = self.temporary(temporary).number()?;
        }
        Ok(numbers)
    }

    #[inline(always)]
    /// Published programs show what `/=` does with the remainder of an Integer or a Long, and of no other whole type.
    fn division_in_place(&self) -> Outcome<Operator> {
        let [.., left @ Value::Typed(number), right] = &self.operands[..] else {
            return Ok(Operator::Divide);
        };
        let has_remainder =
            || Outcome::Ok(left.combine(Operator::Remainder, right)?.number()? != 0.0);
        match number.kind() {
            kind @ (Type::Byte | Type::LongLong) if has_remainder()? => {
                Err(format!("not supported: `/=` that leaves a remainder, on a {}", kind.name()))
            }
            kind if kind.is_whole() => Ok(Operator::Quotient),
            _ => Ok(Operator::Divide),
        }
    }

    fn binary(&mut self, code: &Code, operator: Operator) -> Outcome {
        let (right, mut left) = (self.pop(), self.pop());
        if let Value::Pointer(group) = left {
            left = Value::Object(group);
        }
        self.charge(size(&left) + size(&right));
        self.wordings.check_operands(operator, &left, &right)?;
        match self.heap.get(&left) {
            _ if operator == Operator::Is => self.operands.push(self.is_same(&left, &right)?),
            None if matches!(left, Value::Big(_)) || matches!(right, Value::Big(_)) => {
                let result = left.combine(operator, &right)?;
                self.spend(big::cycles(operator, &left, &result));
                self.push_new(result);
            }
            None => self.operands.push(left.combine(operator, &right)?),
            Some(Object::Group(_)) => {
                self.operate(code, &left, &format!("operator {operator:?}"), Some(right))?;
            }
            Some(_) => {
                self.combine_items(&left, operator, &right)?;
                self.operands.push(left);
            }
        }
        Ok(())
    }

    fn load(&mut self, code: &Code, name: Name) -> Outcome<Flow> {
        match (self.find(name), code.names[name].built_in) {
            (Some(slot), _) => match self.at(slot) {
                array @ Value::Object(_) if code.names[name].variable.is_some() => {
                    self.operands.push(self.heap.unboxed(array).clone());
                }
                group @ Value::Object(_)
                    if let Some(value) = self.method(code, group, "group value") =>
                {
                    self.access(code, value, slot, 0, true)?;
                }
                constant @ Value::Object(_) if self.is_constant(slot) => {
                    self.operands.push(self.heap.unboxed(constant).clone())
                }
                value => self.operands.push(value.clone()),
            },
            (None, Some(Function::Key)) => {
                let Some(key) = self.keyboard.take() else { return Ok(Flow::Sleep(u64::MAX)) };
                self.push_new(keyboard::spelling(key).as_str().into());
            }
            (None, Some(function)) => self.call_built_in(function, 0)?,
            (None, None) => self.operands.push(self.at(self.require(code, name)?).clone()),
        }
        Ok(Flow::Go)
    }

    /// M2000 counts towards the limit whatever the step's sign, so the body runs at least once.
    fn start_for(&mut self, state: Temporary) -> Outcome {
        let (given, last, first) = (self.pop(), self.pop(), self.pop());
        let has_step = !matches!(given, Value::Omitted);
        let step = if has_step { given.number()? } else { 1.0 };
        let (limit, start) = (last.number()?, first.number()?);
        let is_typed = matches!(first, Value::Typed(_)) || matches!(last, Value::Typed(_));
        if is_typed && start.abs().max(limit.abs()) >= 10_f64.powi(DOUBLE_DIGITS as i32) {
            return Err(format!(
                "not supported: a For whose Decimals have over {DOUBLE_DIGITS} digits"
            ));
        }
        if step == 0.0 {
            return Err("a For's step cannot be zero".into());
        }
        let step = match start == limit {
            _ if self.has_basic_for => step,
            true if has_step => step,
            // There is no direction to count in, so the counter stays.
            true => 0.0,
            false => step.copysign(limit - start),
        };
        for (temporary, number) in (state..).zip([start, limit, step]) {
            *self.temporary(temporary) = Value::Number(number);
        }
        self.operands.push(first);
        Ok(())
    }
}
