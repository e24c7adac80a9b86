//! Builds the program, switches its machine on, and gives it a share of each frame.

use std::collections::BTreeMap;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use flipside_emulation::inspect::{Debugger, Pause, Watchpoint};
use flipside_emulation::machines::{Halt, Key};
use flipside_emulation::reader::{Built, MachineKind, ReadError};
use flipside_emulation::toolchain::SourceLine;
use flipside_shell::audio::Speaker;
use flipside_shell::frame::RunMode;
use flipside_shell::prelude::*;

use super::editor::Motion;
use super::export::Export;
use super::machine_keys::{KeySource, MachineKeys};
use super::problem::Problem;
use super::project::Project;
use super::scripting::QuietTimer;
use super::view::Display;
use super::{Focus, Workbench, forth};
use crate::inspector;

/// After a slow frame the machine falls behind, rather than making the next one slower still.
const LONGEST_FRAME: f32 = 0.05;
/// The real time that a machine may take from a frame.
const BUDGET: Duration = Duration::from_millis(12);
/// A Propeller image may claim any clock. No real chip runs faster than this.
const FASTEST_CLOCK_HZ: u32 = 128_000_000;

pub struct Running {
    pub debugger: Debugger,
    pub machine: MachineKind,
    pub machine_keys: MachineKeys,
    pub exports: Vec<Export>,
    /// Each file's revision when the program was built. Its lines mean nothing in any other.
    revisions: Vec<u64>,
    /// The text that the program was built from, by its files' names.
    pub sources: BTreeMap<String, String>,
    /// The share of real time that this computer can give it.
    speed_share: f32,
    /// The cycle of the last stop that the source pane turned to.
    stopped_at: Option<u64>,
    /// What the player has been told that the program ran on without.
    told_missing: Vec<&'static str>,
    pub displays: Vec<Display>,
    pub quiet: QuietTimer,
}

impl Running {
    fn start(project: &Project, built: &Built, seed: u64) -> Result<Self, ReadError> {
        let machine = built.switch_on_to_watch(seed)?;
        let programs = built.formats().iter().copied().map(Export::Program);
        let listing = built.program().map(|_| Export::Listing);
        let mut debugger = Debugger::new(machine, built.program().cloned());
        debugger.machine_mut().listen();
        // What it played while it loaded is past.
        debugger.machine_mut().take_sound();
        if let Built::Forth(source) = built {
            forth::start(debugger.machine_mut(), source);
        }
        for file in &project.files {
            for row in &file.buffer.marks {
                debugger.toggle_line_breakpoint(&file.name, row + file.first_line);
            }
        }
        Ok(Self {
            debugger,
            machine: project.machine,
            machine_keys: MachineKeys::new(project.machine),
            exports: programs.chain(listing).chain([Export::Screenshot]).collect(),
            revisions: project.revisions(),
            sources: project
                .files
                .iter()
                .map(|file| (file.name.clone(), file.numbered_text()))
                .collect(),
            speed_share: 1.0,
            stopped_at: None,
            told_missing: Vec::new(),
            displays: Vec::new(),
            quiet: QuietTimer::default(),
        })
    }

    pub fn press(&mut self, source: Option<KeySource>, key: Key) {
        self.machine_keys.press(self.debugger.machine_mut(), source, key);
    }

    pub fn repeat(&mut self, key: Key) {
        self.machine_keys.repeat(self.debugger.machine_mut(), key);
    }

    /// Whether a file still holds the text that is running.
    pub fn matches(&self, project: &Project, index: usize) -> bool {
        self.revisions.get(index) == Some(&project.files[index].buffer.revision())
    }

    pub fn status(&self) -> String {
        inspector::status(&self.debugger).0
    }
}

impl Workbench {
    pub(super) fn run(&mut self) {
        let Some(mut project) = self.project.clone() else { return };
        let now = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let seed = self.seed.unwrap_or_else(|| now().as_nanos() as u64);
        self.problems.clear();
        self.loading.start(move || {
            let known = project.files.len();
            let built = project.build();
            let warnings =
                built.iter().filter_map(Built::program).flat_map(|program| program.warnings());
            let warnings = Vec::from_iter(warnings.map(|warning| Problem::at(warning).summary()));
            let note = built.iter().filter_map(Built::program).find_map(|it| it.library_note());
            let started = built.and_then(|built| Running::start(&project, &built, seed));
            let started = started.map_err(|error| Problem::all(&error, &project.main().name));
            let included = project.files.split_off(known);
            Box::new(move |workbench| {
                if !warnings.is_empty() {
                    workbench.notify(false, warnings.join("\n"));
                }
                let Some(project) = &mut workbench.project else { return };
                project.files.extend(included);
                if let Some(note) = note.filter(|note| !project.notes.iter().any(|it| it == note)) {
                    project.notes.push(note.to_owned());
                }
                workbench.switch_off();
                workbench.inspector = default();
                match started {
                    Ok(running) => workbench.running = Some(running),
                    Err(problems) => workbench.fail(problems),
                }
            })
        });
    }

    /// Its watchpoints are kept for the next run.
    pub(super) fn switch_off(&mut self) {
        if let Some(running) = self.running.take() {
            self.watched.extend_from_slice(running.debugger.watchpoints());
        }
    }

