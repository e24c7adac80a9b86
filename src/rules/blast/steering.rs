//! Turns taps, holds and aims into at most one lane a tick.

use std::collections::VecDeque;

use super::rules::{Pace, Way};

/// A press shorter than this, 200 ms, is a tap.
const FRAMES_BEFORE_REPEAT: u32 = 12;

#[derive(Default)]
pub struct Steering {
    taps: VecDeque<Way>,
    /// The way being held, and the frames until it repeats.
    hold: Option<(Way, u32)>,
    /// The lane that the stick or the mouse points at.
    pub aim: Option<i32>,
}

impl Steering {
    pub fn press(&mut self, way: Way) {
        self.taps.push_back(way);
        self.hold = Some((way, FRAMES_BEFORE_REPEAT));
        self.aim = None;
    }

    /// One sixtieth of a second, in which a button is down or not.
    pub fn pass_frame(&mut self, is_down: impl Fn(Way) -> bool) {
        let kept = self.hold.filter(|&(way, _)| is_down(way));
        self.hold = kept.map(|(way, frames)| (way, frames.saturating_sub(1)));
    }

    /// The move for this tick, from this lane.
    pub fn steer(&mut self, lane: i32, pace: Pace) -> Option<Way> {
        if let Some(tap) = self.taps.pop_front() {
            return Some(tap);
        }
        if let Some((way, 0)) = self.hold {
            self.hold = Some((way, frames_between_repeats(pace)));
            return Some(way);
        }
        Way::between(lane, self.aim?)
    }
}

/// How slowly a held way repeats: as slowly as the enemies' time allows, in whole ticks.
fn frames_between_repeats(pace: Pace) -> u32 {
    match pace {
        Pace::Steady | Pace::Brisk => 6,
        Pace::Original => 4,
    }
}
