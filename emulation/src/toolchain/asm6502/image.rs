//! The passes: name everything, place every line, then fill memory.

use std::ops::Range;

use super::encode::Encoder;
use super::lines::{Line, Lines};
use super::parser::{Parsed, Statement};
use crate::toolchain::assembly::image::{Image, extent};
use crate::toolchain::assembly::symbols::{Arithmetic, Symbols};
use crate::toolchain::{Content, Diagnostics, Mistake, Program};

pub(super) fn build(mut lines: Lines, origin: u16) -> Result<Program, Diagnostics> {
    let mut symbols = Symbols::new(Arithmetic::Exact);
    lines.pass(|line| declare(line, &mut symbols));

    let mut here = usize::from(origin);
    let mut extents = Vec::new();
    lines.pass(|line| {
        let placed = place(&line.parsed, here, &mut symbols);
        let extent = placed.as_ref().map_or(here..here, Range::clone);
        here = extent.end;
        extents.push(extent);
        placed.map(drop)
    });

    let mut image = Image::default();
    let mut extents = extents.into_iter();
    lines.pass(|line| match extents.next().filter(|extent| !extent.is_empty()) {
        Some(extent) => fill(line, &extent, &symbols, &mut image),
        None => Ok(()),
    });

    lines.check()?;
    Ok(image.finish(origin, symbols.export()))
}

fn declare(line: &Line, symbols: &mut Symbols) -> Result<(), Mistake> {
    if let Some(label) = &line.parsed.label {
        symbols.declare_label(label, &line.place)?;
    }
    match &line.parsed.statement {
        // The first definition of a constant wins, as in the web assembler.
        Some(Statement::Define(name, value)) if !symbols.is_constant(&name.text) => {
            symbols.define(name, value.clone(), &line.place)
        }
        _ => Ok(()),
    }
}

fn place(parsed: &Parsed, here: usize, symbols: &mut Symbols) -> Result<Range<usize>, Mistake> {
    if let Some(label) = &parsed.label {
        symbols.place_label(label, here);
    }
    let encoder = Encoder { symbols, here };
    match &parsed.statement {
        None => Ok(here..here),
        Some(Statement::Origin(address)) => encoder.known_now(address).map(|to| to..to),
        Some(statement) => {
            extent(here, encoder.encode(statement, &parsed.span)?.len(), &parsed.span)
        }
    }
}

fn fill(
    Line { parsed, place, .. }: &Line,
    extent: &Range<usize>,
    symbols: &Symbols,
    image: &mut Image,
) -> Result<(), Mistake> {
    let Some(statement) = &parsed.statement else { return Ok(()) };
    let bytes = Encoder { symbols, here: extent.start }.encode(statement, &parsed.span)?;
    // Only arithmetic on a byte of a later label, such as `(<later)+255`, can change a width.
    if bytes.len() != extent.len() {
        return Mistake::at(&parsed.span, "this is spelled as a zero-page address, but is not one");
    }
    let content = match statement {
        Statement::Instruction(_, operand) => {
            Content::Instruction(operand.as_ref().and_then(|(_, value)| value.first_symbol()))
        }
        _ => Content::Data,
    };
    image.fill(extent.start, &bytes, content, place, &parsed.span)
}
