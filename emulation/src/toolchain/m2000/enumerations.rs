//! Enumerations, whose members are numbers or strings that know their names and their neighbours.

use super::code::{Op, Operator, Target};
use super::compiler::{Compiler, Parse};
use super::library::Function;

impl Compiler {
    /// Its members count from 1, or from the last that is given.
    pub fn enumeration(&mut self) -> Parse {
        let (title, word) = (self.at, self.word()?);
        let target = if self.declaring == Target::Global { Target::Global } else { Target::Local };
        self.eat_newline();
        self.expect("{")?;
        // Each is a plain number at first, since a later one's value may be worked out from it.
        let mut members = Vec::new();
        loop {
            while self.eat_newline() || self.eat(",") {}
            if self.eat("}") {
                break;
            }
            let (token, word) = (self.at, self.word()?);
            if self.peek() == ":" || self.enumerations.contains(&word) && self.peek() != "=" {
                return self.fail_at(
                    token,
                    "not supported: `Error:` or another enumeration in an enumeration",
                );
            }
            if self.eat("=") {
                self.expression()?;
            } else {
                let previous = members.last().map_or(Op::Number(0.0), |&(_, name)| Op::Share(name));
                self.emit_all([previous, Op::Number(1.0), Op::Binary(Operator::Add)]);
            }
            let name = self.define(&word);
            self.emit_all([Op::Duplicate(1), Op::Store(name, target)]);
            self.as_written(token);
            members.push((token, name));
        }
        self.as_written(title);
        self.emit(Op::BuiltIn(Function::Enumeration, 2 * members.len() + 1));
        for (position, &(_, name)) in members.iter().enumerate() {
            let item = [Op::Number(position as f64), Op::BuiltIn(Function::Item, 2)];
            self.emit(Op::Duplicate(1));
            self.emit_all(item.into_iter().chain([Op::Store(name, target.constant())]));
        }
        // Any member stands for the whole in Each and `Type$`.
        let name = self.define(&word);
        self.emit_all([Op::BuiltIn(Function::Item, 1), Op::Store(name, target)]);
        self.enumerations.insert(word);
        Ok(())
    }

    /// Yields a word in its own letter case.
    fn as_written(&mut self, token: usize) {
        let word = self.text[self.tokens[token].span.clone()].to_owned();
        self.constant_text(&word);
    }
}
