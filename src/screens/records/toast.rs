//! Tells of a badge that has been earned, in the strip.

use std::collections::VecDeque;

use flipside_core::achievements::Achievement;
use flipside_shell::audio::{self, Voice, note};
use flipside_shell::prelude::*;
use flipside_shell::ui::notices::{self, NewsDesk};

use super::RecordBook;

/// A run up the bells, over a soft chord.
static EARNED: Sound = Sound::effect("achievement", 0.22, 0.35, || {
    let run = [74, 78, 81, 86, 90].into_iter().zip(0_u8..).flat_map(|(pitch, step)| {
        let step = f32::from(step);
        Voice::bell(note(pitch), 0.9).map(|voice| voice.at(0.07 * step).pan(0.25 * step - 0.5))
    });
    run.chain([62, 69].map(|pitch| Voice::triangle(note(pitch), 1.1).swell(0.2).gain(0.5)))
        .collect()
});

const SECONDS: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    audio::prepare(app, &[&EARNED]);
    app.add_systems(
        Update,
        show_next.after(notices::show_next).before(notices::slide).in_set(FrameSet::Present),
    );
}

fn show_next(
    mut book: ResMut<RecordBook>,
    store: Res<Storage>,
    mut waiting: Local<VecDeque<&'static Achievement>>,
    desk: NewsDesk,
    mut art: Art,
    mut commands: Commands,
    mut sounds: MessageWriter<PlaySound>,
) {
    let news = book.take_newly_earned();
    if !news.is_empty() {
        book.save(&store);
        waiting.extend(news);
    }
    let Some(achievement) = waiting.pop_front_if(|_| desk.is_free()) else { return };
    sounds.write(PlaySound(&EARNED));
    let words = format!("Achievement: {}", achievement.title);
    let picture = Some(art.image(achievement.badge).0);
    let message = StripMessage { picture, ..StripMessage::new(Topic::News, words, theme::AMBER) };
    desk.post(message, SECONDS, &mut commands);
}

#[test]
fn the_sound_is_clean() {
    EARNED.assert_clean();
}
