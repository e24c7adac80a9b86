//! The workbench: any program beside its running machine, to read, change and export.
//!
//! Keys, the pad and the mouse all come down to a [`Command`]. Whatever may be slow (reading,
//! building, switching on) is a job on another thread, whose result is applied when it is ready.

mod clipboard;
mod commands;
mod controls;
mod disk;
mod drafts;
mod drawn_keys;
mod editor;
mod export;
mod form;
mod forth;
mod hints;
mod keyboard;
mod library;
mod machine_keys;
mod menus;
mod mods;
mod name_prompt;
mod open_file;
mod opening;
mod pasting;
mod problem;
mod project;
mod running;
mod save_as;
mod saving;
mod scripting;
mod search;
mod templates;
mod view;

use std::path::PathBuf;

use flipside_core::background::Background;
use flipside_core::storage::Store;
use flipside_emulation::inspect::Watchpoint;
use flipside_emulation::machines::Key;
use flipside_emulation::machines::lab6502::Pace;
use flipside_emulation::reader::MachineInfo;
use flipside_shell::documents::{OpenProgram, OriginalArrived, TakesDrops};
use flipside_shell::frame::RunMode;
use flipside_shell::prelude::*;

use crate::inspector::Inspector;
use commands::Command;
use menus::Dialog;
pub use opening::{FoundPrograms, OpenError};
use problem::Problem;
use project::Project;
use running::Running;
use search::Query;

/// What to do with the result of a job.
type JobResult = Box<dyn FnOnce(&mut Workbench) + Send>;

/// The pane that takes the keys.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Focus {
    Machine,
    /// The machine's drawn keys, and the one that is picked.
    Keys(usize),
    Source,
    Inspector,
}

/// The latest notice.
struct ShownNotice {
    notice: Notice,
    /// The seconds since it was first shown, once it has been.
    age: Option<f32>,
}

#[derive(Resource)]
pub struct Workbench {
    store: Store,
    games: Games,
    /// The seed of every run. With none, each run has its own.
    seed: Option<u64>,
    is_scripted: bool,
    project: Option<Project>,
    running: Option<Running>,
    /// The watchpoints of an earlier run that this one has yet to take up.
    watched: Vec<Watchpoint>,
    /// An edited game that has been built, and is about to be played.
    playable: Option<ActiveGame>,
    query: Option<Query>,
    last_found: String,
    problems: Vec<Problem>,
    /// How many lines each file had when the problems were found.
    line_counts_at_problems: Vec<usize>,
    dialog: Option<Dialog>,
    /// The other programs that the file might have been.
    alternatives: Option<Dialog>,
    focus: Focus,
    zoomed: bool,
    inspector: Inspector,
    inspecting: bool,
    pace: Pace,
    /// The reading or building under way. Only the latest matters.
    loading: Background<JobResult>,
    /// Apart from that, since each of those jobs waits for the last, and a site may keep silent.
    downloading: Background<JobResult>,
    /// An original that a paste has just brought.
    arrived: Option<&'static GameEntry>,
    exports: Vec<Background<JobResult>>,
    queued: Vec<Command>,
    notice: Option<ShownNotice>,
    takes_drops: bool,
}

impl Workbench {
    fn new(store: Store, games: Games, seed: Option<u64>, is_scripted: bool) -> Self {
        Self {
            store,
            games,
            seed,
            is_scripted,
            project: None,
            running: None,
            watched: Vec::new(),
            playable: None,
            query: None,
            last_found: String::new(),
            problems: Vec::new(),
            line_counts_at_problems: Vec::new(),
            dialog: None,
            alternatives: None,
            focus: Focus::Machine,
            zoomed: false,
            inspector: Inspector::default(),
            inspecting: false,
            pace: Pace::default(),
            loading: default(),
            downloading: default(),
            arrived: None,
            exports: Vec::new(),
            queued: Vec::new(),
            notice: None,
            takes_drops: true,
        }
    }

    /// Reads a file in the background.
    fn open(&mut self, path: PathBuf) {
        let games = self.games;
        self.read(move || FoundPrograms::of_file(&path, None, games));
    }

