//! Operators on numbers of any type, whose results have the types that Visual Basic gives them.

use std::cmp::Ordering;

use super::Outcome;
use super::format::round;
use super::value::Value;
use crate::toolchain::m2000::code::Operator::{self, *};
use crate::toolchain::m2000::decimal::{Decimal, Rounding};
use crate::toolchain::m2000::number::{DOUBLE_DIGITS, Number, Type};

/// How many decimals `==` compares.
pub(super) const NEAR_DECIMALS: u32 = 13;
/// A published check has Doubles that differ by 4.2E-13 come out alike.
const NEAR_DIFFERENCE: f64 = 5e-13;

pub(super) const UNSURE_BITS: &str = "not supported: a result that depends on whether `Binary.` functions give a Double or a Currency";

fn overflow(kind: Type) -> String {
    if kind == Type::Bits {
        return UNSURE_BITS.into();
    }
    format!("overflow: the number is too large for the type {}", kind.name())
}

pub(super) fn convert(number: Number, kind: Type) -> Outcome<Value> {
    number.to(kind).map(Value::from).ok_or_else(|| overflow(kind))
}

/// An Integer that overflows becomes a Long, and a Long or a Single a Double.
fn widened(number: f64, kind: Type) -> Outcome<Value> {
    let kinds = [
        if kind == Type::Byte { kind } else { Type::Integer.max(kind) },
        kind.max(Type::Integer),
        kind.max(Type::Long),
    ];
    if number.is_infinite() && kind == Type::Double {
        return Ok(Value::Number(number));
    }
    let fitting = kinds.into_iter().find_map(|kind| Number::Double(number).to(kind));
    fitting.map_or_else(|| Value::finite(number), |number| Ok(number.into()))
}

pub(super) fn negate(number: Number) -> Outcome<Value> {
    match number {
        Number::Currency(it) | Number::Decimal(it) => {
            convert(Number::Decimal(it.negated()), number.kind())
        }
        Number::Double(it) if it.is_infinite() => Ok(Value::Number(-it)),
        Number::LongLong(it) => it
            .checked_neg()
            .map(|it| Number::LongLong(it).into())
            .ok_or_else(|| overflow(Type::LongLong)),
        _ => widened(0.0 - number.float(), number.kind()),
    }
}

/// Rounds a number, and keeps its type.
pub(super) fn rounded(number: Number, decimals: u32, rounding: Rounding) -> Outcome<Value> {
    let (float, scale) = (number.float(), 10_f64.powi(decimals as i32));
    let result = match (number, rounding) {
        (Number::Currency(it) | Number::Decimal(it), _) => {
            return convert(Number::Decimal(it.rounded(decimals, rounding)), number.kind());
        }
        (Number::LongLong(_), _) => return Ok(number.into()),
        (_, Rounding::Down) => float.floor(),
        (_, Rounding::Up) => float.ceil(),
        (_, Rounding::Outwards) => round(float, decimals as i32),
        (_, Rounding::ToEven) => (float * scale).round_ties_even() / scale,
    };
    Value::finite(result).and_then(|_| widened(result, number.kind()))
}

pub(super) fn order(left: Number, right: Number) -> Ordering {
    let is_exact = left.kind().max(right.kind()).is_wide();
    match is_exact.then(|| left.decimal().zip(right.decimal())).flatten() {
        Some((left, right)) => left.cmp(&right),
        None => left.float().partial_cmp(&right.float()).unwrap_or(Ordering::Equal),
    }
}

/// `None` if the operator is no comparison.
#[inline]
pub(super) fn compare(operator: Operator, order: Ordering) -> Option<Value> {
    Some(Value::boolean(match operator {
        Equal | NearlyEqual => order.is_eq(),
        Unequal => order.is_ne(),
        Less => order.is_lt(),
        AtMost => order.is_le(),
        Greater => order.is_gt(),
        AtLeast => order.is_ge(),
        Order => return Some(Value::Number((order as i8).into())),
        _ => return None,
    }))
}

#[inline]
pub(super) fn on_doubles(operator: Operator, left: f64, right: f64) -> Outcome<Value> {
    let result = match operator {
        Add => left + right,
        Subtract => left - right,
        Multiply => left * right,
        Divide | Quotient | Remainder | EuclidQuotient | EuclidRemainder if right == 0.0 => {
            return Err("division by zero".into());
        }
        Divide => left / right,
        Quotient => (left / right).trunc(),
        Remainder => left % right,
        EuclidQuotient => left.div_euclid(right),
        EuclidRemainder => left.rem_euclid(right),
        Power => left.powf(right),
        And => return Ok(Value::boolean(left != 0.0 && right != 0.0)),
        Or => return Ok(Value::boolean(left != 0.0 || right != 0.0)),
        Xor => return Ok(Value::boolean((left != 0.0) != (right != 0.0))),
        NearlyEqual if (left - right).abs() < NEAR_DIFFERENCE => return Ok(Value::boolean(true)),
        NearlyEqual => {
            let [left, right] = [left, right].map(|it| round(it, NEAR_DECIMALS as i32));
            return Ok(Value::boolean(left == right));
        }
        _ => {
            let verdict = left.partial_cmp(&right).and_then(|order| compare(operator, order));
            return verdict.ok_or_else(|| "these cannot be compared".into());
        }
    };
    if !result.is_finite() && (left.is_infinite() || right.is_infinite()) {
        let is_plain = result.is_infinite() && matches!(operator, Add | Subtract | Multiply);
        return if is_plain {
            Ok(Value::Number(result))
        } else {
            Err("not supported: this use of Infinity".into())
        };
    }
    Value::finite(result)
}

