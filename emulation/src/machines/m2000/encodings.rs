//! Strings as bytes. A string is UTF-16, but may hold any bytes: ANSI or UTF-8 text has two
//! characters to a unit, and so may be of half a unit's length.

use encoding_rs::WINDOWS_1252;

use super::Outcome;
use super::sequences::MAX_COMPARISONS;
use super::strings::upper;
use super::value::{Value, check_length};
use crate::toolchain::m2000::code::Operator;
use crate::toolchain::m2000::library::Function;

const UNIT_BYTES: usize = 2;

pub(super) fn bytes_of(string: &Value) -> Outcome<Vec<u8>> {
    match string {
        Value::Bytes(bytes) => Ok(bytes.to_vec()),
        _ => Ok(string.text()?.encode_utf16().flat_map(u16::to_le_bytes).collect()),
    }
}

/// It is text wherever it can be, so that equal strings have one form.
pub(super) fn string_of(bytes: &[u8]) -> Outcome<Value> {
    check_length(bytes.len())?;
    let (units, rest) = bytes.as_chunks();
    let text = char::decode_utf16(units.iter().map(|&unit| u16::from_le_bytes(unit)));
    Ok(match text.collect::<Result<String, _>>() {
        Ok(text) if rest.is_empty() => text.as_str().into(),
        _ => Value::Bytes(bytes.into()),
    })
}

pub(super) fn combine(left: &Value, operator: Operator, right: &Value) -> Outcome<Value> {
    let (left, right) = (bytes_of(left)?, bytes_of(right)?);
    match operator {
        Operator::Add => string_of(&[left, right].concat()),
        Operator::Equal => Ok(Value::boolean(left == right)),
        Operator::Unequal => Ok(Value::boolean(left != right)),
        _ => Err("not supported: this operator on a string that is not UTF-16".into()),
    }
}

/// Whether positions in it differ from those of its characters.
fn has_other_units(string: &Value) -> bool {
    const FIRST_OF_FOUR_BYTES: u8 = 0xF0;
    match string {
        Value::Text(text) => {
            !text.is_ascii() && text.bytes().any(|byte| byte >= FIRST_OF_FOUR_BYTES)
        }
        other => matches!(other, Value::Bytes(_)),
    }
}

/// `None` if the function has no need of its string's bytes.
pub(super) fn evaluate(function: Function, arguments: &[Value]) -> Outcome<Option<Value>> {
    use Function::*;
    let Some(string @ (Value::Text(_) | Value::Bytes(_))) = arguments.first() else {
        return Ok(None);
    };
    let unit = match function {
        Len | Left | Right | Mid | Instr if has_other_units(string) => UNIT_BYTES,
        Reverse | LastInstr | Insert | Field if has_other_units(string) => {
            return Err(
                "not supported: this function of a string with characters beyond 16 bits".into()
            );
        }
        TrimBytes | TrimLeftBytes | TrimRightBytes => 1,
        LeftBytes | RightBytes | MidBytes | InstrBytes | Chr | Str | ToUtf8 | FromUtf8 => 1,
        _ => return Ok(None),
    };
    let bytes = bytes_of(string)?;
    let extent = |count: usize| count.saturating_mul(unit).min(bytes.len());
    let start = |position: usize| {
        position.checked_sub(1).map(extent).ok_or("positions in a string start at 1")
    };
    let given = |index: usize, default| arguments.get(index).map_or(Ok(default), Value::count);
    Ok(Some(match function {
        Len => Value::Number(bytes.len() as f64 / UNIT_BYTES as f64),
        Left | LeftBytes => string_of(&bytes[..extent(given(1, 0)?)])?,
        Right | RightBytes => string_of(&bytes[bytes.len() - extent(given(1, 0)?)..])?,
        Mid | MidBytes => {
            let rest = &bytes[start(given(1, 1)?)?..];
            string_of(&rest[..extent(given(2, usize::MAX)?).min(rest.len())])?
        }
        Instr | InstrBytes => {
            let (wanted, from) = (bytes_of(&arguments[1])?, start(given(2, 1)?)?);
            if bytes.len().saturating_mul(wanted.len()) > MAX_COMPARISONS {
                return Err(format!("a search makes at most {MAX_COMPARISONS} comparisons"));
            }
            let found =
                (from..bytes.len()).step_by(unit).find(|&at| bytes[at..].starts_with(&wanted));
            found.map_or(0, |at| at / unit + 1).into()
        }
        TrimBytes | TrimLeftBytes | TrimRightBytes => {
            let is_space = |byte: &&u8| **byte == b' ';
            let before = if function == TrimRightBytes {
                0
            } else {
                bytes.iter().take_while(is_space).count()
            };
            let rest = &bytes[before..];
            let after = if function == TrimLeftBytes {
                0
            } else {
                rest.iter().rev().take_while(is_space).count()
            };
            string_of(&rest[..rest.len() - after])?
        }
        Chr => checked(&WINDOWS_1252.decode_without_bom_handling(&bytes).0)?,
        Str => match arguments.get(1) {
            None | Some(Value::Number(0.0 | 1033.0)) => match WINDOWS_1252.encode(string.text()?) {
                (ansi, _, false) if arguments.len() == 1 => string_of(&ansi)?,
                // With a locale, each code keeps a unit to itself.
                (ansi, _, false) => {
                    checked(&ansi.iter().copied().map(char::from).collect::<String>())?
                }
                _ => return Err("not supported: `str$()` of letters outside locale 1033".into()),
            },
            Some(Value::Text(case)) if &**case == "<" => checked(&string.text()?.to_lowercase())?,
            Some(Value::Text(case)) if &**case == ">" => checked(&upper(string.text()?)?)?,
            _ => {
                return Err("not supported: this pattern or locale for `str$()` of a string".into());
            }
        },
        ToUtf8 => string_of(string.text()?.as_bytes())?,
        _ => checked(&String::from_utf8_lossy(&bytes))?,
    }))
}

fn checked(text: &str) -> Outcome<Value> {
    check_length(text.len()).map(|()| text.into())
}
