//! The two faces agree after every tick, however the game is flipped, resumed and switched.

use flipside_emulation::machines::Key;
use flipside_emulation::toolchain::Source;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{frame, original};
use crate::flip::agreement::{begin, games_asked, settle};
use crate::flip::{AnyPlay, Edition, Face, Game, Opening, Play};
use crate::games::blast::rules::{Blast, LAST_FRAME, Move, Pace, Way};
use crate::storage::Store;

const SAMPLE: u64 = 6;

#[derive(Debug, Default)]
struct Tally {
    ticks_compared: u64,
    hits: u64,
    flips: u64,
    resumes: u64,
    switches: u64,
}

/// Half of the time it chases the enemy, so that games have both hits and escapes.
fn steer(play: &mut Play<Blast>, whim: &mut Pcg32) {
    let now = play.game().position();
    let chased = now.target().filter(|_| whim.random_bool(0.5));
    let way = Way::between(now.player, chased.unwrap_or(now.player + whim.random_range(-1..=1)));
    match (play.leader(), way) {
        (Face::Remake, _) => play.make_move(Move::Tick(way)),
        (Face::Machine, Some(Way::Up)) => play.type_key(Key::Up),
        (Face::Machine, Some(Way::Down)) => play.type_key(Key::Down),
        (Face::Machine, None) => {}
    }
}

fn disturb(play: &mut Play<Blast>, store: &Store, whim: &mut Pcg32, tally: &mut Tally) {
    let (before, edition) = (play.game().position(), play.edition());
    match whim.random_range(0..400) {
        0..20 => {
            play.flip();
            tally.flips += 1;
        }
        20 => {
            play.save(store);
            *play = Play::open(store, Opening { edition: Some(edition), ..Opening::default() });
            tally.resumes += 1;
        }
        21 => {
            play.switch_edition();
            tally.switches += u64::from(play.edition() != edition);
        }
        _ => {}
    }
    assert_eq!(play.game().position(), before);
}

fn check(edition: Edition, original: Option<&Source>) {
    let games = games_asked().unwrap_or(SAMPLE);
    let mut tally = Tally::default();
    for seed in 0..games {
        let (_folder, store, _) = begin::<Blast>(Face::Remake, original);
        let opening = Opening { edition: Some(edition), seed: Some(seed), ..Opening::default() };
        let mut play = Play::<Blast>::open(&store, opening);
        assert_eq!(play.edition(), edition);
        play.profile_mut().pace = Pace::ALL[seed as usize % Pace::ALL.len()];
        play.restart();
        if seed % 2 == 0 {
            play.flip();
        }
        play.make_move(Move::Start);
        let (mut whim, mut compared) = (Pcg32::seed_from_u64(seed), 0);
        loop {
            while frame(&play) == compared {
                play.step();
            }
            if !play.is_settled() {
                settle(&mut play);
            }
            compared += 1;
            let report = play.report();
            assert_eq!(report["remake"], report["machine"], "seed {seed}: {report}");
            assert_eq!(frame(&play), compared, "seed {seed} skipped a tick");
            if play.is_over() {
                break;
            }
            disturb(&mut play, &store, &mut whim, &mut tally);
            steer(&mut play, &mut whim);
            tally.ticks_compared += 1;
        }
        assert_eq!(compared, LAST_FRAME);
        tally.hits += play.game().position().score as u64;
    }
    println!("blast {edition:?}: {games} games, {tally:?}");
    assert!(tally.flips > games && tally.resumes > games / 2 && tally.hits > games);
    assert_eq!(tally.switches > 0, original.is_some());
}

#[test]
fn house_edition_agreement() {
    check(Edition::House, original().as_ref());
}

#[test]
fn original_edition_agreement() {
    let Some(listing) = original() else { return };
    check(Edition::Original, Some(&listing));
}
