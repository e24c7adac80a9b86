//! What a game supplies for its machine's face: the knowledge that is particular to its program.

use flipside_emulation::inspect::Place;
use flipside_emulation::machines::{Halt, Key, Machine, Stop};
use flipside_emulation::toolchain::{Program, Source};

use super::challenge::Draws;
use super::{DebugInfo, Edition, Editions, FRAMES_PER_SECOND, Game, Stoppage, Unplayable};
use crate::flip::Sources;

/// A machine running one edition of a game, and what is needed to steer and to watch that program.
/// The session runs it, finds its rest points and deals with a halt.
pub trait Bridge<G: Game>: Clone + Send + Sync + 'static {
    /// The two programs, each at the rest point before a game's first event.
    const EDITIONS: &'static Editions<Self>;
    /// How many of the latest events can have left a mark on the machine's screen. At least 1.
    const SCREENFUL: usize;
    /// How many times faster than real time the machine follows. A budget in cycles, unlike one in
    /// milliseconds, makes a script's result the same on every computer.
    const CATCH_UP_SPEED: u64 = 20;
    /// The speed at which it follows the latest event from behind the remake. That is most of play,
    /// so a costly machine spreads the work over more frames.
    const TRAILING_SPEED: u64 = Self::CATCH_UP_SPEED;
    /// The emulated seconds after which a program that is following an event has hung.
    const PATIENCE_SECONDS: u64 = 20;
    /// Whether a move takes several keys, so that the program can wait in the middle of one.
    const HAS_LONG_MOVES: bool = false;
    /// Whether loading the program is something to watch.
    const LOADS: bool = false;

    /// The original, if that is what the listing is.
    fn original(listing: &Source) -> Option<Self> {
        Self::EDITIONS.original(listing)
    }

    /// The program of the original with this listing, or of the house edition.
    fn debug_info(_original: Option<&Source>) -> DebugInfo {
        DebugInfo::default()
    }

    /// The house edition's files or, given its listing, the original's.
    fn sources(original: Option<String>) -> Sources;

    /// Builds and boots an edition from files that the player has edited.
    fn build(sources: &Sources, edition: Edition) -> Result<(Self, Option<Program>), Unplayable>;

    fn machine(&self) -> &dyn Machine;

    fn machine_mut(&mut self) -> &mut dyn Machine;

    /// Gives a freshly booted program the player's name, if it asks for one.
    fn greet(&mut self, _name: &str) {}

    /// Gives a freshly booted machine the game's options, before anything is restored.
    fn prepare(&mut self, _options: &G::Options) {}

    /// Whether [`restore`](Self::restore) can begin here. If not, it is given an earlier position.
    fn can_restore(&self, _position: &G::Position) -> bool {
        true
    }

    /// Steers a freshly booted machine so that it plays on from this position. At least one event
    /// is followed before the positions are compared, so whatever that event sets may be left out.
    fn restore(&mut self, position: &G::Position);

    /// At a rest point, presses keys and steers chance so that the program will produce this event.
    fn follow(&mut self, event: &G::Event);

    /// Called as the machine takes the lead. The program then decides chance until it next follows.
    fn reseed(&mut self, seed: u64);

    /// Has a leading program draw these next. Without this, the session takes back an event whose
    /// chance is not a challenge's, and the machine follows the right one.
    fn load_draws(&mut self, _draws: Draws) {}

    /// Runs the machine to the program's next landmark, and no further than the deadline. It may
    /// stop sooner. While the program `is_waiting`, its waiting loop need not be watched.
    fn run(&mut self, deadline: u64, is_waiting: bool) -> Stop;

    /// What the program has just done, given the landmark at which it has stopped, if any. This is
    /// called before and after each [`run`](Self::run).
    fn observe(&mut self, landmark: Option<u16>) -> Option<Observation<G::Event>>;

    /// The position, from the machine's memory and the landmarks that it has passed. No part of it
    /// may be kept from what `restore` or `follow` was given.
    fn position(&self) -> G::Position;

    /// Whether the program has left the game for its system's prompt, where anything may happen.
    fn has_left_the_game(&self) -> bool {
        false
    }

    /// How far the machine's clock goes in one frame of real time.
    fn cycles_a_frame(&self) -> u64 {
        u64::from(self.machine().clock_hz() / FRAMES_PER_SECOND)
    }

    /// Lets time pass for a follower at rest, so that its screen stays live. No event may come of it.
    fn idle(&mut self, _deadline: u64) {}

    /// Leaves the game, and loads the program again from cold.
    fn watch_load(&mut self) {}

    /// What the program is waiting for, the likeliest first.
    fn answers(&self) -> &'static [Answer] {
        &[]
    }

    /// Takes a key from the player. Returns whether the program will see it.
    fn type_key(&mut self, key: Key) -> bool {
        self.machine_mut().type_key(key).is_ok()
    }

    /// How many typed keys the program has yet to be given.
    fn keys_waiting(&self) -> usize {
        self.machine().keys_waiting()
    }

    /// Holds or lets go a button that the program reads by level. Returns whether it moved.
    fn hold_key(&mut self, _key: Key, _down: bool) -> bool {
        false
    }

    /// Called once, after `reseed`, as a game becomes tinkered. Nothing is followed or steered from
    /// here on, and the machine may come to hold anything.
    fn take_authority(&mut self) {}

    /// Gives the program a move that was made on the remake. It decides what comes of it.
    fn play(&mut self, player_move: &G::Move);

    /// Takes note that this place has been poked or, with none, that the code has changed.
    fn after_edit(&mut self, _poked: Option<&Place>) {}

    /// What has happened since the last report, in which time these `events` were observed.
    fn report(&mut self, events: &[G::Event]) -> G::Report;

    /// What the machine holds that the remake has no picture for, each in a word and a figure.
    fn figures(&self) -> Vec<String> {
        Vec::new()
    }

    /// Why the program plays no more, if its game has not ended. `halt` is the machine's.
    fn stoppage(&self, halt: Option<Halt>) -> Option<Stoppage> {
        halt.map(|halt| Stoppage::Ended(halt.to_string()))
    }
}

/// A label, and the keys that it stands for.
pub type Answer = (&'static str, &'static str);

/// What a bridge sees its program do.
pub enum Observation<Event> {
    /// The program has decided an event's outcome.
    Decided(Event),
    /// The program is ready for input, and will do nothing more without some.
    Waits,
    /// The program is between two events, but will go on by itself.
    Pauses,
}
