//! Running, pausing and stepping.

mod breakpoints;
mod state;
mod step_over;
mod variables;

use std::collections::BTreeSet;

use super::stopwatch::Stopwatch;
use super::timeline::Timeline;
use crate::disassembly::Names;
use crate::machines::probe::{CORES, CodeMap, Place, Probe, Processor, Reached, Stepping, Until};
use crate::machines::{Halt, Inspectable, Machine};
use crate::toolchain::{Program, SourceLine};
pub use breakpoints::Watchpoint;
pub use state::Register;
use state::Snapshot;
use step_over::StepOver;
pub(super) use variables::named_places;

/// Past this many instructions looked at one by one, a frame's time is cut short.
const MOST_STOPS_A_FRAME: u32 = 50_000;
/// A step that takes no longer than this share of a second is done at once.
const PROMPT_STEPS_A_SECOND: u32 = 50;
/// A pause waits this share of a second for the instruction under way to end.
const PROMPT_PAUSES_A_SECOND: u32 = 500;

/// Why a debugger is paused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The user asked, or stepped.
    Asked,
    /// The next instruction has a breakpoint.
    Breakpoint,
    /// The watchpoint with this name saw a change.
    Watchpoint(String),
    /// The program has ended.
    Ended(Halt),
    /// A step back found nothing earlier in the history.
    Earliest,
}

enum Mode {
    Paused(Pause),
    Running,
    Step,
    /// A step over, and the address that it began at.
    Over(StepOver, usize),
}

/// A machine under inspection.
pub struct Debugger {
    timeline: Timeline,
    program: Option<Program>,
    names: Names,
    named_places: Vec<(Place, String)>,
    code_map: CodeMap,
    /// The core that is shown and stepped.
    core: usize,
    /// How things stood at the last stop.
    before: Snapshot,
    addresses: BTreeSet<usize>,
    lines: Vec<SourceLine>,
    /// Every address to pause at: `addresses`, and where the code of `lines` starts.
    breakpoints: BTreeSet<usize>,
    watchpoints: Vec<Watchpoint>,
    stopwatch: Stopwatch,
    mark: u64,
    mode: Mode,
    slowdown: u32,
    /// Where the frames so far should have brought the machine, and the fraction left over.
    target: u64,
    remainder: u64,
    /// The cycle and core of the last instruction stopped at, or `None` before the first run.
    seen: Option<(u64, usize)>,
    /// The core that began an instruction then, and so made any change since.
    last_core: usize,
}

impl Debugger {
    /// A debugger that is running. `program` gives symbols and lines; Forth and M2000 need none.
    pub fn new(machine: Box<dyn Machine>, program: Option<Program>) -> Self {
        let probe = machine.probe();
        // Only a cog can have stopped.
        let processor = probe.processor(0).unwrap_or(Processor::Spin);
        let mut debugger = Self {
            names: Names::of(probe.firmware().into_iter().chain(&program)),
            named_places: program.iter().flat_map(|one| named_places(one, processor)).collect(),
            code_map: program.as_ref().map_or_else(Vec::new, |program| program.source_map.clone()),
            core: probe.main_core(),
            last_core: probe.main_core(),
            mark: machine.cycles(),
            target: machine.cycles(),
            timeline: Timeline::new(machine),
            program,
            before: Snapshot::default(),
            addresses: BTreeSet::new(),
            lines: Vec::new(),
            breakpoints: BTreeSet::new(),
            watchpoints: Vec::new(),
            stopwatch: Stopwatch::default(),
            mode: Mode::Running,
            slowdown: 1,
            remainder: 0,
            seen: None,
        };
        debugger.find_breakpoints();
        debugger.before = debugger.snapshot();
        debugger
    }

    /// The machine as it is now.
    pub fn machine(&self) -> &dyn Machine {
        &self.timeline
    }

    /// The machine, for keys and sound. Keys given to it are part of its history.
    pub fn machine_mut(&mut self) -> &mut dyn Machine {
        &mut self.timeline
    }

    fn probe(&self) -> &dyn Probe {
        self.timeline.probe()
    }

