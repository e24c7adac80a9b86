//! What gives names their meaning: modules, functions, lambdas, subs, Dim, Read and declarations.

use std::mem;

use super::code::{Name, Op, Operator, Routine, Target};
use super::compiler::{Compiler, Parse};
use super::lexer::Kind;
use super::library::Function;
use super::types::Declared;

impl Compiler {
    /// Compiles a routine, with any parameters in brackets.
    pub fn routine(
        &mut self,
        routine: Routine,
        body: impl FnOnce(&mut Self) -> Parse,
    ) -> Parse<usize> {
        self.plain_routine(routine, |this| this.parameters().and_then(|()| body(this)))
    }

    /// Compiles a routine in the midst of another, which jumps over it.
    pub fn plain_routine(
        &mut self,
        routine: Routine,
        body: impl FnOnce(&mut Self) -> Parse,
    ) -> Parse<usize> {
        let over = self.emit(Op::Jump(0));
        let entry = self.here();
        self.code.routines.push(Routine { entry, ..routine });
        let outer = mem::replace(&mut self.routine, self.code.routines.len() - 1);
        let blocks = mem::take(&mut self.blocks);
        let jumps = mem::take(&mut self.jumps);
        let around = (
            mem::take(&mut self.owners),
            mem::take(&mut self.stepping),
            mem::take(&mut self.declaring),
            self.base,
        );
        let outcome = body(self);
        self.emit(Op::Return);
        if outcome.is_ok() {
            self.resolve_labels();
        }
        (self.owners, self.stepping, self.declaring, self.base) = around;
        self.jumps = jumps;
        self.land([over]);
        self.blocks = blocks;
        let index = mem::replace(&mut self.routine, outer);
        outcome.map(|()| index)
    }

    fn parameters(&mut self) -> Parse {
        if self.eat_pair("(", ")") || !self.eat("(") {
            return Ok(());
        }
        if !matches!(self.ahead(1).spelling(), "," | ")" | "=" | "as") {
            self.eat("new");
        }
        self.list(|this| this.parameter(Target::Local, false))?;
        self.expect(")")
    }

    /// One that is optional keeps its value, or is blank, if none is given.
    fn parameter(&mut self, target: Target, is_optional: bool) -> Parse {
        let by_reference = self.eat("&");
        let (token, spelling) = (self.at, self.variable_or_array()?);
        let name = self.define(&spelling);
        let declared = self.stated_type()?.unwrap_or_default();
        let kind = declared.number();
        // A default that has a suffix gives the parameter its type.
        let implied = match self.ahead(1).kind {
            Kind::Typed(default) if self.peek() == "=" && declared == Declared::Unchecked => {
                Some(default.kind())
            }
            _ => None,
        };
        let mut defaulted = None;
        self.emit_all(self.has_named_arguments.then_some(Op::Pick(name)));
        if is_optional || self.peek() == "=" {
            let given = self.emit(Op::JumpIfStacked(0));
            if self.eat("=") {
                self.expression()?
            } else {
                _ = self.emit(Op::Capture(name))
            }
            defaulted = Some(self.emit(Op::Jump(0)));
            self.land([given]);
        }
        let may_exist = (target == Target::Taken || spelling.starts_with("this.")) && !by_reference;
        self.emit_at(
            token,
            implied.map_or(if may_exist { Op::TakeFor(name) } else { Op::Take }, Op::TakeAs),
        );
        if !by_reference && !spelling.ends_with("()") {
            self.check_argument(&declared);
        }
        self.land(defaulted);
        self.emit_all(kind.filter(|_| !by_reference && !spelling.ends_with("()")).map(Op::Convert));
        self.emit_at(token, if by_reference { Op::Alias(name) } else { Op::Store(name, target) });
        if !by_reference {
            self.finish_variable(name, &declared);
        }
        if let Some(kind) = kind.filter(|_| by_reference && !spelling.ends_with("()")) {
            self.emit_all([Op::Load(name), Op::BuiltIn(Function::TypeName, 1)]);
            let kind = kind.name();
            self.constant_text(&kind);
            self.emit(Op::Binary(Operator::Unequal));
            let fits = self.emit(Op::JumpUnless(0));
            self.raise(&format!("`{spelling}` has to refer to a variable of the type {kind}"));
            self.land([fits]);
        }
        Ok(())
    }

