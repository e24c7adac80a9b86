//! The game as it is being shown.

use flipside_rules::guess::profile::GuessProfile;
use flipside_rules::guess::rules::{Digit, Guess, Phase, TRIES};

use super::{door, sounds};
use crate::prelude::*;

#[derive(Resource)]
pub(super) struct Vault {
    bookmark: Bookmark,
    pub game: Guess,
    pub streaks: GuessProfile,
    /// The digit that the dial points to, or is turning to.
    pub selected: Digit,
    /// How many lamps the door has. A tinkered one may have any number.
    pub lamps: u8,
    pub since_guess: f32,
    pub since_refusal: f32,
    /// Seconds into the opening of the door. A new game runs it backwards.
    pub opening: f32,
    /// How far the alarm is on, from 0 to 1.
    pub alarm: f32,
}

impl Vault {
    /// The digit that the coach suggests, if it is on.
    pub fn suggestion(&self) -> Option<Digit> {
        if self.streaks.coach { Some(self.game.advice()?.digit) } else { None }
    }
}

impl Remake for Vault {
    type Game = Guess;
    const MUSIC: &'static Sound = &sounds::MUSIC;

    fn open(session: &Session<Guess>) -> Self {
        Self {
            bookmark: Bookmark::new(session),
            game: session.game().clone(),
            streaks: session.profile().clone(),
            selected: session.game().tries().last().map_or_else(default, |&(digit, _)| digit),
            lamps: TRIES.max(session.game().tries_left()),
            since_guess: LONG_AGO,
            since_refusal: LONG_AGO,
            opening: 0.0,
            alarm: 0.0,
        }
    }
}

/// Notices what has happened, on whichever face, and starts the animation and the sound for it.
pub(super) fn observe(
    active: Res<ActiveGame>,
    time: Res<Time>,
    mut vault: ResMut<Vault>,
    mut cues: Cues,
) {
    let Some(session) = active.of::<Guess>() else { return };
    let (game, elapsed) = (session.game(), time.delta_secs());
    vault.since_guess += elapsed;
    vault.since_refusal += elapsed;
    let pace = if game.phase() == Phase::Won { 1.0 } else { -4.0 };
    vault.opening = (vault.opening + pace * elapsed).clamp(0.0, door::OPEN_SECONDS);
    ease(&mut vault.alarm, f32::from(game.phase() == Phase::Lost), 0.3, &time);

    if vault.bookmark.advance(session) == News::AnotherGame {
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
    // A lamp that a miss puts out stays, but one that an edit takes away goes.
    let has_missed = game.tries().len() > vault.game.tries().len();
    if game.tries_left() != vault.game.tries_left() {
        vault.lamps = game.tries_left().max(if has_missed { vault.lamps } else { TRIES });
    }
    vault.game.clone_from(game);
    vault.streaks.clone_from(session.profile());
}
