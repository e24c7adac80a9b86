//! The board's sounds: felted wood on wood, and a slow piano in the next room.

use flipside_shell::audio::{Sound, Voice, note};

use super::men::FALL;
use super::table::FLIGHT_SECONDS;
use crate::kit::melody;

pub(super) static ALL: &[&Sound] = &[
    &STEP, &LIFT, &PUT_BACK, &PLACE, &CAPTURE, &CASTLE, &REFUSED, &TURN, &UNDO, &HINT, &CHECK,
    &PROMOTE, &VICTORY, &DEFEAT, &DRAW, &TICK, &MUSIC,
];

pub(super) static STEP: Sound = Sound::effect("next square", 0.07, 0.0, || {
    vec![Voice::noise(2100.0, 0.025), Voice::sine(620.0, 0.04).gain(0.5)]
});

pub(super) static LIFT: Sound = Sound::effect("lift piece", 0.13, 0.1, || {
    vec![brush(900.0, 2000.0, 0.08), Voice::sine(420.0, 0.09).glide(560.0).gain(0.35)]
});

pub(super) static PUT_BACK: Sound =
    Sound::effect("put back", 0.15, 0.1, || knock(0.08, 230.0, 1.0));

pub(super) static PLACE: Sound = Sound::effect("place piece", 0.3, 0.12, || knock(0.0, 190.0, 1.0));

pub(super) static CAPTURE: Sound = Sound::effect("take piece", 0.34, 0.15, || {
    [knock(0.0, 560.0, 0.8), knock(0.035, 175.0, 1.0), knock(0.27, 130.0, 0.4)].concat()
});

pub(super) static CASTLE: Sound = Sound::effect("castle", 0.3, 0.12, || {
    [knock(0.0, 170.0, 1.0), knock(0.08, 215.0, 0.9)].concat()
});

pub(super) static REFUSED: Sound = Sound::effect("no such move", 0.15, 0.1, || {
    [knock(0.0, 140.0, 1.0), knock(0.1, 115.0, 0.9)].concat()
});

pub(super) static TURN: Sound = Sound::effect("turn board", 0.08, 0.1, || {
    vec![brush(350.0, 800.0, 0.3).pan(-0.3), brush(700.0, 400.0, 0.3).at(0.05).pan(0.3)]
});

pub(super) static UNDO: Sound = Sound::effect("take back", 0.16, 0.15, || {
    [vec![brush(1800.0, 600.0, 0.25)], knock(FLIGHT_SECONDS, 210.0, 0.8)].concat()
});

pub(super) static HINT: Sound = Sound::effect("advice", 0.13, 0.3, || chimes(&[81, 88], 0.09));

pub(super) static CHECK: Sound = Sound::effect("check", 0.18, 0.3, || {
    [chimes(&[74, 80], 0.1), phrase(&[50], 0.0, 0.0)].concat()
});

pub(super) static PROMOTE: Sound =
    Sound::effect("promote", 0.2, 0.35, || chimes(&[74, 78, 81, 86, 90], 0.06));

pub(super) static VICTORY: Sound = Sound::effect("mate given", 0.3, 0.35, || {
    [topple(), phrase(&[50, 57, 62, 66, 69, 74, 78], 0.85, 0.09)].concat()
});

pub(super) static DEFEAT: Sound = Sound::effect("mate taken", 0.28, 0.35, || {
    [topple(), phrase(&[69, 65, 62, 57, 50, 38], 0.85, 0.2)].concat()
});

pub(super) static DRAW: Sound =
    Sound::effect("drawn game", 0.2, 0.35, || phrase(&[50, 57, 64, 69], 0.15, 0.16));

pub(super) static TICK: Sound = Sound::effect("clock tick", 0.14, 0.1, || {
    [knock(0.0, 880.0, 1.0), knock(0.03, 660.0, 0.4)].concat()
});

const BEAT: f32 = 0.9;

/// Eight bars of three in D minor: broken chords under a sparse tune.
pub(super) static MUSIC: Sound = Sound {
    name: "board music",
    peak: 0.09,
    room: 0.5,
    loop_seconds: Some(24.0 * BEAT),
    voices: || {
        const BARS: [([u8; 4], [u8; 2]); 8] = [
            ([38, 50, 57, 65], [69, 74]),
            ([34, 53, 58, 62], [77, 76]),
            ([41, 53, 57, 60], [72, 69]),
            ([36, 52, 55, 62], [67, 76]),
            ([43, 50, 58, 65], [74, 70]),
            ([41, 50, 57, 64], [69, 65]),
            ([40, 50, 55, 58], [67, 70]),
            ([33, 52, 57, 61], [69, 64]),
        ];
        let bar = |(number, (chord, tune)): (usize, ([u8; 4], [u8; 2]))| {
            let start = 3.0 * BEAT * number as f32;
            let left =
                phrase(&chord, start, BEAT / 2.0).into_iter().map(|key| key.gain(0.6).pan(-0.3));
            left.chain(phrase(&tune, start, 2.0 * BEAT).into_iter().map(|key| key.pan(0.3)))
        };
        BARS.into_iter().enumerate().flat_map(bar).collect()
    },
};

/// A weighted piece on a hollow board.
fn knock(at: f32, hz: f32, gain: f32) -> Vec<Voice> {
    let layers = [
        Voice::sine(hz, 0.11).glide(hz * 0.8),
        Voice::sine(hz * 2.7, 0.06).gain(0.6),
        Voice::sine(hz * 5.1, 0.03).gain(0.35),
        Voice::noise(hz * 7.0, 0.025).gain(0.9),
    ];
    layers.map(|voice| voice.at(at).gain(gain)).into()
}

/// The king hits the board where its bouncing curve does, counted from the mating move's landing.
fn topple() -> Vec<Voice> {
    let hit = |(along, gain): (f32, f32)| {
        knock(
            FALL[0] - FLIGHT_SECONDS + along * (FALL[1] - FALL[0]),
            260.0 - 100.0 * gain,
            3.0 * gain,
        )
    };
    [(0.36, 1.0), (0.73, 0.5), (0.9, 0.25), (1.0, 0.1)].into_iter().flat_map(hit).collect()
}

fn brush(from_hz: f32, to_hz: f32, seconds: f32) -> Voice {
    Voice::noise(from_hz, seconds).glide(to_hz).swell(seconds / 2.0).gain(0.5)
}

fn chimes(pitches: &[u8], gap: f32) -> Vec<Voice> {
    melody(pitches, gap, |pitch| Voice::bell(note(pitch), 0.9))
}

/// A soft piano, whose higher partials die first.
fn phrase(pitches: &[u8], start: f32, gap: f32) -> Vec<Voice> {
    melody(pitches, gap, |pitch| {
        [(1.0, 1.0), (2.0, 0.35), (3.0, 0.1)].map(|(partial, gain)| {
            Voice::sine(note(pitch) * partial, 2.8 / partial).swell(0.008).at(start).gain(gain)
        })
    })
}

#[test]
fn the_boards_sounds_are_clean() {
    ALL.iter().for_each(|sound| sound.assert_clean());
}
