//! Named variables, and changing them.

use std::collections::BTreeMap;

use super::Debugger;
use crate::disassembly::Names;
use crate::inspect::listing::disassemble;
use crate::inspect::timeline::Input;
use crate::machines::Machine;
use crate::machines::probe::{Place, Processor, Value, Variable};
use crate::toolchain::{Content, Program, spin};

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
            Place::Register { .. } | Place::Named(_) | Place::Stacked(_) => 4,
        };
        let limit = 256_f64.powi(len.into());
        let fits = matches!(len, 1 | 2 | 4) && number.fract() == 0.0;
        let fits = fits && (-limit / 2.0..limit).contains(&number);
        let bits = (number as i64) as u32 & (limit - 1.0) as u32;
        if !(fits || matches!(place, Place::Named(_) | Place::Stacked(_)) && number.is_finite()) {
            return false;
        }
        if let Place::Memory { address, .. } = place {
            for (offset, byte) in (0..len).zip(bits.to_le_bytes()) {
                self.timeline.poke(address.wrapping_add(offset), byte);
            }
        } else {
            self.timeline.give(Input::Write(place.clone(), number));
        }
        self.update_watchpoints();
        match place.read(self.probe()) {
            Some(Value::Written(text)) => text.parse::<f64>().is_ok(),
            value => value == Some(Value::Integer { bits, len }),
        }
    }
}

/// The symbols that name data: labels of data, what instructions read and write, and Spin's VARs.
pub(in crate::inspect) fn named_places(
    program: &Program,
    processor: Processor,
) -> Vec<(Place, String)> {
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
