//! One walk through the source: which lines count, and what their labels mean.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::blocks::{Block, Variable};
use super::buffer::BUFFER_SIZE;
use super::flow::Flow;
use super::instructions::Skip;
use super::macros::Macro;
use super::names::{LOADED, Names, Table};
use super::output::Output;
use super::procedures::Parameter;
use super::shorthand::is_move;
use super::text::{Fields, Line};
use super::types::Type;
use super::unused::Uses;
use super::{Outcome, UNSUPPORTED};
use crate::toolchain::{Content, Diagnostic, Diagnostics, Include, Program, Source};

/// Macros and repeats multiply a source, so it is the text walked, in all passes, that is bounded.
const MAX_WALKED_MEGABYTES: usize = 32;
/// What walking a line costs, beyond its length.
const LINE_COST: usize = 16;
/// Includes, macros, repeats and scopes, all together.
pub(super) const MAX_NESTING: usize = 64;
const MAX_MISTAKES: usize = 1000;

/// What is kept from pass to pass. A macro or a procedure may be used before it is defined.
pub(super) struct Lasting<'a> {
    pub read_text: Include<'a, String>,
    pub read_bytes: Include<'a, Vec<u8>>,
    pub sources: HashMap<String, Outcome<Rc<[Line]>>>,
    pub binaries: HashMap<String, Outcome<Rc<[u8]>>>,
    pub macros: HashMap<String, Rc<Macro>>,
    pub procedures: HashMap<String, Rc<[Parameter]>>,
    pub types: HashMap<String, Rc<Type>>,
    /// What each `.define` stands for.
    pub texts: HashMap<String, Box<str>>,
    /// The only procedures to assemble, if not all are.
    pub wanted: Option<BTreeSet<String>>,
    /// What `.get` and `.put` fill.
    pub buffer: Vec<u8>,
    walked: usize,
}

impl<'a> Lasting<'a> {
    pub fn new(read_text: Include<'a, String>, read_bytes: Include<'a, Vec<u8>>) -> Self {
        let (sources, binaries, macros, procedures, types, texts) = Default::default();
        let buffer = vec![0; BUFFER_SIZE];
        Self {
            read_text,
            read_bytes,
            sources,
            binaries,
            macros,
            procedures,
            types,
            texts,
            buffer,
            wanted: None,
            walked: 0,
        }
    }

    /// A fresh start, with the files that have been read.
    pub fn without_unused_procedures(self) -> Self {
        let Self { read_text, read_bytes, sources, binaries, .. } = self;
        let wanted = Some(BTreeSet::new());
        Self { sources, binaries, wanted, ..Self::new(read_text, read_bytes) }
    }
}

/// Why lines are being passed over, each reason reaching further than the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Leaving {
    Nothing,
    Macro,
    File,
    /// A limit was passed, and there will be no other pass.
    Everything,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    Awaited,
    Past,
}

pub(super) struct Pass<'p, 'a> {
    pub lasting: &'p mut Lasting<'a>,
    pub names: Names,
    pub output: Output,
    pub uses: Uses,
    pub line: Line,
    /// The innermost `icl` file that is open. Even a macro from another file names files from there.
    pub included: String,
    pub leaving: Leaving,
    /// What `#` stands for.
    pub counter: Option<i64>,
    /// Whether the statement is one that a `:` repeats.
    pub is_in_short_repeat: bool,
    /// How many scopes without a name of their own have been opened.
    pub unnamed: usize,
    pub blocks: Vec<Block>,
    pub flows: Vec<Flow>,
    /// The enumeration whose members the names in an expression are.
    pub enumeration: Option<String>,
    /// Set when an expression names a place in the program; whoever asks clears it first.
    pub has_named_place: bool,
    /// Under `opt r+`, the numbers that moves have left in A, X and Y.
    pub held: Option<[Option<u8>; 3]>,
    /// Each `.segdef`, with its next address.
    pub segments: HashMap<String, u16>,
    /// The open `.segment`, and the address to go back to.
    pub segment: Option<(String, u16)>,
    /// Those that are yet to be given room.
    pub variables: Vec<Variable>,
    pub next_zero_page: i64,
    /// Where the latest instruction began, for `rne` and its kin.
    pub latest: Option<i64>,
    pub skip: Option<Skip>,
    /// How many `.pages` blocks are open.
    pub pages: usize,
    /// The state of the generator behind `rnd`.
    pub chance: u64,
    depth: usize,
    mistakes: Vec<Diagnostic>,
}

