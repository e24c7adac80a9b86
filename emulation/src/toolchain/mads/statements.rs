//! Tells what kind of statement follows a line's label.

use super::instructions::is_mnemonic;
use super::pass::Pass;
use super::text::Fields;
use super::{Outcome, unsupported};

#[rustfmt::skip]
const WIDER_MNEMONICS: [&str; 35] = [
    "bra", "brl", "cop", "dea", "ina", "jml", "jsl", "mvn", "mvp", "pea", "pei", "per", "phb", "phd",
    "phk", "phx", "phy", "plb", "pld", "plx", "ply", "rep", "rtl", "sep", "stp", "stz", "tcd", "tcs",
    "trb", "tsb", "txy", "tyx", "wai", "xba", "xce",
];

impl Pass<'_, '_> {
    pub fn statement(&mut self, fields: &Fields) -> Outcome {
        let Fields { word, operand, statement, .. } = fields;
        let name = &statement[..word.len()];
        if statement.is_empty() || statement.starts_with("* ") && !statement.contains('=') {
            Ok(())
        } else if let Some(count) = name.strip_prefix(':') {
            self.repeat_statement(count, operand)
        } else if word.split(':').all(is_mnemonic) {
            word.split(':')
                .try_for_each(|mnemonic| self.instruction(mnemonic, operand, word.contains(':')))
        } else if let Some(outcome) = self.directive(word, operand) {
            outcome
        } else if let Some(called) = self.find_macro(name) {
            self.call_macro(&called, operand)
        } else if let Some(parameters) = self.find_procedure(name) {
            self.call_procedure(name, &parameters, operand)
        } else if name.contains(':') && name.split(':').all(|part| self.is_callable(part)) {
            name.split(':').try_for_each(|part| self.joined(part, operand))
        } else if WIDER_MNEMONICS.contains(&&**word) {
            Err(format!("`{name}` is an instruction of the 65816, which an Atari does not have"))
        } else if word.starts_with(['.', '#'])
            || ["blk", "lmb", "nmb", "rmb", "ext", "smb"].contains(&&**word)
        {
            unsupported(&format!("`{name}`"))
        } else if name.is_empty() || word == "*=" {
            Err("expected an instruction; in MADS the origin is set with `org`".to_owned())
        } else {
            Err(format!("unknown instruction or macro `{name}` (read as MADS source)"))
        }
    }

    /// One of the names in `seq:name`, where a skip passes over all of a macro.
    fn joined(&mut self, name: &str, operand: &str) -> Outcome {
        let skip = self.skip.take();
        let outcome = match name.to_ascii_lowercase() {
            word if is_mnemonic(&word) => self.instruction(&word, operand, true),
            _ => self.statement(&Fields::of_statement(&format!("{name} {operand}"))),
        };
        if skip.is_none() {
            return outcome;
        }
        let next = std::mem::replace(&mut self.skip, skip);
        let ended = self.end_skip();
        self.skip = next;
        outcome.and(ended)
    }

    fn is_callable(&self, name: &str) -> bool {
        is_mnemonic(&name.to_ascii_lowercase())
            || self.find_macro(name).is_some()
            || self.find_procedure(name).is_some()
    }
}
