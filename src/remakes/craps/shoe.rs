//! The scoreboard of a night's table: its target, its shoe, and the player's charms. The shoe shows
//! which rolls the chosen spot wins on, and which it loses on.

use std::cmp::Ordering;

use flipside_core::flip::challenge::Stage;
use flipside_core::medals::dollars;
use flipside_rules::craps::night::TARGETS;
use flipside_rules::craps::rules::{Die, Outcome, total};
use flipside_rules::craps::shoe::{SIZE, Shoe, Tile};
use flipside_rules::craps::side_bets::{SideBet, Verdict};

use super::layout::{self, Spot};
use super::{DRAW, Table, depth, dice, venues, words};
use crate::prelude::*;

const BAR: Vec2 = Vec2::new(206.0, 8.0);
const COLUMNS: usize = 4;
const PITCH: Vec2 = Vec2::new(59.0, -67.0);
const FIRST_TILE: Vec2 = Vec2::new(-88.5, 40.0);
const ANY_POINT: u8 = 4;
const CHARM: f32 = 46.0;
const NUMERAL: Color = Color::srgb_u8(0x24, 0x1C, 0x16);
const SPENT: Color = Color::srgb(0.16, 0.15, 0.14);
const BACK: Color = Color::srgb_u8(0x3C, 0x5C, 0xA8);

/// Where the charm that was taken in this turn is shown.
#[derive(Component)]
struct Socket(usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_charms.in_set(DRAW));
}

/// Words that there are only at a night's table.
fn reading(
    style: Type,
    read: impl Fn(&Table, &Shoe) -> Wording + Send + Sync + 'static,
) -> impl Bundle {
    readout(style, move |table: &Table| {
        table.shoe.as_ref().map(|shoe| read(table, shoe)).unwrap_or_default()
    })
}

pub(super) fn spawn(mut commands: Commands, mut art: Art, table: Res<Table>) {
    if table.shoe.is_none() {
        return;
    }
    spawn_farewell(&mut commands, &mut art);
    let venue = |table: &Table| (venues::of(table).map_or("", |it| it.name).into(), theme::AMBER);
    let rule = |_: &_, shoe: &Shoe| match shoe.rule {
        Some(rule) => (rule.words().into(), theme::BAD),
        None => ("Bet on what is in the shoe".into(), theme::INK),
    };
    let bar = Sprite::from_color(theme::AMBER, BAR);
    let mut board = commands.spawn((
        art.sprite("craps/shoe-board"),
        staged(layout::BOARD, depth::BOARD),
        children![
            (readout(Type::Heading, venue), at(0.0, 282.0)),
            (reading(Type::Caption, rule), at(0.0, 252.0)),
            (reading(Type::Title, |table, _| words::gain(table.won())), at(0.0, 202.0)),
            (fill_bar(), bar, Anchor::CENTER_LEFT, at(-BAR.x / 2.0, 163.0)),
            (reading(Type::Label, target), at(0.0, 138.0)),
            (reading(Type::Label, throws), at(0.0, 98.0)),
            (reading(Type::Label, chances), paragraph(-168.0, 250.0)),
            (reading(Type::Caption, bets), at(0.0, -228.0)),
        ],
    ));
    board.with_children(|board| {
        (0..SIZE).for_each(|place| spawn_tile(board, &mut art, place));
        for turn in 0..TARGETS.len() - 1 {
            let place = at(48.0 * turn as f32 - 96.0, -284.0);
            board.spawn((
                Socket(turn),
                Sprite::sized(Vec2::splat(CHARM)),
                Visibility::Hidden,
                place,
            ));
        }
    });
}

/// A plaque that comes up over the felt as the table is left.
fn spawn_farewell(commands: &mut Commands, art: &mut Art) {
    let is_left = |table: &Table| table.is_beaten().is_some();
    let title = |table: &Table, _: &_| match table.is_beaten() {
        Some(true) => ("Table beaten!".into(), theme::GOOD),
        _ => ("Target missed".into(), theme::BAD),
    };
    let terms = |table: &Table, shoe: &Shoe| {
        let cost = if table.is_beaten() == Some(true) { "" } else { " That costs a heart." };
        (format!("The target was {}.{cost}", dollars(shoe.target)), theme::INK)
    };
    let mut raised = 0.0;
    let raise = animated(move |table: &Table, plaque| {
        ease(&mut raised, f32::from(is_left(table)), 0.35, plaque.time);
        plaque.show_if(is_left(table));
        plaque.place.translation.y = -30.0 - 560.0 * plaque.settings.motion() * (1.0 - raised);
    });
    commands.spawn((
        raise,
        art.sprite("craps/ending"),
        staged(Vec2::new(-150.0, 0.0), depth::BOARD),
        children![
            (reading(Type::Title, title), at(0.0, 72.0)),
            (reading(Type::Display, |table, _| words::gain(table.won())), at(0.0, 4.0)),
            (reading(Type::Label, terms), at(0.0, -70.0)),
        ],
    ));
}