pub(super) fn on_numbers(operator: Operator, left: Number, right: Number) -> Outcome<Value> {
    let (lesser, greater) = (left.kind().min(right.kind()), left.kind().max(right.kind()));
    if lesser == Type::Bits || greater == Type::Bits {
        return on_bits(operator, [left, right]);
    }
    let kind = match (operator, lesser, greater) {
        (Subtract, Type::Date, _) => Type::Double,
        (Add | Subtract, _, Type::Date) => Type::Date,
        (.., Type::Date) => Type::Double,
        (Power | And | Or | Xor | Like, ..) | (_, Type::Long | Type::LongLong, Type::Single) => {
            Type::Double
        }
        (Quotient | Remainder | EuclidQuotient | EuclidRemainder, _, Type::LongLong) => greater,
        (Quotient | Remainder | EuclidQuotient | EuclidRemainder, _, kind) => {
            kind.max(Type::Double)
        }
        (Divide, _, Type::Single | Type::Decimal) => greater,
        (Divide, ..) => Type::Double,
        (Multiply, Type::Single | Type::Double, Type::Currency) => Type::Double,
        (Add | Subtract | Multiply, ..) => greater,
        (NearlyEqual, ..) => greater.max(Type::Double),
        _ => {
            return compare(operator, order(left, right))
                .ok_or_else(|| "these cannot be compared".into());
        }
    };
    if !kind.is_wide() {
        let loses_digits = |result: f64| {
            let largest = result.abs().max(left.float().abs()).max(right.float().abs());
            lesser == Type::LongLong
                && !matches!(operator, Divide | Power)
                && largest >= 10_f64.powi(DOUBLE_DIGITS as i32)
        };
        return match on_doubles(operator, left.float(), right.float())? {
            Value::Number(number) if loses_digits(number) => Err(format!(
                "not supported: a Long Long and a Double, with over {DOUBLE_DIGITS} digits"
            )),
            Value::Number(number) => widened(number, kind),
            verdict => Ok(verdict),
        };
    }
    // A sum that is too large for a Decimal is a Double.
    let inexact = || match operator {
        Add | Subtract if kind == Type::Decimal => {
            on_doubles(operator, left.float(), right.float())
        }
        _ => Err(overflow(kind)),
    };
    let Some((left, right)) = left.decimal().zip(right.decimal()) else { return inexact() };
    let zero = Decimal::default();
    let remainder = |is_euclid: bool| match left.remainder(right)? {
        rest if is_euclid && rest.is_negative() => rest.plus(right.abs()),
        rest => Some(rest),
    };
    let result = match operator {
        Add => left.plus(right),
        Subtract => left.plus(right.negated()),
        Multiply => left.times(right),
        NearlyEqual => {
            let [left, right] =
                [left, right].map(|it| it.rounded(NEAR_DECIMALS, Rounding::Outwards));
            return Ok(Value::boolean(left == right));
        }
        _ if right == zero => return Err("division by zero".into()),
        Divide => left.over(right),
        Remainder | EuclidRemainder => remainder(operator == EuclidRemainder),
        _ => remainder(operator == EuclidQuotient)
            .and_then(|rest| left.plus(rest.negated())?.over(right))
            .map(|quotient| quotient.rounded(0, Rounding::ToEven)),
    };
    result.map_or_else(inexact, |result| convert(Number::Decimal(result), kind))
}

/// Works a result out for both types that Bits may stand for, which have to agree.
fn on_bits(operator: Operator, operands: [Number; 2]) -> Outcome<Value> {
    let taken_as = |kind: Type| {
        let [left, right] =
            operands.map(|it| if it.kind() == Type::Bits { it.to(kind) } else { Some(it) });
        on_numbers(operator, left.ok_or(UNSURE_BITS)?, right.ok_or(UNSURE_BITS)?)?.numeric()
    };
    let near = taken_as(Type::Double)?;
    let has_float = operands.iter().any(|it| matches!(it.kind(), Type::Single | Type::Double));
    let is_one_type = matches!(near, Number::Boolean(_))
        || matches!(operator, Divide | Power | Order)
        || operator == Multiply && has_float;
    if is_one_type {
        return Ok(near.into());
    }
    // Most sums are of whole numbers, which spares the slow one.
    let is_whole = operands.iter().all(|it| it.float().fract() == 0.0);
    if is_whole
        && near.kind() == Type::Double
        && let Some(bits) = near.to(Type::Bits)
    {
        return Ok(bits.into());
    }
    match taken_as(Type::Currency) {
        Ok(exact) if exact == near => Ok(near.into()),
        Ok(exact) if exact.float() == near.float() => convert(near, Type::Bits),
        _ => Err(UNSURE_BITS.into()),
    }
}
