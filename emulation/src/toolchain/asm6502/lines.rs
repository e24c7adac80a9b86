//! Parses a source and all that it includes into one run of lines.

use std::sync::Arc;

use super::Mistake;
use super::parser::{Parsed, Statement, parse};
use crate::toolchain::{Diagnostic, Diagnostics, Source, SourceLine};

/// Counts every `include` met, so that it bounds both depth and fan-out.
const MAX_INCLUDES: usize = 100;

pub(super) struct Line {
    pub place: SourceLine,
    pub text: String,
    pub parsed: Parsed,
}

impl Line {
    pub fn diagnose(&self, Mistake { span, cause }: Mistake) -> Diagnostic {
        Diagnostic { place: self.place.clone(), cause, line_text: self.text.clone(), span }
    }
}

pub(super) fn read(
    source: &Source,
    include: &dyn Fn(&str) -> Result<String, String>,
) -> Result<Vec<Line>, Diagnostics> {
    let mut reader =
        Reader { include, includes: 0, open: Vec::new(), lines: Vec::new(), errors: Vec::new() };
    reader.read(source);
    if reader.errors.is_empty() { Ok(reader.lines) } else { Err(Diagnostics(reader.errors)) }
}

struct Reader<'a> {
    include: &'a dyn Fn(&str) -> Result<String, String>,
    includes: usize,
    open: Vec<Arc<str>>,
    lines: Vec<Line>,
    errors: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn read(&mut self, source: &Source) {
        let file: Arc<str> = source.name.as_str().into();
        self.open.push(file.clone());
        let mut owner = String::new();
        for (text, number) in source.text.lines().zip(source.first_line..) {
            let place = SourceLine { file: file.clone(), line: number };
            let mut line = Line { place, text: text.to_owned(), parsed: Parsed::default() };
            let included = parse(text, &owner).and_then(|parsed| {
                line.parsed = parsed;
                self.included_by(&line.parsed)
            });
            if let Some(label) =
                line.parsed.label.as_ref().filter(|label| !label.text.contains('@'))
            {
                owner.clone_from(&label.text);
            }
            match included {
                Ok(included) => {
                    self.lines.push(line);
                    included.inspect(|source| self.read(source));
                }
                Err(mistake) => self.errors.push(line.diagnose(mistake)),
            }
        }
        self.open.pop();
    }

    fn included_by(&mut self, parsed: &Parsed) -> Result<Option<Source>, Mistake> {
        let Some(Statement::Include(name)) = &parsed.statement else { return Ok(None) };
        self.includes += 1;
        let text = if self.open.iter().any(|open| **open == **name) {
            Err("it includes itself".to_owned())
        } else if self.includes > MAX_INCLUDES {
            Err(format!("a program has at most {MAX_INCLUDES} includes"))
        } else {
            (self.include)(name)
        };
        match text {
            Ok(text) => Ok(Some(Source::new(name, text))),
            Err(reason) => Mistake::at(&parsed.span, format!("cannot include {name}: {reason}")),
        }
    }
}