    fn machine(&self) -> Option<&'static MachineInfo> {
        self.project.as_ref().map(|project| project.machine.info())
    }

    fn console_keys(&self) -> &'static [(&'static str, Key)] {
        self.machine().map_or(&[], |machine| machine.console_keys)
    }

    /// Whether the user chooses how fast the machine runs.
    fn has_pace(&self) -> bool {
        self.machine().is_some_and(|machine| !machine.has_true_clock)
    }

    pub fn is_busy(&self) -> bool {
        self.loading.is_busy() || self.downloading.is_busy() || !self.exports.is_empty()
    }

    fn notify(&mut self, good: bool, text: String) {
        self.notice = Some(ShownNotice { notice: Notice { good, text }, age: None });
    }
}

/// Add it after the screens. The first of any `found` programs starts at once.
pub fn install(app: &mut App, found: Option<FoundPrograms>, seed: Option<u64>) {
    let world = app.world();
    let mut workbench = Workbench::new(
        world.resource::<Storage>().0.clone(),
        *world.resource(),
        seed,
        world.resource::<RunMode>().is_scripted(),
    );
    if let Some(found) = found {
        let is_scripted = in_state(Screen::Workbench).and_then(resource_equals(RunMode::Scripted));
        app.add_systems(Last, scripting::fail_on_a_mistake.run_if(is_scripted));
        workbench.open_found(found);
    }
    let is_shown = || in_state(Screen::Workbench);
    // Collecting comes first, or a quick job would take effect a frame before a slow one.
    let work = (
        collect,
        mods::start_playing,
        controls::control,
        commands::run_queued,
        saving::watch,
        fill_if_empty,
        running::run,
    );
    app.insert_resource(workbench)
        .add_plugins((drafts::plugin, view::plugin))
        .add_systems(OnEnter(Screen::Workbench), enter)
        .add_systems(
            Update,
            (
                (keyboard::read, work.chain().run_if(is_shown())).chain().in_set(FrameSet::Control),
                (hints::offer, show_notice).in_set(FrameSet::Observe).run_if(is_shown()),
            ),
        )
        .add_systems(PostUpdate, (open_requested, mods::open_requested))
        .add_systems(OnExit(Screen::Workbench), leave);
}

fn open_requested(mut requests: MessageReader<OpenProgram>, mut workbench: ResMut<Workbench>) {
    for OpenProgram(path) in requests.read() {
        workbench.open(path.clone());
    }
}

/// Only the text is kept: a machine holds its history too.
fn leave(mut workbench: ResMut<Workbench>) {
    workbench.keep_draft();
    workbench.switch_off();
    (workbench.query, workbench.focus) = (None, Focus::Machine);
    // Nothing collects a job elsewhere, and a script would wait for it for ever.
    (workbench.loading, workbench.downloading) = default();
    for mut export in workbench.exports.drain(..) {
        export.wait();
    }
}

fn enter(mut workbench: ResMut<Workbench>, mut art: Art, mut commands: Commands) {
    commands.spawn(backdrop(&mut art, Screen::Workbench));
    if workbench.running.is_none() && !workbench.loading.is_busy() {
        workbench.run();
    }
}

fn collect(mut workbench: ResMut<Workbench>, mut arrivals: MessageWriter<OriginalArrived>) {
    if let Some(apply) = workbench.loading.poll().or_else(|| workbench.downloading.poll()) {
        apply(&mut workbench);
    }
    arrivals.write_batch(workbench.arrived.take().map(OriginalArrived));
    if let Some(apply) = workbench.exports.first_mut().and_then(Background::poll) {
        drop(workbench.exports.remove(0));
        apply(&mut workbench);
    }
}

/// A file that would not open, or a question left unanswered, leaves the program that was there.
fn fill_if_empty(mut workbench: ResMut<Workbench>, takes_drops: Res<TakesDrops>) {
    workbench.takes_drops = takes_drops.0;
    if workbench.dialog.is_some() || workbench.loading.is_busy() {
        return;
    }
    if workbench.project.is_none() {
        workbench.dialog = Some(workbench.main_menu());
    } else if workbench.running.is_none() && workbench.problems.is_empty() {
        workbench.run();
    }
}

/// The shell's notices would lie under the panes, so the workbench shows them itself.
fn show_notice(
    mut workbench: ResMut<Workbench>,
    time: Res<Time>,
    mut notices: ResMut<Messages<Notice>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    if let Some(Notice { good, text }) = notices.drain().last() {
        workbench.notify(good, text);
    }
    if let Some(ShownNotice { notice, age }) = &mut workbench.notice {
        if age.is_none() {
            sounds.write(PlaySound(shell::news(notice.good)));
        }
        *age.get_or_insert(0.0) += time.delta_secs();
    }
}
