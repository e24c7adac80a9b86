//! Resigning, agreeing a draw, and the clock.

use cozy_chess::Color;

use super::{DEFINITION, set_up};
use crate::chess::clock::{Clock, TimeControl, keep_time};
use crate::chess::engine::{DrawAnswer, answer_draw};
use crate::chess::notation;
use crate::chess::rules::{Chess, Event, Level, Players, Side, Termination};
use crate::testing::*;

const RESIGN: Event = Event::End(Termination::Resigned(Side::White));
const DRAW: Event = Event::End(Termination::DrawAgreed);
const BULLET: Event = Event::Clock(Some(TimeControl::new(1, 2)));
const TWO: Event = Event::Players(Players { computer: None, level: Level::Casual });

fn play(session: &mut Session<Chess>, uci: &str) {
    session.make_menu_move(Event::Move(uci.into()));
}

fn pass_seconds(session: &mut Session<Chess>, seconds: u32) {
    for _ in 0..seconds * FRAMES_PER_SECOND {
        session.step();
        keep_time(session);
    }
}

fn seconds(session: &Session<Chess>) -> [u64; 2] {
    let clock = Clock::read(session).unwrap();
    Color::ALL.map(|side| clock.seconds(side))
}

#[test]
fn after_a_resignation_neither_face_moves_even_if_the_computer_was_to() {
    for face in [Face::Remake, Face::Machine] {
        let mut session = begin::<Chess>(face, None);
        play(&mut session, "e2e4");
        session.make_menu_move(RESIGN);
        for _ in 0..3 {
            type_text(&mut session, "\nq\nulc");
            session.make_move(Event::Undo(1));
            session.make_move(TWO);
            wait(&mut session, 200);
            assert_eq!((agreed_events(&mut session), session.game().result()), (2, "0-1"));
            session.flip();
        }
        assert_eq!((session.profile().lost, session.game().take_back()), (1, None));
        assert!(notation::pgn(session.game()).ends_with("1. e4 {White resigns} 0-1\n"));
    }
}

#[test]
fn the_spectrum_begins_another_game_after_a_resignation_and_thinks_again() {
    let mut session = begin::<Chess>(Face::Machine, None);
    let players = Players { computer: Some(Side::White), level: Level::Beginner };
    session.make_menu_move(Event::Players(players));
    settle(&mut session);
    session.make_menu_move(RESIGN);
    assert!(!session.is_over(), "nobody resigns for the computer");
    session.make_menu_move(Event::End(Termination::Resigned(Side::Black)));
    settle(&mut session);
    type_text(&mut session, "n");
    assert_eq!((agreed_events(&mut session), session.game().moves().len()), (2, 1));
    assert_eq!((session.is_over(), session.profile().lost), (false, 1));
}

#[test]
fn a_rewind_takes_a_resignation_back_and_the_spectrum_plays_on() {
    let mut session = begin::<Chess>(Face::Machine, None);
    session.make_menu_move(RESIGN);
    settle(&mut session);
    session.set_rewinding(true);
    session.set_rewinding(false);
    settle(&mut session);
    type_text(&mut session, "\nq\n");
    assert_eq!((agreed_events(&mut session), session.is_over()), (2, false));
}

#[test]
fn the_computer_draws_when_it_is_lost_or_late_in_a_level_game() {
    for (fen, answer) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", DrawAnswer::TooEarly),
        ("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", DrawAnswer::Accepts),
        ("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1", DrawAnswer::Accepts),
        ("r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 40", DrawAnswer::Accepts),
        ("r5k1/5ppp/8/8/8/7P/5PP1/6K1 w - - 0 40", DrawAnswer::StandsBetter),
    ] {
        let mut session = begin::<Chess>(Face::Remake, None);
        session.make_move(set_up(fen, ""));
        assert_eq!(answer_draw(session.game()), Some(answer), "{fen}");
        session.make_move(DRAW);
        let result = if answer == DrawAnswer::Accepts { "1/2-1/2" } else { "*" };
        assert_eq!(session.game().result(), result, "{fen}");
        agreed_events(&mut session);
    }
}

#[test]
fn the_clock_runs_on_either_face_through_a_resume_and_back_in_a_rewind() {
    let mut session = begin::<Chess>(Face::Remake, None);
    session.make_move(TWO);
    session.make_move(BULLET);
    pass_seconds(&mut session, 3);
    play(&mut session, "e2e4");
    pass_seconds(&mut session, 10);
    assert_eq!(seconds(&session), [60, 50]);
    session.flip();
    play(&mut session, "e7e5");
    // Under a menu the Spectrum draws that move, in nobody's time.
    (0..200).for_each(|_| session.finish_move());
    assert_eq!(seconds(&session), [60, 52]);
    pass_seconds(&mut session, 20);
    session.resume();
    assert_eq!(seconds(&session), [40, 52]);
    pass_seconds(&mut session, 45);
    assert_eq!((seconds(&session), session.game().result()), ([0, 52], "0-1"));
    assert_eq!(agreed_events(&mut session), 5);
    let pgn = notation::pgn(session.game());
    assert!(pgn.contains("[TimeControl \"60+2\"]") && pgn.contains("time forfeit"), "{pgn}");
    assert!(notation::read(&pgn).is_ok());
    session.set_rewinding(true);
    session.set_rewinding(false);
    assert_eq!((seconds(&session), session.is_over()), ([60, 52], false));
}

#[test]
fn a_fallen_flag_is_a_loss_and_the_next_game_has_the_same_clock() {
    let mut session = begin::<Chess>(Face::Remake, None);
    session.make_move(BULLET);
    play(&mut session, "e2e4");
    pass_seconds(&mut session, 62);
    assert_eq!(
        (session.game().headline(), session.profile().lost),
        ("Black wins on time".into(), 1)
    );
    session.resume();
    pass_seconds(&mut session, 2);
    assert_eq!((seconds(&session), session.game().is_assisted()), ([60, 60], false));
    session.make_move(Event::Clock(None));
    session.restart();
    pass_seconds(&mut session, 1);
    assert_eq!(Clock::read(&session), None);
}

#[test]
fn a_bare_king_draws_on_time_and_a_win_on_time_is_no_best() {
    let flag = |side| Event::End(Termination::OutOfTime(side));
    let game: Chess = played([set_up("7k/8/8/8/8/8/8/KR6 w - - 0 1", ""), flag(Side::White)]);
    assert_eq!(game.result(), "1/2-1/2");
    let mut session = begin::<Chess>(Face::Remake, None);
    play(&mut session, "e2e4");
    session.make_move(flag(Side::Black));
    assert_eq!((session.profile().won, session.profile().best_level), (1, None));
}

#[test]
fn a_timed_game_that_was_resigned_is_replayed_on_both_faces() {
    check_replay(&DEFINITION, "format-3/replays/kept/chess-1798753539084-0001.flipside");
}
