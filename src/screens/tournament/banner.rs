//! The tab that hangs over a game during a turn: the player, the clock, the flips and the score.

use flipside_core::tournament::Stage;
use flipside_shell::prelude::*;

use super::parts::{SEATS, token};
use super::{ActiveTurn, sounds};

const HURRY_SECONDS: u32 = 10;

/// The referee's banner, and how far it has swollen to be noticed.
#[derive(Component)]
struct Banner(f32);

#[derive(Component)]
struct Clock;

#[derive(Component)]
struct Announcement;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn.run_if(resource_exists::<ActiveTurn>))
        .add_systems(
            Update,
            (show_time, announce).in_set(FrameSet::Present).run_if(resource_exists::<ActiveTurn>),
        );
}

fn spawn(mut commands: Commands, turn: Res<ActiveTurn>, mut art: Art) {
    let seat = &SEATS[turn.seat];
    let layout = Node { padding: UiRect::new(px(5), px(16), px(3), px(3)), ..theme::row(10.0) };
    let contents = children![
        token(&mut art, turn.seat, 30.0),
        Type::Label.node(seat.name, seat.color),
        (Clock, Type::Label.node("", theme::INK)),
        (Announcement, Type::Label.node("", theme::AMBER)),
    ];
    commands.spawn((
        Node { height: Val::Auto, padding: UiRect::top(px(4)), ..theme::whole_window() },
        DespawnOnExit(Screen::Play),
        children![(Banner(0.0), theme::panel(layout, 20.0), contents)],
    ));
}

fn show_time(
    turn: Res<ActiveTurn>,
    clock: Single<(&mut Text, &mut TextColor, &mut Node), With<Clock>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let (mut text, mut color, mut layout) = clock.into_inner();
    let seconds = turn.referee.seconds_left();
    let is_late = seconds <= HURRY_SECONDS;
    if text.set_if_neq(Text(flipside_core::medals::clock(seconds))) {
        // Digits differ in width, and the tab must not twitch with them.
        layout.width = px(48);
        color.0 = if is_late { theme::BAD } else { theme::INK };
        if is_late {
            sounds.write(PlaySound(&sounds::TICK));
        }
    }
}

fn announce(
    turn: Res<ActiveTurn>,
    banner: Single<(&mut Banner, &mut UiTransform, &mut BorderColor)>,
    announcement: Single<(&mut Text, &mut Node), With<Announcement>>,
    active: Res<ActiveGame>,
    time: Res<Time>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let stage = turn.referee.stage();
    let (words, swell) = match &stage {
        Stage::Playing | Stage::Ending => (String::new(), 0.0),
        Stage::FlipAhead => ("Flip ahead".to_owned(), 0.3),
        Stage::Flipping => ("Flip!".to_owned(), 1.0),
        Stage::Over(score) => (format!("{}:  {} points", score.words, score.points), 1.0),
    };
    let (mut text, mut layout) = announcement.into_inner();
    if text.set_if_neq(Text(words)) && matches!(stage, Stage::FlipAhead | Stage::Flipping) {
        sounds.write(PlaySound(&sounds::WARNING));
    }
    let display = if text.0.is_empty() { Display::None } else { Display::Flex };
    layout.reborrow().map_unchanged(|layout| &mut layout.display).set_if_neq(display);

    let (mut banner, mut place, mut border) = banner.into_inner();
    ease(&mut banner.0, swell, 0.2, &time);
    // It grows, and goes to the middle, only when the game stands still, and has nothing for it to hide.
    let growth = (banner.0 - 0.3).max(0.0);
    place.scale = Vec2::splat(1.0 + 0.5 * growth);
    let aside = active.entry.rules.briefing().tab_x * (1.0 - growth / 0.7);
    place.translation = Val2::px(aside, 24.0 * growth);
    *border = BorderColor::all(theme::RIM.mix(&theme::AMBER, (banner.0 / 0.3).min(1.0)));
}
