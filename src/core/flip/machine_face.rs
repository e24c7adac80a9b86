//! The machine's side of a game: following the journal, or leading and adding to it. Either way its
//! position is compared with the rules' whenever the program waits.

use flipside_emulation::machines::{Key, Stroke, TapQueue};
use rand::RngExt;
use serde_json::json;

use super::challenge::Draws;
use super::driver::{BridgeReport, Driver};
use super::journal::Journal;
use super::remake_face::RemakeFace;
use super::{Bridge, Difference, FRAMES_PER_SECOND, Game};

/// A machine, and how far through the journal it is.
#[derive(Clone)]
struct Progress<G: Game> {
    driver: Driver<G>,
    /// How many of the journal's events it has played or is playing.
    played: usize,
    /// The game after those events, by the rules. A leader brings it up to date when it waits.
    expected: G,
    /// While it is still carrying out what it was driven to do, the cycle at which that began.
    driven_since: Option<u64>,
    /// Whether it has been steered to a position, and has yet to play an event from there.
    is_restoring: bool,
}

impl<G: Game> Progress<G> {
    /// Steers a booted machine to the game as it stood after `played` events.
    fn new(mut booted: G::Bridge, played: usize, expected: G) -> Self {
        let is_restoring = played > 0;
        if is_restoring {
            booted.restore(&expected.position());
        }
        let is_driven = is_restoring || booted.machine().keys_waiting() > 0;
        let driven_since = is_driven.then(|| booted.machine().cycles());
        Self { driver: Driver::new(booted), played, expected, driven_since, is_restoring }
    }

    fn difference(&self) -> Option<Difference> {
        let (remake, machine) = (self.expected.position(), self.driver.bridge.position());
        if remake != machine && !self.is_restoring {
            Some(Difference::Positions { remake: json!(remake), machine: json!(machine) })
        } else if self.expected.is_over() {
            None
        } else {
            self.driver.halt().map(Difference::Halted)
        }
    }

    fn has_hung(&self) -> bool {
        let second = u64::from(self.driver.bridge.machine().clock_hz());
        let limit = |since| since + G::Bridge::PATIENCE_SECONDS * second;
        self.driven_since.is_some_and(|since| self.driver.cycles() > limit(since))
    }
}

enum Role {
    Following,
    /// The machine has caught up and taken over.
    Leading,
    /// The machine has parted from the rules and stands still. Holds why, until the session asks.
    Stopped(Option<Difference>),
}

pub struct MachineFace<G: Game> {
    now: Progress<G>,
    last_rest: Progress<G>,
    /// The rest point before the latest event.
    rest_before: Option<Progress<G>>,
    role: Role,
    /// Whether it followed in real time, to be heard, in the latest frame.
    in_real_time: bool,
    /// The player's keys, timed in the frames that it has led.
    strokes: TapQueue<Stroke>,
    frames_led: u64,
    /// The keys that have gone down since it took over.
    ever_held: Vec<Key>,
    /// The cycle at which the leader's current frame ends.
    frame_end: u64,
    load_wanted: bool,
}

impl<G: Game> MachineFace<G> {
    /// A follower that has about so many `events` to play, however long the game has been.
    pub fn new(mut booted: G::Bridge, remake: &mut RemakeFace<G>, events: usize) -> Self {
        booted.prepare(&remake.journal().options);
        let mut skipped = remake.journal().events.len().saturating_sub(events);
        let mut game = remake.game_after(skipped);
        while skipped > 0 && !booted.can_restore(&game.position()) {
            skipped -= 1;
            game = remake.game_after(skipped);
        }
        let now = Progress::new(booted, skipped, game);
        Self {
            last_rest: now.clone(),
            rest_before: None,
            now,
            role: Role::Following,
            in_real_time: false,
            strokes: TapQueue::default(),
            frames_led: 0,
            ever_held: Vec::new(),
            frame_end: 0,
            load_wanted: false,
        }
    }

