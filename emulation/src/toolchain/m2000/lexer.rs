//! Splits source into tokens. It never fails: what it cannot read becomes an invalid token.

use std::collections::HashSet;
use std::ops::Range;

use super::greek;
use super::keywords::word_kind;
use super::literals::number;
use super::number::Number;
use crate::toolchain::Source;
use crate::toolchain::scan::{braced, extent, indent};

/// The longer spellings come first.
const SYMBOLS: [&str; 41] = [
    "<=>", "-!", "->", "<<", "<=", ">=", "<>", "==", "**", "+=", "-=", "*=", "/=", "++", "--", "+",
    "-", "*", "/", "^", "=", "<", ">", "(", ")", "{", "}", ",", ";", ":", "&", "@", "~", "$", "[]",
    "!", "#", "[", "]", "|", "%",
];

/// Each part of a name such as `a.b.c` is a name too, with a copy of all before it.
const MAX_NAME_BYTES: usize = 255;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// A word in lower case, with its `$` or `%`.
    Word(String),
    Number(f64),
    Typed(Number),
    /// Holds a big integer's digits.
    Big(String),
    Text(String),
    Symbol(&'static str),
    /// Stands for any run of line breaks, blank lines and comments.
    Newline,
    /// Holds the cause.
    Invalid(String),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    pub line: usize,
}

impl Token {
    /// How a word or a symbol is spelt; nothing for other tokens.
    pub fn spelling(&self) -> &str {
        match &self.kind {
            Kind::Word(word) => word,
            Kind::Symbol(symbol) => symbol,
            _ => "",
        }
    }
}

/// The tokens, of which the last is [`Kind::End`].
pub(super) fn lex(source: &Source) -> Vec<Token> {
    let text = source.text.trim_end();
    let mut tokens: Vec<Token> = Vec::new();
    let (mut at, mut line) = (0, source.first_line);
    let mut modules = HashSet::new();
    while at < text.len() {
        let (kind, length) = next(&text[at..], &tokens, &modules);
        if let (Some(Kind::Word(word)), Some("module")) =
            (&kind, tokens.last().map(Token::spelling))
        {
            modules.insert(word.clone());
        }
        let starts_line = tokens.last().is_none_or(|last| last.kind == Kind::Newline);
        if let Some(kind) = kind.filter(|kind| !(starts_line && *kind == Kind::Newline)) {
            tokens.push(Token { kind, span: at..at + length, line });
        }
        line += text[at..at + length].matches('\n').count();
        at += length;
    }
    tokens.push(Token { kind: Kind::End, span: at..at, line });
    tokens
}

/// The token at the start of `rest`, unless it is a space or a comment, and its length.
fn next(rest: &str, before: &[Token], modules: &HashSet<String>) -> (Option<Kind>, usize) {
    let first = rest.chars().next().unwrap_or('\n');
    let line_length = || rest.find('\n').unwrap_or(rest.len());
    let (kind, length) = match first {
        '\n' => (Kind::Newline, 1),
        _ if first.is_whitespace() => return (None, first.len_utf8()),
        _ if starts_comment(rest) => return (None, line_length()),
        '"' => quoted(rest),
        '{' if wants_value(before) || ends_with_call(before, modules) => brace_string(rest),
        '?' => (Kind::Word("print".into()), 1),
        _ if let Some(length) = word_length(rest, before.last()) => {
            // A pointer's members are found as a group's are.
            let word = greek::folded(&rest[..length]).replace("=>", ".");
            let twin =
                greek::keyword(&word, before, &rest[length..]).filter(|_| !modules.contains(&word));
            match twin.unwrap_or(word) {
                word if word == "rem" => {
                    let after = rest[length..].trim_start_matches([' ', '\t']);
                    let block = after.starts_with('{').then(|| braced(after)).flatten();
                    let end = block.map_or(0, |block| rest.len() - after.len() + block);
                    return (None, end.max(line_length()));
                }
                _ if length > MAX_NAME_BYTES => {
                    (Kind::Invalid(format!("a name has at most {MAX_NAME_BYTES} bytes")), length)
                }
                word => (Kind::Word(word), length),
            }
        }
        _ => number(rest).or_else(|| symbol(rest)).unwrap_or_else(|| {
            (Kind::Invalid(format!("not supported: the character {first:?}")), first.len_utf8())
        }),
    };
    (Some(kind), length)
}

