//! Lays the objects out behind the boot header, and gathers their symbols and lines.

use std::collections::{BTreeMap, HashMap};

use super::object::Object;
use super::scope::Symbol;
use super::{Mistake, Parsed, RAM};
use crate::toolchain::{Program, Slot, SourceLine};

const HEADER: usize = 16;
const CHECKSUM: usize = 5;
const STACK_BASE: usize = 10;
/// The loader puts this below the stack, so that the first method returns to a cog stop in ROM.
pub(crate) const BOOT_FRAME: [u8; 8] = [0xFF, 0xFF, 0xF9, 0xFF, 0xFF, 0xFF, 0xF9, 0xFF];
/// Arrays of arrays of objects multiply their names, while adding nothing to the image.
const MAX_NAME_BYTES: usize = 8 << 20;

/// The 32 KB that an EEPROM would hold for a compiled program.
pub fn eeprom(program: &Program) -> Vec<u8> {
    let mut image = program.bytes().to_vec();
    image.resize(RAM, 0);
    for (byte, value) in image.iter_mut().skip(variables_end(program).into()).zip(BOOT_FRAME) {
        *byte = value;
    }
    image
}

/// Where an image's variables end and the boot frame begins, by its header.
pub(crate) fn variables_end(program: &Program) -> u16 {
    let stack = program.bytes().get(STACK_BASE..).and_then(|rest| rest.first_chunk());
    stack.map_or(0, |&word| u16::from_le_bytes(word).saturating_sub(BOOT_FRAME.len() as u16))
}

pub(super) fn link(top: &Object) -> Parsed<Program> {
    let layout = Layout::new(top);
    let stack = layout.end + top.variable_bytes + BOOT_FRAME.len();
    let needed = layout.end + top.variable_bytes + top.settings.reserved.max(BOOT_FRAME.len());
    if needed > RAM {
        let advice = match layout.order.iter().any(|object| object.is_stand_in) {
            true => {
                "; it may need Parallax's library on the path, since some of our objects are larger"
            }
            false => "",
        };
        let cause = format!(
            "the program does not fit in the hub's 32 KB: with its variables and stack, it is {} \
             bytes over{advice}",
            needed - RAM
        );
        return Mistake::at(&top.first_name, cause);
    }

    let mut bytes = top.settings.hertz.to_le_bytes().to_vec();
    bytes.extend([top.settings.mode, 0]);
    for word in [HEADER, layout.end, stack, HEADER + top.method_offset(1), stack + top.first_frame]
    {
        bytes.extend((word as u16).to_le_bytes());
    }
    let (mut source_map, mut contents, mut stand_ins) = (Vec::new(), Vec::new(), Vec::new());
    for object in &layout.order {
        let base = bytes.len();
        bytes.extend(&object.image.bytes);
        stand_ins.extend(object.is_stand_in.then_some(base..bytes.len()));
        for (index, instance) in object.instances.iter().enumerate() {
            let offset = (layout.address(&instance.object) - base) as u16;
            let entry = base + object.children_offset() + 4 * index;
            bytes[entry..entry + 2].copy_from_slice(&offset.to_le_bytes());
        }
        let runs = object.image.contents.iter().cloned();
        contents.extend(runs.map(|(run, content)| (base + run.start..base + run.end, content)));
        source_map.extend(object.image.lines.iter().map(|(run, line)| {
            let place = SourceLine { line: object.origin.line + line, ..object.origin.clone() };
            (base + run.start..base + run.end, place)
        }));
    }
    bytes[CHECKSUM] = bytes.iter().chain(&BOOT_FRAME).fold(0, |sum, &byte| sum.wrapping_sub(byte));

    let mut names = Names {
        layout: &layout,
        symbols: BTreeMap::new(),
        slots: Vec::new(),
        room: MAX_NAME_BYTES,
    };
    if names.gather(top, "", layout.end).is_none() {
        return Mistake::at(&top.first_name, "the program has too many objects to name");
    }
    let Names { symbols, mut slots, .. } = names;
    slots.sort_by(|a, b| (a.address, a.register, &a.name).cmp(&(b.address, b.register, &b.name)));
    Ok(Program { symbols, source_map, contents, slots, stand_ins, ..Program::raw(0, bytes) })
}

/// Where each object goes. Objects with equal bytes and equal children share one image, even when
/// they come from different files, and it stands where the last of them would.
#[derive(Default)]
struct Layout<'a> {
    order: Vec<&'a Object>,
    /// For each object, the number of its image, counting from the last.
    numbers: HashMap<*const Object, usize>,
    images: HashMap<(&'a [u8], Vec<usize>), usize>,
    /// Each image's address, by its number.
    addresses: Vec<usize>,
    end: usize,
}

impl<'a> Layout<'a> {
    fn new(top: &'a Object) -> Self {
        let mut layout = Self { end: HEADER, ..Self::default() };
        layout.visit(top);
        layout.order.reverse();
        for object in &layout.order {
            layout.addresses.push(layout.end);
            layout.end += object.image.len();
        }
        layout.addresses.reverse();
        layout
    }

    /// Walks backwards, so that the first copy met is the one to keep.
    fn visit(&mut self, object: &'a Object) -> usize {
        if let Some(&number) = self.numbers.get(&std::ptr::from_ref(object)) {
            return number;
        }
        let children = object.instances.iter().rev().map(|child| self.visit(&child.object));
        let identity = (object.image.bytes.as_slice(), children.collect());
        let number = *self.images.entry(identity).or_insert_with(|| {
            self.order.push(object);
            self.order.len() - 1
        });
        self.numbers.insert(object, number);
        number
    }

    fn address(&self, object: &Object) -> usize {
        self.addresses[self.numbers[&std::ptr::from_ref(object)]]
    }
}

struct Names<'a> {
    layout: &'a Layout<'a>,
    symbols: BTreeMap<String, u16>,
    slots: Vec<Slot>,
    /// The bytes of names that may still be gone through.
    room: usize,
}

impl Names<'_> {
    /// Names all in an instance whose variables start at `variables`, unless room runs out.
    fn gather(&mut self, object: &Object, prefix: &str, variables: usize) -> Option<()> {
        let base = self.layout.address(object);
        for (name, symbol) in object.scope.iter() {
            self.room = self.room.checked_sub(prefix.len() + name.len())?;
            let (address, slot, register) = match symbol {
                Symbol::Variable(slot) => (variables + slot.offset, Some(slot), None),
                Symbol::Label(slot, at) => (base + slot.offset, Some(slot), Some((at / 4) as u16)),
                Symbol::Method(method) => (base + object.method_offset(method.index), None, None),
                Symbol::Constant(_) | Symbol::Child(..) => continue,
            };
            let (name, address) = (format!("{prefix}{name}"), address as u16);
            if let Some(width) = slot.map(|slot| slot.size.bytes() as u16) {
                self.slots.push(Slot { name: name.clone(), address, width, register });
            }
            self.symbols.insert(name, address);
        }
        object.instances.iter().try_for_each(|child| {
            let prefix = format!("{prefix}{}.", child.name);
            self.gather(&child.object, &prefix, variables + child.variables)
        })
    }
}
