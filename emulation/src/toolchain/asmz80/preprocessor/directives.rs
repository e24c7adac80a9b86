//! The lines of SjASMPlus's that are acted on as text: definitions, macros' calls and options.

use std::ops::Range;

use super::{Frame, Preprocessor};
use crate::toolchain::Mistake;
use crate::toolchain::asmz80::lexer::tokens;
use crate::toolchain::asmz80::macros::{Macro, Text};
use crate::toolchain::asmz80::parser::Parser;
use crate::toolchain::asmz80::sjasm::{self, Syntax, parts_of};
use crate::toolchain::asmz80::statement::Head;
use crate::toolchain::assembly::grammar::Grammar;

impl Preprocessor<'_> {
    /// The line as an ordinary statement, or `None` if it has been acted on.
    pub(super) fn sjasm_line(
        &mut self,
        written: &Text,
        rest: &mut &[Text],
    ) -> Result<Option<Text>, Mistake> {
        let line = self.with_definitions(written)?;
        let (label, word, operands) = parts_of(&line.text);
        if line.text.starts_with(' ') && self.macros.contains_key(label) {
            // It was a call and a colon, and no label.
            let after = line.text.split_once(':').map_or("", |(_, after)| after);
            let both = [label, after].map(|it| line.with(format!(" {it}")));
            self.run(&both, &mut Frame::default());
        } else if let Some(called) = self.macros.get(word).cloned() {
            self.define_label(label, &line)?;
            self.call_with_text(&called, operands, &line.extent())?;
        } else if let Some(outcome) = self.structure(&line, rest) {
            outcome?;
        } else {
            match sjasm::keyword_of(&line.text).as_str() {
                "opt" => self.set_options(operands, &line.extent())?,
                keyword @ ("define" | "undefine" | "defarray") => {
                    self.act_on_definition(keyword, operands, &line.extent())?;
                }
                _ => return Ok(Some(line.with(sjasm::in_usual_words(&line.text)))),
            }
            self.define_label(label, &line)?;
        }
        Ok(None)
    }

    pub(super) fn with_definitions(&mut self, line: &Text) -> Result<Text, Mistake> {
        let index = |text: &str| self.value_of(text, line).map_err(|why| why.cause);
        let text = match sjasm::keyword_of(&line.text).as_str() {
            "define" | "undefine" | "defarray" | "ifdef" | "ifndef" => {
                self.definitions.with_arguments(&line.text)
            }
            _ => self.definitions.apply(&line.text, &index),
        };
        let text = text.or_else(|cause| Mistake::at(&line.extent(), cause))?;
        if self.depth > 0 || *text != *line.text {
            self.spend(text.len(), &line.extent())?;
        }
        Ok(line.with(text))
    }

    fn define_label(&mut self, label: &str, line: &Text) -> Result<(), Mistake> {
        if label.is_empty() {
            return Ok(());
        }
        self.layout.scopes.pass(label);
        self.layout.label(&Head::of(&tokens(&format!("{label}:"))?, |_| false), &line.place)
    }

    fn act_on_definition(
        &mut self,
        keyword: &str,
        operands: &str,
        span: &Range<usize>,
    ) -> Result<(), Mistake> {
        let adds = operands.starts_with('+');
        let operands = operands.trim_start_matches('+').trim_start();
        let (name, text) = match sjasm::split_word(operands) {
            ("", "*") if keyword == "undefine" => ("*", ""),
            ("", _) => return Mistake::at(span, "this needs a name"),
            (name, text) => (name, text.trim()),
        };
        let sjasm::Definitions { words, arrays, .. } = &mut self.definitions;
        match keyword {
            "define" => _ = words.insert(name.to_owned(), text.to_owned()),
            "defarray" => {
                let items = arrays.entry(name.to_owned()).or_default();
                items.truncate(if adds { items.len() } else { 0 });
                items.extend(sjasm::arguments(text));
            }
            _ if name == "*" => _ = (words.drain(), arrays.drain()),
            _ => _ = (words.remove(name), arrays.remove(name)),
        }
        Ok(())
    }

    fn call_with_text(
        &mut self,
        called: &Macro,
        operands: &str,
        span: &Range<usize>,
    ) -> Result<(), Mistake> {
        let arguments = sjasm::arguments(operands);
        if arguments.len() > called.parameters.len() {
            return Mistake::at(span, "there are more arguments than the macro has parameters");
        }
        // An argument may say which parameter it is for.
        let argument = |name: &str, at: usize| {
            let mut values = arguments.iter().filter_map(|it| it.strip_prefix(name));
            let value = values
                .find_map(|it| it.trim_start().strip_prefix('=').filter(|it| !it.starts_with('=')));
            value.or(arguments.get(at).map(String::as_str)).unwrap_or_default().trim().to_owned()
        };
        let named = called.parameters.iter().map(|(name, &at)| (name.clone(), argument(name, at)));
        self.definitions.arguments.push(named.collect());
        let outcome = self.run_macro(called, &[], span);
        self.definitions.arguments.pop();
        outcome
    }

    /// OPT. Most of its options only choose warnings and listings.
    fn set_options(&mut self, options: &str, span: &Range<usize>) -> Result<(), Mistake> {
        let syntax = &mut self.layout.syntax;
        for option in options.split_whitespace() {
            match (option, option.strip_prefix("--syntax=")) {
                (_, Some(letters)) if letters.chars().all(|it| "abBfFilLmMsw".contains(it)) => {
                    syntax.lists_operands &= !letters.contains('a');
                    self.definitions.is_by_whole_words |= letters.contains('s');
                }
                ("--reversepop", _) => syntax.reverses_pop = true,
                ("reset", _) => *syntax = Syntax::default(),
                ("push", _) => self.pushed_options.push(*syntax),
                ("pop", _) => *syntax = self.pushed_options.pop().unwrap_or_default(),
                _ if ["list", "-W", "--dirbol", "--nofakes", "--cleanonerror"]
                    .iter()
                    .any(|it| option.starts_with(it)) => {}
                _ => return Mistake::at(span, format!("not supported: SjASMPlus's OPT {option}")),
            }
        }
        Ok(())
    }

    pub(super) fn value_of(&self, text: &str, line: &Text) -> Result<usize, Mistake> {
        let value = tokens(&format!(" {text}")).and_then(|tokens| {
            let mut parser = Parser::new(&tokens, &self.layout);
            let value = parser.expression()?;
            parser.cursor.finish()?;
            self.layout.known_now(&value)
        });
        value.map(usize::from).or_else(|why| Mistake::at(&line.extent(), why.cause))
    }
}
