//! Keeps the game's time, and draws a chess clock on each face.

use bevy::app::Propagate;
use cozy_chess::Color as Army;
use flipside_rules::chess::clock::{Clock, keep_time};
use flipside_rules::chess::rules::{Chess, Termination};
use flipside_shell::active_game::Advance;
use flipside_shell::input::ReadInput;
use flipside_shell::wipe::MACHINE_LAYER;

use super::{DRAW, Table, scoresheet, sounds};
use crate::prelude::*;

const ON_SCORESHEET: Vec2 = vec2(scoresheet::PANEL.x, scoresheet::PANEL.y + 282.0);
/// On the Spectrum's case, clear of its keys.
const ON_SPECTRUM: Vec2 = vec2(496.0, -12.0);
/// From the middle of the case to the middle of a window.
const WINDOW_X: f32 = 60.5;
/// With so few seconds left, the time turns red and ticks.
const HURRY: u64 = 10;
const GRACE_SECONDS: f32 = 1.5;

#[derive(Component)]
struct Digits(Army);

pub(super) fn plugin(app: &mut App) {
    let playing = || resource_exists::<Table>.and_then(in_state(Overlay::None));
    app.add_systems(FixedUpdate, run.after(Advance).run_if(playing()))
        .add_systems(PreUpdate, drop_late_press.after(ReadInput).run_if(playing()))
        .add_systems(Update, write.in_set(DRAW));
}

fn run(mut active: ResMut<ActiveGame>) {
    if let Some(session) = active.of_mut::<Chess>() {
        keep_time(session);
    }
}

/// A player whose flag falls is hurrying to move, and that button now means Play again.
fn drop_late_press(table: Res<Table>, mut press: ResMut<Press>) {
    let has_fallen = matches!(table.game.termination(), Some(Termination::OutOfTime(_)));
    if has_fallen && table.since_end < GRACE_SECONDS && press.is(Action::Confirm) {
        *press = Press::default();
    }
}

pub(super) fn observe(
    active: Res<ActiveGame>,
    mut table: ResMut<Table>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let before = std::mem::replace(&mut table.clock, active.of::<Chess>().and_then(Clock::read));
    if let (Some(before), Some(now)) = (before, table.clock)
        && let Some(side) = now.running
        && now.seconds(side) < before.seconds(side).min(HURRY + 1)
    {
        // The clock stands beside both faces, so it is heard with either.
        sounds.write(PlaySound(&sounds::TICK));
    }
}

pub(super) fn spawn(mut commands: Commands, mut art: Art) {
    for (place, face) in [(ON_SCORESHEET, Face::Remake), (ON_SPECTRUM, Face::Machine)] {
        let show = |table: &Table, case: &mut AnimatedSprite| case.show_if(table.clock.is_some());
        let mut case =
            commands.spawn((animated(show), art.sprite("chess/clock"), staged(place, 6.0)));
        case.insert_if(Propagate(MACHINE_LAYER), || face == Face::Machine);
        case.with_children(|case| {
            for (army, x) in Army::ALL.into_iter().zip([-WINDOW_X, WINDOW_X]) {
                let behind = Transform::from_xyz(x, 0.0, -0.1);
                case.spawn((plunge(army), art.sprite("chess/plunger"), behind));
                case.spawn((Digits(army), Type::Heading.sprite("", theme::INK), at(x + 13.0, 0.0)));
                let fall = move |table: &Table, flag: &mut AnimatedSprite| {
                    flag.show_if(table.clock.is_some_and(|clock| clock.seconds(army) == 0));
                };
                case.spawn((animated(fall), art.sprite("chess/flag"), at(x - 40.0, 0.0)));
            }
        });
    }
}

fn plunge(army: Army) -> impl Bundle {
    let is_running = move |table: &Table| table.clock.is_some_and(|it| it.running == Some(army));
    eased(0.12, is_running, |raised, plunger| plunger.place.translation.y = 21.0 + 7.0 * raised)
}

fn write(table: Res<Table>, mut digits: Query<(&Digits, &mut Text2d, &mut TextColor)>) {
    let Some(clock) = table.clock else { return };
    for (&Digits(army), mut text, mut color) in &mut digits {
        let seconds = clock.seconds(army);
        theme::rewrite(&mut text, &flipside_core::medals::clock(seconds as u32));
        color.set_if_neq(TextColor(match clock.running {
            _ if seconds <= HURRY => theme::BAD,
            Some(side) if side == army => theme::AMBER,
            _ => theme::FAINT,
        }));
    }
}
