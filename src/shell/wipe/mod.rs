//! Draws each face to its own image, and sweeps an edge between them.
//!
//! The remake is whatever is on the default render layer.

mod glow;
mod pointer;
mod split_view;

use bevy::app::HierarchyPropagatePlugin;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{ImageRenderTarget, RenderTarget};
use bevy::prelude::*;
use flipside_core::flip::Face;

use crate::active_game::ActiveGame;
use crate::frame::{FrameSet, WIPE_SECONDS};
use crate::settings::Settings;
use crate::states::Screen;
use crate::ui::{Split, layer, theme};
use crate::viewport::{MainCamera, Redraw, Viewport};
pub use glow::glows;
pub use pointer::StagePointer;
pub use split_view::SplitView;

pub const MACHINE_LAYER: RenderLayers = RenderLayers::layer(1);

/// How much of the window shows the machine, from 0 to 1.
#[derive(Resource, Default)]
pub struct Wipe(f32);

impl Wipe {
    pub fn shows(&self, face: Face) -> bool {
        self.0 != resting_place(face.other())
    }
}

fn resting_place(leader: Face) -> f32 {
    f32::from(leader == Face::Machine)
}

#[derive(Component)]
struct FaceCamera(Face);

#[derive(Component)]
struct Composite;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Wipe>()
        .add_plugins((HierarchyPropagatePlugin::<RenderLayers>::new(Update), split_view::plugin))
        .add_plugins((glow::plugin, pointer::plugin))
        .add_systems(OnEnter(Screen::Play), spawn)
        .add_systems(Update, sweep.in_set(FrameSet::Observe).run_if(in_state(Screen::Play)))
        .add_systems(Update, compose.in_set(FrameSet::Present).run_if(in_state(Screen::Play)));
}

fn spawn(mut commands: Commands, active: Res<ActiveGame>, mut splits: ResMut<Assets<Split>>) {
    commands.insert_resource(Wipe(resting_place(active.session.leader())));
    for (face, order, layers) in [(Face::Remake, -2, default()), (Face::Machine, -1, MACHINE_LAYER)]
    {
        let camera = Camera { order, is_active: false, ..default() };
        commands.spawn((
            FaceCamera(face),
            Camera2d,
            camera,
            layers,
            Msaa::Off,
            DespawnOnExit(Screen::Play),
        ));
    }
    commands.spawn((
        Composite,
        theme::whole_window(),
        layer::BACKDROP,
        MaterialNode(splits.add(Split::new(active.entry.accent))),
        DespawnOnExit(Screen::Play),
    ));
}

/// Heads for the leader from wherever it is, so a second flip in mid-sweep just turns it round.
fn sweep(mut wipe: ResMut<Wipe>, active: Res<ActiveGame>, view: Res<SplitView>, time: Res<Time>) {
    let stride = time.delta_secs() / WIPE_SECONDS;
    let goal = if view.is_held() { 0.5 } else { resting_place(active.session.leader()) };
    wipe.0 = goal.clamp(wipe.0 - stride, wipe.0 + stride);
}

fn compose(
    wipe: Res<Wipe>,
    view: Res<SplitView>,
    settings: Res<Settings>,
    viewport: Res<Viewport>,
    redraw: Redraw,
    composite: Single<&MaterialNode<Split>, With<Composite>>,
    mut cameras: Query<
        (Ref<FaceCamera>, &mut Camera, &mut RenderTarget, &mut Transform),
        Without<MainCamera>,
    >,
    mut images: ResMut<Assets<Image>>,
    mut splits: ResMut<Assets<Split>>,
) {
    let Some(mut split) = splits.get_mut(*composite) else { return };
    split.set_edge(1.0 - EaseFunction::SineInOut.sample_clamped(wipe.0), view.lean(), &settings);
    // A remake may have cameras of its own, so it is its finished picture that moves aside.
    let (place, frame) = view.remake_place(&viewport);
    split.place(place, Rect::new(0.0, 0.0, 1.0, 1.0));
    split.frame_left(frame, view.spread());
    for (face, mut camera, mut target, mut transform) in &mut cameras {
        if face.0 == Face::Machine {
            transform.set_if_neq(view.machine_camera(&viewport));
        }
        camera.is_active = redraw.is_due() && wipe.shows(face.0);
        if viewport.is_changed() || face.is_added() {
            let handle = images.add(viewport.canvas());
            // The scale factor makes a world unit a stage unit, and has text rasterised to match.
            let scale_factor = viewport.scale();
            *target =
                RenderTarget::Image(ImageRenderTarget { handle: handle.clone(), scale_factor });
            match face.0 {
                Face::Remake => split.left = handle,
                Face::Machine => split.right = handle,
            }
        }
    }
}
