//! Arrays in square brackets, which grow to take what is stored in them.

use std::sync::Arc;

use super::heap::Object;
use super::memory::{VALUE_BYTES, size};
use super::value::{Array, Value, check_count};
use super::{M2000, Outcome};
use crate::toolchain::m2000::code::ItemType;

const NOT_CELLS: &str = "not supported: square brackets after this kind of value";

pub(super) fn cell(array: &Value, index: &Value) -> Outcome<Value> {
    match array {
        Value::Array(array) if array.grows => {
            let item = array.items.values().get(index.count()?).cloned();
            item.ok_or_else(|| "not supported: an index past the end, but for a store".into())
        }
        _ => Err(NOT_CELLS.into()),
    }
}

impl M2000 {
    /// Takes the last index of one or two dimensions, and the first value of every item.
    pub(super) fn make_cells(&mut self, kind: ItemType, dimensions: usize) -> Outcome {
        let fill = self.pop().fitted(kind)?;
        if self.is_group(&fill) {
            return Err("not supported: filling square brackets with a group".into());
        }
        let (fill, length) = (self.kept(fill)?, self.pop().count()?.saturating_add(1));
        let rows = if dimensions == 2 { self.pop().count()?.saturating_add(1) } else { 1 };
        check_count(length.saturating_mul(rows))?;
        let mut made = self.cells_of(vec![fill; length], kind)?;
        if dimensions == 2 {
            self.charge(size(&made) * rows);
            let rows = (0..rows).map(|_| self.kept(made.clone())).collect::<Outcome<_>>()?;
            made = self.cells_of(rows, ItemType::Any)?;
        }
        self.operands.push(made);
        Ok(())
    }

    fn cells_of(&mut self, values: Vec<Value>, kind: ItemType) -> Outcome<Value> {
        self.charge(VALUE_BYTES * values.len());
        Ok(Value::Array(Arc::new(Array { kind, grows: true, ..Array::tuple(values)? })))
    }

    pub(super) fn set_cell(&mut self, pointer: &Value, index: usize, value: Value) -> Outcome {
        let (Some(handle), Some(Object::Array(Value::Array(array)))) =
            (pointer.handle(), self.heap.get_mut(pointer))
        else {
            return Err(NOT_CELLS.into());
        };
        if !array.grows {
            return Err(NOT_CELLS.into());
        }
        let length = array.items.values().len();
        if index >= length {
            check_count(index.saturating_add(1))?;
            let copied = if Arc::strong_count(array) > 1 { length } else { 0 };
            let array = Arc::make_mut(array);
            array.items.extend_to(index + 1, Value::Unset.fitted(array.kind)?);
            array.bounds = vec![(0, index + 1)];
            self.charge(VALUE_BYTES * (copied + index + 1 - length));
        }
        let value = self.kept(value)?;
        self.put_item(handle, index, value)
    }
}
