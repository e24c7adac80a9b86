//! When a game's original arrives in the middle of play, a prompt offers it for one press.

use flipside_core::flip::Edition;
use flipside_shell::documents::OriginalArrived;
use flipside_shell::input::ReadInput;
use flipside_shell::prelude::*;
use flipside_shell::states::Refereed;

use super::first_run::{Prompting, prompt};
use super::launch::play_original;

/// After this much play the prompt leaves, and the flip is only a flip again.
const SECONDS: f32 = 20.0;

#[derive(Component)]
struct Arrival {
    seconds_left: f32,
    presence: f32,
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
        let words = format!("flips to the original {}, which has just arrived", game.title);
        let layout =
            Node::default().absolute().bottom(theme::STRIP + 2.0).full_width().justify_centre();
        commands.spawn((
            (Arrival { seconds_left: SECONDS, presence: 0.0 }, Prompting),
            (layout, Visibility::Hidden, DespawnOnExit(Screen::Play)),
            children![prompt(&words, game.accent)],
        ));
        commands.write_message(PlaySound(shell::news(true)));
    }
}

fn switch(
    arrival: Single<&Arrival>,
    mut press: ResMut<Press>,
    active: Res<ActiveGame>,
    mut commands: Commands,
) {
    if press.is(Action::Flip) && arrival.seconds_left > 0.0 {
        *press = Press::default();
        play_original(&mut commands, active.entry);
        commands.write_message(PlaySound(&shell::FLIP));
    }
}

fn show(
    arrival: Single<(Entity, &mut Arrival, &mut UiTransform, &mut Visibility)>,
    active: Res<ActiveGame>,
    overlay: Res<State<Overlay>>,
    time: Res<Time>,
    mut commands: Commands,
) {
    let (entity, mut arrival, mut place, mut visibility) = arrival.into_inner();
    let is_in_sight = *overlay == Overlay::None;
    match active.session.edition() {
        Edition::House => arrival.seconds_left -= time.delta_secs() * f32::from(is_in_sight),
        Edition::Original => arrival.seconds_left = 0.0,
    }
    let is_due = arrival.seconds_left > 0.0;
    ease(&mut arrival.presence, f32::from(is_due && is_in_sight), 0.3, &time);
    place.scale = Vec2::splat(arrival.presence);
    visibility.set_if_neq(shown_if(arrival.presence > 0.1));
    if !is_due && arrival.presence == 0.0 {
        commands.entity(entity).despawn();
    }
}
