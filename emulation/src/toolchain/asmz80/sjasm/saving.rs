//! SAVESNA, SAVETAP and TAPOUT, which say how a program is to start.

use crate::toolchain::Mistake;
use crate::toolchain::asmz80::lexer::unquote;
use crate::toolchain::asmz80::parser::Parser;
use crate::toolchain::asmz80::statement::{COMMA, Statement};
use crate::toolchain::assembly::expression::Expression;
use crate::toolchain::assembly::grammar::Grammar;
use crate::toolchain::assembly::tokens::Token;

/// In the order of their codes in a header.
const KINDS: [&str; 4] = ["basic", "numbers", "chars", "code"];

pub(in crate::toolchain::asmz80) enum Save {
    /// All of memory as it stands, to start here, or else where END says.
    Memory {
        entry: Option<Expression>,
        is_snapshot: bool,
    },
    /// A part of memory, as a file with this kind and name, or as a bare block. The values are its
    /// start and length, and then whatever else is given.
    Block {
        header: Option<(u8, Vec<u8>)>,
        values: Vec<Expression>,
    },
    /// What is assembled from here on is a block with this flag.
    Open(Expression),
    Close,
}

impl Parser<'_> {
    pub(super) fn save(&mut self, keyword: &str) -> Result<Statement, Mistake> {
        // No file is written, so its name does not matter.
        self.cursor.next += self.cursor.rest().iter().take_while(|it| it.0 != COMMA).count();
        let kind = match self.cursor.rest() {
            [_, (Token::Word(kind), _), (COMMA, _), ..] => Some(kind.to_ascii_lowercase()),
            _ => None,
        };
        Ok(Statement::Save(match (keyword, kind) {
            ("tapend", _) => Save::Close,
            ("tapout", _) => Save::Open(self.next_or(0xFF)?),
            ("savetap", Some(kind)) => self.block(&kind)?,
            _ => {
                let entry = self.cursor.take(",").then(|| self.expression()).transpose()?;
                Save::Memory { entry, is_snapshot: keyword == "savesna" }
            }
        }))
    }

    fn block(&mut self, kind: &str) -> Result<Save, Mistake> {
        self.cursor.next += 1;
        let code = KINDS.iter().position(|known| *known == kind);
        if code.is_none() && kind != "headless" {
            return self.cursor.expected("BASIC, CODE, NUMBERS, CHARS or HEADLESS");
        }
        self.cursor.next += 2;
        let header = code.map(|code| Ok((code as u8, self.file_name()?))).transpose()?;
        let mut values = vec![self.expression()?];
        self.cursor.expect(",")?;
        values.extend(self.list(Self::expression)?);
        Ok(Save::Block { header, values })
    }

    fn file_name(&mut self) -> Result<Vec<u8>, Mistake> {
        let name = match self.cursor.peek() {
            Some(Token::Text(text)) => unquote(text),
            Some(Token::Word(word)) => word.into(),
            _ => return self.cursor.expected("a name"),
        };
        self.cursor.next += 1;
        self.cursor.expect(",").map(|()| name)
    }
}