    /// A variable may have moved, so it is found by its name, and as soon as the program has it.
    fn watch_again(&mut self) {
        let Some(Running { debugger, .. }) =
            self.running.as_mut().filter(|_| !self.watched.is_empty())
        else {
            return;
        };
        let variables = debugger.variables();
        self.watched.retain(|Watchpoint { name, place, .. }| {
            let named = variables
                .iter()
                .find(|variable| variable.name == *name)
                .map(|variable| &variable.place);
            let Some(place) = named.or(name.starts_with('$').then_some(place)) else { return true };
            if debugger.watchpoints().iter().all(|watchpoint| watchpoint.place != *place) {
                debugger.toggle_watchpoint(name, place.clone());
            }
            false
        });
    }

    pub(super) fn show_line(&mut self, SourceLine { file: name, line }: &SourceLine) {
        let Some(project) = &mut self.project else { return };
        let Some(index) = project.index_of(name) else { return };
        let file = &mut project.files[index];
        let place = file.buffer.place_at(file.row_of(*line).unwrap_or(0), 0);
        // Whoever is typing on that line keeps their place in it.
        if place.row != file.buffer.caret().row {
            file.buffer.go(Motion::To(place), false);
        }
        project.shown = index;
    }

    /// Sets or clears a breakpoint in the shown file. In edited text, it waits for the next run.
    pub(super) fn toggle_breakpoint(&mut self, row: usize) {
        let Some(project) = &mut self.project else { return };
        let running = self.running.as_mut().filter(|run| run.matches(project, project.shown));
        let file = &mut project.files[project.shown];
        if !file.buffer.marks.remove(&row) {
            file.buffer.marks.insert(row);
        }
        if let Some(running) = running {
            running.debugger.toggle_line_breakpoint(&file.name, row + file.first_line);
        }
    }

    /// A program that runs on without a disk, say, may show something other than its author meant.
    fn tell_what_is_missing(&mut self) {
        if let Some(running) = &mut self.running
            && let Some(Halt::Needs { what, at }) = running.debugger.machine().gone_without()
            && running.debugger.halt().is_none()
            && !running.told_missing.contains(&what)
        {
            running.told_missing.push(what);
            self.notify(
                false,
                format!("At ${at:04X} the program tried {what}, and runs on without."),
            );
        }
    }

    /// The panes follow the machine to wherever it has stopped.
    fn follow(&mut self) {
        let (Some(running), Some(project)) = (&mut self.running, &mut self.project) else { return };
        for index in 0..project.files.len() {
            if running.matches(project, index) {
                let file = &mut project.files[index];
                let lines = running.debugger.line_breakpoints().iter();
                let own = lines.filter(|place| *place.file == *file.name);
                file.buffer.marks = own.filter_map(|place| file.row_of(place.line)).collect();
            }
        }
        let debugger = &running.debugger;
        let stop = debugger.is_paused().then(|| debugger.machine().cycles());
        if std::mem::replace(&mut running.stopped_at, stop) == stop || stop.is_none() {
            return;
        }
        if debugger.why_paused() == Some(&Pause::Breakpoint) {
            (self.inspecting, self.zoomed) = (true, false);
        }
        let is_typing = self.focus == Focus::Source && project.revisions() != running.revisions;
        if let Some(failure) = debugger.machine().failure().map(Problem::at) {
            self.report_problems(vec![failure]);
        } else if debugger.halt().is_none()
            && !is_typing
            && let Some(line) = debugger.line()
        {
            self.show_line(&line);
        }
    }
}

pub(super) fn run(
    mut workbench: ResMut<Workbench>,
    time: Res<Time>,
    overlay: Res<State<Overlay>>,
    mode: Res<RunMode>,
    speaker: Option<Res<Speaker>>,
) {
    let pace = if workbench.has_pace() { workbench.pace.hz() } else { None };
    workbench.watch_again();
    let seconds = time.delta_secs().min(LONGEST_FRAME);
    let is_live = seconds > 0.0 && *overlay == Overlay::None;
    if is_live && let Some(running) = &mut workbench.running {
        let Running { debugger, machine_keys, speed_share, quiet, .. } = running;
        machine_keys.pass(debugger.machine_mut(), seconds);
        let hz = pace.unwrap_or(debugger.machine().clock_hz().min(FASTEST_CLOCK_HZ));
        let began = Instant::now();
        debugger.run_for((f64::from(hz) * f64::from(seconds * *speed_share)).ceil() as u64);
        if mode.is_scripted() {
            quiet.observe(debugger.machine(), machine_keys.idle, seconds);
        } else {
            let headroom = BUDGET.div_duration_f32(began.elapsed()).min(2.0);
            *speed_share = (*speed_share * headroom).clamp(1e-3, 1.0);
        }
        let sound = debugger.machine_mut().take_sound();
        // Slow motion gives too few samples to play.
        if debugger.slowdown() == 1
            && let Some(speaker) = speaker
        {
            speaker.play(sound);
        }
    }
    workbench.tell_what_is_missing();
    workbench.follow();
}
