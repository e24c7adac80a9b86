//! Keeps a program's memory and its work in bounds.
//!
//! Values are shared, so their total is not known as they come and go. It is counted each time that
//! a good deal more has been taken, which keeps the counting in proportion to the program's work.

use std::collections::HashSet;
use std::sync::Arc;

use super::value::Value;
use super::{M2000, Outcome};

const MAX_MEGABYTES: usize = 128;
/// What one instruction may take or go through, since memory is counted only between them.
pub(super) const MAX_STEP_BYTES: usize = MAX_MEGABYTES << 20;
const COUNT_EVERY_BYTES: usize = 32 << 20;
const BYTES_PER_CYCLE: usize = 4;
/// About what the allocator and the reference counts add to each string, array or lambda.
const OVERHEAD: usize = 64;
pub(super) const VALUE_BYTES: usize = size_of::<Value>();

/// The bytes that a value points to, less those that its items point to.
pub(super) fn size(value: &Value) -> usize {
    match value {
        Value::Text(text) => OVERHEAD + text.len(),
        Value::Big(big) => OVERHEAD + big.bytes(),
        Value::Bytes(bytes) => OVERHEAD + bytes.len(),
        _ => value.items().map_or(0, |items| OVERHEAD + size_of_val(items.values())),
    }
}

impl M2000 {
    /// Pays for making or going through so many bytes.
    pub(super) fn charge(&mut self, bytes: usize) {
        self.allocated += bytes;
        self.spend((bytes / BYTES_PER_CYCLE) as u64);
    }

    #[inline]
    pub(super) fn check_memory(&mut self) -> Outcome {
        if self.allocated < COUNT_EVERY_BYTES {
            return Ok(());
        }
        self.allocated = 0;
        self.free_all_but(&self.heap.trace(self.roots().chain(&self.awaited())));
        if self.bytes_in_use() > MAX_MEGABYTES << 20 {
            return Err(format!("a program's data takes at most {MAX_MEGABYTES} MB"));
        }
        Ok(())
    }

    pub(super) fn free_all_but(&mut self, reached: &[bool]) {
        self.heap.keep(reached);
        for marked in [&mut self.repointed, &mut self.inner_arrays, &mut self.removable] {
            marked.retain(|&object| reached[object]);
        }
    }

    #[cold]
    pub(super) fn bytes_in_use(&self) -> usize {
        let mut seen = HashSet::new();
        let values = self.roots().chain(self.heap.values());
        let bytes = values.map(|value| VALUE_BYTES + unseen_bytes(value, &mut seen));
        let chains = self.statics.keys().map(|chain| size_of_val(&chain[..]));
        self.heap.bytes() + bytes.chain(chains).sum::<usize>()
    }

    /// The values that the program holds outside any other.
    pub(super) fn roots(&self) -> impl Iterator<Item = &Value> {
        let frames = self.callers.iter().chain([&self.frame]);
        let roots = frames.flat_map(|frame| frame.values()).chain(self.variables.values());
        roots
            .chain(&self.operands)
            .chain(&self.stack)
            .chain(self.statics.values())
            .chain(&self.null)
    }
}

fn unseen_bytes(value: &Value, seen: &mut HashSet<*const ()>) -> usize {
    let (owners, address) = match value {
        Value::Text(text) => (Arc::strong_count(text), Arc::as_ptr(text).cast()),
        Value::Bytes(bytes) => (Arc::strong_count(bytes), Arc::as_ptr(bytes).cast()),
        Value::Enumerated(of, _) => {
            return if seen.insert(Arc::as_ptr(of).cast()) { of.bytes() } else { 0 };
        }
        Value::Array(array) | Value::Spread(array) => {
            (Arc::strong_count(array), Arc::as_ptr(array).cast())
        }
        Value::Big(big) => {
            return if seen.insert(Arc::as_ptr(big).cast()) {
                size(value) + big.rest_bytes()
            } else {
                0
            };
        }
        Value::Routine(_, items) | Value::Named(_, items) => {
            (Arc::strong_count(items), Arc::as_ptr(items).cast())
        }
        _ => return 0,
    };
    if owners > 1 && !seen.insert(address) {
        return 0;
    }
    let items = value.items().map_or(&[][..], |items| items.values());
    size(value) + items.iter().map(|item| unseen_bytes(item, seen)).sum::<usize>()
}
