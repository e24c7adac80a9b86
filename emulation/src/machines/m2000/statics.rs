//! Static variables. A routine has a set of them for each chain of calls that leads to it.

use std::collections::HashMap;
use std::sync::Arc;

use super::heap::Object;
use super::value::Value;
use super::variables::Variable;
use super::{M2000, Outcome};
use crate::toolchain::m2000::code::{Code, Name};

/// For each chain of routines, a group whose members are the last one's static variables.
pub(super) type Statics = HashMap<Vec<usize>, Value>;

impl M2000 {
    /// The routines that are running, but for subs, which are part of their callers.
    fn chain(&mut self, code: &Code) -> Vec<usize> {
        self.charge(size_of::<usize>() * self.callers.len());
        let routines = self.callers.iter().chain([&self.frame]).map(|frame| frame.routine);
        routines.filter(|&routine| !code.routines[routine].is_sub).collect()
    }

    pub(super) fn make_static(&mut self, code: &Code, name: Name, first: Value) -> Outcome {
        let (first, chain) = (self.kept(first)?, self.chain(code));
        if chain.split_last().is_some_and(|(last, callers)| callers.contains(last)) {
            return Err("not supported: `static` in a routine that has called itself".into());
        }
        if code.this.is_some_and(|[this, _]| self.find_own(this).is_some()) {
            return Err("not supported: `static` in a group's routine".into());
        }
        let owner = match self.statics.get(&chain) {
            Some(owner) => owner.clone(),
            None => self.create(Object::Group(Vec::new())),
        };
        if self.member(&owner, name).is_none()
            && let Some(Object::Group(members)) = self.heap.get_mut(&owner)
        {
            members.push(Variable::new(name, first));
        }
        let slot = self.member(&owner, name).ok_or("the static variable has gone")?;
        self.statics.insert(chain, owner);
        self.alias(name, Value::Reference(Arc::new((slot, name))))
    }

    /// Forgets those of the running routine, and of all that it has called.
    pub(super) fn clear_statics(&mut self, code: &Code) {
        if !self.statics.is_empty() {
            let chain = self.chain(code);
            self.charge(size_of_val(&chain[..]) * self.statics.len());
            self.statics.retain(|other, _| !other.starts_with(&chain));
        }
    }
}
