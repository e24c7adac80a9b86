//! The end of a heist or a challenge: its stars are kept at once, and a card follows when the remake
//! has had its moment.

mod band;
mod cards;
pub mod sounds;

use flipside_core::flip::Face;
use flipside_core::flip::heist::{Haul, Outcome};
use flipside_core::rewards;
use flipside_shell::audio;
use flipside_shell::prelude::*;

use crate::sitting::{InDaily, Sitting};
pub use cards::{give_up_part, leave};

/// Long enough for a door to swing, dice to land, or a king to fall.
const MOMENT_SECONDS: f32 = 2.6;

/// Exists while an attempt is decided, and holds for how long its outcome has been in sight.
#[derive(Resource)]
struct Ending(f32);

/// All the player's stars as the attempt began.
#[derive(Resource, Default)]
struct StarsBefore(u32);

pub(super) fn plugin(app: &mut App) {
    audio::prepare(app, sounds::ALL);
    app.init_resource::<StarsBefore>()
        .add_plugins((band::plugin, cards::plugin))
        .add_systems(OnEnter(Screen::Play), count_stars)
        .add_systems(OnExit(Overlay::Outcome), count_stars)
        .add_systems(OnExit(Screen::Play), |mut commands: Commands| {
            commands.remove_resource::<Ending>()
        })
        .add_systems(
            Update,
            (
                (hurry.before(FrameSet::Control), wait.in_set(FrameSet::Observe))
                    .run_if(in_state(Overlay::None).and_then(resource_exists::<Ending>)),
                watch.in_set(FrameSet::Observe).after(wait),
            )
                .run_if(in_state(Screen::Play)),
        );
}

fn count_stars(store: Res<Storage>, mut before: ResMut<StarsBefore>) {
    before.0 = rewards::stars(&store);
}

/// The stars of an attempt that has been decided.
fn stars_won(ActiveGame { session, .. }: &ActiveGame) -> Option<u8> {
    match session.attempt().map(|attempt| attempt.outcome) {
        Some(Outcome::Solved { stars }) => Some(stars),
        Some(Outcome::Failed) => Some(0),
        Some(Outcome::Open) => None,
        None => session.scorecard().filter(|card| card.is_over()).map(|card| card.stars()),
    }
}

fn watch(
    active: Res<ActiveGame>,
    ending: Option<Res<Ending>>,
    sitting: Option<ResMut<Sitting>>,
    part: Option<ResMut<InDaily>>,
    store: Res<Storage>,
    mut commands: Commands,
) {
    let stars = match (stars_won(&active), ending) {
        (Some(stars), None) => stars,
        (None, Some(_)) => return commands.remove_resource::<Ending>(),
        _ => return,
    };
    let heist = active.session.attempt().map(|attempt| attempt.heist);
    // A challenge has had its moment at the end of its last round.
    commands.insert_resource(Ending(if heist.is_some() { 0.0 } else { MOMENT_SECONDS }));
    match (sitting.zip(part), heist) {
        (Some((mut sitting, mut part)), None) => sitting.enter(&mut part, stars, &active, &store),
        // A daily's heist that has failed may be tried again.
        (Some((mut sitting, mut part)), Some(_)) if stars > 0 => {
            let stars = sitting.day.heist_stars(stars);
            sitting.enter(&mut part, stars, &active, &store);
        }
        (None, Some(heist)) => _ = Haul::award(&store, heist.id, stars),
        _ => {}
    }
}

/// Loot is collected on the remake.
fn is_uncollected(active: &ActiveGame) -> bool {
    active.session.leader() == Face::Machine
        && active.session.attempt().is_some()
        && stars_won(active) > Some(0)
}

fn hurry(mut press: ResMut<Press>, mut ending: ResMut<Ending>, active: Res<ActiveGame>) {
    // A press that was meant for the game must not cut its moment short.
    if press.is(Action::Confirm) {
        *press = Press::default();
        if ending.0 > MOMENT_SECONDS / 3.0 && !is_uncollected(&active) {
            ending.0 = MOMENT_SECONDS;
        }
    }
}

fn wait(
    mut ending: ResMut<Ending>,
    active: Res<ActiveGame>,
    time: Res<Time>,
    mut commands: Commands,
) {
    ending.0 += time.delta_secs() * f32::from(!is_uncollected(&active));
    if ending.0 >= MOMENT_SECONDS && stars_won(&active).is_some() {
        commands.set_state(Overlay::Outcome);
    }
}
