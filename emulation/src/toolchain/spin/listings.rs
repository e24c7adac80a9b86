//! Tells Spin listings from the prose around them, and one listing from another.
//!
//! In Spin, two names never stand side by side unless one is a reserved word. In prose they do.

use super::cursor::BLOCK_NAMES;
use super::lexer::{block_comment_length, is_name_character};
use super::scope::is_reserved;
use crate::toolchain::listings::{Dialect, Kind as Line};
use crate::toolchain::page::Strings;
use crate::toolchain::scan::{indent, is_blank};

pub(crate) const DIALECT: Dialect = Dialect {
    classify,
    accepts: |run| run.count(Line::Telltale) > 0,
    code: |text| stripped_lines(text).map(|(_, code)| code).collect(),
    strings: Strings::Unicode,
    minds_margin: true,
};

fn classify(lines: &[&str]) -> Vec<Line> {
    // Blocks start in the first column, unless the whole listing is indented.
    let is_method = |line: &&&str| {
        let code = strip_line(line, &mut false).0;
        code.trim_start().starts_with("pub") && kind_of(line.trim_start(), &code) == Line::Telltale
    };
    let margin = lines.iter().filter(is_method).map(|line| indent(line)).min().unwrap_or(0);
    let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    let (mut kinds, mut in_blocks) = (Vec::new(), false);
    for (line, code) in stripped_lines(&text) {
        let kind = match kind_of(&line[margin.min(indent(line))..], &code) {
            Line::Blank => Line::Blank,
            _ if indent(line) < margin => Line::Prose,
            // Constants may come before the first block, but an article's last words are not those.
            Line::Statement | Line::Doubtful if !in_blocks && !starts_block(&code) => {
                if code.contains('=') || code.trim_start().starts_with('#') {
                    Line::Statement
                } else {
                    Line::Prose
                }
            }
            kind => kind,
        };
        in_blocks |= kind != Line::Prose && starts_block(&code);
        kinds.push(kind);
        // A comment may carry a line on.
        let carried = if kind == Line::Prose { Line::Prose } else { Line::Aside };
        kinds.extend(line.matches('\n').skip(1).map(|_| carried));
    }
    kinds
}

fn starts_block(code: &str) -> bool {
    code.split_whitespace().next().is_some_and(|first| BLOCK_NAMES.contains(&first))
}

/// Each line, and its code.
fn stripped_lines(mut text: &str) -> impl Iterator<Item = (&str, String)> {
    let mut comments_close = true;
    std::iter::from_fn(move || {
        let (code, length) = strip_line(text, &mut comments_close);
        let line;
        (line, text) = text.split_at(length);
        (length > 0).then_some((line, code))
    })
}

/// The first line without its comments and strings, and its length with them. After one comment
/// that never closes, no more are looked for, as each would cost a search of the whole page.
fn strip_line(text: &str, comments_close: &mut bool) -> (String, usize) {
    let (mut code, mut at) = (String::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        at += match first {
            '\n' => return (code, at + 1),
            '\'' => rest.find('\n').unwrap_or(rest.len()),
            '"' => {
                code.push('"');
                let end = rest[1..].find(['"', '\n']).map_or(rest.len(), |end| end + 1);
                end + usize::from(rest[end..].starts_with('"'))
            }
            '{' if *comments_close => {
                code.push(' ');
                let length = block_comment_length(rest);
                *comments_close = length.is_some();
                length.unwrap_or(1)
            }
            _ => {
                code.push(first.to_ascii_lowercase());
                first.len_utf8()
            }
        };
    }
    (code, at)
}

fn kind_of(line: &str, code: &str) -> Line {
    let is_plain = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(is_name_character)
            && !is_reserved(word)
    };
    let words: Vec<&str> = code.split_whitespace().collect();
    let is_pair = |pair: &[&str]| {
        is_plain(pair[0]) && is_plain(pair[1].trim_end_matches(['.', ',', '!', '?', ':']))
    };
    let indented = line.starts_with(char::is_whitespace);
    let is_sentence = words.windows(2).any(is_pair) || code.trim_end().ends_with(['.', '!']);
    match words[..] {
        [] if is_blank(line) => Line::Blank,
        [] => Line::Aside,
        _ if indented => Line::Statement,
        ["#warning" | "#warn" | "#info" | "#error", ..] => Line::Statement,
        ["#define" | "#undef" | "#ifdef" | "#ifndef" | "#else" | "#endif", ..] => Line::Statement,
        _ if is_sentence => Line::Prose,
        ["pub", _, ..] => Line::Telltale,
        _ if code.contains('=') || starts_block(code) => Line::Statement,
        _ if words.iter().take(2).any(|word| is_reserved(word))
            && !code.trim_end().ends_with(':') =>
        {
            Line::Statement
        }
        _ => Line::Doubtful,
    }
}
