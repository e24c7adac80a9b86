//! Starting a game from any screen.

use flipside_core::flip::{Edition, Face, SessionOptions, load_name};
use flipside_core::storage::Store;
use flipside_shell::prelude::*;

/// The command line's options, which hold for the first game opened.
#[derive(Resource)]
pub(crate) struct FirstSessionOptions(pub SessionOptions);

/// The game last played or looked at, by its place in [`Games`]. Home and the museum open on it.
#[derive(Resource, Default)]
pub(crate) struct Featured(pub usize);

/// The game that starts once the player has given their name.
#[derive(Resource)]
pub(crate) struct AwaitingName(pub &'static GameEntry);

pub(crate) fn feature_current(
    active: Res<ActiveGame>,
    games: Res<Games>,
    mut featured: ResMut<Featured>,
) {
    let id = active.entry.id;
    featured.0 = games.iter().position(|game| game.id == id).unwrap_or_default();
}

/// Starts a game that the player has picked, first asking their name if it wants one.
pub(crate) fn choose_game(commands: &mut Commands, store: &Store, game: &'static GameEntry) {
    if game.asks_name && load_name(store).is_none() {
        commands.insert_resource(AwaitingName(game));
        commands.set_state(Overlay::Name);
    } else {
        start_game(commands, game);
    }
}

pub fn start_game(commands: &mut Commands, game: &'static GameEntry) {
    commands.queue(move |world: &mut World| open_game(world, game));
    commands.set_state(Screen::Play);
}

/// Shows a game's original on its machine. If that game is being played, it goes on there.
pub(crate) fn play_original(commands: &mut Commands, game: &'static GameEntry) {
    commands.set_state(Overlay::None);
    commands.queue(move |world: &mut World| {
        let active = world.get_resource_mut::<ActiveGame>();
        if let Some(mut active) = active.filter(|active| active.entry.id == game.id) {
            let session = &mut active.session;
            session.find_original();
            if session.edition() == Edition::House {
                session.switch_edition();
            }
            if session.leader() == Face::Remake {
                session.flip();
            }
        } else {
            let first = &mut world.resource_mut::<FirstSessionOptions>().0;
            (first.face, first.edition) = (Some(Face::Machine), Some(Edition::Original));
            start_game(&mut world.commands(), game);
        }
    });
}

pub(crate) fn take_session_options(world: &mut World) -> SessionOptions {
    let first = &mut world.resource_mut::<FirstSessionOptions>().0;
    std::mem::replace(first, SessionOptions { repeatable: first.repeatable, ..default() })
}

pub(crate) fn open_game(world: &mut World, entry: &'static GameEntry) {
    let session_options = take_session_options(world);
    let session = entry.rules.open(world.resource::<Storage>(), session_options);
    world.insert_resource(ActiveGame { entry, session });
}
