//! Follows the `OBJ` blocks, and compiles each file once.

use std::collections::HashMap;
use std::rc::Rc;

use super::cursor::Blocks;
use super::lexer::Text;
use super::object::{Declaration, Object};
use super::{Mistake, Parsed, Read};
use crate::toolchain::{Diagnostics, Source};

/// The longest real sources, fonts and tables among them, are under a fifth of this.
pub const MAX_SOURCE_BYTES: usize = 2 << 20;
const MAX_DEPTH: usize = 32;
const MAX_FILES: usize = 1024;

pub fn load(top: &Source, read: Read) -> Result<Rc<Object>, Diagnostics> {
    Loader { read, open: Vec::new(), done: HashMap::new() }.compile(top)
}

struct Loader<'a> {
    read: Read<'a>,
    /// The files that are waiting for a child, outermost first.
    open: Vec<String>,
    done: HashMap<String, Rc<Object>>,
}

impl Loader<'_> {
    fn compile(&mut self, source: &Source) -> Result<Rc<Object>, Diagnostics> {
        let report = |mistake: Mistake| mistake.report(source);
        if source.text.len() > MAX_SOURCE_BYTES {
            let cause = format!("a source may have {} MB of text", MAX_SOURCE_BYTES >> 20);
            return Mistake::at(&(0..0), cause).map_err(report);
        }
        let text = Text::new(&source.text);
        let tokens = text.tokens().map_err(report)?;
        let blocks = Blocks::split(&tokens).map_err(report)?;
        let mut children = Vec::new();
        for declaration in Declaration::read_all(&blocks).map_err(report)? {
            let file = &declaration.file;
            if !self.done.contains_key(file) {
                let child = self.fetch(&declaration).map_err(report)?;
                self.open.push(file.clone());
                let object = self.compile(&child)?;
                self.open.pop();
                self.done.insert(file.clone(), object);
            }
            let object = self.done[file].clone();
            children.push((declaration, object));
        }
        Object::compile(source, &blocks, &children, self.read).map(Rc::new).map_err(report)
    }

    fn fetch(&self, Declaration { file, file_token, .. }: &Declaration) -> Parsed<Source> {
        if let Some(start) = self.open.iter().position(|other| other == file) {
            let circle = self.open[start..].join(" -> ");
            return file_token.mistake(format!("this OBJ is circular: {circle} -> {file}"));
        }
        if self.open.len() >= MAX_DEPTH {
            return file_token.mistake(format!("objects are nested more than {MAX_DEPTH} deep"));
        }
        if self.done.len() >= MAX_FILES {
            return file_token.mistake(format!("a program may have {MAX_FILES} object files"));
        }
        match (self.read)(file) {
            Ok(bytes) => Ok(super::source(file, &bytes)),
            Err(why) => file_token.mistake(format!("cannot read OBJ `{file}`: {why}")),
        }
    }
}
