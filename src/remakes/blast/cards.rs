//! The cards that explain a game, count it in and give its result, which share the choice of pace.

use flipside_rules::blast::rules::{LAST_FRAME, Pace};

use super::layout::{self, CYAN, DUSK, GOLD, PINK, SNOW, depth};
use super::{DRAW, Scene};
use crate::prelude::*;

const HEADLINE_SIZE: f32 = 104.0;
/// Each step of the explanation: its picture, its heading and its words.
const LESSONS: [(&str, &str, &str); 3] = [
    ("blast/lesson-steer", "Change lane", "Tap up and down, point the stick, or click a lane."),
    ("blast/lesson-hit", "Reach the enemy", "Get to its lane before its ring runs out."),
    ("blast/lesson-lock", "Stop there", "Stay a moment to lock the hit and build a chain."),
];

/// A card that is unfolded while its condition holds.
#[derive(Component)]
struct Unfolds {
    when: fn(&Scene) -> bool,
    open: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, unfold.in_set(DRAW));
}

fn unfolds(when: fn(&Scene) -> bool, depth: f32) -> impl Bundle {
    (Unfolds { when, open: 0.0 }, staged(layout::CARD, depth::CARD + depth))
}

fn is_counting_in(scene: &Scene) -> bool {
    scene.countdown > 0 && !scene.game.has_ticked() && !scene.is_wave
}

/// A heist or a challenge has a card of its own.
fn has_results(scene: &Scene) -> bool {
    scene.game.is_over() && !scene.is_heist && !scene.is_wave
}

fn has_card(scene: &Scene) -> bool {
    scene.is_briefing || is_counting_in(scene) || has_results(scene)
}

pub(super) fn spawn(mut commands: Commands, mut art: Art) {
    commands.spawn((art.sprite("blast/card"), unfolds(has_card, 0.0)));
    let chevrons = (art.sprite("blast/chevrons"), at(0.0, 90.0));
    commands.spawn((unfolds(has_results, 0.2), children![chevrons]));
    spawn_briefing(&mut commands, &mut art);
    spawn_countdown(&mut commands, &mut art);
    spawn_results(&mut commands);
    spawn_paces(&mut commands, &mut art);
    commands.spawn((
        unfolds(|scene| scene.countdown > 0 && scene.game.has_ticked(), 1.0),
        children![(Type::Display.sprite("READY", SNOW), at(0.0, 0.0))],
    ));
    let line = |index: usize, ink| {
        move |scene: &Scene| {
            (scene.announcement.as_ref().map(|it| it[index].clone()).unwrap_or_default(), ink)
        }
    };
    commands.spawn((
        unfolds(|scene| scene.announcement.is_some(), 1.0),
        children![
            (readout(Type::Display, line(0, GOLD)), at(0.0, 190.0)),
            (readout(Type::Heading, line(1, SNOW)), at(0.0, 138.0)),
        ],
    ));
    let is_wave_due =
        |scene: &Scene| scene.is_wave && scene.countdown > 0 && !scene.game.has_ticked();
    let wave = commands.spawn(unfolds(is_wave_due, 1.0)).id();
    spawn_headline(&mut commands, wave, 0.0, beat);
}

fn spawn_headline(commands: &mut Commands, card: Entity, y: f32, read: fn(&Scene) -> Wording) {
    let font = TextFont { weight: FontWeight(900), ..TextFont::from_font_size(HEADLINE_SIZE) };
    commands.spawn((readout(Type::Display, read), at(0.0, y), ChildOf(card))).insert(font);
}

fn beat(scene: &Scene) -> Wording {
    (scene.countdown.max(1).to_string(), SNOW)
}

fn spawn_briefing(commands: &mut Commands, art: &mut Art) {
    let mut card = commands.spawn(unfolds(|scene| scene.is_briefing, 1.0));
    card.with_child((Type::Heading.sprite("HOW TO FLY", CYAN), at(0.0, 182.0)));
    for ((picture, heading, words), x) in LESSONS.into_iter().zip([-216.0, 0.0, 216.0]) {
        card.with_child((
            art.sprite(picture),
            at(x, 84.0),
            children![
                (Type::Label.sprite(heading, SNOW), at(0.0, -78.0)),
                (Type::Caption.sprite(words, DUSK), paragraph(-122.0, 204.0)),
            ],
        ));
    }
}

