//! Leaves out the procedures that nothing calls, as MADS does with `-x`.
//!
//! Mad Pascal's output builds in no other way: its library has procedures that name labels of units
//! which the program may not have.

use std::collections::{BTreeMap, BTreeSet};

use super::pass::Pass;
use crate::toolchain::Source;

/// The compiler signs its output. A source written by hand may well run into a procedure that it
/// never names, so none is left out of that.
pub(super) fn is_from_mad_pascal(source: &Source) -> bool {
    let is_signature = |line: &str| line.starts_with(';') && line.contains("Pascal Compiler");
    source.text().lines().take(5).any(is_signature)
}

/// For each procedure's full name, and for "" outside them all, the procedures whose labels it uses.
#[derive(Default)]
pub(super) struct Uses(BTreeMap<String, BTreeSet<String>>);

impl Uses {
    /// The procedures that the rest of the program leads to.
    pub fn reached(&self) -> BTreeSet<String> {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![""]);
        while let Some(user) = waiting.pop() {
            let used = self.0.get(user).into_iter().flatten();
            waiting.extend(used.filter(|&it| reached.insert(it.clone())).map(String::as_str));
        }
        reached
    }
}

impl Pass<'_, '_> {
    /// The procedures that hold the label of this name, or are it.
    fn procedures_around(&self, name: &str) -> Vec<String> {
        let key = self.names.key(name).unwrap_or_default();
        let ends = key.match_indices('.').map(|(end, _)| end).chain([key.len()]);
        let scopes = ends.map(|end| key[..end].to_owned());
        scopes.filter(|scope| self.lasting.procedures.contains_key(scope)).collect()
    }

    pub fn note_use(&mut self, name: &str) {
        if self.lasting.wanted.is_some() {
            let (user, used) = (self.open_procedure().to_owned(), self.procedures_around(name));
            self.uses.0.entry(user).or_default().extend(used);
        }
    }

    pub fn is_unwanted(&self, procedure: &str) -> bool {
        self.lasting.wanted.as_ref().is_some_and(|wanted| !wanted.contains(procedure))
    }

    pub fn is_left_out(&self, name: &str) -> bool {
        self.lasting.wanted.is_some()
            && self.procedures_around(name).iter().any(|it| self.is_unwanted(it))
    }
}
