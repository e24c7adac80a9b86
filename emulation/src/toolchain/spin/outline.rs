//! A listing's meaning, free of its layout, by which a program can be recognised.

use super::cursor::BLOCK_NAMES;
use super::lexer::{Kind, Text, Token};
use super::loader::MAX_SOURCE_BYTES;
use super::log::Log;
use super::operators::Value;
use crate::toolchain::Source;

const OPENERS: [&str; 7] = ["if", "ifnot", "elseif", "elseifnot", "else", "repeat", "case"];

/// What a listing means to the compiler: names in lower case, numbers and characters by value,
/// `;` for the end of a line, and `{` and `}` around the blocks that indentation makes. A text that
/// cannot be split into tokens is one token.
pub fn tokens(listing: &Source) -> Vec<String> {
    let text = Text::new(listing.text());
    let log = Log::new(listing);
    let tokens = (listing.text().len() <= MAX_SOURCE_BYTES).then(|| text.tokens(&log));
    let Some(Ok(tokens)) = tokens.filter(|_| log.is_clean()) else {
        return vec![listing.text().to_owned()];
    };
    let mut outline = Outline::default();
    tokens.split_inclusive(|token| token.kind == Kind::LineEnd).for_each(|line| outline.line(line));
    outline.close(0);
    outline.spelled
}

#[derive(Default)]
struct Outline {
    spelled: Vec<String>,
    /// The column of each open block, and whether it is a `CASE`.
    open: Vec<(usize, bool)>,
}

impl Outline {
    fn line(&mut self, mut line: &[Token]) {
        // A block's name, or the values of a `CASE` arm, may have a line to themselves or not.
        while let [first, _, ..] = line {
            self.close(first.column);
            let in_case = self.open.last().is_some_and(|&(_, is_case)| is_case);
            let length = match first.text {
                name if BLOCK_NAMES.contains(&name) => 1,
                _ if in_case => arm_length(line),
                _ => line.len(),
            };
            self.spelled.extend(line[..length].iter().map(spell));
            if in_case || OPENERS.contains(&first.text) {
                self.open.push((first.column, first.text == "case"));
                self.spelled.push("{".to_owned());
            }
            line = &line[length..];
        }
    }

    fn close(&mut self, column: usize) {
        while self.open.pop_if(|(opener, _)| *opener >= column).is_some() {
            self.spelled.push("}".to_owned());
        }
    }
}

/// The tokens up to an arm's colon, which is the first outside any brackets.
fn arm_length(line: &[Token]) -> usize {
    let mut depth = 0;
    let colon = line.iter().position(|token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        depth == 0 && token.text == ":"
    });
    colon.map_or(line.len(), |at| at + 1)
}

fn spell(token: &Token) -> String {
    match token.literal() {
        Some(Value::Float(value)) => format!("{value:?}"),
        Some(value) => value.bits().to_string(),
        None if token.kind == Kind::LineEnd => ";".to_owned(),
        None => token.text.to_owned(),
    }
}