fn spawn_countdown(commands: &mut Commands, art: &mut Art) {
    let card = commands.spawn((
        unfolds(is_counting_in, 1.0),
        children![
            (Type::Heading.sprite("GET READY", CYAN), at(0.0, 182.0)),
            (art.sprite("blast/chevrons"), at(0.0, 36.0)),
        ],
    ));
    let card = card.id();
    spawn_headline(commands, card, 36.0, beat);
}

fn spawn_results(commands: &mut Commands) {
    let mut card = commands.spawn(unfolds(has_results, 2.0));
    card.with_child((readout(Type::Heading, verdict), at(0.0, 176.0)));
    let mut figure = |x, label: &str, read: fn(&Scene) -> i64| {
        let number = readout(Type::Title, move |scene: &Scene| (read(scene).to_string(), CYAN));
        card.with_child((number, at(x, -16.0)));
        card.with_child((Type::Key.sprite(label, DUSK), at(x, -52.0)));
    };
    figure(-231.0, "HITS", |scene| scene.game.position().score.into());
    figure(-77.0, "LOCKED", |scene| scene.game.style.locks.into());
    figure(77.0, "BEST CHAIN", |scene| scene.game.style.longest_chain.into());
    figure(231.0, "ESCAPED", |scene| scene.game.style.escapes.into());
    let card = card.id();
    spawn_headline(commands, card, 90.0, |scene| {
        let tint = if scene.has_set_record() { GOLD } else { SNOW };
        (scene.game.style.run.points().to_string(), tint)
    });
}

fn verdict(scene: &Scene) -> Wording {
    let (words, tint) = match (scene.game.is_complete(), scene.is_ranked) {
        _ if scene.has_set_record() => ("★  NEW STYLE RECORD  ★", GOLD),
        (true, true) => ("TIME UP", CYAN),
        (true, false) => ("TIME UP  ·  UNRANKED", CYAN),
        (false, true) if scene.records.given_up > 0 => {
            return (format!("STOPPED  ·  {} GIVEN UP SO FAR", scene.records.given_up), PINK);
        }
        (false, _) => ("STOPPED  ·  NO RECORD", PINK),
    };
    (words.to_owned(), tint)
}

fn spawn_paces(commands: &mut Commands, art: &mut Art) {
    let fixed = |scene: &Scene| {
        let pace = scene.game.pace;
        (format!("{} pace", pace.name()), CYAN)
    };
    commands.spawn((
        unfolds(|scene| has_card(scene) && !scene.offers_paces, 3.0),
        children![(readout(Type::Heading, fixed), at(0.0, layout::pace_place(Pace::Brisk).y))],
    ));
    let mut row = commands.spawn(unfolds(|scene| has_card(scene) && scene.offers_paces, 3.0));
    for pace in Pace::ALL {
        let name = move |scene: &Scene| match scene.chosen_pace() == pace {
            true => (format!("▶ {}", pace.name()), SNOW),
            false => (pace.name().to_owned(), DUSK),
        };
        let record = move |scene: &Scene| match scene.records.records.get(&pace) {
            Some(best) => (format!("★ {} · {} hits", best.ghost.points(), best.most_hits), GOLD),
            None => ("No record yet".to_owned(), DUSK),
        };
        let rate = format!(
            "{} seconds a game",
            (LAST_FRAME as f32 / pace.ticks_a_second() as f32).round()
        );
        row.with_child((
            highlight(pace),
            art.sprite("blast/pace"),
            Transform::from_translation(layout::pace_place(pace).extend(0.1)),
            children![
                (readout(Type::Label, name), at(0.0, 25.0)),
                (Type::Caption.sprite(rate, DUSK), at(0.0, -1.0)),
                (readout(Type::Caption, record), at(0.0, -25.0)),
            ],
        ));
    }
}

fn unfold(
    scene: Res<Scene>,
    time: Res<Time>,
    mut cards: Query<(&mut Unfolds, &mut Transform, &mut Visibility)>,
) {
    for (mut card, mut place, mut visibility) in &mut cards {
        let is_wanted = (card.when)(&scene);
        // It has to be out of the way before the first enemy comes.
        ease(&mut card.open, f32::from(is_wanted), if is_wanted { 0.22 } else { 0.1 }, &time);
        place.scale.y = card.open;
        visibility.set_if_neq(shown_if(card.open > 0.05));
    }
}

fn highlight(pace: Pace) -> impl Bundle {
    let is_chosen = move |scene: &Scene| pace == scene.chosen_pace();
    eased(0.16, is_chosen, |lit, key| key.sprite.color = DUSK.with_alpha(0.22).mix(&CYAN, lit))
}
