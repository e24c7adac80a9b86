//! Turns one statement into bytes.

use std::ops::{Range, RangeInclusive};

use super::parser::{Notation, Statement};
use crate::cpu::mos6502::opcodes::{Mode, Operation};
use crate::toolchain::Mistake;
use crate::toolchain::assembly::expression::Expression;
use crate::toolchain::assembly::symbols::Symbols;

type Limits = (RangeInclusive<i64>, &'static str);

const WDM: u8 = 0x42;

const BYTE: Limits = (-0x80..=0xFF, "a byte");
const WORD: Limits = (-0x8000..=0xFFFF, "two bytes");
const ZERO_PAGE: Limits = (0..=0xFF, "the zero page");
const ADDRESS: Limits = (0..=0xFFFF, "the 64K of memory");

/// Encodes statements at one address. Values that are not known yet come out as zeros.
pub(super) struct Encoder<'a> {
    pub symbols: &'a Symbols,
    pub here: usize,
}

impl Encoder<'_> {
    pub fn encode(&self, statement: &Statement, span: &Range<usize>) -> Result<Vec<u8>, Mistake> {
        match statement {
            Statement::Instruction(operation, operand) => {
                self.instruction(*operation, operand.as_ref(), span)
            }
            Statement::Bytes(items) => items.iter().map(|item| self.byte(item)).collect(),
            Statement::Wdm(operand) => Ok(vec![WDM, self.byte(operand)?]),
            Statement::Words(items) => {
                let words = items.iter().map(|item| self.number(item, WORD).map(u16::to_le_bytes));
                Ok(words.collect::<Result<Vec<_>, _>>()?.concat())
            }
            Statement::Space { count, fill } => {
                let fill = fill.as_ref().map_or(Ok(0), |fill| self.byte(fill))?;
                Ok(vec![fill; self.known_now(count)?])
            }
            Statement::Define(..) | Statement::Origin(_) | Statement::Include(_) => Ok(Vec::new()),
        }
    }

    /// A value that decides where later lines go, and so cannot wait for them.
    pub fn known_now(&self, expression: &Expression) -> Result<usize, Mistake> {
        if self.symbols.evaluate(expression, self.here)?.number.is_none() {
            return Mistake::at(&expression.span, "this cannot use a label that comes later");
        }
        self.number(expression, ADDRESS).map(usize::from)
    }

    fn instruction(
        &self,
        operation: Operation,
        operand: Option<&(Notation, Expression)>,
        span: &Range<usize>,
    ) -> Result<Vec<u8>, Mistake> {
        let (modes, description) = self.modes(operand)?;
        let found = modes.iter().find_map(|&mode| Some((operation.opcode(mode)?, mode)));
        let Some((opcode, mode)) = found else {
            let mnemonic = format!("{operation:?}").to_uppercase();
            return Mistake::at(span, format!("{mnemonic} cannot be used {description}"));
        };
        let Some((_, expression)) = operand else { return Ok(vec![opcode]) };
        let value = match mode {
            Mode::Rel => self.branch_offset(expression)?,
            Mode::Imm => self.number(expression, BYTE)?,
            _ if mode.operand_len() == 1 => self.number(expression, ZERO_PAGE)?,
            _ => self.number(expression, ADDRESS)?,
        };
        Ok([&[opcode], &value.to_le_bytes()[..mode.operand_len()]].concat())
    }

    /// The modes that an operand could mean, the best first. Many instructions have only one of
    /// the two widths (`LDA $10,Y`, `STX $0010,Y`), and then that one is taken.
    fn modes(
        &self,
        operand: Option<&(Notation, Expression)>,
    ) -> Result<(Vec<Mode>, &'static str), Mistake> {
        use Mode::*;
        let Some((notation, expression)) = operand else {
            return Ok((vec![Imp, Acc], "without an operand"));
        };
        let value = self.symbols.evaluate(expression, self.here)?;
        let wide = value.wide || value.number > Some(0xFF);
        let by_width = |narrow, full| if wide { vec![full, narrow] } else { vec![narrow, full] };
        Ok(match notation {
            Notation::Immediate => (vec![Imm], "with an immediate value"),
            Notation::Direct => ([by_width(Zpg, Abs), vec![Rel]].concat(), "with an address"),
            Notation::DirectX => (by_width(Zpx, Abx), "with `address,X`"),
            Notation::DirectY => (by_width(Zpy, Aby), "with `address,Y`"),
            Notation::Indirect => (vec![Ind], "with `(address)`"),
            Notation::IndirectX => (vec![Izx], "with `(address,X)`"),
            Notation::IndirectY => (vec![Izy], "with `(address),Y`"),
        })
    }

    fn branch_offset(&self, target: &Expression) -> Result<u16, Mistake> {
        let Some(address) = self.symbols.evaluate(target, self.here)?.number else { return Ok(0) };
        let offset = address.saturating_sub(self.here as i64 + 2);
        if i8::try_from(offset).is_err() {
            let cause = format!("this is {offset} bytes away, and a branch reaches -128 to 127");
            return Mistake::at(&target.span, cause);
        }
        Ok(offset as u16)
    }

    fn byte(&self, expression: &Expression) -> Result<u8, Mistake> {
        Ok(self.number(expression, BYTE)? as u8)
    }

    fn number(&self, expression: &Expression, (range, name): Limits) -> Result<u16, Mistake> {
        let number = self.symbols.evaluate(expression, self.here)?.number.unwrap_or(0);
        if !range.contains(&number) {
            return Mistake::at(&expression.span, format!("{number} does not fit in {name}"));
        }
        Ok(number as u16)
    }
}
