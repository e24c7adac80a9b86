//! Parses one line into a label and a statement.

use std::ops::Range;

use super::lexer::tokens;
use crate::cpu::mos6502::opcodes::{Mode, Operation};
use crate::toolchain::assembly::Name;
use crate::toolchain::assembly::expression::{Binary, Expression, Term, Unary};
use crate::toolchain::assembly::grammar::{Cursor, Grammar};
use crate::toolchain::assembly::tokens::Token;
use crate::toolchain::{Mistake, WordKind, mads};

#[derive(Debug)]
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
    Space {
        count: Expression,
        fill: Option<Expression>,
    },
    Include(String),
    /// The web emulator's own instruction, with its operand.
    Wdm(Expression),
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
    parse_own(line, owner).map_err(|mistake| other_dialect(line).unwrap_or(mistake))
}

/// Says so if a line that does not parse was written for another assembler.
fn other_dialect(line: &str) -> Option<Mistake> {
    let mut words = line.split(';').next()?.split_whitespace().take(2);
    let word = words.find(|word| mads::is_foreign_word(&word.to_ascii_lowercase()))?;
    let cause = format!(
        "`{word}` is not in the lab dialect. The Atari also takes MADS source, which has an `org`; \
         build ATasm, MAC/65 or ca65 source with its own assembler"
    );
    line.find(word).map(|start| Mistake { span: start..start + word.len(), cause })
}

/// What a line that does not parse was to define, so that its uses are not reported too.
pub(super) fn salvage(line: &str, owner: &str) -> Parsed {
    let name = match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["define", name, ..] => Some(name),
        [first, ..] => first.split_once(':').map(|(label, _)| label),
        [] => None,
    };
    let parsed = |name: &str| match line.contains("define") {
        true => parse_own(&format!("define {name} 0"), owner).ok(),
        false => parse_own(&format!("{name}:"), owner).ok(),
    };
    name.and_then(parsed).unwrap_or(Parsed { label: None, statement: None, span: 0..0 })
}

fn parse_own(line: &str, owner: &str) -> Result<Parsed, Mistake> {
    let tokens = tokens(line)?;
    let mut parser = Parser { cursor: Cursor::new(&tokens), owner };
    let mut label = None;
    if let [(Token::Word(word), _), (Token::Sign(":"), _), ..] = tokens[..] {
        label = Some(parser.name()?);
        parser.cursor.next += 1;
        if !word.starts_with('@') {
            parser.owner = word;
        }
    }
    let span = parser.cursor.remainder();
    let statement = parser.cursor.peek().map(|_| parser.statement()).transpose()?;
    parser.cursor.finish()?;
    Ok(Parsed { label, statement, span })
}

