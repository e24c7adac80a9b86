//! The patches of M2000, which replace one of the interpreter's operations.

use super::Run;
use super::site::{Choice, Context, Rewrite, Site, Spelling};
use crate::machines::probe::{CodeMap, Probe};
use crate::toolchain::SourceLine;
use crate::toolchain::m2000::code::{Op, Operator};

const LARGEST: i64 = i32::MAX as i64;

const OPERATORS: [(Operator, &str); 13] = [
    (Operator::Add, "+"),
    (Operator::Subtract, "-"),
    (Operator::Multiply, "*"),
    (Operator::Quotient, "Div"),
    (Operator::Remainder, "Mod"),
    (Operator::Less, "<"),
    (Operator::Greater, ">"),
    (Operator::Equal, "="),
    (Operator::Unequal, "<>"),
    (Operator::AtMost, "<="),
    (Operator::AtLeast, ">="),
    (Operator::And, "And"),
    (Operator::Or, "Or"),
];

/// Each operation's own line. A debugger gives the test of an `Else.If` to the statement before it.
pub(super) fn lines(probe: &dyn Probe) -> CodeMap {
    let Some((_, first)) = probe.code_map().into_iter().next() else { return Vec::new() };
    let line = |address| {
        let (_, line) = probe.operation(address)?;
        Some((address..address + 1, SourceLine { line, ..first.clone() }))
    };
    (0..).map_while(line).collect()
}

fn spelling(op: Op) -> Option<&'static str> {
    let Op::Binary(operator) = op else { return None };
    OPERATORS.into_iter().find(|(known, _)| *known == operator).map(|(_, spelling)| spelling)
}

pub(super) fn sites(run: &Run) -> Vec<Site> {
    let ops = run.addresses.clone().filter_map(|address| run.probe.operation(address));
    let ops: Vec<_> = ops.map(|(op, _)| op).collect();
    let operand = |index: Option<usize>| {
        let (verb, operand) = run.instructions.get(index?)?.text.split_once(' ')?;
        matches!(verb, "load" | "number").then_some(operand)
    };
    let mut sites = Vec::new();
    // Where the statement or the test in hand begins.
    let mut start = run.addresses.start;
    for (index, &op) in ops.iter().enumerate() {
        let at = run.addresses.start + index;
        match op {
            Op::Statement(_) => {
                start = at + 1;
                sites.extend(skip(start, &ops[index + 1..]));
            }
            Op::Jump(_) => start = at + 1,
            Op::Number(number) if number.fract() == 0.0 && number.abs() <= LARGEST as f64 => {
                let next = run.instructions.get(index + 1).map_or("", |next| &next.text);
                let before = match (
                    ops.get(index + 1).copied().and_then(spelling),
                    next.strip_prefix("store "),
                ) {
                    (Some(sign), _) => {
                        format!("{} {sign} ", operand(index.checked_sub(1)).unwrap_or("…"))
                    }
                    (_, name) => name.map_or(String::new(), |name| format!("{name} = ")),
                };
                let encode = move |value| Rewrite::Operation(at, Op::Number(value as f64));
                sites.push(Site::number(
                    at,
                    number as i64,
                    -LARGEST..=LARGEST,
                    Context(before, String::new()),
                    encode,
                ));
            }
            Op::JumpUnless(beyond) => {
                let choices = [
                    Choice::new(
                        "always",
                        "always do it",
                        "If True",
                        Rewrite::Operation(at, Op::Discard),
                    ),
                    Choice::new(
                        "never",
                        "never do it",
                        "If False",
                        Rewrite::Operation(start, Op::Jump(beyond)),
                    ),
                ];
                sites.extend(
                    choices
                        .into_iter()
                        .filter_map(|choice| Site::choices(at, "If", "If", vec![choice])),
                );
            }
            _ => {
                let right = operand(index.checked_sub(1));
                let left = right.and(operand(index.checked_sub(2)));
                let context = Context(
                    format!("{} ", left.unwrap_or("…")),
                    format!(" {}", right.unwrap_or("…")),
                );
                let encode = |name: &str| {
                    let (operator, _) =
                        OPERATORS.into_iter().find(|(_, spelling)| *spelling == name)?;
                    Some(Rewrite::Operation(at, Op::Binary(operator)))
                };
                sites
                    .extend(spelling(op).and_then(|own| {
                        Site::operator(at, Spelling::M2000, own, &context, encode)
                    }));
            }
        }
    }
    sites
}

/// A plain statement is jumped over, up to whatever closes its block.
fn skip(start: usize, ops: &[Op]) -> Option<Site> {
    let closes = |op: &Op| {
        matches!(op, Op::Statement(_) | Op::Jump(_) | Op::Return | Op::End | Op::EndPass(_))
    };
    let body = &ops[..ops.iter().position(closes).unwrap_or(ops.len())];
    let opens =
        |op: &Op| matches!(op, Op::JumpUnless(_) | Op::ForStart(_) | Op::EveryStart(_) | Op::Take);
    if body.is_empty() || body.iter().any(opens) {
        return None;
    }
    let rewrite = Rewrite::Operation(start, Op::Jump(start + body.len()));
    Site::choices(
        start,
        "statement",
        "the statement",
        vec![Choice::new("skip", "skip this statement", "·", rewrite)],
    )
}
