//! Splits source text into tokens.

use std::collections::HashMap;
use std::ops::Range;

use super::conditions::{Conditions, Line};
use super::log::Log;
use super::operators::Value;
use super::text::font_code;
use super::{Mistake, Parsed};
use crate::toolchain::scan::{braced, extent};

const TAB_STOP: usize = 8;
const MAX_NAME: usize = 254;
/// Macros of macros can double in size with each line.
const MAX_EXPANDED_TOKENS: usize = 100_000;
const LONG_MARKS: [&str; 24] = [
    ":=", "..", "@@", "++", "--", "~~", "**", "//", "#>", "<#", "^^", "||", "|<", ">|", "<<", ">>",
    "~>", "<-", "->", "><", "==", "<>", "=<", "=>",
];
const SHORT_MARKS: &str = "()[],=#:.\\@?~+-*/&|^!<>$";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Name,
    Mark,
    Number(Value),
    /// One of a string's. `"ab"` means `"a", "b"` everywhere, so it is read as three tokens.
    Character(char),
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// A name in lower case, or a mark; otherwise empty.
    pub text: &'a str,
    start: usize,
    end: usize,
    /// Counts from 0.
    pub line: usize,
    /// Counts from 1.
    pub column: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn mistake<T>(&self, cause: impl Into<String>) -> Parsed<T> {
        Mistake::at(&self.span(), cause)
    }

    pub fn literal(&self) -> Option<Value> {
        match self.kind {
            Kind::Number(value) => Some(value),
            Kind::Character(character) => Some(Value::Integer(font_code(character).into())),
            _ => None,
        }
    }
}

/// Source text, beside the copy in lower case that its tokens borrow.
pub struct Text<'a> {
    typed: &'a str,
    lower: String,
}

impl<'a> Text<'a> {
    pub fn new(typed: &'a str) -> Self {
        Self { typed, lower: typed.to_ascii_lowercase() }
    }

    /// Blank lines and comments leave no tokens, and every other line ends with a `LineEnd`.
    pub fn tokens(&self, log: &Log) -> Parsed<Vec<Token<'_>>> {
        let (typed, lower) = (self.typed, self.lower.as_str());
        let mut lexer = Lexer { typed, lower, column: 1, ..Lexer::default() };
        let mut conditions = Conditions::new();
        while let Some(first) = lexer.rest().chars().next() {
            if lexer.skip_line(&mut conditions, log)? {
                continue;
            }
            match lexer.step(first) {
                Ok(()) => {}
                // All the rest is in a comment that is never closed.
                Err(mistake) if first == '{' => return Err(mistake),
                Err(mistake) => {
                    log.note(mistake)?;
                    lexer.skip(lexer.rest().find(['\n', '\r']).unwrap_or(lexer.rest().len()));
                }
            }
        }
        if let Some(offset) = conditions.unclosed() {
            return Mistake::at(&(offset..offset + 1), "this condition has no `#endif`");
        }
        lexer.end_line();
        Ok(lexer.tokens)
    }
}

/// The length of the comment that `text` starts with, if it is closed. Only `{` comments nest.
pub fn block_comment_length(text: &str) -> Option<usize> {
    if text.starts_with("{{") {
        return text.find("}}").map(|at| at + 2);
    }
    braced(text)
}

pub fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

