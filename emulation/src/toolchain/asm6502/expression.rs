//! Expressions, and what their operators mean.

use std::ops::Range;

#[derive(Debug)]
pub(super) struct Expression {
    pub term: Term,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub(super) enum Term {
    Number {
        value: i64,
        wide: bool,
    },
    Symbol(String),
    /// `*`, the address of the line being assembled.
    Here,
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<[Expression; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    LowByte,
    HighByte,
    Negate,
    Invert,
}

impl Unary {
    pub fn from_sign(sign: &str) -> Option<Self> {
        Some(match sign {
            "<" => Self::LowByte,
            ">" => Self::HighByte,
            "-" => Self::Negate,
            "~" => Self::Invert,
            _ => return None,
        })
    }

    pub fn selects_byte(self) -> bool {
        matches!(self, Self::LowByte | Self::HighByte)
    }

    pub fn apply(self, value: i64) -> i64 {
        match self {
            Self::LowByte => value & 0xFF,
            Self::HighByte => value >> 8 & 0xFF,
            Self::Negate => value.saturating_neg(),
            Self::Invert => !value,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Binary {
    Or,
    Xor,
    And,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Binary {
    /// The operator, and how tightly it binds. The order is C's.
    pub fn from_sign(sign: &str) -> Option<(Self, u8)> {
        Some(match sign {
            "|" => (Self::Or, 1),
            "^" => (Self::Xor, 2),
            "&" => (Self::And, 3),
            "<<" => (Self::ShiftLeft, 4),
            ">>" => (Self::ShiftRight, 4),
            "+" => (Self::Add, 5),
            "-" => (Self::Subtract, 5),
            "*" => (Self::Multiply, 6),
            "/" => (Self::Divide, 6),
            _ => return None,
        })
    }

    /// `None` on overflow or division by zero.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
            Self::And => Some(left & right),
            Self::ShiftLeft => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?),
            Self::ShiftRight => left.checked_shr(right.try_into().ok()?),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
        }
    }
}
