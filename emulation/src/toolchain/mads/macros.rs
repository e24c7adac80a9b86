//! Macros and repeats, which work on text.

use std::rc::Rc;

use super::names::MACRO;
use super::pass::{Leaving, Pass};
use super::text::{Fields, Line, leading_name, quoted, split, words};
use super::{Outcome, unsupported};
use crate::toolchain::scan::extent;

/// A parameter may be used many times in a line, and passed on from there.
const MAX_LINE: usize = 4096;

pub(super) struct Macro {
    parameters: Vec<String>,
    /// What parts its arguments, if not commas and spaces alike.
    separator: Option<char>,
    /// Whether each argument becomes two: `'#'` or `' '` for its mode, and then its value.
    splits_modes: bool,
    body: Vec<Line>,
}

/// Takes the lines up to the end of a macro or a repeat, and that line too.
pub(super) fn take_body<'l>(
    rest: &mut &'l [Line],
    opener: &str,
    closers: [&str; 2],
) -> Outcome<&'l [Line]> {
    let mut open = 1;
    let end = rest.iter().position(|line| {
        let word = Fields::of(&line.code).word;
        open += i32::from(word == opener) - i32::from(closers.contains(&word.as_str()));
        open == 0
    });
    let (body, after) = rest.split_at(end.map_or(rest.len(), |end| end + 1));
    *rest = after;
    end.map(|_| body).ok_or_else(|| format!("`{opener}` has no `{}`", closers[0]))
}

/// Puts arguments in place of `:1`, `%%1` and `:name`. A repeat has no `parameters`, and leaves alone
/// the numbers that it has no argument for.
fn substitute(
    mut code: &str,
    parameters: Option<&[String]>,
    arguments: &[String],
) -> Outcome<String> {
    let mut text = String::new();
    while let Some(at) = code.find([':', '%']) {
        let mark = if code[at..].starts_with("%%") { 2 } else { 1 };
        let after = &code[at + mark..];
        let digits = extent(after, |c| c.is_ascii_digit());
        let name = &after[..extent(after, |c| c.is_ascii_alphanumeric() || c == '_')];
        let named = parameters
            .unwrap_or_default()
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name));
        let (number, len) = match named {
            _ if &code[at..at + mark] == "%" => (None, 0),
            Some(index) => (Some(index + 1), name.len()),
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
        self.lasting
            .macros
            .insert(key, Rc::new(Macro { parameters, separator, splits_modes, body }));
        Ok(())
    }

    pub fn find_macro(&self, name: &str) -> Option<Rc<Macro>> {
        self.names.candidates(name).find_map(|key| self.lasting.macros.get(&key).cloned())
    }

    pub fn call_macro(&mut self, called: &Macro, operand: &str) -> Outcome {
        let is_bracketed = operand.starts_with('(') && operand.ends_with(')');
        let is_list = is_bracketed && words(operand).len() == 1 && operand.contains(',');
        let argument = |text: &str| match (quoted(text), self.counter) {
            (Some((inside, "")), _) if text.starts_with('"') => inside,
            (_, Some(counter)) if text == "#" => counter.to_string(),
            _ => text.to_owned(),
        };
        let list = if is_list { &operand[1..operand.len() - 1] } else { operand };
        let list = called.separator.map_or_else(|| words(list), |it| split(list, |c| c == it));
        let mut arguments = Vec::new();
        for text in list.into_iter().map(str::trim).filter(|text| !text.is_empty()) {
            match text.strip_prefix('#') {
                _ if !called.splits_modes => arguments.push(argument(text)),
                None if text.starts_with(['<', '>']) => {
                    return unsupported("`<` or `>` as the mode of a macro's argument");
                }
                Some(value) => arguments.extend(["'#'".to_owned(), value.to_owned()]),
                None => arguments.extend(["' '".to_owned(), text.to_owned()]),
            }
        }
        self.unnamed += 1;
        self.names.enter(&format!("{MACRO}{}", self.unnamed));
        let outcome = self.expand(&called.body, Some(&called.parameters), &arguments);
        self.names.leave();
        if self.leaving <= Leaving::File {
            self.leaving = Leaving::Nothing;
        }
        outcome
    }

    /// `.rept count[, argument]...`
    pub fn repeat_lines(&mut self, operand: &str, rest: &mut &[Line]) -> Outcome {
        let body = take_body(rest, ".rept", [".endr", ".rend"])?;
        let parts = split(operand, |c| c == ',');
        self.spend(body.iter().map(|line| line.code.len()).sum());
        self.repeat(parts[0], |pass| {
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
        if statement.starts_with(':') {
            return unsupported("repeat of a repeat");
        }
        self.repeat(count, |pass| {
            let counter = pass.counter.unwrap_or_default().to_string();
            let statement = substitute(statement, None, &[counter])?;
            pass.spend(statement.len());
            pass.statement(&Fields::of_statement(&statement))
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
        let mut lines = Vec::new();
        for line in body {
            let code = substitute(&line.code, parameters, arguments)?;
            if !self.spend(code.len() + parameters.map_or(0, <[_]>::len)) {
                break;
            }
            lines.push(Line { code: code.into(), ..line.clone() });
        }
        self.walk(&lines);
        Ok(())
    }
}
