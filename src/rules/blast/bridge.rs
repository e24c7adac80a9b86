//! Drives and watches either edition on the M2000 console. One pass of Every is one tick.

use flipside_emulation::machines::m2000::{M2000, Pass};
use flipside_emulation::toolchain::m2000;

use super::editions::{HOUSE_VARIABLES, NumberStore, Numbers, ORIGINAL};
use super::rules::{
    Blast, Bounds, Event, LANES, LAST_FRAME, LEAST_LULL, LULL_AFTER_ESCAPE, Move, Options, Pace,
    Phase, Position, Report, Tick, Way,
};
use crate::prelude::*;

static EDITIONS: Editions<M2000Bridge> =
    Editions::new(|listing| ORIGINAL.is_of(listing), M2000Bridge::boot);

const SPACE: Key = Key::Char(' ');
const KEYS: [Key; 3] = [Key::Up, Key::Down, SPACE];
/// A pass runs whole, so one that never ended would freeze the window.
const LONGEST_PASS_SECONDS: u64 = 2;

/// At a rest point the machine is about to begin a pass, or has yet to start, or has ended.
#[derive(Clone)]
pub struct M2000Bridge {
    machine: M2000,
    numbers: NumberStore,
    pace: Pace,
    phase: Phase,
    /// The numbers as the last pass left them. The original drops its stack as it ends.
    last_numbers: Numbers,
    held: Vec<Key>,
    /// Presses that no pass has seen. At a slow pace a tap can fall between two.
    taps: TapQueue<Key>,
    /// Whether it has been steered towards an event that it has yet to produce.
    steered: bool,
    /// Cycles granted towards the next tick. A tick runs whole, so no picture is half drawn.
    saved_cycles: u64,
    /// Whether a pass has failed to end.
    has_hung: bool,
}

impl M2000Bridge {
    pub fn new(source: &Source, numbers: NumberStore) -> Result<Self, Unplayable> {
        Ok(Self {
            machine: M2000::new(&m2000::compile(source)?, 0),
            numbers,
            pace: Pace::Original,
            phase: Phase::Ready,
            last_numbers: Numbers::default(),
            held: Vec::new(),
            taps: TapQueue::default(),
            steered: false,
            saved_cycles: 0,
            has_hung: false,
        })
    }

    fn boot(original: Option<&Source>) -> Option<Self> {
        match original {
            Some(listing) => Self::new(listing, NumberStore::Stack),
            None => Self::new(&kit::house_file("blast", "m2000"), NumberStore::Variables),
        }
        .ok()
    }

    fn run_pass(&mut self) -> Pass {
        let longest = LONGEST_PASS_SECONDS * u64::from(self.machine.clock_hz());
        self.machine.run_pass(self.machine.cycles() + longest)
    }

    fn cycles_a_tick(&self) -> u64 {
        u64::from(self.machine.clock_hz() / FRAMES_PER_SECOND)
    }

    fn run_to_rest(&mut self) {
        let goes_on = self.run_pass() == Pass::Begins;
        self.phase = if goes_on { Phase::Playing } else { Phase::Over };
    }

    fn start(&mut self) -> Event {
        self.run_to_rest();
        self.has_hung = self.phase == Phase::Over;
        let Position { player, enemy, .. } = self.position();
        Event::Start { player, enemy }
    }

    fn tick(&mut self) -> Event {
        // A tap is down for this one pass.
        self.taps.press(0);
        let (before, tap) = (self.position(), self.taps.release(0));
        let [up, down, space] = KEYS.map(|key| tap == Some(key) || self.held.contains(&key));
        for (key, is_down) in KEYS.into_iter().zip([up, down, space]) {
            self.machine.hold_key(key, is_down);
        }
        self.has_hung = self.run_pass() == Pass::Deadline;
        self.last_numbers = self.numbers.read(&self.machine).unwrap_or(self.last_numbers);
        self.run_to_rest();
        Event::Tick(tick_between(&before, &self.position(), space))
    }
}

/// What the player and Random must have done. Without `space`, a program that ends was not stopped.
fn tick_between(before: &Position, after: &Position, space: bool) -> Tick {
    let hit = after.score > before.score;
    Tick {
        way: Way::between(before.player, after.player),
        lane: before.is_enemy_due().then_some(if hit { after.player } else { after.enemy }),
        lull: (hit || before.is_enemy_escaping())
            .then_some((-LEAST_LULL).saturating_sub(after.enemy)),
        stop: space && after.phase == Phase::Over && after.frame < LAST_FRAME,
    }
}

impl Bridge<Blast> for M2000Bridge {
    const EDITIONS: &'static Editions<Self> = &EDITIONS;
    /// Each tick redraws all that changes.
    const SCREENFUL: usize = 1;

    fn sources(original: Option<String>) -> Sources {
        kit::one_source("blast", "m2000", original)
    }

    fn build(sources: &Sources, edition: Edition) -> Result<(Self, Option<Program>), Unplayable> {
        let numbers =
            if edition == Edition::House { NumberStore::Variables } else { NumberStore::Stack };
        let bridge = Self::new(&kit::main_file(sources), numbers)?;
        let mut trial = bridge.clone();
        trial.start();
        let missing =
            HOUSE_VARIABLES.into_iter().find(|name| trial.machine.variable(name).is_none());
        match (trial.has_hung, numbers.read(&trial.machine)) {
            (true, _) => Err(Unplayable::DoesNotStart),
            (_, None) => Err(Unplayable::Lacks(
                missing.filter(|_| edition == Edition::House).unwrap_or("stack of five numbers"),
            )),
            _ => Ok((bridge, None)),
        }
    }

