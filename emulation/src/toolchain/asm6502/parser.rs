//! Parses one line into a label and a statement.

use std::ops::Range;

use super::Mistake;
use super::expression::{Binary, Expression, Term, Unary};
use super::lexer::{Token, tokens};
use crate::cpu::mos6502::opcodes::{Mode, Operation};

/// Bounds the recursion of parsing and evaluating.
const MAX_TERMS: usize = 64;

#[derive(Debug)]
pub(super) struct Name {
    pub text: String,
    pub span: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Parsed {
    pub label: Option<Name>,
    pub statement: Option<Statement>,
    /// The statement's extent in the line.
    pub span: Range<usize>,
}

#[derive(Debug)]
pub(super) enum Statement {
    Instruction(Operation, Option<(Notation, Expression)>),
    Define(Name, Expression),
    Origin(Expression),
    Bytes(Vec<Expression>),
    Words(Vec<Expression>),
    Space { count: Expression, fill: Option<Expression> },
    Include(String),
}

/// How an operand is written. Its width, and so its exact mode, is settled later.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Notation {
    Immediate,
    Direct,
    DirectX,
    DirectY,
    Indirect,
    IndirectX,
    IndirectY,
}

/// Parses a line. `owner` is the latest ordinary label, to which `@local` names belong.
pub(super) fn parse(line: &str, owner: &str) -> Result<Parsed, Mistake> {
    let tokens = tokens(line)?;
    let end = tokens.last().map_or(0, |(_, span)| span.end);
    let mut parser = Parser { tokens: &tokens, next: 0, end, owner, terms: 0 };
    let mut label = None;
    if let [(Token::Word(word), _), (Token::Sign(":"), _), ..] = tokens[..] {
        label = Some(parser.name()?);
        parser.next += 1;
        if !word.starts_with('@') {
            parser.owner = word;
        }
    }
    let span = parser.span().start..end;
    let statement = parser.peek().map(|_| parser.statement()).transpose()?;
    match parser.peek() {
        None => Ok(Parsed { label, statement, span }),
        Some(_) => parser.expected("the end of the line, or `;` before a comment"),
    }
}

/// Whether a statement can begin with this word.
pub(super) fn is_keyword(word: &str) -> bool {
    let directives = ["define", "dcb", "dcw", "dsb", "include"];
    Operation::from_mnemonic(word).is_some()
        || directives.iter().any(|directive| directive.eq_ignore_ascii_case(word))
}

struct Parser<'a> {
    tokens: &'a [(Token<'a>, Range<usize>)],
    next: usize,
    end: usize,
    owner: &'a str,
    terms: usize,
}

impl<'a> Parser<'a> {
    fn statement(&mut self) -> Result<Statement, Mistake> {
        if self.take("*") {
            self.expect("=")?;
            return Ok(Statement::Origin(self.expression()?));
        }
        let Some(Token::Word(word)) = self.peek() else { return self.expected("an instruction") };
        let span = self.span();
        self.next += 1;
        Ok(match word.to_ascii_lowercase().as_str() {
            "define" => Statement::Define(self.name()?, self.expression()?),
            "dcb" => Statement::Bytes(self.list()?),
            "dcw" => Statement::Words(self.list()?),
            "dsb" => Statement::Space {
                count: self.expression()?,
                fill: self.take(",").then(|| self.expression()).transpose()?,
            },
            "include" => {
                let Some(Token::Text(file)) = self.peek() else {
                    return self.expected("a file name in quotes");
                };
                self.next += 1;
                Statement::Include(file.to_owned())
            }
            _ => match Operation::from_mnemonic(word) {
                Some(operation) => Statement::Instruction(operation, self.operand(operation)?),
                None => {
                    let cause = format!("unknown instruction `{word}` (a label needs a colon)");
                    return Mistake::at(&span, cause);
                }
            },
        })
    }

    fn operand(&mut self, operation: Operation) -> Result<Option<(Notation, Expression)>, Mistake> {
        let names_accumulator = matches!(self.tokens[self.next..], [(Token::Word("A" | "a"), _)]);
        if names_accumulator && operation.opcode(Mode::Acc).is_some() {
            self.next += 1;
        }
        if self.peek().is_none() {
            return Ok(None);
        }
        if self.take("#") {
            return Ok(Some((Notation::Immediate, self.expression()?)));
        }
        if let Some(indirect) = self.indirect()? {
            return Ok(Some(indirect));
        }
        let address = self.expression()?;
        let notation = if self.take_index("x") {
            Notation::DirectX
        } else if self.take_index("y") {
            Notation::DirectY
        } else if self.take(",") {
            return self.expected("X or Y");
        } else {
            Notation::Direct
        };
        Ok(Some((notation, address)))
    }

