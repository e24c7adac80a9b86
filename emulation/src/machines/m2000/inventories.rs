//! Reading an inventory by its name, and the commands that change a container.

use std::sync::Arc;

use super::arithmetic::convert;
use super::containers::{as_text_if, tuple};
use super::format::{leading_digits, leading_number};
use super::heap::{Inventory, Object};
use super::memory::size;
use super::printing::shown;
use super::value::{Array, Items, Value, check_count};
use super::variables::{Slot, missing};
use super::{M2000, Outcome};
use crate::toolchain::m2000::REMOVE;
use crate::toolchain::m2000::code::{Code, Holds, Name};
use crate::toolchain::m2000::library::Command;
use crate::toolchain::m2000::number::Number;

/// About what a key and its value add to an inventory.
const ENTRY_BYTES: usize = 160;

/// `100` and `"100"` are the same key.
pub(super) fn key(value: &Value) -> Outcome<Arc<str>> {
    match value.plain() {
        _ if value.is_number() => shown(value).map(Arc::from),
        Value::Text(text) => Ok(text.clone()),
        _ => Err(value.is_not("a key")),
    }
}

/// A key that sorts as it would if each run of digits in it were a number.
pub(super) fn by_its_numbers(key: &str) -> String {
    let characters: Vec<char> = key.chars().collect();
    let runs = characters.chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit());
    let mut ranked = String::new();
    for run in runs {
        let zeros = run.iter().take_while(|&&digit| digit == '0').count();
        if run[0].is_ascii_digit() {
            ranked.extend(['0', char::from((run.len() - zeros).min(127) as u8)]);
        }
        ranked.extend(&run[zeros..]);
    }
    ranked
}

impl Inventory {
    fn position(&self, wanted: &Value) -> Outcome<usize> {
        let position = self.positions.get(&key(wanted)?).copied();
        position.ok_or_else(|| "the inventory has no such key".into())
    }

    fn append(&mut self, new: &Value, value: &Value) -> Outcome {
        let spelling = key(new)?;
        if !self.is_queue && self.positions.contains_key(&spelling) {
            return Err("the inventory already has this key".into());
        }
        check_count(self.entries.len() + 1)?;
        self.positions.insert(spelling, self.entries.len());
        self.entries.push([new.clone(), value.clone()]);
        Ok(())
    }

    fn refill(&mut self, entries: &[[Value; 2]]) -> Outcome {
        *self = Self { is_queue: self.is_queue, ..Self::default() };
        entries.iter().try_for_each(|[key, value]| self.append(key, value))
    }

    /// The last entry takes the place of the one that goes.
    fn delete(&mut self, unwanted: &Value) -> Outcome {
        if self.is_queue {
            return Err("a key cannot be deleted from a queue".into());
        }
        let position = self.position(unwanted)?;
        self.entries.swap_remove(position);
        self.positions.remove(&key(unwanted)?);
        if let Some([moved, _]) = self.entries.get(position) {
            self.positions.insert(key(moved)?, position);
        }
        self.found = None;
        Ok(())
    }
}

impl M2000 {
    /// The inventory in the variable `a`, for the name `a()` or `a$()`.
    pub(super) fn inventory_named(&self, code: &Code, name: Name) -> Option<Value> {
        let value = self.at(self.find(code.names[name].stem?)?);
        matches!(self.heap.get(value), Some(Object::Inventory(_))).then(|| value.clone())
    }

    /// `a(key)`, or `a(position!)` if not `by_key`.
    pub(super) fn look_up(&mut self, code: &Code, name: Name, by_key: bool) -> Outcome {
        let container = self.inventory_named(code, name).ok_or_else(|| missing(code, name))?;
        let wanted = self.pop();
        self.charge(size(&wanted));
        let position = match by_key {
            true => self.heap.inventory(&container)?.position(&wanted)?,
            false => wanted.count()?,
        };
        let value = self.item_at(&container, position)?;
        if matches!(self.heap.get(&container), Some(Object::Inventory(it)) if it.found.is_some_and(|at| at != position))
        {
            self.heap.inventory(&container)?.found = None;
        }
        self.operands.push(as_text_if(code.names[name].holds == Holds::Text, value));
        Ok(())
    }

