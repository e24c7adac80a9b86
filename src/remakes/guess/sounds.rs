//! The vault's sounds: steel, brass and a slow walking bass.

use std::cmp::Ordering;

use flipside_rules::guess::rules::Phase;

use super::door::SWING_START;
use crate::prelude::*;

pub(super) static ALL: &[&Sound] =
    &[&TICK, &SWITCH, &STUCK, &TOO_LOW, &TOO_HIGH, &MISS, &OPEN, &ALARM, &RELOCK, &MUSIC];

/// In the dark there is no verdict.
pub(super) fn for_guess(phase: Phase, verdict: Option<Ordering>) -> &'static Sound {
    match (phase, verdict) {
        (Phase::Won, _) => &OPEN,
        (Phase::Lost, _) => &ALARM,
        (_, Some(Ordering::Less)) => &TOO_LOW,
        (_, Some(_)) => &TOO_HIGH,
        (_, None) => &MISS,
    }
}

pub(super) static TICK: Sound =
    Sound::effect("dial", 0.13, 0.0, || [tick(0.0, 1.0), tick(0.028, 0.45)].concat());

pub(super) static SWITCH: Sound = Sound::effect("switch", 0.16, 0.1, || {
    [&tick(0.0, 0.6)[..], &tick(0.05, 1.0), &[Voice::sine(320.0, 0.06).at(0.05)]].concat()
});

pub(super) static STUCK: Sound = Sound::effect("stuck", 0.16, 0.1, || {
    [0.0, 0.07, 0.14]
        .map(|at| [Voice::noise(900.0, 0.03).at(at), Voice::sine(170.0, 0.06).at(at)])
        .concat()
});

// Each hint's two notes go the way that the next guess should.
static TOO_LOW: Sound = Sound::effect("too low", 0.34, 0.3, || miss([69, 74]));
static TOO_HIGH: Sound = Sound::effect("too high", 0.34, 0.3, || miss([69, 62]));
static MISS: Sound = Sound::effect("miss", 0.34, 0.3, || miss([57, 57]));

static OPEN: Sound = Sound::effect("open", 0.42, 0.35, || {
    let mut voices = clunk(0.0, 0.7).to_vec();
    for bolt in 0..10 {
        let (at, pan) = (0.3 + 0.028 * bolt as f32, (bolt as f32 * 0.63).cos() * 0.7);
        voices.extend(tick(at, 0.7).map(|voice| voice.pan(pan)));
    }
    voices.extend(clunk(SWING_START, 1.0));
    voices
        .push(Voice::noise(260.0, 0.8).glide(90.0).swell(0.3).at(SWING_START).gain(1.6).pan(-0.4));
    for (step, pitch) in [62, 66, 69, 74, 78, 81].into_iter().enumerate() {
        let at = 1.0 + 0.075 * step as f32;
        voices.extend(Voice::bell(note(pitch), 1.6).map(|voice| voice.at(at).gain(0.35)));
        voices.push(Voice::reed(note(pitch - 12), 1.8).swell(0.4).at(1.0).gain(0.14));
    }
    for coin in 0..18 {
        let (at, pan) = (1.4 + 1.3 * scatter(coin, 0), 1.6 * scatter(coin, 1) - 0.8);
        let chink = Voice::bell(2300.0 + 1300.0 * scatter(coin, 2), 0.2);
        voices.extend(chink.map(|voice| voice.at(at).pan(pan).gain(0.13)));
    }
    voices
});

static ALARM: Sound = Sound::effect("alarm", 0.42, 0.35, || {
    let mut voices = [clunk(0.0, 0.8), clunk(0.5, 1.4), clunk(0.68, 0.5)].concat();
    voices.push(Voice::noise(700.0, 0.05).glide(2400.0).swell(0.38).at(0.1).gain(0.5));
    for whoop in 0..3 {
        let (at, fading) = (0.55 + 0.62 * whoop as f32, 1.0 - 0.25 * whoop as f32);
        for (hz, pan) in [(330.0, -0.5), (334.0, 0.5)] {
            voices.push(
                Voice::reed(hz, 0.3)
                    .glide(hz * 2.0)
                    .swell(0.35)
                    .at(at)
                    .pan(pan)
                    .gain(0.55 * fading),
            );
        }
    }
    voices
});

