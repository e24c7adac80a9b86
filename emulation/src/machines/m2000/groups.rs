//! Groups, which are copied when they are stored, and the calls that their use sets off.

use std::collections::HashSet;
use std::sync::Arc;

use super::calls::Home;
use super::heap::{Handle, Object};
use super::memory::{MAX_STEP_BYTES, size};
use super::value::{MAX_DEPTH, Value};
use super::variables::{Slot, Variable};
use super::{M2000, Outcome};
use crate::toolchain::m2000::code::{Access, Code, Name, Origin};

impl M2000 {
    /// The members of a group, or of the one that a pointer leads to.
    pub(super) fn members(&self, value: &Value) -> Option<&[Variable]> {
        match self.heap.at(value.handle()?)? {
            Object::Group(members) => Some(members),
            _ => None,
        }
    }

    pub(super) fn is_group(&self, value: &Value) -> bool {
        matches!(self.heap.get(value), Some(Object::Group(_)))
    }

    pub(super) fn member(&self, owner: &Value, name: Name) -> Option<Slot> {
        let member = self.members(owner)?.iter().find(|member| member.name == name)?;

        let is_seen = member.access != Some(Access::Private) || self.sees_private(owner, name);
        is_seen.then_some(Slot::Member(owner.handle()?, name))
    }

    /// The slot of a group's Value, Set or operator.
    pub(super) fn method(&self, code: &Code, owner: &Value, spelling: &str) -> Option<Slot> {
        let mut members = self.members(owner)?.iter();
        let member = members.find(|member| code.names[member.name].spelling == spelling)?;
        Some(Slot::Member(owner.handle()?, member.name))
    }

    /// For `a()`, the Value or the Set of a group in `a`, and where that is.
    pub(super) fn accessor(&self, code: &Code, name: Name, spelling: &str) -> Option<(Slot, Slot)> {
        let info = &code.names[name];
        let place = self.find(info.variable?).or_else(|| self.find(info.stem?))?;
        let is_free = info.built_in.is_none() && self.find(name).is_none();
        Some((self.method(code, self.at(place), spelling).filter(|_| is_free)?, place))
    }

    /// A pointer to a group, or to the one in an array's item. Zero gives the null pointer.
    pub(super) fn pointer_to(&mut self, target: &Value) -> Outcome<Value> {
        let target = if let Value::Reference(to) = target { self.at(to.0) } else { target };
        if let Some(group) = target.handle().filter(|_| self.members(target).is_some()) {
            return Ok(Value::Pointer(group));
        }
        target.number()?;
        let null = self.null.take().unwrap_or_else(|| self.create(Object::Group(Vec::new())));
        self.null = Some(null.clone());
        self.pointer_to(&null)
    }

    /// Whether a group has all the members of another.
    pub(super) fn conforms(&mut self, group: &Value, model: &Value) -> Outcome<bool> {
        let (own, wanted) = (self.members(group).zip(self.members(model)))
            .ok_or("not supported: `valid(@a as b)` but of groups")?;
        let names: HashSet<Name> = own.iter().map(|member| member.name).collect();
        let has_all =
            wanted.iter().all(|member| names.contains(&member.name) || self.is_mark(member));
        self.charge(size_of_val(own) + size_of_val(wanted));
        Ok(has_all)
    }

    /// A reference to one of a group's variables, private or not.
    pub(super) fn member_at(&self, group: &Value, position: usize) -> Outcome<Value> {
        let (handle, members) = (group.handle().zip(self.members(group)))
            .ok_or("not supported: `read from` but of a group")?;
        let mut variables = members
            .iter()
            .filter(|it| !matches!(it.value, Value::Routine(..)) && !self.is_mark(it));
        let name = variables.nth(position).ok_or("the group has too few variables")?.name;
        Ok(self.reference(Slot::Member(handle, name), name))
    }

    /// Calls a Value or a Set, of the group that is in `place`.
    pub(super) fn access(
        &mut self,
        code: &Code,
        method: Slot,
        place: Slot,
        count: usize,
        has_result: bool,
    ) -> Outcome {
        let parent = self.parent_of(code, place);
        self.call(code, Home::Slot(method), count, false)?;
        self.frame.has_result = has_result;
        parent.map_or(Ok(()), |parent| self.give_parent(code, parent))
    }

    /// The group that the one in `place` is a member of, if that is known.
    fn parent_of(&self, code: &Code, place: Slot) -> Option<Handle> {
        if let Slot::Member(owner, _) = place {
            return Some(owner);
        }
        let [this, parent] = code.this?.map(|name| self.at(self.find(name)?).handle());
        parent.filter(|_| this == self.at(place).handle())
    }

