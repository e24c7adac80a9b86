//! Statements with a syntax of their own, none of which changes the flow of control.

use super::code::{Op, Target};
use super::compiler::{Compiler, Parse};
use super::lexer::{Kind, Token};
use super::library::{Command, Function};

impl Compiler {
    /// What follows Let, which unlike a plain `=` hides no global variable.
    pub fn assignment_in_sight(&mut self) -> Parse {
        let (token, sign) = (self.at, self.bracket_ends.get(&(self.at + 1)).copied());
        let touches = self.token().span.end == self.ahead(1).span.start;
        if let Some(sign) = sign.filter(|&sign| touches && self.tokens[sign].spelling() == "=") {
            // The value is worked out before the item's indices.
            self.at = sign + 1;
            self.expression()?;
            let value = self.temporaries(1);
            self.emit(Op::Set(value));
            let end = std::mem::replace(&mut self.at, token);
            let location = self.location()?;
            self.emit(Op::Get(value));
            self.store(location, Target::Nearest, token);
            self.at = end;
            return Ok(());
        }
        // The commas that follow part its assignments, and not an item's values.
        if matches!(self.ahead(1).spelling(), "[" | "|") {
            let location = self.location()?;
            self.expect("=")?;
            self.expression()?;
            self.store(location, Target::Nearest, token);
            return Ok(());
        }
        self.nested(Self::any_statement)?;
        if let Some(Op::Store(_, target @ Target::Own)) = self.code.ops.last_mut() {
            *target = Target::Nearest;
        }
        Ok(())
    }

    /// What follows Global or Local.
    pub fn scoped(&mut self, target: Target) -> Parse {
        let is_definition = matches!(self.ahead(1).kind, Kind::Word(_))
            && matches!(
                self.peek(),
                "group"
                    | "event"
                    | "inventory"
                    | "buffer"
                    | "structure"
                    | "document"
                    | "enum"
                    | "function"
                    | "module"
            )
            || self.classes.contains(self.peek()) && matches!(self.ahead(1).kind, Kind::Word(_));
        if !is_definition {
            return self.declarations(target);
        }
        let outer = std::mem::replace(&mut self.declaring, target);
        self.nested(Self::any_statement)?;
        self.declaring = outer;
        Ok(())
    }

    /// `(a, b) = tuple`
    pub fn unpacking(&mut self) -> Parse {
        // The places come first, but an item's indices have to be under its value.
        let (start, mut position) = (self.at, 0.0);
        self.at += self.past_brackets();
        let is_index = |pair: &[Token]| {
            matches!(pair[0].spelling(), "(" | "[" | "|") && pair[1].spelling() != ")"
        };
        let has_items = self.tokens[start + 1..self.at].windows(2).any(is_index);
        let held = has_items.then(|| self.temporaries(1));
        self.expect("=")?;
        self.expression()?;
        self.emit_all(held.map(Op::Set));
        let tuple = held.map_or(Op::Duplicate(1), Op::Get);
        let end = std::mem::replace(&mut self.at, start + 1);
        self.list(|this| {
            let (token, location) = (this.at, this.location()?);
            this.emit_all([tuple, Op::Number(position), Op::BuiltIn(Function::Item, 2)]);
            this.store(location, Target::Own, token);
            position += 1.0;
            Ok(())
        })?;
        self.expect(")")?;
        self.emit_all((!has_items).then_some(Op::Discard));
        self.at = end;
        Ok(())
    }

    /// Prints numbers in hexadecimal.
    pub fn hex(&mut self) -> Parse {
        self.list(|this| {
            this.expression()?;
            this.emit_all([Op::BuiltIn(Function::HexItem, 1), Op::Command(Command::Column, 1)]);
            Ok(())
        })?;
        self.emit(Op::Command(Command::NewLine, 0));
        Ok(())
    }

    /// `Link a, b() To c, d()`, or with `Parent`, a group's owner's members.
    pub fn link(&mut self) -> Parse {
        let is_weak = matches!(self.ahead(1).kind, Kind::Word(_))
            && self.ahead(1).spelling() != "to"
            && self.eat("weak");
        let owner = if self.eat("parent") { "#parent." } else { "" };
        let mut originals = Vec::new();
        self.list(|this| {
            this.eat("&");
            let (token, spelling) = (this.at, this.variable_or_array()?);
            originals.push(this.refer(&format!("{owner}{spelling}"), token));
            Ok(())
        })?;
        self.expect("to")?;
        for (index, original) in originals.into_iter().enumerate() {
            if index > 0 {
                self.expect(",")?;
            }
            self.eat("&");
            let spelling = self.variable_or_array()?;
            let name = self.define(&spelling);
            let original = if is_weak { Op::Load(original) } else { Op::Reference(original) };
            self.emit_all([original, Op::Alias(name)]);
        }
        Ok(())
    }

