//! The tournament's pages, between turns, and what is laid over a game during one.

mod banner;
mod card;
mod parts;
mod pause;
mod podium;
mod setup;
mod sounds;
mod standings;
mod turn;

use flipside_core::flip::fresh_seed;
use flipside_core::tournament::Code;
use flipside_shell::audio;
use flipside_shell::games::Tournament;
use flipside_shell::prelude::*;

use super::FirstSessionOptions;
pub(super) use parts::SEATS;
use setup::Setup;
pub use turn::ActiveTurn;

/// The page on show. It lasts through the turns, and is forgotten on the home screen.
#[derive(Resource, Clone)]
enum Page {
    Setup(Setup),
    /// Whose turn is next, and at what.
    Card(Tournament),
    Standings(Tournament),
    Podium(Tournament),
}

impl Page {
    fn after_turn(tournament: Tournament) -> Self {
        match tournament.turn() {
            None => Self::Podium(tournament),
            Some(turn) if turn.seat == 0 => Self::Standings(tournament),
            Some(_) => Self::Card(tournament),
        }
    }

    fn is_typing(&self) -> bool {
        matches!(self, Self::Setup(Setup { cursor: Some(_), .. }))
    }
}

/// The node that the page is laid out in.
#[derive(Component)]
struct PageRoot;

pub(super) fn plugin(app: &mut App) {
    audio::prepare(app, sounds::ALL);
    app.add_plugins((setup::plugin, parts::plugin, podium::plugin))
        .add_plugins((turn::plugin, banner::plugin, pause::plugin))
        .add_systems(
            OnEnter(Screen::Tournament),
            (open.run_if(not(resource_exists::<Page>)), spawn),
        )
        .add_systems(OnEnter(Screen::Home), |mut commands: Commands| {
            commands.remove_resource::<Page>();
        })
        .add_systems(
            Update,
            (
                (back_out.in_set(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
                    .run_if(in_state(Overlay::None)),
                lay_out.in_set(FrameSet::Observe),
            )
                .run_if(in_state(Screen::Tournament)),
        );
}

fn open(
    games: Res<Games>,
    store: Res<Storage>,
    first: Res<FirstSessionOptions>,
    mut commands: Commands,
) {
    let code = Code::from_seed(first.0.seed.unwrap_or_else(fresh_seed));
    let fresh = Page::Setup(Setup::new(code, 2));
    commands.insert_resource(Tournament::under_way(&store, games.0).map_or(fresh, Page::Standings));
}

fn spawn(mut commands: Commands, mut art: Art) {
    commands.spawn(backdrop(&mut art, Screen::Tournament));
    commands.spawn((PageRoot, theme::whole_window(), DespawnOnExit(Screen::Tournament)));
}

fn lay_out(
    page: Res<Page>,
    games: Res<Games>,
    root: Single<(Entity, Ref<PageRoot>)>,
    mut art: Art,
    mut commands: Commands,
    mut sounds: MessageWriter<PlaySound>,
) {
    if !page.is_changed() && !root.1.is_added() {
        return;
    }
    commands.entity(root.0).despawn_children().with_children(|root| match &*page {
        Page::Setup(setup) => setup::lay_out(root, setup, *games, &mut art),
        Page::Card(tournament) => card::lay_out(root, tournament, &mut art),
        Page::Standings(tournament) => standings::lay_out(root, tournament, &mut art),
        Page::Podium(tournament) => {
            podium::lay_out(root, tournament, &mut art);
            sounds.write(PlaySound(&sounds::FANFARE));
        }
    });
}

fn back_out(press: Res<Press>, mut commands: Commands, mut sounds: MessageWriter<PlaySound>) {
    if press.backs_out() {
        commands.set_state(Screen::Home);
        sounds.write(PlaySound(&shell::BACK));
    }
}

fn offer_hints(page: Res<Page>, mut hints: ResMut<Hints>) {
    if page.is_typing() {
        hints.offer_keys("A–Z 2–9", "Type");
        hints.offer(&[Action::Up, Action::Down], "Change");
        hints.offer(&[Action::Left, Action::Right], "Move");
        return hints.offer(&[Action::Confirm], "Done");
    }
    let is_setup = matches!(*page, Page::Setup(_));
    hints
        .offer(if is_setup { &Action::DIRECTIONS } else { &[Action::Left, Action::Right] }, "Move");
    hints.offer(&[Action::Confirm], "Choose");
    hints.offer(&[Action::Back], "Home");
}
