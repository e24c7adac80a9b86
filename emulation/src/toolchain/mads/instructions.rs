//! The processor's own instructions, and their operands.

use std::borrow::Cow;

use super::Outcome;
use super::pass::Pass;
use super::shorthand::{branch_of, is_shorthand};
use super::text::{Fields, is_in_name, leading_name, split};
use crate::cpu::mos6502::opcodes::{Mode, Operation};
use crate::toolchain::Content;

/// MADS's names for the undocumented operations.
#[rustfmt::skip]
const UNDOCUMENTED: [(&str, Operation); 28] = {
    use Operation::*;
    [
        ("aso", Slo), ("slo", Slo), ("rln", Rla), ("rla", Rla), ("lse", Sre), ("sre", Sre),
        ("rrd", Rra), ("rra", Rra), ("sax", Sax), ("lax", Lax), ("dcp", Dcp), ("isb", Isc),
        ("isc", Isc), ("anc", Anc), ("alr", Alr), ("arr", Arr), ("ane", Ane), ("anx", Lxa),
        ("sbx", Sbx), ("las", Las), ("sha", Sha), ("shs", Tas), ("shx", Shx), ("shy", Shy),
        ("cim", Jam), ("npo", Ign), ("dop", Ign), ("top", Ign),
    ]
};

fn operation(mnemonic: &str) -> Option<Operation> {
    let undocumented = || UNDOCUMENTED.iter().find(|(name, _)| *name == mnemonic).map(|it| it.1);
    Operation::from_mnemonic(mnemonic).or_else(undocumented)
}

/// A mnemonic without any `.b` or `.w`, and whether that asks for a two-byte address.
fn without_width(word: &str) -> (&str, Option<bool>) {
    match word.split_once('.') {
        Some((mnemonic, "b" | "z")) => (mnemonic, Some(false)),
        Some((mnemonic, "w" | "a" | "q")) => (mnemonic, Some(true)),
        _ => (word, None),
    }
}

pub(super) fn is_mnemonic(word: &str) -> bool {
    operation(without_width(word).0).is_some() || is_shorthand(word)
}

/// A branch over the next instruction, whose length is not known yet.
pub(super) struct Skip {
    file_len: usize,
    from: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Operand {
    /// The widest mode that it could be.
    pub mode: Mode,
    pub value: i64,
    pub is_wide: Option<bool>,
    /// What `,x+` and its kin add after the instruction.
    pub step: Option<Operation>,
    /// What `*` stood for, if the address counts from it. Each instruction of a shorthand has its own.
    pub counted_from: Option<i64>,
    /// The second byte, if `<` or `>` stands where a word is wanted.
    pub next_byte: Option<i64>,
}

impl Operand {
    pub const NONE: Self = Self::new(Mode::Imp, 0);

    pub const fn new(mode: Mode, value: i64) -> Self {
        Self { mode, value, is_wide: None, step: None, counted_from: None, next_byte: None }
    }
}

/// The text inside parentheses that enclose all of it.
fn enclosed(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('(')?.strip_suffix(')')?;
    let mut depth = 0;
    let stays_open = inside.chars().all(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth >= 0
    });
    stays_open.then_some(inside)
}

impl Pass<'_, '_> {
    /// One mnemonic of a statement. Those that are joined by colons all have its operand.
    pub fn instruction(&mut self, word: &str, operand: &str, is_joined: bool) -> Outcome {
        let start = self.output.here();
        let (mnemonic, is_wide) = without_width(word);
        match (operation(mnemonic), word.split_at(1)) {
            (Some(operation), _) => {
                let is_implied = operation.opcode(Mode::Imp).is_some();
                let text = if is_implied && is_joined { "" } else { operand };
                let text = self.label_operand(text, 1)?;
                let operand = self.operand(&self.closed_up(text))?;
                self.emit(operation, Operand { is_wide: is_wide.or(operand.is_wide), ..operand })?;
            }
            (None, ("s", condition)) if let Some(branch) = branch_of(condition) => {
                self.emit(branch, Operand::new(Mode::Abs, start))?;
                self.end_skip()?;
                self.skip = Some(Skip { file_len: self.output.len(), from: start + 2 });
                return Ok(());
            }
            (None, ("r", condition)) if let Some(branch) = branch_of(condition) => {
                let latest = self.latest.ok_or("there is no instruction before this to repeat")?;
                self.emit(branch, Operand::new(Mode::Abs, latest))?;
            }
            (None, _) => self.shorthand(word, operand)?,
        }
        self.latest = Some(start);
        self.end_skip()
    }

