//! What a line of Z80 source looks like among prose.

use std::collections::HashSet;

use super::layout::Layout;
use super::lexer::tokens;
use super::macros::keyword;
use super::parser::Parser;
use super::statement::{Head, is_keyword};
use super::{Dialect, sjasm};
use crate::toolchain::assembly::shape::Shape;
use crate::toolchain::assembly::tokens::Token;
use crate::toolchain::listings::Kind;
use crate::toolchain::scan::is_blank;

pub(in crate::toolchain) fn classify(lines: &[&str]) -> Vec<Kind> {
    let macros: HashSet<&str> = lines.iter().filter_map(|line| macro_defined_by(line)).collect();
    let layout = Layout::new(Dialect::Pasmo, true);
    let mut kinds = vec![Kind::Blank; lines.len()];
    let mut code_follows = false;
    for (line, kind) in lines.iter().zip(&mut kinds).rev().filter(|row| !is_blank(row.0)) {
        *kind = parsed(line, &macros, &layout, code_follows).unwrap_or_else(|| {
            let first = Shape::of(line).map(|shape| shape.first.to_ascii_lowercase());
            if first.is_some_and(|word| is_keyword(&word)) { Kind::Broken } else { Kind::Prose }
        });
        if *kind != Kind::Aside {
            code_follows = *kind != Kind::Prose && line.starts_with(char::is_whitespace);
        }
    }
    if lines.iter().any(|line| sjasm::is_directive(line)) {
        allow_for_sjasm(lines, &mut kinds);
    }
    allow_for_included_macros(lines, &mut kinds);
    kinds
}

/// After an INCLUDE, an indented word and a list may be a macro's call, however wordy the list.
fn allow_for_included_macros(lines: &[&str], kinds: &mut [Kind]) {
    let is_call = |line: &str| {
        let items = line.split(';').next().unwrap_or_default().split(',');
        let counts: Vec<_> = items.map(|item| item.split_whitespace().count()).collect();
        matches!(&counts[..], [2, rest @ ..] if rest.len() > 1 && rest.iter().all(|&it| it == 1))
    };
    let rows = lines.iter().zip(kinds);
    let is_include = |line: &str, kind: Kind| kind == Kind::Statement && keyword(line) == "include";
    for (line, kind) in rows.skip_while(|(line, kind)| !is_include(line, **kind)) {
        if *kind == Kind::Prose && line.starts_with(char::is_whitespace) && is_call(line) {
            *kind = Kind::Broken;
        }
    }
}

/// Its comments are not pasmo's, and its macros and structures may be in other files.
fn allow_for_sjasm(lines: &[&str], kinds: &mut [Kind]) {
    let mut in_comment = false;
    for (line, kind) in lines.iter().zip(kinds) {
        let code = sjasm::code_of(line, &mut in_comment);
        let ends_sentence = code.trim_end().ends_with(['.', '!', '?']);
        let is_code =
            code.starts_with(char::is_whitespace) || Shape::of(&code).is_some() && !ends_sentence;
        match kind {
            Kind::Blank => {}
            _ if is_blank(&code) => *kind = Kind::Aside,
            Kind::Prose if is_code => *kind = Kind::Broken,
            _ => {}
        }
    }
}

/// `None` if the line does not parse.
fn parsed(line: &str, macros: &HashSet<&str>, layout: &Layout, code_follows: bool) -> Option<Kind> {
    let dotted = line.contains('.').then(|| keyword(line));
    if dotted.is_some_and(|word| word.starts_with('.') && is_keyword(&word))
        || sjasm::is_directive(line)
    {
        return Some(Kind::Statement);
    }
    let tokens = tokens(line).ok()?;
    let head = Head::of(&tokens, |word| macros.contains(word));
    let valid = match (head.statement.first(), head.keyword.as_str()) {
        // A word by itself is a label if indented code follows it, and otherwise a heading.
        (None, _) => return (tokens.len() != 1 || code_follows).then_some(Kind::Aside),
        (Some((Token::Word(word), _)), _) if macros.contains(word) => true,
        (_, "else" | "endif" | "endm" | "exitm") => head.operands().is_empty(),
        (_, "if" | "ifdef" | "ifndef" | "macro" | "rept" | "irp" | "include" | "incbin") => {
            // Words in a row, with no operator or comma between them, are a sentence.
            let is_plain = |token| matches!(token, Token::Word(word) if word.len() > 3);
            !head.operands().windows(2).any(|pair| is_plain(pair[0].0) && is_plain(pair[1].0))
                && (head.label.is_none() || head.keyword == "macro" || line.contains(':'))
                && !line.trim_end().ends_with('.')
        }
        (_, keyword) => Parser::new(head.statement, layout).statement(keyword).is_ok(),
    };
    valid.then_some(Kind::Statement)
}

fn macro_defined_by(line: &str) -> Option<&str> {
    if !line.to_ascii_lowercase().contains("macro") || keyword(line) != "macro" {
        return None;
    }
    match tokens(line).ok()?[..] {
        [(Token::Word(first), _), (Token::Word(name), _), ..]
            if first.eq_ignore_ascii_case("macro") =>
        {
            Some(name)
        }
        [(Token::Word(name), _), ..] => Some(name),
        _ => None,
    }
}
