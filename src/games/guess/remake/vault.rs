//! The game as it is being shown.

use bevy::prelude::*;

use super::{door, sounds};
use crate::audio::Sound;
use crate::flip::{Current, Play};
use crate::games::guess::profile::Streaks;
use crate::games::guess::rules::{Digit, Guess, Phase};
use crate::games::kit::{Bookmark, Cues, LONG_AGO, News, Remake};
use crate::input::Rumble;

#[derive(Resource)]
pub(super) struct Vault {
    bookmark: Bookmark,
    pub game: Guess,
    pub streaks: Streaks,
    /// The digit that the dial points to, or is turning to.
    pub selected: Digit,
    pub since_guess: f32,
    pub since_refusal: f32,
    /// Seconds into the opening of the door. A new game runs it backwards.
    pub opening: f32,
}

impl Vault {
    /// The digit that the coach suggests, if it is on.
    pub fn suggestion(&self) -> Option<Digit> {
        self.game.advice().filter(|_| self.streaks.coach).map(|advice| advice.digit)
    }
}

impl Remake for Vault {
    type Game = Guess;
    const MUSIC: &'static Sound = &sounds::MUSIC;

    fn open(play: &Play<Guess>) -> Self {
        Self {
            bookmark: Bookmark::new(play),
            game: play.game().clone(),
            streaks: play.profile().clone(),
            selected: play.game().tries().last().map_or_else(default, |&(digit, _)| digit),
            since_guess: LONG_AGO,
            since_refusal: LONG_AGO,
            opening: 0.0,
        }
    }
}

/// Notices what has happened, on whichever face, and starts the animation and the sound for it.
pub(super) fn observe(
    current: Res<Current>,
    time: Res<Time>,
    mut vault: ResMut<Vault>,
    mut cues: Cues,
) {
    let Some(play) = current.of::<Guess>() else { return };
    let (game, elapsed) = (play.game(), time.delta_secs());
    vault.since_guess += elapsed;
    vault.since_refusal += elapsed;
    let pace = if game.phase() == Phase::Won { 1.0 } else { -4.0 };
    vault.opening = (vault.opening + pace * elapsed).clamp(0.0, door::OPEN_SECONDS);

    if vault.bookmark.advance(play) == News::AnotherGame {
        vault.since_guess = LONG_AGO;
        cues.play([&sounds::RELOCK]);
    } else if let Some(&(digit, verdict)) =
        game.tries().get(vault.game.tries().len()..).and_then(<[_]>::last)
    {
        vault.selected = digit;
        vault.since_guess = 0.0;
        cues.play([sounds::for_guess(game.phase(), verdict)]);
        cues.rumble(if game.phase() == Phase::Playing { Rumble::Tap } else { Rumble::Thud });
    }
    vault.game.clone_from(game);
    vault.streaks.clone_from(play.profile());
}
