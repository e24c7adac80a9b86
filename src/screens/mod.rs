//! The shell: which screen shows, and what lies over it.

mod browser;
mod catalogue;
mod documents;
mod first_run;
mod home;
mod imports;
mod museum;
mod name;
mod originals;
mod pause;
mod play;
mod records;
mod replays;
mod rewind;
mod settings;
mod showcase;
mod tournament;
mod trail;

use bevy::prelude::*;

use crate::art::Art;
use crate::flip::{Current, Opening, load_name};
use crate::games::{Entry, GAMES};
use crate::storage::Store;
use crate::ui::{layer, theme};
pub use catalogue::Catalogue;
pub use documents::{Opener, Reader, Readers};
pub use imports::Imports;
pub use replays::Cataloguing;
pub use rewind::NoRewind;
pub use tournament::Refereed;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Home,
    Originals,
    Play,
    Museum,
    Replays,
    Records,
    Tournament,
    Workbench,
}

/// A panel that takes the input from the screen under it.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Overlay {
    #[default]
    None,
    Pause,
    Browser,
    Name,
    Settings,
    Inspector,
    /// A menu of the current game's own.
    Game,
}

/// The command line's wishes, which hold for the first game opened.
#[derive(Resource)]
struct FirstOpening(Opening);

/// The game last played or looked at, by its place in [`GAMES`]. Home and the museum open on it.
#[derive(Resource, Default)]
struct Featured(usize);

pub struct ScreensPlugin {
    /// A game to start at once, in place of the home screen.
    pub game: Option<&'static Entry>,
    /// Whether to start on the workbench.
    pub at_workbench: bool,
    pub opening: Opening,
}

impl Plugin for ScreensPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(FirstOpening(self.opening));
        let first = match self.game {
            _ if self.at_workbench => Screen::Workbench,
            Some(game) => {
                open_game(app.world_mut(), game);
                Screen::Play
            }
            None => Screen::Home,
        };
        app.insert_state(first)
            .init_state::<Overlay>()
            .init_resource::<Featured>()
            .add_systems(OnEnter(Screen::Play), feature_current)
            .add_plugins((catalogue::plugin, first_run::plugin, showcase::plugin))
            .add_plugins((home::plugin, play::plugin, pause::plugin, trail::plugin))
            .add_plugins((museum::plugin, records::plugin, replays::plugin, rewind::plugin))
            .add_plugins((settings::plugin, tournament::plugin))
            .add_plugins((originals::plugin, imports::plugin, browser::plugin, name::plugin));
    }
}

fn feature_current(current: Res<Current>, mut featured: ResMut<Featured>) {
    let id = current.entry.play.id;
    featured.0 = GAMES.iter().position(|game| game.play.id == id).unwrap_or_default();
}

/// Starts a game that the player has picked, first asking their name if it wants one.
fn choose_game(commands: &mut Commands, store: &Store, game: &'static Entry) {
    if game.asks_name && load_name(store).is_none() {
        commands.insert_resource(name::Asking(game));
        commands.set_state(Overlay::Name);
    } else {
        start_game(commands, game);
    }
}

pub fn start_game(commands: &mut Commands, game: &'static Entry) {
    commands.queue(move |world: &mut World| open_game(world, game));
    commands.set_state(Screen::Play);
}

fn open_game(world: &mut World, entry: &'static Entry) {
    let first = &mut world.resource_mut::<FirstOpening>().0;
    let opening = std::mem::replace(first, Opening { repeatable: first.repeatable, ..default() });
    let play = (entry.play.open)(world.resource::<Store>(), opening);
    world.insert_resource(Current { entry, play });
}

/// The workbench, behind a menu screen.
pub fn backdrop(art: &mut Art, screen: Screen) -> impl Bundle {
    let (image, size) = art.image("shell/bench");
    (
        theme::whole_window(),
        layer::BACKDROP,
        DespawnOnExit(screen),
        children![(ImageNode::new(image), theme::fixed(size))],
    )
}
