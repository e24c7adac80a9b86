//! The ends of a game that do not come from the board, and so are no part of the position.

use cozy_chess::{Board, Color};

use super::Side;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Termination {
    Resigned(Side),
    DrawAgreed,
    OutOfTime(Side),
}

impl Termination {
    /// A bare king could never mate, so it cannot win on time either.
    pub(super) fn winner(self, board: &Board) -> Option<Side> {
        match self {
            Self::Resigned(loser) => Some(!loser),
            Self::DrawAgreed => None,
            Self::OutOfTime(loser) => {
                (board.colors(Color::from(!loser)).len() > 1).then_some(!loser)
            }
        }
    }
}
