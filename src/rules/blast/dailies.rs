//! Blast's parts of a daily.

use flipside_core::level::Level::{Easy, Hard, Medium};

use rand::seq::SliceRandom;

use super::challenges::drill_to;
use super::rules::{Blast, Pace};
use super::waves::{
    FUNNEL, PENDULUM, Pattern, SAW, STAIRS, WALTZ, by_heart, by_radar, changing_sides, drill,
    drill_of, flown_on, scattered, shuttle,
};
use crate::prelude::*;

pub(super) const DAILIES: &[Course<Blast>] = &[
    Course {
        challenge: Challenge {
            id: "blast-daily-scatter",
            title: "Dawn Patrol",
            task: "Hit sixteen enemies cleanly.",
            story: "Fly straight to each enemy's lane, and stay there a moment.",
            ..drill_to(16).daily(Easy, 24)
        },
        deal: |deal| drill(scattered(16, &mut deal.rng), Pace::Steady),
    },
    Course {
        challenge: Challenge {
            id: "blast-daily-parade",
            title: "Parade",
            task: "Hit two waves cleanly.",
            story: "Each keeps to a pattern. Fly straight to the lane, and stay there a moment.",
            rounds: 2,
            ..drill_to(18).daily(Easy, 30)
        },
        deal: |deal| drill_of(next_pattern(deal), Pace::Steady),
    },
    Course {
        challenge: Challenge {
            id: "blast-daily-radar",
            title: "Night Watch",
            task: "Hit twelve enemies that only the machine can see.",
            story: "Watch the console in the split view, and fly on the remake. A hit is clean if you fly straight to the lane, and stay a moment.",
            needs_both_faces: true,
            ..drill_to(12).daily(Easy, 22)
        },
        deal: |deal| by_radar(12, &mut deal.rng),
    },
    Course {
        challenge: Challenge {
            id: "blast-daily-patterns",
            title: "Formation",
            task: "Hit two brisk waves cleanly.",
            story: "Each keeps to a pattern. Be in the next lane first, and stay there a moment.",
            rounds: 2,
            ..drill_to(18).daily(Medium, 28)
        },
        deal: |deal| drill_of(next_pattern(deal), Pace::Brisk),
    },
    Course {
        challenge: Challenge {
            id: "blast-daily-console",
            title: "On the Console",
            task: "Fly one wave on the remake, and the next on the machine.",
            story: "On the console a held key moves a lane on every beat, so tap.",
            needs_both_faces: true,
            rounds: 2,
            ..drill_to(18).daily(Medium, 32)
        },
        deal: |deal| {
            let round = drill_of(next_pattern(deal), Pace::Steady);
            if deal.round == 0 {
                flown_on(round, |_| Face::Remake)
            } else {
                flown_on(round, |_| Face::Machine)
            }
        },
    },
    Course {
        challenge: Challenge {
            id: "blast-daily-by-heart",
            title: "Déjà Vu",
            task: "Fly four enemies twice, and then again unseen.",
            story: "The same four lanes come three times. The third time, the remake does not show them.",
            rounds: 3,
            ..drill_to(12).daily(Medium, 28)
        },
        deal: |deal| by_heart(4, 2, deal),
    },
    Course {
        challenge: Challenge {
            id: "blast-daily-tilt",
            title: "Metronome",
            task: "Hit ten enemies cleanly, at the original's pace.",
            story: "They keep to two lanes. Nobody can react in time, so keep the beat.",
            ..drill_to(10).daily(Hard, 16)
        },
        deal: |deal| shuttle(&mut deal.rng),
    },
    Course {
        challenge: Challenge {
            id: "blast-daily-sides",
            title: "Revolving Door",
            task: "Hit twelve enemies cleanly, changing face after every third.",
            story: "Time stands still until you flip. Find your ship again before you move.",
            needs_both_faces: true,
            ..drill_to(12).daily(Hard, 26)
        },
        deal: |deal| changing_sides(drill(scattered(12, &mut deal.rng), Pace::Steady)),
    },
    Course {
        challenge: Challenge {
            id: "blast-daily-one-look",
            title: "One Look",
            task: "Fly six enemies once, and then again unseen.",
            story: "The same six lanes come twice. The second time, the remake does not show them.",
            rounds: 2,
            ..drill_to(12).daily(Hard, 24)
        },
        deal: |deal| by_heart(6, 1, deal),
    },
];

/// None comes again until all have.
fn next_pattern(deal: &mut Deal) -> Pattern {
    let mut patterns = [STAIRS, WALTZ, FUNNEL, PENDULUM, SAW];
    patterns.shuffle(&mut deal.shared);
    patterns[deal.round as usize % patterns.len()]
}
