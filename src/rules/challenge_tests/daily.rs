//! The daily, over a year.

use std::collections::HashSet;

use flipside_core::daily::{Daily, Date, Day, Part, Task};
use flipside_core::flip::Tinker;
use flipside_core::flip::heist::Outcome;

use super::*;

type Definition = &'static GameDefinition;

static GAMES: [Definition; 5] = [
    &crate::guess::DEFINITION,
    &crate::craps::DEFINITION,
    &crate::hilo::DEFINITION,
    &crate::chess::DEFINITION,
    &crate::blast::DEFINITION,
];

fn year() -> impl Iterator<Item = Daily<Definition>> {
    let dates =
        std::iter::successors(Some(Date::constant(2027, 1, 1)), |date| date.tomorrow().ok());
    dates.take(365).map(|date| Daily::of(date, &GAMES))
}

fn stars<G: Solver>(store: &Store, part: &Part<Definition>) -> u8 {
    let heist = match &part.task {
        Task::Heist(heist) => heist,
        Task::Challenge(challenge) => {
            let mut session = attempt(store, course::<G>(challenge.id), part.seed);
            let stars =
                Bot { thought: G::THOUGHT, ..Bot::new(&mut G::best_move) }.stars(&mut session);
            let seconds = card(&session).seconds();
            assert!(seconds <= part.par_seconds(), "{} takes {seconds} s", challenge.id);
            return stars;
        }
    };
    let options = SessionOptions { seed: Some(part.seed), ..REPEATABLE };
    let mut session = Session::<G>::heist(store, options, heist.clone()).unwrap();
    settle(&mut session);
    assert_eq!(session.attempt().unwrap().outcome, Outcome::Open);
    for player_move in G::crack(&mut session, heist.id) {
        if !session.attempt().unwrap().is_decided() {
            session.make_move(player_move);
            settle(&mut session);
        }
    }
    if let Outcome::Solved { stars } = session.attempt().unwrap().outcome { stars } else { 0 }
}

fn check_year<G: Solver>() {
    let (_folder, store) = temporary_store();
    for daily in year() {
        let part = daily.parts.iter().find(|part| part.game.id == G::ID).unwrap();
        assert_eq!(stars::<G>(&store, part), 3, "{} on {}", part.title(), daily.date);
    }
}

#[test]
fn a_year_of_guess_is_solved() {
    check_year::<Guess>();
}

#[test]
fn a_year_of_craps_is_solved() {
    check_year::<Craps>();
}

#[test]
fn a_year_of_hilo_is_solved() {
    check_year::<HiLo>();
}

#[test]
fn a_year_of_chess_is_solved() {
    check_year::<Chess>();
}

#[test]
fn a_year_of_blast_is_solved() {
    check_year::<Blast>();
}

#[test]
fn every_day_has_each_game_once_a_heist_last_and_a_code_of_its_own() {
    for daily in year() {
        let heists = daily.parts.iter().map(|part| matches!(part.task, Task::Heist(_)));
        assert_eq!(Vec::from_iter(heists), [false, false, false, false, true]);
    }
    assert_eq!(HashSet::<_>::from_iter(year().map(|daily| daily.code.to_string())).len(), 365);
}

#[test]
fn a_year_draws_every_task_and_a_week_none_twice_nor_again_on_its_weekday() {
    let mut drawn = HashSet::new();
    // The year begins on a Friday.
    for week in Vec::from_iter(year().skip(3)).chunks(7) {
        let titles = Vec::from_iter(week.iter().flat_map(|daily| &daily.parts).map(Part::title));
        assert_eq!(HashSet::<_>::from_iter(&titles).len(), titles.len(), "{titles:?}");
        drawn.extend(titles);
    }
    assert_eq!(drawn.len(), 45 + 30);
    for (day, week_later) in year().zip(year().skip(7)) {
        let is_repeated =
            |part: &Part<_>| week_later.parts.iter().any(|it| it.title() == part.title());
        assert!(!day.parts.iter().any(is_repeated), "{}", day.date);
    }
}

#[test]
fn a_crown_takes_every_star_within_par() {
    let daily = year().next().unwrap();
    let is_crowned = |last_stars, overtime| {
        let mut day = Day::default();
        for part in &daily.parts[..4] {
            daily.enter(&mut day, 3, part.par_seconds());
            assert!(!day.is_crowned && !day.is_finished);
        }
        daily.enter(&mut day, last_stars, daily.parts[4].par_seconds() + overtime);
        day.is_crowned
    };
    assert_eq!([is_crowned(3, 0), is_crowned(3, 1), is_crowned(2, 0)], [true, false, false]);

    let mut given_up = Day::default();
    daily.parts.iter().for_each(|_| daily.enter(&mut given_up, 0, 1));
    assert_eq!(given_up.time(), Some(daily.par_seconds()));
}

/// Players on different releases compare their results, so a date's daily must never change.
#[test]
fn a_dates_daily_is_fixed_and_its_shared_result_names_no_task() {
    let daily = year().next().unwrap();
    let titles = Vec::from_iter(daily.parts.iter().map(Part::title));
    assert_eq!(
        titles.join(", "),
        "Hand over Hand, After Hours, The Navigator's Riddle, Three Mates, Low Ceiling"
    );
    assert_eq!(
        daily
            .shared(&Day { stars: vec![3, 2, 0, 1, 3], seconds: vec![40; 5], ..Day::default() }, 4),
        "Flipside 2027-01-01 G67H5 (medium)\n9/15 in 3:20, par 3:40\n★★★ Guess\n★★☆ Craps\n☆☆☆ Hi/Lo\n★☆☆ 3D Chess\n★★★ Blast heist\n4 days in a row"
    );
}
