//! Decides which lines are assembled: includes, conditions, macros and repeats.

mod directives;
mod expansion;
mod files;
mod members;
mod structures;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use super::layout::Layout;
use super::lexer::{cut_to_16_bits, leading_tokens, tokens};
use super::macros::{Macro, Parameters, Text};
use super::parser::Parser;
use super::statement::{Head, is_keyword};
use super::{Dialect, dialects, sjasm};
use crate::toolchain::assembly::grammar::{Cursor, Grammar};
use crate::toolchain::assembly::includes::Includes;
use crate::toolchain::assembly::tokens::Token;
use crate::toolchain::{Diagnostic, Include, Mistake, Source};
use structures::Structure;

/// The text that all macros and repeats may produce: 128 characters for every byte of memory.
const MAX_MEGABYTES: usize = 8;
/// A repeated mistake would otherwise be reported thousands of times.
const MAX_ERRORS: usize = 100;

/// What the first pass has made of a source.
pub(super) struct Reading {
    pub layout: Layout,
    /// Each with the number of the layout's lines that come before it.
    pub errors: Vec<(usize, Diagnostic)>,
    /// The names that lines with mistakes were to define.
    pub lost: HashSet<String>,
    /// Whether every line was seen. If not, an unknown name may be no mistake.
    pub is_whole: bool,
}

pub(super) fn read(
    source: &Source,
    include: Include<String>,
    binary: Include<Vec<u8>>,
    layout: Layout,
) -> Reading {
    let dialect = layout.dialect;
    let mut preprocessor = Preprocessor {
        main: &source.name,
        includes: Includes::new(source, include),
        binary,
        binaries_read: 0,
        layout,
        macros: HashMap::new(),
        structures: HashMap::new(),
        definitions: sjasm::Definitions::default(),
        pushed_options: Vec::new(),
        errors: Vec::new(),
        lost: HashSet::new(),
        is_whole: true,
        depth: 0,
        budget: MAX_MEGABYTES << 20,
        stopped: false,
    };
    preprocessor.run(&dialect.lines_of(source), &mut Frame::default());
    let Preprocessor { mut layout, errors, lost, is_whole, .. } = preprocessor;
    if let Some((place, _)) = source.lines().next() {
        layout.close_variables(&place);
    }
    Reading { layout, errors, lost, is_whole }
}

struct Preprocessor<'a> {
    main: &'a str,
    includes: Includes<'a>,
    binary: Include<'a, Vec<u8>>,
    binaries_read: usize,
    layout: Layout,
    macros: HashMap<String, Rc<Macro>>,
    structures: HashMap<String, Rc<Structure>>,
    definitions: sjasm::Definitions,
    pushed_options: Vec<sjasm::Syntax>,
    errors: Vec<(usize, Diagnostic)>,
    lost: HashSet<String>,
    is_whole: bool,
    depth: usize,
    budget: usize,
    /// Whether END or a limit has stopped the assembly.
    stopped: bool,
}

/// A file, or one expansion of a macro or a repeat.
#[derive(Default)]
struct Frame<'a> {
    parameters: Option<&'a Parameters>,
    arguments: &'a [String],
    conditions: Vec<Condition>,
    exited: bool,
}

struct Condition {
    line: Text,
    branch: Branch,
    in_else: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// An ELSE would be taken.
    Waiting,
    Passed,
}

/// A line that has been split into tokens.
struct TokenisedLine<'a> {
    line: &'a Text,
    head: Head<'a>,
    /// The statement's extent in the line.
    span: Range<usize>,
}

