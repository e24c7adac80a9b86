//! The project's central test, for any game: play at random, flipping, resuming and switching
//! edition at any moment, and the two faces report the same position at every rest point.

use flipside_emulation::machines::Key;
use flipside_emulation::toolchain::Source;
use flipside_emulation::toolchain::page::Page;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tempfile::TempDir;

use super::{
    AnyPlay, Bridge, Edition, FRAMES_PER_SECOND, Face, Game, Opening, Play, keep_original, saves,
};
use crate::games::Finding;
use crate::storage::Store;
use crate::test_data::test_data;

const PATIENCE: u32 = 3000;
const REPEATABLE: Opening = Opening { face: None, edition: None, seed: None, repeatable: true };

/// How to play one game at random.
pub struct Script<G: Game> {
    /// Picks a legal move, and gives it both as the remake takes it and as the machine does.
    pub choose: fn(&Play<G>, &mut Pcg32) -> (G::Move, Vec<Key>),
    pub from_rest_only: bool,
    /// How many games make a sample, and how many of a soak's games or rounds each counts for.
    pub sample: u64,
    pub soak_share: u64,
}

/// The original in a file of the test data, if there is test data.
pub fn original(file: &str, recognise: fn(&Page) -> Finding) -> Option<Source> {
    let Finding::Original(listing) = recognise(&Page::read(&test_data(file)?).unwrap()) else {
        panic!("{file} is not recognised")
    };
    Some(listing)
}

fn open<G: Game>(opening: Opening, original: Option<&Source>) -> (TempDir, Store, Play<G>) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path().to_owned());
    original.inspect(|listing| keep_original(&store, G::ID, listing).unwrap());
    let play = Play::open(&store, opening);
    (folder, store, play)
}

/// A new game at its first rest point, in the original if that is given.
pub fn begin<G: Game>(face: Face, original: Option<&Source>) -> (TempDir, Store, Play<G>) {
    let mut opened = open(Opening { face: Some(face), seed: Some(1), ..REPEATABLE }, original);
    settle(&mut opened.2);
    opened
}

/// How many games a soak wants played.
pub fn games_asked() -> Option<u64> {
    std::env::var("FLIPSIDE_GAMES").ok().map(|count| count.parse().unwrap())
}

/// Plays games that start in `edition`: as `FLIPSIDE_GAMES` says, or a sample.
pub fn check<G: Game>(edition: Edition, original: Option<&Source>, script: &Script<G>) {
    let games = games_asked().map_or(script.sample, |count| count.div_ceil(script.soak_share));
    let mut tally = Tally::default();
    for seed in 0..games {
        let face = [Face::Remake, Face::Machine][seed as usize % 2];
        let opening =
            Opening { face: Some(face), edition: Some(edition), seed: Some(seed), ..REPEATABLE };
        let (_folder, store, play) = open::<G>(opening, original);
        assert_eq!(play.edition(), edition);
        Trial { play, store, whim: Pcg32::seed_from_u64(seed), tally: &mut tally }.play_out(script);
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
    fn play_out(mut self, script: &Script<G>) {
        while !self.play.is_over() {
            let before = (self.events(), self.play.game().position());
            match self.whim.random_range(0..10) {
                0..=2 => self.make_move(script),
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

    fn make_move(&mut self, script: &Script<G>) {
        if script.from_rest_only {
            settle(&mut self.play);
            if self.play.is_over() {
                return;
            }
        }
        let (wish, keys) = (script.choose)(&self.play, &mut self.whim);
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
                self.play = Play::open(&self.store, Opening { edition, ..REPEATABLE });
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
        let mut booted = match self.play.edition() {
            Edition::House => G::Bridge::house(),
            Edition::Original => saves::load_original::<G>(&self.store).unwrap(),
        };
        booted.greet(&saves::name_for_programs(&self.store));
        for events in (1..=G::Bridge::SCREENFUL)
            .filter(|&events| events < 5 || events == G::Bridge::SCREENFUL)
        {
            let mut follower = remake.follower(booted.clone(), events);
            let caught_up = (0..PATIENCE).any(|_| {
                follower.follow(remake.journal(), false);
                follower.has_caught_up(remake.journal())
            });
            assert!(caught_up);
            assert_eq!(follower.bridge().position(), remake.game().position());
            if events == G::Bridge::SCREENFUL {
                // A display that blinks is given time to come round.
                let shown = self.play.machine().text();
                for _ in 0..2 * FRAMES_PER_SECOND {
                    if follower.bridge().machine().text() != shown {
                        follower.follow(remake.journal(), false);
                    }
                }
                assert_eq!(follower.bridge().machine().text(), shown);
            }
        }
    }

    fn events(&self) -> u64 {
        self.play.report()["events"].as_u64().unwrap()
    }
}
