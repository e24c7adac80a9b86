//! The end of the player's own game: the camera closes on the king as it falls, and a card gives
//! the result and what to do next.

use std::f32::consts::TAU;

use cozy_chess::Color as Army;
use flipside_rules::chess::rules::Ending;

use super::men::FALL;
use super::table::FLIGHT_SECONDS;
use super::view::{AIM, centre};
use super::{Table, lineup, review, scoresheet, sounds, words};
use crate::prelude::*;

const CARD: Vec2 = vec2(AIM.x, -196.0);
const CARD_SIZE: Vec2 = vec2(680.0, 196.0);
/// On the card: the king, the middle of the words, and the two buttons.
const EMBLEM_X: f32 = -240.0;
const WORDS_X: f32 = 83.0;
const REVIEW: Vec2 = vec2(-25.0, -54.0);
const AGAIN: Vec2 = vec2(191.0, -54.0);
const BUTTON_SIZE: Vec2 = vec2(200.0, 48.0);
const FLAKES: usize = 120;
const FLAKE_SECONDS: f32 = 3.2;

pub fn is_shown(table: &Table) -> bool {
    let is_own = table.bar.is_none() && !table.is_watched;
    table.is_over && is_own && !table.is_card_dismissed && table.review.is_none()
}

/// Seconds from the end of the game to the card, which waits for a king to fall.
fn card_time(table: &Table) -> f32 {
    if table.game.winner().is_some() { FALL[1] - 0.2 } else { FLIGHT_SECONDS }
}

/// Where the camera is to look, if it is to leave the player's view.
pub fn close_up(table: &Table, settings: &Settings) -> Option<Vec3> {
    let may_move = !table.is_flat && !settings.reduced_motion;
    let king = table.fallen_king().filter(|_| is_shown(table) && may_move)?;
    Some(centre(king) + 0.4 * lineup::room_to_fall(table.board(), king))
}

/// Takes the card's buttons. Reaching for the board puts the card away.
pub(super) fn control(
    mut press: ResMut<Press>,
    mut active: ResMut<ActiveGame>,
    mut table: ResMut<Table>,
    mut sounds: MessageWriter<PlayRemakeSound>,
) {
    if !is_shown(&table) {
        return;
    }
    let click = press.click.filter(|&at| !scoresheet::AREA.contains(at));
    let is_up = table.since_end >= card_time(&table);
    let is_on = |middle: Vec2, size| {
        is_up && click.is_some_and(|at| Rect::from_center_size(CARD + middle, size).contains(at))
    };
    if is_on(REVIEW, BUTTON_SIZE) {
        *press = Press::of(Action::Assist);
    } else if is_on(AGAIN, BUTTON_SIZE) {
        *press = Press::default();
        active.session.restart();
        sounds.write(PlayRemakeSound(&sounds::LIFT));
    } else if is_up && !is_on(Vec2::ZERO, CARD_SIZE) {
        let is_direction = press.action.and_then(Action::direction).is_some();
        if click.is_some() || is_direction {
            table.is_card_dismissed = true;
            sounds.write(PlayRemakeSound(&sounds::TURN));
        }
    }
}

pub(super) fn spawn(mut commands: Commands, mut art: Art) {
    let spotlight = art.tinted("chess/spotlight", Color::NONE, vec2(2200.0, 1200.0));
    commands.spawn((dim_the_room(), spotlight, staged(AIM + Vec2::Y * 50.0, 2.6)));
    for index in 0..FLAKES {
        let gold = [theme::AMBER, Color::srgb(1.0, 0.93, 0.7), Color::srgb(0.85, 0.58, 0.18)];
        let flake = Sprite::from_color(gold[index % gold.len()], vec2(11.0, 7.0));
        commands.spawn((flutter(index), flake, staged(Vec2::ZERO, 2.8)));
    }
    let word = art.sprite("chess/checkmate");
    commands.spawn((animated(stamp), word, staged(vec2(AIM.x, 296.0), 3.0)));

    let title = |table: &Table| {
        (words::result(table).0, if table.has_a_person_won() { theme::AMBER } else { theme::INK })
    };
    let review = |table: &Table| {
        let alpha = if review::is_offered(table) { 1.0 } else { 0.2 };
        ("Review the game".to_owned(), theme::INK.with_alpha(alpha))
    };
    let wreath = |table: &Table, wreath: &mut AnimatedSprite| {
        wreath.show_if(table.has_a_person_won());
    };
    let [white, black] = Army::ALL.map(|army| {
        let king = art.tinted("chess/king", scoresheet::tint(army), vec2(66.0, 125.0));
        (stand_king(army), king, Transform::from_xyz(EMBLEM_X, 6.0, 0.3))
    });
    commands.spawn((
        animated(raise_card),
        art.sprite("chess/finale"),
        staged(CARD, 3.2),
        children![
            (animated(wreath), art.sprite("chess/laurel"), Transform::from_xyz(EMBLEM_X, 0.0, 0.2)),
            white,
            black,
            (readout(Type::Display, title), at(WORDS_X, 52.0)),
            (readout(Type::Body, words::reason), at(WORDS_X, 0.0)),
            (readout(Type::Label, review), at(REVIEW.x, REVIEW.y)),
            (Type::Label.sprite("Play again", theme::INK), at(AGAIN.x, AGAIN.y)),
        ],
    ));
}

