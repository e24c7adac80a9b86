//! The Replays screen: finished games, to watch, keep and share.

mod list;
mod playback;
mod watch;
mod words;

use bevy::picking::events;
use flipside_core::background::Background;
use flipside_core::flip::SessionOptions;
use flipside_core::storage::Store;
use flipside_core::storage::replays::{Shelf, Shelved, unpack};
use flipside_shell::games::Replay;
use flipside_shell::input::Mouse;
use flipside_shell::prelude::*;

use super::FirstSessionOptions;

/// Exists while the replays are being read, off the main thread.
#[derive(Resource)]
pub struct LoadingReplays(Background<Vec<(Shelved, Replay)>>);

/// The replays, the newest first, and the player's place among them, which outlasts the screen.
#[derive(Resource)]
struct Library {
    games: Games,
    all: Vec<(Shelved, Replay)>,
    /// 0 for all games, and then one for each.
    tab: usize,
    /// The chosen replay's name. Without one, it is the first.
    chosen: Option<String>,
}

impl Library {
    fn under(&self, tab: usize) -> impl Iterator<Item = &(Shelved, Replay)> {
        let game = tab.checked_sub(1).map(|index| self.games[index].id);
        self.all.iter().filter(move |(_, replay)| game.is_none_or(|id| id == replay.game.id))
    }

    fn row(&self) -> usize {
        self.under(self.tab)
            .position(|(file, _)| Some(&file.name) == self.chosen.as_ref())
            .unwrap_or(0)
    }

    fn current(&self) -> Option<&(Shelved, Replay)> {
        self.under(self.tab).nth(self.row())
    }

    fn choose(&mut self, row: usize) {
        let name = self.under(self.tab).nth(row).map(|(file, _)| file.name.clone());
        self.chosen = name.or(self.chosen.take());
    }
}

/// What a press asks for. On a node, it is what a click there asks for.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Pickable)]
enum Command {
    Tab(usize),
    Row(usize),
    Watch,
    Keep,
    Share,
    Browse,
    Leave,
}

