//! The words around the door: the tries so far, the verdict, and the streak and the coach or, in
//! a challenge or a heist, how that stands.

use std::cmp::Ordering;

use flipside_rules::guess::rules::{Phase, TRIES};

use super::door::openness;
use super::vault::Job;
use super::{ENTRY, Vault, depth};
use crate::prelude::*;

const LEFT: Vec2 = Vec2::new(-476.0, 14.0);
const RIGHT: Vec2 = Vec2::new(476.0, 14.0);
/// Where a click throws the coach's switch, from the middle of the right plaque.
const COACH: Rect = Rect { min: Vec2::new(-125.0, -210.0), max: Vec2::new(125.0, -10.0) };
const COACH_BLUE: Color = Color::srgb_u8(0x7F, 0xD8, 0xFF);

pub(super) fn is_on_coach(point: Vec2) -> bool {
    COACH.contains(point - RIGHT)
}

pub(super) fn spawn(
    mut commands: Commands,
    mut art: Art,
    active: Res<ActiveGame>,
    vault: Res<Vault>,
) {
    match vault.job {
        Some(_) => spawn_job(&mut commands, &mut art),
        None => spawn_streak(&mut commands, &mut art),
    }
    let mut left = commands.spawn((art.sprite("guess/plaque"), staged(LEFT, depth::PLAQUES)));
    left.with_child((Type::Display.sprite(ENTRY.title, ENTRY.accent), at(0.0, 164.0)));
    left.with_child((Type::Caption.sprite(pitch(&active), theme::INK), paragraph(100.0, 232.0)));
    for row in 0..usize::from(TRIES) {
        let digit = readout(Type::Title, move |vault| tried_digit(vault, row));
        let hint = readout(Type::Label, move |vault| hint(vault, row));
        left.with_child((
            art.sprite("guess/slot"),
            at(0.0, 18.0 - 86.0 * row as f32),
            children![
                (mark_turn(row), art.sprite("guess/slot-rim"), at(0.0, 0.0)),
                (digit, at(-80.0, 0.0)),
                (hint, Anchor::CENTER_LEFT, at(-34.0, 0.0)),
            ],
        ));
    }

    commands.spawn((
        raise_banner(),
        art.sprite("guess/banner"),
        staged(Vec2::ZERO, depth::PLAQUES + 5.0),
        children![(readout(Type::Heading, verdict), at(0.0, 1.0))],
    ));
}

fn spawn_job(commands: &mut Commands, art: &mut Art) {
    let of_job = |style, ink, read: fn(&Job) -> String| {
        readout(style, move |vault: &Vault| (vault.job.as_ref().map(read).unwrap_or_default(), ink))
    };
    let number = of_job(Type::Display, theme::INK, |job| job.figure.clone());
    let tally = |job: &Job| job.out_of.clone();
    let tip = of_job(Type::Label, COACH_BLUE, |job| job.note.clone());
    let clues = of_job(Type::Caption, COACH_BLUE, |job| job.clues.clone());
    commands.spawn((
        art.sprite("guess/plaque"),
        staged(RIGHT, depth::PLAQUES),
        children![
            (of_job(Type::Key, theme::FAINT, |job| job.headings[0].to_owned()), at(0.0, 182.0)),
            (art.sprite("guess/medal"), at(0.0, 100.0), children![(number, at(0.0, 1.0))]),
            (of_job(Type::Caption, theme::FAINT, tally), at(0.0, 10.0)),
            (
                art.sprite("guess/recess"),
                at(0.0, -108.0),
                children![
                    (
                        of_job(Type::Key, theme::FAINT, |job| job.headings[1].to_owned()),
                        at(0.0, 60.0)
                    ),
                    (tip, paragraph(-14.0, 208.0)),
                    (clues, paragraph(-14.0, 216.0)),
                ],
            ),
        ],
    ));
}

fn spawn_streak(commands: &mut Commands, art: &mut Art) {
    let streak = |vault: &Vault| (vault.streaks.streak.to_string(), theme::INK);
    let on_coach = |x, y| Transform::from_xyz(x, y, 1.0);
    let tally = |vault: &Vault| {
        let streaks = &vault.streaks;
        (
            format!("Best {}  ·  Won {} of {}", streaks.best_streak, streaks.won, streaks.played),
            theme::FAINT,
        )
    };
    commands.spawn((
        art.sprite("guess/plaque"),
        staged(RIGHT, depth::PLAQUES),
        children![
            (Type::Key.sprite("WINS IN A ROW", theme::FAINT), at(0.0, 182.0)),
            (
                art.sprite("guess/medal"),
                at(0.0, 100.0),
                children![(readout(Type::Display, streak), at(0.0, 1.0))],
            ),
            (readout(Type::Caption, tally), paragraph(18.0, 232.0)),
            (art.sprite("guess/coach"), at(0.0, -108.0)),
            (Type::Label.sprite("Coach", theme::INK), Anchor::CENTER_LEFT, on_coach(-98.0, -52.0)),
            (
                throw_switch(),
                art.sprite("guess/bulb"),
                on_coach(0.0, -52.0).with_scale(Vec3::splat(0.7))
            ),
            (readout(Type::Title, suggestion), on_coach(0.0, -114.0)),
            (readout(Type::Caption, odds), on_coach(0.0, -160.0)),
        ],
    ));
}

