//! Sequences of statements, and the simple ones: calls and Input.

use super::assignments::Location;
use super::code::{Ending, Op, Target};
use super::compiler::{Compiler, Parse};
use super::control::BlockKind;
use super::keywords::is_statement;
use super::lexer::{Kind, is_assignment};
use super::library::{Command, Function};
use super::need;
use super::types::is_type;

/// Break takes one for each Every that it leaves, so the source's size alone does not bound them.
const MAX_INSTRUCTIONS: usize = 2_000_000;

impl Compiler {
    /// Compiles up to a word or brace that closes something, or the end of the source.
    pub fn statements(&mut self) {
        loop {
            while self.eat_newline() || self.eat(":") {}
            if self.at_closer() && !self.at_label() {
                return;
            }
            self.recovering(|this| if this.at_label() { this.label() } else { this.statement() });
        }
    }

    /// Compiles the statements that colons join on one line.
    pub fn rest_of_line(&mut self) -> Parse {
        self.statement()?;
        while self.eat(":") {
            if !self.at_statement_end() && !self.at_closer() {
                self.statement()?;
            }
        }
        Ok(())
    }

    fn at_closer(&self) -> bool {
        let next = self.ahead(1).spelling();
        match self.peek() {
            "}" | "else" | "else.if" | "case" | "until" | "always" => true,
            "next" | "when" => next != "=",
            "sub" => self.code.routines[self.routine].is_sub && next != "=" && next != "(",
            "end" => matches!(next, "if" | "select" | "while" | "sub" | "function"),
            _ => self.token().kind == Kind::End,
        }
    }

    pub fn check_size(&self) -> Parse {
        if self.here() > MAX_INSTRUCTIONS {
            return self.fail(format!("a program has at most {MAX_INSTRUCTIONS} instructions"));
        }
        Ok(())
    }

    fn statement(&mut self) -> Parse {
        self.check_size()?;
        self.emit_at(self.at, Op::Statement(self.token().line));
        self.head = self.at;
        let first = self.temporaries(0);
        self.nested(Self::any_statement)?;
        if self.has_remove {
            let count = self.temporaries(0) - first;
            self.emit(Op::Release(first, count));
        }
        // A sub with no End Sub takes the line break after it.
        let is_closed = self.previous() == "}"
            || self.tokens[self.at - 1].kind == Kind::Newline && self.peek() == "sub";
        if is_closed || self.at_statement_end() || self.at_closer() {
            return Ok(());
        }
        self.expected("the end of the statement")
    }

    pub fn any_statement(&mut self) -> Parse {
        let token = self.at;
        if self.eat("=") {
            return self.result();
        }
        if self.peek() == "{" {
            return self.bare_block();
        }
        if self.peek() == "(" {
            return self.unpacking();
        }
        if self.eat("->") {
            self.pointer()?;
            if let Some(Op::BuiltIn(function, _)) = self.code.ops.last_mut() {
                *function = Function::ReturnedPointer;
            }
            self.emit(Op::SetResult);
            return Ok(());
        }
        // It asks for the language's own statement, where a module has taken its name.
        if self.eat("@") {
            return self.word().and_then(|word| self.keyword_statement(&word, token + 1));
        }
        if !matches!(self.token().kind, Kind::Word(_)) {
            return self.expected("a statement");
        }
        let word = self.path()?;
        if self.at_cell() {
            let cell = self.cell(&word, token, true)?;
            if self.eat("=") {
                let values = self.list(Self::shared_expression)?;
                self.emit_at(token, Op::Command(Command::SetCell, 2 + values));
                return Ok(());
            }
            if self.eat("->") {
                return self.pointer().map(|()| self.store(cell, Target::Own, token));
            }
            return if is_assignment(self.peek()) {
                self.assignment(cell, token)
            } else {
                self.expected("`=`")
            };
        }
        if word.ends_with('$') && self.text[self.token().span.start..].starts_with('.') {
            return self.fail("not supported: a dot after a string, which makes it a reference");
        }
        if self.eat("->") {
            let name = self.define(&word);
            return self.pointer().map(|()| _ = self.emit_at(token, Op::Store(name, Target::Own)));
        }
        if is_assignment(self.peek()) || self.peek() == "~" && self.ahead(1).spelling() != "(" {
            let plain = self.peek() == "=";
            let name = if plain { self.define(&word) } else { self.refer(&word, token) };
            return self.assignment(Location::Variable(name), token);
        }
        if self.at_touching_bracket() {
            // An array or a sub may have the name of a module or a command.
            let is_item = self.ahead(self.past_brackets()).spelling() == "=";
            let is_hiding = self.subs.contains(&word) && Command::named(&word).is_some();
            let is_named = self.modules.contains(&word) || is_hiding;
            if is_named || is_item && Command::named(&word).is_some() {
                self.expect("(")?;
                return self.item_or_sub(&word, token);
            }
        }
        let is_method = word.rsplit_once('.').is_some_and(|(_, last)| self.methods.contains(last));
        // A module does not see its own name.
        let is_own =
            is_statement(&word) && self.enclosing.last() == Some(&format!("module {word}"));
        if self.modules.contains(&word) && !is_own || is_method && !self.at_item() {
            return self.module_call(&word, token);
        }
        self.keyword_statement(&word, token)
    }

