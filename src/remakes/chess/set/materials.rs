//! The two materials of the room: wood, and flat art laid on it.

use bevy::asset::uuid_handle;
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use flipside_shell::art::add_shader;

use super::LAYER;
use crate::prelude::*;

const WOOD: Handle<Shader> = uuid_handle!("6f1c1f0e-52b7-4a0e-9d41-0f11b51dec01");
const DECAL: Handle<Shader> = uuid_handle!("6f1c1f0e-52b7-4a0e-9d41-0f11b51dec02");
/// Further than any two things in the room are apart, so that it alone settles the order of drawing.
const SORTING_STEP: f32 = 100.0;

pub fn plugin(app: &mut App) {
    add_shader(app, &WOOD, "shaders/wood.wgsl");
    add_shader(app, &DECAL, "shaders/decal.wgsl");
    app.add_plugins((MaterialPlugin::<Wood>::default(), MaterialPlugin::<Decal>::default()))
        .add_plugins((
            flipside_shell::asset_counts::count::<Wood>,
            flipside_shell::asset_counts::count::<Decal>,
        ));
}

#[derive(Asset, AsBindGroup, Clone, Copy, TypePath)]
pub struct Wood {
    #[uniform(0)]
    early: LinearRgba,
    #[uniform(0)]
    late: LinearRgba,
    /// A light of its own, strongest at its edges.
    #[uniform(0)]
    halo: LinearRgba,
    #[uniform(0)]
    polish: f32,
    /// How much shows through of the reflections that hang underneath.
    #[uniform(0)]
    sheer: f32,
    /// 1 for such a reflection, else 0.
    #[uniform(0)]
    reflected: f32,
}

impl Wood {
    pub const BOXWOOD: Self = Self::new(0xFFF1D2, 0xE6C896, 0.8);
    pub const ROSEWOOD: Self = Self::new(0x633424, 0x22100B, 1.4);
    pub(super) const MAPLE: Self = Self { sheer: 0.28, ..Self::new(0xD3AC74, 0x9F733F, 0.3) };
    pub(super) const WALNUT: Self = Self { sheer: 0.28, ..Self::new(0x87542F, 0x3E2010, 0.3) };
    pub(super) const MAHOGANY: Self = Self::new(0x69341D, 0x24100A, 0.6);
    pub(super) const OAK: Self = Self::new(0x74482A, 0x2A170C, 0.15);
    pub(super) const LEATHER: Self = Self::new(0x224644, 0x183332, 0.12);

    /// The colours of the two parts of a year's ring are in sRGB, as `0xRRGGBB`.
    const fn new(early: u32, late: u32, polish: f32) -> Self {
        // A cubic is near enough to sRGB's curve, and can be done in a constant.
        const fn channel(bits: u32) -> f32 {
            let level = (bits & 0xFF) as f32 / 255.0;
            level * level * (0.75 + 0.25 * level)
        }
        const fn linear(rgb: u32) -> LinearRgba {
            LinearRgba::rgb(channel(rgb >> 16), channel(rgb >> 8), channel(rgb))
        }
        Self {
            early: linear(early),
            late: linear(late),
            halo: LinearRgba::BLACK,
            polish,
            sheer: 0.0,
            reflected: 0.0,
        }
    }

    pub(super) fn stained(self, [early, late]: [u32; 2]) -> Self {
        Self { sheer: self.sheer, ..Self::new(early, late, self.polish) }
    }

    pub fn glowing(self, halo: Color) -> Self {
        Self { halo: halo.into(), ..self }
    }

    pub fn reflection(self) -> Self {
        Self { reflected: 1.0, ..self }
    }
}

impl Material for Wood {
    fn fragment_shader() -> ShaderRef {
        WOOD.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.sheer > 0.0 { AlphaMode::Premultiplied } else { AlphaMode::Opaque }
    }
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct Decal {
    #[uniform(0)]
    tint: LinearRgba,
    #[texture(1)]
    #[sampler(2)]
    art: Handle<Image>,
    /// Higher ones lie on lower ones.
    level: u8,
}

impl Material for Decal {
    fn fragment_shader() -> ShaderRef {
        DECAL.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Premultiplied
    }

    fn depth_bias(&self) -> f32 {
        SORTING_STEP * f32::from(self.level + 1)
    }
}

#[derive(SystemParam)]
pub struct Decals<'w> {
    art: Art<'w>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<Decal>>,
}

impl Decals<'_> {
    pub fn material(&mut self, name: &'static str, tint: Color, level: u8) -> Handle<Decal> {
        self.materials.add(Decal { tint: tint.into(), art: self.art.image(name).0, level })
    }

    /// Level art, so many squares wide, that lies just above the place that it is given.
    pub fn lay(
        &mut self,
        name: &'static str,
        tint: Color,
        width: f32,
        level: u8,
    ) -> impl Bundle + Clone + use<> {
        let sheet = Mesh::from(Plane3d::new(Vec3::Y, Vec2::splat(width / 2.0)));
        (
            Mesh3d(self.meshes.add(sheet.translated_by(Vec3::Y * 0.004))),
            MeshMaterial3d(self.material(name, tint, level)),
            NotShadowCaster,
            LAYER,
            DespawnOnExit(Screen::Play),
        )
    }
}
