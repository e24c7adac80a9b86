//! Branches, loops and the ways out of them.

use std::mem;

use super::code::{Address, Op, Operator, Target, Temporary};
use super::compiler::{Compiler, Parse};
use super::expressions::{COMPARISON, operator};
use super::lexer::Kind;
use super::library::Function;

/// Something that Exit leaves. The braces of If are not among these.
pub(super) struct Block {
    kind: BlockKind,
    /// How many Stack blocks were open at its start.
    parked: usize,
    start: Address,

    pub exits: Vec<Address>,
    pub continues: Vec<Address>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlockKind {
    /// Holds the flag that Loop sets.
    Bare(Temporary),
    For,
    Conditional,
    Case,
    Every(Temporary),
    /// One that stops Break.
    Try,
}

impl Compiler {
    pub fn braces(&mut self) -> Parse {
        let opener = self.at;
        self.expect("{")?;
        self.body(false)?;
        self.closed_by(opener, "}")
    }

    fn body(&mut self, claims_else: bool) -> Parse {
        let outer = mem::replace(&mut self.else_is_claimed, claims_else);
        self.statements();
        self.else_is_claimed = outer;
        Ok(())
    }

    /// Takes `closer`, of one or two words, or blames the token that it should have closed.
    pub fn closed_by(&mut self, opener: usize, closer: &str) -> Parse {
        let found = match closer.split_once(' ') {
            Some((first, second)) => self.eat_pair(first, second),
            None => self.eat(closer),
        };
        if found { Ok(()) } else { self.fail_at(opener, format!("this has no `{closer}`")) }
    }

    /// Compiles a block's body, with Continue going to its end. Returns the jumps that leave it.
    pub fn block(
        &mut self,
        kind: BlockKind,
        body: impl FnOnce(&mut Self) -> Parse,
    ) -> Parse<Vec<Address>> {
        let (parked, start) = (self.jumps.parked, self.here());
        self.blocks.push(Block { kind, parked, start, exits: Vec::new(), continues: Vec::new() });
        body(self)?;
        let Block { exits, continues, .. } = self.blocks.pop().expect("pushed above");
        self.land(continues);
        Ok(exits)
    }

    /// Braces, or else lines up to `closer`.
    fn loop_body(&mut self, opener: usize, closer: &str) -> Parse {
        if self.peek() == "{" {
            return self.braces();
        }
        self.body(false)?;
        self.closed_by(opener, closer)
    }

    /// Braces that run again if Loop has been met in them.
    pub fn bare_block(&mut self) -> Parse {
        let flag = self.temporaries(1);
        let start = self.emit(Op::Number(1.0));
        self.emit(Op::Set(flag));
        let exits = self.block(BlockKind::Bare(flag), Self::braces)?;
        self.emit(Op::Get(flag));
        self.emit(Op::JumpUnless(start));
        self.land(exits);
        Ok(())
    }

    pub fn again(&mut self) -> Parse {
        let Some(BlockKind::Bare(flag)) = self.blocks.last().map(|block| block.kind) else {
            return self.fail_at(self.at - 1, "not supported: `loop` outside a plain block");
        };
        self.emit(Op::Number(0.0));
        self.emit(Op::Set(flag));
        Ok(())
    }

    /// Goes back to the start of the block, past any loop's test.
    pub fn restart(&mut self) -> Parse {
        if let Some(&Block { kind: BlockKind::For | BlockKind::Conditional, start, .. }) =
            self.blocks.last()
        {
            self.emit(Op::Jump(start));
        } else {
            self.again()?;
            self.leave(|_| true, |block| &mut block.continues);
        }
        Ok(())
    }

    pub fn exit(&mut self) -> Parse {
        if self.eat("sub") || self.eat("function") {
            self.leave(|_| false, |block| &mut block.exits);
        } else if self.eat("for") {
            if !self.is_within(|kind| kind == BlockKind::For) {
                return self.fail_at(self.at - 1, "there is no For to leave");
            }
            if !self.at_statement_end() {
                return self.jump_to_label(Op::Jump(0));
            }
            self.leave(|kind| kind == BlockKind::For, |block| &mut block.exits);
        } else {
            if self.blocks.is_empty() && self.code.routines[self.routine].is_sub {
                self.raise("not supported: `exit` in a sub, without Sub or Function");
            }
            self.leave(|_| true, |block| &mut block.exits);
        }
        Ok(())
    }

