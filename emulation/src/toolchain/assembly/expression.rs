//! Expressions, and what their operators mean.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Expression {
    pub term: Term,
    pub span: Range<usize>,
}

impl Expression {
    /// The leftmost name in it.
    pub fn first_symbol(&self) -> Option<String> {
        match &self.term {
            Term::Symbol(name) => Some(name.clone()),
            Term::Unary(_, operand) => operand.first_symbol(),
            Term::Binary(_, operands) => operands.iter().find_map(Self::first_symbol),
            Term::Number { .. } | Term::Here | Term::Choice(_) => None,
        }
    }

    pub fn number(value: i64, span: Range<usize>) -> Self {
        Self { term: Term::Number { value, wide: false }, span }
    }
}

#[derive(Clone, Debug)]
pub enum Term {
    /// `wide` says that it is spelled like an absolute address, which matters to the 6502.
    Number {
        value: i64,
        wide: bool,
    },
    Symbol(String),
    /// `*`, the address of the line being assembled.
    Here,
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<[Expression; 2]>),
    /// `test ? yes : no`.
    Choice(Box<[Expression; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    LowByte,
    HighByte,
    Negate,
    Absolute,
    Invert,
    IsZero,
}

impl Unary {
    pub fn selects_byte(self) -> bool {
        matches!(self, Self::LowByte | Self::HighByte)
    }

    pub fn apply(self, value: i64) -> i64 {
        match self {
            Self::LowByte => value & 0xFF,
            Self::HighByte => value >> 8 & 0xFF,
            Self::Negate => value.saturating_neg(),
            Self::Absolute => value.saturating_abs(),
            Self::Invert => !value,
            Self::IsZero => truth(value == 0),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Binary {
    Or,
    Xor,
    And,
    ShiftLeft,
    ShiftRight,
    /// Of 32 bits, with no sign.
    ShiftDown,
    Least,
    Greatest,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Both,
    Either,
}

impl Binary {
    /// `None` on overflow or division by zero.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
            Self::And => Some(left & right),
            Self::ShiftLeft => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?),
            Self::ShiftRight => left.checked_shr(right.try_into().ok()?),
            Self::ShiftDown => (left as u32).checked_shr(right.try_into().ok()?).map(i64::from),
            Self::Least => Some(left.min(right)),
            Self::Greatest => Some(left.max(right)),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::Equal => Some(truth(left == right)),
            Self::Unequal => Some(truth(left != right)),
            Self::Less => Some(truth(left < right)),
            Self::AtMost => Some(truth(left <= right)),
            Self::Greater => Some(truth(left > right)),
            Self::AtLeast => Some(truth(left >= right)),
            Self::Both => Some(truth(left != 0 && right != 0)),
            Self::Either => Some(truth(left != 0 || right != 0)),
        }
    }
}

/// Truth has every bit set, so that the bitwise operators serve as logic too.
pub fn truth(holds: bool) -> i64 {
    -i64::from(holds)
}
