//! Variables, in the order of their making, so that a routine's end drops its own.

use std::iter;
use std::sync::Arc;

use super::big::Big;
use super::heap::{Handle, Heap, Object};
use super::memory::size;
use super::value::Value;
use super::{M2000, Outcome, dates};
use crate::toolchain::m2000::code::{
    Access, Code, Holds, ItemType, Name, Operator, Origin, Target,
};
use crate::toolchain::m2000::need;
use crate::toolchain::m2000::number::Type;

const MAX_VARIABLES: usize = 200_000;

/// What is read from a place that has gone.
static NOTHING: Value = Value::Omitted;

/// Somewhere that a name can stand for.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Variable(usize),
    /// A temporary, by its place among all the operands.
    Operand(usize),
    Member(Handle, Name),
    Item(Handle, usize),
}

#[derive(Clone)]
pub(super) struct Variables {
    slots: Vec<Variable>,
    /// For each name, its newest ordinary variable and its newest global one.
    newest: Vec<[Option<usize>; 2]>,
}

/// A variable, or a member of a group.
#[derive(Clone)]
pub(super) struct Variable {
    pub name: Name,
    is_global: bool,
    is_document: bool,
    is_variant: bool,
    pub is_constant: bool,
    /// Who may see it, once it is known to be a member.
    pub access: Option<Access>,
    /// What was the newest before it.
    hides: Option<usize>,
    /// A reference here makes it another name for something older.
    pub value: Value,
}

impl Variable {
    pub fn new(name: Name, value: Value) -> Self {
        Self {
            name,
            is_global: false,
            is_document: false,
            is_variant: false,
            is_constant: false,
            access: None,
            hides: None,
            value,
        }
    }
}

impl Variables {
    pub fn new(names: usize) -> Self {
        Self { slots: Vec::new(), newest: vec![[None; 2]; names] }
    }

    /// A string that is run as code may bring new names.
    pub fn allow_names(&mut self, names: usize) {
        self.newest.resize(names, [None; 2]);
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.slots.iter().map(|variable| &variable.value)
    }

    pub fn since(&mut self, first: usize) -> &mut [Variable] {
        self.slots.get_mut(first..).unwrap_or_default()
    }

    pub fn newest(&self, name: Name, is_global: bool) -> Option<usize> {
        self.newest[name][usize::from(is_global)]
    }

    /// The ordinary variables of a name, newest first, whichever routines they belong to.
    pub fn named(&self, name: Name) -> impl Iterator<Item = usize> {
        iter::successors(self.newest(name, false), |&index| self.slots[index].hides)
    }

    pub fn add(&mut self, name: Name, is_global: bool, value: Value) -> Outcome {
        if self.len() == MAX_VARIABLES {
            return Err(format!("a program has at most {MAX_VARIABLES} variables at once"));
        }
        let hides = self.newest[name][usize::from(is_global)].replace(self.slots.len());
        self.slots.push(Variable { is_global, hides, ..Variable::new(name, value) });
        Ok(())
    }

    /// Takes the names of the variables from `first` on out of use, unless `stays`.
    pub fn forget_from(&mut self, first: usize, stays: impl Fn(&Variable) -> bool) {
        for (index, variable) in self.slots.iter().enumerate().skip(first).rev() {
            let newest = &mut self.newest[variable.name][usize::from(variable.is_global)];
            if *newest == Some(index) && !stays(variable) {
                *newest = variable.hides;
            }
        }
    }

    pub fn release_from(&mut self, first: usize) {
        let first = first.min(self.len());
        for Variable { name, is_global, hides, .. } in self.slots.drain(first..).rev() {
            self.newest[name][usize::from(is_global)] = hides;
        }
    }
}

impl M2000 {
    #[inline]
    fn variable_at(&self, slot: Slot) -> Option<&Variable> {
        match slot {
            Slot::Variable(index) => self.variables.slots.get(index),
            Slot::Member(owner, name) => {
                self.members(&Value::Object(owner))?.iter().find(|member| member.name == name)
            }
            Slot::Operand(_) | Slot::Item(..) => None,
        }
    }

    #[inline]
    fn variable_at_mut(&mut self, slot: Slot) -> Option<&mut Variable> {
        match slot {
            Slot::Variable(index) => self.variables.slots.get_mut(index),
            Slot::Member(owner, name) => match self.heap.at_mut(owner)? {
                Object::Group(members) => members.iter_mut().find(|member| member.name == name),
                _ => None,
            },
            Slot::Operand(_) | Slot::Item(..) => None,
        }
    }

