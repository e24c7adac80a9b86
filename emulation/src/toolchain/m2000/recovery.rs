//! Going on after a mistake, so that one build reports them all.

use super::Mistake;
use super::compiler::{Compiler, Parse};
use super::lexer::Kind;

pub(super) const MAX_MISTAKES: usize = 100;

impl Compiler {
    /// Compiles a statement. If it is at fault, notes that and passes over the rest of its line.
    pub fn recovering(&mut self, statement: impl FnOnce(&mut Self) -> Parse) {
        let (start, blocks, owners) = (self.at, self.blocks.len(), self.owners.len());
        let (claimed, declaring) = (self.else_is_claimed, self.declaring);
        let Err(mistake) = statement(self) else { return };
        self.note(mistake);
        self.blocks.truncate(blocks);
        self.owners.truncate(owners);
        (self.else_is_claimed, self.declaring) = (claimed, declaring);
        let last = self.tokens.len() - 1;
        if self.at >= last || self.mistakes.len() >= MAX_MISTAKES {
            self.at = last;
            return;
        }
        let reached = self.at.max(start + 1);
        let mut depth = 0;
        for at in start..=last {
            self.at = at;
            match self.token().kind.clone() {
                Kind::Symbol("{") => depth += 1,
                Kind::Symbol("}") if depth > 0 => depth -= 1,
                Kind::Symbol("}") | Kind::Newline if depth == 0 && at >= reached => return,
                // The statement may have been what defines it.
                Kind::Word(word) => _ = self.excused.insert(word),
                _ => {}
            }
        }
    }

    /// A block's opener that was passed over leaves its closer unmatched, which is no new mistake.
    pub fn note(&mut self, mistake: Mistake) {
        let is_unmatched =
            ["this has no `", "this `"].iter().any(|it| mistake.cause.starts_with(it));
        if self.mistakes.is_empty() || !is_unmatched && self.mistakes.len() < MAX_MISTAKES {
            self.mistakes.push(mistake);
        }
    }
}
