//! Home, and the menus and screens around the games.

mod arrival;
mod browser;
mod catalogue;
mod first_offer;
mod first_run;
mod heists;
mod home;
mod imports;
mod launch;
pub mod museum;
mod name;
mod originals;
mod pause;
mod play;
mod record_book;
mod records;
mod replays;
mod rewind;
mod settings;
mod showcase;
mod tinkered;
mod tournament;
mod trail;

use flipside_core::flip::SessionOptions;
use flipside_shell::prelude::*;

pub use catalogue::Catalogue;
pub use heists::Job;
pub use imports::Imports;
pub use launch::start_game;
use launch::{Featured, FirstSessionOptions, choose_game, feature_current, open_game};
pub use originals::{Downloads, report_originals};
pub use replays::LoadingReplays;

/// What shows first.
pub enum Start {
    Home,
    Game(&'static GameEntry),
    /// Its edition must be here.
    Heist(Job),
    Workbench,
}

pub struct ScreensPlugin {
    pub start: Start,
    pub session_options: SessionOptions,
}

impl Plugin for ScreensPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(FirstSessionOptions(self.session_options));
        let first = match &self.start {
            Start::Workbench => Screen::Workbench,
            Start::Heist(job) if heists::open_heist(app.world_mut(), job) => Screen::Play,
            Start::Heist(_) => Screen::Heists,
            Start::Game(game) => {
                open_game(app.world_mut(), game);
                Screen::Play
            }
            Start::Home => Screen::Home,
        };
        app.insert_state(first)
            .init_state::<Overlay>()
            .init_resource::<Featured>()
            .add_systems(OnEnter(Screen::Play), feature_current)
            .add_plugins((catalogue::plugin, first_run::plugin, showcase::plugin))
            .add_plugins((heists::plugin, tinkered::plugin))
            .add_plugins((home::plugin, play::plugin, pause::plugin, trail::plugin))
            .add_plugins((museum::plugin, records::plugin, replays::plugin, rewind::plugin))
            .add_plugins((
                settings::plugin,
                tournament::plugin,
                arrival::plugin,
                first_offer::plugin,
            ))
            .add_plugins((originals::plugin, imports::plugin, browser::plugin, name::plugin));
    }
}
