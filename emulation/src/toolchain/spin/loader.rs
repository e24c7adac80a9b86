//! Follows the `OBJ` blocks, and compiles each file once.

use std::collections::HashMap;
use std::rc::Rc;

use super::cursor::Blocks;
use super::lexer::Text;
use super::log::{Log, MAX_MISTAKES};
use super::object::{Declaration, Object};
use super::{Mistake, Parsed, Read};
use crate::toolchain::{Diagnostic, Diagnostics, Source};

/// The longest real sources, fonts and tables among them, are under a fifth of this.
pub const MAX_SOURCE_BYTES: usize = 2 << 20;
const MAX_DEPTH: usize = 32;
const MAX_FILES: usize = 1024;

/// The top object, and the warnings of all the files.
pub fn load(top: &Source, read: Read) -> Result<(Rc<Object>, Vec<Diagnostic>), Diagnostics> {
    let (open, done, mistakes, warnings) = Default::default();
    let mut loader = Loader { read, open, done, mistakes, warnings };
    match loader.compile(top) {
        Some(object) => Ok((object, loader.warnings)),
        None => Err(Diagnostics(loader.mistakes)),
    }
}

struct Loader<'a> {
    read: Read<'a>,
    /// The files that are waiting for a child, outermost first.
    open: Vec<String>,
    /// A file with mistakes has no object.
    done: HashMap<String, Option<Rc<Object>>>,
    mistakes: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Loader<'_> {
    fn compile(&mut self, source: &Source) -> Option<Rc<Object>> {
        let log = Log::new(source);
        let object = log.check(self.object(source, &log)).ok().flatten().flatten();
        let (mistakes, warnings) = log.finish();
        self.mistakes.extend(mistakes);
        self.mistakes.truncate(MAX_MISTAKES);
        self.warnings.extend(warnings);
        object.map(Rc::new)
    }

    fn object(&mut self, source: &Source, log: &Log) -> Parsed<Option<Object>> {
        if source.text.len() > MAX_SOURCE_BYTES {
            let cause = format!("a source may have {} MB of text", MAX_SOURCE_BYTES >> 20);
            return Mistake::at(&(0..0), cause);
        }
        let text = Text::new(&source.text);
        let tokens = text.tokens(log)?;
        let blocks = Blocks::split(&tokens, log)?;
        let mut children = Vec::new();
        for declaration in Declaration::read_all(&blocks)? {
            match log.check(self.child(&declaration))?.flatten() {
                Some(object) => children.push((declaration, object)),
                None => log.lose(declaration.name),
            }
        }
        Object::compile(source, &blocks, &children, self.read)
    }

    fn child(&mut self, declaration: &Declaration) -> Parsed<Option<Rc<Object>>> {
        let file = &declaration.file;
        if !self.done.contains_key(file) && self.mistakes.len() < MAX_MISTAKES {
            let child = self.fetch(declaration)?;
            self.open.push(file.clone());
            let object = self.compile(&child);
            self.open.pop();
            self.done.insert(file.clone(), object);
        }
        Ok(self.done.get(file).cloned().flatten())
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