    pub fn read(&mut self) -> Parse {
        let target =
            if self.eat("new") || self.eat("local") { Target::Local } else { Target::Taken };
        if self.peek() == "from" && matches!(self.ahead(1).kind, Kind::Word(_)) {
            return self.read_from();
        }
        let mut is_optional = false;
        self.list(|this| {
            // The lexer takes `?` for Print.
            is_optional |= this.eat("print");
            let is_item = this.ahead(1).spelling() == "(" && this.ahead(2).spelling() != ")"
                || matches!(this.ahead(1).spelling(), "[" | "|");
            if is_item { this.read_into() } else { this.parameter(target, is_optional) }
        })?;
        Ok(())
    }

    pub fn module_or_function(&mut self, is_module: bool) -> Parse {
        let target = if self.eat("global") || self.declaring == Target::Global {
            Target::Global
        } else {
            Target::Local
        };
        let target = if self.previous() == "final" { target.constant() } else { target };
        // With no body, it only gives the running module another name.
        if is_module && self.ahead(1).spelling() != "(" && !self.has_body() {
            if self.peek().ends_with('$') || self.is_defined(&format!("module {}", self.peek())) {
                return self.fail("not supported: `module` with no body and another module's name");
            }
            self.at += usize::from(!self.at_statement_end());
            return Ok(());
        }
        let word = self.word()?;
        if !is_module && !self.brace_follows_parameters() {
            return self.sub(&word, "end function");
        }
        let spelling = if is_module { format!("module {word}") } else { format!("{word}()") };
        self.enclosing.push(spelling.clone());
        let outcome = self.named_routine(&spelling, target, |this| {
            this.eat_newline();
            this.bare_block()
        });
        self.enclosing.pop();
        outcome
    }

    /// Whether a brace follows the name that is next.
    fn has_body(&self) -> bool {
        self.ahead(1 + usize::from(self.ahead(1).kind == Kind::Newline)).spelling() == "{"
    }

    pub fn one_line_function(&mut self) -> Parse {
        let spelling = format!("{}()", self.word()?);
        self.named_routine(&spelling, Target::Local, |this| {
            this.expect("=")?;
            this.sole_expression()
        })
    }

    fn sole_expression(&mut self) -> Parse {
        self.expression()?;
        self.emit(Op::SetResult);
        Ok(())
    }

    /// A sub, or a function that is closed by words and called with `@`.
    pub fn sub(&mut self, word: &str, closer: &str) -> Parse {
        let (opener, name) = (self.at - 1, self.define(&format!("sub {word}")));
        // A module ends where its subs begin.
        self.emit(Op::Return);
        let sub = Routine { is_sub: true, returns_text: word.ends_with('$'), ..Routine::default() };
        let routine = self.routine(sub, |this| {
            this.statements();
            // It may end with its module, or at the next sub.
            let is_ended = matches!(this.peek(), "}" | "sub") || this.token().kind == Kind::End;
            if is_ended { Ok(()) } else { this.closed_by(opener, closer) }
        })?;
        self.code.routines[self.routine].subs.push((name, routine));
        // A function needs its `@` only where a built-in one has its name.
        let plain = format!("{word}()");
        if closer == "end function" && Function::named(&plain).is_none() {
            let name = self.define(&plain);
            self.code.routines[self.routine].subs.push((name, routine));
        }
        Ok(())
    }

