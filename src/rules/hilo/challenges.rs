//! Hi/Lo's ladder, its voyage and its parts of a daily.

use super::rules::{Event, HiLo, Number, Step};
use flipside_core::flip::challenge::Verdict;

use crate::prelude::*;

const TRIES: Measure = Measure::Fewest("try", "tries");

/// So many heights, with fuel for the first star's tries and no more.
const fn heights(rounds: u32, marks: [i32; 3]) -> Challenge {
    let (fuel, medals) = (Some(marks[0] as u32), Medals::new(TRIES, marks));
    Challenge { rounds, round_name: "Height", fuel, medals, ..Challenge::PLAIN }
}

impl HasChallenges for HiLo {
    const COURSES: &'static [Course<Self>] = &[
        Course {
            challenge: Challenge {
                id: "hilo-halve-the-sky",
                title: "Halve the Sky",
                task: "Find two heights in few tries.",
                story: "Fly to the middle of the clear sky each time, and seven tries always find a height.",
                ..heights(2, [22, 17, 14])
            },
            deal: |deal| among(100, deal),
        },
        Course {
            challenge: Challenge {
                id: "hilo-fog",
                title: "Fog",
                task: "Find two heights with no word from the balloon.",
                story: "Fly to a height in the balloon, flip, and try it on the breadboard. Watch its digits: Hi means go higher, and Lo go lower.",
                needs_both_faces: true,
                ..heights(2, [14, 10, 8])
            },
            deal: |deal| in_fog(among(15, deal)),
        },
        Course {
            challenge: Challenge {
                id: "hilo-stuck-valve",
                title: "Stuck Valve",
                task: "Find three heights, moving only by tens.",
                story: "Ten heights are left, and four tries always find one.",
                ..heights(3, [18, 14, 12])
            },
            deal: |deal| {
                let by_ones =
                    |turn: &Turn<HiLo>| is_one_of(turn.event, [Step::OneUp, Step::OneDown]);
                multiple_of(10, deal).barring("The valve moves only by tens.", by_ones)
            },
        },
        Course {
            challenge: Challenge {
                id: "hilo-ground-crew",
                title: "Ground Crew",
                task: "Find two heights: steer on the breadboard, and try in the balloon.",
                story: "The crew on the ground has the controls: the breadboard's corner buttons move you by tens and by ones. Only you can look.",
                needs_both_faces: true,
                ..heights(2, [14, 10, 8])
            },
            deal: |deal| tried_on(Face::Remake, among(15, deal)),
        },
        Course {
            challenge: Challenge {
                id: "hilo-no-way-down",
                title: "No Way Down",
                task: "Find two heights without ever sinking.",
                story: "The dial goes round: after 99 comes 0. To sink by ten, climb by ninety.",
                ..heights(2, [14, 10, 8])
            },
            deal: |deal| {
                let sinks =
                    |turn: &Turn<HiLo>| is_one_of(turn.event, [Step::TenDown, Step::OneDown]);
                among(15, deal).barring("Only up. After 99 comes 0.", sinks)
            },
        },
        Course {
            challenge: Challenge {
                id: "hilo-sprint",
                title: "Sprint",
                task: "Find three heights fast.",
                story: "Tries are free here, and time is not. Go by tens first, and then by ones.",
                fuel: None,
                medals: Medals::new(Measure::Seconds, [100, 60, 38]),
                ..heights(3, [0; 3])
            },
            deal: |deal| among(100, deal),
        },
        Course {
            challenge: Challenge {
                id: "hilo-two-crews",
                title: "Two Crews",
                task: "Find two heights: tens on the breadboard, ones in the balloon.",
                story: "Each face has half of the controls, and either can try a height.",
                needs_both_faces: true,
                ..heights(2, [16, 12, 10])
            },
            deal: |deal| {
                among(31, deal).only_on(|_, event| match event {
                    Event::Dial(Step::TenUp | Step::TenDown) => Some(Face::Machine),
                    Event::Dial(_) => Some(Face::Remake),
                    _ => None,
                })
            },
        },
        Course {
            challenge: Challenge {
                id: "hilo-night-flight",
                title: "Night Flight",
                task: "Find two heights in fog, in 90 seconds each.",
                story: "The whole sky, and no cloud to remember it for you. Keep the highest Hi and the lowest Lo in your head.",
                needs_both_faces: true,
                ..heights(2, [20, 16, 14])
            },
            deal: |deal| in_fog(among(100, deal)).within_seconds(90),
        },
        Course {
            challenge: Challenge {
                id: "hilo-run",
                kind: Kind::Run,
                title: "The Voyage",
                task: "Find five heights fast, on one tank of fuel.",
                story: "Each try burns fuel. The tank holds thirty, which is always enough for a pilot who halves the sky.",
                fuel: Some(30),
                medals: Medals::new(Measure::Seconds, [180, 110, 70]),
                ..heights(5, [0; 3])
            },
            deal: |deal| match deal.round {
                0 => among(63, deal).titled("The meadow"),
                1 => multiple_of(5, deal).titled("The trade winds"),
                2 => among(100, deal).titled("The open sea"),
                3 => in_fog(among(31, deal)).titled("Fog: try on the breadboard"),
                _ => among(100, deal).titled("The summit"),
            },
        },
        Course {
            challenge: Challenge {
                id: "hilo-daily-clear",
                kind: Kind::Daily,
                title: "Clear Skies",
                task: "Find the height in few tries.",
                story: "Fly to the middle of the clear sky each time.",
                ..heights(1, [12, 8, 7])
            },
            deal: |deal| among(100, deal),
        },
        Course {
            challenge: Challenge {
                id: "hilo-daily-fog",
                kind: Kind::Daily,
                title: "Morning Fog",
                task: "Find the height with no word from the balloon.",
                story: "Fly to a height in the balloon, flip, and try it on the breadboard. Watch its digits: Hi means go higher, and Lo go lower.",
                needs_both_faces: true,
                ..heights(1, [9, 6, 5])
            },
            deal: |deal| in_fog(among(31, deal)),
        },
        Course {
            challenge: Challenge {
                id: "hilo-daily-race",
                kind: Kind::Daily,
                title: "The Race",
                task: "Find two heights fast.",
                story: "Tries are free, and time is not. Go by tens first, and then by ones.",
                fuel: None,
                seconds: Some(90),
                medals: Medals::new(Measure::Seconds, [90, 45, 28]),
                ..heights(2, [0; 3])
            },
            deal: |deal| among(100, deal),
        },
    ];
}

