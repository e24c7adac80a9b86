//! Runs a tinkered game's machine, a step at a time. Each input is given to the machine as it stood
//! when it began to wait, so that a step can be run again and comes out the same.

use std::collections::VecDeque;
use std::sync::Arc;

use flipside_emulation::inspect::Place;
use rand::RngExt;
use serde_json::json;

use super::{Edit, Input, Step, Stoppage, Workpiece};
use crate::flip::driver::{BridgeReport, Driver};
use crate::flip::journal::Journal;
use crate::flip::machine_face::MachineFace;
use crate::flip::remake_face::RemakeFace;
use crate::flip::{Bridge, Difference, FRAMES_PER_SECOND, Game};

/// What the program calls every player. Typing a name takes time, time decides chance, and a
/// replay must neither depend on its maker's name nor give it away.
const NAME: &str = "STRANGER";
/// With more machines than this to go back to, every other one of the older half is let go.
const MOST_RESTS: usize = 48;
/// A program that takes so many steps in a row with no input would fill the journal without end.
const MOST_OWN_STEPS: usize = 200;

#[derive(Clone, Copy)]
pub struct Conditions {
    /// Whether it is to keep to real time, and be heard, for as long as it does not fall behind.
    pub is_heard: bool,
    /// Whether it only follows the journal, and may add nothing to it.
    pub is_closed: bool,
}

pub enum News<G: Game> {
    /// A step for the caller to add to the journal, or else to [`go_back_to`](TinkeredMachine::go_back_to)
    /// before. With it come those of its events that the rules have words for.
    Step(Step<G>, Vec<G::Event>),
    /// A step of the journal has been run again, and has come out differently.
    Differs(Difference),
}

/// The input in hand, or the time since the last.
#[derive(Default)]
struct Spell {
    frames: u32,
    /// The frame from which the program's patience is counted.
    busy_since: u32,
    /// Whether anything has happened that the next wait will be the end of.
    has_news: bool,
}

pub struct TinkeredMachine<G: Game> {
    workpiece: Arc<Workpiece>,
    /// Plays the events from before the first edit.
    opening: Option<MachineFace<G>>,
    /// The machine after so many steps, the latest last. Empty until the opening is over.
    rests: Vec<(usize, Arc<Driver<G>>)>,
    /// How many steps came before the latest edit.
    before_edit: usize,
    /// The machine as it began to wait: at the latest rest point, or in the middle of a move.
    waiting: Arc<Driver<G>>,
    now: Driver<G>,
    /// The inputs of the step under way, of which the last may still be in hand, and its events.
    given: Vec<Input<G>>,
    events: Vec<G::Event>,
    is_in_hand: bool,
    spell: Spell,
    queue: VecDeque<Input<G>>,
    /// What is on show until the machine has caught up, and has been given every edit.
    preview: Option<G::Bridge>,
    was_closed: bool,
    frames_left: u64,
    sound: Vec<f32>,
}

impl<G: Game> TinkeredMachine<G> {
    pub fn new(
        mut booted: G::Bridge,
        workpiece: Arc<Workpiece>,
        remake: &mut RemakeFace<G>,
    ) -> Self {
        booted.greet(NAME);
        let now = Driver::new(booted.clone());
        Self {
            workpiece,
            opening: Some(MachineFace::new(booted, remake, G::Bridge::SCREENFUL)),
            rests: Vec::new(),
            before_edit: 0,
            waiting: Arc::new(now.clone()),
            now,
            given: Vec::new(),
            events: Vec::new(),
            is_in_hand: false,
            spell: Spell::default(),
            queue: VecDeque::new(),
            preview: None,
            was_closed: false,
            frames_left: 0,
            sound: Vec::new(),
        }
    }

    /// The machine that is on show.
    pub fn bridge(&self) -> &G::Bridge {
        let opening = self.opening.as_ref().map(MachineFace::bridge);
        self.preview.as_ref().or(opening).unwrap_or(&self.now.bridge)
    }

