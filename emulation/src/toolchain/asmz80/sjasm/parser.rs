//! SjASMPlus's own statements, its shorthand for several instructions, and its expressions.

use std::ops::Range;

use super::{IGNORED, REFUSED};
use crate::toolchain::Mistake;
use crate::toolchain::asmz80::encode::Part;
use crate::toolchain::asmz80::opcodes::instruction;
use crate::toolchain::asmz80::operand::{Operand, Register};
use crate::toolchain::asmz80::parser::Parser;
use crate::toolchain::asmz80::statement::Statement;
use crate::toolchain::assembly::expression::{Binary, Expression, Term, Unary};
use crate::toolchain::assembly::grammar::{Cursor, Grammar};
use crate::toolchain::assembly::tokens::Token;

const DEVICES: [&str; 3] = ["none", "zxspectrum48", "zxspectrum128"];
/// Stronger than any operator between two values.
const PREFIX_STRENGTH: u8 = 11;

impl Parser<'_> {
    /// `None` if the keyword is not one of this dialect's.
    pub(in crate::toolchain::asmz80) fn sjasm_statement(
        &mut self,
        keyword: &str,
        span: &Range<usize>,
    ) -> Result<Option<Statement>, Mistake> {
        Ok(Some(match keyword {
            "device" => {
                let device = self.cursor.name()?;
                if !DEVICES.contains(&device.text.to_ascii_lowercase().as_str()) {
                    let cause = format!("SjASMPlus's device {} is not a 48K Spectrum", device.text);
                    return Mistake::at(&device.span, cause);
                }
                self.skip()
            }
            "savesna" | "savetap" => match self.cursor.rest() {
                // A tape of chosen blocks has more operands, and names no entry.
                [_, _, rest @ ..] if rest.iter().all(|(token, _)| *token != Token::Sign(",")) => {
                    self.cursor.next += 2;
                    Statement::End(Some(self.expression()?))
                }
                _ => self.skip(),
            },
            "align" => {
                let unit = self.expression()?;
                let here = self.layout.here;
                let aligned = here.checked_next_multiple_of(self.layout.known_now(&unit)?.into());
                let count = Expression::number((aligned.unwrap_or(here) - here) as i64, unit.span);
                Statement::Space { count, fill: self.next_or(0)? }
            }
            "assert" => Statement::Assert(self.expression()?),
            "dz" | "dc" => {
                let mut items = self.list(Self::bytes)?;
                match keyword {
                    "dz" => items.push(vec![Part::Fixed(0)]),
                    _ => items.iter_mut().for_each(|item| mark_last(item)),
                }
                Statement::Code(items.into_iter().flatten().collect())
            }
            _ if IGNORED.contains(&keyword) => self.skip(),
            _ if REFUSED.contains(&keyword) => {
                let cause = format!("not supported: SjASMPlus's {}", keyword.to_uppercase());
                return Mistake::at(span, cause);
            }
            _ => return Ok(None),
        }))
    }

    fn skip(&mut self) -> Statement {
        self.cursor.next += self.cursor.rest().len();
        Statement::Empty
    }

    /// What SjASMPlus makes of operands, where that is not what pasmo does.
    pub(in crate::toolchain::asmz80) fn shorthand(
        mnemonic: &str,
        operands: &[Operand],
    ) -> Option<Vec<Part>> {
        use Operand::Register as Reg;
        use Register::{Af, Byte, Pair, ShadowAf};
        let each = |size| {
            let parts = operands.chunks(size).map(|operands| instruction(mnemonic, operands));
            Some(parts.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
        };
        match (mnemonic, operands) {
            // `sub a,b` is `sub a` and then `sub b`.
            ("push" | "pop" | "inc" | "dec" | "sub" | "and" | "or" | "xor" | "cp", [_, _, ..]) => {
                each(1)
            }
            ("ld", [_, _, _, _, ..]) => each(2),
            ("ld", &[Reg(Pair(to @ 0..=2, None)), Reg(Pair(from @ 0..=2, None))]) => {
                let half = |low| [to, from].map(|pair| Reg(Byte(2 * pair + low, None)));
                Some(
                    instruction("ld", &half(0))?
                        .into_iter()
                        .chain(instruction("ld", &half(1))?)
                        .collect(),
                )
            }
            ("ex", [Reg(Af)] | [Reg(Af), Reg(Af)]) => instruction("ex", &[Reg(Af), Reg(ShadowAf)]),
            ("ex", [Reg(Register::HL), Reg(Register::DE)]) => {
                instruction("ex", &[Reg(Register::DE), Reg(Register::HL)])
            }
            ("jp", &[Reg(pair)]) => instruction("jp", &[Operand::At(pair)]),
            _ => None,
        }
    }
}

/// DC sets the top bit of each text's last character.
fn mark_last(item: &mut [Part]) {
    if let Some(Part::Fixed(last)) = item.last_mut() {
        *last |= 0x80;
    }
}

/// Reads expressions with C's precedence.
pub(in crate::toolchain::asmz80) struct Expressions<'p, 'a>(pub &'p mut Parser<'a>);

impl<'a> Grammar<'a> for Expressions<'_, 'a> {
    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.0.cursor
    }

    fn infix(token: Token) -> Option<(Binary, u8)> {
        use Binary::*;
        let (operator, _) = Parser::infix(token)?;
        let strength = match operator {
            Either => 1,
            Both => 2,
            Or => 3,
            Xor => 4,
            And => 5,
            Equal | Unequal => 6,
            Less | AtMost | Greater | AtLeast => 7,
            ShiftLeft | ShiftRight => 8,
            Add | Subtract => 9,
            Multiply | Divide | Remainder => 10,
        };
        Some((operator, strength))
    }

    fn prefix(token: Token) -> Option<(Option<Unary>, u8)> {
        let is_not = matches!(token, Token::Word(word) if word.eq_ignore_ascii_case("not"));
        let operator = if is_not { Some(Unary::IsZero) } else { Parser::prefix(token)?.0 };
        Some((operator, PREFIX_STRENGTH))
    }

    fn atom(&mut self, token: Token<'a>, span: &Range<usize>) -> Result<Term, Mistake> {
        self.0.atom(token, span)
    }
}
