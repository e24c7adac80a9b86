//! The first pass: gives each line its address and each name its meaning.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::Dialect;
use super::encode::Part;
use super::macros::Text;
use super::opcodes::is_mnemonic;
use super::parser::Parser;
use super::scopes::{Block, MARK, MAX_MODULES, Scopes};
use super::statement::{Head, Statement};
use crate::toolchain::assembly::expression::Expression;
use crate::toolchain::assembly::image::extent;
use crate::toolchain::assembly::symbols::{Arithmetic, Symbols};
use crate::toolchain::assembly::{Line, Name};
use crate::toolchain::{Mistake, SourceLine};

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
    Entry {
        start: Expression,
        is_snapshot: bool,
    },
    Assertion(Expression),
}

/// Every symbol of one reading, with its value if it has one.
pub(super) type Values = HashMap<String, Option<i64>>;

pub(super) struct Layout {
    pub dialect: Dialect,
    pub here: usize,
    pub symbols: Symbols,
    pub scopes: Scopes,
    pub lines: Vec<Line<Placed>>,
    /// Whether `sub a,b` is two instructions, in SjASMPlus.
    pub lists_operands: bool,
    /// What the reading before found. SjASMPlus lets a later name decide what comes before it.
    pub earlier: Option<Values>,
    /// Whether this reading has relied on the one before, or has guessed for want of one.
    pub has_looked_ahead: Cell<bool>,
    /// Under DISP, where the next byte loads.
    loads_at: Option<usize>,
    /// Bytes placed so far, wherever they went.
    size: usize,
}

impl Layout {
    pub fn new(dialect: Dialect) -> Self {
        let is_wide = dialect == Dialect::Sjasm;
        let symbols = Symbols::new(if is_wide { Arithmetic::Exact } else { Arithmetic::Wrapping });
        Self {
            dialect,
            here: 0,
            symbols,
            scopes: Scopes::new(dialect),
            lines: Vec::new(),
            lists_operands: true,
            earlier: None,
            has_looked_ahead: Cell::new(false),
            loads_at: None,
            size: 0,
        }
    }

    /// The symbol that using `word` here refers to: the nearest that is defined, even later.
    pub fn resolve(&self, word: &str) -> String {
        let own = self.scopes.resolve(word);
        let others =
            if self.symbols.contains(&own) { Vec::new() } else { self.scopes.alternatives(word) };
        if others.is_empty() {
            return own;
        }
        self.has_looked_ahead.set(true);
        let exists = |name: &&String| {
            self.symbols.contains(name)
                || self.earlier.as_ref().is_some_and(|it| it.contains_key(*name))
        };
        [&own].into_iter().chain(&others).find(exists).or(others.last()).unwrap_or(&own).clone()
    }

    pub fn is_defined(&self, word: &str) -> bool {
        self.symbols.contains(&self.resolve(word))
    }

    /// A value that decides which lines follow or where they go, and so cannot wait for them.
    pub fn known_now(&self, value: &Expression) -> Result<u16, Mistake> {
        let guess = |name: &str| {
            (self.dialect == Dialect::Sjasm).then(|| self.has_looked_ahead.set(true))?;
            self.earlier.as_ref().map_or(Some(0), |earlier| *earlier.get(name)?)
        };
        match self.symbols.evaluate_guessing(value, 0, &guess) {
            Ok(value) => Ok(value.number.unwrap_or_default() as u16),
            Err(mut mistake) => {
                if mistake.cause.starts_with("unknown") && self.dialect != Dialect::Sjasm {
                    mistake.cause += "; here it must be defined first";
                }
                Err(mistake)
            }
        }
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
        let (address, runs_at) = self.addresses();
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
            Statement::End(entry) => {
                entry.map(|start| Content::Entry { start, is_snapshot: false })
            }
            Statement::Snapshot(start) => Some(Content::Entry { start, is_snapshot: true }),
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
