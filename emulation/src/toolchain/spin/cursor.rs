//! Walks the tokens of a block.

use super::lexer::{Kind, Token};
use super::log::Log;
use super::scope::is_reserved;
use super::{Mistake, Parsed};

/// Blocks, brackets and unary operators, all told. Real programs stay under 30.
const MAX_NESTING: usize = 128;

pub const BLOCK_NAMES: [&str; 6] = ["con", "var", "obj", "pub", "pri", "dat"];

/// An object's blocks, each with its kind. What stands before the first belongs to a `CON`.
pub struct Blocks<'a> {
    blocks: Vec<(&'a str, &'a [Token<'a>])>,
    pub log: &'a Log<'a>,
}

impl<'a> Blocks<'a> {
    pub fn split(tokens: &'a [Token<'a>], log: &'a Log<'a>) -> Parsed<Self> {
        let mut blocks = Vec::new();
        let (mut kind, mut start) = ("con", 0);
        for (index, token) in tokens.iter().enumerate() {
            if BLOCK_NAMES.contains(&token.text) {
                if token.column > 1 {
                    let name = token.text.to_uppercase();
                    log.check(
                        token.mistake::<()>(format!("{name} must start in the first column")),
                    )?;
                    if index > 0 && tokens[index - 1].kind != Kind::LineEnd {
                        continue;
                    }
                }
                blocks.push((kind, &tokens[start..index]));
                (kind, start) = (token.text, index + 1);
            }
        }
        blocks.push((kind, &tokens[start..]));
        blocks.retain(|(_, tokens)| !tokens.is_empty());
        Ok(Self { blocks, log })
    }

    pub fn of(&self, wanted: &'static str) -> impl Iterator<Item = Cursor<'a>> {
        let blocks = self.blocks.iter().filter(move |(kind, _)| *kind == wanted);
        blocks.map(|&(_, tokens)| Cursor { tokens, at: 0, depth: 0, log: self.log })
    }
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// Never empty.
    tokens: &'a [Token<'a>],
    at: usize,
    depth: usize,
    pub log: &'a Log<'a>,
}

impl<'a> Cursor<'a> {
    pub fn is_done(&self) -> bool {
        self.at >= self.tokens.len()
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    /// Past the block's end there are only line ends, left of every column.
    pub fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens.get(self.at + count).copied().unwrap_or_else(|| {
            let mut end = self.tokens[self.tokens.len() - 1];
            (end.kind, end.text, end.column) = (Kind::LineEnd, "", 0);
            end
        })
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.at += 1;
        token
    }

    pub fn sees(&self, text: &str) -> bool {
        self.peek().text == text
    }

    /// Whether `text` comes anywhere before the end of the line.
    pub fn line_has(&self, text: &str) -> bool {
        self.rest_of_line().any(|token| token.text == text)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        self.at += usize::from(seen);
        seen
    }

    pub fn expect(&mut self, text: &str) -> Parsed {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        self.peek().mistake(format!("expected {what}"))
    }

    pub fn at_line_end(&self) -> bool {
        self.peek().kind == Kind::LineEnd
    }

    pub fn eat_line_end(&mut self) -> bool {
        let seen = self.at_line_end();
        self.at += usize::from(seen);
        seen
    }

    pub fn end_line(&mut self) -> Parsed {
        if self.eat_line_end() { Ok(()) } else { self.expected("the end of the line") }
    }

    /// Calls `read` at the start of each line that is left, and checks that it reads it all. A line
    /// with a mistake is logged and passed over.
    pub fn each_line(self, read: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        self.each_line_or(read, |_| {})
    }

    /// The same, for lines that declare the names which open their items.
    pub fn each_declaration(self, read: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        self.each_line_or(read, |line| {
            let is_size = |word| matches!(word, "byte" | "word" | "long");
            let mut before = ",";
            for token in line.rest_of_line() {
                let opens_item = before == "," || is_size(before);
                if opens_item && token.kind == Kind::Name && !is_reserved(token.text) {
                    line.log.lose(*token);
                }
                before = token.text;
            }
        })
    }

    fn each_line_or(
        mut self,
        mut read: impl FnMut(&mut Self) -> Parsed,
        failed: impl Fn(Self),
    ) -> Parsed {
        while !self.is_done() {
            let start = self;
            let outcome = if self.at_line_end() { Ok(()) } else { read(&mut self) };
            if let Err(mistake) = outcome.and_then(|()| self.end_line()) {
                self = start.recover(mistake)?;
                failed(start);
            }
        }
        Ok(())
    }

    /// Logs a mistake that was met from here on, and gives the start of the line after it.
    pub fn recover(mut self, mistake: Mistake) -> Parsed<Self> {
        let mut line = self;
        self.skip_line();
        while !self.is_done() && self.peek().span().start <= mistake.span.start {
            line = self;
            self.skip_line();
        }
        if !line.rest_of_line().any(|token| self.log.is_lost(token)) {
            self.log.note(mistake)?;
        }
        Ok(self)
    }

    pub fn skip_line(&mut self) {
        self.at += self.rest_of_line().count() + 1;
    }

    fn rest_of_line(&self) -> impl Iterator<Item = &'a Token<'a>> + use<'a> {
        self.tokens.iter().skip(self.at).take_while(|token| token.kind != Kind::LineEnd)
    }

    /// Calls `read` for each item of a list with commas between.
    pub fn each_item(&mut self, mut read: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        read(self)?;
        while self.eat(",") {
            read(self)?;
        }
        Ok(())
    }

    pub fn name(&mut self) -> Parsed<Token<'a>> {
        if self.peek().kind == Kind::Name { Ok(self.take()) } else { self.expected("a name") }
    }

    pub fn file_name(&mut self) -> Parsed<String> {
        let mut name = String::new();
        self.each_item(|cursor| {
            let token = cursor.take();
            let Kind::Character(character) = token.kind else {
                return token.mistake("expected a file name in quotes");
            };
            name.push(character);
            Ok(())
        })?;
        Ok(name)
    }

    /// Every recursion of the parser passes through here, and through `ascend` on its way back.
    pub fn descend(&mut self) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return self.peek().mistake(format!("this is nested more than {MAX_NESTING} deep"));
        }
        Ok(())
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }
}
