//! The ways in which a session begins: from the save, from given events, or from a replay.

use super::{AnySession, Session};
use crate::flip::journal::Journal;
use crate::flip::machine_face::MachineFace;
use crate::flip::remake_face::RemakeFace;
use crate::flip::saves::{self, Save};
use crate::flip::{Bridge, Edition, Face, Game, ImpossibleJournal, Profile, load_original, replay};
use crate::storage::Store;
use crate::storage::replays::ReplayError;

/// What the command line asks for. Whatever it leaves open comes from the save.
#[derive(Clone, Copy, Default)]
pub struct SessionOptions {
    pub face: Option<Face>,
    pub edition: Option<Edition>,
    /// The seed of a new game. One that is resumed keeps its own.
    pub seed: Option<u64>,
    /// Whether play waits for searches, so that it goes the same way on every computer.
    pub repeatable: bool,
}

impl<G: Game> Session<G> {
    /// Resumes the saved game, or begins one. Without the original, that edition is the house's.
    pub fn open(store: &Store, options: SessionOptions) -> Self {
        let (remake, face, chosen_edition, way_back, frame) = match saves::load_game::<G>(store) {
            Some((remake, Save { face, edition, way_back, frame, .. })) => {
                (Some(remake), Some(face), edition, way_back, frame)
            }
            None => (None, None, None, None, None),
        };
        let profile = saves::load_profile::<G>(store);
        let remake = remake.filter(|remake| !remake.game().is_over()).unwrap_or_else(|| {
            RemakeFace::new(options.seed.unwrap_or_else(fresh_seed), profile.options())
        });
        let (face, edition) = (options.face.or(face), options.edition.or(chosen_edition));
        let options = SessionOptions { face, edition, ..options };
        let mut session =
            Self { chosen_edition, way_back, ..Self::new(store, options, remake, profile) };
        session.frame = session.frame.max(frame.filter(|_| session.game().is_timed()).unwrap_or(0));
        session.follow_steps();
        if session.length() > 0 {
            session.hurry();
            session.recover();
        }
        session
    }

    /// An exhibition that starts after these events.
    pub fn exhibit(
        store: &Store,
        options: SessionOptions,
        game_options: G::Options,
        events: Vec<G::Event>,
    ) -> Result<Self, ImpossibleJournal> {
        let journal = Journal::new(options.seed.unwrap_or_else(fresh_seed), game_options);
        Ok(Self::exhibition(store, options, RemakeFace::opening(journal, events)?))
    }

    /// An exhibition on this edition's machine, after these events, that leaves nothing behind.
    pub(crate) fn trial(
        store: &Store,
        edition: Edition,
        game_options: G::Options,
        events: Vec<G::Event>,
    ) -> Option<Self> {
        let (face, edition) = (Some(Face::Machine), Some(edition));
        let options = SessionOptions { face, edition, seed: Some(1), repeatable: true };
        let session = Self::exhibit(store, options, game_options, events).ok()?;
        (Some(session.edition) == edition).then_some(Self { keeps_replays: false, ..session })
    }

    /// An exhibition that plays a replay from its start.
    pub fn watch(store: &Store, options: SessionOptions, json: &[u8]) -> Result<Self, ReplayError> {
        let (ended, logged_edition) = replay::played_out::<G>(json)?;
        let mut journal = ended.journal().clone();
        let tinkered_in = journal.edition_of_steps();
        let future = Some(journal.split_off(0).into());
        let options = SessionOptions {
            edition: tinkered_in.or(options.edition).or(logged_edition),
            ..options
        };
        let session =
            Self::exhibition(store, options, RemakeFace::new(journal.seed, journal.options));
        Ok(Self { future, future_edition: tinkered_in.unwrap_or(Edition::House), ..session })
    }

    fn exhibition(store: &Store, options: SessionOptions, remake: RemakeFace<G>) -> Self {
        let mut profile = saves::load_profile::<G>(store);
        profile.forfeit();
        Self { is_exhibition: true, ..Self::new(store, options, remake, profile) }
    }

    pub(super) fn new(
        store: &Store,
        options: SessionOptions,
        mut remake: RemakeFace<G>,
        profile: G::Profile,
    ) -> Self {
        let (house, name) = (G::Bridge::EDITIONS.house(), saves::name_for_programs(store));
        let original = load_original::<G>(store).map(|(_, booted)| booted);
        let (edition, booted) = match (options.edition, &original) {
            (Some(Edition::House), _) | (_, None) => (Edition::House, &house),
            (_, Some(original)) => (Edition::Original, original),
        };
        let mut booted = booted.clone();
        booted.greet(&name);
        Self {
            store: store.clone(),
            machine: MachineFace::new(booted, &mut remake, G::Bridge::SCREENFUL),
            tinkered: None,
            loaded: None,
            amendable: None,
            hands: Default::default(),
            set_up: None,
            challenge: None,
            leader: options.face.unwrap_or(Face::Remake),
            rng: remake.journal().rng_for_leader(),
            frame: remake.journal().last_frame(),
            search: None,
            repeatable: options.repeatable,
            sound: Vec::new(),
            is_machine_audible: false,
            flips: 0,
            commits: 0,
            looks: 0,
            way_back: None,
            has_untold_giving_up: false,
            differed_at: None,
            untold_disagreement: None,
            rewinding: None,
            future: None,
            future_edition: edition,
            stand_in: None,
            remake,
            name,
            house,
            original,
            edition,
            chosen_edition: None,
            profile,
            is_exhibition: false,
            keeps_replays: true,
            unsaved: true,
            finished: Vec::new(),
        }
    }
}

/// A seed from the operating system, by way of the standard library's hashers.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}
