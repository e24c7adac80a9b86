//! Measures of text that the lexers and the listing finders share. Lengths are in bytes.

use std::ops::Range;

/// How much of the start of `text` is made of characters that belong.
pub(super) fn extent(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|character| !belongs(character)).unwrap_or(text.len())
}

pub(super) fn indent(line: &str) -> usize {
    extent(line, |character| matches!(character, ' ' | '\t'))
}

/// A line from its first visible character on.
pub(super) fn unindented(line: &str) -> Range<usize> {
    extent(line, char::is_whitespace)..line.len()
}

pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(char::is_whitespace)
}

/// From the brace that `text` starts with to the one that closes it, if any does.
pub(super) fn braced(text: &str) -> Option<usize> {
    let mut depth = 0;
    let close = text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    close.map(|at| at + 1)
}