    fn at_item(&self) -> bool {
        self.at_touching_bracket() && is_assignment(self.ahead(self.past_brackets()).spelling())
    }

    fn keyword_statement(&mut self, word: &str, token: usize) -> Parse {
        match word {
            "if" => self.branches()?,
            "select" => self.select()?,
            "for" => self.for_loop()?,
            "while" => self.while_loop()?,
            "do" | "repeat" => self.do_loop()?,
            "every" => self.every()?,
            "exit" => self.exit()?,
            "continue" if self.peek() == "for" && self.is_within(|kind| kind == BlockKind::For) => {
                self.at += 1;
                self.leave(|kind| kind == BlockKind::For, |block| &mut block.continues);
            }
            "continue" => self.leave(|_| true, |block| &mut block.continues),
            "break" => self.break_out()?,
            "try" => self.attempt()?,
            "goto" => self.jump_to_label(Op::Jump(0))?,
            "gosub" if self.ahead(1).spelling() != "(" => self.jump_to_label(Op::Gosub(0))?,
            "gosub" => self.nested(Self::any_statement)?,
            "return" if self.at_statement_end() => _ = self.emit(Op::ComeBack),
            "restart" => self.restart()?,
            "assert" => self.assertions()?,
            "stop" => self.raise("not supported: `stop`, which opens the command prompt"),
            "inline" => self.inline()?,
            "on" => self.switch()?,
            "loop" => self.again()?,
            "end" => self.end()?,

            "module" | "function" => self.module_or_function(word == "module")?,
            "sub" => self.word().and_then(|name| self.sub(&name, "end sub"))?,
            "dim" => self.dim(Target::Own)?,
            "read" => self.read()?,
            "global" => self.scoped(Target::Global)?,
            "local" => self.scoped(Target::Local)?,
            "def" if self.ahead(1).spelling() == "(" => self.one_line_function()?,
            "def" => self.declarations(Target::Fresh)?,
            // These are not reserved, so with a bracket they are an array or a sub.
            "var" | "variable" | "variables" | "open" | "close" | "prototype" | "structure"
            | "list" | "modules"
                if self.eat_touching_bracket() =>
            {
                self.item_or_sub(word, token)?
            }
            "var" | "variable" | "variables" => self.declarations(Target::Missing)?,
            "open" => self.open()?,
            "close" => self.close()?,
            "prototype" => self.prototype()?,
            "structure" => self.structure()?,
            _ if self.structures.contains(word) && matches!(self.token().kind, Kind::Word(_)) => {
                self.records(word, token)?
            }
            "list" | "modules" => self.listing(word),
            "scroll" if self.eat("split") => {
                self.expression()?;
                self.emit(Op::Command(Command::Split, 1));
            }
            "flush" if self.eat("garbage") => {}
            "const" => self.declarations(Target::Constant)?,
            _ if is_type(word)
                && !self.is_class(word)
                && matches!(self.token().kind, Kind::Word(_)) =>
            {
                self.at -= 1;
                self.declarations(Target::Own)?;
            }

            "group" => self.group()?,
            "class" => self.class()?,
            "superclass" => self.superclass()?,
            _ if self.classes.contains(word) && matches!(self.token().kind, Kind::Word(_)) => {
                self.instances(word, token)?
            }
            // It only tells the real interpreter where to look.
            "static"
                if matches!(self.ahead(1).kind, Kind::Word(_))
                    && (self.eat("sub") || self.eat("function")) =>
            {
                self.list(|this| this.variable_or_array().map(drop))?;
            }
            "enum" | "enumeration" => self.enumeration()?,
            "static" => _ = self.list(Self::static_variable)?,
            "link" => self.link()?,
            "base" => self.base = self.base()?,
            "set" => self.setting()?,
            "escape" if self.eat("on") || self.eat("off") => {
                self.switch_to(Command::Escape, self.previous() == "on")
            }

            "buffer" => self.buffers()?,
            "stock" => self.stock()?,
            "overwrite" => self.overwrite()?,
            "event" => self.event()?,
            "drop" if self.at_queue_and_count() => self.drop_from_queue()?,
            "double" | "normal" => self.switch_to(Command::Tall, word == "double"),
            "insert" => self.insert()?,
            "sort" => self.sort()?,
            "document" => _ = self.list(Self::document)?,
            "inventory" => self.inventory()?,
            "stack" => self.stack_block()?,
            "append" => self.change(Command::Append)?,
            "return" => self.change(Command::Replace)?,
            "delete" => self.change(Command::Delete)?,
            "clear" => _ = self.list(Self::clear)?,

            "print" => self.print()?,
            "hex" => self.hex()?,
            "pen" => self.pen()?,
            "input" => self.input()?,
            "line" if self.eat("input") => self.input()?,
            "flush" if self.eat("error") => self.checked_command(Command::FlushError, 0, token)?,
            // The marks only size the window.
            "form" if !self.at_statement_end() => {
                self.eat("!");
                let count = self.bare_arguments()?;
                self.eat(";");
                self.checked_command(Command::Form, count, token)?;
            }
            "profiler" if self.eat("!") => self.checked_command(Command::OwnProfiler, 0, token)?,
            "swap" => self.swap()?,
            "call" => self.call()?,
            "let" => _ = self.list(Self::assignment_in_sight)?,
            _ if let Some(command) = Command::named(word)
                && !(command == Command::Window && self.subs.contains(word)) =>
            {
                let is_stacked = matches!(command, Command::Push | Command::Data);
                let count =
                    if is_stacked { self.call_arguments()? } else { self.bare_arguments()? };
                self.checked_command(command, count, token)?;
            }
            _ if self.eat_touching_bracket() => self.item_or_sub(word, token)?,
            // A label that nothing jumps to.
            _ if self.peek() == ":" && self.ahead(1).kind == Kind::Newline => {}
            _ if self.subs.contains(word) => {
                let count = self.call_arguments()?;
                self.call_and_discard(&format!("sub {word}"), count, token);
            }
            _ => {
                let need = need(word).unwrap_or_default();
                return self.fail_at(token, format!("not supported: the statement `{word}`{need}"));
            }
        }
        Ok(())
    }

