//! The patches of Spin, which change its bytecodes in place.

use super::Run;
use super::site::{Choice, Context, Rewrite, Site, Spelling};
use crate::disassembly::{Instruction, Names};
use crate::machines::propeller::disassemble_bytecode;

const JUMP: u8 = 0x04;
const JUMP_IF_FALSE: u8 = 0x0A;
const JUMP_IF_TRUE: u8 = 0x0B;
const PUSH_MINUS_ONE: u8 = 0x34;
const PUSH_MASK: u8 = 0x37;
/// It and the three after it push a constant of one to four bytes.
const PUSH_BYTE: u8 = 0x38;
const FIRST_OPERATOR: u8 = 0xE0;
/// The furthest that a jump of two bytes goes forward.
const SHORT_JUMP: usize = 0x3F;

pub(super) fn sites(run: &Run) -> Vec<Site> {
    let codes = &run.instructions;
    let pushed = |index: Option<usize>| codes.get(index?)?.text.strip_prefix("push ");
    let mut sites = Vec::new();
    for (index, code) in codes.iter().enumerate() {
        let (at, next) = (code.address, codes.get(index + 1));
        match code.bytes[0] {
            PUSH_MINUS_ONE..=0x3B => {
                let before = match next {
                    Some(next) if next.bytes[0] >= FIRST_OPERATOR => {
                        format!("{} {} ", pushed(index.checked_sub(1)).unwrap_or("…"), next.text)
                    }
                    next => (next.and_then(|next| next.text.strip_prefix("store ")))
                        .map_or(String::new(), |name| format!("{name} := ")),
                };
                sites.extend(constant(code, Context(before, String::new())));
            }
            FIRST_OPERATOR.. => {
                let right = pushed(index.checked_sub(1));
                let left = right.and(pushed(index.checked_sub(2)));
                let context = Context(
                    format!("{} ", left.unwrap_or("…")),
                    format!(" {}", right.unwrap_or("…")),
                );
                sites.extend(Site::operator(at, Spelling::Spin, &code.text, &context, |name| {
                    let spelling =
                        |code| disassemble_bytecode(&|_| code, 0, None, &Names::default()).text;
                    let code = (FIRST_OPERATOR..=u8::MAX).find(|&code| spelling(code) == name)?;
                    Some(Rewrite::Bytes(at, vec![code]))
                }));
            }
            JUMP_IF_FALSE | JUMP_IF_TRUE => sites.extend(test(code)),
            _ => sites.extend(step(code)),
        }
    }
    sites.extend(skip(run));
    sites
}

/// A new constant has to fit in the bytes of the old.
fn constant(code: &Instruction, context: Context) -> Option<Site> {
    let (at, len, written) = (code.address, code.bytes.len() - 1, code.text.strip_prefix("push ")?);
    let value = written
        .strip_prefix('$')
        .map_or(written.parse(), |hex| i64::from_str_radix(hex, 16))
        .ok()?;
    if code.bytes[0] < PUSH_MASK {
        return Some(Site::number(at, value, -1..=1, context, move |value| {
            Rewrite::Bytes(at, vec![PUSH_MINUS_ONE + (value + 1) as u8])
        }));
    }
    let range = 0..=(1 << (8 * len)) - 1;
    range.contains(&value).then(|| {
        Site::number(at, value, range.clone(), context, move |value| {
            Rewrite::Bytes(
                at,
                [&[PUSH_BYTE + len as u8 - 1], &value.to_be_bytes()[8 - len..]].concat(),
            )
        })
    })
}

fn test(code: &Instruction) -> impl Iterator<Item = Site> {
    let (at, opcode) = (code.address, code.bytes[0]);
    let [own, other] = if opcode == JUMP_IF_FALSE { ["if", "ifnot"] } else { ["ifnot", "if"] };
    // A jump of no distance, in as many bytes, still takes the test's result off the stack.
    let nowhere = if code.bytes.len() == 2 { vec![0] } else { vec![0x80, 0] };
    let choices = [
        Choice::new(
            "opposite",
            "do it only if the test fails",
            other,
            Rewrite::Bytes(at, vec![opcode ^ 1]),
        ),
        Choice::new("always", "always do it", "if true", Rewrite::Bytes(at + 1, nowhere)),
    ];
    choices.into_iter().filter_map(move |choice| Site::choices(at, own, own, vec![choice]))
}

/// `++` and `--` differ in one bit of their last byte.
fn step(code: &Instruction) -> Option<Site> {
    let swaps = [("++", "--", "count down, not up"), ("--", "++", "count up, not down")];
    let (own, other, words) = swaps.into_iter().find(|(own, ..)| code.text.contains(own))?;
    let rewrite = Rewrite::Bytes(code.end() - 1, vec![code.bytes.last()? ^ 0x10]);
    let text = code.text.trim_end_matches(", push");
    let choice = Choice::new(other, words, text.replace(own, other), rewrite);
    Site::choices(code.address, own, text, vec![choice])
}

/// A statement is jumped over, up to the jump or the return that closes its block.
fn skip(run: &Run) -> Option<Site> {
    let is_flow = |code: &&Instruction| {
        matches!(code.bytes[0], JUMP | 0x08..=0x13 | 0x30..=0x33) || code.text.starts_with("repeat")
    };
    let closer = run.instructions.iter().find(is_flow);
    if closer.is_some_and(|closer| !matches!(closer.bytes[0], JUMP | 0x32)) {
        return None;
    }
    let (start, end) = (run.addresses.start, closer.map_or(run.addresses.end, |it| it.address));
    let distance = (end - start).checked_sub(2).filter(|&distance| distance <= SHORT_JUMP)?;
    let mut bytes = vec![JUMP; end - start];
    bytes[1] = distance as u8;
    let choice = Choice::new("skip", "skip this statement", "·", Rewrite::Bytes(start, bytes));
    Site::choices(start, "statement", "the whole line", vec![choice])
}