    fn brace_follows_parameters(&self) -> bool {
        let next = self.past_brackets();
        let skips_newline = self.ahead(next).kind == Kind::Newline;
        self.ahead(next + usize::from(skips_newline)).spelling() == "{"
    }

    /// What follows the word `lambda`.
    pub fn lambda(&mut self, returns_text: bool) -> Parse {
        let mut captures = Vec::new();
        self.eat_newline();
        if !matches!(self.peek(), "(" | "->") {
            self.list(|this| {
                // A comma may come before the parameters too.
                this.eat_newline();
                if this.peek() == "(" {
                    return Ok(());
                }
                let (token, spelling) = (this.at, this.variable_or_array()?);
                let name = if this.eat("=") {
                    this.expression()?;
                    this.define(&spelling)
                } else {
                    let name = this.define(&spelling);
                    this.emit_at(token, Op::Capture(name));
                    name
                };
                captures.push(name);
                Ok(())
            })?;
        }
        self.eat_newline();
        let lambda = Routine { captures, returns_text, ..Routine::default() };
        let routine = self.routine(lambda, |this| {
            this.eat_newline();
            this.expect("->")?;
            if this.peek() == "{" { this.bare_block() } else { this.sole_expression() }
        })?;
        self.emit(Op::Close(routine));
        if self.previous() == "}" && self.eat_touching_bracket() {
            let (token, word) = (self.at - 1, self.hold());
            let call = self.application(&word, token)?;
            self.emit(call);
        }
        Ok(())
    }

