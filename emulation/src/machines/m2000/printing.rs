//! The commands of the console.

use super::format::{by_pattern, plain};
use super::memory::size;
use super::screen::{Align, Colour, Style};
use super::value::{Value, check_length};
use super::{M2000, Outcome};
use crate::toolchain::m2000::library::{CONSOLE_CHANNEL, Command};

const AMERICAN_ENGLISH: i64 = 1033;
/// Each item of an array goes through it in one instruction.
const MAX_PATTERN_BYTES: usize = 100;
pub(super) const TALL: &str = "not supported: the cells of the console while Double is on";

impl M2000 {
    pub(super) fn console_command(&mut self, command: Command, arguments: &[Value]) -> Outcome {
        if arguments
            .iter()
            .any(|it| matches!(it, Value::Text(text) if text.chars().any(is_right_to_left)))
        {
            return Err("not supported: printing right-to-left text".into());
        }
        let console = &mut self.console;
        let colour = |value: &Value| value.nearest().map(Colour::numbered);
        match (command, arguments) {
            (Command::Cls, _) => {
                let paper = arguments
                    .first()
                    .filter(|it| !matches!(it, Value::Omitted))
                    .map(colour)
                    .transpose()?;
                console.clear(paper, arguments.get(1).map(Value::nearest).transpose()?);
            }
            (Command::Pen, [pen]) => console.pen = colour(pen)?,
            (Command::Mode, [points]) => console.set_mode(points.number()?)?,
            (Command::Form, [columns, rows @ ..]) => {
                console.set_form(columns.count()?, rows.first().map(Value::count).transpose()?)?;
            }
            (Command::Tall, [switch]) => console.is_tall = switch.number()? != 0.0,
            (Command::Cursor | Command::At, _) if console.is_tall => return Err(TALL.into()),
            (Command::Cursor | Command::At, [column]) => console.move_to(column.nearest()?, None),
            (Command::Cursor | Command::At, [column, row]) => {
                console.move_to(column.nearest()?, Some(row.nearest()?));
            }
            // An outline in the colour of the box does not show.
            (Command::At, [.., fill, outline])
                if arguments.len() == 6 && colour(fill)? != colour(outline)? =>
            {
                return Err("not supported: `@()` with an outline".into());
            }
            (Command::At, [left, top, right, bottom, fill, ..]) => {
                console.move_to(left.nearest()?, Some(top.nearest()?));
                console.paint(right.nearest()?, bottom.nearest()?, colour(fill)?);
            }
            (Command::At, _) => return Err("not supported: `@()` with a box but no colour".into()),
            (Command::Style | Command::RestoreStyle, [style, tab @ ..]) => {
                match style {
                    Value::Text(pattern) if pattern.len() > MAX_PATTERN_BYTES => {
                        return Err(format!("a pattern holds at most {MAX_PATTERN_BYTES} bytes"));
                    }
                    Value::Omitted => {}
                    Value::Text(pattern) => console.pattern = pattern.to_string(),
                    _ => {
                        console.style = Style::numbered(style.count()?)?;
                        // A pattern outlasts the layout of a column, but for the plain one.
                        if tab.is_empty()
                            || console.style.number() == 0
                            || command == Command::RestoreStyle
                        {
                            console.pattern.clear();
                        }
                    }
                }
                if let [tab] = tab {
                    console.tab = (tab.nearest()?.max(1) as usize).min(console.columns);
                }
            }
            (Command::Report, _) => {
                let (style, text, width) = match arguments {
                    [style @ .., text @ Value::Text(_), width] if width.is_number() => {
                        (style, text, width.nearest()?.max(0) as usize)
                    }
                    [text] | [_, text] => {
                        (&arguments[..arguments.len() - 1], text, console.columns)
                    }
                    _ => return Err("not supported: `report` of some of its lines".into()),
                };
                if !(1..=console.columns).contains(&width) {
                    return Err("not supported: `report` with a width that is not in cells".into());
                }
                let align = match style.first().map_or(Ok(0), Value::count)? {
                    1 => Align::Right,
                    2 => Align::Centre,
                    _ => Align::Left,
                };
                console.report(text.text()?, align, width);
            }
            (Command::ClearRow, _) => console.clear_row(),
            (Command::NewLine, _) => console.new_line(),
            (Command::Join, [item]) => console.write(&printed(item, &console.pattern)?),
            (Command::TabStop, _) => console.finish_column(),
            (Command::Column, []) => console.column("", false),
            (Command::Column, [value]) => {
                let mut items = arguments;
                if let Value::Array(array) = value {
                    // One instruction prints them all, so their length has the limit of a string.
                    items = array.items.values();
                    check_length(items.iter().map(size).sum::<usize>() + items.len())?;
                }
                for item in items {
                    // What has no text, such as an array within an array, leaves its column empty.
                    let is_blank = item.handle().is_some() && matches!(value, Value::Array(_));
                    let text =
                        if is_blank { String::new() } else { printed(item, &console.pattern)? };
                    console.column(&text, item.is_number());
                }
            }
            (Command::Open, [file]) if !file.text()?.is_empty() => {
                return Err("not supported: `open`, which needs files".into());
            }
            (Command::Split, [row]) => console.set_split(row.nearest()?),
            (Command::Underline, _) => console.underline(),
            (Command::Channel, [file]) if file.nearest()? != CONSOLE_CHANNEL => {
                return Err("not supported: files".into());
            }
            (Command::Locale, [locale]) if locale.nearest()? != AMERICAN_ENGLISH => {
                return Err(format!("not supported: a locale other than {AMERICAN_ENGLISH}"));
            }
            // The picture is always up to date, and there is one font and no window.
            _ => {}
        }
        Ok(())
    }
}

/// A value as Print shows it, by the pattern of `$()` if it is a number.
fn printed(value: &Value, pattern: &str) -> Outcome<String> {
    if value.is_number() && !pattern.is_empty() {
        by_pattern(value.numeric()?, pattern)
    } else if pattern.contains(['@', '&', '<', '>', '!']) {
        Err("not supported: printing a string by a pattern".into())
    } else {
        shown(value)
    }
}

pub(super) fn shown(value: &Value) -> Outcome<String> {
    match value {
        Value::Big(big) => Ok(big.to_string()),
        _ if value.is_number() => value.numeric().map(plain),
        _ => value.text().map(str::to_owned),
    }
}

/// Whether it is in the blocks of Hebrew, Arabic and the scripts beside them.
fn is_right_to_left(character: char) -> bool {
    matches!(character as u32, 0x590..=0x8FF)
}