    /// Append, Return, Delete, Drop, Clear or Sort, on a variable.
    pub(super) fn change(&mut self, command: Command, slot: Slot, entry: &[Value]) -> Outcome {
        let container = &self.at(slot).clone();
        match (command, self.heap.get(container), entry) {
            (Command::Clear, Some(Object::Inventory(Inventory { is_queue, .. })), _) => {
                let empty = Inventory { is_queue: *is_queue, ..Inventory::default() };
                let empty = self.create(Object::Inventory(empty));
                self.put(slot, empty)
            }
            (Command::Clear, None, _) if container.is_number() => {
                self.put(slot, convert(Number::Double(0.0), container.numeric()?.kind())?)
            }
            (Command::Clear, None, _) if container.text().is_ok() => self.put(slot, "".into()),
            (Command::Clear, Some(Object::Array(_)), _) => {
                let empty = self.kept(tuple(Vec::new())?)?;
                self.put(slot, empty)
            }
            (Command::Clear, Some(Object::Stack(_)), _) => {
                let empty = self.create(Object::Stack([].into()));
                self.put(slot, empty)
            }
            (Command::Clear, ..) if matches!(container, Value::Pointer(_)) => {
                let null = self.pointer_to(&Value::Number(0.0))?;
                self.put(slot, null)
            }
            (Command::Clear, ..)
                if let Some(remove) = self.method(&self.script.code, container, REMOVE) =>
            {
                self.call_remove(remove)
            }
            (Command::Clear, ..) => Err("not supported: `clear` of this kind of value".into()),
            (Command::DropLast, _, [count]) => {
                let (count, inventory) = (count.count()?, self.heap.inventory(container)?);
                let kept = inventory
                    .entries
                    .len()
                    .checked_sub(count)
                    .ok_or("the inventory has too few keys")?;
                let entries = inventory.entries[..kept].to_vec();
                self.charge(ENTRY_BYTES * kept);
                self.heap.inventory(container)?.refill(&entries)
            }
            (Command::Sort, _, [order, kind @ ..]) => {
                self.sort(container, order.number()? != 0.0, kind.first())
            }
            (Command::Append, Some(Object::Array(_)), [more]) => {
                let items = tuple(self.joined(&[container.clone(), more.clone()])?)?;
                self.refill(container, items)
            }
            (Command::Replace, Some(Object::Array(_)), [offset, value]) => {
                self.set_item(slot, offset.count()?, value.clone())
            }
            (Command::Replace, Some(Object::Stack(_)), [position, value]) => {
                let (index, value) = (position.count()?.wrapping_sub(1), self.kept(value.clone())?);
                if let Some(Object::Stack(items)) = self.heap.get_mut(container) {
                    *items.get_mut(index).ok_or("the stack has no such item")? = value;
                }
                Ok(())
            }
            (Command::Replace, Some(Object::Buffer(_)), [index, value, item @ ..]) => {
                self.return_to_buffer(container, index, value, item.first())
            }
            (_, _, [key, value @ ..]) => {
                let value = value.first().map(|value| self.kept(value.clone())).transpose()?;
                self.charge(ENTRY_BYTES + size(key));
                let inventory = self.heap.inventory(container)?;
                match (command, value) {
                    (Command::Append, value) => {
                        inventory.append(key, value.as_ref().unwrap_or(key))
                    }
                    (_, Some(value)) => {
                        inventory.position(key).map(|at| inventory.entries[at][1] = value)
                    }
                    (_, None) => inventory.delete(key),
                }
            }
            _ => Err(container.is_not("an inventory")),
        }
    }

    /// Sorts an array, or an inventory by its keys, which are taken to be of the kind of `like`.
    fn sort(&mut self, container: &Value, is_descending: bool, like: Option<&Value>) -> Outcome {
        if let Value::Array(array) = self.heap.unboxed(container) {
            let mut array = Array::clone(array);
            if array.bounds.len() > 1 {
                return Err("not supported: `sort` of an array with several dimensions".into());
            }
            array.items = Items::new(self.sorted(
                array.items.values().to_vec(),
                is_descending,
                Value::clone,
            )?)?;
            return self.refill(container, Value::Array(Arc::new(array)));
        }
        let inventory = self.heap.inventory(container);
        let entries = inventory
            .or(Err("not supported: `sort` but of an array or an inventory"))?
            .entries
            .clone();
        let entries = self.sorted(entries, is_descending, |[key, _]| match (like, key) {
            (Some(Value::Text(_)), _) => shown(key).unwrap_or_default().as_str().into(),
            (Some(_), Value::Text(text)) if leading_digits(text) == text.trim() => {
                Value::Number(leading_number(text))
            }
            (_, Value::Text(text)) => by_its_numbers(text).as_str().into(),
            _ => key.clone(),
        })?;
        // The real language compares words as Windows does, whatever their case.
        let folded = |entry: &[Value; 2]| match (&entry[0], like) {
            (Value::Text(text), Some(Value::Text(_))) => text.to_lowercase().as_str().into(),
            (Value::Text(text), None) => by_its_numbers(&text.to_lowercase()).as_str().into(),
            _ => Value::Unset,
        };
        let is_astray = |pair: &[[Value; 2]]| match (folded(&pair[0]), folded(&pair[1])) {
            (Value::Text(left), Value::Text(right)) => {
                if is_descending {
                    left < right
                } else {
                    left > right
                }
            }
            _ => false,
        };
        if entries.windows(2).any(is_astray) {
            return Err(
                "not supported: `sort` of keys whose letter case decides their order".into()
            );
        }
        self.heap.inventory(container)?.refill(&entries)
    }

    /// `a(key) = value`, which adds the key if it is new.
    pub(super) fn set_entry(&mut self, container: &Value, wanted: &Value, value: Value) -> Outcome {
        let value = self.kept(value)?;
        self.charge(ENTRY_BYTES + size(wanted));
        let inventory = self.heap.inventory(container)?;
        match inventory.position(wanted) {
            Ok(at) => inventory.entries[at][1] = value,
            Err(_) => inventory.append(wanted, &value)?,
        }
        Ok(())
    }

    /// Finds one of a queue's entries of the same key, counted from 1 or back from -1. For 0 it counts them.
    pub(super) fn exist_among_alike(
        &mut self,
        container: &Value,
        wanted: &Value,
        which: i64,
    ) -> Outcome<Value> {
        self.charge(ENTRY_BYTES * self.length_of(container)?);
        let (wanted, inventory) = (key(wanted), self.heap.inventory(container)?);
        let entries = &inventory.entries;
        let alike: Vec<usize> =
            (0..entries.len()).filter(|&at| key(&entries[at][0]) == wanted).collect();
        let index = match which {
            0 => return Ok(alike.len().into()),
            1.. => which - 1,
            _ => alike.len() as i64 + which,
        };
        inventory.found = usize::try_from(index).ok().and_then(|index| alike.get(index)).copied();
        Ok(inventory.found.is_some().into())
    }
}