    pub fn bridge(&self) -> &G::Bridge {
        &self.now.driver.bridge
    }

    /// The machine as it was before the latest event.
    pub fn bridge_before(&self) -> Option<&G::Bridge> {
        self.rest_before.as_ref().map(|rest| &rest.driver.bridge)
    }

    pub fn into_driver(self) -> Driver<G> {
        self.now.driver
    }

    pub fn send_stroke(&mut self, stroke: Stroke) {
        self.strokes.push(stroke);
    }

    /// The load begins from a rest point. In the middle of an event the program's position is not
    /// yet the rules', and it would be kept for as long as the load is watched.
    pub fn watch_load(&mut self) {
        self.give_up_lead();
        self.load_wanted = true;
    }

    pub fn is_leading(&self) -> bool {
        matches!(self.role, Role::Leading)
    }

    pub fn has_stopped(&self) -> bool {
        matches!(self.role, Role::Stopped(_))
    }

    pub fn stop(&mut self, difference: Difference) {
        self.role = Role::Stopped(Some(difference));
    }

    /// Gives, once, why it has stopped and after how many events.
    pub fn take_difference(&mut self) -> Option<(Difference, usize)> {
        let Role::Stopped(difference) = &mut self.role else { return None };
        Some((difference.take()?, self.now.played))
    }

    /// The machine's sound since it was last taken. What it sounds like when it hurries is dropped.
    pub fn take_sound(&mut self) -> Vec<f32> {
        let sound = self.now.driver.bridge.machine_mut().take_sound();
        if self.is_leading() || self.in_real_time { sound } else { Vec::new() }
    }

    /// How many of the journal's events it is still going to begin.
    pub fn lag(&self, journal: &Journal<G>) -> usize {
        if self.has_stopped() { 0 } else { journal.events.len().saturating_sub(self.now.played) }
    }

    /// Whether it has followed as far as it is going to.
    pub fn has_caught_up(&self, journal: &Journal<G>) -> bool {
        self.has_stopped() || self.now.driven_since.is_none() && self.lag(journal) == 0
    }

    pub fn is_waiting(&self) -> bool {
        self.is_leading()
            && self.strokes.waiting().is_empty()
            && !self.load_wanted
            && self.now.driver.is_waiting()
    }

    /// One frame as the follower. To be `heard` it keeps to real time, unless it falls behind.
    pub fn follow(&mut self, journal: &Journal<G>, heard: bool) {
        self.follow_at(G::Bridge::CATCH_UP_SPEED, journal, heard);
    }

    /// One frame behind a remake that is being played, when nobody is waiting for the machine.
    pub fn trail(&mut self, journal: &Journal<G>, heard: bool) {
        let is_close = self.lag(journal) + usize::from(self.now.driven_since.is_some()) <= 1;
        let speed = if is_close { G::Bridge::TRAILING_SPEED } else { G::Bridge::CATCH_UP_SPEED };
        self.follow_at(speed, journal, heard);
    }

    /// Up to a second's catching up at once, for when nothing is on show yet.
    pub fn hurry(&mut self, journal: &Journal<G>) {
        if !self.has_caught_up(journal) {
            let speed = G::Bridge::CATCH_UP_SPEED * u64::from(FRAMES_PER_SECOND);
            self.follow_at(speed, journal, false);
        }
    }

    fn follow_at(&mut self, speed: u64, journal: &Journal<G>, heard: bool) {
        self.in_real_time = heard && self.lag(journal) <= 1;
        if self.has_caught_up(journal) {
            let deadline = self.deadline(1);
            return self.now.driver.bridge.idle(deadline);
        }
        let deadline = self.deadline(if self.in_real_time { 1 } else { speed });
        while !self.has_caught_up(journal) {
            let now = &mut self.now;
            if now.driven_since.is_none() {
                let event = &journal.events[now.played].event;
                now.expected.apply(event).expect("the remake has played this event");
                now.driver.follow(event);
                now.played += 1;
                (now.driven_since, now.is_restoring) = (Some(now.driver.cycles()), false);
            }
            match now.driver.run(deadline) {
                Some(BridgeReport::Rest) => self.compare(true),
                Some(BridgeReport::Decided(_) | BridgeReport::MidMove) => {}
                None if now.has_hung() => self.stop(Difference::Hung),
                None => return,
            }
        }
    }

