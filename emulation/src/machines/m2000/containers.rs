//! The built-in functions of arrays, stack objects, inventories and iterators.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use super::format::plain;
use super::heap::{Cursor, Heap, Inventory, Object};
use super::inventories::key;
use super::memory::{VALUE_BYTES, size};
use super::value::{Array, Value, check_count};
use super::{M2000, Outcome};
use crate::toolchain::m2000::library::Function;

pub(super) const LENT: &str = "not supported: using a stack object inside its own block";
/// The real language may give whichever item was last used.
const NOT_FOUND: &str =
    "not supported: `eval()` of an inventory, but of the item that Exist has just found";

impl M2000 {
    /// `None` if the function is not one of these.
    pub(super) fn of_containers(
        &mut self,
        function: Function,
        arguments: &[Value],
    ) -> Outcome<Option<Value>> {
        use Function as F;
        let object = arguments.first().and_then(|first| self.heap.get(first));
        Ok(Some(match (function, arguments, object) {
            (F::Inventory | F::Queue, ..) => {
                let is_queue = function == F::Queue;
                self.create(Object::Inventory(Inventory { is_queue, ..Inventory::default() }))
            }
            (F::Stack, ..) => {
                let items = self.spread(arguments.to_vec())?;
                self.create(Object::Stack(items.into()))
            }
            (F::MergeStacks | F::TakeItems, [stack, count], _) if count.is_number() => {
                // A negative count is from the bottom, which a copy then starts with.
                let (count, mut items) = (count.integer()?, self.items_of(stack)?);
                let wanted = items.len().min(count.unsigned_abs() as usize);
                let first = if count < 0 { items.len() - wanted } else { 0 };
                let mut taken: VecDeque<_> = items.drain(first..first + wanted).collect();
                if count < 0 && function == F::MergeStacks {
                    taken.make_contiguous().reverse();
                }
                match self.heap.get_mut(stack).filter(|_| function == F::TakeItems) {
                    Some(Object::Stack(rest)) => *rest = items.into(),
                    Some(Object::Lent) => return Err(LENT.into()),
                    _ => {}
                }
                self.create(Object::Stack(taken))
            }
            (F::Eval, [value], _)
                if value.is_number() || matches!(value, Value::Enumerated(..)) =>
            {
                value.clone()
            }
            (F::EvalText, [Value::Enumerated(of, at)], _) => of.name_of(*at).into(),
            (F::Len | F::Position, [Value::Enumerated(_, at)], _) => (*at).into(),
            (F::Each, [Value::Enumerated(of, _), ends @ ..], _) => {
                let all = of.all()?;
                self.charge(size(&all));
                return self.of_containers(function, &[&[all], ends].concat());
            }
            (F::Eval, [Value::Weak(to) | Value::Reference(to)], _) => {
                self.at(self.referent(to)?).clone()
            }
            (F::Eval, [_, position], Some(Object::Inventory(inventory))) => {
                let position = position.count()?;
                inventory.entries.get(position).ok_or_else(|| outside(position))?[0].clone()
            }
            (F::Eval, [Value::Pointer(group)], _) => Value::Object(*group),
            (F::FoundAt | F::FoundKey, [container], object) => {
                let (over, position) = match object {
                    Some(Object::Inventory(inventory)) => {
                        (container, inventory.found.ok_or(NOT_FOUND)?)
                    }
                    _ => self.cursor(container)?,
                };
                let arguments = [over.clone(), position.into()];
                if function == F::FoundKey {
                    return self.of_containers(F::EvalText, &arguments);
                }
                position.into()
            }
            (F::MergeStacks, ..) => {
                let items = self.joined(arguments)?;
                self.create(Object::Stack(items.into()))
            }
            (F::TakeStack, ..) => {
                let items = mem::take(&mut self.stack);
                self.create(Object::Stack(items))
            }
            (F::Spread, [Value::Text(_)], _) => {
                return Err("not supported: a stack in a string".into());
            }
            (F::Spread, [container], _) => {
                Value::Spread(Arc::new(Array::tuple(self.drained(container)?)?))
            }
            (F::Cons, ..) => {
                let all = tuple(self.joined(arguments)?)?;
                self.copy_items(&all, 0, false)?
            }
            // These copy only the array that they are applied to.
            (F::Followed, [list, rest @ ..], _) => {
                let lists = [&[self.copy_items(list, 0, false)?], rest].concat();
                tuple(self.joined(&lists)?)?
            }
            (F::Preceded, [list, first], _) => {
                let lists = [first.clone(), self.copy_items(list, 0, false)?];
                tuple(self.joined(&lists)?)?
            }
            (F::Eval, [array @ Value::Array(_)], _) => array.clone(),
            (F::Car, [list], _) => tuple(self.item_at(list, 0).into_iter().collect())?,
            (F::Cdr, [list], _) => tuple(self.items_of(list)?.into_iter().skip(1).collect())?,

            (F::Len, [container], _) if !matches!(container, Value::Text(_)) => {
                self.length_of(container)?.into()
            }
            (F::Each, [over, ends @ ..], _) => {
                self.length_of(over)?;
                let over = self.source_of(over).clone();
                let end =
                    |index: usize, default| ends.get(index).map_or(Ok(default), Value::integer);
                let ends = [end(0, 1)?, end(1, -1)?];
                self.create(Object::Iterator(Cursor { over, ends, position: None, mapped: 0 }))
            }
            (F::Resume, [iterator], _) => {
                if !self.step_on(iterator)?
                    && let Some(Object::Iterator(cursor)) = self.heap.get_mut(iterator)
                {
                    cursor.position = Some(usize::MAX);
                }
                iterator.clone()
            }

            (F::Advance, [iterator], _) => self.step_on(iterator)?.into(),
            (F::Position, [iterator], _) => self.cursor(iterator)?.1.into(),
            (F::Item | F::StackItem | F::Eval | F::EvalText, [it], Some(Object::Iterator(_))) => {
                let (over, position) = self.cursor(it)?;
                as_text_if(function == F::EvalText, self.item_at(over, position)?)
            }
            (F::Item | F::Copied, [list], Some(Object::Stack(_) | Object::Inventory(_))) => {
                tuple(self.drained(list)?)?
            }
            (F::Item, [cells @ Value::Array(array)], _) if array.grows => {
                tuple(self.items_of(cells)?)?
            }
            (F::Copied, [array @ Value::Array(_)], _) => self.copy_array(array, 0)?,
            (F::Keys, _, Some(Object::Inventory(inventory))) => {
                tuple(inventory.entries.iter().map(|[key, _]| key.clone()).collect())?
            }
            (F::Item, [Value::Array(array), indices @ ..], _)
                if indices.len() > 1
                    || indices.len() == 1 && matches!(array.bounds[..], [(low, _)] if low != 0) =>
            {
                array.items.values()[array.offset(indices)?].clone()
            }
            (F::Item, [container, index @ ..], _) if index.len() < 2 => {
                self.item_at(container, index.first().map_or(Ok(0), Value::count)?)?
            }
            (F::StackItem, [stack, position @ ..], Some(_)) => {
                let position = position.first().map_or(Ok(1), Value::count)?;
                self.item_at(stack, position.checked_sub(1).ok_or("the stack has no item 0")?)?
            }
            (F::Exist, [container, wanted, which], _) => {
                self.exist_among_alike(container, wanted, which.integer()?)?
            }
            (F::Exist, [container, wanted], _) => {
                let inventory = self.heap.inventory(container)?;
                inventory.found = inventory.positions.get(&key(wanted)?).copied();
                inventory.found.is_some().into()
            }
            (F::Eval | F::EvalText, [container], Some(Object::Inventory(inventory))) => {
                let position = inventory.found.ok_or(NOT_FOUND)?;
                as_text_if(function == F::EvalText, self.item_at(container, position)?)
            }
            (F::EvalText, [container, position], Some(object)) => {
                let over = if let Object::Iterator(it) = object { &it.over } else { container };
                let (over, position) = (over.clone(), position.count()?);
                let entry = self.heap.inventory(&over)?.entries.get(position);
                Value::Text(key(&entry.ok_or_else(|| outside(position))?[0])?)
            }
            (F::Eval | F::EvalText, ..) => {
                return Err("not supported: `eval()` or `eval$()` of this kind of value".into());
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn create(&mut self, object: Object) -> Value {
        self.charge(Heap::OBJECT_BYTES);
        self.heap.add(object)
    }

    /// What an iterator goes through, or any other value as it is.
    fn source_of<'a>(&'a self, value: &'a Value) -> &'a Value {
        if let Some(Object::Iterator(cursor)) = self.heap.get(value) { &cursor.over } else { value }
    }

    pub(super) fn length_of(&self, container: &Value) -> Outcome<usize> {
        let container = self.heap.unboxed(self.source_of(container));
        match (container, self.heap.get(container)) {
            (Value::Array(array), _) => Ok(array.items.values().len()),
            (_, Some(Object::Stack(items))) => Ok(items.len()),
            (_, Some(Object::Inventory(inventory))) => Ok(inventory.entries.len()),
            (_, Some(Object::Lent)) => Ok(self.lent(container)?.len()),
            _ => Err(container.is_not("an array, a stack or an inventory")),
        }
    }

    /// Positions count from 0.
    pub(super) fn item_at(&self, container: &Value, position: usize) -> Outcome<Value> {
        self.length_of(container)?;
        let container = self.heap.unboxed(self.source_of(container));
        let item = match self.heap.get(container) {
            Some(Object::Stack(items)) => items.get(position),
            Some(Object::Lent) => self.lent(container)?.get(position),
            Some(Object::Inventory(inventory)) => inventory.entries.get(position).map(|it| &it[1]),
            _ => container.items().and_then(|items| items.values().get(position)),
        };
        item.cloned().ok_or_else(|| outside(position))
    }

    pub(super) fn items_of(&mut self, container: &Value) -> Outcome<Vec<Value>> {
        let length = self.length_of(container)?;
        self.charge(VALUE_BYTES * length);
        if let Some(Object::Iterator(cursor)) = self.heap.get(container) {
            let positions = std::iter::successors(cursor.after(None, length), |&at| {
                cursor.after(Some(at), length)
            });
            return positions.map(|position| self.item_at(container, position)).collect();
        }
        (0..length).map(|position| self.item_at(container, position)).collect()
    }

    /// A stack gives its items up; other containers keep theirs.
    fn drained(&mut self, container: &Value) -> Outcome<Vec<Value>> {
        let items = self.items_of(container)?;
        match self.heap.get_mut(container) {
            Some(Object::Stack(stack)) => *stack = VecDeque::new(),
            Some(Object::Lent) => return Err(LENT.into()),
            _ => {}
        }
        Ok(items)
    }

    pub(super) fn joined(&mut self, containers: &[Value]) -> Outcome<Vec<Value>> {
        let mut items = Vec::new();
        for container in containers {
            check_count(items.len() + self.length_of(container)?)?;
            items.extend(self.items_of(container)?);
        }
        Ok(items)
    }

    /// Puts the items of each `!container` in its place.
    pub(super) fn spread(&mut self, arguments: Vec<Value>) -> Outcome<Vec<Value>> {
        if !arguments.iter().any(|argument| matches!(argument, Value::Spread(_))) {
            return Ok(arguments);
        }
        let mut values = Vec::new();
        for argument in arguments {
            match argument {
                Value::Spread(array) => values.extend_from_slice(array.items.values()),
                other => values.push(other),
            }
            check_count(values.len())?;
        }
        self.charge(VALUE_BYTES * values.len());
        Ok(values)
    }

    /// An iterator's container, and where it stands in it.
    fn cursor(&self, iterator: &Value) -> Outcome<(&Value, usize)> {
        let Some(Object::Iterator(cursor)) = self.heap.get(iterator) else {
            return Err(iterator.is_not("an iterator"));
        };
        Ok((&cursor.over, cursor.position.ok_or("not supported: an iterator that is in no While")?))
    }

    /// Whether there is another item. If not, the iterator is ready to start again.
    fn step_on(&mut self, iterator: &Value) -> Outcome<bool> {
        let Some(Object::Iterator(cursor)) = self.heap.get(iterator) else {
            return Ok(iterator.number()? != 0.0);
        };
        let (over, next) =
            (cursor.over.clone(), cursor.after(cursor.position, self.length_of(&cursor.over)?));
        // An iterator moves an inventory's own place too.
        if next.is_some()
            && let Some(Object::Inventory(inventory)) = self.heap.get_mut(&over)
        {
            inventory.found = next;
        }
        if let Some(Object::Iterator(cursor)) = self.heap.get_mut(iterator) {
            cursor.position = next;
        }
        Ok(next.is_some())
    }
}

pub(super) fn tuple(values: Vec<Value>) -> Outcome<Value> {
    Ok(Value::Array(Arc::new(Array::tuple(values)?)))
}

/// Under a name that ends in `$`, an inventory gives its numbers as strings.
pub(super) fn as_text_if(is_text: bool, value: Value) -> Value {
    match value {
        Value::Enumerated(of, at) if is_text => of.name_of(at).into(),
        _ if is_text && let Ok(number) = value.numeric() => plain(number).as_str().into(),
        other => other,
    }
}

fn outside(position: usize) -> String {
    format!("the index {position} is outside the items")
}
