//! A picture of a game's two faces: its poster, and what its machine really shows.

use std::f32::consts::FRAC_PI_2;

use flipside_shell::art::image_from_rgba;
use flipside_shell::prelude::*;
use flipside_shell::ui::Split;
use flipside_shell::viewport::Output;

use super::Catalogue;

/// Widths, in heights: in the first the faces lie one over the other, in the second side by side.
const UPRIGHT: f32 = 0.6;
const WIDE: f32 = 1.4;

#[derive(Component)]
#[require(MaterialNode<Split>)]
pub(super) struct Showcase {
    pub game: &'static GameEntry,
    /// How much of it is the remake, from 0 to 1.
    pub edge: f32,
}

/// Stands for a machine's picture until it has booted.
#[derive(Resource)]
struct BlankScreen(Handle<Image>);

pub(super) fn plugin(app: &mut App) {
    let blank = app.world_mut().add_asset(image_from_rgba(1, 1, vec![0, 0, 0, u8::MAX]));
    app.insert_resource(BlankScreen(blank)).add_systems(
        Update,
        update_materials.after(FrameSet::Present).run_if(not(resource_equals(Output::Nothing))),
    );
}

fn update_materials(
    mut showcases: Query<(&Showcase, &ComputedNode, &mut MaterialNode<Split>)>,
    mut catalogue: ResMut<Catalogue>,
    mut art: Art,
    blank: Res<BlankScreen>,
    settings: Res<Settings>,
    mut splits: ResMut<Assets<Split>>,
) {
    for (&Showcase { game, edge }, node, mut material) in &mut showcases {
        let mut split = Split::new(game.accent);
        let (poster, poster_size) = art.image(game.poster);
        let preview = catalogue.preview(game);
        split.left = poster;
        split.right = preview.map_or(&blank.0, |preview| &preview.image).clone();
        split.dots = f32::from(preview.is_some_and(|preview| preview.is_coarse));
        split.softness = Vec2::ONE;

        let frame = node.size.max(Vec2::ONE);
        let width = progress(frame.x / frame.y, UPRIGHT, WIDE);
        let shapes = [poster_size, game.cabinet.preview_shape()].map(|size| size / frame);
        let (remake, machine) = arrange(shapes, width, edge);
        split.place(remake, machine);
        split.set_edge(edge, (FRAC_PI_2 - Split::LEAN).lerp(Split::LEAN, width), &settings);

        match splits.get(&*material) {
            None => material.0 = splits.add(split),
            Some(shown) if *shown == split => {}
            Some(_) => splits.insert(&*material, split).expect("the node holds its material"),
        }
    }
}

/// Where each picture goes, in fractions of the frame. Each grows to fill it as the edge leaves.
fn arrange([poster, screen]: [Vec2; 2], width: f32, edge: f32) -> (Rect, Rect) {
    let spot = |upright: [f32; 4], wide: [f32; 4], alone: f32| {
        let shared = Vec4::from(upright).lerp(wide.into(), width);
        let spot = shared.lerp(Vec4::new(0.5, 0.5, 1.0, 1.0), alone.max(0.0));
        (spot.xy(), spot.zw())
    };
    let (centre, room) = spot([0.5, 0.3, 1.0, 0.62], [0.27, 0.5, 0.7, 1.0], 2.0 * edge - 1.0);
    // Half-way between the two shapes, the edge runs from corner to corner.
    let room = room * (1.0 + 1.2 * width * (1.0 - width));
    let remake = Rect::from_center_size(centre, poster * (room / poster).max_element());
    let (centre, room) = spot([0.5, 0.78, 1.0, 0.42], [0.755, 0.56, 0.48, 0.8], 1.0 - 2.0 * edge);
    (remake, Rect::from_center_size(centre, screen * (room / screen).min_element()))
}