    pub fn static_variable(&mut self) -> Parse {
        let word = self.word()?;
        let kind = self.stated_type()?.unwrap_or_default();
        if self.eat("->") {
            self.pointer()?
        } else {
            self.first_value(&word, &kind)?
        }
        let name = self.define(&word);
        self.emit(Op::Static(name));
        self.finish_variable(name, &kind);
        Ok(())
    }

    /// `Insert position, length a$ = text`
    pub fn insert(&mut self) -> Parse {
        if self.peek() == "to" {
            return self.fail("not supported: `insert to` a document's paragraph");
        }
        let (token, range) = (self.at, self.temporaries(2));
        self.expression()?;
        if self.eat(",") {
            self.expression()?
        } else {
            _ = self.emit(Op::Number(0.0))
        }
        self.emit_all([Op::Set(range + 1), Op::Set(range)]);
        let location = self.location()?;
        self.load(location, token);
        self.expect("=")?;
        self.expression()?;
        self.emit_all([Op::Get(range), Op::Get(range + 1), Op::BuiltIn(Function::Insert, 4)]);
        self.store(location, Target::Updated, token);
        Ok(())
    }

    /// `Sort Descending a As Number`
    pub fn sort(&mut self) -> Parse {
        let is_descending = !self.eat("ascending") && self.eat("descending");
        let container = self.reference()?;
        self.emit_all([container, Op::Number(u8::from(is_descending).into())]);
        let is_typed = self.eat("as");
        if is_typed {
            let is_text = self.eat("text");
            if !is_text {
                self.expect("number")?;
            }
            self.blank(is_text);
        }
        if self.peek() == "," {
            return self.fail("not supported: `sort` of a range, by columns or by a locale");
        }
        self.emit(Op::Command(Command::Sort, 2 + usize::from(is_typed)));
        Ok(())
    }

    /// Set passes a line to the command prompt. Those that only tune the display change nothing.
    pub fn setting(&mut self) -> Parse {
        let shows_booleans =
            matches!(&self.ahead(1).kind, Kind::Text(it) if it.eq_ignore_ascii_case("+sbl"));
        if self.eat("fast") || self.eat("slow") {
            self.eat("!");
        } else if self.eat("end") {
            self.emit(Op::End);
        } else if shows_booleans && self.eat("switches") {
            self.at += 1;
        } else if let Some(is_on) = for_switch(self.ahead(1))
            && self.eat("switches")
        {
            self.at += 1;
            self.switch_to(Command::BasicFor, is_on);
        } else {
            return self.fail("not supported: `set` but for Fast, Slow, End and the switch FOR");
        }
        Ok(())
    }

    pub fn base(&mut self) -> Parse<f64> {
        let Kind::Number(base @ (0.0 | 1.0)) = self.token().kind else {
            return self.fail("not supported: `base` but for 0 and 1");
        };
        self.at += 1;
        Ok(base)
    }

    pub fn switch_to(&mut self, switch: Command, is_on: bool) {
        self.emit_all([Op::Number(u8::from(is_on).into()), Op::Command(switch, 1)]);
    }

    /// Fails at the first condition that is false, and quotes it. Escape Off turns it off.
    pub fn assertions(&mut self) -> Parse {
        self.emit(Op::BuiltIn(Function::Asserts, 0));
        let skip = self.emit(Op::JumpUnless(0));
        self.list(Self::assertion)?;
        self.land([skip]);
        Ok(())
    }

    fn assertion(&mut self) -> Parse {
        let start = self.token().span.start;
        self.expression()?;
        let text = format!("assert {}", &self.text[start..self.tokens[self.at - 1].span.end]);
        self.emit(Op::Not);
        let holds = self.emit(Op::JumpUnless(0));
        self.raise(&text);
        self.land([holds]);
        Ok(())
    }

    pub fn raise(&mut self, cause: &str) {
        self.constant_text(cause);
        self.emit(Op::Command(Command::Fail, 1));
    }

    /// `Overwrite a$, separator, piece := text`
    pub fn overwrite(&mut self) -> Parse {
        let (token, spelling) = (self.at, self.word()?);
        let (name, between) = (self.refer(&spelling, token), self.temporaries(1));
        self.expect(",")?;
        self.expression()?;
        self.emit(Op::Set(between));
        self.expect(",")?;
        let piece = |this: &mut Self| {
            this.emit_all([Op::Load(name), Op::Get(between)]);
            this.expression()?;
            if !this.eat_binding() {
                return this.expected("`:=`");
            }
            this.expression()?;
            this.emit_all([Op::BuiltIn(Function::Overwrite, 4), Op::Store(name, Target::Updated)]);
            Ok(())
        };
        self.list(piece).map(drop)
    }
}

/// Whether a string turns on the switch that makes For count as BASIC's does, if it names that.
pub(super) fn for_switch(token: &Token) -> Option<bool> {
    let Kind::Text(text) = &token.kind else { return None };
    let (sign, name) = text.split_at_checked(1)?;
    (name.eq_ignore_ascii_case("for") && matches!(sign, "+" | "-")).then_some(sign == "+")
}
