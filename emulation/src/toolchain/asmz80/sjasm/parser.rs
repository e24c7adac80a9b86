//! SjASMPlus's own statements, and its expressions.

use std::ops::Range;

use super::{IGNORED, REFUSED};
use crate::toolchain::Mistake;
use crate::toolchain::asmz80::encode::Part;
use crate::toolchain::asmz80::lexer::unquote;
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
                    let entry = self.expression()?;
                    if keyword == "savesna" {
                        Statement::Snapshot(entry)
                    } else {
                        Statement::End(Some(entry))
                    }
                }
                _ => self.skip(),
            },
            "align" => {
                let unit = match self.cursor.peek() {
                    Some(_) => self.expression()?,
                    None => Expression::number(4, span.clone()),
                };
                let here = self.layout.here;
                let aligned = here.checked_next_multiple_of(self.layout.known_now(&unit)?.into());
                let count = Expression::number((aligned.unwrap_or(here) - here) as i64, unit.span);
                Statement::Space { count, fill: self.next_or(0)? }
            }
            "assert" => Statement::Assert(self.expression()?),
            "disp" => Statement::Displace(self.expression()?),
            "ent" => Statement::EndDisplace,
            "module" => Statement::Module(self.cursor.name()?),
            "endmodule" => Statement::EndModule,
            "ends" => return Mistake::at(span, "this ENDS has no STRUCT"),
            "dd" => {
                let words = |value: Expression| {
                    let by = Expression::number(16, value.span.clone());
                    [value.clone(), combined(Binary::ShiftRight, value, by)].map(Part::Word)
                };
                Statement::Code(self.list(Self::expression)?.into_iter().flat_map(words).collect())
            }
            "abyte" | "abytez" => {
                let addend = self.expression()?;
                let mut parts = Vec::new();
                for part in self.list(Self::bytes)?.into_iter().flatten() {
                    let value = match part {
                        Part::Fixed(byte) => Expression::number(byte.into(), addend.span.clone()),
                        Part::Byte(value) => value,
                        _ => unreachable!("a list of bytes has no other parts"),
                    };
                    parts.push(Part::Byte(combined(Binary::Add, value, addend.clone())));
                }
                parts.extend((keyword == "abytez").then_some(Part::Fixed(0)));
                Statement::Code(parts)
            }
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
}

fn combined(operator: Binary, left: Expression, right: Expression) -> Expression {
    Expression { span: left.span.clone(), term: Term::Binary(operator, Box::new([left, right])) }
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
        let operator = match token {
            Token::Word(word) if word.eq_ignore_ascii_case("not") => Some(Unary::IsZero),
            Token::Word(word) if word.eq_ignore_ascii_case("abs") => Some(Unary::Absolute),
            _ => Parser::prefix(token)?.0,
        };
        Some((operator, PREFIX_STRENGTH))
    }

    fn atom(&mut self, token: Token<'a>, span: &Range<usize>) -> Result<Term, Mistake> {
        match token {
            Token::Text(text) if let [high, low] = unquote(text)[..] => {
                Ok(Term::Number { value: u16::from_be_bytes([high, low]).into(), wide: false })
            }
            _ => self.0.atom(token, span),
        }
    }
}
