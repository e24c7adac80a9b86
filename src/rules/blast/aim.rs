//! Tells a hit that was meant from one that a sweep ran into. A hit is clean if the ship flew straight
//! to it, and stopped there.

use super::rules::{Pace, Phase, Position};
use super::style::LOCK_FRAMES;

/// A ship may be on its way somewhere else as an enemy appears.
const MOST_LANES_ASTRAY: u32 = 1;
/// A stop is longer than the step before it by so many frames, which no steady sweep's is.
const STOP_FRAMES: u32 = 4;
/// A ship that has been in a lane for longer was at rest there, and not passing through.
const SLOWEST_STEP_FRAMES: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hit {
    Clean,
    /// The ship flew through it, or came upon it after flying the wrong way.
    Graze,
}

#[derive(Clone, Copy, Default)]
struct Approach {
    has_moved: bool,
    lanes_astray: u32,
}

#[derive(Clone, Default)]
pub(super) struct Aim {
    approach: Approach,
    /// The way to the hit that has yet to be judged.
    pending: Option<Approach>,
    /// The frames that the ship has been in its lane, and that it took over the step before.
    stay: u32,
    step: u32,
}

impl Aim {
    pub fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    /// One tick. Gives what the latest hit has turned out to be, if it now has.
    pub fn judge(&mut self, before: &Position, after: &Position, pace: Pace) -> Option<Hit> {
        let has_moved = after.player != before.player;
        self.stay = self.stay.saturating_add(pace.frames_a_tick());
        // Nobody should have to sit still once the next enemy shows.
        let is_cut_short = before.is_enemy_due() || after.phase == Phase::Over;
        let has_stopped = self.stay >= LOCK_FRAMES.max(self.step + STOP_FRAMES) || is_cut_short;
        let hit = self.pending.take_if(|_| has_moved || has_stopped).and_then(|approach| {
            let is_straight = approach.lanes_astray <= MOST_LANES_ASTRAY;
            match has_stopped && is_straight {
                // An enemy that appears on a ship at rest is neither to its credit nor to its blame.
                true => approach.has_moved.then_some(Hit::Clean),
                false => Some(Hit::Graze),
            }
        });
        if has_moved {
            let stayed = std::mem::take(&mut self.stay);
            self.step = if stayed <= SLOWEST_STEP_FRAMES { stayed } else { 0 };
        }
        let recedes = |lane: i32| lane.abs_diff(after.player) > lane.abs_diff(before.player);
        self.approach.has_moved |= has_moved;
        self.approach.lanes_astray += u32::from(before.target().is_some_and(recedes));
        if before.is_enemy_escaping() {
            self.approach.lanes_astray = 0;
        } else if after.score > before.score {
            self.pending = Some(std::mem::take(&mut self.approach));
        }
        hit
    }
}
