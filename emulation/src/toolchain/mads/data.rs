//! `dta` and the other directives that lay down numbers and text.

use std::f64::consts::TAU;

use super::Outcome;
use super::file_bytes::byte_of;
use super::pass::Pass;
use super::text::{quoted, split, words};
use crate::toolchain::scan::extent;

const INVERSE: u8 = 0x80;

pub(super) fn width_of(word: &str) -> Option<usize> {
    [".byte", ".word", ".long", ".dword"].iter().position(|&known| known == word).map(|at| at + 1)
}

/// Text in double quotes is in the codes of screen memory, not ATASCII.
pub(super) fn is_screen_text(text: &str) -> bool {
    text.starts_with('"')
}

fn screen_code(atascii: u8) -> u8 {
    match atascii & !INVERSE {
        0x00..0x20 => atascii + 0x40,
        0x20..0x60 => atascii - 0x20,
        _ => atascii,
    }
}

pub(super) fn characters(text: &str, for_screen: bool) -> Outcome<Vec<u8>> {
    let code = |character| match byte_of(character) {
        Some(byte) => Ok(if for_screen { screen_code(byte) } else { byte }),
        None => Err(format!("{character:?} is not an ASCII character; give its code as a number")),
    };
    text.chars().map(code).collect()
}

/// The OS's six-byte form of a decimal number.
fn floating_point(text: &str) -> Outcome<Vec<u8>> {
    let number: f64 = text.parse().map_err(|_| format!("`{text}` is not a number"))?;
    let spelled = format!("{:.13e}", number.abs());
    let (digits, tens) = spelled.split_once('e').ok_or(format!("`{text}` is not finite"))?;
    let tens: i32 = tens.parse().expect("Rust wrote it");
    match tens {
        _ if number == 0.0 => return Ok(vec![0; 6]),
        -98..=97 => {}
        _ => return Err(format!("`{text}` is out of the Atari's range")),
    }
    let digits = format!("{}{}", if tens % 2 == 0 { "0" } else { "" }, digits.replace('.', ""));
    let pairs = digits.as_bytes().chunks(2).take(5).map(|pair| pair[0] << 4 | pair[1] & 0x0F);
    let power = (tens.div_euclid(2) + 64) as u8 | if number < 0.0 { 0x80 } else { 0 };
    Ok([power].into_iter().chain(pairs).collect())
}

impl Pass<'_, '_> {
    /// `None` if the word lays down no data.
    pub fn data(&mut self, word: &str, operand: &str) -> Option<Outcome<Vec<u8>>> {
        let commas = || split(operand, |c| c == ',').into_iter().map(str::trim);
        let each = |pass: &mut Self,
                    items: Vec<&str>,
                    item: &dyn Fn(&mut Self, &str) -> Outcome<Vec<u8>>| {
            let mut bytes = Vec::new();
            for text in items {
                if !pass.spend(bytes.len() >> 8) {
                    break;
                }
                bytes.extend(pass.ahead(bytes.len(), |pass| item(pass, text))?);
            }
            Ok(bytes)
        };
        Some(match word {
            _ if let (Some(width), "") = (width_of(word), operand) => Ok(vec![0; width]),
            ".dbyte" => each(self, commas().collect(), &|pass, text| {
                let value = pass.evaluate(text)?;
                Ok(pass.fitted(value, 2).into_iter().rev().collect())
            }),
            "dta" | ".byte" => each(self, commas().collect(), &|pass, text| pass.typed(text, b'b')),
            ".word" => each(self, commas().collect(), &|pass, text| pass.typed(text, b'a')),
            ".wo" => each(self, words(operand), &|pass, text| pass.item(text, 2)),
            ".fl" => each(self, words(operand), &|_, text| floating_point(text)),
            ".he" => each(self, words(operand), &|_, text| {
                if let Some((inside, "")) = quoted(text) {
                    return characters(&inside, false);
                }
                let byte = u8::from_str_radix(text.trim_start_matches('$'), 16);
                Ok(vec![byte.map_err(|_| format!("`{text}` is not a byte in hex"))?])
            }),
            ".by" | ".sb" | ".cb" => self.spaced_bytes(word, operand),
            _ => {
                let width = width_of(word)?;
                each(self, commas().collect(), &|pass, text| pass.item(text, width))
            }
        })
    }

    /// Lets an item of a list see the address that it will have.
    fn ahead<T>(&mut self, offset: usize, item: impl FnOnce(&mut Self) -> T) -> T {
        self.output.displacement += offset as i64;
        let outcome = item(self);
        self.output.displacement -= offset as i64;
        outcome
    }

    /// Applies what may follow a string or a file: `*` for inverse video, `^` for that of the last
    /// character alone, and a number to add.
    pub fn altered(&mut self, mut bytes: Vec<u8>, suffix: &str) -> Outcome<Vec<u8>> {
        let suffix = suffix.trim();
        let (marks, addend) = suffix.split_at(extent(suffix, |c| "*^".contains(c)));
        let inverse = if marks.contains('*') { INVERSE } else { 0 };
        if let Some(last) = bytes.last_mut().filter(|_| marks.contains('^')) {
            *last ^= INVERSE;
        }
        let addend = match addend {
            "" => 0,
            _ if addend.starts_with(['+', '-']) => self.evaluate(addend)?,
            _ => return Err(format!("expected a comma, or `;` before a comment, at `{addend}`")),
        };
        bytes.iter_mut().for_each(|byte| *byte = (*byte ^ inverse).wrapping_add(addend as u8));
        Ok(bytes)
    }