    pub fn is_within(&self, wanted: fn(BlockKind) -> bool) -> bool {
        self.blocks.iter().any(|block| wanted(block.kind))
    }

    /// Jumps within the innermost block that is `wanted`, or returns if there is none.
    pub fn leave(
        &mut self,
        wanted: fn(BlockKind) -> bool,
        jumps: fn(&mut Block) -> &mut Vec<Address>,
    ) {
        for index in (0..self.blocks.len()).rev() {
            let Block { kind, parked, .. } = self.blocks[index];
            if wanted(kind) {
                if parked < self.jumps.parked {
                    self.emit(Op::Unpark(parked));
                }
                let jump = self.emit(Op::Jump(0));
                return jumps(&mut self.blocks[index]).push(jump);
            }
            if let BlockKind::Every(clock) = kind {
                self.emit(Op::EndPass(clock));
            }
        }
        self.refuse_in_inline();
        self.emit(Op::Return);
    }

    pub fn branches(&mut self) -> Parse {
        let opener = self.at - 1;
        let (mut ends, mut is_long) = (Vec::new(), false);
        loop {
            self.expression()?;
            if self.eat("else") {
                self.emit(Op::Not);
            } else {
                self.expect("then")?;
            }
            let skip = self.emit(Op::JumpUnless(0));
            is_long |= self.eat_newline();
            self.branch(is_long)?;
            let else_follows = matches!(self.ahead(1).spelling(), "else" | "else.if");
            if else_follows && self.previous() == "}" && !self.else_is_claimed {
                self.eat_newline();
            }
            if matches!(self.peek(), "else" | "else.if") {
                ends.push(self.emit(Op::Jump(0)));
            }
            self.land([skip]);
            if !self.eat("else.if") {
                break;
            }
        }
        if self.eat("else") {
            is_long |= self.eat_newline();
            self.branch(is_long)?;
        }
        self.land(ends);
        if is_long { self.closed_by(opener, "end if") } else { Ok(()) }
    }

    fn branch(&mut self, is_long: bool) -> Parse {
        match self.peek() {
            _ if is_long => self.body(true),
            "{" => self.braces(),
            _ if matches!(self.token().kind, Kind::Number(_)) => self.jump_to_label(Op::Jump(0)),
            _ => self.rest_of_line(),
        }
    }

    pub fn select(&mut self) -> Parse {
        let (opener, subject) = (self.at - 1, self.temporaries(1));
        self.expect("case")?;
        self.expression()?;
        self.emit(Op::Set(subject));
        self.eat_newline();
        let mut ends = Vec::new();
        while self.ahead(1).spelling() != "else" && self.eat("case") {
            self.emit(Op::Number(0.0));
            self.list(|this| this.case_test(subject))?;
            while self.eat_joined_case() {
                self.list(|this| this.case_test(subject))?;
            }
            let skip = self.emit(Op::JumpUnless(0));
            self.case_body()?;
            ends.push(self.emit(Op::Jump(0)));
            self.land([skip]);
        }
        if self.eat_pair("case", "else") || self.eat_pair("else", "case") || self.eat("else") {
            self.case_body()?;
        }
        self.land(ends);
        self.closed_by(opener, "end select")
    }

    /// Ors `value`, `low To high` or `> value` into the operand.
    fn case_test(&mut self, subject: Temporary) -> Parse {
        self.eat("is");
        let comparison = operator(self.peek()).filter(|&(_, binds)| binds == COMPARISON);
        self.at += usize::from(comparison.is_some());
        self.emit(Op::Get(subject));
        self.expression()?;
        if self.eat("to") {
            self.emit(Op::Binary(Operator::AtLeast));
            self.emit(Op::Get(subject));
            self.expression()?;
            self.emit(Op::Binary(Operator::AtMost));
            self.emit(Op::Binary(Operator::And));
        } else {
            self.emit(Op::Binary(comparison.map_or(Operator::Equal, |(operator, _)| operator)));
        }
        self.emit(Op::Binary(Operator::Or));
        Ok(())
    }

