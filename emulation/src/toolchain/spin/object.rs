//! Compiles one object, once its children have been.
//!
//! Its image is a table, the `DAT` blocks, and the methods, public ones first. The table has a long
//! for the object itself, one for each method and one for each child.

use std::ops::Range;
use std::rc::Rc;

use super::clock::Settings;
use super::constant::Evaluator;
use super::cursor::{Blocks, Cursor};
use super::image::Image;
use super::lexer::{Kind, Token};
use super::method::Heading;
use super::scope::{Scope, Signature, Symbol};
use super::{Mistake, Parsed, RAM, Read, data, declarations};
use crate::toolchain::{Source, SourceLine};

/// A call names a method or a child by a byte.
const MAX_ENTRIES: usize = 255;

/// A line of an `OBJ` block: `name[count] : "file"`.
pub struct Declaration<'a> {
    pub name: Token<'a>,
    /// Where the count would be. It may use the constants of any child, so it is read last.
    count: Cursor<'a>,
    pub file: String,
    pub file_token: Token<'a>,
}

impl<'a> Declaration<'a> {
    pub fn read_all(blocks: &Blocks<'a>) -> Parsed<Vec<Self>> {
        let mut all = Vec::new();
        for block in blocks.of("obj") {
            block.each_declaration(|cursor| {
                let (name, count) = (cursor.name()?, *cursor);
                while cursor.peek().text != ":" && count.sees("[") && !cursor.at_line_end() {
                    cursor.take();
                }
                cursor.expect(":")?;
                let (file_token, mut file) = (cursor.peek(), cursor.file_name()?);
                if !file.to_ascii_lowercase().ends_with(".spin") {
                    file.push_str(".spin");
                }
                all.push(Self { name, count, file, file_token });
                Ok(())
            })?;
        }
        Ok(all)
    }
}

/// One child, or one element of an array of them.
pub struct Instance {
    /// `name` or `name[index]`.
    pub name: String,
    pub object: Rc<Object>,
    /// Where its variables start, counted from its parent's.
    pub variables: usize,
}

pub struct Object {
    /// The object's file and first line.
    pub origin: SourceLine,
    /// The children's offsets in its table are left at zero, for the linker.
    pub image: Image,
    pub scope: Scope,
    pub instances: Vec<Instance>,
    /// The bytes of its variables, with those of all below it.
    pub variable_bytes: usize,
    /// The bytes of the first method's result, parameters and locals.
    pub first_frame: usize,
    /// Where the first method is named, for mistakes of the whole program.
    pub first_name: Range<usize>,
    pub settings: Settings,
    /// Whether it is one of ours, in place of Parallax's.
    pub is_stand_in: bool,
}

impl Object {
    /// `None` if it or a child has mistakes, which are in the log.
    pub fn compile(
        source: &Source,
        blocks: &Blocks,
        children: &[(Declaration, Rc<Self>)],
        read: Read,
    ) -> Parsed<Option<Self>> {
        let log = blocks.log;
        let mut scope = Scope::default();
        for (declaration, child) in children {
            log.check(scope.define(declaration.name, Symbol::Child(child.clone(), 0)))?;
        }
        let constants = declarations::constants(blocks, &mut scope)?;
        // A setting that was lost to a mistake would seem to be missing.
        let settings =
            if log.is_clean() { log.check(Settings::read(&scope, &constants))? } else { None };
        let mut variable_bytes = declarations::variables(blocks, &mut scope)?;
        let methods = declare_methods(blocks, &mut scope)?;
        let first_child = 1 + methods.len();
        let instances = instantiate(children, &mut scope, methods.len(), &mut variable_bytes)?;

        let table = vec![0; 4 * (first_child + instances.len())];
        let mut image = Image { bytes: table, ..Image::default() };
        data::assemble(blocks, &mut scope, &mut image, read)?;
        for (index, method) in methods.iter().enumerate() {
            image.set_entry(1 + index, image.len(), method.local_bytes);
            method.compile(&scope, first_child, &mut image)?;
        }
        for (index, instance) in instances.iter().enumerate() {
            image.set_entry(first_child + index, 0, instance.variables);
        }
        image.bytes.resize(image.len().next_multiple_of(4), 0);
        image.set_entry(0, image.len(), instances.len() << 8 | first_child & 0xFF);

        let Some(settings) = settings.filter(|_| log.is_clean()) else { return Ok(None) };
        let first = &methods[0];
        Ok(Some(Self {
            is_stand_in: is_stand_in(source),
            origin: source.place(source.first_line),
            first_frame: 4 + 4 * first.parameters + first.local_bytes,
            first_name: first.name.span(),
            image,
            scope,
            instances,
            variable_bytes,
            settings,
        }))
    }

