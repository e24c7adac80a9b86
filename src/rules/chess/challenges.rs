//! Chess's ladder, and its puzzle rush.

use cozy_chess::{Board, Piece, Square};

use super::puzzles::{self, DEFENDER, Theme};
use super::rules::{Chess, Event, Level, Players, Side, fen, legal_moves};
use flipside_core::flip::challenge::Verdict;

use crate::prelude::*;

const PUZZLES: Measure = Measure::Most("puzzle", "puzzles");
const MOVES: Measure = Measure::Fewest("move", "moves");
pub(super) const FIVE: Challenge = Challenge {
    rounds: 5,
    round_name: "Puzzle",
    medals: Medals::new(PUZZLES, [2, 4, 5]),
    ..Challenge::PLAIN
};
pub(super) const THREE: Challenge =
    Challenge { rounds: 3, medals: Medals::new(PUZZLES, [1, 2, 3]), ..FIVE };

impl HasChallenges for Chess {
    const COURSES: &'static [Course<Self>] = &[
        Course {
            challenge: Challenge {
                id: "chess-mate-in-one",
                title: "Mate in One",
                emblem: "challenges/emblems/crown",
                task: "Give mate in one move, five times.",
                story: "Look at every check. One of them leaves the king no square, no shield and no capture.",
                ..FIVE
            },
            deal: |deal| puzzle(Theme::MateInOne, deal),
        },
        Course {
            challenge: Challenge {
                id: "chess-free-lunch",
                title: "Free Lunch",
                emblem: "challenges/emblems/lunch",
                task: "Take the man that nothing guards, five times.",
                story: "Several can be taken. Only one cannot be avenged.",
                ..FIVE
            },
            deal: |deal| puzzle(Theme::FreeCapture, deal),
        },
        Course {
            challenge: Challenge {
                id: "chess-blindfold",
                title: "Blindfold",
                emblem: "challenges/emblems/dark",
                task: "Give mate in one, three times, on an empty board.",
                story: "Only the Spectrum shows the men, and only the wooden board takes a move. Find the mate, remember its squares, and flip.",
                needs_both_faces: true,
                ..THREE
            },
            deal: |deal| blindfolded(puzzle(Theme::MateInOne, deal)),
        },
        Course {
            challenge: Challenge {
                id: "chess-the-fork",
                title: "The Fork",
                emblem: "challenges/emblems/fork",
                task: "Attack king and rook at once, five times.",
                story: "A knight's check cannot be blocked. The king must move, and leave his rook behind.",
                ..FIVE
            },
            deal: |deal| puzzle(Theme::Fork, deal),
        },
        Course {
            challenge: Challenge {
                id: "chess-two-rooks",
                title: "Two Rooks",
                emblem: "challenges/emblems/rook",
                task: "Give mate with two rooks, in few moves.",
                story: "One rook guards a rank while the other checks on the next. Walk him to the edge, and keep them out of his reach.",
                fuel: Some(25),
                medals: Medals::new(MOVES, [25, 13, 9]),
                ..Challenge::PLAIN
            },
            deal: |_| ending("8/8/8/4k3/8/8/R7/1R2K3 w - - 0 1"),
        },
        Course {
            challenge: Challenge {
                id: "chess-tag-team",
                title: "Tag Team",
                emblem: "challenges/emblems/swap",
                task: "Give mate in two, three times: once on each face.",
                story: "The check is played on the wooden board, and the mate on the Spectrum.",
                needs_both_faces: true,
                ..THREE
            },
            deal: tag_team,
        },
        Course {
            challenge: Challenge {
                id: "chess-mate-in-two",
                title: "Mate in Two",
                emblem: "challenges/emblems/two",
                task: "Give mate in two moves, five times, in 45 seconds each.",
                story: "Each begins with a check, and it may be one that gives a man away.",
                ..FIVE
            },
            deal: |deal| puzzle(Theme::MateInTwo, deal).within_seconds(45),
        },
        Course {
            challenge: Challenge {
                id: "chess-royal-couple",
                title: "The Royal Couple",
                emblem: "challenges/emblems/couple",
                task: "Give mate with king and queen, in few moves.",
                story: "The queen moves only on the Spectrum, and the king only on the wooden board. She cannot do it without him. Beware of stalemate.",
                needs_both_faces: true,
                fuel: Some(30),
                medals: Medals::new(MOVES, [30, 16, 11]),
                ..Challenge::PLAIN
            },
            deal: |_| ending("8/8/4k3/8/8/4K3/8/3Q4 w - - 0 1").only_on(face_of_mover),
        },
        Course {
            challenge: Challenge {
                id: "chess-run",
                kind: Kind::Run,
                title: "Puzzle Rush",
                task: "Solve all the puzzles that you can in three minutes.",
                story: "They begin with mates in one, and get harder. The third mistake ends the rush.",
                rounds: Challenge::ENDLESS,
                lives: Some(3),
                seconds: Some(180),
                medals: Medals::new(PUZZLES, [5, 10, 16]),
                ..FIVE
            },
            deal: |deal| match deal.round {
                0..4 => puzzle(Theme::MateInOne, deal),
                4..10 => mixed(deal),
                _ => puzzle(Theme::MateInTwo, deal),
            },
        },
    ];
    const DAILIES: &'static [Course<Self>] = super::dailies::DAILIES;
}

