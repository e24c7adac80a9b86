//! Defines and expands macros and repeats, within limits on their depth and their output.

use std::ops::Range;
use std::rc::Rc;

use super::{Frame, MAX_MEGABYTES, Preprocessor, TokenisedLine};
use crate::toolchain::Mistake;
use crate::toolchain::asmz80::Dialect;
use crate::toolchain::asmz80::macros::{
    Macro, Parameters, Text, arguments, body_length, substitute,
};
use crate::toolchain::asmz80::parser::Parser;
use crate::toolchain::asmz80::scopes::Block;
use crate::toolchain::asmz80::statement::is_keyword;
use crate::toolchain::assembly::Name;
use crate::toolchain::assembly::expression::Expression;
use crate::toolchain::assembly::grammar::Grammar;

/// Macros and repeats within one another.
const MAX_DEPTH: usize = 100;
/// What a line or a repeat counts for besides its text, so that empty ones are bounded too.
const LINE_COST: usize = 16;

impl Preprocessor<'_> {
    /// The line as this frame's arguments make it.
    pub(super) fn substituted(&mut self, line: &Text, frame: &Frame) -> Result<Text, Mistake> {
        let parameters = frame.parameters.filter(|_| self.layout.dialect != Dialect::Sjasm);
        let Some(parameters) = parameters else {
            return self.spend_within_block(&line.extent()).map(|()| line.clone());
        };
        let text = substitute(&line.text, parameters, frame.arguments, self.budget);
        let length = text.as_ref().map_or(self.budget, |text| text.len().max(line.text.len()));
        self.spend(length, &line.extent())?;
        Ok(Text { place: line.place.clone(), text: text.unwrap_or_default().into() })
    }

    pub(super) fn call(
        &mut self,
        called: &Macro,
        tokenised: &TokenisedLine,
    ) -> Result<(), Mistake> {
        let TokenisedLine { line, head, span } = tokenised;
        self.layout.label(head, &line.place)?;
        let arguments = arguments(&line.text, head.operands());
        self.run_macro(called, &arguments, span)
    }

    pub(super) fn run_macro(
        &mut self,
        called: &Macro,
        arguments: &[String],
        span: &Range<usize>,
    ) -> Result<(), Mistake> {
        self.layout.scopes.enter_macro();
        let outcome = self.expand(&called.body, &called.parameters, arguments, span);
        self.layout.scopes.leave_macro();
        outcome.map(drop)
    }

    /// A MACRO, REPT, IRP or WHILE, with the lines up to its ENDM.
    pub(super) fn block(
        &mut self,
        tokenised: &TokenisedLine,
        rest: &mut &[Text],
        frame: &Frame,
    ) -> Result<(), Mistake> {
        let TokenisedLine { line, head, span } = tokenised;
        let Some(length) = body_length(rest, self.layout.dialect) else {
            self.stopped = true;
            return Mistake::at(span, format!("this {} has no ENDM", head.keyword.to_uppercase()));
        };
        let (body, after) = rest.split_at(length);
        *rest = &after[1..];
        // A macro that is defined within another keeps that one's arguments.
        let keeps_arguments = head.keyword == "macro" && !self.definitions.arguments.is_empty();
        let copy = |line: &Text| match keeps_arguments {
            true => {
                let text = self.definitions.with_arguments(&line.text);
                let text = text.or_else(|cause| Mistake::at(span, cause))?;
                self.spend(text.len(), span).map(|()| line.with(text))
            }
            false => self.substituted(line, frame),
        };
        let body = body.iter().map(copy).collect::<Result<_, _>>()?;
        if head.keyword == "macro" {
            return self.define(tokenised, body);
        }
        self.layout.label(head, &line.place)?;
        match head.keyword.as_str() {
            "rept" => self.repeat(tokenised, &body),
            "while" => self.repeat_while(tokenised, &body),
            _ => self.iterate(tokenised, &body),
        }
    }

    /// `WHILE test`. A limit may follow, but the one on all repeats does for that.
    fn repeat_while(
        &mut self,
        TokenisedLine { head, span, .. }: &TokenisedLine,
        body: &[Text],
    ) -> Result<(), Mistake> {
        loop {
            let test = Parser::after_keyword(head, &self.layout).expression()?;
            if self.layout.whole_now(&test)? == 0
                || !self.expand(body, &Parameters::new(), &[], span)?
            {
                return Ok(());
            }
        }
    }

    /// The name comes before the keyword, or else first after it.
    fn define(
        &mut self,
        TokenisedLine { head, span, .. }: &TokenisedLine,
        body: Vec<Text>,
    ) -> Result<(), Mistake> {
        let mut names = Vec::new();
        for tokens in [head.label.map_or(&[][..], std::slice::from_ref), head.operands()] {
            if !tokens.is_empty() {
                let mut parser = Parser::new(tokens, &self.layout);
                names.extend(parser.list(Parser::name)?);
                parser.cursor.finish()?;
            }
        }
        let mut names = names.into_iter();
        let Some(name) = names.next() else { return Mistake::at(span, "this needs a name") };
        if self.layout.dialect != Dialect::Sjasm && is_keyword(&name.text.to_ascii_lowercase()) {
            return Mistake::at(&name.span, format!("`{}` already has a meaning", name.text));
        }
        let parameters = names.map(|name| name.text).zip(0..).collect();
        self.macros.insert(name.text, Rc::new(Macro { parameters, body }));
        Ok(())
    }

    /// `REPT count, counter, first, step`; all but the count may be left out.
    fn repeat(
        &mut self,
        TokenisedLine { line, head, span }: &TokenisedLine,
        body: &[Text],
    ) -> Result<(), Mistake> {
        let mut parser = Parser::after_keyword(head, &self.layout);
        let count = self.layout.whole_now(&parser.expression()?)?;
        let counter = parser.cursor.take(",").then(|| parser.name()).transpose()?;
        let mut value = self.layout.known_now(&parser.next_or(0)?)?;
        let step = self.layout.known_now(&parser.next_or(1)?)?;
        parser.cursor.finish()?;

        self.in_scope(|this| {
            if let Some(counter) =
                counter.as_ref().filter(|_| this.layout.dialect != Dialect::Sjasm)
            {
                this.layout.scopes.localise(&counter.text);
            }
            for _ in 0..count {
                if let Some(Name { text, span }) = &counter {
                    this.spend(text.len(), span)?;
                    let name = Name { text: this.layout.scopes.key(text), span: span.clone() };
                    let number = Expression::number(value.into(), span.clone());
                    this.layout.constant(name, number, true, &line.place)?;
                }
                if !this.expand(body, &Parameters::new(), &[], span)? {
                    break;
                }
                value = value.wrapping_add(step);
            }
            Ok(())
        })
    }

    /// `IRP parameter, arguments`: once for each argument.
    fn iterate(
        &mut self,
        TokenisedLine { line, head, span }: &TokenisedLine,
        body: &[Text],
    ) -> Result<(), Mistake> {
        let mut parser = Parser::after_keyword(head, &self.layout);
        let parameters = Parameters::from([(parser.name()?.text, 0)]);
        parser.cursor.expect(",")?;
        for argument in arguments(&line.text, parser.cursor.rest()) {
            if !self.expand(body, &parameters, &[argument], span)? {
                break;
            }
        }
        Ok(())
    }

    /// Says whether a repeat should go on.
    fn expand(
        &mut self,
        body: &[Text],
        parameters: &Parameters,
        arguments: &[String],
        span: &Range<usize>,
    ) -> Result<bool, Mistake> {
        if self.depth == MAX_DEPTH {
            self.stopped = true;
            return Mistake::at(span, format!("macros and repeats nest at most {MAX_DEPTH} deep"));
        }
        self.spend(0, span)?;
        let mut frame = Frame { parameters: Some(parameters), arguments, ..Frame::default() };
        self.depth += 1;
        self.in_scope(|this| this.run(body, &mut frame));
        self.depth -= 1;
        Ok(!frame.exited && !self.stopped)
    }

    fn in_scope<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        self.layout.scopes.open(Block::Macro);
        let result = act(self);
        // An EXITM may leave a PROC open.
        while self.layout.scopes.innermost() == Some(Block::Proc) {
            self.layout.scopes.close();
        }
        self.layout.scopes.close();
        result
    }

    fn spend_within_block(&mut self, span: &Range<usize>) -> Result<(), Mistake> {
        if self.depth == 0 { Ok(()) } else { self.spend(0, span) }
    }

    pub(super) fn spend(&mut self, characters: usize, span: &Range<usize>) -> Result<(), Mistake> {
        let Some(left) = self.budget.checked_sub(characters + LINE_COST) else {
            self.stopped = true;
            let cause = format!("macros and repeats expand to over {MAX_MEGABYTES} MB");
            return Mistake::at(span, cause);
        };
        self.budget = left;
        Ok(())
    }
}
