//! The parts that a line is made of, and their bytes once every symbol is known.

use std::ops::Range;

use super::layout::Layout;
use crate::toolchain::Mistake;
use crate::toolchain::assembly::expression::Expression;
use crate::toolchain::assembly::symbols::Symbols;

#[derive(Clone, Debug)]
pub(super) enum Part {
    Fixed(u8),
    Byte(Expression),
    Word(Expression),
    /// The `d` of `(ix+d)`.
    Displacement(Expression),
    /// The target of a relative jump, which ends its instruction.
    Relative(Expression),
    /// An opcode that holds a value.
    Field(Field, Expression),
    Fill(usize, Expression),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Field {
    /// The bit number of BIT, RES or SET, with the rest of the opcode.
    Bit(u8),
    Restart,
    InterruptMode,
    /// The value of `out (c),0`.
    Zero,
}

impl Part {
    pub fn first_symbol(&self) -> Option<String> {
        match self {
            Self::Byte(value) | Self::Word(value) | Self::Relative(value) => value.first_symbol(),
            _ => None,
        }
    }

    /// The value of a part of a DB, which stands at `span` if it has no place of its own.
    pub fn into_byte(self, span: &Range<usize>) -> Option<Expression> {
        match self {
            Self::Fixed(byte) => Some(Expression::number(byte.into(), span.clone())),
            Self::Byte(value) => Some(value),
            _ => None,
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Word(_) => 2,
            Self::Fill(count, _) => *count,
            _ => 1,
        }
    }
}

pub(super) fn word(value: &Expression, symbols: &Symbols) -> Result<u16, Mistake> {
    // The parser has put a number for `$`, and no label is declared before it is placed.
    Ok(symbols.evaluate(value, 0)?.number.unwrap_or_default() as u16)
}

pub(super) fn bytes(parts: &[Part], address: usize, layout: &Layout) -> Result<Vec<u8>, Mistake> {
    let symbols = &layout.symbols;
    let signed = |value| word(value, symbols).map(|word| word as i16);
    let byte = |value| match signed(value)? {
        number @ -0x100..=0xFF => Ok(number as u8),
        number => {
            let cause = format!("{} does not fit in a byte; LOW takes its low byte", number as u16);
            layout.warnings.tolerate(&value.span, cause).map(|()| number as u8)
        }
    };
    let mut bytes = Vec::new();
    for part in parts {
        match part {
            Part::Fixed(fixed) => bytes.push(*fixed),
            Part::Byte(value) => bytes.push(byte(value)?),
            Part::Word(value) => bytes.extend(word(value, symbols)?.to_le_bytes()),
            Part::Fill(count, value) => bytes.resize(bytes.len() + count, byte(value)?),
            Part::Displacement(value) => match signed(value)? {
                // `(ix+0feh)` is a common way to write `(ix-2)`.
                offset @ -0x80..=0xFF => bytes.push(offset as u8),
                offset => {
                    let cause = format!("{offset} does not fit in an index register's offset");
                    return Mistake::at(&value.span, cause);
                }
            },
            Part::Relative(target) => {
                let offset = signed(target)?.wrapping_sub((address + bytes.len() + 1) as i16);
                if i8::try_from(offset).is_err() {
                    let cause = format!("this is {offset} bytes away; the reach is -128 to 127");
                    return Mistake::at(&target.span, cause);
                }
                bytes.push(offset as u8);
            }
            Part::Field(field, value) => match field.opcode(word(value, symbols)?) {
                Ok(opcode) => bytes.push(opcode),
                Err(allowed) => return Mistake::at(&value.span, format!("expected {allowed}")),
            },
        }
    }
    Ok(bytes)
}

impl Field {
    /// The opcode, or else the values that are allowed.
    fn opcode(self, value: u16) -> Result<u8, &'static str> {
        match self {
            Self::Bit(opcode) if value < 8 => Ok(opcode | (value as u8) << 3),
            Self::Bit(_) => Err("a bit number from 0 to 7"),
            Self::Restart if value & !0x38 == 0 => Ok(0xC7 | value as u8),
            Self::Restart => Err("a multiple of 8 from 0 to $38"),
            Self::InterruptMode if value < 3 => Ok([0x46, 0x56, 0x5E][usize::from(value)]),
            Self::InterruptMode => Err("mode 0, 1 or 2"),
            Self::Zero if value == 0 => Ok(0x71),
            Self::Zero => Err("a register or 0"),
        }
    }
}
