//! Parses a source and all that it includes into one run of lines.

use super::parser::{Parsed, Statement, parse, salvage};
use crate::toolchain::assembly::includes::Includes;
use crate::toolchain::{Diagnostic, Diagnostics, Include, Mistake, Source};

pub(super) type Line = crate::toolchain::assembly::Line<Parsed>;

/// The lines, each with the first mistake that has been found in it.
#[derive(Default)]
pub(super) struct Lines {
    lines: Vec<(Line, Option<Diagnostic>)>,
    lacks_a_file: bool,
}

impl Lines {
    /// Fails only if a file is missing, since every name that it defines would be reported too.
    pub fn read(source: &Source, include: Include<String>) -> Result<Self, Diagnostics> {
        let mut lines = Self::default();
        lines.append(source, &mut Includes::new(source, include));
        if lines.lacks_a_file {
            lines.check()?;
        }
        Ok(lines)
    }

    fn append(&mut self, source: &Source, includes: &mut Includes) {
        let mut owner = String::new();
        for (place, text) in source.lines() {
            let (parsed, mut mistake) = match parse(text, &owner) {
                Ok(parsed) => (parsed, None),
                Err(mistake) => (salvage(text, &owner), Some(mistake)),
            };
            if let Some(label) = parsed.label.as_ref().filter(|label| !label.text.contains('@')) {
                owner.clone_from(&label.text);
            }
            let mut included = None;
            if let Some(Statement::Include(name)) = &parsed.statement {
                included = includes.enter(name, &parsed.span).map_err(|it| mistake = Some(it)).ok();
                self.lacks_a_file |= included.is_none();
            }
            let mistake = mistake.map(|mistake| mistake.in_line(&place, text));
            self.lines.push((Line { place, text: text.to_owned(), parsed }, mistake));
            if let Some(source) = included {
                self.append(&source, includes);
                includes.leave();
            }
        }
    }

    /// Visits every line, whatever is wrong with the others, so that one build reports them all.
    pub fn pass(&mut self, mut visit: impl FnMut(&Line) -> Result<(), Mistake>) {
        for (line, known) in &mut self.lines {
            if let Err(mistake) = visit(line) {
                known.get_or_insert_with(|| mistake.in_line(&line.place, &line.text));
            }
        }
    }

    pub fn check(&self) -> Result<(), Diagnostics> {
        let mistakes: Vec<_> = self.lines.iter().filter_map(|(_, known)| known.clone()).collect();
        if mistakes.is_empty() { Ok(()) } else { Err(Diagnostics(mistakes)) }
    }
}