    /// The machine as it was a step ago.
    pub fn bridge_before(&self) -> Option<&G::Bridge> {
        self.rests.iter().nth_back(1).map(|(_, driver)| &driver.bridge)
    }

    pub fn show_meanwhile(&mut self, preview: G::Bridge) {
        self.preview = Some(preview);
    }

    fn played(&self) -> usize {
        self.rests.last().map_or(0, |(played, _)| *played)
    }

    /// How many of the journal's events and steps it has yet to finish.
    pub fn lag(&self, journal: &Journal<G>) -> usize {
        let opening = self.opening.as_ref().map_or(0, |opening| 1 + opening.lag(journal));
        opening + journal.steps.len().saturating_sub(self.played())
    }

    /// Whether it has used all its input, and will do nothing more without some.
    pub fn is_waiting(&self, journal: &Journal<G>) -> bool {
        let is_idle = !self.is_in_hand && self.queue.is_empty() && self.preview.is_none();
        is_idle
            && self.lag(journal) == 0
            && (self.was_closed || self.now.is_waiting() && !self.spell.has_news)
    }

    pub fn push(&mut self, input: Input<G>) {
        self.queue.push_back(input);
    }

    /// The edits that are not yet in the journal, oldest first.
    pub fn pending_edits(&self, journal: &Journal<G>) -> impl Iterator<Item = &Edit> {
        let given = self.given.iter().take(usize::from(self.lag(journal) == 0));
        given.chain(&self.queue).filter_map(Input::edit)
    }

    /// Drops the latest of the pending edits, and all that came after it. Says if there was one.
    pub fn withdraw_edit(&mut self, journal: &Journal<G>) -> bool {
        let has_one = self.pending_edits(journal).next().is_some();
        match self.queue.iter().rposition(|input| input.edit().is_some()) {
            Some(index) => self.queue.truncate(index),
            None if has_one => self.go_back_to(self.played()),
            None => {}
        }
        has_one
    }

    /// Drops a move that is half typed, and the keys that are waiting.
    pub fn drop_keys(&mut self, journal: &Journal<G>) {
        self.queue.retain(|input| !matches!(input, Input::Key(_)));
        if self.lag(journal) == 0 && !self.is_in_hand && !self.given.is_empty() {
            self.return_to_rest();
        }
    }

    /// Forgets all but so many steps, and every input that is waiting.
    pub fn go_back_to(&mut self, steps: usize) {
        self.queue.clear();
        let shown = self.bridge().clone();
        self.rests.retain(|(played, _)| *played <= steps);
        self.return_to_rest();
        self.preview = (self.opening.is_some() || self.played() < steps).then_some(shown);
    }

    fn return_to_rest(&mut self) {
        if let Some((_, rest)) = self.rests.last() {
            self.waiting = rest.clone();
        }
        (self.given, self.events, self.is_in_hand) = (Vec::new(), Vec::new(), false);
        self.now = (*self.waiting).clone();
        self.spell = Spell::default();
    }

    pub fn take_sound(&mut self) -> Vec<f32> {
        std::mem::take(&mut self.sound)
    }

    pub fn begin_frame(&mut self) {
        self.frames_left = G::Bridge::CATCH_UP_SPEED;
    }

