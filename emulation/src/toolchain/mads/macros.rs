//! Macros and repeats, which work on text.

use std::rc::Rc;

use super::Outcome;
use super::names::{MACRO, SEEN};
use super::pass::{Leaving, Pass};
use super::text::{Fields, Line, bracketed, leading_name, quoted, split, words};
use crate::toolchain::scan::extent;

/// A parameter may be used many times in a line, and passed on from there.
pub(super) const MAX_LINE: usize = 4096;

/// `.end` closes any of these.
const OPENERS: [&str; 9] =
    [".rept", ".array", ".proc", ".local", ".struct", ".enum", ".pages", "#if", "#while"];
const CLOSERS: [&str; 9] =
    [".end", ".endr", ".enda", ".endp", ".endl", ".ends", ".ende", ".endpg", "#end"];

pub(super) struct Macro {
    parameters: Vec<String>,
    /// What parts its arguments, if not commas and spaces alike.
    separator: Option<char>,
    /// Whether each argument becomes two: `'#'` or `' '` for its mode, and then its value.
    splits_modes: bool,
    body: Vec<Line>,
    /// What the full names begin with in the scope where it was defined.
    home: String,
}

/// Takes the lines up to the end of a macro or a repeat, and that line too.
pub(super) fn take_body<'l>(
    rest: &mut &'l [Line],
    opener: &str,
    closers: [&str; 2],
) -> Outcome<&'l [Line]> {
    let end_of = |openers: &[&str], closers: &[&str]| {
        let mut open = 1;
        rest.iter().position(|line| {
            let word = Fields::of(&line.code).word;
            open += i32::from(openers.contains(&&*word)) - i32::from(closers.contains(&&*word));
            open == 0
        })
    };
    let end = end_of(&[opener], &closers).or_else(|| end_of(&OPENERS, &CLOSERS));
    let (body, after) = rest.split_at(end.map_or(rest.len(), |end| end + 1));
    *rest = after;
    end.map(|_| body).ok_or_else(|| format!("`{opener}` has no `{}`", closers[0]))
}

/// Puts arguments in place of `:1`, `%%1` and `:name`. A repeat has no `parameters`, and leaves alone
/// the numbers that it has no argument for.
pub(super) fn substitute(
    mut code: &str,
    parameters: Option<&[String]>,
    arguments: &[String],
) -> Outcome<String> {
    let mut text = String::new();
    while let Some(at) = code.find([':', '%']) {
        let mark = if code[at..].starts_with("%%") { 2 } else { 1 };
        let after = &code[at + mark..];
        let digits = extent(after, |c| c.is_ascii_digit());
        let is_next =
            |name: &str| after.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        let known = parameters.unwrap_or_default().iter().enumerate();
        let named = known.filter(|(_, name)| is_next(name)).max_by_key(|(_, name)| name.len());
        let (number, len) = match named {
            _ if &code[at..at + mark] == "%" => (None, 0),
            Some((index, name)) => (Some(index + 1), name.len()),
            None => (after[..digits].parse().ok(), digits),
        };
        match number.filter(|number| parameters.is_some() || (1..=arguments.len()).contains(number))
        {
            None => text += &code[..at + mark + len],
            Some(0) => text += &format!("{}{}", &code[..at], arguments.len()),
            Some(number) => {
                text += &code[..at];
                text += arguments.get(number - 1).map_or("$FFFFFFFF", String::as_str);
            }
        }
        if text.len() > MAX_LINE {
            return Err(format!("a line expands to at most {MAX_LINE} characters"));
        }
        code = &after[len..];
    }
    Ok(text + code)
}

/// MADS keeps the case of an argument only within quotes, which shows when it goes into a string.
fn in_capitals(text: &str) -> String {
    let (outside, quotation) = text.split_at(text.find(['\'', '"']).unwrap_or(text.len()));
    outside.to_ascii_uppercase() + quotation
}

impl Pass<'_, '_> {
    pub fn define_macro(&mut self, label: &str, operand: &str, rest: &mut &[Line]) -> Outcome {
        let body = take_body(rest, ".macro", [".endm", ".mend"])?.to_vec();
        self.spend(body.iter().map(|line| line.code.len()).sum());
        let (name, list) = if label.is_empty() { leading_name(operand) } else { (label, operand) };
        let (list, quotation) = list.split_at(list.find(['\'', '"']).unwrap_or(list.len()));
        let separator = match quoted(quotation) {
            Some((inside, "")) if inside.len() == 1 => inside.chars().next(),
            _ if quotation.is_empty() => None,
            _ => return Err("expected one character in quotes, to part the arguments".to_owned()),
        };
        let splits_modes = quotation.starts_with('"');
        let list = list.trim().trim_start_matches('(').trim_end_matches(')');
        let parameters = words(list).into_iter().map(str::to_owned).collect();
        let key = self.names.full_name(name).to_ascii_uppercase();
        self.names.set(&format!("{name}{SEEN}"), 1, &self.line);
        let home = self.names.full_name("");
        self.lasting
            .macros
            .insert(key, Rc::new(Macro { parameters, separator, splits_modes, body, home }));
        Ok(())
    }

