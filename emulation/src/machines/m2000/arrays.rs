//! Arrays in variables: making them, finding their items, and changing them for all who share them.

use std::sync::Arc;

use super::heap::{Handle, Object};
use super::memory::size;
use super::value::{Array, Value};
use super::variables::{Slot, missing};
use super::{M2000, Outcome};
use crate::toolchain::m2000::code::{Code, Holds, ItemType, Name, Operator, Target};

impl M2000 {
    /// Without a first value, an array that exists keeps its items.
    pub(super) fn dim(
        &mut self,
        code: &Code,
        (name, target): (Name, Target),
        (dimensions, kind): (usize, ItemType),
        fill: Option<Value>,
    ) -> Outcome {
        let limits = self.pop_many(2 * dimensions);
        let holds = code.names[name].holds;
        let is_resized = fill.is_none() && target == Target::Own;
        let fill = match fill {
            Some(fill) => fill.stored_as(holds)?,
            None if holds == Holds::Anything => Value::Unset,
            None => Value::blank(holds == Holds::Text),
        };
        let fill = self.kept(fill)?;
        let old = self.find(name).filter(|_| is_resized).and_then(|slot| self.array(slot).ok());
        let kind = old.filter(|_| kind == ItemType::Any).map_or(kind, |old| old.kind);
        if old.is_some_and(|old| old.kind != kind && !old.items.values().is_empty()) {
            return Err("not supported: giving an array's items another type".into());
        }
        let kept = old.map_or(&[][..], |old| old.items.values());
        let array = Array { kind, ..Array::new(&limits, kept, fill.fitted(kind)?)? };
        let array = Value::Array(Arc::new(array));
        self.charge(size(&array));
        self.store(code, name, target, array)
    }

    pub(super) fn array(&self, slot: Slot) -> Outcome<&Array> {
        match self.heap.unboxed(self.at(slot)) {
            Value::Array(array) => Ok(array),
            other => Err(other.is_not("an array")),
        }
    }

    /// The array `a()`, or else the one that `a` points to.
    pub(super) fn require_array(&self, code: &Code, name: Name) -> Outcome<Slot> {
        let pointer = || self.find(code.names[name].stem?);
        self.find(name).or_else(pointer).ok_or_else(|| missing(code, name))
    }

    /// Takes indices from the operands, and finds the item.
    pub(super) fn pop_offset(&mut self, slot: Slot, indices: usize) -> Outcome<usize> {
        let first = self.operands.len() - indices;
        let offset = self.array(slot)?.offset(&self.operands[first..]);
        self.operands.truncate(first);
        offset
    }

    pub(super) fn set_item(&mut self, slot: Slot, offset: usize, value: Value) -> Outcome {
        let handle = self.at(slot).handle().ok_or_else(|| self.at(slot).is_not("an array"))?;
        let is_whole_array = matches!(value, Value::Array(_));
        let value = self.kept(value)?;
        if is_whole_array {
            self.note_inner(&value);
        }
        self.put_item(handle, offset, value)
    }

    /// Notes an item that is about to go in an array, if it is an array that Dim made.
    pub(super) fn note_inner(&mut self, item: &Value) {
        if matches!(self.heap.unboxed(item), Value::Array(array) if !array.is_tuple && !array.grows)
        {
            self.inner_arrays.extend(item.handle());
        }
    }

    pub(super) fn put_item(&mut self, handle: Handle, offset: usize, value: Value) -> Outcome {
        let Some(Object::Array(Value::Array(array))) = self.heap.at_mut(handle) else {
            return Err("the array has gone".into());
        };
        let copied =
            if Arc::strong_count(array) > 1 { size_of_val(array.items.values()) } else { 0 };
        let value = value.fitted(array.kind)?;
        Arc::make_mut(array).items.set(offset, value)?;
        self.charge(copied);
        Ok(())
    }

    /// Gives new items to the array that `pointer` points to.
    pub(super) fn refill(&mut self, pointer: &Value, mut items: Value) -> Outcome {
        if let Value::Array(old) = self.heap.unboxed(pointer) {
            self.retype(&mut items, old.is_tuple);
        }
        match (self.heap.get_mut(pointer), &items) {
            (Some(Object::Array(old)), Value::Array(_)) => *old = items,
            (Some(Object::Array(_)), _) => return Err(items.is_not("an array")),
            _ => return Err(pointer.is_not("an array")),
        }
        Ok(())
    }

    /// `a += 1` and the like change each of an array's numbers.
    pub(super) fn combine_items(
        &mut self,
        pointer: &Value,
        operator: Operator,
        right: &Value,
    ) -> Outcome {
        let Value::Array(mut array) = self.heap.unboxed(pointer).clone() else {
            return Err(pointer.is_not("a number"));
        };
        let is_update = matches!(
            operator,
            Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide
        );
        if !is_update || !right.is_number() {
            return Err("expected a number, found an array".into());
        }
        self.charge(size_of_val(array.items.values()));
        let Array { items, kind, .. } = Arc::make_mut(&mut array);
        for offset in 0..items.values().len() {
            if items.values()[offset].is_number() {
                items
                    .set(offset, items.values()[offset].combine(operator, right)?.fitted(*kind)?)?;
            }
        }
        self.refill(pointer, Value::Array(array))
    }

    /// Makes an array a tuple, or no longer one.
    pub(super) fn retype(&mut self, value: &mut Value, is_tuple: bool) {
        if let Value::Array(array) = value
            && array.is_tuple != is_tuple
        {
            self.charge(if Arc::strong_count(array) > 1 {
                size_of_val(array.items.values())
            } else {
                0
            });
            Arc::make_mut(array).is_tuple = is_tuple;
        }
    }
}
