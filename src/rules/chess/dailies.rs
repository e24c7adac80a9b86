//! Chess's parts of a daily.

use flipside_core::level::Level::{Easy, Hard, Medium};

use super::challenges::{FIVE, THREE, blindfolded, mixed, puzzle, tag_team};
use super::puzzles::Theme;
use super::rules::Chess;
use crate::prelude::*;

pub(super) const DAILIES: &[Course<Chess>] = &[
    Course {
        challenge: Challenge {
            id: "chess-daily-mixed",
            title: "Three Shots",
            task: "Solve three puzzles of one move.",
            story: "A mate, a man that nothing guards, and a fork.",
            ..THREE.daily(Easy, 45)
        },
        deal: mixed,
    },
    Course {
        challenge: Challenge {
            id: "chess-daily-ones",
            title: "Sudden Death",
            task: "Give mate in one, three times.",
            story: "Look at every check. One of them leaves the king no square, no shield and no capture.",
            ..THREE.daily(Easy, 45)
        },
        deal: |deal| puzzle(Theme::MateInOne, deal),
    },
    Course {
        challenge: Challenge {
            id: "chess-daily-lunch",
            title: "Easy Pickings",
            task: "Take the man that nothing guards, three times.",
            story: "Several can be taken. Only one cannot be avenged.",
            ..THREE.daily(Easy, 40)
        },
        deal: |deal| puzzle(Theme::FreeCapture, deal),
    },
    Course {
        challenge: Challenge {
            id: "chess-daily-mates",
            title: "Three Mates",
            task: "Give mate in one, twice, and then in two.",
            story: "Look at every check. The mate in two begins with one as well.",
            ..THREE.daily(Medium, 60)
        },
        deal: |deal| puzzle(if deal.round < 2 { Theme::MateInOne } else { Theme::MateInTwo }, deal),
    },
    Course {
        challenge: Challenge {
            id: "chess-daily-blindfold",
            title: "Ghost Men",
            task: "Give mate in one, three times, on an empty board.",
            story: "Only the Spectrum shows the men, and only the wooden board takes a move.",
            needs_both_faces: true,
            ..THREE.daily(Medium, 65)
        },
        deal: |deal| blindfolded(puzzle(Theme::MateInOne, deal)),
    },
    Course {
        challenge: Challenge {
            id: "chess-daily-blitz",
            title: "Blitz",
            task: "Solve three puzzles of one move, in 20 seconds each.",
            story: "A mate, a man that nothing guards, and a fork.",
            ..THREE.daily(Medium, 35)
        },
        deal: |deal| mixed(deal).within_seconds(20),
    },
    Course {
        challenge: Challenge {
            id: "chess-daily-twos",
            title: "Two Ahead",
            task: "Give mate in two, three times.",
            story: "Each begins with a check, and it may be one that gives a man away.",
            ..THREE.daily(Hard, 90)
        },
        deal: |deal| puzzle(Theme::MateInTwo, deal),
    },
    Course {
        challenge: Challenge {
            id: "chess-daily-tag-team",
            title: "One-Two",
            task: "Give mate in two, three times: once on each face.",
            story: "The check is played on the wooden board, and the mate on the Spectrum.",
            needs_both_faces: true,
            ..THREE.daily(Hard, 110)
        },
        deal: tag_team,
    },
    Course {
        challenge: Challenge {
            id: "chess-daily-gauntlet",
            title: "The Gauntlet",
            task: "Solve five puzzles, in 25 seconds each.",
            story: "A mate in one, a man that nothing guards and a fork, and then two mates in two.",
            ..FIVE.daily(Hard, 80)
        },
        deal: |deal| {
            let round = if deal.round < 3 { mixed(deal) } else { puzzle(Theme::MateInTwo, deal) };
            round.within_seconds(25)
        },
    },
];
