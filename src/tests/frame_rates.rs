//! The whole app, stepped at several frame rates with the same timed input.

use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowEvent;
use flipside_core::flip::{AnySession, Game};
use flipside_remakes::blast::ENTRY;
use flipside_rules::blast::rules::{Blast, Pace, Position};
use flipside_rules::blast::style::Run;
use flipside_shell::active_game::ActiveGame;

use super::HeadlessApp;

/// Input comes on sixths of a second, which are the edges of frames at all three rates.
const BEATS_A_SECOND: u64 = 6;
/// The countdown, and 300 ticks.
const SECONDS: u64 = 8;

/// Taps within one frame, and holds of half a second, from the end of the countdown.
fn strokes(beat: u64) -> Vec<(KeyCode, ButtonState)> {
    use {ButtonState::*, KeyCode::*};
    let (one, other) = if beat % 22 < 11 { (ArrowUp, ArrowDown) } else { (ArrowDown, ArrowUp) };
    match beat % 11 {
        _ if beat < 22 => vec![],
        0 | 1 | 9 => vec![(one, Pressed), (one, Released)],
        3 => vec![(other, Pressed)],
        6 => vec![(other, Released)],
        _ => vec![],
    }
}

fn play_at(rate: u64) -> (Position, Run) {
    let mut app = HeadlessApp::new(Some(&ENTRY), 1);
    let window = app.window;
    let mut active = app.world_mut().resource_mut::<ActiveGame>();
    let session = active.of_mut::<Blast>().unwrap();
    session.profile_mut().pace = Pace::Original;
    // A newcomer would be kept waiting by the card that explains the game.
    session.profile_mut().given_up = 1;
    session.restart();
    while !session.is_settled() {
        session.step();
    }
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)).update();

    let frames_a_beat = rate / BEATS_A_SECOND;
    let time_at = |frame| Duration::from_nanos(frame * 1_000_000_000 / rate);
    for frame in 0..SECONDS * rate {
        let due = (frame % frames_a_beat == 0).then(|| strokes(frame / frames_a_beat));
        for (key_code, state) in due.into_iter().flatten() {
            let logical_key =
                if key_code == KeyCode::ArrowUp { Key::ArrowUp } else { Key::ArrowDown };
            let stroke =
                KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
            app.world_mut().write_message(WindowEvent::from(stroke));
        }
        let length = time_at(frame + 1) - time_at(frame);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
    }
    let session = app.world().resource::<ActiveGame>().of::<Blast>().unwrap();
    (session.game().position(), session.game().style.run.clone())
}

#[test]
fn a_game_is_the_same_at_30_60_and_144_frames_a_second() {
    let (position, run) = play_at(60);
    let moves = (2..position.frame).filter(|&frame| run.lane_at(frame) != run.lane_at(frame + 1));
    assert!(moves.count() > 10 && position.frame > 290, "{position:?}");
    for rate in [30, 144] {
        assert_eq!(play_at(rate), (position, run.clone()), "at {rate}");
    }
}
