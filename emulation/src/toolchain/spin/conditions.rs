//! OpenSpin's conditional compilation, which is not Spin but which some library objects use.

use std::collections::HashSet;

use super::lexer::is_name_character;

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// No branch of this condition has been taken yet.
    Awaited,
    /// An earlier one was, or the whole condition is being skipped.
    Past,
}

/// What a line turns out to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Line<'a> {
    Code,
    Directive,
    Warning(&'a str),
    /// Holds the name, and where in the line its value starts.
    Define(&'a str, usize),
    Undefine(&'a str),
}

pub struct Conditions<'a> {
    defined: HashSet<&'a str>,
    /// Each open condition, with its offset in the text.
    open: Vec<(Branch, usize)>,
}

impl<'a> Conditions<'a> {
    pub fn new() -> Self {
        Self { defined: ["__SPIN__", "__TARGET__"].into(), open: Vec::new() }
    }

    pub fn skipping(&self) -> bool {
        self.open.last().is_some_and(|&(branch, _)| branch != Branch::Taken)
    }

    /// The offset of a condition that has no `#endif`.
    pub fn unclosed(&self) -> Option<usize> {
        self.open.last().map(|&(_, offset)| offset)
    }

    /// Obeys the line at `offset` if it is a directive.
    pub fn obey(&mut self, line: &'a str, offset: usize) -> Result<Line<'a>, &'a str> {
        let whole = line.trim_end();
        let Some(line) = line.strip_prefix('#') else { return Ok(Line::Code) };
        let mut words = line.split('\'').next().unwrap_or(line).split_whitespace();
        let directive = words.next().unwrap_or_default();
        let name = words.next().filter(|name| name.chars().all(is_name_character));
        let holds =
            name.is_none_or(|name| self.defined.contains(name) != directive.ends_with("ndef"));
        let fresh = if holds { Branch::Taken } else { Branch::Awaited };
        match (directive, name) {
            ("warning" | "warn" | "info" | "error", _) if self.skipping() => {}
            ("warning" | "warn" | "info", _) => return Ok(Line::Warning(whole)),
            ("error", _) => return Err(whole),
            ("define" | "undef", Some(_)) if self.skipping() => {}
            ("define", Some(name)) => {
                self.defined.insert(name);
                let after = line.trim_start()[directive.len()..].trim_start();
                return Ok(Line::Define(name, "#".len() + line.len() - after.len() + name.len()));
            }
            ("undef", Some(name)) => {
                self.defined.remove(name);
                return Ok(Line::Undefine(name));
            }
            ("ifdef" | "ifndef", Some(_)) => {
                self.open.push((if self.skipping() { Branch::Past } else { fresh }, offset));
            }
            ("elseifdef" | "elseifndef", Some(_)) | ("else", None) => {
                let (branch, _) = self.open.last_mut().ok_or("no `#ifdef` is open here")?;
                *branch = if *branch == Branch::Awaited { fresh } else { Branch::Past };
            }
            ("endif", _) => _ = self.open.pop().ok_or("no `#ifdef` is open here")?,
            _ => return Ok(Line::Code),
        }
        Ok(Line::Directive)
    }
}