    /// Runs on to the frame's next news, or to its end.
    pub fn advance(&mut self, journal: &Journal<G>, conditions: Conditions) -> Option<News<G>> {
        if !self.finish_opening(journal) {
            return None;
        }
        if std::mem::replace(&mut self.was_closed, conditions.is_closed) != conditions.is_closed
            && !self.is_in_hand
            && self.spell.frames > 0
        {
            self.return_to_rest();
        }
        while self.frames_left > 0 {
            self.take_next_input(journal);
            let backlog = self.lag(journal).saturating_sub(1) + self.queue.len();
            if self.lag(journal) == 0 && self.queue.iter().all(|input| input.edit().is_none()) {
                self.preview = None;
            }
            let is_idle = !self.is_in_hand
                && (self.was_closed || self.now.is_waiting() && !self.spell.has_news);
            // A clock's ticks are inputs, and a program that only follows must not think ahead.
            if is_idle && (G::IS_REAL_TIME || !self.now.is_waiting()) {
                return None;
            }
            let is_edit = self.is_in_hand && self.given[0].edit().is_some();
            let in_real_time = is_idle
                || conditions.is_heard && backlog == 0 && !is_edit && self.preview.is_none();
            self.frames_left = if in_real_time { 0 } else { self.frames_left - 1 };
            let end = self.run_frame();
            let sound = self.now.bridge.machine_mut().take_sound();
            self.sound.extend(sound.into_iter().filter(|_| in_real_time && conditions.is_heard));
            if let Some(news) = end.and_then(|end| self.conclude(end, journal)) {
                return Some(news);
            }
        }
        None
    }

    fn finish_opening(&mut self, journal: &Journal<G>) -> bool {
        let Some(opening) = &mut self.opening else { return true };
        if !opening.has_caught_up(journal) && std::mem::take(&mut self.frames_left) > 0 {
            opening.follow(journal, false);
        }
        let Some(opening) = self.opening.take_if(|opening| opening.has_caught_up(journal)) else {
            return false;
        };
        let mut driver = opening.into_driver();
        driver.bridge.reseed(journal.rng_for_leader().random());
        driver.bridge.take_authority();
        driver.bridge.machine_mut().take_sound();
        self.rests.push((0, Arc::new(driver)));
        self.return_to_rest();
        true
    }

    /// Gives the journal's next input or, past its end, the player's.
    fn take_next_input(&mut self, journal: &Journal<G>) {
        while !self.is_in_hand {
            let input = match journal.steps.get(self.played()) {
                // A step with no inputs comes only from a file that has been edited.
                Some(step) => step.inputs.get(self.given.len()).cloned().unwrap_or(Input::Wait(0)),
                None if self.was_closed => return self.queue.clear(),
                None => {
                    let is_free = self.now.is_waiting() && !self.spell.has_news;
                    let Some(input) =
                        self.queue.pop_front_if(|input| is_free || input.edit().is_some())
                    else {
                        return;
                    };
                    if !matches!(input, Input::Key(_)) && !self.given.is_empty() {
                        self.return_to_rest();
                    }
                    input
                }
            };
            self.give(input, self.lag(journal) > 0);
        }
    }

    fn give(&mut self, input: Input<G>, is_from_journal: bool) {
        if self.spell.frames > 0 {
            self.now = (*self.waiting).clone();
        }
        self.events.clear();
        self.spell = Spell { has_news: true, ..Spell::default() };
        match &input {
            Input::Edit(edit) => {
                // It was tried when it was made. One from an edited file may do nothing.
                let place = apply(edit, &self.workpiece, &mut self.now.bridge);
                self.now.bridge.after_edit(place.as_ref());
                self.now.expect_rest();
            }
            Input::Move(player_move) => {
                self.now.bridge.play(player_move);
                self.now.expect_rest();
            }
            Input::Key(key) => {
                self.now.type_key(*key);
                if self.now.is_waiting() && !is_from_journal {
                    return self.spell = Spell::default();
                }
            }
            Input::Wait(frames) => self.spell = Spell { busy_since: *frames, ..Spell::default() },
        }
        self.given.push(input);
        self.is_in_hand = true;
    }

