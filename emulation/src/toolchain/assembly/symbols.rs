//! Labels and constants, and the values of expressions over them.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};

use super::expression::{Expression, Term};
use super::{Mistake, Name};
use crate::toolchain::SourceLine;

/// How many constants may be defined each in terms of the next.
const MAX_CHAIN: usize = 16;
/// A constant is worked out at each use, and may rest on thousands of others.
const MAX_LOOKUPS: usize = 5_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Value {
    /// `None` while it depends on a label that has not been placed.
    pub number: Option<i64>,
    /// Whether any part is a label or is spelled like an absolute address.
    pub wide: bool,
}

enum Meaning {
    Constant(Expression),
    Label(Option<usize>),
}

/// What becomes of a result outside 0 to 65535.
#[derive(Clone, Copy)]
pub enum Arithmetic {
    Exact,
    Wrapping,
    /// It wraps at 32 bits, and has a sign.
    Signed,
}

pub struct Symbols {
    table: HashMap<String, (Meaning, SourceLine)>,
    arithmetic: Arithmetic,
    /// How often one constant has asked for another.
    lookups: Cell<usize>,
}

impl Symbols {
    pub fn new(arithmetic: Arithmetic) -> Self {
        Self { table: HashMap::new(), arithmetic, lookups: Cell::new(0) }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.table.contains_key(name)
    }

    pub fn is_constant(&self, name: &str) -> bool {
        matches!(self.table.get(name), Some((Meaning::Constant(_), _)))
    }

    /// The value is worked out at each use, so it may name what is yet to be defined.
    pub fn define(
        &mut self,
        name: &Name,
        value: Expression,
        place: &SourceLine,
    ) -> Result<(), Mistake> {
        self.insert(name, Meaning::Constant(value), place)
    }

    pub fn declare_label(&mut self, name: &Name, place: &SourceLine) -> Result<(), Mistake> {
        self.insert(name, Meaning::Label(None), place)
    }

    pub fn place_label(&mut self, name: &Name, address: usize) {
        if let Some((Meaning::Label(slot), _)) = self.table.get_mut(name.text.as_str()) {
            *slot = Some(address);
        }
    }

    pub fn evaluate(&self, expression: &Expression, here: usize) -> Result<Value, Mistake> {
        self.evaluate_guessing(expression, here, &|_| None)
    }

    /// As [`Self::evaluate`], asking `guess` for each name that has not been defined.
    pub fn evaluate_guessing(
        &self,
        expression: &Expression,
        here: usize,
        guess: &dyn Fn(&str) -> Option<i64>,
    ) -> Result<Value, Mistake> {
        Evaluation { symbols: self, here, guess, known: HashMap::new(), chain: 0 }.of(expression)
    }

    /// Every symbol, with its value if it has one.
    pub fn values(&self) -> impl Iterator<Item = (&String, Option<i64>)> {
        let value = |meaning: &Meaning| match meaning {
            Meaning::Label(address) => address.map(|address| address as i64),
            Meaning::Constant(value) => self.evaluate(value, 0).ok()?.number,
        };
        self.table.iter().map(move |(name, (meaning, _))| (name, value(meaning)))
    }

    /// Every symbol whose value fits 16 bits.
    pub fn export(&self) -> BTreeMap<String, u16> {
        let fitting =
            |(name, value): (&String, Option<i64>)| Some((name.clone(), value?.try_into().ok()?));
        self.values().filter_map(fitting).collect()
    }

    fn insert(&mut self, name: &Name, meaning: Meaning, place: &SourceLine) -> Result<(), Mistake> {
        if let Some((_, SourceLine { file, line })) = self.table.get(name.text.as_str()) {
            let cause = format!("`{}` is already defined, at {file}:{line}", name.text);
            return Mistake::at(&name.span, cause);
        }
        self.table.insert(name.text.clone(), (meaning, place.clone()));
        Ok(())
    }
}

struct Evaluation<'a> {
    symbols: &'a Symbols,
    here: usize,
    guess: &'a dyn Fn(&str) -> Option<i64>,
    /// The values found so far. Else constants that each use the last twice take exponential time.
    known: HashMap<&'a str, Value>,
    chain: usize,
}

impl Evaluation<'_> {
    fn of(&mut self, Expression { term, span }: &Expression) -> Result<Value, Mistake> {
        let value = match term {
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
            Term::Choice(parts) => match self.of(&parts[0])?.number {
                Some(0) => self.of(&parts[2])?,
                Some(_) => self.of(&parts[1])?,
                None => address(None),
            },
        };
        Ok(match self.symbols.arithmetic {
            Arithmetic::Exact => value,
            Arithmetic::Signed => Value { number: value.number.map(|n| n as i32 as i64), ..value },
            Arithmetic::Wrapping => Value { number: value.number.map(|n| n & 0xFFFF), ..value },
        })
    }

    fn symbol(&mut self, name: &str) -> Result<Value, String> {
        let Symbols { table, lookups, .. } = self.symbols;
        if self.chain > 0 && lookups.replace(lookups.get() + 1) >= MAX_LOOKUPS {
            return Err(format!("constants may refer to each other {MAX_LOOKUPS} times in all"));
        }
        let Some((name, (meaning, _))) = table.get_key_value(name) else {
            let guess = (self.guess)(name).map(|number| Value { number: Some(number), wide: true });
            return guess.ok_or_else(|| format!("unknown label or constant `{name}`"));
        };
        let expression = match meaning {
            Meaning::Label(placed) => return Ok(address(*placed)),
            Meaning::Constant(expression) => expression,
        };
        if let Some(&value) = self.known.get(name.as_str()) {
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
