//! Games that are tinkered from their start: heists, and programs that the player has edited.

use std::fmt::Display;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{AnySession, Session, SessionOptions, Tinker};
use crate::flip::heist::{Heist, Seals};
use crate::flip::remake_face::RemakeFace;
use crate::flip::tinkering::{Input, Rewrite};
use crate::flip::{Bridge, Edit, Edition, Game, Profile, Sources, Unplayable, load_profile};
use crate::storage::Store;

/// How each of a session's games begins.
pub(super) struct SetUp<G: Game> {
    events: Vec<G::Event>,
    pub rewrite: Option<Rewrite>,
    /// How many steps were made before the player's first, and how many turns had been taken by then.
    pub steps: usize,
    pub turns: usize,
    pub heist: Option<Arc<Heist>>,
    pub seals: Option<Arc<Seals>>,
}

impl<G: Game> SetUp<G> {
    fn new(events: Vec<G::Event>, rewrite: Option<Rewrite>, heist: Option<Arc<Heist>>) -> Self {
        let steps =
            usize::from(rewrite.is_some()) + heist.as_ref().map_or(0, |heist| heist.pokes.len());
        Self { events, rewrite, steps, turns: 0, heist, seals: None }
    }

    fn edits(&self, seed: u64) -> Vec<Edit> {
        let mut rng = Pcg32::seed_from_u64(seed);
        let pokes = self.heist.iter().flat_map(|heist| &heist.pokes);
        let pokes = pokes.map(|poke| Edit::Poke {
            name: poke.name.clone(),
            value: rng.random_range(poke.values.clone()),
        });
        self.rewrite.clone().map(Edit::Source).into_iter().chain(pokes).collect()
    }
}

/// Heists are embedded, so a mistake in one is the game's own.
fn sound<T>(heist: &Heist, result: Result<T, impl Display>) -> T {
    result.unwrap_or_else(|cause| panic!("the heist {}: {cause}", heist.id))
}

impl<G: Game> Session<G> {
    /// An attempt at a heist, if its edition is here.
    pub fn heist(store: &Store, options: SessionOptions, heist: Arc<Heist>) -> Option<Self> {
        let game_options =
            sound(&heist, heist.options.clone().map(serde_json::from_value).transpose());
        let options = SessionOptions { edition: Some(heist.edition), ..options };
        let mut session =
            Self::exhibit(store, options, game_options.unwrap_or_default(), Vec::new()).ok()?;
        if session.edition != heist.edition {
            return None;
        }
        let events = sound(&heist, serde_json::from_value(heist.events.clone().into()));
        let rewrite =
            heist.rigged(G::Bridge::sources(None)).map(|sources| Rewrite::new(&sources, ""));
        session.set_up = Some(SetUp::new(events, rewrite, Some(heist.clone())));
        sound(&heist, session.load_program());
        session.set_up_game();
        // Some of a program's variables exist only once it runs.
        let seals = sound(&heist, Seals::new(&heist, session.workpiece(), session.machine()));
        let turns = session.game().turns_taken();
        session.set_up =
            session.set_up.map(|it| SetUp { seals: Some(Arc::new(seals)), turns, ..it });
        Some(session)
    }

    /// A game on an edition whose files the player has edited. It leaves the saved game alone.
    pub fn modified(
        store: &Store,
        options: SessionOptions,
        sources: &Sources,
    ) -> Result<Self, Unplayable> {
        let game_options = load_profile::<G>(store).options();
        let mut session =
            Self::exhibit(store, options, game_options, Vec::new()).expect("there are no events");
        if options.edition == Some(Edition::Original) && !session.has_original() {
            return Err(Unplayable::NoOriginal);
        }
        session.set_up =
            Some(SetUp::new(Vec::new(), Some(Rewrite::new(sources, &session.listing()?)), None));
        session.load_program()?;
        session.set_up_game();
        Ok(session)
    }

    pub(super) fn seals(&self) -> Option<&Seals> {
        self.set_up.as_ref()?.seals.as_deref()
    }

    /// Brings an empty journal to where the session's set-up has it begin. That is done at once, since
    /// nothing can be shown until the machine has reported.
    pub(super) fn set_up_game(&mut self) {
        let Some(set_up) = &self.set_up else { return };
        let (edits, steps) = (set_up.edits(self.seed()), set_up.steps);
        self.remake = RemakeFace::opening(self.remake.journal().clone(), set_up.events.clone())
            .expect("a heist's opening keeps the rules");
        (self.tinkered, self.amendable) = (None, None);
        let machine = self.begin_tinkering();
        edits.into_iter().for_each(|edit| machine.push(Input::Edit(edit)));
        while self.remake.journal().steps.len() < steps && self.stoppage().is_none() {
            self.run_tinkered(false);
        }
    }
}
