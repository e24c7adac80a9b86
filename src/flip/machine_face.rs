//! The machine's side of a game: following the journal, or leading and adding to it.

use flipside_emulation::machines::Key;
use rand::RngExt;

use super::journal::Journal;
use super::{Bridge, FRAMES_PER_SECOND, Game, Sighting};

/// A machine, and how many of the journal's events it has played or is playing.
#[derive(Clone)]
struct Progress<B> {
    bridge: B,
    played: usize,
    /// Whether it is still carrying out what it was driven to do.
    driven: bool,
}

pub struct MachineFace<G: Game> {
    now: Progress<G::Bridge>,
    last_rest: Progress<G::Bridge>,
    /// Whether it has caught up and taken over since it was last a follower.
    in_charge: bool,
    /// Keys that wait for it to take over.
    typed: Vec<Key>,
    load_wanted: bool,
}

impl<G: Game> MachineFace<G> {
    /// Starts from a booted machine, skipping to `position` after `played` events.
    pub fn new(mut bridge: G::Bridge, played: usize, position: &G::Position) -> Self {
        if played > 0 {
            bridge.restore(position);
        }
        let driven = played > 0 || bridge.machine().keys_waiting() > 0;
        let now = Progress { bridge, played, driven };
        Self {
            last_rest: now.clone(),
            now,
            in_charge: false,
            typed: Vec::new(),
            load_wanted: false,
        }
    }

    pub fn bridge(&self) -> &G::Bridge {
        &self.now.bridge
    }

    pub fn type_key(&mut self, key: Key) {
        self.typed.push(key);
    }

    pub fn watch_load(&mut self) {
        self.load_wanted = true;
    }

    /// What a follower sounds like is thrown away.
    pub fn take_sound(&mut self) -> Vec<f32> {
        Some(self.now.bridge.take_sound()).filter(|_| self.in_charge).unwrap_or_default()
    }

    pub fn has_caught_up(&self, journal: &Journal<G>) -> bool {
        !self.now.driven && self.now.played == journal.events.len()
    }

    pub fn is_waiting(&self) -> bool {
        self.in_charge && self.typed.is_empty() && !self.load_wanted && self.now.bridge.is_waiting()
    }

    /// One frame as the follower.
    pub fn follow(&mut self, journal: &Journal<G>) {
        let deadline = self.deadline(G::Bridge::CATCH_UP_SPEED);
        loop {
            if !self.now.driven {
                let Some(next) = journal.events.get(self.now.played) else { return };
                self.now.bridge.follow(&next.event);
                self.now.played += 1;
                self.now.driven = true;
            }
            match self.now.bridge.run(deadline) {
                None => return,
                Some(Sighting::Decided(_)) => {}
                Some(Sighting::Rest) => self.rest(),
            }
        }
    }

    /// One frame as the leader, in real time. It ends early at an event, which the caller commits.
    pub fn lead(&mut self, journal: &Journal<G>) -> Option<G::Event> {
        if !self.in_charge {
            self.follow(journal);
            if !self.has_caught_up(journal) {
                return None;
            }
            self.now.bridge.reseed(journal.chance().random());
            self.now.bridge.take_sound();
            self.in_charge = true;
        }
        if std::mem::take(&mut self.load_wanted) {
            self.now.bridge.watch_load();
        }
        self.typed.drain(..).for_each(|key| self.now.bridge.type_key(key));
        let deadline = self.deadline(1);
        loop {
            match self.now.bridge.run(deadline)? {
                Sighting::Rest => self.rest(),
                Sighting::Decided(event) => {
                    self.now.played += 1;
                    return Some(event);
                }
            }
        }
    }

    /// Drops uncommitted input by going back to the last rest point. Events committed since then
    /// are in the journal, so following plays them again.
    pub fn give_up_lead(&mut self) {
        self.typed.clear();
        self.load_wanted = false;
        if std::mem::take(&mut self.in_charge) {
            self.now = self.last_rest.clone();
        }
    }

    /// The program has begun another game by itself, and its latest event opens a new journal.
    pub fn open_journal(&mut self, booted: G::Bridge) {
        self.now.played = 1;
        self.last_rest = Progress { bridge: booted, played: 0, driven: false };
    }

    fn rest(&mut self) {
        self.now.driven = false;
        self.last_rest = self.now.clone();
        self.last_rest.bridge.take_sound();
    }

    fn deadline(&self, speed: u64) -> u64 {
        let machine = self.now.bridge.machine();
        machine.cycles() + speed * u64::from(machine.clock_hz() / FRAMES_PER_SECOND)
    }
}
