//! Procedures, local scopes, structures and enumerations, and the variables declared in them.

use std::rc::Rc;

use super::Outcome;
use super::names::{LENGTH, STRIDE, WIDTH};
use super::pass::{MAX_NESTING, Pass};
use super::procedures::parameters;
use super::text::{Fields, Line, leading_name, split, words};
use super::types::{Declared, Field, Type};
use crate::toolchain::Content;

const MAX_NAME: usize = 255;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Procedure,
    Local,
    Structure,
    Enumeration,
}

pub(super) struct Block {
    pub line: Line,
    kind: Kind,
    name: String,
    start: i64,
    /// The next member's value.
    next: i64,
    /// What the members so far amount to.
    members: Type,
    outer_displacement: i64,
    outer_variables: usize,
    /// Its full name, in capitals.
    key: String,
    was_left_out: bool,
}

/// A `.var`, which gets its room where its block ends.
pub(super) struct Variable {
    name: String,
    of: Rc<Type>,
    bytes: Vec<u8>,
}

impl Pass<'_, '_> {
    pub fn open_block(&mut self, word: &str, label: &str, operand: &str) -> Outcome {
        let kind = match word {
            ".proc" => Kind::Procedure,
            ".local" => Kind::Local,
            ".struct" => Kind::Structure,
            _ => Kind::Enumeration,
        };
        // `+name` is a full name, whatever scope is open.
        let (outermost, operand) = operand.strip_prefix('+').map_or(("", operand), |it| (":", it));
        let (name, rest) = if label.is_empty() { leading_name(operand) } else { (label, operand) };
        if self.blocks.len() == MAX_NESTING || self.names.full_name(name).len() > MAX_NAME {
            self.abandon(format!(
                "scopes nest at most {MAX_NESTING} deep, with {MAX_NAME} characters in a full name"
            ));
            return Ok(());
        }
        self.unnamed += 1;
        let name = if name.is_empty() {
            format!("local {}", self.unnamed)
        } else {
            format!("{outermost}{name}")
        };
        let outer_displacement = self.output.displacement;
        let (key, mut declared) = (self.names.full_name(&name), Rc::default());
        let rest = rest.trim().trim_start_matches(',');
        let list_at =
            rest.find('(').filter(|&at| rest[at + 1..].trim_start().starts_with(['.', ')']));
        let (address, list) = rest.split_at(list_at.unwrap_or(rest.len()));
        let mut outcome = Ok(());
        if !address.is_empty() {
            outcome = self.unsigned(address).map(|address| {
                self.output.displacement = i64::from(address) - self.output.loads_at();
            });
        }
        if !list.is_empty() {
            outcome = outcome.and(parameters(&key, list).map(|list| declared = list));
        }
        match kind {
            Kind::Procedure => {
                // One that a macro makes can be called from where the macro was.
                let outer = self.names.outside_macros(&name);
                let outer_key = self.names.full_name(&outer);
                if outer_key != key {
                    self.names.set(&outer, self.output.here(), &self.line);
                    self.lasting
                        .procedures
                        .insert(outer_key.to_ascii_uppercase(), declared.clone());
                }
                self.lasting.procedures.insert(key.to_ascii_uppercase(), declared);
                self.place_label(&name);
            }
            // A local scope may be opened again, and unless that is by its full name, its label moves.
            Kind::Local if !self.names.is_defined_yet(&format!(":{key}")) => {
                self.place_label(&name)
            }
            Kind::Local if outermost.is_empty() => {
                self.names.set(&name, self.output.here(), &self.line);
            }
            _ => {}
        }
        let (key, was_left_out) = (key.to_ascii_uppercase(), self.output.is_left_out);
        self.output.is_left_out |= kind == Kind::Procedure && self.is_unwanted(&key);
        self.names.enter(&name);
        self.blocks.push(Block {
            line: self.line.clone(),
            kind,
            name,
            start: self.output.loads_at(),
            next: 0,
            members: Type::default(),
            outer_displacement,
            outer_variables: self.variables.len(),
            key,
            was_left_out,
        });
        outcome
    }

    /// With no `kind`, it ends whatever is open.
    pub fn close_block(&mut self, word: &str, kind: Option<Kind>) -> Outcome {
        let block = self.blocks.pop_if(|block| kind.is_none_or(|kind| kind == block.kind));
        let block = block.ok_or_else(|| format!("`{word}` has nothing to end"))?;
        let is_in_procedure = self.blocks.iter().any(|outer| outer.kind == Kind::Procedure);
        let outcome = match block.kind {
            Kind::Local if is_in_procedure => Ok(()),
            Kind::Procedure | Kind::Local => self.place_variables(block.outer_variables),
            _ => Ok(()),
        };
        self.names.leave();
        let mut length = self.output.loads_at() - block.start;
        if block.kind == Kind::Structure {
            self.names.define(&block.name, block.members.size as i64, &block.line)?;
        }
        if matches!(block.kind, Kind::Structure | Kind::Enumeration) {
            length = block.members.size as i64;
            let key = self.names.full_name(&block.name).to_ascii_uppercase();
            self.lasting.types.insert(key, Rc::new(block.members));
        }
        // What `.local +name` adds to a procedure is no part of its length.
        if block.kind != Kind::Local || !self.lasting.procedures.contains_key(&block.key) {
            self.names.set(&format!("{}{LENGTH}", block.name), length, &block.line);
        }
        self.output.displacement = block.outer_displacement;
        self.output.is_left_out = block.was_left_out;
        outcome
    }

