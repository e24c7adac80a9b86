//! Heists and challenges as things to start, and which of each the player should try next.

use std::sync::Arc;

use flipside_core::flip::challenge::{Challenge, Kind, Progress};
use flipside_core::flip::heist::{Haul, Heist};
use flipside_core::flip::{Edition, SessionOptions};
use flipside_core::medals::MOST_MEDALS;
use flipside_core::rewards::{self, RUNG_STARS};
use flipside_core::storage::Store;
use flipside_shell::prelude::*;
use flipside_shell::states::Refereed;

use crate::launch::take_session_options;

/// A heist, and the game that it is in.
#[derive(Clone)]
pub struct Job {
    pub game: &'static GameEntry,
    pub heist: Arc<Heist>,
}

/// A challenge, and the game that it is in.
#[derive(Clone, Copy)]
pub struct Rung {
    pub game: &'static GameEntry,
    pub challenge: &'static Challenge,
    /// The stars that open it.
    pub price: u32,
}

/// The id of the heist or the challenge that its ladder opens on. With none, that is the next to try.
#[derive(Resource, Default)]
pub(crate) struct Chosen(pub Option<&'static str>);

impl Job {
    /// A game's heists, from first to last.
    pub fn all_of(game: &'static GameEntry) -> impl Iterator<Item = Self> {
        Heist::all_of(game.id).into_iter().map(move |heist| Self { game, heist })
    }

    /// One game's first unsolved heist in its house edition. Every second one solved leads a step deeper.
    pub(crate) fn next(games: Games, store: &Store) -> Option<Self> {
        let haul = Haul::load(store);
        let is_solved = |job: &Self| haul.stars(job.heist.id) > 0;
        let depth = games.iter().flat_map(|game| Self::all_of(game)).filter(is_solved).count() / 2;
        let is_open = |(_, job): &(_, Self)| job.heist.edition == Edition::House && !is_solved(job);
        let firsts = games.iter().filter_map(|game| Self::all_of(game).enumerate().find(is_open));
        firsts.min_by_key(|(place, _)| place.abs_diff(depth)).map(|(_, job)| job)
    }

    /// Makes an attempt the active game, and says whether its edition is here for that.
    pub(crate) fn open(&self, world: &mut World, seed: Option<u64>) -> bool {
        let options = session_options(world, seed);
        let session =
            self.game.rules.heist(world.resource::<Storage>(), options, self.heist.clone());
        world.insert_resource(Chosen(Some(self.heist.id)));
        session
            .map(|session| world.insert_resource(ActiveGame { entry: self.game, session }))
            .is_some()
    }
}

impl Rung {
    /// A game's challenges of one kind, from first to last.
    pub fn all_of(game: &'static GameEntry, kind: Kind) -> impl Iterator<Item = Self> {
        let challenges = game.rules.challenges().into_iter().filter(move |it| it.kind == kind);
        challenges.enumerate().map(move |(place, challenge)| {
            let price = if kind == Kind::Rung { RUNG_STARS[place] } else { 0 };
            Self { game, challenge, price }
        })
    }

    /// The easiest that is open and has no star, or failing that, not all of them.
    pub(crate) fn next(games: Games, store: &Store) -> Option<Self> {
        let (progress, stars) = (Progress::load(store), rewards::stars(store));
        let placed = games.iter().flat_map(|game| Self::all_of(game, Kind::Rung).enumerate());
        let won = |rung: &Self| progress.stars(rung.challenge);
        let open = placed.filter(|(_, rung)| rung.price <= stars && won(rung) < MOST_MEDALS);
        open.min_by_key(|(place, rung)| (won(rung) > 0, *place)).map(|(_, rung)| rung)
    }

    /// Makes an attempt the active game. One that `is_kept` is saved as it goes, and resumed.
    pub(crate) fn open(self, world: &mut World, seed: Option<u64>, is_kept: bool) {
        let Self { game, challenge, .. } = self;
        let options = session_options(world, seed);
        let session =
            game.rules.challenge(world.resource::<Storage>(), options, challenge, is_kept);
        world.insert_resource(ActiveGame { entry: game, session });
        world.insert_resource(Chosen(Some(challenge.id)));
        world.insert_resource(Refereed);
    }

    pub(crate) fn start(self, commands: &mut Commands) {
        let is_kept = self.challenge.kind == Kind::Run;
        commands.queue(move |world: &mut World| {
            self.open(world, None, is_kept);
            // A clock that was left running waits until the player has found their place.
            let card = world.resource::<ActiveGame>().session.scorecard();
            if card.is_some_and(|card| card.is_playing() && card.tally.frames > 0) {
                world.commands().set_state(Overlay::Pause);
            }
        });
        commands.set_state(Screen::Play);
    }
}

/// A script must meet the same secret every time.
fn session_options(world: &mut World, seed: Option<u64>) -> SessionOptions {
    let options = take_session_options(world);
    let seed = seed.or(options.seed).or(options.repeatable.then_some(1));
    SessionOptions { seed, face: None, ..options }
}

/// What it takes to win every star of a heist.
pub(crate) fn terms(heist: &Heist) -> String {
    let (par, budget) = (heist.par, heist.budget);
    match par {
        0 => format!("A look is enough: {MOST_MEDALS} stars for changing nothing."),
        1 => format!("{MOST_MEDALS} stars for 1 edit. {budget} are allowed."),
        _ => format!("{MOST_MEDALS} stars for {par} edits. {budget} are allowed."),
    }
}
