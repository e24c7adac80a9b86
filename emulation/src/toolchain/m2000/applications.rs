//! A name with brackets after it: a call or an item, and the functions with a syntax of their own.

use super::code::Op;
use super::compiler::{Compiler, Parse};
use super::greek;
use super::lexer::Kind;
use super::library::Function;
use super::number::{Number, Type};

impl Compiler {
    /// What follows a name and its opening bracket.
    pub fn application(&mut self, word: &str, token: usize) -> Parse<Op> {
        let name = self.refer(&format!("{word}()"), token);
        let word = greek::value(word, true);
        let mut count = if self.peek() == ")" { 0 } else { self.list(Self::call_argument)? };
        // `Type$` is asked about a group itself, and not about its Value.
        if matches!(word, "type$" | "type") && self.at == token + 3 {
            if self.constants.contains(self.previous()) {
                self.raise("not supported: `type$()` of a constant");
            } else if self.documents.contains(self.previous()) {
                self.raise("not supported: `type$()` of a document");
            } else if self.code.this.is_some() {
                self.share_group();
            }
        }

        if count == 1 && self.eat_pair("!", ")") {
            return Ok(match word {
                "eval" => Op::BuiltIn(Function::FoundAt, 1),
                "eval$" => Op::BuiltIn(Function::FoundKey, 1),
                "array" | "copy.arr" => Op::BuiltIn(Function::Keys, 1),
                _ => Op::ItemAt(name),
            });
        }
        if count == 2 && matches!(word, "eval" | "eval$") && self.peek() == "!" {
            self.buffer_steps()?;
            if self.eat(",") {
                count += self.list(Self::expression)?;
            }
        }
        // Val tells its third argument where the number ends, with or without an `&`.
        if let (Some(last), 3, "val") = (self.code.ops.last_mut(), count, word)
            && let Op::Load(end) = *last
        {
            *last = Op::Reference(end);
        }
        let is_conversion = word == "val" && self.eat("->");
        if is_conversion {
            // The type is named, or shown by a number that has it.
            match Type::named(self.peek()).and_then(|kind| Number::Double(0.0).to(kind)) {
                Some(zero) => _ = self.word().map(|_| self.emit(Op::Typed(zero)))?,
                None => self.expression()?,
            }
        } else if word == "eval" && count == 2 && self.eat("as") {
            self.item_type()?;
            count += 1;
        } else if self.eat("as") {
            let (coding, plus) = (self.word()?, if self.eat("+") { " +" } else { "" });
            let spelling = format!("{}$(as {coding}{plus})", word.trim_end_matches('$'))
                .replace("instr$", "instr");
            let Some(function) = Function::named(&spelling) else {
                return self.fail_at(self.at - 1, format!("not supported: `{spelling}`"));
            };
            if self.eat(",") {
                count += self.list(Self::expression)?;
            }
            return self.expect(")").map(|()| Op::BuiltIn(function, count));
        }
        self.expect(")")?;
        Ok(match is_conversion {
            true => Op::BuiltIn(Function::Converted, count + 1),
            false => Op::Apply { name, arguments: count, shared: false },
        })
    }

    /// What follows `Valid(`.
    pub fn validity(&mut self) -> Parse {
        let is_marked = self.eat("@");
        let after = |length: usize| self.ahead(length).spelling();
        let is_name = matches!(self.token().kind, Kind::Word(_))
            && (after(1) == ")" || [after(1), after(2), after(3)] == ["(", ")", ")"]);
        if [after(1), after(2)] == ["^", ")"] {
            let word = self.word()?;
            let name = self.define(&word);
            self.emit_all([Op::Share(name), Op::BuiltIn(Function::IsIterator, 1)]);
            self.at += 2;
            return Ok(());
        }
        if !is_marked && !is_name {
            return self.attempted_expression().and_then(|()| self.expect(")"));
        }
        let spelling = self.variable_or_array()?;
        let name = self.define(&spelling);
        if self.eat("as") {
            let (token, spelling) = (self.at, self.variable_or_array()?);
            let model = self.refer(&spelling, token);
            self.emit_all([Op::Share(name), Op::Share(model), Op::BuiltIn(Function::Conforms, 2)]);
        } else {
            self.emit(Op::Exists(name));
        }
        self.expect(")")
    }
}
