//! What the games have in common. `docs/adding-a-game.md` says where each piece goes.

mod bookmark;
mod motion;
mod originals;
mod remake;
mod sources;
#[cfg(test)]
pub mod testing;

use serde::{Deserialize, Serialize};

use crate::audio::Voice;
pub use bookmark::{Bookmark, News};
pub use motion::{Comfort, LONG_AGO, ease_angle, ease_point};
pub use originals::{Fingerprint, most_telling};
pub use remake::{Cues, Draw, Remake, has_control, install};
pub use sources::{embedded_sources, embedded_text, one_source};

/// The options of a game that has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NoOptions {}

/// A figure on the records page, or a dash while there is none.
pub fn or_dash(figure: Option<impl ToString>) -> String {
    figure.map_or("–".to_owned(), |figure| figure.to_string())
}

/// Notes one after another, `gap` seconds apart, each as the instrument plays it.
pub fn melody<Note: IntoIterator<Item = Voice>>(
    pitches: &[u8],
    gap: f32,
    instrument: impl Fn(u8) -> Note,
) -> Vec<Voice> {
    let play = |(step, &pitch): (usize, &u8)| {
        instrument(pitch).into_iter().map(move |voice| voice.at(gap * step as f32))
    };
    pitches.iter().enumerate().flat_map(play).collect()
}
