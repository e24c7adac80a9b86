//! What may follow a name or a value: `a(1).b`, `f(1)(2)`, and the `#` functions of arrays.
//!
//! Each step's result is held in a temporary, which then goes by a name such as `#3`.

use super::code::{Address, Op, Operator};
use super::compiler::{Compiler, Parse};
use super::lexer::Kind;
use super::library::{Command, Function};

impl Compiler {
    /// Moves the top operand to a temporary, and gives that a name.
    pub fn hold(&mut self) -> String {
        let temporary = self.temporaries(1);
        self.emit(Op::Set(temporary));
        let spelling = format!("#{temporary}");
        self.define(&spelling);
        spelling
    }

    /// A name, with its leading dots or `This` replaced by the group that they stand for.
    pub fn owned(&self, word: String) -> String {
        let member = word.trim_start_matches('.');
        let (dots, rest) = match word.strip_prefix("this") {
            Some(rest) if rest.is_empty() || rest.starts_with('.') => (1, rest),
            _ if member.len() == word.len() => return word,
            _ => (word.len() - member.len(), &word[word.len() - member.len() - 1..]),
        };
        let owner =
            self.owners.iter().skip(dots - 1).flatten().next().map_or("this", String::as_str);
        format!("{owner}{}", if rest == ".this" { "" } else { rest })
    }

    /// Takes a name and all but the last of its steps, and gives the name to go on with.
    pub fn path(&mut self) -> Parse<String> {
        let mut word = self.word()?;
        loop {
            let token = self.at - 1;
            let op = if self.at_cell_with_member() {
                self.cell(&word, token, false).map(|_| Op::BuiltIn(Function::Cell, 2))?
            } else if self.at_touching_bracket() && self.has_step_after_brackets() {
                self.at += 1;
                self.located(&word, token)?
            } else {
                break;
            };
            self.emit_at(token, op);
            word = self.hold();
            if self.peek().starts_with('.') {
                word += self.peek();
                self.at += 1;
            }
        }
        Ok(word)
    }

    /// Like `application`, but an array's item is referred to where it is.
    pub fn located(&mut self, word: &str, token: usize) -> Parse<Op> {
        Ok(match self.application(word, token)? {
            Op::Apply { name, arguments, .. } => Op::Locate(name, arguments),
            other => other,
        })
    }

    /// Whether brackets are next, and then more with something in them.
    pub fn at_indexed_call(&self) -> bool {
        let after = |count: usize| self.ahead(self.past_brackets() + count).spelling();
        self.at_touching_bracket() && after(0) == "(" && after(1) != ")"
    }

    /// `Piece$(text, separator)(index)`, whose index counts from 0.
    pub fn indexed_piece(&mut self) -> Parse<Op> {
        self.expect("(")?;
        let count = self.arguments()?;
        self.expect("(")?;
        self.expression()?;
        self.expect(")")?;
        self.emit_all([Op::Number(1.0), Op::Binary(Operator::Add)]);
        Ok(Op::BuiltIn(Function::Piece, count + 1))
    }

    fn has_step_after_brackets(&self) -> bool {
        let (close, next) =
            (self.ahead(self.past_brackets() - 1), self.ahead(self.past_brackets()));
        close.span.end == next.span.start && next.spelling().starts_with(['.', '(', '['])
    }

    /// Applies any `#` functions to the top operand.
    pub fn array_functions(&mut self) -> Parse {
        while let Kind::Word(word) = self.token().kind.clone()
            && word.starts_with('#')
        {
            let token = self.at;
            self.at += 1;
            self.expect("(")?;
            match word.as_str() {
                "#map" => _ = self.list(Self::map)?,
                "#eval" | "#eval$" => self.call_item()?,
                "#filter" => self.filter()?,
                "#reduce" => self.reduce()?,

                "#fold" | "#fold$" => self.fold(word.ends_with('$'))?,
                _ => {
                    let Some(function) = Function::named(&format!("{word}()")) else {
                        return self.fail_at(token, format!("not supported: `{word}()`"));
                    };
                    let count = match function {
                        Function::Find | Function::Has | Function::Lacks => self.search()?,
                        _ if self.peek() == ")" => 0,
                        // They tell a variable where the item is.
                        Function::Least | Function::Greatest => {
                            self.reference().map(|position| _ = self.emit(position))?;
                            1
                        }
                        _ => self.list(Self::argument)?,
                    };
                    self.emit_at(token, Op::BuiltIn(function, 1 + count));
                }
            }
            self.expect(")")?;
        }
        Ok(())
    }

    /// `#Eval(position, arguments)` calls the lambda that is there, which keeps its captures.
    fn call_item(&mut self) -> Parse {
        let array = self.hold() + "()";
        self.expression()?;
        let array = self.define(&array);
        self.emit(Op::Locate(array, 1));
        let item = self.hold() + "()";
        if !self.eat(",") {
            return self.fail("not supported: `#eval()` with only a position");
        }
        let (name, arguments) = (self.define(&item), self.list(Self::argument)?);
        self.emit(Op::CallItem(name, arguments));
        Ok(())
    }

