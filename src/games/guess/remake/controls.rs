//! Input to the vault: type a digit, click one, or turn the dial and confirm.

use bevy::prelude::*;
use flipside_emulation::machines::Key;

use super::vault::{self, Vault};
use super::{dial, plaques, sounds};
use crate::app::Step;
use crate::audio::PlayRemakeSound;
use crate::flip::{Current, Game};
use crate::games::guess::rules::{Digit, Guess};
use crate::games::kit::has_control;
use crate::input::{Action, Pointer, Press};
use crate::ui::Hints;
use crate::viewport::Viewport;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (guess, toggle_coach).in_set(Step::Control),
            offer_hints.in_set(Step::Observe).after(vault::observe),
        )
            .run_if(has_control::<Vault>()),
    );
}

fn guess(
    press: Res<Press>,
    pointer: Res<Pointer>,
    viewport: Res<Viewport>,
    mut current: ResMut<Current>,
    mut vault: ResMut<Vault>,
    mut sounds: MessageWriter<PlayRemakeSound>,
) {
    let Some(play) = current.of_mut::<Guess>().filter(|play| !play.game().is_over()) else {
        return;
    };
    let under = |pixel| dial::digit_at(viewport.to_stage(pixel));
    let clicked = press.click.and_then(under);
    let turned = match press.action {
        Some(Action::Left | Action::Down) => Some(vault.selected.turned(-1)),
        Some(Action::Right | Action::Up) => Some(vault.selected.turned(1)),
        _ => clicked.or(pointer.moved.then_some(pointer.position).and_then(under)),
    };
    if let Some(digit) = turned.filter(|&digit| digit != vault.selected) {
        vault.selected = digit;
        sounds.write(PlayRemakeSound(&sounds::TICK));
    }

    if let Some(Key::Char(character)) = press.key
        && let Some(digit) = Digit::from_char(character)
    {
        play.make_move(digit);
    } else if clicked.is_some() || press.is(Action::Confirm) {
        // The dial stays on the last guess, so a double click, or Enter after a typed digit, would
        // spend a try on it again. Typing the digit again still does, as it does on the machine.
        if play.game().tries().iter().any(|&(tried, _)| tried == vault.selected) {
            vault.since_refusal = 0.0;
            sounds.write(PlayRemakeSound(&sounds::STUCK));
        } else {
            play.make_move(vault.selected);
        }
    }
}

fn toggle_coach(
    press: Res<Press>,
    viewport: Res<Viewport>,
    mut current: ResMut<Current>,
    mut sounds: MessageWriter<PlayRemakeSound>,
) {
    let clicked = press.click.is_some_and(|pixel| plaques::is_on_coach(viewport.to_stage(pixel)));
    if let Some(play) = current.of_mut::<Guess>().filter(|_| clicked || press.is(Action::Assist)) {
        play.profile_mut().coach ^= true;
        sounds.write(PlayRemakeSound(&sounds::SWITCH));
    }
}

fn offer_hints(vault: Res<Vault>, mut hints: ResMut<Hints>) {
    if !vault.game.is_over() {
        hints.offer_keys("0–9", "Guess");
        hints.offer(&[Action::Left, Action::Right], "Turn");
        hints.offer(&[Action::Confirm], "Try it");
    }
    hints.offer(&[Action::Assist], "Coach");
}
