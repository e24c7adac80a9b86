//! Which point of the machine's main picture lies under a point of the stage.

use bevy::prelude::*;

/// As in `screen.wgsl`.
const BULGE: f32 = 0.26;

/// How the main picture was last laid out.
#[derive(Resource, Default)]
pub struct MainPicture {
    pub(super) place: Rect,
    /// The corner and size of what the glass shows, in fractions of the picture.
    pub(super) window: Vec4,
    pub(super) crt: f32,
}

impl MainPicture {
    /// In fractions of the picture, from its top left.
    pub fn point_under(&self, on_stage: Vec2) -> Option<Vec2> {
        let centred = (on_stage - self.place.center()) / self.place.size() * vec2(1.0, -1.0);
        let bent = centred * (1.0 + BULGE * self.crt * centred.yx() * centred.yx());
        self.place.contains(on_stage).then(|| self.window.xy() + (bent + 0.5) * self.window.zw())
    }
}
