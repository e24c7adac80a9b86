//! Blast's ladder, its run of waves and its parts of a daily.

use rand::seq::IndexedRandom;

use super::rules::{Blast, Event, LULL_AFTER_ESCAPE, Pace, Tick};
use super::style::CLEAN_HITS;
use super::waves::{
    CROWN, FUNNEL, PENDULUM, SAW, SHUTTLE, STAIRS, STARTING_LANE, SWING, WALTZ, assault, drill,
    drill_of, enemies_gone, flown_on, scattered,
};
use crate::prelude::*;

/// One wave, with three stars for so many clean hits.
const fn drill_to(most: i32) -> Challenge {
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
                task: "Hit ten enemies that only the machine can see.",
                story: "The stars hide them. Watch the console in the split view, and fly on the remake.",
                needs_both_faces: true,
                ..drill_to(10)
            },
            deal: |deal| by_radar(scattered(10, &mut deal.rng)),
        },
        Course {
            challenge: Challenge {
                id: "blast-pendulum",
                title: "Pendulum",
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
                task: "Fly five enemies twice, and then again unseen.",
                story: "The same five lanes come three times. The third time, the remake does not show them.",
                rounds: 3,
                ..drill_to(15)
            },
            deal: |deal| {
                let round = drill(scattered(5, &mut deal.shared), Pace::Steady);
                match deal.round {
                    2 => round.dark().with_tip("The same five lanes, unseen."),
                    _ => round.with_tip("Learn these five lanes."),
                }
            },
        },
        Course {
            challenge: Challenge {
                id: "blast-changing-sides",
                title: "Changing Sides",
                task: "Hit twelve enemies cleanly, changing face after every third.",
                story: "Time stands still until you flip. Find your ship again before you move.",
                needs_both_faces: true,
                ..drill_to(12)
            },
            deal: |_| {
                flown_on(drill_of(CROWN, Pace::Steady), |game| {
                    // A hit is seen through to its lock on the face that made it.
                    let settled = enemies_gone(game) - usize::from(game.style.is_locking());
                    [Face::Remake, Face::Machine][settled / 3 % 2]
                })
            },
        },
        Course {
            challenge: Challenge {
                id: "blast-full-tilt",
                title: "Full Tilt",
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
        Course {
            challenge: Challenge {
                id: "blast-daily-scatter",
                kind: Kind::Daily,
                title: "Dawn Patrol",
                task: "Hit sixteen enemies cleanly.",
                story: "Fly straight to each enemy's lane, and stay there a moment.",
                ..drill_to(16)
            },
            deal: |deal| drill(scattered(16, &mut deal.rng), Pace::Steady),
        },
        Course {
            challenge: Challenge {
                id: "blast-daily-patterns",
                kind: Kind::Daily,
                title: "Formation",
                task: "Hit two brisk waves cleanly.",
                story: "Each keeps to a pattern. Be in the next lane first, and stay there a moment.",
                rounds: 2,
                ..drill_to(18)
            },
            deal: |deal| {
                let pattern = [STAIRS, WALTZ, FUNNEL, PENDULUM, SAW].choose(&mut deal.rng).copied();
                drill_of(pattern.unwrap_or(STAIRS), Pace::Brisk)
            },
        },
        Course {
            challenge: Challenge {
                id: "blast-daily-radar",
                kind: Kind::Daily,
                title: "Night Watch",
                task: "Hit twelve enemies that only the machine can see.",
                story: "Watch the console in the split view, and fly on the remake.",
                needs_both_faces: true,
                ..drill_to(12)
            },
            deal: |deal| by_radar(scattered(12, &mut deal.rng)),
        },
    ];
}

fn by_radar(lanes: Vec<i32>) -> Round<Blast> {
    let mut round =
        drill(lanes, Pace::Steady).dark().with_tip("Watch the console, in the split view.");
    round.brief.is_split = true;
    // The console is blank until its first tick.
    let first_tick = Tick { lull: Some(*LULL_AFTER_ESCAPE.end()), ..Tick::default() };
    round.events =
        vec![Event::Start { player: STARTING_LANE, enemy: STARTING_LANE }, Event::Tick(first_tick)];
    flown_on(round, |_| Face::Remake)
}
