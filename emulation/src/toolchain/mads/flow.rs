//! `#if` and `#while`, which become comparisons and branches.

use super::data::width_of;
use super::instructions::Operand;
use super::names::WIDTH;
use super::pass::Pass;
use super::text::{Line, split};
use super::{Outcome, unsupported};
use crate::cpu::mos6502::opcodes::Mode;
use crate::cpu::mos6502::opcodes::Operation::*;

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// Each sign comes before any that it begins with.
const RELATIONS: [(&str, Relation); 8] = [
    ("==", Relation::Equal),
    ("=", Relation::Equal),
    ("<>", Relation::Unequal),
    ("!=", Relation::Unequal),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("<", Relation::Less),
    (">", Relation::Greater),
];

/// An open `#if` or `#while`.
pub(super) struct Flow {
    pub line: Line,
    /// Where a loop goes back to.
    top: Option<i64>,
    /// The place that `#end` is to be.
    end: Place,
}

/// An address further on, which the pass before found.
#[derive(Clone, Copy)]
struct Place(usize);

impl Pass<'_, '_> {
    pub fn open_flow(&mut self, is_loop: bool, condition: &str) -> Outcome {
        let (top, end) = (is_loop.then(|| self.output.here()), self.new_place());
        self.flows.push(Flow { line: self.line.clone(), top, end });
        let mut words = split(condition, char::is_whitespace);
        words.retain(|word| !word.is_empty());
        let is = |sign: &'static str| move |word: &&str| word.eq_ignore_ascii_case(sign);
        let groups: Vec<Vec<_>> =
            words.split(is(".or")).map(|group| group.split(is(".and")).collect()).collect();
        if let [group] = &groups[..]
            && let [test] = group[..]
        {
            return self.jump_unless(test, end);
        }
        // The tests run from the last to the first, and each group leaves its truth in the operand
        // of one of the instructions that then join them.
        let slots: Vec<_> = groups.iter().map(|_| self.new_place()).collect();
        for (group, &slot) in groups.iter().rev().zip(&slots) {
            for (done, test) in group.iter().rev().enumerate() {
                let failed = self.new_place();
                self.jump_unless(test, failed)?;
                self.emit(Lda, Operand::new(Mode::Imm, 1))?;
                self.emit(Bne, Operand::new(Mode::Abs, self.output.here() + 4))?;
                self.mark(failed, 0);
                self.emit(Lda, Operand::new(Mode::Imm, 0))?;
                if done > 0 {
                    self.emit(And, self.at(slot))?;
                }
                self.emit(Sta, self.at(slot))?;
            }
        }
        for (done, slot) in slots.into_iter().enumerate() {
            self.mark(slot, 1);
            self.emit(if done == 0 { Lda } else { Ora }, Operand::new(Mode::Imm, 0))?;
        }
        self.jump_if("eq", self.at(end))
    }

    pub fn otherwise(&mut self) -> Outcome {
        let end = self.new_place();
        let flow = self.flows.last_mut().filter(|flow| flow.top.is_none());
        let failed = std::mem::replace(&mut flow.ok_or("`#else` has no `#if`")?.end, end);
        self.emit(Jmp, self.at(end))?;
        self.mark(failed, 0);
        Ok(())
    }

    pub fn close_flow(&mut self) -> Outcome {
        let Flow { top, end, .. } = self.flows.pop().ok_or("`#end` has nothing to end")?;
        if let Some(top) = top {
            self.emit(Jmp, Operand::new(Mode::Abs, top))?;
        }
        self.mark(end, 0);
        Ok(())
    }

    /// A test is a type, unless a variable gives it, and then `left`, or `left sign right`.
    fn jump_unless(&mut self, mut words: &[&str], failed: Place) -> Outcome {
        let stated = words.first().and_then(|word| width_of(&word.to_ascii_lowercase()));
        words = &words[usize::from(stated.is_some())..];
        if words.len() > 3 {
            return unsupported("test with spaces inside an operand");
        }
        let text = words.concat();
        let parted = text.find(['=', '<', '>', '!']).and_then(|at| {
            let (left, rest) = text.split_at(at);
            RELATIONS.iter().find_map(|&(sign, is)| Some((left, is, rest.strip_prefix(sign)?)))
        });
        let (left, relation, right) = parted.unwrap_or((&text, Relation::Unequal, "#0"));
        let declared = || self.names.value(&format!("{left}{WIDTH}")).map(|width| width as usize);
        let width = stated.or_else(declared).unwrap_or_else(|| {
            self.complain(format!("`{left}` is no variable, so it needs .byte or .word before it"));
            1
        });
        let (left, right) = (self.operand(left)?, self.operand(right)?);
        // A load has set the flag that a test for zero needs.
        let needs_no_zero = matches!(relation, Relation::Equal | Relation::Unequal);
        self.compare(left, right, width, needs_no_zero)?;
        let failed = self.at(failed);
        match relation {
            Relation::Equal => self.jump_if("ne", failed),
            Relation::Unequal => self.jump_if("eq", failed),
            Relation::Less => self.jump_if("cs", failed),
            Relation::AtLeast => self.jump_if("cc", failed),
            Relation::Greater => {
                self.jump_if("cc", failed).and_then(|()| self.jump_if("eq", failed))
            }
            Relation::AtMost => {
                let held = self.new_place();
                self.jump_if("eq", self.at(held))?;
                self.jump_if("cs", failed)?;
                self.mark(held, 0);
                Ok(())
            }
        }
    }

    fn new_place(&mut self) -> Place {
        self.unnamed += 1;
        Place(self.unnamed)
    }

    fn mark(&mut self, Place(number): Place, ahead: i64) {
        self.names.set(&format!(":place {number}"), self.output.here() + ahead, &self.line);
    }

    fn at(&self, Place(number): Place) -> Operand {
        Operand::new(Mode::Abs, self.names.value(&format!(":place {number}")).unwrap_or(0))
    }
}
