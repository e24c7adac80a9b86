//! A method: its heading, and what is known while its body is compiled.

use super::code::{Code, Label};
use super::constant::Evaluator;
use super::cursor::Cursor;
use super::image::Image;
use super::lexer::Token;
use super::opcodes::RETURN;
use super::scope::{Base, Scope, Size, Slot, Symbol};
use super::statement::Loop;
use super::{Parsed, RAM};
use crate::toolchain::Content;

/// `NAME(parameters) : result | locals`
pub struct Heading<'a> {
    pub name: Token<'a>,
    pub parameters: usize,
    /// The bytes of its local variables, the result and the parameters aside.
    pub local_bytes: usize,
    /// Each name in the frame, with its offset.
    frame: Vec<(Token<'a>, usize)>,
    body: Cursor<'a>,
}

impl<'a> Heading<'a> {
    pub fn read(mut cursor: Cursor<'a>, scope: &Scope) -> Parsed<Self> {
        let name = cursor.name()?;
        let mut frame = Vec::new();
        let mut size = 4;
        let mut declare = |name: Token<'a>, longs: usize| {
            frame.push((name, size));
            size += 4 * longs;
            if size > RAM {
                name.mistake("the locals do not fit in the hub's 32 KB")
            } else {
                Ok(())
            }
        };
        let mut parameters = 0;
        if cursor.eat("(") {
            cursor.each_item(|cursor| {
                parameters += 1;
                declare(cursor.name()?, 1)
            })?;
            cursor.expect(")")?;
        }
        let result = if cursor.eat(":") { Some(cursor.name()?) } else { None };
        if cursor.eat("|") {
            cursor.each_item(|cursor| {
                let name = cursor.name()?;
                declare(name, Evaluator::new(scope).count(cursor, RAM / 4)?.unwrap_or(1))
            })?;
        }
        cursor.end_line()?;
        frame.extend(result.filter(|result| result.text != "result").map(|result| (result, 0)));
        Ok(Self { name, parameters, local_bytes: size - 4 - 4 * parameters, frame, body: cursor })
    }

    /// Adds the method's bytecode, and then its strings, to the object's image.
    pub fn compile(&self, scope: &Scope, first_child: usize, image: &mut Image) -> Parsed {
        let local = |offset| Symbol::Variable(Slot { base: Base::Frame, offset, size: Size::Long });
        let mut locals = Scope::default();
        locals.set("result", local(0));
        for &(name, offset) in &self.frame {
            self.body.log.check(scope.check_unused(name.text, name))?;
            self.body.log.check(locals.define(name, local(offset)))?;
        }
        let mut method = Method {
            cursor: self.body,
            code: Code::default(),
            strings: Code::default(),
            loops: Vec::new(),
            first_child,
            scope,
            locals,
            labels: 0,
        };
        method.block(0)?;
        if !self.body.log.is_clean() {
            return Ok(());
        }
        let Method { mut code, strings, labels, .. } = method;
        code.line(self.name.line);
        code.bytes(&[RETURN]);
        let text_len = strings.len();
        code.append(strings);
        code.write(image, labels, self.name)?;
        image.note(text_len, Content::Data);
        Ok(())
    }
}

/// A method being compiled. Its statements, expressions and variables each have their own module.
pub struct Method<'a> {
    pub cursor: Cursor<'a>,
    pub code: Code,
    pub strings: Code,
    /// The loops around the current statement, innermost last.
    pub loops: Vec<Loop>,
    /// The index of the first child in the object's table.
    pub first_child: usize,
    pub scope: &'a Scope,
    locals: Scope,
    labels: usize,
}

impl Method<'_> {
    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.locals.get(name).or_else(|| self.scope.get(name)).cloned()
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    /// Gives the code that `compile` makes, for when it must run later than it is written.
    pub fn aside(&mut self, compile: impl FnOnce(&mut Self) -> Parsed) -> Parsed<Code> {
        let before = std::mem::take(&mut self.code);
        compile(self)?;
        Ok(std::mem::replace(&mut self.code, before))
    }
}
