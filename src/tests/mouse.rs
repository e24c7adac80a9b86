//! What a script cannot do with a mouse: drag, and move about within one frame.

use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowEvent;
use flipside_remakes::{chess, guess};
use flipside_rules::guess::rules::Guess;
use flipside_shell::active_game::ActiveGame;
use flipside_shell::games::GameEntry;
use flipside_shell::settings::Settings;
use flipside_shell::states::{Overlay, Screen};

use super::HeadlessApp;
use Hand::{Down, To, Up};

#[derive(Clone, Copy)]
enum Hand {
    /// Moves to this pixel.
    To(u16, u16),
    Down,
    Up,
}

fn start(game: Option<&'static GameEntry>) -> HeadlessApp {
    let mut app = HeadlessApp::new(game, 3);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    in_one_frame(&mut app, &[]);
    app
}

/// Does all this between two frames, and then waits half a second.
fn in_one_frame(app: &mut HeadlessApp, moves: &[Hand]) {
    let (window, button) = (app.window, MouseButton::Left);
    for &hand in moves {
        let event: WindowEvent = match hand {
            To(x, y) => {
                CursorMoved { window, position: vec2(x.into(), y.into()), delta: None }.into()
            }
            Down => MouseButtonInput { window, button, state: ButtonState::Pressed }.into(),
            Up => MouseButtonInput { window, button, state: ButtonState::Released }.into(),
        };
        app.world_mut().write_message(event);
    }
    for _ in 0..30 {
        app.update();
    }
}

#[test]
fn a_click_in_a_menu_acts_where_it_was_made() {
    let mut app = start(None);
    let (museum, originals) = (To(560, 614), To(720, 614));
    in_one_frame(&mut app, &[museum, Down, Up, originals]);
    assert_eq!(*app.world().resource::<State<Screen>>(), Screen::Museum);
}

#[test]
fn clicks_in_a_remake_act_where_they_were_made() {
    let mut app = start(Some(&guess::ENTRY));
    let (six, two, top) = (To(579, 414), To(739, 298), To(640, 226));
    in_one_frame(&mut app, &[six, Down, Up, two, Down, Up, top]);
    let session = app.world().resource::<ActiveGame>().of::<Guess>().unwrap();
    let tried: Vec<_> = session.game().tries().iter().map(|(digit, _)| digit.value()).collect();
    assert_eq!(tried, [6, 2]);
}

#[test]
fn a_chess_piece_is_dropped_where_it_was_let_go() {
    let mut app = start(Some(&chess::ENTRY));
    let (e2, e4, elsewhere) = (To(534, 470), To(530, 372), To(300, 250));
    in_one_frame(&mut app, &[e2, Down, e4, Up, elsewhere]);
    let report = app.world().resource::<ActiveGame>().session.report();
    assert_eq!(report["remake"]["moves"][0], "e2e4");
}

#[test]
fn a_button_that_opened_an_overlay_works_again() {
    let mut app = start(None);
    for _ in 0..2 {
        in_one_frame(&mut app, &[To(1030, 614), Down]);
        in_one_frame(&mut app, &[Up]);
        assert_eq!(*app.world().resource::<State<Overlay>>(), Overlay::Settings);
        app.world_mut().resource_mut::<NextState<Overlay>>().set(Overlay::None);
        in_one_frame(&mut app, &[]);
    }
}

#[test]
fn a_slider_keeps_under_the_mouse_at_any_interface_scale() {
    for scale in [1.0, 1.2] {
        let mut app = start(None);
        app.world_mut().resource_mut::<Settings>().interface_scale = scale;
        in_one_frame(&mut app, &[To(1030, 614), Down, Up]);
        // The master volume's track, as the panel has it before it grows about its centre.
        let along = |fraction: f32| {
            let centre = vec2(640.0, 332.0);
            let pixel = centre + (vec2(660.0 + 340.0 * fraction, 188.0) - centre) * scale;
            To(pixel.x as u16, pixel.y as u16)
        };
        for (moves, volume) in [
            ([along(0.2), Down], 0.2),
            ([along(0.5), along(0.7)], 0.7),
            ([along(0.6), Up], 0.6),
            ([along(0.9), along(0.1)], 0.6),
        ] {
            in_one_frame(&mut app, &moves);
            assert_eq!(app.world().resource::<Settings>().volumes.master, volume, "at {scale}");
        }
    }
}
