//! Guess's parts of a daily.

use flipside_core::level::Level::{Easy, Hard, Medium};

use super::challenges::{FIVE, VAULTS, after_the_guard, overheard, tipped};
use super::clues;
use super::rules::Guess;
use super::vaults::{RIDDLES, SEVENS, in_the_dark, two_handed};
use crate::prelude::*;

const THREE: Challenge = Challenge { rounds: 3, medals: Medals::new(VAULTS, [1, 2, 3]), ..FIVE };

pub(super) const DAILIES: &[Course<Guess>] = &[
    Course {
        challenge: Challenge {
            id: "guess-daily-riddles",
            title: "Three Riddles",
            task: "Open three vaults from riddles.",
            story: "Work out which digits are left, and try the middle one.",
            ..THREE.daily(Easy, 30)
        },
        deal: |deal| tipped(RIDDLES, deal),
    },
    Course {
        challenge: Challenge {
            id: "guess-daily-hurry",
            title: "Smash and Grab",
            task: "Open three vaults, in ten seconds each.",
            story: "A tip leaves seven digits. Try the middle one of those that are left.",
            ..THREE.daily(Easy, 18)
        },
        deal: |deal| tipped(SEVENS, deal).within_seconds(10),
    },
    Course {
        challenge: Challenge {
            id: "guess-daily-guard",
            title: "Leftovers",
            task: "Finish three vaults that the guard began.",
            story: "He has wasted a try or two on each. What he was told is all that you need.",
            ..THREE.daily(Easy, 15)
        },
        deal: after_the_guard,
    },
    Course {
        challenge: Challenge {
            id: "guess-daily-dark",
            title: "Power Cut",
            task: "Open three vaults in the dark.",
            story: "Guess on the dial, and flip to the machine to read the answer.",
            needs_both_faces: true,
            ..THREE.daily(Medium, 35)
        },
        deal: |deal| in_the_dark(tipped(SEVENS, deal)),
    },
    Course {
        challenge: Challenge {
            id: "guess-daily-clues",
            title: "Two Informants",
            task: "The guard has left you one try at each of three vaults.",
            story: "Each informant knows one thing about the digit. Only one digit fits both.",
            ..THREE.daily(Medium, 25)
        },
        deal: |deal| clues::truthful(2, deal),
    },
    Course {
        challenge: Challenge {
            id: "guess-daily-hands",
            title: "Hand over Hand",
            task: "Open three vaults from riddles, changing face with each guess.",
            story: "The first guess is on the dial, the second on the machine, and the third on the dial again.",
            needs_both_faces: true,
            ..THREE.daily(Medium, 40)
        },
        deal: |deal| two_handed(tipped(RIDDLES, deal)),
    },
    Course {
        challenge: Challenge {
            id: "guess-daily-liar",
            title: "The Liar",
            task: "The guard has left you one try at each of three vaults.",
            story: "Four informants speak, and exactly one of them is lying. Only one digit fits.",
            ..THREE.daily(Hard, 75)
        },
        deal: clues::with_a_lie,
    },
    Course {
        challenge: Challenge {
            id: "guess-daily-three-clues",
            title: "Three Informants",
            task: "The guard has left you one quick try at each of three vaults.",
            story: "Each knows one thing about the digit, and it takes all three to name it. You have 20 seconds a vault.",
            ..THREE.daily(Hard, 32)
        },
        deal: |deal| clues::truthful(3, deal).within_seconds(20),
    },
    Course {
        challenge: Challenge {
            id: "guess-daily-overheard",
            title: "Through the Wall",
            task: "Open three vaults, with one try and 15 seconds each.",
            story: "The guard guessed twice in the dark. Flip to read what he was told, and guess on the dial.",
            needs_both_faces: true,
            ..THREE.daily(Hard, 22)
        },
        deal: |deal| overheard(deal).within_seconds(15),
    },
];