    /// Begins a frame as the leader, in real time. First it has to catch up. Its chance differs after
    /// each of the player's `looks`, so the inspector's copy cannot foretell the next game.
    pub fn begin_leading_frame(&mut self, journal: &Journal<G>, looks: usize) {
        if !self.is_leading() {
            if !self.has_caught_up(journal) {
                self.follow(journal, false);
            }
            if self.has_stopped() || !self.has_caught_up(journal) {
                return;
            }
            let seed = journal.rng_for_leader().random_iter().nth(looks);
            self.now.driver.bridge.reseed(seed.unwrap_or_default());
            self.take_sound();
            self.role = Role::Leading;
        }
        if std::mem::take(&mut self.load_wanted) {
            self.now.driver.watch_load();
        }
        // A key keeps each level for a frame at least, or the program would never see a quick tap.
        self.frames_led += 1;
        while let Some(stroke) = self.strokes.next_stroke(self.frames_led, 1) {
            match stroke {
                Stroke::Type(key) => self.now.driver.type_key(key),
                Stroke::Down(key) | Stroke::Up(key) => {
                    self.now.driver.hold_key(key, matches!(stroke, Stroke::Down(_)));
                    if !self.ever_held.contains(&key) {
                        self.ever_held.push(key);
                    }
                }
            }
        }
        self.frame_end = self.deadline(1);
    }

    /// Runs on to the frame's next event, which the caller commits to `game`, or to its end.
    pub fn lead(&mut self, game: &G, draws: Option<Draws>) -> Option<G::Event> {
        if let Some(draws) = draws.filter(|_| self.is_leading()) {
            self.now.driver.bridge.load_draws(draws);
        }
        while self.is_leading() {
            let report = self.now.driver.run(self.frame_end)?;
            if let BridgeReport::Decided(event) = report {
                self.now.played += 1;
                return Some(event);
            }
            self.now.expected.clone_from(game);
            self.compare(matches!(report, BridgeReport::Rest));
        }
        None
    }

    /// Drops uncommitted input by going back to the last rest point. Events committed since then
    /// are in the journal, so following plays them again.
    pub fn give_up_lead(&mut self) {
        self.strokes = TapQueue::default();
        self.load_wanted = false;
        if self.is_leading() {
            self.role = Role::Following;
            self.now = self.last_rest.clone();
            // Whatever was held at that rest point is not being held by the journal.
            for key in self.ever_held.drain(..) {
                self.now.driver.hold_key(key, false);
            }
        }
    }

    /// The program has begun another game by itself, and its latest event opens a new journal.
    pub fn open_journal(&mut self, mut booted: G::Bridge, remake: &RemakeFace<G>) {
        booted.prepare(&remake.journal().options);
        self.now.played = 1;
        self.last_rest = Progress::new(booted, 0, remake.game().clone());
    }

    /// Compares the positions. A rest point at which they agree is one to come back to.
    fn compare(&mut self, is_rest: bool) {
        if let Some(difference) = self.now.difference() {
            self.stop(difference);
        } else if is_rest {
            self.now.driven_since = None;
            let before = std::mem::replace(&mut self.last_rest, self.now.clone());
            if before.played != self.now.played {
                self.rest_before = Some(before);
            }
            self.last_rest.driver.bridge.machine_mut().take_sound();
        }
    }

    fn deadline(&self, speed: u64) -> u64 {
        self.now.driver.cycles() + speed * self.bridge().cycles_a_frame()
    }
}