/// The try that a row shows. A tinkered game may have more tries than there are rows.
fn try_in(vault: &Vault, row: usize) -> usize {
    let wanted = vault.game.tries().len() + usize::from(!vault.game.is_over());
    wanted.saturating_sub(TRIES.into()) + row
}

fn tried_digit(vault: &Vault, row: usize) -> Wording {
    let index = try_in(vault, row);
    match vault.game.tries().get(index) {
        Some((digit, _)) => (digit.to_char().into(), theme::INK),
        None if is_next(vault, row) => ("?".into(), ENTRY.accent),
        None => ("·".into(), theme::RIM),
    }
}

fn hint(vault: &Vault, row: usize) -> Wording {
    let index = try_in(vault, row);
    let (words, color) = match vault.game.tries().get(index) {
        Some(_) if vault.is_dark => ("Flip to read", theme::FAINT),
        Some((_, Ordering::Less)) => ("▲ Too low", theme::AMBER),
        Some((_, Ordering::Greater)) => ("▼ Too high", COACH_BLUE),
        Some((_, Ordering::Equal)) => ("✓ It fits!", theme::GOOD),
        None if vault.game.is_over() => return default(),
        None => {
            let color = if is_next(vault, row) { ENTRY.accent } else { theme::FAINT.darker(0.25) };
            return (name_of_try(vault, index), color);
        }
    };
    (words.into(), color)
}

fn name_of_try(vault: &Vault, index: usize) -> String {
    let (made, left) = (vault.game.tries().len(), vault.game.tries_left());
    let is_usual = made + usize::from(left) == usize::from(TRIES);
    match (index, (made + usize::from(left)).saturating_sub(index)) {
        (_, 1) => "Last try".to_owned(),
        (0, _) if is_usual => "First try".to_owned(),
        _ if is_usual && index == 1 => "Second try".to_owned(),
        _ if index == made => format!("{left} tries left"),
        _ => String::new(),
    }
}

fn is_next(vault: &Vault, row: usize) -> bool {
    !vault.game.is_over() && try_in(vault, row) == vault.game.tries().len()
}

fn suggestion(vault: &Vault) -> Wording {
    match vault.suggestion() {
        Some(digit) => (format!("Try {}", digit.to_char()), COACH_BLUE),
        None => (if vault.streaks.coach { "On" } else { "Off" }.into(), theme::FAINT.darker(0.25)),
    }
}

fn odds(vault: &Vault) -> Wording {
    let words = match vault.game.advice() {
        Some(advice) if vault.streaks.coach => format!("{}% to win from here", advice.percent),
        _ => "Shows the best guess".into(),
    };
    (words, theme::FAINT)
}

/// The words on the banner.
fn verdict(vault: &Vault) -> Wording {
    let secret = vault.game.revealed().unwrap_or_default();
    match (vault.game.phase(), vault.game.tries().last()) {
        (Phase::Won, Some((digit, _))) => {
            (format!("Cracked it with {}!", digit.to_char()), ENTRY.accent)
        }
        (Phase::Won, None) => ("Cracked it!".into(), ENTRY.accent),
        (Phase::Lost, _) => (format!("Alarm! It was {secret}."), theme::BAD),
        _ if vault.since_refusal < vault.since_guess && vault.since_guess > 1.0 => {
            ("Already tried".into(), theme::INK)
        }
        (_, None) if vault.is_dark => ("The lights are out".into(), theme::INK),
        _ if vault.is_dark => ("The machine knows".into(), theme::INK),
        (_, Some((_, Ordering::Less))) => ("▲ Go higher".into(), theme::AMBER),
        (_, Some(_)) => ("▼ Go lower".into(), COACH_BLUE),
        (_, None) => (String::new(), theme::INK),
    }
}

/// The rim that marks which try is next.
fn mark_turn(row: usize) -> impl Bundle {
    eased(0.25, move |vault| is_next(vault, row), |lit, rim| rim.set_opacity(lit))
}

fn throw_switch() -> impl Bundle {
    let is_on = |vault: &Vault| vault.streaks.coach;
    eased(0.16, is_on, |thrown, switch| {
        switch.place.translation.x = 56.0_f32.lerp(84.0, thrown);
        switch.sprite.color = theme::FAINT.darker(0.2).mix(&COACH_BLUE, thrown);
    })
}

fn raise_banner() -> impl Bundle {
    let is_up = |vault: &Vault| match vault.game.phase() {
        Phase::Won => openness(vault) > 0.5,
        Phase::Lost => true,
        _ if vault.is_dark => true,
        Phase::Ready | Phase::Playing => {
            !vault.game.tries().is_empty() && vault.since_guess.min(vault.since_refusal) < 1.6
        }
    };
    eased(0.22, is_up, |raised, banner| {
        banner.place.translation.y = (-280.0_f32).lerp(-250.0, raised);
        banner.place.scale = Vec3::new(progress(raised, -1.0, 1.0), raised, 1.0);
    })
}
