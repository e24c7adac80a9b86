//! What stands on the trophy shelves, and what is said of each.

use flipside_core::achievements::{Achievement, Figure, Records};
use flipside_core::daily::{CROWN_MEDALS, Calendar, STREAK_MEDALS};
use flipside_core::flip::FRAMES_PER_SECOND;
use flipside_core::flip::challenge::{Kind, Progress};
use flipside_core::flip::heist::Haul;
use flipside_core::medals::{MEDAL_NAMES, MOST_MEDALS, Standing};
use flipside_core::registry::all_achievements;
use flipside_core::rewards::{self, REWARDS};
use flipside_core::storage::Store;
use flipside_core::tournament;
use flipside_shell::prelude::*;

use crate::prizes::{CUPS, MEDALS, count_of_stars, next_reward};
use crate::tasks::{Job, Rung};
use crate::tournament::SEATS;

const BADGES_A_ROW: usize = 8;

#[derive(Component, Clone)]
pub struct Trophy {
    pub art: &'static str,
    pub width: f32,
    /// Whether its art must be dimmed to show that it is not won.
    pub is_dim: bool,
    /// What stands beside it, and what is written under it.
    pub companion: Option<&'static str>,
    pub label: String,
    pub ink: Color,
    pub status: String,
    pub title: &'static str,
    pub words: String,
    pub figures: Vec<Figure>,
}

/// From the top down.
pub fn shelves(games: Games, records: &Records, store: &Store) -> Vec<Vec<Trophy>> {
    let (progress, haul) = (Progress::load(store), Haul::load(store));
    let runs = games.iter().flat_map(|game| Rung::all_of(game, Kind::Run));
    let cups = runs.map(|Rung { game, challenge, .. }| Trophy {
        ink: game.accent,
        ..cup(game.title, challenge.title, progress.standing(challenge))
    });
    let cups = cups.chain([tournaments(games, records), dailies(store)]).collect();
    let medals = games
        .iter()
        .map(|game| medal(game, records, store, &progress, &haul))
        .chain([stars(store)])
        .collect();
    let all = all_achievements(games.0);
    let badges = all.chunks(BADGES_A_ROW.max(all.len().div_ceil(2)));
    let badges = badges.map(|row| row.iter().map(|it| badge(it, records, &all)).collect());
    [cups, medals].into_iter().chain(badges).collect()
}

fn cup(label: &str, title: &'static str, standing: Standing) -> Trophy {
    let earned = usize::from(standing.earned());
    Trophy {
        art: CUPS[earned],
        width: 104.0,
        is_dim: false,
        companion: None,
        label: label.to_owned(),
        ink: theme::AMBER,
        status: earned
            .checked_sub(1)
            .map_or("Not yet won", |place| MEDAL_NAMES[place])
            .to_uppercase(),
        title,
        words: format!("{}.", standing.next_medal()),
        figures: Vec::from_iter(standing.score_words().map(|best| ("Your best", best))),
    }
}

fn tournaments(games: Games, records: &Records) -> Trophy {
    let best = (records.tournaments > 0).then_some(records.best_total.cast_signed());
    let mut trophy = cup("Tournament", "Tournaments", tournament::medals(games.len()).at(best));
    trophy.figures.push(("Played", records.tournaments.to_string()));
    trophy.figures.extend(
        SEATS.iter().zip(records.wins).map(|(seat, wins)| (seat.name, format!("won {wins}"))),
    );
    trophy
}

/// Its cup is for crowns or for the longest streak, whichever has earned more.
fn dailies(store: &Store) -> Trophy {
    let calendar = Calendar::load(store);
    let streak = STREAK_MEDALS.at(calendar.best_streak().try_into().ok());
    let crowns = CROWN_MEDALS.at(calendar.crowns().try_into().ok());
    let best = if crowns.earned() > streak.earned() { crowns } else { streak };
    let figures = [
        ("Best day", calendar.best_day().map(|day| day.words())),
        ("Crowns", Some(calendar.crowns().to_string())),
        ("Longest streak", streak.score_words()),
    ];
    let figures = figures.into_iter().filter_map(|(name, words)| Some((name, words?)));
    Trophy { figures: figures.collect(), ..cup("Daily", "Dailies", best) }
}

fn medal(
    game: &'static GameEntry,
    records: &Records,
    store: &Store,
    progress: &Progress,
    haul: &Haul,
) -> Trophy {
    let (standing, tally) = (game.rules.summary(store).standing, records.tally(game.id));
    let counts = [("Finished", tally.finished.to_string()), ("Flips", tally.flips.to_string())];
    let times = [("On the remake", tally.remake_frames), ("On the machine", tally.machine_frames)];
    let times = times.map(|(face, frames)| (face, duration(frames)));
    let share = |won: Vec<u8>| {
        format!("{} of {} ★", won.iter().sum::<u8>(), won.len() * usize::from(MOST_MEDALS))
    };
    let stars = [
        (
            "Challenges",
            share(Rung::all_of(game, Kind::Rung).map(|it| progress.stars(it.challenge)).collect()),
        ),
        ("Heists", share(Job::all_of(game).map(|job| haul.stars(job.heist.id)).collect())),
    ];
    Trophy {
        art: MEDALS[usize::from(standing.earned())],
        width: 58.0,
        companion: Some(game.loot),
        words: format!("For the plain game. {}.", standing.next_medal()),
        ink: game.accent,
        figures: [stars, game.rules.figures(store), counts, times].concat(),
        ..cup(game.title, game.title, standing)
    }
}

fn stars(store: &Store) -> Trophy {
    let (stars, of_challenges) = (rewards::stars(store), Progress::load(store).all_stars());
    let opened = REWARDS.iter().filter(|reward| reward.stars <= stars).count();
    Trophy {
        art: "heists/star",
        width: 84.0,
        is_dim: stars == 0,
        companion: None,
        label: count_of_stars(stars),
        ink: theme::AMBER,
        status: format!("{opened} OF {} REWARDS", REWARDS.len()),
        title: "Stars",
        words: next_reward(stars),
        figures: vec![
            ("From challenges", of_challenges.to_string()),
            ("From heists", (stars - of_challenges).to_string()),
        ],
    }
}

fn badge(achievement: &Achievement, records: &Records, all: &[&Achievement]) -> Trophy {
    let (is_won, count) =
        (records.has(achievement), all.iter().filter(|it| records.has(it)).count());
    Trophy {
        art: achievement.badge,
        width: 72.0,
        is_dim: !is_won,
        companion: None,
        label: String::new(),
        ink: if is_won { theme::GOOD } else { theme::AMBER },
        status: if is_won { "EARNED" } else { "NOT YET EARNED" }.to_owned(),
        title: achievement.title,
        words: achievement.task.to_owned(),
        figures: vec![("Your badges", format!("{count} of {}", all.len()))],
    }
}

fn duration(frames: u32) -> String {
    match frames / FRAMES_PER_SECOND {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min", seconds / 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}