pub(super) static RELOCK: Sound = Sound::effect("relock", 0.28, 0.3, || {
    let spin = (0..6).flat_map(|click| tick(0.04 * click as f32, 0.4));
    spin.chain(clunk(0.3, 1.0)).collect()
});

const BEAT: f32 = 0.62;

/// Eight bars in D minor: bass, brushes, and now and then a vibraphone.
pub(super) static MUSIC: Sound = Sound {
    name: "vault music",
    peak: 0.13,
    room: 0.4,
    loop_seconds: Some(32.0 * BEAT),
    voices: || {
        const BASS: [u8; 32] = [
            38, 41, 45, 44, 38, 41, 43, 45, 43, 46, 50, 49, 38, 45, 41, 38, //
            46, 50, 53, 50, 45, 49, 52, 45, 38, 41, 45, 48, 40, 46, 45, 37,
        ];
        const CHORDS: [(f32, [u8; 3]); 6] = [
            (0.0, [65, 69, 76]),
            (9.66, [65, 70, 74]),
            (12.0, [65, 69, 72]),
            (16.0, [65, 68, 74]),
            (21.66, [67, 73, 77]),
            (24.0, [64, 69, 74]),
        ];
        let mut voices = Vec::new();
        for (beat, pitch) in BASS.into_iter().enumerate() {
            let at = beat as f32 * BEAT;
            voices.push(Voice::triangle(note(pitch), 0.85).swell(0.012).at(at));
            voices.push(Voice::reed(note(pitch), 0.2).swell(0.008).at(at).gain(0.3));
            let brush = Voice::noise(7000.0, 0.14).swell(0.015).pan(0.5).gain(0.035);
            voices.push(brush.at(at));
            voices.extend((beat % 2 == 1).then(|| brush.at(at + BEAT * 0.66).gain(0.6)));
        }
        for (beat, chord) in CHORDS {
            for (order, pitch) in chord.into_iter().enumerate() {
                let at = beat * BEAT + 0.035 * order as f32;
                voices.push(Voice::sine(note(pitch), 3.2).swell(0.01).at(at).pan(-0.4).gain(0.2));
                voices.push(Voice::sine(note(pitch) * 4.0, 0.5).at(at).pan(-0.4).gain(0.025));
            }
        }
        voices
    },
};

/// A pawl dropping over one tooth.
fn tick(at: f32, gain: f32) -> [Voice; 3] {
    [
        Voice::noise(4200.0, 0.012),
        Voice::sine(2100.0, 0.03).gain(0.4),
        Voice::sine(520.0, 0.025).gain(0.5),
    ]
    .map(|voice| voice.at(at).gain(gain))
}

/// Heavy steel meeting steel.
fn clunk(at: f32, gain: f32) -> [Voice; 5] {
    let [low, middle, high] = Voice::bell(196.0, 0.5).map(|voice| voice.gain(0.35));
    [Voice::sine(115.0, 0.3).glide(48.0).gain(1.4), Voice::noise(800.0, 0.08), low, middle, high]
        .map(|voice| voice.at(at).gain(gain))
}

fn miss(pitches: [u8; 2]) -> Vec<Voice> {
    let chime = |pitch, at| Voice::bell(note(pitch), 0.7).map(|voice| voice.at(at).gain(0.45));
    [&clunk(0.0, 1.0)[..], &chime(pitches[0], 0.16), &chime(pitches[1], 0.32)].concat()
}

#[test]
fn the_vaults_sounds_are_clean() {
    ALL.iter().for_each(|sound| sound.assert_clean());
}
