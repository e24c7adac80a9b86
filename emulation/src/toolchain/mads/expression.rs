//! Works out an expression straight from its text.

use super::data::{characters, is_screen_text};
use super::names::{LENGTH, LOADED, STRIDE, WIDTH};
use super::pass::Pass;
use super::text::{bracketed, is_in_name, leading_name, quoted, starts_name};
use super::{Outcome, unsupported};
use crate::toolchain::assembly::expression::Binary;
use crate::toolchain::scan::extent;

/// Bounds the recursion.
const MAX_DEPTH: usize = 64;
const MAX_TERMS: usize = 256;

/// Each sign comes before any that it begins with. The strengths are those that MADS has, which are
/// not those of its manual. A minus is the next term's own sign, so `20-6&3` is `20+(-6&3)`.
const INFIXES: [(&str, Binary, u8); 23] = [
    ("||", Binary::Either, 1),
    (".or", Binary::Either, 1),
    ("&&", Binary::Both, 2),
    (".and", Binary::Both, 2),
    ("<<", Binary::ShiftLeft, 11),
    (">>", Binary::ShiftRight, 10),
    ("==", Binary::Equal, 3),
    ("=", Binary::Equal, 3),
    ("<>", Binary::Unequal, 3),
    ("!=", Binary::Unequal, 3),
    ("<=", Binary::AtMost, 4),
    (">=", Binary::AtLeast, 4),
    ("<", Binary::Less, 4),
    (">", Binary::Greater, 4),
    ("+", Binary::Add, 5),
    ("-", Binary::Add, 5),
    ("|", Binary::Or, 8),
    ("^", Binary::Xor, 7),
    (".xor", Binary::Xor, 7),
    ("*", Binary::Multiply, 6),
    ("/", Binary::Divide, 6),
    ("%", Binary::Remainder, 6),
    ("&", Binary::And, 9),
];
const STRONGEST_TEST: u8 = 4;

impl Pass<'_, '_> {
    pub fn evaluate(&mut self, text: &str) -> Outcome<i64> {
        let (value, rest) = self.evaluate_start(text)?;
        match rest {
            "" => Ok(value),
            _ => Err(format!("expected an operator, or `;` before a comment, at `{rest}`")),
        }
    }

