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
        let source = self.open(name, line, |this, name| this.includes.open(name))?;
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
        read: fn(&mut Self, &str) -> Result<T, IncludeError>,
    ) -> Result<T, Mistake> {
        let is_included = self.layout.dialect == Dialect::Sjasm && *line.place.file != *self.main;
        let folder = line.place.file.rsplit_once(['/', '\\']).filter(|_| is_included);
        let found = match folder.map(|(folder, _)| read(self, &format!("{folder}/{name}"))) {
            Some(Err(why)) if !why.is_missing() => read(self, name).or(Err(why)),
            Some(Ok(beside)) => Ok(beside),
            _ => read(self, name),
        };
        found.or_else(|why| Mistake::at(&line.extent(), format!("cannot include {name}: {why}")))
    }

    fn read_binary(&mut self, name: &str) -> Result<Vec<u8>, IncludeError> {
        self.binaries_read += 1;
        let is_allowed = self.binaries_read <= MAX_INCLUDES;
        if is_allowed { (self.binary)(name) } else { Err(IncludeError::TooMany) }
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
