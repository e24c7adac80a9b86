//! When a game's original arrives in the middle of play, a prompt offers it for one press.

use flipside_core::flip::Edition;
use flipside_shell::documents::OriginalArrived;
use flipside_shell::input::ReadInput;
use flipside_shell::prelude::*;
use flipside_shell::states::Refereed;

use super::launch::play_original;

/// After this much play the prompt leaves, and the flip is only a flip again.
const SECONDS: f32 = 20.0;

#[derive(Component)]
struct Arrival {
    seconds_left: f32,
}

pub(super) fn plugin(app: &mut App) {
    let playing = || in_state(Screen::Play);
    app.add_systems(
        PreUpdate,
        switch.after(ReadInput).run_if(playing().and_then(in_state(Overlay::None))),
    )
    .add_systems(
        Update,
        (take_up.in_set(FrameSet::Observe), show.in_set(FrameSet::Present)).run_if(playing()),
    );
}

fn take_up(
    mut arrivals: MessageReader<OriginalArrived>,
    mut active: ResMut<ActiveGame>,
    overlay: Res<State<Overlay>>,
    turn: Option<Res<Refereed>>,
    mut commands: Commands,
) {
    let game = active.entry;
    let is_this_games =
        arrivals.read().filter(|OriginalArrived(new)| new.id == game.id).count() > 0;
    // A turn keeps to the house edition.
    if !is_this_games || turn.is_some() {
        return;
    }
    active.session.find_original();
    // The offer has a button of its own for this.
    if *overlay != Overlay::Offer && !active.session.is_tinkered() {
        commands.spawn((Arrival { seconds_left: SECONDS }, DespawnOnExit(Screen::Play)));
        commands.write_message(PlaySound(shell::news(true)));
    }
}

fn switch(
    _arrival: Single<&Arrival>,
    mut press: ResMut<Press>,
    active: Res<ActiveGame>,
    mut commands: Commands,
) {
    if press.is(Action::Flip) {
        *press = Press::default();
        play_original(&mut commands, active.entry);
        commands.write_message(PlaySound(&shell::FLIP));
    }
}

fn show(
    arrival: Single<(Entity, &mut Arrival)>,
    active: Res<ActiveGame>,
    overlay: Res<State<Overlay>>,
    time: Res<Time>,
    mut hints: ResMut<Hints>,
    mut commands: Commands,
) {
    let (entity, mut arrival) = arrival.into_inner();
    if arrival.seconds_left < 0.0 || active.session.edition() == Edition::Original {
        commands.entity(entity).despawn();
    } else if *overlay == Overlay::None {
        arrival.seconds_left -= time.delta_secs();
        let words = format!("flips to the original {}, which has just arrived", active.entry.title);
        hints.say(
            StripMessage::new(Topic::Offer, words, active.entry.accent).after_cap(Action::Flip),
        );
    }
}
