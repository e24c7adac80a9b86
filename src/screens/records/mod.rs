//! Keeps the records while games are played, announces achievements, and shows both.

mod page;
mod toast;
mod trophies;

use std::time::Duration;

use bevy::time::common_conditions::on_timer;
use flipside_core::achievements::{AnyAchievementTracker, Records};
use flipside_shell::prelude::*;

use crate::record_book::RecordBook;

/// The clocks change in every frame, and losing a few seconds of them is no loss.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Resource)]
struct Tracker(Box<dyn AnyAchievementTracker>);

pub(super) fn plugin(app: &mut App) {
    let records = Records::load(app.world().resource::<Storage>());
    let tracking = || resource_exists::<Tracker>.and_then(resource_exists::<ActiveGame>);
    app.insert_resource(RecordBook(records))
        .add_plugins((page::plugin, toast::plugin))
        .add_systems(
            OnEnter(Screen::Play),
            |active: Res<ActiveGame>, games: Res<Games>, mut commands: Commands| {
                commands.insert_resource(Tracker(
                    active.entry.rules.tracker(games.iter().map(|game| game.id).collect()),
                ));
            },
        )
        .add_systems(OnExit(Screen::Play), save)
        .add_systems(OnEnter(Overlay::Outcome), record_progress)
        .add_systems(OnEnter(Screen::Records), record_progress.before(page::spawn))
        // The machine makes its events in a step, and the remake on a press.
        .add_systems(FixedPostUpdate, track_achievements.run_if(tracking()))
        .add_systems(Update, track_achievements.in_set(FrameSet::Observe).run_if(tracking()))
        .add_systems(
            Last,
            save.after(bevy::window::ExitSystems).run_if(
                in_state(Screen::Play)
                    .and_then(on_timer(SAVE_INTERVAL).or_else(on_message::<AppExit>)),
            ),
        );
}

fn track_achievements(
    mut tracker: ResMut<Tracker>,
    active: Res<ActiveGame>,
    mut book: ResMut<RecordBook>,
) {
    tracker.0.watch(&*active.session, &mut book);
}

fn record_progress(mut book: ResMut<RecordBook>, games: Res<Games>, store: Res<Storage>) {
    book.record_progress(games.0, &store);
}

fn save(mut book: ResMut<RecordBook>, store: Res<Storage>) {
    book.save(&store);
}
