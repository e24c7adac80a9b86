//! The built-in functions of strings. Positions count characters, from 1.

use std::slice;

use encoding_rs::WINDOWS_1252;

use super::Outcome;
use super::bits::whole;
use super::containers::tuple;
use super::format::{self, leading_digits, leading_number, plain};
use super::inventories::by_its_numbers;
use super::printing::shown;
use super::value::{Value, check_length};
use crate::toolchain::m2000::library::Function;
use crate::toolchain::m2000::number;

/// A locale whose decimal point is a comma.
const GREEK: f64 = 1032.0;
const WIDE_HEX: &str = "not supported: hexadecimal of a negative number, or of over 32 bits";

pub(super) fn evaluate(function: Function, arguments: &[Value]) -> Outcome<Value> {
    use Function::*;
    let text = |index: usize| arguments[index].text();
    let count = |index: usize| arguments[index].count();
    let result: String = match function {
        Asc if !text(0)?.starts_with(|first: char| first.is_ascii()) && !text(0)?.is_empty() => {
            return match WINDOWS_1252.encode(split(text(0)?, 1).0) {
                (ansi, _, false) => Ok(usize::from(ansi[0]).into()),
                _ => Err("not supported: `asc()` of a letter outside locale 1033".into()),
            };
        }
        Asc | Code => {
            let first = text(0)?.chars().next().ok_or("an empty string has no first character")?;
            return Ok((first as usize).into());
        }
        Val => {
            let (text, digits) = (text(0)?.trim_start(), leading_digits(text(0)?));
            let after = &text[digits.len()..];
            if !digits.is_empty()
                && after.trim_start_matches(' ').starts_with(|it: char| it.is_ascii_digit())
            {
                return Err("not supported: `val()` of digits with spaces between them".into());
            }
            return Ok(Value::Number(leading_number(text)));
        }
        Instr => {
            let skipped = arguments.get(2).map_or(Ok(1), Value::count)?.saturating_sub(1);
            let rest = split(text(0)?, skipped).1;
            let found = rest.find(text(1)?).map(|at| skipped + rest[..at].chars().count() + 1);
            return Ok(if rest.is_empty() { 0 } else { found.unwrap_or(0) }.into());
        }
        LastInstr => {
            // The last place that a match may end in counts from the right, unless negative.
            let length = text(0)?.chars().count();
            let end = match arguments.get(2).map_or(Ok(1), Value::integer)? {
                from_left @ ..0 => from_left.unsigned_abs() as usize,
                from_right => (length + 1).saturating_sub(from_right as usize),
            };
            let within = split(text(0)?, end).0;
            return Ok(within
                .rfind(text(1)?)
                .map_or(0, |at| within[..at].chars().count() + 1)
                .into());
        }
        Shown => return Ok(text(0)?.chars().filter(|&it| !is_combining(it)).count().into()),
        Paragraphs => return Ok(text(0)?.split('\n').count().into()),
        Paragraph => text(0)?
            .split('\n')
            .nth(count(1)?.wrapping_sub(1))
            .unwrap_or("")
            .trim_end_matches('\r')
            .into(),
        Insert => {
            let skipped = count(2)?.checked_sub(1).ok_or("positions in a string start at 1")?;
            let (before, after) = split(text(0)?, skipped);
            [before, text(1)?, split(after, count(3)?).1].concat()
        }
        Hex => {
            let bits = u32::try_from(whole(&arguments[0])?).or(Err(WIDE_HEX))?;
            let bytes = arguments.get(1).map_or(Ok(4), Value::count)?;
            if bytes > 4 {
                return Err(WIDE_HEX.into());
            }
            format!("{bits:08X}")[8 - 2 * bytes.max(1)..].into()
        }
        Order => {
            let order = |fold: fn(&str) -> String| {
                Outcome::Ok(by_its_numbers(&fold(text(0)?)).cmp(&by_its_numbers(&fold(text(1)?))))
            };
            let exact = order(str::to_owned)?;
            if exact != order(str::to_lowercase)? {
                return Err(
                    "not supported: `order()` of strings whose letter case decides it".into()
                );
            }
            return Ok(Value::Number((exact as i8).into()));
        }
        Union => {
            let part = |it: &Value| {
                if it.is_number() {
                    shown(&evaluate(Character, slice::from_ref(it))?)
                } else {
                    shown(it)
                }
            };
            check_length(arguments.iter().map(|it| it.text().map_or(0, str::len)).sum())?;
            arguments.iter().map(part).collect::<Outcome<_>>()?
        }
        Str if let [number, pattern, width] = arguments => format::padded(
            evaluate(Str, &[number.clone(), pattern.clone()])?.text()?,
            width.integer()?,
        )?,
        Left => split(text(0)?, count(1)?).0.into(),
        Right => split(text(0)?, text(0)?.chars().count().saturating_sub(count(1)?)).1.into(),
        Mid => {
            let skipped = count(1)?.checked_sub(1).ok_or("positions in a string start at 1")?;
            let length = arguments.get(2).map_or(Ok(usize::MAX), Value::count)?;
            split(split(text(0)?, skipped).1, length).0.into()
        }
        HexItem if text(0).is_ok() => text(0)?.into(),
        HexItem => match u32::try_from(arguments[0].integer()?) {
            Ok(word @ ..=0xFFFF) => format!("0x{word:04X}"),
            Ok(long) => format!("0x{long:08X}"),
            Err(_) if arguments[0].number()? < 0.0 => "-???".into(),
            Err(_) => return Err(WIDE_HEX.into()),
        },
        Title => {
            let words = text(0)?.split_inclusive(' ').map(|word| split(word, 1));
            words
                .map(|(first, rest)| Ok(upper(first)? + &rest.to_lowercase()))
                .collect::<Outcome<_>>()?
        }
        Upper => upper(text(0)?)?,
        Lower => text(0)?.to_lowercase(),
        Trim => text(0)?.trim_matches(' ').into(),
        TrimLeft => text(0)?.trim_start_matches(' ').into(),
        TrimRight => text(0)?.trim_end_matches(' ').into(),
        Reverse => text(0)?.chars().rev().collect(),
        Repeat => {
            let times = arguments[1].integer()?.unsigned_abs() as usize;
            check_length(text(0)?.len().saturating_mul(times))?;
            text(0)?.repeat(times)
        }
        Replace if text(0)?.is_empty() => text(2)?.into(),
        Replace => {
            let given =
                |index: usize| arguments.get(index).filter(|it| !matches!(it, Value::Omitted));
            let skipped = given(3).map_or(Ok(1), Value::count)?.saturating_sub(1);
            let most =
                usize::try_from(given(4).map_or(Ok(-1), Value::integer)?).unwrap_or(usize::MAX);
            let (old, new, (before, within)) = (text(0)?, text(1)?, split(text(2)?, skipped));
            check_length(within.matches(old).take(most).count().saturating_mul(new.len()))?;
            before.to_owned() + &within.replacen(old, new, most)
        }
        Overwrite => {
            let (between, place) = (
                text(1)?,
                count(2)?.checked_sub(1).ok_or("not supported: `overwrite` of the piece 0")?,
            );
            check_length(place.saturating_mul(between.len().max(1)))?;
            let mut pieces: Vec<&str> = text(0)?.split(between).collect();
            pieces.resize(pieces.len().max(place + 1), "");
            pieces[place] = text(3)?;
            pieces.join(between)
        }
        Filter => {
            let unwanted: std::collections::HashSet<char> = text(1)?.chars().collect();
            text(0)?.chars().filter(|character| !unwanted.contains(character)).collect()
        }
        Piece if text(1)?.is_empty() => {
            return Err("not supported: `piece$()` by an empty string".into());
        }
        Piece if arguments.len() == 2 && text(0)?.is_empty() => return tuple(Vec::new()),
        Piece if arguments.len() == 2 => {
            return tuple(text(0)?.split(text(1)?).map(Value::from).collect());
        }
        Piece => text(0)?.split(text(1)?).nth(count(2)?.wrapping_sub(1)).unwrap_or("").into(),
        LeftPart => text(0)?.split_once(text(1)?).unwrap_or_default().0.into(),
        RightPart => text(0)?.split_once(text(1)?).unwrap_or_default().1.into(),
        Field => format::padded(split(text(0)?, count(1)?).0, arguments[1].integer()?)?,
        Quote => {
            let quoted = |it: &Value| {
                if it.is_number() { shown(it) } else { Ok(format!("\"{}\"", it.text()?)) }
            };
            check_length(arguments.iter().map(|it| it.text().map_or(0, str::len)).sum())?;
            arguments.iter().map(quoted).collect::<Outcome<Vec<_>>>()?.join(",")
        }
        Chr => {
            let code = u8::try_from(arguments[0].number()?.floor() as i64);
            let code = code.or(Err("not supported: `chr$()` of a code outside 0 to 255"))?;
            WINDOWS_1252.decode_without_bom_handling(&[code]).0.into()
        }
        Character => {
            let code =
                u32::try_from(arguments[0].number()?.floor() as i64).ok().and_then(char::from_u32);
            code.ok_or("no character has this code")?.into()
        }
        Str => match (arguments[0].numeric()?, arguments.get(1)) {
            (number, Some(Value::Number(GREEK)))
                if !matches!(number.kind(), number::Type::Boolean | number::Type::Date) =>
            {
                plain(number).replace('.', ",")
            }
            (_, Some(locale)) if locale.number().is_ok_and(|it| it != 0.0 && it != 1033.0) => {
                return Err("not supported: `str$()` with this locale".into());
            }
            (number, Some(Value::Number(_) | Value::Typed(_) | Value::Enumerated(..)))
            | (number @ (number::Number::Boolean(_) | number::Number::Date(_)), None) => {
                plain(number)
            }
            (number, Some(pattern)) => format::by_pattern(number, pattern.text()?)?,
            (number, None) => {
                // As in Visual Basic, a fraction has no zero before its point.
                let digits = plain(number);
                let digits = digits.trim_start_matches('-');
                let digits = if digits.starts_with("0.") { &digits[1..] } else { digits };
                format!("{}{digits}", if number.float() < 0.0 { '-' } else { ' ' })
            }
        },
        Format => format::fill(text(0)?, &arguments[1..])?,
        _ => return Err(format!("not supported: {function:?} as a function")),
    };
    check_length(result.len())?;
    Ok(result.as_str().into())
}

/// Windows changes a letter for one letter, so `ß` stays.
pub(super) fn upper(text: &str) -> Outcome<String> {
    if text.contains(|letter| "άέήίόύώϊϋΐΰ".contains(letter)) {
        return Err("not supported: the capital of a Greek letter with an accent".into());
    }
    let capital = |letter: char| match letter.to_uppercase() {
        mut capitals if capitals.len() == 1 => capitals.next().unwrap_or(letter),
        _ => letter,
    };
    Ok(text.chars().map(capital).collect())
}

fn split(text: &str, characters: usize) -> (&str, &str) {
    text.split_at(text.char_indices().nth(characters).map_or(text.len(), |(at, _)| at))
}

/// Whether it is in one of Unicode's blocks of marks that go over or under a letter.
fn is_combining(character: char) -> bool {
    matches!(character as u32, 0x300..=0x36F | 0x1AB0..=0x1AFF | 0x1DC0..=0x1DFF | 0x20D0..=0x20FF | 0xFE20..=0xFE2F)
}