/// What a word in lower case is, if a statement can begin with it.
pub(crate) fn word_kind(word: &str) -> Option<WordKind> {
    match word {
        "define" => Some(WordKind::Definer),
        "wdm" => Some(WordKind::Keyword),
        "dcb" | "dcw" | "dsb" | "include" => Some(WordKind::Directive),
        _ => Operation::from_mnemonic(word).map(|_| WordKind::Keyword),
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    owner: &'a str,
}

impl Parser<'_> {
    fn statement(&mut self) -> Result<Statement, Mistake> {
        if self.cursor.take("*") {
            self.cursor.expect("=")?;
            return Ok(Statement::Origin(self.expression()?));
        }
        let Some(Token::Word(word)) = self.cursor.peek() else {
            return self.cursor.expected("an instruction");
        };
        let span = self.cursor.span();
        self.cursor.next += 1;
        Ok(match word.to_ascii_lowercase().as_str() {
            "define" => Statement::Define(self.name()?, self.expression()?),
            "dcb" => Statement::Bytes(self.list()?),
            "dcw" => Statement::Words(self.list()?),
            "dsb" => Statement::Space {
                count: self.expression()?,
                fill: self.cursor.take(",").then(|| self.expression()).transpose()?,
            },
            "wdm" => {
                self.cursor.take("#");
                Statement::Wdm(self.expression()?)
            }
            "include" => {
                let Some(Token::Text(file)) = self.cursor.peek() else {
                    return self.cursor.expected("a file name in quotes");
                };
                self.cursor.next += 1;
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
        let names_accumulator = matches!(self.cursor.rest(), [(Token::Word("A" | "a"), _)]);
        if names_accumulator && operation.opcode(Mode::Acc).is_some() {
            self.cursor.next += 1;
        }
        if self.cursor.peek().is_none() {
            return Ok(None);
        }
        if self.cursor.take("#") {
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
        } else if self.cursor.take(",") {
            return self.cursor.expected("X or Y");
        } else {
            Notation::Direct
        };
        Ok(Some((notation, address)))
    }

    /// Backs off if the parenthesis only opens an expression, as in `(BASE+1)*2`.
    fn indirect(&mut self) -> Result<Option<(Notation, Expression)>, Mistake> {
        let start = self.cursor.next;
        if !self.cursor.take("(") {
            return Ok(None);
        }
        let pointer = self.expression()?;
        let pre_indexed = self.take_index("x");
        self.cursor.expect(")")?;
        let notation = if pre_indexed {
            Notation::IndirectX
        } else if self.take_index("y") {
            Notation::IndirectY
        } else if matches!(self.cursor.peek(), None | Some(Token::Sign(","))) {
            Notation::Indirect
        } else {
            self.cursor.next = start;
            return Ok(None);
        };
        Ok(Some((notation, pointer)))
    }

    /// Items between commas, any of which may be missing. A string stands for its characters.
    fn list(&mut self) -> Result<Vec<Expression>, Mistake> {
        let mut items = Vec::new();
        loop {
            match self.cursor.peek() {
                Some(Token::Text(text)) if text.len() > 1 => {
                    let span = self.cursor.span();
                    items.extend(
                        text.bytes().map(|byte| Expression::number(byte.into(), span.clone())),
                    );
                    self.cursor.next += 1;
                }
                None | Some(Token::Sign(",")) => {}
                _ => items.push(self.expression()?),
            }
            if !self.cursor.take(",") {
                return Ok(items);
            }
        }
    }

    fn name(&mut self) -> Result<Name, Mistake> {
        self.cursor.name().map(|name| Name { text: self.qualified(&name.text), ..name })
    }

    fn qualified(&self, word: &str) -> String {
        if word.starts_with('@') { format!("{}{word}", self.owner) } else { word.to_owned() }
    }

    fn take_index(&mut self, register: &str) -> bool {
        let found = matches!(
            self.cursor.rest(),
            [(Token::Sign(","), _), (Token::Word(word), _), ..] if word.eq_ignore_ascii_case(register)
        );
        self.cursor.next += 2 * usize::from(found);
        found
    }
}

impl<'a> Grammar<'a> for Parser<'a> {
    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    /// The order is C's.
    fn infix(token: Token) -> Option<(Binary, u8)> {
        let Token::Sign(sign) = token else { return None };
        Some(match sign {
            "|" => (Binary::Or, 1),
            "^" => (Binary::Xor, 2),
            "&" => (Binary::And, 3),
            "<<" => (Binary::ShiftLeft, 4),
            ">>" => (Binary::ShiftRight, 4),
            "+" => (Binary::Add, 5),
            "-" => (Binary::Subtract, 5),
            "*" => (Binary::Multiply, 6),
            "/" => (Binary::Divide, 6),
            _ => return None,
        })
    }

    fn prefix(token: Token) -> Option<(Option<Unary>, u8)> {
        // `#>table+256` means the high byte of the sum, so `<` and `>` bind loosest.
        Some(match token {
            Token::Sign("<") => (Some(Unary::LowByte), 0),
            Token::Sign(">") => (Some(Unary::HighByte), 0),
            Token::Sign("-") => (Some(Unary::Negate), u8::MAX),
            Token::Sign("~") => (Some(Unary::Invert), u8::MAX),
            _ => return None,
        })
    }

    fn atom(&mut self, token: Token<'a>, span: &Range<usize>) -> Result<Term, Mistake> {
        match token {
            Token::Word(word) => Ok(Term::Symbol(self.qualified(word))),
            Token::Text(text) => Self::character(text.as_bytes(), span),
            Token::Sign("*") => Ok(Term::Here),
            _ => Mistake::at(span, "expected a value"),
        }
    }
}