fn target(table: &Table, shoe: &Shoe) -> Wording {
    match table.won() >= shoe.target {
        true => (format!("✓ Target {}", dollars(shoe.target)), theme::GOOD),
        false => (format!("Target {}", dollars(shoe.target)), theme::AMBER),
    }
}

fn fill_bar() -> impl Bundle {
    let mut share = 0.0;
    animated(move |table: &Table, bar| {
        let goal = table.shoe.as_ref().map_or(0.0, |shoe| table.won() as f32 / shoe.target as f32);
        ease(&mut share, goal.clamp(0.0, 1.0), 0.35, bar.time);
        bar.sprite.custom_size = Some(BAR * Vec2::new(share, 1.0));
        bar.sprite.color = if goal < 1.0 { theme::AMBER } else { theme::GOOD };
    })
}

fn throws(table: &Table, shoe: &Shoe) -> Wording {
    match shoe.throws().saturating_sub(table.game.rolls()) {
        0 => ("No throws left".into(), theme::FAINT),
        1 => ("Last throw".into(), theme::AMBER),
        left => (format!("{left} throws left"), theme::INK),
    }
}

fn bets(table: &Table, shoe: &Shoe) -> Wording {
    let is_dead =
        |&bet: &SideBet| table.ledger.side_bets.stake(bet) > 0 && !may_pay(table, Spot::Side(bet));
    if let Some(bet) =
        SideBet::ALL.into_iter().find(is_dead).filter(|_| table.stage == Stage::Playing)
    {
        return (format!("{} can only lose now", words::name(Spot::Side(bet))), theme::BAD);
    }
    let (down, most) = (table.ledger.side_bets.count(), shoe.most_bets());
    (
        format!("Side bets down: {down} of {most}"),
        if down < most { theme::FAINT } else { theme::AMBER },
    )
}

/// Whether the chosen spot would gain or lose, were this the next roll.
fn result(table: &Table, dice: [Die; 2]) -> Ordering {
    let point = table.shown_point();
    match (table.focus, Outcome::of(point.into(), dice)) {
        (Spot::Side(bet), _) => {
            bet.verdict(point, dice).map_or(0, |it| it.gain(bet.unit())).cmp(&0)
        }
        (Spot::Line, Outcome::Win) => Ordering::Greater,
        (Spot::Line, Outcome::Loss) => Ordering::Less,
        (Spot::Line, _) => Ordering::Equal,
    }
}

/// Whether anything that is left could win for a spot, given a point. Away from the night, anything can.
pub(super) fn may_pay(table: &Table, spot: Spot) -> bool {
    let wins = |dice| match (spot, table.shown_point()) {
        (Spot::Line | Spot::Side(SideBet::Odds), point) => point == total(dice),
        (Spot::Side(bet), _) => matches!(bet.verdict(ANY_POINT, dice), Some(Verdict::Won(_))),
    };
    (0..SIZE).any(|place| match tile(table, place) {
        Tile::Waiting(dice) | Tile::Next(dice) => wins(dice),
        Tile::FaceDown => true,
        Tile::Thrown(_) => false,
    })
}

fn chances(table: &Table, shoe: &Shoe) -> Wording {
    let (name, rolls) = (words::name(table.focus), shoe.prospects(table.game.rolls()));
    let count = |wanted| rolls.iter().filter(|&&dice| result(table, dice) == wanted).count();
    let chances = match table.focus {
        _ if table.stage != Stage::Playing => return default(),
        Spot::Side(bet) if shoe.limit(bet) == 0 => "is closed here".to_owned(),
        Spot::Side(SideBet::Odds | SideBet::Place(_)) if table.shown_point() == 0 => {
            "waits for a point".to_owned()
        }
        _ => {
            let [wins, loses] = [Ordering::Greater, Ordering::Less].map(count);
            format!("✓ {wins} to win   ✗ {loses} to lose")
        }
    };
    (format!("{name}\n{chances}"), theme::INK)
}

