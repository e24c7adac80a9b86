//! Blast's ladder, and its run of waves.

use super::rules::{Blast, Pace};
use super::style::CLEAN_HITS;
use super::waves::{
    CROWN, FUNNEL, PENDULUM, SAW, SHUTTLE, STAIRS, SWING, WALTZ, assault, by_heart, by_radar,
    changing_sides, drill, drill_of, flown_on, scattered,
};
use crate::prelude::*;

/// One wave, with three stars for so many clean hits.
pub(super) const fn drill_to(most: i32) -> Challenge {
    let medals = Medals::new(CLEAN_HITS, [most / 2, 3 * most / 4, most]);
    Challenge { round_name: "Wave", medals, ..Challenge::PLAIN }
}

impl HasChallenges for Blast {
    const COURSES: &'static [Course<Self>] = &[
        Course {
            challenge: Challenge {
                id: "blast-stop-on-it",
                title: "Stop on It",
                task: "Hit ten enemies cleanly.",
                story: "A hit is clean if you fly straight to the enemy's lane, and stay there a moment. Flying through it earns nothing.",
                ..drill_to(10)
            },
            deal: |deal| drill(scattered(10, &mut deal.rng), Pace::Steady),
        },
        Course {
            challenge: Challenge {
                id: "blast-stairs",
                title: "The Stairs",
                emblem: "challenges/emblems/stairs",
                task: "Hit nine enemies cleanly, at a brisk pace.",
                story: "They are too quick to chase, but they keep to a pattern. Be in the next lane before they are.",
                ..drill_to(9)
            },
            deal: |_| drill_of(STAIRS, Pace::Brisk),
        },
        Course {
            challenge: Challenge {
                id: "blast-radar",
                title: "Radar",
                emblem: "challenges/emblems/radar",
                task: "Hit ten enemies that only the machine can see.",
                story: "The stars hide them. Watch the console in the split view, and fly on the remake.",
                needs_both_faces: true,
                ..drill_to(10)
            },
            deal: |deal| by_radar(10, &mut deal.rng),
        },
        Course {
            challenge: Challenge {
                id: "blast-pendulum",
                title: "Pendulum",
                emblem: "challenges/emblems/swing",
                task: "Hit nine enemies cleanly, as they swing wider.",
                story: "Tapping will not cross ten lanes in time. Point the stick at a lane, click it, or hold a direction.",
                ..drill_to(9)
            },
            deal: |_| drill_of(PENDULUM, Pace::Brisk),
        },
        Course {
            challenge: Challenge {
                id: "blast-relay",
                title: "Relay",
                emblem: "challenges/emblems/swap",
                task: "Fly one wave on the remake, and the same on the machine.",
                story: "On the console a held key moves a lane on every beat, so tap.",
                needs_both_faces: true,
                rounds: 2,
                ..drill_to(18)
            },
            deal: |deal| match deal.round {
                0 => flown_on(drill_of(WALTZ, Pace::Steady), |_| Face::Remake),
                _ => flown_on(drill_of(WALTZ, Pace::Steady), |_| Face::Machine),
            },
        },
        Course {
            challenge: Challenge {
                id: "blast-by-heart",
                title: "By Heart",
                emblem: "challenges/emblems/heart",
                task: "Fly five enemies twice, and then again unseen.",
                story: "The same five lanes come three times. The third time, the remake does not show them.",
                rounds: 3,
                ..drill_to(15)
            },
            deal: |deal| by_heart(5, 2, deal),
        },
        Course {
            challenge: Challenge {
                id: "blast-changing-sides",
                title: "Changing Sides",
                emblem: "challenges/emblems/crews",
                task: "Hit twelve enemies cleanly, changing face after every third.",
                story: "Time stands still until you flip. Find your ship again before you move.",
                needs_both_faces: true,
                ..drill_to(12)
            },
            deal: |_| changing_sides(drill_of(CROWN, Pace::Steady)),
        },
        Course {
            challenge: Challenge {
                id: "blast-full-tilt",
                title: "Full Tilt",
                emblem: "challenges/emblems/bolt",
                task: "Hit ten enemies cleanly, at the original's pace.",
                story: "This is how fast its author played it. Nobody can react in time, so keep the beat.",
                ..drill_to(10)
            },
            deal: |_| drill_of(SHUTTLE, Pace::Original),
        },
        Course {
            challenge: Challenge {
                id: "blast-run",
                kind: Kind::Run,
                title: "Eight Waves",
                task: "Survive eight waves, and earn your grade.",
                story: "Each wave has a pattern to learn, and they quicken. An escape costs a ship. Only clean hits score: fly straight to the lane, and stop.",
                rounds: 8,
                lives: Some(5),
                medals: Medals::new(Measure::Most("point", "points"), [1500, 4000, 6500]),
                grades: &[(7500, "S"), (6500, "A"), (4000, "B"), (1500, "C"), (1, "D"), (0, "F")],
                ..drill_to(0)
            },
            deal: |deal| {
                let round = deal.round as usize;
                let patterns = [SWING, WALTZ, FUNNEL, STAIRS, SAW, PENDULUM, SHUTTLE, CROWN];
                assault(patterns[round], Pace::ALL[round / 3])
            },
        },
    ];
    const DAILIES: &'static [Course<Self>] = super::dailies::DAILIES;
}
