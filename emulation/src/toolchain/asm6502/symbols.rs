//! Labels and constants, and the values of expressions over them.

use std::collections::{BTreeMap, HashMap};

use super::Mistake;
use super::expression::{Expression, Term};
use super::parser::Name;
use crate::toolchain::SourceLine;

/// How many constants may be defined each in terms of the next.
const MAX_CHAIN: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    /// `None` while it depends on a label that has not been placed.
    pub number: Option<i64>,
    /// Whether any part is a label or is spelled like an absolute address.
    pub wide: bool,
}

enum Meaning<'a> {
    Constant(&'a Expression),
    Label(Option<usize>),
}

#[derive(Default)]
pub(super) struct Symbols<'a> {
    table: HashMap<&'a str, (Meaning<'a>, &'a SourceLine)>,
}

impl<'a> Symbols<'a> {
    /// The first definition of a constant wins, as in the web assembler.
    pub fn define(
        &mut self,
        name: &'a Name,
        value: &'a Expression,
        place: &'a SourceLine,
    ) -> Result<(), Mistake> {
        match self.table.get(name.text.as_str()) {
            Some((Meaning::Constant(_), _)) => Ok(()),
            _ => self.insert(name, Meaning::Constant(value), place),
        }
    }

    pub fn declare_label(&mut self, name: &'a Name, place: &'a SourceLine) -> Result<(), Mistake> {
        self.insert(name, Meaning::Label(None), place)
    }

    pub fn place_label(&mut self, name: &Name, address: usize) {
        if let Some((Meaning::Label(slot), _)) = self.table.get_mut(name.text.as_str()) {
            *slot = Some(address);
        }
    }

    pub fn evaluate(&self, expression: &Expression, here: usize) -> Result<Value, Mistake> {
        Evaluation { symbols: self, here, known: HashMap::new(), chain: 0 }.of(expression)
    }

    /// Every symbol whose value fits 16 bits.
    pub fn export(&self) -> BTreeMap<String, u16> {
        let value = |meaning: &Meaning| match *meaning {
            Meaning::Label(address) => address?.try_into().ok(),
            Meaning::Constant(value) => self.evaluate(value, 0).ok()?.number?.try_into().ok(),
        };
        let entries = self.table.iter();
        entries
            .filter_map(|(&name, (meaning, _))| Some((name.to_owned(), value(meaning)?)))
            .collect()
    }

    fn insert(
        &mut self,
        name: &'a Name,
        meaning: Meaning<'a>,
        place: &'a SourceLine,
    ) -> Result<(), Mistake> {
        if let Some((_, SourceLine { file, line })) = self.table.get(name.text.as_str()) {
            let cause = format!("`{}` is already defined, at {file}:{line}", name.text);
            return Mistake::at(&name.span, cause);
        }
        self.table.insert(&name.text, (meaning, place));
        Ok(())
    }
}

struct Evaluation<'a> {
    symbols: &'a Symbols<'a>,
    here: usize,
    /// Without this, constants that each use the one before twice would take exponential time.
    known: HashMap<&'a str, Value>,
    chain: usize,
}

impl Evaluation<'_> {
    fn of(&mut self, Expression { term, span }: &Expression) -> Result<Value, Mistake> {
        Ok(match term {
            &Term::Number { value, wide } => Value { number: Some(value), wide },
            Term::Here => address(Some(self.here)),
            // A mistake inside a constant has a span in another line, so it is shown at this use.
            Term::Symbol(name) => self.symbol(name).or_else(|cause| Mistake::at(span, cause))?,
            Term::Unary(operator, operand) => {
                let Value { number, wide } = self.of(operand)?;
                let number = number.map(|number| operator.apply(number));
                Value { number, wide: wide && !operator.selects_byte() }
            }
            Term::Binary(operator, operands) => {
                let (left, right) = (self.of(&operands[0])?, self.of(&operands[1])?);
                let result = left.number.zip(right.number).map(|(a, b)| operator.apply(a, b));
                if result == Some(None) {
                    return Mistake::at(span, "this overflows or divides by zero");
                }
                Value { number: result.flatten(), wide: left.wide || right.wide }
            }
        })
    }

    fn symbol(&mut self, name: &str) -> Result<Value, String> {
        let table = &self.symbols.table;
        let Some((&name, (meaning, _))) = table.get_key_value(name) else {
            return Err(format!("unknown label or constant `{name}`"));
        };
        let expression = match *meaning {
            Meaning::Label(placed) => return Ok(address(placed)),
            Meaning::Constant(expression) => expression,
        };
        if let Some(&value) = self.known.get(name) {
            return Ok(value);
        }
        if self.chain == MAX_CHAIN {
            return Err(format!(
                "`{name}` depends on itself, or on over {MAX_CHAIN} constants in a row"
            ));
        }
        self.chain += 1;
        let value = self.of(expression).map_err(|mistake| mistake.cause)?;
        self.chain -= 1;
        self.known.insert(name, value);
        Ok(value)
    }
}

fn address(address: Option<usize>) -> Value {
    Value { number: address.map(|address| address as i64), wide: true }
}
