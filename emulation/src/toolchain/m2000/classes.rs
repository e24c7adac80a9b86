//! Classes, which make groups: inheritance, the marks that tell a group's types, and superclasses.

use super::code::{Access, Op, Role, Target};
use super::compiler::{Compiler, Parse};
use super::library::Function;

/// What the name of a member starts with if it only marks a group's type.
pub(crate) const TYPE_MARK: &str = "type ";
/// The member that points to a group's superclass.
pub(crate) const SUPERCLASS: &str = "#superclass";

const MERGE: Op = Op::BuiltIn(Function::Merged, 2);

impl Compiler {
    pub fn is_class(&self, word: &str) -> bool {
        self.classes.contains(word) || self.classes.contains(&format!("{word}$"))
    }

    fn class_target(&self) -> Target {
        if self.declaring == Target::Local { Target::Local } else { Target::Global }
    }

    /// A function that makes the group, and gives its arguments to the module of the same name.
    pub fn class(&mut self) -> Parse {
        let (token, word) = (self.at, self.word()?);
        self.classes.insert(word.clone());
        self.named_routine(&format!("{word}()"), self.class_target(), |this| {
            let mut bases = Vec::new();
            while this.eat("as") {
                let (token, base) = (this.at, this.word()?);
                bases.push((token, this.refer(&format!("{base}()"), token)));
            }
            this.gathered(|this| this.mark_type(&word))?;
            // Each takes the place of what those named after it have.
            for (token, base) in bases.into_iter().rev() {
                this.emit_at(token, Op::ApplyAs(base, Role::Base));
                this.emit_at(token, MERGE);
            }
            this.members(Self::member)?;
            this.emit(MERGE);
            let made = this.hold();
            let constructor = this.define(&format!("module {made}.{}", word.trim_end_matches('$')));
            let made = this.define(&made);
            this.emit(Op::BuiltIn(Function::IsBase, 0));
            let constructs = this.emit(Op::JumpUnless(0));
            this.emit_all([Op::Share(made), Op::SetResult, Op::Return]);
            this.land([constructs]);
            this.emit_at(token, Op::Exists(constructor));
            let skip = this.emit(Op::JumpUnless(0));
            this.emit_at(token, Op::Apply { name: constructor, arguments: 0, shared: true });
            this.emit(Op::Discard);
            this.land([skip]);
            this.emit_all([Op::Share(made), Op::BuiltIn(Function::Finish, 1), Op::SetResult]);
            Ok(())
        })
    }

    /// Gives the group that is being declared a type.
    pub fn mark_type(&mut self, word: &str) -> Parse {
        // A dot would make it the member of something.
        let spelling = format!("{TYPE_MARK}{}", word.trim_end_matches('$').replace('.', " "));
        let mark = self.define(&spelling);
        self.emit_all([Op::Number(0.0), Op::Store(mark, Target::Local), Op::Seal(Access::Public)]);
        Ok(())
    }

    /// `class a, b(1, 2)` makes groups of the class.
    pub fn instances(&mut self, class: &str, token: usize) -> Parse {
        let name = self.refer(&format!("{class}()"), token);
        self.list(|this| {
            let word = this.word()?;
            let arguments = if this.eat_touching_bracket() { this.arguments()? } else { 0 };
            let made = this.define(&word);
            this.emit_all([
                Op::Apply { name, arguments, shared: false },
                Op::Store(made, this.declaring),
            ]);
            Ok(())
        })?;
        Ok(())
    }

    /// A group whose copies lack what is `Unique:`, and point to one that has it all.
    pub fn superclass(&mut self) -> Parse {
        let word = self.word()?;
        self.superclasses.insert(word.clone());
        self.members(Self::member)?;
        let whole = self.hold();
        let (whole, link) = (self.define(&whole), self.define(SUPERCLASS));
        let copy = [Op::Share(whole), Op::BuiltIn(Function::Copy, 1)];
        self.emit_all(copy.into_iter().chain([Op::BuiltIn(Function::Finish, 1)]));
        self.gathered(|this| {
            this.emit_all(copy.into_iter().chain([Op::BuiltIn(Function::Pointer, 1)]));
            this.emit_all([Op::Store(link, Target::Local), Op::Seal(Access::Private)]);
            Ok(())
        })?;
        let name = self.define(&word);
        self.emit_all([MERGE, Op::Store(name, self.class_target())]);
        Ok(())
    }
}