    /// For the method `a.b.c`, the group `a`.
    pub(super) fn parent_for(&self, code: &Code, method: Name) -> Option<Handle> {
        let Origin::Member { owner, .. } = code.names[method].origin else { return None };
        self.parent_of(code, self.find(owner)?)
    }

    /// Lets the routine that has just been called use Link Parent.
    pub(super) fn give_parent(&mut self, code: &Code, parent: Handle) -> Outcome {
        code.this.map_or(Ok(()), |[_, name]| self.variables.add(name, false, Value::Object(parent)))
    }

    /// Calls an operator of a copy of a group, with any other operand.
    pub(super) fn operate(
        &mut self,
        code: &Code,
        group: &Value,
        name: &str,
        right: Option<Value>,
    ) -> Outcome {
        let copy = self.copy_group(group, 0)?;
        let method = self.method(code, &copy, name).ok_or("the group has no such operator")?;
        let count = usize::from(right.is_some());
        self.operands.extend(right);
        self.call(code, Home::Slot(method), count, false)
    }

    /// A value as a variable or a container keeps it: a group is copied, and an array gets an
    /// identity, which pointers can share.
    #[inline]
    pub(super) fn kept(&mut self, value: Value) -> Outcome<Value> {
        match value {
            Value::Array(_) => Ok(self.create(Object::Array(value))),
            _ => self.unshared(value),
        }
    }

    /// Copies a group, and leaves all else as it is.
    #[inline]
    pub(super) fn unshared(&mut self, value: Value) -> Outcome<Value> {
        if self.is_group(&value) { self.copy_group(&value, 0) } else { Ok(value) }
    }

    fn copy_group(&mut self, group: &Value, depth: usize) -> Outcome<Value> {
        if depth == MAX_DEPTH || self.allocated > MAX_STEP_BYTES {
            return Err(too_much_to_copy());
        }
        let mut members = self.members(group).unwrap_or_default().to_vec();
        self.charge(size_of_val(&members[..]));
        for Variable { name, value, .. } in &mut members {
            if self.is_group(value) {
                *value = self.copy_group(value, depth + 1)?;
            } else if self.script.code.names[*name].variable.is_some() && value.handle().is_some() {
                let array = self.copy_array(value, depth + 1)?;
                *value = self.kept(array)?;
            }
        }
        Ok(self.create(Object::Group(members)))
    }

    /// An array's items as they now are, with copies of any groups and inner arrays among them.
    pub(super) fn copy_array(&mut self, array: &Value, depth: usize) -> Outcome<Value> {
        self.copy_items(array, depth, self.script.code.this.is_some())
    }

    pub(super) fn copy_items(
        &mut self,
        array: &Value,
        depth: usize,
        groups_too: bool,
    ) -> Outcome<Value> {
        let mut copy = self.heap.unboxed(array).clone();
        if !groups_too && self.inner_arrays.is_empty() {
            return Ok(copy);
        }
        self.charge(size(&copy));
        if depth >= MAX_DEPTH || self.allocated > MAX_STEP_BYTES {
            return Err(too_much_to_copy());
        }
        let Value::Array(array) = &mut copy else { return Ok(copy) };
        for offset in 0..array.items.values().len() {
            let item = match &array.items.values()[offset] {
                group if groups_too && self.is_group(group) => self.copy_group(group, depth)?,
                inner @ Value::Object(handle) if self.inner_arrays.contains(handle) => {
                    let items = self.copy_items(inner, depth + 1, groups_too)?;
                    let inner = self.kept(items)?;
                    self.note_inner(&inner);
                    inner
                }
                _ => continue,
            };
            Arc::make_mut(array).items.set(offset, item)?;
        }
        Ok(copy)
    }

    /// Gives a group the members of a copy of another, and keeps those that are final or only its own.
    pub(super) fn merge(&mut self, group: &Value, other: &Value) -> Outcome {
        let copy = self.copy_group(other, 0)?;
        let mut added = self.members(&copy).unwrap_or_default().to_vec();
        if let Some(Object::Group(members)) = self.heap.get_mut(group) {
            let finals: HashSet<Name> =
                members.iter().filter(|old| old.is_constant).map(|old| old.name).collect();
            added.retain(|new| !finals.contains(&new.name));
            let names: HashSet<Name> = added.iter().map(|new| new.name).collect();
            members.retain(|old| !names.contains(&old.name));
            members.extend(added);
        }
        Ok(())
    }
}

fn too_much_to_copy() -> String {
    format!("a copy is at most {MAX_DEPTH} deep, and of at most {} MB", MAX_STEP_BYTES >> 20)
}
