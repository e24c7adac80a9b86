//! Watching a replay: its progress bar, skipping and stepping through it, and taking over.

use bevy::picking::events;
use bevy::ui_widgets::observe;
use flipside_shell::prelude::*;

use super::playback::Playback;

/// The bar runs along the top of the strip, and takes the clicks this far above it.
const REACH: f32 = 28.0;
/// How many skips cross a whole replay.
const SKIPS: usize = 10;
const STEP: &[Action] = &[Action::Previous, Action::Next];
const SPEED: &[Action] = &[Action::Up, Action::Down];
const TAKEN_OVER: &str = "Your turn. This game sets no record, and leaves your own as it is.";

#[derive(Component)]
struct Bar;

/// The played part of the track, and how much of that it covers, from 0 to 1.
#[derive(Component)]
struct Fill(f32);

pub(super) fn plugin(app: &mut App) {
    let watching = |active: Option<Res<ActiveGame>>| {
        active.is_some_and(|active| active.session.replay_progress().is_some())
    };
    app.add_systems(OnEnter(Screen::Play), spawn.run_if(watching)).add_systems(
        Update,
        (
            (control.before(FrameSet::Control), offer_hints.in_set(FrameSet::Observe))
                .run_if(in_state(Overlay::None).and_then(watching)),
            show.in_set(FrameSet::Present),
        )
            .run_if(in_state(Screen::Play)),
    );
}

fn spawn(mut commands: Commands, active: Res<ActiveGame>) {
    let knob = theme::fixed(Vec2::splat(14.0)).round_ended().absolute().right(-7).bottom(0);
    let fill = (
        Fill(0.0),
        Node::default().width(0).full_height(),
        BackgroundColor(active.entry.accent),
        children![(knob, theme::shading(theme::INK, theme::FAINT))],
    );
    let groove = Node::default().absolute().bottom(0).full_width().height(6);
    commands.spawn((
        Bar,
        Node::default().absolute().bottom(theme::STRIP).full_width().height(REACH),
        (layer::OVER_PLAY, Pickable::default(), observe(seek)),
        DespawnOnExit(Screen::Play),
        children![(groove, BackgroundColor(theme::RIM), children![fill])],
    ));
}

/// Goes to the moment that was clicked on the track.
fn seek(click: On<Pointer<events::Press>>, mut active: ResMut<ActiveGame>) {
    if let (Some(from_centre), Some((_, length))) =
        (click.hit.position, active.session.replay_progress())
    {
        active.session.seek(((from_centre.x + 0.5) * length as f32).round() as usize);
    }
}

fn control(
    mut press: ResMut<Press>,
    mut active: ResMut<ActiveGame>,
    mut playback: ResMut<Playback>,
    mut commands: Commands,
) {
    let Some((played, length)) = active.session.replay_progress() else { return };
    let skip = length.div_ceil(SKIPS);
    let moment = match press.action {
        Some(Action::Left) => Some(played.saturating_sub(skip)),
        Some(Action::Right) => Some(played + skip),
        Some(Action::Previous) => Some(played.saturating_sub(1)),
        Some(Action::Next) => Some(played + 1),
        Some(Action::Confirm) if played == length => Some(0),
        _ => None,
    };
    let sound = if let Some(moment) = moment {
        if press.is(Action::Previous) || press.is(Action::Next) {
            playback.hold();
        } else if press.is(Action::Confirm) && playback.is_held() {
            *playback = default();
        }
        active.session.seek(moment);
        &shell::MOVE
    } else if press.is(Action::Up) || press.is(Action::Down) {
        playback.change_speed(if press.is(Action::Up) { 1 } else { -1 });
        &shell::MOVE
    } else if press.is(Action::Confirm) {
        active.session.take_over();
        commands.write_message(Notice::good(TAKEN_OVER));
        &shell::CONFIRM
    } else if press.is(Action::Back) {
        commands.set_state(Screen::Replays);
        &shell::BACK
    } else {
        return;
    };
    commands.write_message(PlaySound(sound));
    *press = Press::default();
}

fn offer_hints(active: Res<ActiveGame>, playback: Res<Playback>, mut hints: ResMut<Hints>) {
    let Some((played, length)) = active.session.replay_progress() else { return };
    hints.set_task(
        format!("Replay, {}: {played} of {length}", playback.name()),
        active.entry.accent,
    );
    for (actions, label) in [(STEP, "Step"), (SPEED, "Speed")] {
        hints.offer(actions, label);
        hints.favour(actions);
    }
    hints.offer(&[Action::Left, Action::Right], "Skip");
    hints.offer(&[Action::Confirm], if played == length { "Again" } else { "Take over" });
    hints.offer(&[Action::Back], "Replays");
}

fn show(
    bar: Single<Entity, With<Bar>>,
    fill: Single<(&mut Fill, &mut Node)>,
    active: Res<ActiveGame>,
    time: Res<Time>,
    mut commands: Commands,
) {
    let Some((played, length)) = active.session.replay_progress() else {
        return commands.entity(*bar).despawn();
    };
    let (mut fill, mut node) = fill.into_inner();
    ease(&mut fill.0, played as f32 / length.max(1) as f32, 0.25, &time);
    node.width = percent(100.0 * fill.0);
}
