//! How the player likes to see the board. It is apart from the profile, which a challenge goes without.

use flipside_core::storage::{Slot, Store};

use crate::prelude::*;

const SLOT: Slot = Slot::Profile("chess-view");

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Viewing {
    pub is_flat: bool,
}

impl Viewing {
    pub fn load(store: &Store) -> Self {
        store.load(SLOT).unwrap_or_default()
    }

    pub fn keep(self, store: &Store) {
        store.save(SLOT, self);
    }
}