    /// A string, or a number of this width.
    pub fn item(&mut self, text: &str, width: usize) -> Outcome<Vec<u8>> {
        match quoted(text) {
            Some((inside, rest))
                if inside.chars().count() != 1 || matches!(rest, "" | "*" | "^") =>
            {
                self.altered(characters(&inside, is_screen_text(text))?, rest)
            }
            // What starts with a character is one byte, however wide its neighbours are.
            Some(_) => self.evaluate(text).map(|value| self.fitted(value, 1)),
            None => self.evaluate(text).map(|value| self.fitted(value, width)),
        }
    }

    /// One item of `dta`, such as `a(1,2)` or `d'text'*`. A bare number has the `usual` letter.
    fn typed(&mut self, text: &str, usual: u8) -> Outcome<Vec<u8>> {
        let letter = text.bytes().next().unwrap_or_default().to_ascii_lowercase();
        let after = text.get(1..).unwrap_or_default().trim_start();
        if let (b'c' | b'd', Some((inside, rest))) = (letter, quoted(after)) {
            return self.altered(characters(&inside, letter == b'd')?, rest);
        }
        let list = after.strip_prefix('(').and_then(|list| list.strip_suffix(')'));
        let Some(list) = list.filter(|_| b"abefghlmtv".contains(&letter)) else {
            return self.values(text, usual);
        };
        let mut bytes = Vec::new();
        for text in split(list, |c| c == ',') {
            bytes.extend(self.ahead(bytes.len(), |pass| pass.values(text.trim(), letter))?);
        }
        Ok(bytes)
    }

    fn values(&mut self, text: &str, letter: u8) -> Outcome<Vec<u8>> {
        let call =
            text.split_once('(').map(|(name, rest)| (name.trim().to_ascii_lowercase(), rest));
        let values = match call {
            Some((name, rest)) if name == "sin" || name == "cos" => {
                let wave = if name == "sin" { f64::sin } else { f64::cos };
                self.wave(wave, rest.strip_suffix(')').unwrap_or(rest))?
            }
            Some((name, rest)) if name == "rnd" => {
                self.chances(rest.strip_suffix(')').unwrap_or(rest))?
            }
            _ if letter == b'b' || quoted(text).is_some() => return self.item(text, 1),
            _ => vec![self.evaluate(text)?],
        };
        let encode = |value: i64| match letter {
            b'b' | b'l' => vec![value as u8],
            b'h' => vec![(value >> 8) as u8],
            b'a' | b'v' => self.fitted(value, 2),
            b't' | b'e' => self.fitted(value, 3),
            b'f' => self.fitted(value, 4),
            b'm' => vec![(value >> 16) as u8],
            _ => vec![(value >> 24) as u8],
        };
        Ok(values.into_iter().flat_map(encode).collect())
    }

    /// The next number of a sequence that is the same in every build, where MADS's never is.
    pub fn next_chance(&mut self) -> u32 {
        // The multiplier and increment are Knuth's, from MMIX.
        self.chance = self
            .chance
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.chance >> 32) as u32
    }

    /// `rnd(least, most, count)`
    fn chances(&mut self, list: &str) -> Outcome<Vec<i64>> {
        let [least, most, count] = split(list, |c| c == ',')[..] else {
            return Err("`rnd` takes three numbers".to_owned());
        };
        let (least, most, count) =
            (self.evaluate(least)?, self.evaluate(most)?, self.unsigned(count)?);
        let span = most.saturating_sub(least).saturating_add(1).max(1);
        let count = if self.spend(count.into()) { count } else { 0 };
        Ok((0..count).map(|_| least + i64::from(self.next_chance()) % span).collect())
    }

    /// `sin(centre, amplitude, period[, first, last])`, or the like for `cos`.
    fn wave(&mut self, wave: fn(f64) -> f64, list: &str) -> Outcome<Vec<i64>> {
        let numbers = split(list, |c| c == ',').into_iter().map(|text| self.evaluate(text));
        let (centre, amplitude, period, first, last) = match numbers.collect::<Outcome<Vec<_>>>()?[..]
        {
            [centre, amplitude, period] => (centre, amplitude, period, 0, period.saturating_sub(1)),
            [centre, amplitude, period, first, last] => (centre, amplitude, period, first, last),
            _ => return Err("`sin` takes three numbers or five".to_owned()),
        };
        let count = u16::try_from(last.saturating_sub(first)).ok().filter(|_| period > 0);
        if !self.spend(count.ok_or("`sin` gives from 1 to 65536 values")?.into()) {
            return Ok(Vec::new());
        }
        let height = |step: i64| amplitude as f64 * wave(step as f64 * TAU / period as f64);
        Ok((first..=last).map(|step| centre.saturating_add(height(step).round() as i64)).collect())
    }

    /// `.by`, `.sb` and `.cb`, whose first item may be a number to add to the rest.
    fn spaced_bytes(&mut self, word: &str, operand: &str) -> Outcome<Vec<u8>> {
        let mut items = &words(operand)[..];
        let addend = if operand.starts_with('+') || operand.starts_with('-') && items.len() > 1 {
            items.split_off_first()
        } else {
            None
        };
        let mut bytes = Vec::new();
        for text in items {
            let Some((inside, rest)) = quoted(text) else {
                bytes.extend(self.ahead(bytes.len(), |pass| pass.item(text, 1))?);
                continue;
            };
            bytes.extend(self.altered(characters(&inside, false)?, rest)?);
            if let Some(last) = bytes.last_mut().filter(|_| word == ".cb") {
                *last ^= INVERSE;
            }
        }
        if word == ".sb" {
            bytes.iter_mut().for_each(|byte| *byte = screen_code(*byte));
        }
        self.altered(bytes, addend.unwrap_or(&""))
    }
}
