//! `.array`, with one dimension.

use super::data::width_of;
use super::macros::take_body;
use super::names::{LENGTH, STRIDE};
use super::pass::Pass;
use super::text::{Line, leading_name, quoted, split};
use super::{Outcome, unsupported};
use crate::toolchain::Content;

const MAX_ELEMENTS: usize = 0x1_0000;

impl Pass<'_, '_> {
    /// Takes `[value]` from the start of a text, if it is there.
    pub fn index(&mut self, text: &mut &str) -> Outcome<Option<usize>> {
        let Some(inside) = text.strip_prefix('[') else { return Ok(None) };
        let (value, rest) = self.evaluate_start(inside)?;
        *text = rest.strip_prefix(']').ok_or("expected `]`")?.trim_start();
        let index = u16::try_from(value).map_err(|_| format!("{value} is not from 0 to 65535"))?;
        Ok(Some(index.into()))
    }

    /// `.array name [count] .type = default`, and its lines of values.
    pub fn define_array(&mut self, label: &str, operand: &str, rest: &mut &[Line]) -> Outcome {
        let body = take_body(rest, ".array", [".enda", ".aend"])?;
        let (name, text) = if label.is_empty() { leading_name(operand) } else { (label, operand) };
        self.place_label(name);
        let mut text = text.trim_start();
        let count = self.index(&mut text)?;
        let (of, default) = text.split_once('=').unwrap_or((text, "0"));
        let width = match of.trim() {
            "" => 1,
            of if let Some(width) = width_of(&of.to_ascii_lowercase()) => width,
            _ => return unsupported("`.array` of this shape"),
        };
        let default = self.evaluate(default)?;
        let (mut values, mut next) = (vec![default; count.unwrap_or(0)], 0);
        let header = self.line.clone();
        for line in &body[..body.len() - 1] {
            self.line = line.clone();
            let (starts, row) = self.array_row(&line.code, next)?;
            for start in starts {
                next = start + row.len();
                if next > count.unwrap_or(MAX_ELEMENTS) {
                    return Err("this runs past the end of the array".to_owned());
                } else if !self.spend(row.len()) {
                    return Ok(());
                }
                values.resize(values.len().max(next), default);
                values[start..next].copy_from_slice(&row);
            }
        }
        self.line = header;
        let bytes: Vec<_> = values.into_iter().flat_map(|it| self.fitted(it, width)).collect();
        self.names.set(&format!("{name}{STRIDE}"), width as i64, &self.line);
        self.names.set(&format!("{name}{LENGTH}"), bytes.len() as i64, &self.line);
        self.write(&bytes, Content::Data)
    }

    /// `[index]:[index] = values`: where the values go, which is otherwise `next`, and what they are.
    fn array_row(&mut self, code: &str, next: usize) -> Outcome<(Vec<usize>, Vec<i64>)> {
        let (mut text, mut starts) = (code.trim_start(), Vec::new());
        if split(text, |c| c == '=').len() > 1 {
            while let Some(index) = self.index(&mut text)? {
                starts.push(index);
                text = text.trim_start_matches(':').trim_start();
            }
        }
        if starts.is_empty() {
            starts.push(next);
        } else {
            text = text.strip_prefix('=').ok_or("expected `=`")?;
        }
        let mut row = Vec::new();
        for item in split(text, |c| c == ',').into_iter().map(str::trim) {
            match quoted(item) {
                Some(_) => row.extend(self.item(item, 1)?.into_iter().map(i64::from)),
                None => row.push(self.evaluate(item)?),
            }
        }
        Ok((starts, row))
    }
}