pub(super) fn plugin(app: &mut App) {
    let games = *app.world().resource();
    app.insert_resource(Library { games, all: Vec::new(), tab: 0, chosen: None })
        .add_plugins((list::plugin, playback::plugin, watch::plugin))
        .add_systems(OnEnter(Screen::Replays), read_shelves)
        .add_systems(
            Update,
            collect.before(FrameSet::Control).run_if(resource_exists::<LoadingReplays>),
        )
        .add_systems(
            Update,
            (control.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
                .run_if(in_state(Screen::Replays).and_then(in_state(Overlay::None))),
        );
}

/// Shows a replay that has just been imported, unless that would break into a game.
pub(super) fn show_imported(world: &mut World, name: String) {
    let mut library = world.resource_mut::<Library>();
    (library.tab, library.chosen) = (0, Some(name));
    match (**world.resource::<State<Screen>>(), **world.resource::<State<Overlay>>()) {
        (Screen::Replays, _) => _ = world.run_system_cached(read_shelves),
        (Screen::Home, Overlay::None) => {
            world.resource_mut::<NextState<Screen>>().set(Screen::Replays);
        }
        _ => {}
    }
}

fn read_shelves(games: Res<Games>, store: Res<Storage>, mut commands: Commands) {
    let (store, games) = (store.clone(), games.0);
    let mut reading = Background::default();
    reading.start(move || {
        let mut all = store.replays(|packed| Replay::open(packed, games));
        all.sort_by(|a, b| (b.1.played, &b.0.name).cmp(&(a.1.played, &a.0.name)));
        all
    });
    commands.insert_resource(LoadingReplays(reading));
}

fn collect(mut task: ResMut<LoadingReplays>, mut library: ResMut<Library>, mut commands: Commands) {
    if let Some(all) = task.0.poll() {
        library.all = all;
        commands.remove_resource::<LoadingReplays>();
    }
}

fn control(
    press: Res<Press>,
    mouse: Res<Mouse>,
    mut clicks: MessageReader<Pointer<events::Press>>,
    targets: Query<&Command>,
    mut scrolled: Local<f32>,
    mut library: ResMut<Library>,
    store: Res<Storage>,
    first: Res<FirstSessionOptions>,
    mut commands: Commands,
) {
    let (row, rows) = (library.row(), library.under(library.tab).count());
    let (tab, tabs) = (library.tab, library.games.len() + 1);
    let clicked = clicks.read().last().and_then(|click| targets.get(click.entity).ok());
    *scrolled = scrolled.fract() + mouse.scrolled;
    let scrolled_to = row.saturating_add_signed(-*scrolled as isize).min(rows.saturating_sub(1));
    let command = match (clicked.copied(), press.action) {
        (Some(command), _) if command == Command::Row(row) => Command::Watch,
        (Some(command), _) => command,
        _ if press.backs_out() => Command::Leave,
        (_, Some(Action::Up)) if rows > 0 => Command::Row((row + rows - 1) % rows),
        (_, Some(Action::Down)) if rows > 0 => Command::Row((row + 1) % rows),
        (_, Some(Action::Left)) => Command::Tab((tab + tabs - 1) % tabs),
        (_, Some(Action::Right)) => Command::Tab((tab + 1) % tabs),
        (_, Some(Action::Confirm)) => Command::Watch,
        (_, Some(Action::Assist)) => Command::Keep,
        (_, Some(Action::Next)) => Command::Share,
        (_, Some(Action::Previous)) => Command::Browse,
        _ if scrolled_to != row => Command::Row(scrolled_to),
        _ => return,
    };
    let session_options = SessionOptions { seed: None, ..first.0 };
    let sound = match command {
        Command::Tab(_) | Command::Row(_) => &shell::MOVE,
        Command::Leave => &shell::BACK,
        _ => &shell::CONFIRM,
    };
    match perform(command, &mut library, &store, session_options, &mut commands) {
        Ok(()) => commands.write_message(PlaySound(sound)),
        Err(cause) => commands.write_message(Notice::bad(cause.to_string())),
    };
}

fn perform(
    command: Command,
    library: &mut Library,
    store: &Store,
    session_options: SessionOptions,
    commands: &mut Commands,
) -> Result<(), Box<dyn std::error::Error>> {
    match (command, library.current()) {
        (Command::Tab(tab), _) => library.tab = tab,
        (Command::Row(row), _) => library.choose(row),
        (Command::Browse, _) | (Command::Watch, None) => commands.set_state(Overlay::Browser),
        (Command::Leave, _) => {
            // The next visit starts at the newest.
            (library.tab, library.chosen) = (0, None);
            commands.set_state(Screen::Home);
        }
        (Command::Watch, Some((file, replay))) => {
            let json = unpack(&file.packed)?;
            let session = replay.game.rules.watch(store, session_options, &json)?;
            commands.insert_resource(ActiveGame { entry: replay.game, session });
            commands.set_state(Screen::Play);
            library.choose(library.row());
        }
        (Command::Keep, Some((file, _))) => {
            let (from, name) = (file.shelf, file.name.clone());
            let shelf = if from == Shelf::Kept { Shelf::Recent } else { Shelf::Kept };
            let moved = store.move_replay(&name, from, shelf)?;
            let mut files = library.all.iter_mut().map(|(file, _)| file);
            if let Some(file) = files.find(|file| file.shelf == from && file.name == name) {
                (file.shelf, file.name) = (shelf, moved.clone());
            }
            library.chosen = Some(moved);
        }
        (Command::Share, Some((file, replay))) => {
            let path = store.share_replay(&replay.file_name(), &file.packed)?;
            let text = format!("Send a friend this file:\n{}", path.display());
            commands.write_message(Notice::good(text));
        }
        (Command::Keep | Command::Share, None) => {}
    }
    Ok(())
}

fn offer_hints(library: Res<Library>, mut hints: ResMut<Hints>) {
    if let Some((file, _)) = library.current() {
        hints.offer(&[Action::Confirm], "Watch");
        hints.offer(&[Action::Assist], if file.shelf == Shelf::Kept { "Unkeep" } else { "Keep" });
        hints.offer(&[Action::Next], "Share");
    } else {
        hints.offer(&[Action::Left, Action::Right], "Game");
    }
    hints.offer(&[Action::Previous], "Open a file");
    hints.offer(&[Action::Back], "Back");
}
