//! SjASMPlus's STRUCT: names for offsets, and data laid out by them.

use std::rc::Rc;

use super::{Frame, Preprocessor};
use crate::toolchain::Mistake;
use crate::toolchain::asmz80::lexer::tokens;
use crate::toolchain::asmz80::macros::{Text, arguments};
use crate::toolchain::asmz80::parser::Parser;
use crate::toolchain::asmz80::sjasm::parts_of;
use crate::toolchain::assembly::Name;
use crate::toolchain::assembly::expression::Expression;
use crate::toolchain::assembly::grammar::Grammar;

#[derive(Default)]
pub(super) struct Structure {
    size: usize,
    /// Each field's name and offset. Those of a structure within it are `outer.inner`.
    fields: Vec<(String, usize)>,
    members: Vec<Member>,
}

#[derive(Clone)]
struct Member {
    directive: String,
    /// What follows the directive, unless an instance gives a value. It gives none to a `ds`.
    operands: String,
}

impl Preprocessor<'_> {
    /// Acts on a line that defines a structure or lays one out. `None` if it does neither.
    pub(super) fn structure(
        &mut self,
        line: &Text,
        rest: &mut &[Text],
    ) -> Option<Result<(), Mistake>> {
        let (label, word, operands) = parts_of(&line.text);
        if word == "struct" {
            return Some(self.define_structure(line, operands, rest));
        }
        let structure = self.find_structure(word)?;
        Some(self.lay_out(&structure, line, label, operands))
    }

    fn find_structure(&self, word: &str) -> Option<Rc<Structure>> {
        let is_possible = !self.structures.is_empty() && !word.is_empty();
        is_possible.then(|| self.structures.get(&self.layout.resolve(word)).cloned())?
    }

    fn define_structure(
        &mut self,
        line: &Text,
        operands: &str,
        rest: &mut &[Text],
    ) -> Result<(), Mistake> {
        let Some(length) = rest.iter().position(|line| parts_of(&line.text).1 == "ends") else {
            self.stopped = true;
            return Mistake::at(&line.extent(), "this STRUCT has no ENDS");
        };
        let body = &rest[..length];
        *rest = &rest[length + 1..];
        let mut structure = Structure::default();
        let (name, offset) = operands.split_once(',').unwrap_or((operands, "0"));
        self.add_member(
            &mut structure,
            &Text { text: format!(" ds {offset}").into(), ..line.clone() },
        )?;
        for written in body {
            let Some(member) = self.with_definitions(written)? else { continue };
            if let Err(mistake) = self.add_member(&mut structure, &member) {
                self.report(mistake, &member);
            }
        }
        let key = self.layout.scopes.key(name.trim());
        self.name_fields(&key, structure.size, &structure, 0, line)?;
        self.structures.insert(key, Rc::new(structure));
        Ok(())
    }

    fn add_member(&mut self, structure: &mut Structure, line: &Text) -> Result<(), Mistake> {
        let ((label, word, operands), offset) = (parts_of(&line.text), structure.size);
        structure.fields.extend((!label.is_empty()).then(|| (label.to_owned(), offset)));
        let is_single = || listed(operands).is_some_and(|values| values.len() == 1);
        let size = match word {
            "" => return Ok(()),
            "db" | "defb" if is_single() => 1,
            "dw" | "defw" if is_single() => 2,
            "dd" if is_single() => 4,
            "ds" | "defs" => self.value_of(operands.split(',').next().unwrap_or_default(), line)?,
            _ => {
                let Some(inner) = self.find_structure(word) else {
                    let cause = "not supported: a field of a STRUCT that is not one BYTE, WORD, DWORD, BLOCK or STRUCT";
                    return Mistake::at(&line.extent(), cause);
                };
                for (name, at) in inner.fields.iter().filter(|_| !label.is_empty()) {
                    self.spend(label.len() + name.len(), &line.extent())?;
                    structure.fields.push((format!("{label}.{name}"), offset + at));
                }
                structure.members.extend(self.members(&inner, operands, line)?);
                structure.size = offset.saturating_add(inner.size).min(0x1_0000);
                return Ok(());
            }
        };
        let operands = if operands.is_empty() { "0" } else { operands };
        structure
            .members
            .push(Member { directive: word.to_owned(), operands: operands.to_owned() });
        structure.size += size;
        Ok(())
    }

    /// `label name values`, or `label name = address`, which only names the fields.
    fn lay_out(
        &mut self,
        structure: &Structure,
        line: &Text,
        label: &str,
        operands: &str,
    ) -> Result<(), Mistake> {
        let elsewhere = operands.strip_prefix('=').map(|it| self.value_of(it, line)).transpose()?;
        if !label.is_empty() {
            let (key, start) =
                (self.layout.scopes.key(label), elsewhere.unwrap_or(self.layout.here));
            self.layout.scopes.pass(label);
            self.name_fields(&key, start, structure, start, line)?;
        }
        if elsewhere.is_none() {
            for Member { directive, operands } in self.members(structure, operands, line)? {
                let text = format!(" {directive} {operands}").into();
                self.run(&[Text { text, ..line.clone() }], &mut Frame::default());
            }
        }
        Ok(())
    }

    /// The members, with these values in place of their own.
    fn members(
        &mut self,
        structure: &Structure,
        values: &str,
        line: &Text,
    ) -> Result<Vec<Member>, Mistake> {
        let values = values.strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(values);
        let Some(values) = listed(values) else {
            return Mistake::at(
                &line.extent(),
                "not supported: values for a STRUCT that are not one list",
            );
        };
        let mut values = values.into_iter();
        let mut members = structure.members.clone();
        for Member { directive, operands } in &mut members {
            self.spend(operands.len(), &line.extent())?;
            let value = if matches!(&**directive, "ds" | "defs") { None } else { values.next() };
            if let Some(value) = value.filter(|value| !value.is_empty()) {
                *operands = value;
            }
        }
        match values.any(|value| !value.is_empty()) {
            true => Mistake::at(&line.extent(), "there are more values than fields"),
            false => Ok(members),
        }
    }

    fn name_fields(
        &mut self,
        key: &str,
        value: usize,
        structure: &Structure,
        start: usize,
        line: &Text,
    ) -> Result<(), Mistake> {
        let fields =
            structure.fields.iter().map(|(name, at)| (format!("{key}.{name}"), start + at));
        for (text, value) in [(key.to_owned(), value)].into_iter().chain(fields) {
            self.spend(text.len(), &line.extent())?;
            let number = Expression::number(value as i64, line.extent());
            self.layout.constant(Name { text, span: line.extent() }, number, false, &line.place)?;
        }
        Ok(())
    }

    fn value_of(&self, text: &str, line: &Text) -> Result<usize, Mistake> {
        let value = tokens(&format!(" {text}")).and_then(|tokens| {
            let mut parser = Parser::new(&tokens, &self.layout);
            let value = parser.expression()?;
            parser.cursor.finish()?;
            self.layout.known_now(&value)
        });
        value.map(usize::from).or_else(|why| Mistake::at(&line.extent(), why.cause))
    }
}

/// The texts between the commas, unless one cannot be read.
fn listed(text: &str) -> Option<Vec<String>> {
    // At the margin, a number would be taken for a line's.
    let text = format!(" {text}");
    tokens(&text).ok().map(|tokens| arguments(&text, &tokens))
}
