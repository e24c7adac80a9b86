//! What the shell counts of every game and tournament, and the achievements earned.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Achievement;
use super::general::{CHAMPION, CHAMPION_POINTS_A_ROUND, FULL_CARD};
use crate::storage::{Merge, Slot, Store};
use crate::tournament::{MOST_PLAYERS, Round, Tournament};

const SLOT: Slot = Slot::Profile("records");

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Records {
    games: BTreeMap<String, Tally>,
    pub tournaments: u32,
    /// The highest total in one tournament.
    pub best_total: u32,
    /// For each seat, the tournaments that it has won against others.
    pub wins: [u32; MOST_PLAYERS],
    earned: BTreeSet<String>,
    /// The achievements that are earned, and yet to be announced.
    #[serde(skip)]
    newly_earned: Vec<&'static Achievement>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub finished: u32,
    pub finished_on_machine: u32,
    pub flips: u32,
    /// Time in play with each face in front.
    pub remake_frames: u32,
    pub machine_frames: u32,
}

impl Records {
    pub fn load(store: &Store) -> Self {
        store.load(SLOT).unwrap_or_default()
    }

    pub fn save(&mut self, store: &Store) {
        if let Some(stored) = store.take_found_late(SLOT) {
            self.merge(stored);
        }
        store.save_merged(SLOT, self.clone());
    }

    pub fn tally(&self, game: &str) -> Tally {
        self.games.get(game).copied().unwrap_or_default()
    }

    pub(super) fn tally_mut(&mut self, game: &str) -> &mut Tally {
        self.games.entry(game.to_owned()).or_default()
    }

    pub fn has(&self, achievement: &Achievement) -> bool {
        self.earned.contains(achievement.id)
    }

    pub(crate) fn award_if(&mut self, deserved: bool, achievement: &'static Achievement) {
        if deserved && self.earned.insert(achievement.id.to_owned()) {
            self.newly_earned.push(achievement);
        }
    }

    /// The achievements earned since this was last asked.
    pub fn take_newly_earned(&mut self) -> Vec<&'static Achievement> {
        std::mem::take(&mut self.newly_earned)
    }

    /// Takes note of a tournament that has ended.
    pub fn record_tournament(&mut self, tournament: &Tournament<impl Round>) {
        count(&mut self.tournaments, true);
        self.award_if(true, &FULL_CARD);
        let rounds = tournament.games().count() as u32;
        for standing in tournament.standings() {
            count(&mut self.wins[standing.seat], standing.place == 1 && tournament.players > 1);
            self.best_total = self.best_total.max(standing.total);
            self.award_if(standing.total >= CHAMPION_POINTS_A_ROUND * rounds, &CHAMPION);
        }
    }
}

impl Merge for Records {
    fn merge(&mut self, stored: Self) {
        for (game, stored) in stored.games {
            let tally = self.tally_mut(&game);
            tally.finished = tally.finished.max(stored.finished);
            tally.finished_on_machine = tally.finished_on_machine.max(stored.finished_on_machine);
            tally.flips = tally.flips.max(stored.flips);
            tally.remake_frames = tally.remake_frames.max(stored.remake_frames);
            tally.machine_frames = tally.machine_frames.max(stored.machine_frames);
        }
        self.tournaments = self.tournaments.max(stored.tournaments);
        self.best_total = self.best_total.max(stored.best_total);
        self.wins = std::array::from_fn(|seat| self.wins[seat].max(stored.wins[seat]));
        self.earned.extend(stored.earned);
    }
}

pub(super) fn count(counter: &mut u32, happened: bool) {
    *counter = counter.saturating_add(happened.into());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tournament::tests::GAMES;
    use crate::tournament::{Code, Score};

    #[test]
    fn a_champion_needs_70_points_a_round_and_a_winner_needs_a_rival() {
        let mut records = Records::default();
        let mut finish = |players, points: &[i32]| {
            let games = &GAMES[..points.len() / players];
            let mut tournament = Tournament::new(Code::from_seed(1), players, games);
            for &points in points {
                tournament.finish_turn(&Score::new(points, ""));
            }
            records.record_tournament(&tournament);
            (records.take_newly_earned(), records.wins, records.best_total)
        };
        assert_eq!(finish(1, &[70, 70, 70, 70, 69]), (vec![&FULL_CARD], [0; 4], 349));
        assert_eq!(finish(2, &[0, 70].repeat(3)), (vec![&CHAMPION], [0, 1, 0, 0], 349));
    }

    #[test]
    fn records_that_could_not_be_read_at_the_start_come_back_and_join_the_new() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path().to_owned());
        let path = store.path(SLOT);
        std::fs::create_dir_all(&path).unwrap();
        let mut records = Records::load(&store);
        records.award_if(true, &FULL_CARD);
        std::fs::remove_dir(&path).unwrap();
        let stored = r#"{"format":1,"games":{"one":{"flips":9}},"earned":["champion"]}"#;
        std::fs::write(&path, stored).unwrap();

        let is_whole =
            |it: &Records| it.has(&FULL_CARD) && it.has(&CHAMPION) && it.tally("one").flips == 9;
        for is_in_memory_too in [false, true] {
            records.save(&store);
            store.flush().unwrap();
            assert!(is_whole(&Records::load(&store)));
            assert_eq!(is_whole(&records), is_in_memory_too);
        }
    }

    #[test]
    fn the_general_achievements_keep_their_stored_ids() {
        let ids = crate::achievements::GENERAL.map(|achievement| achievement.id);
        assert_eq!(
            ids,
            [
                "pancake",
                "grand-tour",
                "archivist",
                "full-card",
                "champion",
                "inside-job",
                "top-rung",
                "silverware",
                "crowned"
            ]
        );
    }
}
