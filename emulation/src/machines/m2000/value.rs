//! Values and their operators. All but objects are copied on writing, so none can hold itself.

use std::sync::Arc;

use super::Outcome;
use super::arithmetic::{compare, convert, on_doubles, on_numbers};
use super::big::{self, Big};
use super::enumerations::Enumeration;
use super::heap::Handle;
use super::like::like;
use super::printing::shown;
use super::variables::Slot;
use super::{dates, encodings};
use crate::toolchain::m2000::code::{Holds, ItemType, Name, Operator};
use crate::toolchain::m2000::number::{Number, Type};

const MAX_TEXT_BYTES: usize = 1_000_000;
const MAX_ITEMS: usize = 1_000_000;
/// How deep arrays and lambdas may nest. Dropping a value recurses this deep.
pub(super) const MAX_DEPTH: usize = 200;

#[derive(Clone)]
pub(super) enum Value {
    /// A Double.
    Number(f64),
    /// A number of any other type.
    Typed(Number),
    Big(Arc<Big>),
    /// An array's item that has had no value. It counts as 0 but to `Type$`.
    Unset,
    Text(Arc<str>),
    /// A string that is not UTF-16, such as an ANSI one of an odd length.
    Bytes(Arc<[u8]>),
    /// A member of an enumeration, by its position.
    Enumerated(Arc<Enumeration>, usize),
    /// An array's items at some moment. A variable or a container has them in an object.
    Array(Arc<Array>),
    /// A lambda, or with no captures a module, function or sub.
    Routine(usize, Arc<Items>),
    /// The name shows whether the slot still holds the same variable.
    Reference(Arc<(Slot, Name)>),
    /// A reference that a string variable holds, without standing for what it refers to.
    Weak(Arc<(Slot, Name)>),
    Object(Handle),
    /// A group that is shared, where a group itself would be copied.
    Pointer(Handle),
    /// An argument that is left out, so that its parameter takes its default.
    Omitted,
    /// An argument that stands for its items.
    Spread(Arc<Array>),
    /// An argument, which is the one item, for the parameter of this name.
    Named(Name, Arc<Items>),
}

#[derive(Clone)]
pub(super) struct Array {
    /// Each dimension's lowest index and length.
    pub bounds: Vec<(i64, usize)>,
    pub items: Items,
    pub kind: ItemType,
    /// Whether it was declared with square brackets.
    pub grows: bool,
    /// If it has two dimensions in square brackets, the type of the items of its rows.
    pub row_kind: Option<ItemType>,
    /// Since version 13, an array that Dim did not make is of another type.
    pub is_tuple: bool,
}

#[derive(Clone, Default)]
pub(super) struct Items {
    values: Vec<Value>,
    /// No value in it is deeper than this.
    depth: usize,
}

impl Items {
    pub fn new(values: Vec<Value>) -> Outcome<Self> {
        let depth = values.iter().try_fold(0, deeper)?;
        Ok(Self { values, depth })
    }

    pub fn values(&self) -> &[Value] {
        &self.values
    }

    pub fn extend_to(&mut self, length: usize, blank: Value) {
        self.values.resize(length.max(self.values.len()), blank);
    }

    pub fn set(&mut self, index: usize, value: Value) -> Outcome {
        self.depth = deeper(self.depth, &value)?;
        *self.values.get_mut(index).ok_or("the array has too few items for these values")? = value;
        Ok(())
    }
}

fn deeper(depth: usize, value: &Value) -> Outcome<usize> {
    match value.items().map_or(0, |items| items.depth + 1) {
        MAX_DEPTH.. => Err(format!("arrays and lambdas nest at most {MAX_DEPTH} deep")),
        own => Ok(own.max(depth)),
    }
}

impl Array {
    pub fn tuple(values: Vec<Value>) -> Outcome<Self> {
        check_count(values.len())?;
        Ok(Self {
            bounds: vec![(0, values.len())],
            items: Items::new(values)?,
            kind: ItemType::Any,
            grows: false,
            row_kind: None,
            is_tuple: true,
        })
    }

    /// `limits` holds each dimension's lowest and highest index. The items start with `kept`.
    pub fn new(limits: &[Value], kept: &[Value], fill: Value) -> Outcome<Self> {
        let mut bounds = Vec::new();
        let mut count = usize::from(!limits.is_empty());
        for pair in limits.chunks(2) {
            let (low, high) = (pair[0].integer()?, pair[1].integer()?);
            let length = usize::try_from(high.saturating_sub(low).saturating_add(1))
                .map_err(|_| "an array's size cannot be negative")?;
            count = count.saturating_mul(length);
            bounds.push((low, length));
        }
        check_count(count)?;
        let mut values = kept[..kept.len().min(count)].to_vec();
        values.resize(count, fill);
        Ok(Self { bounds, is_tuple: false, ..Self::tuple(values)? })
    }