    /// Runs for a frame of the machine's own time. If that ends the spell, says how.
    fn run_frame(&mut self) -> Option<End> {
        let Self { now, spell, events, .. } = self;
        if !self.is_in_hand && !spell.has_news && now.is_waiting() {
            spell.busy_since = spell.frames;
        }
        spell.frames = spell.frames.saturating_add(1);
        let (deadline, mut end) = (now.cycles() + now.bridge.cycles_a_frame(), None);
        while end.is_none()
            && let Some(report) = now.run(deadline)
        {
            match report {
                BridgeReport::Decided(event) => {
                    events.push(event);
                    spell.has_news = true;
                }
                BridgeReport::Rest => end = spell.has_news.then_some(End::Rest),
                BridgeReport::MidMove => end = spell.has_news.then_some(End::MidMove),
            }
        }
        if !self.is_in_hand && self.was_closed {
            events.clear();
            // It may run on to keep its picture alive, but not play on where the journal cannot follow.
            if now.bridge.position() != self.waiting.bridge.position() {
                *now = (*self.waiting).clone();
            }
            return None;
        }
        if !spell.has_news && now.bridge.position() != self.waiting.bridge.position() {
            spell.has_news = true;
            now.expect_rest();
        }
        let patience = G::Bridge::PATIENCE_SECONDS as u32 * FRAMES_PER_SECOND;
        let has_hung = end.is_none() && spell.frames.saturating_sub(spell.busy_since) > patience;
        let stoppage = now.bridge.stoppage(now.halt()).or(has_hung.then_some(Stoppage::Hung));
        stoppage.map(End::Stopped).or(end)
    }

    fn conclude(&mut self, end: End, journal: &Journal<G>) -> Option<News<G>> {
        if !std::mem::take(&mut self.is_in_hand) {
            self.given.push(Input::Wait(self.spell.busy_since));
        }
        self.spell = Spell::default();
        let stored = journal.steps.get(self.played());
        let is_unchanged = || {
            self.events.is_empty() && self.now.bridge.position() == self.waiting.bridge.position()
        };
        let goes_on = match (&end, stored) {
            (End::Stopped(_), _) => false,
            (_, Some(step)) => self.given.len() < step.inputs.len(),
            (End::MidMove, None) => is_unchanged(),
            (End::Rest, None) => false,
        };
        if goes_on {
            self.waiting = Arc::new(self.now.clone());
            return None;
        }
        let (inputs, events) = (std::mem::take(&mut self.given), std::mem::take(&mut self.events));
        let (report, figures) = (self.now.bridge.report(&events), self.now.bridge.figures());
        self.waiting = Arc::new(self.now.clone());
        self.keep_rest(inputs[0].edit().is_some());
        let is_own = |inputs: &[Input<G>]| matches!(inputs, [Input::Wait(_)]);
        let own_steps = journal.steps.iter().rev().take_while(|step| is_own(&step.inputs)).count();
        let stoppage = match end {
            End::Stopped(stoppage) => Some(stoppage),
            _ => (is_own(&inputs) && own_steps >= MOST_OWN_STEPS).then_some(Stoppage::Hung),
        };
        match stored {
            None => Some(News::Step(Step { frame: 0, inputs, report, figures, stoppage }, events)),
            Some(step) if step.report == report => None,
            Some(step) => Some(News::Differs(Difference::Positions {
                remake: json!(step.report),
                machine: json!(report),
            })),
        }
    }

    /// The rest point before the latest edit is kept, since taking that edit back goes to it.
    fn keep_rest(&mut self, is_after_edit: bool) {
        self.rests.push((self.played() + 1, self.waiting.clone()));
        if is_after_edit {
            self.before_edit = self.played() - 1;
        }
        if self.rests.len() > MOST_RESTS {
            let (mut index, before_edit) = (0, self.before_edit);
            self.rests.retain(|(played, _)| {
                index += 1;
                index % 2 == 1 || index > MOST_RESTS / 2 || *played == before_edit
            });
        }
    }
}

enum End {
    Rest,
    MidMove,
    Stopped(Stoppage),
}

/// Makes an edit, if it can be made. Gives the place of a poke.
fn apply<G: Game>(
    edit: &Edit,
    workpiece: &Workpiece,
    bridge: &mut impl Bridge<G>,
) -> Option<Place> {
    match edit {
        Edit::Poke { name, value } => {
            workpiece.editor.poke(bridge.machine_mut(), name, *value).ok()
        }
        Edit::Patch(patch) => {
            _ = workpiece.editor.patch(bridge.machine_mut(), patch);
            None
        }
        Edit::Source(_) => None,
    }
}
