//! Groups and classes. Their members are declared as local variables, and then gathered.

use std::mem;

use super::classes::SUPERCLASS;
use super::code::{Access, Op, Routine, Target};
use super::compiler::{Compiler, Parse};
use super::control::BlockKind;
use super::expressions::{COMPARISON, operator};
use super::lexer::{Kind, is_update};
use super::library::Function;
use super::types::{Declared, is_type};

/// The member that is called when a group goes.
pub(crate) const REMOVE: &str = "group remove";

impl Compiler {
    pub fn group(&mut self) -> Parse {
        let has_events = matches!(self.ahead(1).kind, Kind::Word(_)) && self.eat("withevents");
        loop {
            let (token, word) = (self.at, self.word()?);
            let next = self.ahead(usize::from(self.token().kind == Kind::Newline));
            let is_bare = !matches!(next.spelling(), "{" | "=");
            if is_bare {
                self.gathered(|_| Ok(()))?;
            } else if self.eat("=") {
                self.expression()?;
                self.check_argument(&Declared::Group(String::new()));
            } else {
                self.members(Self::member)?;
            }
            let name = self.define(&word);
            self.emit_at(token, Op::Store(name, self.declaring));
            if has_events {
                self.listen(&word)?;
            }
            if is_bare && self.peek() == "type" {
                return self.fail("not supported: a group that is made from a string");
            }
            if !is_bare || self.ahead(1).spelling() == "group" || !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// `Read From g, a, b` links names to a group's variables, in their order.
    pub fn read_from(&mut self) -> Parse {
        self.expect("from")?;
        let (token, word) = (self.at, self.word()?);
        let (group, mut position) = (self.refer(&word, token), 0.0);
        while self.eat(",") {
            if self.peek() != "," {
                let spelling = self.variable_or_array()?;
                let name = self.define(&spelling);
                let member = Op::BuiltIn(Function::MemberAt, 2);
                self.emit_all([Op::Share(group), Op::Number(position), member, Op::Alias(name)]);
            }
            position += 1.0;
        }
        Ok(())
    }

    /// Braces with members in them, which yield a group.
    pub fn members(&mut self, member: impl Fn(&mut Self) -> Parse) -> Parse {
        self.eat_newline();
        let opener = self.at;
        self.expect("{")?;
        self.gathered(|this| {
            let mut access = Access::Public;
            loop {
                while this.eat_newline() || this.eat(":") || this.eat(",") {}
                let sections = [
                    ("public", Access::Public),
                    ("private", Access::Private),
                    ("class", Access::Class),
                    ("unique", Access::Class),
                ];
                if let Some((_, next)) = sections.into_iter().find(|it| this.eat_pair(it.0, ":")) {
                    access = next;
                } else if this.peek() == "}" || this.token().kind == Kind::End {
                    return this.closed_by(opener, "}");
                } else {
                    this.emit_at(this.at, Op::Statement(this.token().line));
                    this.recovering(|this| this.nested(&member));
                    this.emit(Op::Seal(access));
                }
            }
        })
    }

    pub fn gathered(&mut self, declare: impl FnOnce(&mut Self) -> Parse) -> Parse {
        self.code.this = Some([self.define("this"), self.define("#parent")]);
        let (scope, outer) =
            (self.temporaries(1), mem::replace(&mut self.declaring, Target::Local));
        self.emit(Op::OpenScope(scope));
        self.open_groups += 1;
        let outcome = declare(self);
        self.open_groups -= 1;
        outcome?;
        self.emit(Op::Gather);
        self.emit(Op::CloseScope(scope));
        self.declaring = outer;
        Ok(())
    }

    pub fn member(&mut self) -> Parse {
        // Statements in braces work out values for the members, and their variables do not stay.
        if self.peek() == "{" {
            self.bare_block()?;
            self.emit(Op::Seal(Access::Class));
            return Ok(());
        }
        let (token, next) = (self.at, self.ahead(1).clone());
        let is_named = matches!(next.kind, Kind::Word(_)) && next.spelling() != "as";
        match self.word()?.as_str() {
            "module" | "function" if is_named => {
                let is_module = self.previous() == "module";
                self.eat("final");
                self.module_or_function(is_module)
            }
            "operator" => {
                while self.eat("final") || self.eat("high") {}
                self.operator_method()
            }
            "buffer" if is_named => self.buffers(),
            "structure" if is_named => self.structure(),
            word @ ("value" | "set") if matches!(next.spelling(), "{" | "(") => {
                self.named_routine(&format!("group {word}"), Target::Local, Self::bare_block)
            }
            "remove" if next.spelling() == "{" => {
                self.named_routine(REMOVE, Target::Local, Self::bare_block)
            }
            // Their names only tell the reader what Call Event may raise.
            "event" | "events" if matches!(next.kind, Kind::Text(_)) => {
                self.list(|this| this.expression().map(|()| _ = this.emit(Op::Discard))).map(drop)
            }
            "property" if is_named => self.property(),
            "event" if is_named => self.event(),
            "group" if is_named => self.group(),
            "class" if is_named => self.class(),
            "dim" if is_named => self.dim(Target::Local),
            "inventory" if is_named => self.inventory(),
            "document" if is_named => self.list(Self::document).map(drop),
            "enum" | "enumeration" if is_named => self.enumeration(),
            "final" if is_named && matches!(self.ahead(1).spelling(), "," | "") => {
                self.fail("not supported: a final member that is given its value later")
            }
            "final" | "const" if is_named => self.declarations(Target::Constant),
            class if is_named && self.classes.contains(class) => self.instances(class, token),
            "type" if self.eat(":") => {
                self.list(|this| this.word().and_then(|word| this.mark_type(&word))).map(drop)
            }
            word if is_named && !is_type(word)
                || matches!(next.spelling(), "{" | "(")
                || matches!(next.kind, Kind::Text(_)) =>
            {
                self.fail_at(token, format!("not supported: `{word}` in a group"))
            }
            _ => {
                self.at = token;
                self.declarations(Target::Local)
            }
        }
    }

    /// Takes an operator in quotes, or `Unary`. Gives its method's name, and whether it compares.
    pub fn operator_name(&mut self) -> Parse<(String, bool)> {
        let named = match &self.token().kind {
            Kind::Text(sign) if is_update(sign) => Some((format!("operator {sign}"), false)),
            Kind::Text(sign) => operator(&sign.to_lowercase())
                .map(|(operator, binds)| (format!("operator {operator:?}"), binds == COMPARISON)),
            _ => (self.peek() == "unary").then(|| ("operator unary".to_owned(), false)),
        };
        let Some(named) = named else {
            return self.fail("not supported: a group with this operator");
        };
        self.at += 1;
        Ok(named)
    }

    /// It is called on a copy of the left operand, which is the result unless it pushes a verdict.
    fn operator_method(&mut self) -> Parse {
        let (spelling, compares) = self.operator_name()?;
        self.named_routine(&spelling, Target::Local, |this| {
            this.eat_newline();
            let breaks = this.block(BlockKind::Try, Self::bare_block)?;
            this.land(breaks);
            let result = if compares { Op::Take } else { Op::Share(this.define("this")) };
            this.emit(result);
            this.emit(Op::SetResult);
            Ok(())
        })
    }

    /// A private variable `[name]`, and a group whose Value and Set see a copy of that as `value`.
    fn property(&mut self) -> Parse {
        let word = self.word()?;
        let (stem, mark) = word.split_at(word.trim_end_matches(['$', '%']).len());
        let (kept, value) = (format!("[{stem}]{mark}"), self.define(&format!("value{mark}")));
        let parents = self.define(&format!("#parent.{kept}"));
        let accessor = |this: &mut Self, is_set: bool| {
            let spelling = if is_set { "group set" } else { "group value" };
            this.named_routine(spelling, Target::Local, |this| {
                this.emit(if is_set { Op::Take } else { Op::Load(parents) });
                this.emit(Op::Store(value, Target::Local));
                if this.peek() == "{" {
                    this.bare_block()?;
                }
                this.emit(Op::Load(value));
                this.emit(if is_set { Op::Store(parents, Target::Visible) } else { Op::SetResult });
                Ok(())
            })
        };
        if self.peek() == "{" {
            self.members(|this| {
                let is_set = this.eat("set");
                if !is_set {
                    this.expect("value")?;
                }
                if this.peek() == "(" {
                    return this.fail("not supported: a property with parameters");
                }
                accessor(this, is_set)
            })?;
        } else {
            self.gathered(|this| accessor(this, false).and_then(|()| accessor(this, true)))?;
        }
        let name = self.define(&word);
        self.emit(Op::Store(name, Target::Local));
        self.first_value(&word, &Declared::Unchecked)?;
        let kept = self.define(&kept);
        self.emit(Op::Store(kept, Target::Local));
        Ok(())
    }

    /// `For a, b { }` or `For a { For b { } }`, in which `.x` is a's and `..x` is b's, and new
    /// variables last only so long.
    pub fn for_groups(&mut self) -> Parse {
        let mut owners = Vec::new();
        self.list(|this| {
            let (token, word) = (this.at, this.path()?);
            let op = match this.eat_touching_bracket() {
                true => this.located(&word, token)?,
                false if word == "this" => Op::Share(this.define(&word)),
                false if word == "superclass" => {
                    Op::Load(this.define(&format!("this.{SUPERCLASS}")))
                }
                false => Op::Share(this.refer(&word, token)),
            };
            this.emit_at(token, op);
            this.emit(Op::BuiltIn(Function::Pointee, 1));
            let owner = this.hold();
            owners.push(Some(owner).filter(|_| word != "this" || this.open_groups > 0));
            Ok(())
        })?;
        let (outer, scope) = (self.owners.len(), self.temporaries(1));
        self.owners.extend(owners);
        self.emit(Op::OpenScope(scope));
        self.bare_block()?;
        self.emit(Op::CloseScope(scope));
        self.owners.truncate(outer);
        Ok(())
    }

    /// What follows `->`: a pointer to a named group or an item, or to a copy of any other.
    pub fn pointer(&mut self) -> Parse {
        self.pointer_that(self.has_remove)
    }

    /// If it `owns` a group that has no name, that group's Remove waits for its last pointer.
    pub fn pointer_that(&mut self, mut owns: bool) -> Parse {
        let (token, start) = (self.at, self.here());
        self.expression()?;
        match self.code.ops[start..] {
            [Op::Load(name)] if self.at == token + 1 => {
                self.code.ops[start] = Op::Share(name);
                owns = false;
            }
            // An item is pointed to where it is, and a function's result is a copy already.
            [.., Op::Apply { name, arguments, shared: false }]
                if self.tokens[token].spelling() != "(" =>
            {
                let last = self.here() - 1;
                self.code.ops[last] = Op::Locate(name, arguments);
            }
            _ => _ = self.emit(Op::BuiltIn(Function::Copy, 1)),
        }
        self.emit_all(owns.then_some(Op::BuiltIn(Function::Owned, 1)));
        self.emit_at(token, Op::BuiltIn(Function::Pointer, 1));
        Ok(())
    }

    pub fn named_routine(
        &mut self,
        spelling: &str,
        target: Target,
        body: impl FnOnce(&mut Self) -> Parse,
    ) -> Parse {
        let name = self.define(spelling);
        let returns_text = spelling.ends_with("$()");
        let module = spelling.strip_prefix("module ").map(|name| name.to_uppercase().into());
        let routine = self.routine(Routine { returns_text, module, ..Routine::default() }, body)?;
        self.emit(Op::Close(routine));
        self.emit(Op::Store(name, target));
        Ok(())
    }
}
