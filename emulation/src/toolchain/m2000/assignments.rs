//! Assignments, and the places that they store in.

use super::code::{Name, Op, Operator, Target};
use super::compiler::{Compiler, Parse};
use super::library::Function;

/// Somewhere to store a value. An item's indices are already among the operands.
#[derive(Clone, Copy)]
pub(super) enum Location {
    Variable(Name),
    Item { name: Name, indices: usize },
}

impl Compiler {
    pub fn assignment(&mut self, location: Location, token: usize) -> Parse {
        let sign = self.peek().to_owned();
        self.at += 1;
        let (operator, target) = match sign.as_str() {
            "<=" => (None, Target::Visible),
            "+=" | "++" => (Some(Operator::Add), Target::Updated),
            "-=" | "--" => (Some(Operator::Subtract), Target::Updated),
            "*=" => (Some(Operator::Multiply), Target::Updated),
            "/=" => (Some(Operator::Divide), Target::Updated),
            "-!" | "~" => (None, Target::Updated),
            _ => (None, Target::Own),
        };
        if target == Target::Updated {
            self.load(location, token);
        }
        match (sign.as_str(), location) {
            ("++" | "--", Location::Variable(name)) if self.enumerated.contains(&name) => {
                return self.fail_at(token, "not supported: stepping through an enumeration");
            }
            ("++" | "--", _) => _ = self.emit(Op::Number(1.0)),
            ("-!", _) => _ = self.emit(Op::Negate),
            ("~", _) => _ = self.emit(Op::Not),
            ("=" | "<=", Location::Variable(name)) => self.new_value(name)?,
            _ => self.expression()?,
        }
        if let Some(operator) = operator {
            self.emit_at(token, Op::Binary(operator));
        }
        self.store(location, target, token);
        Ok(())
    }

    fn new_value(&mut self, name: Name) -> Parse {
        let start = self.here();
        self.shared_expression()?;
        match self.code.ops[start..] {
            [Op::Load(source)] if self.enumerated.contains(&source) => {
                _ = self.enumerated.insert(name)
            }
            // Within its own While, a new iterator stands at its start, and the loop steps on.
            [.., Op::BuiltIn(Function::Each, _)]
                if self.stepping.contains(&self.code.names[name].spelling) =>
            {
                self.emit(Op::BuiltIn(Function::Resume, 1));
            }
            _ => {}
        }
        Ok(())
    }

    /// Leaves an item's indices below its value, for a store to follow.
    pub fn load(&mut self, location: Location, token: usize) {
        let op = match location {
            Location::Variable(name) => Op::Load(name),
            Location::Item { name, indices } => {
                self.emit(Op::Duplicate(indices));
                Op::Apply { name, arguments: indices, shared: false }
            }
        };
        self.emit_at(token, op);
    }

    pub fn store(&mut self, location: Location, target: Target, token: usize) {
        let op = match location {
            Location::Variable(name) => Op::Store(name, target),
            Location::Item { name, indices } => Op::StoreItem { name, indices, values: 1 },
        };
        self.emit_at(token, op);
    }

    pub fn location(&mut self) -> Parse<Location> {
        let (token, word) = (self.at, self.path()?);
        if !self.eat_touching_bracket() {
            return Ok(Location::Variable(self.define(&word)));
        }
        let indices = self.arguments()?;
        Ok(self.item(&word, indices, token))
    }

    pub fn item(&mut self, word: &str, indices: usize, token: usize) -> Location {
        let spelling = format!("{word}()");
        match indices {
            0 => Location::Variable(self.define(&spelling)),
            _ => Location::Item { name: self.refer(&spelling, token), indices },
        }
    }

    /// Takes the top of the stack into a variable or an item, as Read does.
    pub fn read_into(&mut self) -> Parse {
        let (token, location) = (self.at, self.location()?);
        self.emit_at(token, Op::Take);
        self.store(location, Target::Own, token);
        Ok(())
    }

    pub fn swap(&mut self) -> Parse {
        let (token, held) = (self.at, self.temporaries(2));
        let first = self.location()?;
        self.load(first, token);
        self.emit_all([Op::BuiltIn(Function::Copy, 1), Op::Set(held)]);
        self.expect(",")?;
        let second = self.location()?;
        self.load(second, token);
        self.emit_all([Op::BuiltIn(Function::Copy, 1), Op::Set(held + 1)]);
        for (location, value) in [(second, held), (first, held + 1)] {
            self.emit(Op::Get(value));
            self.store(location, Target::Swapped, token);
        }
        Ok(())
    }
}
