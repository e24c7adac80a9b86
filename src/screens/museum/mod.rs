//! The museum: a timeline of the machines and the games, a room for each game, and its exhibits.
//! What it says is in each game's `museum.txt`.

mod choices;
mod exhibits;
mod furniture;
mod machines;
mod monitor;
mod room;
mod timeline;
mod trial;
mod visit;

use flipside_shell::prelude::*;
use flipside_shell::viewport::STAGE;

use super::{Catalogue, Featured};
use machines::Machines;
pub use trial::Trial;
use visit::{Guides, Place, Scene, Visit};
pub use visit::{Report, report};

/// Holds whatever part of the museum is on show.
#[derive(Component, Default)]
struct Stage(Option<Showing>);

/// All that the stage's contents depend on. They are laid out afresh when it changes.
#[derive(PartialEq)]
struct Showing {
    visit: Visit,
    originals: Vec<bool>,
    is_booted: bool,
    text_scale: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((visit::plugin, choices::plugin, machines::plugin, monitor::plugin))
        .add_plugins((furniture::plugin, timeline::plugin, room::plugin, exhibits::plugin))
        .add_plugins(trial::plugin)
        .add_systems(OnEnter(Screen::Museum), spawn)
        .add_systems(
            Update,
            lay_out
                .after(FrameSet::Observe)
                .before(FrameSet::Present)
                .run_if(in_state(Screen::Museum)),
        );
}

/// Whether it has machines still to switch on.
pub fn is_busy(world: &World) -> bool {
    world.get_resource::<Machines>().is_some_and(Machines::is_busy)
}

fn spawn(mut commands: Commands, mut art: Art, guides: Res<Guides>) {
    let whole = || (theme::whole_window(), DespawnOnExit(Screen::Museum));
    commands.spawn((whole(), layer::BACKDROP, children![art.node("museum/hall")]));
    let stock = furniture::stock(&mut art, &guides);
    commands.spawn((whole(), stock, children![(Stage::default(), theme::fixed(STAGE))]));
}

fn lay_out(
    stage: Single<(Entity, &mut Stage)>,
    visit: Res<Visit>,
    games: Res<Games>,
    guides: Res<Guides>,
    catalogue: Res<Catalogue>,
    machines: Res<Machines>,
    settings: Res<Settings>,
    overlay: Res<State<Overlay>>,
    store: Res<Storage>,
    mut featured: ResMut<Featured>,
    mut art: Art,
    mut commands: Commands,
) {
    let (entity, mut stage) = stage.into_inner();
    featured.0 = visit.game;
    let originals = Vec::from_iter(games.iter().map(|game| visit::is_here(&catalogue, game)));
    let edition = visit.edition(originals[visit.game]);
    let demonstration = machines.demonstration(visit.game, edition);
    let showing = Showing {
        visit: visit.layout(),
        originals,
        is_booted: visit.place == Place::Exhibit && demonstration.is_some(),
        text_scale: settings.text_scale(),
    };
    // An overlay keeps the focus, which a new layout would take.
    if stage.0.as_ref() == Some(&showing) || *overlay != Overlay::None {
        return;
    }
    let is_new_page = stage.0.as_ref().is_none_or(|before| !before.visit.is_beside(&visit));
    let scene = Scene {
        visit: *visit,
        games: *games,
        guides: &guides,
        originals: &showing.originals,
        demonstration,
        text_scale: showing.text_scale,
        stars: flipside_core::rewards::stars(&store),
    };
    let mut root = commands.entity(entity);
    root.despawn_children().insert_if(furniture::Arriving::from(Vec2::Y * 18.0), || is_new_page);
    root.with_children(|stage| match visit.place {
        Place::Timeline => timeline::lay_out(stage, scene, &mut art),
        Place::Room => room::lay_out(stage, scene, &mut art),
        Place::Exhibit => exhibits::lay_out(stage, scene, &mut art),
    });
    stage.0 = Some(showing);
}
