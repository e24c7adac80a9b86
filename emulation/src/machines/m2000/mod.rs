//! The M2000 interpreter and its console, as a machine.
//!
//! The language never had other hardware, so the interpreter is native. All its state is plain
//! data, calls included, so it can stop between any two instructions and be cloned. Work is charged
//! in cycles, so a run of a given length takes a bounded time whatever the program does.

mod arithmetic;
mod arrays;
mod big;
mod big_functions;
mod bits;
mod buffers;
mod calls;
mod cells;
mod classes;
mod codings;
mod commands;
mod console;
mod containers;
mod dates;
mod encodings;
mod enumerations;
mod execute;
mod font;
mod format;
mod fragments;
mod functions;
mod groups;
mod heap;
mod inspect;
mod inventories;
mod jumps;
mod keyboard;
mod layouts;
mod like;
mod maths;
mod memory;
mod picture;
mod printing;
mod random;
mod removal;
mod screen;
mod sequences;
mod statics;
mod stock;
mod strings;
mod value;
mod variables;
mod visibility;
mod wordings;

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::{Halt, Key, Machine, NoSuchKey, Picture, Stop, tidy_rows};
use crate::toolchain::Diagnostic;
use crate::toolchain::m2000::Script;
use crate::toolchain::m2000::code::{Address, Fragment, Name, Op};
use crate::toolchain::m2000::number::Number;
use calls::Frame;
use console::Console;
use heap::{Handle, Heap};
use jumps::Caught;
use keyboard::Keyboard;
use random::Generator;
use statics::Statics;
use value::Value;
use variables::Variables;
use wordings::Wordings;

/// Makes a sixtieth of a second a whole number of cycles.
const CLOCK_HZ: u32 = 6_000_000;
const CYCLES_PER_MILLISECOND: f64 = CLOCK_HZ as f64 / 1000.0;
const INSTRUCTION_CYCLES: u64 = 4;

/// The error is the program's own: text that Error sets, and that `Error$` reads after a Try.
type Outcome<T = ()> = Result<T, String>;

/// An M2000 program and its console.
#[derive(Clone)]
pub struct M2000 {
    script: Script,
    next: Address,
    operands: Vec<Value>,
    /// The language's own stack, top first.
    stack: VecDeque<Value>,
    frame: Frame,
    callers: Vec<Frame>,
    /// For each Gosub under way, how many callers its routine has and where it returns to.
    gosubs: Vec<(usize, Address)>,
    caught: Caught,
    wordings: Wordings,
    variables: Variables,
    heap: Heap,
    statics: Statics,
    /// The routines that strings have been compiled to, for each place in the source that runs them.
    fragments: HashMap<(usize, Fragment, Arc<str>), usize>,
    /// The empty group that a null pointer leads to, once there is one.
    null: Option<Value>,
    /// The groups whose pointers have been returned with `->`. The real language may or may not take
    /// such a pointer for the one that it was made from.
    repointed: HashSet<Handle>,
    /// The arrays that may have a pointer to them. Read can refill any other, which spares a copy.
    shared_arrays: HashSet<Handle>,
    /// The arrays that were put in others as `a()`, and not by a pointer. They are copied with them.
    inner_arrays: HashSet<Handle>,
    /// The groups whose Remove is to be called when they lose their last pointer.
    removable: HashSet<Handle>,
    clipboard: Value,
    /// Whether For minds its step's sign.
    has_basic_for: bool,
    /// Whether Assert checks anything.
    asserts: bool,
    /// Bytes taken since memory was last counted.
    allocated: usize,
    console: Console,
    keyboard: Keyboard,
    generator: Generator,
    cycles: u64,
    /// When a Wait that is under way ends.
    wakes_at: Option<u64>,
    profiler_start: u64,
    /// Whether the coming statement has been reported as watched.
    reported: bool,
    halt: Option<Halt>,
    failure: Option<Diagnostic>,
}

