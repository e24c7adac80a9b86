//! Enumerations, whose members are numbers that know their names and their neighbours.

use std::sync::Arc;

use super::Outcome;
use super::arithmetic::order;
use super::containers::tuple;
use super::value::Value;
use crate::toolchain::m2000::number::Number;

pub(super) struct Enumeration {
    pub name: Box<str>,
    members: Vec<(Box<str>, Number)>,
}

impl Enumeration {
    /// The members as an array, from each one's value and name, and then the enumeration's name.
    pub fn members(arguments: &[Value]) -> Outcome<Value> {
        let (pairs, name) = arguments.as_chunks();
        if !pairs.iter().all(|[value, _]| value.is_number()) {
            return Err("not supported: an enumeration of anything but numbers".into());
        }
        let members = pairs.iter().map(|[value, name]| Ok((name.text()?.into(), value.numeric()?)));
        Arc::new(Self { name: name[0].text()?.into(), members: members.collect::<Outcome<_>>()? })
            .all()
    }

    pub fn all(self: &Arc<Self>) -> Outcome<Value> {
        tuple((0..self.members.len()).map(|at| Value::Enumerated(self.clone(), at)).collect())
    }

    pub fn number(&self, at: usize) -> Number {
        self.members[at].1
    }

    pub fn name_of(&self, at: usize) -> &str {
        &self.members[at].0
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.members[..]) + self.members.iter().map(|it| it.0.len()).sum::<usize>()
    }

    pub fn neighbour(self: &Arc<Self>, at: usize, is_next: bool) -> Outcome<Value> {
        let at = at.checked_add_signed(if is_next { 1 } else { -1 });
        let at = at.filter(|&at| at < self.members.len());
        Ok(Value::Enumerated(
            self.clone(),
            at.ok_or("not supported: stepping out of an enumeration")?,
        ))
    }

    /// What a variable that holds one of the members makes of a new value.
    pub fn member_for(self: &Arc<Self>, value: &Value) -> Outcome<Value> {
        let found = match value {
            Value::Enumerated(of, _) => (of.name == self.name).then(|| value.clone()),
            _ => {
                let number = value.numeric()?;
                let at = self.members.iter().position(|it| order(it.1, number).is_eq());
                at.map(|at| Value::Enumerated(self.clone(), at))
            }
        };
        found.ok_or_else(|| format!("this is no member of the enumeration {}", self.name))
    }
}
