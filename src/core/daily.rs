//! The daily: a short part in each game, one of them a heist, which the date alone decides.

use std::collections::BTreeMap;
use std::sync::Arc;

pub use jiff::civil::Date;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::flip::challenge::{Challenge, Kind};
use crate::flip::heist::Heist;
use crate::medals::{MOST_MEDALS, Measure, Medals, Standing};
use crate::registry::GameDefinition;
use crate::storage::{Merge, Slot, Store};
use crate::tournament::Code;

const SLOT: Slot = Slot::Profile("daily");
const FIRST_DAY: Date = Date::constant(2026, 1, 1);
pub const STREAK_MEDALS: Medals = Medals::new(Measure::Most("day", "days"), [3, 7, 30]);

/// The date on the player's own calendar.
pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

#[derive(Clone)]
pub enum Task {
    Challenge(&'static Challenge),
    Heist(Arc<Heist>),
}

#[derive(Clone)]
pub struct Part<G> {
    pub game: G,
    pub task: Task,
    pub seed: u64,
}

impl<G> Part<G> {
    pub fn title(&self) -> &'static str {
        match &self.task {
            Task::Challenge(challenge) => challenge.title,
            Task::Heist(heist) => heist.title,
        }
    }
}

#[derive(Clone)]
pub struct Daily<G> {
    pub date: Date,
    /// For telling that two players had the same one.
    pub code: Code,
    /// The heist comes last.
    pub parts: Vec<Part<G>>,
}

impl<G: AsRef<GameDefinition> + Copy> Daily<G> {
    pub fn of(date: Date, games: &[G]) -> Self {
        let day = (date - FIRST_DAY).get_days();
        let mut rng = Pcg32::seed_from_u64(day.cast_unsigned().into());
        let code = Code::from_seed(rng.random());
        // The heist goes round the games, so no two days in a row have it in the same one.
        let mut games = games.to_vec();
        let turns = day.rem_euclid(games.len() as i32) as usize;
        games.rotate_left(turns);
        let last = games.len() - 1;
        let part = |(place, game): (usize, G)| {
            let definition = game.as_ref();
            let mut challenges = definition.rules.challenges();
            challenges.retain(|challenge| challenge.kind == Kind::Daily);
            let task = match place == last {
                true => Heist::dailies_of(definition.id).choose(&mut rng).cloned().map(Task::Heist),
                false => challenges.choose(&mut rng).copied().map(Task::Challenge),
            };
            Some(Part { game, task: task?, seed: rng.random() })
        };
        Self { date, code, parts: games.into_iter().enumerate().filter_map(part).collect() }
    }

    pub fn most_stars(&self) -> i32 {
        self.parts.len() as i32 * i32::from(MOST_MEDALS)
    }

    /// A result for others to see. It names no task, and gives away no secret.
    pub fn shared(&self, day: &Day, streak: u32) -> String {
        let won = day.standing().score.unwrap_or(0);
        let mut lines =
            vec![format!("Flipside {} {}  {won}/{}", self.date, self.code, self.most_stars())];
        for (part, &stars) in self.parts.iter().zip(&day.stars) {
            let star = |place| if place < stars { '★' } else { '☆' };
            let row: String = (0..MOST_MEDALS).map(star).collect();
            let sort = if matches!(part.task, Task::Heist(_)) { " heist" } else { "" };
            lines.push(format!("{row} {}{sort}", part.game.as_ref().title));
        }
        lines.extend((streak > 1).then(|| format!("{streak} days in a row")));
        lines.join("\n")
    }
}

/// One date's ranked try.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Day {
    /// Of each part that has been played.
    pub stars: Vec<u8>,
    pub is_finished: bool,
    /// How often its heist has been begun. It is not saved part-way, so it cannot be resumed.
    pub heist_tries: u8,
}

impl Day {
    /// Of the parts that have been played.
    pub fn standing(&self) -> Standing {
        let most = self.stars.len() as i32 * i32::from(MOST_MEDALS);
        let marks = [2 * most / 5, 2 * most / 3, most - 1];
        let won = self.stars.iter().copied().map(i32::from).sum();
        Medals::new(Measure::Most("star", "stars"), marks).at(Some(won))
    }

    /// Each try after the first costs a star, but any way to the goal earns one.
    pub fn heist_stars(&self, earned: u8) -> u8 {
        earned.saturating_sub(self.heist_tries.saturating_sub(1)).max(earned.min(1))
    }
}

/// Every ranked try, by its date. Nothing in it rests on the clock, so nothing is lost if that changes.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Calendar {
    days: BTreeMap<String, Day>,
}