    pub fn find_macro(&self, name: &str) -> Option<Rc<Macro>> {
        self.names.candidates(name).find_map(|key| self.lasting.macros.get(&key).cloned())
    }

    pub fn is_macro_yet(&self, name: &str) -> bool {
        self.names.is_defined_yet(&format!("{name}{SEEN}"))
    }

    pub fn call_macro(&mut self, called: &Macro, operand: &str) -> Outcome {
        let listed =
            bracketed(operand).filter(|(inside, rest)| inside.contains(',') && rest.is_empty());
        let argument = |text: &str| match (quoted(text), self.counter) {
            (Some((inside, "")), _) if text.starts_with('"') => inside,
            (_, Some(counter)) if text == "#" => counter.to_string(),
            _ => in_capitals(text),
        };
        let list = listed.map_or(operand, |(inside, _)| inside);
        let list = called.separator.map_or_else(|| words(list), |it| split(list, |c| c == it));
        let mut arguments = Vec::new();
        for text in list.into_iter().map(str::trim).filter(|text| !text.is_empty()) {
            match text.strip_prefix('#') {
                _ if !called.splits_modes => arguments.push(argument(text)),
                None if text.starts_with(['<', '>']) => {
                    arguments.extend(["'#'".to_owned(), text.to_owned()]);
                }
                Some(value) => arguments.extend(["'#'".to_owned(), value.to_owned()]),
                None => arguments.extend(["' '".to_owned(), text.to_owned()]),
            }
        }
        self.unnamed += 1;
        self.names.enter(&format!("{MACRO}{}", self.unnamed));
        self.names.homes.extend(Some(called.home.clone()).filter(|home| !home.is_empty()));
        // The count of a `:` does not reach into the macro that it repeats.
        let (counter, is_hidden) = (self.counter, std::mem::take(&mut self.is_in_short_repeat));
        self.counter = counter.map(|count| if is_hidden { 0 } else { count });
        let outcome = self.expand(&called.body, Some(&called.parameters), &arguments);
        (self.counter, self.is_in_short_repeat) = (counter, is_hidden);
        self.names.homes.pop_if(|_| !called.home.is_empty());
        self.names.leave();
        if self.leaving <= Leaving::File {
            self.leaving = Leaving::Nothing;
        }
        outcome
    }

    /// `.rept count[, argument]...`
    pub fn repeat_lines(&mut self, operand: &str, rest: &mut &[Line]) -> Outcome {
        let mut body = take_body(rest, ".rept", [".endr", ".rend"])?;
        if Fields::of(&body[body.len() - 1].code).word == ".end" {
            body = &body[..body.len() - 1];
        }
        let parts =
            if operand.contains(',') { split(operand, |c| c == ',') } else { words(operand) };
        let count = parts.first().ok_or("expected a count")?;
        self.spend(body.iter().map(|line| line.code.len()).sum());
        self.repeat(count, |pass| {
            let values = parts[1..].iter().map(|part| Ok(pass.evaluate(part)?.to_string()));
            match &values.collect::<Outcome<Vec<_>>>()?[..] {
                [] => pass.walk(body),
                arguments => pass.expand(body, None, arguments)?,
            }
            Ok(())
        })
    }

    /// `:count statement`
    pub fn repeat_statement(&mut self, count: &str, statement: &str) -> Outcome {
        if statement.starts_with(':') && self.is_in_short_repeat {
            return Err("a line has at most two repeat counts".to_owned());
        }
        self.repeat(count, |pass| {
            let counter = pass.counter.unwrap_or_default().to_string();
            let statement = substitute(statement, None, &[counter])?;
            pass.spend(statement.len());
            let outer = std::mem::replace(&mut pass.is_in_short_repeat, true);
            let outcome = pass.statement(&Fields::of_statement(&statement));
            pass.is_in_short_repeat = outer;
            outcome
        })
    }

    fn repeat(&mut self, count: &str, mut body: impl FnMut(&mut Self) -> Outcome) -> Outcome {
        let (count, outer) = (self.evaluate(count)?, self.counter);
        if count < 0 {
            return Err(format!("nothing can be repeated {count} times"));
        }
        let mut outcome = Ok(());
        for counter in 0..count {
            if outcome.is_err() || !self.spend(0) {
                break;
            }
            self.counter = Some(counter);
            outcome = body(self);
        }
        self.counter = outer;
        outcome
    }

    fn expand(
        &mut self,
        body: &[Line],
        parameters: Option<&[String]>,
        arguments: &[String],
    ) -> Outcome {
        let (mut lines, mut inner_repeats) = (Vec::new(), 0);
        for line in body {
            // A repeat within a repeat has arguments of its own.
            let code = match inner_repeats {
                1.. => line.code.to_string(),
                _ => substitute(&line.code, parameters, arguments)?,
            };
            if parameters.is_none() {
                let word = Fields::of(&code).word;
                inner_repeats +=
                    i32::from(word == ".rept") - i32::from(word == ".endr" || word == ".rend");
            }
            if !self.spend(code.len() + parameters.map_or(0, <[_]>::len)) {
                break;
            }
            lines.push(Line { code: code.into(), ..line.clone() });
        }
        self.walk(&lines);
        Ok(())
    }
}