    /// Lets a frame of so many cycles go by, unless paused. It is a shorter time in slow motion.
    pub fn run_for(&mut self, cycles: u64) {
        let slowdown = match self.mode {
            Mode::Paused(_) => return,
            Mode::Running => u64::from(self.slowdown),
            Mode::Step | Mode::Over(..) => 1,
        };
        let owed = cycles.saturating_add(self.remainder);
        (self.target, self.remainder) =
            (self.target.saturating_add(owed / slowdown), owed % slowdown);
        self.run_to_target();
    }

    /// Whether [`run_for`](Self::run_for) does nothing.
    pub fn is_paused(&self) -> bool {
        self.why_paused().is_some()
    }

    /// Why it is paused, if it is.
    pub fn why_paused(&self) -> Option<&Pause> {
        if let Mode::Paused(why) = &self.mode { Some(why) } else { None }
    }

    /// Whether a step is under way: it waits for a key, say, or is over a long call.
    pub fn is_stepping(&self) -> bool {
        matches!(self.mode, Mode::Step | Mode::Over(..))
    }

    /// How the program ended, if it has.
    pub fn halt(&self) -> Option<Halt> {
        if let Mode::Paused(Pause::Ended(halt)) = self.mode { Some(halt) } else { None }
    }

    /// Pauses, between two instructions unless the one under way is waiting for something.
    pub fn pause(&mut self) {
        if !self.is_paused() && !self.probe().is_ready(self.core) {
            self.mode = Mode::Step;
            self.run_briefly(PROMPT_PAUSES_A_SECOND);
        }
        if !self.is_paused() {
            self.stop(Pause::Asked);
        }
    }

    /// Runs on.
    pub fn resume(&mut self) {
        self.start(Mode::Running);
    }

    /// Runs one instruction of the chosen core: for Forth one word, and for M2000 one statement.
    pub fn step(&mut self) {
        self.start(Mode::Step);
        self.run_briefly(PROMPT_STEPS_A_SECOND);
    }

    /// Steps, running anything called to its end. In Spin, it runs the rest of the line.
    pub fn step_over(&mut self) {
        self.start(Mode::Over(StepOver::new(self.probe(), self.core), self.pc()));
        self.run_briefly(PROMPT_STEPS_A_SECOND);
    }

    /// Goes back to before the chosen core's last instruction.
    pub fn step_back(&mut self) {
        let before = self.snapshot();
        if !self.timeline.step_back(self.core) {
            if self.halt().is_none() {
                self.stop(Pause::Earliest);
            }
            return;
        }
        self.before = before;
        self.stopwatch.go_back_to(self.timeline.cycles());
        self.seen = Some((self.timeline.cycles(), self.core));
        self.update_watchpoints();
        self.stop(Pause::Asked);
    }

    /// How many times slower than real time it runs.
    pub fn slowdown(&self) -> u32 {
        self.slowdown
    }

    /// Sets slow motion, or with 1 ends it.
    pub fn set_slowdown(&mut self, times: u32) {
        (self.slowdown, self.remainder) = (times.max(1), 0);
    }

    /// The cores that are running, by number.
    pub fn cores(&self) -> Vec<(usize, Processor)> {
        (0..CORES).filter_map(|core| Some((core, self.probe().processor(core)?))).collect()
    }

    /// The core that is shown and stepped.
    pub fn core(&self) -> usize {
        self.core
    }

    /// Chooses one of the [`cores`](Self::cores).
    pub fn choose_core(&mut self, core: usize) {
        if core < CORES && core != self.core && self.probe().processor(core).is_some() {
            if self.is_stepping() {
                self.stop(Pause::Asked);
            }
            self.core = core;
        }
    }

    /// Starts [`cycles_since_mark`](Self::cycles_since_mark) from here.
    pub fn mark(&mut self) {
        self.mark = self.timeline.cycles();
    }

    /// The cycles since the mark, which is at first where the debugger began.
    pub fn cycles_since_mark(&self) -> i64 {
        self.timeline.cycles().wrapping_sub(self.mark) as i64
    }

