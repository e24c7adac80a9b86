//! Two pictures that meet along a bright, slanted edge: the wipe, and the home cards.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

use crate::art::add_shader;
use crate::settings::Settings;

const SHADER: Handle<Shader> = uuid_handle!("6f1c1f0e-52b7-4a0e-9d41-0f11b51de001");

pub(super) fn plugin(app: &mut App) {
    add_shader(app, &SHADER, "shaders/split.wgsl");
    app.add_plugins((UiMaterialPlugin::<Split>::default(), crate::asset_counts::count::<Split>));
}

#[derive(Asset, AsBindGroup, Clone, PartialEq, TypePath)]
pub struct Split {
    #[uniform(0)]
    glow: LinearRgba,
    #[uniform(0)]
    left_place: Vec4,
    #[uniform(0)]
    right_place: Vec4,
    #[uniform(0)]
    left_frame: Vec4,
    #[uniform(0)]
    normal: Vec2,
    #[uniform(0)]
    edge: f32,
    #[uniform(0)]
    shine: f32,
    /// 1 to show the right picture as a grid of lit dots, 0 to show it as it is.
    #[uniform(0)]
    pub dots: f32,
    /// For each picture, 1 if it is drawn smaller than it is, and 0 to keep every pixel exact.
    #[uniform(0)]
    pub softness: Vec2,
    #[texture(1)]
    #[sampler(2)]
    pub left: Handle<Image>,
    #[texture(3)]
    pub right: Handle<Image>,
}

impl Split {
    /// How far the edge usually leans from upright, in radians.
    pub const LEAN: f32 = 0.31;

    /// Both pictures fill the node, and meet in its middle.
    pub fn new(glow: Color) -> Self {
        let whole = Vec4::new(0.0, 0.0, 1.0, 1.0);
        let (left, right) = default();
        Self {
            glow: glow.into(),
            left_place: whole,
            right_place: whole,
            left_frame: Vec4::new(-1.0, -1.0, 3.0, 3.0),
            normal: Vec2::from_angle(Self::LEAN),
            edge: 0.5,
            shine: 1.0,
            dots: 0.0,
            softness: Vec2::ZERO,
            left,
            right,
        }
    }

    /// Places each picture, in fractions of the node.
    pub fn place(&mut self, left: Rect, right: Rect) {
        [self.left_place, self.right_place] =
            [left, right].map(|rect| Vec4::from((rect.min, rect.size())));
    }

    /// Shows the left picture only within a frame, in fractions of the node, and smooths it so much.
    pub fn frame_left(&mut self, frame: Rect, softness: f32) {
        (self.left_frame, self.softness.x) = (Vec4::from((frame.min, frame.size())), softness);
    }

    /// At 0 the edge and its glow have left by the left side; at 1, by the right. It is only a dark
    /// seam for a player who wants less motion or no flashing.
    pub fn set_edge(&mut self, edge: f32, lean: f32, settings: &Settings) {
        self.edge = edge;
        self.normal = Vec2::from_angle(lean);
        self.shine = f32::from(!settings.is_calm());
    }
}

impl UiMaterial for Split {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}
