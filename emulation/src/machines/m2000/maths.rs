//! The built-in functions of numbers.

use super::Outcome;
use super::arithmetic::{NEAR_DECIMALS, convert, negate, on_numbers, rounded};
use super::format::{leading_digits, leading_number, round};
use super::screen::Colour;
use super::sequences::ranking;
use super::value::Value;
use crate::toolchain::m2000::code::Operator;
use crate::toolchain::m2000::decimal::Rounding;
use crate::toolchain::m2000::library::Function;
use crate::toolchain::m2000::number::{self, Type};

/// Programs check these, and end without a word if they are too low. What we lack stops with one.
const VERSION: f64 = 15.0;
const REVISION: f64 = 27.0;
/// Cut off and not rounded, as the real interpreter has it.
const PI: &str = "3.1415926535897932384626433832";
const MAX_DECIMALS: usize = 28;

/// `None` if the function is not one whose result's type counts.
pub(super) fn keeping_type(function: Function, arguments: &[Value]) -> Outcome<Option<Value>> {
    use Function::*;
    let x = || arguments[0].numeric();
    let decimals = |usual| {
        arguments.get(1).map_or(Ok(usual), Value::count).map(|it| it.min(MAX_DECIMALS) as u32)
    };
    let abs = |x: number::Number| if x.float() < 0.0 { negate(x) } else { Ok(x.into()) };
    Ok(Some(match function {
        Pi => Type::Decimal.parse(PI).expect("it fits").into(),
        Abs => abs(x()?)?,
        Sgn => {
            number::Number::Integer(i16::from(x()?.float() > 0.0) - i16::from(x()?.float() < 0.0))
                .into()
        }
        Floor => rounded(x()?, 0, Rounding::Down)?,
        Whole if x()?.float().fract() == 0.0 => arguments[0].clone(),
        Whole => {
            return Err("not supported: a fraction as the result of a function with `%`".into());
        }
        Ceil => rounded(x()?, 0, Rounding::Up)?,
        Round => rounded(x()?, decimals(NEAR_DECIMALS as usize)?, Rounding::Outwards)?,
        Bank => rounded(x()?, decimals(0)?, Rounding::ToEven)?,
        Frac => {
            let fraction = on_numbers(Operator::Remainder, x()?, number::Number::Integer(1))?;
            rounded(abs(fraction.numeric()?)?.numeric()?, NEAR_DECIMALS, Rounding::Outwards)?
        }
        Compare => arguments[0].combine(Operator::Order, &arguments[1])?,
        Converted => match (&arguments[0], arguments[arguments.len() - 1].numeric()?.kind()) {
            (Value::Text(text), kind) if let Some(exact) = kind.parse(leading_digits(text)) => {
                exact.into()
            }
            (Value::Text(text), kind) => {
                convert(number::Number::Double(leading_number(text)), kind)?
            }
            (_, kind) => convert(x()?, kind)?,
        },
        Min | Max => {
            let is_better =
                |next: &Value, best: &Value| ranking(next, best).is_gt() == (function == Max);
            let best = arguments
                .iter()
                .reduce(|best, next| if is_better(next, best) { next } else { best });
            best.filter(|best| best.is_number() || best.text().is_ok())
                .ok_or("expected numbers or strings")?
                .clone()
        }
        _ => return Ok(None),
    }))
}

/// `None` if the function is not one of numbers alone. Angles are in degrees.
pub(super) fn arithmetic(function: Function, arguments: &[Value]) -> Outcome<Option<f64>> {
    use Function::*;
    const TRIGONOMETRY_DECIMALS: i32 = 15;
    let x = || arguments[0].number();

    Ok(Some(match function {
        True => -1.0,
        False | IsWine => 0.0,
        Version => VERSION,
        Revision => REVISION,
        Locale => 1033.0,
        Exp => x()?.exp(),
        Sqrt => x()?.sqrt(),
        Ln => x()?.ln(),
        Log => x()?.log10(),
        Sin => round(x()?.to_radians().sin(), TRIGONOMETRY_DECIMALS),
        Cos => round(x()?.to_radians().cos(), TRIGONOMETRY_DECIMALS),
        Tan => round(x()?.to_radians().tan(), TRIGONOMETRY_DECIMALS),
        RadianSin => x()?.sin(),
        RadianCos => x()?.cos(),
        RadianTan => x()?.tan(),
        RadianAtn => x()?.atan(),

        Atn => x()?.atan().to_degrees(),

        Color => {
            let part = |index: usize| arguments[index].integer().map(|v| v.clamp(0, 255) as u8);
            Colour([part(0)?, part(1)?, part(2)?]).number()
        }
        _ => return Ok(None),
    }))
}