    /// Where an item is among the items.
    pub fn offset(&self, indices: &[Value]) -> Outcome<usize> {
        if indices.len() != self.bounds.len() {
            let (has, given) = (self.bounds.len(), indices.len());
            return Err(format!("the array takes {has} indices, not {given}"));
        }
        if self.bounds.is_empty() {
            return Err("the array has no items".into());
        }
        indices.iter().zip(&self.bounds).try_fold(0_usize, |offset, (index, &(low, length))| {
            let index = index.integer()?;
            let within = usize::try_from(index.saturating_sub(low)).ok().filter(|&at| at < length);
            let within = within.ok_or_else(|| format!("the index {index} is outside the array"))?;
            // Only an empty array can saturate, and one of its dimensions refuses every index.
            Ok(offset.saturating_mul(length).saturating_add(within))
        })
    }
}

/// Checks how many items a container is about to have.
pub(super) fn check_count(items: usize) -> Outcome {
    if items > MAX_ITEMS {
        return Err(format!("an array holds at most {MAX_ITEMS} items, as does any container"));
    }
    Ok(())
}

/// Checks the length that a string is about to have.
pub(super) fn check_length(bytes: usize) -> Outcome {
    if bytes > MAX_TEXT_BYTES {
        return Err(format!("a string holds at most {MAX_TEXT_BYTES} bytes"));
    }
    Ok(())
}

