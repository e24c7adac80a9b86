//! The kit's sounds: latches, tumblers and paper.

use flipside_shell::audio::{Sound, Voice, note};

pub static ALL: &[&Sound] = &[&OPEN, &CLOSE, &MOVE, &NOTCH, &PATCH, &TAKE_BACK, &REFUSED, &PAGE];

pub static OPEN: Sound = Sound::effect("kit opens", 0.2, 0.15, || {
    let lid = Voice::noise(500.0, 0.16).glide(1400.0).swell(0.08).at(0.12).gain(0.5);
    [&pawl(0.0, 1900.0)[..], &pawl(0.07, 2300.0), &[lid]].concat()
});
pub static CLOSE: Sound = Sound::effect("kit closes", 0.18, 0.1, || {
    [&[Voice::sine(150.0, 0.1).glide(80.0)][..], &pawl(0.06, 1700.0)].concat()
});
pub static MOVE: Sound = Sound::effect("kit pick", 0.08, 0.0, || pawl(0.0, 2900.0).into());
pub static NOTCH: Sound =
    Sound::effect("kit tumbler", 0.16, 0.05, || [pawl(0.0, 1500.0), pawl(0.035, 1000.0)].concat());
pub static PATCH: Sound = Sound::effect("kit patch", 0.24, 0.25, || {
    let pins = (0..4).flat_map(|pin| pawl(0.04 * pin as f32, 1400.0 + 300.0 * pin as f32));
    let chime = Voice::bell(note(81), 0.6).map(|voice| voice.at(0.2).gain(0.5));
    pins.chain(chime).chain([Voice::sine(120.0, 0.16).glide(60.0).at(0.18)]).collect()
});
pub static TAKE_BACK: Sound = Sound::effect("kit take back", 0.16, 0.1, || {
    (0..4).flat_map(|pin| pawl(0.04 * pin as f32, 2300.0 - 350.0 * pin as f32)).collect()
});
pub static REFUSED: Sound = Sound::effect("kit padlock", 0.16, 0.1, || {
    [0.0, 0.09].map(|at| Voice::bell(310.0, 0.12).map(|voice| voice.at(at))).concat()
});
pub static PAGE: Sound = Sound::effect("kit page", 0.1, 0.0, || {
    vec![
        Voice::noise(2400.0, 0.1).glide(5200.0).swell(0.07),
        Voice::noise(900.0, 0.04).at(0.12).gain(0.5),
    ]
});

/// Sprung steel dropping into a notch.
fn pawl(at: f32, hz: f32) -> [Voice; 3] {
    [
        Voice::noise(2.0 * hz, 0.012),
        Voice::sine(hz, 0.035).gain(0.45),
        Voice::sine(hz / 4.0, 0.03).gain(0.5),
    ]
    .map(|voice| voice.at(at))
}

#[test]
fn the_kits_sounds_are_clean() {
    ALL.iter().for_each(|sound| sound.assert_clean());
}
