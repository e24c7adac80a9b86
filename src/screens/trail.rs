//! Where Back leads from the screens that are only visited: the way that the player came.

use flipside_shell::prelude::*;

use super::start_game;

#[derive(Clone, Copy)]
enum Stop {
    Screen(Screen),
    Game(&'static GameEntry),
}

/// The places on the way from home to here, the latest last.
#[derive(Resource, Default)]
struct Trail(Vec<Stop>);

/// Exists while the play screen shows only for a moment, and the way back is to be kept.
#[derive(Resource)]
pub(super) struct Detour;

pub(super) fn plugin(app: &mut App) {
    let is_visiting = |screen: Res<State<Screen>>, overlay: Res<State<Overlay>>| {
        *overlay == Overlay::None
            && matches!(
                **screen,
                Screen::Heists
                    | Screen::Challenges
                    | Screen::Daily
                    | Screen::Museum
                    | Screen::Originals
                    | Screen::Records
            )
    };
    for screen in [Screen::Home, Screen::Play] {
        let clear = |mut trail: ResMut<Trail>| trail.0.clear();
        app.add_systems(OnEnter(screen), clear.run_if(not(resource_exists::<Detour>)));
    }
    app.init_resource::<Trail>().add_systems(
        Update,
        (back_out.in_set(FrameSet::Control), offer_hint.in_set(FrameSet::Observe))
            .run_if(is_visiting),
    );
}

/// Goes to a screen from which Back returns here. A game can be returned to only if it is saved.
pub(super) fn visit(commands: &mut Commands, screen: Screen) {
    commands.queue(|world: &mut World| {
        let here = match world.get_resource::<ActiveGame>() {
            Some(active) => active.session.is_saved().then_some(Stop::Game(active.entry)),
            None => Some(Stop::Screen(**world.resource::<State<Screen>>())),
        };
        world.resource_mut::<Trail>().0.extend(here);
    });
    commands.set_state(screen);
}

pub(super) fn go_back(commands: &mut Commands) {
    commands.run_system_cached(|mut trail: ResMut<Trail>, mut commands: Commands| {
        match trail.0.pop().unwrap_or(Stop::Screen(Screen::Home)) {
            Stop::Screen(screen) => commands.set_state(screen),
            Stop::Game(game) => start_game(&mut commands, game),
        }
    });
}

fn back_out(press: Res<Press>, mut commands: Commands, mut sounds: MessageWriter<PlaySound>) {
    if press.backs_out() {
        go_back(&mut commands);
        sounds.write(PlaySound(&shell::BACK));
    }
}

fn offer_hint(trail: Res<Trail>, mut hints: ResMut<Hints>) {
    let label = match trail.0.last() {
        None => "Home",
        Some(Stop::Screen(_)) => "Back",
        Some(Stop::Game(_)) => "Back to the game",
    };
    hints.offer(&[Action::Back], label);
}
