//! Registers, conditions and the other things that an instruction can name.

use super::opcodes::{CONDITIONS, IX, IY};
use crate::toolchain::assembly::expression::Expression;

/// HL, or the index register that a prefix puts in its place.
pub(super) type Prefix = Option<u8>;

/// The numbers are those that go in an opcode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Register {
    /// B, C, D, E, H, L and A, or an index register's half.
    Byte(u8, Prefix),
    /// BC, DE, HL and SP, or an index register.
    Pair(u8, Prefix),
    Af,
    ShadowAf,
    I,
    R,
}

impl Register {
    pub const A: Self = Self::Byte(7, None);
    pub const C: Self = Self::Byte(1, None);
    pub const BC: Self = Self::Pair(0, None);
    pub const DE: Self = Self::Pair(1, None);
    pub const HL: Self = Self::Pair(2, None);
    pub const SP: Self = Self::Pair(3, None);

    pub fn named(word: &str) -> Option<Self> {
        Some(match word.to_ascii_lowercase().as_str() {
            "a" => Self::A,
            "b" => Self::Byte(0, None),
            "c" => Self::C,
            "d" => Self::Byte(2, None),
            "e" => Self::Byte(3, None),
            "h" => Self::Byte(4, None),
            "l" => Self::Byte(5, None),
            "ixh" => Self::Byte(4, Some(IX)),
            "ixl" => Self::Byte(5, Some(IX)),
            "iyh" => Self::Byte(4, Some(IY)),
            "iyl" => Self::Byte(5, Some(IY)),
            "bc" => Self::BC,
            "de" => Self::DE,
            "hl" => Self::HL,
            "sp" => Self::SP,
            "ix" => Self::Pair(2, Some(IX)),
            "iy" => Self::Pair(2, Some(IY)),
            "af" => Self::Af,
            "af'" => Self::ShadowAf,
            "i" => Self::I,
            "r" => Self::R,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub(super) enum Operand {
    Register(Register),
    /// A register in parentheses.
    At(Register),
    /// `(ix+d)`, with the register's prefix.
    Indexed(u8, Expression),
    /// An address or a port in parentheses.
    Memory(Expression),
    Value(Expression),
    Condition(u8),
    /// The `F` of `in f,(c)`.
    Flags,
}

impl Operand {
    pub fn condition(word: &str) -> Option<Self> {
        let code = CONDITIONS.iter().position(|name| name.eq_ignore_ascii_case(word))?;
        Some(Self::Condition(code as u8))
    }
}
