//! Ways across the blocks: labels with Goto and Gosub, Break, and Try.

use std::collections::HashMap;

use super::Mistake;
use super::code::{Address, Handler, Op, Operator, Target};
use super::compiler::{Compiler, Parse};
use super::control::BlockKind;
use super::lexer::{Kind, Token};
use super::library::Function;
use super::number::Type;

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
    /// Whether a line number is next, or a name and a colon that something jumps to.
    pub fn at_label(&self) -> bool {
        match &self.token().kind {
            Kind::Number(_) => {
                self.at == 0
                    || self.tokens[self.at - 1].kind == Kind::Newline
                    || self.ahead(1).spelling() == ":"
            }
            Kind::Word(word) => {
                let is_call = self.modules.contains(word) && self.ahead(2).kind != Kind::Newline;
                self.ahead(1).spelling() == ":" && self.targets.contains(word) && !is_call
            }
            _ => false,
        }
    }

    pub fn label(&mut self) -> Parse {
        let here = self.emit_at(self.at, Op::Unpark(self.jumps.parked));
        if self.jumps.labels.insert(self.label_as_written(self.at), here).is_some() {
            return self.fail("this label is already defined");
        }
        self.at += 1;
        Ok(())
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

    pub fn resolve_labels(&mut self) {
        for (jump, token) in std::mem::take(&mut self.jumps.pending) {
            let found = self.jumps.labels.get(&self.label_as_written(token));
            let Some(&address) = found else {
                let (span, cause) = (
                    self.tokens[token].span.clone(),
                    "this routine has no such label; letter case counts".into(),
                );
                self.note(Mistake { span, cause });
                continue;
            };
            if let Op::Jump(to) | Op::Gosub(to) = &mut self.code.ops[jump] {
                *to = address;
            }
        }
    }

    /// `On n Goto a, b`, or with Gosub. With a larger number it does nothing.
    pub fn switch(&mut self) -> Parse {
        let choice = self.temporaries(1);
        self.expression()?;
        self.emit_all([Op::Convert(Type::Long), Op::Set(choice)]);
        self.emit_all([Op::Get(choice), Op::Number(1.0), Op::Binary(Operator::Less)]);
        let is_listed = self.emit(Op::JumpUnless(0));
        self.raise("not supported: `on` with a number below 1");
        self.land([is_listed]);
        let jump = if self.eat("gosub") {
            Op::Gosub(0)
        } else {
            self.expect("goto").map(|()| Op::Jump(0))?
        };
        let mut ends = Vec::new();
        self.list(|this| {
            let number = Op::Number(ends.len() as f64 + 1.0);
            this.emit_all([Op::Get(choice), number, Op::Binary(Operator::Equal)]);
            let skip = this.emit(Op::JumpUnless(0));
            this.jump_to_label(jump)?;
            ends.push(this.emit(Op::Jump(0)));
            this.land([skip]);
            Ok(())
        })?;
        self.land(ends);
        Ok(())
    }

    /// Leaves the routine, or a Try that has no variable.
    pub fn break_out(&mut self) -> Parse {
        if self.is_within(|kind| kind == BlockKind::Case) {
            return self.fail_at(self.at - 1, "not supported: `break` inside the braces of a Case");
        }
        if self.code.routines[self.routine].is_sub && !self.is_within(|kind| kind == BlockKind::Try)
        {
            self.raise("not supported: `break` in a sub");
        }
        self.leave(|kind| kind == BlockKind::Try, |block| &mut block.exits);
        Ok(())
    }

    /// Each instruction names its handler, so no way out of the block has anything to undo.
    pub fn attempt(&mut self) -> Parse {
        let flag = if self.peek() == "{" { None } else { Some(self.word()?) };
        let handler = self.code.handlers.len();
        self.code.handlers.push(Handler { address: 0, depth: None, has_flag: flag.is_some() });
        let outer = self.jumps.guard.replace(handler);
        let breaks = match flag {
            Some(_) => self.bare_block().map(|()| Vec::new())?,
            None => self.block(BlockKind::Try, Self::bare_block)?,
        };
        self.jumps.guard = outer;
        self.land(breaks);
        self.emit(Op::Number(-1.0));
        let done = self.emit(Op::Jump(0));
        self.code.handlers[handler].address = self.emit(Op::Unpark(self.jumps.parked));
        self.emit(Op::BuiltIn(Function::IsDeepError, 0));
        self.land([done]);
        let op = flag.map_or(Op::Discard, |word| Op::Store(self.define(&word), Target::Own));
        self.emit(op);
        Ok(())
    }

    /// Yields whether an expression can be worked out.
    pub fn attempted_expression(&mut self) -> Parse {
        let (handler, depth) = (self.code.handlers.len(), self.temporaries(1));
        self.code.handlers.push(Handler { address: 0, depth: Some(depth), has_flag: false });
        self.emit_all([Op::Depth, Op::Set(depth)]);
        let outer = self.jumps.guard.replace(handler);
        self.expression()?;
        self.jumps.guard = outer;
        self.emit_all([Op::Discard, Op::Number(-1.0)]);
        let done = self.emit(Op::Jump(0));
        self.code.handlers[handler].address = self.emit(Op::Unpark(self.jumps.parked));
        self.emit(Op::Number(0.0));
        self.land([done]);
        Ok(())
    }

    /// End leaves only the module or function that it is in, or that has called its sub.
    pub fn end(&mut self) -> Parse {
        match &self.code.routines[self.routine] {
            _ if self.routine == 0 => _ = self.emit(Op::End),
            routine if routine.is_sub && !routine.is_inline => _ = self.emit(Op::LeaveModule),
            _ => self.break_out()?,
        }
        Ok(())
    }

    /// Unlike any other name, a label keeps its letter case.
    fn label_as_written(&self, token: usize) -> String {
        let token = &self.tokens[token];
        match token.kind {
            Kind::Word(_) => self.text[token.span.clone()].to_owned(),
            _ => label(token).unwrap_or_default(),
        }
    }
}
