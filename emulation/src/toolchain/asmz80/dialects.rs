//! Finds out which assembler a source was written for, by reading it as each would.

use super::layout::{Findings, Layout};
use super::macros::{Text, keyword};
use super::opcodes::is_mnemonic;
use super::output::fill_in;
use super::preprocessor::{self, Reading};
use super::sjasm;
use super::statement::{COMMA, Head};
use crate::toolchain::assembly::tokens::Token;
use crate::toolchain::{Diagnostic, Diagnostics, Include, Mistake, Program, Source};

const MAX_READINGS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Pasmo,
    /// A label such as `_loop` is local, as with pasmo's `--alocal`.
    PasmoWithLocals,
    Sjasm,
}

impl Dialect {
    /// The keyword of one of its lines, which need not be valid.
    pub fn keyword(self, line: &str) -> String {
        if self == Self::Sjasm { sjasm::keyword_of(line) } else { keyword(line) }
    }

    pub fn lines_of(self, source: &Source) -> Vec<Text> {
        let lines = Text::lines_of(source);
        if self == Self::Sjasm { sjasm::statements(&lines) } else { lines }
    }
}

pub(super) struct Job<'a> {
    pub source: &'a Source,
    pub include: Include<'a, String>,
    pub binary: Include<'a, Vec<u8>>,
    /// Whether to refuse what the two assemblers let pass, and to guess at no dialect.
    pub is_strict: bool,
}

impl Job<'_> {
    pub fn assemble(&self) -> Result<Program, Diagnostics> {
        let mut usual = self.read(Layout::new(Dialect::Pasmo, self.is_strict));
        let is_sjasm = |Diagnostic { line_text, cause, .. }: &Diagnostic| {
            sjasm::is_telltale(line_text, cause)
                || cause.ends_with("has no ENDM")
                    && self.source.lines().any(|(_, line)| sjasm::ends_repeat(line))
        };
        let repeats_local = |cause: &str| cause.starts_with("`_") && cause.contains("already def");
        if usual.errors.iter().any(|(_, error)| is_sjasm(error)) {
            return self.as_sjasm(true);
        } else if usual.errors.iter().any(|(_, error)| repeats_local(&error.cause)) {
            usual = self.read(Layout::new(Dialect::PasmoWithLocals, self.is_strict));
        }
        let is_beyond_pasmo = usual.layout.is_beyond_pasmo;
        match fill_in(usual) {
            built if self.is_strict || self.has_instruction_at_margin() => built,
            Ok(program) if is_beyond_pasmo => Ok(self.second_opinion(program)),
            Ok(program) => Ok(program),
            Err(mistakes) => {
                let Ok(mut program) = self.as_sjasm(true) else { return Err(mistakes) };
                let first = mistakes.all()[0].clone();
                let cause = format!("read as SjASMPlus's, since for pasmo: {}", first.cause);
                program.warnings.insert(0, Diagnostic { cause, ..first });
                Ok(program)
            }
        }
    }

    /// SjASMPlus would take it for a label.
    fn has_instruction_at_margin(&self) -> bool {
        let first = |line: &str| line.split([' ', '\t', ';']).next().map(str::to_ascii_lowercase);
        self.source.lines().any(|(_, line)| first(line).is_some_and(|word| is_mnemonic(&word)))
    }

    /// A source that pasmo itself would refuse was not written for its operators.
    fn second_opinion(&self, program: Program) -> Program {
        self.as_sjasm(false).ok().filter(|it| it.bytes() != program.bytes()).unwrap_or(program)
    }

    fn read(&self, layout: Layout) -> Reading {
        preprocessor::read(self.source, self.include, self.binary, layout)
    }

    /// Reads it until every name has the value that earlier lines took it to have.
    fn as_sjasm(&self, lists_operands: bool) -> Result<Program, Diagnostics> {
        let mut earlier: Option<Findings> = None;
        for _ in 0..MAX_READINGS {
            let mut layout = Layout::new(Dialect::Sjasm, self.is_strict);
            (layout.earlier, layout.syntax.lists_operands) = (earlier, lists_operands);
            let reading = self.read(layout);
            let found = reading.layout.has_looked_ahead.get().then(|| reading.layout.findings());
            if found.is_none() || found == reading.layout.earlier {
                return fill_in(reading);
            }
            earlier = found;
        }
        let cause = format!("the labels have not settled after {MAX_READINGS} passes");
        let (place, first) = self.source.lines().next().expect("an empty source is settled");
        Err(Mistake { span: 0..0, cause }.in_line(&place, first).into())
    }
}

/// Whether a line has one of the commoner forms that are accepted here, but not by pasmo.
pub(super) fn is_beyond_pasmo(head: &Head) -> bool {
    let has = |wanted: Token| head.operands().iter().any(|(token, _)| *token == wanted);
    ["^", "==", "<>"].map(Token::Sign).into_iter().any(has)
        || match head.keyword.as_str() {
            "add" | "adc" | "sbc" => !has(COMMA),
            "sub" | "and" | "or" | "xor" | "cp" => has(COMMA),
            _ => false,
        }
}