    /// The value of the expression that `text` starts with, and what follows it.
    pub fn evaluate_start<'t>(&mut self, mut text: &'t str) -> Outcome<(i64, &'t str)> {
        let value = self.chain(&mut text, 0)?;
        Ok((value, text.trim_start()))
    }

    /// MADS joins operators of one strength in pairs, not from the left: `5*7/2*3` is `35/6`.
    fn chain(&mut self, text: &mut &str, depth: usize) -> Outcome<i64> {
        let (mut values, mut operators) = (vec![self.term(text, depth + 1)?], Vec::new());
        loop {
            *text = text.trim_start();
            let is_next = |sign: &str| {
                text.get(..sign.len()).is_some_and(|start| start.eq_ignore_ascii_case(sign))
            };
            let infix = INFIXES.into_iter().find(|(sign, ..)| is_next(sign));
            let Some((sign, operator, strength)) = infix else { break };
            if values.len() == MAX_TERMS {
                return Err(format!("an expression has at most {MAX_TERMS} terms in a row"));
            }
            *text = &text[if sign == "-" { 0 } else { sign.len() }..];
            operators.push((operator, strength));
            values.push(self.term(text, depth + 1)?);
        }
        while let Some(strongest) = operators.iter().map(|&(_, strength)| strength).max() {
            let mut at = 0;
            while let Some(&(operator, strength)) = operators.get(at) {
                if strength == strongest {
                    operators.remove(at);
                    let right = values.remove(at + 1);
                    let result = self.apply(operator, values[at], right);
                    // True is 1 here.
                    values[at] = if strength <= STRONGEST_TEST { -result } else { result };
                }
                at += 1;
            }
        }
        Ok(values[0])
    }

    fn apply(&mut self, operator: Binary, left: i64, right: i64) -> i64 {
        let result = match (operator, right.try_into()) {
            (Binary::ShiftRight, Ok(by)) => {
                left.cast_unsigned().checked_shr(by).map(u64::cast_signed)
            }
            // Tests look at 32 bits, so a macro's missing argument, $FFFFFFFF, is below zero.
            (
                Binary::Equal
                | Binary::Unequal
                | Binary::Less
                | Binary::Greater
                | Binary::AtMost
                | Binary::AtLeast,
                _,
            ) => operator.apply((left as i32).into(), (right as i32).into()),
            _ => operator.apply(left, right),
        };
        result.unwrap_or_else(|| {
            self.complain("this overflows or divides by zero".to_owned());
            0
        })
    }

    fn term(&mut self, text: &mut &str, depth: usize) -> Outcome<i64> {
        if depth > MAX_DEPTH {
            return Err(format!("an expression nests at most {MAX_DEPTH} deep"));
        }
        let whole = text.trim_start();
        let first = whole.chars().next().ok_or("expected a value")?;
        *text = &whole[first.len_utf8()..];
        let mut operand = || self.term(text, depth + 1);
        Ok(match first {
            '+' => operand()?,
            '-' => operand()?.saturating_neg(),
            '~' => !operand()?,
            '<' => operand()? & 0xFF,
            '>' => operand()? >> 8 & 0xFF,
            '^' => operand()? >> 16 & 0xFF,
            '!' => (operand()? == 0).into(),
            '(' | '[' => {
                let (value, close) =
                    (self.chain(text, depth)?, if first == '(' { ')' } else { ']' });
                *text = text.strip_prefix(close).ok_or(format!("expected `{close}`"))?;
                value
            }
            '*' => self.output.here(),
            '#' => self.counter.ok_or("`#` counts only in a repeat")?,
            '$' => number(text, 16)?,
            '%' => number(text, 2)?,
            '0' if text.starts_with(['x', 'X']) => {
                *text = &text[1..];
                number(text, 16)?
            }
            '0' if text.starts_with(['q', 'Q']) => {
                *text = &text[1..];
                number(text, 4)?
            }
            '0'..='9' => {
                *text = whole;
                number(text, 10)?
            }
            '\'' | '"' => {
                let (inside, rest) = quoted(whole).ok_or("this text has no closing quote")?;
                let codes = characters(&inside, is_screen_text(whole))?;
                if !(1..=2).contains(&codes.len()) {
                    return Err("only one character or two fit here".to_owned());
                }
                let code = codes.iter().fold(0, |value, &code| value << 8 | i64::from(code));
                let inverse = rest.strip_prefix('*').filter(|after| !starts_value(after));
                *text = inverse.unwrap_or(rest);
                code ^ if inverse.is_some() { 0x80 } else { 0 }
            }
            '{' => {
                let (instruction, rest) = text.split_once('}').ok_or("expected `}`")?;
                *text = rest;
                self.opcode_of(instruction)?.into()
            }
            '.' => self.function(text, depth)?,
            '@' if !text.starts_with(is_in_name) => self.anonymous_label(text),
            _ if first == ':' || starts_name(first) => {
                let name;
                (name, *text) = whole.split_at(1 + extent(text, is_in_name));
                match (text.chars().next(), &self.enumeration) {
                    (_, Some(enumeration)) => self.label(&format!("{enumeration}.{name}"), ""),
                    (Some('('), _) => {
                        self.enumeration = Some(name.to_owned());
                        let members = self.term(text, depth + 1);
                        self.enumeration = None;
                        members?
                    }
                    (Some('['), _) => self.element(name, text, depth)?,
                    _ => self.label(name, ""),
                }
            }
            _ => return Err(format!("expected a value, at `{first}`")),
        })
    }

    /// The address of `name[index]` or `name[index].field`.
    fn element(&mut self, name: &str, text: &mut &str, depth: usize) -> Outcome<i64> {
        let index = self.term(text, depth + 1)?;
        let mut within_row = 0;
        if text.starts_with('[') {
            within_row = self.term(text, depth + 1)?.saturating_mul(self.label(name, WIDTH));
        }
        let field = extent(text, is_in_name);
        let field = if text.starts_with('.') { &text[..field] } else { "" };
        *text = &text[field.len()..];
        let first = self.label(&format!("{name}{field}"), "");
        let stride = self.names.value(&format!("{name}{STRIDE}")).unwrap_or_else(|| {
            self.complain(format!("`{name}` is not an array"));
            0
        });
        Ok(first.saturating_add(within_row).saturating_add(index.saturating_mul(stride)))
    }

    /// One that is not known counts as zero, and is a mistake if this proves the last pass.
    pub fn label(&mut self, name: &str, suffix: &str) -> i64 {
        self.note_use(name);
        self.has_named_place |= suffix.is_empty() && !self.names.is_constant(name);
        self.names.value(&format!("{name}{suffix}")).unwrap_or_else(|| {
            self.complain(format!("unknown label or constant `{name}`"));
            0
        })
    }

    fn anonymous_label(&mut self, text: &mut &str) -> i64 {
        let (ahead, len) = match *text.as_bytes() {
            [b'+', digit @ b'1'..=b'9', ..] => (1 + isize::from(digit - b'0'), 2),
            [b'-', digit @ b'1'..=b'9', ..] => (-isize::from(digit - b'0'), 2),
            [b'+', ..] => (1, 1),
            [b'-', ..] => (0, 1),
            _ => (1, 0),
        };
        *text = &text[len..];
        self.has_named_place = true;
        self.names.anonymous(ahead).unwrap_or_else(|| {
            self.complain("there is no `@` label there".to_owned());
            0
        })
    }

    fn function(&mut self, text: &mut &str, depth: usize) -> Outcome<i64> {
        let word;
        (word, *text) = text.split_at(extent(text, |c| c.is_ascii_alphabetic()));
        let mut operand = || self.term(text, depth + 1);
        Ok(match word.to_ascii_lowercase().as_str() {
            "lo" => operand()? & 0xFF,
            "hi" => operand()? >> 8 & 0xFF,
            "not" => (operand()? == 0).into(),
            word if let Some(at) =
                ["get", "wget", "lget", "dget"].iter().position(|&it| it == word) =>
            {
                let index = operand()?;
                self.buffered(index, at + 1)
            }
            "r" => self.counter.ok_or("`.r` counts only in a repeat")?,
            "rnd" => (self.next_chance() >> 24).into(),
            "zpvar" => self.next_zero_page,
            "def" => {
                let is_bare = !text.trim_start().starts_with(['(', '[']);
                let name = argument(text)?;
                // MADS reads on through spaces, so `.def a .and b` asks about one long name.
                if is_bare && text.trim_start().starts_with('.') {
                    *text = text.trim_start_matches(|c: char| is_in_name(c) || c.is_whitespace());
                    return Ok(0);
                }
                let is_other = self.find_text(name).is_some() || self.is_macro_yet(name);
                (self.names.is_defined(name) && !self.is_left_out(name) || is_other).into()
            }
            "len" | "sizeof" | "filesize" if let Some(name) = file_argument(text) => {
                self.binary(name)?.0.len() as i64
            }
            "fileexists" if let Some(name) = file_argument(text) => {
                self.binary(name).is_ok().into()
            }
            "len" | "sizeof" => {
                let name = argument(text)?;
                let length = self.names.value(&format!("{name}{LENGTH}"));
                // A plain label has no length.
                let is_plain = length.is_none() && self.names.value(name).is_some();
                if is_plain { 0 } else { self.label(name, LENGTH) }
            }
            "adr" => {
                let name = argument(text)?;
                self.names.value(&format!("{name}{LOADED}")).unwrap_or_else(|| self.label(name, ""))
            }
            _ => return unsupported(&format!("`.{word}`")),
        })
    }
}