    pub fn declarations(&mut self, target: Target) -> Parse {
        let target = if self.eat("const") { target.constant() } else { target };
        // An array may be given a new size.
        let for_arrays = if target == Target::Fresh { Target::Own } else { target.with_value() };
        if self.eat("dim") {
            return self.dim(for_arrays);
        }
        let next = self.ahead(1);
        let is_typed =
            matches!(next.kind, Kind::Word(_)) && !matches!(next.spelling(), "as" | "else");
        let kind = if is_typed { self.type_name()? } else { Declared::Unchecked };
        loop {
            if self.ahead(1).spelling() == "(" {
                self.array(for_arrays, self.base, &kind)?;
            } else {
                self.variable(target, &kind)?;
            }
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// One name of a declaration, in a list of the type `listed`.
    fn variable(&mut self, target: Target, listed: &Declared) -> Parse {
        let (token, word) = (self.at, self.word()?);
        // A suffix counts for more than the type of the whole list.
        let has_suffix = self.peek() == "=" && matches!(self.ahead(1).kind, Kind::Typed(_));
        let is_overruled = has_suffix && listed.number().is_some();
        let listed = if is_overruled { Declared::Unchecked } else { listed.clone() };
        let kind = self.stated_type()?.unwrap_or(listed);
        let is_blank = !matches!(self.peek(), "=" | "->" | "[" | "[]");
        let has_cells = self.at_touching("[") || self.at_touching("[]");
        if has_cells {
            self.new_cells(&kind)?
        } else if self.eat("->") {
            self.pointer()?
        } else if is_blank && kind == Declared::Object {
            return self.fail_at(token, "not supported: an Object that is given no value");
        } else {
            self.first_value(&word, &kind)?
        }
        let name = self.define(&word);
        let store = if kind == Declared::Text && !has_cells { Op::StoreText } else { Op::Store };
        self.emit_at(token, store(name, if is_blank { target } else { target.with_value() }));
        self.finish_variable(name, &kind);
        if is_blank && kind == Declared::Variant {
            self.emit_all([Op::BuiltIn(Function::Unset, 0), Op::Store(name, Target::Swapped)]);
        }
        if matches!(target, Target::Constant | Target::GlobalConstant) {
            self.constants.insert(word);
        }
        Ok(())
    }

    /// Yields what follows `=`, or else a blank, as a variable of this name and type has it.
    pub fn first_value(&mut self, word: &str, kind: &Declared) -> Parse {
        let (token, start) = (self.at + 1, self.here());
        if let Declared::Enumeration(enumeration) = kind
            && self.peek() != "="
        {
            // Its name stands for its first member.
            let first = self.refer(enumeration, self.at - 1);
            self.emit(Op::Load(first));
        } else if !self.eat("=") {
            self.blank(word.ends_with('$') || *kind == Declared::Text)
        } else {
            self.expression()?;
            // As a Double it would lose digits.
            let written = self.text[self.tokens[token].span.clone()].replace('_', "");
            let is_plain = self.at == token + 1 && written.bytes().all(|it| it.is_ascii_digit());
            if is_plain && *kind == Declared::Big {
                self.code.texts.push(written.into());
                self.code.ops[start] = Op::Text(self.code.texts.len() - 1);
            }
        }
        self.emit_all((*kind == Declared::Big).then_some(Op::BuiltIn(Function::Big, 1)));
        let Some(kind) = kind.number().filter(|_| !word.ends_with('$')) else { return Ok(()) };
        // A plain number may have more digits than a Double.
        let digits = self
            .tokens
            .get(token)
            .filter(|_| self.at == token + 1)
            .map(|it| self.text[it.span.clone()].replace('_', ""));
        match (&mut self.code.ops[start..], digits.and_then(|digits| kind.parse(&digits))) {
            ([op @ Op::Number(_)], Some(exact)) if kind.is_wide() => *op = Op::Typed(exact),
            _ => _ = self.emit(Op::Convert(kind)),
        }
        Ok(())
    }

    pub fn dim(&mut self, target: Target) -> Parse {
        let mut base = self.base;
        if self.ahead(1).spelling() != "(" && self.eat("base") {
            base = self.base()?;
            self.expect(",")?;
        }
        self.list(|this| this.array(target, base, &Declared::Unchecked)).map(drop)
    }

    fn array(&mut self, target: Target, base: f64, listed: &Declared) -> Parse {
        let (token, word) = (self.at, self.path()?);
        let name = self.define(&format!("{word}()"));
        self.expect("(")?;
        let dimensions = match self.peek() {
            ")" if base == 0.0 => 0,
            // It has to remember its base, for the items that it is given.
            ")" => {
                self.emit_all([Op::Number(base), Op::Number(base - 1.0)]);
                1
            }
            _ => self.list(|this| this.bounds(base))?,
        };
        self.expect(")")?;
        let kind = self.stated_type()?.as_ref().unwrap_or(listed).of_items();
        let filled = self.eat("=");
        if filled {
            self.expression()?;
        }
        self.emit_at(token, Op::Dim { name, dimensions, filled, kind, target });
        if !filled && self.eat("<<") { self.fill_each(name) } else { Ok(()) }
    }

    /// After `<<`, the value is worked out afresh for each item.
    fn fill_each(&mut self, array: Name) -> Parse {
        let offset = self.temporaries(1);
        self.emit(Op::Number(0.0));
        self.emit(Op::Set(offset));
        let start = self.emit(Op::HasItem(array, offset));
        let done = self.emit(Op::JumpUnless(0));
        self.expression()?;
        self.emit(Op::FillItem(array, offset));
        self.emit(Op::Jump(start));
        self.land([done]);
        Ok(())
    }

    /// Yields the lowest and highest index, from `low To high` or from a count.
    fn bounds(&mut self, base: f64) -> Parse {
        self.expression()?;
        if self.eat("to") {
            return self.expression();
        }
        let count = self.temporaries(1);
        let add = Op::Binary(Operator::Add);
        for op in [Op::Set(count), Op::Number(base), Op::Get(count), Op::Number(base - 1.0), add] {
            self.emit(op);
        }
        Ok(())
    }

    pub fn has_static_function(&self, word: &str) -> bool {
        self.functions.contains(word) || self.is_defined(&format!("sub {word}"))
    }
}
