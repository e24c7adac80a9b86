//! SjASMPlus's replacement of words by text: DEFINE, DEFARRAY and macros' arguments.

use std::collections::HashMap;

use crate::toolchain::asmz80::lexer::text_length;
use crate::toolchain::scan::extent;

/// A replacement is searched for more, so many times over.
const MAX_ROUNDS: usize = 32;
const MAX_LINE: usize = 1 << 14;

/// Sources ask for the counts before they save, and with any mistake nothing is built here.
#[rustfmt::skip]
const PREDEFINED: [(&str, &str); 7] = [
    ("_SJASMPLUS", "1"), ("__SJASMPLUS__", "$011701"), ("__PASS__", "3"),
    ("_ERRORS", "0"), ("_WARNINGS", "0"), ("__ERRORS__", "0"), ("__WARNINGS__", "0"),
];

/// Gives the value of an array's index.
pub(in crate::toolchain::asmz80) type Index<'a> = &'a dyn Fn(&str) -> Result<usize, String>;

pub(in crate::toolchain::asmz80) struct Definitions {
    pub words: HashMap<String, String>,
    pub arrays: HashMap<String, Vec<String>>,
    /// Those of each open macro, the outermost first.
    pub arguments: Vec<HashMap<String, String>>,
    pub is_by_whole_words: bool,
}

impl Default for Definitions {
    fn default() -> Self {
        let words = PREDEFINED.map(|(word, text)| (word.to_owned(), text.to_owned())).into();
        Self { words, arrays: HashMap::new(), arguments: Vec::new(), is_by_whole_words: false }
    }
}

impl Definitions {
    pub fn contains(&self, word: &str) -> bool {
        self.words.contains_key(word) || self.arrays.contains_key(word)
    }

    /// The text with only the macros' arguments put in, as a line that names a definition needs.
    pub fn with_arguments(&self, text: &str) -> Result<String, String> {
        settle(text, self.is_by_whole_words, &|word, _| {
            Ok(self.argument(word).map(|text| (text.clone(), 0)))
        })
    }

    pub fn apply(&self, text: &str, index: Index) -> Result<String, String> {
        settle(text, self.is_by_whole_words, &|word, after| match self
            .argument(word)
            .or_else(|| self.words.get(word))
        {
            Some(text) => Ok(Some((text.clone(), 0))),
            None => self.element(word, after, index),
        })
    }

    fn argument(&self, word: &str) -> Option<&String> {
        self.arguments.iter().rev().find_map(|arguments| arguments.get(word))
    }

    /// `name[index]`, or `name[#]` for the count. An index that holds another waits for that.
    fn element(&self, word: &str, after: &str, index: Index) -> Found {
        let Some(items) = self.arrays.get(word) else { return Ok(None) };
        let inside = after.strip_prefix('[').and_then(|rest| Some(rest.split_once(']')?.0));
        let Some(inside) = inside.filter(|inside| !inside.contains('[')) else { return Ok(None) };
        let item = match inside.trim() {
            "#" => items.len().to_string(),
            _ => {
                let at = index(&self.apply(inside, index)?)?;
                items.get(at).ok_or_else(|| format!("`{word}` has no item {at}"))?.clone()
            }
        };
        Ok(Some((item, inside.len() + 2)))
    }
}

/// A word's replacement, and how much of the text after the word that stands for too.
type Found = Result<Option<(String, usize)>, String>;
type Lookup<'a> = &'a dyn Fn(&str, &str) -> Found;

fn settle(written: &str, is_whole: bool, lookup: Lookup) -> Result<String, String> {
    let mut text = written.to_owned();
    for _ in 0..MAX_ROUNDS {
        let next = replaced(&text, is_whole, lookup)?;
        if next == text {
            return Ok(if text == written { text } else { glued(&text) });
        }
        text = next;
    }
    Err("a DEFINE or a macro's argument here is replaced without end".to_owned())
}

fn replaced(mut rest: &str, is_whole: bool, lookup: Lookup) -> Result<String, String> {
    let (mut result, longest) = (String::new(), rest.len().max(MAX_LINE));
    while let Some(first) = rest.chars().next() {
        let word = extent(rest, |c| c.is_ascii_alphanumeric() || "_.!?#@".contains(c));
        let kept = match first {
            '\'' if result.ends_with(['f', 'F']) => 1,
            '"' | '\'' => text_length(rest).unwrap_or(1),
            '0'..='9' => extent(rest, |c| c.is_ascii_alphanumeric()),
            'a'..='z' | 'A'..='Z' | '_' => {
                // The sign of `size!=0` is no part of the name.
                let is_sign = rest[..word].ends_with('!') && rest[word..].starts_with('=');
                let length = word - usize::from(is_sign);
                rest = replace_parts(rest, length, is_whole, lookup, &mut result)?;
                0
            }
            _ => first.len_utf8(),
        };
        result += &rest[..kept];
        rest = &rest[kept..];
        if result.len() > longest {
            return Err(format!("this line grows to over {MAX_LINE} characters"));
        }
    }
    Ok(result)
}

/// Underscores divide a word into parts, and any run of them may be replaced: the leftmost first,
/// and then the shortest. Gives the text that follows the word.
fn replace_parts<'a>(
    text: &'a str,
    length: usize,
    is_whole: bool,
    lookup: Lookup,
    result: &mut String,
) -> Result<&'a str, String> {
    let is_gap = |at: usize| text.as_bytes()[at] == b'_';
    let is_edge = |&at: &usize| at == length || !is_whole && is_gap(at) != is_gap(at - 1);
    let mut start = 0;
    while start < length {
        let ends = || (start + 1..=length).filter(is_edge);
        let mut found = None;
        for end in ends().take_while(|_| start == 0 || !is_gap(start)).take(MAX_ROUNDS) {
            if let Some((replacement, more)) = lookup(&text[start..end], &text[end..])? {
                found = Some((replacement, end + more));
                break;
            }
        }
        let next = ends().next().unwrap_or(length);
        let (part, end) = found.unwrap_or_else(|| (text[start..next].to_owned(), next));
        *result += &part;
        start = end;
    }
    Ok(&text[start..])
}

/// An underscore between spaces joins what stands either side.
fn glued(text: &str) -> String {
    let code = text.find(['"', '\'']).unwrap_or(text.len());
    text[..code].replace(" _ ", "") + &text[code..]
}