    #[inline]
    pub(super) fn at(&self, slot: Slot) -> &Value {
        let value = match slot {
            Slot::Operand(index) => self.operands.get(index),
            Slot::Item(array, offset) => match self.heap.at(array) {
                Some(Object::Array(array)) => array.items().and_then(|it| it.values().get(offset)),
                _ => None,
            },
            _ => self.variable_at(slot).map(|variable| &variable.value),
        };
        value.unwrap_or(&NOTHING)
    }

    pub(super) fn is_constant(&self, slot: Slot) -> bool {
        self.variable_at(slot).is_some_and(|variable| variable.is_constant)
    }

    /// Overwrites a value, whatever it was.
    #[inline]
    pub(super) fn put(&mut self, slot: Slot, value: Value) -> Outcome {
        let place = match slot {
            Slot::Operand(index) => self.operands.get_mut(index),
            Slot::Item(array, offset) => return self.put_item(array, offset, value),
            _ => self.variable_at_mut(slot).map(|variable| &mut variable.value),
        };
        *place.ok_or("the variable that this refers to has gone")? = value;
        Ok(())
    }

    #[inline]
    fn resolve(&self, slot: Slot) -> Slot {
        if let Value::Reference(to) = self.at(slot) { to.0 } else { slot }
    }

    /// The running module's own variable, or a member of a group that it can see.
    #[inline]
    pub(super) fn find_own(&self, name: Name) -> Option<Slot> {
        let mut newest = self.variables.newest(name, false);
        while let Some(index) = newest.filter(|index| self.frame.hidden.contains(index)) {
            newest = self.variables.slots[index].hides;
        }
        match newest.filter(|&index| index >= self.frame.scope) {
            Some(index) => Some(self.resolve(Slot::Variable(index))),
            None => self.find_by_origin(name),
        }
    }

    fn find_by_origin(&self, name: Name) -> Option<Slot> {
        match self.script.code.names[name].origin {
            Origin::Variable => None,
            Origin::Temporary(at) => {
                Some(self.resolve(Slot::Operand(self.frame.first_operand + at)))
            }
            Origin::Member { owner, text_owner, member } => {
                // Looking for each in turn would double the work at every dot of a name.
                let in_text = || {
                    self.variables
                        .newest(text_owner, false)
                        .filter(|&index| index >= self.frame.scope)
                };
                let owner =
                    self.find(owner).or_else(|| Some(self.resolve(Slot::Variable(in_text()?))))?;
                self.member(self.at(owner), member)
            }
        }
    }

    #[inline]
    pub(super) fn find(&self, name: Name) -> Option<Slot> {
        self.find_own(name).or_else(|| self.variables.newest(name, true).map(Slot::Variable))
    }

    pub(super) fn require(&self, code: &Code, name: Name) -> Outcome<Slot> {
        self.find(name).map_or_else(|| self.callers_enumerated(code, name), Ok)
    }

