//! Who plays, and how well.

use crate::prelude::*;
use cozy_chess::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        if color == Color::White { Self::White } else { Self::Black }
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        if side == Side::White { Self::White } else { Self::Black }
    }
}

impl std::ops::Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        (!Color::from(self)).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Beginner,
    Casual,
    Keen,
    Strong,
    Club,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::Beginner, Self::Casual, Self::Keen, Self::Strong, Self::Club];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Players {
    /// The computer's side. With none, two people play.
    pub computer: Option<Side>,
    pub level: Level,
}

impl Default for Players {
    fn default() -> Self {
        Self { computer: Some(Side::Black), level: Level::Casual }
    }
}
