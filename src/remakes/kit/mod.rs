//! What the remakes have in common.

mod animation;
mod motion;
mod remake;

pub use animation::{AnimatedSprite, ScenePaint, animated, eased, shining};
pub use motion::{LONG_AGO, ease_angle, ease_point};
pub use remake::{Cues, Draw, Remake, add_controls, has_control, install, pitch};

use bevy::prelude::Transform;
use flipside_shell::audio::Voice;

/// A place on the parent's middle, this far in front of it.
pub fn at_depth(depth: f32) -> Transform {
    Transform::from_xyz(0.0, 0.0, depth)
}

/// Notes one after another, `gap` seconds apart, each as the instrument plays it.
pub fn melody<Note: IntoIterator<Item = Voice>>(
    pitches: &[u8],
    gap: f32,
    instrument: impl Fn(u8) -> Note,
) -> Vec<Voice> {
    let play = |(step, &pitch): (usize, &u8)| {
        instrument(pitch).into_iter().map(move |voice| voice.at(gap * step as f32))
    };
    pitches.iter().enumerate().flat_map(play).collect()
}