/// The shoe is not filled until a charm has been chosen.
fn tile(table: &Table, place: usize) -> Tile {
    table
        .shoe
        .as_ref()
        .filter(|_| table.stage != Stage::Choosing)
        .map_or(Tile::FaceDown, |shoe| shoe.tiles(table.game.rolls())[place])
}

/// How the chosen spot fares on a tile that may come next.
fn tile_result(table: &Table, place: usize) -> Ordering {
    let is_foretold = || (0..SIZE).any(|other| matches!(tile(table, other), Tile::Next(_)));
    match tile(table, place) {
        Tile::Next(dice) => result(table, dice),
        Tile::Waiting(dice) if !is_foretold() => result(table, dice),
        _ => Ordering::Equal,
    }
}

fn spawn_tile(board: &mut ChildSpawnerCommands, art: &mut Art, place: usize) {
    let spot = FIRST_TILE + PITCH * Vec2::new((place % COLUMNS) as f32, (place / COLUMNS) as f32);
    let numeral = move |table: &Table| match tile(table, place) {
        Tile::Waiting(dice) | Tile::Next(dice) => (total(dice).to_string(), NUMERAL),
        Tile::Thrown(dice) => (total(dice).to_string(), theme::RIM),
        Tile::FaceDown => ("?".into(), theme::INK),
    };
    let mut spawned = board.spawn((tint(place), art.sprite("craps/tile"), at(spot.x, spot.y)));
    spawned.with_child((readout(Type::Heading, numeral), at(0.0, 13.0)));
    let is_pair = move |table: &Table| matches!(tile(table, place), Tile::Waiting([a, b]) | Tile::Next([a, b]) if a == b && !matches!(total([a, b]), 2 | 12));
    let gild = eased(0.18, is_pair, |level, band| band.set_opacity(level));
    spawned.with_child((
        gild,
        art.sprite("craps/tile-pair"),
        Transform::from_xyz(0.0, -14.0, 0.25),
    ));
    for (die, x) in [-11.0, 11.0].into_iter().enumerate() {
        let faces = dice::FACES.map(|name| art.image(name).0);
        let show = animated(move |table: &Table, face| {
            let (dice, opacity) = match tile(table, place) {
                Tile::Waiting(dice) | Tile::Next(dice) => (dice, 1.0),
                Tile::Thrown(dice) => (dice, 0.06),
                Tile::FaceDown => return face.show_if(false),
            };
            face.sprite.image = faces[usize::from(dice[die].value()) - 1].clone();
            face.set_opacity(opacity);
        });
        spawned.with_child((show, Sprite::sized(Vec2::splat(20.0)), at(x, -14.0)));
    }
    for (name, wanted) in
        [("craps/tile-wins", Ordering::Greater), ("craps/tile-loses", Ordering::Less)]
    {
        let is_shown = move |table: &Table| tile_result(table, place) == wanted;
        let pop = eased(0.14, is_shown, |level, badge| badge.place.scale = Vec3::splat(level));
        spawned.with_child((pop, art.sprite(name), Transform::from_xyz(22.0, 26.0, 1.0)));
    }
}

fn tint(place: usize) -> impl Bundle {
    let mut shade = SPENT.to_linear().to_vec3();
    animated(move |table: &Table, piece| {
        let (color, size) = match (tile(table, place), tile_result(table, place)) {
            (Tile::Thrown(_), _) => (SPENT, 0.88),
            (Tile::FaceDown, _) => (BACK, 1.0),
            (Tile::Next(_), _) => (theme::AMBER, 1.1),
            (_, Ordering::Greater) => (theme::GOOD, 1.0),
            (_, Ordering::Less) => (theme::BAD, 1.0),
            (_, Ordering::Equal) => (theme::INK, 1.0),
        };
        ease_point(&mut shade, color.to_linear().to_vec3(), 0.18, piece.time);
        ease_point(&mut piece.place.scale, Vec3::new(size, size, 1.0), 0.25, piece.time);
        piece.sprite.color = LinearRgba::from_vec3(shade).into();
    })
}

fn show_charms(
    table: Res<Table>,
    mut sockets: Query<(&Socket, &mut Sprite, &mut Visibility)>,
    mut art: Art,
) {
    for (&Socket(turn), mut sprite, mut visibility) in &mut sockets {
        let charm = table.shoe.as_ref().and_then(|shoe| shoe.charms.get(turn));
        visibility.set_if_neq(shown_if(charm.is_some()));
        if let Some(charm) = charm {
            sprite.image = art.image(charm.offer().art).0;
        }
    }
}