    /// Backs off if the parenthesis only opens an expression, as in `(BASE+1)*2`.
    fn indirect(&mut self) -> Result<Option<(Notation, Expression)>, Mistake> {
        let start = self.next;
        if !self.take("(") {
            return Ok(None);
        }
        let pointer = self.expression()?;
        let pre_indexed = self.take_index("x");
        self.expect(")")?;
        let notation = if pre_indexed {
            Notation::IndirectX
        } else if self.take_index("y") {
            Notation::IndirectY
        } else if matches!(self.peek(), None | Some(Token::Sign(","))) {
            Notation::Indirect
        } else {
            self.next = start;
            return Ok(None);
        };
        Ok(Some((notation, pointer)))
    }

    /// Items between commas, a trailing one allowed. A string stands for its characters.
    fn list(&mut self) -> Result<Vec<Expression>, Mistake> {
        let mut items = Vec::new();
        loop {
            match self.peek() {
                Some(Token::Text(text)) if text.len() > 1 => {
                    let span = self.span();
                    items.extend(text.bytes().map(|byte| Expression {
                        term: Term::Number { value: byte.into(), wide: false },
                        span: span.clone(),
                    }));
                    self.next += 1;
                }
                _ => items.push(self.expression()?),
            }
            if !self.take(",") || self.peek().is_none() {
                return Ok(items);
            }
        }
    }

    fn expression(&mut self) -> Result<Expression, Mistake> {
        self.terms = 0;
        self.binding_tighter_than(0)
    }

    fn binding_tighter_than(&mut self, floor: u8) -> Result<Expression, Mistake> {
        let mut left = self.term()?;
        while let Some(Token::Sign(sign)) = self.peek()
            && let Some((operator, strength)) = Binary::from_sign(sign)
            && strength > floor
        {
            self.next += 1;
            let right = self.binding_tighter_than(strength)?;
            let span = left.span.start..right.span.end;
            left = Expression { term: Term::Binary(operator, Box::new([left, right])), span };
        }
        Ok(left)
    }

    fn term(&mut self) -> Result<Expression, Mistake> {
        let start = self.span();
        self.terms += 1;
        if self.terms > MAX_TERMS {
            return Mistake::at(&start, format!("an expression has at most {MAX_TERMS} terms"));
        }
        let Some(token) = self.peek() else { return self.expected("a value") };
        self.next += 1;
        let term = match token {
            Token::Number { value, wide } => Term::Number { value, wide },
            Token::Word(word) => Term::Symbol(self.qualified(word)),
            Token::Text(text) => match text.as_bytes() {
                &[byte] => Term::Number { value: byte.into(), wide: false },
                _ => return Mistake::at(&start, "only one character fits here"),
            },
            Token::Sign("*") => Term::Here,
            Token::Sign("(") => {
                let inner = self.binding_tighter_than(0)?;
                self.expect(")")?;
                inner.term
            }
            Token::Sign(sign) => {
                let Some(operator) = Unary::from_sign(sign) else {
                    return Mistake::at(&start, "expected a value");
                };
                // `#>table+256` means the high byte of the sum, so `<` and `>` bind loosest.
                let floor = if operator.selects_byte() { 0 } else { u8::MAX };
                Term::Unary(operator, Box::new(self.binding_tighter_than(floor)?))
            }
        };
        Ok(Expression { term, span: start.start..self.tokens[self.next - 1].1.end })
    }

    fn name(&mut self) -> Result<Name, Mistake> {
        let Some(Token::Word(word)) = self.peek() else { return self.expected("a name") };
        let name = Name { text: self.qualified(word), span: self.span() };
        self.next += 1;
        Ok(name)
    }

    fn qualified(&self, word: &str) -> String {
        if word.starts_with('@') { format!("{}{word}", self.owner) } else { word.to_owned() }
    }

    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.get(self.next).map(|&(token, _)| token)
    }

    fn span(&self) -> Range<usize> {
        self.tokens.get(self.next).map_or(self.end..self.end, |(_, span)| span.clone())
    }

    fn take(&mut self, sign: &str) -> bool {
        let found = self.peek() == Some(Token::Sign(sign));
        self.next += usize::from(found);
        found
    }

    fn take_index(&mut self, register: &str) -> bool {
        let found = matches!(
            self.tokens[self.next..],
            [(Token::Sign(","), _), (Token::Word(word), _), ..] if word.eq_ignore_ascii_case(register)
        );
        self.next += 2 * usize::from(found);
        found
    }

    fn expect(&mut self, sign: &str) -> Result<(), Mistake> {
        if self.take(sign) { Ok(()) } else { self.expected(&format!("`{sign}`")) }
    }

    fn expected<T>(&self, what: &str) -> Result<T, Mistake> {
        Mistake::at(&self.span(), format!("expected {what}"))
    }
}