impl Preprocessor<'_> {
    fn run(&mut self, mut lines: &[Text], frame: &mut Frame) {
        let mut procs = Vec::new();
        while let Some((written, rest)) = lines.split_first() {
            lines = rest;
            let outcome = self.substituted(written, frame).map_err(|why| (why, written.clone()));
            let outcome = outcome.and_then(|line| {
                self.line(&line, &mut lines, frame, &mut procs).map_err(|why| (why, line))
            });
            if let Err((mistake, line)) = outcome {
                self.report(mistake, &line);
            }
            if self.stopped || frame.exited {
                return;
            }
        }
        let conditions = frame.conditions.drain(..).map(|open| (open.line, "this IF has no ENDIF"));
        let procs = procs.into_iter().map(|line| (line, "this PROC has no ENDP"));
        for (line, cause) in conditions.chain(procs) {
            self.report(Mistake { span: line.extent(), cause: cause.to_owned() }, &line);
        }
    }

    fn report(&mut self, mistake: Mistake, line: &Text) {
        let error = mistake.in_line(&line.place, &line.text);
        if self.errors.last().is_none_or(|(_, last)| *last != error) {
            self.errors.push((self.layout.lines.len(), error));
        }
        if let Some((Token::Word(first), _)) = leading_tokens(&line.text).first() {
            self.lost.insert(self.layout.scopes.resolve(first));
        }
        self.stopped |= self.errors.len() == MAX_ERRORS;
        self.is_whole &= !self.stopped;
    }

    /// Acts on one line. A block takes its body from `rest`.
    fn line(
        &mut self,
        line: &Text,
        rest: &mut &[Text],
        frame: &mut Frame,
        procs: &mut Vec<Text>,
    ) -> Result<(), Mistake> {
        let keyword = self.layout.dialect.keyword(&line.text);
        let is_sjasm = self.layout.dialect == Dialect::Sjasm;
        let mut skipping = frame.conditions.last().is_some_and(|last| last.branch != Branch::Taken);
        match keyword.as_str() {
            "elseif" if is_sjasm => {
                let Some(open) = frame.conditions.last_mut().filter(|open| !open.in_else) else {
                    return Mistake::at(&line.extent(), "this ELSEIF has no IF");
                };
                skipping = std::mem::replace(&mut open.branch, Branch::Passed) != Branch::Waiting;
            }
            "else" | "endif" => frame.next_branch(&keyword, line)?,
            "if" | "ifdef" | "ifndef" | "ifused" | "ifnused" | "ifn"
                if is_sjasm || is_keyword(&keyword) =>
            {
                let line = line.clone();
                frame.conditions.push(Condition { line, branch: Branch::Passed, in_else: false });
            }
            "proc" if !skipping && !is_sjasm => procs.push(line.clone()),
            "endp" if !skipping && !is_sjasm => drop(procs.pop()),
            ".error" if !skipping => return Mistake::at(&line.extent(), line.text.trim()),
            ".warning" => return Ok(()),
            _ => {}
        }
        if skipping {
            return Ok(());
        }
        if !is_sjasm {
            return self.plain_line(line, rest, frame);
        }
        if let Some(line) = self.sjasm_line(line, rest)?
            && let Err(mistake) = self.plain_line(&line, rest, frame)
        {
            self.report(mistake, &line);
        }
        Ok(())
    }

    /// Acts on a line that is in pasmo's words, and is not being passed over.
    fn plain_line(
        &mut self,
        line: &Text,
        rest: &mut &[Text],
        frame: &mut Frame,
    ) -> Result<(), Mistake> {
        let is_sjasm = self.layout.dialect == Dialect::Sjasm;
        let keyword = self.layout.dialect.keyword(&line.text);
        if keyword == "include" || keyword == "incbin" || is_sjasm && keyword == "inchob" {
            if let Some((Token::Word(label), _)) =
                Head::of(&leading_tokens(&line.text), |_| is_sjasm).label
            {
                self.layout.scopes.pass(label);
            }
            return self.include(line);
        }
        let mut tokens = tokens(&line.text)?;
        if !is_sjasm {
            cut_to_16_bits(&mut tokens, &line.text, &self.layout.warnings)?;
            self.layout.warnings.settle(&line.place, &line.text);
        }
        // SjASMPlus's labels have all been given colons, so any other first word is meant to act.
        let head = Head::of(&tokens, |word| is_sjasm || self.macros.contains_key(word));
        let mut constant = None;
        self.layout.is_beyond_pasmo |= dialects::is_beyond_pasmo(&head);
        if let Some((Token::Word(label), _)) = head.label {
            // pasmo reads a constant's value while the local names before it are still in reach.
            if !is_sjasm && matches!(head.keyword.as_str(), "equ" | "defl") {
                constant = Some(*label);
            } else {
                self.layout.scopes.pass(label);
            }
        }
        let tokenised = TokenisedLine { line, span: Cursor::new(head.statement).remainder(), head };
        let outcome = self.statement(&tokenised, rest, frame);
        if let Some(name) = constant {
            self.layout.scopes.pass(name);
        }
        outcome
    }

    fn statement(
        &mut self,
        tokenised: &TokenisedLine,
        rest: &mut &[Text],
        frame: &mut Frame,
    ) -> Result<(), Mistake> {
        let TokenisedLine { line, head, span } = tokenised;
        let is_sjasm = self.layout.dialect == Dialect::Sjasm;
        if let Some((Token::Word(word), _)) = head.statement.first()
            && !is_sjasm
            && let Some(called) = self.macros.get(*word).cloned()
        {
            return self.call(&called, tokenised);
        }
        match head.keyword.as_str() {
            "macro" | "rept" | "irp" => return self.block(tokenised, rest, frame),
            "while" if is_sjasm => return self.block(tokenised, rest, frame),
            test @ ("if" | "ifdef" | "ifndef" | "elseif" | "ifused" | "ifnused")
                if is_sjasm || is_keyword(test) =>
            {
                self.layout.label(head, &line.place)?;
                let branch = if self.holds(head)? { Branch::Taken } else { Branch::Waiting };
                if let Some(last) = frame.conditions.last_mut() {
                    last.branch = branch;
                }
                return Ok(());
            }
            "else" | "endif" => Cursor::new(head.operands()).finish()?,
            "endm" | "exitm" | ".shift" if head.keyword == "endm" || frame.parameters.is_none() => {
                return Mistake::at(span, "this belongs to no MACRO, REPT or IRP");
            }
            "exitm" => frame.exited = true,
            ".shift" => frame.arguments = frame.arguments.get(1..).unwrap_or_default(),
            keyword => {
                self.stopped = keyword == "end";
                return self.layout.place(head, &line.place, &line.text);
            }
        }
        self.layout.label(head, &line.place)
    }

    fn holds(&self, head: &Head) -> Result<bool, Mistake> {
        let mut parser = Parser::after_keyword(head, &self.layout);
        let holds = match head.keyword.as_str() {
            "if" | "elseif" => self.layout.whole_now(&parser.expression()?)? != 0,
            test @ ("ifused" | "ifnused") => {
                let symbol = match parser.cursor.peek() {
                    Some(_) => self.layout.scopes.key(&parser.name()?.text),
                    None => self.layout.scopes.owner().cloned().unwrap_or_default(),
                };
                self.layout.is_used(&symbol) == (test == "ifused")
            }
            test if self.layout.dialect == Dialect::Sjasm => {
                self.definitions.contains(&parser.name()?.text) == (test == "ifdef")
            }
            test => self.layout.is_defined(&parser.name()?.text) == (test == "ifdef"),
        };
        parser.cursor.finish()?;
        Ok(holds)
    }
}

impl Frame<'_> {
    fn next_branch(&mut self, keyword: &str, line: &Text) -> Result<(), Mistake> {
        match self.conditions.last_mut() {
            Some(_) if keyword == "endif" => drop(self.conditions.pop()),
            Some(open) if !open.in_else => {
                open.in_else = true;
                open.branch =
                    if open.branch == Branch::Waiting { Branch::Taken } else { Branch::Passed };
            }
            _ => {
                let cause = format!("this {} has no IF", keyword.to_uppercase());
                return Mistake::at(&line.extent(), cause);
            }
        }
        Ok(())
    }
}