    fn machine(&self) -> &dyn Machine {
        &self.machine
    }

    fn machine_mut(&mut self) -> &mut dyn Machine {
        &mut self.machine
    }

    fn prepare(&mut self, options: &Options) {
        self.pace = options.pace;
    }

    fn restore(&mut self, &Position { player, enemy, score, frame, timer, .. }: &Position) {
        self.run_to_rest();
        self.numbers.write(&mut self.machine, [player, enemy, score, frame, timer]);
    }

    fn follow(&mut self, event: &Event) {
        self.taps.clear_waiting();
        self.held.clear();
        let draws = match *event {
            Event::Start { player, enemy } => [Some(player), Some(enemy)],
            Event::Tick(Tick { way, lane, lull, stop }) => {
                self.held.extend(way.map(|way| if way == Way::Up { Key::Up } else { Key::Down }));
                if stop {
                    self.held.push(SPACE);
                }
                [lane, lull]
            }
        };
        self.machine.steer_random(&Vec::from_iter(draws.into_iter().flatten().map(f64::from)));
        self.steered = true;
    }

    fn reseed(&mut self, seed: u64) {
        self.taps.clear_waiting();
        self.held.clear();
        self.machine.reseed(seed);
    }

    /// Taking a tick back would let go of the keys that are held.
    fn load_draws(&mut self, [lane, lull]: Draws) {
        let now = self.position();
        let draws = match now.phase {
            _ if now.is_enemy_escaping() => vec![lull.min(*LULL_AFTER_ESCAPE.end())],
            Phase::Playing if !now.is_enemy_due() => vec![lull],
            _ => vec![lane, lull],
        };
        self.machine.steer_random(&Vec::from_iter(draws.into_iter().map(f64::from)));
    }

    fn cycles_a_frame(&self) -> u64 {
        self.cycles_a_tick().div_ceil(self.pace.frames_a_tick().into())
    }

    fn type_key(&mut self, key: Key) -> bool {
        let is_known = KEYS.contains(&key);
        if is_known {
            self.taps.push(key);
        }
        is_known
    }

    fn hold_key(&mut self, key: Key, down: bool) -> bool {
        self.held.retain(|&held| held != key);
        if down {
            self.held.push(key);
        }
        down && self.type_key(key)
    }

    /// The machine stands at its one landmark, the start of a pass, until that pass is due.
    fn run(&mut self, deadline: u64, _: bool) -> Stop {
        self.saved_cycles = self.saved_cycles.saturating_add(deadline - self.machine.cycles());
        match self.phase {
            Phase::Over => self.machine.run(self.machine.cycles(), &[]),
            Phase::Playing if !self.steered && self.saved_cycles < self.cycles_a_tick() => {
                Stop::Deadline
            }
            Phase::Ready | Phase::Playing => Stop::Watched(0),
        }
    }

    fn observe(&mut self, landmark: Option<u16>) -> Option<Observation<Event>> {
        if landmark.is_some() {
            (self.saved_cycles, self.steered) = (0, false);
            let event = if self.phase == Phase::Ready { self.start() } else { self.tick() };
            Some(Observation::Decided(event))
        } else if self.phase == Phase::Over {
            Some(Observation::Waits)
        } else if self.steered {
            None
        } else {
            Some(if self.taps.waiting().is_empty() {
                Observation::Waits
            } else {
                Observation::Pauses
            })
        }
    }

    fn position(&self) -> Position {
        let live =
            if self.phase == Phase::Playing { self.numbers.read(&self.machine) } else { None };
        let [player, enemy, score, frame, timer] = live.unwrap_or(self.last_numbers);
        Position { phase: self.phase, player, enemy, score, frame, timer }
    }

    fn play(&mut self, player_move: &Move) {
        // The remake asks for a start in every frame of its countdown.
        self.steered = (*player_move == Move::Start) == (self.phase == Phase::Ready);
        self.held = Vec::from_iter(match player_move {
            Move::Tick(Some(Way::Up)) => Some(Key::Up),
            Move::Tick(Some(Way::Down)) => Some(Key::Down),
            Move::Stop => Some(SPACE),
            Move::Start | Move::Tick(None) => None,
        });
    }

    fn report(&mut self, events: &[Event]) -> Report {
        let constant =
            |name, usual| self.machine.variable(name).map_or(usual, |number| number as i32);
        let bounds = Bounds {
            lanes: constant("LANES", *LANES.end()),
            last_frame: constant("LAST_FRAME", LAST_FRAME),
        };
        Report { position: self.position(), bounds, has_ticked: matches!(events, [Event::Tick(_)]) }
    }

    fn figures(&self) -> Vec<String> {
        let numbers = HOUSE_VARIABLES
            .into_iter()
            .zip(self.numbers.read_exactly(&self.machine).into_iter().flatten());
        let has_no_picture = |&(_, number): &(&str, f64)| f64::from(number as i32) != number;
        numbers.filter(has_no_picture).map(|(name, number)| format!("{name} {number}")).collect()
    }

    fn stoppage(&self, _: Option<Halt>) -> Option<Stoppage> {
        let failure = self
            .machine
            .failure()
            .map(|failure| Stoppage::Ended(format!("line {} has failed", failure.place.line)));
        failure.or(self.has_hung.then_some(Stoppage::Hung))
    }
}
