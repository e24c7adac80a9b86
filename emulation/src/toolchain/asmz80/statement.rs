//! What a line can say, and how its label is told from its keyword.

use super::encode::Part;
use super::opcodes::is_mnemonic;
use super::sjasm::Save;
use crate::toolchain::WordKind;
use crate::toolchain::assembly::Name;
use crate::toolchain::assembly::expression::Expression;
use crate::toolchain::assembly::tokens::{Spanned, Token};

#[rustfmt::skip]
const DIRECTIVES: [&str; 30] = [
    "org", "end", "equ", "defl", "db", "defb", "defm", "dw", "defw", "ds", "defs", "include",
    "incbin", "if", "ifdef", "ifndef", "else", "endif", "macro", "rept", "irp", "endm", "exitm",
    ".shift", "local", "proc", "endp", "public", ".error", ".warning",
];

pub(super) enum Statement {
    Empty,
    /// An instruction or data.
    Code(Vec<Part>),
    Space {
        count: Expression,
        /// The first bytes. The last of them fills the rest.
        fill: Vec<Part>,
    },
    Origin(Expression),
    Equ(Expression),
    Defl(Expression),
    End(Option<Expression>),
    Save(Save),
    /// The label is to name the operand of the next instruction.
    Operand,
    /// What follows is to run at this address.
    Displace(Expression),
    EndDisplace,
    Module(Name),
    EndModule,
    Assert(Expression),
    Local(Vec<Name>),
    Proc,
    EndProc,
}

/// What a word in lower case is, if it is an instruction or a directive.
pub(crate) fn word_kind(word: &str) -> Option<WordKind> {
    if is_mnemonic(word) {
        Some(WordKind::Keyword)
    } else {
        DIRECTIVES.contains(&word).then_some(WordKind::Directive)
    }
}

pub(super) fn is_keyword(word: &str) -> bool {
    word_kind(word).is_some()
}

/// How a line starts.
pub(super) struct Head<'a> {
    pub label: Option<&'a Spanned<'a>>,
    /// The word after the label in lower case, or else nothing.
    pub keyword: String,
    /// The tokens from that word on.
    pub statement: &'a [Spanned<'a>],
}

impl<'a> Head<'a> {
    /// A label needs no colon and no particular column: it is any first word that means nothing else.
    pub fn of(tokens: &'a [Spanned<'a>], is_macro: impl Fn(&str) -> bool) -> Self {
        let acts = |word: &str| is_keyword(&word.to_ascii_lowercase()) || is_macro(word);
        let (label, statement) = match tokens {
            [label @ (Token::Word(_), _), (Token::Sign(":"), _), rest @ ..] => (Some(label), rest),
            [label @ (Token::Word(_), _), (Token::Word(next), _), ..]
                if next.eq_ignore_ascii_case("macro") =>
            {
                (Some(label), &tokens[1..])
            }
            [(Token::Word(word), _), ..] if acts(word) => (None, tokens),
            [label @ (Token::Word(_), _)] => (Some(label), &tokens[1..]),
            [label @ (Token::Word(_), span), (Token::Word(next), _), ..]
                if acts(next) || span.start == 0 && tokens.get(2).is_none_or(|t| t.0 != COMMA) =>
            {
                (Some(label), &tokens[1..])
            }
            _ => (None, tokens),
        };
        let keyword = match statement.first() {
            Some((Token::Word(word), _)) => word.to_ascii_lowercase(),
            _ => String::new(),
        };
        Self { label, keyword, statement }
    }

    /// The tokens after the keyword.
    pub fn operands(&self) -> &'a [Spanned<'a>] {
        self.statement.get(1..).unwrap_or_default()
    }
}

pub(super) const COMMA: Token = Token::Sign(",");