fn height(secret: i32, tip: String) -> Round<HiLo> {
    let judge = |game: &HiLo, _: &_| Verdict::of(game.is_over().then_some(true), 1);
    Round::new(vec![Event::Start(Number::wrapping(secret))], judge).with_tip(tip)
}

/// One of so many heights in a row.
fn among(count: i32, Deal { rng, .. }: &mut Deal) -> Round<HiLo> {
    let lowest = rng.random_range(0..=i32::from(Number::COUNT) - count);
    let highest = lowest + count - 1;
    let tip = format!("The height is from {lowest} to {highest}.");
    let (mut round, mut dial) =
        (height(rng.random_range(lowest..=highest), tip), Number::default());
    // A try on each side closes the clouds over the rest.
    for beyond in
        [highest + 1, lowest - 1].into_iter().filter(|it| (0..Number::COUNT.into()).contains(it))
    {
        let steps = std::mem::replace(&mut dial, Number::wrapping(beyond)).steps_to(dial);
        round.events.extend(steps.map(Event::Dial).chain([Event::Enter]));
    }
    round
}

fn multiple_of(step: i32, Deal { rng, .. }: &mut Deal) -> Round<HiLo> {
    let secret = step * rng.random_range(0..i32::from(Number::COUNT) / step);
    height(secret, format!("The height is a multiple of {step}."))
}

/// The balloon flies, but gives no hints. The breadboard shows its own only for a moment, so the player
/// has to be there to see it, and makes the try there.
fn in_fog(mut round: Round<HiLo>) -> Round<HiLo> {
    // No cloud would show the tries that mark the tip's bounds.
    round.events.truncate(1);
    tried_on(Face::Machine, round.dark())
}

/// Heights are tried on this face, and the dial is turned on the other.
fn tried_on(face: Face, round: Round<HiLo>) -> Round<HiLo> {
    round.only_on(move |_, event| Some(if *event == Event::Enter { face } else { face.other() }))
}

fn is_one_of(event: &Event, steps: [Step; 2]) -> bool {
    matches!(event, Event::Dial(step) if steps.contains(step))
}
