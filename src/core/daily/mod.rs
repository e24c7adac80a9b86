//! The daily: a short part in each game, one of them a heist, which the date alone decides.

mod calendar;

use std::sync::Arc;

pub use jiff::civil::Date;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::flip::challenge::{Challenge, Kind};
use crate::flip::heist::Heist;
use crate::level::Level;
use crate::medals::{MOST_MEDALS, clock};
use crate::registry::GameDefinition;
use crate::tournament::Code;
pub use calendar::{CROWN_MEDALS, Calendar, Day, STREAK_MEDALS};

/// A Monday.
const FIRST_DAY: Date = Date::constant(2025, 12, 29);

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

    pub fn par_seconds(&self) -> u32 {
        match &self.task {
            Task::Challenge(challenge) => challenge.par_seconds,
            Task::Heist(heist) => match heist.level {
                Level::Easy => 25,
                Level::Medium => 40,
                Level::Hard => 55,
            },
        }
    }
}

#[derive(Clone)]
pub struct Daily<G> {
    pub date: Date,
    pub level: Level,
    /// For telling that two players had the same one.
    pub code: Code,
    /// The heist comes last.
    pub parts: Vec<Part<G>>,
}

/// A game's tasks of one level.
fn tasks(game: &GameDefinition, level: Level, is_heist: bool) -> Vec<Task> {
    if is_heist {
        let heists = Heist::dailies_of(game.id).into_iter();
        return heists.filter(|heist| heist.level == level).map(Task::Heist).collect();
    }
    let challenges = game.rules.challenges().into_iter();
    challenges
        .filter(|it| it.kind == Kind::Daily && it.level == level)
        .map(Task::Challenge)
        .collect()
}

impl<G: AsRef<GameDefinition> + Copy> Daily<G> {
    pub fn of(date: Date, games: &[G]) -> Self {
        let (day, level) = ((date - FIRST_DAY).get_days(), Level::of(date));
        let mut rng = Pcg32::seed_from_u64(day.cast_unsigned().into());
        let mut offsets = Pcg32::seed_from_u64(u64::MAX);
        let code = Code::from_seed(rng.random());
        // A week goes down each game's list a task a day, so none comes twice in it. The next week
        // starts one or two places on, so the games do not keep in step.
        let (week, weekday) = (day.div_euclid(7), day.rem_euclid(7));
        let mut games =
            Vec::from_iter(games.iter().zip([1, 2].into_iter().cycle()).map(|(&game, stride)| {
                (game, i32::from(offsets.random::<u16>()) + stride * week + weekday)
            }));
        // The heist goes round the games, so no two days in a row have it in the same one.
        let count = games.len();
        games.rotate_left((day - 3).rem_euclid(count as i32) as usize);
        let part = |(index, (game, place)): (usize, (G, i32))| {
            let mut tasks = tasks(game.as_ref(), level, index + 1 == count);
            let task = tasks.swap_remove(place.checked_rem_euclid(tasks.len() as i32)? as usize);
            Some(Part { game, task, seed: rng.random() })
        };
        Self { date, level, code, parts: games.into_iter().enumerate().filter_map(part).collect() }
    }

    pub fn most_stars(&self) -> i32 {
        self.parts.len() as i32 * i32::from(MOST_MEDALS)
    }

    pub fn par_seconds(&self) -> u32 {
        self.parts.iter().map(Part::par_seconds).sum()
    }

    /// Adds the next part's result to a try. Giving up is no way to save time, so a part that drops a
    /// star takes at least its par.
    pub fn enter(&self, day: &mut Day, stars: u8, seconds: u32) {
        let part = self.parts.get(day.stars.len()).filter(|_| stars < MOST_MEDALS);
        day.seconds.push(seconds.max(part.map_or(0, Part::par_seconds)));
        day.stars.push(stars);
        day.is_finished = day.stars.len() >= self.parts.len();
        day.is_crowned = day.standing().score == Some(self.most_stars())
            && day.time().is_some_and(|time| time <= self.par_seconds());
    }

    /// A result for others to see. It names no task, and gives away no secret.
    pub fn shared(&self, day: &Day, streak: u32) -> String {
        let Self { date, level, code, .. } = self;
        let mut score = format!("{}/{}", day.standing().score.unwrap_or(0), self.most_stars());
        if let Some(time) = day.time() {
            score += &format!(" in {}, par {}", clock(time), clock(self.par_seconds()));
        }
        score.extend(day.is_crowned.then_some(" 👑"));
        let mut lines = vec![format!("Flipside {date} {code} ({})", level.name()), score];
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
