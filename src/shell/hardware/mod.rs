//! The machine face: the emulated displays in their monitors, the plate, and keys for pad and mouse.

mod buttons;
mod displays;
mod keys;
mod plain;
mod plate;
mod pointing;
mod texture;

use bevy::app::Propagate;
use bevy::prelude::*;
use flipside_core::flip::Face;

use crate::active_game::ActiveGame;
use crate::art::Art;
use crate::refinish::Refinished;
use crate::states::Screen;
use crate::wipe::{MACHINE_LAYER, glows};
pub use keys::ChosenKey;
pub use pointing::MainPicture;
pub use texture::{PicturePainter, PictureTexture};

/// The root of everything on the machine face but its pictures.
#[derive(Component)]
struct MachineRoot;

/// What plain pixels do without: the workbench, and the machine's cases.
#[derive(Component)]
struct Scenery;

/// Shows the current game's machine, and gives it the player's keys while it leads.
pub struct EmulationPlugin;

impl Plugin for EmulationPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            buttons::plugin,
            displays::plugin,
            keys::plugin,
            plain::plugin,
            plate::plugin,
        ))
        .add_systems(
            OnEnter(Screen::Play),
            (spawn_root, (buttons::spawn, displays::spawn, keys::spawn, plate::spawn)).chain(),
        );
    }
}

fn spawn_root(mut commands: Commands, mut art: Art, active: Res<ActiveGame>) {
    let cabinet = active.entry.cabinet;
    if cabinet.has_leds() {
        commands.spawn(glows(Face::Machine));
    }
    let cases = (Refinished::monitor(cabinet.art), art.sprite(cabinet.art));
    commands.spawn((
        MachineRoot,
        Transform::default(),
        Visibility::default(),
        Propagate(MACHINE_LAYER),
        DespawnOnExit(Screen::Play),
        children![
            (Scenery, art.sprite(cabinet.room())),
            (Scenery, cases, Transform::from_xyz(0.0, 0.0, 2.0))
        ],
    ));
}