fn dim_the_room() -> impl Bundle {
    let mut level = 0.0;
    animated(move |table: &Table, shade| {
        let is_close = close_up(table, shade.settings).is_some();
        ease(&mut level, f32::from(is_close), if is_close { 1.4 } else { 0.3 }, shade.time);
        shade.sprite.color = Color::WHITE;
        shade.set_opacity(level);
    })
}

/// The word comes down as the mating piece does.
fn stamp(table: &Table, word: &mut AnimatedSprite) {
    let is_mate = is_shown(table) && table.game.ending() == Some(Ending::Checkmate);
    let landed = progress(table.since_end, FLIGHT_SECONDS - 0.1, FLIGHT_SECONDS + 0.25);
    word.set_opacity(if is_mate { landed } else { 0.0 });
    let above = 1.0 - EaseFunction::BackOut.sample_clamped(landed);
    word.place.scale = Vec2::splat(1.0 + 0.7 * word.settings.motion() * above).extend(1.0);
}

fn raise_card(table: &Table, card: &mut AnimatedSprite) {
    let age = if is_shown(table) { table.since_end - card_time(table) } else { 0.0 };
    let risen = progress(age, 0.0, 0.4);
    card.show_if(risen > 0.0);
    let below = 1.0 - EaseFunction::BackOut.sample_clamped(risen);
    card.move_to(CARD - Vec2::Y * 280.0 * card.settings.motion() * below);
}

/// The winner's king stands alone, and after a draw the two stand side by side.
fn stand_king(army: Army) -> impl Bundle {
    animated(move |table: &Table, king| {
        let winner = if is_shown(table) { table.game.winner() } else { return };
        king.show_if(winner.is_none_or(|winner| winner == army.into()));
        let aside = if winner.is_some() { 0.0 } else { 60.0 * (army as u8 as f32 - 0.5) };
        king.place.translation.x = EMBLEM_X + aside;
    })
}

/// A flake of gold leaf, which falls once as the king hits the board.
fn flutter(index: usize) -> impl Bundle {
    animated(move |table: &Table, flake| {
        let [across, delay, weight, phase] = [0, 1, 2, 3].map(|axis| scatter(index, axis));
        let age = table.since_end - FALL[0] - 0.4 - 2.2 * delay * delay;
        let is_falling = (0.0..FLAKE_SECONDS).contains(&age)
            && index < flake.settings.particles(FLAKES)
            && !flake.settings.is_calm()
            && is_shown(table)
            && table.has_a_person_won();
        let opacity = progress(age, FLAKE_SECONDS, FLAKE_SECONDS - 0.6);
        flake.set_opacity(if is_falling { opacity } else { 0.0 });
        if is_falling {
            let spin = TAU * phase + age * (4.0 + 5.0 * weight);
            let x = AIM.x + 980.0 * (across - 0.5) + 26.0 * (0.4 * spin).sin();
            flake.move_to(vec2(x, 400.0 - age * (150.0 + 130.0 * weight)));
            flake.place.rotation = Quat::from_rotation_z(0.5 * spin);
            flake.place.scale = vec3(0.7 + 0.6 * weight, 0.2 + spin.sin().abs(), 1.0);
        }
    })
}
