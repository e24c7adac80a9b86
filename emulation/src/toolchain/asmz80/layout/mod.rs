//! The first pass: gives each line its address and each name its meaning.

mod names;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::Dialect;
use super::encode::Part;
use super::macros::Text;
use super::opcodes::is_mnemonic;
use super::parser::Parser;
use super::scopes::{Block, MARK, MAX_MODULES, Scopes};
use super::sjasm::{Paging, Save, Syntax};
use super::statement::{Head, Statement};
use super::warnings::Warnings;
use crate::toolchain::assembly::expression::{Expression, Term};
use crate::toolchain::assembly::image::extent;
use crate::toolchain::assembly::symbols::{Arithmetic, Symbols};
use crate::toolchain::assembly::{Line, Name};
use crate::toolchain::{Mistake, SourceLine};
pub(super) use names::Findings;

/// Bytes may be assembled over others, but this many in all keeps the second pass short.
const MAX_SIZE: usize = 1 << 20;

/// What the second pass has to work out.
pub(super) struct Placed {
    pub address: usize,
    /// It differs from the address only under DISP.
    pub runs_at: usize,
    pub content: Content,
    pub is_instruction: bool,
    pub span: Range<usize>,
}

pub(super) enum Content {
    Code(Vec<Part>),
    /// The value of a constant that waits for a later name.
    Constant(Expression),
    Entry(Expression),
    Save(Save),
    Assertion(Expression),
}

pub(super) struct Layout {
    pub dialect: Dialect,
    pub here: usize,
    pub symbols: Symbols,
    pub scopes: Scopes,
    pub lines: Vec<Line<Placed>>,
    pub syntax: Syntax,
    pub paging: Cell<Paging>,
    pub warnings: Warnings,
    /// Whether it has a line that is accepted in pasmo's syntax, but not by pasmo.
    pub is_beyond_pasmo: bool,
    /// The symbols that lines have named, for IFUSED.
    used: RefCell<HashSet<String>>,
    /// A label that waits for the next instruction's operand.
    operand_label: Option<Name>,
    /// What the reading before found. SjASMPlus lets a later name decide what comes before it.
    pub earlier: Option<Findings>,
    /// Whether this reading has relied on the one before, or has guessed for want of one.
    pub has_looked_ahead: Cell<bool>,
    /// Under DISP, where the next byte loads.
    loads_at: Option<usize>,
    /// Bytes placed so far, wherever they went.
    size: usize,
}

impl Layout {
    pub fn new(dialect: Dialect, is_strict: bool) -> Self {
        let is_wide = dialect == Dialect::Sjasm;
        let symbols = Symbols::new(if is_wide { Arithmetic::Signed } else { Arithmetic::Wrapping });
        Self {
            dialect,
            here: 0,
            symbols,
            scopes: Scopes::new(dialect),
            lines: Vec::new(),
            syntax: Syntax::default(),
            paging: Cell::default(),
            warnings: Warnings::new(is_strict),
            is_beyond_pasmo: false,
            used: RefCell::default(),
            operand_label: None,
            earlier: None,
            has_looked_ahead: Cell::new(false),
            loads_at: None,
            size: 0,
        }
    }

    pub fn place(&mut self, head: &Head, place: &SourceLine, text: &str) -> Result<(), Mistake> {
        let mut parser = Parser::new(head.statement, self);
        let span = parser.cursor.remainder();
        let statement = parser.statement(&head.keyword);
        // SjASMPlus gives ORG's label the address from before it.
        if let (Ok(Statement::Origin(address)), false) =
            (&statement, self.dialect == Dialect::Sjasm)
        {
            self.here = self.known_now(address)?.into();
        }
        if !matches!(statement, Ok(Statement::Equ(_) | Statement::Defl(_) | Statement::Operand)) {
            self.label(head, place)?;
        }
        let (address, runs_at) = self.addresses();
        let content = match statement? {
            Statement::Origin(address) => {
                self.here = self.known_now(&address)?.into();
                None
            }
            Statement::Code(parts) => {
                self.label_operand(&parts, place, &span)?;
                Some(self.reserve(parts, &span)?)
            }
            Statement::Operand => {
                self.operand_label = self.name(head)?;
                None
            }
            Statement::Space { count, fill } => self.space(&count, fill, &span)?,
            Statement::Equ(value) | Statement::Defl(value) => {
                let Some(name) = self.name(head)? else {
                    return Mistake::at(&span, "this needs a name before it");
                };
                self.constant(name, value, head.keyword == "defl", place)?
            }
            Statement::End(entry) => entry.map(Content::Entry),
            Statement::Save(save) => Some(Content::Save(save)),
            Statement::Displace(start) => {
                (self.here, self.loads_at) = (self.known_now(&start)?.into(), Some(address));
                None
            }
            Statement::EndDisplace => {
                let Some(address) = self.loads_at.take() else {
                    return Mistake::at(&span, "this has no DISP");
                };
                self.here = address;
                None
            }
            Statement::Assert(claim) => Some(Content::Assertion(claim)),
            other => self.scope(other, &span).map(|()| None)?,
        };
        self.warnings.settle(place, text);
        if let Some(content) = content {
            let parsed = Placed {
                address,
                runs_at,
                content,
                is_instruction: is_mnemonic(&head.keyword),
                span,
            };
            self.lines.push(Line { place: place.clone(), text: text.to_owned(), parsed });
        }
        Ok(())
    }