impl Calendar {
    pub fn load(store: &Store) -> Self {
        store.load(SLOT).unwrap_or_default()
    }

    pub fn keep(store: &Store, date: Date, day: Day) {
        let mut calendar = Self::load(store);
        calendar.days.insert(date.to_string(), day);
        store.save_merged(SLOT, calendar);
    }

    pub fn day(&self, date: Date) -> Day {
        let mut day = self.days.get(&date.to_string()).cloned().unwrap_or_default();
        day.stars.iter_mut().for_each(|stars| *stars = MOST_MEDALS.min(*stars));
        day
    }

    /// Whether a try at `date` would be the ranked one. Yesterday's stays open, since a journey east
    /// can leave a day out.
    pub fn is_open(&self, date: Date, today: Date) -> bool {
        let day = self.day(date);
        let is_recent = (0..=1).contains(&(today - date).get_days());
        !day.is_finished && (is_recent || !day.stars.is_empty())
    }

    /// Each run of finished days: its first, its last, and its length.
    fn runs(&self) -> Vec<(Date, Date, u32)> {
        let finished = self.days.iter().filter(|(_, day)| day.is_finished);
        let mut runs = Vec::<(Date, Date, u32)>::new();
        for date in finished.filter_map(|(date, _)| date.parse::<Date>().ok()) {
            match runs.last_mut() {
                Some((_, last, length)) if last.tomorrow().ok() == Some(date) => {
                    (*last, *length) = (date, *length + 1);
                }
                _ => runs.push((date, date, 1)),
            }
        }
        runs
    }

    /// The days in a row that can still be added to. If the clock has gone back to before them all,
    /// that is the latest run.
    pub fn streak(&self, today: Date) -> u32 {
        let runs = self.runs();
        let is_alive = |last: Date| (today - last).get_days() <= 2;
        let current = runs.iter().rfind(|&&(first, last, _)| first <= today && is_alive(last));
        current.or(runs.last().filter(|run| is_alive(run.1))).map_or(0, |run| run.2)
    }

    /// The finished day with the most stars.
    pub fn best_day(&self) -> Option<Day> {
        let finished = self.days.keys().filter_map(|date| Some(self.day(date.parse().ok()?)));
        finished.filter(|day| day.is_finished).max_by_key(|day| day.standing().score)
    }

    pub fn best_streak(&self) -> u32 {
        self.runs().into_iter().map(|run| run.2).max().unwrap_or(0)
    }
}

impl Merge for Calendar {
    /// The stored try was the first, unless it was left unfinished.
    fn merge(&mut self, stored: Self) {
        for (date, day) in stored.days {
            let own = self.days.entry(date).or_default();
            if day.stars.len() >= own.stars.len() {
                *own = Day { heist_tries: day.heist_tries.max(own.heist_tries), ..day };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn march(day: i8) -> Date {
        Date::constant(2027, 3, day)
    }

    fn finished(dates: impl IntoIterator<Item = Date>) -> Calendar {
        let day = Day { stars: vec![3; 5], is_finished: true, heist_tries: 1 };
        Calendar { days: dates.into_iter().map(|date| (date.to_string(), day.clone())).collect() }
    }

    #[test]
    fn a_streak_lasts_while_the_missing_day_can_still_be_played() {
        let calendar = finished([1, 2, 3, 4, 10, 11].map(march));
        assert_eq!([11, 12, 13, 14].map(|today| calendar.streak(march(today))), [2, 2, 2, 0]);
        assert_eq!(
            [11, 12, 13, 14].map(|day| calendar.is_open(march(day), march(13))),
            [false, true, true, false]
        );
        assert_eq!(calendar.best_streak(), 4);
    }

    #[test]
    fn a_wrong_clock_loses_nothing() {
        let mut calendar = finished([10, 11, 12].map(march));
        assert_eq!(calendar.streak(Date::constant(1970, 1, 1)), 3);
        assert_eq!(calendar.streak(march(11)), 3);
        assert!(!calendar.is_open(march(11), march(11)));
        calendar.merge(finished([Date::constant(2099, 1, 1)]));
        assert_eq!(calendar.streak(march(13)), 3);
    }

    #[test]
    fn each_further_try_at_the_heist_costs_a_star_but_the_last() {
        let stars = |heist_tries, earned| Day { heist_tries, ..Day::default() }.heist_stars(earned);
        assert_eq!([stars(1, 3), stars(2, 3), stars(9, 3), stars(2, 0)], [3, 2, 1, 0]);
    }
}