fn starts_value(text: &str) -> bool {
    text.starts_with(|c| is_in_name(c) || "$%([".contains(c))
}

/// A file's name with its quotes, in parentheses or not.
fn file_argument<'t>(text: &mut &'t str) -> Option<&'t str> {
    let start = text.trim_start();
    let (name, rest) = match bracketed(start) {
        Some((inside, rest)) => (inside.trim(), rest),
        None => start.split_at(start.len() - quoted(start)?.1.len()),
    };
    quoted(name)?;
    *text = rest;
    Some(name)
}

/// A name, in brackets or not.
fn argument<'t>(text: &mut &'t str) -> Outcome<&'t str> {
    let start = text.trim_start();
    let inside = start.strip_prefix(['(', '[']);
    let whole = inside.unwrap_or(start).trim_start();
    let (_, rest) = leading_name(whole.strip_prefix(':').unwrap_or(whole));
    let name = &whole[..whole.len() - rest.len()];
    let rest =
        if inside.is_some() { rest.trim_start().strip_prefix([')', ']']) } else { Some(rest) };
    *text = rest.filter(|_| !name.is_empty()).ok_or("expected a name")?;
    Ok(name)
}

fn number(text: &mut &str, radix: u32) -> Outcome<i64> {
    let digits;
    // Spaces between digits do not count, and bits are often written in groups.
    let mut len =
        extent(text, |c| if radix == 2 { "01 \t".contains(c) } else { c.is_ascii_alphanumeric() });
    while len > 0
        && text[len..]
            .trim_start_matches([' ', '\t'])
            .starts_with(|c: char| c.is_digit(radix.min(10)))
    {
        len += extent(&text[len..], |c| " \t".contains(c) || c.is_digit(radix.min(10)));
    }
    (digits, *text) = text.split_at(len);
    i64::from_str_radix(&digits.replace([' ', '\t'], ""), radix)
        .map_err(|_| format!("`{digits}` is not a base-{radix} number"))
}
