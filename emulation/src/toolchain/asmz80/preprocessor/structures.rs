//! SjASMPlus's STRUCT: names for offsets, and data laid out by them.

use std::rc::Rc;

use super::members::{Member, bytes_of, give};
use super::{Frame, Preprocessor};
use crate::toolchain::Mistake;
use crate::toolchain::asmz80::macros::Text;
use crate::toolchain::asmz80::sjasm::{items, keyword_of, open_braces, parts_of};
use crate::toolchain::assembly::Name;
use crate::toolchain::assembly::expression::Expression;

#[derive(Default)]
pub(super) struct Structure {
    size: usize,
    /// Each field's name and offset. Those of a structure within it are `outer.inner`.
    fields: Vec<(String, usize)>,
    members: Vec<Member>,
}

impl Preprocessor<'_> {
    /// Acts on a line that defines a structure or lays one out. `None` if it does neither.
    pub(super) fn structure(
        &mut self,
        line: &Text,
        rest: &mut &[Text],
    ) -> Option<Result<(), Mistake>> {
        let (label, word, operands) = parts_of(&line.text);
        if keyword_of(&line.text) == "struct" {
            return Some(self.define_structure(line, operands, rest));
        }
        let structure = self.find_structure(word)?;
        let values = self.all_values(operands, rest);
        Some(values.and_then(|values| self.lay_out(&structure, line, label, &values)))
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
        let Some(length) = rest.iter().position(|line| keyword_of(&line.text) == "ends") else {
            self.stopped = true;
            return Mistake::at(&line.extent(), "this STRUCT has no ENDS");
        };
        let body = &rest[..length];
        *rest = &rest[length + 1..];
        let mut structure = Structure::default();
        let (name, offset) = operands.split_once(',').unwrap_or((operands, "0"));
        self.add_member(&mut structure, &line.with(format!(" ds {offset}")))?;
        for written in body {
            let member = self.with_definitions(written)?;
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
        let keyword = keyword_of(&line.text);
        structure.fields.extend((!label.is_empty()).then(|| (label.to_owned(), offset)));
        let values = items(operands);
        let value = |size| {
            let own = if operands.is_empty() { "0" } else { operands };
            (size, Member::Value(keyword.clone(), own.to_owned()))
        };
        let (size, member) = match keyword.as_str() {
            _ if word.is_empty() && operands.is_empty() => return Ok(()),
            "db" | "defb" if values.len() == 1 => value(1),
            "dw" | "defw" if values.len() == 1 => value(2),
            "d24" if values.len() == 1 => value(3),
            "dd" if values.len() == 1 => value(4),
            "ds" | "defs" => {
                let size = self.value_of(values[0], line)?;
                (size, Member::Space(format!("{size},{}", values.get(1).unwrap_or(&"0"))))
            }
            "align" => {
                let unit = if operands.is_empty() { 4 } else { self.value_of(values[0], line)? };
                let size = offset.checked_next_multiple_of(unit).unwrap_or(offset) - offset;
                (size, Member::Space(format!("{size},{}", values.get(1).unwrap_or(&"0"))))
            }
            _ if word.eq_ignore_ascii_case("text") => {
                let size = self.value_of(values[0], line)?;
                self.spend(size, &line.extent())?;
                let mut bytes = bytes_of(values.get(1).unwrap_or(&""));
                bytes.resize(size, bytes.last().map_or("0", |last| last).to_owned());
                (size, Member::Text(bytes))
            }
            _ => {
                let Some(inner) = self.find_structure(word) else {
                    let cause = "not supported: a field of a STRUCT that is not one value, a BLOCK, a TEXT or a STRUCT";
                    return Mistake::at(&line.extent(), cause);
                };
                for (name, at) in inner.fields.iter().filter(|_| !label.is_empty()) {
                    self.spend(label.len() + name.len(), &line.extent())?;
                    structure.fields.push((format!("{label}.{name}"), offset + at));
                }
                structure.members.push(Member::Open);
                structure.members.extend(self.members(&inner, operands, line)?);
                (inner.size, Member::Close)
            }
        };
        structure.members.push(member);
        structure.size = (offset + size).min(0x1_0000);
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
            for member in self.members(structure, operands, line)? {
                self.run(&[line.with(member.statement())], &mut Frame::default());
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
        let mut members = structure.members.clone();
        for member in &members {
            self.spend(member.statement().len(), &line.extent())?;
        }
        match give(&mut members, values) {
            true => Ok(members),
            false => Mistake::at(&line.extent(), "there are more values than fields"),
        }
    }

    /// Values in braces may go on for more lines, whose ends do for commas.
    fn all_values(&mut self, first: &str, rest: &mut &[Text]) -> Result<String, Mistake> {
        let (mut values, mut depth) = (first.to_owned(), open_braces(first));
        while let Some((next, after)) = rest.split_first().filter(|_| depth > 0) {
            *rest = after;
            let next = self.with_definitions(next)?;
            let next = next.text.trim();
            if !next.is_empty() && !next.starts_with('}') && !values.ends_with([',', '{']) {
                values.push(',');
            }
            values += next;
            depth += open_braces(next);
        }
        Ok(values)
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
}