    fn case_body(&mut self) -> Parse {
        self.eat_newline();
        if self.peek() == "{" {
            let exits = self.block(BlockKind::Case, Self::braces)?;
            self.land(exits);
        }
        self.body(true)
    }

    pub fn for_loop(&mut self) -> Parse {
        if !matches!(self.ahead(1).spelling(), "=" | "<=") {
            return self.for_groups();
        }
        let (opener, state) = (self.at - 1, self.temporaries(3));
        let word = self.word()?;
        let counter = self.define(&word);
        let target = if self.eat("<=") {
            Target::Visible
        } else {
            self.expect("=").map(|()| Target::Own)?
        };
        self.expression()?;
        self.expect("to")?;
        // The limit sees the counter at its start.
        let mut rest = self.tokens[self.at..]
            .iter()
            .take_while(|it| it.kind != Kind::Newline && !matches!(it.spelling(), ":" | "{"));
        if rest.any(|it| it.spelling() == word) {
            self.emit_all([Op::Duplicate(1), Op::Store(counter, target)]);
        }
        self.expression()?;
        if self.eat("step") {
            self.expression()?;
        } else {
            self.emit(Op::BuiltIn(Function::Omitted, 0));
        }
        self.emit(Op::ForStart(state));
        self.emit(Op::Store(counter, target));
        let skip = self.has_basic_for.then(|| {
            self.emit(Op::ForRuns(state));
            self.emit(Op::JumpUnless(0))
        });
        let start = self.here();
        let exits = self.block(BlockKind::For, |this| this.loop_body(opener, "next"))?;
        if self.previous() == "next" && !self.at_statement_end() {
            self.expect(&word)?;
        }
        self.emit_at(opener, Op::ForStep(state));
        self.emit_at(opener, Op::Store(counter, target));
        self.emit(Op::JumpUnless(start));
        self.land(exits.into_iter().chain(skip));
        Ok(())
    }

    pub fn while_loop(&mut self) -> Parse {
        let (opener, start) = (self.at - 1, self.here());
        let outer = self.stepping.len();
        let done = self.loop_tests()?;
        let exits =
            self.block(BlockKind::Conditional, |this| this.loop_body(opener, "end while"))?;
        self.stepping.truncate(outer);
        self.emit(Op::Jump(start));
        self.land(exits.into_iter().chain(done));
        Ok(())
    }

    pub fn do_loop(&mut self) -> Parse {
        let (opener, start) = (self.at - 1, self.here());
        let exits = self.block(BlockKind::Conditional, |this| {
            if this.peek() == "{" { this.braces() } else { this.body(false) }
        })?;
        self.eat_newline();
        if self.eat("always") {
            self.emit(Op::Number(0.0));
        } else if self.eat("when") {
            self.expression()?;
            self.emit(Op::Not);
        } else {
            self.closed_by(opener, "until")?;
            self.expression()?;
        }
        self.emit(Op::JumpUnless(start));
        self.land(exits);
        Ok(())
    }

    pub fn every(&mut self) -> Parse {
        let clock = self.temporaries(2);
        self.expression()?;
        self.emit(Op::EveryStart(clock));
        let start = self.emit(Op::AwaitPass(clock));
        self.emit(Op::BeginPass);
        let exits = self.block(BlockKind::Every(clock), Self::braces)?;
        self.emit(Op::EndPass(clock));
        self.emit(Op::Jump(start));
        self.land(exits);
        self.emit(Op::EndPass(clock));
        Ok(())
    }

    /// A Case that has another on the very next line shares that one's statements.
    fn eat_joined_case(&mut self) -> bool {
        let (end, next) = (self.token(), self.ahead(1));
        let is_joined = end.kind == Kind::Newline
            && next.spelling() == "case"
            && next.line == end.line + 1
            && self.ahead(2).spelling() != "else";
        is_joined && self.eat_newline() && self.eat("case")
    }
}
