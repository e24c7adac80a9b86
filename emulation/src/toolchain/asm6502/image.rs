//! The passes: name everything, place every line, then fill memory.

use std::ops::Range;

use super::Mistake;
use super::encode::Encoder;
use super::lines::Line;
use super::parser::{Parsed, Statement};
use super::symbols::Symbols;
use crate::toolchain::{Diagnostics, Program};

const MEMORY: usize = 0x1_0000;

pub(super) fn build(lines: &[Line], origin: u16) -> Result<Program, Diagnostics> {
    let mut symbols = Symbols::default();
    pass(lines, |line| declare(line, &mut symbols))?;

    let mut here = usize::from(origin);
    let mut extents = Vec::new();
    pass(lines, |line| {
        let extent = place(&line.parsed, here, &mut symbols)?;
        here = extent.end;
        extents.push(extent);
        Ok(())
    })?;

    let mut memory = vec![None; MEMORY];
    let mut source_map = Vec::new();
    let mut extents = extents.into_iter();
    pass(lines, |line| {
        if let Some(extent) = extents.next().filter(|extent| !extent.is_empty()) {
            fill(&line.parsed, &extent, &symbols, &mut memory)?;
            source_map.push((extent, line.place.clone()));
        }
        Ok(())
    })?;

    source_map.sort_by_key(|(extent, _)| extent.start);
    let start = source_map.first().map_or(origin.into(), |(extent, _)| extent.start);
    let end = source_map.last().map_or(start, |(extent, _)| extent.end);
    let bytes = memory[start..end].iter().map(|byte| byte.unwrap_or(0)).collect();
    Ok(Program { origin: start as u16, bytes, symbols: symbols.export(), source_map })
}

/// Visits every line, so that one run reports all the mistakes of a kind.
fn pass<'a>(
    lines: &'a [Line],
    mut visit: impl FnMut(&'a Line) -> Result<(), Mistake>,
) -> Result<(), Diagnostics> {
    let errors: Vec<_> =
        lines.iter().filter_map(|line| Some(line.diagnose(visit(line).err()?))).collect();
    if errors.is_empty() { Ok(()) } else { Err(Diagnostics(errors)) }
}

fn declare<'a>(line: &'a Line, symbols: &mut Symbols<'a>) -> Result<(), Mistake> {
    if let Some(label) = &line.parsed.label {
        symbols.declare_label(label, &line.place)?;
    }
    match &line.parsed.statement {
        Some(Statement::Define(name, value)) => symbols.define(name, value, &line.place),
        _ => Ok(()),
    }
}

fn place(parsed: &Parsed, here: usize, symbols: &mut Symbols) -> Result<Range<usize>, Mistake> {
    if let Some(label) = &parsed.label {
        symbols.place_label(label, here);
    }
    let encoder = Encoder { symbols, here };
    let extent = match &parsed.statement {
        None => here..here,
        Some(Statement::Origin(address)) => encoder.known_now(address).map(|to| to..to)?,
        Some(statement) => here..here + encoder.encode(statement, &parsed.span)?.len(),
    };
    if extent.end > MEMORY {
        return Mistake::at(&parsed.span, "this runs past the end of memory, $FFFF");
    }
    Ok(extent)
}

fn fill(
    parsed: &Parsed,
    extent: &Range<usize>,
    symbols: &Symbols,
    memory: &mut [Option<u8>],
) -> Result<(), Mistake> {
    let Some(statement) = &parsed.statement else { return Ok(()) };
    let bytes = Encoder { symbols, here: extent.start }.encode(statement, &parsed.span)?;
    // Only arithmetic on a byte of a later label, such as `(<later)+255`, can change a width.
    if bytes.len() != extent.len() {
        return Mistake::at(&parsed.span, "this is spelled as a zero-page address, but is not one");
    }
    for (address, byte) in extent.clone().zip(bytes) {
        if memory[address].replace(byte).is_some() {
            return Mistake::at(&parsed.span, format!("${address:04X} has already been filled"));
        }
    }
    Ok(())
}
