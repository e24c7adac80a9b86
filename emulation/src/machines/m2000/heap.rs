//! Objects, which unlike other values are shared: a value holds only an object's number.
//!
//! They can hold each other, so they are freed by tracing, whenever memory is counted.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::Outcome;
use super::buffers::Buffer;
use super::layouts::{Layout, Part};
use super::value::{Items, Value};
use super::variables::Variable;

pub(super) type Handle = usize;

#[derive(Clone)]
pub(super) enum Object {
    Inventory(Inventory),
    Stack(VecDeque<Value>),
    /// A stack whose items are the current stack, for the length of a block.
    Lent,
    Iterator(Cursor),
    /// Holds a [`Value::Array`].
    Array(Value),
    Group(Vec<Variable>),
    Buffer(Buffer),
    Structure(Arc<Layout>),
    /// Some of a buffer, between two steps into it.
    Part(Value, Part),
}

#[derive(Clone, Default)]
pub(super) struct Inventory {
    /// Each key and its value.
    pub entries: Vec<[Value; 2]>,
    /// Where each key is among the entries; for a repeated key, where it last is.
    pub positions: HashMap<Arc<str>, usize>,
    /// A queue may repeat a key.
    pub is_queue: bool,
    /// What Exist last found.
    pub found: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Cursor {
    pub over: Value,
    /// Counted from 1, or back from -1, and so placed afresh as the container grows.
    pub ends: [i64; 2],
    pub position: Option<usize>,
    /// How many results `#Map` has had so far.
    pub mapped: usize,
}

impl Cursor {
    /// The position that follows another, or with none the first, among so many items.
    pub fn after(&self, position: Option<usize>, length: usize) -> Option<usize> {
        let [first, last] =
            self.ends.map(|end| if end < 0 { length as i64 + end } else { end - 1 });
        let next = match position {
            None => first,
            Some(at) if at >= length || at as i64 == last => return None,
            Some(at) => at as i64 + last.cmp(&(at as i64)) as i64,
        };
        usize::try_from(next).ok().filter(|&next| next < length)
    }
}

impl Object {
    pub fn values(&self) -> Box<dyn Iterator<Item = &Value> + '_> {
        match self {
            Self::Inventory(inventory) => Box::new(inventory.entries.iter().flatten()),
            Self::Stack(items) => Box::new(items.iter()),
            Self::Array(items) => Box::new(std::iter::once(items)),
            Self::Group(members) => Box::new(members.iter().map(|member| &member.value)),
            Self::Part(buffer, _) => Box::new(std::iter::once(buffer)),
            Self::Lent | Self::Buffer(_) | Self::Structure(_) => Box::new(std::iter::empty()),
            Self::Iterator(cursor) => Box::new(std::iter::once(&cursor.over)),
        }
    }
}

/// A clone shares each object until it changes.
#[derive(Clone, Default)]
pub(super) struct Heap {
    objects: Vec<Option<Arc<Object>>>,
    free: Vec<Handle>,
}

impl Heap {
    /// About what an empty object takes.
    pub const OBJECT_BYTES: usize = 256;

    pub fn add(&mut self, object: Object) -> Value {
        let handle = self.free.pop().unwrap_or_else(|| {
            self.objects.push(None);
            self.objects.len() - 1
        });
        self.objects[handle] = Some(Arc::new(object));
        Value::Object(handle)
    }

    pub fn at(&self, handle: Handle) -> Option<&Object> {
        self.objects[handle].as_deref()
    }

    pub fn at_mut(&mut self, handle: Handle) -> Option<&mut Object> {
        self.objects[handle].as_mut().map(Arc::make_mut)
    }

    #[inline]
    pub fn get(&self, value: &Value) -> Option<&Object> {
        if let Value::Object(handle) = value { self.at(*handle) } else { None }
    }

    pub fn get_mut(&mut self, value: &Value) -> Option<&mut Object> {
        if let Value::Object(handle) = value { self.at_mut(*handle) } else { None }
    }

    /// An array object's items, or any other value as it is.
    #[inline]
    pub fn unboxed<'a>(&'a self, value: &'a Value) -> &'a Value {
        if let Some(Object::Array(items)) = self.get(value) { items } else { value }
    }

    pub fn inventory(&mut self, value: &Value) -> Outcome<&mut Inventory> {
        match self.get_mut(value) {
            Some(Object::Inventory(inventory)) => Ok(inventory),
            _ => Err(value.is_not("an inventory")),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.objects.iter().flatten().flat_map(|object| object.values())
    }

    /// Less those of the objects' values.
    pub fn bytes(&self) -> usize {
        let own = |object: &Arc<Object>| match &**object {
            Object::Buffer(buffer) => buffer.bytes.len() + buffer.item.bytes(),
            Object::Structure(layout) => layout.bytes(),
            Object::Group(members) => size_of_val(&members[..]),
            _ => 0,
        };
        self.objects.iter().flatten().map(|object| Self::OBJECT_BYTES + own(object)).sum()
    }

    /// For each handle, whether `roots` lead to it.
    pub fn trace<'a>(&'a self, roots: impl Iterator<Item = &'a Value>) -> Vec<bool> {
        let mut reached = vec![false; self.objects.len()];
        let mut seen: HashSet<*const Items> = HashSet::new();
        let leads_on =
            |value: &&Value| !matches!(value, Value::Number(_) | Value::Typed(_) | Value::Text(_));
        let mut waiting: Vec<&Value> = roots.filter(leads_on).collect();
        while let Some(value) = waiting.pop() {
            if let Some(handle) = value.handle() {
                if !std::mem::replace(&mut reached[handle], true) {
                    let held = self.at(handle).into_iter().flat_map(Object::values);
                    waiting.extend(held.filter(leads_on));
                }
            } else if let Some(items) = value.items().filter(|&items| seen.insert(items)) {
                waiting.extend(items.values().iter().filter(leads_on));
            }
        }
        reached
    }

    /// The objects that one leads to directly, once for each way that it does.
    pub fn held_by(&self, handle: Handle) -> Vec<Handle> {
        let (mut held, mut seen) = (Vec::new(), HashSet::<*const Items>::new());
        let mut waiting: Vec<&Value> =
            self.at(handle).into_iter().flat_map(Object::values).collect();
        while let Some(value) = waiting.pop() {
            held.extend(value.handle());
            waiting.extend(
                value
                    .items()
                    .filter(|&items| seen.insert(items))
                    .into_iter()
                    .flat_map(Items::values),
            );
        }
        held
    }

    pub fn keep(&mut self, reached: &[bool]) {
        for (handle, object) in self.objects.iter_mut().enumerate() {
            if !reached[handle] && object.take().is_some() {
                self.free.push(handle);
            }
        }
    }
}