/// The length of a name, of a member such as `.a` or `p=>a`, or of an array's `#` function.
fn word_length(rest: &str, previous: Option<&Token>) -> Option<usize> {
    let starts_name = |text: &str| text.starts_with(|c: char| c.is_alphabetic() || c == '_');
    let letters = |from: usize| {
        from + extent(&rest[from..], |c| c.is_alphanumeric() || matches!(c, '_' | '.' | '`'))
    };
    let follows_bracket = previous.is_some_and(|previous| matches!(previous.spelling(), ")" | "]"));
    let mut end = match rest.as_bytes() {
        [b'#', ..] if starts_name(&rest[1..]) => {
            let end = letters(1) + usize::from(rest[letters(1)..].starts_with('$'));
            return rest[end..].starts_with('(').then_some(end);
        }
        [b'=', b'>', ..] if follows_bracket && starts_name(&rest[2..]) => letters(2),
        [b'.', b'[', ..] => 1,
        [b'[', ..] if previous.is_some_and(|previous| previous.spelling() == "parent") => {
            letters(1) + usize::from(rest[letters(1)..].starts_with(']'))
        }
        [b'.', next, ..] if *next == b'.' || starts_name(&rest[1..]) => letters(0),
        _ if starts_name(rest) => letters(0),
        _ => return None,
    };
    while rest[end..].strip_prefix("=>").is_some_and(starts_name) {
        end = letters(end + 2);
    }
    // A property's own variable has its name in square brackets.
    if rest[..end].ends_with('.') && rest[end..].starts_with('[') {
        end = letters(end + 1);
        end += usize::from(rest[end..].starts_with(']'));
    }
    let is_division =
        || matches!(greek::folded(&rest[..end]).as_str(), "div" | "mod" | "δια" | "υπολ");
    Some(
        end + usize::from(
            rest[end..].starts_with(|c| c == '$' || c == '%' || c == '#' && is_division()),
        ),
    )
}

/// Two quotes in a row stand for one.
fn quoted(rest: &str) -> (Kind, usize) {
    let mut end = 0;
    while rest[end..].starts_with('"') {
        let length = rest[end + 1..].find(['"', '\n']).unwrap_or(rest.len() - end - 1);
        end += 1 + length;
        if !rest[end..].starts_with('"') {
            return (Kind::Invalid("this string has no closing quote".into()), end);
        }
        end += 1;
    }
    (Kind::Text(plain_spaces(&rest[1..end - 1]).replace("\"\"", "\"")), end)
}

/// Whether a sign makes a statement of the name before it.
pub(super) fn is_assignment(sign: &str) -> bool {
    matches!(sign, "=" | "<=" | "+=" | "-=" | "*=" | "/=" | "++" | "--" | "-!" | "|")
}

/// Whether a sign changes a variable in place.
pub(super) fn is_update(sign: &str) -> bool {
    is_assignment(sign) && !matches!(sign, "=" | "<=" | "|")
}

fn starts_comment(rest: &str) -> bool {
    rest.starts_with(['\\', '\'']) || rest.starts_with("//")
}

/// Web pages put no-break spaces even inside strings.
fn plain_spaces(text: &str) -> String {
    text.replace('\u{A0}', " ").replace('\r', "")
}

/// A brace opens a string where a value has to follow, and a block elsewhere.
fn wants_value(before: &[Token]) -> bool {
    let mut spellings = before.iter().rev().map(Token::spelling);
    let spelling = spellings.next().unwrap_or_default();
    if matches!(spellings.next(), Some("module" | "function")) {
        return false;
    }
    matches!(spelling, "=" | "<=" | "<>" | "+=" | "+" | "(" | "," | ";")
        || matches!(
            spelling,
            "print" | "report" | "push" | "data" | "error" | "clipboard" | "inline" | "prototype"
        )
}

/// Whether the last token is a module's name at the start of a line, which arguments follow.
fn ends_with_call(before: &[Token], modules: &HashSet<String>) -> bool {
    let [.., Token { kind: Kind::Newline, .. }, last] = before else { return false };
    let word = last.spelling();
    let opens_block = matches!(word, "value" | "set" | "remove" | "try");
    modules.contains(word) && !opens_block && word_kind(word).is_none()
}

/// Lines after the first lose the indent of the closing brace.
fn brace_string(rest: &str) -> (Kind, usize) {
    let Some(length) = braced(rest) else {
        return (Kind::Invalid("this string has no closing brace".into()), rest.len());
    };
    let text = plain_spaces(&rest[1..length - 1]);
    let last = text.rsplit('\n').next().filter(|last| indent(last) == last.len());
    let margin = last.map_or(0, str::len);
    let mut lines = text.split('\n');
    let mut kept = vec![lines.next().unwrap_or_default()];
    kept.extend(lines.map(|line| &line[margin.min(indent(line))..]));
    (Kind::Text(kept.join("\n")), length)
}

fn symbol(rest: &str) -> Option<(Kind, usize)> {
    // In `5--3` the signs are separate; in `n--` they end a statement.
    let ends_statement = || {
        let after = rest[2..].trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
        after.is_empty()
            || after.starts_with(['\n', ':', '}'])
            || starts_comment(after)
            || matches!(
                greek::folded(&after[..extent(after, char::is_alphanumeric)]).as_str(),
                "else" | "when" | "until" | "always" | "αλλιωσ" | "οσο" | "μεχρι" | "παντα"
            )
    };
    let fits = |symbol: &&str| {
        rest.starts_with(symbol) && (!matches!(*symbol, "++" | "--" | "-!") || ends_statement())
    };
    SYMBOLS.into_iter().find(fits).map(|symbol| (Kind::Symbol(symbol), symbol.len()))
}
