//! Declarations, whose type may be a structure or an enumeration of the program's own.

use std::rc::Rc;

use super::data::width_of;
use super::names::{LENGTH, STRIDE};
use super::pass::Pass;
use super::text::{Fields, leading_name, split, words};
use super::{Outcome, unsupported};
use crate::toolchain::Content;

#[derive(Clone, Default)]
pub(super) struct Type {
    pub size: usize,
    /// Only a structure has any. Those of a structure within it follow its own, as `outer.inner`.
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub(super) struct Field {
    pub name: String,
    pub offset: usize,
    pub size: usize,
}

impl Type {
    pub fn of_size(size: usize) -> Self {
        Self { size, fields: Vec::new() }
    }
}

/// One name of a declaration, with any `=value`.
pub(super) struct Declared<'t> {
    pub item: &'t str,
    pub of: Rc<Type>,
    /// The bytes that it takes: the type's, times any `:count`.
    pub size: usize,
}

impl Pass<'_, '_> {
    pub fn find_type(&self, word: &str) -> Option<Rc<Type>> {
        let own = || self.names.candidates(word).find_map(|key| self.lasting.types.get(&key));
        let plain = width_of(&word.to_ascii_lowercase()).map(|size| Rc::new(Type::of_size(size)));
        plain.or_else(|| own().cloned())
    }

    /// Groups of names, which all have their type before them or all after.
    pub fn declaration<'t>(&mut self, text: &'t str) -> Outcome<Vec<Declared<'t>>> {
        let words = words(text);
        let mut types: Vec<_> = words.iter().map(|word| self.find_type(word)).collect();
        // A variable may have a type's name, but two types never stand together.
        for at in 1..types.len() {
            if types[at - 1].is_some() && types[at].is_some() {
                types[if words[at - 1].starts_with('.') { at } else { at - 1 }] = None;
            }
        }
        let has_one_type = types.iter().flatten().count() == 1;
        let counts: Vec<_> = (0..words.len()).filter(|&at| words[at].starts_with(':')).collect();
        // A count belongs to the type beside it.
        let mut sizes = vec![1; words.len()];
        for at in counts {
            let count = self.unsigned(&words[at][1..])?.into();
            let beside = [at + 1, at.wrapping_sub(1)]
                .into_iter()
                .find(|&it| types.get(it).is_some_and(Option::is_some));
            match beside {
                _ if has_one_type => sizes.fill(count),
                Some(beside) => sizes[beside] = count,
                None => return Err(format!("`{}` has no type beside it", words[at])),
            }
        }
        let mut pairs: Vec<_> = words
            .into_iter()
            .zip(types)
            .zip(sizes)
            .filter(|((word, _), _)| !word.starts_with(':'))
            .collect();
        let is_type_last = pairs.first().is_some_and(|((_, of), _)| of.is_none());
        if is_type_last {
            pairs.reverse();
        }
        let (mut current, mut declared) = (None, Vec::new());
        for ((item, of), count) in pairs {
            if let Some(of) = of {
                current = Some((of, count));
                continue;
            }
            let (of, count) =
                current.clone().ok_or_else(|| format!("`{item}` has no type, such as .byte"))?;
            declared.push(Declared { item, size: of.size.saturating_mul(count), of });
        }
        if is_type_last {
            declared.reverse();
        }
        Ok(declared)
    }

    /// Gives `name.field` a value for each field of a structure that starts at `start`.
    pub fn define_fields(&mut self, name: &str, of: &Type, start: i64) {
        for field in &of.fields {
            if self.spend(name.len() + field.name.len()) {
                let value = start.saturating_add(field.offset as i64);
                self.names.set(&format!("{name}.{}", field.name), value, &self.line);
            }
        }
    }

    /// `name structure`, or `name dta structure [last index] (values) (values)`. `None` if the line
    /// is neither.
    pub fn structured_data(&mut self, fields: &Fields) -> Option<Outcome> {
        let text = if fields.word == "dta" { fields.operand } else { fields.statement };
        let (name, rest) = leading_name(text);
        let rest = rest.trim_start();
        if fields.label.is_empty() || name.is_empty() || !rest.is_empty() && !rest.starts_with('[')
        {
            return None;
        }
        let of = self.find_type(name).filter(|of| !of.fields.is_empty())?;
        self.place_label(fields.label);
        self.define_fields(fields.label, &of, self.output.here());
        self.names.set(&format!("{}{STRIDE}", fields.label), of.size as i64, &self.line);
        Some(self.lay_out(fields.label, &of, rest))
    }

    /// A value that is left out is that of the element before.
    fn lay_out(&mut self, name: &str, of: &Type, mut text: &str) -> Outcome {
        let count = self.index(&mut text)?.unwrap_or(0) + 1;
        let size = u16::try_from(of.size.saturating_mul(count)).or(Err("this is over 64K"))?;
        self.names.set(&format!("{name}{LENGTH}"), size.into(), &self.line);
        let mut groups = text.split_inclusive(')').map(str::trim).peekable();
        if groups.peek().is_none() {
            self.output.skip(size);
            return Ok(());
        }
        let mut element = vec![0; of.size];
        for _ in 0..count {
            if let Some(group) = groups.next() {
                let list = group.strip_prefix('(').and_then(|list| list.strip_suffix(')'));
                let values = split(list.ok_or("expected values in parentheses")?, |c| c == ',');
                let is_plain = |field: &Field| field.size <= 4 && !field.name.contains('.');
                if !of.fields.iter().all(is_plain) {
                    return unsupported("values for a structure that holds more than numbers");
                } else if values.len() > of.fields.len() {
                    return Err(format!("the structure has only {} fields", of.fields.len()));
                }
                for (text, field) in values.into_iter().zip(&of.fields) {
                    let value = self.evaluate(text)?;
                    let bytes = self.fitted(value, field.size);
                    element[field.offset..][..field.size].copy_from_slice(&bytes);
                }
            }
            self.write(&element, Content::Data)?;
        }
        groups.next().map_or(Ok(()), |_| Err(format!("there are only {count} elements")))
    }
}
