//! Plays chess's challenges, for the tests.

use std::sync::atomic::AtomicBool;

use rand::seq::IndexedRandom;

use super::engine;
use super::memory::{at, encode_move};
use super::puzzles::Theme;
use super::rules::{Chess, Event, legal_moves};
use crate::testing::*;

const THEMES: [Theme; 4] = [Theme::MateInOne, Theme::MateInTwo, Theme::FreeCapture, Theme::Fork];

impl Solver for Chess {
    const THOUGHT: u32 = 8 * FRAMES_PER_SECOND;

    fn best_move(session: &mut Session<Self>) -> Option<Event> {
        let game = Some(session.game()).filter(|game| !game.is_computers_turn())?;
        let theme = THEMES.into_iter().find(|theme| tip(session).starts_with(theme.task()));
        let theme =
            theme.map(|theme| if game.moves().is_empty() { theme } else { Theme::MateInOne });
        let is_key = |played: &_| theme.is_some_and(|theme| theme.is_key(game.board(), *played));
        let key = legal_moves(game.board()).into_iter().find(is_key);
        Some(game.event_for(key.unwrap_or_else(|| engine::advise(game)(&AtomicBool::new(false)))))
    }

    fn any_move(session: &mut Session<Self>, rng: &mut Pcg32) -> Option<Event> {
        let game = Some(session.game()).filter(|game| !game.is_computers_turn())?;
        Some(game.event_for(*legal_moves(game.board()).choose(rng)?))
    }

    fn keys(session: &Session<Self>, event: &Event) -> Vec<Key> {
        let Event::Move(uci) = event else { panic!("{event:?} is no move") };
        keys_for(session, uci)
    }

    fn crack(session: &mut Session<Self>, id: &str) -> Vec<Event> {
        let mut uci = "a1a8".to_owned();
        match id {
            "chess-trapdoor" => {
                // The squares are counted from a8.
                let square = peek(session, "trapdoor") as u8;
                let file = char::from(b'a' + square % 8);
                uci = format!("{file}2{file}{}", 8 - square / 8);
            }
            "chess-daily-sentry" => poke(session, "board+11", 0),
            "chess-daily-promotion" => poke(session, "board+56", 4),
            "chess-daily-bricked-up" => poke(session, "board+15", 3),
            "chess-daily-zebra" => {
                patch(session, "mb_kinds", "-31", "-29");
                uci = "c5f7".to_owned();
            }
            _ => {
                patch(session, "mb_kinds", "-31", "-50");
                uci = "h4f7".to_owned();
            }
        }
        vec![Event::Move(uci)]
    }
}

/// The keys that make a move on the Spectrum.
pub(super) fn keys_for(session: &Session<Chess>, uci: &str) -> Vec<Key> {
    let [from, to] = encode_move(uci);
    let [mut cursor, view] = ["cursor", "view"].map(|name| session.machine().peek(at(name)));
    let mut keys = Vec::new();
    for square in [from, to % 64] {
        let [here, there] = [cursor, square].map(|square| usize::from(square ^ view));
        for (key, steps) in [
            (Key::Right, (there % 8).saturating_sub(here % 8)),
            (Key::Left, (here % 8).saturating_sub(there % 8)),
            (Key::Down, (there / 8).saturating_sub(here / 8)),
            (Key::Up, (here / 8).saturating_sub(there / 8)),
            (Key::Enter, 1),
        ] {
            keys.extend(vec![key; steps]);
        }
        cursor = square;
    }
    if uci.len() > 4 {
        keys.extend(vec![Key::Right; usize::from(to / 64)]);
        keys.push(Key::Enter);
    }
    keys
}
