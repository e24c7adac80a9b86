//! The stars that the player has won.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::flip::challenge::keep_higher;
use crate::medals::MOST_MEDALS;
use crate::storage::{Merge, Slot, Store};

const SLOT: Slot = Slot::Profile("heists");

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Haul {
    /// The most for each heist that has been solved, by its id.
    stars: BTreeMap<String, u8>,
}

impl Haul {
    pub fn load(store: &Store) -> Self {
        store.load(SLOT).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.stars.is_empty()
    }

    pub fn solved(&self) -> usize {
        self.stars.len()
    }

    pub fn stars(&self, id: &str) -> u8 {
        self.stars.get(id).map_or(0, |&stars| stars.min(MOST_MEDALS))
    }

    pub fn all_stars(&self) -> u32 {
        self.stars.keys().map(|id| u32::from(self.stars(id))).sum()
    }

    /// Keeps the stars if they are more than before, and says whether they are.
    pub fn award(store: &Store, id: &str, stars: u8) -> bool {
        let mut haul = Self::load(store);
        let is_better = stars > haul.stars(id);
        if is_better {
            haul.stars.insert(id.to_owned(), stars);
            store.save_merged(SLOT, haul);
        }
        is_better
    }
}

impl Merge for Haul {
    fn merge(&mut self, stored: Self) {
        keep_higher(&mut self.stars, stored.stars);
    }
}