/// Why [`M2000::run_pass`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// A pass of Every is due, and none of it has run.
    Begins,
    /// A pass of Every has ended, at its closing brace or by Exit.
    Ended,
    /// The time is used up.
    Deadline,
    /// The program has ended.
    Halted(Halt),
}

/// A number that the program does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the program has no such number")]
pub struct NoSuchNumber;

/// What follows an instruction.
enum Flow {
    Go,
    /// It must run again, once this cycle has come.
    Sleep(u64),
    Pass(Pass),
    /// It has added to the code, and must run again.
    Extended,
    End,
}

impl M2000 {
    /// A console about to run `script`, with Random's generator seeded.
    pub fn new(script: &Script, seed: u64) -> Self {
        let mut machine = Self {
            script: script.clone(),
            next: 0,
            operands: Vec::new(),
            stack: VecDeque::new(),
            frame: Frame::default(),
            callers: Vec::new(),
            variables: Variables::new(script.code.names.len()),
            gosubs: Vec::new(),
            caught: Caught::default(),
            wordings: Wordings::default(),
            heap: Heap::default(),
            statics: Statics::default(),
            fragments: HashMap::new(),
            null: None,
            repointed: HashSet::new(),
            shared_arrays: HashSet::new(),
            inner_arrays: HashSet::new(),
            removable: HashSet::new(),
            clipboard: "".into(),
            has_basic_for: false,
            asserts: true,
            allocated: 0,
            console: Console::new(),
            keyboard: Keyboard::default(),
            generator: Generator::new(seed),
            cycles: 0,
            wakes_at: None,
            profiler_start: 0,
            reported: false,
            halt: None,
            failure: None,
        };
        if let Err(cause) = machine.open_routine(&script.code) {
            machine.fail(0, cause);
        }
        machine
    }

    /// Like [`Machine::run`], but also stops just before and just after each pass of an Every.
    pub fn run_pass(&mut self, deadline: u64) -> Pass {
        match self.advance(deadline, &[]) {
            Ok(pass) => pass,
            Err(Stop::Halted(halt)) => Pass::Halted(halt),
            Err(Stop::Deadline | Stop::Watched(_)) => Pass::Deadline,
        }
    }

    /// The numbers on the current stack, from the top down to the first item that is not one.
    pub fn stack_numbers(&self) -> Vec<f64> {
        self.stack.iter().map_while(|item| item.number().ok()).collect()
    }

    /// Overwrites the numbers at the top of the current stack, top first.
    ///
    /// # Errors
    /// If the stack has fewer; it is then unchanged.
    pub fn set_stack_numbers(&mut self, numbers: &[f64]) -> Result<(), NoSuchNumber> {
        if self.stack_numbers().len() < numbers.len() {
            return Err(NoSuchNumber);
        }
        for (item, &number) in self.stack.iter_mut().zip(numbers) {
            *item = Value::Number(number);
        }
        Ok(())
    }

    /// A numeric variable that is in scope. The top level's stay so after the program's end.
    pub fn variable(&self, name: &str) -> Option<f64> {
        self.at(self.find(self.name(name)?)?).number().ok()
    }

    /// Overwrites a numeric variable that is in scope.
    ///
    /// # Errors
    /// If there is none of that name, or the number does not fit its type.
    pub fn set_variable(&mut self, name: &str, number: f64) -> Result<(), NoSuchNumber> {
        let slot = self.name(name).and_then(|name| self.find(name)).ok_or(NoSuchNumber)?;
        let typed = |old: Number| arithmetic::convert(Number::Double(number), old.kind());
        self.at(slot)
            .numeric()
            .and_then(typed)
            .and_then(|new| self.put(slot, new))
            .or(Err(NoSuchNumber))
    }

    /// Sets the next results of Random, in place of any that are unused. They are given as they
    /// are, whatever range is asked for, and the generator stands still meanwhile.
    pub fn steer_random(&mut self, results: &[f64]) {
        self.generator.steered = results.iter().copied().collect();
    }

    /// Starts the generator afresh, and drops any steered results that are unused.
    pub fn reseed(&mut self, seed: u64) {
        self.generator = Generator::new(seed);
    }