    /// The cycles between two addresses.
    pub fn stopwatch(&self) -> Stopwatch {
        self.stopwatch
    }

    /// Starts counting afresh, between these addresses.
    pub fn set_stopwatch(&mut self, from: Option<usize>, to: Option<usize>) {
        let [from, to] = [from, to].map(|end| end.map(|at| self.probe().stopping_place(at)));
        self.stopwatch = Stopwatch::new(from, to);
        if self.probe().is_ready(self.core) {
            self.stopwatch.pass(self.pc(), self.core, self.timeline.cycles());
        }
    }

    fn start(&mut self, mode: Mode) {
        if self.halt().is_none() {
            self.before = self.snapshot();
            self.target = self.timeline.cycles();
            if self.probe().is_ready(self.core) {
                self.seen = Some((self.target, self.core));
            }
            self.mode = mode;
        }
    }

    fn stop(&mut self, why: Pause) {
        self.mode = Mode::Paused(why);
        self.find_breakpoints();
    }

    fn run_briefly(&mut self, times_a_second: u32) {
        self.target = self.timeline.cycles() + u64::from(self.timeline.clock_hz() / times_a_second);
        self.run_to_target();
    }

    fn run_to_target(&mut self) {
        // No run arrives at the very first instruction.
        if self.seen.is_none() && self.probe().is_ready(self.core) {
            self.arrive(self.core);
        }
        let ends = [self.stopwatch.from, self.stopwatch.to].into_iter().flatten();
        let breakpoints: Vec<_> = self.breakpoints.iter().copied().chain(ends).collect();
        for _ in 0..MOST_STOPS_A_FRAME {
            let stepping = match self.mode {
                Mode::Paused(_) => return,
                _ if !self.watchpoints.is_empty() => Stepping::Everybody,
                Mode::Running => Stepping::Nobody,
                Mode::Step | Mode::Over(..) => Stepping::Core(self.core),
            };
            let (after, deadline) = (*self.seen.get_or_insert((0, 0)), self.target);
            let until = Until { after, deadline, breakpoints: &breakpoints, stepping };
            match self.timeline.run_until(&until) {
                Reached::Instruction(core) => self.arrive(core),
                Reached::End(halt) => return self.stop(Pause::Ended(halt)),
                Reached::Deadline => return self.leave_stopped_core(),
            }
        }
        self.target = self.timeline.cycles();
    }

    fn leave_stopped_core(&mut self) {
        if self.probe().processor(self.core).is_none() {
            self.choose_core(self.probe().main_core());
        }
    }

    /// A core is about to begin an instruction.
    fn arrive(&mut self, core: usize) {
        let (cycle, address) = (self.timeline.cycles(), self.probe().pc(core));
        let since = self.seen.replace((cycle, core)).map_or(0, |(before, _)| before);
        self.stopwatch.pass(address, core, cycle);
        let last_core = std::mem::replace(&mut self.last_core, core);
        let writer = self.probe().late_writer(since).unwrap_or(last_core);
        if let Some(name) = self.update_watchpoints() {
            // Forth and the 6502 beneath it are one writer, and the user has chosen how to see it.
            if matches!(self.probe().processor(writer), Some(Processor::Spin | Processor::Pasm)) {
                self.core = writer;
            }
            self.stop(Pause::Watchpoint(name));
        } else if self.breakpoints.contains(&address) {
            self.core = core;
            self.stop(Pause::Breakpoint);
        } else if core == self.core && self.is_step_done(address) {
            self.stop(Pause::Asked);
        }
    }

    fn is_step_done(&mut self, address: usize) -> bool {
        let probe = self.timeline.probe();
        let Mode::Over(over, began) = &mut self.mode else {
            return matches!(self.mode, Mode::Step);
        };
        let line = Program::covering(&self.code_map, *began).map(|(line, _)| *began + 1..line.end);
        let goes_on = probe.processor(self.core) == Some(Processor::Spin)
            && line.is_some_and(|rest| rest.contains(&address));
        let is_done = over.is_done(probe, self.core);
        if is_done && goes_on {
            *began = address;
        }
        is_done && !goes_on
    }
}
