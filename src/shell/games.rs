//! The list of games, which the binary passes in.

use bevy::prelude::*;
use flipside_core::registry::GameDefinition;

use crate::cabinets::Cabinet;

pub type Replay = flipside_core::replay::Replay<&'static GameEntry>;
pub type Tournament = flipside_core::tournament::Tournament<&'static GameEntry>;
pub type Turn = flipside_core::tournament::Turn<&'static GameEntry>;

/// In the order that screens show them.
#[derive(Resource, Clone, Copy, Deref)]
pub struct Games(pub &'static [&'static GameEntry]);

impl Games {
    pub fn definitions(self) -> Vec<&'static GameDefinition> {
        self.0.iter().map(|game| game.definition).collect()
    }
}

/// A game's definition, with its art and colours.
#[derive(Deref)]
pub struct GameEntry {
    #[deref]
    pub definition: &'static GameDefinition,
    pub accent: Color,
    /// The art for the remake's half of the home card.
    pub poster: &'static str,
    /// The art of what its heists are for, 150 by 120.
    pub loot: &'static str,
    pub cabinet: &'static Cabinet,
    /// What the pause menu calls the game's own menu, if it has one.
    pub menu: Option<&'static str>,
    /// The plugin that draws the remake and takes its input.
    pub remake: fn(&mut App),
}

impl AsRef<GameDefinition> for GameEntry {
    fn as_ref(&self) -> &GameDefinition {
        self.definition
    }
}
