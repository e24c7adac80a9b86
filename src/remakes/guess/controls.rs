//! Input to the vault: type a digit, click one, or turn the dial and confirm.

use flipside_emulation::machines::Key;
use flipside_rules::guess::rules::{Digit, Guess};

use super::vault::Vault;
use super::{dial, plaques, sounds};
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    add_controls::<Vault, _, _>(app, (guess, toggle_coach), offer_hints);
}

fn guess(
    press: Res<Press>,
    pointer: StagePointer,
    mut active: ResMut<ActiveGame>,
    mut vault: ResMut<Vault>,
    mut sounds: MessageWriter<PlayRemakeSound>,
) {
    let Some(session) = active.of_mut::<Guess>().filter(|session| !session.game().is_over()) else {
        return;
    };
    let clicked = press.click.and_then(dial::digit_at);
    let turned = match press.action {
        Some(Action::Left | Action::Down) => Some(vault.selected.turned(-1)),
        Some(Action::Right | Action::Up) => Some(vault.selected.turned(1)),
        _ => clicked.or(pointer.moved_to().and_then(dial::digit_at)),
    };
    if let Some(digit) = turned.filter(|&digit| digit != vault.selected) {
        (vault.selected, vault.is_dial_stale) = (digit, false);
        sounds.write(PlayRemakeSound(&sounds::TICK));
    }

    if let Some(Key::Char(character)) = press.key
        && let Some(digit) = Digit::from_char(character)
    {
        session.make_move(digit);
    } else if clicked.is_some() || press.is(Action::Confirm) {
        // The dial stays on the last guess, so a double click, or Enter after a typed digit, would
        // spend a try on it again. Typing the digit again still does, as it does on the machine.
        let is_spent =
            session.game().standing_tries().iter().any(|&(tried, _)| tried == vault.selected);
        // The next vault comes by itself, so a press that was meant to bring it on may be late.
        let is_late = clicked.is_none() && std::mem::take(&mut vault.is_dial_stale);
        if is_spent || is_late {
            vault.since_refusal = 0.0;
            sounds.write(PlayRemakeSound(&sounds::STUCK));
        } else {
            session.make_move(vault.selected);
        }
    }
}

fn toggle_coach(
    press: Res<Press>,
    mut active: ResMut<ActiveGame>,
    mut sounds: MessageWriter<PlayRemakeSound>,
) {
    let is_wanted = press.click.is_some_and(plaques::is_on_coach) || press.is(Action::Assist);
    if is_wanted
        && let Some(session) = active.of_mut::<Guess>().filter(|it| it.scorecard().is_none())
    {
        session.profile_mut().coach ^= true;
        sounds.write(PlayRemakeSound(&sounds::SWITCH));
    }
}

fn offer_hints(vault: Res<Vault>, mut hints: ResMut<Hints>) {
    if !vault.game.is_over() {
        hints.offer_keys("0–9", "Guess");
        hints.offer(&[Action::Left, Action::Right], "Turn");
        hints.offer(&[Action::Confirm], "Try it");
    }
    if vault.job.is_none() {
        hints.offer(&[Action::Assist], "Coach");
    }
}
