//! Chips: the stacks on the spots, the tray of stakes, and those that slide to the winner.

use flipside_core::medals::dollars;
use flipside_rules::craps::rules::Phase;
use flipside_rules::craps::side_bets::SideBet;

use super::layout::{self, Spot};
use super::table::Settled;
use super::{DRAW, Table, depth, words};
use crate::prelude::*;

const DENOMINATIONS: [(u32, &str); 4] =
    [(100, "craps/chip-100"), (25, "craps/chip-25"), (5, "craps/chip-5"), (1, "craps/chip-1")];
/// A stack grows no taller, whatever the machine has let through. Its tag tells the truth.
const TALLEST: usize = 12;
const THICKNESS: f32 = 4.5;
const SLIDE_SECONDS: f32 = 1.4;

#[derive(Component)]
struct Stack {
    spot: Spot,
    amount: Option<i32>,
}

/// Chips on their way between the dealer, a spot and the player.
#[derive(Component)]
struct Slide {
    settled: Settled,
    age: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Settled>().add_systems(Update, (restack, launch, slide).chain().in_set(DRAW));
}

pub(super) fn spawn(mut commands: Commands, mut art: Art) {
    for spot in Spot::all() {
        commands.spawn((Stack { spot, amount: None }, staged(spot.seat(), depth::CHIPS)));
    }
    for bet in SideBet::ALL {
        let is_offered = move |table: &Table| table.ledger.side_bets.stake(bet) > 0;
        commands.spawn((
            animated(move |table: &Table, cross| cross.show_if(is_offered(table))),
            art.sprite("craps/cross"),
            staged(Spot::Side(bet).cross(), depth::PUCK + 1.0),
        ));
    }
    let faces =
        ["craps/stake-1", "craps/stake-5", "craps/stake-10", "craps/stake-25", "craps/stake-50"];
    for (index, face) in faces.into_iter().enumerate() {
        let place = staged(layout::tray_chip(index), depth::CHIPS);
        commands.spawn((raise_in_tray(index), art.sprite(face), place));
    }
    // Asked for now, so that they are drawn before the first is needed.
    for (_, name) in DENOMINATIONS {
        art.image(name);
    }
    art.image("craps/tag");
}

/// The fewest chips that make the amount, with a tag below them.
fn pile(stack: &mut ChildSpawnerCommands, art: &mut Art, amount: i32, tag: Wording) {
    let mut left = amount.unsigned_abs();
    for level in 0..TALLEST {
        let Some(&(value, name)) = DENOMINATIONS.iter().find(|(value, _)| *value <= left) else {
            break;
        };
        left -= value;
        let (lean, height) = (3.0 * scatter(level, 0) - 1.5, level as f32);
        let chip = Sprite { flip_x: level % 2 == 1, ..art.sprite(name) };
        stack.spawn((chip, Transform::from_xyz(lean, THICKNESS * height, 0.05 * height)));
    }
    let width = 14.0 + 11.0 * tag.0.chars().count() as f32;
    stack.spawn((
        Sprite { custom_size: Some(Vec2::new(width, 22.0)), ..art.sprite("craps/tag") },
        Transform::from_xyz(0.0, -22.0, 1.0),
        children![(Type::Key.sprite(tag.0, tag.1), at_depth(0.1))],
    ));
}

fn restack(
    table: Res<Table>,
    time: Res<Time>,
    mut art: Art,
    mut stacks: Query<(Entity, &mut Stack, &mut Transform)>,
    mut commands: Commands,
) {
    let position = table.position();
    for (entity, mut stack, mut place) in &mut stacks {
        let mut seat = stack.spot.seat();
        let amount = match (stack.spot, position.phase) {
            (_, Phase::Over) => None,
            // A stake that is not yet bet waits beside the line's ring.
            (Spot::Line, Phase::Betting) => {
                seat.x += 104.0;
                Some(table.stake.into())
            }
            (Spot::Line, _) => Some(position.bet.into()),
            (Spot::Side(bet), _) => {
                Some(table.ledger.side_bets.stake(bet).cast_signed()).filter(|&stake| stake > 0)
            }
        };
        if std::mem::replace(&mut stack.amount, amount) != amount {
            place.translation.y = seat.y + 10.0;
            commands.entity(entity).despawn_children().with_children(|stack| {
                if let Some(amount) = amount {
                    pile(stack, &mut art, amount, (dollars(amount), theme::INK));
                }
            });
        }
        ease(&mut place.translation.x, seat.x, 0.2, &time);
        ease(&mut place.translation.y, seat.y, 0.15, &time);
    }
}

fn launch(mut settled: MessageReader<Settled>, mut art: Art, mut commands: Commands) {
    for &settled in settled.read() {
        let Settled(spot, gain) = settled;
        commands
            .spawn((Slide { settled, age: 0.0 }, staged(spot.seat(), depth::SLIDING)))
            .with_children(|stack| pile(stack, &mut art, gain, words::gain(gain)));
    }
}

fn slide(
    time: Res<Time>,
    mut slides: Query<(Entity, &mut Slide, &mut Transform)>,
    mut commands: Commands,
) {
    for (entity, mut slide, mut place) in &mut slides {
        slide.age += time.delta_secs();
        let along =
            |start, end| EaseFunction::CubicInOut.sample_clamped(progress(slide.age, start, end));
        let Settled(spot, gain) = slide.settled;
        let at = if gain > 0 {
            let beside = spot.seat() - Vec2::new(46.0, 0.0);
            layout::DEALER.lerp(beside, along(0.0, 0.4)).lerp(layout::PLAYER, along(0.95, 1.35))
        } else {
            spot.seat().lerp(layout::DEALER, along(0.6, 1.35))
        };
        place.translation = at.extend(depth::SLIDING);
        place.scale = Vec2::splat(1.0 - along(1.2, SLIDE_SECONDS)).extend(1.0);
        if slide.age > SLIDE_SECONDS {
            commands.entity(entity).despawn();
        }
    }
}

fn raise_in_tray(index: usize) -> impl Bundle {
    let is_chosen = move |table: &Table| layout::TRAY[index] == table.chip();
    eased(0.15, is_chosen, |raised, chip| {
        chip.place.scale = Vec2::splat(0.84 + 0.16 * raised).extend(1.0);
        chip.sprite.color = Color::WHITE.darker(0.3 * (1.0 - raised));
    })
}
