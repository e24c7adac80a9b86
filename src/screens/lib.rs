//! Home, and the menus and screens around the games.

mod arrival;
mod browser;
mod catalogue;
mod challenges;
mod controls_card;
mod daily;
mod dossier;
mod first_offer;
mod first_run;
mod heists;
mod home;
mod imports;
mod launch;
pub mod museum;
mod name;
mod originals;
mod outcome;
mod pause;
mod play;
mod prizes;
mod record_book;
mod records;
mod replays;
mod rewind;
mod settings;
mod showcase;
mod sitting;
mod tasks;
mod tinkered;
mod tournament;
mod trail;

use flipside_core::daily::Date;
use flipside_core::flip::SessionOptions;
use flipside_core::flip::challenge::Kind;
use flipside_shell::prelude::*;

pub use catalogue::Catalogue;
pub use imports::Imports;
pub use launch::start_game;
use launch::{Featured, FirstSessionOptions, choose_game, feature_current, open_game};
pub use originals::{Downloads, report_originals};
pub use replays::LoadingReplays;
pub use sitting::report_daily;
use sitting::{Sitting, Today};
pub use tasks::{Job, Rung};

/// What shows first.
pub enum Start {
    Home,
    Game(&'static GameEntry),
    /// Its edition must be here.
    Heist(Job),
    Challenge(Rung),
    /// The next part of the daily, with this date in the place of the clock's.
    Daily(Option<Date>),
    Workbench,
}

pub struct ScreensPlugin {
    pub start: Start,
    pub session_options: SessionOptions,
}

impl Plugin for ScreensPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(FirstSessionOptions(self.session_options));
        let date = if let Start::Daily(date) = self.start { date } else { None };
        app.insert_resource(Today(date)).init_resource::<tasks::Chosen>();
        let first = match &self.start {
            Start::Workbench => Screen::Workbench,
            Start::Heist(job) if job.open(app.world_mut(), None) => Screen::Play,
            Start::Heist(_) => Screen::Heists,
            Start::Challenge(rung) => {
                rung.open(app.world_mut(), None, rung.challenge.kind == Kind::Run);
                Screen::Play
            }
            Start::Daily(_) => {
                let world = app.world_mut();
                let (today, games) = (world.resource::<Today>().date(), *world.resource::<Games>());
                world.insert_resource(Sitting::of(
                    today,
                    today,
                    games,
                    world.resource::<Storage>(),
                ));
                if sitting::open_next_part(world) { Screen::Play } else { Screen::Daily }
            }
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
            .add_plugins((
                heists::plugin,
                challenges::plugin,
                outcome::plugin,
                tinkered::plugin,
                controls_card::plugin,
            ))
            .add_plugins((daily::plugin, sitting::plugin))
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