impl<'p, 'a> Pass<'p, 'a> {
    pub fn new(lasting: &'p mut Lasting<'a>, earlier: Table, source: &Source) -> Self {
        let written: Rc<str> = source.text().lines().next().unwrap_or_default().into();
        Self {
            lasting,
            names: Names::new(earlier),
            output: Output::default(),
            uses: Uses::default(),
            line: Line { place: source.place(source.first_line), code: written.clone(), written },
            included: String::new(),
            leaving: Leaving::Nothing,
            counter: None,
            is_in_short_repeat: false,
            unnamed: 0,
            blocks: Vec::new(),
            flows: Vec::new(),
            enumeration: None,
            has_named_place: false,
            held: None,
            segments: HashMap::new(),
            segment: None,
            variables: Vec::new(),
            next_zero_page: 0x80,
            latest: None,
            skip: None,
            pages: 0,
            chance: 1,
            depth: 0,
            mistakes: Vec::new(),
        }
    }

    pub fn run(&mut self, lines: &[Line]) {
        self.walk(lines);
        if let Err(cause) = self.place_variables(0) {
            self.complain(cause);
        }
        let open = self.blocks.pop().map(|block| block.line);
        if let Some(line) = open.or_else(|| self.flows.pop().map(|flow| flow.line)) {
            self.complain_at(&line, "this is never ended".to_owned());
        }
        if self.skip.is_some() {
            self.complain("there is no instruction left to skip".to_owned());
        }
    }

    pub fn finish(mut self) -> Result<Program, Diagnostics> {
        // What such a form would have defined is missing too, and would bury the cause.
        let is_unsupported = |mistake: &Diagnostic| mistake.cause.ends_with(UNSUPPORTED);
        if self.mistakes.iter().any(is_unsupported) {
            self.mistakes.retain(is_unsupported);
        }
        if !self.mistakes.is_empty() {
            return Err(Diagnostics(self.mistakes));
        }
        self.output.finish(self.names.export()).map_err(|cause| self.line.blame(cause).into())
    }

    pub fn is_abandoned(&self) -> bool {
        self.leaving == Leaving::Everything
    }

    /// Notes a mistake that does not change the size of anything, so that the pass can go on.
    pub fn complain(&mut self, cause: String) {
        self.complain_at(&self.line.clone(), cause);
    }

    pub fn complain_at(&mut self, line: &Line, cause: String) {
        let is_new = || self.mistakes.iter().rev().all(|known| known.place != line.place);
        let counts = !self.is_abandoned() && !self.output.is_left_out;
        if self.mistakes.len() < MAX_MISTAKES && counts && is_new() {
            self.mistakes.push(line.blame(cause));
        }
    }

    /// Mistakes before this one may be only labels that a later pass would have found.
    pub fn abandon(&mut self, cause: String) {
        if !self.is_abandoned() {
            (self.mistakes, self.leaving) = (vec![self.line.blame(cause)], Leaving::Everything);
        }
    }

