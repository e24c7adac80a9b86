//! Blast in a tournament, and its achievements.

use super::profile::BlastProfile;
use super::rules::{Blast, Event, LANES, Options, Pace};
use super::style::CLEAN_HITS;
use crate::prelude::*;

const POINTS_A_CLEAN_HIT: i32 = 3;
const COST_OF_A_GRAZE: i32 = 3;
const COST_OF_AN_ESCAPE: i32 = 1;
/// The crossings that earn the Windscreen Wiper. A sweep that never rests makes about 110.
const WIPER_CROSSINGS: usize = 50;
const AGENT_HITS: usize = 10;

impl Contest for Blast {
    const BRIEFING: Briefing = Briefing {
        goal: "Fly straight to each enemy, and stop on it.",
        scoring: "3 for a clean hit, less 3 for one flown through and 1 for an escape. The run does not stop for a flip.",
        seconds: 60,
        // Over the comparison with the best run, which is no part of a turn.
        tab_x: 310.0,
    };
    /// Two seconds at the brisk pace.
    const REAL_TIME_WARNING: Option<usize> = Some(60);

    fn deal(_: &mut Pcg32) -> (Options, Vec<Event>) {
        (Options { pace: Pace::Brisk }, Vec::new())
    }

    /// The remake waits for the player to be ready.
    fn flips(rng: &mut Pcg32) -> Flips {
        Flips { first: Face::Remake, ..Flips::within(&[200..=400, 600..=800], rng) }
    }

    fn beats(&self) -> usize {
        self.position().frame.unsigned_abs() as usize
    }

    /// A stray Space must not end the turn. The pause menu can.
    fn allows(event: &Event, _: Face) -> bool {
        !matches!(event, Event::Tick(tick) if tick.stop)
    }

    fn score(&self, _: u32) -> Score {
        let [hits, grazes, escapes] =
            [self.style.clean_hits, self.style.grazes, self.style.escapes].map(u32::cast_signed);
        let points =
            POINTS_A_CLEAN_HIT * hits - COST_OF_A_GRAZE * grazes - COST_OF_AN_ESCAPE * escapes;
        Score::new(points, CLEAN_HITS.words(hits))
    }
}

impl HasAchievements for Blast {
    const ACHIEVEMENTS: &'static [AchievementRule<Self>] = &[
        AchievementRule {
            achievement: Achievement {
                id: "wiper",
                badge: "blast/badges/wiper",
                title: "Windscreen Wiper",
                task: "Blast needs no aim. Sweep from edge to edge fifty times in a run; the console is quickest.",
            },
            is_done: |history| {
                history.game().is_complete() && crossings(history) >= WIPER_CROSSINGS
            },
        },
        AchievementRule {
            achievement: Achievement {
                id: "double-agent",
                badge: "blast/badges/double-agent",
                title: "Double Agent",
                task: "Finish a run of Blast with ten hits on each face.",
            },
            is_done: |history| {
                let has_hits = |face| hits(history, face) >= AGENT_HITS;
                history.game().is_complete() && has_hits(Face::Remake) && has_hits(Face::Machine)
            },
        },
    ];

    fn figures(profile: &BlastProfile) -> [Figure; 2] {
        let records = || profile.records.values();
        let hits = records().map(|record| record.most_hits).max().unwrap_or(0);
        let style = records().map(|record| record.ghost.points()).max().unwrap_or(0);
        [("Most hits", hits.to_string()), ("Best style", style.to_string())]
    }
}

/// The ship's lane after each event, and the face that led it if it was a hit.
fn retrace(history: &GameHistory<Blast>) -> impl Iterator<Item = (i32, Option<Face>)> {
    history.events().scan(Blast::new(&Options::default()), |game, (event, face)| {
        let before = game.position().score;
        game.apply(event).ok()?;
        Some((game.position().player, face.filter(|_| game.position().score > before)))
    })
}

fn crossings(history: &GameHistory<Blast>) -> usize {
    let lanes = retrace(history).map(|(lane, _)| lane);
    let mut edges: Vec<_> =
        lanes.filter(|lane| [LANES.start(), LANES.end()].contains(&lane)).collect();
    edges.dedup();
    edges.len().saturating_sub(1)
}

fn hits(history: &GameHistory<Blast>, face: Face) -> usize {
    retrace(history).filter(|&(_, hit_on)| hit_on == Some(face)).count()
}

#[cfg(test)]
mod tests {

    use super::super::rules::{Move, Position, Way};
    use super::*;
    use crate::testing::*;

    /// A whole run, in which the machine leads from when the score reaches `flip_at`.
    fn run(flip_at: i32, steer: impl Fn(Position) -> Option<Way>) -> Vec<(Event, Face)> {
        let (mut game, mut rng) = (Blast::new(&Options::default()), Pcg32::seed_from_u64(1));
        let next = || {
            let now = game.position();
            let player_move = if now.frame == 0 { Move::Start } else { Move::Tick(steer(now)) };
            let event = game.decide(Some(player_move), &mut rng)?;
            game.apply(&event).unwrap();
            Some((event, if now.score < flip_at { Face::Remake } else { Face::Machine }))
        };
        std::iter::from_fn(next).collect()
    }

    fn aim(now: Position) -> Option<Way> {
        Way::between(now.player, now.target()?)
    }

    #[test]
    fn a_wiper_crosses_fifty_times() {
        // The first leg only reaches an edge.
        let sweeping = |legs: i32| {
            let way = |leg| if leg % 2 == 0 { Way::Up } else { Way::Down };
            run(0, |now| (now.frame / 10 < legs).then(|| way(now.frame / 10)))
        };
        let is_earned = |legs| earned_by::<Blast>(Options::default(), sweeping(legs));
        assert_eq!([is_earned(51), is_earned(50)], [vec!["Windscreen Wiper"], vec![]]);
    }

    #[test]
    fn a_double_agent_has_ten_hits_on_each_face() {
        assert_eq!(earned_by::<Blast>(Options::default(), run(10, aim)), ["Double Agent"]);
        assert!(earned_by::<Blast>(Options::default(), run(9, aim)).is_empty());
    }
}