    fn result(&mut self) -> Parse {
        self.refuse_in_inline();
        let count = self.list(Self::expression)?;
        if count > 1 {
            self.emit(Op::Tuple(count));
        } else {
            self.share_array();
            if self.enclosing.last().is_some_and(|name| name.ends_with("%()")) {
                self.emit(Op::BuiltIn(Function::Whole, 1));
            }
            // In a Value, This would call that again.
            if self.previous() == "this" {
                self.share_group();
            }
        }
        self.emit(Op::SetResult);
        Ok(())
    }

    pub fn checked_command(&mut self, command: Command, count: usize, token: usize) -> Parse {
        command.check(count).or_else(|cause| self.fail_at(token, cause))?;
        self.emit_at(token, Op::Command(command, count));
        Ok(())
    }

    fn item_or_sub(&mut self, word: &str, token: usize) -> Parse {
        let count = self.arguments()?;
        if count > 0 && self.eat("->") {
            let item = self.item(word, count, token);
            return self.pointer().map(|()| self.store(item, Target::Own, token));
        }
        // In `a(0) := 1, 2` the colon changes nothing.
        self.at += usize::from(self.at_binding());
        if !is_assignment(self.peek()) && self.peek() != "~" {
            self.call_and_discard(&format!("sub {word}"), count, token);
            return Ok(());
        }
        match self.item(word, count, token) {
            Location::Item { name, indices } if self.eat("=") => {
                let values = self.list(Self::expression)?;
                self.emit_at(token, Op::StoreItem { name, indices, values });
                Ok(())
            }
            location => self.assignment(location, token),
        }
    }

