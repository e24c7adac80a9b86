//! What the journal holds of a tinkered game.

use std::str::FromStr;

use flipside_emulation::inspect::Patch;
use flipside_emulation::machines::Key;
use serde::{Deserialize, Serialize};

use super::Rewrite;
use crate::flip::Game;

/// A change to the running program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    /// `name` is a variable's, or an address.
    Poke {
        name: String,
        value: i64,
    },
    Patch(Patch),
    /// The program is built from other source. Only a game's first step can say so.
    Source(Rewrite),
}

/// A poke, as `NAME VALUE`.
impl FromStr for Edit {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (name, value) = text.split_once(' ').ok_or(())?;
        Ok(Self::Poke { name: name.to_owned(), value: value.parse().or(Err(()))? })
    }
}

/// Something that the machine is given while it waits.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "", rename_all = "lowercase")]
pub enum Input<G: Game> {
    Edit(Edit),
    Move(G::Move),
    Key(Key),
    /// Nothing: the program went on by itself, after waiting for so many frames.
    Wait(u32),
}

/// Why a program plays no more, though its game has not come to an end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "lowercase")]
pub enum Stoppage {
    #[error("The program runs on and on, and no longer listens.")]
    Hung,
    #[error("The program has left the game.")]
    Left,
    #[error("The program has ended: {0}.")]
    Ended(String),
    #[error("This game was tinkered with in a copy of the original that is not here.")]
    Missing,
}

/// The machine's way from one rest point to the next. Time spent waiting does not count, so the same
/// inputs always lead to the same machine.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Step<G: Game> {
    pub frame: u64,
    /// One, unless a move took several keys.
    pub inputs: Vec<Input<G>>,
    pub report: G::Report,
    /// What the machine then held that the remake has no picture for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stoppage: Option<Stoppage>,
}

impl<G: Game> Input<G> {
    pub fn edit(&self) -> Option<&Edit> {
        if let Self::Edit(edit) = self { Some(edit) } else { None }
    }
}

impl<G: Game> Step<G> {
    pub fn edit(&self) -> Option<&Edit> {
        self.inputs.first()?.edit()
    }
}
