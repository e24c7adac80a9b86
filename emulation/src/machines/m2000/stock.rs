//! Stock, which treats a run of an array's items as a record.

use super::heap::{Handle, Object};
use super::memory::VALUE_BYTES;
use super::value::Value;
use super::variables::Slot;
use super::{M2000, Outcome};
use crate::toolchain::m2000::code::Holds;
use crate::toolchain::m2000::library::Command;

impl M2000 {
    /// The array and the offset that `first` refers to, if `count` items fit from there.
    fn run_of(&self, first: &Value, count: usize) -> Outcome<(Handle, usize)> {
        if let Value::Reference(to) = first
            && let Slot::Item(handle, offset) = to.0
            && let Some(Object::Array(Value::Array(array))) = self.heap.at(handle)
        {
            let fits = offset.saturating_add(count) <= array.items.values().len();
            return if fits {
                Ok((handle, offset))
            } else {
                Err("the array has too few items".into())
            };
        }
        Err(first.is_not("an array's item"))
    }

    /// The item that is so many after `first`.
    pub(super) fn stocked(&self, first: &Value, after: usize) -> Outcome<Value> {
        let (array, offset) = self.run_of(first, after + 1)?;
        Ok(self.at(Slot::Item(array, offset + after)).clone())
    }

    pub(super) fn stock(&mut self, command: Command, first: &Value, rest: &[Value]) -> Outcome {
        let count = if command == Command::StockIn { rest.len() } else { rest[0].count()? };
        self.run_of(first, count)?;
        self.charge(VALUE_BYTES * count);
        let (to, values) = match command {
            Command::StockIn => (first, rest.to_vec()),
            Command::StockSweep => (first, vec![rest[1].clone(); count]),
            // All are read first, since the runs may overlap.
            _ => (&rest[1], (0..count).map(|at| self.stocked(first, at)).collect::<Outcome<_>>()?),
        };
        let (array, start) = self.run_of(to, count)?;
        (start..).zip(values).try_for_each(|(offset, value)| {
            let value = self.kept(value.stored_as(Holds::Anything)?)?;
            self.put_item(array, offset, value)
        })
    }
}