    /// The full name of the innermost procedure, which is empty outside them all.
    pub fn open_procedure(&self) -> &str {
        self.blocks.iter().rfind(|block| block.kind == Kind::Procedure).map_or("", |it| &it.key)
    }

    pub fn is_in_type(&self) -> bool {
        self.blocks.last().is_some_and(|it| matches!(it.kind, Kind::Structure | Kind::Enumeration))
    }

    /// A line inside a structure or an enumeration.
    pub fn member(&mut self, fields: &Fields) -> Outcome {
        let (text, last) =
            (format!("{} {}", fields.label, fields.statement), self.blocks.len() - 1);
        if self.blocks[last].kind == Kind::Structure {
            return self.declaration(&text)?.into_iter().try_for_each(|it| self.add_field(&it));
        }
        let is_spaced = text.matches('=').count() > 1 && !text.contains(',');
        let text = if is_spaced {
            text.split('=').map(str::trim).collect::<Vec<_>>().join("=")
        } else {
            text
        };
        let items = split(&text, |c| c == ',' || is_spaced && c.is_whitespace());
        for item in items.into_iter().filter(|item| !item.trim().is_empty()) {
            let (names, value) = item.split_once('=').map_or((item, None), |(a, b)| (a, Some(b)));
            if let Some(value) = value {
                self.blocks[last].next = self.evaluate(value)?;
            }
            names.split_whitespace().try_for_each(|name| self.add_member(name))?;
        }
        Ok(())
    }

    fn add_member(&mut self, name: &str) -> Outcome {
        let Block { next, members, .. } = self.blocks.last_mut().expect("a type is open");
        let value = std::mem::replace(next, next.saturating_add(1));
        let width = value.unsigned_abs().max(1).ilog(256) as usize + 1;
        members.size = members.size.max(width.min(4));
        self.names.define_constant(name, value, &self.line)
    }

    fn add_field(&mut self, Declared { item: name, of, size }: &Declared) -> Outcome {
        let members = &mut self.blocks.last_mut().expect("a type is open").members;
        let offset = members.size;
        members.size =
            Some(offset + size).filter(|&end| end <= 0x1_0000).ok_or("this is over 64K")?;
        members.fields.push(Field { name: (*name).to_owned(), offset, size: *size });
        members.fields.extend(of.fields.iter().map(|inner| Field {
            name: format!("{name}.{}", inner.name),
            offset: offset + inner.offset,
            size: inner.size,
        }));
        self.define_fields(name, of, offset as i64);
        self.names.define_constant(name, offset as i64, &self.line)
    }

    /// `.var` or `.zpvar`, with an `= address` after its type or without.
    pub fn declare_variables(&mut self, operand: &str, in_zero_page: bool) -> Outcome {
        let is_typed =
            |text: &str| words(text).last().is_none_or(|word| self.find_type(word).is_some());
        let (list, mut address) = match operand.rsplit_once('=') {
            Some((list, address)) if is_typed(list) => (list, Some(self.unsigned(address)?.into())),
            _ => (operand, in_zero_page.then_some(self.next_zero_page)),
        };
        let list = list.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        for Declared { item, of, size: width } in self.declaration(&list)? {
            let (name, value) = item.split_once('=').unwrap_or((item, "0"));
            if name.is_empty() || !leading_name(name).1.is_empty() {
                return Err(format!("expected a name, at `{item}`"));
            }
            for suffix in [WIDTH, STRIDE] {
                self.names.set(&format!("{name}{suffix}"), of.size as i64, &self.line);
            }
            if let Some(address) = &mut address {
                self.define_fields(name, &of, *address);
                self.names.define(name, *address, &self.line)?;
                *address += width as i64;
            } else if self.spend(width) {
                let mut bytes = self.evaluate(value)?.to_le_bytes().to_vec();
                bytes.resize(width, 0);
                self.variables.push(Variable {
                    name: format!(":{}", self.names.full_name(name)),
                    of,
                    bytes,
                });
            }
        }
        if in_zero_page && let Some(address) = address {
            self.next_zero_page = address;
            if address > 0x100 {
                return Err("the zero page is full".to_owned());
            }
        }
        Ok(())
    }

    /// An included file ends with those of the innermost block, unless they wait for a procedure's end.
    pub fn place_variables_of_block(&mut self) -> Outcome {
        match self.blocks.last() {
            Some(block) if block.kind != Kind::Procedure && !self.open_procedure().is_empty() => {
                Ok(())
            }
            block => self.place_variables(block.map_or(0, |it| it.outer_variables)),
        }
    }

    /// Gives room here to every waiting variable after the first `kept`.
    pub fn place_variables(&mut self, kept: usize) -> Outcome {
        for Variable { name, of, bytes } in self.variables.split_off(kept.min(self.variables.len()))
        {
            self.place_label(&name);
            self.define_fields(&name, &of, self.output.here());
            // A structure is given room, but is not loaded.
            match u16::try_from(bytes.len()) {
                Ok(size) if !of.fields.is_empty() => self.output.skip(size),
                _ => self.write(&bytes, Content::Data)?,
            }
        }
        Ok(())
    }
}
