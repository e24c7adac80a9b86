//! What a routine may see of names that are not its own: private members and callers' enumerations.

use super::value::Value;
use super::variables::{Slot, Variable, missing};
use super::{M2000, Outcome};
use crate::toolchain::m2000::code::{Access, Code, Name};
use crate::toolchain::m2000::{SUPERCLASS, TYPE_MARK};

/// How many of its callers' variables of one name a routine looks through.
const MAX_NAMESAKES: usize = 100;

impl M2000 {
    /// A private member is for the methods of its group, of that group's properties, of the groups
    /// whose superclass it is, and of groups of the same type.
    pub(super) fn sees_private(&self, owner: &Value, member: Name) -> bool {
        let code = &self.script.code;
        let Some(names) = code.this else { return false };
        let [Some(this), parent] = names.map(|name| Some(self.at(self.find(name)?))) else {
            return false;
        };
        let spelling = |member: Name| code.names[member].spelling.as_str();
        let is_owner = |group: &Value| group.handle() == owner.handle();
        // The compiler's own members, such as an event's handlers, are reached from anywhere.
        if is_owner(this) || parent.is_some_and(is_owner) || spelling(member).starts_with('[') {
            return true;
        }
        let [own, theirs] = [this, owner].map(|group| self.members(group).unwrap_or_default());
        let is_type = |it: &&Variable| spelling(it.name).starts_with(TYPE_MARK);
        let mut types = own.iter().filter(is_type).peekable();
        let is_alike = match types.peek() {
            Some(_) => types.any(|mark| theirs.iter().any(|it| it.name == mark.name)),
            // A group with no type is known by its members alone.
            None => own.iter().any(|it| it.name == member && it.access == Some(Access::Private)),
        };
        is_alike || own.iter().any(|it| spelling(it.name) == SUPERCLASS && is_owner(&it.value))
    }

    /// An enumeration is local, but the real interpreter finds a missing name in the last one that a
    /// routine was given. The release notes do not say just when, so a caller's enumeration is the
    /// last place that we look, and not where an error would have let the program go on.
    #[cold]
    pub(super) fn callers_enumerated(&self, code: &Code, name: Name) -> Outcome<Slot> {
        let spelling = &code.names[name].spelling;
        let is_declared = |slot: &Slot| match self.at(*slot) {
            Value::Enumerated(of, _) => {
                self.is_constant(*slot) || of.name.to_lowercase() == *spelling
            }
            _ => false,
        };
        let mut namesakes = self.variables.named(name).take(MAX_NAMESAKES).map(Slot::Variable);
        let slot = namesakes.find(is_declared).ok_or_else(|| missing(code, name))?;
        if code.places[self.next - 1].guard.is_some() {
            return Err(format!(
                "not supported: `{spelling}`, of another routine's enumeration, in Try or Valid"
            ));
        }
        Ok(slot)
    }
}
