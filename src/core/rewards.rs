//! What stars open. The games and their originals are never locked.

use crate::flip::challenge::Progress;
use crate::flip::heist::Haul;
use crate::storage::Store;

/// The stars that open each of a game's rungs, from first to last.
pub const RUNG_STARS: [u32; 8] = [0, 0, 3, 8, 15, 25, 40, 55];

/// What a reward adds to the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prize {
    /// A finish for the remakes' tables, chosen in the settings.
    Table,
    /// A finish for the machines' monitors, chosen in the settings.
    Monitor,
    /// One more exhibit in the museum room of the game that the id names.
    Exhibit,
}

#[derive(Debug, PartialEq)]
pub struct Reward {
    pub stars: u32,
    pub prize: Prize,
    /// A finish's is stored in the settings.
    pub id: &'static str,
    pub name: &'static str,
}

/// In the order that they open.
pub const REWARDS: &[Reward] = &[
    Reward { stars: 6, prize: Prize::Table, id: "midnight", name: "Midnight" },
    Reward { stars: 12, prize: Prize::Exhibit, id: "guess", name: "Guess" },
    Reward { stars: 20, prize: Prize::Monitor, id: "charcoal", name: "Charcoal" },
    Reward { stars: 30, prize: Prize::Exhibit, id: "craps", name: "Craps" },
    Reward { stars: 45, prize: Prize::Table, id: "claret", name: "Claret" },
    Reward { stars: 60, prize: Prize::Exhibit, id: "hilo", name: "Hi/Lo" },
    Reward { stars: 75, prize: Prize::Monitor, id: "cherry", name: "Cherry" },
    Reward { stars: 95, prize: Prize::Exhibit, id: "chess", name: "3D Chess" },
    Reward { stars: 115, prize: Prize::Exhibit, id: "blast", name: "Blast" },
    Reward { stars: 140, prize: Prize::Table, id: "gilt", name: "Gilt" },
    Reward { stars: 170, prize: Prize::Monitor, id: "brass", name: "Brass" },
];

impl Reward {
    pub fn find(prize: Prize, id: &str) -> Option<&'static Self> {
        REWARDS.iter().find(|reward| reward.prize == prize && reward.id == id)
    }

    /// The first that so many stars have not opened.
    pub fn next(stars: u32) -> Option<&'static Self> {
        REWARDS.iter().find(|reward| reward.stars > stars)
    }

    pub fn words(&self) -> String {
        match self.prize {
            Prize::Table => format!("the {} tables", self.name),
            Prize::Monitor => format!("the {} monitors", self.name),
            Prize::Exhibit => format!("the museum's strongbox for {}", self.name),
        }
    }
}

/// All the player's stars, from challenges and heists.
pub fn stars(store: &Store) -> u32 {
    Progress::load(store).all_stars() + Haul::load(store).all_stars()
}
