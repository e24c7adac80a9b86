//! The style score, which rewards aim where the original's score rewards sweeping. It is worked
//! out from the ticks alone, so it holds whichever face led.

use super::aim::{Aim, Hit};
use super::rules::{FIRST_FRAME, Pace, Phase, Position};
use crate::prelude::*;

pub const CLEAN_HITS: Measure = Measure::Most("clean hit", "clean hits");
pub const HIT_POINTS: u32 = 10;
const LOCK_POINTS: u32 = 20;
pub const TOP_MULTIPLIER: u32 = 8;
/// How long the ship must stay in the lane of a hit to lock it: 150 ms.
pub(super) const LOCK_FRAMES: u32 = 9;

/// A game as its ghost flies it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The ship's lane after each tick.
    lanes: Vec<i32>,
    /// Each frame in which the style score rose, and what to.
    rises: Vec<(i32, u32)>,
}

impl Run {
    pub fn points(&self) -> u32 {
        self.points_at(i32::MAX)
    }

    pub fn points_at(&self, frame: i32) -> u32 {
        self.rises.iter().rfind(|rise| rise.0 <= frame).map_or(0, |rise| rise.1)
    }

    pub fn lane_at(&self, frame: i32) -> Option<i32> {
        self.lanes.get(usize::try_from(frame.saturating_sub(FIRST_FRAME + 1)).unwrap_or(0)).copied()
    }
}

#[derive(Clone, Default)]
pub struct Style {
    pub run: Run,
    /// Locks since the last escape or overshoot.
    pub chain: u32,
    pub longest_chain: u32,
    pub locks: u32,
    pub escapes: u32,
    /// Frames that the ship has stayed for, since a hit that has yet to lock.
    stayed: Option<u32>,
    /// The hits that the ship flew straight to and stopped on, and those that it flew through.
    pub clean_hits: u32,
    pub grazes: u32,
    aim: Aim,
}

impl Style {
    /// Whether a hit has yet to turn out clean or not.
    pub fn is_locking(&self) -> bool {
        self.aim.is_pending()
    }

    pub fn multiplier(&self) -> u32 {
        self.chain.min(TOP_MULTIPLIER)
    }

    /// What the latest lock of this chain was worth.
    pub fn lock_points(&self) -> u32 {
        LOCK_POINTS * self.multiplier()
    }

    pub(crate) fn judge(&mut self, before: &Position, after: &Position, pace: Pace) {
        self.run.lanes.push(after.player);
        match self.aim.judge(before, after, pace) {
            Some(Hit::Clean) => self.clean_hits += 1,
            Some(Hit::Graze) => self.grazes += 1,
            None => {}
        }
        if after.player != before.player && self.stayed.take().is_some() {
            self.chain = 0;
        }
        if before.is_enemy_escaping() && before.target().is_some() {
            self.escapes += 1;
            self.chain = 0;
        }
        let mut gain = 0;
        self.stayed = self.stayed.map(|frames| frames + pace.frames_a_tick());
        // Nobody should have to sit still once the next enemy shows.
        let is_cut_short = before.is_enemy_due() || after.phase == Phase::Over;
        if self.stayed.take_if(|frames| *frames >= LOCK_FRAMES || is_cut_short).is_some() {
            self.locks += 1;
            self.chain += 1;
            self.longest_chain = self.longest_chain.max(self.chain);
            gain += self.lock_points();
        }
        if after.score > before.score {
            self.stayed = Some(0);
            gain += HIT_POINTS;
        }
        if gain > 0 {
            self.run.rises.push((after.frame, self.run.points().saturating_add(gain)));
        }
    }
}