    fn name(&self, spelling: &str) -> Option<Name> {
        let spelling = spelling.to_lowercase();
        self.script.code.names.iter().position(|name| name.spelling == spelling)
    }

    /// Runs to the edge of a pass, or to a reason for stopping.
    fn advance(&mut self, deadline: u64, watched: &[u16]) -> Result<Pass, Stop> {
        self.advance_to(deadline, |_, line| {
            u16::try_from(line).ok().filter(|line| watched.contains(line))
        })
    }

    /// `watch` is given each statement's address and line, and answers with what to report.
    fn advance_to(
        &mut self,
        deadline: u64,
        watch: impl Fn(Address, usize) -> Option<u16>,
    ) -> Result<Pass, Stop> {
        let mut code = self.script.code.clone();
        while self.halt.is_none() && self.cycles < deadline {
            let (address, op) = (self.next, code.ops[self.next]);
            if let Op::Statement(line) = op {
                let line = watch(address, line);
                self.reported = line.is_some() && !self.reported;
                if let Some(line) = line
                    && self.reported
                {
                    return Err(Stop::Watched(line));
                }
            }
            self.next += 1;
            let outcome =
                self.execute(&code, op).or_else(|cause| self.catch(&code, address, cause));
            match outcome.and_then(|flow| self.check_memory().map(|()| flow)) {
                Ok(Flow::Go) => self.spend(INSTRUCTION_CYCLES),
                Ok(Flow::Sleep(until)) => {
                    self.next = address;
                    self.cycles = self.cycles.max(until.min(deadline));
                }
                Ok(Flow::Pass(pass)) => return Ok(pass),
                Ok(Flow::Extended) => (self.next, code) = (address, self.script.code.clone()),
                Ok(Flow::End) => self.halt = Some(Halt::Returned),
                Err(cause) => self.fail(address, cause),
            }
        }
        Err(self.halt.map_or(Stop::Deadline, Stop::Halted))
    }

    fn spend(&mut self, cycles: u64) {
        self.cycles = self.cycles.saturating_add(cycles);
    }

    fn fail(&mut self, address: Address, cause: String) {
        let failure = self.script.diagnose(address, cause);
        self.console
            .show_error(&format!("Error in line {}: {}", failure.place.line, failure.cause));
        self.next = address;
        self.failure = Some(failure);
        self.halt = Some(Halt::Failed);
    }
}

impl Machine for M2000 {
    fn clock_hz(&self) -> u32 {
        CLOCK_HZ
    }

    fn cycles(&self) -> u64 {
        self.cycles
    }

    /// `watched` holds line numbers: the run stops before each statement that starts on one.
    fn run(&mut self, deadline: u64, watched: &[u16]) -> Stop {
        loop {
            if let Err(stop) = self.advance(deadline, watched) {
                return stop;
            }
        }
    }

    fn type_key(&mut self, key: Key) -> Result<(), NoSuchKey> {
        self.keyboard.typed.push_back(key);
        Ok(())
    }

    fn hold_key(&mut self, key: Key, down: bool) {
        self.keyboard.hold(key, down);
    }

    fn keys_waiting(&self) -> usize {
        self.keyboard.typed.len()
    }

    fn peek(&self, _address: u16) -> u8 {
        0
    }

    fn poke(&mut self, _address: u16, _value: u8) {}

    fn registers(&self) -> Vec<(&'static str, u32)> {
        let places = &self.script.code.places;
        let line = places[self.next.min(places.len() - 1)].line;
        vec![("line", line as u32), ("stack", self.stack.len() as u32)]
    }

    fn text(&self) -> Option<Vec<String>> {
        Some(tidy_rows(self.console.rows.iter().map(|row| row.text())))
    }

    fn pictures(&self) -> Vec<Picture> {
        vec![picture::draw(&self.console)]
    }

    fn failure(&self) -> Option<&Diagnostic> {
        self.failure.as_ref()
    }
}
