//! The ranked tries at dailies, and the streak that they make.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::medals::{MOST_MEDALS, Measure, Medals, Standing, clock};
use crate::storage::{Merge, Slot, Store};

const SLOT: Slot = Slot::Profile("daily");
pub const CROWN_MEDALS: Medals = Medals::new(Measure::Most("crown", "crowns"), [1, 5, 20]);
pub const STREAK_MEDALS: Medals = Medals::new(Measure::Most("day", "days"), [3, 7, 30]);

/// One date's ranked try.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Day {
    /// Of each part that has been played.
    pub stars: Vec<u8>,
    pub seconds: Vec<u32>,
    pub is_finished: bool,
    /// Whether it won every star within par.
    pub is_crowned: bool,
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

    /// The seconds of all the parts that have been played, if each has its own.
    pub fn time(&self) -> Option<u32> {
        let sum = self.seconds.iter().copied().fold(0, u32::saturating_add);
        (self.seconds.len() == self.stars.len()).then_some(sum)
    }

    /// The greater is the better: stars count first, and then time.
    pub fn merit(&self) -> impl Ord + use<> {
        (self.standing().score, self.time().map(Reverse))
    }

    /// Such as "14 stars in 3:20".
    pub fn words(&self) -> String {
        let time = self.time().map(|time| format!(" in {}", clock(time)));
        self.standing().score_words().into_iter().chain(time).collect()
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
        let mut runs = Vec::<(Date, Date, u32)>::new();
        for (date, _) in self.finished() {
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

    fn finished(&self) -> impl Iterator<Item = (Date, Day)> {
        let dates = self.days.keys().filter_map(|date| date.parse().ok());
        dates.map(|date| (date, self.day(date))).filter(|(_, day)| day.is_finished)
    }

    pub fn best_day(&self) -> Option<Day> {
        self.finished().map(|(_, day)| day).max_by_key(Day::merit)
    }

    /// The best of the other days that were as hard as this one.
    pub fn to_beat(&self, date: Date) -> Option<Day> {
        let is_rival = |other| other != date && Level::of(other) == Level::of(date);
        let rivals = self.finished().filter(|&(other, _)| is_rival(other));
        rivals.map(|(_, day)| day).max_by_key(Day::merit)
    }

    pub fn crowns(&self) -> usize {
        self.finished().filter(|(_, day)| day.is_crowned).count()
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
        let day = Day { stars: vec![3; 5], is_finished: true, ..Day::default() };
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
    fn the_day_to_beat_is_as_hard_and_has_the_most_stars_in_the_least_time() {
        let mut calendar = finished([1, 2, 6, 8, 9, 15].map(march));
        for (date, stars, seconds) in [(1, 2, 10), (2, 3, 50), (6, 3, 1), (8, 3, 40), (15, 3, 2)] {
            let day = calendar.days.get_mut(&march(date).to_string()).unwrap();
            (day.stars, day.seconds) = (vec![stars; 5], vec![seconds; 5]);
        }
        assert_eq!(calendar.to_beat(march(15)).unwrap().words(), "15 stars in 3:20");
        assert_eq!(calendar.to_beat(march(3)), None);
    }

    #[test]
    fn each_further_try_at_the_heist_costs_a_star_but_the_last() {
        let stars = |heist_tries, earned| Day { heist_tries, ..Day::default() }.heist_stars(earned);
        assert_eq!([stars(1, 3), stars(2, 3), stars(9, 3), stars(2, 0)], [3, 2, 1, 0]);
    }
}