    fn label_operand(
        &mut self,
        parts: &[Part],
        place: &SourceLine,
        span: &Range<usize>,
    ) -> Result<(), Mistake> {
        let Some(name) = self.operand_label.take() else { return Ok(()) };
        let Some((Part::Byte(_) | Part::Word(_) | Part::Relative(_), before)) = parts.split_last()
        else {
            return Mistake::at(span, "this has no value for `+*` to name");
        };
        let address = self.here + before.iter().map(Part::size).sum::<usize>();
        self.symbols.define(&name, Expression::number(address as i64, 0..0), place)
    }

    /// In SjASMPlus, a negative count moves back.
    fn space(
        &mut self,
        count: &Expression,
        mut fill: Vec<Part>,
        span: &Range<usize>,
    ) -> Result<Option<Content>, Mistake> {
        let count = self.whole_now(count)?;
        let Ok(count) = usize::try_from(count) else {
            self.warnings
                .tolerate(span, format!("this reserves {count} bytes, so it moves back"))?;
            let back = |address: usize| usize::from((address as i64 + count) as u16);
            (self.here, self.loads_at) = (back(self.here), self.loads_at.map(back));
            return Ok(None);
        };
        let filler = fill.pop().and_then(|last| last.into_byte(span));
        fill.truncate(count);
        fill.extend(filler.map(|filler| Part::Fill(count - fill.len(), filler)));
        self.reserve(fill, span).map(Some)
    }

    /// Gives each DEFL's own name its last value, if that is still free.
    pub fn close_variables(&mut self, place: &SourceLine) {
        for (name, latest) in self.scopes.variables() {
            let value = Expression { term: Term::Symbol(latest.clone()), span: 0..0 };
            _ = self.symbols.define(&Name { text: name.clone(), span: 0..0 }, value, place);
        }
    }

    /// Places the bytes of an INCBIN.
    pub fn embed(&mut self, bytes: &[u8], line: &Text) -> Result<(), Mistake> {
        let ((address, runs_at), span) = (self.addresses(), line.extent());
        extent(address, bytes.len(), &span)?;
        let content = self.reserve(bytes.iter().copied().map(Part::Fixed).collect(), &span)?;
        let parsed = Placed { address, runs_at, content, is_instruction: false, span };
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

    /// Where the next byte loads, and where it runs.
    fn addresses(&self) -> (usize, usize) {
        (self.loads_at.unwrap_or(self.here), self.here)
    }

    fn name(&self, head: &Head) -> Result<Option<Name>, Mistake> {
        let Some(label) = head.label else { return Ok(None) };
        let name = Parser::new(std::slice::from_ref(label), self).name()?;
        Ok(Some(Name { text: self.scopes.key(&name.text), ..name }))
    }

    fn reserve(&mut self, parts: Vec<Part>, span: &Range<usize>) -> Result<Content, Mistake> {
        let size = parts.iter().map(Part::size).sum();
        self.here = extent(self.here, size, span)?.end;
        self.loads_at = self.loads_at.map(|address| address + size);
        self.size += size;
        if self.size > MAX_SIZE {
            return Mistake::at(span, "the program is far larger than 64K");
        }
        Ok(Content::Code(parts))
    }

    fn scope(&mut self, statement: Statement, span: &Range<usize>) -> Result<(), Mistake> {
        match (statement, self.scopes.innermost()) {
            (Statement::Proc, _) => self.scopes.open(Block::Proc),
            (Statement::EndProc, Some(Block::Proc)) => self.scopes.close(),
            (Statement::EndProc, _) => return Mistake::at(span, "this ENDP has no PROC"),
            (Statement::Module(name), _) if !self.scopes.enter_module(&name.text) => {
                return Mistake::at(span, format!("modules nest at most {MAX_MODULES} deep"));
            }
            (Statement::EndModule, _) if !self.scopes.leave_module() => {
                return Mistake::at(span, "this has no MODULE");
            }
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
