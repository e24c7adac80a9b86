//! How an attempt at a heist stands.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Heist, Seals};
use crate::medals::MOST_MEDALS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Open,
    Solved {
        stars: u8,
    },
    /// The game has ended, or its turns are used up, short of the goal.
    Failed,
}

#[derive(Clone)]
pub struct Attempt {
    pub heist: Arc<Heist>,
    pub seals: Arc<Seals>,
    pub edits: usize,
    pub turns: usize,
    pub outcome: Outcome,
}

impl Attempt {
    /// `position` is as the machine has reported it.
    pub(in crate::flip) fn judge(
        heist: Arc<Heist>,
        seals: Arc<Seals>,
        position: &Value,
        turns: usize,
        edits: usize,
        is_over: bool,
    ) -> Self {
        let outcome = if heist.goal.iter().all(|condition| condition.holds(position)) {
            Outcome::Solved { stars: heist.stars_for(edits) }
        } else if is_over || heist.turns.is_some_and(|most| turns >= most) {
            Outcome::Failed
        } else {
            Outcome::Open
        };
        Self { heist, seals, edits, turns, outcome }
    }

    pub fn is_decided(&self) -> bool {
        self.outcome != Outcome::Open
    }

    /// What a script's `state` prints.
    pub(in crate::flip) fn report(&self) -> Value {
        let solved = matches!(self.outcome, Outcome::Solved { .. });
        json!({ "id": self.heist.id, "edits": self.edits, "budget": self.heist.budget, "solved": solved })
    }
}

impl Heist {
    /// Each edit over par costs a star, but any way to the goal earns one.
    pub fn stars_for(&self, edits: usize) -> u8 {
        MOST_MEDALS - edits.saturating_sub(self.par).min(usize::from(MOST_MEDALS) - 1) as u8
    }
}
