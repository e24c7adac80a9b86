//! `.array`, with one dimension or two.

use super::data::width_of;
use super::macros::take_body;
use super::names::{LENGTH, STRIDE, WIDTH};
use super::pass::Pass;
use super::text::{Line, leading_name, quoted, split};
use super::{Outcome, unsupported};
use crate::toolchain::Content;

const MAX_ELEMENTS: usize = 0x1_0000;

struct Shape {
    /// Of all its elements.
    count: Option<usize>,
    columns: usize,
    width: usize,
}

impl Pass<'_, '_> {
    /// Takes `[value]` from the start of a text, if it is there.
    pub fn index(&mut self, text: &mut &str) -> Outcome<Option<usize>> {
        let Some(inside) = text.strip_prefix('[') else { return Ok(None) };
        let (value, rest) = self.evaluate_start(inside)?;
        *text = rest.strip_prefix(']').ok_or("expected `]`")?.trim_start();
        let index = u16::try_from(value).map_err(|_| format!("{value} is not from 0 to 65535"))?;
        Ok(Some(index.into()))
    }

    /// Reads `[rows][columns] .type`, any of which may be left out, and lets `name` be indexed.
    fn shape(&mut self, name: &str, text: &str) -> Outcome<Shape> {
        let mut text = text.trim();
        let (rows, columns) = (self.index(&mut text)?, self.index(&mut text)?.unwrap_or(1));
        let count = rows.map(|rows| rows * columns);
        let width = match text {
            _ if count > Some(MAX_ELEMENTS) => return Err("this is over 64K".to_owned()),
            "" => 1,
            of if let Some(width) = width_of(&of.to_ascii_lowercase()) => width,
            _ => return unsupported("`.array` of this shape"),
        };
        self.names.set(&format!("{name}{STRIDE}"), (width * columns) as i64, &self.line);
        self.names.set(&format!("{name}{WIDTH}"), width as i64, &self.line);
        Ok(Shape { count, columns, width })
    }

    /// What follows `name = address .array`.
    pub fn describe_array(&mut self, name: &str, text: &str) -> Outcome {
        let Shape { count, width, .. } = self.shape(name, text)?;
        let length = count.unwrap_or(0) * width;
        self.names.set(&format!("{name}{LENGTH}"), length as i64, &self.line);
        Ok(())
    }

    /// `.array name [count] .type = default`, and its lines of values.
    pub fn define_array(&mut self, label: &str, operand: &str, rest: &mut &[Line]) -> Outcome {
        let body = take_body(rest, ".array", [".enda", ".aend"])?;
        let (name, text) = if label.is_empty() { leading_name(operand) } else { (label, operand) };
        self.place_label(name);
        let (shape, default) = text.split_once('=').unwrap_or((text, "0"));
        let Shape { count, columns, width } = self.shape(name, shape)?;
        let default = self.evaluate(default)?;
        let (mut values, mut next) = (vec![default; count.unwrap_or(0)], 0);
        let header = self.line.clone();
        for line in &body[..body.len() - 1] {
            self.line = line.clone();
            let (starts, row) = self.array_row(&line.code, next, columns)?;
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
        self.names.set(&format!("{name}{LENGTH}"), bytes.len() as i64, &self.line);
        self.write(&bytes, Content::Data)
    }

    /// `[index]:[index] = values`: where the values go, which is otherwise `next`, and what they are.
    fn array_row(
        &mut self,
        code: &str,
        next: usize,
        columns: usize,
    ) -> Outcome<(Vec<usize>, Vec<i64>)> {
        let (mut text, mut starts) = (code.trim_start(), Vec::new());
        if split(text, |c| c == '=').len() > 1 {
            while let Some(index) = self.index(&mut text)? {
                let column = if columns > 1 { self.index(&mut text)? } else { None };
                starts.push(index * columns + column.unwrap_or(0));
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
                None if let Some((count, value)) =
                    item.strip_prefix(':').and_then(|it| it.split_once(char::is_whitespace)) =>
                {
                    let (count, value) = (self.unsigned(count)?.into(), self.evaluate(value)?);
                    row.extend(std::iter::repeat_n(
                        value,
                        if self.spend(count) { count } else { 0 },
                    ));
                }
                Some(_) => row.extend(self.item(item, 1)?.into_iter().map(i64::from)),
                None => row.push(self.evaluate(item)?),
            }
        }
        Ok((starts, row))
    }
}
