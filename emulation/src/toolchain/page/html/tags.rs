//! Splits HTML into text and tags, in one pass. Entities stay as they are.

use crate::toolchain::scan::extent;

pub(super) enum Piece<'a> {
    Text(&'a str),
    Start(Tag<'a>),
    End(Tag<'a>),
    /// Also a doctype, or a tag that is cut short.
    Comment,
}

#[derive(Default)]
pub(super) struct Tag<'a> {
    /// In lower case.
    pub name: String,
    pub class: Option<&'a str>,
    pub style: Option<&'a str>,
    pub closes_itself: bool,
}

/// What is left of a page.
pub(super) struct Pieces<'a>(pub &'a str);

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        Some(match self.0.as_bytes() {
            [] => return None,
            [b'<', b'!', b'-', b'-', ..] => self.comment("-->"),
            [b'<', b'/', b'a'..=b'z' | b'A'..=b'Z', ..] => {
                self.tag("</").map_or(Piece::Comment, Piece::End)
            }
            [b'<', b'a'..=b'z' | b'A'..=b'Z', ..] => {
                self.tag("<").map_or(Piece::Comment, Piece::Start)
            }
            [b'<', b'!' | b'?' | b'/', ..] => self.comment(">"),
            [b'<', ..] => Piece::Text(self.take(1)),
            _ => Piece::Text(self.take_while(|c| c != '<')),
        })
    }
}

impl<'a> Pieces<'a> {
    /// All up to the end tag of an element, such as a script, that can hold no tags.
    pub fn raw_text(&mut self, name: &str) -> &'a str {
        let text = self.0;
        let mut ends = text.match_indices("</").map(|(at, _)| at);
        let is_own = |at: &usize| {
            text[at + 2..].get(..name.len()).is_some_and(|next| next.eq_ignore_ascii_case(name))
        };
        self.take(ends.find(is_own).unwrap_or(text.len()))
    }

    fn comment(&mut self, end: &str) -> Piece<'a> {
        self.0 = self.0.split_once(end).map_or("", |(_, rest)| rest);
        Piece::Comment
    }

    fn tag(&mut self, opener: &str) -> Option<Tag<'a>> {
        let in_name = |c: char| !c.is_ascii_whitespace() && c != '/' && c != '>';
        self.take(opener.len());
        let mut tag = Tag { name: self.take_while(in_name).to_ascii_lowercase(), ..Tag::default() };
        while !self.0.is_empty() {
            let gap = self.take_while(|c| c.is_ascii_whitespace() || c == '/');
            if self.eat('>') {
                return Some(Tag { closes_itself: gap.ends_with('/'), ..tag });
            }
            let (name, value) = (self.take_while(|c| in_name(c) && c != '='), self.value());
            if name.eq_ignore_ascii_case("class") {
                tag.class = tag.class.or(value);
            } else if name.eq_ignore_ascii_case("style") {
                tag.style = tag.style.or(value);
            }
        }
        None
    }

    fn value(&mut self) -> Option<&'a str> {
        self.0 = self.0.trim_ascii_start();
        if !self.eat('=') {
            return None;
        }
        self.0 = self.0.trim_ascii_start();
        let Some(quote) = ['"', '\''].into_iter().find(|&quote| self.eat(quote)) else {
            return Some(self.take_while(|c| !c.is_ascii_whitespace() && c != '>'));
        };
        let value = self.take_while(|c| c != quote);
        self.eat(quote).then_some(value)
    }

    fn eat(&mut self, mark: char) -> bool {
        self.0.strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        self.take(extent(self.0, belongs))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(length);
        taken
    }
}
