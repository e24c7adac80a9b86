//! Errors in source text, shown with the line and a caret.

use std::fmt;
use std::ops::Range;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Report};

use super::{Source, SourceLine, scan};

/// Past the first few, errors tend to be echoes, and they push the first off the screen.
const SHOWN: usize = 8;
/// How many bytes of a very long line are shown on each side of a mistake.
const CONTEXT: usize = 200;

/// One mistake. It displays as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {cause}", place.file, place.line)]
pub struct Diagnostic {
    /// The file and line of the mistake.
    pub place: SourceLine,
    /// What is wrong.
    pub cause: String,
    pub(super) line_text: String,
    pub(super) span: Range<usize>,
}

impl Diagnostic {
    /// A mistake at the last `word` in the first `within` bytes of a line, or else in all of it.
    pub(crate) fn at_word(
        source: &Source,
        line: usize,
        word: &str,
        within: usize,
        cause: String,
    ) -> Self {
        let text = source.text.lines().nth(line - source.first_line).unwrap_or_default().trim_end();
        let found =
            text[..text.floor_char_boundary(within)].rfind(word).filter(|_| !word.is_empty());
        let span = found.map_or(scan::unindented(text), |start| start..start + word.len());
        Self { place: source.place(line), cause, line_text: text.to_owned(), span }
    }

    /// The line, with carets under the mistake.
    pub fn excerpt(&self) -> String {
        let text = &self.line_text;
        let start = text.floor_char_boundary(self.span.start.saturating_sub(CONTEXT));
        let end = text.floor_char_boundary(self.span.start + CONTEXT);
        let within = |offset: usize| text.floor_char_boundary(offset).min(end) - start;
        let label = LabeledSpan::underline(within(self.span.start)..within(self.span.end));
        // The space gives a caret at the very end of the line something to stand under.
        let report = Report::new(MietteDiagnostic::new("").with_label(label))
            .with_source_code(format!("{} ", text[start..end].replace(is_unprintable, "?")));
        let mut drawn = String::new();
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none());
        _ = handler.render_report(&mut drawn, report.as_ref());

        // miette sees one line and numbers it 1, so its gutter gives way to the true number.
        let mut rows = drawn.lines().skip_while(|row| !row.starts_with(" 1 |"));
        let mut next_row = || rows.next().and_then(|row| row.get(5..)).unwrap_or("").trim_end();
        format!("{:>5} | {}\n      | {}", self.place.line, next_row(), next_row())
    }
}

/// A terminal would obey these.
fn is_unprintable(character: char) -> bool {
    character.is_ascii_control() && character != '\t'
}

/// Every mistake found in a source; at least one. It displays with excerpts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Diagnostics(pub(super) Vec<Diagnostic>);

impl From<Diagnostic> for Diagnostics {
    fn from(mistake: Diagnostic) -> Self {
        Self(vec![mistake])
    }
}

impl Diagnostics {
    /// The mistakes, in the order of the source.
    pub fn all(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let shown = self.0.iter().take(SHOWN).map(|one| format!("{one}\n{}", one.excerpt()));
        write!(out, "{}", shown.collect::<Vec<_>>().join("\n"))?;
        if self.0.len() > SHOWN {
            write!(out, "\nand {} more", self.0.len() - SHOWN)?;
        }
        Ok(())
    }
}
