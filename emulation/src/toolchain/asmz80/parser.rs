//! Parses statements, operands and pasmo's expressions.

use std::ops::Range;

use super::encode::Part;
use super::layout::Layout;
use super::lexer::unquote;
use super::opcodes::{instruction, is_mnemonic};
use super::operand::{Operand, Register};
use super::statement::{COMMA, Head, Statement};
use super::{Dialect, sjasm};
use crate::toolchain::Mistake;
use crate::toolchain::assembly::Name;
use crate::toolchain::assembly::expression::{Binary, Expression, Term, Unary, truth};
use crate::toolchain::assembly::grammar::{Cursor, Grammar};
use crate::toolchain::assembly::tokens::{Spanned, Token, require_ascii};

/// In pasmo a sign binds more loosely than a sum or a comparison: `-1+2` is -3.
const SIGN_STRENGTH: u8 = 5;

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    /// Gives `$` and each name the meaning that it has at this line.
    pub layout: &'a Layout,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Spanned<'a>], layout: &'a Layout) -> Self {
        Self { cursor: Cursor::new(tokens), layout }
    }

    pub fn after_keyword(head: &Head<'a>, layout: &'a Layout) -> Self {
        let mut parser = Self::new(head.statement, layout);
        parser.cursor.next += 1;
        parser
    }

    /// Any statement but those that decide which lines are read. `keyword` is its first word.
    pub fn statement(&mut self, keyword: &str) -> Result<Statement, Mistake> {
        let (span, whole) = (self.cursor.span(), self.cursor.remainder());
        let word = match self.cursor.peek() {
            None => return Ok(Statement::Empty),
            Some(Token::Word(word)) => word,
            Some(_) => return self.cursor.expected("an instruction"),
        };
        self.cursor.next += 1;
        let statement = match keyword {
            "org" => {
                let address = self.expression()?;
                if self.is_sjasm() && self.cursor.take(",") {
                    self.page()?;
                }
                Statement::Origin(address)
            }
            "equ" => Statement::Equ(self.expression()?),
            "defl" => Statement::Defl(self.expression()?),
            "end" => Statement::End(self.cursor.peek().map(|_| self.expression()).transpose()?),
            "db" | "defb" | "defm" => {
                Statement::Code(self.list(Self::bytes)?.into_iter().flatten().collect())
            }
            "dw" | "defw" => Statement::Code(self.list(|this| this.expression().map(Part::Word))?),
            "ds" | "defs" => {
                let count = self.expression()?;
                let fill = match self.is_sjasm() && self.cursor.take(",") {
                    true => self.list(Self::bytes)?.concat(),
                    false => vec![Part::Byte(self.next_or(0)?)],
                };
                Statement::Space { count, fill }
            }
            "local" => Statement::Local(self.list(Self::name)?),
            // Every symbol is exported anyway.
            "public" => self.list(Self::name).map(|_| Statement::Empty)?,
            "proc" => Statement::Proc,
            "endp" => Statement::EndProc,
            _ if is_mnemonic(keyword) => {
                let mut parts = self.instruction(keyword, &whole)?;
                // Two commas part the operands of several instructions.
                while self.cursor.take(",") && self.cursor.take(",") {
                    parts.extend(self.instruction(keyword, &whole)?);
                }
                Statement::Code(parts)
            }
            _ if self.is_sjasm() => {
                let unknown = format!(
                    "unknown instruction `{word}`, or one of SjASMPlus's that is not supported"
                );
                self.sjasm_statement(keyword, &span)?
                    .map_or_else(|| Mistake::at(&span, unknown), Ok)?
            }
            _ => return Mistake::at(&span, format!("unknown instruction `{word}`")),
        };
        self.cursor.finish()?;
        Ok(statement)
    }

    fn is_sjasm(&self) -> bool {
        self.layout.dialect == Dialect::Sjasm
    }

    pub fn number_now(&mut self) -> Result<u16, Mistake> {
        let value = self.expression()?;
        self.layout.known_now(&value)
    }

    /// The expression after a comma, if there is one.
    pub fn next_or(&mut self, default: i64) -> Result<Expression, Mistake> {
        if self.cursor.take(",") {
            return self.expression();
        }
        Ok(Expression::number(default, self.cursor.span()))
    }

    pub fn list<T>(
        &mut self,
        item: impl Fn(&mut Self) -> Result<T, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        let mut items = vec![item(self)?];
        while self.cursor.take(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn name(&mut self) -> Result<Name, Mistake> {
        let Name { text, span } = self.cursor.name()?;
        if !self.may_be_name(&text) {
            return Mistake::at(&span, format!("`{text}` is a register, so it cannot be a name"));
        }
        Ok(Name { text, span })
    }

    /// SjASMPlus lets a label have a register's name. An operand that starts with it is the register.
    fn may_be_name(&self, word: &str) -> bool {
        self.is_sjasm() || Register::named(word).is_none()
    }

    /// An item of a DB. In SjASMPlus, a Z after a string adds a zero, and a C marks its last byte.
    pub fn bytes(&mut self) -> Result<Vec<Part>, Mistake> {
        let mut item = self.cursor.rest().split(|(token, _)| *token == COMMA);
        let (text, span, suffix) = match item.next() {
            Some([(Token::Text(text), span)]) => (text, span, ""),
            Some([(Token::Text(text), span), (Token::Word(suffix @ ("Z" | "C")), _)])
                if self.is_sjasm() =>
            {
                (text, span, *suffix)
            }
            _ => return Ok(vec![Part::Byte(self.expression()?)]),
        };
        self.cursor.next += 1 + suffix.len();
        let mut bytes = self.string(text, span)?;
        match (suffix, bytes.last_mut()) {
            ("Z", _) => bytes.push(0),
            ("C", Some(last)) => *last |= 0x80,
            _ => {}
        }
        Ok(bytes.into_iter().map(Part::Fixed).collect())
    }

    /// Both assemblers copy the bytes of UTF-8, which a Spectrum has no characters for.
    pub fn string(&self, text: &str, span: &Range<usize>) -> Result<Vec<u8>, Mistake> {
        if let Err(Mistake { span: part, cause }) = require_ascii(text) {
            self.layout
                .warnings
                .tolerate(&(span.start + part.start..span.start + part.end), cause)?;
        }
        Ok(unquote(text))
    }

    fn instruction(&mut self, mnemonic: &str, span: &Range<usize>) -> Result<Vec<Part>, Mistake> {
        let operands = self.operands(mnemonic)?;
        let (layout, is_sjasm) = (self.layout, self.is_sjasm());
        let encode = |operands: &[Operand]| {
            let shorthand = is_sjasm.then(|| sjasm::fake(mnemonic, operands, layout.syntax));
            shorthand.flatten().or_else(|| instruction(mnemonic, operands))
        };
        if let ("sub" | "xor", [Operand::Register(Register::A), _]) = (mnemonic, &operands[..])
            && is_sjasm
            && layout.syntax.lists_operands
        {
            layout
                .warnings
                .add(span, "in SjASMPlus this is two instructions, and the first clears A");
        }
        if let Some(parts) = encode(&operands) {
            return Ok(parts);
        }
        let fake = if is_sjasm { ", even in SjASMPlus's shorthand" } else { "" };
        let cause = format!("{} cannot take these operands{fake}", mnemonic.to_uppercase());
        let as_value = |operand| match operand {
            Operand::Memory(value) => Operand::Value(value),
            other => other,
        };
        match encode(&operands.into_iter().map(as_value).collect::<Vec<_>>()) {
            Some(parts) if !layout.warnings.is_strict => {
                layout.warnings.add(span, "what is in parentheses is a value here, not an address");
                Ok(parts)
            }
            _ => Mistake::at(span, cause),
        }
    }

    fn operands(&mut self, mnemonic: &str) -> Result<Vec<Operand>, Mistake> {
        let first = match (mnemonic, self.cursor.rest()) {
            ("jp" | "jr" | "call", [(Token::Word(word), _), (COMMA, _), ..])
            | ("ret", [(Token::Word(word), _)]) => {
                Operand::condition(if self.is_sjasm() { sjasm::condition(word) } else { word })
            }
            ("in", [(Token::Word("f" | "F"), _), ..]) => Some(Operand::Flags),
            _ => None,
        };
        let mut operands = Vec::from_iter(first);
        self.cursor.next += operands.len();
        while self.cursor.peek().is_some() {
            if self.is_sjasm() && matches!(self.cursor.rest(), [(COMMA, _), (COMMA, _), _, ..]) {
                return Ok(operands);
            } else if !operands.is_empty() && !self.cursor.take(",") {
                break;
            }
            operands.push(self.operand()?);
        }
        self.cursor.finish().map(|()| operands)
    }

    fn operand(&mut self) -> Result<Operand, Mistake> {
        if let Some(register) = self.register() {
            return Ok(Operand::Register(register));
        }
        let start = self.cursor.next;
        let close = match self.cursor.peek() {
            Some(Token::Sign("(")) => ")",
            Some(Token::Sign("[")) => "]",
            _ => return self.expression().map(Operand::Value),
        };
        self.cursor.next += 1;
        let operand = match (self.register(), self.cursor.peek()) {
            // The sign is the expression's own, so that `(ix-1+2)` is `(ix-3)` as in pasmo.
            (Some(Register::Pair(_, Some(prefix))), Some(Token::Sign("+" | "-"))) => {
                Operand::Indexed(prefix, self.expression()?)
            }
            (Some(register), _) => Operand::At(register),
            (None, _) => Operand::Memory(self.expression()?),
        };
        self.cursor.expect(close)?;
        if matches!(operand, Operand::Memory(_)) && self.cursor.peek().is_some_and(|t| t != COMMA) {
            // The parenthesis only opened an expression, as in `(base+1)*2`.
            self.cursor.next = start;
            return self.expression().map(Operand::Value);
        }
        Ok(operand)
    }

    fn register(&mut self) -> Option<Register> {
        let Token::Word(word) = self.cursor.peek()? else { return None };
        let half = self.is_sjasm().then(|| sjasm::half(word)).flatten();
        Register::named(half.unwrap_or(word)).inspect(|_| self.cursor.next += 1)
    }
}

fn spelling(token: Token) -> Option<String> {
    match token {
        Token::Sign(text) | Token::Word(text) => Some(text.to_ascii_lowercase()),
        _ => None,
    }
}

impl<'a> Grammar<'a> for Parser<'a> {
    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn expression(&mut self) -> Result<Expression, Mistake> {
        match self.layout.dialect {
            Dialect::Sjasm => sjasm::Expressions(self).expression(),
            _ => {
                self.cursor.terms = 0;
                self.choice()
            }
        }
    }

    fn infix(token: Token) -> Option<(Binary, u8)> {
        Some(match spelling(token)?.as_str() {
            "||" => (Binary::Either, 1),
            "&&" => (Binary::Both, 2),
            "|" | "or" => (Binary::Or, 3),
            "^" | "xor" => (Binary::Xor, 3),
            "&" | "and" => (Binary::And, 4),
            "=" | "==" | "eq" => (Binary::Equal, 6),
            "!=" | "<>" | "ne" => (Binary::Unequal, 6),
            "<" | "lt" => (Binary::Less, 6),
            "<=" | "le" => (Binary::AtMost, 6),
            ">" | "gt" => (Binary::Greater, 6),
            ">=" | "ge" => (Binary::AtLeast, 6),
            "+" => (Binary::Add, 7),
            "-" => (Binary::Subtract, 7),
            "*" => (Binary::Multiply, 8),
            "/" => (Binary::Divide, 8),
            "%" | "mod" => (Binary::Remainder, 8),
            "<<" | "shl" => (Binary::ShiftLeft, 8),
            ">>" | "shr" => (Binary::ShiftRight, 8),
            _ => return None,
        })
    }

    fn prefix(token: Token) -> Option<(Option<Unary>, u8)> {
        Some(match spelling(token)?.as_str() {
            "low" => (Some(Unary::LowByte), 0),
            "high" => (Some(Unary::HighByte), 0),
            "+" => (None, SIGN_STRENGTH),
            "-" => (Some(Unary::Negate), SIGN_STRENGTH),
            "~" | "not" => (Some(Unary::Invert), SIGN_STRENGTH),
            "!" => (Some(Unary::IsZero), SIGN_STRENGTH),
            _ => return None,
        })
    }

    fn atom(&mut self, token: Token<'a>, span: &Range<usize>) -> Result<Term, Mistake> {
        let number = |value| Ok(Term::Number { value, wide: false });
        match token {
            Token::Sign("$") => number(self.layout.here as i64),
            Token::Text(text) => Self::character(&self.string(text, span)?, span),
            Token::Word(word) if word.eq_ignore_ascii_case("defined") => {
                let name = self.name()?;
                number(truth(self.layout.is_defined(&name.text)))
            }
            Token::Word(word) if word.eq_ignore_ascii_case("nul") => {
                let skipped = self.cursor.rest().len();
                self.cursor.next += skipped;
                number(truth(skipped == 0))
            }
            Token::Word(word) if self.may_be_name(word) => {
                Ok(Term::Symbol(self.layout.refer_to(word)))
            }
            _ => Mistake::at(span, "expected a value"),
        }
    }
}
