//! The functions of the bits of unsigned numbers: `Binary.` for 32 of them, and `Bit64.` for 64.

use super::Outcome;
use super::arithmetic::convert;
use super::format::plain;
use super::value::Value;
use crate::toolchain::m2000::decimal::Rounding;
use crate::toolchain::m2000::library::Function;
use crate::toolchain::m2000::number::{self, Number, Type};

/// The nearest whole number, with all its digits.
pub(super) fn whole(value: &Value) -> Outcome<i128> {
    Ok(match value.numeric() {
        Ok(Number::LongLong(whole)) => whole.into(),
        Ok(Number::Decimal(exact)) => {
            plain(Number::Decimal(exact.rounded(0, Rounding::ToEven))).parse().unwrap_or(0)
        }
        _ => value.number()?.round_ties_even() as i128,
    })
}

/// Only a Decimal holds every number of 64 bits.
pub(super) fn unsigned(bits: u64) -> Value {
    Type::Decimal.parse(&bits.to_string()).expect("a Decimal has 96 bits").into()
}

/// The bits of a number, which are its two's complement if it is negative.
fn bits_of(value: &Value, width: u32) -> Outcome<u64> {
    let whole = whole(value)?;
    if !(-(1 << (width - 1))..1 << width).contains(&whole) {
        return Err(format!("overflow: the number has more than {width} bits"));
    }
    Ok(whole as u64 & u64::MAX >> (u64::BITS - width))
}

/// `None` if the function is not one of these.
pub(super) fn evaluate(function: Function, arguments: &[Value]) -> Outcome<Option<Value>> {
    use Function::*;
    use number::Number;
    let is_wide = matches!(
        function,
        WideAdd
            | WideSub
            | WideAnd
            | WideOr
            | WideXor
            | WideNot
            | WideShift
            | WideRotate
            | WideTest
            | WideSet
            | WideReset
            | WideUnsigned
            | JoinedLongs
    );
    let width = if is_wide { u64::BITS } else { u32::BITS };
    let bits = |index: usize| bits_of(&arguments[index], width);
    let fold = |step: fn(u64, u64) -> u64| {
        (1..arguments.len()).try_fold(bits(0)?, |sum, at| bits(at).map(|it| step(sum, it)))
    };
    // The functions of single bits take a negative number for 0.
    let positive = || if whole(&arguments[0])? < 0 { Ok(0) } else { bits(0) };
    let named_bits = || {
        arguments[1..].iter().try_fold(0_u64, |mask, place| match place.count()? {
            place if place < width as usize => Ok(mask | 1 << place),
            _ => Err(format!("bits are numbered from 0 to {}", width - 1)),
        })
    };
    let unsigned_only = match function {
        BinaryAnd | BinaryOr | BinaryXor | WideAnd | WideOr | WideXor => arguments,
        BinaryShift | BinaryRotate | WideShift | WideRotate => &arguments[..1],
        _ => &[],
    };
    if unsigned_only.iter().any(|it| it.number().is_ok_and(|number| number < 0.0)) {
        return Err(
            "not supported: this function of the bits of a negative number; use `uint()`".into()
        );
    }
    let result = match function {
        Signed => return signed(arguments).map(Some),
        Unsigned => match arguments[0].numeric() {
            Ok(Number::Integer(_)) => bits_of(&arguments[0], u16::BITS)?,
            Ok(Number::LongLong(..0)) => {
                return Err("not supported: `uint()` of a negative Long Long".into());
            }
            Ok(long @ Number::LongLong(_)) => return Ok(Some(long.into())),
            _ => bits(0)?,
        },
        WideUnsigned => bits(0)?,
        Clamped => whole(&arguments[0])?.clamp(0, u32::MAX.into()) as u64,
        BinaryAdd | WideAdd => fold(u64::wrapping_add)?,
        BinarySub | WideSub => fold(u64::wrapping_sub)?,
        BinaryAnd | WideAnd => bits(0)? & bits(1)?,
        BinaryOr | WideOr => bits(0)? | bits(1)?,
        BinaryXor | WideXor => bits(0)? ^ bits(1)?,
        BinaryNot | WideNot => !bits(0)?,
        BinaryShift | WideShift => match arguments[1].integer()? {
            far if far.unsigned_abs() >= width.into() => {
                return Err(format!("a shift is from -{0} to {0}", width - 1));
            }
            left @ 0.. => bits(0)? << left,
            right => bits(0)? >> -right,
        },
        BinaryRotate => (bits(0)? as u32).rotate_left(arguments[1].integer()? as u32).into(),
        WideRotate => bits(0)?.rotate_left(arguments[1].integer()? as u32),
        BinaryTest | WideTest => {
            return Ok(Some(Value::boolean(!positive()? & named_bits()? == 0)));
        }
        BinarySet | WideSet => positive()? | named_bits()?,
        BinaryReset | WideReset => positive()? & !named_bits()?,
        LowWord => bits(0)? & 0xFFFF,
        HighWord => bits(0)? >> 16,
        JoinedWords => bits_of(&arguments[0], 16)? << 16 | bits_of(&arguments[1], 16)?,
        LowLong => bits_of(&arguments[0], 64)?,
        HighLong => bits_of(&arguments[0], 64)? >> 32,
        JoinedLongs => bits_of(&arguments[0], 32)? << 32 | bits_of(&arguments[1], 32)?,
        _ => return Ok(None),
    };
    let narrow = Number::Double((result as u32).into());
    Ok(Some(match function {
        _ if is_wide => unsigned(result),
        Unsigned => convert(narrow, Type::LongLong)?,
        BinaryNot => convert(narrow, Type::Currency)?,
        _ => convert(narrow, Type::Bits)?,
    }))
}

/// `Sint(bits, bytes)`. With no count it takes four bytes, or eight if the number needs them.
fn signed(arguments: &[Value]) -> Outcome<Value> {
    let bits = bits_of(&arguments[0], u64::BITS)?;
    let usual = if whole(&arguments[0])? > u32::MAX.into() { 8 } else { 4 };
    Ok(match arguments.get(1).map_or(Ok(usual), Value::count)? {
        1 => Value::Number((bits as i8).into()),
        2 => Value::Number((bits as i16).into()),
        4 => convert(Number::Double((bits as i32).into()), Type::Currency)?,
        8 => Number::LongLong(bits as i64).into(),
        _ => return Err("`sint()` takes 1, 2, 4 or 8 bytes".into()),
    })
}