    /// MADS ignores spaces inside a name, so `jsr move up` calls `moveup`. If there is no such name,
    /// the second word is more likely a comment that lacks its `;`, and is left to be reported as one.
    fn closed_up<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if !text.contains(char::is_whitespace) {
            return text.into();
        }
        let name: String = text.split_whitespace().collect();
        let is_known = leading_name(&name).1.is_empty() && self.names.value(&name).is_some();
        if is_known { name.into() } else { text.into() }
    }

    /// In `lda count: #0` the label names the operand's own byte, which is so far `ahead`, and after
    /// two colons it is in the outermost scope. Gives what follows any such label.
    pub fn label_operand<'t>(&mut self, text: &'t str, ahead: i64) -> Outcome<&'t str> {
        let (name, rest) = leading_name(text);
        match rest.strip_prefix(':') {
            Some(rest)
                if let Some(operand) = rest.strip_prefix(':').filter(|_| !name.is_empty()) =>
            {
                self.names.define(&format!(":{name}"), self.output.here() + ahead, &self.line)?;
                Ok(operand.trim_start())
            }
            Some(operand) if !matches!(name, "" | "a" | "A" | "z" | "Z") => {
                self.names.define(name, self.output.here() + ahead, &self.line)?;
                Ok(operand.trim_start())
            }
            _ => Ok(text),
        }
    }

    pub fn end_skip(&mut self) -> Outcome {
        if let Some(Skip { file_len, from }) = self.skip.take() {
            let length =
                i8::try_from(self.output.here() - from).or(Err("this is too long to skip"))?;
            self.output.patch(file_len, length as u8);
        }
        Ok(())
    }

    /// The value of `{lda #}`.
    pub fn opcode_of(&mut self, instruction: &str) -> Outcome<u8> {
        let Fields { word, operand, .. } = Fields::of_statement(instruction);
        let (mnemonic, is_wide) = without_width(&word);
        let operation = operation(mnemonic).filter(|_| !operand.contains('{'));
        let operation = operation.ok_or_else(|| format!("unknown instruction `{word}`"))?;
        let operand = match operand {
            "" if operation.opcode(Mode::Imp).or(operation.opcode(Mode::Acc)).is_none() => {
                Operand::new(Mode::Abs, 0x100)
            }
            "a:" | "A:" => Operand::new(Mode::Abs, 0x100),
            _ => self.operand(operand)?,
        };
        Ok(choose(operation, Operand { is_wide: is_wide.or(operand.is_wide), ..operand })?.0)
    }

    pub fn operand(&mut self, text: &str) -> Outcome<Operand> {
        let immediate = |value| Ok(Operand::new(Mode::Imm, value));
        let (prefix, rest) = text.split_at_checked(1).unwrap_or_default();
        match prefix {
            _ if matches!(text, "" | "@") || text.starts_with("@ ") => return Ok(Operand::NONE),
            "#" if rest.is_empty() => return immediate(0),
            "#" => return immediate(self.evaluate(rest)?),
            "<" | ">" | "^" => {
                let (value, shift) = (self.evaluate(rest)?, 8 * "<>^".find(prefix).unwrap_or(0));
                let [byte, next] = [value, value.saturating_add(1)].map(|it| it >> shift & 0xFF);
                return Ok(Operand { next_byte: Some(next), ..Operand::new(Mode::Imm, byte) });
            }
            _ => {}
        }
        let (text, is_wide) = match rest.strip_prefix(':') {
            Some(address) if "aAzZ".contains(prefix) => (address, Some("aA".contains(prefix))),
            _ => (text, None),
        };
        let (base, index) = match split(text, |c| c == ',')[..] {
            [base] => (base.trim(), String::new()),
            [base, index] => (base.trim(), index.trim().to_ascii_lowercase()),
            _ => return Err("an operand has at most one index".to_owned()),
        };
        let pointer = enclosed(base).map(|inside| split(inside, |c| c == ','));
        let (register, after) = index.split_at_checked(1).unwrap_or_default();
        let (mode, address) = match (pointer.as_deref(), register) {
            _ if after.starts_with(is_in_name) => return Err("expected X or Y".to_owned()),
            (Some(&[address, x]), "") if x.trim().eq_ignore_ascii_case("x") => (Mode::Izx, address),
            (Some(&[address]), "y") => (Mode::Izy, address),
            (Some(&[address]), "") => (Mode::Ind, address),
            (_, "") => (Mode::Abs, base),
            (_, "x") => (Mode::Abx, base),
            (_, "y") => (Mode::Aby, base),
            _ => return Err("expected X or Y".to_owned()),
        };
        let step = match index.as_str() {
            "x+" => Some(Operation::Inx),
            "x-" => Some(Operation::Dex),
            "y+" => Some(Operation::Iny),
            "y-" => Some(Operation::Dey),
            _ if after.is_empty() || after.starts_with(['+', '-']) && mode != Mode::Izy => None,
            _ => return Err(format!("expected `;` before a comment, at `{}`", after.trim())),
        };
        // `table,x+1` is `table+1,x`.
        let written = &text.trim_end()[text.trim_end().len() - after.len()..];
        let offset = if step.is_none() && !after.is_empty() { self.evaluate(written)? } else { 0 };
        let value = self.evaluate(address)?.saturating_add(offset);
        let counted_from = address.trim_start().starts_with('*').then(|| self.output.here());
        Ok(Operand { is_wide, step, counted_from, ..Operand::new(mode, value) })
    }

    pub fn emit(&mut self, operation: Operation, operand: Operand) -> Outcome {
        let (opcode, mode) = choose(operation, operand)?;
        self.forget_registers();
        let moved = operand.counted_from.map_or(0, |from| self.output.here() - from);
        let mut value = operand.value.saturating_add(moved);
        if mode == Mode::Rel {
            value = value.saturating_sub(self.output.here() + 2);
            if i8::try_from(value).is_err() {
                self.complain(format!(
                    "this is {value} bytes away, and a branch reaches -128 to 127"
                ));
            }
        }
        let bytes = [vec![opcode], self.fitted(value, mode.operand_len())].concat();
        self.write(&bytes, Content::Instruction(None))?;
        operand.step.map_or(Ok(()), |step| self.emit(step, Operand::NONE))
    }
}

/// The opcode for an operand, in zero page if it can be.
pub(super) fn choose(operation: Operation, operand: Operand) -> Outcome<(u8, Mode)> {
    use Mode::*;
    // A negative address wraps within zero page, as in `table-$F4,x`.
    let is_wide = operand.is_wide.unwrap_or(!(-0xFF..=0xFF).contains(&operand.value));
    let by_width = |narrow, full| if is_wide { [full, narrow, Rel] } else { [narrow, full, Rel] };
    let modes: &[Mode] = match operand.mode {
        Imp => &[Imp, Acc],
        Abs => &by_width(Zpg, Abs),
        Abx => &by_width(Zpx, Abx)[..2],
        Aby => &by_width(Zpy, Aby)[..2],
        other => &[other],
    };
    // Of the many opcodes that ignore a zero-page byte, MADS has these.
    let opcode = |mode| match (operation, mode) {
        (Operation::Ign, Zpg) => Some(0x44),
        (Operation::Ign, Zpx) => Some(0x54),
        _ => operation.opcode(mode),
    };
    let found = modes.iter().find_map(|&mode| Some((opcode(mode)?, mode)));
    found.ok_or_else(|| {
        format!("{} cannot be used with this operand", format!("{operation:?}").to_uppercase())
    })
}