    fn call(&mut self) -> Parse {
        let is_void = self.eat("void");
        if self.eat("operator") {
            return self.operator_call();
        }
        if !self.modules.contains("event") && self.ahead(1).spelling() != "(" && self.eat("event") {
            return self.raise_event();
        }
        let (is_local, is_function) = (self.eat("local"), self.eat("function"));
        let (token, word) = (self.at, self.path()?);
        let has_brackets = self.eat_touching_bracket();
        let count = match has_brackets {
            true => self.arguments()?,
            false => {
                self.eat(",");
                self.call_arguments()?
            }
        };
        let spelling = if has_brackets || is_function {
            format!("{word}()")
        } else {
            format!("module {word}")
        };
        if is_local {
            let name = self.refer(&spelling, token);
            self.emit_at(token, Op::ApplyLocal(name, count));
            self.emit(Op::Discard);
        } else {
            self.call_and_discard(&spelling, count, token);
        }
        if !is_void && (has_brackets || is_function) {
            let last = self.here() - 1;
            self.code.ops[last] = Op::DiscardBlank;
        }
        Ok(())
    }

    fn operator_call(&mut self) -> Parse {
        let (spelling, compares) = self.operator_name()?;
        let name = self.define(&spelling.replace(' ', " this."));
        let arguments = if self.eat(",") { self.bare_arguments()? } else { 0 };
        self.emit(Op::Apply { name, arguments, shared: true });
        self.emit(if compares { Op::Command(Command::Push, 1) } else { Op::Discard });
        Ok(())
    }

    fn module_call(&mut self, word: &str, token: usize) -> Parse {
        let count = self.call_arguments()?;
        self.call_and_discard(&format!("module {word}"), count, token);
        if self.peek() == ";" {
            return self.fail("not supported: decorating a module, with `;` and As after its call");
        }
        Ok(())
    }

    fn call_and_discard(&mut self, spelling: &str, arguments: usize, token: usize) {
        let name = self.refer(spelling, token);
        self.emit_at(token, Op::Apply { name, arguments, shared: true });
        self.emit(Op::Discard);
    }

    fn input(&mut self) -> Parse {
        if matches!(self.token().kind, Kind::Text(_)) {
            self.expression()?;
            self.emit(Op::Command(Command::Join, 1));
            _ = self.eat(",") || self.eat(";");
        }
        self.list(|this| {
            let (token, text) = (this.at, this.peek().ends_with('$'));
            let location = this.location()?;
            let into = if let Location::Variable(name) = location { Some(name) } else { None };
            let ending = match this.eat(";") {
                true => Ending::Nothing,
                false if this.peek() == "," => Ending::Comma,
                false => Ending::Line,
            };
            this.emit_at(token, Op::Input { text, into, ending });
            this.store(location, Target::Own, token);
            Ok(())
        })?;
        Ok(())
    }
}
