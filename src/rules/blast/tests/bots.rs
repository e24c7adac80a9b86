//! Bots that play through the remake's own steering, to show that the game rewards aim.

use crate::blast::rules::{Blast, LANES, Move, Options, Pace, Position, Way};
use crate::blast::steering::Steering;
use crate::testing::*;

const GAMES: u64 = 200;
/// In frames: 250 ms.
const REACTION: u32 = 15;
/// Six taps a second.
const TAP_GAP: u32 = 10;

#[derive(Clone, Copy, Debug)]
enum Bot {
    /// Reacts, then points at the enemy's lane.
    Pointer,
    /// Reacts, then taps its way there.
    Tapper,
    /// Goes up and down without looking, a lane in so many ticks.
    Sweeper(u32),
}

/// Means over the games.
#[derive(Debug, Default)]
struct Form {
    hits: f64,
    escapes: f64,
    style: f64,
    /// In a tournament.
    points: f64,
}

fn play(bot: Bot, pace: Pace, seed: u64) -> Blast {
    let (mut game, mut rng) = (Blast::new(&Options { pace }), Pcg32::seed_from_u64(seed));
    let mut make = |game: &mut Blast, player_move| {
        game.apply(&game.decide(Some(player_move), &mut rng).unwrap()).unwrap();
    };
    make(&mut game, Move::Start);
    let (mut steering, mut seen_for, mut sweep) = (Steering::default(), 0, Way::Up);
    for frame in (1..).take(999 * pace.frames_a_tick() as usize) {
        let now @ Position { player, .. } = game.position();
        seen_for = if now.target().is_some() { seen_for + 1 } else { 0 };
        let target = now.target().filter(|_| seen_for > REACTION);
        if player == *LANES.start() || player == *LANES.end() {
            sweep = if player == *LANES.start() { Way::Up } else { Way::Down };
        }
        match (bot, target.and_then(|lane| Way::between(player, lane))) {
            (Bot::Pointer, _) => steering.aim = target.or(steering.aim),
            (Bot::Tapper, Some(way)) if (seen_for - REACTION) % TAP_GAP == 1 => steering.press(way),
            (Bot::Sweeper(ticks), _) if frame % (ticks * pace.frames_a_tick()) == 0 => {
                steering.press(sweep)
            }
            _ => {}
        }
        steering.pass_frame(|_| false);
        if frame % pace.frames_a_tick() == 0 {
            make(&mut game, Move::Tick(steering.steer(player, pace)));
        }
    }
    assert!(game.is_complete());
    game
}

fn form(bot: Bot, pace: Pace) -> Form {
    let mut form = Form::default();
    for game in (0..GAMES).map(|seed| play(bot, pace, seed)) {
        form.hits += f64::from(game.position().score) / GAMES as f64;
        form.escapes += f64::from(game.style.escapes) / GAMES as f64;
        form.style += f64::from(game.style.run.points()) / GAMES as f64;
        form.points += f64::from(game.score(0).points) / GAMES as f64;
    }
    println!("{pace:?} {bot:?}: {form:.1?}");
    form
}

#[test]
fn at_the_default_pace_a_250_ms_reaction_reaches_most_enemies() {
    for bot in [Bot::Pointer, Bot::Tapper] {
        let Form { hits, escapes, .. } = form(bot, Pace::default());
        assert!(hits > 9.0 * escapes, "{bot:?}");
    }
}

#[test]
fn aiming_beats_any_blind_sweep_two_to_one_on_style() {
    for pace in Pace::ALL {
        let sweeps = [1, 2, 3, 4, 5, 6, 10].map(|ticks| form(Bot::Sweeper(ticks), pace).style);
        let best_sweep = sweeps.into_iter().fold(0.0, f64::max);
        let [pointer, tapper] = [Bot::Pointer, Bot::Tapper].map(|bot| form(bot, pace).style);
        if pace == Pace::default() {
            assert!(pointer.min(tapper) > 2.0 * best_sweep);
        }
    }
}

#[test]
fn in_a_tournament_only_aim_scores() {
    for ticks in [1, 2, 3, 4, 5, 6, 10, 2000] {
        assert!(form(Bot::Sweeper(ticks), Pace::Brisk).points < 1.0, "a lane in {ticks} ticks");
    }
    assert!(form(Bot::Pointer, Pace::Brisk).points > 75.0);
}

/// The reference figure for this sweep under the original's rules is 47.3.
#[test]
fn sweeping_still_pays_in_the_originals_score() {
    assert!((form(Bot::Sweeper(1), Pace::Original).hits - 47.3).abs() < 1.0);
}
