//! Runs any bridge's program, and tells from what the bridge observes when it is at rest.

use flipside_emulation::machines::{Halt, Key, Stop};

use super::{Bridge, Game, Observation};

/// What has come of running a program.
pub enum BridgeReport<Event> {
    Decided(Event),
    /// The program has arrived at a rest point, with no input left over.
    Rest,
    /// The program waits for the rest of a move, which a flip would drop.
    MidMove,
}

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    /// The program's next wait or pause is a rest point.
    Settling,
    /// The program is running, and has no rest point ahead until its next event.
    Busy,
    Waiting,
}

#[derive(Clone)]
pub struct Driver<G: Game> {
    pub bridge: G::Bridge,
    activity: Activity,
    halt: Option<Halt>,
}

impl<G: Game> Driver<G> {
    pub fn new(bridge: G::Bridge) -> Self {
        Self { bridge, activity: Activity::Settling, halt: None }
    }

    pub fn cycles(&self) -> u64 {
        self.bridge.machine().cycles()
    }

    /// Whether the program has used all its input, and will do nothing more without some.
    pub fn is_waiting(&self) -> bool {
        self.activity == Activity::Waiting
    }

    /// How the program ended, unless it had already left the game.
    pub fn halt(&self) -> Option<Halt> {
        if self.bridge.has_left_the_game() { None } else { self.halt }
    }

    pub fn follow(&mut self, event: &G::Event) {
        self.bridge.follow(event);
        self.activity = Activity::Settling;
    }

    /// The program has been given something else that it will come to rest from.
    pub fn expect_rest(&mut self) {
        self.activity = Activity::Settling;
    }

    pub fn watch_load(&mut self) {
        self.bridge.watch_load();
        self.activity = Activity::Busy;
    }

    pub fn type_key(&mut self, key: Key) {
        if self.bridge.type_key(key) {
            self.wake();
        }
    }

    pub fn hold_key(&mut self, key: Key, down: bool) {
        if self.bridge.hold_key(key, down) {
            self.wake();
        }
    }

    fn wake(&mut self) {
        self.activity = if G::Bridge::HAS_LONG_MOVES { Activity::Busy } else { Activity::Settling };
    }

    /// Runs until the machine's cycle count reaches `deadline`, or there is something to report.
    pub fn run(&mut self, deadline: u64) -> Option<BridgeReport<G::Event>> {
        let mut landmark = None;
        loop {
            let report = self.bridge.observe(landmark).and_then(|seen| self.interpret(seen));
            let before = self.cycles();
            if report.is_some() || before >= deadline {
                return report;
            }
            landmark = match self.bridge.run(deadline, self.is_waiting()) {
                Stop::Watched(address) => Some(address),
                Stop::Deadline if self.cycles() == before => return None,
                Stop::Deadline => None,
                // A program that has halted waits for ever, whatever keys are left.
                Stop::Halted(halt) => {
                    self.halt = Some(halt);
                    return self.arrive(Activity::Waiting);
                }
            };
        }
    }

    fn interpret(&mut self, seen: Observation<G::Event>) -> Option<BridgeReport<G::Event>> {
        let has_keys = self.bridge.keys_waiting() > 0;
        match seen {
            Observation::Decided(event) => {
                if !(has_keys && self.activity == Activity::Busy) {
                    self.activity = Activity::Settling;
                }
                Some(BridgeReport::Decided(event))
            }
            _ if has_keys => None,
            Observation::Waits => self.arrive(Activity::Waiting),
            Observation::Pauses => self.arrive(Activity::Busy),
        }
    }

    /// A waiting loop is seen again and again, but only the first time is an arrival.
    fn arrive(&mut self, next: Activity) -> Option<BridgeReport<G::Event>> {
        match (std::mem::replace(&mut self.activity, next), next) {
            (Activity::Settling, _) => Some(BridgeReport::Rest),
            (Activity::Busy, Activity::Waiting) => Some(BridgeReport::MidMove),
            _ => None,
        }
    }
}
