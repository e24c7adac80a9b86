//! The program that a game runs, as far as editing it needs: its variables, its lines and its source.

use std::sync::Arc;

use flipside_emulation::inspect::Editor;
use flipside_emulation::machines::Machine;
use flipside_emulation::reader::Language;
use flipside_emulation::toolchain::{Diagnostics, SourceLine};

use crate::flip::DebugInfo;
use crate::passage::Passage;

/// Why edited source cannot be played with its remake.
#[derive(Debug, thiserror::Error)]
pub enum Unplayable {
    #[error("{0}")]
    Mistakes(#[from] Diagnostics),
    #[error("the remake follows the program by its {0}, which is no longer there")]
    Lacks(&'static str),
    #[error("the program does not get as far as its game")]
    DoesNotStart,
    #[error("the original is not here")]
    NoOriginal,
}

pub struct Workpiece {
    pub editor: Editor,
    pub debug_info: DebugInfo,
    pub language: Language,
    /// The name and the text of each file that has code, in the order of their code.
    pub files: Vec<(Arc<str>, Arc<str>)>,
}

impl Workpiece {
    pub(in crate::flip) fn new(booted: &dyn Machine, debug_info: DebugInfo) -> Self {
        let editor = Editor::new(booted, debug_info.program.clone());
        let mut files: Vec<(Arc<str>, Arc<str>)> = Vec::new();
        for SourceLine { file, .. } in editor.lines() {
            if files.iter().all(|(known, _)| known != file) {
                files.push((file.clone(), debug_info.source(file).unwrap_or_default().into()));
            }
        }
        Self { language: Language::run_by(editor.processor()), editor, debug_info, files }
    }

    /// The lines of `SYMBOL`'s definition, or those from there to that of `UNTIL` in `SYMBOL..UNTIL`.
    pub fn passage(&self, span: &str) -> Option<Passage> {
        let (symbol, until) =
            span.split_once("..").map_or((span, None), |(from, to)| (from, Some(to)));
        self.files
            .iter()
            .find_map(|(file, text)| Passage::find(symbol, until, self.language, file, text))
    }
}
