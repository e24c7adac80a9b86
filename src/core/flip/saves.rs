//! A game's save and its profile, and the player's name.

use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::remake_face::RemakeFace;
use super::session::WayBack;
use super::{Edition, Face, Game, Profile};
use crate::medals::Standing;
use crate::storage::{Slot, Store};

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Save<G: Game> {
    #[serde(flatten)]
    pub journal: Journal<G>,
    pub face: Face,
    pub edition: Option<Edition>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub way_back: Option<WayBack<G>>,
    /// How far a timed game has run, which may be well past its last event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<u64>,
}

/// What the menus say about a game.
pub struct Summary {
    pub under_way: bool,
    pub best: Option<String>,
    pub standing: Standing,
}

pub fn summary<G: Game>(store: &Store) -> Summary {
    let profile = load_profile::<G>(store);
    Summary {
        under_way: load_game::<G>(store).is_some_and(|(remake, _)| !remake.game().is_over()),
        best: profile.best(),
        standing: profile.standing(),
    }
}

pub(super) fn load_game<G: Game>(store: &Store) -> Option<(RemakeFace<G>, Save<G>)> {
    store.load_checked(Slot::Save(G::ID), |save: Save<G>| {
        RemakeFace::replay(save.journal.clone()).map(|remake| (remake, save))
    })
}

pub fn load_profile<G: Game>(store: &Store) -> G::Profile {
    store.load(Slot::Profile(G::ID)).unwrap_or_default()
}

pub const LONGEST_NAME: usize = 12;
const PLAYER: Slot = Slot::Profile("player");

#[derive(Serialize, Deserialize)]
struct Player {
    name: String,
}

/// The player's name, once it has been asked for.
pub fn load_name(store: &Store) -> Option<String> {
    store.load(PLAYER).map(|Player { name }| name)
}

pub fn keep_name(store: &Store, name: &str) {
    store.save(PLAYER, Player { name: name.to_owned() });
}

/// The player's name, with nothing untypable, and too short for a program to stop reading by itself.
pub(super) fn name_for_programs(store: &Store) -> String {
    let name = load_name(store).filter(|name| !name.is_empty()).unwrap_or("PLAYER".to_owned());
    name.chars().filter(|&key| matches!(key, ' '..='_')).take(LONGEST_NAME).collect()
}