    /// Counts work against the limit, and says whether to go on.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.lasting.walked += bytes + LINE_COST;
        if self.lasting.walked > MAX_WALKED_MEGABYTES << 20 {
            self.abandon(format!(
                "a source expands to at most {MAX_WALKED_MEGABYTES} MB in all passes"
            ));
        }
        self.leaving == Leaving::Nothing
    }

    pub fn walk(&mut self, mut lines: &[Line]) {
        if self.depth == MAX_NESTING {
            return self
                .abandon(format!("files, macros and repeats nest at most {MAX_NESTING} deep"));
        }
        self.depth += 1;
        let outer_conditions = self.names.conditions;
        let (caller, mut conditions) = (self.line.clone(), Vec::new());
        while let Some(line) = lines.split_off_first()
            && self.spend(line.code.len())
        {
            self.line = line.clone();
            self.names.begin_line(outer_conditions + conditions.len());
            let code = self.with_texts(&line.code);
            let outcome =
                code.and_then(|code| self.step(&Fields::of(&code), &mut lines, &mut conditions));
            if let Err(cause) = outcome {
                self.complain(cause);
            }
        }
        if let Some((_, line)) = conditions.pop().filter(|_| self.leaving == Leaving::Nothing) {
            self.complain_at(&line, "this has no `.endif`".to_owned());
        }
        self.depth -= 1;
        self.names.conditions = outer_conditions;
        self.line = caller;
    }

    /// `rest` is the lines after this one, from which a macro or a repeat takes its body.
    fn step(
        &mut self,
        fields: &Fields,
        rest: &mut &[Line],
        conditions: &mut Vec<(Branch, Line)>,
    ) -> Outcome {
        let Fields { label, word, operand, .. } = fields;
        let is_live = conditions.last().is_none_or(|(branch, _)| *branch == Branch::Taken);
        let is_test = matches!(word.as_str(), ".if" | "ift" | ".ifdef" | ".ifndef");
        let is_other = matches!(word.as_str(), ".elseif" | ".elif" | "eli" | ".else" | "els");
        if !is_test && !is_other && !matches!(word.as_str(), ".endif" | ".fi" | "eif") {
            if !is_live {
                return Ok(());
            }
            let outcome = self.labelled(fields, rest);
            if !label.is_empty() && word != ".proc" {
                self.forget_registers();
                self.names.pass(label);
            }
            return outcome;
        }
        if is_live {
            self.place_label(label);
        }
        let branch = match conditions.pop_if(|_| !is_test) {
            None if !is_test => return Err(format!("`{word}` has no `.if`")),
            Some(_) if !is_test && !is_other => return Ok(()),
            None if is_live => Branch::Awaited,
            Some((Branch::Awaited, _)) => Branch::Awaited,
            _ => Branch::Past,
        };
        let holds = match word.as_str() {
            _ if branch == Branch::Past => Ok(false),
            ".else" | "els" => Ok(true),
            ".ifdef" => self.evaluate(&format!(".def {operand}")).map(|it| it != 0),
            ".ifndef" => self.evaluate(&format!(".def {operand}")).map(|it| it == 0),
            _ => self.evaluate(operand).map(|value| value != 0),
        };
        self.names.end_test(self.names.conditions + usize::from(is_test));
        conditions
            .push((if holds == Ok(true) { Branch::Taken } else { branch }, self.line.clone()));
        holds.map(drop)
    }

    fn labelled(&mut self, fields: &Fields, rest: &mut &[Line]) -> Outcome {
        let Fields { label, word, operand, .. } = fields;
        match word.as_str() {
            _ if self.is_in_type() && !word.starts_with(".e") => self.member(fields),
            "equ" | "=" | "set" | "+=" | "-=" | "++" | "--" if !label.is_empty() => {
                self.assign(label, word, operand)
            }
            ".macro" => self.define_macro(label, operand, rest),
            ".array" => self.define_array(label, operand, rest),
            ".proc" | ".local" | ".struct" | ".enum" => self.open_block(word, label, operand),
            ".rept" => {
                self.place_label(label);
                self.repeat_lines(operand, rest)
            }
            ".nowarn" if !operand.to_ascii_lowercase().contains(word) => {
                self.labelled(&Fields { label, ..Fields::of_statement(operand) }, rest)
            }
            _ if let Some(outcome) = self.structured_data(fields) => outcome,
            _ => {
                // MADS lets a move rely on the one before, though its own label may be jumped to.
                if *label == "@" || !label.is_empty() && !is_move(word) {
                    self.forget_registers();
                }
                self.place_label(label);
                self.statement(fields)
            }
        }
    }

    pub fn place_label(&mut self, label: &str) {
        if label.is_empty() {
            return;
        }
        if let Err(cause) = self.names.define(label, self.output.here(), &self.line) {
            self.complain(cause);
        }
        if self.output.displacement != 0 {
            self.names.set(&format!("{label}{LOADED}"), self.output.loads_at(), &self.line);
        }
    }

    fn assign(&mut self, label: &str, word: &str, operand: &str) -> Outcome {
        if matches!((word, operand), ("=" | "equ", "*")) {
            self.place_label(label);
            return Ok(());
        }
        if let Some(at) = operand.to_ascii_lowercase().replace('\t', " ").find(" .array") {
            self.describe_array(label, &operand[at + " .array".len()..])?;
            return self.assign(label, word, &operand[..at]);
        }
        let known = self.mistakes.len();
        self.has_named_place = operand.starts_with('*');
        let value = self.assigned(label, word, operand)?;
        // MADS reads a file with a guard only once, so a slip in it is not found unless it is used.
        if self.mistakes.len() > known && self.names.is_guarded() {
            self.mistakes.truncate(known);
            return Ok(());
        }
        if word == "set" || self.names.is_guarded() {
            self.names.set(label, value, &self.line);
        } else {
            self.names.define(label, value, &self.line)?;
        }
        if !self.has_named_place {
            self.names.mark_constant(label);
        }
        Ok(())
    }

    /// The value that `=`, `+=` or their kin give to a label.
    pub fn assigned(&mut self, label: &str, word: &str, operand: &str) -> Outcome<i64> {
        Ok(match word {
            "++" => self.label(label, "").saturating_add(1),
            "--" => self.label(label, "").saturating_sub(1),
            "+=" => self.label(label, "").saturating_add(self.evaluate(operand)?),
            "-=" => self.label(label, "").saturating_sub(self.evaluate(operand)?),
            _ => self.evaluate(operand)?,
        })
    }

    pub fn write(&mut self, bytes: &[u8], content: Content) -> Outcome {
        self.spend(bytes.len());
        self.output.write(bytes, content, &self.line)
    }

    /// The low bytes of a value, which may be negative, as far as MADS lets it be.
    pub fn fitted(&mut self, value: i64, width: usize) -> Vec<u8> {
        if value.unsigned_abs() >> (8 * width) != 0 {
            let room = if width == 1 { "a byte".to_owned() } else { format!("{width} bytes") };
            self.complain(format!("{value} does not fit in {room}"));
        }
        value.to_le_bytes()[..width].to_vec()
    }

    /// An address or a count.
    pub fn unsigned(&mut self, text: &str) -> Outcome<u16> {
        let value = self.evaluate(text)?;
        value.try_into().map_err(|_| format!("{value} is not from 0 to 65535"))
    }
}