#[derive(Default)]
struct Lexer<'a> {
    typed: &'a str,
    lower: &'a str,
    at: usize,
    line: usize,
    column: usize,
    tokens: Vec<Token<'a>>,
    /// The value of each `#define`, by its name in its own letter case.
    macros: HashMap<&'a str, Vec<Token<'a>>>,
    expanded: usize,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.lower[self.at..]
    }

    /// At a line's start, skips it if it is a directive or is left out by one, and says so.
    fn skip_line(&mut self, conditions: &mut Conditions<'a>, log: &Log) -> Parsed<bool> {
        if self.column > 1 {
            return Ok(false);
        }
        let line = self.typed[self.at..].split(['\n', '\r']).next().unwrap_or_default();
        let here =
            |cause: &str| Mistake { span: self.at..self.at + line.len(), cause: cause.into() };
        let kind = conditions.obey(line, self.at);
        match kind {
            Ok(Line::Warning(words)) => log.warn(here(words)),
            Err(cause) => log.note(here(cause))?,
            Ok(Line::Define(name, value)) => {
                let end = self.at + line.len();
                self.skip(value);
                log.check(self.define(name, end))?;
                self.skip(end.saturating_sub(self.at));
                return Ok(true);
            }
            Ok(Line::Undefine(name)) => _ = self.macros.remove(name),
            Ok(Line::Code | Line::Directive) => {}
        }
        let skipped = kind != Ok(Line::Code) || conditions.skipping() && !line.is_empty();
        self.skip(if skipped { line.len() } else { 0 });
        Ok(skipped)
    }

    /// Takes the tokens up to `end` as a macro's value, with any earlier macros in it expanded.
    fn define(&mut self, name: &'a str, end: usize) -> Parsed {
        let (start, mut outcome) = (self.tokens.len(), Ok(()));
        while let Some(first) =
            self.rest().chars().next().filter(|_| self.at < end && outcome.is_ok())
        {
            outcome = self.step(first);
        }
        self.macros.insert(name, self.tokens.split_off(start));
        outcome
    }

    /// Takes a name, or the tokens that it has been defined as.
    fn name(&mut self, length: usize) -> Parsed {
        let Self { at, line, column, .. } = *self;
        let Some(value) = self.macros.get(&self.typed[at..at + length]) else {
            self.take(Kind::Name, length);
            return Ok(());
        };
        self.expanded += value.len();
        if self.expanded > MAX_EXPANDED_TOKENS {
            return self.mistake(length, format!("macros may make {MAX_EXPANDED_TOKENS} tokens"));
        }
        let placed =
            |token: &Token<'a>| Token { start: at, end: at + length, line, column, ..*token };
        self.tokens.extend(value.iter().map(placed));
        self.skip(length);
        Ok(())
    }

    fn step(&mut self, first: char) -> Parsed {
        let rest = self.rest();
        match first {
            '\n' | '\r' => {
                self.end_line();
                self.skip(1);
            }
            '\'' => self.skip(rest.find(['\n', '\r']).unwrap_or(rest.len())),
            '{' => match block_comment_length(rest) {
                Some(length) => self.skip(length),
                None => return self.mistake(1, "this comment is never closed"),
            },
            '}' => return self.mistake(1, "this `}` closes no comment"),
            '"' => self.string()?,
            '0'..='9' => self.decimal()?,
            '%' if rest.starts_with("%%") => self.integer(2, 4)?,
            '%' => self.integer(1, 2)?,
            '$' if rest[1..].starts_with(|c: char| c.is_ascii_hexdigit() || c == '_') => {
                self.integer(1, 16)?;
            }
            _ if is_name_character(first) => {
                let length = extent(rest, is_name_character);
                if length > MAX_NAME {
                    return self.mistake(length, format!("a name may have {MAX_NAME} characters"));
                }
                self.name(length)?;
            }
            _ if first <= ' ' || first.is_whitespace() => self.skip(first.len_utf8()),
            _ if LONG_MARKS.iter().any(|mark| rest.starts_with(mark)) => self.take(Kind::Mark, 2),
            _ if SHORT_MARKS.contains(first) => self.take(Kind::Mark, 1),
            _ => return self.mistake(first.len_utf8(), format!("unexpected character {first:?}")),
        }
        Ok(())
    }

    fn string(&mut self) -> Parsed {
        let inside = &self.typed[self.at + 1..];
        let length = inside.find(['"', '\n', '\r']).unwrap_or(inside.len());
        if !inside[length..].starts_with('"') {
            return self.mistake(length + 1, "this string has no closing quote");
        }
        if length == 0 {
            return self.mistake(2, "a string cannot be empty");
        }
        for (index, character) in inside[..length].char_indices() {
            if index > 0 {
                self.push(Kind::Mark, ",", length + 2);
            }
            self.push(Kind::Character(character), "", length + 2);
        }
        self.skip(length + 2);
        Ok(())
    }

    /// Where the digits that start at `from` end.
    fn digits_end(&self, from: usize, radix: u32) -> usize {
        from + extent(&self.rest()[from..], |c| c.is_digit(radix) || c == '_')
    }

    fn integer(&mut self, prefix: usize, radix: u32) -> Parsed {
        let length = self.digits_end(prefix, radix);
        let digits = self.rest()[prefix..length].replace('_', "");
        if digits.is_empty() {
            return self.mistake(length, format!("expected a base-{radix} number"));
        }
        let Ok(value) = u32::from_str_radix(&digits, radix) else {
            return self.mistake(length, "this number does not fit in 32 bits");
        };
        self.take(Kind::Number(Value::Integer(value.cast_signed())), length);
        Ok(())
    }

    fn decimal(&mut self) -> Parsed {
        let rest = self.rest();
        let whole = self.digits_end(0, 10);
        let extend = |end: usize, lead: &str| {
            let digits = rest[end..].strip_prefix(lead)?;
            let follows = digits.starts_with(|c: char| c.is_ascii_digit());
            follows.then(|| self.digits_end(end + lead.len(), 10))
        };
        let fraction = extend(whole, ".").unwrap_or(whole);
        let exponent = ["e", "e+", "e-"].iter().find_map(|lead| extend(fraction, lead));
        let length = exponent.unwrap_or(fraction);
        if length == whole {
            return self.integer(0, 10);
        }
        let Ok(value) = rest[..length].replace('_', "").parse::<f64>() else {
            return self.mistake(length, "this is not a floating-point number");
        };
        self.take(Kind::Number(Value::Float(value as f32)), length);
        Ok(())
    }

    fn end_line(&mut self) {
        // It stands just after the last token, which is where a missing one should be.
        if let Some(&last) = self.tokens.last().filter(|last| last.kind != Kind::LineEnd) {
            self.tokens.push(Token { kind: Kind::LineEnd, text: "", start: last.end, ..last });
        }
    }

    fn take(&mut self, kind: Kind, length: usize) {
        let spelled = matches!(kind, Kind::Name | Kind::Mark);
        self.push(kind, if spelled { &self.rest()[..length] } else { "" }, length);
        self.skip(length);
    }

    fn push(&mut self, kind: Kind, text: &'a str, length: usize) {
        let Self { at, line, column, .. } = *self;
        self.tokens.push(Token { kind, text, start: at, end: at + length, line, column });
    }

    fn skip(&mut self, length: usize) {
        for character in self.rest()[..length].chars() {
            self.line += usize::from(character == '\n');
            self.column = match character {
                '\n' | '\r' => 1,
                '\t' => self.column.next_multiple_of(TAB_STOP) + 1,
                _ => self.column + 1,
            };
        }
        self.at += length;
    }

    fn mistake(&self, length: usize, cause: impl Into<String>) -> Parsed {
        Mistake::at(&(self.at..self.at + length), cause)
    }
}
