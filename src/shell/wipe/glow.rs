//! Bloom, for the faces that have lights in them.
//!
//! Only what is brighter than white glows, so text and a monitor's picture stay exactly as they are.
//! `Settings::lit` makes such a colour.

use bevy::camera::Hdr;
use bevy::post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter};
use bevy::prelude::*;
use flipside_core::flip::Face;

use super::FaceCamera;
use crate::frame::FrameSet;
use crate::settings::Settings;
use crate::states::Screen;

const BLOOM: Bloom = Bloom {
    intensity: 0.45,
    low_frequency_boost: 0.35,
    prefilter: BloomPrefilter { threshold: 1.0, threshold_softness: 0.0 },
    composite_mode: BloomCompositeMode::Additive,
    ..Bloom::NATURAL
};

#[derive(Component)]
struct Glows(Face);

/// Spawn it as a game opens. A face without it is spared the cost.
pub fn glows(face: Face) -> impl Bundle {
    (Glows(face), DespawnOnExit(Screen::Play))
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fit_cameras.in_set(FrameSet::Present));
}

fn fit_cameras(
    settings: Res<Settings>,
    glowing: Query<&Glows>,
    cameras: Query<(Entity, &FaceCamera, Has<Bloom>)>,
    mut commands: Commands,
) {
    for (camera, face, has_bloom) in &cameras {
        let has_lights = glowing.iter().any(|glows| glows.0 == face.0);
        let is_bare = face.0 == Face::Machine && settings.plain_pixels;
        match (has_lights && !settings.low_graphics && !is_bare, has_bloom) {
            (true, false) => _ = commands.entity(camera).insert(BLOOM),
            (false, true) => _ = commands.entity(camera).remove::<(Bloom, Hdr)>(),
            _ => {}
        }
    }
}
