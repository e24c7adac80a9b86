//! The `CON` and `VAR` blocks.

use super::constant::Evaluator;
use super::cursor::{Blocks, Cursor};
use super::lexer::Token;
use super::operators::{Operator, Value};
use super::scope::{Base, Scope, Size, Slot, Symbol};
use super::{Parsed, RAM};

/// Each pass settles one more step of constants that are defined by later ones.
const MAX_PASSES: usize = 16;

/// Defines the constants, and gives the token that names each.
pub fn constants<'a>(blocks: &Blocks<'a>, scope: &mut Scope) -> Parsed<Vec<Token<'a>>> {
    let mut defined = pass(blocks, scope, true)?;
    let unknown = |defined: &[(Token<'a>, Value)]| {
        defined.iter().find(|(_, value)| *value == Value::Unknown).map(|&(name, _)| name)
    };
    for _ in 0..MAX_PASSES {
        // Every name is now known, if not yet its value.
        defined = pass(blocks, scope, false)?;
        if unknown(&defined).is_none() {
            break;
        }
    }
    if let Some(name) = unknown(&defined).filter(|_| blocks.log.is_clean()) {
        blocks.log.check(name.mistake::<()>(format!(
            "`{}` depends on a circular definition, or on a chain of over {MAX_PASSES} later ones",
            name.text
        )))?;
    }
    Ok(defined.into_iter().map(|(name, _)| name).collect())
}

fn pass<'a>(
    blocks: &Blocks<'a>,
    scope: &mut Scope,
    patient: bool,
) -> Parsed<Vec<(Token<'a>, Value)>> {
    let mut defined = Vec::new();
    for block in blocks.of("con") {
        let mut counter = Value::Integer(0);
        block.each_declaration(|cursor| {
            cursor.each_item(|cursor| {
                let evaluator = Evaluator { patient, ..Evaluator::new(scope) };
                if let Some((name, value)) = constant(cursor, evaluator, &mut counter)? {
                    settle(scope, name, value)?;
                    defined.push((name, value));
                }
                Ok(())
            })
        })?;
    }
    Ok(defined)
}

/// A constant may be given again, by a later pass or a later line, so long as its value stays.
fn settle(scope: &mut Scope, name: Token, value: Value) -> Parsed {
    match scope.get(name.text) {
        Some(Symbol::Constant(Value::Unknown)) => scope.set(name.text, Symbol::Constant(value)),
        Some(Symbol::Constant(old)) if value == Value::Unknown || old.bits() == value.bits() => {}
        _ => scope.define(name, Symbol::Constant(value))?,
    }
    Ok(())
}

/// Reads `NAME = value`, or a part of an enumeration: `#start`, `NAME` or `NAME[step]`.
fn constant<'a>(
    cursor: &mut Cursor<'a>,
    evaluator: Evaluator,
    counter: &mut Value,
) -> Parsed<Option<(Token<'a>, Value)>> {
    if cursor.eat("#") {
        *counter = evaluator.value(cursor)?;
        return Ok(None);
    }
    let name = cursor.name()?;
    if cursor.eat("=") {
        return Ok(Some((name, evaluator.value(cursor)?)));
    }
    let mut step = Value::Integer(1);
    if cursor.eat("[") {
        step = evaluator.value(cursor)?;
        cursor.expect("]")?;
    }
    let next = Operator::Add.fold(*counter, step);
    let next = next.or_else(|_| name.mistake("an enumeration counts in integers"))?;
    Ok(Some((name, std::mem::replace(counter, next))))
}

/// Defines the variables, and gives the bytes that they take, in whole longs.
pub fn variables(blocks: &Blocks, scope: &mut Scope) -> Parsed<usize> {
    let mut declared = Vec::new();
    for block in blocks.of("var") {
        block.each_declaration(|cursor| {
            let Some(size) = Size::eat(cursor) else {
                return cursor.expected("BYTE, WORD or LONG");
            };
            cursor.each_item(|cursor| {
                let name = cursor.name()?;
                let count = Evaluator::new(scope).count(cursor, RAM)?;
                declared.push((name, size, count.unwrap_or(1)));
                Ok(())
            })
        })?;
    }
    // Longs come first and bytes last, so that nothing needs padding.
    declared.sort_by_key(|&(_, size, _)| std::cmp::Reverse(size.bytes()));
    let mut offset = 0;
    for (name, size, count) in declared {
        let variable = Symbol::Variable(Slot { base: Base::Variables, offset, size });
        blocks.log.check(scope.define(name, variable))?;
        offset += size.bytes() * count;
        if offset > RAM {
            return name.mistake("the variables do not fit in the hub's 32 KB");
        }
    }
    Ok(offset.next_multiple_of(4))
}
