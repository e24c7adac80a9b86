//! SjASMPlus's own statements, and its expressions.

use std::ops::Range;

use super::lines::OPERAND;
use super::{IGNORED, REFUSED};
use crate::toolchain::Mistake;
use crate::toolchain::asmz80::encode::Part;
use crate::toolchain::asmz80::lexer::unquote;
use crate::toolchain::asmz80::parser::Parser;
use crate::toolchain::asmz80::statement::Statement;
use crate::toolchain::assembly::expression::{Binary, Expression, Term, Unary, truth};
use crate::toolchain::assembly::grammar::{Cursor, Grammar};
use crate::toolchain::assembly::tokens::Token;

/// Stronger than any operator between two values.
const PREFIX_STRENGTH: u8 = 12;

impl Parser<'_> {
    /// `None` if the keyword is not one of this dialect's.
    pub(in crate::toolchain::asmz80) fn sjasm_statement(
        &mut self,
        keyword: &str,
        span: &Range<usize>,
    ) -> Result<Option<Statement>, Mistake> {
        Ok(Some(match keyword {
            "device" => self.device().map(|()| self.skip())?,
            "slot" => self.choose_slot().map(|()| Statement::Empty)?,
            "page" => self.page().map(|()| Statement::Empty)?,
            "mmu" => {
                self.map_page()?;
                let address = self.cursor.take(",").then(|| self.expression()).transpose()?;
                address.map_or(Statement::Empty, Statement::Origin)
            }
            "savesna" | "savetap" | "tapout" | "tapend" => self.save(keyword)?,
            OPERAND => Statement::Operand,
            "align" => {
                let unit = match self.cursor.peek() {
                    Some(_) => self.expression()?,
                    None => Expression::number(4, span.clone()),
                };
                let here = self.layout.here;
                let aligned = here.checked_next_multiple_of(self.layout.known_now(&unit)?.into());
                let count = Expression::number((aligned.unwrap_or(here) - here) as i64, unit.span);
                Statement::Space { count, fill: vec![Part::Byte(self.next_or(0)?)] }
            }
            "assert" => Statement::Assert(self.expression()?),
            "disp" => Statement::Displace(self.expression()?),
            "ent" => Statement::EndDisplace,
            "module" => Statement::Module(self.cursor.name()?),
            "endmodule" => Statement::EndModule,
            "ends" => return Mistake::at(span, "this ENDS has no STRUCT"),
            "dd" | "d24" => {
                let parts = |value: Expression| {
                    let by = Expression::number(16, value.span.clone());
                    let high = combined(Binary::ShiftRight, value.clone(), by);
                    let high = if keyword == "dd" { Part::Word(high) } else { Part::Byte(high) };
                    [Part::Word(value), high]
                };
                Statement::Code(self.list(Self::expression)?.into_iter().flat_map(parts).collect())
            }
            "abyte" | "abytez" | "abytec" => {
                let addend = self.expression()?;
                self.cursor.take(",");
                let item = if keyword == "abytec" { Self::marked_bytes } else { Self::bytes };
                let bytes =
                    self.list(item)?.into_iter().flatten().filter_map(|it| it.into_byte(span));
                let sums = bytes.map(|it| Part::Byte(combined(Binary::Add, it, addend.clone())));
                Statement::Code(
                    sums.chain((keyword == "abytez").then_some(Part::Fixed(0))).collect(),
                )
            }
            "dz" => {
                Statement::Code([self.list(Self::bytes)?.concat(), vec![Part::Fixed(0)]].concat())
            }
            "dc" => Statement::Code(self.list(Self::marked_bytes)?.concat()),
            "dp" => {
                let bytes = self.list(Self::bytes)?.concat();
                let count = Part::Byte(Expression::number(bytes.len() as i64, span.clone()));
                Statement::Code([vec![count], bytes].concat())
            }
            _ if IGNORED.contains(&keyword) => self.skip(),
            _ if REFUSED.contains(&keyword) => {
                let cause = format!("not supported: SjASMPlus's {}", keyword.to_uppercase());
                return Mistake::at(span, cause);
            }
            _ => return Ok(None),
        }))
    }

    /// An item of a DC, which sets the top bit of a string's last character. `'a'` is no string.
    fn marked_bytes(&mut self) -> Result<Vec<Part>, Mistake> {
        let is_plain = matches!(self.cursor.peek(), Some(Token::Text(it)) if it.starts_with('\''));
        let mut item = self.bytes()?;
        let is_string = !is_plain || item.len() > 1;
        if let (Some(Part::Fixed(last)), true) = (item.last_mut(), is_string) {
            *last |= 0x80;
        }
        Ok(item)
    }

    fn skip(&mut self) -> Statement {
        self.cursor.next += self.cursor.rest().len();
        Statement::Empty
    }
}

fn combined(operator: Binary, left: Expression, right: Expression) -> Expression {
    Expression { span: left.span.clone(), term: Term::Binary(operator, Box::new([left, right])) }
}

/// Reads expressions with C's precedence.
pub(in crate::toolchain::asmz80) struct Expressions<'p, 'a>(pub &'p mut Parser<'a>);

impl<'a> Grammar<'a> for Expressions<'_, 'a> {
    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.0.cursor
    }

    fn infix(token: Token) -> Option<(Binary, u8)> {
        use Binary::*;
        let operator = match token {
            Token::Sign(">>>") => ShiftDown,
            Token::Sign("<?") => Least,
            Token::Sign(">?") => Greatest,
            _ => Parser::infix(token)?.0,
        };
        let strength = match operator {
            Either => 1,
            Both => 2,
            Or => 3,
            Xor => 4,
            And => 5,
            Equal | Unequal => 6,
            Less | AtMost | Greater | AtLeast => 7,
            Least | Greatest => 8,
            ShiftLeft | ShiftRight | ShiftDown => 9,
            Add | Subtract => 10,
            Multiply | Divide | Remainder => 11,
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
        let number = |value| Ok(Term::Number { value, wide: false });
        let is_name_next = matches!(self.0.cursor.peek(), Some(Token::Word(_)));
        match token {
            Token::Text(text) if (2..=4).contains(&unquote(text).len()) => {
                let bytes = self.0.string(text, span)?;
                number(bytes.into_iter().fold(0, |value, byte| value << 8 | i64::from(byte)))
            }
            Token::Word("exist" | "EXIST") if is_name_next => {
                number(truth(self.0.layout.exists(&self.0.name()?.text)))
            }
            // These are pasmo's operators, and here ordinary names.
            Token::Word(word)
                if ["nul", "defined"].iter().any(|it| it.eq_ignore_ascii_case(word)) =>
            {
                Ok(Term::Symbol(self.0.layout.refer_to(word)))
            }
            _ => self.0.atom(token, span),
        }
    }
}
