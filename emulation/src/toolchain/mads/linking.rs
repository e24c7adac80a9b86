//! `.link`, which places an object file that MADS made from a source with `.reloc`.
//!
//! Such a file is a block of code, then lists of the addresses in it that depend on where it goes or
//! on the program's labels, then the labels that it gives to the program.

use std::rc::Rc;

use super::names::STRIDE;
use super::pass::Pass;
use super::procedures::Parameter;
use super::{Outcome, unsupported};
use crate::toolchain::Content;

const DAMAGED: &str = "this object file is cut short or damaged";
const RELOCATABLE: &[u8] = b"MR";
const OWN_ADDRESSES: u16 = 0xFFEF;
/// In place of such a list: how much room the code keeps after itself.
const EMPTY: u8 = b'E';
const EXTERNAL_LABEL: u16 = 0xFFEE;
const PUBLIC_LABELS: u16 = 0xFFED;

struct Cursor<'f>(&'f [u8]);

impl<'f> Cursor<'f> {
    fn bytes(&mut self, len: usize) -> Outcome<&'f [u8]> {
        Ok(self.0.split_off(..len).ok_or(DAMAGED)?)
    }

    fn byte(&mut self) -> Outcome<u8> {
        Ok(self.bytes(1)?[0])
    }

    fn word(&mut self) -> Outcome<u16> {
        Ok(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }

    fn name(&mut self) -> Outcome<String> {
        let len = self.word()?;
        Ok(String::from_utf8_lossy(self.bytes(len.into())?).into_owned())
    }

    /// Adds `amount` at each of `count` places in the code.
    fn update(&mut self, code: &mut [u8], kind: u8, count: u16, amount: i64) -> Outcome {
        for _ in 0..count {
            let at = usize::from(self.word()?);
            // A high byte comes with its low one, from which there may be a carry.
            let (width, amount) = match kind {
                b'<' => (1, amount),
                b'>' => (1, amount.wrapping_add(self.byte()?.into()) >> 8),
                _ => (width_of(kind)?, amount),
            };
            let place = code.get_mut(at..at + width).ok_or(DAMAGED)?;
            let old = place.iter().rev().fold(0, |value, &byte| value << 8 | i64::from(byte));
            place.copy_from_slice(&amount.wrapping_add(old).to_le_bytes()[..width]);
        }
        Ok(())
    }

    fn parameters(&mut self, procedure: &str) -> Outcome<Rc<[Parameter]>> {
        let (mut order, kind, count) = (self.byte()?, self.byte()?, self.word()?);
        let mut list = Cursor(self.bytes(count.into())?);
        let mut parameters = Vec::new();
        while !list.0.is_empty() {
            let width = width_of(list.byte()?)?;
            parameters.push(match kind {
                b'R' => {
                    let mut next = || {
                        order = order.rotate_left(2);
                        ['a', 'x', 'y', 'a'][usize::from(order & 3)]
                    };
                    Parameter::Registers((0..width).map(|_| next()).collect())
                }
                b'V' => Parameter::Variable {
                    width,
                    procedure: procedure.to_owned(),
                    name: list.name()?,
                },
                _ => return unsupported("`.proc` with parameters on a stack"),
            });
        }
        Ok(parameters.into())
    }
}

fn width_of(kind: u8) -> Outcome<usize> {
    Ok(b"BWLD".iter().position(|&known| known == kind).ok_or(DAMAGED)? + 1)
}

impl Pass<'_, '_> {
    pub fn link(&mut self, operand: &str) -> Outcome {
        let (file, _) = self.binary(operand)?;
        self.spend(file.len());
        let mut file = Cursor(&file);
        let (_mark, _start, last) = (file.word()?, file.word()?, file.word()?);
        if file.bytes(2)? != RELOCATABLE {
            return unsupported("`.link` of a file that was made without `.reloc`");
        }
        let _settings = file.bytes(8)?;
        let mut code = file.bytes(usize::from(last.wrapping_add(1)))?.to_vec();
        let (start, mut reserved) = (self.output.here(), 0);
        while !file.0.is_empty() {
            match file.word()? {
                OWN_ADDRESSES => {
                    let (kind, count) = (file.byte()?, file.word()?);
                    match kind {
                        EMPTY => reserved = file.word()?,
                        _ => file.update(&mut code, kind, count, start)?,
                    }
                }
                EXTERNAL_LABEL => {
                    let (kind, count, name) = (file.byte()?, file.word()?, file.name()?);
                    let value = self.label(&name, "");
                    file.update(&mut code, kind, count, value)?;
                }
                PUBLIC_LABELS => {
                    (0..file.word()?).try_for_each(|_| self.take_label(&mut file, start))?
                }
                _ => return unsupported("`.link` of a file with several blocks"),
            }
        }
        self.write(&code, Content::Data).map(|()| self.output.skip(reserved))
    }

    fn take_label(&mut self, file: &mut Cursor, start: i64) -> Outcome {
        let (_width, kind, name) = (file.byte()?, file.byte()?, file.name()?);
        let value = i64::from(file.word()?);
        match kind {
            b'C' => return self.names.define(&name, value, &self.line),
            b'V' => {}
            b'P' => {
                let key = self.names.full_name(&name).to_ascii_uppercase();
                let parameters = file.parameters(&key)?;
                self.lasting.procedures.insert(key, parameters);
            }
            b'A' => {
                let (_last, width) = (file.word()?, width_of(file.byte()?)?);
                self.names.set(&format!("{name}{STRIDE}"), width as i64, &self.line);
            }
            _ => return unsupported("`.link` of a file with a public `.struct`"),
        }
        self.names.define(&name, start + value, &self.line)
    }
}
