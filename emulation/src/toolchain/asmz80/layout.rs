//! The first pass: gives each line its address and each name its meaning.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Dialect;
use super::encode::{Part, word};
use super::macros::Text;
use super::opcodes::is_mnemonic;
use super::parser::Parser;
use super::scopes::{Block, MARK, Scopes};
use super::statement::{Head, Statement};
use crate::toolchain::assembly::expression::Expression;
use crate::toolchain::assembly::image::extent;
use crate::toolchain::assembly::symbols::{Arithmetic, Symbols};
use crate::toolchain::assembly::{Line, Name};
use crate::toolchain::{Mistake, SourceLine};

/// What the second pass has to work out.
pub(super) struct Placed {
    pub address: usize,
    pub content: Content,
    pub is_instruction: bool,
    pub span: Range<usize>,
}

pub(super) enum Content {
    Code(Vec<Part>),
    /// The value of a constant that waits for a later name.
    Constant(Expression),
    Entry(Expression),
    Assertion(Expression),
}

pub(super) struct Layout {
    pub dialect: Dialect,
    pub here: usize,
    pub symbols: Symbols,
    pub scopes: Scopes,
    pub lines: Vec<Line<Placed>>,
    /// Bytes placed so far, wherever they went.
    size: usize,
}

impl Layout {
    pub fn new(dialect: Dialect) -> Self {
        let is_wide = dialect == Dialect::Sjasm;
        let symbols = Symbols::new(if is_wide { Arithmetic::Exact } else { Arithmetic::Wrapping });
        Self { dialect, here: 0, symbols, scopes: Scopes::new(dialect), lines: Vec::new(), size: 0 }
    }

    pub fn is_defined(&self, word: &str) -> bool {
        self.symbols.contains(&self.scopes.resolve(word))
    }

    /// A value that decides which lines follow or where they go, and so cannot wait for them.
    pub fn known_now(&self, value: &Expression) -> Result<u16, Mistake> {
        word(value, &self.symbols).map_err(|mut mistake| {
            if mistake.cause.starts_with("unknown") {
                mistake.cause += "; here it must be defined first";
            }
            mistake
        })
    }

    pub fn place(&mut self, head: &Head, place: &SourceLine, text: &str) -> Result<(), Mistake> {
        let mut parser = Parser::new(head.statement, self);
        let span = parser.cursor.remainder();
        let statement = parser.statement(&head.keyword);
        if let Ok(Statement::Origin(address)) = &statement {
            self.here = self.known_now(address)?.into();
        }
        if !matches!(statement, Ok(Statement::Equ(_) | Statement::Defl(_))) {
            self.label(head, place)?;
        }
        let address = self.here;
        let content = match statement? {
            Statement::Code(parts) => Some(self.reserve(parts, &span)?),
            Statement::Space { count, fill } => {
                let count = self.known_now(&count)?.into();
                Some(self.reserve(vec![Part::Fill(count, fill)], &span)?)
            }
            Statement::Equ(value) | Statement::Defl(value) => {
                let Some(name) = self.name(head)? else {
                    return Mistake::at(&span, "this needs a name before it");
                };
                self.constant(name, value, head.keyword == "defl", place)?
            }
            Statement::End(entry) => entry.map(Content::Entry),
            Statement::Assert(claim) => Some(Content::Assertion(claim)),
            other => self.scope(other, &span).map(|()| None)?,
        };
        if let Some(content) = content {
            let parsed =
                Placed { address, content, is_instruction: is_mnemonic(&head.keyword), span };
            self.lines.push(Line { place: place.clone(), text: text.to_owned(), parsed });
        }
        Ok(())
    }

    /// Places the bytes of an INCBIN.
    pub fn embed(&mut self, bytes: &[u8], line: &Text) -> Result<(), Mistake> {
        let (address, span) = (self.here, line.extent());
        extent(address, bytes.len(), &span)?;
        let content = self.reserve(bytes.iter().copied().map(Part::Fixed).collect(), &span)?;
        let parsed = Placed { address, content, is_instruction: false, span };
        self.lines.push(Line { place: line.place.clone(), text: line.text.to_string(), parsed });
        Ok(())
    }

    /// Gives the line's label, if it has one, the current address.
    pub fn label(&mut self, head: &Head, place: &SourceLine) -> Result<(), Mistake> {
        let Some(name) = self.name(head)? else { return Ok(()) };
        self.symbols.define(&name, Expression::number(self.here as i64, 0..0), place)
    }

    pub fn constant(
        &mut self,
        mut name: Name,
        value: Expression,
        variable: bool,
        place: &SourceLine,
    ) -> Result<Option<Content>, Mistake> {
        if variable && (self.scopes.is_variable(&name.text) || !self.symbols.contains(&name.text)) {
            name.text = self.scopes.next_value(name.text);
        }
        match self.symbols.evaluate(&value, 0) {
            Ok(known) => {
                let known = Expression::number(known.number.unwrap_or_default(), value.span);
                self.symbols.define(&name, known, place).map(|()| None)
            }
            Err(_) => {
                self.symbols.define(&name, value.clone(), place)?;
                Ok(Some(Content::Constant(value)))
            }
        }
    }

    /// The global symbols, each DEFL with its last value.
    pub fn export(&self) -> BTreeMap<String, u16> {
        let mut all = self.symbols.export();
        for (name, latest) in self.scopes.variables() {
            all.get(latest).copied().and_then(|value| all.insert(name.clone(), value));
        }
        all.retain(|name, _| !name.contains(MARK));
        all
    }

    fn name(&self, head: &Head) -> Result<Option<Name>, Mistake> {
        let Some(label) = head.label else { return Ok(None) };
        let name = Parser::new(std::slice::from_ref(label), self).name()?;
        Ok(Some(Name { text: self.scopes.key(&name.text), ..name }))
    }

    fn reserve(&mut self, parts: Vec<Part>, span: &Range<usize>) -> Result<Content, Mistake> {
        let size = parts.iter().map(Part::size).sum();
        self.here = extent(self.here, size, span)?.end;
        // No byte is filled twice, and saying so now keeps the second pass short.
        let total = extent(self.size, size, span);
        self.size = total.or_else(|_| Mistake::at(span, "the program is larger than 64K"))?.end;
        Ok(Content::Code(parts))
    }

    fn scope(&mut self, statement: Statement, span: &Range<usize>) -> Result<(), Mistake> {
        match (statement, self.scopes.innermost()) {
            (Statement::Proc, _) => self.scopes.open(Block::Proc),
            (Statement::EndProc, Some(Block::Proc)) => self.scopes.close(),
            (Statement::EndProc, _) => return Mistake::at(span, "this ENDP has no PROC"),
            (Statement::Local(_), None) => {
                return Mistake::at(span, "LOCAL belongs inside a PROC or a macro");
            }
            (Statement::Local(names), _) => {
                names.iter().for_each(|name| self.scopes.localise(&name.text));
            }
            _ => {}
        }
        Ok(())
    }
}