pub(super) fn puzzle(theme: Theme, deal: &mut Deal) -> Round<Chess> {
    let board = puzzles::compose(theme, &mut deal.rng);
    let key = legal_moves(&board).into_iter().find(|&played| theme.is_key(&board, played));
    let answer = key.map(|key| format!("The way was {} to {}.", key.from, key.to));
    let judge = move |game: &Chess, _: &_| {
        let is_won = puzzles::verdict(theme, game);
        Verdict { tip: answer.clone().filter(|_| is_won == Some(false)), ..Verdict::of(is_won, 1) }
    };
    from_board(&board, judge).with_options(DEFENDER).with_tip(theme.task())
}

pub(super) fn mixed(deal: &mut Deal) -> Round<Chess> {
    puzzle([Theme::MateInOne, Theme::FreeCapture, Theme::Fork][deal.round as usize % 3], deal)
}

pub(super) fn blindfolded(round: Round<Chess>) -> Round<Chess> {
    round.dark().only_on(|_, _| Some(Face::Remake))
}

pub(super) fn tag_team(deal: &mut Deal) -> Round<Chess> {
    let face = |game: &Chess| [Face::Remake, Face::Machine][game.moves().len() / 2 % 2];
    puzzle(Theme::MateInTwo, deal)
        .with_tip(format!("{} Flip for the mate.", Theme::MateInTwo.task()))
        .only_on(move |game, _| (!game.is_computers_turn()).then(|| face(game)))
}

fn ending(start: &str) -> Round<Chess> {
    let judge = |game: &Chess, _: &_| {
        Verdict::of(game.is_over().then(|| game.winner() == Some(Side::White)), 1)
    };
    from_board(&start.parse().expect("the FEN is legal"), judge)
        .with_options(Players { level: Level::Keen, ..DEFENDER })
        .with_tip("Drive the king to an edge.")
}

fn from_board(
    board: &Board,
    judge: impl Fn(&Chess, &<Chess as Game>::Profile) -> Verdict + Send + Sync + 'static,
) -> Round<Chess> {
    Round::new(vec![Event::SetUp { fen: fen(board), moves: Vec::new() }], judge)
}

fn face_of_mover(game: &Chess, event: &Event) -> Option<Face> {
    let Event::Move(uci) = event else { return None };
    let from: Square = uci.get(..2)?.parse().ok().filter(|_| !game.is_computers_turn())?;
    Some(if game.board().piece_on(from)? == Piece::Queen { Face::Machine } else { Face::Remake })
}
