//! How the end of a heist or a challenge sounds.

use flipside_shell::audio::{Sound, Voice, note};
use flipside_shell::ui::scatter;

pub static ALL: &[&Sound] = &[&CRACKED, &STAR, &FOILED];

/// A sly run up the bass, a chord, and coins.
pub static CRACKED: Sound = Sound::effect("heist cracked", 0.28, 0.35, || {
    let run = [50, 53, 55, 56, 57]
        .into_iter()
        .zip(0_u8..)
        .map(|(pitch, step)| Voice::triangle(note(pitch), 0.2).at(0.07 * f32::from(step)));
    let chord =
        [62, 66, 69, 76].map(|pitch| Voice::reed(note(pitch), 1.3).swell(0.04).at(0.36).gain(0.25));
    let coins = (0..16).flat_map(|coin| {
        let chink = Voice::bell(2300.0 + 1400.0 * scatter(coin, 2), 0.2);
        chink.map(|voice| {
            voice.at(0.4 + 1.2 * scatter(coin, 0)).pan(1.6 * scatter(coin, 1) - 0.8).gain(0.12)
        })
    });
    run.chain(chord).chain(coins).collect()
});

pub static STAR: Sound = Sound::effect("heist star", 0.14, 0.3, || {
    [Voice::bell(note(86), 0.6), Voice::bell(note(93), 0.4)].concat()
});

pub static FOILED: Sound = Sound::effect("heist foiled", 0.2, 0.3, || {
    let sag =
        |(pitch, at)| Voice::reed(note(pitch), 0.5).glide(note(pitch) * 0.96).swell(0.04).at(at);
    [(53, 0.0), (52, 0.22), (46, 0.44)].map(sag).into()
});

#[test]
fn the_endings_sounds_are_clean() {
    ALL.iter().for_each(|sound| sound.assert_clean());
}
