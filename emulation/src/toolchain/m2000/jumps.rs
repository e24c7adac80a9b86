//! Ways across the blocks: labels with Goto and Gosub, Break, and Try.

use std::collections::HashMap;

use super::code::{Address, Op, Target};
use super::compiler::{Compiler, Parse};
use super::control::BlockKind;
use super::lexer::{Kind, Token};

/// What these need to know of the routine being compiled.
#[derive(Default)]
pub(super) struct Jumps {
    labels: HashMap<String, Address>,
    /// Each Goto or Gosub, and the token of its label.
    pending: Vec<(Address, usize)>,
    /// The innermost Try, as an index into the handlers.
    pub guard: Option<usize>,
    /// How many Stack blocks are open.
    pub parked: usize,
    /// How many Cases are open.
    pub cases: usize,
}

/// A name or a line number.
pub(super) fn label(token: &Token) -> Option<String> {
    match &token.kind {
        Kind::Word(word) => Some(word.clone()),
        Kind::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

impl Compiler {
    /// Takes a line number, or a name and a colon that something jumps to.
    pub fn eat_label(&mut self) -> Parse<bool> {
        let starts_line = self.at == 0 || self.tokens[self.at - 1].kind == Kind::Newline;
        let is_number = matches!(self.token().kind, Kind::Number(_));
        if !(is_number && starts_line || self.ahead(1).spelling() == ":") {
            return Ok(false);
        }
        let label = label(self.token()).filter(|name| is_number || self.targets.contains(name));
        let Some(label) = label else { return Ok(false) };
        let here = self.emit_at(self.at, Op::Unpark(self.jumps.parked));
        if self.jumps.labels.insert(label, here).is_some() {
            return self.fail("this label is already defined; letter case does not count here");
        }
        self.at += 1;
        Ok(true)
    }

    /// `op` is given its address once all the routine's labels are known.
    pub fn jump_to_label(&mut self, op: Op) -> Parse {
        if label(self.token()).is_none() {
            return self.expected("a label");
        }
        if matches!(op, Op::Jump(_)) && self.is_within(|kind| matches!(kind, BlockKind::Every(_))) {
            return self.fail("not supported: `goto` inside Every");
        }
        let jump = self.emit_at(self.at, op);
        self.jumps.pending.push((jump, self.at));
        self.at += 1;
        Ok(())
    }

    pub fn resolve_labels(&mut self) -> Parse {
        for (jump, token) in std::mem::take(&mut self.jumps.pending) {
            let found = label(&self.tokens[token]).and_then(|name| self.jumps.labels.get(&name));
            let Some(&address) = found else {
                return self.fail_at(token, "this routine has no such label");
            };
            if let Op::Jump(to) | Op::Gosub(to) = &mut self.code.ops[jump] {
                *to = address;
            }
        }
        Ok(())
    }

    /// Leaves the routine, or a Try that has no variable.
    pub fn break_out(&mut self) -> Parse {
        if self.jumps.cases > 0 {
            return self.fail_at(self.at - 1, "not supported: `break` inside Select Case");
        }
        self.leave(|kind| kind == BlockKind::Try, |block| &mut block.exits);
        Ok(())
    }

    /// Each instruction names its handler, so no way out of the block has anything to undo.
    pub fn attempt(&mut self) -> Parse {
        let flag = if self.peek() == "{" { None } else { Some(self.word()?) };
        let handler = self.code.handlers.len();
        self.code.handlers.push(0);
        let outer = self.jumps.guard.replace(handler);
        let breaks = match flag {
            Some(_) => self.bare_block().map(|()| Vec::new())?,
            None => self.block(BlockKind::Try, Self::bare_block)?,
        };
        self.jumps.guard = outer;
        self.land(breaks);
        self.emit(Op::Number(-1.0));
        let done = self.emit(Op::Jump(0));
        self.code.handlers[handler] = self.emit(Op::Unpark(self.jumps.parked));
        self.emit(Op::Number(0.0));
        self.land([done]);
        let op = flag.map_or(Op::Discard, |word| Op::Store(self.define(&word), Target::Own));
        self.emit(op);
        Ok(())
    }
}
