//! A cursor over a line's tokens, and expressions parsed by a dialect's table of operators.

use std::ops::Range;

use super::expression::{Binary, Expression, Term, Unary};
use super::tokens::{Spanned, Token};
use super::{Mistake, Name};

/// Bounds the recursion of parsing and evaluating.
const MAX_TERMS: usize = 64;

pub struct Cursor<'a> {
    tokens: &'a [Spanned<'a>],
    pub next: usize,
    /// How many the expression being parsed has so far.
    pub terms: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Spanned<'a>]) -> Self {
        Self { tokens, next: 0, terms: 0 }
    }

    pub fn rest(&self) -> &'a [Spanned<'a>] {
        &self.tokens[self.next..]
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.rest().first().map(|&(token, _)| token)
    }

    /// Where the next token is, or else the end of the line.
    pub fn span(&self) -> Range<usize> {
        self.rest().first().map_or(self.end()..self.end(), |(_, span)| span.clone())
    }

    /// The span from the next token to the last.
    pub fn remainder(&self) -> Range<usize> {
        self.span().start..self.end()
    }

    /// The span from `start` to the end of the token last taken.
    pub fn since(&self, start: &Range<usize>) -> Range<usize> {
        start.start..self.tokens[self.next - 1].1.end
    }

    pub fn take(&mut self, sign: &str) -> bool {
        let found = self.peek() == Some(Token::Sign(sign));
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, sign: &str) -> Result<(), Mistake> {
        if self.take(sign) { Ok(()) } else { self.expected(&format!("`{sign}`")) }
    }

    pub fn name(&mut self) -> Result<Name, Mistake> {
        let Some((Token::Word(word), span)) = self.rest().first() else {
            return self.expected("a name");
        };
        self.next += 1;
        Ok(Name { text: (*word).to_owned(), span: span.clone() })
    }

    pub fn expected<T>(&self, what: &str) -> Result<T, Mistake> {
        Mistake::at(&self.span(), format!("expected {what}"))
    }

    pub fn finish(&self) -> Result<(), Mistake> {
        match self.peek() {
            None => Ok(()),
            Some(_) => self.expected("the end of the line, or `;` before a comment"),
        }
    }

    fn end(&self) -> usize {
        self.tokens.last().map_or(0, |(_, span)| span.end)
    }
}

/// A dialect's expressions. Strengths count up from 1, the loosest.
pub trait Grammar<'a> {
    fn cursor(&mut self) -> &mut Cursor<'a>;

    /// The operator that this token is between two values, and its strength.
    fn infix(token: Token) -> Option<(Binary, u8)>;

    /// The operator that this token is before a value (`None` for one that changes nothing), and
    /// the strength at which its operand ends.
    fn prefix(token: Token) -> Option<(Option<Unary>, u8)>;

    /// A term that starts with this token, which is no number, prefix or parenthesis.
    fn atom(&mut self, token: Token<'a>, span: &Range<usize>) -> Result<Term, Mistake>;

    fn character(text: &[u8], span: &Range<usize>) -> Result<Term, Mistake> {
        match text {
            &[byte] => Ok(Term::Number { value: byte.into(), wide: false }),
            _ => Mistake::at(span, "only one character fits here"),
        }
    }

    fn expression(&mut self) -> Result<Expression, Mistake> {
        self.cursor().terms = 0;
        self.choice()
    }

    fn choice(&mut self) -> Result<Expression, Mistake> {
        let test = self.binding_tighter_than(0)?;
        if !self.cursor().take("?") {
            return Ok(test);
        }
        let yes = self.choice()?;
        self.cursor().expect(":")?;
        let no = self.choice()?;
        let span = test.span.start..no.span.end;
        Ok(Expression { term: Term::Choice(Box::new([test, yes, no])), span })
    }

    fn binding_tighter_than(&mut self, floor: u8) -> Result<Expression, Mistake> {
        let mut left = self.term(floor)?;
        while let Some((operator, strength)) = self.cursor().peek().and_then(Self::infix)
            && strength > floor
        {
            self.cursor().next += 1;
            let right = self.binding_tighter_than(strength)?;
            let span = left.span.start..right.span.end;
            left = Expression { term: Term::Binary(operator, Box::new([left, right])), span };
        }
        Ok(left)
    }

    fn term(&mut self, floor: u8) -> Result<Expression, Mistake> {
        let cursor = self.cursor();
        let start = cursor.span();
        cursor.terms += 1;
        if cursor.terms > MAX_TERMS {
            return Mistake::at(&start, format!("an expression has at most {MAX_TERMS} terms"));
        }
        let Some(token) = cursor.peek() else { return cursor.expected("a value") };
        cursor.next += 1;
        let term = match (token, Self::prefix(token)) {
            (Token::Number { value, wide }, _) => Term::Number { value, wide },
            (Token::Sign("("), _) => {
                let inner = self.choice()?;
                self.cursor().expect(")")?;
                inner.term
            }
            (_, Some((operator, strength))) => {
                // A loose sign must not reach past the operator before it: `2*-1+3` is 1.
                let selects_byte = operator.is_some_and(Unary::selects_byte);
                let floor = if selects_byte { strength } else { strength.max(floor) };
                let operand = self.binding_tighter_than(floor)?;
                match operator {
                    Some(operator) => Term::Unary(operator, Box::new(operand)),
                    None => operand.term,
                }
            }
            _ => self.atom(token, &start)?,
        };
        Ok(Expression { term, span: self.cursor().since(&start) })
    }
}
