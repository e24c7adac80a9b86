//! The project's central test, for any game: play at random, flipping, resuming and switching
//! edition at any moment, and the two faces report the same position at every rest point.

use flipside_emulation::machines::Key;
use flipside_emulation::toolchain::Source;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{AnyPlay, Bridge, Edition, Face, Game, Opening, Play, keep_original, saves};
use crate::storage::Store;

const SAMPLE: u64 = 60;
const PATIENCE: u32 = 600;

/// Picks a legal move, and gives it both as the remake takes it and as the machine does.
pub type Chooser<G> = fn(&G, &mut Pcg32) -> (<G as Game>::Move, Vec<Key>);

/// Plays games that start in `edition`: `FLIPSIDE_GAMES` of them, or a sample.
pub fn check<G: Game>(edition: Edition, original: Option<&Source>, choose: Chooser<G>) {
    let games = std::env::var("FLIPSIDE_GAMES").map_or(SAMPLE, |count| count.parse().unwrap());
    let mut tally = Tally::default();
    for seed in 0..games {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path().to_owned());
        original.inspect(|listing| keep_original(&store, G::ID, listing).unwrap());
        let face = [Face::Remake, Face::Machine][seed as usize % 2];
        let opening = Opening { face: Some(face), edition: Some(edition), seed: Some(seed) };
        let play = Play::<G>::open(&store, opening);
        assert_eq!(play.edition(), edition);
        Trial { play, store, whim: Pcg32::seed_from_u64(seed), tally: &mut tally }.play_out(choose);
    }
    println!("{} {edition:?}: {games} games, {tally:?}", G::ID);
    assert!(tally.flips > games && tally.resumes > games / 2 && tally.comparisons > games);
    assert_eq!(tally.switches > 0, original.is_some());
}

/// Steps until both faces rest.
pub fn settle(play: &mut dyn AnyPlay) {
    let settled = (0..PATIENCE).any(|_| {
        play.step();
        play.is_settled()
    });
    assert!(settled, "no rest point: {}", play.report());
}

#[derive(Debug, Default)]
struct Tally {
    flips: u64,
    resumes: u64,
    switches: u64,
    comparisons: u64,
}

struct Trial<'a, G: Game> {
    play: Play<G>,
    store: Store,
    whim: Pcg32,
    tally: &'a mut Tally,
}

impl<G: Game> Trial<'_, G> {
    fn play_out(mut self, choose: Chooser<G>) {
        while !self.play.is_over() {
            let before = (self.events(), self.play.game().position());
            match self.whim.random_range(0..10) {
                0..=2 => self.make_move(choose),
                3..=4 => self.step(),
                _ => {
                    self.disturb();
                    assert_eq!((self.events(), self.play.game().position()), before);
                }
            }
        }
        settle(&mut self.play);
        self.compare();
        self.check_restoring();
    }

    fn make_move(&mut self, choose: Chooser<G>) {
        let (wish, keys) = choose(self.play.game(), &mut self.whim);
        let (events, from_rest) = (self.events(), self.play.is_settled());
        match self.play.leader() {
            Face::Remake => self.play.make_move(wish),
            Face::Machine => keys.into_iter().for_each(|key| self.play.type_key(key)),
        }
        if self.whim.random_bool(0.4) {
            settle(&mut self.play);
            self.compare();
            assert!(if from_rest { self.events() == events + 1 } else { self.events() > events });
        }
    }

    fn step(&mut self) {
        for _ in 0..self.whim.random_range(1..6) {
            self.play.step();
            if self.play.is_settled() {
                self.compare();
            }
        }
    }

    fn disturb(&mut self) {
        match self.whim.random_range(0..5) {
            0..=2 => {
                self.play.flip();
                self.tally.flips += 1;
            }
            3 => {
                self.play.save(&self.store);
                let (face, edition) = (self.play.leader(), Some(self.play.edition()));
                self.play = Play::open(&self.store, Opening { edition, ..Opening::default() });
                assert_eq!(self.play.leader(), face);
                self.tally.resumes += 1;
            }
            _ => {
                let before = self.play.edition();
                self.play.switch_edition();
                self.tally.switches += u64::from(self.play.edition() != before);
            }
        }
    }

    fn compare(&mut self) {
        let report = self.play.report();
        assert_eq!(report["remake"], report["machine"], "seed {}: {report}", self.play.seed());
        self.tally.comparisons += 1;
    }

    /// A fresh machine reaches the same end from every earlier position that is kept. From a whole
    /// screenful back it also shows the same screen, so the screen is the game's true history.
    fn check_restoring(&mut self) {
        self.play.save(&self.store);
        let remake = saves::load_game::<G>(&self.store).unwrap().game;
        let booted = match self.play.edition() {
            Edition::House => G::Bridge::house(),
            Edition::Original => saves::load_original::<G>(&self.store).unwrap(),
        };
        for events in 1..=G::Bridge::SCREENFUL {
            let mut follower = remake.follower(booted.clone(), events);
            let caught_up = (0..PATIENCE).any(|_| {
                follower.follow(remake.journal());
                follower.has_caught_up(remake.journal())
            });
            assert!(caught_up);
            assert_eq!(follower.bridge().position(), remake.game().position());
            if events == G::Bridge::SCREENFUL {
                assert_eq!(follower.bridge().machine().text(), self.play.machine().text());
            }
        }
    }

    fn events(&self) -> u64 {
        self.play.report()["events"].as_u64().unwrap()
    }
}
