//! What the programs do at the pins: their buttons, their display and their sound.

use flipside_emulation::machines::SAMPLE_RATE;

use super::{dial_secret, in_each_edition, original, press, tap};
use crate::hilo::rules::HiLo;
use crate::testing::*;

/// Each corner button, with the pitch and the length of its tone under Parallax's interpreter.
const TONES: [(Key, f32, f32); 4] = [
    (Key::Up, 972.0, 0.206),
    (Key::Down, 782.0, 0.256),
    (Key::Right, 866.0, 0.231),
    (Key::Left, 712.0, 0.281),
];

fn started(listing: Option<&Source>) -> TestSession<HiLo> {
    let mut session = begin(Face::Machine, listing);
    tap(&mut session, Key::Enter);
    wait(&mut session, 20);
    session
}

fn shown(session: &Session<HiLo>) -> String {
    session.machine().text().unwrap().concat()
}

/// Each different thing that the display shows in so many frames, for five of them at least.
fn watch(session: &mut Session<HiLo>, frames: u32) -> Vec<String> {
    let step = |_| {
        session.step();
        shown(session)
    };
    let all: Vec<_> = (0..frames).map(step).collect();
    all.chunk_by(PartialEq::eq).filter(|run| run.len() >= 5).map(|run| run[0].clone()).collect()
}

/// Taps a button, and gives the hertz and the seconds of what is heard, from its rising edges.
fn hear(session: &mut Session<HiLo>, key: Key) -> (f32, f32) {
    for stroke in [Stroke::Down(key), Stroke::Up(key)] {
        session.send_stroke(stroke);
    }
    let mut samples = Vec::new();
    for _ in 0..30 {
        session.step();
        samples.extend(session.take_sound());
    }
    let mut rises: Vec<_> =
        (2..samples.len()).filter(|&at| samples[at] - samples[at - 2] > 0.15).collect();
    rises.dedup_by(|later, earlier| *later - *earlier < 10);
    let seconds = (rises[rises.len() - 1] - rises[0]) as f32 / SAMPLE_RATE as f32;
    ((rises.len() - 1) as f32 / seconds, seconds)
}

fn assert_near(measured: f32, expected: f32) {
    println!("{measured} for {expected}");
    assert!((measured / expected - 1.0).abs() < 0.02, "{measured} is not within 2% of {expected}");
}

#[needs(HILO_SPIN)]
#[test]
fn the_originals_tones_have_their_pitch_and_length() {
    let mut session = started(Some(&original()));
    for (key, hertz, seconds) in TONES {
        let heard = hear(&mut session, key);
        assert_near(heard.0, hertz);
        assert_near(heard.1, seconds);
    }
}

#[test]
fn the_house_edition_keeps_the_originals_pitches() {
    let mut session = started(None);
    for (key, hertz, _) in TONES {
        assert_near(hear(&mut session, key).0, hertz);
    }
}

fn a_press_inside_a_tone_is_lost_except_in_the_house_edition(listing: Option<&Source>) {
    let mut session = started(listing);
    press(&mut session, Key::Up, 2);
    wait(&mut session, 2);
    tap(&mut session, Key::Right);
    assert_eq!(session.game().dial().value(), if listing.is_some() { 10 } else { 11 });
}
in_each_edition!(a_press_inside_a_tone_is_lost_except_in_the_house_edition);

fn a_held_corner_repeats_but_neither_enter_nor_the_button_that_starts(listing: Option<&Source>) {
    let mut session = begin::<HiLo>(Face::Machine, listing);
    press(&mut session, Key::Up, 60);
    assert_eq!(agreed_events(&mut session), 1);
    press(&mut session, Key::Enter, 60);
    assert_eq!(agreed_events(&mut session), 2);
    press(&mut session, Key::Right, 60);
    assert_eq!(agreed_events(&mut session) - 2, usize::from(session.game().dial().value()));
    assert!((4..=7).contains(&session.game().dial().value()));
}
in_each_edition!(a_held_corner_repeats_but_neither_enter_nor_the_button_that_starts);

fn the_display_attracts_hints_and_blinks_for_a_win(listing: Option<&Source>) {
    let mut session = begin::<HiLo>(Face::Machine, listing);
    assert_eq!(watch(&mut session, 180), ["Hi", "Lo", "Hi"]);
    tap(&mut session, Key::Enter);
    press(&mut session, Key::Enter, 2);
    assert_eq!(watch(&mut session, 90), ["Hi", "00"]);
    tap(&mut session, Key::Left);
    press(&mut session, Key::Enter, 2);
    assert_eq!(watch(&mut session, 90), ["Lo", "99"]);

    dial_secret(&mut session);
    tap(&mut session, Key::Enter);
    // Behind the remake, too.
    session.flip();
    settle(&mut session);
    let mut blinks = watch(&mut session, 120);
    blinks.sort();
    blinks.dedup();
    assert_eq!(blinks, ["", &format!("{:02}", session.game().position().secret)]);
}
in_each_edition!(the_display_attracts_hints_and_blinks_for_a_win);

#[test]
fn the_house_editions_segments_fade_out() {
    let mut session = started(None);
    session.type_key(Key::Right);
    let light = |_| {
        session.step();
        session.machine().pictures()[0].pixels.iter().map(|pixel| u32::from(pixel[0])).sum::<u32>()
    };
    let lights: Vec<_> = (0..12).map(light).collect();
    assert!(lights.windows(2).filter(|pair| pair[1] < pair[0]).count() >= 7, "{lights:?}");
}

#[test]
fn in_fog_a_try_is_made_where_its_hint_can_be_seen() {
    let fog = HiLo::COURSES.iter().find(|course| course.challenge.id == "hilo-fog").unwrap();
    let ((_folder, store), options) =
        (temporary_store(), SessionOptions { seed: Some(1), ..REPEATABLE });
    let mut session = Session::challenge(&store, options, fog, false);
    session.make_move(crate::hilo::rules::Move::Enter);
    assert!(session.is_dark() && session.game().tries().is_empty());
    session.flip();
    settle(&mut session);
    session.type_key(Key::Enter);
    assert!(watch(&mut session, 45).contains(&"Hi".to_owned()));
}
