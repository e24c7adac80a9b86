//! Easing beyond [`ease`], and what the player's settings allow of an effect.

use std::f32::consts::{PI, TAU};

use bevy::prelude::Time;

use crate::settings::Settings;
use crate::ui::ease;

/// In seconds: longer than any animation.
pub const LONG_AGO: f32 = 100.0;

/// Every shake, sway, drift and flash in a remake asks one of these.
pub trait Comfort {
    /// What to multiply a movement by that is only there for effect: 1, or 0 under reduced motion.
    fn motion(&self) -> f32;
    /// Whether what pulses or twinkles, which is both movement and flashing, must hold still.
    fn is_calm(&self) -> bool;
    /// How many of so many particles to draw.
    fn particles(&self, most: usize) -> usize;
}

impl Comfort for Settings {
    fn motion(&self) -> f32 {
        f32::from(!self.reduced_motion)
    }

    fn is_calm(&self) -> bool {
        self.reduced_motion || self.no_flashing
    }

    fn particles(&self, most: usize) -> usize {
        if self.low_graphics { most / 3 } else { most }
    }
}

/// Eases a `Vec2` or a `Vec3`.
pub fn ease_point<const AXES: usize, Point: AsMut<[f32; AXES]>>(
    point: &mut Point,
    mut goal: Point,
    seconds: f32,
    time: &Time,
) {
    for (value, goal) in point.as_mut().iter_mut().zip(*goal.as_mut()) {
        ease(value, goal, seconds, time);
    }
}

/// Eases radians the short way round.
pub fn ease_angle(angle: &mut f32, goal: f32, seconds: f32, time: &Time) {
    *angle = goal + (*angle - goal + PI).rem_euclid(TAU) - PI;
    ease(angle, goal, seconds, time);
}
