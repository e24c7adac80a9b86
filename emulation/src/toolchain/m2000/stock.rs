//! Stock, which treats a run of an array's items as a record.

use super::code::{Op, Target};
use super::compiler::{Compiler, Parse};
use super::library::{Command, Function};

impl Compiler {
    /// `Stock a(i)`, then `In values`, `Out variables`, `Keep count, b(j)` or `Sweep count, value`.
    pub fn stock(&mut self) -> Parse {
        let (token, first) = (self.at - 1, self.temporaries(1));
        self.first_item()?;
        if self.eat("out") {
            self.emit(Op::Set(first));
            let mut offset = 0.0;
            let each = |this: &mut Self| {
                let location = this.location()?;
                this.emit_all([
                    Op::Get(first),
                    Op::Number(offset),
                    Op::BuiltIn(Function::Stocked, 2),
                ]);
                this.store(location, Target::Own, token);
                offset += 1.0;
                Ok(())
            };
            return self.list(each).map(drop);
        }
        let (command, count) = if self.eat("in") {
            (Command::StockIn, self.list(Self::expression)?)
        } else if self.eat("keep") {
            self.expression()?;
            self.expect(",")?;
            (Command::StockKeep, self.first_item().map(|()| 2)?)
        } else {
            self.expect("sweep")?;
            (Command::StockSweep, self.list(Self::expression)?)
        };
        self.checked_command(command, 1 + count, token)
    }

    fn first_item(&mut self) -> Parse {
        let (token, word) = (self.at, self.path()?);
        self.expect("(")?;
        let (name, indices) = (self.refer(&format!("{word}()"), token), self.arguments()?);
        self.emit_at(token, Op::Locate(name, indices));
        Ok(())
    }
}