    pub(super) fn store(
        &mut self,
        code: &Code,
        name: Name,
        target: Target,
        value: Value,
    ) -> Outcome {
        let info = &code.names[name];
        let stays_unset = target == Target::Swapped
            && info.holds == Holds::Anything
            && matches!(value, Value::Unset);
        let value = if stays_unset { value } else { value.stored_as(info.holds)? };
        let is_array = info.variable.is_some();
        let is_member = matches!(info.origin, Origin::Member { owner, .. }
            if self.find(owner).is_some_and(|owner| self.members(self.at(owner)).is_some()));
        let existing = match target {
            Target::Visible | Target::Updated | Target::Swapped => Some(self.require(code, name)?),
            _ if is_member => Some(self.require(code, name)?),
            // An array is never hidden by assigning to it.
            Target::Own | Target::Taken if is_array => self.find(name),
            Target::Fresh if self.find_own(name).is_some() => {
                return Err(format!("`{}` exists already, so Def cannot make it", info.spelling));
            }
            Target::Fresh => None,
            Target::Nearest => self.find(name),
            Target::Missing if self.find_own(name).is_some() => return Ok(()),
            Target::Own | Target::Taken | Target::Missing => self.find_own(name),
            Target::Local | Target::Global | Target::Constant | Target::GlobalConstant => None,
        };
        let Some(slot) = existing else {
            if let Origin::Member { owner, .. } = info.origin
                && self.find(owner).is_some_and(|owner| self.at(owner).handle().is_some())
            {
                return Err(format!(
                    "not supported: `{}`, a property of an object that is no group",
                    info.spelling
                ));
            }
            let mut value = if is_array { self.copy_array(&value, 0)? } else { value };
            if is_array {
                self.retype(&mut value, false);
            }
            return self.declare(name, target, value);
        };
        if self.is_constant(slot) {
            return Err(format!("`{}` is a constant", info.spelling));
        }
        if target == Target::Own
            && !is_array
            && matches!(slot, Slot::Member(..))
            && (value.is_number() || value.text().is_ok())
            && !self.is_group(self.at(slot))
            && matches!((info.origin, code.this), (Origin::Member { owner, .. }, Some([this, _])) if owner == this)
        {
            return Err("not supported: `=` on the method's own member, which makes a local variable; `<=` sets it".into());
        }
        let is_document = || self.variable_at(slot).is_some_and(|variable| variable.is_document);
        let value = match (self.at(slot), &value) {
            (Value::Number(_), Value::Number(_)) => value,
            _ if target == Target::Swapped && !is_array => self.kept(value)?,
            _ if self.variable_at(slot).is_some_and(|variable| variable.is_variant) => {
                self.kept(value)?
            }
            (Value::Enumerated(of, _), new)
                if (new.is_number() || new.text().is_ok()) && !matches!(slot, Slot::Item(..)) =>
            {
                of.member_for(new)?
            }
            (Value::Big(_), new) if new.is_number() => Big::of(new)?.into(),
            (Value::Unset, _) => self.kept(value)?,
            // A variable keeps the type of its first number.
            (old, new) if old.is_number() && new.is_number() && !matches!(slot, Slot::Item(..)) => {
                value.fitted(ItemType::Number(old.numeric()?.kind()))?
            }
            (old, _) if target != Target::Updated && is_document() => {
                let longer = old.combine(Operator::Add, &value)?;
                self.charge(size(&longer));
                longer
            }
            (Value::Text(_), new)
                if !matches!(slot, Slot::Item(..)) && (new.is_number() || new.text().is_ok()) =>
            {
                value.fitted(ItemType::Text)?
            }
            (Value::Typed(old), Value::Text(text)) if old.kind() == Type::Date => {
                dates::parse(text)?.into()
            }
            (number, Value::Text(_)) if number.is_number() && !matches!(slot, Slot::Item(..)) => {
                return Err(format!(
                    "not supported: `{}` holding both numbers and strings, unless it is a Variant",
                    info.spelling
                ));
            }
            (old @ Value::Object(_), _) if is_array => {
                let (old, mut items) = (old.clone(), self.copy_array(&value, 0)?);
                if let (Value::Array(empty), Value::Array(new)) =
                    (self.heap.unboxed(&old), &mut items)
                    && let ([(1, 0)], [(0, _)]) = (&empty.bounds[..], &new.bounds[..])
                {
                    Arc::make_mut(new).bounds[0].0 = 1;
                }
                let is_linked = self.variable_at(slot).is_none_or(|it| it.name != name);
                let is_shared =
                    is_linked || old.handle().is_some_and(|it| self.shared_arrays.contains(&it));
                if target != Target::Taken || !is_shared || !matches!(items, Value::Array(_)) {
                    return self.refill(&old, items);
                }
                // Read gives the name another array, so a pointer to the old one keeps its items.
                let was_tuple =
                    matches!(self.heap.unboxed(&old), Value::Array(old) if old.is_tuple);
                self.retype(&mut items, was_tuple);
                // This costs what refilling does, but the collector must hear of it.
                self.allocated += Heap::OBJECT_BYTES;
                self.heap.add(Object::Array(items))
            }
            (old, new)
                if new.is_number()
                    && !matches!(slot, Slot::Item(..))
                    && matches!(self.heap.get(old), Some(Object::Array(_))) =>
            {
                return Err(format!(
                    "`{}` points to an array, so it takes no number",
                    info.spelling
                ));
            }
            (old, new) if self.is_group(old) && self.is_group(new) => {
                let is_this = code.this.is_some_and(|[this, _]| this == name);
                let is_merged = is_this || matches!(target, Target::Taken | Target::Nearest);
                if let Some(set) = self.method(code, old, "group set").filter(|_| !is_merged) {
                    self.operands.push(value);
                    return self.access(code, set, slot, 1, false);
                }
                return self.merge(&old.clone(), new);
            }
            (old, new) if self.is_group(old) && !matches!(new, Value::Pointer(_)) => {
                let set =
                    self.method(code, old, "group set").ok_or_else(|| value.is_not("a group"))?;
                self.operands.push(value);
                return self.access(code, set, slot, 1, false);
            }
            _ => self.kept(value)?,
        };
        self.put(slot, value)
    }

