//! The 3D camera, which draws to an image that lies at the back of the remake's face.

use bevy::camera::{RenderTarget, SubCameraView};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::ClusterConfig;
use flipside_rules::chess::viewing::Viewing;
use flipside_shell::input::{Actions, Mouse};
use flipside_shell::viewport::{MainCamera, Redraw, Viewport};
use flipside_shell::wipe::Wipe;

use super::view::{AIM, FOCAL_LENGTH, Orbit};
use super::{DRAW, Table, finale, set};
use crate::prelude::*;

/// How fast the camera swings, in radians a second, at full tilt.
const STICK_SPEED: Vec2 = vec2(2.2, 1.2);

#[derive(Component)]
struct BoardCamera;

#[derive(Component)]
struct Picture;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, steer.in_set(FrameSet::Control).run_if(has_control::<Table>()))
        .add_systems(Update, (fit, follow, apply_graphics_setting).in_set(DRAW));
}

pub(super) fn spawn(mut commands: Commands, store: Res<Storage>, mut table: ResMut<Table>) {
    table.is_flat = Viewing::load(&store).is_flat;
    table.seen_from = players_view(&table);
    commands.spawn((
        BoardCamera,
        Camera3d::default(),
        // Before the faces' cameras, one of which shows what this one draws.
        Camera { order: -3, is_active: false, clear_color: Color::BLACK.into(), ..default() },
        // The wood's shader does its own exposure, from the one lamp.
        (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single),
        set::LAYER,
        DespawnOnExit(Screen::Play),
    ));
    commands.spawn((Picture, Sprite::default(), staged(Vec2::ZERO, 0.0)));
}

fn players_view(table: &Table) -> Orbit {
    if table.is_flat { table.orbit.overhead() } else { table.orbit }
}

/// Goes between the flat view and the other, and remembers which.
pub fn change_view(store: Res<Storage>, mut table: ResMut<Table>) {
    table.is_flat = !table.is_flat;
    table.orbit.yaw = table.orbit.overhead().yaw;
    Viewing { is_flat: table.is_flat }.keep(&store);
}

fn steer(actions: Actions, mouse: Res<Mouse>, time: Res<Time>, mut table: ResMut<Table>) {
    if table.is_flat {
        return;
    }
    let look = actions.stick(Action::Look);
    // Squared, for fine control near the middle.
    let lean = look * look.length().min(1.0);
    table.orbit.swing(lean * STICK_SPEED * time.delta_secs());
    table.orbit.approach(mouse.scrolled);
}

/// Keeps the board the same size on the stage in any window, and draws only when it is seen.
fn fit(
    viewport: Res<Viewport>,
    wipe: Res<Wipe>,
    redraw: Redraw,
    camera: Single<
        (Ref<BoardCamera>, &mut Camera, &mut RenderTarget, &mut Projection),
        Without<MainCamera>,
    >,
    mut picture: Single<&mut Sprite, With<Picture>>,
    mut images: ResMut<Assets<Image>>,
) {
    let (marker, mut camera, mut target, mut projection) = camera.into_inner();
    camera.is_active = redraw.is_due() && wipe.shows(Face::Remake);
    if viewport.is_changed() || marker.is_added() {
        let (size, units) = (viewport.size, viewport.size.as_vec2() / viewport.scale());
        picture.image = images.add(viewport.canvas());
        picture.custom_size = Some(units);
        *target = picture.image.clone().into();
        let offset = AIM * vec2(-1.0, 1.0) * viewport.scale();
        camera.sub_camera_view = Some(SubCameraView { full_size: size, offset, size });
        let fov = 2.0 * (units.y / 2.0 / FOCAL_LENGTH).atan();
        *projection = PerspectiveProjection { fov, ..default() }.into();
    }
}

fn follow(
    mut table: ResMut<Table>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut place: Single<&mut Transform, With<BoardCamera>>,
) {
    let (goal, seconds) = match finale::close_up(&table, &settings) {
        Some(king) => (table.orbit.close_on(king), 1.1),
        None => (players_view(&table), 0.35),
    };
    let orbit = &mut table.seen_from;
    ease_angle(&mut orbit.yaw, goal.yaw, seconds, &time);
    ease(&mut orbit.pitch, goal.pitch, seconds, &time);
    ease(&mut orbit.distance, goal.distance, seconds, &time);
    ease_point(&mut orbit.target, goal.target, seconds, &time);
    if settings.reduced_motion {
        *orbit = goal;
    }
    place.set_if_neq(orbit.camera());
}

fn apply_graphics_setting(
    settings: Res<Settings>,
    mut samples: Single<&mut Msaa, With<BoardCamera>>,
    mut lamp: Single<&mut DirectionalLight>,
) {
    samples.set_if_neq(if settings.low_graphics { Msaa::Off } else { Msaa::Sample4 });
    if lamp.shadow_maps_enabled == settings.low_graphics {
        lamp.shadow_maps_enabled = !settings.low_graphics;
    }
}
