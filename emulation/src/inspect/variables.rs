//! Named variables, and changing them.

use std::collections::BTreeMap;
use std::fmt;

use super::listing::disassemble;
use super::timeline::Input;
use super::{Debugger, Names, Probe, Processor};
use crate::toolchain::{Content, Program, spin};

/// How many bytes of a table are shown.
const SHOWN_BYTES: usize = 8;

/// Somewhere that holds a value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Place {
    /// One, two or four bytes are a number, with the low byte first.
    Memory { address: u16, len: u16 },
    /// A long of a cog's own RAM.
    Register { cog: usize, number: u16 },
    /// Whichever M2000 variable of this name is in scope.
    Named(String),
}

impl Place {
    pub(crate) fn read(&self, probe: &dyn Probe) -> Option<Value> {
        let &Self::Memory { address, len } = self else { return probe.read(self) };
        let bytes = (0..len).map(|offset| probe.peek(address.wrapping_add(offset)));
        Some(match len {
            1 | 2 | 4 => {
                let bits = bytes.rev().fold(0, |bits, byte| bits << 8 | u32::from(byte));
                Value::Integer { bits, len }
            }
            _ => Value::Bytes(bytes.collect()),
        })
    }
}

/// What a place holds.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Value {
    Integer {
        bits: u32,
        len: u16,
    },
    Bytes(Vec<u8>),
    /// As M2000 would write it.
    Written(String),
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            &Self::Integer { bits, len } => {
                write!(out, "${bits:00$X} = {1}", 2 * usize::from(len), bits as i32)
            }
            Self::Bytes(bytes) => {
                let shown: Vec<_> =
                    bytes.iter().take(SHOWN_BYTES).map(|b| format!("{b:02X}")).collect();
                write!(
                    out,
                    "{}{}",
                    shown.join(" "),
                    if bytes.len() > SHOWN_BYTES { "…" } else { "" }
                )
            }
            Self::Written(text) => out.write_str(text),
        }
    }
}

/// A name for a place.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Variable {
    pub name: String,
    pub place: Place,
    pub value: Value,
    /// Since the last stop.
    pub has_changed: bool,
}

impl Variable {
    pub(crate) fn read(probe: &dyn Probe, name: String, place: Place) -> Option<Self> {
        Some(Self { value: place.read(probe)?, name, place, has_changed: false })
    }
}

impl Debugger {
    /// The chosen core's variables, then those that the program's symbols name, by address.
    pub fn variables(&self) -> Vec<Variable> {
        let mut variables = self.probe().variables(self.core, &self.names);
        let named = self.named_places.iter().cloned();
        variables
            .extend(named.filter_map(|(place, name)| Variable::read(self.probe(), name, place)));
        for variable in &mut variables {
            let before = self.before.variables.get(&variable.place);
            variable.has_changed = before.is_some_and(|before| *before != variable.value);
        }
        variables
    }

    /// Writes a number to a place, and says whether it now holds it. ROM takes none, nor does a
    /// place too small for it. It trips no watchpoint, and a step back past it undoes it.
    pub fn set(&mut self, place: &Place, number: f64) -> bool {
        let len = match place {
            Place::Memory { len, .. } => *len,
            Place::Register { .. } | Place::Named(_) => 4,
        };
        let limit = 256_f64.powi(len.into());
        let fits = matches!(len, 1 | 2 | 4) && number.fract() == 0.0;
        let fits = fits && (-limit / 2.0..limit).contains(&number);
        let bits = (number as i64) as u32 & (limit - 1.0) as u32;
        match place {
            Place::Named(_) if number.is_finite() => {}
            _ if !fits => return false,
            _ => {}
        }
        if let Place::Memory { address, .. } = place {
            for (offset, byte) in (0..len).zip(bits.to_le_bytes()) {
                self.timeline.give(Input::Store(address.wrapping_add(offset), byte));
            }
        } else {
            self.timeline.give(Input::Write(place.clone(), number));
        }
        self.look_at_watchpoints();
        match place.read(self.probe()) {
            Some(Value::Written(text)) => text.parse::<f64>().is_ok(),
            value => value == Some(Value::Integer { bits, len }),
        }
    }
}

/// The symbols that name data: labels of data, what instructions read and write, and Spin's VARs.
pub(super) fn named_places(program: &Program, processor: Processor) -> Vec<(Place, String)> {
    let mut places: BTreeMap<&str, (u16, u16)> = BTreeMap::new();
    let content = |address: u16| Program::covering(&program.contents, address.into());
    if program.slots.is_empty() {
        for (name, address) in program.symbols() {
            if let Some((range, Content::Data)) = content(address)
                && range.start == usize::from(address)
            {
                places.insert(name, (address, range.len() as u16));
            }
        }
    }
    for (range, written) in &program.contents {
        let Content::Instruction(Some(name)) = written else { continue };
        let access = disassemble(program, processor, range.start, &Names::default()).access;
        if let Some((address, len)) = program.symbol(name).zip(access) {
            let (_, known) = places.entry(name).or_insert((address, len));
            *known = len.max(*known);
        }
    }
    let end = spin::variables_end(program);
    for (index, slot) in program.slots.iter().enumerate() {
        let next = program.slots.get(index + 1).map_or(end, |next| next.address);
        let room = next.saturating_sub(slot.address);
        let len = match (slot.register, content(slot.address)) {
            // The last variable of an object is followed by padding, up to a whole long.
            (None, _) if room <= 4 && next.is_multiple_of(4) => slot.width,
            (None, _) => room,
            (Some(_), Some((_, Content::Data))) if room > 0 => slot.width,
            _ => continue,
        };
        places.insert(&slot.name, (slot.address, len));
    }
    let place =
        |(name, (address, len)): (&str, _)| (Place::Memory { address, len }, name.to_owned());
    let mut places: Vec<_> = places.into_iter().map(place).collect();
    places.sort();
    places
}