    /// `start -> values`, of which the start may be left out. Yields the start last.
    fn search(&mut self) -> Parse<usize> {
        let count = self.list(Self::expression)?;
        if count > 1 || !self.eat("->") {
            self.emit(Op::Number(0.0));
            return Ok(count + 1);
        }
        let start = self.temporaries(1);
        self.emit(Op::Set(start));
        let count = self.list(Self::expression)?;
        self.emit(Op::Get(start));
        Ok(count + 1)
    }

    /// The lambda turns the top of the stack into new items. If it leaves none, there are no more.
    fn map(&mut self) -> Parse {
        let call = self.callback(1, true)?;
        self.emit(Op::BuiltIn(Function::Stack, 0));
        // The first temporary that `for_items` reserves is its iterator.
        let (iterator, mut ends) = (self.temporaries(0), None);
        self.for_items(|this, item| {
            this.emit_all([item, call, Op::Discard, Op::Mapped(iterator)]);
            ends = Some(this.emit(Op::JumpUnless(0)));
            None
        });
        self.land(ends);
        self.collect();
        Ok(())
    }

    fn filter(&mut self) -> Parse {
        let call = self.callback(1, false)?;
        self.emit(Op::BuiltIn(Function::Stack, 0));
        self.for_items(|this, item| {
            this.emit_all([item, call]);
            let skip = this.emit(Op::JumpUnless(0));
            this.emit_all([item, Op::Command(Command::Data, 1)]);
            Some(skip)
        });
        self.collect();
        if self.eat(",") {
            self.argument()?;
            self.emit(Op::BuiltIn(Function::OrIfEmpty, 2));
        }
        Ok(())
    }

    /// The lambda finds each item on top of the result so far. If it returns anything but zero or an
    /// empty string, that ends the fold and is its result.
    fn fold(&mut self, is_text: bool) -> Parse {
        let call = self.callback(1, true)?;
        if self.eat(",") {
            self.expression()?
        } else {
            self.blank(is_text)
        }
        self.emit(Op::BuiltIn(Function::Stack, 1));
        let (verdict, mut ends) = (self.temporaries(1), None);
        self.for_items(|this, item| {
            this.emit_all([item, call, Op::Duplicate(1), Op::Set(verdict)]);
            this.emit(Op::BuiltIn(Function::IsNonZero, 1));
            let next = this.emit(Op::JumpUnless(0));
            this.emit(Op::Get(verdict));
            ends = Some(this.emit(Op::Jump(0)));
            Some(next)
        });
        self.emit(Op::Take);
        self.land(ends);
        self.emit(Op::Unpark(self.jumps.parked));
        Ok(())
    }

    /// The lambda is given the result so far, which starts as 0 or an empty string, and each item.
    fn reduce(&mut self) -> Parse {
        let (call, result) = (self.callback(2, false)?, self.temporaries(1));
        self.emit_all([
            Op::Duplicate(1),
            Op::Number(0.0),
            Op::BuiltIn(Function::Item, 2),
            Op::BuiltIn(Function::BlankLike, 1),
        ]);
        self.emit_all([Op::Set(result), Op::BuiltIn(Function::Stack, 0)]);
        self.for_items(|this, item| {
            this.emit_all([Op::Get(result), item, call, Op::Set(result)]);
            None
        });
        self.emit_all([Op::Unpark(self.jumps.parked), Op::Get(result)]);
        Ok(())
    }

    /// Takes a lambda, and gives the instruction that calls it.
    fn callback(&mut self, arguments: usize, shared: bool) -> Parse<Op> {
        self.expression()?;
        let spelling = self.hold() + "()";
        Ok(Op::Apply { name: self.define(&spelling), arguments, shared })
    }

    /// Of an array and a stack object, makes the stack current and loops over the array. `body` is
    /// given what yields the item, and may give a jump to the next.
    pub fn for_items(&mut self, body: impl FnOnce(&mut Self, Op) -> Option<Address>) {
        let (iterator, item) = (self.temporaries(1), self.temporaries(1));
        self.emit_all([Op::Park, Op::BuiltIn(Function::Each, 1), Op::Set(iterator)]);
        let start = self.here();
        self.emit_all([Op::Get(iterator), Op::BuiltIn(Function::Advance, 1)]);
        let done = self.emit(Op::JumpUnless(0));
        self.emit_all([Op::Get(iterator), Op::BuiltIn(Function::Item, 1), Op::Set(item)]);
        let skip = body(self, Op::Get(item));
        self.land(skip);
        self.emit(Op::Jump(start));
        self.land([done]);
    }

    fn collect(&mut self) {
        let [take, array] = [Op::BuiltIn(Function::TakeStack, 0), Op::BuiltIn(Function::Item, 1)];
        self.emit_all([take, array, Op::Unpark(self.jumps.parked)]);
    }
}
