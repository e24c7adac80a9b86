//! Two pictures that meet along a bright, slanted edge: the wipe, and the home cards.

use bevy::asset::{load_internal_asset, uuid_handle};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

const SHADER: Handle<Shader> = uuid_handle!("6f1c1f0e-52b7-4a0e-9d41-0f11b51de001");

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "../../assets/shaders/split.wgsl", Shader::from_wgsl);
    app.add_plugins(UiMaterialPlugin::<Split>::default());
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct Split {
    #[uniform(0)]
    glow: LinearRgba,
    #[uniform(0)]
    left_place: Vec4,
    #[uniform(0)]
    right_place: Vec4,
    #[uniform(0)]
    edge: f32,
    /// 1 to show the right picture as a grid of lit dots, 0 to show it as it is.
    #[uniform(0)]
    dots: f32,
    #[texture(1)]
    #[sampler(2)]
    pub left: Handle<Image>,
    #[texture(3)]
    pub right: Handle<Image>,
}

impl Split {
    /// Both pictures fill the node, and meet in its middle.
    pub fn new(glow: Color) -> Self {
        let whole = Vec4::new(0.0, 0.0, 1.0, 1.0);
        let (left, right) = default();
        Self {
            glow: glow.into(),
            left_place: whole,
            right_place: whole,
            edge: 0.5,
            dots: 0.0,
            left,
            right,
        }
    }

    /// Art on the left and a machine's pixels on the right, each placed in fractions of the node.
    pub fn card(
        glow: Color,
        art: (Handle<Image>, Rect),
        pixels: (Handle<Image>, Rect),
        as_dots: bool,
    ) -> Self {
        let place = |rect: Rect| Vec4::from((rect.min, rect.size()));
        let (left_place, right_place) = (place(art.1), place(pixels.1));
        Self {
            left: art.0,
            right: pixels.0,
            left_place,
            right_place,
            dots: as_dots.into(),
            ..Self::new(glow)
        }
    }

    /// At 0 the edge and its glow have left by the left side; at 1, by the right.
    pub fn set_edge(&mut self, edge: f32) {
        self.edge = edge;
    }
}

impl UiMaterial for Split {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}
