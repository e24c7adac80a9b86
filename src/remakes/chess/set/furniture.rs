//! The board, the table under it and the lamp over it.
//!
//! The squares are slightly sheer and the table has a hole under them, where the reflections hang.

use bevy::light::{CascadeShadowConfigBuilder, NotShadowCaster};
use cozy_chess::BitBoard;

use super::finishes::Finished;
use super::outline::UNITS;
use super::shape::{SHADING_REACH, Shape};
use super::{Decals, LAYER, Wood, coordinates};
use crate::chess::view::centre;
use crate::prelude::*;

/// The squares are at height 0.
pub const TABLE_TOP: f32 = -0.3;
const TOWARDS_LAMP: Vec3 = vec3(-0.56, 0.8, 0.26);

/// Profiles, from the outside in, as distance from the middle and height, in the drawings' units.
#[rustfmt::skip]
const FRAME: &[[f32; 2]] = &[
    [482.0, -30.0], [482.0, -19.0], [481.0, -16.0], [478.0, -14.0], [474.0, -13.5], [473.0, -7.0],
    [471.0, -3.0], [467.5, -0.7], [464.0, 0.0], [462.0, 0.0], [400.0, 0.0],
];
const LEATHER: &[[f32; 2]] = &[[720.0, -30.0], [470.0, -30.0]];
#[rustfmt::skip]
const TABLE_EDGE: &[[f32; 2]] = &[
    [1040.0, -90.0], [1050.0, -60.0], [1046.0, -38.0], [1032.0, -28.5], [1020.0, -28.0],
    [726.0, -28.0], [723.0, -28.2], [720.0, -30.0],
];
/// Panelling, a skirting board and the floor.
#[rustfmt::skip]
const ROOM: &[[f32; 2]] = &[
    [3000.0, 900.0], [3000.0, 20.0], [2960.0, 0.0], [2960.0, -50.0], [3000.0, -70.0],
    [3000.0, -560.0], [2950.0, -590.0], [2950.0, -700.0], [0.0, -700.0],
];

pub fn spawn(
    mut commands: Commands,
    mut decals: Decals,
    mut woods: ResMut<Assets<Wood>>,
    settings: Res<Settings>,
) {
    let mut part = |shape: Shape, wood: Wood| {
        let looks = (Mesh3d(decals.meshes.add(shape)), MeshMaterial3d(woods.add(wood)));
        (looks, LAYER, DespawnOnExit(Screen::Play))
    };
    for (shape, finished) in [
        (Shape::moulded(FRAME), Finished::Frame),
        (veneers(BitBoard::LIGHT_SQUARES), Finished::LightSquares),
        (veneers(BitBoard::DARK_SQUARES), Finished::DarkSquares),
        (Shape::moulded(LEATHER).pebbled(), Finished::Leather),
    ] {
        commands
            .spawn((finished, part(shape, finished.wood(settings.table_finish))))
            .insert_if(NotShadowCaster, || !matches!(finished, Finished::Frame));
    }
    for profile in [TABLE_EDGE, ROOM] {
        commands.spawn((part(Shape::moulded(profile), Wood::OAK), NotShadowCaster));
    }
    let (gilt, frame_width) = (Color::srgb(0.9, 0.88, 0.85), 9.3);
    commands.spawn(decals.lay("chess/inlay", gilt, frame_width, 0));
    coordinates::spawn(&mut commands, &mut decals, gilt, frame_width);
    let on_table = Transform::from_xyz(0.0, TABLE_TOP, 0.0);
    commands.spawn((decals.lay("chess/tooling", Color::srgb(0.7, 0.7, 0.7), 15.2, 0), on_table));

    let reach = CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance: 6.0,
        maximum_distance: 32.0,
        ..default()
    };
    commands.spawn((
        DirectionalLight { shadow_normal_bias: 1.2, ..default() },
        reach.build(),
        Transform::default().looking_to(-TOWARDS_LAMP, Vec3::Y),
        LAYER,
        DespawnOnExit(Screen::Play),
    ));
}

/// Each square is cut from its own part of the trunk, and the two colours' grains cross.
fn veneers(squares: BitBoard) -> Shape {
    let mut shape = Shape::default();
    for square in squares {
        let [x, y, z] = [0, 1, 2].map(|axis| scatter(square as usize, axis));
        let cut = vec3(2.4 * x - 2.0, 40.0 * y, 1.4 * z - 0.5);
        let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]].map(|[x, z]| {
            let flat = if squares == BitBoard::DARK_SQUARES { vec2(x, z) } else { vec2(z, x) };
            let (at, in_trunk) = (centre(square) + vec3(x, 0.0, z), cut + flat.extend(0.0));
            shape.vertex(at * UNITS, Vec3::Y, in_trunk * UNITS, SHADING_REACH)
        });
        shape.quad(corners);
    }
    shape
}
