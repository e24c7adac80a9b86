//! Chess in a tournament, where it is a mate in two, and its achievements.

use super::profile::{ChessProfile, GIANT, is_won_on_time};
use super::puzzles::{self, DEFENDER, Theme};
use super::rules::{Chess, Event, Level, Players, Side, fen};
use crate::prelude::*;

const FREE_SECONDS: u32 = 20;
const SECONDS_A_POINT: u32 = 2;
const POINTS_FOR_THE_KEY: i32 = 25;

impl Contest for Chess {
    const BRIEFING: Briefing = Briefing {
        goal: "White mates in two, starting with a check.",
        scoring: "100, less a point every two seconds after twenty. The first move alone earns 25.",
        seconds: 120,
        tab_x: -146.0,
    };

    fn deal(rng: &mut Pcg32) -> (Players, Vec<Event>) {
        (
            DEFENDER,
            vec![Event::SetUp {
                fen: fen(&puzzles::compose(Theme::MateInTwo, rng)),
                moves: Vec::new(),
            }],
        )
    }

    fn flips(rng: &mut Pcg32) -> Flips {
        Flips::within(&[1..=1], rng)
    }

    /// Moves that Black has answered.
    fn beats(&self) -> usize {
        self.moves().len() / 2
    }

    fn allows(event: &Event, _: Face) -> bool {
        matches!(event, Event::Move(_))
    }

    fn is_decided(&self) -> bool {
        self.is_over() || puzzles::verdict(Theme::MateInTwo, self).is_some()
    }

    fn score(&self, seconds: u32) -> Score {
        if self.winner() == Some(Side::White) {
            let late = seconds.saturating_sub(FREE_SECONDS) / SECONDS_A_POINT;
            Score::new(100 - late as i32, format!("Mate in {seconds} s"))
        } else if puzzles::has_key(Theme::MateInTwo, self) {
            Score::new(POINTS_FOR_THE_KEY, "The right start")
        } else {
            Score::new(0, "The king escapes")
        }
    }
}

impl HasAchievements for Chess {
    const ACHIEVEMENTS: &'static [AchievementRule<Self>] = &[
        AchievementRule {
            achievement: Achievement {
                id: "eight-bit-mate",
                badge: "chess/badges/eight-bit-mate",
                title: "Eight-Bit Mate",
                task: "Beat the computer at chess with no undo, and give the mate on the Spectrum.",
            },
            is_done: |history| {
                level_beaten(history.game()).is_some() && history.latest_on(Face::Machine).is_some()
            },
        },
        AchievementRule {
            achievement: Achievement {
                id: "giant-killer",
                badge: "chess/badges/giant-killer",
                title: "Giant Killer",
                task: "Beat the computer at chess on the Keen level or above, with no undo or hint.",
            },
            is_done: |history| {
                level_beaten(history.game()) >= Some(GIANT) && !history.session.is_hinted()
            },
        },
    ];

    fn figures(profile: &ChessProfile) -> [Figure; 2] {
        let best = or_dash(profile.best_level.map(|level| format!("{level:?}")));
        [("Won", profile.won.to_string()), ("Best win", best)]
    }
}

fn level_beaten(game: &Chess) -> Option<Level> {
    let Players { computer, level } = game.players();
    (game.winner()? != computer? && !game.is_assisted() && !is_won_on_time(game)).then_some(level)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::DEFINITION;
    use super::super::rules::legal_moves;
    use super::*;
    use crate::testing::*;
    use flipside_core::flip::Face::{Machine, Remake};

    /// The game after each legal move.
    fn sequels(game: &Chess) -> Vec<Chess> {
        let after = |played| {
            let mut next = game.clone();
            next.apply(&game.event_for(played)).ok().map(|()| next)
        };
        legal_moves(game.board()).into_iter().filter_map(after).collect()
    }

    fn mate(game: &Chess) -> Option<Chess> {
        sequels(game).into_iter().find(|next| next.winner() == Some(Side::White))
    }

    /// Tries every line by the game's own rules, which the composer does not use.
    #[test]
    fn every_puzzle_has_one_solution_and_only_that_scores() {
        let mut seen = HashSet::new();
        for seed in 0..40 {
            let puzzle: Chess = played(Chess::deal(&mut Pcg32::seed_from_u64(seed)).1);
            assert!(seen.insert(fen(puzzle.board())) && mate(&puzzle).is_none());
            let (keys, others): (Vec<_>, Vec<_>) = sequels(&puzzle).into_iter().partition(|next| {
                !next.is_over() && sequels(next).iter().all(|reply| mate(reply).is_some())
            });
            let [key] = &keys[..] else { panic!("{}", fen(puzzle.board())) };
            assert!(!key.board().checkers().is_empty() && !key.is_decided());
            assert!(others.iter().all(|wrong| wrong.is_decided() && wrong.score(0).points == 0));
            let mated = mate(&sequels(key)[0]).unwrap();
            let scores = [key.score(0), mated.score(20), mated.score(60)];
            assert_eq!(scores.map(|score| score.points), [25, 100, 80]);
        }
    }

    #[test]
    fn undo_set_up_and_a_change_of_players_are_taken_back() {
        let mut trials = (0..).map(|round| Trial::new(&DEFINITION, Draw { round, player: 1 }));
        let mut trial = trials.find(|trial| trial.session.leader() == Remake).unwrap();
        let puzzle = trial.of::<Chess>().game().clone();
        let key = sequels(&puzzle)
            .into_iter()
            .find(|game| puzzles::has_key(Theme::MateInTwo, game))
            .unwrap()
            .moves()[0];
        trial.of::<Chess>().make_move(Event::Players(Players { computer: None, ..DEFENDER }));
        trial.settle();
        trial.of::<Chess>().make_move(puzzle.event_for(key));
        trial.settle();
        let defended = trial.of::<Chess>().game().clone();
        for key in ['u', 'n'] {
            trial.session.type_key(key.into());
            trial.settle();
            assert!(*trial.of::<Chess>().game() == defended, "{key}");
        }
        assert_eq!(trial.calls[..3], [Call::TakenBack, Call::Flipped, Call::TakenBack]);
        assert_eq!((defended.moves().len(), trial.referee.stage()), (2, Stage::Playing));
    }

    #[test]
    fn only_an_unaided_win_against_the_computer_counts() {
        let earned = |computer, level, undoes: bool, face| {
            let mut events =
                ["f2f3", "e7e5", "g2g4", "d8h4"].map(|uci| Event::Move(uci.into())).to_vec();
            if undoes {
                events.splice(..0, [events[0].clone(), Event::Undo(1)]);
            }
            let events = events.into_iter().map(|event| (event, face)).collect();
            earned_by::<Chess>(Players { computer, level }, events)
        };
        let white = Some(Side::White);
        assert_eq!(earned(white, Level::Casual, false, Machine), ["Eight-Bit Mate"]);
        assert_eq!(earned(white, Level::Keen, false, Remake), ["Giant Killer"]);
        for (computer, undoes) in [(white, true), (Some(Side::Black), false), (None, false)] {
            assert!(earned(computer, Level::Keen, undoes, Machine).is_empty());
        }
    }
}
