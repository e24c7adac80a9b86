//! A group's events, which call functions of the routine that said `Group WithEvents`.

use super::code::{Op, Operator, Routine, Target};
use super::compiler::{Compiler, Parse};
use super::lexer::Kind;

/// The hidden member that takes an event's name and arguments to its handler.
const DISPATCHER: &str = "[events]()";

impl Compiler {
    /// Has the group in `word` send its event `e` to the function `word_e`.
    pub fn listen(&mut self, word: &str) -> Parse {
        let prefix = format!("{word}_");
        let functions = self.tokens.windows(2).filter(|pair| pair[0].spelling() == "function");
        let events = functions.filter_map(|pair| pair[1].spelling().strip_prefix(&prefix));
        let events: Vec<String> = events.map(str::to_owned).collect();
        self.gathered(|this| {
            let lazy = Routine { is_lazy: true, ..Routine::default() };
            let routine = this.plain_routine(lazy, |this| {
                let raised = this.temporaries(1);
                this.emit_all([Op::Take, Op::Set(raised)]);
                events.iter().try_for_each(|event| {
                    this.check_size()?;
                    let handler = this.define(&format!("{prefix}{event}()"));
                    this.constant_text(event);
                    this.emit_all([Op::Get(raised), Op::Binary(Operator::Equal)]);
                    this.emit_all([Op::Exists(handler), Op::Binary(Operator::And)]);
                    let skip = this.emit(Op::JumpUnless(0));
                    this.emit_all([Op::ApplyLocal(handler, 0), Op::Discard, Op::Return]);
                    this.land([skip]);
                    Ok(())
                })
            })?;
            let dispatcher = this.define(DISPATCHER);
            this.emit_all([Op::Close(routine), Op::Store(dispatcher, Target::Local)]);
            Ok(())
        })?;
        let name = self.define(word);
        self.emit(Op::Store(name, Target::Visible));
        Ok(())
    }

    /// What follows `Call Event`. Nothing happens if nobody listens.
    pub fn raise_event(&mut self) -> Parse {
        let Kind::Text(event) = self.token().kind.clone() else {
            return self
                .fail("not supported: `call event` but of a group's own, by its name in quotes");
        };
        self.at += 1;
        let name = self.define(&format!("this.{DISPATCHER}"));
        self.emit(Op::Exists(name));
        let skip = self.emit(Op::JumpUnless(0));
        self.constant_text(&event.to_lowercase());
        let count = if self.eat(",") { self.call_arguments()? } else { 0 };
        self.emit_all([Op::Apply { name, arguments: 1 + count, shared: false }, Op::Discard]);
        self.land([skip]);
        Ok(())
    }
}
