//! INCLUDE, INCBIN and INCHOB.

use std::ops::Range;

use super::{Frame, Preprocessor};
use crate::toolchain::asmz80::Dialect;
use crate::toolchain::asmz80::lexer::{leading_tokens, tokens};
use crate::toolchain::asmz80::macros::Text;
use crate::toolchain::asmz80::parser::Parser;
use crate::toolchain::asmz80::statement::{COMMA, Head};
use crate::toolchain::assembly::grammar::Grammar;
use crate::toolchain::assembly::tokens::Token;
use crate::toolchain::include::MAX_INCLUDES;
use crate::toolchain::{IncludeError, Mistake};

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, line: &Text) -> Result<(), Mistake> {
        // A file's name needs no quotes, and then it need not be made of tokens.
        let is_sjasm = self.layout.dialect == Dialect::Sjasm;
        let leading = leading_tokens(&line.text);
        let head = Head::of(&leading, |_| is_sjasm);
        self.layout.label(&head, &line.place)?;
        let after = head.statement.first().map_or(0, |(_, span)| span.end);
        let written = line.text[after..].split(';').next().unwrap_or_default().trim();
        let (name, extent) = match head.operands() {
            [(Token::Text(text), span), ..] => (&text[1..text.len() - 1], &line.text[span.end..]),
            _ if !is_sjasm => (written, ""),
            _ if let Some(inside) = written.strip_prefix('<') => {
                inside.split_once('>').unwrap_or((inside, ""))
            }
            _ => written.split_at(written.find(',').unwrap_or(written.len())),
        };
        let name = name.trim_end();
        if head.keyword != "include" {
            let bytes = self.open(name, line, Self::read_binary)?;
            let bytes = if head.keyword == "inchob" { hobeta_data(&bytes) } else { &bytes };
            let part = self
                .part_of(bytes.len(), extent)
                .or_else(|why| Mistake::at(&line.extent(), why.cause))?;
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

    /// What `, offset, length` selects of a file. A negative one counts from its end.
    fn part_of(&self, size: usize, extent: &str) -> Result<Range<usize>, Mistake> {
        let tokens = tokens(extent)?;
        let mut parser = Parser::new(&tokens, &self.layout);
        let mut next = || {
            let is_given = parser.cursor.take(",") && parser.cursor.peek() != Some(COMMA);
            is_given.then(|| self.layout.whole_now(&parser.expression()?)).transpose()
        };
        let (size, offset, length) = (size as i64, next()?.unwrap_or(0), next()?);
        parser.cursor.finish()?;
        let start = if offset < 0 { size + offset } else { offset };
        let end = length.map_or(size, |length| length + if length < 0 { size } else { start });
        if start < 0 || start > end || end > size {
            return Mistake::at(&(0..0), format!("the file has only {size} bytes"));
        }
        Ok(start as usize..end as usize)
    }
}

/// A file from a TR-DOS disk comes with a header that gives its length.
fn hobeta_data(file: &[u8]) -> &[u8] {
    let Some((header, data)) = file.split_first_chunk::<17>() else { return &[] };
    let length = usize::from(u16::from_le_bytes([header[11], header[12]]));
    &data[..length.min(data.len())]
}
