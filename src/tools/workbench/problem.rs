//! Mistakes, as the panes show them and as standard error gets them.

use flipside_emulation::reader::ReadError;
use flipside_emulation::toolchain::{Diagnostic, SourceLine};

use super::{Focus, Workbench};

/// More mistakes than these are echoes.
const MOST_PROBLEMS: usize = 50;

/// Why a program did not build, start or go on.
pub struct Problem {
    pub place: Option<SourceLine>,
    pub cause: String,
    /// The line, with carets under the mistake.
    pub excerpt: String,
}

impl Problem {
    pub fn at(mistake: &Diagnostic) -> Self {
        let (place, cause) = (Some(mistake.place.clone()), mistake.cause.clone());
        Self { place, cause, excerpt: mistake.excerpt() }
    }

    pub fn all(error: &ReadError, file: &str) -> Vec<Self> {
        match error {
            ReadError::Mistakes(mistakes) => {
                mistakes.all().iter().take(MOST_PROBLEMS).map(Self::at).collect()
            }
            _ => vec![Self {
                place: None,
                cause: format!("{file}: {error}"),
                excerpt: String::new(),
            }],
        }
    }

    pub fn summary(&self) -> String {
        match &self.place {
            Some(SourceLine { file, line }) => format!("{file}:{line}: {}", self.cause),
            None => self.cause.clone(),
        }
    }
}

impl Workbench {
    /// For a program that does not build. The keys go back to its source, to mend it.
    pub(super) fn fail(&mut self, problems: Vec<Problem>) {
        self.switch_off();
        if problems[0].place.is_some() && self.project.as_ref().is_some_and(|it| it.is_edited()) {
            self.focus = Focus::Source;
        }
        self.report_problems(problems);
    }

    pub(super) fn report_problems(&mut self, problems: Vec<Problem>) {
        for problem in &problems {
            eprintln!("error: {}", problem.summary());
        }
        if let Some(place) = &problems[0].place {
            self.show_line(place);
        }
        let files = self.project.iter().flat_map(|project| &project.files);
        self.line_counts_at_problems = files.map(|file| file.buffer.lines().len()).collect();
        self.problems = problems;
        self.zoomed = false;
    }
}
