//! The `DAT` blocks: labels, data and directives, in two passes.

use super::constant::{Assembly, Evaluator};
use super::cursor::{Blocks, Cursor};
use super::image::Image;
use super::lexer::{Kind, Token};
use super::scope::{Base, FIRST_REGISTER, Scope, Size, Slot, Symbol, is_reserved, local_label};
use super::{Parsed, RAM, Read, pasm};
use crate::toolchain::Content;

/// Adds the blocks to an image that holds the object's table, and defines their labels.
pub fn assemble(blocks: &Blocks, scope: &mut Scope, image: &mut Image, read: Read) -> Parsed {
    for (image, defining) in [(&mut image.clone(), true), (image, false)] {
        let origin = Some(0);
        let mut pass = Pass { scope, image, read, defining, origin, size: Size::Byte, owner: "" };
        for block in blocks.of("dat") {
            block.each_line(|cursor| pass.line(cursor))?;
        }
    }
    Ok(())
}

struct Pass<'a, 'text> {
    scope: &'a mut Scope,
    image: &'a mut Image,
    read: Read<'a>,
    /// The first pass defines labels, and the second fills in their values.
    defining: bool,
    /// The cog address, in bytes. `ORGX` stops it, and labels are then all 0.
    origin: Option<usize>,
    /// The size of the last data, which a label on a line of its own takes.
    size: Size,
    owner: &'text str,
}

impl<'text> Pass<'_, 'text> {
    fn line(&mut self, cursor: &mut Cursor<'text>) -> Parsed {
        let local = cursor.eat(":");
        let first = cursor.peek();
        let labelled = local || first.kind == Kind::Name && !is_reserved(first.text);
        let label = if labelled { Some(cursor.name()?) } else { None };

        let word = cursor.peek();
        let data = Size::eat(cursor);
        self.size = match (data, word.text) {
            (Some(size), _) => size,
            (None, "file") => Size::Byte,
            _ if cursor.at_line_end() => self.size,
            _ => Size::Long,
        };
        let padding = self.image.len().next_multiple_of(self.size.bytes()) - self.image.len();
        self.emit(&[0; 4][..padding], word)?;
        if let Some(name) = label {
            self.define(name, local)?;
        }

        match word.text {
            _ if cursor.at_line_end() => Ok(()),
            _ if data.is_some() => {
                let mut size = self.size;
                cursor.each_item(|cursor| self.datum(cursor, &mut size))
            }
            "org" | "orgx" | "res" | "fit" | "file" => self.directive(cursor),
            name if pasm::starts_instruction(name) => {
                let bits = pasm::instruction(cursor, self.evaluator())?;
                let content = Content::Assembly((self.origin.unwrap_or(0) / 4) as u16);
                self.emit_as(content, &bits.to_le_bytes(), word)
            }
            _ if label.is_some() && !local && !is_reserved(word.text) => word.mistake(format!(
                "expected an instruction or data; `{}` is taken as a label",
                first.text
            )),
            _ => word.mistake("expected an instruction or data"),
        }
    }

    fn define(&mut self, name: Token<'text>, local: bool) -> Parsed {
        let key = if local {
            local_label(self.owner, name.text)
        } else {
            self.owner = name.text;
            name.text.to_owned()
        };
        if self.defining {
            self.scope.check_unused(&key, name)?;
            let slot = Slot { base: Base::Object, offset: self.image.len(), size: self.size };
            self.scope.set(&key, Symbol::Label(slot, self.origin.unwrap_or(0)));
        }
        Ok(())
    }

    /// An item may name its own `size`, which then holds for the rest of the line, as in OpenSpin.
    fn datum(&mut self, cursor: &mut Cursor, size: &mut Size) -> Parsed {
        let start = cursor.peek();
        *size = Size::eat(cursor).unwrap_or(*size);
        if *size < self.size {
            return start.mistake("an item cannot be smaller than the size that opens its line");
        }
        let bytes = self.evaluator().value(cursor)?.bits().to_le_bytes();
        let count = self.evaluator().count(cursor, RAM)?.unwrap_or(1);
        self.emit(&bytes[..size.bytes()].repeat(count), start)
    }

    fn directive(&mut self, cursor: &mut Cursor) -> Parsed {
        let word = cursor.take();
        let here = self.origin.unwrap_or(0) / 4;
        let check_fit = |longs: usize, room: usize| {
            if longs <= room {
                return Ok(());
            }
            word.mistake(format!("the cog image does not fit: {longs} longs, with room for {room}"))
        };
        match word.text {
            "org" => self.origin = Some(4 * self.operand(cursor, 0, FIRST_REGISTER)?),
            "orgx" => self.origin = None,
            "fit" => check_fit(here, self.operand(cursor, FIRST_REGISTER, RAM)?)?,
            "res" if self.origin.is_none() => return word.mistake("RES cannot follow ORGX"),
            "res" => {
                let end = here + self.operand(cursor, 1, RAM)?;
                check_fit(end, FIRST_REGISTER)?;
                self.origin = Some(4 * end);
            }
            _ => {
                let (place, name) = (cursor.peek(), cursor.file_name()?);
                match (self.read)(&name) {
                    Ok(bytes) => self.emit(&bytes, place)?,
                    Err(why) => return place.mistake(format!("cannot read FILE `{name}`: {why}")),
                }
            }
        }
        Ok(())
    }

    /// A directive's operand decides addresses, so it cannot wait for the second pass.
    fn operand(&self, cursor: &mut Cursor, default: usize, most: usize) -> Parsed<usize> {
        if cursor.at_line_end() {
            return Ok(default);
        }
        Evaluator { patient: false, ..self.evaluator() }.bounded(cursor, most, "the operand")
    }

    fn evaluator(&self) -> Evaluator<'_> {
        let assembly = Assembly { here: self.origin.unwrap_or(0) / 4, owner: self.owner };
        Evaluator { scope: self.scope, patient: self.defining, assembly: Some(assembly) }
    }

    fn emit(&mut self, bytes: &[u8], place: Token) -> Parsed {
        self.emit_as(Content::Data, bytes, place)
    }

    fn emit_as(&mut self, content: Content, bytes: &[u8], place: Token) -> Parsed {
        self.image.check_room(bytes.len(), place)?;
        self.image.extend(bytes, place.line);
        self.image.note(bytes.len(), content);
        self.origin = self.origin.map(|origin| origin + bytes.len());
        Ok(())
    }
}
