//! Arrays in square brackets, which grow to take what is stored in them.

use super::assignments::Location;
use super::code::Op;
use super::compiler::{Compiler, Parse};
use super::library::Function;
use super::types::Declared;

impl Compiler {
    /// Yields a new array, from the brackets after its name.
    pub fn new_cells(&mut self, kind: &Declared) -> Parse {
        let mut dimensions = 0;
        while self.at_touching("[") {
            self.index()?;
            dimensions += 1;
        }
        if dimensions > 2 {
            return self.fail("not supported: more than two dimensions in square brackets");
        }
        if self.eat("=") {
            self.expression()?
        } else {
            _ = self.emit(Op::BuiltIn(Function::Unset, 0))
        }
        self.emit(Op::Cells(kind.of_items(), dimensions));
        Ok(())
    }

    /// Takes the brackets after a name, and yields the innermost array and the last index.
    pub fn cell(&mut self, word: &str, token: usize) -> Parse<Location> {
        let name = self.refer(word, token);
        self.emit_at(token, Op::Load(name));
        self.index()?;
        while self.at_touching("[") {
            self.emit(Op::BuiltIn(Function::Cell, 2));
            self.index()?;
        }
        Ok(Location::Cell)
    }

    fn index(&mut self) -> Parse {
        self.expect("[")?;
        self.expression()?;
        self.expect("]")
    }
}