    /// Makes a variable, in place of any that the same routine or block has made.
    fn declare(&mut self, name: Name, target: Target, value: Value) -> Outcome {
        let is_global = matches!(target, Target::Global | Target::GlobalConstant);
        let made =
            self.variables.newest(name, is_global).filter(|&index| index >= self.frame.floor);
        match made.map(Slot::Variable) {
            Some(slot) if self.is_group(self.at(slot)) && self.is_group(&value) => {
                self.merge(&self.at(slot).clone(), &value)
            }
            Some(slot) => self.kept(value).and_then(|value| self.put(slot, value)),
            None => self.kept(value).and_then(|value| self.variables.add(name, is_global, value)),
        }?;
        if let Some(index) = self.variables.newest(name, is_global) {
            self.variables.slots[index].is_constant =
                matches!(target, Target::Constant | Target::GlobalConstant);
        }
        Ok(())
    }

    /// A string that is in sight keeps its text.
    pub(super) fn make_document(&mut self, code: &Code, name: Name) -> Outcome {
        if self.find(name).is_none() {
            self.variables.add(name, false, "".into())?;
        }
        if let Some(variable) = self.variable_at_mut(self.require(code, name)?) {
            variable.is_document = true;
        }
        Ok(())
    }

    pub(super) fn make_variant(&mut self, code: &Code, name: Name) -> Outcome {
        if let Some(variable) = self.variable_at_mut(self.require(code, name)?) {
            variable.is_variant = true;
        }
        Ok(())
    }

    pub(super) fn reference(&self, slot: Slot, name: Name) -> Value {
        let owner = self.variable_at(slot).map_or(name, |variable| variable.name);
        Value::Reference(Arc::new((slot, owner)))
    }

    /// Where a reference leads, if its variable is still there.
    pub(super) fn referent(&self, &(slot, name): &(Slot, Name)) -> Outcome<Slot> {
        let is_there = match slot {
            Slot::Variable(_) => {
                self.variable_at(slot).is_some_and(|variable| variable.name == name)
            }
            _ => true,
        };
        if !is_there || matches!(self.at(slot), Value::Reference(_)) {
            return Err("the variable that this refers to has gone".into());
        }
        Ok(slot)
    }

    pub(super) fn alias(&mut self, name: Name, reference: Value) -> Outcome {
        let to = match reference {
            Value::Reference(to) | Value::Weak(to) => to,
            Value::Routine(routine, _) if self.script.code.routines[routine].is_lazy => {
                return self.declare(name, Target::Local, reference);
            }
            Value::Text(_) => {
                return Err("not supported: a reference that is made from a string".into());
            }
            _ => return Err(reference.is_not("a reference")),
        };
        self.referent(&to)?;
        let reference = Value::Reference(to);
        // A loop may link the same name again and again.
        let made = self.variables.newest(name, false).filter(|&index| index >= self.frame.floor);
        match made.map(Slot::Variable).filter(|&slot| matches!(self.at(slot), Value::Reference(_)))
        {
            Some(slot) => self.put(slot, reference),
            None => self.variables.add(name, false, reference),
        }
    }
}

pub(super) fn missing(code: &Code, name: Name) -> String {
    let spelling = &code.names[name].spelling;
    // A function that is defined nowhere gets this far only in a program that has Inline.
    if let Some(need) = need(spelling).filter(|_| spelling.ends_with("()")) {
        return format!("not supported: `{spelling}`{need}");
    }
    // A temporary's name means nothing to the program's author.
    let shown = spelling.split_once('#').and_then(|(_, rest)| rest.find('.').map(|at| &rest[at..]));
    format!("`{}` does not exist here", shown.unwrap_or(spelling))
}
