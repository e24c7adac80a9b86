//! The games. Each is a folder, and one line in [`GAMES`].

mod blast;
mod chess;
mod craps;
mod guess;
mod hilo;
mod honours;
mod kit;

use bevy::prelude::*;
use flipside_emulation::machines::Picture;
use flipside_emulation::toolchain::Source;
use flipside_emulation::toolchain::page::Page;

use crate::flip::{self, AnyPlay, Bridge, Game, Opening, Play, Sighting, Summary};
use crate::hardware::Cabinet;
use crate::storage::Store;
use honours::Honours;
pub use kit::embedded_text;

pub static GAMES: &[&Entry] =
    &[&guess::ENTRY, &craps::ENTRY, &hilo::ENTRY, &chess::ENTRY, &blast::ENTRY];

pub fn plugin(app: &mut App) {
    for game in GAMES {
        (game.remake)(app);
    }
}

/// Files to edit on the workbench, each a name and its text; the main one first.
pub type Sources = Vec<(String, String)>;

/// All that the shell knows of a game.
pub struct Entry {
    pub title: &'static str,
    /// The game in one line.
    pub pitch: &'static str,
    pub accent: Color,
    /// The art for the remake's half of the home card.
    pub poster: &'static str,
    /// How far right of the stage's centre the remake's action is. The split view keeps it in sight.
    pub middle: f32,
    pub author: &'static str,
    pub year: &'static str,
    /// Which part of the original edition is the author's, in two short lines for the plate.
    pub credit: &'static str,
    /// Where a player finds the original.
    pub whereabouts: &'static str,
    pub cabinet: &'static Cabinet,
    /// Whether its programs want the player's name.
    pub asks_name: bool,
    /// What the pause menu calls the game's own menu, if it has one.
    pub menu: Option<&'static str>,
    pub recognise: fn(&Page) -> Finding,
    /// The house edition's files or, given its listing, the original's.
    pub sources: fn(Option<String>) -> Sources,
    pub remake: fn(&mut App),
    pub play: Playable,
    pub honours: Honours,
}

/// What a page holds, as far as one game can tell.
pub enum Finding {
    Original(Source),
    /// A changed copy, and how it differs.
    Modified(String),
    /// A listing in the game's language that does not build, and why.
    Broken(String),
    /// The game's article, which holds no code, and where the code is.
    Elsewhere(String),
    /// Some other program in the game's language, described.
    Unrelated(String),
    Nothing,
}

impl Finding {
    /// Of several findings, the one most worth telling has the lowest rank.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Original(_) => 0,
            Self::Modified(_) => 1,
            Self::Broken(_) => 2,
            Self::Unrelated(_) => 3,
            Self::Elsewhere(_) => 4,
            Self::Nothing => 5,
        }
    }
}

/// A [`Game`] with its types erased.
pub struct Playable {
    pub id: &'static str,
    pub open: fn(&Store, Opening) -> Box<dyn AnyPlay>,
    /// Opens a replay, from its JSON.
    pub watch: fn(&Store, Opening, &[u8]) -> Result<Box<dyn AnyPlay>, String>,
    pub review: fn(&[u8]) -> Result<flip::replay::Review, String>,
    pub summary: fn(&Store) -> Summary,
    pub has_original: fn(&Store) -> bool,
    /// The house edition's displays at its first rest point.
    pub preview: fn() -> Vec<Picture>,
}

impl Playable {
    const fn of<G: Game>() -> Self {
        Self {
            id: G::ID,
            open: |store, opening| Box::new(Play::<G>::open(store, opening)),
            watch: |store, opening, json| Ok(Box::new(Play::<G>::watch(store, opening, json)?)),
            review: flip::replay::review::<G>,
            summary: flip::summary::<G>,
            has_original: flip::has_original::<G>,
            preview: || {
                let mut bridge = G::Bridge::house();
                bridge.greet("PLAYER");
                while let Some(Sighting::Decided(_)) = bridge.run(u64::MAX) {}
                // The beam has yet to draw what the program wrote last.
                let machine = bridge.machine();
                bridge.run(machine.cycles() + u64::from(machine.clock_hz()) / 20);
                bridge.machine().pictures()
            },
        }
    }
}
