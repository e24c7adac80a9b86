//! Documents, inventories, stack objects and iterators.

use super::code::{Op, Target};
use super::compiler::{Compiler, Parse};
use super::lexer::Kind;
use super::library::{Command, Function};

impl Compiler {
    pub fn document(&mut self) -> Parse {
        if self.ahead(1).spelling() == "(" {
            return self.fail("not supported: a document in an array");
        }
        let word = self.word()?;
        let name = self.define(&word);
        self.documents.insert(word);
        if self.declaring != Target::Own {
            self.blank(true);
            self.emit(Op::Store(name, self.declaring));
        }
        self.emit(Op::Document(name));
        if self.eat("=") {
            self.expression()?;
            self.emit(Op::Store(name, Target::Visible));
        }
        Ok(())
    }

    pub fn inventory(&mut self) -> Parse {
        let kind = if self.eat("queue") { Function::Queue } else { Function::Inventory };
        self.list(|this| {
            let word = this.word()?;
            let name = this.define(&word);
            this.emit(Op::BuiltIn(kind, 0));
            this.emit(Op::Store(name, this.declaring));
            if this.eat("=") { this.entries(Op::Reference(name), Command::Append) } else { Ok(()) }
        })?;
        Ok(())
    }

    pub fn reference(&mut self) -> Parse<Op> {
        let (token, mut spelling) = (self.at, self.path()?);
        if self.eat_touching_bracket() {
            spelling += "()";
            if let indices @ 1.. = self.arguments()? {
                let array = self.refer(&spelling, token);
                self.emit_at(token, Op::Locate(array, indices));
                spelling = self.hold();
            }
        }
        Ok(Op::Reference(self.refer(&spelling, token)))
    }

    /// What follows `List` or `Queue` in an expression.
    pub fn new_inventory(&mut self, kind: Function) -> Parse<Op> {
        self.emit(Op::BuiltIn(kind, 0));
        let spelling = self.hold();
        let name = self.define(&spelling);
        self.entries(Op::Reference(name), Command::Append)?;
        Ok(Op::Load(name))
    }

    /// An expression, in which `a()` by itself is the array and not a copy of its items.
    pub fn shared_expression(&mut self) -> Parse {
        self.sharing(Self::expression)
    }

    pub fn sharing(&mut self, value: fn(&mut Self) -> Parse) -> Parse {
        let (token, start) = (self.at, self.here());
        value(self)?;
        if let [Op::Apply { name, arguments: 0, .. }] = self.code.ops[start..] {
            self.code.ops.truncate(start);
            self.code.places.truncate(start);
            self.emit_at(token, Op::Locate(name, 0));
        }
        Ok(())
    }

    /// If the value just compiled is `a()`, makes it the array itself and not a copy of its items.
    pub fn share_array(&mut self) {
        if let Some(op) = self.code.ops.last_mut()
            && let Op::Apply { name, arguments: 0, shared: false } = *op
        {
            *op = Op::Locate(name, 0);
        }
    }

    pub fn change(&mut self, command: Command) -> Parse {
        let container = self.reference()?;
        self.expect(",")?;
        self.entries(container, command)
    }

    /// Gives the command each `key` or `key := value` in turn.
    fn entries(&mut self, container: Op, command: Command) -> Parse {
        self.list(|this| {
            let token = this.at;
            this.emit(container);
            this.expression()?;
            this.buffer_steps()?;
            let has_value = this.eat_binding();
            if has_value {
                this.expression()?;
            }
            let has_size = has_value && this.eat("as");
            if has_size {
                this.item_type()?;
            }
            this.checked_command(command, 2 + usize::from(has_value) + usize::from(has_size), token)
        })?;
        Ok(())
    }

    pub fn clear(&mut self) -> Parse {
        if self.at_statement_end() {
            self.emit(Op::ClearAll);
            return Ok(());
        }
        let variable = self.reference()?;
        self.emit(variable);
        self.emit(Op::Command(Command::Clear, 1));
        Ok(())
    }

    /// A block whose stack is a new one, or a stack object. With no block, the object's items go to
    /// the bottom of the current stack.
    pub fn stack_block(&mut self) -> Parse {
        if self.at_statement_end() {
            return self.checked_command(Command::ShowStack, 0, self.at - 1);
        } else if self.eat("new") {
            self.emit(Op::BuiltIn(Function::Stack, 0));
        } else {
            self.expression()?;
        }
        if self.at_statement_end() {
            self.emit_all([Op::BuiltIn(Function::Spread, 1), Op::Command(Command::Data, 1)]);
            return Ok(());
        }
        self.emit(Op::Park);
        self.jumps.parked += 1;
        self.bare_block()?;
        self.jumps.parked -= 1;
        self.emit(Op::Unpark(self.jumps.parked));
        Ok(())
    }

    /// What follows `Each(`: the container, then two positions, with commas or with To.
    pub fn each(&mut self) -> Parse<Op> {
        let mut count = self.list(Self::shared_expression)?;
        if self.peek() != ")" {
            self.end_of_range()?;
            self.expect("to")?;
            self.end_of_range()?;
            count += 2;
        }
        self.expect(")")?;
        Ok(Op::BuiltIn(Function::Each, count))
    }

    /// A While's condition, which may be iterators to step on. Returns the jumps that end the loop.
    pub fn loop_tests(&mut self) -> Parse<Vec<usize>> {
        let mut done = Vec::new();
        self.list(|this| {
            let (start, is_iterator) = (this.at, this.iterators.contains(this.peek()));
            this.expression()?;
            if is_iterator && this.at == start + 1 {
                this.emit(Op::BuiltIn(Function::Advance, 1));
                this.stepping.push(this.previous().to_owned());
            }
            done.push(this.emit(Op::JumpUnless(0)));
            Ok(())
        })?;
        Ok(done)
    }

    fn end_of_range(&mut self) -> Parse {
        match [("start", 1.0), ("αρχη", 1.0), ("end", -1.0), ("τελοσ", -1.0)]
            .into_iter()
            .find(|(word, _)| self.eat(word))
        {
            Some((_, position)) => _ = self.emit(Op::Number(position)),
            None => self.expression()?,
        }
        Ok(())
    }

    /// Whether what follows Drop is a name and then a count, with no comma between.
    pub fn at_queue_and_count(&self) -> bool {
        let next = self.ahead(1);
        let is_count = matches!(next.kind, Kind::Number(_) | Kind::Word(_))
            && !matches!(next.spelling(), "else" | "else.if" | "div" | "mod");
        matches!(self.token().kind, Kind::Word(_)) && is_count
    }

    pub fn drop_from_queue(&mut self) -> Parse {
        let queue = self.reference()?;
        self.emit(queue);
        self.expression()?;
        self.emit(Op::Command(Command::DropLast, 2));
        Ok(())
    }

    /// If the item just compiled is `a()`, its tuple holds that very array, until the tuple is copied.
    pub fn inner_array(&mut self) {
        if let Some(Op::Apply { arguments: 0, shared: false, .. }) = self.code.ops.last() {
            self.share_array();
            self.emit(Op::BuiltIn(Function::Inner, 1));
        }
    }
}