/// Functions answer with -1 or 0. Only operators give a Boolean.
impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Number(if truth { -1.0 } else { 0.0 })
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        if let Number::Double(number) = number { Self::Number(number) } else { Self::Typed(number) }
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Value {
    /// What a variable, item or result is before it is set.
    pub fn blank(is_text: bool) -> Self {
        if is_text { "".into() } else { Self::Number(0.0) }
    }

    pub fn finite(number: f64) -> Outcome<Self> {
        match number {
            // Adding zero turns a negative zero into a plain one.
            _ if number.is_finite() => Ok(Self::Number(number + 0.0)),
            _ => Err("the result is too large, or is not a real number".into()),
        }
    }

    pub fn boolean(truth: bool) -> Self {
        Self::Typed(Number::Boolean(truth))
    }

    pub fn is_number(&self) -> bool {
        matches!(self.plain(), Self::Number(_) | Self::Typed(_) | Self::Big(_) | Self::Unset)
    }

    /// What a member of an enumeration stands for, or any other value as it is.
    #[inline]
    pub fn plain(&self) -> &Self {
        if let Self::Enumerated(of, at) = self { of.value(*at) } else { self }
    }

    #[inline]
    pub fn numeric(&self) -> Outcome<Number> {
        match *self {
            Self::Number(number) => Ok(Number::Double(number)),
            Self::Typed(number) => Ok(number),
            Self::Unset => Ok(Number::Double(0.0)),
            Self::Enumerated(ref of, at) => of.value(at).numeric(),
            _ => Err(self.is_not("a number")),
        }
    }

    #[inline]
    pub fn number(&self) -> Outcome<f64> {
        match *self {
            Self::Number(number) => Ok(number),
            Self::Big(ref big) => big.exact_float().ok_or_else(|| self.is_not("a number")),
            _ => self.numeric().map(Number::float),
        }
    }

    /// The object that this is, or leads to.
    pub fn handle(&self) -> Option<Handle> {
        match self {
            Self::Object(handle) | Self::Pointer(handle) => Some(*handle),
            Self::Reference(to) | Self::Weak(to) => match to.0 {
                Slot::Member(handle, _) | Slot::Item(handle, _) => Some(handle),
                Slot::Variable(_) | Slot::Operand(_) => None,
            },
            _ => None,
        }
    }

    /// Halves round to even. This is for places on the console, whose size differs from screen to screen anyway.
    pub fn nearest(&self) -> Outcome<i64> {
        Ok(self.number()?.round_ties_even() as i64)
    }

    /// The language's documents do not say whether a fraction is rounded or dropped.
    pub fn integer(&self) -> Outcome<i64> {
        let number = self.number()?;
        let whole = number as i64;
        if whole as f64 != number && whole != number.round_ties_even() as i64 {
            return Err(format!(
                "not supported: {number} for a whole number, which may be rounded either way"
            ));
        }
        Ok(whole)
    }

    pub fn count(&self) -> Outcome<usize> {
        usize::try_from(self.integer()?).map_err(|_| "this cannot be negative".into())
    }

    pub fn text(&self) -> Outcome<&str> {
        if let Self::Text(text) = self.plain() { Ok(text) } else { Err(self.is_not("a string")) }
    }

    pub fn items(&self) -> Option<&Items> {
        match self {
            Self::Array(array) | Self::Spread(array) => Some(&array.items),
            Self::Routine(_, items) | Self::Named(_, items) => Some(items),
            _ => None,
        }
    }

    pub fn is_not(&self, wanted: &str) -> String {
        let found = match self {
            // These are strings in the real language, so this is no mistake of the program's.
            Self::Bytes(_) => {
                return "not supported: this use of a string that is not UTF-16".into();
            }
            Self::Named(..) => return "not supported: this use of a named argument".into(),
            Self::Big(_) => return "not supported: this use of a big integer".into(),
            Self::Weak(_) => return "not supported: this use of a reference in a string".into(),
            Self::Number(_) | Self::Typed(_) | Self::Unset | Self::Enumerated(..) => "a number",
            Self::Pointer(_) => "a pointer",
            Self::Omitted => "nothing",
            Self::Text(_) => "a string",
            Self::Array(_) => "an array",
            Self::Routine(..) => "a lambda",
            Self::Reference(..) => "a reference",
            Self::Object(_) => "an object",
            Self::Spread(_) => "a `!`",
        };
        format!("expected {wanted}, found {found}")
    }

    /// The value as a variable or an item with such a name keeps it.
    pub fn stored_as(self, holds: Holds) -> Outcome<Self> {
        match (holds, &self) {
            (Holds::Text, Self::Reference(to)) => Ok(Self::Weak(to.clone())),
            (_, Self::Spread(_)) => Err("not supported: `param()` outside a list".into()),
            (_, Self::Named(..)) => Err(self.is_not("a value")),
            (Holds::Text, Self::Enumerated(..)) if !self.is_number() => Ok(self.plain().clone()),
            (_, Self::Reference(..)) => Err("a reference has to be read with `&`".into()),
            (_, Self::Omitted) => Err("a value has been left out, and has no default".into()),
            (Holds::Text, _) if self.is_number() => Err(self.is_not("a string")),
            (Holds::Integer, _) if self.is_number() || matches!(self, Self::Text(_)) => {
                Self::finite(self.number()?.round())
            }
            (_, Self::Unset) => Ok(Self::Number(0.0)),
            _ => Ok(self),
        }
    }

    /// The value as an array of such items keeps it.
    #[inline]
    pub fn fitted(self, kind: ItemType) -> Outcome<Self> {
        match (kind, &self) {
            (ItemType::Any, _) | (ItemType::Text, Self::Text(_) | Self::Bytes(_)) => Ok(self),
            (ItemType::Text, Self::Unset) => Ok("".into()),
            (ItemType::Text, _) if self.is_number() || self.text().is_ok() => {
                Ok(shown(&self)?.as_str().into())
            }
            (ItemType::Text, _) => Err("not supported: this value in an array of strings".into()),
            (ItemType::Big, _) => Big::of(&self).map(Self::from),
            (ItemType::Number(Type::Date), Self::Text(text)) => dates::parse(text).map(Self::from),
            (ItemType::Number(kind), Self::Big(big)) => convert(big.narrowed()?, kind),
            (ItemType::Number(kind), _) => convert(self.numeric()?, kind),
        }
    }

    #[inline]
    pub fn combine(&self, operator: Operator, other: &Self) -> Outcome<Self> {
        match (self.plain(), other.plain(), operator) {
            (Self::Number(left), Self::Number(right), _) => on_doubles(operator, *left, *right),
            (Self::Bytes(_), ..) | (_, Self::Bytes(_), _) => {
                encodings::combine(self, operator, other)
            }
            (Self::Text(_), Self::Unset, Operator::Add) => Ok(self.clone()),
            (Self::Unset, Self::Text(_), Operator::Add) => Ok(other.clone()),
            (Self::Text(_), number, Operator::Add) | (number, Self::Text(_), Operator::Add)
                if number.is_number() =>
            {
                let text = shown(self)? + &shown(other)?;
                check_length(text.len()).map(|()| text.as_str().into())
            }
            (Self::Text(left), _, Operator::Add) => {
                check_length(left.len() + other.text()?.len())?;
                Ok(Self::Text([left, other.text()?].concat().into()))
            }
            (Self::Text(left), _, Operator::Like) => like(left, other.text()?).map(Self::boolean),
            (Self::Text(left), ..) => compare(operator, (**left).cmp(other.text()?))
                .ok_or_else(|| self.is_not("a number")),
            (Self::Big(_), ..) | (_, Self::Big(_), _) => big::combine(self, operator, other),
            _ => on_numbers(operator, self.numeric()?, other.numeric()?),
        }
    }
}
