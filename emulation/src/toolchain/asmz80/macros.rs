//! Lines as text: a macro's body, its arguments, and putting the one into the other.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::Dialect;
use super::lexer::{leading_tokens, tokens};
use super::statement::{COMMA, Head};
use crate::toolchain::assembly::tokens::{Spanned, Token};
use crate::toolchain::{Source, SourceLine, scan};

#[derive(Clone)]
pub(super) struct Text {
    pub place: SourceLine,
    pub text: Rc<str>,
}

impl Text {
    pub fn lines_of(source: &Source) -> Vec<Self> {
        source.lines().map(|(place, text)| Self { place, text: text.into() }).collect()
    }

    /// The same line, reworded.
    pub fn with(&self, text: String) -> Self {
        Self { place: self.place.clone(), text: text.into() }
    }

    /// The line less its indent.
    pub fn extent(&self) -> Range<usize> {
        scan::unindented(&self.text)
    }
}

/// Each parameter's place in the list of arguments.
pub(super) type Parameters = HashMap<String, usize>;

pub(super) struct Macro {
    pub parameters: Parameters,
    pub body: Vec<Text>,
}

/// The keyword of a line that is being passed over, and so need not be valid.
pub(super) fn keyword(line: &str) -> String {
    let tokens = leading_tokens(line);
    // A label may be pasted together, as in `row##n rept 2`.
    let pasted = tokens.chunks(2).take_while(|pair| pair.get(1).is_some_and(is_paste));
    Head::of(&tokens[2 * pasted.count()..], |_| false).keyword
}

fn is_paste((token, _): &Spanned) -> bool {
    *token == Token::Sign("##")
}

/// How many lines come before the ENDM that closes a block, counting the blocks within it.
pub(super) fn body_length(lines: &[Text], dialect: Dialect) -> Option<usize> {
    let mut depth = 1;
    lines.iter().position(|line| {
        match dialect.keyword(&line.text).as_str() {
            "macro" | "rept" | "irp" => depth += 1,
            "while" if dialect == Dialect::Sjasm => depth += 1,
            "endm" => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}

/// The text between the commas.
pub(super) fn arguments(line: &str, operands: &[Spanned]) -> Vec<String> {
    let text = |tokens: &[Spanned]| match tokens.first().zip(tokens.last()) {
        Some(((_, first), (_, last))) => line[first.start..last.end].to_owned(),
        None => String::new(),
    };
    operands.split(|&(token, _)| token == COMMA).map(text).collect()
}

/// Puts the arguments for the parameters, and joins what stands either side of a `##` next to one.
/// `None` if the result would be longer than `limit`.
pub(super) fn substitute(
    line: &str,
    parameters: &Parameters,
    arguments: &[String],
    limit: usize,
) -> Option<String> {
    let tokens = tokens(line).unwrap_or_default();
    let argument = |index: usize| match tokens.get(index)? {
        (Token::Word(word), _) => Some(arguments.get(*parameters.get(*word)?).map_or("", |a| a)),
        _ => None,
    };
    let mut result = String::new();
    let mut copied = 0;
    for (index, token @ (_, span)) in tokens.iter().enumerate() {
        if let Some(argument) = argument(index) {
            result.extend([&line[copied..span.start], argument]);
            copied = span.end;
        } else if is_paste(token)
            && argument(index.wrapping_sub(1)).or(argument(index + 1)).is_some()
        {
            result += line[copied..span.start].trim_end();
            copied = tokens.get(index + 1).map_or(span.end, |(_, next)| next.start);
        }
        if result.len() > limit {
            return None;
        }
    }
    Some(result + &line[copied..])
}