    /// The offset of a method's first bytecode.
    pub fn method_offset(&self, index: u8) -> usize {
        let entry = &self.image.bytes[4 * usize::from(index)..];
        u16::from_le_bytes([entry[0], entry[1]]).into()
    }

    /// The offset in the table of the first child's entry.
    pub fn children_offset(&self) -> usize {
        4 * usize::from(self.image.bytes[2])
    }
}

fn declare_methods<'a>(blocks: &Blocks<'a>, scope: &mut Scope) -> Parsed<Vec<Heading<'a>>> {
    let mut methods = Vec::new();
    for (kind, public) in [("pub", true), ("pri", false)] {
        for block in blocks.of(kind) {
            let heading = match Heading::read(block, scope) {
                Ok(heading) => heading,
                Err(mistake) => {
                    block.recover(mistake)?;
                    if block.peek().kind == Kind::Name {
                        blocks.log.lose(block.peek());
                    }
                    continue;
                }
            };
            check_entries(1 + methods.len(), heading.name)?;
            let (index, parameters) = (1 + methods.len() as u8, heading.parameters);
            let method = Symbol::Method(Signature { index, parameters, public });
            blocks.log.check(scope.define(heading.name, method))?;
            methods.push(heading);
        }
        if public && blocks.of(kind).next().is_none() {
            return Mistake::at(&(0..0), "an object needs at least one PUB method");
        }
    }
    Ok(methods)
}

/// Gives each child its place in the table, and its variables theirs after `variable_bytes`.
fn instantiate(
    children: &[(Declaration, Rc<Object>)],
    scope: &mut Scope,
    methods: usize,
    variable_bytes: &mut usize,
) -> Parsed<Vec<Instance>> {
    let mut instances = Vec::new();
    for (Declaration { name, count: cursor, .. }, object) in children {
        let mut cursor = *cursor;
        let count = Evaluator::new(scope).count(&mut cursor, MAX_ENTRIES)?;
        cursor.expect(":")?;
        if count == Some(0) {
            return name.mistake("an array of objects cannot be empty");
        }
        scope.set(name.text, Symbol::Child(object.clone(), instances.len()));
        for index in 0..count.unwrap_or(1) {
            let subscript = count.map_or_else(String::new, |_| format!("[{index}]"));
            let (name, variables) = (format!("{}{subscript}", name.text), *variable_bytes);
            instances.push(Instance { name, object: object.clone(), variables });
            *variable_bytes += object.variable_bytes;
        }
        check_entries(methods + instances.len(), *name)?;
        if *variable_bytes > RAM {
            return name.mistake("the variables do not fit in the hub's 32 KB");
        }
    }
    Ok(instances)
}

fn check_entries(entries: usize, place: Token) -> Parsed {
    if entries > MAX_ENTRIES {
        return place
            .mistake(format!("an object's table holds {MAX_ENTRIES} methods and children"));
    }
    Ok(())
}

/// Whether a source is one of our own library objects.
fn is_stand_in(source: &Source) -> bool {
    super::library::own_object(&source.name) == Some(source.text.as_bytes())
}
