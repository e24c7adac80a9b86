//! INCLUDE and INCBIN.

use std::ops::Range;

use super::{Frame, Preprocessor};
use crate::toolchain::asmz80::Dialect;
use crate::toolchain::asmz80::lexer::leading_tokens;
use crate::toolchain::asmz80::macros::Text;
use crate::toolchain::asmz80::parser::Parser;
use crate::toolchain::asmz80::statement::{COMMA, Head};
use crate::toolchain::assembly::tokens::{Spanned, Token};
use crate::toolchain::include::MAX_INCLUDES;
use crate::toolchain::{IncludeError, Mistake};

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, line: &Text) -> Result<(), Mistake> {
        // A file's name needs no quotes, and then it need not be made of tokens.
        let tokens = leading_tokens(&line.text);
        let head = Head::of(&tokens, |_| false);
        self.layout.label(&head, &line.place)?;
        let after = head.statement.first().map_or(0, |(_, span)| span.end);
        let (name, extent) = match head.operands() {
            [(Token::Text(text), _), extent @ ..] => (&text[1..text.len() - 1], extent),
            _ => (line.text[after..].split(';').next().unwrap_or_default().trim(), &[][..]),
        };
        if head.keyword == "incbin" {
            let bytes = self.open(name, line, Self::read_binary)?;
            let part = self.part_of(bytes.len(), extent, &line.extent())?;
            return self.layout.embed(&bytes[part], line);
        }
        let was_whole = std::mem::replace(&mut self.is_whole, false);
        let source = self.open(name, line, |this, name, span| this.includes.enter(name, span))?;
        self.is_whole = was_whole;
        self.run(&self.layout.dialect.lines_of(&source), &mut Frame::default());
        self.includes.leave();
        Ok(())
    }

    /// SjASMPlus looks first beside the file that asks.
    fn open<T>(
        &mut self,
        name: &str,
        line: &Text,
        read: fn(&mut Self, &str, &Range<usize>) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        let is_included = self.layout.dialect == Dialect::Sjasm && *line.place.file != *self.main;
        let folder = line.place.file.rsplit_once(['/', '\\']).filter(|_| is_included);
        let beside =
            folder.map(|(folder, _)| read(self, &format!("{folder}/{name}"), &line.extent()));
        beside.filter(Result::is_ok).unwrap_or_else(|| read(self, name, &line.extent()))
    }

    fn read_binary(&mut self, name: &str, span: &Range<usize>) -> Result<Vec<u8>, Mistake> {
        self.binaries_read += 1;
        let is_allowed = self.binaries_read <= MAX_INCLUDES;
        let bytes = if is_allowed { (self.binary)(name) } else { Err(IncludeError::TooMany) };
        bytes.or_else(|why| Mistake::at(span, format!("cannot include {name}: {why}")))
    }

    /// What `, offset, length` selects of a file.
    fn part_of(
        &self,
        size: usize,
        extent: &[Spanned],
        span: &Range<usize>,
    ) -> Result<Range<usize>, Mistake> {
        let mut parser = Parser::new(extent, &self.layout);
        let start = usize::from(self.layout.known_now(&parser.next_or(0)?)?);
        let end = match parser.cursor.peek() {
            Some(COMMA) => start + usize::from(self.layout.known_now(&parser.next_or(0)?)?),
            _ => size,
        };
        parser.cursor.finish()?;
        if start.max(end) > size {
            return Mistake::at(span, format!("the file has only {size} bytes"));
        }
        Ok(start..end)
    }
}
