//! Finds a variable by its name or its address, and gives it a new value.

use std::ops::RangeInclusive;

use super::Editor;
use crate::machines::Machine;
use crate::machines::probe::{Place, Processor, Value, Variable};

/// A symbol below this may as well be a constant as an address.
const LEAST_ADDRESS: u16 = 0x100;

/// Why a poke changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum PokeError {
    #[error("the program has no variable called {0}")]
    UnknownName(String),
    #[error("{0} is not an address in this machine's memory")]
    NoSuchAddress(String),
    #[error("{0} is not one number; add an offset to name a byte of it, as in {0}+1")]
    Table(String),
    #[error("{0} does not hold a number")]
    NotANumber(String),
    #[error("{value} does not fit in {name}, which holds {} to {}", range.start(), range.end())]
    DoesNotFit { name: String, value: i64, range: RangeInclusive<i64> },
    #[error("{0} is not in RAM, and cannot be changed")]
    ReadOnly(String),
}

/// In decimal, or in hex after `$` or `0x`.
fn number(text: &str) -> Option<u64> {
    match text.strip_prefix('$').or(text.strip_prefix("0x")) {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}

impl Editor {
    /// The program's variables.
    pub fn variables(&self, machine: &dyn Machine) -> Vec<Variable> {
        let probe = machine.probe();
        let named = self.named_places.iter().cloned();
        let mut variables = probe.variables(self.core, &self.names);
        variables.extend(named.filter_map(|(place, name)| Variable::read(probe, name, place)));
        variables
    }

    /// A variable by its name in any letter case, a byte by its address, or one by `NAME+OFFSET`.
    ///
    /// # Errors
    /// If there is no such place.
    pub fn place(&self, machine: &dyn Machine, name: &str) -> Result<Place, PokeError> {
        let byte = |address: u64| {
            let address =
                u16::try_from(address).ok().filter(|_| self.processor != Processor::M2000);
            let address = address.ok_or_else(|| PokeError::NoSuchAddress(name.to_owned()))?;
            Ok(Place::Memory { address, len: 1 })
        };
        if let Some(address) = number(name) {
            return byte(address);
        } else if let Some(place) = self.named(machine, name) {
            return Ok(place);
        }
        let parts = name
            .rsplit_once('+')
            .and_then(|(base, offset)| Some((self.named(machine, base)?, number(offset)?)));
        match parts {
            Some((Place::Memory { address, .. }, offset)) => {
                byte(offset.saturating_add(address.into()))
            }
            _ => Err(PokeError::UnknownName(name.to_owned())),
        }
    }

    fn named(&self, machine: &dyn Machine, name: &str) -> Option<Place> {
        let variables = self.variables(machine);
        // Spin puts an object's name first, and M2000 a place on the stack last.
        let bare = |full: &'_ str| full.split(' ').next()?.rsplit('.').next().map(str::to_owned);
        let exact = variables.iter().find(|it| it.name == name);
        let loose = || variables.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        let short = || {
            variables
                .iter()
                .find(|it| bare(&it.name).is_some_and(|it| it.eq_ignore_ascii_case(name)))
        };
        let variable = exact.or_else(loose).or_else(short).map(|it| it.place.clone());
        variable.or_else(|| {
            let address = self.program.as_ref()?.symbol(name).filter(|&it| it >= LEAST_ADDRESS)?;
            Some(Place::Memory { address, len: 1 })
        })
    }

    /// What a place holds, if it exists.
    pub fn read(&self, machine: &dyn Machine, place: &Place) -> Option<Value> {
        place.read(machine.probe())
    }

    /// Gives the [`place`](Self::place) of this name a value, signed or not, and says where that is.
    ///
    /// # Errors
    /// If there is no such place, or it cannot hold the value. The machine is then unchanged.
    pub fn poke(
        &self,
        machine: &mut dyn Machine,
        name: &str,
        value: i64,
    ) -> Result<Place, PokeError> {
        let (place, name) = (self.place(machine, name)?, name.to_owned());
        let range = match place.read(machine.probe()) {
            Some(Value::Integer { len, .. }) => -(1 << (8 * len - 1))..=(1 << (8 * len)) - 1,
            Some(Value::Written(text)) if text.parse::<f64>().is_ok() => {
                i32::MIN.into()..=i32::MAX.into()
            }
            Some(Value::Bytes(_)) => return Err(PokeError::Table(name)),
            Some(Value::Written(_)) | None => return Err(PokeError::NotANumber(name)),
        };
        if !range.contains(&value) {
            return Err(PokeError::DoesNotFit { name, value, range });
        }
        let Place::Memory { address, len } = place else {
            machine.probe_mut().write(&place, value as f64);
            return Ok(place);
        };
        // A write to a chip may do anything, so it is tried on a copy.
        let mut trial = machine.boxed();
        let bytes = (0..len).map(|offset| address.wrapping_add(offset)).zip(value.to_le_bytes());
        bytes.clone().for_each(|(at, byte)| trial.poke(at, byte));
        if bytes.clone().any(|(at, byte)| trial.peek(at) != byte) {
            return Err(PokeError::ReadOnly(name));
        }
        bytes.for_each(|(at, byte)| machine.poke(at, byte));
        Ok(place)
    }
}
